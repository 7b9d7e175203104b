"""Made-up class names, complexes and labels. Journals are full of them, and patents' lists of compounds have few."""

import random
from collections.abc import Iterator

_CLASSES = """
    acetal acetate acetylene acrylamide acrylate alcohol aldehyde aldimine alkaloid alkane alkene alkoxide alkyne allene
    amide amidine amine anhydride aniline anisole anthracene arene azide aziridine azole benzaldehyde benzamide
    benzimidazole benzoate benzofuran benzothiazole biaryl biphenyl bipyridine borane boronate bromide carbamate
    carbazole carbene carbocycle carbonate carbonyl carboxamide carboxylate chloride chromone coumarin cycloalkane
    cyclopropane dendrimer diamine diene diketone diol disulfide diyne enamide enamine enoate enol enolate enone enyne
    epoxide ester ether flavone fluorene fluoride furan guanidine halide heteroarene heterocycle hydrazine hydrazone
    hydrocarbon imidazole imide imine indazole indole iodide isocyanate isoquinoline isoxazole ketone lactam lactone
    lipid macrocycle mesylate naphthalene nitrile nitroalkene nitroarene nucleoside olefin oligomer oxazole oxazoline
    oxime oxindole peptide peroxide phenol phosphate phosphinate phosphine phosphite phosphonate piperazine piperidine
    pivalate polyene polymer copolymer porphyrin protein purine pyrazine pyrazole pyrene pyridazine pyridine pyridone
    pyrimidine pyrone pyrrole pyrrolidine quinazoline quinoline quinone radical silane stannane steroid stilbene styrene
    sugar sulfamate sulfide sulfonamide sulfonate sulfone sulfoxide terpene tetrazole thiazole thioester thioether thiol
    thiophene tosylate triazole triflate trifluoroborate urea ylide boronic_acid boronic_ester boronate_ester
    carboxylic_acid sulfonic_acid phosphonic_acid phosphinic_acid amino_acid fatty_acid acid_chloride acyl_halide
    nitro_compound aromatic_compound Grignard_reagent organozinc organolithium organostannane organoborane
    organometallic_reagent palladacycle palladium_complex nickel_complex phosphine_ligand phosphine_oxide crown_ether
    N-heterocyclic_carbene silyl_ether enol_ether ammonium_salt diazonium_salt sulfonyl_chloride halide halide ester
"""
_SUBSTITUENTS = """
    aryl aryl aryl heteroaryl biaryl alkyl alkenyl alkynyl vinyl allyl benzyl phenyl methyl ethyl propyl butyl
    isopropyl cyclohexyl cyclopropyl propargyl naphthyl tolyl pyridyl thienyl furyl indolyl styryl dienyl acyl acetyl
    benzoyl formyl silyl sulfonyl boryl stannyl tert-butyl trifluoromethyl ethynyl
"""
_PREFIXES = "bromo chloro iodo fluoro halo amino nitro cyano methoxy alkoxy hydroxy keto azido dibromo dichloro"
_ADJECTIVES = """
    aromatic aliphatic allylic benzylic cyclic chiral primary secondary tertiary terminal internal substituted
    functionalized conjugated unsaturated heterocyclic polycyclic electron-rich hindered 2-substituted Alpha-branched
"""
_PARTS = "group groups substituent moiety ring unit derivatives"
_METALS = "Pd Pd Pd Pd2 Ni Ni Ru Rh Ir Pt Cu Au Fe Zn Co Zr"
_LIGANDS = (
    "(PPh3)4 (PPh3)2 (PCy3)2 (OAc)2 (dba)3 (dppf) (dppe) (cod) (acac)2 (allyl) (OTf)2 (bpy) (NHC) (MeCN)2 Cp2 (Ar)"
)
_PHOSPHINES = "XPhos SPhos DavePhos JohnPhos Xantphos BrettPhos dppf dppp BINAP PCy3 PPh3 P(t-Bu)3 P(o-tol)3 P(OEt)3"
_REFERENCES = ["title compound", "the title compound", "the product", "desired product", "the intermediate"]


def _choices(words: str) -> list[str]:
    return [word.replace("_", " ") for word in words.split()]


def class_names(count: int, chance: random.Random) -> Iterator[str]:
    classes, substituents, prefixes = _choices(_CLASSES), _choices(_SUBSTITUENTS), _choices(_PREFIXES)
    pick = chance.choice
    for _ in range(count):
        noun, locant = pick(classes) + pick(["", "s"]), pick(["", "", f"{chance.randint(2, 5)}-"])
        piece = pick(substituents + substituents + prefixes)
        metal, ligand, halide = pick(_choices(_METALS)), pick(_choices(_LIGANDS)), pick(["", "", "Cl2", "Br", "X"])
        forms = {
            noun: 7,
            f"{pick(substituents)} {noun}": 4,
            f"{pick(substituents)} {pick(['halide', 'bromide', 'chloride', 'iodide', 'triflate'])}s": 0.5,
            f"{locant}{pick(substituents + prefixes)}{noun}": 4,
            f"{pick(_choices(_ADJECTIVES))} {noun}": 2,
            f"{locant}{piece}": 2,
            f"{pick([piece, noun.removesuffix('s')])} {pick(_choices(_PARTS))}": 1.5,
            pick([metal + ligand + halide, metal + halide + ligand, ligand + metal + halide]): 1.2,
            pick(_choices(_PHOSPHINES)): 0.3,
        }
        (name,) = chance.choices(list(forms), list(forms.values()))
        yield name[0].upper() + name[1:] if chance.random() < 0.08 else name


def reference_names(count: int, chance: random.Random) -> Iterator[str]:
    for _ in range(count):
        label = f"{chance.randint(1, 40)}{chance.choice(['', *'abcdef'])}"
        yield chance.choice([label, label, f"compound {label}", f"Intermediate {label}", chance.choice(_REFERENCES)])
