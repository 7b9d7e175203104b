import numpy as np
import pytest
from rdkit import Chem

from engine import limits
from engine.errors import ChemLensError
from engine.render.molecule.conformer import SCRIPT_HOST, Conformer, make_conformer, viewer_page


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(limits, "CONFORMER_SECONDS", 120)


def test_atoms_keep_their_order_and_stereochemistry():
    smiles = "OC(=O)[C@@H](N)CS"
    conformer = make_conformer(smiles)
    molecule = Chem.MolFromMolBlock(conformer.mol_block)
    assert [atom.GetSymbol() for atom in molecule.GetAtoms()] == list("OCOCNCS")
    assert Chem.MolToSmiles(molecule) == Chem.CanonSmiles(smiles)
    assert "arbitrary" not in conformer.caveat


def test_ions_lie_apart_and_guesses_are_owned_up_to():
    conformer = make_conformer("CC(O)C(=O)[O-].[Na+]")
    positions = Chem.MolFromMolBlock(conformer.mol_block).GetConformer().GetPositions()
    assert np.linalg.norm(positions[:-1] - positions[-1], axis=1).min() > 2.5
    assert "arbitrary" in conformer.caveat
    assert "side by side" in conformer.caveat


@pytest.mark.parametrize(
    ("smiles", "reason"),
    [("[NH3][Pt]([NH3])(Cl)Cl", "metal centre"), ("*CC", "not one complete"), ("C(", "not one complete")],
)
def test_no_doubtful_geometry_is_shown(smiles, reason):
    with pytest.raises(ChemLensError, match=reason):
        make_conformer(smiles)


def test_the_time_limit_ends_the_search(monkeypatch):
    monkeypatch.setattr(limits, "CONFORMER_SECONDS", 0.05)
    with pytest.raises(ChemLensError, match="seconds"):
        make_conformer("C" * 250)


def test_a_local_copy_of_the_script_replaces_the_download(monkeypatch, tmp_path):
    script, conformer = tmp_path / "3Dmol-min.js", Conformer("", "")
    monkeypatch.setenv("CHEMLENS_3DMOL", str(script))
    with pytest.raises(ChemLensError, match="CHEMLENS_3DMOL"):
        viewer_page(conformer)
    script.write_text("// viewer")
    assert SCRIPT_HOST not in viewer_page(conformer)
