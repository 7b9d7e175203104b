"""How time grows with a document's length, and memory with a corpus: python -m benchmarks.scaling DATA"""

import argparse
import itertools
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.speed import unseen_procedures, write_jsonl
from engine import analyze
from engine.datasets.splits import procedures


def _lengths(texts: list[str]) -> None:
    remaining = iter(texts)
    for text in itertools.islice(remaining, 50):
        analyze(text)
    documents = {
        f"{count} procedures": ["\n\n".join(itertools.islice(remaining, count)) for _ in range(repeats)]
        for count, repeats in ((1, 100), (10, 10), (100, 2))
    }
    documents["no spaces or full stops"] = ["".join("".join(remaining).replace(".", "").split())[:50_000]]
    for what, marks in {"5,800 slashes": "/" * 5_800, "2,900 letters, each with a slash": "A/" * 2_900}.items():
        documents[f"a procedure and {what}"] = [f"{text} {marks}" for text in texts[:5]]
    print("| Document | Characters | Seconds | Time per character, against one procedure |\n|---|---|---|---|")
    usual = None
    for what, samples in documents.items():
        start = time.perf_counter()
        for sample in samples:
            analyze(sample)
        seconds, characters = time.perf_counter() - start, sum(map(len, samples))
        usual = usual or seconds / characters
        ratio = seconds / characters / usual
        print(f"| {what} | {characters // len(samples):,} | {seconds / len(samples):.3g} | {ratio:.2f} |")


def _resident(worker: psutil.Process) -> int:
    members = worker, *(child for child in worker.children() if child.name() == "java")
    return sum(member.memory_info().rss for member in members)


def _memory(texts: list[str]) -> None:
    print("\n| Documents done | Resident memory of each worker, with its OPSIN (MB) |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "engine", "analyze", str(write_jsonl(Path(folder) / "rows.jsonl", texts))]
        with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            for done, _ in enumerate(process.stdout, 1):
                if done % (len(texts) // 5) == len(texts) // 5 - 100:
                    helpers = [child for child in process.children() if child.name() != "java"]
                    used = (f"{_resident(worker) / 1e6:,.0f}" for worker in (process, *helpers))
                    print(f"| {done:,} | {' and '.join(used)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--documents", type=int, default=10_000)
    arguments = parser.parse_args()
    _lengths(unseen_procedures(arguments.data))
    # Memory needs more distinct texts than are held out.
    rows = procedures(arguments.data, "patents-structures", held_out=False)
    _memory([row["text"] for row in random.Random(0).sample(rows, arguments.documents)])


if __name__ == "__main__":
    main()
