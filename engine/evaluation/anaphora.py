"""Anaphora scores, from text alone and through the public pipeline."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from engine.anaphora.closure import closed
from engine.anaphora.nesting import outermost
from engine.anaphora.resolvers import reader_checkpoint
from engine.datasets.brat_folders import read_snippets
from engine.datasets.chemu import GoldRelation, Snippet, snippet_from_row
from engine.document import RELATION_TYPES, Document, Failure, Request
from engine.errors import ChemLensError
from engine.evaluation.anaphora_records import NO_RELATION, OVERALL, AnaphoraScores, Score, SnippetResult
from engine.evaluation.bootstrap import f1, interval, percent
from engine.files.decoding import decode
from engine.spans import Span

PROTOCOL = "From text alone. A relation is right when its type and all spans of both ends match exactly."

End = tuple[Span, ...]
Counts = tuple[int, int, int]  # right, predicted, gold


def load_snippets(files: Mapping[str, bytes], *, as_typed: bool = True) -> list[Snippet]:
    """Snippets from ChEMU-Ref's jsonlines or from brat's pairs of files, given as names and contents."""
    snippets = list(read_snippets(files))
    for name, content in files.items():
        if name.lower().endswith((".jsonl", ".jsonlines", ".json")):
            rows = enumerate(decode(content, name).split("\n"), 1)
            snippets += [_snippet(row, f"Line {number} of {name}", as_typed) for number, row in rows if row.strip()]
    if not snippets:
        raise ChemLensError(
            f"{next(iter(files), 'The folder')} holds no labelled snippets; give ChEMU-Ref's JSON Lines, "
            "or brat's .txt and .ann files."
        )
    return snippets


def _snippet(row: str, place: str, as_typed: bool) -> Snippet:
    try:
        return snippet_from_row(json.loads(row), as_typed=as_typed)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ChemLensError(f"{place} is not a ChEMU-Ref row; docs/anaphora.md shows the format.") from error


def evaluate(
    snippets: Sequence[Snippet],
    resolver: str,
    *,
    split: str,
    spacing: str = "typed",
    progress: Callable[[int, int], object] | None = None,
) -> tuple[AnaphoraScores, list[SnippetResult]]:
    """Analyses each snippet as a user's text. `split` and `spacing` are recorded with the scores."""
    from engine import pipeline

    requests = (Request(snippet.text, snippet.id) for snippet in snippets)
    results, candidates = [], []
    for snippet, document in zip(snippets, pipeline.analyze_many(requests, anaphora=resolver), strict=True):
        if isinstance(document, Failure):
            raise ChemLensError(f"Snippet {snippet.id} cannot be scored: {document.error}")
        results.append(compare(document, snippet.relations))
        candidates.append(pipeline.candidate_mentions(snippet.text, resolver))
        if progress:
            progress(len(results), len(snippets))
    reader = reader_checkpoint(resolver)
    scores = AnaphoraScores(
        resolver=resolver,
        sha256=reader.read_card()["sha256"],
        split=split,
        spacing=spacing,
        protocol=PROTOCOL,
        snippets=len(snippets),
        candidates=score_candidates([snippet.relations for snippet in snippets], candidates),
        **score_relations([result.gold for result in results], [links_of(result.document) for result in results]),
    )
    return scores, results


def links_of(document: Document) -> list[GoldRelation]:
    ends = [tuple(sorted(mention.spans)) for mention in document.mentions]
    return [GoldRelation(link.type, ends[link.anaphor], ends[link.antecedent]) for link in document.relations]


def compare(document: Document, gold: Sequence[GoldRelation]) -> SnippetResult:
    predicted = links_of(document)
    missed, spurious = set(gold) - set(predicted), set(predicted) - set(gold)
    return SnippetResult(document, tuple(gold), tuple(sorted(missed)), tuple(sorted(spurious)))


def score_relations(gold: Sequence[Sequence[GoldRelation]], found: Sequence[Sequence[GoldRelation]]) -> dict[str, Any]:
    """The tables of `AnaphoraScores` that need only each snippet's direct links."""

    def table(
        view: Callable[[Sequence[GoldRelation]], list[GoldRelation]], *, relaxed: bool = False
    ) -> dict[str, Score]:
        pairs = [(view(wanted), view(given)) for wanted, given in zip(gold, found, strict=True)]
        counts = {
            name: [_count(_of_type(name, wanted), _of_type(name, given), relaxed) for wanted, given in pairs]
            for name in RELATION_TYPES
        }
        overall = [tuple(map(sum, zip(*snippet, strict=True))) for snippet in zip(*counts.values(), strict=True)]
        return {**{name: _score(rows) for name, rows in counts.items()}, OVERALL: _score(overall)}

    return {
        "surface": table(_distinct),
        "closed": table(_closed),
        "relaxed": table(_closed, relaxed=True),
        "anaphors": table(_anaphors),
        "anaphors_relaxed": table(_anaphors, relaxed=True),
        "confusion": _confusion(gold, found),
    }


def score_candidates(gold: Sequence[Sequence[GoldRelation]], found: Sequence[Sequence[End]]) -> dict[str, Score]:
    """Every end of a gold relation is a candidate. "outermost" leaves out those nested in another, on both sides."""
    ends = [{end for link in links for end in link[1:] if end} for links in gold]
    views: dict[str, Callable[[Iterable[End]], list[End]]] = {
        "all": lambda ends: sorted(set(ends)),
        "outermost": outermost,
    }
    return {
        f"{name}_relaxed" if relaxed else name: _score(
            [
                _count([(end,) for end in view(wanted)], [(end,) for end in view(given)], relaxed)
                for wanted, given in zip(ends, found, strict=True)
            ]
        )
        for relaxed in (False, True)
        for name, view in views.items()
    }


def _is_whole(link: GoldRelation) -> bool:
    return bool(link.anaphor and link.antecedent)


def _distinct(links: Sequence[GoldRelation]) -> list[GoldRelation]:
    """Two links that each lost an end may have been different, so each still counts."""
    return sorted(set(filter(_is_whole, links))) + [link for link in links if not _is_whole(link)]


def _closed(links: Sequence[GoldRelation]) -> list[GoldRelation]:
    chains = closed((link.anaphor, link.antecedent) for link in links if link.type == "coreference" and _is_whole(link))
    return _distinct([*links, *(GoldRelation("coreference", *ends) for ends in chains)])


def _anaphors(links: Sequence[GoldRelation]) -> list[GoldRelation]:
    return sorted({link._replace(antecedent=link.anaphor) for link in links})


def _of_type(name: str, links: Iterable[GoldRelation]) -> list[tuple[End, ...]]:
    return [(link.anaphor, link.antecedent) for link in links if link.type == name]


def _count(gold: Sequence[tuple[End, ...]], found: Sequence[tuple[End, ...]], relaxed: bool) -> Counts:
    """Matches one to one: exact matches first, then overlaps."""
    exact = set(gold) & set(found)
    unmatched = [item for item in gold if item not in exact]
    for item in found if relaxed else ():
        partner = next((other for other in unmatched if item not in exact and all(map(_overlap, item, other))), None)
        if partner:
            unmatched.remove(partner)
    return len(gold) - len(unmatched), len(found), len(gold)


def _overlap(first: End, second: End) -> bool:
    return any(one.overlaps(other) for one in first for other in second)


def _score(counts: Sequence[Sequence[int]]) -> Score:
    right, predicted, gold = (sum(row[column] for row in counts) for column in range(3))
    figures = percent(right, predicted), percent(right, gold), f1(right, predicted, gold)
    precision, recall, harmonic = (round(figure, 2) for figure in figures)
    return Score(precision, recall, harmonic, interval(counts, f1), right, predicted, gold)


def _confusion(
    gold: Sequence[Sequence[GoldRelation]], found: Sequence[Sequence[GoldRelation]]
) -> dict[str, dict[str, int]]:
    cells: Counter[tuple[str, str]] = Counter()
    for wanted, given in zip(gold, found, strict=True):
        spurious = sorted(set(given) - set(wanted))
        for link in _distinct(wanted):
            if link in given:
                cells[link.type, link.type] += 1
            elif mistyped := next((other for other in spurious if other[1:] == link[1:]), None):
                spurious.remove(mistyped)
                cells[link.type, mistyped.type] += 1
            else:
                cells[link.type, NO_RELATION] += 1
        cells.update((NO_RELATION, link.type) for link in spurious)
    names = (*RELATION_TYPES, NO_RELATION)
    return {wanted: {given: cells[wanted, given] for given in names} for wanted in names}
