import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.annotation.layout import read_layout
from engine.characterisation.discussed_shifts import find_discussed
from engine.characterisation.measurements import find_measurements
from engine.characterisation.nmr import find_spectra
from engine.document import Peak
from engine.spans import Span

OPENINGS = [
    "1H NMR (400 MHz, CDCl3) δ ",
    "1H-NMR (CDCl3, 400 MHz): δ = ",
    "δH (400 MHz; CDCl3) ",
    "NMR (CDCl3): ",
    "1H NMR (400 MHz, CDCl3, 298 K) δ/ppm: ",
]
PEAKS = [
    "{s} (d, J = {j} Hz, {n}H)",
    "{s} ({n}H, d, J {j})",
    "{s} ({n} H, d, J={j} Hz, H-3')",
    "{s} d ({n}H, J = {j} Hz)",
    "{s} [d, J = {j} Hz, {n}H, CH(CH3)2]",
]


def spectra(text):
    return list(find_spectra(read_layout(text), Span(0, len(text))))


@settings(derandomize=True, max_examples=200)
@given(
    st.sampled_from(OPENINGS),
    st.sampled_from(PEAKS),
    st.sampled_from([", ", "; "]),
    st.sampled_from([".", " ppm. 13C NMR δ 170.1, 21.3.", "; MS m/z 212.1 [M+H]+", ". 4.2. Cell culture"]),
    st.lists(st.tuples(st.integers(1, 1200), st.integers(10, 180), st.integers(1, 9)), min_size=1, max_size=8),
)
def test_any_house_style_gives_the_peaks_back(opening, form, joint, ending, peaks):
    listed = joint.join(form.format(s=f"{s / 100:.2f}", j=f"{j / 10:.1f}", n=n) for s, j, n in peaks)
    found = spectra(opening + listed + ending)[0]
    assert (found.nucleus, found.solvent) == ("1H", "CDCl3")
    assert found.peaks == tuple(Peak((s / 100,), n, "d", (j / 10,)) for s, j, n in peaks)


@pytest.mark.parametrize(
    ("text", "nucleus", "shifts"),
    [
        ("19F NMR (376 MHz, CDCl3) δ -62.5, -117.2 (d, J = 8 Hz).", "19F", [(-62.5,), (-117.2,)]),
        ("13C{1H} NMR δ 171.0 (C-1), 128.5 (2 CH), 55.1, and -5.3.", "13C", [(171.0,), (128.5,), (55.1,), (-5.3,)]),
        ("1H NMR (CDCl3) δ 7,41-7,35 (m, 3H); 2,10 (s, 3H).", "1H", [(7.41, 7.35), (2.1,)]),
        ("1H NMR δ 7.41 (m, 3H, 7.20 (d, 2H), 2.10 (s, 3H).", "1H", [(7.41,), (7.2,), (2.1,)]),
    ],
)
def test_shifts(text, nucleus, shifts):
    (found,) = spectra(text)
    assert (found.nucleus, [peak.shifts for peak in found.peaks]) == (nucleus, shifts)


def test_a_discussion_and_the_general_methods_list_no_spectrum():
    assert spectra("1H NMR spectra were recorded at 400 MHz and referenced to CHCl3 at δ 7.26.") == []
    text = "The NMR spectra showed two methyls (δH 1.17 and 1.43) and a ketone (δC 215.1)."
    protons, carbons = find_discussed(read_layout(text), Span(0, len(text)), spectra(text))
    assert (len(protons.peaks), carbons.peaks[0].shifts, protons.is_discussed) == (2, (215.1,), True)


@settings(derandomize=True, max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                "1H",
                "NMR",
                "δ",
                "(",
                ")",
                "[",
                "]",
                "7.26",
                "-",
                ",",
                ";",
                ".",
                "2H",
                "J",
                "=",
                "Hz",
                "HRMS",
                "[M+H]+",
                "calcd",
                "found",
                "C14H14NO",
                "212.1070",
                "Anal.",
                "C,",
                "79.59",
                "H,",
                "mp",
                "°C",
                "[α]D",
                "IR",
            ]
        ),
        max_size=25,
    )
)
def test_any_jumble_gives_records_that_lie_in_the_text(words):
    wording = read_layout(text := " ".join(words))
    found = spectra(text)
    for record in (*found, *find_measurements(wording, Span(0, len(text)), [one.span for one in found])):
        assert 0 <= record.span.start < record.span.end <= len(text)
