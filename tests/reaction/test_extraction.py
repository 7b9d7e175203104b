import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import analyze
from engine.chemistry.molecules import canonical
from engine.document import UNNAMED

ETHERIFICATION = (
    "«1-Methoxy-4-nitrobenzene»\n«Iodomethane» (1.70 g, 12.0 mmol) was added to «4-nitrophenol» (1.39 g) and «K2CO3» "
    "(2 equiv) in «acetone» (20 mL) at 0 °C under «nitrogen», and the mixture was stirred for 3 hours at 50° C. It was "
    "cooled to room temperature, and «water» (30 mL) was added. The mixture was extracted with «ethyl acetate», dried "
    "over «MgSO4» and chromatographed («hexane») to give a solid (1.38 g, 90%), mp 52 °C. 1H NMR («CDCl3») δ 3.9."
)


def roles(reaction):
    return {row.name: row.role for row in reaction.participants}


def products(reactions):
    return [[canonical(smiles) for smiles in reaction.products] for reaction in reactions]


def test_work_up_eluents_and_nmr_solvents_stay_out(step):
    assert roles(step(ETHERIFICATION)) == {
        "Iodomethane": "reactant",
        "4-nitrophenol": "reactant",
        "K2CO3": "reagent",
        "acetone": "solvent",
        "1-Methoxy-4-nitrobenzene": "product",
    }


def test_conditions_are_those_of_the_reaction(step):
    assert [condition.text for condition in step(ETHERIFICATION).conditions] == ["0 °C", "50 °C", "3 h", "N₂"]


def test_the_table_tells_read_from_computed(step):
    reaction = step(ETHERIFICATION)
    iodide, phenol, base, _, product = reaction.participants
    assert [row.limiting for row in reaction.participants] == [False, True, False, False, False]
    assert iodide.quantities.millimoles.span is not None
    assert phenol.quantities.millimoles.span is None
    assert phenol.quantities.millimoles.value == pytest.approx(9.99, abs=0.01)
    assert iodide.quantities.equivalents.value == pytest.approx(1.2, abs=0.01)
    assert base.quantities.millimoles.value == pytest.approx(20, abs=0.05)
    assert (product.quantities.percent.value, round(reaction.computed_yield)) == (90, 90)


def test_no_reagent_is_limiting_while_another_amount_is_unknown(step):
    reaction = step("«Aniline» was heated with «benzoic acid» (1.2 g) to give «N-phenylbenzamide» (1.0 g).")
    assert not any(row.limiting for row in reaction.participants)
    assert reaction.computed_yield is None


def test_a_product_that_is_not_named_is_a_gap(step):
    reaction = step("«Aniline» (0.93 g) was stirred with «acetic anhydride» (1.1 g) and filtered. Yield: 1.2 g (89%).")
    assert reaction.products == ()
    assert [(row.name, row.quantities.percent.value) for row in reaction.playing("product")] == [(UNNAMED, 89)]


@pytest.mark.parametrize("material", ["The crude oil (1.0 g, 4 mmol)", "1.0 g of the crude oil (4 mmol)"])
def test_an_unnamed_starting_material_is_a_gap_and_can_be_limiting(step, material):
    reaction = step(f"{material} was stirred with «benzylamine» (8 mmol) in «THF» for 2 h.")
    assert [(row.name.lower(), row.smiles) for row in reaction.participants if row.limiting] == [
        ("the crude oil", None)
    ]


def test_part_of_a_name_gives_no_product_structure(step):
    assert step("«Benzoic acid» (1 g) was boiled in «methanol» to give «benzoic acid» methyl ester.").products == ()


def test_each_step_has_its_own_reaction(steps):
    found = steps(
        "«Toluene» (9.2 g) was stirred with «nitric acid» (7 mL) and distilled to give «4-nitrotoluene» (5 g). This "
        "was heated with «iron» (8 g) in «ethanol» for 2 h and filtered to give «4-methylaniline» (3 g)."
    )
    assert products(found) == [["Cc1ccc([N+](=O)[O-])cc1"], ["Cc1ccc(N)cc1"]]
    assert found[1].reactants == found[0].products


def test_a_weighed_intermediate_ends_a_step_though_it_has_no_name(steps):
    first, second = steps(
        "«Toluene» (9.2 g) was stirred with «nitric acid» (7 mL) and distilled to give an oil (5.5 g, 40%). The oil "
        "was heated with «iron» (8 g) in «ethanol» for 2 h and filtered to give «4-methylaniline» (3 g)."
    )
    assert (first.products, first.playing("product")[0].quantities.percent.value) == ((), 40)
    assert (second.reactants, len(second.products)) == ((), 1)


def test_a_derivative_is_not_its_parent(step):
    reaction = step("«Benzoic acid» (1 g) was boiled in «methanol» to give the «methyl ester» of «benzoic acid» (1 g).")
    assert products([reaction]) == [["COC(=O)c1ccccc1"]]


def test_a_product_named_only_in_the_work_up():
    (reaction,) = analyze(
        "Aniline (1 g) was stirred with benzoyl chloride (1.5 g) for 1 h. The N-phenylbenzamide is filtered off."
    ).reactions
    assert roles(reaction)["N-phenylbenzamide"] == "product"


def test_a_reagent_that_leaves_no_carbon_in_the_product_is_not_limiting(step):
    reaction = step(
        "«Benzyl alcohol» (10 mmol) was stirred with «2,4,6-trichloro-1,3,5-triazine» (4 mmol) for 1 h to give "
        "«benzyl chloride» (1.0 g)."
    )
    assert [row.name for row in reaction.participants if row.limiting] == ["Benzyl alcohol"]


def test_a_procedure_written_as_orders(step):
    reaction = step(
        "Add «sodium borohydride» (0.4 g) to «benzaldehyde» (1.1 g) in «ethanol» (9 mL). Stir for 1 h, dilute with "
        "«ether» (20 mL), dry over «MgSO4» and concentrate to give «benzyl alcohol» (1.0 g)."
    )
    assert list(roles(reaction)) == ["sodium borohydride", "benzaldehyde", "ethanol", "benzyl alcohol"]


def test_a_parents_name_used_as_shorthand_gives_no_structure(step):
    reaction = step("«Ethyl 4-nitrobenzoate» (2 g) was stirred with «iron» (3 g) for 1 h to give the «aniline» (1 g).")
    assert (reaction.products, roles(reaction)["aniline"]) == ((), "product")


@pytest.mark.parametrize(
    "entry",
    [
        "«4-Bromoanisole» «3a», Yield 80%.",
        "• «4-Bromoanisole» («3a»): oil, 80%; δH (CDCl3) 7.4.",
        "«4-Bromoanisole» («3a») obtained as a colourless oil (80%).",
        "Synthesis of ether «4-bromoanisole» via method A\n«Anisole» (1 g) was stirred with «bromine». Yield 80%.",
    ],
)
def test_ways_of_heading_an_entry(step, entry):
    (product,) = step(entry).playing("product")
    assert (canonical(product.smiles), product.quantities.percent.value) == ("COc1ccc(Br)cc1", 80)


def test_a_second_purification_is_no_step(step):
    reaction = step(
        "«Aniline» (0.93 g) and «acetic anhydride» (1.1 g) were stirred and evaporated to give crude «acetanilide» "
        "(1.5 g). Recrystallisation from «water» gave «acetanilide» (1.1 g, 81%)."
    )
    assert reaction.playing("product")[0].quantities.grams.value == 1.1


@pytest.mark.parametrize("pointer", ["as in Example 3", "by general procedure B"])
def test_conditions_elsewhere(step, pointer):
    reaction = step(f"«Benzyl alcohol» was prepared from «benzaldehyde» {pointer}.")
    assert [(c.kind, c.text) for c in reaction.conditions] == [("elsewhere", pointer.removeprefix("by "))]


def test_the_source_of_a_starting_material_is_not_the_steps_method(step):
    reaction = step("«Indole» (1 g, prepared as described in Example 2) was heated with «bromine» (1.4 g) for 1 h.")
    assert [condition.kind for condition in reaction.conditions] == ["time"]


def test_a_compound_that_is_replaced_is_no_input(step):
    reaction = step("«4-Chloroacetanilide» was made as in Example 1, using «4-chloroaniline» instead of «aniline».")
    assert roles(reaction) == {"4-chloroaniline": "reactant", "4-Chloroacetanilide": "product"}


def test_a_name_with_its_data_gives_just_the_product(step):
    reaction = step("3.2.1. «4-Bromoanisole» («3b»). Colourless oil («hexane»); yield 71%; 1H NMR («CDCl3») δ 7.4.")
    assert roles(reaction) == {"4-Bromoanisole": "product"}
    assert (reaction.conditions, reaction.participants[0].quantities.percent.value) == ((), 71)


@pytest.mark.parametrize(
    "marked",
    [
        "The meeting was moved to Tuesday.",
        "«Aryl halides» couple with «boronic acids» to give «biaryls». «THF» is the usual solvent.",
        "«Sodium chloride» (9 g) was dissolved in «water» (1 L).",
        "«Benzene», «toluene» and «aniline» were bought and used as received.",
    ],
)
def test_other_text_holds_no_reaction(steps, marked):
    assert steps(marked) == ()


FRAGMENTS = [
    *("«phenol»", "«water»", "«NaH»", "«title compound»", "«3a»", "«anisole»", "(", ")", ".", ",", "\n"),
    *("(0 g, 0 mmol)", "(1 g, 5 mmol)", "2 g of", "(50%)", "1 M", "5 mL", "to give", "was added", "was prepared"),
    *("washed with", "stirred for 1 h", "in", "and", "Yield", "MS 109 [M+H]+", "calcd for C7H8O", "as in Example 1"),
    *("the oil", "(2 mmol)", "which was", "/", "0.1 equiv", "«methyl ester» of", "«THF»"),
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25))
def test_steps_are_in_order_and_apart_whatever_the_wording(steps, fragments):
    text = " ".join(fragments)
    edges = [edge for reaction in steps(text) for edge in reaction.span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
