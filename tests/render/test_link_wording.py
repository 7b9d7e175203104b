import pytest

from engine import analyze, export
from engine.document import Edge
from engine.examples import EXAMPLES
from engine.render.arcs.arcs import edges_in, worded
from engine.render.arcs.exits import find_exits
from engine.spans import Span

MARKED = (
    "The reaction flask was charged with «4-bromoanisole» (1 g), «Pd(OAc)2» (5 mg), «molecular sieves» and «toluene» "
    "(9 mL). To the slurry was added «aniline» (1 g) in «THF» (2 mL), and the mixture was heated under «argon» and "
    "then «hydrogen» for 2 h. It was washed with «brine» to give the residue."
)


@pytest.mark.parametrize(
    ("relation", "antecedent", "words"),
    [
        ("reaction_associated", "The reaction flask", "holds"),
        ("reaction_associated", "argon", "covers"),
        ("reaction_associated", "toluene (9 mL)", "dissolves"),
        ("reaction_associated", "Pd(OAc)2 (5 mg)", "catalyses"),
        ("reaction_associated", "molecular sieves", "goes into"),
        ("reaction_associated", "hydrogen", "reacts to give"),
        ("reaction_associated", "aniline (1 g) in THF (2 mL)", "reacts to give"),
        ("reaction_associated", "the slurry", "reacts to give"),
        ("work_up", "brine", "used to get"),
        ("work_up", "the mixture", "worked up into"),
    ],
)
def test_a_link_says_what_its_phrase_does(document_of, relation, antecedent, words):
    document = document_of(MARKED)
    ends = [(Span(at := document.text.index(end), at + len(end)),) for end in ("It", antecedent)]
    edge = Edge(relation, *ends, 1.0)
    assert worded(document, Span(0, len(document.text)), [edge])[edge].words == words


def test_nothing_is_said_to_dissolve_what_was_isolated_later(document_of):
    document = document_of(MARKED)
    ends = [(Span(at := document.text.index(end), at + len(end)),) for end in ("the residue", "toluene (9 mL)")]
    edge = Edge("reaction_associated", *ends, 1.0)
    assert worded(document, Span(0, len(document.text)), [edge])[edge].words == "used to get"


def test_in_the_opening_example_only_what_reacts_is_said_to():
    document = analyze(EXAMPLES[0].text)
    whole = Span(0, len(document.text))
    said = worded(document, whole, edges_in(document, whole))
    by_phrase = {edge.antecedent[0].of(document.text): (edge.type, how.words) for edge, how in said.items()}
    assert by_phrase["nitrogen"] == ("reaction_associated", "covers")
    assert by_phrase["A flask"] == ("reaction_associated", "holds")
    assert by_phrase["1,4-dioxane (40 mL)"] == ("reaction_associated", "dissolves")
    assert "nitrogen  --covers->" in export(document, "text")


def test_one_compound_in_a_solvent_has_not_reacted_yet():
    text = "Phenol (1 g) was dissolved in THF (9 mL). MeI (2 g) was added to the solution. The mixture was heated."
    assert "Phenol (1 g)  --goes into->  the solution" in export(analyze(text), "text")


def test_links_leave_for_the_general_procedure_and_for_where_a_compound_was_made():
    text = (
        "General procedure A. The aniline (1 mmol) and acetic anhydride (1.2 mmol) were stirred in THF (5 mL) for 2 h "
        "and concentrated to give the amide.\n\n"
        "4-Bromoacetanilide (2a). Prepared according to general procedure A from 4-bromoaniline (172 mg) in 90%.\n\n"
        "N-(4-Bromophenyl)-N-methylacetamide (3). Compound 2a (107 mg) was stirred with MeI (90 mg) and NaH (24 mg) in "
        "DMF (2 mL) for 1 h to give 3 (100 mg)."
    )
    exits = find_exits(analyze(text), Span(0, len(text)))
    assert [(one.place.of(text)[-11:], one.label, text[one.target :][:9], one.procedure) for one in exits] == [
        ("procedure A", "its procedure", "General p", 0),
        ("Compound 2a", "where it was made", "4-Bromoac", 1),
    ]
