"""Whole documents through the public pipeline. The texts are model-written."""

import random

import pytest

from engine import analyze, from_json, to_json
from engine.annotation.language import NOT_ENGLISH
from engine.chemistry.molecules import canonical

SUZUKI = (
    "General Procedure A: Suzuki coupling. A vial was charged with the aryl bromide (0.50 mmol, 1.0 equiv), the "
    "arylboronic acid (0.75 mmol, 1.5 equiv), Pd(PPh3)4 (29 mg, 5 mol%) and K3PO4 (212 mg, 1.00 mmol, 2.0 equiv). "
    "THF (2.0 mL) was added and the mixture was stirred at 60 °C for 2 h. The mixture was extracted with EtOAc."
)
ACETANILIDE = (
    "Example 1\nN-Phenylacetamide\nAniline (0.93 g, 10 mmol) and triethylamine (1.2 g, 12 mmol) in DCM (20 mL) were "
    "treated with acetyl chloride (0.86 g, 11 mmol) at 0 °C for 1 h. Evaporation gave the title compound (1.2 g)."
)
PHB, BROMOTOLUENE, ACCL, ANILINE = "OB(O)c1ccccc1", "Cc1ccc(Br)cc1", "CC(=O)Cl", "Nc1ccccc1"


def structures(found):
    return {canonical(smiles) for smiles in found}


def names(reaction, *roles):
    return [row.name for row in reaction.playing(*roles)]


def row_of(reaction, name):
    return next(row for row in reaction.participants if row.name == name)


def stated(reaction):
    return [condition.text for condition in reaction.conditions if condition.kind != "elsewhere"]


def after_suzuki(words):
    return analyze(f"4.3.1. {SUZUKI}\n\n4-Methylbiphenyl (3a). {words} White solid (76 mg, 90%).")


@pytest.mark.parametrize(
    "citation",
    [
        "according to General Procedure A",
        "by Method A",
        "following the general procedure",
        "using GP A",
        "via GPA",
        "as described in Section 4.3.1",
    ],
)
def test_an_entry_inherits_from_the_procedure_that_it_cites(citation):
    document = after_suzuki(f"Prepared {citation} from 4-bromotoluene (86 mg, 0.50 mmol) and phenylboronic acid.")
    template, entry = document.reactions
    assert template.template and not entry.template and entry.follows == template.span
    assert structures(entry.reactants) == {BROMOTOLUENE, PHB} and len(entry.playing("reactant")) == 2
    assert names(entry, "catalyst", "reagent", "solvent") == ["Pd(PPh3)4", "K3PO4", "THF"]
    assert stated(entry) == ["60 °C", "2 h"]
    assert "extracted" in entry.work_up[0].of(document.text)
    assert entry.span.of(document.text).startswith("4-Methylbiphenyl") and entry.span.end == len(document.text)


def test_inherited_values_are_marked_and_point_to_their_source():
    document = after_suzuki("By Method A from phenylboronic acid and 4-bromotoluene (86 mg, 0.50 mmol).")
    template, entry = document.reactions
    base, boronic = row_of(entry, "K3PO4"), row_of(entry, "phenylboronic acid")
    assert base.inherited and template.span.holds(base.span) and base.quantities.grams.inherited
    assert not boronic.inherited and boronic.quantities.equivalents.value == 1.5
    assert boronic.quantities.equivalents.span.of(document.text) == "1.5 equiv"
    assert [condition.inherited for condition in entry.conditions] == [True, True, False]
    assert from_json(to_json(document)) == document


def test_on_another_scale_only_the_equivalents_carry_over():
    entry = after_suzuki("By Method A from 4-bromotoluene (342 mg, 2.0 mmol) and phenylboronic acid.").reactions[1]
    assert row_of(entry, "K3PO4").quantities.millimoles.value == pytest.approx(4)
    assert row_of(entry, "THF").quantities.millilitres is None


def test_what_the_entry_states_wins():
    entry = after_suzuki("By Method A from 4-bromotoluene and phenylboronic acid, with Cs2CO3 in DMF at 100 °C.")
    assert set(names(entry.reactions[1], "reagent", "solvent", "catalyst")) == {"Cs2CO3", "DMF", "Pd(PPh3)4"}
    assert stated(entry.reactions[1]) == ["100 °C", "2 h"]


def test_a_placeholder_that_is_not_filled_stays_a_gap():
    entry = after_suzuki("By Method A from phenylboronic acid.").reactions[1]
    assert structures(entry.reactants) == {PHB}
    assert row_of(entry, "aryl bromide").smiles is None


@pytest.mark.parametrize("citation", ["General Procedure F", "Example 9", "a literature procedure"])
def test_a_procedure_that_is_not_in_the_document_gives_nothing(citation):
    entry = after_suzuki(f"Prepared according to {citation} from phenylboronic acid.").reactions[1]
    assert entry.follows is None and entry.agents == ()
    assert [condition.kind for condition in entry.conditions] == ["elsewhere"]


def test_entries_under_a_general_procedure_follow_it_if_it_covers_them():
    _, *under, other = analyze(
        "3.2. General procedure for amides 2-3\n\nBenzoyl chloride (1.41 g, 10 mmol) and the amine (12 mmol) were "
        "stirred in THF (10 mL) for 2 h.\n\nN-Methylbenzamide (2). Yield, 89%; m.p. 78 °C.\n\n"
        "N-Ethylbenzamide (3). Yield, 91%; m.p. 69 °C.\n\n4-Nitrophenol (9). Yield, 40%; m.p. 113 °C."
    ).reactions
    assert [(names(entry, "reactant", "solvent"), stated(entry)) for entry in under] == 2 * [
        (["Benzoyl chloride", "amine", "THF"], ["2 h"])
    ]
    assert other.follows is None


@pytest.mark.parametrize(
    ("title", "words", "reactants"),
    [
        (
            "N-(4-Chlorophenyl)acetamide",
            "Prepared analogously to Example 1 from 4-chloroaniline.",
            {ACCL, "Nc1ccc(Cl)cc1"},
        ),
        (
            "N-Phenylbenzamide",
            "As in Example 1, using benzoyl chloride in place of acetyl chloride.",
            {ANILINE, "O=C(Cl)c1ccccc1"},
        ),
        ("N-(4-Bromophenyl)acetamide", "Prepared in the same manner as Example 1. MS: 214 [M+H]+.", {ACCL}),
    ],
)
def test_an_analogue_keeps_only_the_reactants_that_its_product_allows(title, words, reactants):
    entry = analyze(f"{ACETANILIDE}\n\nExample 2\n{title}\n{words}").reactions[1]
    assert structures(entry.reactants) == reactants
    assert names(entry, "reagent", "solvent") == ["triethylamine", "DCM"]
    assert row_of(entry, "triethylamine").quantities.grams is None


def test_a_compound_can_be_cited_by_its_label():
    entry = analyze(
        "N-Benzylbenzamide (7a). Benzoic acid (122 mg), benzylamine (107 mg) and HATU (400 mg) were stirred in DMF to "
        "give 7a (190 mg).\n\nN-Cyclopropylbenzamide (7b). Prepared as described for 7a, using cyclopropylamine in "
        "place of benzylamine. White solid (120 mg, 75%)."
    ).reactions[1]
    assert names(entry, "reactant", "reagent", "solvent") == ["cyclopropylamine", "Benzoic acid", "HATU", "DMF"]


@pytest.mark.parametrize("row", ["{}\t{}\t{}\t{}", "| {} | {} | {} | {} |"])
def test_a_table_gives_each_compound_a_row(row):
    cells = [
        ("Ex.", "Name", "Amine", "[M+H]+"),
        ("2", "N-(4-fluorophenyl)acetamide", "4-fluoroaniline", "154.1"),
        ("3", "N-(pyridin-3-yl)acetamide", "pyridin-3-amine", "139.1"),
    ]
    table = "\n".join(row.format(*line) for line in cells)
    _, *rows = analyze(f"{ACETANILIDE}\n\nThe following were made as in Example 1.\n{table}").reactions
    assert [names(found, "product", "reactant") for found in rows] == [
        [amine, "acetyl chloride", name] for _, name, amine, _ in cells[1:]
    ]
    assert [[check.agrees for check in found.checks] for found in rows] == [[True], [False]]


ENTRIES = [
    ("N-Phenylacetamide (3g)", "CC(=O)Nc1ccccc1"),
    ("4-Methoxybiphenyl (12l)", "COc1ccc(-c2ccccc2)cc1"),
    ("Methyl 4-nitrobenzoate (8aa)", "COC(=O)c1ccc([N+](=O)[O-])cc1"),
    ("2-Phenylpyridine (Int-14)", "c1ccc(-c2ccccn2)cc1"),
    ("tert-Butyl 4-bromobenzoate (KQ-S-531; AB1579352)", "CC(C)(C)OC(=O)c1ccc(Br)cc1"),
]


@pytest.mark.parametrize("seed", range(8))
def test_each_entry_keeps_its_own_product_however_it_is_laid_out(seed):
    choose = random.Random(seed)
    entries = choose.sample(ENTRIES, 4)
    data = "White solid, yield 80%; 1H NMR (400 MHz, CDCl3) δ 7.41 (m, 2H), 7.20 (d, J = 8.0 Hz, 2H)."
    pieces = [title + choose.choice([". ", ": ", "\n", " "]) + data for title, _ in entries]
    text = "".join(piece + choose.choice([" ", "\n", "\n\n"]) for piece in pieces)
    reactions = analyze(text).reactions
    assert [structures(reaction.products) for reaction in reactions] == [{smiles} for _, smiles in entries]
    assert [reaction.span.of(text) for reaction in reactions] == pieces


def test_codes_stand_for_their_compound_and_identifiers_are_no_inputs():
    (reaction,) = analyze(
        "4-Chloroanisole (KQ-S-432; AB1579351) was bought.\n\n4-Methoxybiphenyl (KQ-S-531)\n\nPrepared from AB1579351 "
        "(143 mg) and phenylboronic acid (146 mg) to give KQ-S-531 as a solid (150 mg, 81%).\n\nCOc1ccc(-c2ccccc2)cc1"
    ).reactions
    assert names(reaction, "reactant", "reagent", "product") == [
        "4-Chloroanisole",
        "phenylboronic acid",
        "4-Methoxybiphenyl",
    ]


def test_an_intermediate_is_not_the_compound_of_the_same_number():
    last = analyze(
        "Intermediate 14: 4-bromoaniline\nAniline (1 g) was treated with NBS to give the title compound.\n\n"
        "Compound 14: 4-nitrophenol\nPhenol (1 g) was treated with nitric acid to give the title compound.\n\n"
        "Example 3\nInt-14 (172 mg, 1.0 mmol) and Ac2O were stirred to give N-(4-bromophenyl)acetamide (200 mg)."
    ).reactions[-1]
    assert names(last, "reactant")[0] == "4-bromoaniline"


@pytest.mark.parametrize("phrase", ["This material", "The ester from the previous step", "The above ester"])
@pytest.mark.parametrize("joint", [" ", "\n\n(4-Bromophenyl)methanol (3). "])
def test_carried_material_has_one_row_with_its_amounts(phrase, joint):
    document = analyze(
        "4-Bromobenzoic acid (2.0 g) was refluxed in MeOH with H2SO4 to give methyl 4-bromobenzoate (2.1 g)."
        f"{joint}{phrase} (2.15 g, 10 mmol) was reduced with LiAlH4 (0.4 g) to give (4-bromophenyl)methanol (1.5 g)."
    )
    (ester,) = document.reactions[1].playing("reactant")
    assert (ester.name, ester.quantities.grams.value) == ("methyl 4-bromobenzoate", 2.15)
    assert round(document.reactions[1].computed_yield) == 80
    assert [route.links for route in document.routes] == [((0, 1),)]


def test_a_labelled_salt_is_the_earlier_compound():
    (reaction,) = analyze(
        "4-Phenylpiperidine (8) was bought. To 8·TFA (275 mg, 1.0 mmol) and Et3N in DCM was added AcCl (86 mg) to "
        "give 1-acetyl-4-phenylpiperidine (180 mg)."
    ).reactions
    assert structures(reaction.reactants) == {canonical("C1CNCCC1c1ccccc1.OC(=O)C(F)(F)F"), ACCL}


def test_a_compound_without_a_structure_keeps_its_label_in_its_name():
    text = "Alcohol 14 (52 mg, 0.12 mmol) was stirred with DMP (77 mg) in CH2Cl2 to give enone 15 (44 mg, 85%)."
    assert names(analyze(text).reactions[0], "reactant", "product") == ["Alcohol 14", "enone 15"]


@pytest.mark.parametrize(
    "text",
    [
        "Attempted synthesis of 2-phenylpyridine. {} were stirred in EtOH for 24 h. No product was observed.",
        "Heating {} in EtOH failed to give 2-phenylpyridine.",
        "2-Phenylpyridine (4)\n{} were heated in EtOH for 24 h. TLC showed only starting material.",
    ],
)
def test_a_failed_attempt_has_no_product(text):
    (reaction,) = analyze(text.format("2-chloropyridine (114 mg) and PhB(OH)2 (146 mg)")).reactions
    assert reaction.failed and not reaction.playing("product") and len(reaction.reactants) == 2


def test_a_second_attempt_that_works_is_no_failure():
    (reaction,) = analyze(
        "2-Chloropyridine (114 mg) and PhB(OH)2 (146 mg) were stirred for 2 h. No reaction was observed. Heating for "
        "12 h gave 2-phenylpyridine (90 mg, 58%)."
    ).reactions
    assert not reaction.failed and reaction.products


@pytest.mark.parametrize(
    "text",
    [
        "{rac} (200 mg) was separated by chiral SFC to give {r} (peak 1, 85 mg, 42%) and {s} (peak 2, 82 mg, 41%).",
        "Examples 21 and 22: {r} and {s}\n{rac} (200 mg) was separated by SFC to give Example 21 (peak 1, 85 mg, 42%) "
        "and Example 22 (peak 2, 82 mg, 41%).",
    ],
)
def test_each_product_of_a_separation_has_its_own_yield(text):
    rac, r, s = (f"{prefix}-1-(4-chlorophenyl)ethanol" for prefix in ("rac", "(R)", "(S)"))
    (reaction,) = analyze(text.format(rac=rac, r=r, s=s)).reactions
    assert names(reaction, "reactant") == [rac]
    assert [(row.name, row.quantities.percent.value) for row in reaction.playing("product")] == [(r, 42), (s, 41)]


@pytest.mark.parametrize(
    "text",
    [
        "Mice were given cyclophosphamide at 50 mg/kg for ten days, and the sulfones were less active than it.",
        "Cells were seeded in plates and incubated for 24 h. MTT (20 μL) was added, and then DMSO (150 μL) for 1 h.",
        "All reagents were purchased. NMR spectra were recorded in CDCl3. THF was distilled from sodium.",
        "Crystal data for acetanilide: C8H9NO, M = 135.16, orthorhombic, space group Pbca, T = 293 K.",
        "1. Smith, J. et al. Synthesis of 4-nitroaniline from acetanilide. J. Org. Chem. 2004, 69, 1234.",
        "However, most reported methods give oxindole and indanone derivatives, which we have studied recently.",
    ],
)
def test_text_that_tells_of_no_reaction_has_only_chemicals(text):
    document = analyze(text)
    assert document.chemicals and not document.reactions


PAPER = (
    "We recently reported that amides inhibit the enzyme. Treating aniline (1) with acetic anhydride gave acetanilide "
    "(2) (Scheme 1). However, nitration of 2 with nitric acid gave 4-nitroacetanilide (3).\n\n4. Experimental\n\n"
    "General. THF and CH2Cl2 were dried over alumina.\n\n"
    "Acetanilide (2). Aniline (93 mg) and Ac2O (110 mg) were stirred in water (2 mL) to give 2 (120 mg).\n\n"
    "N-Ethylaniline (4). Amide 2 (120 mg) was reduced with LiAlH4 (80 mg) in ether to give 4 (90 mg)."
)


def test_prose_is_kept_apart_from_the_entry_for_the_same_step():
    document = analyze(PAPER)
    assert [(found.prose, names(found, "product")) for found in document.reactions] == [
        (True, ["4-nitroacetanilide"]),
        (False, ["Acetanilide"]),
        (False, ["N-Ethylaniline"]),
    ]
    assert [names(found, "product") for found in document.discussed] == [["acetanilide"]]
    assert names(document.reactions[1], "solvent") == ["water"]


def test_each_compound_is_listed_once_and_routes_join_the_reactions():
    document = analyze(PAPER)
    (amide,) = (compound for compound in document.compounds if "2" in compound.labels)
    assert (canonical(amide.smiles), amide.made_in, amide.used_in) == ("CC(=O)Nc1ccccc1", (1,), (0, 2))
    assert len({canonical(compound.smiles) for compound in document.compounds}) == len(document.compounds)
    assert [route.links for route in document.routes] == [((1, 0), (1, 2))]


@pytest.mark.parametrize(
    ("text", "is_foreign"),
    [
        ("Anilin (5 g) wurde mit Acetanhydrid in Toluol bei 80 °C gerührt und nach einer Stunde filtriert.", True),
        ("将苯胺(5 g)与乙酸酐在甲苯中搅拌一小时,过滤,得到白色固体产物。", True),
        ("The von Braun reaction of α-methylbenzylamine with BrCN (van der Waals, Das et al.) was run in THF.", False),
    ],
)
def test_text_that_is_not_english_says_so(text, is_foreign):
    assert (NOT_ENGLISH in analyze(text).warnings) == is_foreign


def test_the_product_settles_which_of_two_alternatives_was_used():
    _, *entries = analyze(
        "General procedure. 4-Chloroaniline or 4-methoxyaniline (1 mmol) was stirred with acetyl chloride in DCM for "
        "2 h.\n\nN-(4-Chlorophenyl)acetamide (2). Yield 80%.\n\nN-(4-Methoxyphenyl)acetamide (3). Yield 70%."
    ).reactions
    assert [names(entry, "reactant") for entry in entries] == [
        ["4-Chloroaniline", "acetyl chloride"],
        ["4-methoxyaniline", "acetyl chloride"],
    ]
