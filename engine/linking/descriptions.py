"""A short description composed from a name and a structure, for compounds that have no written one."""

import zlib
from typing import NamedTuple

from rdkit import Chem

from engine.chemistry.groups import groups_of, has_group
from engine.chemistry.molecules import parse
from engine.document import Link

_UNNAMED = "This compound"
_MAX_WORDS = 35
_MAX_NAME_CHARACTERS = 40


class _Group(NamedTuple):
    id: str  # in the table of groups
    classes: str  # what the molecule is, for having this group; choices are separated by "|"
    parts: str  # what it has


# The most telling first.
_GROUPS = [
    _Group("metal_carbon_bond", "organometallic compound|organometallic reagent", "a metal-carbon bond"),
    _Group("boronic_acid", "boronic acid|organoboron compound", "a boronic acid group"),
    _Group("boronic_ester", "boronic ester|boronate ester", "a boronate ester|a boronic ester group"),
    _Group("carboxylic_halide", "acyl halide|acid halide", "an acyl halide group"),
    _Group("sulfonyl_halide", "sulfonyl halide", "a sulfonyl halide group"),
    _Group("chloroformate", "chloroformate", "a chloroformate group"),
    _Group("anhydride", "anhydride|acid anhydride", "an anhydride group"),
    _Group("isocyanate", "isocyanate", "an isocyanate group"),
    _Group("isothiocyanate", "isothiocyanate", "an isothiocyanate group"),
    _Group("carboxylic_acid", "carboxylic acid", "a carboxy group|a carboxylic acid group|a carboxyl group"),
    _Group("carboxylate_salt", "carboxylate|carboxylic acid salt", "a carboxylate group"),
    _Group("sulfonic_acid", "sulfonic acid|organosulfonic acid", "a sulfo group|a sulfonic acid group"),
    _Group("aldehyde", "aldehyde", "a formyl group|an aldehyde group"),
    _Group("lactone", "lactone|cyclic ester", "a lactone ring"),
    _Group("open_chain_ester", "ester|carboxylic ester", "an ester group|an ester linkage"),
    _Group("carbamate", "carbamate|carbamate ester", "a carbamate group|a carbamate"),
    _Group("carbonate", "carbonate ester", "a carbonate group"),
    _Group("urea", "urea|substituted urea", "a urea group|a urea linkage"),
    _Group("lactam", "lactam|cyclic amide", "a lactam ring"),
    _Group("open_chain_amide", "amide|carboxamide", "an amide group|an amide bond|a carboxamide group"),
    _Group("sulfonamide", "sulfonamide", "a sulfonamide group"),
    _Group("nitrile", "nitrile", "a cyano group|a nitrile group"),
    _Group("nitro", "nitro compound|C-nitro compound", "a nitro group|a nitro substituent"),
    _Group("ketone", "ketone", "a keto group|a ketone carbonyl|an oxo group"),
    _Group("azide", "azide", "an azido group|an azide group"),
    _Group("azo", "azo compound", "an azo group"),
    _Group("diazo", "diazo compound", "a diazo group"),
    _Group("oxime", "oxime", "an oxime group"),
    _Group("hydrazino", "hydrazine derivative", "a hydrazine unit"),
    _Group("amidine", "amidine", "an amidine group"),
    _Group("imine", "imine", "an imine group|an imino group"),
    _Group("ammonium_salt", "quaternary ammonium compound", "a quaternary ammonium group"),
    _Group("primary_amine", "primary amine|amine", "an amino group|a primary amino group"),
    _Group("secondary_amine", "secondary amine|amine", "a secondary amino group|an amine nitrogen"),
    _Group("tertiary_amine", "tertiary amine|amine", "a tertiary amino group"),
    _Group("aryl_hydroxyl", "phenol|phenolic compound", "a phenolic hydroxy group|a phenol group"),
    _Group("alcohol", "alcohol", "a hydroxy group|a hydroxyl group|an alcohol group"),
    _Group("alkoxide_anion", "alkoxide", "an alkoxide oxygen"),
    _Group("thiol", "thiol|mercaptan", "a thiol group|a sulfanyl group"),
    _Group("sulfonate_ester", "sulfonate ester", "a sulfonate ester group"),
    _Group("sulfone", "sulfone", "a sulfonyl group|a sulfone group"),
    _Group("sulfoxide", "sulfoxide", "a sulfinyl group|a sulfoxide group"),
    _Group("divalent_sulfur", "sulfide|thioether", "a thioether linkage|a sulfide group"),
    _Group("thiocarbonyl", "thiocarbonyl compound", "a thiocarbonyl group"),
    _Group("phosphine", "phosphine|organophosphorus compound", "a phosphine group"),
    _Group("organophosphorus", "organophosphorus compound", "a phosphorus group"),
    _Group("silane", "organosilicon compound|silane", "a silyl group"),
    _Group("peroxide", "peroxide", "a peroxy group"),
    _Group("epoxide", "epoxide|oxirane", "an epoxide ring"),
    _Group("ether", "ether", "an ether linkage|an ether oxygen|an ether group"),
    _Group("alkyne", "alkyne|acetylenic compound", "a triple bond|an alkyne group"),
    _Group("olefinic_bond", "alkene|olefin", "a double bond|an alkene group|an olefinic bond"),
    _Group("organoiodine", "organoiodine compound|organohalide", "an iodo group|an iodine substituent"),
    _Group("organobromine", "organobromine compound|organohalide", "a bromo group|a bromine substituent"),
    _Group("organochlorine", "organochlorine compound|organohalide", "a chloro group|a chlorine substituent"),
    _Group("organofluorine", "organofluorine compound|organohalide", "a fluoro group|a fluorine substituent"),
]
_RINGS = [
    _Group(
        "heteroarene", "heteroaromatic compound|aromatic heterocycle", "a heteroaromatic ring|an aromatic heterocycle"
    ),
    _Group(
        "saturated_heterocycle", "heterocyclic compound|heterocycle", "a heterocyclic ring|a non-aromatic heterocycle"
    ),
    _Group("fused_arene", "polycyclic aromatic compound|fused arene", "fused aromatic rings|a polycyclic core"),
    _Group("benzene", "aromatic compound|arene|benzene derivative", "a benzene ring|an aryl group|an aromatic ring"),
    _Group("cycloalkane", "cycloalkane|alicyclic compound", "an alicyclic ring"),
]
_IDS = tuple(group.id for group in _GROUPS + _RINGS)


def _listed(phrases: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"


def _inorganic(molecule: Chem.Mol, smiles: str) -> str:
    table = Chem.GetPeriodicTable()
    numbers = dict.fromkeys(atom.GetAtomicNum() for atom in Chem.AddHs(molecule).GetAtoms())
    elements = [table.GetElementName(number).lower() for number in numbers if number]
    if len(elements) < 2:
        return "a metal, an inorganic element" if has_group(molecule, "metal") else "an inorganic element"
    return f"an inorganic {'salt' if '-]' in smiles and '.' in smiles else 'compound'} of {_listed(elements[:6])}"


def compose(name: str, smiles: str) -> str:
    """At most 35 words on the functional groups. The wording varies between molecules, never for one molecule."""
    molecule = parse(smiles)
    subject = name if 0 < len(name) <= _MAX_NAME_CHARACTERS and name != smiles else _UNNAMED
    if molecule is None:
        return f"{subject} is a chemical compound."
    if not has_group(molecule, "organic_carbon"):
        return f"{subject} is {_inorganic(molecule, smiles)}."

    def pick(choices: str) -> str:
        options = choices.split("|")
        return options[zlib.crc32(f"{choices}{smiles}".encode()) % len(options)]

    present = groups_of(molecule, _IDS)
    groups, rings = ([group for group in table if group.id in present] for table in (_GROUPS, _RINGS))
    # The rings come before the minor groups, which are the first to go when words run out.
    found = groups[:3] + rings[:2] + groups[3:]
    plain = "organic compound" if has_group(molecule, "heteroatom") else pick("alkane|saturated hydrocarbon")
    opening = f"{subject} is {_with_article(pick(found[0].classes) if found else plain)}"
    if has_group(molecule, "metal"):
        closing = " It is a metal salt or complex."
    else:
        closing = " It is a halide salt." if has_group(molecule, "halide_ion") else ""
    parts = [pick(group.parts) for group in found[1:]]
    joint = pick("with|that has|bearing|that contains|carrying")
    while parts:
        text = f"{opening} {joint} {_listed(parts)}.{closing}"
        if len(text.split()) <= _MAX_WORDS:
            return text
        parts.pop()
    return f"{opening}.{closing}"


def with_whole_name(link: Link) -> str:
    """Its description, with the long name that a composed one leaves out."""
    description = link.description or ""
    is_named = link.description_source == "composed" and link.source == "opsin"
    return description.replace(_UNNAMED, link.name, 1) if is_named else description
