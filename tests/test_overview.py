import pytest
from msgspec.structs import replace
from pytest import approx

from engine import analyze
from engine.audit.findings import findings
from engine.chemistry.molecules import parse
from engine.chemistry.substructure import matcher
from engine.examples import EXAMPLES
from engine.linking.linker import link_input
from engine.overview import find_chains, find_made, find_series, outline, overall_yield
from engine.render.compare import comparison
from engine.render.report.brat import stem_of


@pytest.fixture(scope="module")
def supplement():
    return analyze(EXAMPLES[-1].text)


def test_the_example_has_a_route_a_series_and_its_two_errors(supplement):
    (chain,), (series,) = find_chains(supplement), find_series(supplement)
    assert [step.product.labels for step in chain.steps] == [("1",), ("2",), ("3",)]
    assert overall_yield(chain.steps) == approx(100 * 0.94 * 0.96 * 0.98)
    assert len(series.members) == 9 and len(list(find_made(supplement))) == 12
    assert [(one.subject, one.check.kind) for one in findings(supplement)] == [("4c", "found_mass"), ("4f", "yield")]
    assert "2 · 4-(Cyclopropylmethoxy)benzoic acid" in outline(supplement, supplement.procedures)


@pytest.mark.parametrize(
    ("old", "new", "overall"),
    [("96%)", "90% over two steps)", 88.2), ("(4.61 g, 96%)", "", None), ("94%)", "94% over two steps)", None)],
)
def test_an_overall_yield_counts_each_step_once_or_is_not_given(old, new, overall):
    (chain,) = find_chains(analyze(EXAMPLES[-1].text.replace(old, new, 1)))
    assert overall_yield(chain.steps) == (overall and approx(overall))


def test_a_route_that_runs_in_a_circle_is_drawn_once():
    document = analyze(
        "Benzyl alcohol (1 g) was stirred with MnO2 for 2 h to give benzaldehyde (0.9 g).\n\n"
        "Benzaldehyde (1 g) was stirred with NaBH4 for 1 h to give benzyl alcohol (0.9 g)."
    )
    assert [len(chain.steps) for chain in find_chains(document)] == [2]


@pytest.mark.parametrize(
    ("pattern", "hit", "miss"),
    [
        ("[NH2]C1=CC=CC=C1", "Cc1ccccc1N", "O=[N+]([O-])c1ccccc1"),
        ("C1=CC=CC=C1C(=O)[OH]", "OC(=O)c1ccc(Br)cc1", "COC(=O)c1ccccc1"),
        ("O=C([H])c1ccccc1", "O=Cc1ccccc1", "CC(=O)c1ccccc1"),
        ("C1=C[NH]C=C1", "Cc1cc[nH]c1", "Cn1cccc1"),
        ("[H]OC1=CC=CC=C1", "Oc1ccccc1", "COc1ccccc1"),
    ],
)
def test_a_substructure_keeps_its_hydrogens(pattern, hit, miss):
    assert matcher(pattern)(parse(hit)) and not matcher(pattern)(parse(miss))


def test_what_is_both_a_formula_and_a_smiles_says_so():
    assert "smiles:CO" in link_input("CO").note and link_input("smiles:CO").smiles == "CO"


def test_a_catch_all_type_is_not_denied():
    document = analyze("Add ethanol.")
    run = comparison.Run([replace(document.chemicals[0], predicted=("Other_Organic_Compounds",))], 0)
    assert "denied" not in comparison.variant_grid(document.text, {"any": run})


def test_downloads_are_named_after_the_product_or_the_text():
    assert stem_of(analyze(EXAMPLES[0].text)).startswith("Methyl_4_-methoxybiphenyl")
    assert stem_of(analyze("Add ethanol.")) == "Add_ethanol"
