"""One head of the attention in one direction: as a figure, as a heatmap, and as data for the browser."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from engine.chemistry.molecules import parse
from engine.entity_typing.heads import of_head
from engine.render.common.palette import ATTENTION
from engine.render.common.phrases import shorten
from engine.render.molecule import attention_figure
from engine.spans import Span

if TYPE_CHECKING:
    from engine.entity_typing.attention import Attention
    from engine.entity_typing.explanation import Explanation
    from engine.entity_typing.grounded.model import Looked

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
    def _rows(self) -> list[tuple[Span, Span, np.ndarray]]:
        """What can be pointed at, what it stands for, and its weights. A bracket is pointed at by its opening."""
        attention = self.attention
        if self.direction == "atom_to_word":
            return list(zip(attention.words, attention.words, of_head(attention.from_atoms, self.head).T, strict=True))
        words = zip(attention.words, attention.words, of_head(attention.from_words, self.head), strict=True)
        openings = [Span(pair.start, pair.start + 1) for pair in attention.brackets]
        brackets = zip(openings, attention.brackets, of_head(attention.from_brackets, self.head), strict=True)
        return sorted([*words, *brackets], key=lambda row: row[0])

    @property
    def words(self) -> list[Span]:
        return [place for place, _, _ in self._rows]

    @property
    def extents(self) -> list[Span]:
        return [extent for _, extent, _ in self._rows]

    @cached_property
    def weights(self) -> np.ndarray:
        """[words, atoms], whichever way the attention runs. They are not rescaled: what is missing went elsewhere."""
        return np.array([weights for _, _, weights in self._rows])

    @cached_property
    def names(self) -> dict[Side, list[str]]:
        """Atoms are named by element and by position in the SMILES, from 1."""
        molecule = parse(self.attention.smiles)
        atoms = molecule.GetAtoms() if molecule else ()
        return {
            "word": [shorten(extent.of(self.attention.description), 60) for extent in self.extents],
            "atom": [f"{atom.GetSymbol()}{atom.GetIdx() + 1}" for atom in atoms],
        }

    @property
    def sharpest_word(self) -> int:
        """Pictures open on a word that looks at atoms, and by preference at a few rather than at one or all."""
        lit = (self.weights > 0.05).sum(1).clip(max=6) * (self.weights.sum(1) > 0.8)
        is_word = np.array([place == extent for place, extent, _ in self._rows])
        return int(((lit + self.weights.max(1)) * is_word).argmax())

    def svg(self, side: Side, number: int) -> str:
        weights = self.weights[number] if side == "word" else self.weights[:, number]
        shaded = attention_figure.shades_of(weights)
        shades = attention_figure.Shades(
            atoms=shaded if side == "word" else [0] * len(self.names["atom"]),
            words=shaded if side == "atom" else [0] * len(self.names["word"]),
            caption=_CAPTIONS[self.direction][side].format(self.names[side][number]),
            ends=("0%", "100%"),
            focus=(side, number),
        )
        attention = self.attention
        return attention_figure.figure(
            attention.smiles, attention.description, self.words, shades, cxsmiles=self.cxsmiles
        )

    def scene(self) -> dict[str, Any]:
        """All that the browser needs to shade any word or atom, and to save the picture that it shows."""
        attention = self.attention
        return {
            "subject": [attention.smiles, self.names["word"]],
            "segments": attention_figure.segments(attention.description, self.words),
            "names": self.names,
            "extents": [[n for n, word in enumerate(self.words) if extent.holds(word)] for extent in self.extents],
            "isBracket": [place != extent for place, extent, _ in self._rows],
            "weights": self.weights.round(4).tolist(),
            "captions": _CAPTIONS[self.direction],
            "wordsLook": self.direction == "word_to_atom",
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


def looked_svg(looked: Looked, smiles: str | None, caption: str, *, inline: bool) -> str:
    """Where a type's queries looked among the atoms, and among the pieces of the name and the description."""
    shades = attention_figure.Shades(
        atoms=attention_figure.shades_of(looked.atoms) if smiles else [],
        words=attention_figure.shades_of(looked.on_pieces),
        caption=caption,
        ends=("0%", "100%"),
    )
    return attention_figure.figure(smiles, looked.text, looked.pieces, shades, inline=inline)
