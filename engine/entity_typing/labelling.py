"""Model-made type labels, from a mention's structure and name.

CHEMET's annotators gave the one or two most telling types, not all that are true. So a label here is a guess at the
chance that they would give the type. The numbers were set after reading the dev set.
"""

from collections.abc import Collection

from engine.document import Kind, Role
from engine.entity_typing.name_rules import NamedTypes, named_types
from engine.entity_typing.ontology import INORGANIC, OTHER_ORGANIC, TYPES
from engine.entity_typing.structure_rules import proven_types

_ORGANOMETALLIC = "Organometallic_Compounds"
_HETEROCYCLE = "Heterocyclic_Compounds"
_AROMATIC = "Other_Aromatic_Compounds"
_ARYL = "Aryl_Groups"
_NITROGEN = "Other_Organonitrogen_Compounds"
_PHOSPHORUS = "Other_Organophosphorus_Compounds"
_POLYCYCLIC = "Polycyclic_Organic_Compounds"

_USUAL_CHANCE = 0.85
_CHANCES = {
    _HETEROCYCLE: 0.84,
    "Organohalides": 0.83,
    "Ethers": 0.8,
    "Alkenes": 0.75,
    "Alkanes": 0.75,
    _AROMATIC: 0.7,
    _ARYL: 0.7,
    _NITROGEN: 0.6,
    "Acyl_Groups": 0.55,
    OTHER_ORGANIC: 0.7,
    _POLYCYCLIC: 0.6,
    "Other_Hydrocarbons": 0.4,
    "Organosulfur_Compounds": 0.5,
    "Reactive_Intermediates": 0.5,
    "Phosphonic_Acids_And_Derivatives": 0.8,
}
# Where CHEMET files the compounds that its scored types do not name.
_FILED_UNDER: dict[str, dict[str, float]] = {
    "Boronic_Acids_And_Esters": {_ORGANOMETALLIC: 0.75},
    "Other_Organoboron_Compounds": {_ORGANOMETALLIC: 0.65},
    "Acyl_Halides": {"Organohalides": 0.7, "Acyl_Groups": 0.5},
    "Anhydrides": {OTHER_ORGANIC: 0.45},
    "Isocyanates": {_NITROGEN: 0.5},
    "Aldehydes": {OTHER_ORGANIC: 0.5, "Acyl_Groups": 0.3},
    "Carboxylate_Salts": {OTHER_ORGANIC: 0.35, _ORGANOMETALLIC: 0.3},
    "Carbonates": {"Esters": 0.5},
    "Carbamates": {"Amides": 0.55, "Esters": 0.3},
    "Ureas": {"Amides": 0.65},
    "Sulfonamides": {"Amides": 0.55},
    "Sulfonyl_Halides": {"Organohalides": 0.55},
    "Sulfonate_Esters": {"Sulfonic_Acids": 0.4},
    "Azides": {_NITROGEN: 0.55},
    "Azo_And_Diazo_Compounds": {_NITROGEN: 0.55},
    "Hydrazines": {"Amines": 0.5},
    "Imines": {_NITROGEN: 0.65},
    "Amidines": {_NITROGEN: 0.5},
    "Ammonium_Salts": {OTHER_ORGANIC: 0.4, "Amines": 0.3},
    "Silanes": {_ORGANOMETALLIC: 0.4},
    "Epoxides": {"Ethers": 0.7},
    "Acetals": {"Ethers": 0.5},
    "Alkoxides": {OTHER_ORGANIC: 0.5},
    "Phenols": {_AROMATIC: 0.5},
}
# One of these is, to an annotator, what the whole compound is. The first that is present wins.
_OVERRIDING = [
    {_ORGANOMETALLIC},
    {"Boronic_Acids_And_Esters", "Other_Organoboron_Compounds"},
    {"Carbenes"},
    {"Organic_Polymers"},
    {"Phosphines", _PHOSPHORUS},
]
_BACKGROUND = (_ARYL, _AROMATIC, _POLYCYCLIC, "Other_Hydrocarbons", _NITROGEN)
_SHARE_BY_RANK = (1.0, 0.75, 0.45, 0.25)


def _prominence(type_id: str, present: Collection[str], named: NamedTypes) -> float:
    """A group counts for less when the name puts it early, leaves it out, or holds something overriding."""
    overriding = next((group for group in _OVERRIDING if not group.isdisjoint(present)), None)
    if overriding:
        return 1.0 if type_id in overriding else 0.25
    if type_id in named.last or named.anywhere.isdisjoint(present):
        return 1.0
    return 0.9 if type_id in named.anywhere else 0.45


def _apply_habits(chances: dict[str, float], name: str, named: NamedTypes) -> None:
    """The annotators' steadiest habits that the tables above cannot state."""
    lowered = name.lower()
    telling = [type_id for type_id, chance in chances.items() if chance > 0.5 and type_id not in _BACKGROUND]
    for type_id in _BACKGROUND:
        if telling and type_id in chances:
            chances[type_id] *= 0.5
    if _ARYL in chances and (_AROMATIC in named.anywhere and not telling):
        chances[_AROMATIC], chances[_ARYL] = _CHANCES[_AROMATIC], 0.3
    if "aryl" in lowered and _ARYL in chances and telling and "Organohalides" not in telling:
        chances[_ARYL] *= 2
    if "Ethers" in named.last and _HETEROCYCLE in chances and "Amines" not in chances:
        chances[_HETEROCYCLE] *= 0.5
    if "Amines" in named.last and _HETEROCYCLE in named.last and "Ethers" in chances:
        chances["Ethers"] *= 0.5
    if lowered.removesuffix("s") == "pyridine":
        chances["Amines"] = 0.75
    if "trifl" in lowered and "Organohalides" in chances:
        chances["Organohalides"] = max(chances["Organohalides"], 0.5)


def labels_for(name: str, smiles: str | None, kind: Kind, role: Role | None) -> dict[str, float]:
    named = named_types(name)
    present = set(proven_types(smiles)) if smiles else set(named.anywhere) - {"Catalysts"}
    if kind == "polymer":
        present.add("Organic_Polymers")
    is_metal = INORGANIC in present or _ORGANOMETALLIC in present or not present
    catalyst = {"Catalysts": 0.6} if is_metal and (role == "catalyst" or "Catalysts" in named.anywhere) else {}
    if INORGANIC in present or (kind == "material" and not present):
        return {INORGANIC: 0.95, **catalyst}
    scored: dict[str, float] = {}
    unscored: dict[str, float] = {}
    for type_id in (type_id for type_id in TYPES if type_id in present):
        prominence = _prominence(type_id, present, named)
        is_scored = TYPES[type_id].origin == "scored"
        own = _CHANCES.get(type_id, _USUAL_CHANCE if is_scored else 0.92)
        for target, chance in {type_id: own, **_FILED_UNDER.get(type_id, {})}.items():
            chances = scored if TYPES[target].origin == "scored" else unscored
            chances[target] = max(chances.get(target, 0.0), prominence * chance)
    _apply_habits(scored, name, named)
    if max(scored.values(), default=0.0) < 0.3:
        scored |= {_ORGANOMETALLIC: 0.35} if catalyst else {OTHER_ORGANIC: 0.5 if unscored else 0.35}
    ranked = sorted(scored, key=lambda type_id: -scored[type_id])
    shares = {type_id: _SHARE_BY_RANK[min(rank, len(_SHARE_BY_RANK) - 1)] for rank, type_id in enumerate(ranked)}
    return {**{type_id: scored[type_id] * shares[type_id] for type_id in ranked}, **unscored, **catalyst}
