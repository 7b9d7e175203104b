import random
import re
import string

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from engine.annotation.layout import read_layout
from engine.checkpoints import Checkpoint
from engine.datasets.chemu import GoldRelation, Snippet
from engine.reader.detection import chemicals_at
from engine.reader.features import Featuriser
from engine.reader.inference import Reader
from engine.reader.loading import load_reader, save_reader
from engine.reader.name_features import names_among
from engine.reader.pairs import SAME_MENTION
from engine.reader.tags import PHASES, ROLES, UNKNOWN, encode
from engine.spans import Span
from engine.training.reader.augmentation import recombined
from engine.training.reader.chemical_labels import ChemicalLabeller
from engine.training.reader.corpus import whole
from engine.training.reader.encoder import new_reader, with_transformer
from engine.training.reader.examples import Example, anaphora_labels
from engine.training.reader.loop import Share, run_stage
from engine.training.reader.loss import ReaderLoss
from engine.training.reader.restyling import Restyler
from engine.training.reader.teaching import opinions, taught
from engine.training.reader.written import written_snippets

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
CHEMICALS = chemicals_at(TEXT, at("Phenol", "KOH", "water"))
NAMES = names_among(WORDS, CHEMICALS)


def example():
    tags = encode(len(WORDS.strings), ((name.words, 0) for name in NAMES))
    roles, phases, starts = np.full_like(tags, UNKNOWN), np.full_like(tags, PHASES.index("synthesis")), tags * 0
    roles[tags > 0] = [ROLES.index(role) for role in ("input", "input", "work_up")]
    last_sentence = WORDS.covering(*at("The solvent")).start
    phases[last_sentence:], starts[last_sentence] = PHASES.index("work_up"), 1
    return Example(WORDS, NAMES, tags, anaphora_labels(WORDS, RELATIONS), (roles, phases, starts))


EXAMPLE = example()


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizer({piece: index for index, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return str(folder)


def trained(encoder, state_file, steps, layers=0, check=lambda network: "", lesson=EXAMPLE):
    torch.manual_seed(0)
    network, tokenizer = new_reader(encoder)
    network = with_transformer(network, encoder, layers, range(5, 40)) if layers else network
    loss = ReaderLoss(network, Featuriser(tokenizer), [EXAMPLE])
    run_stage(
        loss,
        [Share([lesson], steps, 0.1)],
        rate=4e-3,
        seed=0,
        state_file=state_file,
        check=check,
        save_every=50 if steps > 50 else 2,
    )
    return network, tokenizer


@pytest.fixture(scope="module")
def teacher(encoder, tmp_path_factory):
    network, tokenizer = trained(encoder, tmp_path_factory.mktemp("teacher") / "state.pt", 120)
    return network.eval(), Featuriser(tokenizer)


def links(edges):
    return {(edge.type, edge.anaphor, edge.antecedent) for edge in edges}


def test_it_memorises_discontinuous_and_nested_mentions_roles_phases_and_entries(teacher):
    (reading,) = Reader(*teacher).read([(read_layout(TEXT), Span(0, len(TEXT)))])
    assert links(reading.edges) == set(RELATIONS)
    assert at("Phenol", "(2 g)") in reading.candidates
    assert [role for role, _ in reading.structure.roles.values()] == ["input", "input", "work_up"]
    assert reading.structure.phases == [(0, "synthesis"), (TEXT.index("The solvent"), "work_up")]
    assert reading.structure.starts == [TEXT.index("The solvent")]


def test_a_student_learns_its_teachers_links_from_unlabelled_text(teacher, encoder, tmp_path):
    network, featuriser = teacher
    (lesson,) = taught([network, network], featuriser, [Example(WORDS, NAMES, EXAMPLE.chemical_tags)])
    student, _ = trained(encoder, tmp_path / "state.pt", 120, lesson=lesson)
    assert links(opinions([student], featuriser, [EXAMPLE])[0].edges) == set(RELATIONS)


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
    assert len(loaded.network.transformer.encoder.encoder.layer) == 1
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


def test_the_written_procedures_link_whole_words_backwards():
    for snippet in written_snippets():
        learned = anaphora_labels(whole(snippet.text), snippet.relations).links
        assert sum(kind < SAME_MENTION for *_, kind in learned) == len(set(snippet.relations)), snippet.text
        assert all(link.anaphor > link.antecedent for link in snippet.relations), snippet.text


def test_restyled_snippets_keep_their_relations_on_whole_words():
    text = "Example 3: 4-Nitrobenzamide Pd(OAc)2 was added to 4-nitrobenzonitrile. The solution gave the title product."
    title, catalyst, nitrile, solution, product = (
        (Span(text.index(words), text.index(words) + len(words)),)
        for words in ("4-Nitrobenzamide", "Pd(OAc)2", "4-nitrobenzonitrile", "The solution", "the title product")
    )
    relations = [GoldRelation("reaction_associated", solution, end) for end in (catalyst, nitrile)]
    snippet = Snippet("1", text, (*relations, GoldRelation("coreference", product, title)))
    names = chemicals_at(text, [*title, *catalyst, *nitrile])
    restyle = Restyler(names, ["Mp 52 °C."], random.Random(0))
    copies = [restyle(snippet, names) for _ in range(200)]
    for copy in copies:
        learned = anaphora_labels(whole(copy.text), copy.relations).links
        assert len(learned) == len(copy.relations) >= 3, copy.text
    for style in (r"\[0\d{3}\] ", r"\(\d+[a-f]\)\. ", "soln", "Mp 52"):
        assert any(re.search(style, copy.text) for copy in copies)


def test_listed_names_are_cleaned_and_completed():
    text = "The crude product and ethyl 4-nitrobenzoate were eluted with DCM/MeOH."
    words = whole(text)
    labels = ChemicalLabeller([])(read_layout(text), words, ["crude product", "4-nitrobenzoate", "DCM/MeOH"])
    tagged = [(word, tag) for word, tag in zip(words.strings, labels.tolist(), strict=True) if tag]
    assert tagged == [("ethyl", 1), ("4-nitrobenzoate", 3), ("DCM", 4), ("MeOH", 4)]
