import pytest

STIRRED = "«Benzoyl chloride» (141 mg) and «p-toluidine» (107 mg) were stirred to give the title compound (190 mg)."


def labels(annotation):
    return [label.span.of(annotation.wording.text) for label in annotation.labels]


@pytest.mark.parametrize("label", ["3g", "3l", "12g", "2h"])
def test_a_label_that_looks_like_a_measure_is_no_quantity(annotation_of, step, label):
    marked = f"«N-(4-Tolyl)benzamide» ({label})\n{STIRRED}"
    assert labels(annotation_of(marked)) == [label]
    (product,) = step(marked).playing("product")
    assert (product.quantities.grams.value, step(marked).conditions) == (pytest.approx(0.19), ())


@pytest.mark.parametrize(
    ("marked", "is_label", "grams"),
    [
        ("«4-Nitrophenol» (3g) was dissolved in «THF» (20 mL).", False, 3),
        ("«4-Nitrophenol» (3g, 22 mmol) was heated.", False, 3),
        ("«4-Nitrophenol» (3g, 0.2 mmol) was heated.", True, None),
        ("«4-Nitrophenol» (3g, 250 mg) was heated.", True, 0.25),
        ("Heating 2.5g of it in 20mL of «THF» gave «4-nitrophenol» (3g).", False, 3),
        ("Heating 1a gave 3a. Heating 1g gave «4-nitrophenol» (3g).", True, None),
        ("«4-Nitrophenol» (1.5g) was heated.", False, 1.5),
    ],
)
def test_the_evidence_decides_between_a_label_and_a_mass(annotation_of, marked, is_label, grams):
    annotation = annotation_of(marked)
    (phenol,) = [found for found in annotation.entries[0].substances if "itrophenol" in found.chemical.text]
    mass = phenol.quantities.get("grams")
    assert ("3g" in labels(annotation), mass and mass.value) == (is_label, grams)


def test_a_ph_is_no_label(annotation_of):
    assert labels(annotation_of("«4-Bromoanisole» (2) was bought. The pH was adjusted to 2 with «HCl».")) == ["2"]
