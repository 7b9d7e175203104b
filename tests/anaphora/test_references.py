import pytest
from rdkit.Chem import CanonSmiles

from engine import analyze

BENZAMIDE, NITROBENZAMIDE = "NC(=O)c1ccccc1", "NC(=O)c1ccc([N+](=O)[O-])cc1"
MAKE = "Ammonia (1 mL) was added to the acid chloride (2 g) to give the title compound (1.2 g)."


def last(text, written):
    found = [chemical for chemical in analyze(text).chemicals if chemical.text == written]
    assert found, f"{written} was not found"
    return found[-1]


@pytest.mark.parametrize(
    ("text", "written", "smiles"),
    [
        (f"Example 1\nBenzamide\n{MAKE}\nExample 2\n4-Nitrobenzamide\n{MAKE}", "title compound", NITROBENZAMIDE),
        (f"Example 4: Synthesis of 4-nitrobenzamide {MAKE}", "title compound", NITROBENZAMIDE),
        (f"Example 1: Benzamide\nStep 1\n{MAKE}\nStep 2\n{MAKE}", "title compound", BENZAMIDE),
        (f"Step A: Benzamide\n{MAKE}\nStep B\nThe product of Step A (1 g) was heated.", "product of Step A", BENZAMIDE),
        (
            f"Intermediate 3: Benzamide\n{MAKE}\nExample 1\nIntermediate 3 (1 g) was heated.",
            "Intermediate 3",
            BENZAMIDE,
        ),
        (f"(a) Benzamide\n{MAKE}\n(b) The product from step (a) (1 g) was heated.", "product from step (a)", BENZAMIDE),
        ("Cooling gave 4-nitrobenzamide (12) as a solid. Compound 12 (1 g) was heated.", "Compound 12", NITROBENZAMIDE),
        ("Dimethyl ether (DME) was condensed in a flask. The DME was then allowed to boil off.", "DME", "COC"),
        ("4-Nitrobenzamide (NBZ) was dried. NBZ (2 g) was dissolved in ethanol.", "NBZ", NITROBENZAMIDE),
        (
            "Ethyl benzoate (1 g) and KOH were heated in water until the ester had dissolved.",
            "ester",
            "CCOC(=O)c1ccccc1",
        ),
    ],
)
def test_a_reference_takes_the_structure_of_its_compound(text, written, smiles):
    chemical = last(text, written)
    assert CanonSmiles(chemical.smiles) == CanonSmiles(smiles)
    assert chemical.source == "coreference"
    assert (
        analyze(chemical.origin.of(text), spans=[(0, len(chemical.origin.of(text)))]).chemicals[0].smiles
        == chemical.smiles
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (f"Example 1\nBenzamide\n{MAKE}\nExample 2\n{MAKE}", "title compound"),
        (f"Example 1: Benzamide\nStep 1\n{MAKE}", "title compound"),
        (f"Example 1: Benzamide and 4-nitrobenzamide\n{MAKE}", "title compound"),
        (
            f"Step A: Benzamide\n{MAKE}\nThe product of Example 9, Step A (1 g) was heated.",
            "product of Example 9, Step A",
        ),
        ("4-Nitrophenol (1 g) was reduced to give an oil. The phenol was then dried.", "phenol"),
        ("Compound 12 (1 g) was heated in toluene.", "Compound 12"),
        ("Aniline 7 (200 mg, 0.5 mmol) was dissolved in THF.", "Aniline"),
        ("4-Nitrotoluene was reduced with iron, and the crude aniline was dried.", "aniline"),
        ("4-Fluoroaniline (1 g) and 4-chloroaniline (1 g) were heated until the aniline melted.", "aniline"),
    ],
)
def test_what_the_text_never_names_has_no_structure(text, written):
    assert last(text, written).smiles is None


def test_a_solvent_in_brackets_is_not_an_abbreviation():
    assert CanonSmiles(last("Cooling gave 4-nitrobenzamide (DMF) as needles.", "DMF").smiles) == "CN(C)C=O"


def test_a_time_is_not_a_label():
    text = "4-Iodoanisole (2h) was bought. A solution of 2h (234 mg, 1.0 mmol) in toluene was stirred for 2h."
    assert [chemical.start for chemical in analyze(text).chemicals if chemical.text == "2h"] == [15, 45]
