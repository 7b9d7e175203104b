"""The pipeline on Ray Data, with one copy of the models in each worker."""

import logging
import os
import pickle
from collections.abc import Iterator, Mapping
from math import ceil
from typing import Any, NamedTuple
from unittest import mock

from more_itertools import chunked

from engine.document import Document, Failure, Request
from engine.errors import ChemLensError

LOCAL = "local"
_BATCH = 32
_MOST_ON_A_CARD = 16  # by default; each holds its own CUDA context, of some hundreds of MB
# Input is handed over in waves, so that this process holds a bounded part of it. Workers restart for each wave.
_WAVE_PER_WORKER = 4_000


class _Worker:
    def __init__(self, typing: str, anaphora: str) -> None:
        self.typing, self.anaphora = typing, anaphora

    def __call__(self, batch: dict[str, Any]) -> dict[str, Any]:
        from engine.pipeline import analyze_many

        results = analyze_many(map(pickle.loads, batch["item"]), typing=self.typing, anaphora=self.anaphora, workers=1)
        return {"item": [pickle.dumps(result) for result in results]}


class Shares(NamedTuple):
    """How many workers there are, and what each asks of Ray."""

    workers: int
    cpus: float
    gpus: float


def shares(resources: Mapping[str, float], asked: int | None, *, use_gpus: bool) -> Shares:
    """Most of the work is outside the networks, so the cores set the number, and the workers share the cards."""
    cores, cards = max(1, int(resources.get("CPU", 1))), int(resources.get("GPU", 0)) * use_gpus
    workers = asked or min(cores, cards * _MOST_ON_A_CARD or cores)

    def share(of: int) -> float:
        # Ray counts in ten-thousandths, and one worker's share cannot span two cards.
        return 10_000 // ceil(workers / of) / 10_000 if of else 0

    return Shares(workers, share(cores), share(cards))


def analyze_on_ray(
    requests: Iterator[Request | Failure], *, address: str, workers: int | None, typing: str, anaphora: str
) -> Iterator[Document | Failure]:
    """As `analyze_many`. By default there is a worker for each core."""
    ray = _connect(address, workers)
    try:
        use_gpus = os.environ.get("CHEMLENS_DEVICE") != "cpu"
        workers, cpus, gpus = shares(ray.cluster_resources(), workers, use_gpus=use_gpus)
        for wave in chunked(map(pickle.dumps, requests), _WAVE_PER_WORKER * workers):
            blocks = -(-len(wave) // _BATCH)
            results = ray.data.from_items(wave, override_num_blocks=blocks).map_batches(
                _Worker,
                fn_constructor_args=(typing, anaphora),
                batch_size=None,
                compute=ray.data.ActorPoolStrategy(size=min(workers, blocks)),
                num_cpus=cpus,
                num_gpus=gpus,
            )
            yield from (pickle.loads(row["item"]) for row in results.iter_rows())
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1].rstrip(".")
        raise ChemLensError(
            f"A Ray worker failed ({cause}); check its machine, then run again with --resume."
        ) from error
    finally:
        ray.shutdown()


def _connect(address: str, workers: int | None) -> Any:
    # Ray reads these when it is imported.
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address == LOCAL:
        # Its single-machine mode, on any system: it binds to loopback, and does not probe for an outside address.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    try:
        import ray.data
    except ImportError as error:
        raise ChemLensError("--ray needs Ray, which is not installed; run pip install 'ray[data]'.") from error
    options = {"address": address, "log_to_driver": False, "logging_level": logging.ERROR}
    try:
        # Even with the dashboard and usage statistics off, this server would ask cloud metadata hosts where it runs.
        with mock.patch("ray._private.node.Node.start_api_server"):
            ray.init(**options, **({"num_cpus": workers, "include_dashboard": False} if address == LOCAL else {}))
    except (ConnectionError, ValueError) as error:
        raise ChemLensError(f"No Ray cluster answers at {address}; give the address that `ray start` shows.") from error
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = False
    return ray
