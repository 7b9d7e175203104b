"""The commands, fields and Python names that the released docs show."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import engine
from engine import cli, document, serialization
from engine.entity_typing import attention, explanation, structure_rules

OPTIONS = {
    "": "--port --headless",
    "analyze": "--format --typing --anaphora --column --output -o --resume --overwrite --pubchem --ray --workers",
    "attention": "--description --format --typing --head --direction --word --atom",
    "models": "--format",
    "train all": "--encoder --seed --output --state",
    "train reader": "--encoder --seed --output --state --name --encoder-layers --length --hold-out",
    "train typing": "--encoder --seed --output --state --distant --mentions --epochs",
    "evaluate typing": "--typing --output",
    "evaluate anaphora": "--anaphora --spacing --tuning --output",
    "evaluate linking": "--rows --given-spans --disagreements",
    "evaluate reactions": "--rows --flags",
    "evaluate alignment": "--typing --by-group",
}


@pytest.mark.parametrize("command", OPTIONS)
def test_each_command_keeps_its_options(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([*command.split(), "--help"])
    assert set(OPTIONS[command].split()) <= set(capsys.readouterr().out.replace(",", " ").replace("[", " ").split())


def paths_in(value, path=""):
    if isinstance(value, list):
        return {found for item in value for found in paths_in(item, path)}
    if not isinstance(value, dict) or path.endswith("scores"):
        return {path}
    return {path}.union(*(paths_in(item, f"{path}/{key}") for key, item in value.items()))


def test_a_new_analysis_has_every_field_of_a_released_one():
    saved = json.loads((Path(__file__).with_name("format-1") / "three-steps-by-rules.json").read_bytes())
    fresh = json.loads(serialization.to_json(engine.analyze(saved["text"], anaphora="rules")))
    assert paths_in(saved) <= paths_in(fresh)


def test_the_python_examples_run():
    text = "Ethyl benzoate (3a) was bought. A solution of 3a (234 mg) in THF was degassed."
    result = engine.analyze(text)
    ester = result.chemicals[0]
    assert isinstance(result, document.Document) and isinstance(ester, document.Chemical)
    assert serialization.from_json(serialization.to_json(result)) == result
    assert (ester.text, ester.smiles, ester.types[0]) == ("Ethyl benzoate", "CCOC(=O)c1ccccc1", "Esters")
    assert structure_rules.atoms_behind(ester.smiles, "Esters") == (2, 3, 4)
    assert attention.attend(ester.smiles, "an ester").word_to_atom().shape == (2, 11)
    reason = explanation.why(text, ester, "Esters")
    assert sum(reason.parts.values()) == pytest.approx(reason.score - reason.baseline, abs=1e-3)
    edited = replace(ester, name="nitrobenzene", smiles="O=[N+]([O-])c1ccccc1", description=None)
    changes = {change.type_id: change for change in explanation.what_if((text, ester), (text, edited))}
    assert changes["Esters"].after < changes["Esters"].before
