import pytest

from engine import analyze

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
    found = [(section.kind, section.span.of(text)) for section in analyze(text).sections]
    assert found == [(kind, words.strip()) for kind, words in sections]


@pytest.mark.parametrize(
    ("addition", "names"),
    [
        ("4 Å MS (200 mg) and «DIPEA» (0.2 mL) were added", ["DIPEA"]),
        ("Dried and degassed «toluene» (5 mL) and «DIPEA» (0.2 mL) were added", ["toluene", "DIPEA"]),
        ("It was treated with dried and degassed «toluene» (5 mL)", ["toluene"]),
        ("Concentrated «sulfuric acid» (1 mL) and freshly distilled «THF» were added", ["sulfuric acid", "THF"]),
        ("«NaH» (40 mg, washed with «hexane») was added", ["NaH"]),
    ],
)
def test_words_of_work_up_and_data_in_a_material_open_nothing(document_of, addition, names):
    document = document_of(
        f"«Phenol» (1 g) was stirred for 5 min. {addition}, and the mixture was heated for 2 h. "
        "It was washed with «water»."
    )
    assert [section.kind for section in document.sections] == ["synthesis", "work_up"]
    assert document.sections[1].span.of(document.text) == "It was washed with water."
    assert {*names} <= {row.name for row in document.reactions[0].participants}
