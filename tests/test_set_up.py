import runpy
import sys
from pathlib import Path

import pytest

from engine.linking.opsin import Opsin

ROOT = Path(__file__).parents[1]


def test_an_old_python_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    (tmp_path / "run.py").write_bytes((ROOT / "run.py").read_bytes())
    main = runpy.run_path(str(tmp_path / "run.py"))["main"]
    monkeypatch.setattr(sys, "version_info", (3, 9, 18))
    with pytest.raises(SystemExit, match=r"3\.11 or later, and this is 3\.9"):
        main([])
    assert [path.name for path in tmp_path.iterdir()] == ["run.py"]


@pytest.mark.parametrize("variable", ["_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"])
def test_java_options_for_another_program_do_not_stop_opsin(monkeypatch, variable):
    monkeypatch.setenv(variable, "-Xms2g -XX:+UseG1GC")
    opsin = Opsin()
    try:
        assert opsin.ask(["ethane"])[0].smiles == "CC"
    finally:
        opsin.stop()
