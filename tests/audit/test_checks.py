import pytest


def verdicts(reaction, kind):
    """True, False, or "assumed"."""
    return ["assumed" if check.assumption else check.agrees for check in reaction.checks if check.kind == kind]


@pytest.mark.parametrize(
    ("addition", "expected"),
    [
        ("«aniline» (0.93 g, 10 mmol)", [True]),
        ("«aniline» (0.93 g, 10 mol)", [False]),
        ("«aniline» (1.86 g, 10.0 mmol)", [False]),
        ("«aniline» (0.01 g, 0.14 mmol)", [True]),
        ("«NaH» (60% in oil, 0.40 g, 10 mmol)", [True]),
        ("«NaH» (60% in oil, 0.80 g, 10.0 mmol)", [False]),
        ("«NaH» (0.40 g, 10.0 mmol)", []),
        ("aqueous «sodium hydroxide» (4.0 g, 10.0 mmol)", []),
        ("«lithium hydroxide» (420 mg, 10.0 mmol)", ["assumed"]),
        ("«hydroxylamine» (695 mg, 10.0 mmol)", ["assumed"]),
        ("«butyllithium» (2.5 M, 4.0 mL, 10 mmol)", [True]),
        ("«butyllithium» (2.5 M, 8.0 mL, 10.0 mmol)", [False]),
    ],
)
def test_mass_against_amount(step, addition, expected):
    assert verdicts(step(f"«Benzoyl chloride» (2 mL) was stirred with {addition} for 1 h."), "amount") == expected


def test_a_flag_gives_both_numbers_and_its_place(document_of, step):
    marked = "«Benzoyl chloride» (2 mL) was stirred with «aniline» (1.86 g, 10.0 mmol)."
    (check,) = step(marked).checks
    assert check.message == "1.86 g of aniline (93.13 g/mol) is 20 mmol; the text says 10 mmol."
    assert check.span.of(document_of(marked).text) == "10.0 mmol"


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("(1.08 g, 80%)", [True]),
        ("(1.08 g, 95%)", [False]),
        ("(1.08 g, 67%)", [False]),
        ("(1.49 g, 110%)", [False]),
        ("(1.08 g, 50% over two steps)", []),
        ("(1.08 g, 99% purity)", []),
    ],
)
def test_stated_against_computed_yield(step, result, expected):
    text = f"«Aniline» (10.0 mmol) and «acetic anhydride» (12.0 mmol) were stirred to give «acetanilide» {result}."
    assert verdicts(step(text), "yield") == expected


@pytest.mark.parametrize(
    ("data", "kind", "expected"),
    [
        ("MS m/z 214.0 [M+H]+", "ion", [True]),
        ("MS m/z 216 (M+1)", "ion", [True]),
        ("MS (ESI): [M+Na]+ = 236.0", "ion", [True]),
        ("MS m/z 212 [M-H]-", "ion", [True]),
        ("MS: 214 (MH+)", "ion", [True]),
        ("MS m/z 228.0 [M+H]+", "ion", [False]),
        ("HRMS found 214.1862 [M+H]+", "ion", [False]),
        ("MS m/z 172 [M+H-C2H2O]+", "ion", [True]),
        ("MS m/z 158 [M+H-56]+", "ion", []),
        ("Anal. Calcd for C8H8BrNO: C, 44.89", "formula", [True]),
        ("Anal. Calcd for C8H8BrNO·0.5H2O: C, 43.07", "formula", [True]),
        ("HRMS calcd for C8H8BrNNaO 235.9681", "formula", [True]),
        ("HRMS calcd for C8H979BrNO 213.9862", "formula", [True]),
        ("Anal. Calcd for C9H10BrNO: C, 47.39", "formula", [False]),
    ],
)
def test_reported_data_against_the_structure(step, data, kind, expected):
    assert verdicts(step(f"«N-(4-Bromophenyl)acetamide» («2»). White solid; {data}."), kind) == expected


def test_a_salts_ion_is_that_of_its_base(step):
    assert verdicts(step("«Benzylamine hydrochloride». MS m/z 108.1 [M+H]+."), "ion") == [True]
