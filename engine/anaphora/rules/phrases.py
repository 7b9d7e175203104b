"""Sorts candidate mentions into antecedents and kinds of anaphor, as the paper does with ChemicalTagger's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.anaphora.nesting import outermost
from engine.annotation.annotate import Entry
from engine.annotation.measures import EXTENSIVE
from engine.annotation.results import is_said_obtained, is_said_prepared
from engine.annotation.wording import Wording
from engine.document import Chemical, Edge, RelationType, Section
from engine.spans import Span

Role = Literal["title", "ingredient", "mixture", "vessel", "solvent", "starting_material", "product"]

_AFTER_HEAD = "of|in|from|with|containing|at|under|equipped|which|that|thus|so|,"


@dataclass(eq=False)
class Phrase:
    wording: Wording
    spans: tuple[Span, ...]
    section: Section
    chemicals: tuple[Chemical, ...]
    role: Role = "ingredient"

    def __post_init__(self) -> None:
        text = self.wording.text
        self.start, self.end = self.spans[0].start, self.spans[-1].end
        self.words = " ".join(span.of(text) for span in self.spans)
        self.head = _head(self.wording, self.spans[0])  # the words up to the noun that the phrase is about
        self.head_words = self.head.of(text).lower()
        self.fields = {amount.field for span in self.spans for amount in self.wording["amount"].within(*span)}

    def has(self, kind: str) -> bool:
        return any(self.wording.has(kind, *span) for span in self.spans)

    def head_has(self, kind: str) -> bool:
        return self.wording.has(kind, *self.head)

    def head_is(self, kind: str) -> bool:
        noun = self.wording[kind].last_until(self.head.end)
        return noun is not None and noun.end == self.head.end

    @property
    def is_definite(self) -> bool:
        return self.wording.has("definite", self.start, self.start + 1)

    @property
    def has_yield(self) -> bool:
        amounts = self.wording["amount"].within(self.start, self.end)
        percents = (amount for amount in amounts if amount.field == "percent")
        return self.has("yield") or any(
            self.wording.word_before(percent.start) in ",;(" and self.wording.after(percent.end, ")")
            for percent in percents
        )

    @property
    def is_weighed(self) -> bool:
        return bool(self.fields & EXTENSIVE) or self.has_yield

    @property
    def is_counted(self) -> bool:
        return bool(self.fields & {"millimoles", "equivalents"})

    @property
    def is_generic(self) -> bool:
        """Whether its noun says what form a substance has, not which substance it is."""
        return self.head_is("mixture") and not self.head_is("eluent")

    @property
    def names_target(self) -> bool:
        return self.has("title_compound") or self.has("desired_compound")

    def linked(self, relation: RelationType, antecedent: "Phrase", rule: str) -> Edge:
        """Rules have no degrees of confidence, so every score is 1."""
        return Edge(relation, self.spans, antecedent.spans, 1.0, rule)


def _head(wording: Wording, span: Span) -> Span:
    end = span.start
    for place in wording.tokens_in(span):
        is_participle = (
            wording.after(place.start, "obtained|formed|precipitated") and wording.word_before(place.start) != "the"
        )
        is_after = wording.after(place.start, _AFTER_HEAD) or wording.after(place.start, "( <amount>|<number>")
        if end > span.start and (
            is_after or (is_participle and not wording.fills(place.end, span.end, "_* <mixture>"))
        ):
            break
        end = end if wording.word_after(place.start) == "." else place.end
    return Span(span.start, end if end > span.start else span.end)


def read_phrases(entry: Entry, candidates: Sequence[tuple[Span, ...]]) -> list[Phrase]:
    names = [name for substance in entry.substances for name in substance.names if name.kind != "reference"]
    phrases = []
    for spans in outermost(candidates):
        section = next((section for section in entry.sections if section.span.end > spans[0].start), entry.sections[-1])
        within = tuple(name for name in names if any(span.holds(name.span) for span in spans))
        phrases.append(Phrase(entry.wording, spans, section, within))
        phrases[-1].role = _role(entry.wording, phrases[-1])
    return phrases


def _role(wording: Wording, phrase: Phrase) -> Role:
    if phrase.head_is("vessel"):
        return "vessel"
    if not phrase.is_weighed and _is_title(wording, phrase):
        return "title"
    if phrase.head_is("starting_material"):
        return "starting_material"
    end = phrase.spans[0].end
    is_given = wording.before(phrase.start, "<give> :|,?") or wording.before(phrase.start, "<be> obtained :|,?")
    is_obtained = is_said_prepared(wording, end) or (
        is_said_obtained(wording, end) and wording.after(end, "<be> _? obtained|produced")
    )
    if is_given or is_obtained or (phrase.section.kind != "synthesis" and phrase.has_yield):
        return "product"
    is_solvent = (
        phrase.head_has("the_solvent")
        and not phrase.head_is("layer")
        and not phrase.head_words.endswith(("system", "mixture"))
    )
    if is_solvent and not phrase.chemicals and not phrase.is_weighed:
        return "mixture" if wording.after(phrase.end, "<be> then? washed|dried") else "solvent"
    if phrase.is_generic and not _lists_ingredients(wording, phrase):
        return "mixture"
    return "product" if phrase.names_target and phrase.section.kind != "synthesis" else "ingredient"


def _is_title(wording: Wording, phrase: Phrase) -> bool:
    """The tagger may see a heading's end where detection ran two names together."""
    if phrase.section.kind == "heading":
        return not phrase.is_generic or " of " in phrase.words
    is_first = phrase.section.kind == "synthesis" and wording.before(phrase.start, "<marker> :|.|]|-* <title>?")
    goes_on = wording.after(phrase.end, "<be>|in|and|at|from|<made>|<got>") or wording.after(phrase.end, "( <amount>")
    return bool(is_first) and not goes_on and not phrase.is_generic


def _lists_ingredients(wording: Wording, phrase: Phrase) -> bool:
    """Tells "a solution of A in B" and "aqueous NaOH solution" from "the solution" and "the ether layer"."""
    if phrase.head_is("layer") or phrase.head_is("portion"):
        return False
    if phrase.is_counted or phrase.fields & {"molarity", "normality", "percent"} or phrase.has("stock"):
        return True
    link = wording.word_after(phrase.head.end) if phrase.head.end < phrase.end else ""
    if link in ("of", "containing", "from") and not wording.after(phrase.head.end, "_ the reaction|residue|crude"):
        return not phrase.is_definite or phrase.is_weighed or link == "from"
    return bool(phrase.chemicals) and (not phrase.is_definite or phrase.is_weighed)
