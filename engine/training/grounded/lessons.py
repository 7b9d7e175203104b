"""What one training example teaches, as plain records and as the arrays that the losses read."""

from typing import NamedTuple

import numpy as np

from engine.chemistry.molecules import parse
from engine.entity_typing.graphs import Graph, graph_of
from engine.entity_typing.grounded.network import BEGINS, CONTINUES, LOCANTS, OUTSIDE
from engine.entity_typing.grounded.pieces import Splitter
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.structure_rules import atoms_behind, proven_types
from engine.spans import Span

IGNORED = -100
_TYPE_PLACES = {type_id: place for place, type_id in enumerate(TYPES)}


class Pointing(NamedTuple):
    """A word, a part of a name or an opening bracket. It looks at `atoms`, or at nothing; None is left untaught."""

    span: Span
    atoms: frozenset[int] | None
    is_word: bool = True


class Lesson(NamedTuple):
    text: str
    smiles: str | None
    name_length: int = 0
    pointings: tuple[Pointing, ...] = ()
    locants: tuple[int, ...] = ()
    chances: dict[str, float] | None = None  # that an annotator would choose each type
    holding: frozenset[str] = frozenset()  # the types that are true of it


class Prepared(NamedTuple):
    features: np.ndarray  # [W, 3]
    graph: Graph
    rows: np.ndarray  # [W], into `wanted`, or IGNORED
    wanted: np.ndarray  # [pointings, A]
    boundaries: np.ndarray  # [W]
    locants: np.ndarray  # [A]
    chances: np.ndarray | None  # [2, T]: telling, and holding
    proofs: np.ndarray | None  # [T, A]

    @property
    def size(self) -> int:
        return len(self.features) + len(self.graph.atoms)


class Preparer:
    """Lessons about one molecule share its arrays."""

    def __init__(self, splitter: Splitter) -> None:
        self.splitter = splitter
        self._graphs: dict[str | None, Graph] = {}
        self._proofs: dict[str | None, np.ndarray] = {}

    def _proofs_of(self, smiles: str | None, atoms: int) -> np.ndarray:
        if smiles not in self._proofs:
            proofs = self._proofs[smiles] = np.zeros((len(TYPES), atoms), dtype=bool)
            for type_id in proven_types(smiles) if smiles else ():
                proofs[_TYPE_PLACES[type_id], list(atoms_behind(str(smiles), type_id) or range(atoms))] = True
        return self._proofs[smiles]

    def __call__(self, lesson: Lesson) -> Prepared:
        if lesson.smiles not in self._graphs:
            self._graphs[lesson.smiles] = graph_of(parse(lesson.smiles) if lesson.smiles else None)
        graph, (spans, features) = self._graphs[lesson.smiles], self.splitter(lesson.text, lesson.name_length)
        starts, atoms = np.array([span.start for span in spans] or [0]), len(graph.atoms)
        rows, boundaries = np.full(len(starts), IGNORED, np.int16), np.full(len(starts), OUTSIDE, np.int8)
        wanted = np.zeros((len(lesson.pointings) + 1, atoms), dtype=bool)
        for row, (span, named, is_word) in enumerate(lesson.pointings):
            first, last = starts.searchsorted(span)
            if named is not None:
                rows[first:last], wanted[row, list(named)] = row, True
            if is_word and first < last:
                boundaries[first:last] = IGNORED if named is None else CONTINUES
                boundaries[first] = BEGINS
        chances = proofs = None
        if lesson.chances is not None:
            chances = np.array([(lesson.chances.get(t, 0), t in lesson.holding) for t in TYPES], dtype=np.float16).T
            proofs = self._proofs_of(lesson.smiles, atoms)
        locants = np.array(lesson.locants or [IGNORED] * atoms).clip(max=LOCANTS - 1).astype(np.int8)
        return Prepared(features.astype(np.int16), graph, rows, wanted, boundaries, locants, chances, proofs)
