"""The resolvers by name. Listing them needs no torch."""

from engine import checkpoints
from engine.errors import ChemLensError

NEURAL, RULES = "neural", "rules"


def resolver_names() -> list[str]:
    """The default, the paper's rules, the Transformer reader, then the user's own."""
    return list(dict.fromkeys([NEURAL, RULES, *checkpoints.available("reader")]))


def reader_checkpoint(resolver: str) -> checkpoints.Checkpoint:
    """The rules take their candidate mentions from the default reader."""
    if resolver not in resolver_names():
        raise ChemLensError(f"There is no anaphora resolver '{resolver}'; choose one of {', '.join(resolver_names())}.")
    return checkpoints.find("reader", NEURAL if resolver == RULES else resolver)
