import torch
from rdkit import Chem

from engine.entity_typing.graphs import graph_of
from engine.entity_typing.paper_graph_layer import PaperGraphLayer


def test_the_layer_computes_equation_two():
    torch.manual_seed(0)
    layer, nodes = PaperGraphLayer(8), torch.randn(3, 8)
    layer.epsilon.data.fill_(0.25)
    single, double = layer.bonds.weight[1], layer.bonds.weight[2]
    gathered = 1.25 * nodes[1] + (nodes[0] + single) + (nodes[2] + double)
    expected = layer.network[2](layer.network[0](gathered).tanh())
    assert torch.allclose(layer(nodes, graph_of(Chem.MolFromSmiles("CC=O")).edges)[1], expected, atol=1e-5)
