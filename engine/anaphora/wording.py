"""How procedures write labels, and what stands around them."""

import re

from engine.spans import Span

_STEREO_PREFIX = r"(?:(?:\((?:[RSEZ±+-]|\d?[RS]\*?(?:, ?\d?[RS]\*?)+)\)|rac|cis|trans|syn|anti|ent)-)?"
_CODE = r"(?:[A-Z]{1,4}[-.]?)?\d{1,5}(?:[A-Za-z]{1,2})?(?:[-.](?:\d{1,3}[A-Za-z]?|[A-Za-z](?![\w-])))?"
_END = r"'{0,2}(?![\w%°]|[-.,/:]\d|-[A-Za-z(\[])"
# "3a", "I-12", "(R)-5", "IVb"
LABEL = rf"{_STEREO_PREFIX}(?:{_CODE}|[IVX]{{1,5}}[a-z]?){_END}"
# After "compound" or "Step", a bare letter is a label too.
ANY_LABEL = rf"(?:{LABEL}|(?:[A-Z]{{1,2}}|[a-z]-\d{{1,3}}){_END})"
COMPOUND_WORD = r"(?i:compound|cpd\.?|intermediate|int\.|product|formula)"
HEADING_WORD = (
    r"(?i:(?:(?:reference|comparative|preparation|preparative|production|synthesis|intermediate) )?"
    r"(?:example|ex\.)|step|stage|part|preparation|description)"
)
NUMBER_SIGN = r" ?(?:No\. ?|#)?"

_UNIT = r"(?:[mμuk]?g|gm|grams?|[mμu]?[lL]|[mμu]? ?mole?s?|eq|equiv|parts)\b"
AMOUNT_FOLLOWS = re.compile(rf" ?[(\[,] ?(?:[^()\n]{{0,40}}?[ ,;(])?\d[\d.,]* ?{_UNIT}")
AMOUNT_PRECEDES = re.compile(rf"\d ?{_UNIT}\.?(?: ?\([^()]{{0,40}}\))? of (?:the )?(?:crude |pure )?$")
MEASURE = re.compile(r"\d+(?:\.\d+)?(?:[mμuk]?g|[mμu]?[lL]|[hdMNHCKxXs]|hr|mM|nm|mm|cm|Hz|eq|cc|st|nd|rd|th)|\d+\.\d+")
_RESULT_PRECEDES = re.compile(
    r"\b(?:giv(?:e|es|ing)|gave|(?:afford|yield|obtain|furnish|form|deliver)(?:s|ed|ing)?|(?:provid|produc)(?:e|es|ed|ing)|get)"
    r"[ ,:](?:(?! (?:was|were|which|with|and)\b)[^.;\n]|\.(?! [A-Z])){0,70}$"
)


def label_key(label: str) -> str:
    return label.strip("()[] ").replace(" ", "")


def heading_key(word: str, label: str) -> str:
    word = word.lower().replace("ex.", "example")
    return f"{'step' if word in ('stage', 'part') else word} {label_key(label).lower()}"


def precedes(pattern: re.Pattern[str], text: str, place: Span, reach: int = 90) -> re.Match[str] | None:
    """`pattern` must end in `$`."""
    return pattern.search(text, max(0, place.start - reach), place.start)


def is_result(text: str, place: Span) -> bool:
    """Whether the wording presents this as what a reaction gave."""
    return bool(precedes(_RESULT_PRECEDES, text, place))
