import numpy as np
import pytest
import torch
from rdkit import Chem

from engine.entity_typing.attention import attend
from engine.entity_typing.loading import load_model
from engine.entity_typing.queries import Definition, Query, split_words
from engine.errors import ChemLensError

SMILES = "COC(=O)c1ccc(Br)cc1C#N"
DESCRIPTION = "A benzoate ester carrying a bromo substituent and a nitrile."
both_models = pytest.mark.parametrize("variant", ["tuned", "full"])


def fuse(variant, *pairs):
    model = load_model(variant)
    inputs = model.definition_inputs([Definition(smiles, split_words(words)) for smiles, words in pairs])
    with torch.inference_mode():
        return inputs, model.network.fuse(inputs)


@both_models
def test_rows_sum_to_one_and_attention_crosses(variant):
    _, fused = fuse(variant, (SMILES, DESCRIPTION))
    assert np.allclose(fused.attention.sum(-1).float().cpu(), 1, atol=2e-3)
    attention = attend(SMILES, DESCRIPTION, variant)
    assert [span.of(DESCRIPTION) for span in attention.words] == DESCRIPTION.rstrip(".").split()
    for head in (None, attention.heads - 1):
        assert attention.word_to_atom(head).shape == attention.atom_to_word(head).T.shape == (10, 13)
        assert np.allclose(attention.word_to_atom(head).sum(1), 1)
        assert np.allclose(attention.atom_to_word(head).sum(1), 1)
    assert all(0.01 < share < 1 for share in attention.crossing())


@both_models
def test_padding_gets_no_attention_and_changes_nothing(variant):
    (small, _), fused = fuse(variant, ("CCO", "An alcohol."), (SMILES, DESCRIPTION))
    received = fused.attention[0].sum((0, 1))
    assert received[3 : fused.first_token].sum() == 0
    assert received[fused.first_token + len(small.tokens) :].sum() == 0
    assert torch.allclose(fused.features[0], fuse(variant, ("CCO", "An alcohol."))[1].features[0], atol=1e-2)


@both_models
def test_the_description_changes_the_atoms_outputs(variant):
    _, fused = fuse(variant, (SMILES, DESCRIPTION), (SMILES, "A white solid that melts in warm water."))
    first, second = fused.states[:, : fused.first_token]
    assert (first - second).abs().amax(1).mean() > 0.05


@both_models
def test_renumbering_atoms_permutes_the_picture_and_leaves_the_types_alone(variant):
    molecule = Chem.MolFromSmiles(SMILES)
    renumbered = Chem.MolToSmiles(molecule, rootedAtAtom=8, canonical=False)
    order = list(molecule.GetPropsAsDict(True, True)["_smilesAtomOutputOrder"])
    assert order != sorted(order)
    before, after = (attend(smiles, DESCRIPTION, variant).word_to_atom() for smiles in (SMILES, renumbered))
    assert np.allclose(before[:, order], after, atol=5e-3)
    queries = [Query("it", definition=Definition(smiles, split_words(DESCRIPTION))) for smiles in (SMILES, renumbered)]
    assert torch.allclose(*load_model(variant).logits(queries).sigmoid(), atol=5e-3)


@pytest.mark.parametrize("variant", ["grounded", "tuned"])
def test_a_word_that_names_a_group_looks_at_it(variant):
    attention = attend(SMILES, DESCRIPTION, variant)
    best = dict(
        zip((span.of(DESCRIPTION) for span in attention.words), attention.word_to_atom().argmax(1), strict=True)
    )
    assert best["ester"] in (1, 2, 3) and best["bromo"] == 8 and best["nitrile"] in (11, 12)
    assert attention.taught and not attend(SMILES, DESCRIPTION, "full").taught


@both_models
@pytest.mark.parametrize("smiles", ["[Na+].[Cl-]", "[Pd]", "Cl[Pd](Cl)<-P(C)(C)C", "[2H]O[2H]", "*C", "C" * 150])
def test_odd_molecules_give_a_column_for_each_atom(variant, smiles):
    weights = attend(smiles, "A salt of a métal 🧪.", variant).word_to_atom()
    assert weights.shape == (5, Chem.MolFromSmiles(smiles).GetNumAtoms()) and np.isfinite(weights).all()


@both_models
def test_a_very_long_description_is_cut_and_says_so(variant):
    attention = attend("CCO", "tetrahydropyranyloxy alcohol " * 5_000, variant)
    assert attention.cut and 20 < len(attention.words) <= 120
    assert not attend("CCO", "An alcohol.", variant).cut


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("C1CC", "An alcohol."), "not a valid SMILES"),
        (("CCO", " ... "), "no words"),
        (("CCO", "An alcohol.", "text"), "no cross-modal layer"),
        (("CCO", "An alcohol.", "best"), "no typing model named"),
    ],
)
def test_bad_input_gets_a_clear_message(arguments, message):
    with pytest.raises(ChemLensError, match=message):
        attend(*arguments)
