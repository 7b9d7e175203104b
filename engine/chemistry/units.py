"""The factors between units."""

from typing import TYPE_CHECKING

from engine.caching import loaded_once

if TYPE_CHECKING:
    import pint

# pint's full registry takes most of a second to build, and these are all that a procedure uses.
_DEFINITIONS = (
    "micro- = 1e-6",
    "milli- = 1e-3",
    "kilo- = 1e3",
    "nano- = 1e-9",
    "gram = [mass]",
    "liter = [volume]",
    "mole = [substance]",
    "molar = mole / liter",
    "pound = 453.59237 * gram",
)
_FIELD_UNITS = {"grams": "gram", "millilitres": "milliliter", "millimoles": "millimole", "molarity": "molar"}


@loaded_once(1)
def _registry() -> "pint.UnitRegistry":
    import pint

    registry: pint.UnitRegistry = pint.UnitRegistry(None)
    for definition in _DEFINITIONS:
        registry.define(definition)
    return registry


@loaded_once(64)
def factor(source: str, target: str) -> float:
    """What a number in `source` units is multiplied by to be in `target` units."""
    return float(_registry().Quantity(1.0, source).m_as(target))


def scale(unit: str, field: str) -> float:
    """From one of the lexicon's units to that of a field of Quantities."""
    return factor(unit, _FIELD_UNITS[field]) if field in _FIELD_UNITS else {"one": 1.0, "hundredth": 0.01}[unit]


def millimoles_in_mass(grams: float, molecular_weight: float) -> float:
    return grams / molecular_weight * factor("gram / (gram / mole)", "millimole")


def millimoles_in_solution(millilitres: float, molarity: float) -> float:
    return millilitres * molarity * factor("milliliter * molar", "millimole")
