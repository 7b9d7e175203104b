"""A document's compounds and findings as HTML, each leading to its place."""

from collections.abc import Iterable
from html import escape

from engine.audit.findings import Finding
from engine.document import Check, Document
from engine.overview import Made, yield_of
from engine.render.audit.checks import check_html
from engine.render.common.phrases import shorten
from engine.render.overview.links import Linker
from engine.render.overview.routes import picture

_BOND_LENGTH = 17


def checks_of(made: Made) -> tuple[Check, ...]:
    """Those of the entry that makes it."""
    return made.step.reaction.checks if made.step else ()


def _state(checks: tuple[Check, ...]) -> str:
    failed = sum(not check.agrees and not check.assumption for check in checks)
    assumed = sum(bool(check.assumption) for check in checks)
    words = [f"{failed} not agreeing"] * bool(failed) + [f"{assumed} only on an assumption"] * bool(assumed)
    if words:
        return f'<em class="flagged">{", ".join(words)}</em>'
    return f"{len(checks)} agree{'s' * (len(checks) == 1)}" if checks else "<small>nothing to check</small>"


def _row(made: Made, link: Linker, has_molecule_page: bool) -> str:
    compound, step = made
    percent = yield_of(step) if step else None
    is_computed = step and step.product and not step.product.quantities.percent
    links = [f"<a {link('read', compound.span.start)}>Read</a>"]
    links += [f"<a {link('reaction', step.reaction.span.start)}>Reaction</a>"] if step else []
    links += [f"<a {link('molecule', compound.span.start)}>Molecule</a>"] * bool(compound.smiles and has_molecule_page)
    cells = (
        f"<b>{escape(', '.join(compound.labels[:3]))}</b>",
        picture(compound.smiles, compound.cxsmiles, _BOND_LENGTH),
        escape(shorten(max(compound.names, key=len), 250)),
        "" if percent is None else f'<em class="computed">{percent:.0f}%</em>' if is_computed else f"{percent:.3g}%",
        _state(checks_of(made)),
        " ".join(links),
    )
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def compounds_html(rows: Iterable[Made], link: Linker, *, has_molecule_page: bool = True) -> str:
    head = "".join(f"<th>{word}</th>" for word in ("Label", "Structure", "Name", "Yield", "Checks", "Open"))
    body = "".join(_row(made, link, has_molecule_page) for made in rows)
    return f'<table class="made"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def findings_html(document: Document, found: Iterable[Finding], link: Linker) -> str:
    def item(check: Check, reaction: int | None, subject: str) -> str:
        links = f"<a {link('read', check.span.start)}>Read</a>"
        if reaction is not None:
            links += f" <a {link('reaction', document.reactions[reaction].span.start)}>Reaction</a>"
        title = f"<b>{escape(shorten(subject, 120))}</b>"
        return f'<li><div class="subject">{title} {links}</div>{check_html(document.text, check)}</li>'

    return f'<ul class="flags">{"".join(item(*finding) for finding in found)}</ul>'
