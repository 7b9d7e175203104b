"""Temperature, time and atmosphere, and whether the conditions are given elsewhere."""

import re

from engine.document import Condition
from engine.reaction.passage import ALIAS, NAME, Passage
from engine.reaction.quantities import NUMBER_WORDS
from engine.spans import Span

_DEGREES = r"(?:(?<![\w°])[-+] ?)?\d{1,4}(?:[.,]\d)?"
_DEGREE_SIGN = r" ?(?:[°º˚]|degrees?|deg\.?|o(?=C))"
_TEMPERATURE = re.compile(
    rf"(?<![\w.])(?:{_DEGREES}(?:{_DEGREE_SIGN}(?: ?[CF]\.?)?)?"
    rf"(?: ?[-~] ?| to | and ))?{_DEGREES}(?:{_DEGREE_SIGN}(?: ?(?:[CF]\b|Celsius|[Cc]entigrade))?| ?℃| [CK]\b)"
    r"|\b(?:(?i:(?:room|ambient) temp(?:eratures?)?|r\.t\b\.?|(?-i:rt|RT)(?! ?=)|reflux(?:ed|ing)?"
    r"|boil(?:ed|ing)(?! point)|(?:ice|steam)(?:[ -]water)?[ -](?:bath|cool(?:ing|ed))))(?!\w)"
)
_COUNT = (
    r"(?:\d{1,4}(?:[.,]\d{1,2})?(?: ?½| ?1/2)?|½|1/2|half an|an?(?= )|several|[a-z]{3,6}teen"
    rf"|(?:(?:twen|thir|for|fif)ty-)?(?:{'|'.join(NUMBER_WORDS)})(?: and (?:a |one[ -])half)?)"
)
_TIME = re.compile(
    rf"(?<![\w./-])(?:{_COUNT}(?:-| to | and ))?{_COUNT}[ -]?(?:more |additional |further )?"
    r"(?:hours?|hrs?|(?-i:h)|minutes?|mins?|days?|(?<= )(?-i:d)|weeks?|seconds)\b|\bover[ -]?night\b"
    r"|\bover the weekend\b",
    re.IGNORECASE,
)
_TEMPERATURE_OR_TIME = re.compile(rf"(?P<time>(?i:{_TIME.pattern}))|{_TEMPERATURE.pattern}")
# Whether any time is stated, at a fraction of the cost of reading it.
WAITS = re.compile(r"[ \d-](?:hours?|hrs?|h|minutes?|mins?|days?|weeks?|weekend|over[ -]?night)\b")
_RESTATES = re.compile(r"(?: temperature)? \((?:ca\.|about|approx\.|~)? ?")
_HELD_AT = re.compile(r"\.?(?: more| longer)? (?:(?:with|under) \w+ )?(?:at|under|in|on)(?: \w+\.?){0,4} ")
_NOT_A_CONDITION = re.compile(
    r"(?i:\b[mb]\.? ?p\b|melt(?:ing|s|ed at)|boiling (?:point|range)|retention|\bt ?R\b|dried)[^,;]{0,25}$"
)
_MERE_COOLING = re.compile(r"\bcool(?:ed|ing)?(?: down| back)? (?:to|at|in an?|with)(?: about)? $")
_WRITTEN_OUT = (
    (re.compile(r"^(?:room|ambient|r\.?t).*", re.IGNORECASE), "rt"),
    (re.compile(r"^(?:reflux|boil).*", re.IGNORECASE), "reflux"),
    (re.compile(r"^ice.*", re.IGNORECASE), "ice bath"),
    (re.compile(rf"{_DEGREE_SIGN}(?: ?C\.?)?(?=-| to| and)"), ""),
    (re.compile(rf"{_DEGREE_SIGN} ?(?:Celsius|[Cc]entigrade|C)$| ?℃|(?<=\d) C$"), " °C"),
    (re.compile(r"(?<=[\d°]) and "), " to "),
    (re.compile(r"(?<=\d)[ -]?(?:more |additional |further )?(?:hours?|hrs?|h)$"), " h"),
    (re.compile(r"(?<=\d)[ -]?(?:more |additional |further )?(?:minutes?|mins?)$"), " min"),
    (re.compile(r" ?1/2"), "½"),
    (re.compile(r"over[ -]night", re.IGNORECASE), "overnight"),
    (re.compile(r"(?<=\d)-(?=\d)"), "–"),
    (re.compile(r"-(?= ?\d)"), "−"),
)
_PLACE = (
    r"(?:(?:reference |preparative )?examples?|ex\.|preparations?|methods?|steps?|schemes?|intermediates?"
    rf"|compounds?) (?:no\. ?)?(?:\(?[A-Z]?\d[\w.-]{{0,6}}(?<![.-])|(?-i:[A-Z]{{1,5}})\b|[{NAME}{ALIAS}]+)"
)
_METHOD = r"(?:procedures?|methods?|protocols?|manner|way|process|conditions|route|fashion)"
_ELSEWHERE = re.compile(
    r"\b(?:(?:general|typical|standard|literature|reported|published|known|above|previous) (?:synthetic )?"
    r"(?:procedure|method|protocol)s?(?: \(?(?-i:[A-Z]{1,3}|\d{1,2})\b)?"
    rf"|(?:(?:the )?(?:same|similar|analogous) {_METHOD}"
    rf"|{_METHOD} (?:of|(?:as )?(?:described|outlined|used|set forth|given)|similar|analogous)"
    r"|analog(?:ous(?:ly)?|y) (?:to|with)|similarly to|as (?:described|in|for|per)|according to"
    rf"|following the {_METHOD})(?:[^.;,()]{{0,70}}?(?P<place>{_PLACE}|(?<=for )[{NAME}{ALIAS}]+|\babove\b"
    r"|\bpreviously\b))?|(?<=by )(?:method|procedure) (?-i:[A-Z]|\d{1,2})\b)",
    re.IGNORECASE,
)
_ORIGIN = re.compile(rf"[{NAME}{ALIAS})],? \(?(?:prepared|obtained|made|synthesi[sz]ed) (?:(?:by|in) (?:the |an? )?)?$")
_NEEDS_A_PLACE = re.compile(r"as (?:in|for|per)|according to|\w+ of", re.IGNORECASE)


def _tidy(written: str) -> str:
    for pattern, replacement in _WRITTEN_OUT:
        written = pattern.sub(replacement, written)
    return written


def _stated(passage: Passage, stretch: Span, asides: list[Span]) -> list[Condition]:
    """In text order, but that "for 2 h at 80 °C" puts its temperature first, as a scheme does."""
    found: list[Condition] = []
    for match in _TEMPERATURE_OR_TIME.finditer(passage.text, *stretch):
        place = Span(*match.span())
        if passage.masked[place.end - 1] in NAME + ALIAS or _NOT_A_CONDITION.search(passage.before(place.start, 45)):
            continue
        if any(aside.holds(place) for aside in asides):
            continue
        condition = Condition("time" if match["time"] else "temperature", _tidy(match[0]), place)
        gap = passage.masked[found[-1].span.end : place.start] if found else ""
        if found and found[-1].kind == condition.kind and _RESTATES.fullmatch(gap):
            continue
        is_held_at = found and found[-1].kind == "time" != condition.kind and _HELD_AT.fullmatch(gap)
        found.insert(len(found) - bool(is_held_at), condition)
    while len(found) > 1 and _MERE_COOLING.search(passage.before(found[-1].span.start, 40)):
        found.pop()
    return found


def find_conditions(passage: Passage, stretches: list[Span], asides: list[Span]) -> list[Condition]:
    """Each change of temperature, followed by the times spent at it. `asides` tell of other things."""
    conditions = []
    temperature = None
    for stretch in stretches:
        for condition in _stated(passage, stretch, asides):
            if condition.kind == "time" or condition.text != temperature:
                conditions.append(condition)
            if condition.kind == "temperature":
                temperature = condition.text
    return conditions


def find_elsewhere(passage: Passage, span: Span, asides: list[Span]) -> Condition | None:
    """A pointer to another procedure. One among `asides` tells only where a starting material came from."""
    for match in _ELSEWHERE.finditer(passage.masked, *span):
        place = Span(*match.span())
        is_vague = not match["place"] and _NEEDS_A_PLACE.fullmatch(match[0])
        is_origin = _ORIGIN.search(passage.before(place.start, 40))
        if (
            not is_vague
            and not is_origin
            and not any(aside.overlaps(Span(place.start, place.start + 1)) for aside in asides)
        ):
            return Condition("elsewhere", place.of(passage.text), place)
    return None
