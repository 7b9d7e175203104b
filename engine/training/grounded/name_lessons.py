"""Systematic names with the atoms of each part, and copies of them that are made to be hard."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.chemistry.groups import has_group
from engine.chemistry.molecules import parse
from engine.datasets.name_parts import GroundedName, NamePart, brackets_of, ground, procedure_names
from engine.datasets.named_groups import is_held_out_molecule
from engine.linking import synonyms
from engine.spans import Span
from engine.training.grounded.lessons import Lesson, Pointing

MOST_ATOMS = 60
# Substituents that can take each other's place, with the group without which a molecule cannot have them.
_SWAPPED = {"chloro": "chlorine", "fluoro": "fluorine", "bromo": "bromine", "iodo": "iodine", "nitro": "nitro_group"}
_SWAPPED |= {"methyl": "methyl", "methoxy": "methoxy", "cyano": "cyano", "hydroxy": "hydroxyl", "amino": "nitrogen"}
_OTHERS = "ethyl", "ethoxy", "phenyl", "isopropyl", "cyclopropyl", "benzyl", "acetyl"


def may_train_on(smiles: str) -> bool:
    molecule = parse(smiles)
    return molecule is not None and molecule.GetNumAtoms() <= MOST_ATOMS and not is_held_out_molecule(molecule)


def grounded_names(names: Iterable[str]) -> Iterator[GroundedName]:
    return (found for name in names if len(name) < 220 and (found := ground(name)) and may_train_on(found.smiles))


def real_names(data: Path, count: int, chance: random.Random) -> list[str]:
    """Those of the procedures' training side, filled up with the systematic names in the synonym table."""
    written = list(dict.fromkeys(procedure_names(data, held_out=False)))
    tabled = [names[1] for _, names in synonyms.rows() if len(names) > 1 and "-" in names[1]]
    # The table is in lower case, and modern names are rich in nitrogen.
    tabled = [name.replace("n-", "N-") if name.startswith("n-") else name for name in tabled]
    tabled = [
        name.replace("-n-", "-N-").replace("(n-", "(N-").replace("n,n-", "N,N-").replace("1h-", "1H-")
        for name in tabled
    ]
    tabled.sort(key=lambda name: chance.random() / (1 + 3 * ("az" in name or "pyr" in name) + name.count("(")))
    chance.shuffle(written)
    return [*written, *tabled][:count]


def _swappable(found: GroundedName) -> list[tuple[NamePart, Span]]:
    """Located substituents that end in a simple word, with that word's place."""
    ending = (
        (part, Span(part.span.end - len(word), part.span.end))
        for part in found.parts
        for word in (*_SWAPPED, *_OTHERS)
        if part.is_located
        and part.kind == "substituent"
        and part.span.of(found.name).endswith((f"-{word}", f"-di{word}"))
    )
    return list(ending)


def _swapped(name: str, words: dict[Span, str]) -> str:
    for (start, end), word in sorted(words.items(), reverse=True):
        name = name[:start] + word + name[end:]
    return name


def with_twins(found: GroundedName, chance: random.Random) -> str | None:
    """The name with one word in several places. Ring substituents are added where it has too few."""
    word = chance.choice([*_SWAPPED, *list(_SWAPPED)[:2], "methyl", "methyl", "methoxy", chance.choice(_OTHERS)])
    places = [place for _, place in _swappable(found)]
    changes = dict.fromkeys(chance.sample(places, min(len(places), chance.choice([2, 2, 3]))), word)
    rings = [part for part in found.parts if len(part.atoms) > 4 and found.name[part.span.start].isalpha()]
    for ring in chance.sample(rings, min(len(rings), max(0, 2 - len(changes)) + (chance.random() < 0.15))):
        start = ring.span.start
        if start == 0 or found.name[start - 1] in "([{ ":
            changes[Span(start, start)] = f"{chance.randint(2, 6)}-{word}"
        elif found.name[start - 1].isalpha() or found.name[start - 1] in ")]}":
            changes[Span(start, start)] = f"-{chance.randint(2, 6)}-{word}"
    return _swapped(found.name, changes) if len(changes) > 1 else None


def pointings(found: GroundedName, shift: int = 0) -> list[Pointing]:
    words = [Pointing(part.span.shifted(shift), part.atoms or None) for part in found.parts]
    brackets = [
        Pointing(Span(span.start, span.start + 1).shifted(shift), atoms, False) for span, atoms in brackets_of(found)
    ]
    return [*words, *brackets]


def with_a_false_word(found: GroundedName, chance: random.Random) -> Lesson | None:
    """A substituent that the molecule lacks, which must look at nothing."""
    molecule, places = parse(found.smiles), _swappable(found)
    absent = [word for word, group in _SWAPPED.items() if molecule and not has_group(molecule, group)]
    if not places or not absent:
        return None
    (part, place), word = chance.choice(places), chance.choice(absent)
    growth = len(word) - (place.end - place.start)
    changed = [
        Pointing(Span(part.span.start, place.end + growth), frozenset())
        if old.span == part.span
        else old._replace(span=old.span.shifted(growth * (old.span.start >= place.end)))
        for old in pointings(found)
        if old.is_word
    ]
    return Lesson(_swapped(found.name, {place: word}), found.smiles, pointings=tuple(changed))
