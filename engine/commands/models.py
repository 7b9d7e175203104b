"""List the typing models and anaphora resolvers, each default first."""

import argparse
import json
import sys


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], help="default: text at a terminal, json when piped")


def available() -> dict[str, list[str]]:
    from engine.anaphora.resolvers import resolver_names
    from engine.entity_typing.variants import variant_names

    return {"typing": variant_names(), "anaphora": resolver_names()}


def run(arguments: argparse.Namespace) -> int:
    models = available()
    if arguments.format == "text" or (not arguments.format and sys.stdout.isatty()):
        for kind, names in models.items():
            print(f"--{kind}: {', '.join(name + ' (default)' * (name == names[0]) for name in names)}")
    else:
        print(json.dumps(models))
    return 0
