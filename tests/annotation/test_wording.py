import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.annotation.layout import read_layout


def marked(text, kind):
    return [text[found.start : found.end] for found in read_layout(text)[kind]]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("<be> <adverb>* <add>", "was then slowly added"),
        ("<be> _* <brackets>? $", None),
        ("<be> _* <brackets>? . $", "was then slowly added (see below)."),
        ("is|was then?", "was then"),
        ("<add>", None),
    ],
)
def test_a_pattern_takes_the_longest_wording_that_fits_in_either_direction(pattern, expected):
    text = "was then slowly added (see below)."
    wording = read_layout(text)
    found = wording.after(0, pattern)
    assert (found and found.of(text)) == expected
    assert not found or wording.before(found.end, pattern.removesuffix(" $")) == found


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("from -78 to -70 °C", ["−78 to −70 °C"]),
        ("at 0°-5° C. for 1 1/2 hours", ["0–5 °C", "1½ h"]),
        ("at room temperature for 2-3 days, then over night", ["rt", "2–3 days", "overnight"]),
        ("for twenty-four hours at reflux", ["reflux", "twenty-four hours"]),
        ("RT = 4, δ 7.2 (d, 2H), compound 3d, over 3/4 h", []),
    ],
)
def test_conditions_are_shown_in_one_form(text, shown):
    wording = read_layout(text)
    assert [measure.written for kind in ("temperature", "time") for measure in wording[kind]] == shown


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("It gave an oil. 1H NMR (CDCl3) δ 3.8. MS: 109. The oil was heated.", ["1H NMR (CDCl3) δ 3.8. MS: 109."]),
        ("It gave a solid, mp 52 °C, which was heated.", ["mp 52 °C"]),
        ("It was purified by HPLC (C18) and stirred with 4 Å MS (1 g) and MS 3A.", []),
    ],
)
def test_data_blocks(text, blocks):
    assert [block.strip(" ,") for block in marked(text, "data")] == blocks


PIECES = [
    *(
        "«phenol»",
        "«water»",
        "«NaH»",
        "«anisole»",
        "the title compound",
        "3a",
        "3g",
        "(",
        ")",
        "[",
        ".",
        ",",
        "\n",
        ":",
    ),
    *("(1 g, 5 mmol)", "2 g of", "50%", "to give", "was added", "was prepared", "washed with", "dried and", "in", "of"),
    *(
        "stirred for 1 h",
        "at -5 °C",
        "1H NMR (",
        "mp 50",
        "Example 1",
        "Step A",
        "Synthesis of",
        "1.2.3.",
        "The",
        "½",
        "²",
    ),
    *("which was", "Compound 4", "the product of", "(DME)", "[M+H]+", "x", "-", "one", "was concentrated", "This"),
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""])), max_size=30))
def test_sections_cover_the_text_and_every_input_lies_in_a_synthesis(document_of, pieces):
    document = document_of("".join(piece + space for piece, space in pieces))
    covered = "".join(section.span.of(document.text) for section in document.sections)
    assert "".join(covered.split()) == "".join(document.text.split())
    for row in (row for step in document.reactions for row in step.participants if row.role != "product"):
        assert [s.kind for s in document.sections if s.span.start <= row.span.start < s.span.end] == ["synthesis"]
