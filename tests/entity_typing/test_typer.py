import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest
import torch
from msgspec.structs import asdict, replace

from engine import settings
from engine.batching import in_batches
from engine.checkpoints import Checkpoint
from engine.devices import device
from engine.document import Chemical
from engine.entity_typing import model as models
from engine.entity_typing.explanation import what_if, why
from engine.entity_typing.queries import query_for
from engine.entity_typing.typer import type_chemicals
from engine.entity_typing.variants import DEFAULT, VARIANTS, find_checkpoint, variant_names
from engine.errors import ChemLensError
from engine.linking.linker import link_names


def mention(name, **changes):
    chemical = Chemical(**asdict(link_names([name])[0]), start=5, end=5 + len(name), text=name)
    return f"Then {name} was added to the flask.", replace(chemical, **changes)


def typed(name, variant=DEFAULT, **changes):
    text, chemical = mention(name, **changes)
    return type_chemicals([(text, [chemical])], variant)[0][0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_types_linked_and_unlinked_mentions(variant):
    assert "Esters" in typed("ethyl acetate", variant).predicted
    assert "Organohalides" in typed("aryl bromides", variant).predicted


def test_what_is_shown_follows_the_structure_and_what_is_predicted_follows_chemet():
    acid = typed("phenylboronic acid")
    assert acid.types == acid.confirmed == ("Boronic_Acids_And_Esters", "Aryl_Groups")
    assert "Organometallic_Compounds" in acid.predicted
    phosphine = typed("triphenylphosphine")
    assert phosphine.types[:2] == ("Ligands", "Phosphines")
    assert "Other_Organophosphorus_Compounds" in phosphine.predicted
    assert typed("water").predicted == typed("water").types == ("Inorganic_Compounds",)


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("HATU", "Coupling_Reagents"),
        ("BF3·OEt2", "Lewis_Acids"),
        ("Yb(OTf)3", "Lewis_Acids"),
        ("4CzIPN", "Photocatalysts"),
        ("Ir(ppy)3", "Photocatalysts"),
        ("Pd(PPh3)4", "Catalysts"),
        ("Tf2O", "Anhydrides"),
        ("formate salt", "Carboxylate_Salts"),
        ("methyl 4-bromobenzoate", "Esters"),
    ],
)
def test_a_reagents_function_leads_and_then_the_most_telling_group(name, first):
    assert typed(name).types[0] == first


@pytest.mark.parametrize("name", ["Zorblatin", "XQ-1142"])
def test_a_name_with_no_evidence_is_shown_no_type(name):
    assert typed(name).types == ()


def test_a_structure_overrules_a_misleading_name():
    assert typed("ethyl acetate", smiles="CCCCCC").types == ("Alkanes",)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("amine", "Amines"),
        ("carbamates", "Carbamates"),
        ("polypropylene", "Organic_Polymers"),
        ("Celite", "Inorganic_Compounds"),
    ],
)
def test_a_mention_with_no_structure_is_typed_from_the_text(name, shown):
    chemical = typed(name)
    assert chemical.types == (shown,) and not chemical.confirmed and chemical.scores[shown] > 0.5


@pytest.mark.parametrize("name", ["3a", "the title compound"])
def test_an_unresolved_reference_is_shown_no_type(name):
    chemical = typed(name, kind="reference", smiles=None)
    assert chemical.types == ()
    assert all(score < 0.2 for type_id, score in chemical.scores.items() if type_id != "Other_Organic_Compounds")


def test_results_depend_on_neither_batch_mates_nor_threads():
    pairs = [mention(name) for name in ("4-iodoanisole", "boronic acids", "THF", "2-chloropyrimidine")]
    texts = [(text, [chemical]) for text, chemical in pairs] + [("Nothing here.", [])]
    with ThreadPoolExecutor(10) as pool:
        alone = list(pool.map(lambda entry: type_chemicals([entry])[0], texts * 4))
    together = type_chemicals(texts) * 4
    if device().type == "cpu":
        assert alone == together
    # A GPU rounds a sum differently from one batch to another, so a score may cross the least that is listed.
    for one, other in zip(chain(*alone), chain(*together), strict=True):
        assert (one.confirmed, one.predicted[0]) == (other.confirmed, other.predicted[0])
        assert all(one.scores[key] == pytest.approx(other.scores[key], abs=0.02) for key in one.predicted)


def test_the_default_model_imports_neither_transformers_nor_torch_geometric():
    code = "import sys, engine.entity_typing.typer as t; t.warm_up(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "torch" in loaded and not {"transformers", "torch_geometric"} & set(loaded)


def test_a_users_checkpoint_is_listed_and_a_damaged_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CHEMLENS_MODELS", str(tmp_path))
    shipped, own = find_checkpoint("tuned"), Checkpoint(settings.models_folder() / "typing" / "own.json")
    own.card.parent.mkdir()
    shutil.copy(shipped.weights, own.weights)
    card = shipped.read_card()
    own.card.write_text(json.dumps({**card, "architecture": {**card["architecture"], "width": 32}}))
    assert variant_names()[0] == "grounded" and variant_names()[-1] == "own"
    with pytest.raises(ChemLensError, match=r"own\.json is damaged"):
        typed("THF", "own")


def test_batches_halve_when_memory_runs_out():
    def run(batch):
        if len(batch) > 2:
            raise torch.OutOfMemoryError
        return [word.upper() for word in batch]

    assert in_batches(run, ["ccc", "a", "dddd", "bb", "e"], size_of=len, on_cpu=8) == ["CCC", "A", "DDDD", "BB", "E"]


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
def test_the_gpu_agrees_with_the_cpu():
    on_gpu, on_cpu = (models.read_model(find_checkpoint("tuned")) for _ in range(2))
    on_cpu.network.to("cpu", torch.float32)
    queries = [query_for(*mention(name), on_gpu.architecture) for name in ("4-iodoanisole", "amines", "K2CO3")]
    assert torch.allclose(on_gpu.logits(queries).sigmoid(), on_cpu.logits(queries).sigmoid(), atol=0.02)


@pytest.mark.parametrize("variant", ["tuned", "full"])
def test_the_parts_of_an_explanation_add_up_to_the_score(variant):
    text, chemical = mention("1-bromobutane")
    explanation = why(text, chemical, "Organohalides", variant)
    assert explanation.score == pytest.approx(typed("1-bromobutane", variant).scores["Organohalides"], abs=5e-3)
    assert list(explanation.parts) == ["mention", "context", "graph", "description"]
    assert sum(explanation.parts.values()) == pytest.approx(explanation.score - explanation.baseline)
    assert len(explanation.atoms) == 5 and len(explanation.words) == len(explanation.word_effects) > 0


def test_the_atom_that_matters_most_is_the_groups():
    text, chemical = mention("it", kind="compound", smiles="CCCCCCBr", description="A colourless liquid.")
    explanation = why(text, chemical, "Organohalides", "tuned")
    assert max(explanation.parts, key=explanation.parts.get) == "graph"
    assert max(range(7), key=explanation.atoms.__getitem__) == 6


def test_an_unlinked_mention_is_explained_by_its_text_alone():
    explanation = why(*mention("aryl halides"), "Organohalides", "tuned")
    assert list(explanation.parts) == ["mention", "context"] and explanation.atoms == explanation.words == ()


def test_what_if_shows_the_scores_before_and_after_an_edit():
    text, ester = mention("it", kind="compound", smiles="CCCC(=O)OC")
    changes = {change.type_id: change for change in what_if((text, ester), (text, replace(ester, smiles="CCCC#N")))}
    assert changes["Esters"].before > 0.5 > changes["Esters"].after
    assert changes["Nitriles"].after - changes["Nitriles"].before > 0.3
    with pytest.raises(ChemLensError, match="not a valid SMILES"):
        what_if((text, ester), (text, replace(ester, smiles="C1C")))
