import pytest
import torch
from rdkit import Chem

from engine.datasets.name_parts import brackets_of, ground
from engine.entity_typing.grounded.network import build
from engine.entity_typing.grounded.pieces import Splitter
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.variants import card_of
from engine.spans import Span
from engine.training.grounded import loop
from engine.training.grounded.lessons import Lesson, Pointing, Preparer


def test_opsin_gives_each_part_of_a_name_its_atoms():
    found = ground("2-chloro-5-(4-methoxyphenyl)pyridine")
    molecule = Chem.MolFromSmiles(found.smiles)
    labelled = [*((part.span, part.atoms) for part in found.parts), *brackets_of(found)]
    assert {span.of(found.name): Chem.MolFragmentToSmiles(molecule, list(atoms)) for span, atoms in labelled} == {
        "2-chloro": "Cl",
        "4-methoxy": "CO",
        "phenyl": "c1ccccc1",
        "pyridine": "c1ccncc1",
        "(4-methoxyphenyl)": "COc1ccccc1",
    }


def test_training_lowers_both_losses_and_resumes_to_the_same_weights(tmp_path, monkeypatch):
    card = card_of("grounded")
    prepare = Preparer(Splitter(card.pieces))
    pointed = [prepare(Lesson("bromoethane", "CCBr", 11, (Pointing(Span(0, 5), frozenset({2})),)))]
    typed = [prepare(Lesson("it", "CC#N", 2, chances={"Nitriles": 1.0}, holding=frozenset({"Nitriles"})))]

    def new_network():
        torch.manual_seed(0)
        return build(card.architecture, len(card.pieces), len(TYPES)).eval()

    whole, resumed = new_network(), new_network()
    before = loop.grounding_loss(whole, pointed), loop.typing_loss(whole, typed)
    loop.fit(whole, pointed, typed, steps=20, seed=0, state=tmp_path / "whole.pt")
    assert loop.grounding_loss(whole, pointed) < before[0] / 2 and loop.typing_loss(whole, typed) < before[1] / 2

    real_loss, calls = loop.typing_loss, []

    def interrupted_once(*arguments):
        calls.append(None)
        if len(calls) == 13:
            raise KeyboardInterrupt
        return real_loss(*arguments)

    monkeypatch.setattr(loop, "typing_loss", interrupted_once)
    monkeypatch.setattr(loop, "_SAVED_EVERY", 10)
    with pytest.raises(KeyboardInterrupt):
        loop.fit(new_network(), pointed, typed, steps=20, seed=0, state=tmp_path / "parts.pt")
    loop.fit(resumed, pointed, typed, steps=20, seed=0, state=tmp_path / "parts.pt")
    assert len(calls) == 23
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())
