import json
import random

import pytest
from pytest import approx

from engine import analyze
from engine.corrections.names import other_answers, with_answers
from engine.corrections.places import is_an_edit, mentions_of, moved, places_to_add, places_to_correct
from engine.document import Correction, Link
from engine.errors import ChemLensError
from engine.examples import EXAMPLES
from engine.files.formats import read_documents
from engine.serialization import from_json, to_json
from engine.spans import Span

ETHYL_ESTER = "CCOC(=O)c1ccc(-c2ccc(OC)cc2)cc1"
AMIDE = (
    "Benzoyl chloride (1.41 g, 10 mmol) was added to aniline (1.0 mL) and pyridine (2 mL) in THF. The mixture was "
    "stirred for 2 h to give N-phenylbenzamide (1.5 g)."
)


def named(document, words):
    return next(chemical for chemical in document.chemicals if words in chemical.text)


def throughout(document, words, value):
    places = places_to_correct(mentions_of(document, named(document, words)))
    return analyze(document.text, corrections=[Correction("structure", place, value) for place in places])


def test_a_corrected_title_compound_is_the_product_whether_corrected_here_or_throughout():
    document = analyze(EXAMPLES[0].text)
    here = Correction("structure", named(document, "title compound").span, ETHYL_ESTER)
    for corrected in (analyze(document.text, corrections=[here]), throughout(document, "title compound", ETHYL_ESTER)):
        assert [reaction.products for reaction in from_json(to_json(corrected)).reactions] == [(ETHYL_ESTER,)]


def test_a_name_is_corrected_wherever_it_is_written_so():
    text = "Phenol (1 g) in DMA (5 mL) was treated with DMA (2 mL), then DMA (1 mL) and N,N-dimethylacetamide (1 mL)."
    structures = [chemical.smiles for chemical in throughout(analyze(text), "DMA", "CNC").chemicals]
    assert structures.count("CNC") == 3 and structures[-1] != "CNC"


@pytest.mark.parametrize("opening", ["4-Iodoanisole (3a) was bought.", "Sodium was added to 3a (1 g)."])
def test_a_label_is_corrected_in_every_use(opening):
    document = analyze(f"{opening} A solution of 3a (234 mg) in THF was stirred. Then compound 3a (5 mg) was added.")
    uses = [chemical for chemical in throughout(document, "3a", "CCBr").chemicals if "3a" in chemical.text]
    assert [chemical.smiles for chemical in uses] == ["CCBr"] * 3


def test_added_words_leave_longer_names_whole_and_ignore_case():
    document = analyze("Zorblax and sodium acetate in ethyl acetate gave zorblax, but no ZORBLAXINE.")
    assert places_to_add(document, "acetate") == ([], 2)
    free, taken = places_to_add(document, "zorblax")
    assert len(free) + taken == 2


def test_a_role_an_amount_and_a_density_carry_into_the_sums():
    def table(*edits):
        (reaction,) = from_json(to_json(analyze(AMIDE, corrections=edits))).reactions
        return reaction, {row.name: row for row in reaction.participants}

    _, rows = table()
    reaction, rows = table(
        Correction("quantity", rows["aniline"].span, "0.9 g/mL"),
        Correction("quantity", rows["N-phenylbenzamide"].span, "950 mg"),
        Correction("role", rows["pyridine"].span, "catalyst"),
    )
    assert rows["aniline"].quantities.millimoles.value == approx(9.66, abs=0.01) and rows["aniline"].limiting
    assert reaction.computed_yield == approx(49.8, abs=0.2)
    assert (rows["pyridine"].role, rows["pyridine"].corrected) == ("catalyst", ("role",))


@pytest.mark.parametrize("edit", [("quantity", "lots"), ("quantity", "1,250 g"), ("role", "friend")])
def test_a_value_that_cannot_be_read_is_refused(edit):
    with pytest.raises(ChemLensError, match=edit[1]):
        analyze(AMIDE, corrections=[Correction(edit[0], Span(0, 16), edit[1])])


def test_places_follow_their_words_through_any_edit():
    chance = random.Random(0)
    for _ in range(200):
        words = [word for number in range(12) for word in (f"before{number}", "DMA", f"after{number}")]
        kept = [index for index in range(0, 36, 3) if chance.random() < 0.8]
        noise = {index: "x " * chance.randrange(3) for index in kept}
        old, new = " ".join(words), " ".join(noise[index] + " ".join(words[index : index + 3]) for index in kept)
        places = [Span(at := old.index(f" DMA after{number}") + 1, at + 3) for number in range(12)]
        found = moved(old, new, places)
        assert list(found) == [places[index // 3] for index in kept]
        assert all(new[end:].split()[0] == old[place.end :].split()[0] for place, (_, end) in found.items())


def test_a_word_that_grows_loses_its_correction_and_another_text_is_no_edit():
    assert moved("in DMA", "in DMAP", [Span(3, 6)]) == {}
    assert is_an_edit(AMIDE, f"{AMIDE} It melted.") and not is_an_edit(AMIDE, EXAMPLES[0].text)


def test_what_pubchem_said_is_kept_and_never_asked_again(monkeypatch):
    from engine.linking import pubchem

    def enrich(links):
        return [Link(name=link.name, kind="compound", smiles="CCO", source="pubchem") for link in links], []

    text = "Zorblax (1 g) was dissolved in THF."
    added, asked = Correction("add", Span(0, 7)), Correction("pubchem", Span(0, 7))
    monkeypatch.setattr(pubchem, "enrich", enrich)
    saved = [analyze(text, corrections=[added, asked]), analyze(text, corrections=[added], pubchem=True)]
    monkeypatch.setattr(pubchem, "enrich", None)
    for document in map(from_json, map(to_json, saved)):
        again = analyze(text, corrections=other_answers(document) + with_answers(document))
        assert (again.chemicals[0].smiles, again.chemicals[0].source) == ("CCO", "pubchem")


def test_a_file_cannot_ask_pubchem():
    row = {"text": "Use THF.", "corrections": [{"action": "pubchem", "span": [4, 7]}]}
    (request,) = read_documents("rows.jsonl", json.dumps(row).encode())
    assert request.corrections == () and "PubChem" in request.warnings[0]
