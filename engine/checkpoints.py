"""Checkpoints on disk: `<kind>/<name>.json` beside `<kind>/<name>.safetensors`. Listing them needs no torch."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from engine import settings
from engine.errors import ChemLensError

if TYPE_CHECKING:
    import torch

FORMAT = 2
CheckpointKind = Literal["reader", "typing"]
_REMEDY = "reinstall ChemLens, or rebuild it with `chemlens train`"


@dataclass(frozen=True)
class Checkpoint:
    card: Path

    @property
    def weights(self) -> Path:
        return self.card.with_suffix(".safetensors")

    def read_card(self) -> dict[str, Any]:
        """The model's configuration, its labels and how it was trained."""
        try:
            card: dict[str, Any] = json.loads(self.card.read_bytes())
            version, _ = int(card["format"]), card["sha256"]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self.damaged(self.card) from error
        if version > FORMAT:
            raise ChemLensError(f"The checkpoint {self.card} is from a newer ChemLens; upgrade to open it.")
        return card

    def read_weights(self) -> dict[str, torch.Tensor]:
        from safetensors.torch import load

        try:
            data = self.weights.read_bytes()
        except OSError as error:
            raise self.damaged(self.weights) from error
        if hashlib.sha256(data).hexdigest() != self.read_card()["sha256"]:
            raise self.damaged(self.weights)
        return {key: value.float() if value.is_floating_point() else value for key, value in load(data).items()}

    def write(self, card: Mapping[str, Any], weights: Mapping[str, torch.Tensor]) -> None:
        """Stores the weights in half precision, and their digest in the card."""
        from safetensors.torch import save

        halved = {key: value.half() if value.is_floating_point() else value for key, value in weights.items()}
        data = save({key: value.cpu().contiguous() for key, value in halved.items()})
        self.card.parent.mkdir(parents=True, exist_ok=True)
        self.weights.write_bytes(data)
        stamped = {"format": FORMAT, "sha256": hashlib.sha256(data).hexdigest(), **card}
        self.card.write_text(json.dumps(stamped, indent=1) + "\n", encoding="utf-8")

    @staticmethod
    def damaged(path: Path) -> ChemLensError:
        return ChemLensError(f"The checkpoint file {path} is {'damaged' if path.exists() else 'missing'}; {_REMEDY}.")


def available(kind: CheckpointKind) -> dict[str, Checkpoint]:
    """Shipped checkpoints by name, then the user's. One of theirs with a shipped name is listed as `my-<name>`."""
    found = {card.stem: Checkpoint(card) for card in sorted((settings.SHIPPED_CHECKPOINTS / kind).glob("*.json"))}
    for card in sorted((settings.models_folder() / kind).glob("*.json")):
        found[f"my-{card.stem}" if card.stem in found else card.stem] = Checkpoint(card)
    return found


def find(kind: CheckpointKind, name: str) -> Checkpoint:
    """The named checkpoint; where there is none, the place where it belongs, so that reading it names the file."""
    return available(kind).get(name) or Checkpoint(settings.SHIPPED_CHECKPOINTS / kind / f"{name}.json")
