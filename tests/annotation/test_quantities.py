import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.annotation.layout import read_layout
from engine.annotation.quantities import find_runs
from engine.spans import Span


def values(text):
    return {name: q.value for run in find_runs(read_layout(text), Span(0, len(text))) for name, q in run.values.items()}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("1.6 G. of", {"grams": 1.6}),
        ("1N", {"normality": 1}),
        ("2-N", {"normality": 2}),
        ("12 m mol", {"millimoles": 12}),
        ("12 m. moles", {"millimoles": 12}),
        (".028 mole", {"millimoles": 28}),
        ("6.6 parts", {"parts": 6.6}),
        ("250 cc.", {"millilitres": 250}),
        ("40 μL, 2.5 M, 100 μmol", {"millilitres": 0.04, "molarity": 2.5, "millimoles": 0.1}),
        ("3 × 20 mL", {"millilitres": 60}),
        ("5 mol%", {"equivalents": 0.05}),
        ("0.5 mol/L", {"molarity": 0.5}),
        ("Two grams", {"grams": 2}),
        ("1,25 g, 4,5 mmol", {"grams": 1.25, "millimoles": 4.5}),
        ("0,250 g", {"grams": 0.25}),
        ("1,250 g, 4,5 mmol", {"grams": 1.25, "millimoles": 4.5}),
        ("1,250 g, 4.5 mol", {"grams": 1250, "millimoles": 4500}),
        ("1,250 g", {}),
        ("10-20 mL", {"millilitres": 15}),
        ("3-50 mL", {}),
        ("2 mL, d = 1.04, 95% ee", {"millilitres": 2, "density": 1.04}),
        ("98.9 wt%, 85% yield", {"purity": 98.9, "percent": 85}),
        ("180.2 g/mol, 1.2 mmol/g, 400 MHz", {}),
    ],
)
def test_spellings(written, expected):
    assert values(written) == pytest.approx(expected)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 99_999), st.integers(1, 2), st.sampled_from(".,"), st.sampled_from(["", " "]))
def test_a_written_mass_is_read_back_with_its_place_and_rounding(digits, places, mark, space):
    number = digits / 10**places
    written = f"{number:.{places}f}".replace(".", mark) + space + "mg"
    text = f"salt ({written})"
    (run,) = find_runs(read_layout(text), Span(0, len(text)))
    grams = run.values["grams"]
    assert (grams.value, grams.rounding) == pytest.approx((number / 1000, 0.5 / 10**places / 1000))
    assert grams.span.of(text) == written


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "To 1.6 G. (17 m mol) of dry «phenol» in 20 ml. of «toluene» was added «pyridine» (2 g), 5 mL of «water».",
            [{"grams": 1.6, "millimoles": 17}, {"millilitres": 20}, {"grams": 2}, {"millilitres": 5}],
        ),
        (
            "«Butyllithium» (2.5 M in «hexanes», 4 mL, 10 mmol) was added.",
            [{"molarity": 2.5, "millilitres": 4, "millimoles": 10}, {}],
        ),
        (
            "A solution of «dimethylamine» in «THF» (2.9 mL, 5.8 mmol) was added.",
            [{"millilitres": 2.9, "millimoles": 5.8}, {}],
        ),
        ("A solution of «phenol» in «THF» (5 mL) was made.", [{}, {"millilitres": 5}]),
        (
            "«Phenol» 5.5 g (58 mmol) was put in «methanol»/«water» (4:1, 50 mL).",
            [
                {"grams": 5.5, "millimoles": 58},
                {"mixture_millilitres": 50, "share": 0.8, "millilitres": 40},
                {"mixture_millilitres": 50, "share": 0.2, "millilitres": 10},
            ],
        ),
        ("«Sodium ethoxide» (from 2.3 g of «sodium») was added.", [{}, {}]),
        ("33 g of 30% aqueous «potassium hydroxide» was added.", [{"grams": 33, "percent": 30}]),
        ("«Phenol» («1a», 0.94 g) was put in a 50 mL flask with «toluene».", [{"grams": 0.94}, {}]),
    ],
)
def test_each_quantity_goes_to_its_chemical(annotation_of, marked, expected):
    (entry,) = annotation_of(marked).entries
    found = [{name: q.value for name, q in substance.quantities.items()} for substance in entry.substances]
    assert found == [pytest.approx(one) for one in expected]
