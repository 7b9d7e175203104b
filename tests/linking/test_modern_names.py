import pytest
from rdkit import Chem
from rdkit.Chem.rdMolDescriptors import CalcMolFormula

from engine import analyze
from engine.chemistry.molecules import canonical, parse
from engine.chemistry.stereo import NOT_GIVEN
from engine.linking import trivial_names
from engine.linking.linker import link_names


def chemical(name, measure="20 mg"):
    """What is marked of a name in a plain sentence."""
    text = f"To aniline (93 mg) in toluene was added {name} ({measure}), and the mixture was stirred."
    (found,) = [found for found in analyze(text).chemicals if found.start >= text.index(" added")]
    assert found.text == name
    return found


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("RuPhos Pd G3", "C43H56NO5PPdS"),
        ("SPhos-Pd-G2", "C38H45ClNO2PPd"),
        ("CPhos Pd G4", "C42H56N3O3PPdS"),
        ("[Ir(dF(CF3)ppy)2(dtbbpy)]PF6", "C42H34F16IrN4P"),
        ("[Cp*Rh(MeCN)3](SbF6)2", "C16H24F12N3RhSb2"),
        ("[Rh(C2H4)2Cl]2", "C8H16Cl2Rh2"),
        ("Ru(bpy)3Cl2·6H2O", "C30H36Cl2N6O6Ru"),
        ("IPrAuCl", "C27H36AuClN2"),
        ("4CzIPN", "C56H32N6"),
        ("(R)-TRIP", "C50H57O4P"),
        ("Ph3P=CHCO2Et", "C22H21O2P"),
        ("TIPSOTf", "C10H21F3O3SSi"),
        ("Fmoc-Arg(Pbf)-OH", "C34H40N4O7S"),
        ("Fmoc-Val-Cit-PAB-PNP", "C40H42N6O10"),
        ("Boc-Phe-Leu-OMe", "C21H32N2O5"),
        ("imatinib", "C29H31N7O"),
        ("benznidazole", "C12H12N4O3"),
        ("Toluene, 4-chloro-2-nitro-", "C7H6ClNO2"),
        ("CC(=O)Oc1ccccc1C(=O)O", "C9H8O4"),
        ("InChI=1S/C6H6O/c7-6-4-2-1-3-5-6/h1-5,7H", "C6H6O"),
    ],
)
def test_a_name_is_found_whole_and_drawn(name, formula):
    assert CalcMolFormula(parse(chemical(name).smiles)) == formula


@pytest.mark.parametrize(
    ("code", "systematic"),
    [
        ("Fmoc-N-Me-Ala-OH", "N-(9H-fluoren-9-ylmethoxycarbonyl)-N-methyl-L-alanine"),
        ("Boc-D-Trp-OH", "N-(tert-butoxycarbonyl)-D-tryptophan"),
        ("H-Hyp-OMe", "methyl (2S,4R)-4-hydroxypyrrolidine-2-carboxylate"),
        ("H-Pip-OH", "(2S)-piperidine-2-carboxylic acid"),
        ("H-Cit-OH", "(2S)-2-amino-5-(carbamoylamino)pentanoic acid"),
        ("H-His(Trt)-OH", "(2S)-2-amino-3-(1-tritylimidazol-4-yl)propanoic acid"),
        ("Ac-Cys(Acm)-NH2", "(2R)-2-acetamido-3-(acetamidomethylsulfanyl)propanamide"),
    ],
)
def test_a_peptides_code_agrees_with_its_systematic_name(code, systematic):
    coded, named = link_names([code, systematic])
    assert (coded.source, canonical(coded.smiles)) == ("formula", canonical(named.smiles))


@pytest.mark.parametrize(
    "name",
    [
        "chloro-celecoxib",
        "Boc-Qqq-Leu-OMe",
        "Z-Phenylalaninal",
        "QqqPhos Pd G3",
        "PdCl2(PPh3)",
        "Magnesium monoethylfumarate",
        "Steviolbioside",
        "sulfatide",
        "Butynoic acid",
    ],
)
def test_no_part_or_neighbour_of_a_name_is_drawn_for_it(name):
    found = analyze(f"To it was added {name} (20 mg).").chemicals
    assert [each.text for each in found if each.smiles] == []


@pytest.mark.parametrize(
    "text",
    [
        "The desired N-bromophenyl-piperidine-4-carboxamide and the corresponding 2-(pyridyl)oxazole were heated.",
        "The crude diboronic acid was taken up.",
        "The 3-pyridyl nitrogen binds the metal.",
        "In the third dimension, gold and lead can lie under ice, as Merlin and Pro said.",
    ],
)
def test_classes_parts_and_everyday_words_are_not_drawn(text):
    assert [found.text for found in analyze(text).chemicals if found.smiles] == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Benzoic acid (1.22 g, 10.0 mmol), Oxyma (1.42 g, 10.0 mmol) and DIC were stirred.", ["Oxyma", "DIC"]),
        ("In a glovebox, [Rh(C2H4)2Cl]2 (2.9 mg, 1.5 mol%) was weighed.", ["[Rh(C2H4)2Cl]2"]),
        ("Olaparib (43 mg) and Mg turnings (24 mg) were stirred under Ar.", ["Olaparib", "Mg", "Ar"]),
        ("Sotorasib, venetoclax and naproxen gave no conversion.", ["Sotorasib", "venetoclax", "naproxen"]),
    ],
)
def test_a_known_name_is_marked_without_stray_words(text, names):
    drawn = [found.text.removesuffix(" turnings") for found in analyze(text).chemicals if found.smiles]
    assert drawn[-len(names) :] == names


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("artemisinin", "BLUAFEHZUWYNDE-NNWCWBAJSA-N"),
        ("quinine", "LOUPRKONTZGTKE-WZBLMQSHSA-N"),
        ("sucrose", "CZMRCDWAGMRECN-UGDNZRGBSA-N"),
        ("(−)-menthol", "NOOLISFMXDJSKH-KXUCPTDWSA-N"),
        ("(S)-(−)-nicotine", "SNICXCGAKADSCV-JTQLQIEISA-N"),
        ("(S)-ibuprofen", "HEFNNWSXXWATRW-JTQLQIEISA-N"),
    ],
)
def test_natural_products_and_drugs_keep_their_stereochemistry(name, key):
    found = chemical(name)
    assert (Chem.MolToInchiKey(parse(found.smiles)), found.note) == (key, None)


def test_stereochemistry_that_is_not_drawn_is_noted():
    assert chemical("thalidomide").note == NOT_GIVEN


@pytest.mark.parametrize(
    ("name", "one_enantiomer", "group"),
    [
        ("rac-(1R,2R)-2-(benzylamino)cyclohexan-1-ol", "O[C@@H]1CCCC[C@H]1NCc1ccccc1", "STEREO_AND"),
        ("cis-2-aminocyclohexanol hydrochloride", "N[C@@H]1CCCC[C@@H]1O.Cl", "STEREO_AND"),
        ("rel-(1R,2S)-2-methylcyclohexanol", "C[C@H]1CCCC[C@H]1O", "STEREO_OR"),
    ],
)
def test_a_racemate_keeps_its_relative_configuration_apart(name, one_enantiomer, group):
    (link,) = link_names([name])
    relative = Chem.MolFromSmiles(link.cxsmiles)
    mirrored = one_enantiomer.replace("@@", "!").replace("@", "@@").replace("!", "@")
    assert "@" not in link.smiles
    assert canonical(link.cxsmiles.split()[0]) in (canonical(one_enantiomer), canonical(mirrored))
    assert [(each.GetGroupType().name, len(each.GetAtoms())) for each in relative.GetStereoGroups()] == [(group, 2)]


@pytest.mark.parametrize(
    ("name", "measure", "smiles", "is_ambiguous"),
    [
        ("EDC", "20 mL", "ClCCCl", False),
        ("EDC", "1.2 equiv", "CCN=C=NCCCN(C)C", False),
        ("EDC", "230 mg, 1.2 mmol", "CCN=C=NCCCN(C)C.Cl", False),
        ("EDC", "see above", "CCN=C=NCCCN(C)C", True),
        ("DMP", "1.04 g, 10 mmol", "COC(C)(C)OC", False),
        ("DMS", "0.95 mL, 10 mmol", "COS(=O)(=O)OC", False),
        ("DMA", "5 mL", "CC(=O)N(C)C", False),
    ],
)
def test_its_use_decides_what_an_abbreviation_means(name, measure, smiles, is_ambiguous):
    found = chemical(name, measure)
    assert (canonical(found.smiles), found.ambiguous) == (canonical(smiles), is_ambiguous)


def test_the_shipped_table_is_what_the_command_compiles(data_folder):
    from engine.training.name_table import compile_names

    compiled, shipped = compile_names(data_folder), trivial_names.table()
    # Canonical SMILES and InChI change a little from one RDKit to the next.
    assert len(compiled.keys() ^ shipped.keys()) < 0.005 * len(shipped)
    assert sum(compiled.get(name) != known for name, known in shipped.items()) < 0.05 * len(shipped)
