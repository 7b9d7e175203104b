import threading
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import pytest
import torch

from engine import ChemLensError, checkpoints, devices
from engine.annotation.layout import read_layout
from engine.devices import device
from engine.examples import EXAMPLES
from engine.reader.loading import load_reader
from engine.spans import Span

PROCEDURES = [(read_layout(example.text), Span(0, len(example.text))) for example in EXAMPLES]


def relations(reader):
    readings = reader.read(PROCEDURES)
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
        devices.choice.__wrapped__()


def test_a_gpu_that_cannot_run_the_models_gives_way_to_the_cpu_with_a_note(monkeypatch, caplog):
    def lacks_a_kernel(*arguments, **options):
        raise NotImplementedError("aten::_embedding_bag")

    monkeypatch.delenv("CHEMLENS_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.mps, "is_available", lambda: True)
    tensor = torch.tensor
    monkeypatch.setattr(torch, "tensor", lambda values, device: tensor(values))  # a device that holds tensors
    assert devices.choice.__wrapped__().note is None
    monkeypatch.setattr(torch.nn.functional, "embedding_bag", lacks_a_kernel)
    chosen = devices.choice.__wrapped__()
    assert chosen.device.type == "cpu"
    assert "mps" in chosen.note and chosen.note in caplog.text


def test_one_thread_at_a_time_uses_a_gpu(monkeypatch):
    monkeypatch.setattr(devices, "device", lambda: torch.device("mps"))
    inside, crowds = set(), []

    def use(_):
        with devices.inference():
            inside.add(threading.get_ident())
            sleep(0.005)
            crowds.append(len(inside))
            inside.remove(threading.get_ident())

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(use, range(12)))
    assert crowds == [1] * 12


def test_reading_goes_on_in_smaller_batches_when_memory_runs_out(reader):
    def refuse_large(module, inputs):
        if len(inputs[0].words) > 2:
            raise torch.OutOfMemoryError

    expected = relations(reader)
    reader.network.register_forward_pre_hook(refuse_large)
    assert relations(reader) == expected


@pytest.mark.skipif(not devices.has_steady_bfloat16(), reason="the CPU's bfloat16 is not used")
def test_bfloat16_agrees_with_single_precision_and_ignores_batch_mates(reader):
    exact = relations(reader)
    reader.network.narrow()
    assert len(exact ^ relations(reader)) <= 0.02 * len(exact)
    for layer in (reader.network.lower, reader.network.upper, reader.network.informed):
        rows = torch.randn(13, 90, layer.onward.input_size, generator=torch.Generator().manual_seed(0))
        with devices.inference():
            alone = layer(rows[:1, :60], torch.tensor([60]))[0]
            for count in (2, 5, 13):
                assert layer(rows[:count], torch.full((count,), 60))[0, :60].equal(alone)


@pytest.mark.skipif(device().type == "cpu", reason="there is no GPU")
def test_the_gpu_agrees_with_the_cpu(reader):
    on_gpu = relations(reader)
    reader.network.to("cpu", torch.float32)
    assert len(on_gpu ^ relations(reader)) <= 0.02 * len(on_gpu)
