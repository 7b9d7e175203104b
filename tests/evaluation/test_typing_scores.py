import json

import msgspec
import pytest
from rdkit import Chem

from engine import settings
from engine.cli import main
from engine.datasets.chemet import load_sentences
from engine.datasets.named_groups import groups_named
from engine.document import Chemical
from engine.entity_typing.variants import VARIANTS, find_checkpoint
from engine.errors import ChemLensError
from engine.evaluation.alignment import measure, reworded_pairs
from engine.evaluation.typing import score_mentions
from engine.evaluation.typing_records import MentionResult, TypingScores

ROW = {
    "doc_id": "one",
    "tokens": ["Aryl", "halides", "dissolve", "in", "ethyl", "acetate", ",", "not", "water", "."],
    "annotations": [
        {"start": 0, "end": 2, "labels": ["Organic_Chemistry/Organic_Compounds/Organohalides"]},
        {"start": 4, "end": 6, "labels": ["Ketones"]},
        {"start": 8, "end": 9, "labels": ["Inorganic_Chemistry/Inorganic_Compounds"]},
    ],
}


def test_an_array_and_json_lines_read_alike():
    as_array = load_sentences("a.json", json.dumps([ROW, ROW]).encode())
    assert as_array == load_sentences("a.jsonl", f"{json.dumps(ROW)}\n{json.dumps(ROW)}\n".encode())
    assert [mention.span.of(as_array[0].text) for mention in as_array[0].mentions][:2] == [
        "Aryl halides",
        "ethyl acetate",
    ]


@pytest.mark.parametrize("content", ["words", '[{"tokens": 3}]', json.dumps({**ROW, "tokens": ["Aryl"]})])
def test_a_file_in_another_format_is_named(content):
    with pytest.raises(ChemLensError, match=r"mine\.json is not in CHEMET's format"):
        load_sentences("mine.json", content.encode())


def test_micro_f1_counts_pairs_and_accuracy_whole_sets():
    chemical = Chemical(name="x", text="x", start=0, end=1)
    pairs = [("A", "A"), ("AB", "A"), ("C", "AB"), ("D", "D")]
    score = score_mentions([MentionResult(0, "x", chemical, frozenset(gold), frozenset(got)) for gold, got in pairs])
    assert (score.precision, score.recall, score.micro_f1, score.accuracy) == (60, 60, 60, 50)


def test_the_command_scores_a_file_through_the_pipeline(tmp_path, capsys):
    (tmp_path / "own.jsonl").write_text(json.dumps(ROW))
    assert main(["evaluate", "typing", str(tmp_path / "own.jsonl"), "--output", str(tmp_path / "scores.json")]) == 0
    scores = msgspec.json.decode((tmp_path / "scores.json").read_bytes(), type=TypingScores)
    assert (scores.overall.mentions, scores.linked.accuracy, scores.unlinked.accuracy) == (2, 0, 100)
    assert scores.per_type["Ketones"].gold == scores.per_type["Esters"].predicted == 1
    assert "Organohalides" in capsys.readouterr().out


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_published_scores_are_those_of_the_shipped_weights(variant):
    path = settings.SHIPPED_CHECKPOINTS / "scores" / f"typing-{variant}.json"
    scores = msgspec.json.decode(path.read_bytes(), type=TypingScores)
    assert scores.sha256 == find_checkpoint(variant).read_card()["sha256"]
    assert scores.split == "test"


def test_only_words_for_groups_that_the_molecule_has_count():
    namings = groups_named(Chem.MolFromSmiles("BrCC(Br)C#N"), ["A", "dibromo", "ester", "Nitriles"])
    assert namings == [(1, "bromo", {0, 3}), (3, "nitrile", {4, 5})]


def test_attention_finds_named_groups_far_more_often_than_chance():
    molecules = [
        f"{left}c1ccc(CCC{right})cc1" for left in ("Br", "N#C", "CO", "O=C") for right in ("N", "C(=O)OC", "S", "C#C")
    ]
    result = measure(reworded_pairs(molecules), "tuned")
    assert result.words == 32 and result.hits >= 87 and result.chance < 20
