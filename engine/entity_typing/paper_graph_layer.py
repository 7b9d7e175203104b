"""Equation 2 of the paper. Importing torch_geometric takes seconds, so only the paper's variants load this."""

import torch
from torch import nn
from torch_geometric.nn import MessagePassing

from engine.entity_typing.graphs import BOND_SLOTS


class PaperGraphLayer(MessagePassing):
    """Unlike PyG's GINEConv, it has no ReLU on its messages."""

    def __init__(self, width: int) -> None:
        super().__init__(aggr="add")
        self.bonds = nn.Embedding(BOND_SLOTS, width)
        self.epsilon = nn.Parameter(torch.zeros(1))
        self.network = nn.Sequential(nn.Linear(width, 2 * width), nn.Tanh(), nn.Linear(2 * width, width))
        nn.init.normal_(self.bonds.weight, std=0.3)

    def forward(self, nodes: torch.Tensor, edges: torch.Tensor) -> torch.Tensor:
        neighbours = self.propagate(edges[:2], x=nodes, bonds=self.bonds(edges[2]))
        return self.network((1 + self.epsilon) * nodes + neighbours)

    def message(self, x_j: torch.Tensor, bonds: torch.Tensor) -> torch.Tensor:
        return x_j + bonds
