"""Fails when the published scores and the shipped models drift apart. `chemlens evaluate` writes them again."""

import json
import shutil

import pytest

from engine import settings
from engine.datasets import chemet
from engine.datasets.names import read_drugs
from engine.datasets.splits import procedures
from engine.entity_typing.variants import DEFAULT, VARIANTS
from engine.evaluation import anaphora, detection, documents, drug_names, linking, reactions, shifts, typing
from engine.evaluation.anaphora_records import OVERALL
from engine.evaluation.published import published

TOLERANCE = 0.3  # F1; reduced precision rounds differently from one processor to another
PROCEDURE_TASKS = {
    "detection": lambda data: detection.evaluate(procedures(data, "patents-names", held_out=True)),
    "linking": lambda data: linking.score(
        list(linking.outcomes(procedures(data, "patents-structures", held_out=True), given_spans=False))
    ),
    "products": reactions.evaluate,
    "documents": documents.evaluate,
    "spectra": lambda data: shifts.evaluate(data, held_out=True),
    "drugs": lambda data: drug_names.score(list(drug_names.outcomes(read_drugs(data)))),
}


def test_every_shipped_model_has_scores_from_its_own_checkpoint():
    scores = published()
    assert scores.faults == []
    assert set(VARIANTS) <= set(scores.typing)
    assert {"neural", "rules", "transformer"} <= set(scores.anaphora)
    assert set(scores.procedures) == {*PROCEDURE_TASKS, "audit", "grounding", "heads"}  # those take minutes


def test_scores_of_another_checkpoint_are_withheld(monkeypatch, tmp_path):
    for name in (f"scores/typing-{DEFAULT}.json", f"typing/{DEFAULT}.json"):
        (tmp_path / name).parent.mkdir()
        shutil.copy(settings.SHIPPED_CHECKPOINTS / name, tmp_path / name)
    monkeypatch.setattr(settings, "SHIPPED_CHECKPOINTS", tmp_path)
    assert list(published().typing) == [DEFAULT]
    card = tmp_path / "typing" / f"{DEFAULT}.json"
    card.write_text(json.dumps({**json.loads(card.read_bytes()), "sha256": "retrained"}))
    (tmp_path / "scores" / "anaphora-rules.json").write_text("{")
    scores = published()
    assert scores.typing == scores.anaphora == {}
    assert ["another checkpoint" in scores.faults[0], "cannot be read" in scores.faults[1]] == [True, True]


def test_the_default_typing_model_still_earns_its_score(data_folder):
    sentences = chemet.load_sentences("test.json", (data_folder / "chemet" / "test.json").read_bytes())
    now, _ = typing.evaluate(sentences, DEFAULT, split="test")
    assert now.overall.micro_f1 == pytest.approx(published().typing[DEFAULT].overall.micro_f1, abs=TOLERANCE)


@pytest.mark.parametrize("resolver", ["neural", "rules"])
def test_each_resolver_still_earns_its_score(data_folder, resolver):
    claimed = published().anaphora[resolver].closed[OVERALL].f1
    snippets = anaphora.load_snippets({"dev.jsonl": (data_folder / "chemu-ref" / "dev.jsonl").read_bytes()})
    now, _ = anaphora.evaluate(snippets, resolver, split="dev")
    assert now.closed[OVERALL].f1 == pytest.approx(claimed, abs=TOLERANCE)


@pytest.mark.parametrize("task", PROCEDURE_TASKS)
def test_the_pipeline_still_earns_its_scores_on_procedures(data_folder, task):
    def figures(scores):
        return {(name, key): share.value for name, shares in scores.shares.items() for key, share in shares.items()}

    claimed = figures(published().procedures[task])
    assert figures(PROCEDURE_TASKS[task](data_folder)) == pytest.approx(claimed, abs=TOLERANCE)
