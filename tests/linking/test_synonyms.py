import subprocess
import sys

import pytest

from engine.chemistry.molecules import canonical, parse
from engine.linking import synonyms


def test_a_trivial_name_is_found_in_any_case():
    assert synonyms.look_up("Isoniazid") == canonical("NNC(=O)c1ccncc1")


@pytest.mark.parametrize("name", ["crystal", "gaba"])
def test_slang_and_abbreviations_in_the_tables_are_refused(name):
    assert synonyms.entries(name)
    assert synonyms.look_up(name) is None


@pytest.mark.parametrize(
    ("name", "smiles"),
    [
        ("palladium catalyst", "CCOC(C)=O"),
        ("chlorofoo", "CCO"),
        ("fooamine", "CCN.Cl"),
        ("fooate", "CC(=O)O"),
        ("iron foo", "[Fe].[O]"),
    ],
)
def test_a_structure_must_fit_its_name(name, smiles):
    assert not synonyms.fits(name, parse(smiles))


def test_linking_imports_nothing_heavy():
    script = (
        "import sys; from engine.linking.linker import link_names; assert link_names(['isoniazid'])[0].smiles;"
        "print(sys.modules.keys() & {'pandas', 'chemicals', 'torch', 'pubchempy', 'py2opsin'})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
