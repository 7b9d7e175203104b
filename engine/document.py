"""The frozen records that stages pass on. Their fields are the JSON that users save."""

from typing import Literal, get_args

from msgspec import Struct

from engine.reaction.records import Reaction
from engine.spans import Span

FORMAT = 1

RelationType = Literal["coreference", "transformed", "reaction_associated", "work_up", "contained"]
RELATION_TYPES: tuple[RelationType, ...] = get_args(RelationType)

# "reference" is a label or phrase that stands for a compound: "3a", "the title compound".
Kind = Literal["compound", "class", "polymer", "material", "mixture", "reference", "unknown"]
Source = Literal["reagents", "user_table", "formula", "opsin", "synonyms", "pubchem", "coreference", "user"]
Role = Literal[
    "solvent", "base", "acid", "catalyst", "ligand", "reagent", "reactant", "gas", "drying_agent", "work_up", "support"
]


class Link(Struct, frozen=True, kw_only=True):
    """What a name stands for."""

    name: str  # cleaned; for a resolved reference, the name that it stands for
    kind: Kind = "unknown"
    smiles: str | None = None
    source: Source | None = None
    representative: bool = False  # the structure stands for a mixture or a supported reagent
    ambiguous: bool = False  # the name fits several compounds
    note: str | None = None  # a caveat for the reader, in one sentence
    role: Role | None = None  # the usual role, whatever it does in this text
    description: str | None = None
    description_source: str | None = None  # "reagents", "composed", or the name of PubChem's source
    description_url: str | None = None


class Chemical(Link, frozen=True, kw_only=True):
    """A link at a place in the text, with its types."""

    start: int
    end: int
    text: str
    origin: Span | None = None  # the name from which a reference took its structure
    types: tuple[str, ...] = ()  # what a chemist is shown, the most telling first
    confirmed: tuple[str, ...] = ()  # those of `types` that the structure proves
    predicted: tuple[str, ...] = ()  # the typing model's own output
    scores: dict[str, float] = {}

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Mention(Struct, frozen=True):
    """A phrase at one end of a relation. `id` is its index in `Document.mentions`."""

    id: int
    spans: tuple[Span, ...]

    def holds(self, span: Span) -> bool:
        return any(part.holds(span) for part in self.spans)


class Relation(Struct, frozen=True):
    type: RelationType
    anaphor: int
    antecedent: int
    score: float
    rule: str | None = None  # set by the `rules` resolver


class Section(Struct, frozen=True):
    kind: Literal["heading", "synthesis", "work_up", "data"]
    span: Span


class Correction(Struct, frozen=True):
    """A user's edit. `value` is the name or SMILES for "structure"; "pubchem" asks PubChem about one mention."""

    action: Literal["add", "remove", "structure", "pubchem"]
    span: Span
    value: str | None = None


class Document(Struct, frozen=True, kw_only=True):
    """One analysed text. Chemicals are in text order, unless the caller gave their spans."""

    format: int = FORMAT
    id: str | None = None
    text: str
    chemicals: tuple[Chemical, ...] = ()
    mentions: tuple[Mention, ...] = ()
    relations: tuple[Relation, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    procedures: tuple[Span, ...] = ()
    sections: tuple[Section, ...] = ()
    corrections: tuple[Correction, ...] = ()
    typing: str | None = None
    anaphora: str | None = None
    warnings: tuple[str, ...] = ()


class Edge(Struct, frozen=True):
    """A relation as a resolver gives it, before its ends are numbered as mentions."""

    type: RelationType
    anaphor: tuple[Span, ...]
    antecedent: tuple[Span, ...]
    score: float
    rule: str | None = None


class Request(Struct, frozen=True):
    """A text to analyse. With `spans`, exactly those are typed and none is detected."""

    text: str
    id: str | None = None
    spans: tuple[Span, ...] | None = None
    corrections: tuple[Correction, ...] = ()


class Failure(Struct, frozen=True):
    """Stands in a batch for a row that could not be read or analysed."""

    id: str | None
    error: str
