import random
import string

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from engine.checkpoints import Checkpoint
from engine.datasets.chemu import GoldRelation, Snippet
from engine.reader.features import Featuriser
from engine.reader.inference import Reader
from engine.reader.loading import load_reader, save_reader
from engine.spans import Span
from engine.training.chemical_labels import ChemicalLabeller
from engine.training.reader_augmentation import recombined
from engine.training.reader_corpus import whole
from engine.training.reader_encoder import new_reader
from engine.training.reader_examples import Example, anaphora_labels
from engine.training.reader_loop import Share, run_stage
from engine.training.reader_loss import ReaderLoss

TEXT = "Phenol (1a) (2 g) was added to a solution of KOH in water. The mixture was stirred. The solvent was removed."


def at(*phrases):
    return tuple(Span(TEXT.index(phrase), TEXT.index(phrase) + len(phrase)) for phrase in phrases)


RELATIONS = (
    GoldRelation("coreference", at("1a"), at("Phenol", "(2 g)")),
    GoldRelation("reaction_associated", at("The mixture"), at("Phenol", "(2 g)")),
    GoldRelation("reaction_associated", at("The mixture"), at("a solution of KOH in water")),
    GoldRelation("coreference", at("The solvent"), at("water")),
)
WORDS = whole(TEXT)
EXAMPLE = Example(WORDS, np.zeros(len(WORDS.strings), dtype=np.int64), anaphora_labels(WORDS, RELATIONS))


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizer({piece: index for index, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return str(folder)


def trained(encoder, state_file, steps, layers=0, check=lambda network: ""):
    torch.manual_seed(0)
    network, tokenizer = new_reader(encoder, layers)
    loss = ReaderLoss(network, Featuriser(tokenizer), [EXAMPLE])
    run_stage(
        loss,
        [Share([EXAMPLE], steps, 0.1)],
        rate=4e-3,
        seed=0,
        state_file=state_file,
        check=check,
        save_every=50 if steps > 50 else 2,
    )
    return network, tokenizer


def test_it_memorises_discontinuous_and_nested_mentions(encoder, tmp_path):
    network, tokenizer = trained(encoder, tmp_path / "state.pt", 120)
    (reading,) = Reader(network.eval(), Featuriser(tokenizer)).read([WORDS])
    assert {(edge.type, edge.anaphor, edge.antecedent) for edge in reading.edges} == set(RELATIONS)
    assert at("Phenol", "(2 g)") in reading.candidates


def test_an_interrupted_run_ends_as_an_unbroken_one(encoder, tmp_path):
    def interrupt(network):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trained(encoder, tmp_path / "broken.pt", 4, check=interrupt)
    resumed, unbroken = (trained(encoder, tmp_path / name, 4)[0] for name in ("broken.pt", "unbroken.pt"))
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict())


def test_a_reader_with_encoder_layers_trains_saves_and_loads(encoder, tmp_path):
    network, tokenizer = trained(encoder, tmp_path / "state.pt", 2, layers=1)
    save_reader(Checkpoint(tmp_path / "own.json"), network, tokenizer, {})
    loaded = load_reader(Checkpoint(tmp_path / "own.json"))
    batch = loaded.featuriser([WORDS.strings])
    assert len(loaded.network.encoder.encoder.layer) == 1
    torch.testing.assert_close(
        loaded.network.cpu().float()(batch).upper, network.eval()(batch).upper, atol=0.01, rtol=0
    )


def test_recombined_snippets_keep_their_relations_on_whole_phrases():
    def snippet(reagent):
        text = f"{reagent} was added. The mixture was stirred."
        anaphor = Span(text.index("The"), text.index(" was stirred"))
        return Snippet(reagent, text, (GoldRelation("reaction_associated", (anaphor,), (Span(0, len(reagent)),)),))

    made = recombined([snippet("Urea"), snippet("Sodium azide")], 10, random.Random(0))
    assert any(not copy.text.startswith(copy.id) for copy in made)
    for copy in made:
        assert copy.relations[0].anaphor[0].of(copy.text) == "The mixture"
        assert copy.relations[0].antecedent[0].of(copy.text) in ("Urea", "Sodium azide")


def test_listed_names_are_cleaned_and_completed():
    text = "The crude product and ethyl 4-nitrobenzoate were eluted with DCM/MeOH."
    words = whole(text)
    labels = ChemicalLabeller([])(text, words, ["crude product", "4-nitrobenzoate", "DCM/MeOH"])
    tagged = [(word, tag) for word, tag in zip(words.strings, labels.tolist(), strict=True) if tag]
    assert tagged == [("ethyl", 1), ("4-nitrobenzoate", 3), ("DCM", 4), ("MeOH", 4)]
