from hypothesis import given, settings
from hypothesis import strategies as st

from engine.annotation.layout import read_layout


@settings(derandomize=True, max_examples=150)
@given(st.integers(-99, 250), st.integers(1, 40), st.sampled_from(["{0} to {1}", "{0} ± {2}", "{0} °C to {1}"]))
def test_a_range_or_tolerance_keeps_both_its_ends(first, width, form):
    (found,) = read_layout(f"It was kept at {form.format(first, first + width, width)} °C.")["temperature"]
    assert (found.bounds.low, found.bounds.high) == (first - width * ("±" in form), first + width)


@settings(derandomize=True, max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                *[
                    "0",
                    "1",
                    "25",
                    "0.5",
                    "1,5",
                    "½",
                    "-",
                    "±",
                    "+/-",
                    "to",
                    "and",
                    "an",
                    "two",
                    "<",
                    "g",
                    "mL",
                    "%",
                    "h",
                    "°C",
                    "bar",
                    "V",
                    "d",
                    "=",
                    "(",
                    ")",
                    ",",
                ]
            ]
        ),
        max_size=9,
    )
)
def test_any_numbers_give_measures_that_lie_in_the_text(words):
    wording = read_layout(text := " ".join(words))
    for kind in ("amount", "temperature", "time", "setting"):
        for found in wording[kind]:
            assert 0 <= found.start < found.end <= len(text)
