import re
from collections import Counter

import pytest
from rdkit import Chem

from engine.chemistry import molecules
from engine.errors import ChemLensError
from engine.linking import reagents, synonyms
from engine.linking.linker import known_name
from engine.linking.opsin import OPSIN

TABLE = reagents.shipped_reagents()
DRAWN = [row for row in TABLE if row.smiles]


def atoms_of(smiles):
    atoms = Chem.AddHs(molecules.parse(smiles)).GetAtoms()
    return Counter("D" if atom.GetIsotope() == 2 else atom.GetSymbol() for atom in atoms)


def atoms_in(formula):
    return Counter(
        symbol for symbol, count in re.findall(r"([A-Z][a-z]?)(\d*)", formula) for _ in range(int(count or 1))
    )


def same_compound(ours, theirs):
    """The same atoms, and the same carbon skeletons: sources differ on where protons and metal bonds are drawn."""

    def skeleton(smiles):
        molecule = Chem.RWMol(molecules.parse(smiles))
        keep = {"C", "N", "O", "S", "P", "Si", "B"}
        for atom in reversed(list(molecule.GetAtoms())):
            covalent_halogen = atom.GetAtomicNum() in (9, 17, 35, 53) and any(
                n.GetSymbol() == "C" for n in atom.GetNeighbors()
            )
            if atom.GetSymbol() not in keep and not covalent_halogen:
                molecule.RemoveAtom(atom.GetIdx())
        for bond in molecule.GetBonds():
            bond.SetBondType(Chem.BondType.SINGLE)
            bond.SetIsAromatic(False)
        for atom in molecule.GetAtoms():
            atom.SetIsAromatic(False)
            atom.SetFormalCharge(0)
            atom.SetNumExplicitHs(0)
            atom.SetNumRadicalElectrons(0)
            atom.SetNoImplicit(True)
        molecule.UpdatePropertyCache(strict=False)
        return Chem.MolToSmiles(molecule, isomericSmiles=False)

    return (
        bool(theirs and molecules.parse(theirs))
        and atoms_of(ours) == atoms_of(theirs)
        and skeleton(ours) == skeleton(theirs)
    )


def test_the_table_is_large_and_complete():
    assert len(TABLE) >= 500
    assert [row.name for row in TABLE if not row.description or not row.description.endswith(".")] == []
    assert [row.name for row in TABLE if row.form == "compound" and not row.smiles] == []
    assert [row.name for row in DRAWN if Chem.GetFormalCharge(molecules.parse(row.smiles))] == []


def test_every_structure_agrees_with_its_formula_or_opsin_or_the_synonym_table():
    unconfirmed = []
    for row, answer in zip(DRAWN, OPSIN.ask([row.name for row in DRAWN]), strict=True):
        if row.formula:
            confirmed = atoms_of(row.smiles) == atoms_in(row.formula)
        else:
            readings = [answer.smiles, *(smiles for _, smiles in synonyms.entries(row.name))]
            confirmed = any(same_compound(row.smiles, reading) for reading in readings)
        if not confirmed:
            unconfirmed.append(row.name)
    assert unconfirmed == []


def test_the_check_tells_isomers_apart():
    assert same_compound("[Li]CCCC", "[Li+].CCC[CH2-]")
    assert not same_compound("CCCO", "CC(C)O")
    assert not same_compound("Cc1ccccc1Cl", "Cc1ccc(Cl)cc1")


def test_every_name_leads_to_its_own_row():
    assert [name for row in TABLE for name in row.names if reagents.index().get(name).reagent != row] == []


@pytest.fixture
def own_table(tmp_path, monkeypatch):
    path = tmp_path / "reagents.csv"
    monkeypatch.setenv("CHEMLENS_REAGENTS", str(path))
    reagents.index.cache_clear()
    reagents.user_reagents.cache_clear()
    yield path
    reagents.index.cache_clear()
    reagents.user_reagents.cache_clear()


def test_a_users_table_adds_names_and_beats_the_shipped_one(own_table):
    own_table.write_text(
        "Name,Synonyms,SMILES,Role,Shelf\ndimethyl ether,DME;Blend-7,COC,solvent,B2\n,,,,\n", "utf-8-sig"
    )
    link = known_name("DME")
    assert (link.smiles, link.source, link.role, link.description_source) == (
        "COC",
        "user_table",
        "solvent",
        "composed",
    )
    assert known_name("blend-7").smiles == "COC"
    assert reagents.user_names() == ["dimethyl ether", "DME", "Blend-7"]
    assert known_name("THF").source == "reagents"


@pytest.mark.parametrize(
    "content", [None, b"name,smiles\nfoo,C(C\n", b"name,smiles,role\nfoo,C,hero\n", b"smiles\nC\n", b"\xff\xfe\x00"]
)
def test_a_bad_users_table_is_named(own_table, content):
    if content:
        own_table.write_bytes(content)
    with pytest.raises(ChemLensError, match=r"reagents\.csv"):
        known_name("THF")
