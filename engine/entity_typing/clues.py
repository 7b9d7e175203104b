"""What the rules say about a mention, as features for `tuned`."""

from collections.abc import Collection, Iterable
from typing import get_args

import numpy as np
import torch

from engine.document import Kind, Role
from engine.entity_typing.graphs import molecule_of
from engine.entity_typing.name_rules import named_types
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.queries import Definition, Query
from engine.entity_typing.structure_rules import proven_types, types_of

_PLACES = {label: place for place, label in enumerate([*TYPES, *get_args(Kind), *get_args(Role)])}
STRUCTURE_CLUES = len(TYPES)
NAME_CLUES = len(_PLACES) + len(TYPES)


def _flags(labels: Iterable[str | None], size: int) -> np.ndarray:
    flags = np.zeros(size, dtype=np.float32)
    flags[[_PLACES[label] for label in labels if label]] = 1
    return flags


def name_clues(query: Query) -> torch.Tensor:
    named = named_types(query.name)
    anywhere = _flags([*named.anywhere, query.kind, query.role], len(_PLACES))
    return torch.from_numpy(np.concatenate([anywhere, _flags(named.last, len(TYPES))]))


def structure_clues(definition: Definition) -> torch.Tensor:
    proven: Collection[str] = ()
    if definition.hidden_atom is not None:
        proven = types_of(molecule_of(definition))
    elif definition.smiles:
        proven = proven_types(definition.smiles)
    return torch.from_numpy(_flags(proven, len(TYPES)))
