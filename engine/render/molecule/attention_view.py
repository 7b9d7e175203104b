"""One head of the attention in one direction: as a figure, as a heatmap, and as data for the browser."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from engine.chemistry.molecules import parse
from engine.render.common.palette import ATTENTION
from engine.render.molecule import attention_figure

if TYPE_CHECKING:
    from engine.entity_typing.attention import Attention
    from engine.entity_typing.explanation import Explanation

Direction = Literal["word_to_atom", "atom_to_word"]
Side = Literal["word", "atom"]

_CAPTIONS: dict[Direction, dict[Side, str]] = {
    "word_to_atom": {"word": "Where “{}” looks among the atoms", "atom": "How much each word looks at {}"},
    "atom_to_word": {"word": "How much each atom looks at “{}”", "atom": "Where {} looks among the words"},
}
# Without a floor, effects too small to matter would fill the scale.
_LEAST_FULL_EFFECT = 0.25


@dataclass(frozen=True)
class AttentionView:
    attention: Attention
    head: int | None = None
    direction: Direction = "word_to_atom"
    cxsmiles: str | None = None

    @cached_property
    def weights(self) -> np.ndarray:
        """[words, atoms], whichever way the attention runs."""
        if self.direction == "word_to_atom":
            return self.attention.word_to_atom(self.head)
        return self.attention.atom_to_word(self.head).T

    @cached_property
    def names(self) -> dict[Side, list[str]]:
        """Atoms are named by element and by position in the SMILES, from 1."""
        molecule = parse(self.attention.smiles)
        atoms = molecule.GetAtoms() if molecule else ()
        return {
            "word": [word.of(self.attention.description) for word in self.attention.words],
            "atom": [f"{atom.GetSymbol()}{atom.GetIdx() + 1}" for atom in atoms],
        }

    @property
    def sharpest_word(self) -> int:
        """The word that gives the most of its attention to any one atom. Pictures open on it."""
        return int(self.attention.from_words.mean(0).max(1).argmax())

    def svg(self, side: Side, number: int) -> str:
        weights = self.weights[number] if side == "word" else self.weights[:, number]
        shaded = (weights / (weights.max() or 1)).tolist()
        shades = attention_figure.Shades(
            atoms=shaded if side == "word" else [0] * len(self.names["atom"]),
            words=shaded if side == "atom" else [0] * len(self.names["word"]),
            caption=_CAPTIONS[self.direction][side].format(self.names[side][number]),
            ends=("0%", f"{weights.max():.0%}"),
            focus=(side, number),
        )
        attention = self.attention
        return attention_figure.figure(
            attention.smiles, attention.description, attention.words, shades, cxsmiles=self.cxsmiles
        )

    def scene(self) -> dict[str, Any]:
        """All that the browser needs to shade any word or atom, and to save the picture that it shows."""
        attention = self.attention
        return {
            "subject": [attention.smiles, self.names["word"]],
            "segments": attention_figure.segments(attention.description, attention.words),
            "names": self.names,
            "weights": self.weights.round(4).tolist(),
            "captions": _CAPTIONS[self.direction],
            "opening": self.sharpest_word,
            "figure": self.svg("word", self.sharpest_word),
            "colour": ATTENTION,
            "strongest": attention_figure.STRONGEST,
        }


def effects_svg(explanation: Explanation, smiles: str | None, description: str, caption: str, *, inline: bool) -> str:
    """What hiding each atom and word does to a type's score. Atoms and words each have their own scale."""
    effects = {"atoms": explanation.atoms, "words": explanation.word_effects}
    full = {side: max(_LEAST_FULL_EFFECT, *map(abs, values)) for side, values in effects.items() if values}
    reach = ", ".join(f"{side} {value:.2f}" for side, value in full.items())
    shades = attention_figure.Shades(
        atoms=[effect / full["atoms"] for effect in explanation.atoms],
        words=[effect / full["words"] for effect in explanation.word_effects],
        caption=caption,
        ends=("against", f"for (log-odds: {reach})"),
        signed=True,
    )
    return attention_figure.figure(smiles, description, explanation.words, shades, inline=inline)
