"""Types for chemicals: what the model predicts, and apart from that, what a chemist is shown."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from engine.devices import device
from engine.document import Chemical
from engine.entity_typing.functions import function_of
from engine.entity_typing.loading import load_model
from engine.entity_typing.name_rules import named_types
from engine.entity_typing.ontology import INORGANIC, SCORED_TYPES, TYPES
from engine.entity_typing.queries import Query, query_for
from engine.entity_typing.structure_rules import proven_types
from engine.entity_typing.variants import DEFAULT

_SURE = 0.6  # that a type holds of a compound with no structure
_REACTIVE = ("Acyl_Halides", "Anhydrides", "Isocyanates", "Sulfonyl_Halides")  # these say what a compound is for
_LISTED_SCORE = 0.05  # lower scores are kept only for types that are predicted or shown


def warm_up(variant: str = DEFAULT) -> None:
    load_model(variant).scores([Query("water")])


def predicted_types(scores: dict[str, float], threshold: float) -> list[str]:
    """Those past the threshold. CHEMET gives every organic mention a type, so the likeliest of its own is added."""
    predicted = {type_id for type_id, score in scores.items() if score >= threshold}
    if INORGANIC not in predicted:
        predicted.add(max(SCORED_TYPES, key=scores.__getitem__))
    return sorted((type_id for type_id in TYPES if type_id in predicted), key=lambda type_id: -scores[type_id])


def _types_from_name(chemical: Chemical, name: str, holds: dict[str, float]) -> list[str]:
    """Only what the name gives evidence for, and the model believes too."""
    if chemical.kind == "polymer":
        return ["Organic_Polymers"]  # the rest of its name is its monomer's
    named = named_types(name)
    if chemical.kind == "class":
        believed = [type_id for type_id in TYPES if type_id in named.anywhere and holds[type_id] >= 0.5]
        return believed or sorted(named.last, key=lambda type_id: (-holds[type_id], type_id))[:1]
    return [type_id for type_id in TYPES if type_id in named.anywhere and holds[type_id] >= _SURE]


def _typed(chemical: Chemical, name: str, rows: list[list[float]], threshold: float) -> Chemical:
    scores, holds = (dict(zip(TYPES, row, strict=True)) for row in rows)
    predicted = predicted_types(scores, threshold)
    proven = proven_types(chemical.smiles) if chemical.smiles else ()
    groups = sorted(
        proven or _types_from_name(chemical, name, holds), key=lambda key: (key not in _REACTIVE, -scores[key])
    )
    # Of the types that no structure decides, only this one can be true of a single known molecule.
    is_catalyst = proven and not chemical.role and scores["Catalysts"] >= threshold
    shown = list(
        dict.fromkeys(filter(None, [function_of(chemical) or ("Catalysts" if is_catalyst else None), *groups]))
    )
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
    """Fills `types`, `confirmed`, `predicted` and `scores`. A reagent's function leads its `types`, and then a reactive
    group; the rest of those, and `predicted`, run from the highest score down."""
    model = load_model(variant)
    architecture = model.card.architecture
    by_text = [
        [query_for(text, chemical, architecture) for chemical in chemicals] for text, chemicals in texts_and_chemicals
    ]
    # In single precision, keeping texts apart makes each result the same to the last bit.
    is_apart = device().type == "cpu" and architecture.mention != "parts"
    groups = by_text if is_apart else [[query for queries in by_text for query in queries]]
    rows = (row for group in groups if group for row in model.scores(group).sigmoid().cpu().numpy())
    done: dict[object, Chemical] = {}

    def typed(chemical: Chemical, query: Query, row: np.ndarray) -> Chemical:
        """Most mentions in a batch repeat another."""
        key = row.tobytes(), query.name, chemical.smiles, chemical.kind, chemical.role, chemical.description
        if (like := done.get(key)) is None:
            like = done[key] = _typed(chemical, query.name, row.tolist(), model.card.threshold)
        return replace(
            chemical, types=like.types, confirmed=like.confirmed, predicted=like.predicted, scores={**like.scores}
        )

    return [
        [typed(chemical, query, next(rows)) for chemical, query in zip(chemicals, queries, strict=True)]
        for (_, chemicals), queries in zip(texts_and_chemicals, by_text, strict=True)
    ]
