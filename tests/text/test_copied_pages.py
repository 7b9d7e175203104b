"""Text as it is copied out of a PDF or a spreadsheet."""

import random

import pytest

from engine.spans import Span
from engine.text.cleaning import clean


@pytest.mark.parametrize(
    ("copied", "meant"),
    [
        ("K 2 CO 3 (60 mg) and NaH 2 g", "K2CO3 (60 mg) and NaH 2 g"),
        ("Pd(PPh 3 ) 4 in CH 3 CN-H 2 O and HCl 4 M", "Pd(PPh3)4 in CH3CN-H2O and HCl 4 M"),
        ("1 H NMR (CDCl 3 ); C 26 H 40 O 7 Na [M + Na] + 487", "1H NMR (CDCl3); C26H40O7Na [M + Na]+ 487"),
        ("dried over Na 2 SO 4 . In a flask", "dried over Na2SO4. In a flask"),
        ("NBS 2 and KOH 3 were added", "NBS 2 and KOH 3 were added"),
        ("4 -( d i m e t h y l a m i n o ) p h e n o l", "4-(dimethylamino)phenol"),
    ],
)
def test_detached_subscripts_and_letters_are_closed_up(copied, meant):
    assert clean(copied).text == meant


def test_running_footers_go_and_recurring_headings_stay():
    body = "The mixture was stirred for a long time, and then it was left to stand in the dark.\n" * 20
    pages = [f"Example {page}\n{body}J. Chem. Things 2024, 89, 15026\n{1500 + page}\n" for page in range(1, 5)]
    text = clean("".join(pages)).text
    assert "Things" not in text and "1502" not in text
    assert [f"Example {page}" in text for page in range(1, 5)] == [True] * 4


def test_one_tab_makes_no_table():
    assert "|" not in clean("[0231]\tAniline was added.\n[0232]\tThe mixture was stirred.").text


@pytest.mark.parametrize("seed", range(20))
def test_every_cell_keeps_its_place(seed):
    choose = random.Random(seed)
    words = ["phenol", "2", "4-nitroaniline", "", "N-methyl amide", "154.1"]
    rows = [["Name", *choose.choices(words, k=2), "end"] for _ in range(choose.randint(2, 5))]
    text = choose.choice(["\n", "\r\n"]).join("\t".join(row) for row in rows)
    cleaned = clean(text)
    assert [[cell.strip() for cell in line.split("|")[1:]] for line in cleaned.text.split("\n")] == rows
    for word in filter(None, words):
        if (start := cleaned.text.find(word)) >= 0:
            assert cleaned.to_original(Span(start, start + len(word))).of(text) == word


@pytest.mark.parametrize(
    "wrapped",
    [
        "Evaporation gave 2 g\nof ethyl\n(Z)-\n3-(4-chlorophenyl)-2-methylprop-2-enoate.",
        "4-Aminopiperidine-1-carboxylic acid\ntert-butyl ester (2 g) was added.",
        "Using\n5,6-bis(3-fluoro-4-methoxyphenyl)-2H-pyridazin-3-one\nas the starting material, it was made so.",
    ],
)
def test_a_short_line_does_not_split_a_name(wrapped):
    assert clean(wrapped).text == wrapped.replace("-\n", "-").replace("\n", " ")
