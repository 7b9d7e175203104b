"""A click that changes only the view runs no model again."""

from unittest.mock import Mock

from streamlit.testing.v1 import AppTest

from engine import settings
from engine.entity_typing import attention, typer


def opened(page, **state):
    app = AppTest.from_file(settings.APP_ROOT / "pages" / f"{page}.py", default_timeout=120)
    for key, value in state.items():
        app.session_state[key] = value
    app.run()
    assert not app.exception
    return app


def test_another_head_reuses_the_forward_pass(monkeypatch):
    monkeypatch.setattr(attention, "attend", attend := Mock(wraps=attention.attend))
    app = opened("molecule")
    runs = attend.call_count
    next(box for box in app.selectbox if box.label == "Head").select(1).run()
    assert not app.exception
    assert attend.call_count == runs > 0


def test_a_variant_that_is_picked_again_is_not_run_again(monkeypatch):
    monkeypatch.setattr(typer, "type_chemicals", type_chemicals := Mock(wraps=typer.type_chemicals))
    app = opened("compare", compared_variants=["tuned"])
    runs = type_chemicals.call_count
    app.multiselect[0].set_value([]).run()
    app.multiselect[0].set_value(["tuned"]).run()
    assert type_chemicals.call_count == runs > 0
