"""The drawing of arcs, on made-up documents in the HTML report. No server or model is needed."""

import random
from itertools import accumulate

import pytest
from playwright.sync_api import expect

from engine.document import RELATION_TYPES, Chemical, Document, Mention, Relation
from engine.render.report.html_report import report
from engine.spans import Span

WORDS = [
    "the",
    "mixture",
    "was",
    "(2.5 g,",
    "washed",
    "🧪",
    "𝛼-pinene",
    "dried.\n",
    "4-(4-chlorophenoxy)-2-nitroaniline",
]
# Every point of every line, and every label, against the box of every run of words.
COVERED_WORDS = """() => {
  const words = [...document.querySelectorAll("tspan")].filter((node) => node.textContent.trim());
  const marks = [...document.querySelectorAll(".label rect")].map((label) => label.getBBox());
  for (const line of document.querySelectorAll(".line")) {
    for (let along = 0, length = line.getTotalLength(); along < length; along += 8) {
      const { x, y } = line.getPointAtLength(along);
      marks.push({ x, y, width: 0, height: 0 });
    }
  }
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const covered = (box) => marks.some((mark) => meet(mark, box));
  return words.filter((word) => covered(word.getBBox())).map((word) => word.textContent);
}"""
OVERFLOW = """() => {
  const svg = document.querySelector("svg"), { x, width } = svg.getBBox();
  return x < 0 || x + width > svg.viewBox.baseVal.width || document.documentElement.scrollWidth > innerWidth;
}"""


def random_document(seed):
    """300 words and 40 relations, with nested and discontinuous mentions."""
    chance = random.Random(seed)
    words = chance.choices(WORDS, weights=[9, 9, 9, 5, 9, 1, 2, 1, 3], k=300)
    text, starts = " ".join(words), list(accumulate((len(word) + 1 for word in words), initial=0))

    def span(first, count):
        return Span(starts[first], starts[first + count - 1] + len(words[first + count - 1].rstrip()))

    phrases = [(span(at, 2), span(at + 4, 1)) if at % 5 == 0 else (span(at, 4),) for at in range(0, 290, 7)]
    phrases = sorted(phrases + [(span(at + 1, 1),) for at in range(0, 290, 49)])
    chemicals = [span(at, 1) for at, word in enumerate(words) if "-" in word]
    return Document(
        text=text,
        chemicals=tuple(Chemical(name="", **at._asdict(), text=at.of(text), types=("Alkenes",)) for at in chemicals),
        mentions=tuple(Mention(*numbered) for numbered in enumerate(phrases)),
        relations=tuple(
            Relation(chance.choice(RELATION_TYPES), at, max(0, at - chance.choice([1, 1, 2, 3, 30])), 0.9)
            for at in chance.sample(range(1, len(phrases)), 40)
        ),
    )


@pytest.fixture
def draw(browser):
    page = browser.new_page()

    def draw_document(document, width=1280):
        page.set_viewport_size({"width": width, "height": 900})
        page.set_content(report([document]))
        page.locator(".arcs-view svg").wait_for(timeout=10_000)
        return page

    yield draw_document
    page.close()


@pytest.mark.parametrize(("seed", "width"), [(0, 600), (1, 800), (2, 1280)])
def test_arcs_cover_no_words_and_highlights_land_on_their_characters(draw, seed, width):
    document = random_document(seed)
    page = draw(document, width)
    assert page.locator(".arcs .arc .arrowhead").count() == 40
    assert page.evaluate(COVERED_WORDS) == []
    assert not page.evaluate(OVERFLOW)
    assert "".join(page.locator("tspan").all_text_contents()) == document.text.replace("\n", " ")
    highlighted = "".join(page.locator("tspan[data-chemical]").all_text_contents())
    assert highlighted == "".join(chemical.text for chemical in document.chemicals)


def test_a_text_with_no_spaces_still_wraps(draw):
    assert not draw(Document(text="W" * 6_000), 800).evaluate(OVERFLOW)


def test_pointing_lights_direct_links_and_clicking_keeps_the_chain(draw):
    text = "acid and base gave salt, then powder and dust of grey"
    spans = [[(0, 4)], [(9, 13)], [(19, 23)], [(30, 36)], [(41, 45), (49, 53)]]
    mentions = tuple(Mention(at, tuple(Span(*part) for part in parts)) for at, parts in enumerate(spans))
    pairs = [(2, 0), (2, 1), (3, 2), (4, 3)]
    relations = tuple(Relation("work_up", *pair, 1.0, "after a work-up verb") for pair in pairs)
    page = draw(Document(text=text, mentions=mentions, relations=relations))
    lit = page.locator("tspan.lit")

    page.locator("tspan", has_text="powder").hover()
    expect(lit).to_have_text(["salt", "powder", "dust", "grey"])
    page.locator("tspan", has_text="powder").click()
    page.mouse.move(0, 0)
    expect(lit).to_have_text(["acid", "base", "salt", "powder"])
    expect(page.locator(".lit-arcs .arc")).to_have_count(3)

    page.keyboard.press("Escape")
    page.get_by_role("button", name="powder").focus()
    page.keyboard.press("Tab")
    expect(lit).to_have_text(["powder", "dust", "grey"])
    expect(page.locator(".join .letter")).to_have_text(["a", "a"])

    page.locator(".arcs .label").first.hover()
    expect(page.get_by_role("tooltip")).to_have_text("Work-up · rule: after a work-up verb")
