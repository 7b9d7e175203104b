"""One plain spelling for text from PDFs, Word, Markdown and the web. Every later stage reads this."""

import html
import re
import unicodedata
from collections.abc import Iterator

from engine.text.cells import mark_cells
from engine.text.furniture import drop_furniture
from engine.text.offsets import CleanText, Edit
from engine.text.subscripts import close_subscripts
from engine.text.wraps import join_wraps

__all__ = ["SYMBOL_FONT", "CleanText", "clean", "raised"]

# Word and PDF files often set these in the Symbol font, where "m" is drawn as a micro sign.
SYMBOL_FONT = dict(zip("abgdehklmnpstwDW-°±´¢·×®»£³ ", "αβγδεηκλμνπστωΔΩ-°±×'··→≈≤≥ ", strict=True))
_PLAIN_FORMS = {
    **{chr(0xF000 + ord(code)): meaning for code, meaning in SYMBOL_FONT.items()},
    **dict.fromkeys("‐‑‒–—―−⁃﹘﹣－⎯─˗₋", "-"),
    **dict.fromkeys("′’‘‛ʹʹʼˈ´‵ꞌ＇", "'"),
    **dict.fromkeys("″ʺ‶", "''"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("∙⋅‧・", "·"),
    **dict.fromkeys("º˚˝◦", "°"),
    **dict.fromkeys("\r\v\f\x1c\x1d\x1e\x85\u2028\u2029", "\n"),
    "\r\n": "\n",
    "\t": " ",
    "‴": "'''",
    "⁄": "/",
    "∕": "/",
    "═": "=",
    "、": ",",
    "。": ".",
}
_SOFT_HYPHEN = "\xad"
_KEPT = "™˜¯…½¼¾⅓⅔"  # their compatibility forms would stick to a name or a number
_RAISED_FORMS, _LEVEL_FORMS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᵐⁿⁱᵗ", "0123456789+-()abcdemnit"
_RAISED = str.maketrans(_LEVEL_FORMS + "–−", _RAISED_FORMS + "⁻⁻")
_LEVELLED = str.maketrans(_RAISED_FORMS + "˒", _LEVEL_FORMS + ",")

_UNUSUAL = re.compile(r"\r\n|[^\W\d][\u0300-\u036f]{1,3}|[^\n -~]|&#?\w{2,8};")
_RAISED_RUN = re.compile(f"[{_RAISED_FORMS}]+(?:[,˒-][{_RAISED_FORMS}]+)*")
_CELSIUS = re.compile(r" ?C\b")
_CITATION = re.compile(r"\(?\d{1,3}[a-e]?(?:[,-](?:\d{1,3}[a-e]?|[a-e]))*\)?|[a-e]")
# Units, powers of ten, orbitals, hapticity, ring fusion and substituents (R¹) take a raised number of their own.
_TAKES_EXPONENT = re.compile(
    r"(?:(?<![A-Za-z])(?:[cdkmnμ]?m|sp|Ar|Å)|(?<![\w)])(?:[A-Zα-ωΔ]|10)|\]D?(?<=α\])|\]D|\.\d\d?\.\d\d?|[\s(\[-]|^)\Z"
)
_TAG = re.compile(r"<sup>([^<>\n]{1,20})</sup>|\^([\d+,-]{1,12})\^|</?(?:sub|sup|i|b|em|strong)>|\\(?=[][*_()#.-])")
_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3})(?=[^\s*,)])(?:[^*\n]|\n(?!\n)){1,400}?(?<=[^\s*(])(\1)(?!\*)"
    r"|(?<![^\W_])(_{1,3})(?=[^\s_])[^_\n]{1,400}?(?<=[^\s_])(\3)(?![^\W_])"
    r"|(?<!\*)(\*)[A-Za-z]{1,4}(?<![a-z][RS])(\*)(?!\*)"  # inside a name: 1*H*-indole
    r"|(?<=[A-Za-z)\]])(~)\d{1,3}(~)"
)
_SOFT_HYPHENS = re.compile(f"{_SOFT_HYPHEN}(?: ?\n ?)?")
_LINE_MARKER = re.compile(r"^(?:#{1,6}|>) ", re.MULTILINE)
# Tokenised text: "THF ( 5 mL ) , DCM / MeOH".
_LOOSE_SPACE = re.compile(r" (?:(?<=[(\[{] )|(?<= / )|(?=[.,;:)\]}/%]{1,4}(?!\S)))")
# A line that was stretched to fill its column is copied out "d i m e t h y l".
_LETTER_SPACED = re.compile(r"(?<!\S)(?=(?:-?\S ){0,30}?(?:[a-z] ){4})(?:-?[^\s|] ){9,400}+(?:-?\S(?!\S))?")
_QUOTE_FOR_PRIMES = re.compile(r"(?<=[,(\[-][\dNO])\"(?=[,-][\w(\[])")


def clean(text: str) -> CleanText:
    cleaned = CleanText(text)
    # Emphasis comes twice, for italics within bold.
    spelling = _characters, _tags, _emphasis, _emphasis, _superscripts, _primes, _spaces, _soft_hyphens, _spaced
    for step in (mark_cells, *spelling, drop_furniture, join_wraps, close_subscripts):
        cleaned = cleaned.edited(step(cleaned.text))
    for unwanted in (_LINE_MARKER, _LOOSE_SPACE):
        cleaned = cleaned.edited(_removed(unwanted, cleaned.text))
    return cleaned


def raised(text: str) -> str:
    """Text that was set as a superscript, in characters that say so."""
    if text in ("o", "O"):
        return "°"
    return text.translate(_RAISED) if re.fullmatch(r"[\d\s,+()–−-]*[a-e]?\)?\s?", text) else text


def _removed(pattern: re.Pattern[str], text: str) -> Iterator[Edit]:
    return ((match.start(), match.end(), "") for match in pattern.finditer(text))


def _characters(text: str) -> Iterator[Edit]:
    for match in _UNUSUAL.finditer(text):
        plain = _plain_form(match[0])
        if plain != match[0]:
            yield match.start(), match.end(), plain


def _plain_form(character: str) -> str:
    if character[0] == "&" and len(unescaped := html.unescape(character)) == 1:
        character = unescaped
    if character == "\n":
        return character
    if character in _PLAIN_FORMS:
        return _PLAIN_FORMS[character]
    if character in _KEPT or character in _RAISED_FORMS or character == _SOFT_HYPHEN:
        return character
    category = unicodedata.category(character[0])
    if category == "Cf":
        return ""
    if category in ("Cc", "Cs", "Zs"):
        return " "
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) <= 4 and " " not in plain else character


def _tags(text: str) -> Iterator[Edit]:
    for match in _TAG.finditer(text):
        if match.lastindex:
            start, end = match.span(match.lastindex)
            yield match.start(), start, ""
            yield start, end, raised(text[start:end])
            yield end, match.end(), ""
        else:
            yield match.start(), match.end(), ""


def _emphasis(text: str) -> Iterator[Edit]:
    if "*" in text or "_" in text or "~" in text:
        for match in _EMPHASIS.finditer(text):
            yield from ((*match.span(group), "") for group, marks in enumerate(match.groups(), 1) if marks)


def _superscripts(text: str) -> Iterator[Edit]:
    """Drops citations. Isotopes, charges, exponents and locants come down to the line."""
    for match in _RAISED_RUN.finditer(text):
        start, end = match.span()
        level = match[0].translate(_LEVELLED)
        if level == "0" and _CELSIUS.match(text, end) and text[max(0, start - 2) : start].strip()[-1:].isdigit():
            yield start, end, "°"
            continue
        leads_on = text[end : end + 1].isalpha() or text[end : end + 1] == "-"
        is_citation = (
            not leads_on and _CITATION.fullmatch(level) and not _TAKES_EXPONENT.search(text[max(0, start - 8) : start])
        )
        yield start, end, "" if is_citation else level


def _primes(text: str) -> Iterator[Edit]:
    return ((match.start(), match.end(), "''") for match in _QUOTE_FOR_PRIMES.finditer(text))


def _spaces(text: str) -> Iterator[Edit]:
    for match in re.finditer(" {2,}|^ | $", text, re.MULTILINE):
        start, end = match.span()
        at_edge = text[start - 1 : start] in ("", "\n") or text[end : end + 1] in ("", "\n")
        yield start + (not at_edge), end, ""


def _spaced(text: str) -> Iterator[Edit]:
    for match in _LETTER_SPACED.finditer(text):
        if "-" in match[0]:  # only a name is sure to have had no spaces of its own
            yield from ((at, at + 1, "") for at in range(match.start(), match.end() - 1) if text[at] == " ")


def _soft_hyphens(text: str) -> Iterator[Edit]:
    return _removed(_SOFT_HYPHENS, text)
