"""Types for chemicals: what the model predicts, and apart from that, what a chemist is shown."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.devices import device
from engine.document import Chemical
from engine.entity_typing.model import load_model
from engine.entity_typing.name_rules import named_types
from engine.entity_typing.ontology import INORGANIC, OTHER_ORGANIC, SCORED_TYPES, TYPES
from engine.entity_typing.queries import Query, query_for
from engine.entity_typing.structure_rules import proven_types
from engine.entity_typing.variants import DEFAULT, WITHOUT_PAPER

_LISTED_SCORE = 0.05  # lower scores are kept only for types that are predicted or shown


def warm_up(variant: str = DEFAULT) -> None:
    load_model(variant.partition(WITHOUT_PAPER)[0]).logits([Query("water")])


def predicted_types(scores: dict[str, float], threshold: float) -> list[str]:
    """Those past the threshold. CHEMET gives every organic mention a type, so the likeliest of its own is added."""
    predicted = {type_id for type_id, score in scores.items() if score >= threshold}
    if INORGANIC not in predicted:
        predicted.add(max(SCORED_TYPES, key=scores.__getitem__))
    return sorted((type_id for type_id in TYPES if type_id in predicted), key=lambda type_id: -scores[type_id])


def _types_from_text(chemical: Chemical, name: str, confident: list[str], scores: dict[str, float]) -> list[str]:
    if chemical.kind == "polymer":
        return ["Organic_Polymers"]  # the rest of its name is its monomer's
    # CHEMET's conventions call a carbamate an amide; where the name says what it is, a chemist is spared that.
    named = named_types(name)
    if supported := [type_id for type_id in confident if type_id in named.anywhere]:
        return supported
    if chemical.kind == "class" and named.last:
        return [max(sorted(named.last), key=scores.__getitem__)]
    # A bare label such as "3a" says nothing, whatever the model guesses.
    return [] if chemical.kind == "reference" else [type_id for type_id in confident if type_id != OTHER_ORGANIC]


def _typed(chemical: Chemical, name: str, row: list[float], threshold: float) -> Chemical:
    scores = dict(zip(TYPES, row, strict=True))
    predicted = predicted_types(scores, threshold)
    confident = [type_id for type_id in predicted if scores[type_id] >= threshold]
    proven = proven_types(chemical.smiles) if chemical.smiles else ()
    if proven:
        # Of the types that no structure decides, only this one can be true of a single known molecule.
        shown = [*proven, *(type_id for type_id in confident if type_id == "Catalysts")]
    else:
        shown = _types_from_text(chemical, name, confident, scores)
    shown.sort(key=lambda type_id: -scores[type_id])
    listed = [key for key, score in scores.items() if score >= _LISTED_SCORE or key in shown or key in predicted]
    return replace(
        chemical,
        types=tuple(shown),
        confirmed=tuple(type_id for type_id in shown if type_id in proven),
        predicted=tuple(predicted),
        scores={type_id: round(scores[type_id], 3) for type_id in sorted(listed, key=lambda key: -scores[key])},
    )


def type_chemicals(
    texts_and_chemicals: Sequence[tuple[str, Sequence[Chemical]]], variant: str = DEFAULT
) -> list[list[Chemical]]:
    """Fills `types`, `confirmed`, `predicted` and `scores`. `types` and `predicted` run from the highest score down."""
    name, _, without_paper = variant.partition(WITHOUT_PAPER)
    model = load_model(name)
    by_text = [
        [query_for(text, chemical, model.architecture) for chemical in chemicals]
        for text, chemicals in texts_and_chemicals
    ]
    # A CPU gains little from mixing texts, and keeping them apart makes each result the same to the last bit.
    groups = by_text if device().type == "cpu" else [[query for queries in by_text for query in queries]]
    rows = (row for group in groups if group for row in model.logits(group, without_paper).sigmoid().tolist())
    return [
        [
            _typed(chemical, query.name, next(rows), model.card.threshold)
            for chemical, query in zip(chemicals, queries, strict=True)
        ]
        for (_, chemicals), queries in zip(texts_and_chemicals, by_text, strict=True)
    ]
