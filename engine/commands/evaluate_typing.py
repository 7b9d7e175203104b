"""Score a typing model on a file in CHEMET's format."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from engine.commands.scores_file import add_output, write_scores
from engine.entity_typing.variants import DEFAULT

if TYPE_CHECKING:
    from engine.evaluation.typing_records import Score, TypingScores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="a JSON or JSON Lines file, or the folder that holds chemet/dev.json")
    parser.add_argument("--typing", default=DEFAULT, metavar="NAME", help="the model (default: %(default)s)")
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from engine.datasets.chemet import load_sentences
    from engine.evaluation.typing import evaluate, unscored_labels
    from engine.files.formats import read_bytes

    path = arguments.data / "chemet" / "dev.json" if arguments.data.is_dir() else arguments.data
    sentences = load_sentences(str(path), read_bytes(path))
    if warning := unscored_labels(sentences):
        print(warning, file=sys.stderr)
    with tqdm(total=len(sentences), unit=" sentences", disable=None, leave=False) as bar:
        scores, _ = evaluate(sentences, arguments.typing, split=path.stem, progress=lambda done, total: bar.update())
    print(_report(scores))
    write_scores(scores, arguments.output)
    return 0


def _report(scores: TypingScores) -> str:
    title = f"{scores.variant} on {scores.split}"
    groups = {"all": scores.overall, "linked": scores.linked, "unlinked": scores.unlinked}
    lines = [title, scores.protocol, ""]
    lines.append(f"{'Mentions':<10}{'count':>6}{'P':>7}{'R':>7}{'micro-F1 (95%)':>22}{'accuracy (95%)':>22}")
    lines += [_row(name, score) for name, score in groups.items()]
    lines += ["", f"{'Type':<34}{'gold':>6}{'P':>7}{'R':>7}{'F1':>7}"]
    lines += [
        f"{type_id:<34}{score.gold:>6}{score.precision:>7.1f}{score.recall:>7.1f}{score.f1:>7.1f}"
        for type_id, score in scores.per_type.items()
    ]
    return "\n".join(lines)


def _row(name: str, score: Score) -> str:
    f1 = "{:.1f} ({:.1f}-{:.1f})".format(score.micro_f1, *score.micro_f1_interval)
    accuracy = "{:.1f} ({:.1f}-{:.1f})".format(score.accuracy, *score.accuracy_interval)
    return f"{name:<10}{score.mentions:>6}{score.precision:>7.1f}{score.recall:>7.1f}{f1:>22}{accuracy:>22}"
