"""Typing scores, as checkpoints/scores/typing-*.json holds them. Figures are percentages. Needs no torch."""

from msgspec import Struct

from engine.document import Chemical


class Score(Struct, frozen=True):
    """Intervals are 95%, by resampling sentences."""

    mentions: int
    micro_f1: float
    micro_f1_interval: tuple[float, float]
    accuracy: float
    accuracy_interval: tuple[float, float]
    precision: float
    recall: float


class TypeScore(Struct, frozen=True):
    gold: int
    predicted: int
    precision: float
    recall: float
    f1: float


class TypingScores(Struct, frozen=True, kw_only=True):
    variant: str
    sha256: str  # of the checkpoint's weights
    split: str
    protocol: str  # to be shown beside the figures
    overall: Score
    linked: Score  # mentions for which a structure was found
    unlinked: Score
    per_type: dict[str, TypeScore]


class MentionResult(Struct, frozen=True):
    """`gold` and `predicted` are cut down to the 30 scored types."""

    sentence: int  # its place in the file, from 0
    text: str
    chemical: Chemical
    gold: frozenset[str]
    predicted: frozenset[str]
