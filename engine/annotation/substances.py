"""Each material that a text names, under however many names: "the title compound, phenol (3a)"."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.annotation.markers import is_measured
from engine.annotation.wording import ALIAS, NAME, Wording
from engine.chemistry.profiles import is_organic
from engine.document import Chemical, Quantity, RelationType
from engine.linking.linker import link_names
from engine.spans import Placed, Span

# A "heading" or a compound that "was prepared" comes before its inputs; one that was "obtained" comes after them.
Cue = Literal["heading", "prepared", "obtained"]


_SURE = 0.9
_MOST_NAMES = 8  # of one substance, side by side


@dataclass(eq=False)
class Run(Placed):
    """Quantities that stand together, such as "1.2 g (5 mmol, 80%)"."""

    values: dict[str, Quantity] = field(default_factory=dict)


@dataclass(eq=False)
class Substance(Placed):
    """`span` runs from its first name to its last."""

    names: list[Chemical]
    extent: Span  # with the quantities before it and the brackets after it
    labels: list[str] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    quantities: dict[str, Quantity] = field(default_factory=dict)
    feeds: set[RelationType] = field(default_factory=set)  # the relations in which its phrase is the antecedent
    read_as: tuple[str | None, float] = (None, 0.0)  # its role by the reader's head, and how sure that is
    is_linked_in: bool | None = None  # whether it is an input, where a user's edit of a link says so
    cue: Cue | None = None  # how the wording presents it as a product
    is_coproduct: bool = False  # the B of "gave A (2 g) and B (0.3 g)"
    is_aside: bool = False  # named inside another's brackets: the hexanes of "BuLi (2.5 M in hexanes)"
    is_bystander: bool = False  # named, but not put in
    medium: "Substance | None" = None  # what it comes dissolved or dispersed in
    use: Literal["electrolyte", "internal_standard", "electrode", "reactor", "labware", "eluent"] | None = None
    starts_reaction: bool = False  # putting it in after a work-up means that something is being made again

    @property
    def chemical(self) -> Chemical:
        """Under the most telling of its names."""
        names = self.names
        if len(names) == 1:
            return names[0]
        return max(names, key=lambda name: (name.source == "user", not is_vague(name), bool(name.smiles)))

    def has(self, *fields: str) -> bool:
        return not self.quantities.keys().isdisjoint(fields)

    def is_read_as(self, *roles: str, surely: bool = False) -> bool:
        return self.read_as[0] in roles and (self.read_as[1] > _SURE or not surely)

    @property
    def is_counted(self) -> bool:
        return self.has("millimoles", "equivalents")

    @property
    def is_work_up_material(self) -> bool:
        return self.chemical.role in ("solvent", "work_up", "drying_agent", "support")

    @property
    def is_common(self) -> bool:
        """Whether it is something that procedures use rather than make."""
        smiles = self.chemical.smiles
        return self.is_work_up_material or bool(smiles and not is_organic(smiles))


def is_vague(chemical: Chemical) -> bool:
    """Whether it is a label, phrase or class word rather than a name."""
    return chemical.kind in ("reference", "class") or chemical.source == "coreference"


def is_identifier_line(wording: Wording, substance: Substance) -> bool:
    """A SMILES or an InChI on a line of its own, as lab files put one under each entry."""
    is_alone = wording.word_after(substance.end) == "\n" and wording.before(substance.start, "$ smiles|inchi? :?")
    return substance.chemical.source == "identifier" and bool(is_alone)


def find_substances(wording: Wording, chemicals: Sequence[Chemical]) -> list[Substance]:
    """Also collapses each substance's names in the wording."""
    groups: list[list[Chemical]] = []
    for chemical in chemicals:
        if groups and chemical.start < groups[-1][-1].end:
            continue
        if groups and (derived := _derivative(wording, groups[-1][-1], chemical)):
            groups[-1][-1] = derived
        elif groups and _is_alias(wording, groups[-1], chemical):
            groups[-1].append(chemical)
        else:
            groups.append([chemical])
    wording.collapse((name.span, ALIAS if index else NAME) for group in groups for index, name in enumerate(group))
    places = [Span(group[0].start, group[-1].end) for group in groups]
    return [Substance(place, group, place) for place, group in zip(places, groups, strict=True)]


def _is_alias(wording: Wording, names: list[Chemical], second: Chemical) -> bool:
    gap = names[-1].end, second.start
    if second.start - names[-1].end > 20 or len(names) >= _MOST_NAMES:
        return False
    first = min(names, key=is_vague)
    is_titled = wording.before(names[0].start, "<marker>|<title> :|.?") or wording["marker"].at(names[0].start)
    if is_titled and gap[1] - gap[0] == 1 and is_measured(wording, second.end):  # a heading, run into its first reagent
        return False
    same = first.smiles is not None and first.smiles == second.smiles
    if wording.fills(*gap, "(|[? <compound_word>|<number_sign>?"):
        return same or is_vague(first) or (is_vague(second) and second.kind != "class")
    is_phrase = is_vague(first) and first.text[-1].isalpha() and " " in first.text
    if first.kind == "class":  # "the imido ester, NAME," but not "aryl halides, benzene and ..."
        is_phrase = wording.word_after(second.end) in ",(" and bool(wording.before(first.start, "the _?"))
        is_phrase = is_phrase and not wording.before(first.start, f"{NAME}|) , the _?")  # "the acid, the amine, HATU"
    is_apposed = wording.fills(*gap, ",|: namely? ,?") or wording.fills(*gap, ", i . e . ,?")
    return is_apposed and (same or (is_phrase and not is_vague(second)))


def _derivative(wording: Wording, first: Chemical, second: Chemical) -> Chemical | None:
    """ "The methyl ester of X" is one compound, which is neither of the two that it names."""
    of = wording.before(second.start, "of the?") if second.smiles else None
    noun = wording["derivative"].last_until(of.start) if of else None
    if not of or not noun or noun.end + 1 != of.start or noun.start > first.end + 1:
        return None
    words = wording.text[first.start : noun.end]
    if words.count(" ") > 1 or len(words) > 40:
        return None
    (link,) = link_names([f"{second.name} {words}"])
    written = wording.text[first.start : second.end]
    return Chemical(name=written, text=written, start=first.start, end=second.end, kind=link.kind, smiles=link.smiles)
