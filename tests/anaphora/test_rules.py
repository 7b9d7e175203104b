import re

from engine.anaphora.rules.resolver import resolve_by_rules
from engine.annotation.annotate import annotate
from engine.annotation.layout import read_layout
from engine.document import Chemical
from engine.pipeline import structures
from engine.spans import Span

CHEMICALS = {"phenol": None, "THF": "solvent", "water": "solvent", "ether": "solvent", "NaH": "base", "DMF": "solvent"}


def resolve(marked):
    """Candidates are in «»; one that opens with + continues the last but one."""
    text, candidates = "", []
    for index, piece in enumerate(re.split("[«»]", marked)):
        span = Span(len(text), len(text) + len(piece.lstrip("+")))
        text += piece.lstrip("+")
        if piece.startswith("+"):
            candidates[-2] += (span,)
        elif index % 2:
            candidates.append((span,))
    chemicals = [
        Chemical(
            name=name,
            text=name,
            start=match.start(),
            end=match.end(),
            role=role,
            smiles="O" if name == "water" else None,
        )
        for name, role in CHEMICALS.items()
        for match in re.finditer(name, text)
    ]
    names, (structure,) = sorted(chemicals, key=lambda name: name.span), structures(text, is_one_entry=True)
    (entry,) = annotate(read_layout(text), [Span(0, len(text))], names, phases=structure.phases).entries
    edges = resolve_by_rules(entry, candidates)
    assert all(edge.rule for edge in edges)
    return {
        (edge.anaphor[0].of(text), edge.type, " ".join(span.of(text) for span in edge.antecedent)) for edge in edges
    }


def test_a_whole_procedure():
    assert resolve(
        "«Example 1»: «Anisole»\n«NaH (11 mmol)» was added to «a solution of phenol (1 g) in THF». «The mixture» was "
        "stirred for 2 h. «The reaction» was filtered through «Celite» and «the filtrate» was concentrated to give "
        "«the title compound (1 g, 87%)» as «an oil»."
    ) == {
        ("Anisole", "coreference", "Example 1"),
        ("The mixture", "reaction_associated", "NaH (11 mmol)"),
        ("The mixture", "reaction_associated", "a solution of phenol (1 g) in THF"),
        ("The reaction", "transformed", "The mixture"),
        ("the filtrate", "work_up", "The reaction"),
        ("the filtrate", "work_up", "Celite"),
        ("the title compound (1 g, 87%)", "work_up", "the filtrate"),
        ("the title compound (1 g, 87%)", "coreference", "Anisole"),
        ("an oil", "coreference", "the title compound (1 g, 87%)"),
    }


def test_a_name_within_a_discontinuous_mention_and_a_vessel():
    assert resolve("«Dimethylformamide» («DMF») «+(5 mL)» was placed in «a sealed tube».") == {
        ("DMF", "coreference", "Dimethylformamide (5 mL)"),
        ("a sealed tube", "contained", "Dimethylformamide (5 mL)"),
    }


def test_what_is_added_to_a_mixture_is_not_yet_in_it():
    links = resolve(
        "«phenol (1 g)» was dissolved in «THF» and «NaH (1 g)» was added to «the solution». «The mixture» was stirred."
    )
    assert {(anaphor, antecedent) for anaphor, _, antecedent in links} == {
        ("the solution", "phenol (1 g)"),
        ("the solution", "THF"),
        ("The mixture", "the solution"),
        ("The mixture", "NaH (1 g)"),
    }


def test_the_solvent_is_only_what_has_not_been_evaporated():
    links = resolve(
        "«A solution of phenol (1 g) in dry THF (5 mL)» was stirred for 1 h. «The solvent» was evaporated. "
        "«The residue» was taken up in «ether» and washed with «water», and «the volatiles» were removed."
    )
    assert {link for link in links if link[1] == "coreference"} == {
        ("The solvent", "coreference", "dry THF (5 mL)"),
        ("the volatiles", "coreference", "ether"),
    }


def test_combined_layers_take_in_the_one_set_aside():
    links = resolve(
        "«The mixture» was stirred for 1 h and diluted with «water». «The organic layer» was separated and "
        "«the aqueous layer» was extracted with «ether». «The combined layers» were dried."
    )
    assert {("the aqueous layer", "work_up", "water"), ("The combined layers", "work_up", "The organic layer")} <= links


def test_no_candidates_give_no_links():
    assert resolve("Nothing happened.") == set()
