"""Systematic names: what OPSIN reads, less what it only guesses, and what it reads once they are repaired."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace
from rdkit import Chem

from engine.chemistry import molecules, stereo
from engine.chemistry.groups import has_group
from engine.document import Link
from engine.limits import MAX_ATOMS
from engine.linking import reagents, repairs, trivial_names
from engine.linking.class_words import PART, POLYMER
from engine.linking.opsin import OPSIN, Answer

_LOCANT = re.compile(r"\d|(?<![A-Za-z])[NOSomp][-,]|[αβγω]|alpha|beta|ortho|meta-|para-")
_OPEN_VALENCE = re.compile(
    r"(?i)(?:iron|copper|tin|lead|mercury|gold|chromium|manganese|titanium|platinum|cerium|vanadium|thallium|antimony)"
    r" (?!di|tri|tetra|penta|mono)[a-z]+"
)
# Without one of these, several uncharged parts mean that OPSIN took a stray space for the border between two compounds.
_HAS_PARTS = re.compile(
    r"(?i)ate\b|salt|complex|adduct|hydr[a-z]+ ?[a-z]*ide|\bH(?:Cl|Br|I)|TFA|borane|\(\d:\d\)|"
    r"(?<! sulfonic)(?<! carboxylic)(?<! boronic)(?<! phosphonic)(?<! acetic)(?<! propionic) acid$"
)
# OPSIN's drawing of a salt in which it could not place the charge.
_LOOSE_METAL = re.compile(r"(?<![^.])\[(?:Li|Na|K|Cs|Mg|Ca)\](?![^.])")
_HALF_CHARGED = re.compile(r"(?<![^.])\[(?:(?:Mg|Ca|Sr|Ba|Zn|Al)\+|Al\+2)\](?![^.])")
_RADICAL = re.compile(r"(?i)radical|oxyl|nitroxide|oxide$|(?:carb|nitr|silyl)ene|ylidene")
# OPSIN puts the bond of "butynoic acid" at the first place that fits, with no warning.
_UNSATURATED = re.compile(r"(?i)(?<!cyclo)(?<!iso)(?:but|pent|hex|hept|oct|non|dec)[ey]n(?:e$|oic|oate|[oa]l$|one$)")
# What shows that a name is built from parts.
_SYSTEMATIC = re.compile(
    r"\d[-)\]]|[NO]-|[a-z][()\[\]]|yl |"
    r"(?i:^(?:di|tri|tetra)(?:(?:meth|eth|(?:iso)?prop|but|phen)yl|chloro|fluoro|hydro))"
)
_REPAIRABLE = re.compile(r"(?=.{9})(?=.*[A-Za-z]{4})")

TIMED_OUT = Link(name="", note="OPSIN ran out of time on this name.")
_ISOMERS = Link(name="", kind="compound", ambiguous=True, note="The name fits several compounds; none is drawn.")
_TOO_LARGE = Link(name="", kind="compound", note=f"The molecule has over {MAX_ATOMS} atoms, so it is not drawn.")


def _is_salt_or_complex(molecule: Chem.Mol) -> bool:
    parts = Chem.GetMolFrags(molecule, asMols=True, sanitizeFrags=False)
    return any(map(Chem.GetFormalCharge, parts)) or has_group(molecule, "metal")


def _only_sign_is_ignored(name: str, smiles: str) -> bool:
    """As in "(S)-(-)-nicotine", whose descriptor says it all."""
    descriptors = sum(map(name.count, ("R)", "S)", "R,", "S,")))
    is_signed = "(+)" in name or "(-)" in name
    return (
        is_signed
        and descriptors == len(stereo.centres(molecules.parse(smiles))) > 0
        and not stereo.has_open_centres(smiles)
    )


def _holds_a_drug(name: str) -> bool:
    """As a word, or after a word's substituents."""
    words = re.findall("[a-z]{8,}", name.lower())
    tails = (word[start:] for word in words for start in range(len(word) - 7) if not start or word[start - 1] in "oly")
    return any(known.smiles for known in map(trivial_names.look_up, tails) if known)


def _link(name: str, answer: Answer, absolute: Answer | None) -> Link | None:
    if answer.smiles is None:
        return TIMED_OUT if answer.gave_up else None
    if "*" in answer.smiles:
        return POLYMER
    molecule = molecules.parse(answer.smiles)
    if molecule is None:
        return _TOO_LARGE if sum(map(str.isalpha, answer.smiles)) > MAX_ATOMS else None
    if "." in answer.smiles and not _HAS_PARTS.search(name) and not _is_salt_or_complex(molecule):
        return None
    if _LOOSE_METAL.search(answer.smiles) and "." in answer.smiles:
        return None
    charge, located = Chem.GetFormalCharge(molecule), _LOCANT.search(name)
    if charge < 0 or (charge > 0 and not located and "." not in answer.smiles):
        return PART
    is_unbalanced = "." in answer.smiles and (charge > 0 or bool(_HALF_CHARGED.search(answer.smiles)))
    # The Z of "Z-phenylalaninal" is a protecting group.
    if is_unbalanced or (answer.stereo_ignored and name.startswith("Z-")):
        return None
    if molecules.is_radical(molecule) and molecule.GetNumAtoms() > 2 and not _RADICAL.search(name):
        return PART
    is_unlocated = _UNSATURATED.search(name) and not any(map(str.isdigit, name))
    if (answer.ambiguous and not located) or is_unlocated or _OPEN_VALENCE.fullmatch(name):
        return _ISOMERS
    smiles, note, cxsmiles = stereo.as_named(name, answer.smiles, absolute.smiles if absolute else None)
    if answer.ambiguous:
        note = "The name leaves a position open; the structure is the usual reading."
    elif answer.stereo_ignored and not note and not _only_sign_is_ignored(name, smiles):
        note = stereo.ONE_HAND if stereo.is_racemic(name) else stereo.NOT_PLACED
    elif not note and trivial_names.look_up(name) and stereo.has_open_centres(smiles):
        note = stereo.NOT_GIVEN
    smiles = molecules.canonical(smiles) or smiles
    return Link(
        name=name,
        kind="compound",
        smiles=smiles,
        cxsmiles=cxsmiles,
        source="opsin",
        ambiguous=answer.ambiguous,
        note=note,
    )


def read(names: Sequence[str]) -> dict[str, Link]:
    """Links for the names that OPSIN can read, in one exchange with it."""
    absolute = {name: part for name in names if (part := stereo.absolute_part(name))}
    asked = list(dict.fromkeys([*names, *absolute.values()]))
    answers = dict(zip(asked, OPSIN.ask(asked), strict=True))
    links = {name: _link(name, answers[name], answers.get(absolute.get(name, ""))) for name in names}
    return {name: link for name, link in links.items() if link}


def _readings(spellings: Mapping[str, Sequence[str]]) -> dict[str, list[Link]]:
    """For each name, the links of those of its spellings that give one definite structure, in their order."""
    every = [spelling for group in spellings.values() for spelling in group]
    links = {spelling: entry.link(spelling) for spelling in every if (entry := reagents.index().get(spelling))}
    links |= read([spelling for spelling in every if spelling not in links])
    sound = {
        spelling: replace(link, note=" ".join(filter(None, [f'Read as "{spelling}".', link.note])))
        for spelling, link in links.items()
        if link.smiles and not link.ambiguous
    }
    return {name: [sound[spelling] for spelling in group if spelling in sound] for name, group in spellings.items()}


def read_respelled(names: Sequence[str]) -> dict[str, Link]:
    """Repairs spaces, hyphens and misread characters."""
    readings = _readings({name: repairs.respellings(name) for name in names if _REPAIRABLE.match(name)})
    return {name: links[0] for name, links in readings.items() if links}


def read_corrected(names: Sequence[str]) -> dict[str, Link]:
    """Repairs one bracket or one letter, where every repair that reads gives the same structure."""
    mended = {name: repairs.mended(name) for name in names if _REPAIRABLE.match(name)}
    spellings = {name: repairs.rebracketings(spelling) for name, spelling in mended.items()}
    for (name, spelling), answer in zip(mended.items(), OPSIN.ask(list(mended.values())), strict=True):
        if answer.unread and (place := spelling.rfind(answer.unread)) >= 0 and not _holds_a_drug(name):
            corrections = repairs.corrections(spelling, place)
            # One word may be a drug's name, unless the correction is a common reagent's.
            spellings[name] += corrections if _SYSTEMATIC.search(name) else filter(reagents.index().get, corrections)
    readings = _readings(spellings)
    return {
        name: links[0]
        for name, links in readings.items()
        if len({molecules.canonical(link.smiles or "") for link in links}) == 1
    }
