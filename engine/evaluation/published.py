"""The scores that `chemlens evaluate` wrote for the shipped checkpoints."""

from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from engine import checkpoints, settings
from engine.anaphora.resolvers import NEURAL, RULES
from engine.entity_typing.variants import DEFAULT
from engine.errors import ChemLensError
from engine.evaluation.anaphora_records import AnaphoraScores
from engine.evaluation.shares import ProcedureScores
from engine.evaluation.typing_records import TypingScores

# Variants trained on the paper's own labels. Their checkpoints are not shipped.
DISTANT = "distant-"

_Scores = TypeVar("_Scores", TypingScores, AnaphoraScores, ProcedureScores)


class Published(NamedTuple):
    """A file that is unreadable, or is of another checkpoint, is left out and named in `faults`."""

    typing: dict[str, TypingScores]
    anaphora: dict[str, AnaphoraScores]
    procedures: dict[str, ProcedureScores]
    faults: list[str]


def _checkpoint_of(scores: TypingScores | AnaphoraScores | ProcedureScores) -> checkpoints.Checkpoint | None:
    if isinstance(scores, ProcedureScores) and scores.task == "grounding":
        return checkpoints.find("typing", DEFAULT)
    if not isinstance(scores, TypingScores):
        resolver = scores.resolver if isinstance(scores, AnaphoraScores) else NEURAL
        return checkpoints.find("reader", NEURAL if resolver == RULES else resolver)
    return None if scores.variant.startswith(DISTANT) else checkpoints.find("typing", scores.variant)


def _read(path: Path, record: type[_Scores]) -> _Scores:
    remedy = "write it again with `chemlens evaluate`"
    try:
        scores = msgspec.json.decode(path.read_bytes(), type=record)
    except (OSError, msgspec.DecodeError) as error:
        raise ChemLensError(f"{path.name} cannot be read as scores; {remedy}.") from error
    checkpoint = _checkpoint_of(scores)
    if checkpoint and checkpoint.read_card()["sha256"] != scores.sha256:
        raise ChemLensError(f"{path.name} holds the scores of another checkpoint, so they are not shown; {remedy}.")
    return scores


def published() -> Published:
    faults: list[str] = []

    def read_all(kind: str, record: type[_Scores]) -> list[_Scores]:
        found = []
        for path in sorted((settings.SHIPPED_CHECKPOINTS / "scores").glob(f"{kind}-*.json")):
            try:
                found.append(_read(path, record))
            except ChemLensError as error:
                faults.append(str(error))
        return found

    typing = {scores.variant: scores for scores in read_all("typing", TypingScores)}
    anaphora = {scores.resolver: scores for scores in read_all("anaphora", AnaphoraScores) if scores.spacing == "typed"}
    procedures = {scores.task: scores for scores in read_all("procedures", ProcedureScores)}
    return Published(typing, anaphora, procedures, faults)
