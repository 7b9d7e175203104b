"""What a known reagent is for. A chemist says that before any of its groups. functions.tsv is model-written."""

from functools import cache, lru_cache

from rdkit import Chem

from engine.chemistry.molecules import parse
from engine.document import Link
from engine.entity_typing.ontology import FUNCTIONS
from engine.linking import reagents

_PATTERNS = {key: Chem.MolFromSmarts(function.pattern) for key, function in FUNCTIONS.items() if function.pattern}


@cache
def _by_structure() -> dict[str, str]:
    """A reagent with no structure goes by its description, which all of its names share."""
    found = {}
    for function in reversed(FUNCTIONS.values()):
        for name in filter(None, function.reagents.split(";")):
            if (entry := reagents.index().get(name)) and (key := entry.reagent.smiles or entry.reagent.description):
                found[key] = function.id
    return found


@lru_cache(maxsize=4096)
def _by_pattern(smiles: str) -> str | None:
    """Complexes are assembled from their ligands, so no table lists them all."""
    molecule = parse(smiles) if "." in smiles else None
    return next((key for key, pattern in _PATTERNS.items() if molecule and molecule.HasSubstructMatch(pattern)), None)


def function_of(link: Link) -> str | None:
    by_role = (function.id for function in FUNCTIONS.values() if function.role == link.role)
    listed = _by_structure().get(link.smiles or link.description or "")
    return listed or _by_pattern(link.smiles or "") or next(by_role, None)
