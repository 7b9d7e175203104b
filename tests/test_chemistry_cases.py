"""Model-written sentences, each with one mention and its right structure and types."""

import json
from pathlib import Path

import pytest
from rdkit.Chem import CanonSmiles

from engine import analyze

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases" / "chemistry.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("given", [False, True], ids=["detected", "given"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["mention"])
def test_the_mention_has_its_structure_and_types(case, given):
    place = (case["start"], case["end"])
    document = analyze(case["text"], spans=[place] if given else None)
    by_place = {chemical.span: chemical for chemical in document.chemicals}
    assert place in by_place, [chemical.text for chemical in document.chemicals]
    chemical = by_place[place]
    if "smiles" in case:
        assert (chemical.smiles and CanonSmiles(chemical.smiles)) == (case["smiles"] and CanonSmiles(case["smiles"]))
    assert set(case["must"]) <= set(chemical.types)
    assert not set(case["never"]) & set(chemical.types)
