"""Through the whole pipeline."""

import json

import pytest

import engine
from engine.cli import main
from engine.examples import EXAMPLES
from engine.serialization import from_json, to_json


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.id)
def test_only_the_examples_that_are_wrong_on_purpose_are_flagged(example):
    document = engine.analyze(example.text)
    flags = [check.kind for step in document.reactions for check in step.checks if not check.agrees]
    planted = {"wrong on purpose": ["yield"], "two planted errors": ["found_mass", "yield"]}
    assert flags == next((kinds for words, kinds in planted.items() if words in example.id), [])
    assert bool(document.reactions) == ("Prose" not in example.id)
    run = [step for step in document.reactions if not step.template]
    assert all(step.reactants and step.products and step.computed_yield for step in run)
    assert from_json(to_json(document)).reactions == document.reactions


def test_places_index_the_users_own_text():
    text = "🧪  Aniline (0,93\u00a0g) was stirred with acetic anhydride (1,2 g) at −5 °C to give acetanilide (1,1 g)."
    (step,) = engine.analyze(text).reactions
    grams = step.participants[0].quantities.grams
    assert (grams.value, grams.span.of(text)) == (0.93, "0,93\u00a0g")
    assert step.conditions[0].span.of(text) == "−5 °C"


def test_evaluation_scores_only_named_products(tmp_path, capsys):
    text = "Aniline (0.93 g) was stirred with acetic anhydride (1.2 g) for 1 h to give acetanilide (1.1 g)."
    inputs = [{"smiles": smiles} for smiles in ("Nc1ccccc1", "CC(=O)OC(C)=O", "O", "CO")]
    products = [("acetanilide", "Cl.CC(=O)Nc1ccccc1"), ("acetanilide", "CCO"), ("named in the heading", "CCN")]
    patents = [
        {"id": f"{n}", "patent": f"US{n}", "text": text, "inputs": inputs, "products": [{"names": [name], "smiles": s}]}
        for n in range(40)
        for name, s in products
    ]
    (tmp_path / "procedures").mkdir()
    (tmp_path / "procedures" / "patents-structures.jsonl").write_text("\n".join(map(json.dumps, patents)))
    (tmp_path / "procedures" / "journals.jsonl").write_text("")
    assert main(["evaluate", "reactions", str(tmp_path)]) == 0
    figures = [line.split()[2] for line in capsys.readouterr().out.splitlines()[1:5]]
    assert figures == ["50.0%", "50.0%", "100.0%", "50.0%"]
