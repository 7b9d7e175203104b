"""The compound meant by "the aniline" or "the ester": the only earlier one that fits."""

import re
from collections.abc import Sequence

from engine.anaphora import wording
from engine.anaphora.definitions import is_parent_name
from engine.chemistry import molecules
from engine.document import Chemical
from engine.entity_typing.structure_rules import proven_types

_CLASS_TYPES = {
    "acid": "Carboxylic_Acids",
    "carboxylic acid": "Carboxylic_Acids",
    "acid chloride": "Acyl_Halides",
    "alcohol": "Hydroxyl_Group",
    "aldehyde": "Aldehydes",
    "alkene": "Alkenes",
    "olefin": "Alkenes",
    "alkyne": "Alkynes",
    "amide": "Amides",
    "amine": "Amines",
    "ester": "Esters",
    "ketone": "Ketones",
    "nitrile": "Nitriles",
    "thiol": "Thiols",
}
_DEFINITE = re.compile(r"\b(?:[Tt]h(?:e|is)|[Ss]aid) (?:(?:starting|above|unreacted|remaining|excess) )?$")
_DERIVED = re.compile(
    r"\b(?:[Tt]h(?:e|is)|an?) (?:(?:crude|resulting|corresponding|desired|title|pure|substituted|protected) )+$"
)
_AS_CLASS = re.compile(r" (?:derivative|analog|ring|moiety|core|group|nucleus|intermediate|compound|product)")
_AS_LIQUID = re.compile(r" (?:layer|phase|extract|solution|(?:was|is) (?:then )?(?:removed|evaporated|distilled))")


def names_a_family(text: str, name: Chemical) -> bool:
    """Whether a parent's name stands here for some derivative: "the crude aniline", "an indole derivative"."""
    return is_parent_name(name) and bool(
        _AS_CLASS.match(text, name.end) or wording.precedes(_DERIVED, text, name.span, 50)
    )


def is_definite(text: str, name: Chemical) -> bool:
    if not (name.text.lower() in _CLASS_TYPES or is_parent_name(name)) or _AS_CLASS.match(text, name.end):
        return False
    is_liquid = name.role and _AS_LIQUID.match(text, name.end)
    return bool(wording.precedes(_DEFINITE, text, name.span, 20)) and not is_liquid


def fitting(name: Chemical, earlier: Sequence[Chemical]) -> list[Chemical]:
    """The distinct earlier compounds that the name could mean. The parent itself, once named, is the only one."""
    compounds = {compound.smiles: compound for compound in earlier if compound.smiles and not compound.representative}
    if name.smiles in compounds:
        return [compounds[name.smiles]]
    if not name.smiles:
        wanted = _CLASS_TYPES[name.text.lower()]
        substrates = {smiles: compound for smiles, compound in compounds.items() if compound.role != "solvent"}
        return [compound for smiles, compound in substrates.items() if wanted in proven_types(smiles)]
    parent = molecules.parse(name.smiles)
    stem = name.text.lower().removesuffix("e")
    return [
        compound
        for smiles, compound in compounds.items()
        if stem in compound.name.lower()
        and (molecule := molecules.parse(smiles))
        and molecule.HasSubstructMatch(parent)
    ]
