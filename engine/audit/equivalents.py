"""Stated equivalents and mol% against the amounts."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.audit.amounts import doubt, figure, is_near, mass
from engine.chemistry.profiles import profile
from engine.document import Check, Participant, Quantity
from engine.reaction.amounts import complete
from engine.reaction.stoichiometry import total_amounts
from engine.spans import Span

_SLACK = 0.1


class _Stated(NamedTuple):
    row: Participant
    amount: Quantity
    equivalents: Quantity

    def fits(self, basis: "_Stated", times: float = 1) -> bool:
        rounding = doubt(self.amount, basis.amount) + doubt(self.equivalents) * (self.equivalents.value != 1) / 2
        return is_near(times * self.over(basis), self.equivalents.value, _SLACK + min(0.25, rounding))

    def over(self, basis: "_Stated") -> float:
        return self.amount.value / basis.amount.value * basis.equivalents.value


def _read(quantity: Quantity | None) -> Quantity | None:
    return quantity if quantity and quantity.span and not quantity.inherited else None


def _measured_amount(row: Participant, diluted: Collection[Span]) -> Quantity | None:
    """Not one that was itself computed from the equivalents."""
    given = row.quantities
    if _read(given.millimoles) or not (_read(given.grams) or _read(given.millilitres)):
        return _read(given.millimoles)
    measured = replace(given, millimoles=None, grams=_read(given.grams), millilitres=_read(given.millilitres))
    return complete(replace(row, quantities=measured), is_diluted=row.span in diluted).quantities.millimoles


def _bases(rows: list[Participant], stated: list[_Stated], diluted: Collection[Span]) -> list[_Stated]:
    """The row that is given as one equivalent; failing that, any reactant, or any other row's own ratio."""
    if ones := [found for found in stated if found.equivalents.value == 1]:
        return ones
    bare = [row for row in rows if row.role == "reactant" and not (_read(row.quantities.equivalents) or row.use)]
    amounts = [_measured_amount(row, diluted) for row in bare]
    totals = total_amounts(bare)
    whole = [
        _Stated(row, Quantity(totals[row.smiles or row.name]), Quantity(1))
        for row, n in zip(bare, amounts, strict=True)
        if n
    ]
    portions = [_Stated(row, amount, Quantity(1)) for row, amount in zip(bare, amounts, strict=True) if amount]
    return [*whole, *portions] if bare and all(amounts) else stated if len(stated) > 1 else []


def _may_be_dimer(row: Participant) -> bool:
    found = profile(row.smiles)
    return row.role == "catalyst" and (not found or all(n % 2 == 0 for e, n in found.formula.items() if e not in "CHO"))


def _message(found: _Stated, basis: _Stated) -> str:
    row, amount, equivalents = found
    is_loading = equivalents.value < 0.5 and equivalents.rounding < 0.0051
    computed, written = (
        f"{figure(100 * n)} mol%" if is_loading else f"{figure(n)} equiv"
        for n in (found.over(basis), equivalents.value)
    )
    grams = _read(row.quantities.grams)
    source = "" if amount.span else f" (from {mass(grams.value) if grams else 'its volume'})"
    taken_as = f" as {figure(basis.equivalents.value)} equiv" * (basis.equivalents.value != 1)
    return (
        f"{figure(amount.value)} mmol of {row.name}{source} against {figure(basis.amount.value)} mmol of "
        f"{basis.row.name}{taken_as} is {computed}; the text says {written}."
    )


def check_equivalents(rows: list[Participant], diluted: Collection[Span]) -> Iterator[Check]:
    inputs = [row for row in rows if row.role != "product"]
    with_equivalents = ((row, equivalents) for row in inputs if (equivalents := _read(row.quantities.equivalents)))
    stated = [
        _Stated(row, n, equivalents) for row, equivalents in with_equivalents if (n := _measured_amount(row, diluted))
    ]
    if not stated or not (bases := _bases(inputs, stated, diluted)):
        return
    basis = max(bases, key=lambda base: (sum(found.fits(base) for found in stated), base.row.limiting))
    for found in stated:
        if found.row is not basis.row:
            is_per_metal = not found.fits(basis) and found.fits(basis, 2) and _may_be_dimer(found.row)
            assumption = "the loading counts each metal atom of a dimer" if is_per_metal else None
            place = found.equivalents.span or found.row.span
            yield Check("equivalents", found.fits(basis), _message(found, basis), place, assumption)
