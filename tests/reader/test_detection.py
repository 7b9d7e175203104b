import pytest

from engine import analyze
from engine.annotation.layout import read_layout
from engine.reader.detection import detect_all
from engine.reader.tags import Scored
from engine.spans import Span


def detected(text, *proposed):
    candidates = [Scored(Span(text.index(name), text.index(name) + len(name)), 8.0) for name in proposed]
    return detect_all([(read_layout(text), Span(0, len(text)), candidates)])[0]


@pytest.mark.parametrize(
    ("text", "proposed", "names"),
    [
        ("eluted with DCM/MeOH", "DCM/MeOH", ["DCM", "MeOH"]),
        ("eluted with ethyl acetate-n-hexane", "ethyl acetate-n-hexane", ["ethyl acetate", "n-hexane"]),
        ("stirred with Pd/C", "Pd/C", ["Pd/C"]),
        ("added ethyl 4-nitrobenzoate", "4-nitrobenzoate", ["ethyl 4-nitrobenzoate"]),
        ("added 4-nitrobenzoic acid methyl ester", "4-nitrobenzoic acid", ["4-nitrobenzoic acid methyl ester"]),
        ("2.2.1Methyl 4-nitrobenzoate-White solid", "2.2.1Methyl 4-nitrobenzoate-White", ["Methyl 4-nitrobenzoate"]),
        ("gave 2 g of brown oil", "brown", []),
        ("added 4-nitrophenol (2 g)", "4-nitrophenol (2", []),
    ],
)
def test_the_readers_slips_are_mended(text, proposed, names):
    assert [chemical.text for chemical in detected(text, proposed)] == names


@pytest.mark.parametrize(
    ("text", "name"), [("2-qqq- 4-nitrophenol", "4-nitrophenol"), ("gave fortimicin B.", "fortimicin")]
)
def test_a_piece_of_a_longer_name_has_no_structure(text, name):
    assert detected(name, name)[0].smiles
    (piece,) = detected(text, name)
    assert piece.smiles is None


def test_nuclei_peaks_and_ions_are_not_chemicals():
    data = "1H NMR (400 MHz) δ 3.81 (s, 3H, OCH3), 5.20 (br s, 2H, NH2). "
    data += "IR 3221, 1330 (NO2), 1164 (SO2). "
    data += "HRMS calcd for C9H11NO2Na [M+Na]+ 188.0682; 148 [M+H-H2O]+."
    assert analyze(data).chemicals == ()


def test_text_without_chemistry_gives_nothing():
    document = analyze("The committee will meet on Tuesday. Ann will lead the review, and Ian has booked room 3a.")
    assert (document.chemicals, document.reactions) == ((), ())


def test_drugs_and_named_reagents_are_found_without_the_reader():
    names = detected("In April, ibuprofen, aspirin (2 g) and Grubbs II catalyst went to the Sales catalyst.")
    assert [chemical.text for chemical in names] == ["ibuprofen", "aspirin", "Grubbs II catalyst"]
