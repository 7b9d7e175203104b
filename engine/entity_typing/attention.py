"""The cross-modal layer's attention in a real forward pass, gathered from pieces into words or a name's parts."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from engine.chemistry.molecules import parse
from engine.devices import inference
from engine.entity_typing.grounded.model import GroundedModel
from engine.entity_typing.heads import of_head
from engine.entity_typing.loading import load_model
from engine.entity_typing.queries import MAX_DESCRIPTION_WORDS, Definition, split_words, word_spans
from engine.entity_typing.variants import DEFAULT, attention_variants
from engine.errors import ChemLensError
from engine.limits import MAX_ATOMS
from engine.spans import Span

_NO_WORDS = "The description has no words for the atoms to attend to; write a sentence about them."


class Crossing(NamedTuple):
    """The mean share of attention that goes to the other modality."""

    from_words: float
    from_atoms: float


@dataclass(frozen=True)
class Attention:
    """Atoms are in the order in which RDKit parses `smiles`. `head=None` asks for the mean of the heads."""

    smiles: str
    description: str
    words: tuple[Span, ...]
    cut: bool  # the description goes on past the last word that the model read
    taught: bool  # the model was trained with the alignment loss
    from_words: np.ndarray  # [heads, words, atoms]; what a row lacks of 1 went to nothing, or to other words
    from_atoms: np.ndarray  # [heads, atoms, words]
    brackets: tuple[Span, ...]  # of a name, where they hold some of its parts
    from_brackets: np.ndarray  # [heads, brackets, atoms]

    @property
    def heads(self) -> int:
        return len(self.from_words)

    def word_to_atom(self, head: int | None = None) -> np.ndarray:
        """[words, atoms]; each row sums to one."""
        return _rescaled(of_head(self.from_words, head))

    def atom_to_word(self, head: int | None = None) -> np.ndarray:
        """[atoms, words]; each row sums to one."""
        return _rescaled(of_head(self.from_atoms, head))

    def bracket_to_atom(self, head: int | None = None) -> np.ndarray:
        """[brackets, atoms]; each row sums to one."""
        return _rescaled(of_head(self.from_brackets, head))

    def on_atoms(self, head: int | None = None) -> np.ndarray:
        """[words]; the share of each one's attention that went to atoms at all."""
        return of_head(self.from_words, head).sum(1).clip(0, 1)

    def crossing(self, head: int | None = None) -> Crossing:
        return Crossing(*(float(of_head(part, head).sum(1).mean()) for part in (self.from_words, self.from_atoms)))


def _rescaled(weights: np.ndarray) -> np.ndarray:
    weights = weights + np.finfo(np.float64).tiny  # half precision can round a whole row to zero
    return weights / weights.sum(1, keepdims=True)


def require_molecule(smiles: str) -> None:
    if parse(smiles) is None:
        raise ChemLensError(f"That is not a valid SMILES of at most {MAX_ATOMS} atoms; correct it, or give a name.")


def _of_parts(model: GroundedModel, smiles: str, description: str) -> Attention:
    (words, brackets), from_pieces, from_atoms, pieces = model.ground(smiles, description)
    if not words:
        raise ChemLensError(_NO_WORDS)
    starts = [span.start for span in pieces]

    def gathered(parts: dict[Span, list[int]]) -> np.ndarray:
        rows = [from_pieces[:, own].mean(1) for own in parts.values()]
        return np.stack(rows, axis=1) if rows else from_pieces[:, :0]

    received = [
        from_atoms[:, :, bisect_left(starts, span.start) : bisect_left(starts, span.end)].sum(2) for span in words
    ]
    return Attention(
        smiles=smiles,
        description=description,
        words=tuple(words),
        cut=any(map(str.isalnum, description[pieces[-1].end :])),
        taught=True,
        from_words=gathered(words),
        from_atoms=np.stack(received, axis=2),
        brackets=tuple(brackets),
        from_brackets=gathered(brackets),
    )


def attend(smiles: str, description: str, variant: str = DEFAULT) -> Attention:
    """`description` may be a name, a sentence, or both."""
    model = load_model(variant)
    if not model.card.architecture.cross_modal:
        raise ChemLensError(f"'{variant}' has no cross-modal layer; choose from {', '.join(attention_variants())}.")
    require_molecule(smiles)
    if not split_words(description):
        raise ChemLensError(_NO_WORDS)
    return (
        _of_parts(model, smiles, description)
        if isinstance(model, GroundedModel)
        else _of_words(model, smiles, description)
    )


@inference()
def _of_words(model: Any, smiles: str, description: str) -> Attention:
    words = split_words(description)
    (inputs,) = model.definition_inputs([Definition(smiles, words)])
    fused = model.network.fuse([inputs])
    assert fused.attention is not None
    weights, atoms = fused.attention[0].cpu().double().numpy(), fused.first_token
    read = sorted({word for word in inputs.token_words if word is not None})
    pieces = np.array([[word == owner for owner in inputs.token_words] for word in read], dtype=np.float64)
    spans = word_spans(description, MAX_DESCRIPTION_WORDS + 1)
    return Attention(
        smiles=smiles,
        description=description,
        words=tuple(spans[word] for word in read),
        cut=read[-1] + 1 < len(spans),
        taught=model.card.taught_alignment,
        # A word looks as its pieces do on average, and receives all that they receive.
        from_words=pieces / pieces.sum(1, keepdims=True) @ weights[:, atoms:, :atoms],
        from_atoms=weights[:, :atoms, atoms:] @ pieces.T,
        brackets=(),
        from_brackets=weights[:, :0, :atoms],
    )
