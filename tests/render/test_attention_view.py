from xml.etree import ElementTree

import numpy as np
import pytest

from engine.entity_typing.attention import Attention
from engine.entity_typing.queries import word_spans
from engine.render.molecule.attention_charts import heatmap
from engine.render.molecule.attention_figure import segments
from engine.render.molecule.attention_view import AttentionView

DESCRIPTION = "A 𝛼 <b>nitrile</b> &\x0b a \ud800nitrile."
WORDS = tuple(word_spans(DESCRIPTION))


@pytest.fixture
def attention():
    """Two heads over acetonitrile. In the second, word 3 looks at the nitrogen, and the nitrogen at word 1."""
    from_words, from_atoms = np.full((2, len(WORDS), 3), 0.1), np.full((2, 3, len(WORDS)), 0.05)
    from_words[1, 3, 2], from_atoms[1, 2, 1] = 0.8, 0.5
    return Attention("CC#N", DESCRIPTION, WORDS, False, False, from_words, from_atoms, (), from_words[:, :0])


def opacities(svg, side):
    return [float(mark.get("fill-opacity")) for mark in ElementTree.fromstring(svg).iterfind(f".//*[@data-{side}]")]


def test_the_figure_follows_the_head_and_the_direction(attention):
    assert len(set(opacities(AttentionView(attention, 0).svg("word", 3), "atom"))) == 1
    assert opacities(AttentionView(attention, 1).svg("word", 3), "atom") == [0.24, 0.24, 0.67]  # 0.75 √weight
    assert np.argmax(opacities(AttentionView(attention, 1).svg("atom", 2), "word")) == 3
    assert np.argmax(opacities(AttentionView(attention, 1, "atom_to_word").svg("atom", 2), "word")) == 1


def test_the_picture_opens_on_the_sharpest_word(attention):
    assert AttentionView(attention).sharpest_word == 3


def test_markup_in_a_description_stays_text(attention):
    figure = ElementTree.fromstring(AttentionView(attention).svg("word", 0))
    assert "<b>nitrile</b>" in "".join(figure.itertext())


def test_segments_rebuild_the_description_and_mark_where_it_was_cut():
    text = "An ester, (very) sweet."
    assert "".join(piece for piece, _ in segments(text, word_spans(text))) == text
    assert "".join(piece for piece, _ in segments(text, word_spans(text, 2))) == "An ester …"


def test_a_repeated_word_keeps_its_own_column(attention):
    figure = heatmap(AttentionView(attention))
    assert figure.data[0].z.shape == (3, len(WORDS))
    assert figure.layout.xaxis.ticktext.count("nitrile") == 2
