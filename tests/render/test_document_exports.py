import csv
import io

import pytest
from msgspec.structs import replace
from rdkit import Chem
from rdkit.Chem import rdChemReactions

from engine import ChemLensError, analyze, export
from engine.cli import main
from engine.render.reaction import reagent_table, scheme

TEXT = (
    "General Procedure A. The amine (1.0 mmol) and Ac2O (1.1 equiv) were stirred in DCM at 0 °C for 2 h <b>.\n\n"
    "Acetanilide (2). By General Procedure A from aniline (93 mg, 1.0 mmol). White solid (120 mg, 89%).\n\n"
    "N-Ethylaniline (3). Amide 2 (120 mg) was reduced with LiAlH4 (80 mg) in THF to give 3 (90 mg)."
)


@pytest.fixture(scope="module")
def document():
    return analyze(TEXT, id="=my paper")


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_row_for_each_reaction(document):
    template, amide, _ = rows(export(document, "reactions-csv"))
    assert (template["kind"], template["unknown"], template["id"]) == ("template", "amine", "'=my paper")
    assert {column: amide[column] for column in ("labels", "reactants", "temperature", "yield", "follows")} == {
        "labels": "2",
        "reactants": "aniline | Ac2O",
        "temperature": "0 °C",
        "yield": "89",
        "follows": "1",
    }
    assert amide["inherited"] == "Ac2O | DCM"


def test_reaction_smiles_are_only_of_whole_reactions(document):
    lines = [line.split("\t") for line in export(document, "reaction-smiles").splitlines()]
    assert [name for _, name in lines] == ["=my_paper:2", "=my_paper:3"]
    assert rdChemReactions.ReactionFromSmarts(lines[0][0], useSmiles=True).GetNumReactantTemplates() == 2


def test_compounds_as_csv_and_sdf(document):
    table = rows(export(document, "compounds-csv"))
    amide = next(row for row in table if row["labels"] == "2")
    assert (amide["name"], amide["made_in"], amide["used_in"]) == ("Acetanilide", "2", "3")
    molecules = list(Chem.ForwardSDMolSupplier(io.BytesIO(export(document, "compounds-sdf").encode())))
    assert [molecule.GetProp("name") for molecule in molecules] == [row["name"] for row in table]


def test_an_analysis_saved_without_compounds_still_exports_them(document):
    assert export(replace(document, compounds=()), "compounds-csv") == export(document, "compounds-csv")


def test_an_unknown_format_is_refused(document):
    with pytest.raises(ChemLensError, match="reactions-csv"):
        export(document, "xlsx")


def test_the_command_chooses_sdf_by_the_files_ending(tmp_path):
    (tmp_path / "paper.txt").write_text(TEXT, encoding="utf-8")
    assert main(["analyze", str(tmp_path / "paper.txt"), "-o", str(tmp_path / "out.sdf")]) == 0
    assert "Acetanilide" in [molecule.GetProp("name") for molecule in Chem.SDMolSupplier(str(tmp_path / "out.sdf"))]


def test_the_views_mark_what_is_inherited_and_quote_its_source(document):
    amide = document.reactions[1]
    assert 'follows">DCM<' in scheme.scheme_html(amide) and 'follows">DCM<' in reagent_table.table_html(amide)
    assert 'follows">aniline<' not in reagent_table.table_html(amide)
    source = scheme.source_html(document.text, amide)
    assert "General Procedure A" in source and "<b>" not in source
