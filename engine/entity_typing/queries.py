"""What a typing model is given about one mention."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple, get_args

from engine.document import Chemical, Kind, Link, Role
from engine.entity_typing.variants import Architecture
from engine.spans import Span

Part = Literal["mention", "context", "graph", "description"]
PARTS: tuple[Part, ...] = get_args(Part)

MAX_DESCRIPTION_WORDS = 120
_CONTEXT_WORDS = 8
_CONTEXT_CHARACTERS = 90
_NAME_CHARACTERS = 200
_WORD = re.compile(r"[^\W_]{1,60}")
_SPACED_PUNCTUATION = re.compile(r" ?([-,/]) ?|([(\[]) | ([)\]])")
_SPACED_FORMULA = re.compile(r"(?<=[)\]]) (?=\d+\b|[A-Z(\[])|(?<=[A-Z][a-z]) (?=[(\[])|(?<=[a-zA-Z]\d) (?=[(\[])")


class Definition(NamedTuple):
    """The paper's multimodal definition of a chemical. Either half may be missing."""

    smiles: str | None = None
    words: tuple[str, ...] = ()  # of the description
    hidden_atom: int | None = None  # read as an unknown atom, to see how much it matters


class Query(NamedTuple):
    name: str
    before: str = ""
    after: str = ""
    kind: Kind = "unknown"
    role: Role | None = None
    definition: Definition = Definition()


def without(query: Query, parts: Sequence[Part]) -> Query:
    """The query with those parts hidden."""
    if "mention" in parts:
        query = query._replace(name="", kind="unknown", role=None)
    if "context" in parts:
        query = query._replace(before="", after="")
    if "graph" in parts:
        query = query._replace(definition=query.definition._replace(smiles=None))
    if "description" in parts:
        query = query._replace(definition=query.definition._replace(words=()))
    return query


def word_spans(description: str, limit: int = MAX_DESCRIPTION_WORDS) -> list[Span]:
    return [Span(*match.span()) for match in islice(_WORD.finditer(description), limit)]


def split_words(description: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(description)[:MAX_DESCRIPTION_WORDS])


def tidy_name(name: str) -> str:
    """Closes up the spaces that tokenised corpora put inside names. Keeps the end, which names the main group."""
    name = " ".join(name[-_NAME_CHARACTERS:].split())
    return _SPACED_FORMULA.sub("", _SPACED_PUNCTUATION.sub(lambda match: match[0].strip(), name))


def written_description(link: Link) -> str:
    """A composed one is left out, since it spells out what the structure's patterns match."""
    return "" if link.description_source == "composed" else " ".join(split_words(link.description or ""))


def query_for(text: str, chemical: Chemical, architecture: Architecture) -> Query:
    """Holds only what the architecture may see. A resolved reference goes by the name of its compound."""
    name = tidy_name(chemical.name or chemical.text)
    if architecture.mention == "parts":  # nothing that a rule or a table has made of it
        return Query(name, definition=Definition(chemical.smiles, split_words(written_description(chemical))))
    before = text[max(0, chemical.start - _CONTEXT_CHARACTERS) : chemical.start].rpartition("\n")[2]
    after = text[chemical.end : chemical.end + _CONTEXT_CHARACTERS].partition("\n")[0]
    # A composed description spells the structure out, and would hand it to a variant that lacks the graph.
    described = architecture.description and (architecture.graph or chemical.description_source != "composed")
    definition = Definition(
        chemical.smiles if architecture.graph else None, split_words(chemical.description or "") if described else ()
    )
    return Query(
        name=name,
        before=" ".join(before.split()[-_CONTEXT_WORDS:]),
        after=" ".join(after.split()[:_CONTEXT_WORDS]),
        kind="compound" if chemical.kind == "reference" and chemical.smiles else chemical.kind,
        role=chemical.role,
        definition=definition,
    )
