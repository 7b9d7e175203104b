"""What a line or sentence of a procedure is, from its wording: a heading, a first step, a result or data."""

import re
from collections.abc import Iterator

from engine.spans import Span

_LABEL_WORD = (
    r"(?:(?:Reference|Comparative|Preparation|Preparative|Production|Synthesis|Synthetic|Working|Intermediate) )?"
    r"(?:Examples?|Step|Stage|Part|Preparation|Intermediate|Procedure|Method|Experiment|Description)"
)
# "Example 12", "Step B", "3.2.1."
NUMBERED_HEADING = re.compile(
    rf"[\[(<]? ?(?=[A-Z])(?i:{_LABEL_WORD}) ?(?:No\. ?)?[-(#]?(?:\d|[A-Z]{{1,3}}\b|[a-z]\b|[ivx]+\b)"
    r"(?![\w.)-]{0,8}(?: ?\([^()]{0,60}\d ?(?:m?g|mmol)\b| (?:was|were|is|and|in|using|from|with|for|to)\b|,))"
    r"|\d{1,2}(?:\.\d{1,2}){1,4}\.? (?=[A-Z(\[]|\d[\d,']*-)"
    r"(?!(?:[MNLH]|Hz)\b|\([a-z]{1,4}[ ,)]|\(\d+(?:\.\d+)? ?[H%gm]|\([A-Z][\w-]{0,5}\)[,.;])"
)
TITLE = re.compile(
    r"#{1,6} |(?:\(?\w{1,3}[.)] )?(?=[A-Z])(?i:(?:synthes[ie]s|preparation) of|(?:general|typical|representative) "
    r"(?:\w+ )?(?:procedure|method|information)|experimental\b|supporting information|materials and methods)"
)
AMOUNT = re.compile(r"\d ?(?:[mμk]?g|[mμu]?[lL]|[mμu]?mole?s?|cc|eq(?:uiv)?|grams?|parts)\b")
VERB = re.compile(
    r"\b(?:was|were|is|are|has|had|gave|gives|afforded|yielded|(?i:add|added|stir|stirred|dissolve|heat|charge|combine"
    r"|prepared|obtained|synthesi[sz]ed))\b"
)
RESULT = re.compile(
    r"\b(?:to (?:\w+ )?(?:give|afford|yield|obtain|provide|furnish|produce|get|leave|deliver)|gave|gives|giving|"
    r"afford(?:ed|ing|s)|yield(?:ed|ing|s)|provid(?:ed|ing)|furnish(?:ed|ing)|obtaining|"
    r"(?:was|were|is|are) (?:\w+ )?(?:obtained|isolated|prepared|synthesi[sz]ed))\b|\b[Yy]ield\b"
)
DATA = re.compile(
    r"(?<![\w-])(?:(?:1 ?H|13 ?C|19 ?F|31 ?P|11 ?B|H)? ?(?:\{1H\})?[ -]{0,3}NMR|"
    r"(?:HR|LR|LC|GC|UPLC|HPLC|ESI|EI|FAB|APCI)?"
    r"[ /-]{0,3}MS|(?:FT-?)?IR|UV(?:-[Vv]is)?|HPLC|[Mm]\.? ?[Pp]\.?|[Bb]\.? ?[Pp]\.?|R ?f|m/[ze]|Anal(?:\.|ysis)|"
    r"Elemental [Aa]nalysis|Mass [Ss]pectr\w+|Melting [Pp]oint|\[α\] ?D?|Calc(?:ulate)?d|Found)(?![A-Za-z])"
    r"(?= ?[(:=\[δ,\d+]| (?:m/[ez]|[Cc]alc|[Ff]ound|for C\d|data|[Ss]pectrum ?[(:]|ESI?\b|R[tT]\b|ν|λ))"
)
_MEASURED = re.compile(rf"{AMOUNT.pattern}|\d ?(?:%|°|M?Hz)")
_PROSE = re.compile(r"\b(?:the|an?|to|in|with|at|by|was|were|is|are|under|into|then)\b(?!-|\])", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?][)\"]? (?=[A-Z(\[\d]|[a-z]{1,5}-[A-Z(])|\n+")
_ABBREVIATION = re.compile(
    r"\b(?:[Ee]q|equiv|aq|sat|satd|conc|concd|ca|approx|anh|anhyd|abs|[Ee]x|No|Fig|e\.g|i\.e|vs|wt|vol|cat|dil|al|"
    r"[Cc]alcd|Anal|[Mm]\. ?p|[Bb]\. ?p|[Rr]ef|Int|Co|Ltd|Inc|J|Chem|Org|Med|Lett|Soc|Am|Pat) ?\Z"
)
_AMOUNT_UNIT = re.compile(r"\d ?(?:[mk]?g|m[lL]|cc|m?moles?|m?mol) ?\Z")
_UNIT = re.compile(rf"{_AMOUNT_UNIT.pattern}|(?:° ?[CF]|\b(?:hrs?|min|mm)) ?\Z")
_ASIDE = re.compile(r"\((?:[\d.]+(?: |[%°M])|[a-z]{3}[a-z .]*[ )])(?<!yl\))")


def is_heading(line: str) -> bool:
    """A line that names an example or a compound, and says nothing else."""
    if len(line) > 600 or VERB.search(line) or _MEASURED.search(line) or DATA.search(line):
        return False
    return bool(NUMBERED_HEADING.match(line) or TITLE.match(line)) or (
        not _PROSE.search(line) and any(character.isalpha() for character in line)
    )


def lines(text: str, within: Span) -> Iterator[Span]:
    """The lines that are not blank, without the spaces at their ends."""
    for match in re.compile(r"\S(?:[^\n]*\S)?").finditer(text, *within):
        yield Span(*match.span())


def sentences(text: str, within: Span) -> Iterator[Span]:
    start = within.start
    for match in _SENTENCE_END.finditer(text, *within):
        if match[0][0] == "\n" or not _runs_on(
            text[max(start, match.start() - 8) : match.start()], text[match.end() : match.end() + 40]
        ):
            yield from lines(text, Span(start, match.end()))
            start = match.end()
    yield from lines(text, Span(start, within.end))


def _runs_on(before: str, after: str) -> bool:
    """Whether the full stop between the two belongs to an abbreviation. Old patents put one after every unit."""
    if _ABBREVIATION.search(before):
        return True
    if _AMOUNT_UNIT.search(before) and after[:1].isdigit():
        return not DATA.match(after)
    return bool(_UNIT.search(before) and _ASIDE.match(after))
