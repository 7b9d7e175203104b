import pytest
from bs4 import BeautifulSoup

from engine.document import Chemical
from engine.entity_typing.ontology import TYPES
from engine.evaluation import papers
from engine.evaluation.typing_records import MentionResult, Score, TypingScores
from engine.render.common import tiles
from engine.render.compare import comparison, score_charts
from engine.render.explore.sunburst import sunburst

MARKUP = '<img src="x">'


def typed(name, smiles, **scores):
    predicted = tuple(type_id for type_id, score in scores.items() if score > 0.5)
    return Chemical(name=name, text=name, start=0, end=len(name), smiles=smiles, predicted=predicted, scores=scores)


def test_the_grid_puts_disagreements_first_with_the_structures_verdict():
    ether = typed("THF", "C1CCOC1", Ethers=0.9)
    runs = {
        "one": comparison.Run([ether, ether, typed("EtOAc", "CCOC(C)=O", Esters=0.8, Ketones=0.2)], 0.012),
        "two": comparison.Run([ether, ether, typed("EtOAc", "CCOC(C)=O", Ketones=0.7)], 0.3),
    }
    table = BeautifulSoup(comparison.variant_grid("", runs), "html.parser")
    assert [small.text for small in table.select("thead small")] == ["12 ms", "300 ms"]
    assert [[cell.text for cell in row.select("td")] for row in table.select("tr:has(td)")] == [
        ["Ester", "yes", "80%", "<5%"],
        ["Ketone", "no", "20%", "70%"],
        ["Ether", "yes", "90%", "90%"],
    ]


@pytest.mark.parametrize(
    "draw",
    [
        lambda chemical: comparison.variant_grid(MARKUP, {MARKUP: comparison.Run([chemical], 0)}),
        lambda chemical: comparison.typing_errors([MentionResult(0, MARKUP * 2, chemical, frozenset(), frozenset())]),
        lambda chemical: tiles.choice([(0, tiles.Tile(MARKUP, "C", MARKUP))], 0),
        lambda chemical: tiles.passage(0, MARKUP, MARKUP * 2, chemical.span, None),
    ],
)
def test_users_markup_stays_text(draw):
    page = BeautifulSoup(draw(typed(MARKUP, None, Ethers=0.9)), "html.parser")
    assert page.img is None
    assert MARKUP in page.text


def scores_on(split):
    score = Score(10, 50.0, (40.0, 65.0), 30.0, (20.0, 35.0), 50.0, 50.0)
    groups = dict.fromkeys(("overall", "linked", "unlinked"), score)
    return TypingScores(variant="full", sha256="", split=split, protocol="P.", per_type={}, **groups)


def test_our_bar_has_its_interval_and_source_and_shares_the_papers_row():
    ours, theirs = score_charts.typing_table(papers.TABLE_III, "dev", {"full": scores_on("dev")}, "micro_f1").data
    assert (ours.x, ours.error_x.arrayminus, ours.error_x.array) == ((50,), (10,), (15,))
    assert "dev, 10 mentions. P." in ours.hovertext[0]
    assert (theirs.y[0], theirs.x[0], theirs.error_x.visible) == (ours.y[0], 41.39, False)


def test_a_file_name_cannot_put_a_link_or_a_template_in_a_chart():
    (trace,) = score_charts.linked_chart(scores_on('<a href="x">%{y}$1$'), "accuracy").data
    assert not any(sign in trace.name + trace.hovertext[0] for sign in ("<a", "%{", "$"))


def test_the_sunburst_holds_every_type_and_its_count():
    (trace,) = sunburst({"Esters": 3}).data
    labels = dict(zip(trace.ids, trace.labels, strict=True))
    assert set(TYPES) <= set(labels) >= set(trace.parents) - {""}
    assert "3" in labels["Esters"]
