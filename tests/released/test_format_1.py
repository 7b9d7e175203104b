"""What users stored with format 1 must open whole. The files were written at commit faf0554; never write them again."""

import json
import zipfile
from pathlib import Path

import pytest

from engine import analyze
from engine.collection import Collection, read_saved
from engine.entity_typing.attention import attend
from engine.serialization import from_json, to_json

STORED = Path(__file__).with_name("format-1")
ANALYSES = [line for path in sorted(STORED.glob("*.json*")) for line in path.read_bytes().splitlines()]


def cut_to(value, model):
    """The value without the fields that the model lacks, since a format may gain fields."""
    if isinstance(model, dict):
        return {key: cut_to(value[key], part) for key, part in model.items()}
    return [cut_to(*pair) for pair in zip(value, model, strict=True)] if isinstance(model, list) else value


@pytest.mark.parametrize("line", ANALYSES, ids=lambda line: json.loads(line)["id"])
def test_a_saved_analysis_loses_nothing(line):
    saved = json.loads(line)
    assert cut_to(json.loads(to_json(from_json(line))), saved) == saved


def test_saved_corrections_still_apply():
    saved = from_json((STORED / "corrected.json").read_bytes())
    again = {chemical.text: chemical for chemical in analyze(saved.text, corrections=saved.corrections).chemicals}
    assert again["title compound"].smiles == "CCOC(=O)c1ccc(-c2ccc(OC)cc2)cc1"
    assert ("white solid" in again, "nitrogen" in again) == (True, False)


def test_a_saved_collection_opens():
    collection = Collection(read_saved("collection.jsonl", (STORED / "collection.jsonl").read_bytes()))
    assert [len(document.reactions) for document in (collection[0], collection[1])] == [1, 1]


@pytest.fixture
def own_models(tmp_path, monkeypatch):
    """Tiny networks, each of which memorised the sentences that its test gives it."""
    for archive in STORED.glob("*.zip"):
        zipfile.ZipFile(archive).extractall(tmp_path)
    monkeypatch.setenv("CHEMLENS_MODELS", str(tmp_path))


@pytest.mark.parametrize("name", ["tiny-light", "tiny-paper"])
def test_a_users_typing_checkpoint_gives_what_it_learned(own_models, name):
    document = analyze("Ethyl acetate, bromoethane and aniline were mixed.", typing=name)
    assert [chemical.predicted for chemical in document.chemicals] == [("Esters",), ("Organohalides",), ("Amines",)]
    assert attend("CCBr", "has bromine", name).word_to_atom().shape == (2, 3)


@pytest.mark.parametrize("name", ["tiny-reader", "tiny-encoder"])
def test_a_users_reader_checkpoint_gives_what_it_learned(own_models, name):
    text = (
        "Phenol (1a) (2 g) was added to a solution of KOH in water. The mixture was stirred. The solvent was removed."
    )
    document = analyze(text, anaphora=name)
    phrases = [" ".join(span.of(text) for span in mention.spans) for mention in document.mentions]
    assert [chemical.text for chemical in document.chemicals] == ["Phenol", "1a", "KOH", "water"]
    assert [(link.type, phrases[link.anaphor], phrases[link.antecedent]) for link in document.relations] == [
        ("coreference", "1a", "Phenol (2 g)"),
        ("reaction_associated", "The mixture", "Phenol (2 g)"),
        ("reaction_associated", "The mixture", "a solution of KOH in water"),
        ("coreference", "The solvent", "water"),
    ]
