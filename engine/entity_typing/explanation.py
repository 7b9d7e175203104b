"""Why a model gave a type, by where it looked and by occlusion, and what it would say of an edited input."""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from engine.document import Chemical
from engine.entity_typing.attention import require_molecule
from engine.entity_typing.graphs import molecule_of
from engine.entity_typing.grounded.model import GroundedModel, Looked
from engine.entity_typing.loading import load_model
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.queries import PARTS, Part, Query, query_for, without, word_spans
from engine.entity_typing.variants import DEFAULT, Architecture
from engine.errors import ChemLensError
from engine.spans import Span


class Explanation(NamedTuple):
    type_id: str
    score: float
    baseline: float  # the score with every part hidden
    parts: dict[Part, float]  # Shapley values of the parts that are present; they sum to score - baseline
    atoms: tuple[float, ...]  # how far the log-odds fall when that atom is hidden; empty without a graph
    words: tuple[Span, ...]  # of the description
    word_effects: tuple[float, ...]  # as `atoms`


class Change(NamedTuple):
    type_id: str
    before: float
    after: float


def _shapley_values(parts: Sequence[Part], scores: dict[frozenset[Part], float]) -> dict[Part, float]:
    """`scores` holds the score with each set of parts hidden."""
    return {
        part: sum(
            (score - scores[hidden | {part}]) / (len(parts) * comb(len(parts) - 1, len(hidden)))
            for hidden, score in scores.items()
            if part not in hidden
        )
        for part in parts
    }


def _checked_query(text: str, chemical: Chemical, architecture: Architecture) -> Query:
    if chemical.smiles:
        require_molecule(chemical.smiles)
    return query_for(text, chemical, architecture)


def why(text: str, chemical: Chemical, type_id: str, variant: str = DEFAULT) -> Explanation:
    if type_id not in TYPES:
        raise ChemLensError(f"There is no type '{type_id}'; give an id from the ontology, such as Esters.")
    model = load_model(variant)
    query = _checked_query(text, chemical, model.card.architecture)
    definition = query.definition
    parts = [part for part in PARTS if without(query, [part]) != query]
    hidden_sets = [hidden for size in range(len(parts) + 1) for hidden in combinations(parts, size)]
    molecule = molecule_of(definition)
    atoms = 0 if molecule is None else molecule.GetNumAtoms()
    words = definition.words
    occluded = [
        *(definition._replace(hidden_atom=atom) for atom in range(atoms)),
        *(definition._replace(words=words[:word] + words[word + 1 :]) for word in range(len(words))),
    ]
    queries = [without(query, hidden) for hidden in hidden_sets] + [query._replace(definition=one) for one in occluded]
    logits = model.scores(queries)[:, 0, list(TYPES).index(type_id)]
    scores = dict(zip(map(frozenset, hidden_sets), logits[: len(hidden_sets)].sigmoid().tolist(), strict=True))
    effects = (logits[0] - logits[len(hidden_sets) :]).tolist()
    return Explanation(
        type_id=type_id,
        score=scores[frozenset()],
        baseline=scores[frozenset(parts)],
        parts=_shapley_values(parts, scores),
        atoms=tuple(effects[:atoms]),
        words=tuple(word_spans(chemical.description or "", len(words))),
        word_effects=tuple(effects[atoms:]),
    )


def where_types_looked(chemical: Chemical, variant: str = DEFAULT) -> dict[str, Looked]:
    """Empty for a model whose types are not found by attention."""
    model = load_model(variant)
    return (
        model.looked(_checked_query("", chemical, model.card.architecture)) if isinstance(model, GroundedModel) else {}
    )


def what_if(before: tuple[str, Chemical], after: tuple[str, Chemical], variant: str = DEFAULT) -> list[Change]:
    """Every type's score for a text and chemical, and for an edited copy of them. The highest scores come first."""
    model = load_model(variant)
    queries = [_checked_query(text, chemical, model.card.architecture) for text, chemical in (before, after)]
    changes = map(Change, TYPES, *model.scores(queries)[:, 0].sigmoid().tolist())
    return sorted(changes, key=lambda change: -max(change.before, change.after))
