from engine import analyze
from engine.evaluation.documents import formula_verdicts, lacks_carbons


def test_each_calculated_formula_is_set_against_its_entrys_product():
    entries = [("Acetanilide (2)", "C8H10NO"), ("4-Nitrophenol (3)", "C9H10NO3"), ("Krempelin A (4)", "C20H30O2")]
    text = "\n\n".join(f"{name}. White solid, 80%. HRMS m/z calcd for {formula} 136.07." for name, formula in entries)
    assert [verdict for _, verdict in formula_verdicts(analyze(text))] == ["matches", "other compound", "no structure"]


def test_inputs_that_cannot_supply_the_skeleton_are_counted():
    text = "Ethylamine (1 g) and acetyl chloride (2 g) were stirred for 1 h to give {} (1 g)."
    products = "N-ethylacetamide", "N-dodecylacetamide"
    assert [lacks_carbons(analyze(text.format(name)).reactions[0]) for name in products] == [False, True]
