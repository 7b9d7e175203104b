import json

import pytest

from engine.datasets.chemu import GoldRelation
from engine.errors import ChemLensError
from engine.evaluation import bootstrap
from engine.evaluation.anaphora import load_snippets, score_candidates, score_relations
from engine.spans import Span

A, B, C, D = ((Span(start, start + 5),) for start in (0, 10, 20, 30))


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(bootstrap, "RESAMPLES", 50)


def counts(score):
    return score.right, score.predicted, score.gold


def scored(gold, found):
    return score_relations([[GoldRelation(*link) for link in gold]], [[GoldRelation(*link) for link in found]])


def test_closure_adds_chains_on_both_sides():
    scores = scored([("coreference", B, A), ("coreference", C, B)], [("coreference", B, A), ("coreference", C, A)])
    assert counts(scores["surface"]["all"]) == (1, 2, 2)
    assert counts(scores["closed"]["all"]) == (2, 2, 3)
    assert scores["closed"]["coreference"].f1 == 80
    assert counts(scores["anaphors"]["all"]) == (2, 2, 2)


def test_relaxed_matches_overlaps_one_to_one():
    scores = scored([("work_up", B, A)], [("work_up", B, (Span(0, 3),)), ("work_up", B, (Span(3, 6),))])
    assert counts(scores["closed"]["all"]) == (0, 2, 1)
    assert counts(scores["relaxed"]["all"]) == (1, 2, 1)


def test_each_relation_with_a_lost_end_is_missed():
    assert counts(scored([("work_up", B, ()), ("work_up", B, ())], [("work_up", B, A)])["relaxed"]["all"]) == (0, 1, 2)


def test_confusion_tells_a_wrong_type_from_a_wrong_pair():
    confusion = scored([("work_up", B, A), ("contained", C, B)], [("transformed", B, A), ("work_up", D, C)])[
        "confusion"
    ]
    cells = {(gold, found) for gold, row in confusion.items() for found, count in row.items() if count}
    assert cells == {("work_up", "transformed"), ("contained", "none"), ("none", "work_up")}


def test_candidates_are_scored_with_and_without_nested_ones():
    scores = score_candidates(
        [[GoldRelation("work_up", B, A), GoldRelation("coreference", B, (Span(1, 3),))]], [[A, B]]
    )
    assert (counts(scores["all"]), counts(scores["outermost"])) == ((2, 2, 3), (2, 2, 2))


def test_an_interval_narrows_with_more_items():
    rows = [(1, 1, 1), (0, 1, 1)]
    (low, high), (closer_low, closer_high) = (bootstrap.interval(rows * n, bootstrap.f1) for n in (10, 1_000))
    assert low < closer_low < 50 < closer_high < high


def test_json_lines_are_read_in_both_spacings():
    row = dict.fromkeys(["Coreference", "Transformed", "Reaction-associated", "Contained"], ())
    row |= {"doc_key": "1", "sentences": [["THF", "(", "dry", ")", "."], ["It"]], "Work-up": [[[[5, 5]], [[0, 3]]]]}
    for as_typed, words in [(True, "THF (dry)"), (False, "THF ( dry )")]:
        [snippet] = load_snippets({"a.jsonl": json.dumps(row).encode()}, as_typed=as_typed)
        assert snippet.relations[0].antecedent[0].of(snippet.text) == words


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.jsonl": b'{"text": "THF"}'}, "Line 1 of a.jsonl"),
        ({"a.ann": b""}, "no a.txt"),
        ({"a.txt": b"THF"}, "no labelled snippets"),
        ({"a.txt": b"THF", "a.ann": b"T1\tENTITY 0 9\tTHF\nR1\tWORK_UP Arg1:T1 Arg2:T1"}, "outside its text"),
    ],
)
def test_bad_labels_are_refused(files, cause):
    with pytest.raises(ChemLensError, match=cause):
        load_snippets(files)
