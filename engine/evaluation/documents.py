"""Whole documents, scored by what they say of themselves. No labels are needed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from engine.annotation.layout import read_layout
from engine.audit.masses import explains
from engine.chemistry.formulas import parse_formula
from engine.chemistry.profiles import carbons, profile
from engine.datasets.splits import document_paths
from engine.document import Document, Reaction
from engine.evaluation.shares import ProcedureScores, scores_of, share
from engine.files.formats import read_path
from engine.pipeline import analyze_many
from engine.spans import Span, SpanIndex
from engine.text.cleaning import clean

Verdict = Literal["matches", "other compound", "no structure"]


def _calculated_formulas(text: str) -> Iterator[tuple[Span, Counter[str]]]:
    cleaned = clean(text)
    wording = read_layout(cleaned.text)
    for place in wording["formula"]:
        formula = parse_formula(place.of(cleaned.text))
        lead = max(place.start - 35, wording.sentence_at(place.start - 12).start)
        is_calculated = wording.has("calculated", lead, place.start)
        is_calculated |= wording.word_before(place.start) == "for" and wording.has(
            "calculated", place.end, place.end + 40
        )
        if is_calculated or wording.after(place.end, "+|-|,|:|(|<brackets>* <calculated>"):
            formula["H"] += formula.pop("D", 0)
            yield cleaned.to_original(place), formula


def formula_verdicts(document: Document) -> Iterator[tuple[Span, Verdict]]:
    """One for each step that holds a calculated formula, and one for each entry that holds one and has no step."""
    steps, entries = SpanIndex(reaction.span for reaction in document.reactions), SpanIndex(document.procedures)
    products = {reaction.span: reaction.products for reaction in document.reactions}
    held = defaultdict(list)
    for place, formula in _calculated_formulas(document.text):
        held[steps.at(place.start) or entries.at(place.start) or place].append(formula)
    for span, formulas in held.items():
        made = list(filter(None, map(profile, products.get(span, ()))))
        # Formulas of several sizes in one step belong to entries that were merged, and each of those counts.
        for size in {formula["C"] for formula in formulas}:
            fits = any(explains(one, f) for one in made for f in formulas if f["C"] == size)
            yield span, "matches" if fits else "other compound" if made else "no structure"


def lacks_carbons(reaction: Reaction) -> bool | None:
    """Whether the inputs have too few carbons for the product, even used twice; None where one is unknown."""
    rows = reaction.playing("reactant")
    if not reaction.products or not rows or not all(row.smiles for row in rows):
        return None
    inputs = (*reaction.reactants, *reaction.agents)
    once = carbons(*inputs)
    return carbons(reaction.products[0]) > once + max(map(carbons, inputs))


def references_between_molecules(document: Document) -> list[bool]:
    """For each "refers to" with a structure at both ends, whether no molecule is at both."""
    chemicals = SpanIndex(document.chemicals)

    def molecules(mention: int) -> set[str]:
        named = (name for part in document.mentions[mention].spans for name in chemicals.overlapping(part))
        return {found.skeleton for name in named if (found := profile(name.smiles))}

    references = (link for link in document.relations if link.type == "coreference")
    ends = ((molecules(link.anaphor), molecules(link.antecedent)) for link in references)
    return [one.isdisjoint(other) for one, other in ends if one and other]


def _counts(document: Document) -> dict[str, tuple[int, int]]:
    verdicts = [verdict for _, verdict in formula_verdicts(document)]
    lacking = [found for found in map(lacks_carbons, document.reactions) if found is not None]
    citing = [r for r in document.reactions if any(condition.kind == "elsewhere" for condition in r.conditions)]
    crossed = references_between_molecules(document)
    return {
        "formula matches": (verdicts.count("matches"), len(verdicts)),
        "other compound": (verdicts.count("other compound"), len(verdicts)),
        "too few carbons": (sum(lacking), len(lacking)),
        "citation followed": (sum(reaction.follows is not None for reaction in citing), len(citing)),
        "refers to another molecule": (sum(crossed), len(crossed)),
    }


def evaluate(data: Path, *, held_out: bool = True) -> ProcedureScores:
    requests = (request for path in document_paths(data, held_out=held_out) for request in read_path(path))
    counts = [_counts(result) for result in analyze_many(requests) if isinstance(result, Document)]
    shares = {measure: share([found[measure] for found in counts]) for measure in counts[0]}
    return scores_of("documents", {"documents": len(counts)}, {"documents": shares})
