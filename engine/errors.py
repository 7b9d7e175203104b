"""The one error that users are meant to read."""


class ChemLensError(Exception):
    """A fault that the user can mend. Its message is one sentence: what, why, and the remedy."""
