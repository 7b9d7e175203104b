"""One reaction as the fields of the schema's `Reaction` message. A field that is None is left out."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from more_itertools import last

from engine.document import UNNAMED, Condition, Material, Operation, Outcome, Participant, Quantity, Reaction
from engine.render.reaction.reaction_files import reaction_smiles
from engine.render.reaction.scheme import outcome_words

Fields = dict[str, Any]

# Each unit as the schema names it, and the factor to it.
_UNITS = {
    **{"°C": ("CELSIUS", 1), "°F": ("FAHRENHEIT", 1), "K": ("KELVIN", 1), "nm": ("NANOMETER", 1), "V": ("VOLT", 1)},
    **{"h": ("HOUR", 1), "min": ("MINUTE", 1), "s": ("SECOND", 1), "d": ("DAY", 1), "weeks": ("DAY", 7)},
    **{"bar": ("BAR", 1), "mbar": ("BAR", 0.001), "psi": ("PSI", 1), "atm": ("ATMOSPHERE", 1), "mmHg": ("MM_HG", 1)},
    **{"MPa": ("KILOPASCAL", 1000), "kPa": ("KILOPASCAL", 1), "kg/cm²": ("KILOPASCAL", 98.0665)},
    **{"mA": ("MILLIAMPERE", 1), "A": ("AMPERE", 1)},
}
_GASES = {"N₂": "NITROGEN", "Ar": "ARGON", "H₂": "HYDROGEN", "O₂": "OXYGEN", "air": "AIR", "ethylene": "ETHYLENE"}
_GASES |= {"CO": "CARBON_MONOXIDE", "CO₂": "CARBON_DIOXIDE", "acetylene": "ACETYLENE"}
_BATHS = {
    "rt": "AMBIENT",
    "ice bath": "ICE_BATH",
    "dry ice bath": "DRY_ICE_BATH",
    "dry ice/acetone bath": "DRY_ICE_BATH",
}
_WORK_UPS = {"add": "ADDITION", "quench": "ADDITION", "extract": "EXTRACTION", "wash": "WASH", "filter": "FILTRATION"}
_WORK_UPS |= {"concentrate": "CONCENTRATION", "stir": "STIRRING", "heat": "TEMPERATURE", "cool": "TEMPERATURE"}
_ANALYSES = {"isolated": "WEIGHT", "crude": "WEIGHT", "nmr": "NMR_OTHER", "gc": "GC", "hplc": "LC"}


def _number(found: Quantity | Condition, units: str | None = None, factor: float = 1) -> Fields | None:
    """A range is its middle, with half its width as the precision."""
    if found.value is None:
        return None
    spread = (found.high - found.low) / 2 * factor if found.low is not None and found.high is not None else None
    return {"value": found.value * factor, "precision": spread, "units": units}


def _setting(condition: Condition | None) -> Fields | None:
    return _number(condition, *_UNITS[condition.unit]) if condition and condition.unit in _UNITS else None


def _identifiers(found: Participant | Material) -> list[Fields]:
    kinds = {"SMILES": found.smiles, "CXSMILES": getattr(found, "cxsmiles", None), "NAME": " ".join(found.name.split())}
    return [{"type": kind, "value": value} for kind, value in kinds.items() if value]


def _amount(found: Participant | Material) -> Fields:
    """The compound's own amount where a solution or a dispersion was measured; otherwise what the text measures."""
    given = found.quantities
    choices = [("mass", given.grams, "GRAM"), ("volume", given.millilitres, "MILLILITER")]
    choices.insert(0 if given.molarity or given.percent else 2, ("moles", given.millimoles, "MILLIMOLE"))
    if getattr(found, "role", None) == "solvent":
        choices.reverse()
    is_solution = bool(given.molarity or given.normality or given.percent)
    known = [(kind, quantity, units) for kind, quantity, units in choices if quantity]
    if known and (known[0][0] == "moles" or not is_solution or getattr(found, "role", None) in (None, "solvent")):
        kind, quantity, units = known[0] if is_solution else min(known, key=lambda choice: not choice[1].span)
        return {kind: _number(quantity, units)}
    stated = [f"{quantity.value:.4g} {name}" for name in given.__struct_fields__ if (quantity := getattr(given, name))]
    return {"unmeasured": {"type": "CUSTOM", "details": ", ".join(stated) or "not stated"}}


def _inputs(reaction: Reaction) -> Fields:
    """One input for each operation that puts something in."""
    rows = {row.span: row for row in reaction.participants if row.role != "product"}
    groups = [[rows.pop(m.span) for m in found.materials if m.span in rows] for found in reaction.operations]
    is_limited = any(row.limiting for row in reaction.participants)
    inputs = {}
    for order, group in enumerate(filter(None, [*groups, list(rows.values())]), 1):
        components = [
            {
                "identifiers": _identifiers(row),
                "amount": _amount(row),
                "reaction_role": "INTERNAL_STANDARD" if row.use == "internal_standard" else row.role.upper(),
                "is_limiting": row.limiting if is_limited else None,
            }
            for row in group
        ]
        inputs[f"input {order}"] = {
            "components": components,
            "addition_order": None if group[0].span in rows else order,
        }
    return inputs


def _temperature(condition: Condition | None) -> Fields | None:
    bath = _BATHS.get(condition.text) if condition else None
    return {"control": {"type": bath}} if bath else (setpoint := _setting(condition)) and {"setpoint": setpoint}


def _main_temperature(reaction: Reaction) -> Condition | None:
    """The last that a time follows, at which the reaction mostly ran."""
    ordered = [condition for condition in reaction.conditions if condition.kind in ("temperature", "time")]
    held = [found for found, following in pairwise(ordered) if (found.kind, following.kind) == ("temperature", "time")]
    return last(held or [found for found in ordered if found.kind == "temperature"], None)


def _conditions(reaction: Reaction) -> Fields:
    first = {condition.kind: condition for condition in reversed(reaction.conditions)}
    gas, light = first.get("atmosphere"), first.get("light")
    current, voltage = _setting(first.get("current")), _setting(first.get("voltage"))
    electrodes = [condition.text for condition in reaction.conditions if condition.kind == "electrode"]
    told = [f"{c.kind.replace('_', ' ')}: {c.text}" for c in reaction.conditions]
    kinds = [condition.kind for condition in reaction.conditions]
    lamp = "LED" if light and "LED" in light.text else "DARK" if light and "dark" in light.text else "CUSTOM"
    is_dynamic = len(set(kinds)) < len(kinds) or any(_is_only_in_words(found) for found in reaction.conditions)
    return {
        "temperature": _temperature(_main_temperature(reaction)),
        "pressure": {
            "setpoint": _setting(first.get("pressure")),
            "atmosphere": gas and {"type": _GASES.get(gas.text, "CUSTOM"), "details": gas.text},
        },
        "illumination": light
        and {"type": lamp, "details": light.text, "peak_wavelength": _setting(first.get("wavelength"))},
        "electrochemistry": (current or voltage)
        and {
            "type": "CONSTANT_CURRENT" if current else "CONSTANT_VOLTAGE",
            "current": current,
            "voltage": voltage,
            **{
                f"{pole}_material": next((text for text in electrodes if pole in text), None)
                for pole in ("anode", "cathode")
            },
        },
        "reflux": any(condition.text == "reflux" for condition in reaction.conditions) or None,
        "conditions_are_dynamic": is_dynamic or None,
        "details": "; ".join(told) if is_dynamic else None,
    }


def _is_only_in_words(condition: Condition) -> bool:
    """Whether no field of the schema holds it."""
    is_held = condition.kind in ("atmosphere", "light") or condition.text in (*_BATHS, "reflux")
    return condition.kind == "residence_time" or not (is_held or _setting(condition))


def _work_up(operation: Operation, text: str) -> Fields:
    words = " ".join(operation.span.of(text).split()).lstrip(",; ")
    kind = "DRY_WITH_MATERIAL" if operation.kind == "dry" and operation.materials else _WORK_UPS.get(operation.kind)
    components = [
        {"identifiers": _identifiers(found), "amount": _amount(found), "reaction_role": "WORKUP"}
        for found in operation.materials
    ]
    return {
        "type": kind or "CUSTOM",
        "details": words or operation.kind,
        "input": {"components": components},
        "temperature": _temperature(operation.temperature),
        "duration": _setting(operation.time),
    }


def _measurement(outcome: Outcome) -> Fields:
    if outcome.kind == "yield":
        value = {"string_value": outcome.text} if outcome.value is None else {"percentage": {"value": outcome.value}}
        key = outcome.basis if outcome.basis in _ANALYSES else None
        return {"type": "YIELD", "details": outcome_words(outcome) or None, "analysis_key": key, **value}
    selectivity = {"type": "CUSTOM", "details": "de"} if outcome.kind == "de" else {"type": outcome.kind.upper()}
    value = {"string_value": outcome.text} if outcome.value is None else {"percentage": {"value": outcome.value}}
    return {"type": "SELECTIVITY", "selectivity": selectivity, "details": outcome.text, **value}


def _measurements(row: Participant) -> Iterator[Fields]:
    given = row.quantities
    yield from (_measurement(outcome) for outcome in row.outcomes if outcome.kind != "conversion")
    if given.percent and not any(outcome.kind == "yield" for outcome in row.outcomes):
        yield {"type": "YIELD", "percentage": _number(given.percent)}
    if given.grams and given.grams.span:
        yield {"type": "AMOUNT", "amount": {"mass": _number(given.grams, "GRAM")}}
    if given.purity:
        yield {"type": "PURITY", "percentage": _number(given.purity)}


def _outcome(reaction: Reaction) -> Fields:
    products = reaction.playing("product")
    times = [condition for condition in reaction.conditions if condition.kind == "time"]
    bases = {outcome.basis for row in products for outcome in row.outcomes if outcome.basis in _ANALYSES}
    return {
        "reaction_time": _setting(times[0]) if len(times) == 1 else None,
        "products": [
            {"identifiers": _identifiers(row), "reaction_role": "PRODUCT", "measurements": list(_measurements(row))}
            for row in products
        ],
        "analyses": {basis: {"type": _ANALYSES[basis]} for basis in sorted(filter(None, bases))},
    }


def is_exported(reaction: Reaction) -> bool:
    """The schema asks for an input and an outcome. A general procedure was not itself run."""
    is_named = any(row.name != UNNAMED for row in reaction.playing("product"))
    return (
        is_named
        and not (reaction.template or reaction.prose)
        and bool(reaction.playing("reactant", "reagent", "catalyst"))
    )


def record(reaction: Reaction, text: str) -> Fields:
    smiles = reaction_smiles(reaction)
    is_whole = reaction.reactants and all(row.smiles for row in reaction.playing("reactant", "product"))
    kind = "REACTION_CXSMILES" if " " in smiles else "REACTION_SMILES"
    places = filter(None, (reaction.follows, reaction.span))
    return {
        "identifiers": [{"type": kind, "value": smiles}] if is_whole else [],
        "inputs": _inputs(reaction),
        "conditions": _conditions(reaction),
        "notes": {"procedure_details": "\n\n".join(place.of(text) for place in places)},
        "observations": [{"comment": reaction.incomplete}] if reaction.incomplete else [],
        "workups": [_work_up(operation, text) for operation in reaction.operations if operation.work_up],
        "outcomes": [_outcome(reaction)],
    }
