import pytest

from engine.annotation.sections import find_sections
from engine.spans import Span

REACTION = "Phenol (1 g, 11 mmol) was stirred in THF for 2 h."


@pytest.mark.parametrize(
    "sections",
    [
        [
            ("heading", "Example 1\nAnisole\n"),
            ("synthesis", f"{REACTION} "),
            ("work_up", "The mixture was filtered to give anisole. "),
            ("data", "1H NMR (CDCl3) δ 3.8 (s, 3H). MS: 109."),
        ],
        [("heading", "Step 2: Preparation of anisole "), ("synthesis", "To a flask was added phenol (1 g).")],
        [("synthesis", "The mixture was stirred for 2 h, "), ("work_up", "concentrated and dried in air.")],
        [("synthesis", f"A flame-dried flask was degassed. {REACTION}")],
        [("synthesis", f"{REACTION} "), ("work_up", "Water was added. The layers were separated.")],
        [
            ("synthesis", f"{REACTION} Aqueous NaOH (12 mmol) was added and it was heated. "),
            ("work_up", "It was filtered."),
        ],
        [
            ("synthesis", f"{REACTION} "),
            ("work_up", "The mixture was concentrated. "),
            ("synthesis", "The residue was stirred with MeI (2 g, 14 mmol) overnight."),
        ],
    ],
    ids=["all four", "run-in heading", "within a sentence", "degassing", "quench", "aqueous reagent", "second step"],
)
def test_sections(sections):
    text = "".join(words for _, words in sections)
    found = [(section.kind, section.span.of(text)) for section in find_sections(text, Span(0, len(text)))]
    assert found == [(kind, words.strip()) for kind, words in sections]
