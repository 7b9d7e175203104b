import pytest

from engine import ChemLensError, Correction, Span, analyze, export, from_json, to_json

TEXT = (
    "4-Bromobenzamide\n"
    "4‑Bromobenzoyl   chloride (2.19 g, 10 mmol) and ammonia (0.5 g) were stirred in THF (20 mL) for 2 h. The mixture "
    "was washed with acetic acid (5 mL). The residue was dried to give the title compound (1.8 g, 90%)."
)


def at(words, text=TEXT):
    return (Span(text.index(words), text.index(words) + len(words)),)


def link(anaphor, antecedent, relation, text=TEXT):
    return Correction.of_link(at(anaphor, text), at(antecedent, text), relation)


def inputs(document):
    return {row.name for step in document.reactions for row in step.participants if row.role != "product"}


def links_to(document, words):
    ends = {mention.id for mention in document.mentions if mention.spans[0].of(document.text).startswith(words)}
    return [(found.type, found.corrected) for found in document.relations if found.antecedent in ends]


def test_a_removed_link_takes_its_chemical_out_of_the_reaction_and_the_export():
    before = analyze(TEXT)
    after = analyze(TEXT, corrections=[link("The mixture", "ammonia (0.5 g)", None)])
    assert inputs(before) - inputs(after) == {"ammonia"}
    assert (links_to(before, "ammonia"), links_to(after, "ammonia")) == ([("reaction_associated", False)], [])
    assert export(before, "brat").count("REACTION_ASSOCIATED") == export(after, "brat").count("REACTION_ASSOCIATED") + 1


def test_a_retyped_link_moves_its_chemical_into_or_out_of_the_reaction():
    edits = [
        link("The residue", "acetic acid (5 mL)", "reaction_associated"),
        link("The mixture", "THF (20 mL)", "work_up"),
    ]
    before, after = analyze(TEXT), analyze(TEXT, corrections=edits)
    assert (inputs(after) - inputs(before), inputs(before) - inputs(after)) == ({"acetic acid"}, {"THF"})
    assert links_to(after, "THF") == [("work_up", True)]


@pytest.mark.parametrize("resolver", ["neural", "rules"])
def test_a_saved_link_is_applied_again_under_any_resolver(resolver):
    edits = [link("The mixture", "THF (20 mL)", None), link("The mixture", "THF (20 mL)", "contained")]
    saved = from_json(to_json(analyze(TEXT, corrections=edits)))
    again = analyze(saved.text, corrections=saved.corrections, anaphora=resolver)
    assert links_to(again, "THF") == [("contained", True)]
    assert "CONTAINED" in export(again, "brat")


def test_a_removed_reference_takes_the_structure_with_it():
    def structure(*edits):
        return next(found.smiles for found in analyze(TEXT, corrections=edits).chemicals if "title" in found.text)

    assert structure() == "NC(=O)c1ccc(Br)cc1"
    assert structure(link("the title compound (1.8 g, 90%)", "4-Bromobenzamide", None)) is None


@pytest.mark.parametrize("words", ["Compound X9", "The brown oil"])
def test_a_new_reference_gives_a_label_or_a_phrase_its_structure_in_the_reaction(words):
    text = (
        "We had two samples: 4-nitrophenol and 2-naphthol.\n\n"
        f"{words} (1.39 g, 10 mmol) was heated with acetic anhydride (1.2 g) for 2 h to give 4-nitrophenyl acetate."
    )
    edit = link(f"{words} (1.39 g, 10 mmol)", "4-nitrophenol", "coreference", text)
    phenol = "O=[N+]([O-])c1ccc(O)cc1"
    assert phenol not in analyze(text).reactions[-1].reactants
    assert phenol in analyze(text, corrections=[edit]).reactions[-1].reactants


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (link("The mixture", "THF", "boils"), "no relation 'boils'"),
        (Correction("link", Span(0, 4), "work_up"), "needs two phrases"),
        (Correction.of_link((Span(0, 4),), (Span(900, 905),), None), "not within"),
    ],
)
def test_a_link_that_makes_no_sense_is_refused(edit, fault):
    with pytest.raises(ChemLensError, match=fault):
        analyze(TEXT, corrections=[edit])
