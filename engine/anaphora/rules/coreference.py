"""The paper's first step: coreference that a pattern shows, and the target-compound and solvent rules."""

from collections.abc import Iterator, Sequence

from engine.anaphora.rules.phrases import Phrase
from engine.annotation.markers import LABEL
from engine.annotation.wording import Wording
from engine.document import Edge
from engine.spans import Span


def by_pattern(wording: Wording, phrases: Sequence[Phrase]) -> dict[Phrase, tuple[Phrase, str]]:
    """The paper's Table 3: for each phrase that renames an earlier one, that phrase and the rule."""
    found = {}
    for index, phrase in enumerate(phrases):
        earlier = phrases[max(0, index - 3) : index]
        if host := next((other for other in earlier if other.start < phrase.start < other.end), None):
            found[phrase] = host, "It is another name, set within the phrase"
        elif earlier and (rule := _pattern(wording, last := max(earlier, key=lambda other: other.end), phrase)):
            found[phrase] = last, rule
    return found


def _pattern(wording: Wording, first: Phrase, second: Phrase) -> str | None:
    gap = Span(first.end, second.start)
    between = gap.of(wording.text)
    if len(between) > 60:
        return None
    as_form = wording.before(second.start, "as a|an?") or wording.before(second.start, "in the form of a|an?")
    is_form = as_form and as_form.start - first.end <= 21 and "." not in between and not second.chemicals
    if (
        is_form or (wording.after(first.end, ",? (? <introduces>") and "also" not in between)
    ) and second.role != "vessel":
        return "The words “A as B” make B another name for A"
    opens_bracket = between.lstrip(" ")[:1] in ("(", "[") and between[-1] in "([ ," and len(between) < 29
    if (
        opens_bracket
        and between.count("(") < 2
        and ")" not in between
        and not second.is_weighed
        and _renames(first, second)
    ):
        return "A name in brackets follows what it stands for"
    if first.role == second.role == "title" and wording.fills(*gap, ":|.|,|)|-|\n* <title>?"):
        return "A heading gives a label and a name for one compound"
    if between in (" ", ", ", ": ") and first.names_target and not first.is_weighed:
        return "The name follows “the title compound”"
    if between in (" ", ": ") and wording.fills(first.start, first.end, "<eluent>"):
        return "The solvents follow the word for the eluent"
    is_label = LABEL.fullmatch(second.words.strip("()")) or wording.fills(second.start, second.end, "<cited>")
    if between == " " and (is_label or wording.after(second.start, "<eluent>")):
        return "A label follows the name that it stands for"
    return None


def _renames(first: Phrase, second: Phrase) -> bool:
    """Not so for an eluent in brackets after its silica, or a solvent after its crystals."""
    if first.role in ("mixture", "vessel") or first.has("stationary_phase"):
        return second.words in ("SiO2", "Al2O3")
    return not any(sign in second.words for sign in (":", "/", "=", "%", " in ")) or second.words == "Pd/C"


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


def solvents(wording: Wording, anaphor: Phrase, earlier: Sequence[Phrase]) -> Iterator[Edge]:
    """Links to each organic solvent that went in since the last was evaporated."""
    found = 0
    later = anaphor
    for phrase in reversed(earlier):
        if found and (phrase.role == "solvent" or _is_evaporated(wording, Span(phrase.end, later.start))):
            return
        later = phrase
        if phrase.role != "ingredient":
            continue
        liquids = [chemical for chemical in phrase.chemicals if chemical.role == "solvent" and chemical.smiles != "O"]
        rule = "“The solvent” stands for the solvents added before it"
        if liquids and all(chemical.role == "solvent" for chemical in phrase.chemicals) and not phrase.is_counted:
            found += 1
            yield anaphor.linked("coreference", phrase, rule)
            continue
        for chemical in liquids:
            found += 1
            yield Edge("coreference", anaphor.spans, (_with_amount(wording, chemical.span),), 1.0, rule)


def _is_evaporated(wording: Wording, span: Span) -> bool:
    return any(not wording.word_after(verb.start).startswith("remov") for verb in wording["evaporate"].within(*span))


def _with_amount(wording: Wording, name: Span) -> Span:
    """A solvent within "a solution of A in dry THF (5 mL)", with the words that belong to it."""
    before = wording.before(name.start, "<amount> of? <qualifier>?") or wording.before(name.start, "<qualifier>")
    after = wording.after(name.end, "( <amount> )")
    return Span(before.start if before else name.start, after.end if after else name.end)


def mentioned_again(wording: Wording, anaphor: Phrase, earlier: Sequence[Phrase]) -> Edge | None:
    """What is removed, or left over, went in earlier."""
    is_leaving = (
        wording.before(anaphor.start, "remove the?")
        or wording.before(anaphor.start, "removal|evaporation|consumption of the?")
        or (anaphor.is_definite and wording.before(anaphor.start, "addition of"))
        or wording.after(anaphor.end, "<be> then? removed|evaporated|distilled|consumed|filtered|recovered")
        or anaphor.has("left_over")
    )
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
