"""Sorts candidate mentions into antecedents and kinds of anaphor, as the paper does with ChemicalTagger's labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.anaphora.nesting import outermost
from engine.annotation import actions, layout
from engine.document import Chemical, Edge, RelationType, Section
from engine.spans import Span

Role = Literal["title", "ingredient", "mixture", "vessel", "solvent", "starting_material", "product"]

_VESSEL = re.compile(
    r"(?:flask|tube|vial|vessel|reactor|autoclave|funnel|container|bottle|bomb|beaker|apparatus|kettle|RBF|ampoule)s?\Z"
)
_MIXTURE = re.compile(
    r"\b(?:mixture|solution|residue|solid|layer|product|(?<!mobile )phase|filtrate|reaction|oil|fraction|liquid|"
    r"precipitat(?:e|ion)|"
    r"material|suspension|extract|concentrate|cake|crystal|crude|substance|result(?:ant)?|system|it|foam|powder|gum|"
    r"organic|batch|slurry|syrup|whole|content|mass|liquor|washing|eluate|supernatant|emulsion|paste|matter|"
    r"impuritie|insoluble|bulk|solvent|obtained|this|these)s?\Z",
    re.IGNORECASE,
)
_AFTER_HEAD = re.compile(
    r" (?:of|in|from|with|containing|at|under|equipped|which|that|thus|so)\b|(?<![Tt]he) (?:obtained|formed|"
    r"precipitated)(?: there\w+| above)?\Z| ?\((?=\d+(?:\.\d+)? ?[a-zμ%])|, "
)
_DEFINITE = re.compile(r"(?:the|this|these|that|both|resulting|combined|said)\b", re.IGNORECASE)
_REAGENT_SOLUTION = re.compile(
    r"\d ?(?:[MN%]|mol/[lL])(?!\w)|\b(?:sat(?:urated|d)?|brine|saline|buffer)\b", re.IGNORECASE
)
_SOLVENT = re.compile(r"\b(?:solvent|volatile)s?\b(?! (?:layer|phase|system|mixture))", re.IGNORECASE)
_STARTING = re.compile(r"\b(?:(?:starting|raw) materials?|SM|reactants?)\Z", re.IGNORECASE)
_TARGET = re.compile(
    r"\b(?:(?:sub-?)?titled?|target|desired|objective|expected) (?:compound|product|substance)", re.IGNORECASE
)
_YIELD_FIGURE = re.compile(r"\byield|[,;(] ?\d+(?:\.\d+)? ?%(?: of th[a-z.]*)?\)", re.IGNORECASE)
_INTRODUCED = re.compile(r"\b(?:[Uu]nder|[Ii]n|[Tt]o|with|from|and|an?) \Z")
_MAKING = re.compile(r"(?:synthesis|preparation) of \Z", re.IGNORECASE)
_NEW_START = re.compile(
    r"[:.)]{0,2}\s(?!was|were|is |in |and |at |from |synthesi|obtained|prepared|\(\d[\d.]* ?[a-zμ])[A-Z\d(\[a-z]"
)
_WAS_WASHED = re.compile(r" (?:was|were|is) (?:then )?(?:washed|dried)")
_WAS_OBTAINED = re.compile(r" (?:was|were|is|are) (?:\w+ )?(?:obtained|prepared|synthesi[sz]ed|produced|provided)\b")


@dataclass(frozen=True, eq=False)
class Phrase:
    spans: tuple[Span, ...]
    words: str
    head: str  # the words up to the noun that the phrase is about
    role: Role
    section: Section
    chemicals: tuple[Chemical, ...]

    @property
    def start(self) -> int:
        return self.spans[0].start

    @property
    def end(self) -> int:
        return self.spans[-1].end

    @property
    def is_definite(self) -> bool:
        return bool(_DEFINITE.match(self.words))

    @property
    def is_weighed(self) -> bool:
        return bool(layout.AMOUNT.search(self.words) or _YIELD_FIGURE.search(self.words))

    @property
    def is_generic(self) -> bool:
        """Whether its noun says what form a substance has, not which substance it is."""
        return bool(_MIXTURE.search(self.head[-20:]))

    @property
    def names_target(self) -> bool:
        return bool(_TARGET.search(self.words))

    def linked(self, relation: RelationType, antecedent: "Phrase", rule: str) -> Edge:
        """Rules have no degrees of confidence, so every score is 1."""
        return Edge(relation, self.spans, antecedent.spans, 1.0, rule)


def read_phrases(
    text: str, sections: Sequence[Section], candidates: Sequence[tuple[Span, ...]], chemicals: Sequence[Chemical]
) -> list[Phrase]:
    phrases = []
    for spans in outermost(candidates):
        words = " ".join(span.of(text) for span in spans)
        head = _AFTER_HEAD.split(words, maxsplit=1)[0].rstrip(". ")
        section = next((section for section in sections if section.span.end > spans[0].start), sections[-1])
        within = tuple(chemical for chemical in chemicals if any(span.holds(chemical.span) for span in spans))
        phrase = Phrase(spans, words, head, "ingredient", section, within)
        phrases.append(Phrase(spans, words, head, _role(text, phrase), section, within))
    return phrases


def _role(text: str, phrase: Phrase) -> Role:
    words, head = phrase.words, phrase.head
    before = text[max(0, phrase.start - 30) : phrase.start]
    is_yielded = actions.YIELD.search(before) or _WAS_OBTAINED.match(text, phrase.spans[0].end)
    if not phrase.is_weighed and not _VESSEL.search(head[-20:]) and _is_title(text, phrase):
        return "title"
    if _VESSEL.search(head[-20:]):
        return "vessel"
    if _STARTING.search(head[-30:]):
        return "starting_material"
    if is_yielded or (phrase.section.kind != "synthesis" and _YIELD_FIGURE.search(words)):
        return "product"
    if _SOLVENT.search(head) and not phrase.chemicals and not phrase.is_weighed:
        return "mixture" if _WAS_WASHED.match(text, phrase.end) else "solvent"
    if phrase.is_generic and not _lists_ingredients(phrase):
        return "mixture"
    return "product" if phrase.names_target and phrase.section.kind != "synthesis" else "ingredient"


def _is_title(text: str, phrase: Phrase) -> bool:
    """A heading may run into the first sentence, so a name that opens the text and has no verb counts too."""
    if phrase.section.kind == "heading":
        return not phrase.is_generic or " of " in phrase.words
    if phrase.section.kind != "synthesis" or phrase.start - phrase.section.span.start > 400 or phrase.is_generic:
        return False
    before = text[phrase.section.span.start : phrase.start]
    is_first = not (layout.VERB.search(before) or layout.AMOUNT.search(before) or _INTRODUCED.search(before[-20:]))
    return is_first and bool(_NEW_START.match(text, phrase.end) or _MAKING.search(before[-20:]))


def _lists_ingredients(phrase: Phrase) -> bool:
    """Tells "a solution of A in B" and "aqueous NaOH solution" from "the solution" and "the ether layer"."""
    named = [chemical for chemical in phrase.chemicals if chemical.kind != "reference"]
    tail = phrase.words[len(phrase.head) :]
    if re.search(r"\b(?:layer|phase|extract|fraction|filtrate|residue)s?\Z", phrase.head[-12:]):
        return False
    if actions.MOLES.search(phrase.words) or _REAGENT_SOLUTION.search(phrase.words):
        return True
    if re.match(r" (?:of|containing|from) (?!the (?:reaction|residue|crude))", tail):
        return not phrase.is_definite or phrase.is_weighed or "from" in tail[:6]
    return bool(named) and (not phrase.is_definite or phrase.is_weighed)
