import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.chemistry.molecules import canonical
from engine.linking.linker import link_names

DAMAGED = {
    "3-bromo-1 H-pyrazolo[3,4- b]pyridine": "3-bromo-1H-pyrazolo[3,4-b]pyridine",
    "( E )-3-(4-fluorophenyl) prop-2-enal": "(E)-3-(4-fluorophenyl)prop-2-enal",
    "5-chlorothiophene-2-carbox-amide": "5-chlorothiophene-2-carboxamide",
    "2-m- ethyl-5-nitrobenzoi- c acid": "2-methyl-5-nitrobenzoic acid",
    "(R)-1-(4-florophenyl)ethanol": "(R)-1-(4-fluorophenyl)ethanol",
    "butane sulfonyl chloride": "butane-1-sulfonyl chloride",
    "cyclobutane carbonyl chloride": "cyclobutanecarbonyl chloride",
    "2.5-dibromoanisole": "2,5-dibromoanisole",
    "5-nitro-lH-indole": "5-nitro-1H-indole",
    "2-(pyridin-3-y1)ethanol": "2-(pyridin-3-yl)ethanol",
    "2,6-dirnethylpyrazine": "2,6-dimethylpyrazine",
    "4-bromo-1Н-indole": "4-bromo-1H-indole",
    "3-(2'-hydroxyethyl)furan": "3-(2-hydroxyethyl)furan",
    "4-iodobenzoic acid, ethyl ester": "ethyl 4-iodobenzoate",
    "ethyl ester of 4-iodobenzoic acid": "ethyl 4-iodobenzoate",
    "propylmethanesulfonate": "propyl methanesulfonate",
    "monoethyl succinate": "4-ethoxy-4-oxobutanoic acid",
    "3-furan carbonyl chloride": "furan-3-carbonyl chloride",
    "4-ethoxy-3-nitroacetophenone": "1-(4-ethoxy-3-nitrophenyl)ethanone",
    "2-((N-methylphenyl)sulfonamido)acetic acid": "2-(N-methylbenzenesulfonamido)acetic acid",
    "3,5-diflourobenzonitrile": "3,5-difluorobenzonitrile",
    "4-methybenzaldehyde": "4-methylbenzaldehyde",
    "dichlormethane": "dichloromethane",
    "3-(4-chlorophenyl)propan-1-ol)": "3-(4-chlorophenyl)propan-1-ol",
    "1-[(4-chlorophenyl]methyl)azetidine": "1-[(4-chlorophenyl)methyl]azetidine",
}


@pytest.mark.parametrize(("damaged", "whole"), DAMAGED.items())
def test_a_damaged_name_gives_the_structure_of_the_whole_one(damaged, whole):
    repaired, expected = link_names([damaged, whole])
    assert canonical(repaired.smiles or "") == canonical(expected.smiles)
    assert repaired.name == damaged


def test_the_reader_is_told_of_a_repair():
    assert link_names(["4-methybenzaldehyde"])[0].note == 'Read as "4-methylbenzaldehyde".'


@pytest.mark.parametrize(
    "name",
    [
        "4-penylpyridine",  # phenyl or pentyl
        "2-(4-chlorophenyl-5-methylthiazole-(",
        "pentane chloroform",
        "4-(2-chloro-3-methylphenoxy)",
        "2-(4-chlorophenyl)oxazol-5-yl(methyl)carbamate",  # an ester that has lost its first word
    ],
)
def test_damage_with_no_one_repair_gives_no_structure(name):
    assert link_names([name])[0].smiles is None


WHOLE = [
    "tert-butyl 4-(2-amino-5-fluorophenyl)piperazine-1-carboxylate",
    "(E)-3-(4-hydroxy-3-methoxyphenyl)-1-(furan-2-yl)prop-2-en-1-one",
    "6-chloro-2-[4-(trifluoromethyl)phenyl]imidazo[1,2-a]pyridine-3-carboxylic acid",
]


@settings(max_examples=80, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(WHOLE), st.integers(1, 60), st.sampled_from([" ", "- ", "-\n", "\u00ad"]))
def test_a_break_anywhere_never_gives_another_structure(whole, place, inserted):
    broken, expected = link_names([whole[:place] + inserted + whole[place:], whole])
    assert broken.smiles in (None, expected.smiles)
