import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from rdkit import Chem

from engine.cli import main


@pytest.mark.parametrize(
    "molecule", ["ethyl acetate", "N#Cc1ccc(Br)cc1", "K2CO3", "Pd(PPh3)4", "[Zn]", "[2H]C(Cl)(Cl)Cl", "CCO" * 50]
)
def test_json_has_a_row_for_each_word_and_a_column_for_each_atom(capsys, molecule):
    assert main(["attention", molecule]) == 0
    result = json.loads(capsys.readouterr().out)
    weights = np.array(result["word_to_atom"])
    assert weights.shape == (len(result["words"]), Chem.MolFromSmiles(result["smiles"]).GetNumAtoms())
    assert weights.sum(1) == pytest.approx(1)
    assert all(result["description"][start:end].isalnum() for start, end in result["words"])


def test_svg_shades_the_atoms_as_the_json_weighs_them(capsys):
    arguments = ["attention", "N#CCCBr", "--description", "A bromo nitrile.", "--head", "2"]
    main(arguments)
    weights = np.array(json.loads(capsys.readouterr().out)["word_to_atom"][1])
    main([*arguments, "--format", "svg", "--word", "Bromo"])
    discs = ElementTree.fromstring(capsys.readouterr().out).findall(".//*[@data-atom]")
    shades = np.array([float(disc.get("fill-opacity")) for disc in discs])
    assert shades / shades.max() == pytest.approx(weights / weights.max(), abs=0.01)


def test_a_long_description_is_cut_with_a_warning(capsys):
    assert main(["attention", "CCO", "--description", "an alcohol " * 5000]) == 0
    assert "only the first" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["C1CC("], "valid SMILES"),
        (["CCO", "--description", ""], "no words"),
        (["CCO", "--head", "0"], "no head 0"),
        (["CCO", "--format", "svg", "--atom", "4"], "no atom 4"),
        (["CCO", "--format", "svg", "--word", "zebra"], "not a word"),
        (["CCO", "--typing", "none"], "no typing model"),
    ],
)
def test_bad_input_gets_one_sentence(capsys, arguments, cause):
    assert main(["attention", *arguments]) == 1
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cause in output.err


def test_standard_input_gives_a_line_for_each_molecule_and_an_error_for_a_bad_one(capsys, monkeypatch):
    rows = [{"smiles": "CCBr", "description": "bromoethane"}, {"smiles": "C1C", "description": "a ring"}, {}]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(map(json.dumps, rows)).encode())))
    assert main(["attention", "-"]) == 1
    good, *bad = map(json.loads, capsys.readouterr().out.splitlines())
    assert good["words"][0] == [0, 5] and np.argmax(good["word_to_atom"][0]) == 2 and good["on_atoms"][0] > 0.8
    assert [row["id"] for row in bad] == [2, 3] and "valid SMILES" in bad[0]["error"]
