"""ChemLens replaces three names inside libraries. Before raising a bound on one of them, see that these still pass."""

import ast
import inspect
from importlib.util import find_spec
from pathlib import Path

import pubchempy
import pytest


def mentions(package, name):
    """The package's files that define or use a name."""
    folder = Path(find_spec(package).origin).parent
    files = (path for path in folder.rglob("*.py") if "tests" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in files if name.encode() in path.read_bytes()}


def test_streamlit_looks_up_the_external_address_only_through_the_name_that_is_replaced(monkeypatch):
    from streamlit import net_util
    from streamlit.web.server import server_util

    assert mentions("streamlit", "checkip.amazonaws.com") == {"net_util.py"}
    assert not mentions("streamlit", "net_util import")
    asked = []
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "get_external_ip", lambda: asked.append(True))
    assert not server_util.is_url_from_allowed_origins("http://elsewhere.invalid")
    assert asked


def test_ray_starts_its_api_server_only_through_the_method_that_is_replaced():
    if not find_spec("ray"):
        pytest.skip("the ray extra is not installed")
    tree = ast.parse((Path(find_spec("ray").origin).parent / "_private" / "node.py").read_bytes())
    starts = [
        function.name
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef) and "services.start_api_server(" in ast.unparse(function)
    ]
    assert starts == ["start_api_server"]
    assert mentions("ray", "def start_api_server(") == {"_private/node.py", "_private/services.py"}
    assert mentions("ray", "_private.services.start_api_server(") == {"_private/node.py"}


def test_pubchempy_takes_its_address_and_opener_from_the_names_that_are_replaced():
    source = inspect.getsource(pubchempy.request)
    assert "API_BASE" in source
    assert "urlopen(apiurl, postdata, context=context)" in source
