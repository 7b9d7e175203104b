import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import ChemLensError, Correction, Failure, Request, Span, analyze, analyze_many, checkpoints
from engine.document import RELATION_TYPES
from engine.examples import EXAMPLES
from engine.serialization import spans_in

PROCEDURE = (
    "4-Nitrobenzamide\nTo a solution of 4-nitrobenzoyl chloride (1a) (1.86 g, 10.0 mmol) in THF (20 mL) was added "
    "aqueous ammonia (5 mL). The mixture was stirred for 1 h and extracted with ethyl acetate. The organic layer "
    "was dried over Na2SO4 and concentrated to give the title compound (1.50 g, 90%) as a white solid."
)


def place(text, written):
    return Span(text.index(written), text.index(written) + len(written))


def phrases(document):
    def phrase(index):
        return " … ".join(span.of(document.text) for span in document.mentions[index].spans)

    return {(relation.type, phrase(relation.anaphor), phrase(relation.antecedent)) for relation in document.relations}


def outline(document):
    """What must not depend on how a text was typed."""
    relations = [(relation.type, relation.anaphor, relation.antecedent) for relation in document.relations]
    return [(chemical.smiles, chemical.types) for chemical in document.chemicals], relations


@pytest.mark.parametrize("resolver", ["neural", "rules"])
def test_a_procedure_is_read_end_to_end(resolver):
    document = analyze(PROCEDURE, anaphora=resolver)
    assert phrases(document) >= {
        ("reaction_associated", "The mixture", "aqueous ammonia (5 mL)"),
        ("work_up", "The organic layer", "ethyl acetate"),
        ("coreference", "the title compound (1.50 g, 90%)", "4-Nitrobenzamide"),
    }
    assert document.reactions[0].products == (document.chemicals[0].smiles,)


def test_all_five_relations_and_discontinuous_mentions_are_found():
    documents = [analyze(PROCEDURE), *analyze_many(EXAMPLES)]
    assert {relation.type for document in documents for relation in document.relations} == set(RELATION_TYPES)
    assert any(len(mention.spans) > 1 for document in documents for mention in document.mentions)


def test_a_text_gives_the_same_alone_in_a_batch_and_among_threads():
    alone = [outline(analyze(example.text)) for example in EXAMPLES]
    assert [outline(document) for document in analyze_many(EXAMPLES)] == alone
    with ThreadPoolExecutor(10) as pool:
        assert list(pool.map(lambda example: outline(analyze(example.text)), EXAMPLES * 2)) == alone * 2


def test_a_bad_row_fails_in_its_place():
    results = list(analyze_many([Request("THF", "a"), Request(" ", "b"), Request("water", "c", (Span(0, 9),))]))
    assert [(result.id, isinstance(result, Failure)) for result in results] == [("a", False), ("b", True), ("c", True)]


def test_typesetting_changes_nothing():
    typeset = (
        PROCEDURE.replace("-nitrobenzoyl", "‐nitro\u00adbenzoyl").replace("Na2SO4", "Na₂SO₄").replace(" mL", "\u00a0mL")
    )
    wrapped = typeset.replace("ethyl acetate", "ethyl\nacetate").replace("\n", "\r\n")
    assert outline(analyze(wrapped)) == outline(analyze(PROCEDURE))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.text("😀𝛼ﬁ\u00ad\u200b \r\n*a1(", max_size=12))
def test_highlights_land_on_the_users_own_characters(prefix):
    text = f"{prefix}. The salt was dried over Na₂SO₄ and washed with triﬂuoroethanol."
    document = analyze(text)
    assert document.text == text
    assert [text[chemical.start : chemical.end] for chemical in document.chemicals][-2:] == [
        "Na₂SO₄",
        "triﬂuoroethanol",
    ]
    assert all(0 <= start <= end <= len(text) for start, end in spans_in(document))


@pytest.mark.parametrize(
    "text", ["\u200b", "(", "((((" * 2_000, "a" * 20_000, "water, " * 1_500, "1, " * 3_000], ids=len
)
def test_odd_text_is_read_without_a_fault(text):
    assert analyze(text).text == text


def test_given_spans_are_typed_in_their_own_order():
    wanted = ["THF", "the title compound", "mixture", "THF"]
    chemicals = analyze(PROCEDURE, spans=[place(PROCEDURE, written) for written in wanted]).chemicals
    assert [chemical.text for chemical in chemicals] == wanted
    assert [chemical.source for chemical in chemicals] == ["reagents", "coreference", None, "reagents"]


def test_a_corrected_structure_reaches_references_types_and_the_reaction():
    edit = Correction("structure", place(PROCEDURE, "4-Nitrobenzamide"), "N#Cc1ccccc1")
    document = analyze(PROCEDURE, corrections=[edit])
    title = next(chemical for chemical in document.chemicals if chemical.text == "title compound")
    assert (document.chemicals[0].source, title.smiles, document.corrections) == ("user", "N#Cc1ccccc1", (edit,))
    assert "Nitriles" in title.types and "Amides" not in title.types
    assert document.reactions[0].products == ("N#Cc1ccccc1",)


def test_mentions_can_be_added_and_removed():
    edits = [Correction("remove", place(PROCEDURE, written)) for written in ("THF", "title compound")]
    document = analyze(PROCEDURE, corrections=[*edits, Correction("add", place(PROCEDURE, "white solid"))])
    assert {"THF", "title compound", "white solid"} & {chemical.text for chemical in document.chemicals} == {
        "white solid"
    }


def test_a_default_analysis_opens_no_connection(monkeypatch):
    attempts = []
    monkeypatch.setattr(socket.socket, "connect", lambda self, address: attempts.append(address))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **options: attempts.append(address) or [])
    assert analyze(PROCEDURE.replace("4-nitrobenzoyl", "qqq-unheard-of-benzoyl")).chemicals
    assert attempts == []


def test_a_users_reader_is_used_and_a_damaged_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CHEMLENS_MODELS", str(tmp_path))
    shipped = checkpoints.find("reader", "neural")
    (tmp_path / "reader").mkdir()
    for name in ("whole", "cut"):
        shutil.copy(shipped.card, tmp_path / "reader" / f"{name}.json")
    shutil.copy(shipped.weights, tmp_path / "reader" / "whole.safetensors")
    (tmp_path / "reader" / "cut.safetensors").write_bytes(shipped.weights.read_bytes()[:1000])
    assert phrases(analyze(PROCEDURE, anaphora="whole")) == phrases(analyze(PROCEDURE))
    with pytest.raises(ChemLensError, match=r"cut\.safetensors is damaged.*chemlens train"):
        analyze(PROCEDURE, anaphora="cut")
