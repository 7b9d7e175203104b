import pytest

from engine.linking.densities import density, handbook_density
from engine.linking.reagents import shipped_reagents


def test_the_tables_agree_with_the_handbook():
    pairs = {row.name: (row.density, handbook_density(row.smiles)) for row in shipped_reagents() if row.density}
    compared = {name: pair for name, pair in pairs.items() if pair[1]}
    assert len(compared) > 15
    assert [name for name, (own, theirs) in compared.items() if abs(own / theirs - 1) > 0.04] == []


@pytest.mark.parametrize("smiles", ["OC(=O)c1ccccc1", "CN", "[Li]CCCC", "OC(=O)C(O)=O", "Cl"])
def test_solids_gases_and_what_comes_in_solution_have_none(smiles):
    assert density(smiles) is None


def test_a_liquid_that_is_no_reagent_has_the_handbooks():
    assert density("Cc1ccccc1Cl") == pytest.approx(1.08, abs=0.01)
