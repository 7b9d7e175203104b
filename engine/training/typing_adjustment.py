"""The last layer of `tuned`, which learns from CHEMET's human labels."""

from collections import Counter
from collections.abc import Sequence

import torch

from engine.entity_typing.model import adjustment_inputs
from engine.entity_typing.ontology import SCORED_TYPES, TYPES

# Ten papers are few, so the layer is held close to changing nothing.
_PENALTY = 10.0


def _fit(logits: torch.Tensor, targets: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    inputs = adjustment_inputs(logits)
    scored = torch.tensor([type_id in SCORED_TYPES for type_id in TYPES])
    adjustment = torch.zeros(len(TYPES), inputs.shape[1], requires_grad=True)
    optimiser = torch.optim.LBFGS([adjustment], max_iter=60, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        adjusted = logits + inputs @ adjustment.T
        errors = torch.nn.functional.binary_cross_entropy_with_logits(adjusted, targets, reduction="none")
        total = weights @ errors[:, scored].sum(1) + _PENALTY * adjustment.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return adjustment.detach()


def fit_adjustments(
    logits: torch.Tensor, targets: torch.Tensor, papers: Sequence[str], names: Sequence[str]
) -> torch.Tensor:
    """[1, types, types + 1]. Each argument has one row a mention."""
    # A paper's thirty mentions of THF are one annotator's one opinion.
    repeats = Counter(zip(papers, names, strict=True))
    weights = torch.tensor([repeats[pair] ** -0.5 for pair in zip(papers, names, strict=True)])
    return _fit(logits, targets, weights)[None]
