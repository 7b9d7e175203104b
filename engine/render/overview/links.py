"""How the overview leads to a place in its document. The app and the report each bring their own way."""

from collections.abc import Callable
from typing import Literal

Page = Literal["read", "reaction", "molecule"]
Linker = Callable[[Page, int], str]  # from a page and an offset in the text to the attributes of an <a>
