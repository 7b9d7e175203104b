"""The compound meant by "the aniline" or "the ester": the only earlier one that fits."""

from collections.abc import Sequence

from engine.annotation.wording import Wording
from engine.chemistry import molecules
from engine.chemistry.groups import has_group
from engine.document import Chemical
from engine.linking.class_words import CLASS_GROUPS, is_parent_name


def names_a_family(wording: Wording, name: Chemical) -> bool:
    """Whether a parent's name stands here for some derivative: "the crude aniline", "an indole derivative"."""
    if name.role != "solvent" and not name.text[0].isdigit() and wording.before(name.start, "<any_such>"):
        return True
    if name.ambiguous and name.source == "opsin":  # "the corresponding 2-(pyridyl)oxazole"
        return bool(wording.before(name.start, "<any_such>|<stands_in>"))
    return is_parent_name(name) and bool(
        wording.after(name.end, "<family>") or wording.before(name.start, "the|this|a|an <derived> <derived>*")
    )


def is_definite(wording: Wording, name: Chemical) -> bool:
    if not (name.text.lower() in CLASS_GROUPS or is_parent_name(name)) or wording.after(name.end, "<family>"):
        return False
    is_liquid = wording.after(name.end, "<layer>|solution") or wording.after(name.end, "<be> then? <evaporate>")
    return bool(wording.before(name.start, "<named_before>")) and not (name.role and is_liquid)


def fitting(name: Chemical, earlier: Sequence[Chemical]) -> list[Chemical]:
    """The distinct earlier compounds that the name could mean. The parent itself, once named, is the only one."""
    compounds = {compound.smiles: compound for compound in earlier if compound.smiles and not compound.representative}
    if name.smiles in compounds:
        return [compounds[name.smiles]]
    read = [(compound, molecule) for smiles, compound in compounds.items() if (molecule := molecules.parse(smiles))]
    if not name.smiles:
        group = CLASS_GROUPS[name.text.lower()]
        return [compound for compound, molecule in read if compound.role != "solvent" and has_group(molecule, group)]
    parent, stem = molecules.parse(name.smiles), name.text.lower().removesuffix("e")
    return [
        compound for compound, molecule in read if stem in compound.name.lower() and molecule.HasSubstructMatch(parent)
    ]
