"""The audit through the whole pipeline. The texts are model-written."""

import pytest

import engine
from engine.audit.findings import all_checks, findings

CASES = [
    (
        "N-Benzylbenzamide (3a). White solid. HRMS (ESI) m/z: [M + H]+ calcd for C14H14NO 212.1370; found 212.1372.",
        ["calculated_mass"],
    ),
    (
        "N-Benzylbenzamide (3a). White solid. HRMS (ESI) m/z: [M + H]+ calcd for C14H14NO 212.1070; found 212.4072.",
        ["found_mass"],
    ),
    (
        "N-Benzylbenzamide (3a). White solid. HRMS (ESI) m/z: [M + H]+ calcd for C14H14NO 221.1070; found 221.1072.",
        ["calculated_mass"],
    ),
    (
        "N-Benzylbenzamide (3a). White solid. 1H NMR (400 MHz, CDCl3) δ 7.80 (d, 2H), 7.3 (m, 3H), 1.2 "
        "(s, 9H), 0.9 (t, 6H). Anal. Calcd for C14H13NO: C, 59.59; H, 6.20. Found: C, 50.1; H, 6.1.",
        ["protons", "analysis", "analysis"],
    ),
    (
        "Aniline (93 mg, 1.0 mmol, 1.0 equiv) and Ac2O (306 mg, 3.0 mmol, 1.2 equiv) were stirred in DCM "
        "to give acetanilide (122 mg, 90%).",
        ["equivalents"],
    ),
    (
        "Aniline (93 mg, 1.0 mmol), Et3N (2.8 mL, 2.0 mmol) and AcCl (86 mg, 1.1 mmol) were stirred in "
        "DCM to give acetanilide (122 mg, 90%).",
        ["volume"],
    ),
    (
        "Bromobenzene (157 mg, 1.0 mmol), PhB(OH)2 (146 mg, 1.2 mmol) and Pd(PPh3)4 (578 mg, 5 mol%) were"
        " heated in dioxane to give biphenyl (139 mg, 90%).",
        ["equivalents"],
    ),
    (
        "Aniline (93 mg, 1.0 mmol) and Ac2O (122 mg, 1.2 mmol) were stirred in DCM to give acetanilide (270 mg).",
        ["yield"],
    ),
    (
        "4-Nitrophenol (1.39 g, 10.0 mmol) and iodomethane (2.13 g, 15.0 mmol) were stirred with K2CO3 "
        "until TLC showed complete conversion, to give 4-nitroanisole (0.45 g, 95%).",
        ["yield"],
    ),
    (
        "4-Nitrophenol (1.39 g, 10.0 mmol) and iodomethane (2.13 g, 15.0 mmol) were stirred with K2CO3 to"
        " give 4-nitroanisole (1.39 g, 61%).",
        ["yield"],
    ),
    ("4-Nitroanisole. LCMS [M+H]+ 145.0 (100%).", ["ion"]),
    (
        "N-Benzylbenzamide (3a). White solid. 1H NMR (400 MHz, CDCl3) δ 7.80 (d, J = 7.6 Hz, 2H), "
        "7.52-7.28 (m, 8H), 6.45 (br s, 1H), 4.65 (d, J = 5.6 Hz, 2H). 13C NMR (101 MHz, CDCl3) δ 167.4, "
        "138.2, 134.4, 131.5, 128.8, 128.6, 127.9, 127.6, 127.0, 44.1. HRMS (ESI) m/z: [M + Na]+ calcd "
        "for C14H13NNaO 234.0889; found 234.0893. Anal. Calcd for C14H13NO: C, 79.59; H, 6.20; N, 6.63. "
        "Found: C, 79.41; H, 6.31; N, 6.55.",
        [],
    ),
    (
        "N-Benzylbenzamide (3a). White solid. 1H NMR (400 MHz, CDCl3) δ 7.80 (d, J = 7.6 Hz, 2H), "
        "7.52-7.28 (m, 8H), 4.65 (d, J = 5.6 Hz, 2H). ",
        [],
    ),
    (
        "N-Benzylbenzamide (3a). White solid. 1H NMR (400 MHz, CDCl3) (rotamers) δ 7.80 (d, J = 7.6 Hz, "
        "2H), 7.52-7.28 (m, 11H), 6.45 (br s, 1H), 4.65 (d, J = 5.6 Hz, 2H). ",
        [],
    ),
    (
        "N-Benzylbenzamide (3a). White solid. 13C NMR (101 MHz, CDCl3) δ 167.4, 138.2, 134.4, 131.5, "
        "128.8, 128.6, 127.9, 127.6, 127.0, 126.1, 125.0, 124.2, 123.3, 122.1, 44.1. ",
        ["carbons"],
    ),
    ("Fluorobenzene (2). Oil. 13C NMR (101 MHz, CDCl3) δ 164.2, 161.8, 130.1, 130.0, 124.1, 124.0, 115.5, 115.3.", []),
    (
        "N-Benzylbenzamide (3a). White solid. HRMS (ESI) m/z: [M + Na]+ calcd for C14H14NO 212.1070; found 212.1072.",
        ["formula"],
    ),
    (
        "N-Benzyl-4-chlorobenzamide (3b). White solid. 1H NMR (400 MHz, CDCl3) δ 7.80 (d, J = 7.6 Hz, "
        "2H), 7.52-7.28 (m, 8H), 6.45 (br s, 1H), 4.65 (d, J = 5.6 Hz, 2H). HRMS (ESI) m/z: [M + H]+ "
        "calcd for C14H14NO 212.1070; found 212.1072.",
        ["identity"],
    ),
    (
        "Compound 7. White solid. 1H NMR (CDCl3) δ 7.8 (d, 2H), 7.3 (m, 14H), 4.6 (d, 2H). HRMS [M + H]+ "
        "calcd for C14H14NO 212.1070; found 212.1072.",
        ["protons"],
    ),
    (
        "N-Benzylbenzamide (3a). White solid. \nSMILES: O=C(NCc1ccccc1)c1ccc(Cl)cc1\n1H NMR (400 MHz, "
        "CDCl3) δ 7.80 (d, J = 7.6 Hz, 2H), 7.52-7.28 (m, 8H), 6.45 (br s, 1H), 4.65 (d, J = 5.6 Hz, 2H)."
        " ",
        ["identifier"],
    ),
    (
        "N-Benzylbenzamide (3a). White solid. 1H NMR (400 MHz, CDCl3) δ 7.80 (d, J = 7.6 Hz, 2H), "
        "7.52-7.28 (m, 8H), 6.45 (br s, 1H), 4.65 (d, J = 5.6 Hz, 2H). \n\nN-Phenylacetamide (3a). White "
        "solid. mp 114 °C.",
        ["label"],
    ),
    (
        "N-Benzylbenzamide (3a). White solid. 13C NMR (101 MHz, CDCl3) δ 167.4, 138.2, 134.4, 131.5, "
        "128.8, 128.6, 127.9, 127.6, 127.0, 44.1. \n\nN-Benzyl-2-methylbenzamide (3b). White solid. 13C NMR"
        " (101 MHz, CDCl3) δ 167.4, 138.2, 134.4, 131.5, 128.8, 128.6, 127.9, 127.6, 127.0, 44.1. ",
        ["duplicate"],
    ),
    (
        "Acid 5 (250 mg, 1.00 mmol) was stirred with SOCl2 (2 mL) for 2 h to give chloride 6 (240 mg).\n\n"
        "Acid 5 (250 mg, 2.00 mmol) was stirred with LiAlH4 (76 mg) in THF for 2 h to give alcohol 7 (200"
        " mg).",
        ["weight"],
    ),
]


@pytest.mark.parametrize(("text", "kinds"), CASES, ids=range(len(CASES)))
def test_each_error_is_found_once_and_nothing_else(text, kinds):
    document = engine.analyze(text)
    assert [found.check.kind for found in findings(document)] == kinds
    assert all_checks(document) or "rotamers" in text
    assert not any(check.assumption for check in all_checks(document))


def test_a_finding_has_both_numbers_and_its_place():
    text = CASES[1][0]
    ((check, reaction, subject),) = findings(engine.analyze(text))
    assert "212.1070" in check.message and "212.4072" in check.message
    assert (check.span.of(text), reaction, subject) == ("212.4072", 0, "3a")


def test_data_belongs_to_its_compound():
    document = engine.analyze(
        CASES[11][0] + " mp 104-106 °C. [α]D20 = -12.5 (c 1.0, CHCl3). IR (neat) 3290, 1637 cm-1."
    )
    assert [found.kind for found in document.measurements] == [
        "hrms",
        "elemental_analysis",
        "melting_point",
        "rotation",
        "ir",
    ]
    assert [figure.value for found in document.measurements[2:] for figure in found.found] == [
        104,
        106,
        -12.5,
        3290,
        1637,
    ]
    assert {document.compounds[found.compound].labels for found in (*document.spectra, *document.measurements)} == {
        ("3a",)
    }
    assert engine.from_json(engine.to_json(document)) == document
