"""Show the cross-modal attention between one molecule and its description."""

from __future__ import annotations

import argparse
import json
import sys
from typing import TYPE_CHECKING

from engine.errors import ChemLensError

if TYPE_CHECKING:
    from engine.render.molecule.attention_view import AttentionView, Side


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("molecule", metavar="NAME_OR_SMILES")
    parser.add_argument("--description", metavar="TEXT", help="default: the reagent table's, or a composed one")
    parser.add_argument("--format", choices=["json", "svg"], default="json", help="default: json")
    parser.add_argument("--typing", default="tuned", metavar="NAME", help="the typing model (default: tuned)")
    parser.add_argument("--head", type=int, metavar="N", help="one head, from 1 (default: their mean)")
    figure = parser.add_argument_group("for --format svg")
    figure.add_argument("--direction", choices=["word_to_atom", "atom_to_word"], default="word_to_atom")
    focus = figure.add_mutually_exclusive_group()
    focus.add_argument("--word", help="shade the atoms for this word (default: the most sharply focused)")
    focus.add_argument("--atom", type=int, metavar="N", help="shade the words for this atom, from 1")


def run(arguments: argparse.Namespace) -> int:
    from engine.linking.linker import link_input

    link = link_input(arguments.molecule)

    from engine.entity_typing.attention import attend
    from engine.render.molecule.attention_view import AttentionView

    description = link.description if arguments.description is None else arguments.description
    attention = attend(link.smiles or "", description or "", arguments.typing)
    head = None if arguments.head is None else _index(arguments.head, attention.heads, "head")
    if link.note:
        print(link.note, file=sys.stderr)
    if attention.cut:
        print(f"The model read only the first {len(attention.words)} words of the description.", file=sys.stderr)
    view = AttentionView(attention, head, arguments.direction, link.cxsmiles)
    output = view.svg(*_focus(view, arguments)) if arguments.format == "svg" else _json(view, arguments.typing)
    sys.stdout.buffer.write(output.encode() + b"\n")
    return 0


def _index(number: int, count: int, noun: str) -> int:
    if not 1 <= number <= count:
        raise ChemLensError(f"There is no {noun} {number}; choose one from 1 to {count}.")
    return number - 1


def _focus(view: AttentionView, arguments: argparse.Namespace) -> tuple[Side, int]:
    if arguments.atom is not None:
        return "atom", _index(arguments.atom, len(view.names["atom"]), "atom")
    if arguments.word is None:
        return "word", view.sharpest_word
    words = [word.casefold() for word in view.names["word"]]
    if arguments.word.casefold() not in words:
        raise ChemLensError(f"'{arguments.word}' is not a word of the description; choose one, such as '{words[-1]}'.")
    return "word", words.index(arguments.word.casefold())


def _json(view: AttentionView, variant: str) -> str:
    attention = view.attention
    return json.dumps(
        {
            "smiles": attention.smiles,
            "description": attention.description,
            "words": attention.words,
            "word_to_atom": attention.word_to_atom(view.head).tolist(),
            "atom_to_word": attention.atom_to_word(view.head).tolist(),
            "crossing": attention.crossing(view.head)._asdict(),
            "typing": variant,
            "taught_alignment": attention.taught,
        }
    )
