"""One chemical as an HTML card: its structure, where that came from, its caveats and its types."""

import re
from collections.abc import Iterable, Mapping
from html import escape

from rdkit.Chem import rdMolDescriptors

from engine.chemistry.molecules import parse
from engine.document import Chemical, Kind, Source
from engine.entity_typing.functions import function_of
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.structure_rules import atoms_behind
from engine.render.common import palette
from engine.render.common.phrases import phrase, shorten
from engine.render.common.structure import Drawing, draw_molecule
from engine.render.molecule.attention_figure import segments, shades_of
from engine.render.molecule.attention_view import AttentionView

SOURCES: dict[Source, str] = {
    "reagents": "the reagent table",
    "user_table": "your own reagent table",
    "opsin": "the name, read by OPSIN",
    "synonyms": "the offline synonym table",
    "drugbank": "DrugBank's name, with its structure from ChEMBL or Wikipedia",
    "wikipedia": "Wikipedia",
    "formula": "the formula",
    "identifier": "the SMILES or InChI in the text",
    "pubchem": "PubChem",
    "coreference": "another place in the text",
    "drawing": "the ChemDraw drawing in the file",
    "user": "your correction",
}
_WHY_NO_STRUCTURE: dict[Kind, str] = {
    "class": "A class of compounds, so it has no single structure.",
    "polymer": "A polymer, so it has no single structure.",
    "material": "A material, so it has no single structure.",
    "mixture": "A mixture, so it has no single structure.",
    "reference": "No structure: the text gives no readable name for this compound.",
}
_SIZE = (340, 200)


def why_no_structure(chemical: Chemical) -> str:
    return escape(chemical.note or _WHY_NO_STRUCTURE.get(chemical.kind, "No structure: this name could not be read."))


def caveats(chemical: Chemical) -> list[str]:
    """What a reader must know before trusting the drawing."""
    if not chemical.smiles:
        return []
    note = chemical.note or ""
    flags = [
        (chemical.representative, "structure is only", "representative"),
        (chemical.ambiguous, "name is", "ambiguous"),
    ]
    unsaid = [f"The {subject} {word}." for applies, subject, word in flags if applies and word not in note]
    return [*unsaid, note] if note else unsaid


def is_a_name(chemical: Chemical) -> bool:
    """Whether its parts may stand for atoms, as those of a SMILES or of a bare label do not."""
    is_smiles = chemical.name == chemical.smiles or (chemical.source == "user" and parse(chemical.name) is not None)
    return chemical.source != "identifier" and not is_smiles and any(map(str.isalpha, chemical.name))


def grounded_text(chemical: Chemical) -> str:
    """The chemist's own words, or for a label or a corrected name, the name that gave the structure."""
    return chemical.name if chemical.origin or chemical.source in ("user", "coreference") else chemical.text


def chemical_card(
    text: str,
    chemical: Chemical,
    parts: AttentionView | None = None,
    looked: Mapping[str, Iterable[float]] | None = None,
) -> str:
    """`parts` is the attention of its name, and `looked` that of each type on its atoms.

    html_report.css shows a confirmed type's atoms while it is pointed at, and the app's script does so for the parts.
    """
    drawing = (
        draw_molecule(chemical.smiles, *_SIZE, bond_length=42, cxsmiles=chemical.cxsmiles) if chemical.smiles else None
    )
    warning, title = escape(" ".join(caveats(chemical))), escape(shorten(chemical.text, 200))
    in_parts = _in_parts(parts) if parts else None
    is_own = grounded_text(chemical) == chemical.text
    figure = _figure(chemical, drawing, looked or {}, has_parts=bool(parts)) if drawing else ""
    pieces = [
        f'<article class="card" style="--hue:{palette.type_colour(palette.leading_type(chemical))}">',
        f"<h3>{in_parts if in_parts and is_own else title}</h3>",
        _origin(text, chemical, None if is_own else in_parts),
        figure or f'<p class="absent">{why_no_structure(chemical)}</p>',
        f'<p class="caveat">{warning}</p>' if warning else "",
        _types(chemical, drawing, is_looked=bool(looked)),
        _facts(chemical),
        _description(chemical),
        "</article>",
    ]
    return "".join(pieces)


def _in_parts(view: AttentionView) -> str:
    pieces = segments(view.attention.description, view.words)
    return "".join(
        escape(words) if n is None else f'<span data-part="{n}" tabindex="0">{escape(words)}</span>'
        for words, n in pieces
    )


def _origin(text: str, chemical: Chemical, in_parts: str | None) -> str:
    if chemical.origin is None:
        return f'<p class="origin">drawn as <b>{in_parts}</b></p>' if in_parts else ""
    name = in_parts or escape(shorten(phrase(text, [chemical.origin]), 200))
    where = "earlier" if chemical.origin.start < chemical.start else "later"
    return f'<p class="origin">refers to <b>{name}</b>, named {where} in the text</p>'


def _figure(chemical: Chemical, drawing: Drawing, looked: Mapping[str, Iterable[float]], *, has_parts: bool) -> str:
    layers, rules = [], []
    for number, type_id in enumerate(chemical.confirmed):
        colour = palette.type_colour(type_id)
        if type_id in looked:
            patch = drawing.shading(shades_of(looked[type_id]), colour)
        else:
            patch = drawing.highlight(atoms_behind(chemical.smiles or "", type_id), colour)
        layers.append(f'<div data-layer="{number}">{drawing.frame(patch)}</div>')
        pill = f'[data-type="{number}"]'
        pointed = f":has({pill}:hover), :has({pill}:focus):not(:has([data-type]:hover))"
        rules.append(f'.card:is({pointed}) [data-layer="{number}"] {{ visibility: visible; }}')
    caption = '<figcaption class="attention">Point at a part of the name, or at an atom</figcaption>' * has_parts
    if has_parts:
        layers.append(f'<div class="attention atoms">{drawing.frame(drawing.shading([0] * len(drawing.atoms)))}</div>')
    return (
        f'<style>{"".join(rules)}</style><figure><div class="layers" role="img" aria-label="Structure">'
        f'{"".join(layers)}<div class="structure">{drawing.svg()}</div></div>{caption}</figure>'
    )


def _types(chemical: Chemical, drawing: Drawing | None, *, is_looked: bool) -> str:
    def pill(type_id: str) -> str:
        confirmed = type_id in chemical.confirmed
        lights = f' tabindex="0" data-type="{chemical.confirmed.index(type_id)}"' if confirmed and drawing else ""
        score = chemical.scores.get(type_id)
        said = score is not None and type_id not in used_as and (not confirmed or type_id in chemical.predicted)
        confidence = f' <small title="The model\'s confidence">{score:.0%}</small>' if said else ""
        definition = escape(TYPES[type_id].definition) if type_id in TYPES else ""
        return (
            f'<li{lights} title="{definition}" style="--hue:{palette.type_colour(type_id)}">'
            f"{escape(palette.type_name(type_id))}{confidence}</li>"
        )

    used_as = [type_id for type_id in chemical.types[:1] if type_id == function_of(chemical)]
    hint = "point at one to see where the model looked" if is_looked else "point at one to see its atoms"
    groups = {
        "Usually used as": used_as,
        f"Confirmed by the structure <span>{hint}</span>": [
            type_id for type_id in chemical.types if type_id in chemical.confirmed
        ],
        "Predicted from the text": [
            type_id for type_id in chemical.types if type_id not in (*chemical.confirmed, *used_as)
        ],
    }
    return "".join(
        f'<h4>{heading}</h4><ul class="types">{"".join(map(pill, members))}</ul>'
        for heading, members in groups.items()
        if members
    )


def _facts(chemical: Chemical) -> str:
    molecule = parse(chemical.smiles) if chemical.smiles else None
    if molecule is None:
        return ""
    atoms, charge = re.findall(r"([^+-]*)(.*)", rdMolDescriptors.CalcMolFormula(molecule))[0]
    facts = {
        "Formula": re.sub(r"\d+", r"<sub>\g<0></sub>", atoms) + f"<sup>{charge[1:]}{charge[:1]}</sup>",
        "SMILES": f"<code>{escape(chemical.smiles or '')}</code>",
        "From": SOURCES[chemical.source] if chemical.source else "",
    }
    return f"<dl>{''.join(f'<dt>{term}</dt><dd>{value}</dd>' for term, value in facts.items() if value)}</dl>"


def _description(chemical: Chemical) -> str:
    if not chemical.description:
        return ""
    source, url = chemical.description_source or "", chemical.description_url or ""
    own = {"composed": "Composed from the name and structure", "reagents": "Model-written", "user_table": "Your table"}
    credit = own.get(source) or escape(source)
    if url.startswith(("https://", "http://")):
        credit = f'<a href="{escape(url)}" target="_blank" rel="noreferrer">{credit}</a>, through PubChem'
    return f'<p class="description">{escape(chemical.description)} <cite>{credit}</cite></p>'
