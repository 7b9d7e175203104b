"""Show the cross-modal attention between one molecule and its description."""

from __future__ import annotations

import argparse
import json
import sys
from typing import TYPE_CHECKING

import msgspec

from engine.entity_typing.variants import DEFAULT
from engine.errors import ChemLensError

if TYPE_CHECKING:
    from engine.entity_typing.attention import Attention
    from engine.render.molecule.attention_view import AttentionView, Side


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("molecule", metavar="NAME_OR_SMILES", help="- reads JSON Lines of smiles and description")
    parser.add_argument("--description", metavar="TEXT", help="default: the reagent table's, or a composed one")
    parser.add_argument("--format", choices=["json", "svg"], default="json", help="default: json")
    parser.add_argument("--typing", default=DEFAULT, metavar="NAME", help="the typing model (default: %(default)s)")
    parser.add_argument("--head", type=int, metavar="N", help="one head, from 1 (default: their mean)")
    figure = parser.add_argument_group("for --format svg")
    figure.add_argument("--direction", choices=["word_to_atom", "atom_to_word"], default="word_to_atom")
    focus = figure.add_mutually_exclusive_group()
    focus.add_argument("--word", help="shade the atoms for this word (default: the most sharply focused)")
    focus.add_argument("--atom", type=int, metavar="N", help="shade the words for this atom, from 1")


def _attended(smiles: str, description: str, arguments: argparse.Namespace) -> tuple[Attention, int | None]:
    from engine.entity_typing.attention import attend

    attention = attend(smiles, description, arguments.typing)
    if attention.cut:
        print(f"The model read only the first {len(attention.words)} words of the description.", file=sys.stderr)
    return attention, None if arguments.head is None else _index(arguments.head, attention.heads, "head")


class _Row(msgspec.Struct):
    smiles: str
    description: str


def _run_on_lines(arguments: argparse.Namespace) -> int:
    """A bad line gives an error in its place."""
    from engine.entity_typing.loading import load_model

    if arguments.format != "json":
        raise ChemLensError("Standard input gives a line of JSON for each molecule; leave out --format svg.")
    load_model(arguments.typing)
    has_failed = False
    for number, line in enumerate(filter(bytes.strip, sys.stdin.buffer), 1):
        try:
            row = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=_Row)
            output = _json(*_attended(row.smiles, row.description, arguments), arguments.typing)
        except (msgspec.DecodeError, UnicodeError, ChemLensError) as error:
            remedy = "" if isinstance(error, ChemLensError) else '; give {"smiles": ..., "description": ...}.'
            has_failed, output = True, json.dumps({"id": number, "error": f"Line {number}: {error}{remedy}"})
        sys.stdout.buffer.write(output.encode() + b"\n")
        sys.stdout.buffer.flush()
    return int(has_failed)


def run(arguments: argparse.Namespace) -> int:
    if arguments.molecule == "-":
        return _run_on_lines(arguments)
    from engine.linking.descriptions import with_whole_name
    from engine.linking.linker import link_input

    link = link_input(arguments.molecule)

    from engine.render.molecule.attention_view import AttentionView

    description = with_whole_name(link) if arguments.description is None else arguments.description
    attention, head = _attended(link.smiles or "", description, arguments)
    if link.note:
        print(link.note, file=sys.stderr)
    view = AttentionView(attention, head, arguments.direction, link.cxsmiles)
    output = (
        view.svg(*_focus(view, arguments)) if arguments.format == "svg" else _json(attention, head, arguments.typing)
    )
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
    words = (
        words if arguments.word.casefold() in words else [word.rpartition("-")[2] for word in words]
    )  # less its locant
    if arguments.word.casefold() not in words:
        raise ChemLensError(f"'{arguments.word}' is not a word of the description; choose one, such as '{words[-1]}'.")
    return "word", words.index(arguments.word.casefold())


def _json(attention: Attention, head: int | None, variant: str) -> str:
    return json.dumps(
        {
            "smiles": attention.smiles,
            "description": attention.description,
            "words": attention.words,
            "word_to_atom": attention.word_to_atom(head).tolist(),
            "on_atoms": attention.on_atoms(head).tolist(),
            "atom_to_word": attention.atom_to_word(head).tolist(),
            "brackets": attention.brackets,
            "bracket_to_atom": attention.bracket_to_atom(head).tolist(),
            "crossing": attention.crossing(head)._asdict(),
            "typing": variant,
            "taught_alignment": attention.taught,
        }
    )
