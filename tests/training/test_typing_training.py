import pytest
import torch

from engine.entity_typing.frozen_text import FrozenText, load_encoder
from engine.entity_typing.hashed_text import HashedText
from engine.entity_typing.labelling import labels_for
from engine.entity_typing.model import TypingModel, adjustment_inputs
from engine.entity_typing.ontology import SCORED_TYPES, TYPES
from engine.entity_typing.queries import Definition, Query
from engine.entity_typing.variants import VARIANTS, ModelCard, card_of
from engine.training import typing_loop
from engine.training.typing_adjustment import fit_adjustments
from engine.training.typing_loop import Example, fit, target_rows

EXAMPLES = [
    Example(Query("first", definition=Definition("CCOC(C)=O", ("an", "ester"))), {"Esters": 1.0}),
    Example(Query("second", definition=Definition("CCBr", ("has", "bromine"))), {"Organohalides": 1.0}),
    Example(Query("third", "some", "were added"), {"Amines": 1.0}),
]


def new_model(variant):
    torch.manual_seed(0)
    architecture = VARIANTS[variant].architecture
    if architecture.light:
        return TypingModel(ModelCard(architecture=architecture, taught_alignment=True), HashedText())
    return TypingModel(
        ModelCard(architecture=architecture), FrozenText(load_encoder(card_of("full").encoder), architecture.mention)
    )


@pytest.mark.parametrize(
    ("name", "smiles", "expected"),
    [
        ("THF", "C1CCOC1", {"Ethers"}),
        ("toluene", "Cc1ccccc1", {"Aryl_Groups"}),
        ("3-bromopyridine", "Brc1cccnc1", {"Organohalides", "Heterocyclic_Compounds"}),
        ("4-methoxyphenylboronic acid", "COc1ccc(B(O)O)cc1", {"Organometallic_Compounds"}),
        ("XPhos", None, {"Other_Organophosphorus_Compounds"}),
        ("amino acids", None, {"Amines", "Carboxylic_Acids"}),
        ("water", "O", set()),
        ("7b", None, set()),
    ],
)
def test_labels_hold_only_the_telling_types(name, smiles, expected):
    labels = labels_for(name, smiles, "unknown", None)
    assert {type_id for type_id in SCORED_TYPES if labels.get(type_id, 0) >= 0.45} == expected


@pytest.mark.parametrize("variant", ["tuned", "full"])
def test_a_model_can_memorise_a_small_set(variant, tmp_path, monkeypatch):
    monkeypatch.setattr(typing_loop, "_BATCH", 3)
    model = new_model(variant)
    fit(model, EXAMPLES * 30, name=variant, epochs=2, seed=0, state=tmp_path)
    scores = model.logits([example.query for example in EXAMPLES]).sigmoid()
    assert torch.equal(scores.round(), target_rows([example.labels for example in EXAMPLES]))


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    whole, resumed = new_model("graph"), new_model("graph")
    fit(whole, EXAMPLES, name="whole", epochs=3, seed=0, state=tmp_path)
    real_loss, steps = typing_loop._batch_loss, []

    def interrupted_once(*arguments):
        steps.append(len(steps))
        if len(steps) == 3:
            raise KeyboardInterrupt
        return real_loss(*arguments)

    monkeypatch.setattr(typing_loop, "_batch_loss", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        fit(new_model("graph"), EXAMPLES, name="parts", epochs=3, seed=0, state=tmp_path)
    fit(resumed, EXAMPLES, name="parts", epochs=3, seed=0, state=tmp_path)
    assert len(steps) == 4
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict())


def test_the_last_layer_of_tuned_moves_scores_towards_the_human_labels():
    logits, ketones = torch.full((40, len(TYPES)), -2.0), list(TYPES).index("Ketones")
    fits = [
        fit_adjustments(logits, target_rows([labels] * 40), ["a"] * 40, [str(number) for number in range(40)])
        for labels in ({"Ketones": 1.0}, {})
    ]
    always, never = (adjustment_inputs(logits[0]) @ torch.cat(fits).mT)[:, ketones]
    assert never < 0 < always
