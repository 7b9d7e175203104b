import sys

import pytest

from engine import limits
from engine.errors import ChemLensError
from engine.linking.opsin import OPSIN, Opsin

# Answers as OPSIN does, but hangs on one name, always dies on another, and dies once on a third.
STAND_IN = """
import pathlib, sys, time
marker = pathlib.Path(sys.argv[1])
for line in sys.stdin:
    name = line.strip()
    if name == "hang":
        time.sleep(600)
    if name == "die" or (name == "die once" and not marker.exists()):
        marker.touch()
        sys.exit(1)
    print("C" * len(name), name, sep="\\t", flush=True)
"""


@pytest.fixture
def stand_in(tmp_path):
    opsin = Opsin([sys.executable, "-S", "-c", STAND_IN, str(tmp_path / "died")])
    yield opsin
    opsin.stop()


def test_answers_stay_in_step_whatever_the_names_hold():
    names = ["ethane", "bad\nname", "", "a\tb", "α-pinene\r", "\ud800", "x" * 5000, "propane"] * 20
    answers = OPSIN.ask(names)
    assert [bool(answer.smiles) for answer in answers] == [True, False, False, False, True, False, False, True] * 20
    assert answers[-1].smiles == "CCC"


def test_a_warning_belongs_to_its_own_name():
    assert [answer.ambiguous for answer in OPSIN.ask(["benzene", "xylene", "toluene"])] == [False, True, False]


def test_a_killed_process_is_replaced():
    OPSIN.ask(["ethane"])
    killed = OPSIN.process
    killed.kill()
    assert [answer.smiles for answer in OPSIN.ask(["ethane", "propane"])] == ["CC", "CCC"]
    assert OPSIN.process is not killed


def test_death_in_the_middle_of_a_batch_loses_nothing(stand_in):
    assert [answer.smiles for answer in stand_in.ask(["a", "die once", "abc"])] == ["C", "C" * 8, "CCC"]


@pytest.mark.parametrize("name", ["hang", "die"])
def test_a_name_that_fails_twice_is_given_up_and_the_rest_go_on(stand_in, monkeypatch, name):
    monkeypatch.setattr(limits, "OPSIN_SECONDS", 1.0)
    answers = stand_in.ask(["a", name, "abc"])
    assert [(answer.smiles, answer.gave_up) for answer in answers] == [("C", False), (None, True), ("CCC", False)]


@pytest.mark.parametrize("command", [["no-such-java"], [sys.executable, "-S", "-c", "pass"]])
def test_a_java_that_cannot_run_gets_a_remedy(command):
    with pytest.raises(ChemLensError, match="reinstall"):
        Opsin(command).ask(["ethane"])
