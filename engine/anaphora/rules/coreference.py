"""The paper's first step: coreference that a pattern shows, and the target-compound and solvent rules."""

import re
from collections.abc import Iterator, Sequence

from engine.anaphora.rules.phrases import Phrase
from engine.annotation import actions
from engine.document import Edge
from engine.spans import Span

_AS = re.compile(
    r"[^.]{0,20}? ?\b(?:as|in the form of) (?:an? )?|,? ?\(?(?:hereinafter|abbreviated|referred to)[^.()]{0,35}"
)
_OPEN_BRACKET = re.compile(r" ?[(\[](?:[^()]{0,25}[ ,])?")
_SHORT_LABEL = re.compile(
    r"(?:(?:[Cc]ompound|[Ii]ntermediate|[Ee]xample|[Ff]ormula) )?\(?[A-Z]{0,4}-?\d{1,4}(?:-\d+)?-?[a-zA-Z']{0,2}\)?"
)
_REMOVING = re.compile(r"\b(?:remove|[Rr]emoval of|evaporation of|consumption of|addition of(?= the)) (?:the )?\Z")
_WAS_REMOVED = re.compile(r" (?:was|were|is) (?:then )?(?:removed|evaporated|distilled|consumed|filtered|recovered)")
_LEFT_OVER = re.compile(r"\b(?:remaining|residual|unreacted)\b")
_EVAPORATED = re.compile(r"\b(?:concentrated (?:in|under|to|and)|evaporat|to dryness)")
_SOLVENT_OPENING = re.compile(r"(?:\b\d[\d.]* ?m?[lL] (?:of )?)?(?:(?:dry|anhydrous|absolute|degassed) )?\Z")
_SOLVENT_AMOUNT = re.compile(r" ?\(\d[\d.]* ?[mμ]?[lL]\)")


def by_pattern(text: str, phrases: Sequence[Phrase]) -> dict[Phrase, tuple[Phrase, str]]:
    """The paper's Table 3: for each phrase that renames an earlier one, that phrase and the rule."""
    found = {}
    for index, phrase in enumerate(phrases):
        earlier = phrases[max(0, index - 3) : index]
        if host := next((other for other in earlier if other.start < phrase.start < other.end), None):
            found[phrase] = host, "It is another name, set within the phrase"
        elif earlier and (rule := _pattern(text, last := max(earlier, key=lambda other: other.end), phrase)):
            found[phrase] = last, rule
    return found


def _pattern(text: str, first: Phrase, second: Phrase) -> str | None:
    between = text[first.end : second.start]
    if len(between) > 60:
        return None
    if _AS.fullmatch(between) and (not second.chemicals or "here" in between) and second.role != "vessel":
        return "The words “A as B” make B another name for A"
    if _OPEN_BRACKET.fullmatch(between) and not second.is_weighed and _renames(first, second):
        return "A name in brackets follows what it stands for"
    if first.role == second.role == "title" and re.fullmatch(r"[\s:.,)-]*(?:(?:Synthesis|Preparation) of )?", between):
        return "A heading gives a label and a name for one compound"
    if between in (" ", ", ", ": ") and first.names_target and not first.is_weighed:
        return "The name follows “the title compound”"
    if between in (" ", ": ") and re.fullmatch("(?:mobile phase|eluent)", first.words, re.IGNORECASE):
        return "The solvents follow the word for the eluent"
    if between == " " and (_SHORT_LABEL.fullmatch(second.words) or second.words.lower().startswith("eluent")):
        return "A label follows the name that it stands for"
    return None


def _renames(first: Phrase, second: Phrase) -> bool:
    """Not so for an eluent in brackets after its silica, or a solvent after its crystals."""
    if first.role in ("mixture", "vessel") or re.search(r"silica|SiO2|gel|alumina", first.words, re.IGNORECASE):
        return bool(re.fullmatch("SiO2|Al2O3", second.words))
    return not re.search(r"[:/=%]| in ", second.words) or second.words == "Pd/C"


def target_compound(phrases: Sequence[Phrase], renamed: Sequence[Phrase]) -> Iterator[Edge]:
    """The last name in a heading is the product that the text under it ends by weighing."""
    starts = [index for index, phrase in enumerate(phrases) if phrase.role == "title"]
    for start, end in zip(starts, [*starts[1:], len(phrases)], strict=False):
        title = phrases[start]
        products = [phrase for phrase in phrases[start + 1 : end] if phrase.role == "product" and phrase not in renamed]
        weighed = [phrase for phrase in products if phrase.is_weighed or phrase.names_target]
        finished = [phrase for phrase in weighed if "crude" not in phrase.words] or weighed or products
        named_again = [
            phrase
            for phrase in phrases[start + 1 : end]
            if phrase not in renamed
            and (phrase.names_target or (title.words.lower() in phrase.words.lower() and phrase.role == "product"))
        ]
        for product in dict.fromkeys(named_again or finished[-1:]):
            yield product.linked("coreference", title, "The product at the end is the compound in the heading")
            title = product


def solvents(text: str, anaphor: Phrase, earlier: Sequence[Phrase]) -> Iterator[Edge]:
    """Links to each organic solvent that went in since the last was evaporated."""
    found = 0
    later = anaphor
    for phrase in reversed(earlier):
        if found and (phrase.role == "solvent" or _EVAPORATED.search(text, phrase.end, later.start)):
            return
        later = phrase
        if phrase.role != "ingredient":
            continue
        liquids = [chemical for chemical in phrase.chemicals if chemical.role == "solvent" and chemical.smiles != "O"]
        rule = "“The solvent” stands for the solvents added before it"
        if (
            liquids
            and all(chemical.role == "solvent" for chemical in phrase.chemicals)
            and not actions.MOLES.search(phrase.words)
        ):
            found += 1
            yield anaphor.linked("coreference", phrase, rule)
            continue
        for chemical in liquids:
            found += 1
            yield Edge("coreference", anaphor.spans, (_with_amount(text, chemical.span),), 1.0, rule)


def _with_amount(text: str, name: Span) -> Span:
    """A solvent within "a solution of A in dry THF (5 mL)", with the words that belong to it."""
    before = _SOLVENT_OPENING.search(text, max(0, name.start - 40), name.start)
    after = _SOLVENT_AMOUNT.match(text, name.end)
    return Span(before.start() if before else name.start, after.end() if after else name.end)


def mentioned_again(text: str, anaphor: Phrase, earlier: Sequence[Phrase]) -> Edge | None:
    """What is removed, or left over, went in earlier."""
    around = text[max(0, anaphor.start - 25) : anaphor.start], text[anaphor.end : anaphor.end + 30]
    is_leaving = _REMOVING.search(around[0]) or _WAS_REMOVED.match(around[1]) or _LEFT_OVER.search(anaphor.words)
    if anaphor.role != "ingredient" or anaphor.is_weighed or not is_leaving:
        return None
    names = {chemical.smiles or chemical.name for chemical in anaphor.chemicals}
    for phrase in reversed(earlier):
        if any((chemical.smiles or chemical.name) in names for chemical in phrase.chemicals):
            return anaphor.linked("coreference", phrase, "What is removed or left over was added earlier")
    return None


def starting_materials(anaphor: Phrase, earlier: Sequence[Phrase]) -> Iterator[Edge]:
    first = next((phrase for phrase in earlier if phrase.role == "ingredient" and phrase.is_weighed), None)
    if first:
        yield anaphor.linked("coreference", first, "“The starting material” is the first compound weighed out")
