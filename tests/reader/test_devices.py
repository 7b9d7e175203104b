import pytest
import torch

from engine import ChemLensError, checkpoints
from engine.devices import device
from engine.examples import EXAMPLES
from engine.reader.loading import load_reader
from engine.spans import Span

PROCEDURES = [(example.text, Span(0, len(example.text))) for example in EXAMPLES]


def relations(reader):
    readings = reader.read_procedures(PROCEDURES)
    return {
        (row, edge.type, edge.anaphor, edge.antecedent)
        for row, reading in enumerate(readings)
        for edge in reading.edges
    }


@pytest.fixture
def reader():
    return load_reader(checkpoints.find("reader", "neural"))


def test_a_device_that_cannot_be_used_is_named(monkeypatch):
    monkeypatch.setenv("CHEMLENS_DEVICE", "abacus")
    with pytest.raises(ChemLensError, match="CHEMLENS_DEVICE is 'abacus'"):
        device.__wrapped__()


def test_reading_goes_on_in_smaller_batches_when_memory_runs_out(reader):
    def refuse_large(module, inputs):
        if len(inputs[0].words) > 2:
            raise torch.OutOfMemoryError

    expected = relations(reader)
    reader.network.register_forward_pre_hook(refuse_large)
    assert relations(reader) == expected


@pytest.mark.skipif(device().type == "cpu", reason="there is no GPU")
def test_the_gpu_agrees_with_the_cpu(reader):
    on_gpu = relations(reader)
    reader.network.to("cpu", torch.float32)
    assert len(on_gpu ^ relations(reader)) <= 0.02 * len(on_gpu)
