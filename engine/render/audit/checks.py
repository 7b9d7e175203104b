"""Checks as HTML, each with its sum and its place in the text."""

from collections.abc import Iterable, Sequence
from html import escape

from engine.document import Check, CheckKind, Reaction
from engine.render.common.tiles import in_context

TITLES: dict[CheckKind, str] = {
    **{"identity": "Identity", "drawing": "Drawing", "identifier": "SMILES or InChI", "duplicate": "Peak list"},
    **{"label": "Label", "formula": "Formula", "ion": "Ion", "calculated_mass": "Calculated mass"},
    **{"found_mass": "Found mass", "protons": "¹H count", "carbons": "¹³C count", "analysis": "Elemental analysis"},
    **{"yield": "Yield", "amount": "Amount", "weight": "Weight", "volume": "Volume", "equivalents": "Loading"},
}


def headline(check: Check) -> str:
    return f"{TITLES[check.kind]} {check.verdict}."


def reasons(check: Check) -> str:
    return check.message + (f" It would agree if {check.assumption}." if check.assumption else "")


def check_html(text: str, check: Check) -> str:
    place = "" if check.agrees else f"<blockquote>{in_context(text, check.span)}</blockquote>"
    return f"<b>{headline(check)}</b> {escape(reasons(check))}{place}"


def _list(items: Iterable[str], style: str) -> str:
    listed = "".join(f"<li>{item}</li>" for item in items)
    return f'<ul class="{style}">{listed}</ul>' if listed else ""


def flags_html(text: str, reaction: Reaction) -> str:
    incomplete = [f"<b>Incomplete.</b> {escape(reaction.incomplete)}"] if reaction.incomplete else []
    return _list([*incomplete, *(check_html(text, check) for check in reaction.checks if not check.agrees)], "flags")


def agreements_html(checks: Sequence[Check]) -> str:
    agreeing = [check_html("", check) for check in checks if check.agrees]
    if not checks:
        return '<p class="legend">The text gives no pair of numbers that can be checked against each other.</p>'
    summary = "1 check agrees" if len(agreeing) == 1 else f"{len(agreeing)} checks agree"
    return f"<details><summary>{summary}</summary>{_list(agreeing, 'agreements')}</details>" if agreeing else ""
