"""Times ChemLens beside ChemicalTagger on the same unseen procedures: python -m benchmarks.speed DATA"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

from benchmarks.peer import chemical_tagger
from engine.datasets.splits import procedures

_WARM_UP = 300
_ANALYZE = [sys.executable, "-m", "engine", "analyze"]


def unseen_procedures(data: Path) -> list[str]:
    """Distinct held-out paragraphs, each on one line. The first are for warming up."""
    older = procedures(data, "patents-structures", held_out=True)
    rows = older[:_WARM_UP] + procedures(data, "patents-names", held_out=True) + older[_WARM_UP:]
    return list(dict.fromkeys(" ".join(row["text"].split()) for row in rows))


def write_jsonl(path: Path, texts: list[str]) -> Path:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
    return path


def _finish_times(command: list[str], source: Path, cores: int = 2) -> list[float]:
    """Seconds from the start of a command to each line of its output."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    command = ["taskset", "--cpu-list", ",".join(map(str, allowed)), *command]
    with source.open("rb") as lines:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=lines, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        times = [time.perf_counter() - start for line in process.stdout or () if line.startswith((b"{", b"tagged"))]
    if process.wait():
        raise SystemExit(f"{command[0]} failed with status {process.returncode}.")
    return times


def _python_latencies(texts: list[str]) -> list[float]:
    from engine import analyze

    seconds = []
    for text in texts:
        start = time.perf_counter()
        analyze(text)
        seconds.append(time.perf_counter() - start)
    return seconds[_WARM_UP:]


def _round(texts: list[str], scratch: Path) -> dict[str, tuple[float, float]]:
    """For each measure, ChemLens's seconds and ChemicalTagger's."""
    plain = scratch / "procedures.txt"
    plain.write_text("\n".join(texts) + "\n", encoding="utf-8")
    peer = _finish_times(chemical_tagger(scratch), plain)
    peer_latencies = [after - before for before, after in pairwise(peer[_WARM_UP - 1 :])]
    # ChemLens answers in batches, so its warm time is that of the whole run less that of the warm-up alone.
    everything, warm_up, one = (
        [*_ANALYZE, str(write_jsonl(scratch / f"{len(part)}.jsonl", part))]
        for part in (texts, texts[:_WARM_UP], texts[:1])
    )
    warm = {
        name: _finish_times(everything, plain, cores)[-1] - _finish_times(warm_up, plain, cores)[-1]
        for name, cores in (("one core", 1), ("two cores", 2))
    }
    # In a new process, so that no round finds the caches of the last.
    with ProcessPoolExecutor(1) as pool:
        latencies = pool.submit(_python_latencies, texts).result()
    own_tail, peer_tail = (statistics.quantiles(seconds, n=20)[-1] for seconds in (latencies, peer_latencies))
    return {
        **{f"Command line, warm, {name}": (seconds, sum(peer_latencies)) for name, seconds in warm.items()},
        "One procedure in Python, median": (statistics.median(latencies), statistics.median(peer_latencies)),
        "One procedure in Python, 95th percentile": (own_tail, peer_tail),
        "Cold start to the first result": (_finish_times(one, plain)[-1], peer[0]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=3, help="a shared machine's speed drifts between them")
    arguments = parser.parse_args()
    texts = unseen_procedures(arguments.data)[: _WARM_UP + arguments.count]
    with tempfile.TemporaryDirectory() as folder:
        rounds = [_round(texts, Path(folder)) for _ in range(arguments.rounds)]
    print("| What | ChemLens (s) | ChemicalTagger (s) | Times faster | Range over the rounds |\n|---|---|---|---|---|")
    for what in rounds[0]:
        pairs = [seconds[what] for seconds in rounds]
        own, other = map(statistics.median, zip(*pairs, strict=True))
        ratios = sorted(peer / ours for ours, peer in pairs)
        spread = f"{ratios[0]:.2f}-{ratios[-1]:.2f}"
        print(f"| {what} | {own:.3g} | {other:.3g} | {other / own:.2f} | {spread} |")


if __name__ == "__main__":
    main()
