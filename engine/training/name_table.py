"""Compiles the table of trivial names, keeping only what can be trusted to mean one compound."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from rdkit import Chem, rdBase

from engine.annotation.wording import Wording
from engine.chemistry import molecules, stereo
from engine.chemistry.profiles import largest_fragment
from engine.datasets.names import Named, read_drugs, read_wikipedia
from engine.linking import reagents, synonyms, systematic
from engine.linking.class_words import class_link
from engine.linking.opsin import OPSIN
from engine.linking.spelling import american, normalise
from engine.linking.trivial_names import CODE, Known, key

_DISPUTED = Known("", "synonyms")
_DISAMBIGUATED = re.compile(r" \([a-z][a-z ]+\)$")
_LOCANT = re.compile(r"\d[\d,']*[A-Za-z]?[-)\]]")
# An everyday word, or a brand name, has no such ending.
_NAME_ENDING = re.compile(
    r"(?:[aeioy]ne|ol|ole|ate|ide|yde|acid|[a-z]{3}(?:in|ose|ite|ium|ib|vir|am|an|il|on|id|en)\b.*)$"
)


def _skeleton(smiles: str) -> str:
    """The same for tautomers, stereoisomers and salts."""
    molecule = molecules.parse(smiles)
    with rdBase.BlockLogs():
        return str(Chem.MolToInchiKey(largest_fragment(molecule)))[:14] if molecule else ""


def _is_one_compound(name: str, smiles: str, *, is_drug: bool) -> bool:
    molecule = molecules.parse(smiles)
    if molecule is None or "*" in smiles or "\t" in name or (not is_drug and class_link(name)):
        return False
    # A drug's name may be that of a cation, such as acetylcholine.
    is_charged = Chem.GetFormalCharge(molecule) < 0 or (Chem.GetFormalCharge(molecule) > 0 and not is_drug)
    is_radical = molecules.is_radical(molecule) and not (is_drug and "[O]" in smiles)
    return not is_charged and not is_radical and synonyms.has_named_elements(name.lower(), molecule, lenient=is_drug)


def _is_safe(name: str, *, is_main: bool) -> bool:
    """Short forms mean other things too, and a short code may be anyone's label for a compound."""
    if code := CODE.fullmatch(name):
        return is_main or len(code[1]) + sum(map(str.isdigit, code[2])) >= 7
    if not is_main and " " not in name and Wording(name)["everyday"].within(0, 1) and name.isalpha():
        return False
    return not _DISAMBIGUATED.search(name) and (is_main or not synonyms.is_abbreviation(name))


def _agreed(named: Iterable[tuple[str, str]]) -> dict[str, tuple[str, str]]:
    """Each name's spelling and structure: flat if its stereoisomers are listed, and empty if other compounds are."""
    spellings, structures = {}, defaultdict(set)
    for name, smiles in named:
        spellings[key(name)] = name
        structures[key(name)].add(molecules.canonical(smiles) or "")
    agreed = {}
    for name, found in structures.items():
        flat = {stereo.flattened(smiles) or "" for smiles in found}
        is_one = len(set(map(_skeleton, found))) == 1
        agreed[name] = spellings[name], found.pop() if len(found) == 1 else min(flat) if is_one else ""
    return agreed


def _usable(rows: Iterable[Named], *, is_drug: bool, is_main: bool) -> dict[str, tuple[str, str]]:
    named = ((american(normalise(name)), smiles) for name, smiles, _ in rows)
    return _agreed(
        (name, smiles)
        for name, smiles in named
        if _is_safe(name, is_main=is_main) and _is_one_compound(name, smiles, is_drug=is_drug)
    )


def _beats_opsin(name: str, smiles: str, read: str | None, *, is_main: bool) -> bool:
    """A systematic name says all that there is to say. A trivial one that OPSIN knows may still lack its hand."""
    if not read:
        return True
    if _LOCANT.search(name) or not smiles:
        return False
    if _skeleton(read) != _skeleton(smiles):
        return is_main and " " not in name
    centres = len(stereo.centres(molecules.parse(smiles)))
    is_flat = "@" not in read and "@" in smiles and not stereo.is_amino_acid(name)
    has_geometry = is_main and "/" in smiles and "/" not in read
    return (is_flat and (centres > 1 or (is_main and " " not in name))) or has_geometry


def _contradicted(trusted: Mapping[str, str]) -> Iterator[str]:
    """The names of each row of the synonym table that one of its names shows wrong, and none shows right."""
    for smiles, names in synonyms.rows():
        if known := [trusted[name] for name in names if name in trusted]:
            own = _skeleton(smiles)
            if not any(_skeleton(other) == own for other in known):
                yield from (name for name in names if synonyms.look_up(name) == molecules.canonical(smiles))


def compile_names(data: Path) -> dict[str, Known]:
    drugs = read_drugs(data)
    others = [Named(name, drug.smiles) for drug in drugs for name in drug.synonyms]
    main = _usable(drugs, is_drug=True, is_main=True)
    wikipedia = _usable(read_wikipedia(data), is_drug=False, is_main=False)
    aliases = _usable(
        (row for row in others if _NAME_ENDING.search(row.name.lower()) or CODE.fullmatch(row.name)),
        is_drug=False,
        is_main=False,
    )
    merged = aliases | wikipedia | main
    spellings = [spelling for spelling, _ in merged.values()]
    links = systematic.read(spellings)
    table = {}
    for name, (spelling, smiles) in merged.items():
        read = links[spelling].smiles if spelling in links else None
        if reagents.index().get(spelling) or (spelling in links and links[spelling].ambiguous and name not in main):
            continue
        if _beats_opsin(spelling, smiles, read, is_main=name in main):
            is_wikipedias = name in wikipedia and name not in main
            table[name] = Known(smiles, "wikipedia" if is_wikipedias else "drugbank") if smiles else _DISPUTED
        elif not _LOCANT.search(spelling):
            table[name] = Known("", "opsin")
    doubtful = sorted(
        set(_contradicted({name: smiles for name, (_, smiles) in merged.items() if smiles})) - merged.keys()
    )
    unread = (name for name, answer in zip(doubtful, OPSIN.ask(doubtful), strict=True) if not answer.smiles)
    return dict.fromkeys(unread, _DISPUTED) | table


def write_table(table: Mapping[str, Known], path: Path) -> None:
    names = defaultdict(list)
    for name, known in sorted(table.items()):
        names[known].append(name)
    path.write_text("".join("\t".join([*known, *group]) + "\n" for known, group in names.items()), encoding="utf-8")
