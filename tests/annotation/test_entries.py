from hypothesis import given, settings
from hypothesis import strategies as st

from engine.annotation.entries import LONGEST_ENTRY, find_entries
from engine.annotation.layout import read_layout

STEP = "To a solution of phenol (1.0 g, 11 mmol) in THF was added NaH. The mixture was stirred for 2 h."
WORK_UP = "The mixture was washed with water and concentrated to give anisole (0.9 g, 78%)."
DATA = "1H NMR (400 MHz, CDCl3) δ 7.25 (m, 2H), 3.81 (s, 3H)."


def parts(text):
    return [span.of(text) for span in find_entries(read_layout(text))]


def test_headings_work_up_and_data_stay_with_their_procedure():
    first = f"Example 1\nAnisole\n\n{STEP}\n\n{WORK_UP}\n\n{DATA}\nMS (ESI) m/z 109."
    second = f"4-Bromoanisole (2b)\n{STEP} {WORK_UP}"
    third = f"Step 2: Guaiacol\n{STEP}"
    assert parts(f"{first}\n\n{second}\n{third}\n") == [first, second, third]


def test_a_new_reaction_after_a_result_needs_no_heading():
    assert parts(f"{STEP} {WORK_UP}\n{STEP}\n{STEP}") == [f"{STEP} {WORK_UP}", f"{STEP}\n{STEP}"]


def test_a_long_line_is_cut_between_procedures():
    assert set(parts(" ".join([f"{STEP} {WORK_UP}"] * 100))[:10]) == {f"{STEP} {WORK_UP}"}


def test_abbreviations_do_not_end_sentences():
    expected = ["Add 5.0 g. (0.02 mol) of sat. NaCl and 2 g. 4-nitrophenol at 80° C. (bath).", "Cool to 0° C.", "Stir."]
    text = " ".join(expected)
    assert [span.of(text) for span in read_layout(text).sentences] == expected


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([STEP, WORK_UP, DATA, "Example 2", "\n", " ", "x" * 4_000, "y " * 2_000]), max_size=12))
def test_procedures_are_bounded_and_lose_nothing(pieces):
    text = "".join(pieces)
    found = parts(text)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(part == part.strip() and 0 < len(part) <= LONGEST_ENTRY for part in found)
