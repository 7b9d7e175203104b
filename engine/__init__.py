"""ChemLens: chemicals, their types and anaphora in chemical procedures."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from engine.document import Chemical, Correction, Document, Failure, Mention, Provenance, Relation, Request
from engine.errors import ChemLensError
from engine.serialization import from_json, to_json
from engine.spans import Span

if TYPE_CHECKING:
    from engine.corpus.writing import export
    from engine.pipeline import analyze, analyze_many

__all__ = [
    "ChemLensError",
    "Chemical",
    "Correction",
    "Document",
    "Failure",
    "Mention",
    "Provenance",
    "Relation",
    "Request",
    "Span",
    "analyze",
    "analyze_many",
    "export",
    "from_json",
    "to_json",
]


def __getattr__(name: str) -> Any:
    """The pipeline is imported on first use, so that `chemlens --help` does not wait for it."""
    if name in ("analyze", "analyze_many"):
        return getattr(import_module("engine.pipeline"), name)
    if name == "export":
        return import_module("engine.corpus.writing").export
    raise AttributeError(f"module 'engine' has no attribute '{name}'")
