import json

import pytest
from msgspec.structs import replace

from engine import limits
from engine.collection import Collection, Query, read_saved
from engine.document import Chemical, Correction, Document, Failure, Participant, Reaction
from engine.errors import ChemLensError
from engine.serialization import to_json
from engine.spans import Span


def document(id, *compounds):
    """Each compound is its name, SMILES, one type, and its role or None."""
    text = " and ".join(name for name, *_ in compounds)
    chemicals, participants = [], []
    for name, smiles, type_id, role in compounds:
        span = Span(text.index(name), text.index(name) + len(name))
        chemicals.append(Chemical(name=name, text=name, smiles=smiles, types=(type_id,), **span._asdict()))
        participants += [Participant(name=name, span=span, role=role)] if role else []
    reactions = (Reaction(participants=tuple(participants)),)
    return Document(id=id, text=text, chemicals=tuple(chemicals), reactions=reactions)


DOCUMENTS = [
    document("a", ("4-bromoanisole", "COc1ccc(Br)cc1", "Ethers", "reactant"), ("THF", "C1CCOC1", "Ethers", "solvent")),
    document("b", ("oxolane", "O1CCCC1", "Ethers", "product"), ("aryl halides", None, "Organohalides", None)),
]


def names(query):
    return [hit.name for hit in Collection(DOCUMENTS).search(query)]


def test_one_compound_under_two_names_is_one_hit_and_comes_first():
    first = Collection(DOCUMENTS).search(Query())[0]
    assert [(place.document, place.name) for place in first.places] == [(0, "THF"), (1, "oxolane")]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (Query(name=" 4–BROMO"), ["4-bromoanisole"]),
        (Query(type="Organohalides"), ["aryl halides"]),
        (Query(role="product"), ["oxolane"]),
        (Query(smarts="c[Br,I]"), ["4-bromoanisole"]),
        (Query(smarts="C1=CC=CC=C1"), ["4-bromoanisole"]),
        (Query(type="Ethers", role="solvent", smarts="[OR]"), ["THF"]),
        (Query(role="solvent", smarts="Br"), []),
    ],
)
def test_a_hit_meets_every_part_of_the_query(query, expected):
    assert names(query) == expected


def test_matched_atoms_index_the_hits_own_smiles():
    (hit,) = Collection(DOCUMENTS).search(Query(smarts="Br"))
    assert (hit.smiles, hit.atoms) == ("COc1ccc(Br)cc1", (6,))


@pytest.mark.parametrize("smarts", ["c[Br", "C C", "é", "C" * 2000])
def test_a_bad_pattern_is_refused(smarts):
    with pytest.raises(ChemLensError, match="not valid SMARTS"):
        names(Query(smarts=smarts))


@pytest.mark.parametrize("smarts", ["C.C.C.C.C.C.C.C.O.O", "[$(C.C.C.C.C.C.C.C.O.O)]"])
def test_the_time_limit_ends_even_a_single_endless_match(monkeypatch, smarts):
    monkeypatch.setattr(limits, "SUBSTRUCTURE_SECONDS", 0.05)
    chain = Collection([document("c", ("a long alcohol", "C" * 100 + "O", "Hydroxyl_Group", None))])
    with pytest.raises(ChemLensError, match="took over"):
        chain.search(Query(smarts=smarts))


def test_a_corrected_document_is_searched_saved_and_reopened():
    collection = Collection(DOCUMENTS)
    assert collection.search(Query(smarts="I")) == []
    corrected = replace(
        document("a", ("4-bromoanisole", "COc1ccc(I)cc1", "Ethers", None)),
        corrections=(Correction("structure", Span(0, 14), "4-iodoanisole"),),
    )
    collection[0] = corrected
    assert len(collection.search(Query(smarts="I"))) == 1
    assert list(read_saved("saved.jsonl", collection.saved())) == [corrected, DOCUMENTS[1]]


def test_a_damaged_line_costs_only_itself():
    lines = [to_json(Failure("x", "empty")), to_json(DOCUMENTS[0]), to_json(DOCUMENTS[1])[:40]]
    failed, whole, cut = read_saved("saved.jsonl", "\n".join(lines).encode())
    assert isinstance(failed, Failure)
    assert whole == DOCUMENTS[0]
    assert cut.error.startswith("Line 3 of saved.jsonl")


def test_an_indented_analysis_opens_and_plain_rows_are_not_taken_for_one():
    indented = json.dumps(json.loads(to_json(DOCUMENTS[0])), indent=2).encode()
    assert list(read_saved("one.json", indented)) == [DOCUMENTS[0]]
    assert read_saved("rows.jsonl", b'{"id": "a", "text": "THF"}\n') is None


def test_a_collection_never_grows_too_large_to_reopen(monkeypatch):
    collection = Collection(DOCUMENTS)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", len(collection.saved()) + 10)
    with pytest.raises(ChemLensError, match="full"):
        collection.add(replace(DOCUMENTS[0], id="another"))
    collection.add(DOCUMENTS[0])  # which takes its own place
    assert len(collection) == 2
