"""The cross-modal layer's attention in a real forward pass, gathered from word pieces into whole words."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from engine.chemistry.molecules import parse
from engine.entity_typing.model import load_model
from engine.entity_typing.queries import MAX_DESCRIPTION_WORDS, Definition, split_words, word_spans
from engine.entity_typing.variants import DEFAULT, attention_variants
from engine.errors import ChemLensError
from engine.limits import MAX_ATOMS
from engine.spans import Span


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
    from_words: np.ndarray  # [heads, words, atoms]; what a row lacks of 1 went to the description
    from_atoms: np.ndarray  # [heads, atoms, words]

    @property
    def heads(self) -> int:
        return len(self.from_words)

    def word_to_atom(self, head: int | None = None) -> np.ndarray:
        """[words, atoms]; each row sums to one."""
        return _rescaled(_of_head(self.from_words, head))

    def atom_to_word(self, head: int | None = None) -> np.ndarray:
        """[atoms, words]; each row sums to one."""
        return _rescaled(_of_head(self.from_atoms, head))

    def crossing(self, head: int | None = None) -> Crossing:
        return Crossing(*(float(_of_head(part, head).sum(1).mean()) for part in (self.from_words, self.from_atoms)))


def _of_head(weights: np.ndarray, head: int | None) -> np.ndarray:
    return weights.mean(0) if head is None else weights[head]


def _rescaled(weights: np.ndarray) -> np.ndarray:
    weights = weights + np.finfo(np.float64).tiny  # half precision can round a whole row to zero
    return weights / weights.sum(1, keepdims=True)


def require_molecule(smiles: str) -> None:
    if parse(smiles) is None:
        raise ChemLensError(f"That is not a valid SMILES of at most {MAX_ATOMS} atoms; correct it, or give a name.")


@torch.inference_mode()
def attend(smiles: str, description: str, variant: str = DEFAULT) -> Attention:
    model = load_model(variant)
    if not model.architecture.cross_modal:
        raise ChemLensError(f"'{variant}' has no cross-modal layer; choose from {', '.join(attention_variants())}.")
    require_molecule(smiles)
    words = split_words(description)
    if not words:
        raise ChemLensError("The description has no words for the atoms to attend to; write a sentence about them.")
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
    )
