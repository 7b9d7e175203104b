from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.caching import BatchCache
from engine.chemistry.molecules import canonical, parse
from engine.errors import ChemLensError
from engine.limits import MAX_ATOMS, MAX_NAME_CHARACTERS
from engine.linking import linker
from engine.linking.linker import known_name, link_input, link_names


def link(name):
    return link_names([name])[0]


def assert_draws(name, smiles):
    assert canonical(link(name).smiles or "") == canonical(smiles) is not None


@pytest.mark.parametrize(
    ("name", "smiles", "source"),
    [
        ("THF", "C1CCOC1", "reagents"),
        ("nitrogen", "N#N", "reagents"),
        ("Na₂SO₄", "O=S(=O)([O-])[O-].[Na+].[Na+]", "reagents"),
        ("Magnesium sulphate", "O=S(=O)([O-])[O-].[Mg+2]", "reagents"),
        ("ethyl\nacetate", "CCOC(C)=O", "reagents"),
        ("HOBT", "On1nnc2ccccc21", "reagents"),
        ("(COCl)2", "O=C(Cl)C(=O)Cl", "reagents"),
        ("COCl2", "O=C(Cl)Cl", "reagents"),
        ("CoCl2", "[Co+2].[Cl-].[Cl-]", "formula"),
        ("Yb(OAc)3", "[Yb+3].CC([O-])=O.CC([O-])=O.CC([O-])=O", "formula"),
        ("PhCH2CO2Et", "CCOC(=O)Cc1ccccc1", "formula"),
        ("Ph2MeSiCl", "C[Si](Cl)(c1ccccc1)c1ccccc1", "formula"),
        ("Ac-D-Ala-Gly-OMe", "CC(=O)N[C@H](C)C(=O)NCC(=O)OC", "formula"),
        ("H-Ser(tBu)-OH", "CC(C)(C)OC[C@H](N)C(=O)O", "formula"),
        ("4-bromo-2-\nﬂuorobenzonitrile", "N#Cc1ccc(Br)cc1F", "opsin"),
        ("4,4′‐bipyri\u00addine", "c1cc(-c2ccncc2)ccn1", "opsin"),
        ("1-ethinylcyclopentanol", "C#CC1(O)CCCC1", "opsin"),
        ("isoniazid", "NNC(=O)c1ccncc1", "drugbank"),
        ("isoorotic acid", "O=C(O)c1c[nH]c(=O)[nH]c1=O", "synonyms"),
    ],
)
def test_each_step_of_the_chain_says_that_it_answered(name, smiles, source):
    assert_draws(name, smiles)
    assert link(name).source == source
    assert link(name).description


@pytest.mark.parametrize(
    ("name", "smiles"),
    [
        ("sat. aq. NaHCO3 solution", "[Na+].OC([O-])=O"),
        ("2 M HCl", "Cl"),
        ("1N NaOH", "[Na+].[OH-]"),
        ("anhydrous 2-methylfuran", "Cc1ccco1"),
        ("zinc dust", "[Zn]"),
        ("tetrahydrofuran (THF)", "C1CCOC1"),
        ("4-iodoanisole (3a)", "COc1ccc(I)cc1"),
        ("CuSO4·5H2O", "[Cu+2].[O-]S([O-])(=O)=O.O.O.O.O.O"),
        ("LiOH—H2O", "[Li+].[OH-].O"),
        ("Et3N.HCl", "CCN(CC)CC.Cl"),
        ("3-aminopyridine·2TFA", "Nc1cccnc1.OC(=O)C(F)(F)F.OC(=O)C(F)(F)F"),
        ("isoniazid dihydrochloride", "NNC(=O)c1ccncc1.Cl.Cl"),
    ],
)
def test_qualifiers_hydrates_and_salts(name, smiles):
    assert_draws(name, smiles)


@pytest.mark.parametrize("name", ["isoniazid sodium salt", "sodium salt of 4-iodophenol"])
def test_a_metal_salt_is_never_drawn_with_the_metal_itself(name):
    assert "[Na]" not in (link(name).smiles or "")


def test_a_fractional_hydrate_says_that_its_ratio_is_not_drawn():
    assert "one to one" in link("K2CO3·1.5H2O").note


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "class") for name in ["boronic acid", "Aryl halides", "amine", "α,β-unsaturated ester", "pyridines"]),
        *((name, "class") for name in ["para", "phenyl", "acetate", "butoxide", "ethyl ester", "hydrochloride"]),
        *((name, "polymer") for name in ["polypropylene", "poly(vinyl alcohol)", "Teflon"]),
        *((name, "material") for name in ["Celite", "4Å molecular sieves", "silica gel"]),
        *((name, "mixture") for name in ["ethyl acetate-hexane", "HCl in dioxane", "DCM/MeOH"]),
        *(
            (name, "unknown")
            for name in ["SAR", "C8H10", "NaSO4", "OCH3", "dead", "crystal", "provides", "pyridine 13", ""]
        ),
    ],
)
def test_no_molecule_is_guessed(name, kind):
    assert (link(name).kind, link(name).smiles, link(name).source) == (kind, None, None)


@pytest.mark.parametrize("name", ["brine", "hexanes", "10% Pd/C"])
def test_a_mixtures_structure_is_representative(name):
    assert link(name).representative
    assert "representative" in link(name).note


@pytest.mark.parametrize(
    ("name", "is_drawn"),
    [("xylene", True), ("2-chloro-4-(piperidinyl)pyridine", True), ("chloropyridine", False), ("iron chloride", False)],
)
def test_an_ambiguous_name_is_marked(name, is_drawn):
    assert link(name).ambiguous
    assert bool(link(name).smiles) == is_drawn


@pytest.mark.parametrize(
    ("name", "centres"),
    [
        ("(S)-butan-2-ol", 1),
        ("(1R,2S)-2-methylcyclohexanol", 2),
        ("L-alanine", 1),
        ("trans-4-methylcyclohexanol", 2),  # its own mirror image
        ("(2S)-2-(trans-4-methylcyclohexyl)propan-1-ol", 3),
        ("(2S)-2-(trans-2-methylcyclohexyl)propan-1-ol", 1),
        ("trans-2-methylcyclohexanol", 0),
        ("rac-(1R,2S)-2-methylcyclohexanol", 0),
        ("racemic (1R,2S)-2-methylcyclohexanol", 0),
        ("(±)-cis-2-methylcyclohexanol", 0),
        ("(2RS,3SR)-3-chlorobutan-2-ol", 0),
        ("(1R*,2S*)-2-methylcyclohexanol", 0),
        ("alanine", 0),
        ("(R)-CSA", 0),
    ],
)
def test_no_more_stereochemistry_is_drawn_than_is_named(name, centres):
    assert link(name).smiles.replace("@@", "@").count("@") == centres
    assert centres or link(name).note


def test_a_racemate_keeps_its_double_bond():
    assert_draws("rac-(2R,3E)-pent-3-en-2-ol", "C/C=C/C(C)O")


def test_known_name_does_not_use_opsin():
    assert known_name("2-methylfuran") is None
    assert known_name("dry DMF").role == "solvent"


def test_typed_input_is_a_name_or_else_a_smiles():
    assert (link_input("CO").smiles, link_input("CO").source) == ("[C-]#[O+]", "reagents")
    assert (link_input(" OCCCl ").smiles, link_input("OCCCl").source) == ("OCCCl", "user")
    for text in ("", "C(C", "CC ethane!", "C" * (MAX_ATOMS + 1)):
        with pytest.raises(ChemLensError, match="neither"):
            link_input(text)
    with pytest.raises(ChemLensError, match="no single structure"):
        link_input("Celite")


def test_long_names_and_large_molecules_are_refused_with_a_note():
    assert "characters" in link("methyl" * MAX_NAME_CHARACTERS).note
    assert (link("tetractane").smiles, "atoms" in link("tetractane").note) == (None, True)
    assert parse("C" * MAX_ATOMS).GetNumAtoms() == MAX_ATOMS


@pytest.mark.parametrize("piece", ["(", "-", "1,", "HCl·", "water-", "(R)-", "dry ", "methyl", "Gly-", "rs", " "])
def test_a_name_of_one_repeated_piece_comes_back(piece):
    assert link(piece * (MAX_NAME_CHARACTERS // len(piece) - 1) + "q").smiles is None


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(linker, "_cache", BatchCache(3))
    assert [found.smiles for found in link_names([f"{n}-bromononane" for n in (1, 2, 3, 4)] + ["Br2"])][-1] == "BrBr"
    assert len(linker._cache.kept) == 3


def test_ten_threads_each_get_their_own_answers():
    def chlorides(length):
        stem = ["undec", "dodec", "tridec", "tetradec", "pentadec", "hexadec", "heptadec", "octadec", "nonadec", "icos"]
        return link_names([f"{place}-chloro{stem[length - 11]}ane" for place in range(1, 6)])

    with ThreadPoolExecutor(10) as pool:
        for length, links in enumerate(pool.map(chlorides, range(11, 21)), 11):
            assert [parse(found.smiles).GetNumAtoms() for found in links] == [length + 1] * 5


PIECES = [
    "methyl",
    "phen",
    "yl",
    "ol",
    "2",
    "-",
    ",",
    "(",
    ")",
    "]",
    " ",
    "\n",
    "\t",
    "·",
    "H2O",
    "Na",
    "Cl",
    "rac",
    "\ud800",
]


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=10).map("".join))
def test_any_text_gets_a_valid_link_and_leaves_the_next_name_alone(name):
    linker._cache.kept.clear()
    odd, after = link_names([name, "2-iodofuran"])
    assert odd.smiles is None or parse(odd.smiles)
    assert bool(odd.smiles) == bool(odd.source)
    assert after.smiles == "Ic1ccco1"
