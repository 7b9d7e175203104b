"""The `chemlens` command. Command modules import the engine only when they run, so `--help` is instant."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from engine.errors import ChemLensError

# Each module in engine/commands has a docstring (its help), `configure(parser)` and `run(arguments) -> exit status`.
_COMMANDS = ["analyze", "check", "attention", "models"]
_GROUPS = {
    "train": ("Rebuild a checkpoint.", ["all", "reader", "typing"]),
    "compile": ("Rebuild a shipped table.", ["names"]),
    "evaluate": (
        "Reproduce a published figure.",
        [
            "typing",
            "anaphora",
            "heads",
            "detection",
            "linking",
            "drugs",
            "reactions",
            "documents",
            "spectra",
            "audit",
            "grounding",
            "alignment",
        ],
    ),
}


def _add_command(commands: argparse._SubParsersAction, name: str, module_name: str) -> None:
    module = import_module(f"engine.commands.{module_name}")
    parser = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
    module.configure(parser)
    parser.set_defaults(run=module.run)


def _parser() -> argparse.ArgumentParser:
    from engine.commands import app

    parser = argparse.ArgumentParser(prog="chemlens", description="With no command, starts the app on 127.0.0.1.")
    app.configure(parser)
    parser.set_defaults(run=app.run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in _COMMANDS:
        _add_command(commands, name, name)
    for group, (summary, names) in _GROUPS.items():
        members = commands.add_parser(group, help=summary, description=summary).add_subparsers(required=True)
        for name in names:
            _add_command(members, name, f"{group}_{name}")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except ChemLensError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Otherwise Python reports the closed pipe again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
