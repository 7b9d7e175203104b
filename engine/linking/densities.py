"""The density of a neat liquid: from the reagent tables, or else from the handbook table of `chemicals`."""

import csv
from functools import cache, lru_cache

from rdkit import Chem, rdBase

from engine.chemistry import molecules
from engine.linking import reagents, synonyms
from engine.linking.opsin import package_folder

_MELTED, _CONDENSED = 305, 288  # K: what melts below the first and boils above the second is poured, not weighed
_LIGHTEST = 500  # kg/m³; the table gives gases a density too


@cache
def _tabled() -> dict[str | None, float]:
    rows = (*reagents.shipped_reagents(), *reagents.user_reagents())
    return {molecules.canonical(row.smiles): row.density for row in rows if row.smiles and row.density}


def _is_liquid(row: dict[str, str]) -> bool:
    """Where no melting point is given, a refractive index shows it."""
    is_melted = float(row["Tm"]) < _MELTED if row["Tm"] else bool(row["RI"])
    return is_melted and float(row["Tb"] or "inf") > _CONDENSED and float(row["rho"] or 0) > _LIGHTEST


@cache
def _handbook() -> dict[str, float]:
    path = package_folder("chemicals") / "Misc" / "Physical Constants of Organic Compounds.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return {row["CAS"]: float(row["rho"]) / 1000 for row in csv.DictReader(file, delimiter="\t") if _is_liquid(row)}


def handbook_density(smiles: str) -> float | None:
    molecule = molecules.parse(smiles)
    with rdBase.BlockLogs():
        key = Chem.MolToInchiKey(molecule) if molecule else ""
    return next(filter(None, map(_handbook().get, synonyms.registry_numbers(key))), None) if key else None


@lru_cache(maxsize=2048)
def density(smiles: str) -> float | None:
    """In g/mL."""
    return _tabled().get(molecules.canonical(smiles)) or handbook_density(smiles)
