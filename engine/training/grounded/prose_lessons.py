"""Sentences about a molecule, whose words for groups look at them if it has them, and otherwise at nothing."""

import random
import re
from collections.abc import Collection, Iterator, Sequence

from engine.chemistry.groups import atoms_in, has_group
from engine.chemistry.molecules import parse
from engine.datasets.named_groups import GROUPS, group_named
from engine.entity_typing.name_rules import named_types
from engine.spans import Span
from engine.training.grounded.lessons import Pointing

_WORD = re.compile(r"[^\W_]+")
_FRAMES = [
    *("It has {}.", "A compound with {} groups.", "The structure shows {}.", "{}", "Known for its {} functions."),
    *("This molecule contains a {} group.", "an {} derivative", "There is a {} substituent on the ring."),
]


def prose_pointings(text: str, smiles: str | None, start: int, plain: Collection[str]) -> Iterator[Pointing]:
    """For the words from `start`. One that may be a piece of a name is left untaught, unless it is a `plain` word."""
    molecule = parse(smiles) if smiles else None
    for word in _WORD.finditer(text, start):
        group, span = group_named(word[0]), Span(*word.span())
        if group:
            yield Pointing(span, frozenset(atoms_in(molecule, group.id) if molecule else ()))
        else:
            yield Pointing(span, frozenset() if word[0].lower() in plain else None)


def is_plain(word: str) -> bool:
    return word.isalpha() and not named_types(word).anywhere and not word.endswith(("yl", "ene", "ane", "ate", "ine"))


def made_up_sentence(smiles: str, prose: Sequence[str], chance: random.Random) -> str:
    """Names groups that the molecule has and, as often, ones that it lacks, in a frame or among words of real prose."""
    molecule = parse(smiles)
    present = [group for group in GROUPS if molecule and has_group(molecule, group.id)]
    chosen = chance.sample(present, min(len(present), chance.randint(0, 6))) + chance.sample(
        GROUPS, chance.randint(1, 4)
    )
    words = [
        chance.choice([""] * 8 + ["di", "mono"])
        + chance.choice(group.words[:1] + group.words)
        + chance.choice(["", "", "", "s"])
        for group in chance.sample(chosen, len(chosen))
    ]
    if chance.random() < 0.4:
        return chance.choice(_FRAMES).format(chance.choice([", ", " and ", ", a "]).join(words))
    first = chance.randrange(len(prose))
    mixed = list(prose[first : first + chance.randint(4, 14)])
    for word in words:
        mixed.insert(chance.randint(0, len(mixed)), word + chance.choice(["", "", "", ",", "."]))
    return " ".join(mixed)
