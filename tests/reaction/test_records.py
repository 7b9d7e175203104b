"""The reaction record, through the whole pipeline. The procedures are model-written."""

from pytest import approx

import engine


def read(text):
    (reaction,) = engine.analyze(text).reactions
    return reaction


def row(reaction, name):
    return next(found for found in reaction.participants if found.name == name)


def product(reaction):
    return reaction.playing("product")[0]


def value(reaction, name, field):
    return getattr(row(reaction, name).quantities, field).value


def condition(reaction, kind):
    return next(found for found in reaction.conditions if found.kind == kind)


def texts(reaction, *kinds):
    return [found.text for found in reaction.conditions if found.kind in kinds]


def test_a_table_of_tabs():
    reaction = read(
        "Reagents:\n2-bromopyridine\t158 mg\t1.0 mmol\nmorpholine\t105 mg\t1.2 mmol\nNaOtBu\t135 mg\t1.4 mmol\nThe "
        "mixture was heated in THF at 80 °C for 3 h to give 4-(pyridin-2-yl)morpholine (148 mg, 90%)."
    )
    assert [value(reaction, name, "grams") for name in ("2-bromopyridine", "morpholine", "NaOtBu")] == approx(
        [0.158, 0.105, 0.135]
    )


def test_a_tolerance():
    reaction = read("Aniline (93 g) and Ac2O (110 g) were stirred at 35 ± 5 °C for 6 h to give acetanilide (120 g).")
    heat = condition(reaction, "temperature")
    assert (heat.text, heat.value, heat.low, heat.high, heat.unit) == ("35 ± 5 °C", 35, 30, 40, "°C")


def test_the_gas_that_reacts():
    reaction = read(
        "Pd/C (100 mg) was added to nitrobenzene (1.23 g) in MeOH under N2. The suspension was stirred under "
        "H2 (50 psi) for 12 h to give aniline (0.9 g)."
    )
    assert texts(reaction, "atmosphere", "pressure") == ["H₂", "50 psi"]
    assert row(reaction, "nitrobenzene").role == "reactant"


def test_hydrogen_that_is_not_named():
    reaction = read(
        "Nitrobenzene (1.23 g) and Pd/C (100 mg) in MeOH were hydrogenated at 3 bar for 6 h to give aniline (0.9 g)."
    )
    assert texts(reaction, "atmosphere", "pressure") == ["H₂", "3 bar"]
    assert row(reaction, "Nitrobenzene").limiting


def test_a_bath_a_limit_and_a_solvent_that_reacts():
    reaction = read(
        "n-BuLi (2.5 M, 4 mL) was added to bromobenzene (1.57 g) in THF in a dry ice/acetone bath, keeping "
        "the temperature below −65 °C. DMF (1 mL) was added to give benzaldehyde (0.9 g)."
    )
    assert texts(reaction, "temperature") == ["dry ice/acetone bath", "below −65 °C"]
    assert (reaction.conditions[1].high, row(reaction, "DMF").role) == (-65, "reactant")


def test_sieves_and_cooling_before_an_addition():
    reaction = read(
        "Benzaldehyde (106 mg), aniline (93 mg) and 4 Å MS (200 mg) were stirred in CH2Cl2 (3 mL) for 30 min "
        "and cooled to −40 °C. TMSCN (120 mg) was added. After 1 h, chromatography gave "
        "2-anilino-2-phenylacetonitrile (190 mg)."
    )
    assert texts(reaction, "temperature", "time") == ["30 min", "−40 °C", "1 h"]
    assert (row(reaction, "CH2Cl2").role, row(reaction, "4 Å MS").role) == ("solvent", "reagent")


def test_light_and_ee():
    reaction = read(
        "Methyl 4-bromobenzoate (86 mg), Boc-Pro-OH (129 mg), Ir[dF(CF3)ppy]2(dtbbpy)PF6 (4.5 mg) and Cs2CO3 "
        "(195 mg) in DMF were irradiated with a 40 W blue LED (456 nm) for 48 h to give tert-butyl "
        "2-(4-(methoxycarbonyl)phenyl)pyrrolidine-1-carboxylate (104 mg, 85%, 92% ee)."
    )
    assert texts(reaction, "light", "power", "wavelength") == ["blue LED", "40 W", "456 nm"]
    assert [(o.kind, o.value) for o in product(reaction).outcomes] == [("yield", 85), ("ee", 92)]
    assert row(reaction, "Boc-Pro-OH").smiles and row(reaction, "Ir[dF(CF3)ppy]2(dtbbpy)PF6").role == "catalyst"


def test_an_assay_beside_the_yield():
    reaction = read(
        "Aniline (9.3 kg, 100 mol) and Ac2O (11 kg) were stirred for 6 h to give acetanilide (11.5 kg, 98.9 "
        "wt%, 85% yield)."
    )
    assert (value(reaction, "acetanilide", "percent"), value(reaction, "acetanilide", "purity")) == (85, 98.9)
    assert all(check.agrees for check in reaction.checks)


def test_ranges_of_mass_and_yield():
    reaction = read(
        "Aniline (9.3 g, 100 mmol) and Ac2O (11 g) are stirred for 1 h to provide 11.5–11.8 g (85–87%) of acetanilide."
    )
    given = product(reaction).quantities
    assert (given.grams.low, given.grams.high, given.percent.low, given.percent.high) == (11.5, 11.8, 85, 87)


def test_a_product_isolated_as_a_salt():
    reaction = read(
        "Example 3: 4-phenylpiperidine\n4-Phenylpyridine (155 mg, 1.0 mmol) and PtO2 (10 mg) were stirred "
        "under H2 in AcOH. Prep-HPLC (MeCN/water with 0.1% FA) gave the title compound as its formate salt "
        "(124 mg, 60%)."
    )
    assert (product(reaction).salt, product(reaction).quantities.grams.value, reaction.computed_yield) == (
        "formate",
        0.124,
        approx(60, abs=0.5),
    )
    assert {"MeCN", "water", "FA"}.isdisjoint(found.name for found in reaction.participants)


def test_a_yield_after_the_solvent_of_crystallisation():
    reaction = read(
        "4-Bromobenzamide (2) was made from 4-bromobenzonitrile (182 mg, 1.0 mmol). 2 was obtained as needles"
        " and recrystallized from EtOH/water (146 mg, 0.73 mmol, 73% yield)."
    )
    assert (product(reaction).quantities.grams.value, product(reaction).quantities.percent.value) == (0.146, 73)


def test_a_solution_with_a_slash():
    reaction = read(
        "N-Boc-4-phenylpiperidine (261 mg, 1.0 mmol) was stirred in HCl/dioxane (4 M, 2 mL) for 1 h to give "
        "4-phenylpiperidine hydrochloride (188 mg, 95%)."
    )
    assert [value(reaction, "HCl", field) for field in ("molarity", "millilitres", "millimoles")] == approx([4, 2, 8])


def test_a_mixed_solvent():
    reaction = read(
        "Methyl benzoate (1.36 g, 10 mmol) and LiOH (0.48 g) were stirred in THF/H2O (3:1, 60 mL) for 5 h to "
        "give benzoic acid (1.1 g)."
    )
    assert [value(reaction, name, "millilitres") for name in ("THF", "H2O")] == [45, 15]
    assert value(reaction, "THF", "mixture_millilitres") == 60


def test_a_reagent_in_a_mixture():
    reaction = read(
        "N-Boc-4-phenylpiperidine (261 mg) was stirred in TFA/CH2Cl2 (1:4, 10 mL) for 1 h to give "
        "4-phenylpiperidine (150 mg)."
    )
    assert (
        row(reaction, "TFA").role,
        value(reaction, "TFA", "millilitres"),
        value(reaction, "CH2Cl2", "millilitres"),
    ) == ("reagent", 2, 8)


def test_terse_notes():
    reaction = read(
        "SM (250 mg, 0.71 mmol) in THF/MeOH/H2O 3:1:1 (5 mL). LiOH.H2O (89 mg, 3 eq). 50C, 2h. Acidified w/ "
        "1N HCl. 221 mg white solid, quant."
    )
    assert [value(reaction, name, "millilitres") for name in ("THF", "MeOH", "H2O")] == approx([3, 1, 1])
    assert (texts(reaction, "temperature"), product(reaction).quantities.grams.value) == (["50 °C"], 0.221)


def test_an_electrolysis():
    reaction = read(
        "Methyl pyrrolidine-1-carboxylate (129 mg, 1.0 mmol) and Et4NOTs (30 mg, 0.10 mmol) in MeOH (5 mL) "
        "were electrolyzed at 10 mA with a Pt cathode to give methyl 2-methoxypyrrolidine-1-carboxylate (135 "
        "mg, 85%)."
    )
    assert (row(reaction, "Et4NOTs").use, row(reaction, "MeOH").role) == ("electrolyte", "reactant")
    assert (texts(reaction, "current", "electrode"), reaction.computed_yield) == (
        ["10 mA", "Pt cathode"],
        approx(85, abs=0.5),
    )


def test_an_internal_standard():
    reaction = read(
        "4-Iodobiphenyl (28 mg, 0.10 mmol), CuI (2 mg) and TMSCF3 (28 mg) were heated in DMF for 24 h. PhCF3 "
        "(12 μL, 0.10 mmol) was added as an internal standard; 4-(trifluoromethyl)biphenyl was formed in 78% "
        "NMR yield."
    )
    assert (row(reaction, "PhCF3").use, product(reaction).outcomes[0].basis) == ("internal_standard", "nmr")
    assert row(reaction, "PhCF3").smiles not in (*reaction.reactants, *reaction.agents)


def test_a_flow_reactor():
    reaction = read(
        "4-Fluoronitrobenzene (0.5 M in EtOH) and pyrrolidine (1.25 M in EtOH) were pumped through a 10 mL "
        "PFA coil at 120 °C to give 1-(4-nitrophenyl)pyrrolidine (1.83 g, 95%)."
    )
    assert (texts(reaction, "reactor"), row(reaction, "EtOH").role) == (["10 mL PFA coil"], "solvent")
    assert len(reaction.playing("reactant")) == 2


def test_an_esterification():
    reaction = read(
        "4-Bromobenzoic acid (2.0 g, 10 mmol) and H2SO4 (0.5 mL) were refluxed in MeOH (30 mL) for 4 h to "
        "give methyl 4-bromobenzoate (2.0 g, 93%)."
    )
    assert (row(reaction, "MeOH").role, row(reaction, "MeOH").use) == ("reactant", "solvent")
    assert "CO" in reaction.reactants and "CO" in reaction.agents


def test_a_peptide():
    reaction = read(
        "H-Tyr-Gly-Gly-Phe-Leu-NH2 was assembled on Rink amide resin (0.10 mmol). Fmoc-Leu-OH, Fmoc-Phe-OH "
        "and Fmoc-Gly-OH (4 equiv each) were coupled with HCTU (3.9 equiv). Cleavage with TFA gave the "
        "peptide (41 mg, 61%)."
    )
    assert [found.name for found in reaction.playing("reactant")] == ["Fmoc-Leu-OH", "Fmoc-Phe-OH", "Fmoc-Gly-OH"]
    assert product(reaction).name.startswith("H-Tyr") and value(reaction, "Fmoc-Leu-OH", "equivalents") == 4


def test_a_dried_solvent():
    reaction = read(
        "To a vial was added 1-phenylbut-2-en-1-one (146 mg), dried and degassed toluene (5 mL), and Grubbs "
        "II (17 mg, 0.02 mmol). The vial was stirred under ethylene at 40 °C for 12 h to give "
        "1-phenylprop-2-en-1-one (100 mg)."
    )
    assert texts(reaction, "temperature", "time", "atmosphere") == ["40 °C", "12 h", "ethylene"]
    assert (row(reaction, "toluene").role, row(reaction, "Grubbs II").role) == ("solvent", "catalyst")


def test_a_polymer():
    reaction = read(
        "Methyl methacrylate (5.0 g, 50 mmol) and AIBN (8 mg) in anisole were heated at 70 °C for 16 h. "
        "Precipitation into methanol gave PMMA as a powder (3.9 g, 78%)."
    )
    assert product(reaction).name == "PMMA"


def test_a_liquid_by_volume():
    reaction = read(
        "Phenol (0.94 g, 10.0 mmol), benzyl bromide (1.3 mL) and K2CO3 (2.8 g) were stirred in DMF to give "
        "(benzyloxy)benzene (1.66 g)."
    )
    assert value(reaction, "benzyl bromide", "millimoles") == approx(10.9, abs=0.1)
    assert row(reaction, "benzyl bromide").quantities.density.looked_up
    assert row(reaction, "Phenol").limiting and reaction.computed_yield == approx(90, abs=0.5)


def test_a_stated_density_and_a_normality():
    reaction = read("Benzaldehyde (1.02 mL, d = 1.044 g/mL) was stirred in 4N HCl in dioxane (10 mL).")
    assert [value(reaction, name, "millimoles") for name in ("Benzaldehyde", "HCl")] == approx([10, 40], abs=0.05)
    assert not row(reaction, "Benzaldehyde").quantities.density.looked_up


def test_two_molecules_give_one():
    reaction = read(
        "Phenylacetylene (1.02 g, 10.0 mmol) and CuCl (50 mg) were stirred in air to give "
        "1,4-diphenylbuta-1,3-diyne (0.96 g)."
    )
    assert (row(reaction, "Phenylacetylene").coefficient, reaction.computed_yield) == (2, approx(95, abs=0.5))


def test_a_reagent_that_limits():
    reaction = read(
        "Anisole (2.16 g, 20 mmol) and NBS (1.78 g, 10 mmol) were stirred in MeCN to give 4-bromoanisole (1.68 g)."
    )
    assert row(reaction, "NBS").limiting and reaction.computed_yield == approx(90, abs=0.5)


def test_a_dispersion():
    reaction = read("Indole (1.17 g, 10.0 mmol) was added to NaH (60% in mineral oil, 12.0 mmol) in DMF.")
    assert value(reaction, "NaH", "grams") == approx(0.48, abs=0.001)


def test_a_solution_named_with_its_solvent():
    reaction = read(
        "Methyl benzoate (0.68 g) was reduced with a 1M diisobutylaluminum hydride/toluene solution (11 ml, "
        "11 mmol) to give benzyl alcohol (0.5 g)."
    )
    assert value(reaction, "diisobutylaluminum hydride", "millimoles") == 11
    assert row(reaction, "toluene").quantities.millimoles is None


def test_units_in_the_titles_of_columns():
    reaction = read(
        "Reagent\tMW\tmmol\tequiv\tMass (mg)\n4-bromoanisole\t187.04\t2.0\t1.0\t374\nphenylboronic "
        "acid\t121.93\t2.4\t1.2\t"
        "293\nThese were heated in dioxane to give 4-methoxybiphenyl (331 mg)."
    )
    assert [value(reaction, "phenylboronic acid", field) for field in ("grams", "millimoles", "equivalents")] == approx(
        [0.293, 2.4, 1.2]
    )


def test_process_volumes_and_operations():
    reaction = read(
        "The reactor was charged with 4-nitrophenol (5.0 kg, 1.0 wt), K2CO3 (1.5 wt) and acetone (10 vol). "
        "Benzyl chloride (1.05 equiv) was added over 30 min at 20-25 °C, and the batch was heated to 55 °C "
        "for 6 h. The solid was filtered, washed with water (2 × 3 L) and dried at 50 °C to give "
        "1-(benzyloxy)-4-nitrobenzene (7.8 kg)."
    )
    assert (value(reaction, "K2CO3", "grams"), value(reaction, "acetone", "millilitres")) == approx((7_500, 50_000))
    told = [
        (o.kind, [m.name for m in o.materials], o.temperature and o.temperature.text, o.time and o.time.text)
        for o in reaction.operations
    ]
    assert told == [
        ("add", ["4-nitrophenol", "K2CO3", "acetone"], None, None),
        ("add", ["Benzyl chloride"], "20–25 °C", "30 min"),
        ("heat", [], "55 °C", "6 h"),
        ("filter", [], None, None),
        ("wash", ["water"], None, None),
        ("dry", [], "50 °C", None),
    ]
    assert reaction.operations[4].materials[0].repeats == 2


def test_a_concentration_and_each_kind_of_outcome():
    reaction = read(
        "Acetophenone (120 mg, 1.0 mmol) in iPrOH (0.10 M) was stirred with KOH (2.5 mol%) to give "
        "(S)-1-phenylethanol (98 mg, 80% over two steps, 95% brsm, 97:3 er, >20:1 dr)."
    )
    assert value(reaction, "iPrOH", "millilitres") == approx(10)
    told = [(o.kind, o.value or o.parts, o.basis, o.steps) for o in product(reaction).outcomes]
    assert told == [
        ("yield", 80, "isolated", 2),
        ("yield", 95, "recovered", None),
        ("er", (97, 3), None, None),
        ("dr", (20, 1), None, None),
    ]


def test_inputs_that_cannot_give_the_product():
    reaction = read(
        "Benzylamine (1.07 g, 10 mmol) and Et3N (2.1 mL) in DCM (20 mL) were stirred for 2 h to give "
        "N-benzyl-4-chlorobenzamide (2.2 g, 90%)."
    )
    assert "7 carbon atoms and 1 chlorine atom" in reaction.incomplete
    assert row(reaction, "DCM").role == "solvent"


def test_a_reagent_that_serves_three_molecules():
    reaction = read(
        "Benzyl alcohol (1.08 g, 10 mmol) in Et2O was treated with PBr3 (0.38 mL, 4.0 mmol) to give benzyl "
        "bromide (1.5 g)."
    )
    assert row(reaction, "Benzyl alcohol").limiting and reaction.incomplete is None


def test_what_is_missing_for_a_yield():
    reaction = read(
        "Phenol (0.94 g) and 4-(trifluoromethoxy)-2,6-difluorobenzyl bromide (1 mL) were stirred with K2CO3 "
        "in DMF to give 1,3-difluoro-2-(phenoxymethyl)-5-(trifluoromethoxy)benzene (1.0 g)."
    )
    (gap,) = reaction.gaps
    assert reaction.computed_yield is None and "benzyl bromide" in gap and "density" in gap


def test_flow():
    reaction = read(
        "Aniline (0.2 M in MeCN, 0.5 mL/min) and acetic anhydride (0.24 M in MeCN) were pumped through a coil"
        " (residence time 10 min) at 100 °C and 8 bar to give acetanilide (1.2 g, 89%)."
    )
    assert sorted(texts(reaction, "residence_time", "pressure", "flow_rate", "time")) == [
        "0.5 mL/min",
        "10 min",
        "8 bar",
    ]
    assert condition(reaction, "residence_time").unit == "min"


def test_a_microwave_and_a_tfa_salt():
    reaction = read(
        "4-Chloroquinoline (164 mg) and morpholine (0.26 mL) in NMP were heated in a microwave reactor at 180"
        " °C for 20 min, monitored by TLC (EtOAc/hexane 1:1), to give 4-(quinolin-4-yl)morpholine as a TFA "
        "salt (260 mg, 79%)."
    )
    assert (texts(reaction, "microwave"), product(reaction).salt, reaction.computed_yield) == (
        ["microwave"],
        "TFA",
        approx(79, abs=0.5),
    )
    assert [found.name for found in reaction.playing("solvent")] == ["NMP"]


def test_a_reagent_keeps_its_role_as_a_hydrate_and_one_equivalent_marks_the_substrate():
    reaction = read(
        "To benzoic acid (1 equiv, 4.5 mmol) were added T3P® (1.2 equiv) and 1-hydroxybenzotriazole hydrate "
        "(1.2 equiv). The solution was stirred overnight."
    )
    assert [row.role for row in reaction.participants] == ["reactant", "reagent", "reagent"]


def test_nothing_limits_where_the_limiting_input_may_be_the_missing_one():
    reaction = read(
        "The oil was dissolved in DCM and treated with trichloroacetyl chloride (103 mg, 0.57 mmol, 2 equiv) for 3 h "
        "to give 2,2,2-trichloro-N-(1-cyclohexylallyl)acetamide (36 mg, 45%)."
    )
    assert reaction.incomplete and reaction.computed_yield is None
    assert not any(row.limiting for row in reaction.participants)


def test_a_formula_that_cannot_be_read_is_named_whole():
    reaction = read("4-Bromoanisole (94 mg) and (p-Cl)C6H4B(OH)2 (82 mg) were heated for 3 h to give a solid (99 mg).")
    assert reaction.participants[1].name == "(p-Cl)C6H4B(OH)2"


def test_an_initiator_that_no_table_knows_does_not_limit():
    reaction = read(
        "Methyl 4-bromo-2-ethylbenzoate (9.1 g, 37.5 mmol), 2-[({E})-(1-cyano-1-methyl-ethyl)azo]-2-methyl-"
        "propanenitrile (154 mg, 0.938 mmol) and NBS (7.3 g, 41.3 mmol) were heated in DCE for 4 h to give "
        "methyl 4-bromo-2-(1-bromoethyl)benzoate (11.2 g, 93%)."
    )
    assert reaction.participants[1].role == "catalyst" and reaction.computed_yield == approx(93, abs=1)
