from engine.chemistry.groups import GROUPS, groups_of, has_group
from engine.chemistry.molecules import parse
from engine.linking.reagents import shipped_reagents


def test_ruling_groups_out_by_their_elements_loses_none():
    molecules = [molecule for reagent in shipped_reagents() if (molecule := parse(reagent.smiles or ""))]
    assert len(molecules) > 500
    for molecule in molecules:
        assert groups_of(molecule, tuple(GROUPS)) == {group for group in GROUPS if has_group(molecule, group)}
