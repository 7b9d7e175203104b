"""Where a step's reaction runs and where its work-up does, and so which chemicals went into the reaction."""

import re

from engine.document import Chemical
from engine.reaction.conditions import WAITS
from engine.reaction.passage import NAME, Passage
from engine.reaction.quantities import Reading
from engine.spans import Span

_WORK_UP_VERB = (
    r"wash(?:ed|ing|es)?|rins(?:ed|ing)|extract(?:ed|ion|ing)|elut\w+|quench\w*|(?:re-?)?cr[iy]stall?i[sz]\w+"
    r"|triturat\w+|partition\w*|acidif\w+|basif\w+|neutrali[sz]\w+|chromatogra\w+|purif(?:ied|ication)"
    r"|filt(?:ered|ration|ering)|(?<![-\w])(?<!oven )(?<!flame )(?<!a )dr(?:ied|ying)(?! tube)|evaporat\w+"
    r"|concentrat(?:ed|ion)(?= (?:in|under|to|and|by|at|on)\b|[.,])|remov(?:ed|al)"
    rf"|(?<!freshly )distill(?:ed|ation)(?! {NAME})|poured|diluted(?= with| in)|decant\w+|separated|stripped"
    r"|worked[ -]up|work-?up|made (?:\w+ )?(?:acidic|basic|alkaline)|adjusted|decomposed|collected|azeotroped"
    r"|lyophili[sz]ed|(?:extract|filter|pour|dilute|concentrate|purify|remove|dry)"
    r"(?= (?:the|with|into|over|through|by|and|under)\b|,)"
)
_REACTION_VERB = (
    r"add(?:ed|ing|ition)|treat(?:ed|ing|ment)|react(?:ed|ing)|reaction of|mix(?:ed|ing)"
    r"|(?:mixture|solution|suspension) of|dissolv(?:ed|ing)|suspend(?:ed|ing)|charged|stirr(?:ed|ing)|heat(?:ed|ing)"
    r"|reflux(?:ed|ing)|hydrogenat\w+|hydroly[sz]\w+|condensed|coupled|oxidi[sz]ed|reduced(?! pressure)|introduced"
    r"|placed|using|starting|prepared|converted|bubbled|boiled|substitut\w+|replac\w+|employing|add|dissolve|combine"
    r"|stir|treat"
)
_VERB = re.compile(rf"\b(?:(?P<work_up>{_WORK_UP_VERB})|{_REACTION_VERB})\b", re.IGNORECASE)
WORK_UP_VERB = re.compile(rf"\b(?:{_WORK_UP_VERB})\b", re.IGNORECASE)
_PUT_IN_BY = re.compile(
    r"\b(?:with|to|in|using|and|(?:solution|mixture|suspension|addition) of|add\w*|from|for) (?:the )?$"
)
_IS_PUT_IN = re.compile(r"[ ,]*(?:in [^.;]{0,50}? )?(?:was|were|is|are) (?:\w+ )?(?:added|dissolved|suspended|reacted)")
_STILL_GOVERNED = re.compile(
    r"(?:mixture|solution|suspension) of|using|add(?:ing|ition)|employing|treatment", re.IGNORECASE
)
_REACTS = re.compile(r"\b(?:stir|heat|reflux|hydrogenat|react(?:ed|ing)|irradiat|boil|shak|warm)", re.IGNORECASE)
_HAS_BEGUN = re.compile(r"\b(?:was|were|is|are) (?!poured|diluted)\w|\. ")
_TAKEN_AWAY = re.compile(
    r" (?:(?:layer|phase|extract|washing|fraction)s?"
    r"|(?:\w+ )?(?:was|is|were|are) (?:then )?(?:removed|evaporated|distilled|filtered|stripped|separated|evolved)"
    r"|evolution|as (?:the |an )?elu\w+)\b"
)
_NOT_USED = re.compile(
    r"(?:instead of|in (?:the )?place of|in lieu of|rather than"
    r"|(?:synthesis|preparation|absence|exclusion|evolution|consumption|disappearance) of"
    r"|(?:described|used|procedure|method|as|example \w+) for|analog\w+ (?:to|with)|similar(?:ly)? to|unreacted"
    rf"|example \d+|(?:substitut\w+|replac\w+) [^;]{{0,110}}{NAME}[^{NAME}]{{0,30}} for)(?: the)? $",
    re.IGNORECASE,
)
_MOVES_ON = re.compile(r"[.,;]|\b(?:and|then|before|after)\b")
_REACTED_WITH = re.compile(r"\b(?:reacted|coupled|condensed|treated|heated|\w+(?:lated|[sz]ed)) with $")
_HEATS = re.compile(r"\b(?:heat|reflux)")
_ARE_ADDED = re.compile(r"(?:(?!\. |\bw(?:as|ere)\b).)*\bw(?:as|ere) (?:then )?added")
_BATH = re.compile(rf"[-/ {NAME}]{{0,30}}(?:cooling )?(?:bath|condenser|trap|cool(?:ed|ing)|tube)\b")
DATA = re.compile(
    r"NMR|δ ?[HC:(=\d]|\bn\.m\.r|\b(?:FT-?)?IR\b|\b(?:HR|LC|LR|GC|ESI?|FAB"
    r"|EI)?[-/]?MS\b(?! (?:show|indicat|analysis|confirm|[34]))|\bm/[ze]\b|\bAnal(?:\.|ysis:| calc)|\[α\]"
    r"|(?i:\bm\.? ?p\b|\bmelting (?:point|at)|\bfound\b ?[:,]|\belemental analysis)"
)


def is_work_up_wording(passage: Passage, start: int) -> bool:
    """Whether the last verb before a place is one of work-up: "was washed with water and"."""
    verbs = list(_VERB.finditer(passage.before(start, 220)))
    while len(verbs) > 1 and _STILL_GOVERNED.fullmatch(verbs[-1][0]) and verbs[-1].start() - verbs[-2].end() < 50:
        verbs.pop()
    if not verbs or not verbs[-1]["work_up"]:
        return False
    # "... was diluted with THF, and the amine was added" has moved on to another clause.
    return not (", and " in verbs[-1].string[verbs[-1].end() :] and _ARE_ADDED.match(passage.after(start, 200)))


def is_subject_of_adding(passage: Passage, end: int) -> bool:
    return bool(_IS_PUT_IN.match(passage.after(end, 90)))


def is_added(passage: Passage, start: int, end: int) -> bool:
    return bool(_PUT_IN_BY.search(passage.before(start, 24))) or is_subject_of_adding(passage, end)


def is_only_cited(passage: Passage, start: int) -> bool:
    """Whether the name here belongs to another procedure, or is what something else replaces."""
    before = passage.before(start, 170)
    return bool(_NOT_USED.search(before if before.endswith((" for ", " for the ")) else before[-32:]))


def is_bystander(passage: Passage, reading: Reading, chemical: Chemical) -> bool:
    """Whether it is named without being put in: in the data, in a bath, or as what something else replaces."""
    start, end = reading.extent[chemical.span]
    is_measured = reading.has(chemical, "grams", "millimoles")
    return bool(
        chemical.span in reading.asides
        or (passage.section_at(chemical.start) == "data" and not is_measured)
        or (DATA.search(passage.before(start, 60)) and not is_measured)
        or is_only_cited(passage, start)
        or _BATH.match(passage.after(chemical.end, 50))
        or (_TAKEN_AWAY.match(passage.after(end, 40)) and not is_measured)
    )


def is_work_up_material(chemical: Chemical) -> bool:
    return chemical.role in ("solvent", "work_up", "drying_agent", "support")


def starts_a_reaction(passage: Passage, reading: Reading, chemical: Chemical) -> bool:
    """Whether putting this in, after a work-up, means that something is being made again."""
    if is_work_up_material(chemical) or chemical.span in reading.bystanders:
        return False
    start = reading.extent[chemical.span].start
    sentence = passage.sentence_at(start)
    if is_work_up_wording(passage, start):
        return False
    if all(verb["work_up"] for verb in _VERB.finditer(passage.masked, *sentence)):
        return False
    is_counted = reading.has(chemical, "millimoles", "equivalents")
    if chemical.role is None or chemical.role in ("reactant", "reagent", "catalyst"):
        is_measured = is_counted or (chemical.smiles and reading.has(chemical, "grams", "millilitres", "parts"))
        if is_measured or _REACTED_WITH.search(passage.before(start, 40)):
            return True
    ahead = (sentence.start, passage.sentence_at(sentence.end + 1).end)
    return bool(_REACTS.search(passage.masked, *ahead) and WAITS.search(passage.masked, *ahead)) and (
        is_counted or "work_up" not in passage.feeds[chemical.span]
    )


def _quench_before(passage: Passage, reading: Reading, span: Span) -> int:
    """Water or an extraction solvent, added once the reaction has had its time, opens the work-up."""
    end = span.end
    for chemical in reversed(passage.within(span)):
        if chemical.span in reading.bystanders:
            continue
        start = reading.extent[chemical.span].start
        is_counted = reading.has(chemical, "millimoles", "equivalents")
        waited = WAITS.search(passage.masked, span.start, start)
        if not waited or is_counted or not _MOVES_ON.search(passage.masked, waited.end(), start):
            break
        feeds = passage.feeds[chemical.span]
        goes_on = _REACTS.search(passage.masked, chemical.end, end) and WAITS.search(passage.masked, chemical.end, end)
        if goes_on and ("work_up" not in feeds or _HEATS.search(passage.masked, chemical.end, end)):
            if chemical.smiles != "O" and chemical.role != "work_up":
                break
        elif not (is_work_up_material(chemical) or chemical.role in ("acid", "base") or "work_up" in feeds):
            break
        if passage.masked.endswith(" in ", 0, start) and "work_up" not in feeds:
            continue
        end = start
    return end


def reaction_stretches(passage: Passage, reading: Reading, span: Span, products: set[Span]) -> list[Span]:
    """From each start of a reaction to the work-up that follows it."""
    chemicals = [c for c in passage.within(span) if c.span not in products and c.span not in reading.bystanders]
    brackets = [Span(chemical.end, reading.extent[chemical.span].end) for chemical in chemicals]
    stretches: list[Span] = []
    start, first = span.start, chemicals[0] if chemicals else None
    while True:
        stops = (
            verb.start()
            for verb in _VERB.finditer(passage.masked, first.end if first else start, span.end)
            if verb["work_up"]
            and (verb[0] not in ("poured", "diluted") or _HAS_BEGUN.search(passage.masked, span.start, verb.start()))
            and not any(bracket.holds(Span(*verb.span())) for bracket in brackets)
        )
        end = next(stops, span.end)
        data = DATA.search(passage.masked, first.end if first else start, end)
        if data and not any(bracket.holds(Span(*data.span())) for bracket in brackets):
            end = data.start()
        stretches.append(Span(start, _quench_before(passage, reading, Span(start, end))))
        first = next((c for c in chemicals if c.start > end and starts_a_reaction(passage, reading, c)), None)
        if first is None:
            return stretches
        start = max(end, passage.sentence_at(first.start).start)


def find_inputs(passage: Passage, reading: Reading, span: Span, stretches: list[Span]) -> list[Chemical]:
    inputs = []
    for chemical in passage.within(span):
        if chemical.span in reading.bystanders:
            continue
        feeds = passage.feeds[chemical.span]
        is_combined = "reaction_associated" in feeds and "work_up" not in feeds
        is_counted = reading.has(chemical, "millimoles", "equivalents")
        in_stretch = any(stretch.holds(chemical.span) for stretch in stretches)
        has_reacted = _REACTS.search(passage.masked, span.start, chemical.start)
        if is_work_up_wording(passage, reading.extent[chemical.span].start):
            went_in = (is_counted and is_combined) or (in_stretch and (is_counted or not has_reacted))
        elif in_stretch:
            went_in = chemical.role not in ("work_up", "drying_agent", "support") or is_combined or is_counted
        else:
            went_in = is_combined and not is_work_up_material(chemical) and bool(reading.owned[chemical.span])
        if went_in:
            inputs.append(chemical)
    return inputs
