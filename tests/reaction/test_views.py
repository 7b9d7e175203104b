"""The flow, and the views and files that are made from a reaction."""

import csv
import io
import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from rdkit import Chem
from rdkit.Chem import rdChemReactions

from engine.document import Document, Mention, Reaction, Relation
from engine.render.audit.checks import flags_html
from engine.render.reaction import reaction_files, reagent_table
from engine.render.reaction.flow_diagram import flow_html
from engine.render.reaction.material_flow import Stage, material_flow
from engine.render.reaction.scheme import scheme_html
from engine.spans import Span

HOSTILE = '=$$$$<img src=x onerror="alert(1)">'


@pytest.fixture(scope="module")
def acylation(step):
    return step(
        "«Aniline» (0.93 g), «acetic anhydride» (1.2 g) and «K2CO3» (1.4 g) in «THF» (9 mL) were stirred for 1 h at "
        "20 °C and evaporated to give «acetanilide» (1.08 g, 95%)."
    )


def renamed(reaction, name):
    return replace(reaction, participants=tuple(replace(row, name=name) for row in reaction.participants))


def soup(markup):
    return BeautifulSoup(markup, "html.parser")


def test_the_scheme_has_structures_conditions_and_both_yields(acylation):
    scheme = soup(scheme_html(acylation))
    assert len(scheme.select(".reactants svg")) == 2
    assert scheme.select_one(".above").decode_contents() == "K<sub>2</sub>CO<sub>3</sub>"
    assert [line.text.split() for line in scheme.select(".below div")] == [["THF"], ["20", "°C,", "1", "h"]]
    assert scheme.select_one(".products strong").text == "95% computed 80%"


def test_the_scheme_shows_gaps(step):
    scheme = soup(scheme_html(step("«3a» (1 g) was stirred with «bromine» (1 g) to give a solid (1.2 g, 80%).")))
    assert [gap.text for gap in scheme.select(".unknown")] == ["Structure not known", "Product not named"]


def test_the_table_marks_what_was_computed(acylation):
    first = soup(reagent_table.table_html(acylation)).select_one("tbody tr")
    assert [value.text for value in first.select("span")] == ["0.93 g"]
    assert [value.text for value in first.select(".computed")] == ["93.13", "9.99 mmol", "1.00"]


def test_markup_in_a_name_stays_text(acylation):
    hostile = renamed(acylation, HOSTILE)
    hostile = replace(hostile, checks=tuple(replace(check, message=HOSTILE) for check in hostile.checks))
    for view in (scheme_html, reagent_table.table_html, lambda reaction: flags_html("", reaction)):
        page = soup(view(hostile))
        assert not page.select("img")
        assert HOSTILE in page.text


def test_rdkit_reads_the_files_back(acylation):
    for read in (
        rdChemReactions.ReactionFromSmiles(reaction_files.reaction_smiles(acylation)),
        rdChemReactions.ReactionFromRxnBlock(reaction_files.rxn_file(acylation)),
    ):
        assert (read.GetNumReactantTemplates(), read.GetNumProductTemplates()) == (2, 1)
        assert read.GetNumAgentTemplates() >= 2
        assert Chem.MolToSmiles(read.GetProductTemplate(0)).count("N") == 1
    sdf = reaction_files.sdf_file(renamed(acylation, "$$$$\nname")).encode()
    roles = [molecule.GetProp("role") for molecule in Chem.ForwardSDMolSupplier(io.BytesIO(sdf))]
    assert roles == ["reactant", "reactant", "reagent", "solvent", "product"]


def test_the_csv_says_what_was_computed_and_runs_no_formula(acylation):
    rows = list(csv.DictReader(reaction_files.csv_file(renamed(acylation, HOSTILE)).decode("utf-8-sig").splitlines()))
    assert (rows[0]["grams"], rows[0]["computed"], rows[0]["limiting"]) == ("0.93", "millimoles equivalents", "yes")
    assert (rows[-1]["stated_yield"], rows[-1]["computed_yield"]) == ("95.0", "80.0")
    assert not rows[0]["name"].startswith("=")


def test_the_flow_follows_the_relations():
    text = "A flask held <b>acid</b> and amine. The mixture was washed with brine. The layer was dried."
    phrases = ["A flask", "<b>acid</b>", "amine", "The mixture", "brine", "The layer"]
    mentions = [Mention(id, (Span(text.index(p), text.index(p) + len(p)),)) for id, p in enumerate(phrases)]
    links = [("contained", 0, 1), ("reaction_associated", 3, 0), ("reaction_associated", 3, 2)]
    links += [("work_up", 5, 3), ("work_up", 5, 4)]
    document = Document(text=text, mentions=tuple(mentions), relations=tuple(Relation(*link, 1.0) for link in links))
    mixture, layer = stages = material_flow(document, Span(0, len(text)))
    assert ([mention.id for mention, _ in mixture.added], mixture.vessel.id) == ([1, 2], 0)
    assert (layer.added, layer.follows) == (((mentions[4], "used_on"),), ((0, "work_up"),))
    page = soup(flow_html(text, Reaction(span=Span(0, len(text))), stages))
    assert not page.select("b")
    assert page.select_one('p[data-quote="4"]').text == "The mixture was washed with brine."


@settings(derandomize=True, max_examples=200)
@given(st.integers(1, 60), st.integers(1, 999), st.sampled_from(["mg", "mL", "°C"]), st.integers(0, 30))
def test_a_flow_label_is_never_cut_through_a_number(lead, number, unit, trail):
    text = f"{'x' * lead} ({number} {unit}, 0.25 mmol) {'y' * trail}"
    whole = Mention(0, (Span(0, len(text)),))
    page = soup(flow_html(text, Reaction(span=Span(0, len(text))), [Stage(whole, (), (), None)]))
    label = page.select_one(".stage text").text
    assert set(re.findall(r"[\d.]+(?: [^\s,)…]+)?", label)) <= {f"{number} {unit}", "0.25 mmol"}


def test_the_table_shows_loadings_ranges_and_looked_up_densities(step):
    reaction = step(
        "«Phenol» (0.94 g), «benzyl bromide» (1.3 mL) and «KI» (17 mg) were stirred in «DMF» to give "
        "«(benzyloxy)benzene» (1.5-1.6 g, 82-87% over two steps)."
    )
    words = soup(reagent_table.table_html(reaction)).text
    assert [
        part for part in ("1 mol%", "1.438 g/mL†", "1.5–1.6 g", "82–87%", "over 2 steps") if part not in words
    ] == []
