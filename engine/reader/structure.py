"""What the reader's heads say of a procedure's build: its names' roles, its phases, and where entries begin."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.document import Chemical
from engine.reader.tags import PHASES, ROLES
from engine.reader.words import Words
from engine.spans import Span


class Structure(NamedTuple):
    roles: dict[Span, tuple[str, float]]  # each name's likeliest, and its probability
    phases: list[tuple[int, str]]  # where each begins
    starts: list[int]  # of entries, after the first


def read_structure(words: Words, names: Sequence[Chemical], heads: Sequence[np.ndarray]) -> Structure:
    """`heads` are log probabilities for each word."""
    roles, phases, entries = heads
    covered = ((name.span, words.covering(name.span)) for name in names)
    by_word = np.exp(roles)
    chances = {place: by_word[start:end].sum(axis=0) / (end - start) for place, (start, end) in covered if start < end}
    runs = groupby(enumerate(phases.argmax(axis=1).tolist()), key=lambda word: word[1])
    return Structure(
        {place: (ROLES[int(own.argmax())], float(own.max())) for place, own in chances.items()},
        [(words.places[next(run)[0]].start, PHASES[phase]) for phase, run in runs],
        [words.places[index].start for index in np.flatnonzero(entries.argmax(axis=1)).tolist() if index],
    )
