"""Units as chemists spell them, and the factors between them."""

import re
import threading
from functools import cache, lru_cache
from typing import TYPE_CHECKING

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
_MOLE = r"mol(?:e?s?)"
_LITRE = r"lit(?:er|re)s?"
_GRAM = r"gram(?:me)?s?"
# Spelling, field of Quantities, unit. The first that fits wins, so longer spellings come first.
_SPELLINGS: tuple[tuple[str, str, str | None], ...] = (
    (rf"{_MOLE}\.? ?(?:%|per ?cent)", "mole_percent", None),
    (rf"(?:molar |{_MOLE}\.? )?(?:equivalents?|equivs?|eqv?s?)", "equivalents", None),
    (
        rf"{_MOLE} ?(?:/ ?(?:l|dm3|{_LITRE})|[·.]? ?(?:l|dm) ?-[13])|molar(?! ratio| excess)|(?-i:M)(?![ .]?{_MOLE})",
        "molarity",
        "molar",
    ),
    (r"(?-i:mM)(?!ol)|millimolar", "molarity", "millimolar"),
    (r"(?-i:N)(?![,'-][NO\d])|normal", "normality", None),
    (rf"(?:m[ .-]{{0,2}}|milli){_MOLE}", "millimoles", "millimole"),
    (rf"(?:[μµu] ?|micro){_MOLE}", "millimoles", "micromole"),
    (rf"n{_MOLE}", "millimoles", "nanomole"),
    (rf"k{_MOLE}", "millimoles", "kilomole"),
    (rf"(?:g\.?[ -]?)?{_MOLE}|(?:g\.?|gram)[ -]?atoms?", "millimoles", "mole"),
    (rf"mgs?|milli{_GRAM}", "grams", "milligram"),
    (rf"[μµu]g|mcg|micro{_GRAM}", "grams", "microgram"),
    (rf"kgs?|kilo{_GRAM}", "grams", "kilogram"),
    (rf"{_GRAM}|gms?|gr|g", "grams", "gram"),
    (r"lbs?|pounds?", "grams", "pound"),
    (rf"mls?|c\.?c|cm ?3|milli{_LITRE}", "millilitres", "milliliter"),
    (rf"[μµu]l|micro{_LITRE}", "millilitres", "microliter"),
    (rf"{_LITRE}|dm3|l", "millilitres", "liter"),
    (r"parts?(?: by (?:weight|volume))?", "parts", None),
    (r"(?:(?:wt|weight)\.?[ -]?)?(?:%|per ?cent)", "percent", None),
)
UNIT = "(?i:" + "|".join(spelling for spelling, _, _ in _SPELLINGS) + ")"
_ONE_REGISTRY_USER = threading.Lock()


@cache
def _registry() -> "pint.UnitRegistry":
    import pint

    registry: pint.UnitRegistry = pint.UnitRegistry(None)
    for definition in _DEFINITIONS:
        registry.define(definition)
    return registry


@cache
def factor(source: str, target: str) -> float:
    """What a number in `source` units is multiplied by to be in `target` units."""
    with _ONE_REGISTRY_USER:
        return float(_registry().Quantity(1.0, source).m_as(target))


@lru_cache(maxsize=512)
def meaning(written: str) -> tuple[str, float]:
    """The field of Quantities that a match of UNIT fills, and the factor to that field's unit."""
    field, unit = next((f, u) for spelling, f, u in _SPELLINGS if re.fullmatch(spelling, written, re.IGNORECASE))
    if field == "mole_percent":
        return "equivalents", 0.01
    return field, factor(unit, _FIELD_UNITS[field]) if unit else 1.0


def millimoles_in_mass(grams: float, molecular_weight: float) -> float:
    return grams / molecular_weight * factor("gram / (gram / mole)", "millimole")


def millimoles_in_solution(millilitres: float, molarity: float) -> float:
    return millilitres * molarity * factor("milliliter * molar", "millimole")


def grams_in_amount(millimoles: float, molecular_weight: float) -> float:
    return millimoles * molecular_weight * factor("millimole * gram / mole", "gram")
