"""What the reaction stage finds."""

from msgspec import Struct


class Reaction(Struct, frozen=True, kw_only=True):
    reactants: tuple[str, ...] = ()
    agents: tuple[str, ...] = ()
    products: tuple[str, ...] = ()
