"""Texts written for ChemLens. They go through the models like any other; each `id` is a title."""

from pathlib import Path

from engine.document import Request

EXAMPLES = (
    Request(
        id="Suzuki coupling",
        text="Methyl 4'-methoxybiphenyl-4-carboxylate\n"
        "A flask was charged with methyl 4-bromobenzoate (2.15 g, 10.0 mmol), 4-methoxyphenylboronic acid "
        "(1.82 g, 12.0 mmol), K2CO3 (2.76 g, 20.0 mmol), Pd(PPh3)4 (347 mg, 0.30 mmol), 1,4-dioxane (40 mL) and "
        "water (10 mL). The mixture was stirred at 90 °C for 12 h under nitrogen. The reaction mixture was cooled, "
        "diluted with ethyl acetate (100 mL) and washed with brine (50 mL). The organic layer was dried over Na2SO4 "
        "and concentrated. The residue was purified by chromatography on silica gel to give the title compound "
        "(2.13 g, 88%) as a white solid.",
    ),
    Request(
        id="Amide coupling",
        text="tert-Butyl (S)-(1-(benzylamino)-1-oxo-3-phenylpropan-2-yl)carbamate\n"
        "To a solution of N-(tert-butoxycarbonyl)-L-phenylalanine (1.33 g, 5.0 mmol) in DMF (15 mL) were added HATU "
        "(2.09 g, 5.5 mmol) and DIPEA (1.74 mL, 10.0 mmol). The solution was stirred at 0 °C for 10 min, and "
        "benzylamine (0.59 g, 5.5 mmol) was added. The resulting mixture was stirred at room temperature for 3 h, "
        "poured into water (60 mL) and extracted with EtOAc (3 × 30 mL). The combined extracts were washed with "
        "saturated NaHCO3 and brine, dried over MgSO4 and filtered. The solvent was evaporated, and the crude product "
        "was recrystallised from ethanol to afford the title compound (1.61 g, 91%) as colourless needles.",
    ),
    Request(
        id="Patent example in three steps",
        text="Step A: 4-(4-Nitrophenyl)morpholine\n"
        "A mixture of 1-fluoro-4-nitrobenzene (2.82 g, 20.0 mmol), morpholine (2.09 g, 24.0 mmol) and potassium "
        "carbonate (4.15 g, 30.0 mmol) in DMSO (20 mL) was heated at 80 °C for 4 h. The mixture was poured into water "
        "(100 mL). The precipitate was collected and dried to give the title compound (3.96 g, 95%) as a yellow "
        "solid.\n\n"
        "Step B: 4-Morpholinoaniline\n"
        "The product of Step A (3.12 g, 15.0 mmol) was dissolved in methanol (60 mL), and 10% Pd/C (0.30 g) was added. "
        "The suspension was stirred under hydrogen for 6 h and filtered through Celite. The filtrate was concentrated "
        "to give the title compound (2.57 g, 96%) as a pale pink solid.\n\n"
        "Step C: 4-Methyl-N-(4-morpholinophenyl)benzenesulfonamide\n"
        "p-Toluenesulfonyl chloride (2.00 g, 10.5 mmol) was added to the product of Step B (1.78 g, 10.0 mmol) and "
        "pyridine (1.58 g, 20.0 mmol) in dichloromethane (40 mL) at 0 °C. The reaction mixture was stirred at room "
        "temperature for 16 h and washed with water (2 × 30 mL). The organic phase was dried over sodium sulfate and "
        "concentrated. The residue was triturated with diethyl ether to give the title compound (2.79 g, 84%). "
        "MS (ESI) m/z 333.1 [M+H]+.",
    ),
    Request(
        id="Journal paragraph with NMR data",
        text="1-(4-Bromophenyl)ethanol (2a). NaBH4 (227 mg, 6.00 mmol, 1.2 equiv) was added in portions to a solution "
        "of 4'-bromoacetophenone (1a, 995 mg, 5.00 mmol) in MeOH (15 mL) at 0 °C. After 1 h, the reaction was quenched "
        "with saturated aqueous NH4Cl (10 mL), and the mixture was extracted with CH2Cl2 (3 × 20 mL). The combined "
        "organic layers were dried over MgSO4 and concentrated. The residue was purified by flash chromatography "
        "(hexanes/EtOAc 4:1) to give 2a (945 mg, 94%) as a colourless oil. 1H NMR (400 MHz, CDCl3) δ 7.47 "
        "(d, J = 8.4 Hz, 2H), 7.25 (d, J = 8.4 Hz, 2H), 4.87 (q, J = 6.5 Hz, 1H), 1.85 (br s, 1H), 1.47 "
        "(d, J = 6.5 Hz, 3H); 13C NMR (101 MHz, CDCl3) δ 144.8, 131.6, 127.2, 121.2, 69.8, 25.3.",
    ),
    Request(
        id="Grignard addition",
        text="Triphenylmethanol\n"
        "Benzophenone (3.64 g, 20.0 mmol) and dry THF (40 mL) were placed in a three-necked flask. The solution was "
        "cooled to 0 °C, and phenylmagnesium bromide (3.0 M in diethyl ether, 8.0 mL, 24 mmol) was added dropwise. "
        "The mixture was stirred at room temperature for 2 h and quenched with saturated aqueous ammonium chloride "
        "(30 mL). The aqueous layer was extracted with diethyl ether (2 × 40 mL). The combined organic layers were "
        "washed with water and brine (30 mL each), dried over magnesium sulfate and evaporated. The solid was "
        "recrystallised from 2-propanol to give the title compound as white crystals (4.43 g, 85%).",
    ),
    Request(
        id="Prose with class words",
        text="Aryl halides couple with boronic acids in the presence of palladium complexes to give biaryls. Aryl "
        "chlorides are cheap but slow to react, and usually need electron-rich phosphines such as "
        "tricyclohexylphosphine, or N-heterocyclic carbenes. Esters, nitriles and ketones survive the reaction, "
        "whereas thiols poison the catalyst. With terminal alkynes, copper(I) iodide and an amine such as "
        "triethylamine, the same halides give arylalkynes instead. Ethers such as THF and 1,4-dioxane are the usual "
        "solvents, and catalysts bound to polystyrene can be filtered off and used again.",
    ),
    Request(
        id="Aspirin, with a yield that is wrong on purpose",
        text="2-Acetoxybenzoic acid\n"
        "Salicylic acid (2.76 g, 20.0 mmol) was suspended in acetic anhydride (5.10 g, 50.0 mmol), and sulfuric acid "
        "(0.1 mL) was added. The mixture was heated at 70 °C for 20 min. The solution was cooled and poured into "
        "ice-cold water (50 mL). The precipitate was collected by filtration and recrystallised from ethanol to give "
        "the title compound (2.34 g, 92%) as white needles.",
    ),
    Request(
        id="Supplement with two planted errors",
        text=Path(__file__).with_name("example_supplement.txt").read_text(encoding="utf-8"),
    ),
)
