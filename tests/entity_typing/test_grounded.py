import random
from itertools import pairwise

import numpy as np
import pytest
from rdkit import Chem

from engine.entity_typing.attention import attend
from engine.entity_typing.grounded.model import find_parts
from engine.entity_typing.grounded.pieces import MOST_PIECES, Splitter
from engine.entity_typing.loading import load_model
from engine.entity_typing.queries import Definition, Query
from engine.entity_typing.structure_rules import atoms_behind
from engine.entity_typing.variants import card_of

NAME = "tert-butyl 4-methoxy-3-[(pyridin-3-yl)amino]benzoate"
SMILES = "CC(C)(C)OC(=O)c1ccc(OC)c(Nc2cccnc2)c1"


def weights_of(words, smiles=SMILES, text=NAME):
    attention = attend(smiles, text)
    rows = [*attention.word_to_atom(), *attention.bracket_to_atom()]
    return dict(zip((span.of(text) for span in (*attention.words, *attention.brackets)), rows, strict=True))[words]


@pytest.mark.parametrize(
    ("part", "atoms"),
    [
        ("tert-butyl", range(4)),
        ("4-methoxy", [11, 12]),
        ("pyridin-3-yl", range(15, 21)),
        ("[(pyridin-3-yl)amino]", range(14, 21)),
    ],
)
def test_a_part_of_a_name_looks_at_its_own_atoms(part, atoms):
    assert weights_of(part)[list(atoms)].sum() > 0.8


def test_twins_are_told_apart_however_the_atoms_are_numbered():
    name, molecule = "2-chloro-5-(4-chlorophenyl)pyridine", Chem.MolFromSmiles("Clc1ccc(cn1)-c1ccc(Cl)cc1")
    for smiles in Chem.MolToRandomSmilesVect(molecule, 3, randomSeed=1):
        on_pyridine = Chem.MolFromSmiles(smiles).GetSubstructMatch(Chem.MolFromSmarts("Clcn"))[0]
        assert weights_of("2-chloro", smiles, name).argmax() == on_pyridine
        assert weights_of("4-chloro", smiles, name)[on_pyridine] < 0.2


def test_a_word_for_an_absent_group_looks_at_nothing():
    text = "It has a bromo group and a chloro group."
    attention = attend("ClCCc1ccccc1", text)
    shares = dict(zip((span.of(text) for span in attention.words), attention.on_atoms(), strict=True))
    assert shares["bromo"] < 0.2 and shares["chloro"] > 0.8


def test_a_type_is_found_by_looking_at_what_proves_it():
    model, query = load_model("grounded"), Query("compound 7", definition=Definition("CCCCCC(=O)OC"))
    looked = model.looked(query)
    assert looked["Esters"].atoms.argmax() in atoms_behind("CCCCCC(=O)OC", "Esters")
    assert looked["Nitriles"].atoms.sum() < 0.2
    (learned,), (uniform,) = (model.fresh_scores([query], uniform=flag) for flag in (False, True))
    assert (learned.sigmoid() - uniform.sigmoid()).abs().max() > 0.4


def test_pieces_and_parts_tile_any_text():
    splitter, chance = Splitter(card_of("grounded").pieces), random.Random(0)
    bits = [*"()[]{}-,' 1234Nİß𝛼\u200b\ud800\n", "methyl", "PYRIDIN", "yl", "é"]
    for _ in range(300):
        text = "".join(chance.choices(bits, k=chance.randrange(1, 30)))
        spans, features = splitter(text)
        assert "".join(span.of(text) for span in spans) == "".join(text.split())
        assert len(features) == max(1, len(spans))
        words = list(find_parts(text, spans, chance.choices(range(3), k=len(spans))).words)
        assert all(first.end <= second.start for first, second in pairwise(words))
    assert len(splitter("methyl-" * 5_000).spans) == MOST_PIECES


@pytest.mark.parametrize("smiles", ["[Na+].[Cl-]", "[Pd]", "*C", "C" * 150])
def test_any_name_and_structure_give_a_picture(smiles):
    attention = attend(smiles, "métal(II) 🧪 salt")
    assert attention.word_to_atom().shape[1] == Chem.MolFromSmiles(smiles).GetNumAtoms()
    assert np.isfinite(attention.word_to_atom()).all() and (attention.on_atoms() <= 1).all()
