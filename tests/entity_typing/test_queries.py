from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.document import Chemical
from engine.entity_typing.name_rules import named_types
from engine.entity_typing.queries import MAX_DESCRIPTION_WORDS, query_for, split_words, tidy_name, word_spans
from engine.entity_typing.variants import VARIANTS


def ethanol(source):
    return Chemical(
        name="EtOH", text="EtOH", start=7, end=11, smiles="CCO", description="An alcohol.", description_source=source
    )


def definition_for(variant, source):
    return query_for("Add it EtOH now", ethanol(source), VARIANTS[variant].architecture).definition


def test_a_composed_description_never_reaches_a_variant_without_the_graph():
    assert definition_for("description", "composed")[:2] == (None, ())
    assert definition_for("description", "reagents")[:2] == (None, ("An", "alcohol"))
    assert definition_for("graph", "composed")[:2] == ("CCO", ())
    assert definition_for("full", "composed")[:2] == ("CCO", ("An", "alcohol"))


def test_the_context_stops_at_a_line_break():
    query = query_for("Old\nIn EtOH at 0\nNew", ethanol(None), VARIANTS["full"].architecture)
    assert (query.before, query.after) == ("In", "at 0")


@pytest.mark.parametrize(
    ("spaced", "tidy"),
    [
        ("Pd ( PPh3 ) 4", "Pd(PPh3)4"),
        ("2 - bromo", "2-bromo"),
        ("ethyl\nacetate", "ethyl acetate"),
        ("1 , 4 - dioxane", "1,4-dioxane"),
    ],
)
def test_tokenised_names_are_closed_up(spaced, tidy):
    assert tidy_name(spaced) == tidy


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=400))
def test_words_are_in_order_and_tidying_drops_only_spaces(text):
    spans = word_spans(text)
    assert all(first.end <= second.start for first, second in pairwise(spans))
    assert all(word.isalnum() for word in split_words(text)) and len(spans) <= MAX_DESCRIPTION_WORDS
    assert tidy_name(text[:200]).replace(" ", "") == "".join(text[:200].split())


@pytest.mark.parametrize(
    ("name", "last", "never"),
    [
        ("aryl bromides", "Organohalides", "Amides"),
        ("sulfonamides", "Sulfonamides", "Amides"),
        ("boronic acids", "Boronic_Acids_And_Esters", "Carboxylic_Acids"),
        ("bromoketones,12", "Ketones", "Ethers"),
        ("sulfones", "Sulfones", "Ketones"),
        ("petroleum ether", "Alkanes", "Ethers"),
        ("sodium chloride", "Inorganic_Compounds", "Organohalides"),
        ("RuPhos", "Phosphines", "Organometallic_Compounds"),
        ("NiBr2(dppe)", "Organometallic_Compounds", "Inorganic_Compounds"),
    ],
)
def test_a_name_suggests_its_type(name, last, never):
    assert last in named_types(name).last
    assert never not in named_types(name).anywhere
