import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.spans import Span
from engine.text.cleaning import clean

PROCEDURE = (
    "To a solution of tert-butyl 4-(2,4-dichloropyrimidin-5-yl)piperazine-1-carboxylate (1.2 g, 3.6 mmol) in "
    "N,N-dimethylformamide (10 mL) was added K2CO3 (1.0 g). The mixture was stirred at 80° C. for 2 h, then poured "
    "into water and extracted with EtOAc/hexane. The organic layer was dried over Na2SO4 and concentrated to give "
    "ethyl 3-(4-fluorophenyl)propanoate (0.9 g, 71%). 1H NMR (400 MHz, CDCl3) δ 7.25 (m, 2H), 3.61 (s, 3H)."
)
NOISE = [
    "\r\n",
    "\n",
    "-\n",
    "\xad",
    "\u200b",
    "  ",
    "\xa0",
    "ﬁ",
    "″",
    "²",
    "₂",
    "**",
    "*",
    "<sub>",
    "🧪",
    "e\u0301",
    "# ",
]
noisy_texts = st.lists(st.sampled_from([*NOISE, " of ", "ether", "4-", "."]) | st.text(max_size=3), max_size=30).map(
    "".join
)
quick = settings(max_examples=200, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("tetra\xadhydro\xad\nfuran", "tetrahydrofuran"),
        ("triﬂuoroacetic\xa0acid,\u2009 5\u202fmL", "trifluoroacetic acid, 5 mL"),
        ("4‑bromo–2−iodo—benzene at −78 ℃", "4-bromo-2-iodo-benzene at -78 °C"),
        ("2,2′:6’,2″-terpyridine", "2,2':6',2''-terpyridine"),
        ("5&nbsp;&micro;L at &#8722;5 &deg;C; R&D;", "5 μL at -5 °C; R&D;"),
        ("4,4”-dibromo", "4,4''-dibromo"),
        ("Pd(PPh₃)₄ in 5 µL or 5 μL or 5 \uf06dL", "Pd(PPh3)4 in 5 μL or 5 μL or 5 μL"),
        ("pyridine¹² and THF,³⁻⁵ with K₂CO₃¹,² or 3a⁷ᵃ.", "pyridine and THF, with K2CO3 or 3a."),
        ("¹H NMR, [¹⁸F]fluoride, Fe³⁺, SO₄²⁻", "1H NMR, [18F]fluoride, Fe3+, SO42-"),
        ("1700 cm⁻¹, 5 cm³, R¹ is sp³, η⁵-Cp, 10³ s", "1700 cm-1, 5 cm3, R1 is sp3, η5-Cp, 103 s"),
        ("## **Synthesis of (2*S*)-*tert*-butyl 1*H*-indole**", "Synthesis of (2S)-tert-butyl 1H-indole"),
        ("_N_,_N_-dimethyl CH<sub>2</sub>Cl~2~<sup>14</sup>", "N,N-dimethyl CH2Cl2"),
        ("(1R*,2S*)-diol, Cp*RuCl, 3*50 mL and 2*20 mL", "(1R*,2S*)-diol, Cp*RuCl, 3*50 mL and 2*20 mL"),
        ("Example 1\r\nAnisole\rToluene", "Example 1\nAnisole\nToluene"),
    ],
)
def test_spellings_become_one(written, plain):
    assert clean(written).text == plain


@pytest.mark.parametrize("width", range(30, 121, 5))
@pytest.mark.parametrize("cuts_words", [True, False])
def test_hard_wraps_are_undone(width, cuts_words):
    wrapped = textwrap.fill(PROCEDURE, width, break_on_hyphens=cuts_words, break_long_words=cuts_words)
    assert clean(wrapped).text == PROCEDURE


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("tetrahydro-\nfuran", "tetrahydrofuran"),
        ("4-\nbromoanisole", "4-bromoanisole"),
        ("di-\ntert-butyl dicarbonate", "di-tert-butyl dicarbonate"),
        ("tert-\nbutanol", "tert-butanol"),
        ("2,\n4-dichlorophenol", "2,4-dichlorophenol"),
        ("2-(4-chlorophenyl)\nethanol", "2-(4-chlorophenyl)ethanol"),
        ("ethyl acetate-\nhexane", "ethyl acetate-hexane"),
        ("2-\nand 3-picoline", "2- and 3-picoline"),
    ],
)
def test_a_name_is_joined_across_lines(broken, whole):
    sentence = "The residue was taken up in cold {} and was stirred for an hour."
    assert clean(sentence.format(broken)).text == sentence.format(whole)


@pytest.mark.parametrize("opening", ["To a flask was added aniline", "4-Bromoaniline", "tert-Butyl carbamate"])
def test_headings_keep_their_lines(opening):
    heading = "Example 3\nEthyl 4-(2-chloro-5-nitrophenyl)-3-oxopiperazine-1-carboxylate\n"
    body = f"{opening} (1.0 g, 5.8 mmol) and the whole was stirred in dry THF for an hour at room temperature."
    assert clean(heading + textwrap.fill(body, 64)).text == heading + body


def test_lists_and_unwrapped_paragraphs_keep_their_lines():
    for text in ("benzene\ntoluene\nacetic acid", "- THF, 10 mL\n- water, 5 mL", f"{PROCEDURE}\n{PROCEDURE}"):
        assert clean(text).text == text


def test_plain_text_keeps_its_offsets():
    assert clean(PROCEDURE.replace("-", "–")).unchanged


@quick
@given(noisy_texts, noisy_texts, st.sampled_from(["THF", "T\xadH\u200bF", "ＴＨＦ", "𝐓𝐇𝐅"]))
def test_a_highlight_lands_on_the_users_own_characters(before, after, name):
    text = f"{before} ⟦{name}⟧ {after}"
    cleaned = clean(text)
    start = cleaned.text.index("⟦THF⟧") + 1
    original = Span(len(before) + 2, len(before) + 2 + len(name))
    assert cleaned.to_original(Span(start, start + 3)) == original
    assert cleaned.from_original(original) == (start, start + 3)


@quick
@given(noisy_texts)
def test_every_character_maps_back_in_order(text):
    cleaned = clean(text)
    places = [cleaned.to_original(Span(at, at + 1)) for at in range(len(cleaned.text))]
    assert places == sorted(places)
    for at, place in enumerate(places):
        assert 0 <= place.start < place.end <= len(text)
        assert cleaned.from_original(place).holds(Span(at, at + 1))


def test_tokenised_text_is_spaced_as_people_type():
    assert clean("THF ( 5 mL , 90 % ) and .5 g in DCM / MeOH .").text == "THF (5 mL, 90%) and .5 g in DCM/MeOH."
