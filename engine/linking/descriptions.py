"""A short description composed from a name and a structure, for compounds that have no written one."""

import zlib
from typing import NamedTuple

from rdkit import Chem

from engine.linking.molecules import METAL, has, parse

_MAX_WORDS = 35
_MAX_NAME_CHARACTERS = 40
_PLAIN = "!$(C=[O,S,N]);!$(C#N)"


class _Group(NamedTuple):
    smarts: str
    classes: str  # what the molecule is, for having this group; choices are separated by "|"
    parts: str  # what it has


# The most telling first.
_GROUPS = [
    _Group(f"[#6]~{METAL}", "organometallic compound|organometallic reagent", "a metal-carbon bond"),
    _Group("[#6]B([OH])[OH]", "boronic acid|organoboron compound", "a boronic acid group"),
    _Group("[#6]B(O[#6])O[#6]", "boronic ester|boronate ester", "a boronate ester|a boronic ester group"),
    _Group("[#6]C(=O)[F,Cl,Br,I]", "acyl halide|acid halide", "an acyl halide group"),
    _Group("[#6]S(=O)(=O)[F,Cl]", "sulfonyl halide", "a sulfonyl halide group"),
    _Group("OC(=O)Cl", "chloroformate", "a chloroformate group"),
    _Group("C(=O)OC=O", "anhydride|acid anhydride", "an anhydride group"),
    _Group("N=C=O", "isocyanate", "an isocyanate group"),
    _Group("N=C=S", "isothiocyanate", "an isothiocyanate group"),
    _Group("[$([CH]),$(C[#6])](=O)[OH]", "carboxylic acid", "a carboxy group|a carboxylic acid group|a carboxyl group"),
    _Group("[#6]C(=O)[O-]", "carboxylate|carboxylic acid salt", "a carboxylate group"),
    _Group("[#6]S(=O)(=O)[OH,O-]", "sulfonic acid|organosulfonic acid", "a sulfo group|a sulfonic acid group"),
    _Group("[$([CH][#6]),$([CH2])]=O", "aldehyde", "a formyl group|an aldehyde group"),
    _Group(f"[#6]~[#6R](=O)~[#8R]~[#6;{_PLAIN}]", "lactone|cyclic ester", "a lactone ring"),
    _Group(f"[$([CH]),$(C[#6])](=O)[O;!R][#6;{_PLAIN}]", "ester|carboxylic ester", "an ester group|an ester linkage"),
    _Group("[#7]C(=O)O[#6]", "carbamate|carbamate ester", "a carbamate group|a carbamate"),
    _Group("[#6]OC(=O)O[#6]", "carbonate ester", "a carbonate group"),
    _Group("[#7]C(=O)[#7]", "urea|substituted urea", "a urea group|a urea linkage"),
    _Group("[#6]~[#6R](=O)~[#7R]", "lactam|cyclic amide", "a lactam ring"),
    _Group("[$([CH]),$(C[#6]);!R](=O)[NX3]", "amide|carboxamide", "an amide group|an amide bond|a carboxamide group"),
    _Group("S(=O)(=O)[#7]", "sulfonamide", "a sulfonamide group"),
    _Group("[#6]C#N", "nitrile", "a cyano group|a nitrile group"),
    _Group("[#6][N+](=O)[O-]", "nitro compound|C-nitro compound", "a nitro group|a nitro substituent"),
    _Group("[#6]~[#6X3](=O)~[#6]", "ketone", "a keto group|a ketone carbonyl|an oxo group"),
    _Group("N=[N+]=[N-]", "azide", "an azido group|an azide group"),
    _Group("[#6]N=N[#6]", "azo compound", "an azo group"),
    _Group("[$(C=[N+]=[N-]),$([#6][N+]#N)]", "diazo compound", "a diazo group"),
    _Group("C=N[OX2]", "oxime", "an oxime group"),
    _Group("[NX3][NX3,$([NX2]=C)]", "hydrazine derivative", "a hydrazine unit"),
    _Group("[NX3]C=[NX2]", "amidine", "an amidine group"),
    _Group("[CX3;!$(C[NX3])]=[NX2;!$(N[O,N])]", "imine", "an imine group|an imino group"),
    _Group("[NX4+;H0]", "quaternary ammonium compound", "a quaternary ammonium group"),
    _Group(f"[NX3H2][#6;{_PLAIN}]", "primary amine|amine", "an amino group|a primary amino group"),
    _Group(f"[NX3H]([#6;{_PLAIN}])[#6;{_PLAIN}]", "secondary amine|amine", "a secondary amino group|an amine nitrogen"),
    _Group(f"[NX3]([#6;{_PLAIN}])([#6;{_PLAIN}])[#6;{_PLAIN}]", "tertiary amine|amine", "a tertiary amino group"),
    _Group("c[OH]", "phenol|phenolic compound", "a phenolic hydroxy group|a phenol group"),
    _Group("[CX4][OH]", "alcohol", "a hydroxy group|a hydroxyl group|an alcohol group"),
    _Group("[CX4,c][O-]", "alkoxide", "an alkoxide oxygen"),
    _Group("[#6][SH]", "thiol|mercaptan", "a thiol group|a sulfanyl group"),
    _Group("[#6]S(=O)(=O)O[#6]", "sulfonate ester", "a sulfonate ester group"),
    _Group("[#6]S(=O)(=O)[#6]", "sulfone", "a sulfonyl group|a sulfone group"),
    _Group("[#6][SX3](~[OX1])[#6]", "sulfoxide", "a sulfinyl group|a sulfoxide group"),
    _Group("[#6][SX2][#6,SX2]", "sulfide|thioether", "a thioether linkage|a sulfide group"),
    _Group("[#6]=[SX1]", "thiocarbonyl compound", "a thiocarbonyl group"),
    _Group("[#6][PX3]", "phosphine|organophosphorus compound", "a phosphine group"),
    _Group("[PX4;$(P~[#6]),$(PO[#6])]", "organophosphorus compound", "a phosphorus group"),
    _Group("[#6][Si]", "organosilicon compound|silane", "a silyl group"),
    _Group("[OX2][OX2]", "peroxide", "a peroxy group"),
    _Group("C1OC1", "epoxide|oxirane", "an epoxide ring"),
    _Group(f"[#6;{_PLAIN}][OX2;!r3][#6;{_PLAIN}]", "ether", "an ether linkage|an ether oxygen|an ether group"),
    _Group("C#C", "alkyne|acetylenic compound", "a triple bond|an alkyne group"),
    _Group("C=C", "alkene|olefin", "a double bond|an alkene group|an olefinic bond"),
    _Group(f"[#6;{_PLAIN}]I", "organoiodine compound|organohalide", "an iodo group|an iodine substituent"),
    _Group(f"[#6;{_PLAIN}]Br", "organobromine compound|organohalide", "a bromo group|a bromine substituent"),
    _Group(f"[#6;{_PLAIN}]Cl", "organochlorine compound|organohalide", "a chloro group|a chlorine substituent"),
    _Group(f"[#6;{_PLAIN}]F", "organofluorine compound|organohalide", "a fluoro group|a fluorine substituent"),
]
_RINGS = [
    _Group("[a;!c]", "heteroaromatic compound|aromatic heterocycle", "a heteroaromatic ring|an aromatic heterocycle"),
    _Group("[A;R;!C]", "heterocyclic compound|heterocycle", "a heterocyclic ring|a non-aromatic heterocycle"),
    _Group("[aR2]", "polycyclic aromatic compound|fused arene", "fused aromatic rings|a polycyclic core"),
    _Group("c1ccccc1", "aromatic compound|arene|benzene derivative", "a benzene ring|an aryl group|an aromatic ring"),
    _Group("[CR;!$(C@[!C]);!$(C@C@[!C]);!$(C@C@C@[!C])]", "cycloalkane|alicyclic compound", "an alicyclic ring"),
]
_ORGANIC_CARBON = "[#6;$([#6;!H0]),$([#6]~[#6]),$([#6][F,Cl,Br,I]),$([#6]([NX3])[NX3])]"
_HYDROHALIDE = "[Cl,Br,I;H1,-;D0]"


def _listed(phrases: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"


def _inorganic(molecule: Chem.Mol, smiles: str) -> str:
    table = Chem.GetPeriodicTable()
    numbers = dict.fromkeys(atom.GetAtomicNum() for atom in Chem.AddHs(molecule).GetAtoms())
    elements = [table.GetElementName(number).lower() for number in numbers if number]
    if len(elements) < 2:
        return "a metal, an inorganic element" if has(molecule, METAL) else "an inorganic element"
    return f"an inorganic {'salt' if '-]' in smiles and '.' in smiles else 'compound'} of {_listed(elements[:6])}"


def compose(name: str, smiles: str) -> str:
    """At most 35 words on the functional groups. The wording varies between molecules, never for one molecule."""
    molecule = parse(smiles)
    subject = name if 0 < len(name) <= _MAX_NAME_CHARACTERS and name != smiles else "This compound"
    if molecule is None:
        return f"{subject} is a chemical compound."
    if not has(molecule, _ORGANIC_CARBON):
        return f"{subject} is {_inorganic(molecule, smiles)}."

    def pick(choices: str) -> str:
        options = choices.split("|")
        return options[zlib.crc32(f"{choices}{smiles}".encode()) % len(options)]

    groups = [group for group in _GROUPS if has(molecule, group.smarts)]
    rings = [ring for ring in _RINGS if has(molecule, ring.smarts)][:2]
    # The rings come before the minor groups, which are the first to go when words run out.
    found = groups[:3] + rings + groups[3:]
    plain = "organic compound" if has(molecule, "[!#6;!#1]") else pick("alkane|saturated hydrocarbon")
    opening = f"{subject} is {_with_article(pick(found[0].classes) if found else plain)}"
    if has(molecule, METAL):
        closing = " It is a metal salt or complex."
    else:
        closing = " It is a halide salt." if has(molecule, _HYDROHALIDE) else ""
    parts = [pick(group.parts) for group in found[1:]]
    joint = pick("with|that has|bearing|that contains|carrying")
    while parts:
        text = f"{opening} {joint} {_listed(parts)}.{closing}"
        if len(text.split()) <= _MAX_WORDS:
            return text
        parts.pop()
    return f"{opening}.{closing}"
