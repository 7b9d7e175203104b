import pytest

from engine.linking.descriptions import compose
from engine.linking.reagents import shipped_reagents


@pytest.mark.parametrize(
    ("smiles", "said", "unsaid"),
    [
        ("CCOC(=O)c1ccc(Br)cc1", ["ester", "brom"], ["ether", "keto"]),
        ("CC(=O)NCCO", ["amide", "hydroxy|alcohol"], ["amine", "amino", "keto"]),
        ("N#Cc1ccncc1", ["nitrile", "hetero"], ["amine"]),
        ("[Na+].[Br-]", ["inorganic salt", "sodium"], ["organobromine"]),
        ("CCCCCCCC", ["alkane|hydrocarbon"], ["ring"]),
    ],
)
def test_a_description_names_the_groups_that_are_there(smiles, said, unsaid):
    text = compose("X", smiles)
    assert all(any(word in text for word in choices.split("|")) for choices in said)
    assert not any(word in text for word in unsaid)


def test_descriptions_are_short_and_vary_in_wording():
    assert max(len(compose(row.name, row.smiles).split()) for row in shipped_reagents() if row.smiles) <= 35
    assert len({compose("X", "C" * length + "C(=O)OCC#N") for length in range(1, 12)}) > 4
