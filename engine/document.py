"""The frozen records that stages pass on. Their fields are the JSON that users save."""

from collections.abc import Callable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine.spans import Span

FORMAT = 1

RelationType = Literal["coreference", "transformed", "reaction_associated", "work_up", "contained"]
RELATION_TYPES: tuple[RelationType, ...] = get_args(RelationType)

# "reference" is a label or phrase that stands for a compound: "3a", "the title compound".
Kind = Literal["compound", "class", "polymer", "material", "mixture", "reference", "unknown"]
Source = Literal[
    "reagents", "user_table", "formula", "identifier", "drugbank", "wikipedia", "opsin",
    "synonyms", "pubchem", "coreference", "drawing", "user"
]  # fmt: skip
Role = Literal[
    "solvent", "base", "acid", "catalyst", "ligand", "reagent", "reactant", "gas", "drying_agent", "work_up", "support"
]
Part = Literal["reactant", "reagent", "catalyst", "solvent", "product"]
# What an input is besides its role. A reactant that is a "solvent" or a "reagent" gives the product some of its atoms.
Use = Literal["solvent", "reagent", "electrolyte", "internal_standard"]
ConditionKind = Literal[
    "temperature", "time", "atmosphere", "pressure", "light", "wavelength", "power", "microwave", "current", "voltage",
    "charge", "electrode", "reactor", "flow_rate", "residence_time", "elsewhere"
]  # fmt: skip
OperationKind = Literal[
    "add", "stir", "heat", "cool", "irradiate", "degas", "react", "quench", "extract", "wash", "dry", "filter",
    "concentrate", "purify"
]  # fmt: skip
# The most serious first.
CheckKind = Literal[
    "identity", "drawing", "identifier", "duplicate", "label", "formula", "ion", "calculated_mass", "found_mass",
    "protons", "carbons", "analysis", "yield", "amount", "weight", "volume", "equivalents"
]  # fmt: skip
YieldBasis = Literal["isolated", "crude", "nmr", "gc", "hplc", "recovered"]
UNNAMED = "Product not named"  # the name of a product that the text only weighs


class Link(Struct, frozen=True, kw_only=True):
    """What a name stands for."""

    name: str  # cleaned; for a resolved reference, the name that it stands for
    kind: Kind = "unknown"
    smiles: str | None = None
    cxsmiles: str | None = None  # with the relative configuration, where the name gives one but no enantiomer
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
    corrected: bool = False  # the user drew or retyped it


class Section(Struct, frozen=True):
    kind: Literal["heading", "synthesis", "work_up", "data"]
    span: Span


class Correction(Struct, frozen=True):
    """A user's edit of one mention or link. `value` is a name or SMILES, a role, a quantity, or a relation's type.

    "pubchem" asks PubChem about the mention, unless `answer` already holds what came of that.
    """

    action: Literal["add", "remove", "structure", "pubchem", "role", "quantity", "link", "unlink"]
    span: Span
    value: str | None = None
    answer: Link | None = None
    anaphor: tuple[Span, ...] = ()  # the ends of a link
    antecedent: tuple[Span, ...] = ()

    @classmethod
    def of_link(
        cls, anaphor: tuple[Span, ...], antecedent: tuple[Span, ...], relation: RelationType | None
    ) -> "Correction":
        """With no relation, it removes the link."""
        return cls("link" if relation else "unlink", anaphor[0], relation, None, anaphor, antecedent)

    @property
    def places(self) -> tuple[Span, ...]:
        return self.span, *self.anaphor, *self.antecedent

    def moved(self, to: Callable[[Span], Span]) -> "Correction":
        ends = tuple(map(to, self.anaphor)), tuple(map(to, self.antecedent))
        return replace(self, span=to(self.span), anaphor=ends[0], antecedent=ends[1])

    @property
    def would_send(self) -> bool:
        return self.action == "pubchem" and self.answer is None


class Drawing(Struct, frozen=True):
    """A molecule that is drawn in the file. `span` is the paragraph that holds it, and is empty if that has no text."""

    span: Span
    smiles: str
    label: str | None = None  # written under it, within the drawing


class Quantity(Struct, frozen=True):
    """A number in its field's unit. It was read at `span`, or computed if there is none."""

    value: float
    span: Span | None = None
    rounding: float = 0.0  # half of the last digit that was written
    inherited: bool = False
    low: float | None = None  # the ends of a range or a tolerance, whose middle is `value`
    high: float | None = None
    looked_up: bool = False  # from a table, not from the text


class Quantities(Struct, frozen=True, kw_only=True, omit_defaults=True):
    grams: Quantity | None = None
    millilitres: Quantity | None = None
    millimoles: Quantity | None = None
    equivalents: Quantity | None = None
    molarity: Quantity | None = None
    normality: Quantity | None = None
    percent: Quantity | None = None  # strength or purity; for a product, the stated yield
    parts: Quantity | None = None
    density: Quantity | None = None  # g/mL
    purity: Quantity | None = None  # of a product, in percent
    volumes: Quantity | None = None  # mL for each gram of the starting material
    weights: Quantity | None = None  # g for each gram of it
    mixture_millilitres: Quantity | None = None  # of the whole mixture that it is part of
    share: Quantity | None = None  # its fraction of that mixture


class Outcome(Struct, frozen=True, omit_defaults=True):
    """A yield or a selectivity. `value` is in percent, and a ratio has its `parts` instead."""

    kind: Literal["yield", "conversion", "ee", "de", "er", "dr"]
    text: str
    span: Span
    value: float | None = None
    parts: tuple[float, ...] = ()
    basis: YieldBasis | None = None
    steps: int | None = None  # that a yield covers, if more than one; 0 where the text does not count them


class Participant(Struct, frozen=True, kw_only=True):
    """One row of the reagent table. None is a gap: the text does not say, and nothing is guessed."""

    name: str
    span: Span
    role: Part
    smiles: str | None = None
    cxsmiles: str | None = None
    molecular_weight: float | None = None
    quantities: Quantities = Quantities()
    limiting: bool = False
    labels: tuple[str, ...] = ()
    inherited: bool = False  # it is named in the procedure that the reaction follows, and `span` is there
    use: Use | None = None
    medium: str | None = None  # what it comes dissolved or dispersed in
    coefficient: float = 1  # its molecules for each one of the product
    salt: str | None = None  # the salt as which a product was isolated; `smiles` includes it
    outcomes: tuple[Outcome, ...] = ()
    corrected: tuple[str, ...] = ()  # "role", or the quantities, that the user set

    @property
    def is_agent(self) -> bool:
        """Whether it stands over a scheme's arrow."""
        return self.use == "solvent" or (self.role not in ("reactant", "product") and self.use != "internal_standard")


class Condition(Struct, frozen=True):
    """`value` is in `unit`. A range has `low` and `high` too, and a limit such as "below 5 °C" only one of them."""

    kind: ConditionKind
    text: str
    span: Span
    inherited: bool = False
    value: float | None = None
    unit: str | None = None
    low: float | None = None
    high: float | None = None


class Material(Struct, frozen=True):
    """What an operation uses. The quantities are the sum over its `repeats`: "3 × 20 mL" is 60 mL."""

    name: str
    span: Span
    smiles: str | None = None
    quantities: Quantities = Quantities()
    repeats: int = 1


class Operation(Struct, frozen=True, kw_only=True):
    """One thing that was done."""

    kind: OperationKind
    span: Span
    materials: tuple[Material, ...] = ()
    temperature: Condition | None = None
    time: Condition | None = None
    work_up: bool = False
    inherited: bool = False


class Check(Struct, frozen=True):
    """A number or formula in the text, set against what the rest of the text implies.

    One that would agree only on an `assumption`, which the text does not state, does not agree.
    """

    kind: CheckKind
    agrees: bool
    message: str
    span: Span
    assumption: str | None = None

    @property
    def verdict(self) -> str:
        return "agrees" if self.agrees else "agrees only on an assumption" if self.assumption else "does not agree"


class Peak(Struct, frozen=True):
    shifts: tuple[float, ...]  # one, or the two ends of a range
    count: int | float | None = None
    multiplicity: str | None = None
    couplings: tuple[float, ...] = ()  # Hz
    is_exchangeable: bool = False  # it is assigned to NH or OH


class Spectrum(Struct, frozen=True):
    """An NMR spectrum. `reaction` and `compound` index the document's."""

    nucleus: str
    span: Span
    peaks: tuple[Peak, ...]
    frequency: float | None = None  # MHz
    solvent: str | None = None
    is_discussed: bool = False  # its shifts are quoted here and there in running text, and are not all that it has
    reaction: int | None = None
    compound: int | None = None


class Figure(Struct, frozen=True):
    """A reported number. `of` is an element in an analysis, and otherwise empty."""

    value: float
    span: Span
    decimals: int = 0
    of: str = ""


class Measurement(Struct, frozen=True, omit_defaults=True):
    """Any other characterisation. `found` holds its masses, percentages, temperatures, rotation or wavenumbers."""

    kind: Literal["formula", "ms", "hrms", "elemental_analysis", "melting_point", "rotation", "ir"]
    span: Span
    found: tuple[Figure, ...] = ()
    calculated: tuple[Figure, ...] = ()
    formula: str | None = None
    formula_span: Span | None = None
    ion: str | None = None
    conditions: str | None = None  # what stands in its brackets, such as "c 1.0, CHCl3"
    reaction: int | None = None
    compound: int | None = None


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
    template: bool = False  # a general procedure
    follows: Span | None = None  # the `span` of the reaction from which this one inherits
    work_up: tuple[Span, ...] = ()  # an inherited one lies within `follows`
    failed: bool = False
    prose: bool = False  # told in running text, with no procedure
    operations: tuple[Operation, ...] = ()
    gaps: tuple[str, ...] = ()  # why an amount, the equivalents or the yield could not be computed
    incomplete: str | None = None  # what the product holds that no input supplies

    def playing(self, *roles: Part) -> list[Participant]:
        return [participant for participant in self.participants if participant.role in roles]


class Compound(Struct, frozen=True, kw_only=True):
    """One compound of a document, however often it is named. The numbers index `Document.reactions`."""

    names: tuple[str, ...]
    labels: tuple[str, ...] = ()
    smiles: str | None = None
    cxsmiles: str | None = None
    span: Span  # where it is made, or else first named
    made_in: tuple[int, ...] = ()
    used_in: tuple[int, ...] = ()


class Route(Struct, frozen=True):
    """Reactions that feed one another. A link leads from the one that makes a compound to one that uses it."""

    reactions: tuple[int, ...]
    links: tuple[tuple[int, int], ...]


class Document(Struct, frozen=True, kw_only=True):
    """One analysed text. Chemicals are in text order, unless the caller gave their spans."""

    format: int = FORMAT
    id: str | None = None
    text: str
    chemicals: tuple[Chemical, ...] = ()
    mentions: tuple[Mention, ...] = ()
    relations: tuple[Relation, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    discussed: tuple[Reaction, ...] = ()  # prose that retells one of `reactions`
    compounds: tuple[Compound, ...] = ()
    routes: tuple[Route, ...] = ()
    spectra: tuple[Spectrum, ...] = ()
    measurements: tuple[Measurement, ...] = ()
    checks: tuple[Check, ...] = ()  # of data that belongs to none of `reactions`
    procedures: tuple[Span, ...] = ()
    sections: tuple[Section, ...] = ()
    corrections: tuple[Correction, ...] = ()
    drawings: tuple[Drawing, ...] = ()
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
    corrected: bool = False


class Request(Struct, frozen=True):
    """A text to analyse. With `spans`, exactly those are typed and none is detected."""

    text: str
    id: str | None = None
    spans: tuple[Span, ...] | None = None
    corrections: tuple[Correction, ...] = ()
    drawings: tuple[Drawing, ...] = ()
    warnings: tuple[str, ...] = ()  # from reading its file


class Failure(Struct, frozen=True):
    """Stands in a batch for a row that could not be read or analysed."""

    id: str | None
    error: str


class Provenance(Struct, frozen=True):
    """Who makes records for the Open Reaction Database, and from what publication."""

    name: str
    email: str
    doi: str | None = None
    patent: str | None = None
