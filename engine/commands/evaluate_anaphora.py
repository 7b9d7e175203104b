"""Score a resolver on ChEMU-Ref's JSON Lines or on a folder of brat files."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from engine.commands.scores_file import add_output, write_scores

if TYPE_CHECKING:
    from engine.evaluation.anaphora_records import AnaphoraScores, Score


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="a JSON Lines file, a brat folder, or the folder that holds chemu-ref/")
    parser.add_argument("--anaphora", default="neural", metavar="NAME", help="the resolver (default: neural)")
    parser.add_argument(
        "--spacing",
        choices=["typed", "tokens"],
        default="typed",
        help="join ChEMU-Ref's tokens as people type (default), or with a space after each",
    )
    parser.add_argument("--tuning", action="store_true", help="score the slice of the training set that is held out")
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from engine.datasets.chemu import is_tuning
    from engine.evaluation.anaphora import evaluate, load_snippets
    from engine.files.formats import read_bytes

    data: Path = arguments.data
    if (data / "chemu-ref").is_dir():
        data = data / "chemu-ref" / ("train.jsonl" if arguments.tuning else "dev.jsonl")
    paths = [path for path in data.iterdir() if path.suffix.lower() in (".txt", ".ann")] if data.is_dir() else [data]
    snippets = load_snippets({str(path): read_bytes(path) for path in paths}, as_typed=arguments.spacing == "typed")
    if arguments.tuning:
        snippets = list(filter(is_tuning, snippets))
    with tqdm(total=len(snippets), unit=" snippets", disable=None, leave=False) as bar:
        scores, _ = evaluate(
            snippets,
            arguments.anaphora,
            split=data.stem + " (tuning slice)" * arguments.tuning,
            spacing="original" if data.is_dir() else arguments.spacing,
            progress=lambda done, total: bar.update(),
        )
    print(_report(scores))
    write_scores(scores, arguments.output)
    return 0


def _report(scores: AnaphoraScores) -> str:
    tables = {
        "Relations, surface": scores.surface,
        "Relations, closed": scores.closed,
        "Relations, relaxed": scores.relaxed,
        "Anaphors": scores.anaphors,
        "Anaphors, relaxed": scores.anaphors_relaxed,
        "Candidate mentions": scores.candidates,
    }
    lines = [f"{scores.resolver} on {scores.split}: {scores.snippets} snippets, spacing: {scores.spacing}"]
    for title, table in tables.items():
        lines += ["", f"{title:<22}{'P':>7}{'R':>7}{'F1':>7}{'95% interval':>15}{'gold':>7}"]
        lines += [_row(name, score) for name, score in table.items()]
    lines += ["", "Gold (down), predicted" + "".join(f"{name[:11]:>13}" for name in scores.confusion)]
    lines += [f"{name:<22}" + "".join(f"{n:>13}" for n in row.values()) for name, row in scores.confusion.items()]
    return "\n".join(lines)


def _row(name: str, score: Score) -> str:
    bounds = "{:.1f}-{:.1f}".format(*score.interval)
    return f"{name:<22}{score.precision:>7.2f}{score.recall:>7.2f}{score.f1:>7.2f}{bounds:>15}{score.gold:>7}"
