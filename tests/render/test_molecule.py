from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from engine.render.common.structure import BOND_LENGTH, draw_molecule


def test_a_drawing_is_svg_in_the_colour_of_the_text():
    svg = draw_molecule("CCO").svg()
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert "currentColor" in svg
    assert "#000000" not in svg


def test_a_bad_smiles_has_no_drawing():
    assert draw_molecule("C1CC") is None


def test_atoms_keep_their_numbers_when_hydrogens_are_drawn():
    drawing = draw_molecule("C1CC[C@H]2CCCC[C@@H]2C1.[Cl-]")
    assert len(drawing.atoms) == 11
    for first, second in drawing.bonds:
        assert dist(drawing.atoms[first], drawing.atoms[second]) == pytest.approx(BOND_LENGTH, rel=0.15)


def test_ions_stand_apart_and_inside_the_frame():
    drawing = draw_molecule("[K+].[K+].[K+].[O-]P([O-])([O-])=O", 300, 200)
    assert all(0 < x < 300 and 0 < y < 200 for x, y in drawing.atoms)
    assert min(dist(*pair) for pair in combinations(drawing.atoms, 2)) > 0.9 * BOND_LENGTH


def test_double_bonds_claim_only_the_geometry_that_is_stated():
    trans, cis, unstated = (draw_molecule(smiles) for smiles in ("C/C=C/C", "C/C=C\\C", "CC=CC"))
    assert dist(cis.atoms[0], cis.atoms[3]) < dist(trans.atoms[0], trans.atoms[3])
    assert unstated.body != trans.body


def test_shading_is_strongest_on_the_heaviest_atom():
    drawing = draw_molecule("CCO")
    discs = ElementTree.fromstring(drawing.frame(drawing.shading([0.1, 0.2, 0.7])))
    strongest = max(discs, key=lambda disc: float(disc.get("opacity")))
    assert (float(strongest.get("cx")), float(strongest.get("cy"))) == drawing.atoms[2]
