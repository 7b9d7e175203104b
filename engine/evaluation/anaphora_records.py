"""What `chemlens evaluate anaphora` finds. Figures are percentages."""

from msgspec import Struct

from engine.datasets.chemu import GoldRelation
from engine.document import Document

OVERALL = "all"
NO_RELATION = "none"


class Score(Struct, frozen=True):
    precision: float
    recall: float
    f1: float
    interval: tuple[float, float]  # of F1: 95%, by resampling snippets
    right: int
    predicted: int
    gold: int


class AnaphoraScores(Struct, frozen=True, kw_only=True):
    """Each table of relations or anaphors has a row for each relation type, and one for `OVERALL`."""

    resolver: str
    sha256: str  # of the reader checkpoint
    split: str
    spacing: str  # "typed", "tokens", or "original" for brat files
    protocol: str
    snippets: int
    surface: dict[str, Score]
    closed: dict[str, Score]
    relaxed: dict[str, Score]  # closed, with overlapping spans accepted
    anaphors: dict[str, Score]
    anaphors_relaxed: dict[str, Score]
    candidates: dict[str, Score]  # "all", "outermost", "all_relaxed", "outermost_relaxed"
    confusion: dict[str, dict[str, int]]  # [gold type or NO_RELATION][predicted type or NO_RELATION], on direct links


class SnippetResult(Struct, frozen=True):
    """One snippet's analysis beside its gold. `missed` and `spurious` are direct links."""

    document: Document
    gold: tuple[GoldRelation, ...]
    missed: tuple[GoldRelation, ...]
    spurious: tuple[GoldRelation, ...]
