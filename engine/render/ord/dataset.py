"""A `Dataset` in protobuf's text format, a document at a time. Needs the `ord` extra."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from engine.document import Document, Provenance
from engine.errors import ChemLensError
from engine.render.ord.records import Fields, is_exported, record

_DESCRIPTION = "Reactions read from text by ChemLens."


def _filled(value: Any) -> Any:
    """Without the fields that hold nothing."""
    if isinstance(value, list):
        return [_filled(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {name: filled for name, item in value.items() if (filled := _filled(item)) not in (None, {}, [])}


def _provenance_fields(provenance: Provenance) -> Fields:
    person = {"name": provenance.name, "email": provenance.email}
    created = {"time": {"value": datetime.now(UTC).isoformat(timespec="seconds")}, "person": person}
    return {"record_created": created, "doi": provenance.doi, "patent": provenance.patent, "is_mined": True}


def check_provenance(provenance: Provenance | None) -> Provenance:
    """Refuses, before anything is analysed, what the schema's own validator would."""
    try:
        from google.protobuf.json_format import ParseDict
        from ord_schema import validations
        from ord_schema.proto.reaction_pb2 import ReactionProvenance
    except ImportError as error:
        raise ChemLensError('The ord format needs ord-schema; in the clone, run pip install ".[ord]".') from error
    if not (provenance and provenance.name and provenance.email):
        raise ChemLensError("The Open Reaction Database asks who made a record; give --ord-name and --ord-email.")
    message = ParseDict(_filled(_provenance_fields(provenance)), ReactionProvenance())
    if errors := validations.validate_message(message, raise_on_error=False).errors:
        raise ChemLensError(
            f"The Open Reaction Database would refuse this ({errors[0].partition(': ')[2]}); correct it."
        )
    return provenance


def dataset_pieces(documents: Iterable[Document], provenance: Provenance | None) -> Iterator[str]:
    """In the text format, messages that are written one after another make one message."""
    source = _provenance_fields(check_provenance(provenance))
    from google.protobuf import json_format, text_format
    from ord_schema.proto.dataset_pb2 import Dataset

    header = {"name": "ChemLens reactions", "description": _DESCRIPTION}
    for document in documents:
        exported = filter(is_exported, document.reactions)
        if reactions := [record(reaction, document.text) | {"provenance": source} for reaction in exported]:
            message = json_format.ParseDict(_filled(header | {"reactions": reactions}), Dataset())
            yield text_format.MessageToString(message, as_utf8=True)
            header = {}
    if header:
        raise ChemLensError("No reaction has both an input and a named product, so there is no dataset to write.")
