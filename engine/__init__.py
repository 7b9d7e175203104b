"""ChemLens: chemicals, their types and anaphora in chemical procedures."""

from engine.document import Chemical, Correction, Document, Mention, Relation
from engine.errors import ChemLensError
from engine.spans import Span

__all__ = ["ChemLensError", "Chemical", "Correction", "Document", "Mention", "Relation", "Span"]
