import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.reader.inference import Words
from engine.reader.tags import Scored
from engine.reader.words import split_words
from engine.spans import Span


def words_of(text):
    return [word.of(text) for word in split_words(text)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2-(4-chlorophenyl)pyrazolo[1,5-a]pyridine,", "2-(4-chlorophenyl)pyrazolo[1,5-a]pyridine ,"),
        ("bromide(100 mg, 0.94mmol)was", "bromide ( 100 mg , 0.94 mmol ) was"),
        ("DCM/MeOH(20:1).", "DCM / MeOH ( 20 : 1 ) ."),
        ("MeOH(0-10%)", "MeOH ( 0-10 % )"),
        ("chloroform-methanol", "chloroform - methanol"),
        ("Pd(PPh3)4 (3a)", "Pd(PPh3)4 ( 3a )"),
        ("palladium(0) in DMSO-d6", "palladium(0) in DMSO-d6"),
    ],
)
def test_names_stay_whole_and_punctuation_comes_off(text, words):
    assert words_of(text) == words.split()
    assert words_of(words) == words.split()


@settings(derandomize=True, max_examples=300)
@given(st.text("ab1H-()[]/.,:% \n😀", max_size=40))
def test_words_are_in_order_and_hold_all_but_the_spaces(text):
    words = split_words(text)
    assert "".join(word.of(text) for word in words) == "".join(text.split())
    assert all(word.start < word.end for word in words)
    assert words == sorted(words)


def test_nothing_is_tagged_across_a_line_break():
    text = "Benzamide\nAmmonia was added."
    words = Words(text, Span(0, len(text)))
    every = [Scored(Span(start, end), 1.0) for start in range(3) for end in range(start + 1, 4)]
    assert [words.place(span).of(text) for span, _ in words.on_one_line(every)] == ["Benzamide", "Ammonia"]


def test_only_the_middle_of_a_peak_list_is_passed_over():
    text = "δ 7.1 (s, 1H), 6.2, 5.3, 4.4 (m), 3.5 (d, 2H), 2.6. Add 1.0 (2 g), 2.0, 3.0, 4.0 (1 mmol), 5.0, 6"
    read = " ".join(Words(text, Span(0, len(text))).strings)
    assert "5.3 , 2.6 ." in read and "4.0 ( 1 mmol )" in read
