"""What the reaction stage finds."""

from typing import Literal

from msgspec import Struct

from engine.spans import Span

Part = Literal["reactant", "reagent", "catalyst", "solvent", "product"]
UNNAMED = "Product not named"  # the name of a product that the text only weighs


class Quantity(Struct, frozen=True):
    """A number in its field's unit. It was read at `span`, or computed if there is none."""

    value: float
    span: Span | None = None
    rounding: float = 0.0  # half of the last digit that was written


class Quantities(Struct, frozen=True, kw_only=True, omit_defaults=True):
    grams: Quantity | None = None
    millilitres: Quantity | None = None
    millimoles: Quantity | None = None
    equivalents: Quantity | None = None
    molarity: Quantity | None = None
    normality: Quantity | None = None
    percent: Quantity | None = None  # strength or purity; for a product, the stated yield
    parts: Quantity | None = None


class Participant(Struct, frozen=True, kw_only=True):
    """One row of the reagent table. None is a gap: the text does not say, and nothing is guessed."""

    name: str
    span: Span
    role: Part
    smiles: str | None = None
    molecular_weight: float | None = None
    quantities: Quantities = Quantities()
    limiting: bool = False


class Condition(Struct, frozen=True):
    kind: Literal["temperature", "time", "atmosphere", "elsewhere"]
    text: str
    span: Span


class Check(Struct, frozen=True):
    """A number or formula in the text, set against what the rest of the text implies."""

    kind: Literal["amount", "yield", "formula", "ion"]
    agrees: bool
    message: str
    span: Span


class Reaction(Struct, frozen=True, kw_only=True):
    """One step. The first three fields hold the SMILES of those participants whose structure is known."""

    reactants: tuple[str, ...] = ()
    agents: tuple[str, ...] = ()
    products: tuple[str, ...] = ()
    span: Span = Span(0, 0)
    participants: tuple[Participant, ...] = ()
    conditions: tuple[Condition, ...] = ()
    computed_yield: float | None = None
    checks: tuple[Check, ...] = ()

    def playing(self, *roles: Part) -> list[Participant]:
        return [participant for participant in self.participants if participant.role in roles]
