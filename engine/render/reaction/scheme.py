"""A step's scheme as HTML. Whatever is unknown is drawn as a gap."""

import re
from html import escape
from pathlib import Path
from textwrap import shorten

from engine.audit.amounts import figure
from engine.document import UNNAMED, Outcome, Participant, Reaction
from engine.render.common.structure import draw_molecule

_FORMULA_DIGITS = re.compile(r"(?<=[A-Za-z)\]])\d+")
_LOOKS_LIKE_FORMULA = re.compile(r"[A-Z(\[][^\s,-]*(?<![a-z]{5})")
_SOURCE_OPENING = 90
_BASES = {"crude": "crude", "nmr": "by NMR", "gc": "by GC", "hplc": "by HPLC", "recovered": "on recovered material"}
_BESIDE_THE_MEDIUM = ("pressure", "light", "wavelength", "power", "microwave", "current", "voltage", "flow_rate")
_BOND_LENGTH = 32
_POSSIBLE_YIELD = 102  # a larger computed yield stays in the table, beside the masses that give it


def _distinct(rows: list[Participant]) -> list[Participant]:
    return list({row.smiles or row.name: row for row in reversed(rows)}.values())[::-1]


def name_html(row: Participant) -> str:
    """The name, with a formula's digits lowered."""
    name = escape(" ".join(row.name.split()), quote=False)
    is_formula = row.smiles and _LOOKS_LIKE_FORMULA.fullmatch(name) and not re.search(r"\d{3}|T3P", name)
    return _FORMULA_DIGITS.sub(r"<sub>\g<0></sub>", name) if is_formula else name


def inherited_html(markup: str, is_inherited: bool) -> str:
    return (
        f'<span class="inherited" title="From the procedure that it follows">{markup}</span>'
        if is_inherited
        else markup
    )


def _marked_name(row: Participant) -> str:
    return inherited_html(name_html(row), row.inherited)


def _gap(words: str) -> str:
    return f'<div class="unknown">{words}</div>'


def _figure(row: Participant, note: str = "") -> str:
    if row.name == UNNAMED:
        return f'<figure><div class="picture">{_gap(UNNAMED)}</div><figcaption>{note}</figcaption></figure>'
    drawing = draw_molecule(row.smiles, bond_length=_BOND_LENGTH, cxsmiles=row.cxsmiles) if row.smiles else None
    picture = drawing.svg() if drawing else _gap("Structure not known")
    caption = f'{note}<span title="{escape(row.name)}">{_marked_name(row)}</span>'
    return f'<figure><div class="picture">{picture}</div><figcaption>{caption}</figcaption></figure>'


def outcome_words(outcome: Outcome) -> str:
    """Empty for a plain isolated yield, of which the number says all."""
    if outcome.kind != "yield":
        return f"{outcome.text} {outcome.kind}"
    words = [_BASES.get(outcome.basis or "", "")]
    words += [] if outcome.steps is None else [f"over {outcome.steps or 'several'} steps"]
    return " ".join([outcome.text, *filter(None, words)]) if any(words) or outcome.value is None else ""


def _outcomes(product: Participant) -> str:
    stated = product.quantities.percent
    words = (outcome_words(o).removeprefix(o.text * bool(stated and o.span == stated.span)) for o in product.outcomes)
    return f"<small>{escape(shown)}</small>" if (shown := ", ".join(filter(None, map(str.strip, words)))) else ""


def _yield(reaction: Reaction, product: Participant) -> str:
    if stated := product.quantities.percent:
        doubted = any(
            check.kind == "yield" and not check.agrees and check.span == stated.span for check in reaction.checks
        )
        doubt = (
            f' <em class="flagged">computed {reaction.computed_yield:.0f}%</em>'
            if doubted and reaction.computed_yield
            else ""
        )
        ends = (stated.low, stated.high) if stated.low and stated.high else (stated.value,)
        return f"<strong>{'–'.join(map(figure, ends))}%{doubt}</strong>"
    if (
        reaction.computed_yield
        and reaction.computed_yield < _POSSIBLE_YIELD
        and product is reaction.playing("product")[0]
    ):
        return f'<strong><em class="computed">{reaction.computed_yield:.0f}% (computed)</em></strong>'
    return ""


def _side(figures: list[str], missing: str) -> str:
    return '<span class="plus">+</span>'.join(figures) or f'<figure><div class="picture">{_gap(missing)}</div></figure>'


def conditions_html(reaction: Reaction) -> str:
    """A temperature with the time that follows it, and "then" before whatever comes next."""
    words, previous = "", None
    for condition in reaction.conditions:
        if condition.kind in ("temperature", "time"):
            joint = ", " if (previous, condition.kind) == ("temperature", "time") else "; then "
            written = escape(condition.text.replace(" ", "\N{NO-BREAK SPACE}"))
            words += joint * bool(words) + inherited_html(written, condition.inherited)
            previous = condition.kind
    return words


def _arrow(reaction: Reaction) -> str:
    agents = _distinct([row for row in reaction.participants if row.is_agent])
    above = ", ".join(_marked_name(row) for row in agents if row.role in ("reagent", "catalyst"))
    medium = [_marked_name(row) for row in agents if "solvent" in (row.role, row.use)]
    medium += [f"under {escape(c.text)}" for c in reaction.conditions if c.kind == "atmosphere"]
    settings = [escape(c.text) for c in reaction.conditions if c.kind in _BESIDE_THE_MEDIUM]
    settings += [f"residence time {escape(c.text)}" for c in reaction.conditions if c.kind == "residence_time"]
    below = [", ".join(medium), ", ".join(settings), conditions_html(reaction)]
    cited = (condition.text for condition in reaction.conditions if condition.kind == "elsewhere")
    below += [f"<em>Conditions are elsewhere: “{escape(words)}”</em>" for words in cited if not reaction.follows]
    lines = "".join(f"<div>{line}</div>" for line in below if line) or "<em>Conditions not stated</em>"
    return (
        f'<div class="over-arrow"><div class="above">{above}</div><div class="shaft"></div>'
        f'<div class="below">{lines}</div></div>'
    )


def scheme_html(reaction: Reaction) -> str:
    products = [_figure(row, _yield(reaction, row) + _outcomes(row)) for row in reaction.playing("product")]
    if len(products) == len(reaction.participants) and not reaction.conditions:
        return f'<div class="scheme"><div class="side products">{_side(products, "")}</div></div>'
    missing = "Failed: no product" if reaction.failed else "General procedure" if reaction.template else UNNAMED
    reactants = [_figure(row) for row in _distinct(reaction.playing("reactant"))]
    return (
        f'<div class="scheme"><div class="side reactants">{_side(reactants, "Reactant not named")}</div>'
        f'<div class="side products">{_arrow(reaction)}{_side(products, missing)}</div></div>'
    )


def reaction_style() -> str:
    return Path(__file__).with_name("reaction.css").read_text(encoding="utf-8")


def source_html(text: str, reaction: Reaction) -> str:
    """The procedure that the reaction follows, in the document's own words."""
    if not reaction.follows:
        return ""
    words = " ".join(reaction.follows.of(text).split())
    opening = shorten(words, _SOURCE_OPENING, placeholder=" …")
    return f'<details class="source"><summary>Follows “{escape(opening)}”</summary><p>{escape(words)}</p></details>'
