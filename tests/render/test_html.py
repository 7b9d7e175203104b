import json

from bs4 import BeautifulSoup
from msgspec.structs import replace

from engine.document import Chemical, Document, Edge, Failure, Mention, Relation
from engine.entity_typing.attention import attend
from engine.render.arcs import arcs
from engine.render.card.chemical_card import chemical_card
from engine.render.common import palette
from engine.render.molecule.attention_view import AttentionView
from engine.render.report import html_report
from engine.spans import Span

MARKUP = "\"'></script><img src=x onerror=alert(1)>"
TEXT = "Ethyl acetate was cooled. The ester was kept."
ESTER = Chemical(
    name="ethyl acetate",
    start=0,
    end=13,
    text="Ethyl acetate",
    smiles="CCOC(C)=O",
    source="opsin",
    types=("Esters", "Catalysts"),
    confirmed=("Esters",),
    predicted=("Catalysts",),
    scores={"Esters": 0.2, "Catalysts": 0.61},
)


def card(chemical, *attention):
    return BeautifulSoup(chemical_card(TEXT, chemical, *attention), "html.parser")


def test_the_card_tells_confirmed_types_from_predicted_ones():
    confirmed, predicted = card(ESTER).select("h4")
    assert confirmed.text.startswith("Confirmed by the structure")
    assert confirmed.find_next("ul").text == "Ester"
    assert predicted.text == "Predicted from the text"
    assert predicted.find_next("ul").text == "Catalyst 61%"
    assert "OPSIN" in card(ESTER).dl.text


def test_the_card_marks_the_parts_of_a_name_only_when_given_attention():
    assert not card(ESTER).select("[data-part]")
    parts = card(ESTER, AttentionView(attend(ESTER.smiles, ESTER.text))).select("h3 [data-part]")
    assert parts[0].text == "Ethyl" and "".join(part.text for part in parts[1:]) == "acetate"


def test_the_card_says_where_a_reference_got_its_structure():
    reference = replace(ESTER, start=26, end=35, text="The ester", source="coreference", origin=ESTER.span)
    assert card(reference).select_one(".origin").text == "refers to Ethyl acetate, named earlier in the text"


def test_the_card_gives_caveats_and_no_drawing_for_a_class():
    assert "representative" in card(replace(ESTER, representative=True)).select_one(".caveat").text
    assert "ambiguous" in card(replace(ESTER, ambiguous=True)).select_one(".caveat").text
    class_word = card(replace(ESTER, smiles=None, kind="class", confirmed=()))
    assert not class_word.svg
    assert "class of compounds" in class_word.text


def test_the_colour_is_that_of_the_first_shown_type():
    assert palette.leading_type(replace(ESTER, scores={**ESTER.scores, "Ketones": 0.99})) == "Esters"


def test_a_scene_counts_from_its_procedure_and_drops_arcs_that_leave_it():
    inside, leaving = (Edge("coreference", (Span(26, 35),), (span,), 0.9) for span in (Span(40, 44), Span(0, 13)))
    scene = arcs.scene(Document(text=TEXT, chemicals=(ESTER,)), Span(26, 45), [inside, leaving])
    assert [mention["spans"][0].of(scene["text"]) for mention in scene["mentions"]] == ["The ester", "kept"]
    assert len(scene["arcs"]) == 1
    assert not scene["chemicals"]


def test_table_rows_read_along_their_arrows():
    edges = [Edge(kind, (Span(26, 35),), (Span(0, 13),), 0.9, "a rule") for kind in ("coreference", "transformed")]
    table = html_report.relations_table(Document(text=TEXT), Span(0, len(TEXT)), edges)
    rows = BeautifulSoup(table, "html.parser").select("tbody tr")
    assert [row.get_text("|") for row in rows] == [
        "The ester|refers to|Ethyl acetate|a rule",
        "Ethyl acetate|becomes|The ester|a rule",
    ]


def test_markup_stays_text_in_the_card_and_the_report():
    whole = Span(0, len(MARKUP))
    words = dict.fromkeys(("name", "text", "note", "description", "description_source"), MARKUP)
    chemical = replace(
        ESTER,
        **words,
        end=whole.end,
        origin=whole,
        types=(MARKUP,),
        confirmed=(MARKUP,),
        description_url="javascript:1",
    )
    document = Document(
        id=MARKUP,
        text=MARKUP,
        chemicals=(chemical,),
        mentions=(Mention(0, (whole,)),),
        relations=(Relation("work_up", 0, 0, 1.0, MARKUP),),
        typing=MARKUP,
        warnings=(MARKUP,),
    )
    report = BeautifulSoup(html_report.report([document, Failure(MARKUP, MARKUP)]), "html.parser")
    for page in (report, BeautifulSoup(chemical_card(MARKUP, chemical), "html.parser")):
        assert not page.select("img, a")
        assert MARKUP in page.text
    assert len(report.select("script")) == 1
    assert json.loads(report.select_one(".arcs-view")["data-scene"])["text"] == MARKUP


def test_each_procedure_of_a_report_lists_its_own_compounds():
    later = replace(ESTER, name="the ester", start=26, end=35, text="The ester")
    document = Document(text=TEXT, chemicals=(ESTER, later), procedures=(Span(0, 25), Span(26, 45)))
    lists = BeautifulSoup(html_report.report([document]), "html.parser").select(".compounds")
    assert [[name.text for name in each.select("b")] for each in lists] == [["Ethyl acetate"], ["The ester"]]
