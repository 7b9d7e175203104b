"""NMR spectra in any house style: where each begins, its conditions, and its peaks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.annotation.wording import Wording
from engine.document import Peak, Spectrum
from engine.spans import Span

_NUCLEI = {"H": "1H", "C": "13C", "F": "19F", "P": "31P", "B": "11B", "N": "15N", "Si": "29Si", "Se": "77Se"}
_RANGES = {"1H": (-16, 22), "13C": (-45, 330)}
_OPENING = re.compile(
    r"(?<![A-Za-z\d])(?:(?:\^?\(?(?P<mass>\d{1,3})\)?[ -]?)?(?P<element>[A-Z][a-z]?)(?:[ -]?[{\[(] ?1? ?H ?[}\])])?"
    r"(?:[ -]?(?:APT|DEPT\w{0,3}|\(DEPT\w{0,3}\)))?[ _,-]{0,3})?(?:[NM]MR|nmr|N\.M\.R|RMN)(?![a-z])"
    r"|δ ?\(?(?:1|13|19|31)?(?P<bare>[HCFP])\)?(?![A-Za-z])"
    r"|(?<![\w(-])(?P<short>1H|13C|19F|31P)(?:\{1H\})?(?= ?(?:\([^()]{0,30}MHz|:? ?δ|APT|DEPT))"
)
_NUMBER = r"\d{1,4}(?:\.\d{1,4})?"
_TOKEN = re.compile(
    rf"(?P<setting>{_NUMBER} ?(?:[MG]Hz|K\b|°C?))"
    rf"|(?P<coupling>\d?J[\w,'-]{{0,8}}? ?[=:≈]? ?{_NUMBER}(?:(?:,| and"
    rf"|/) ?{_NUMBER}){{0,4}}? ?Hz|J ?= ?{_NUMBER}|{_NUMBER} ?Hz)"
    rf"|(?P<count>{_NUMBER} ?[HC](?:(?![\w-])|(?=\d\.\d)))"
    rf"|(?P<shift>(?<![\w.)])[-+] ?{_NUMBER}|{_NUMBER})(?![\d'])(?:(?: ?ppm)? ?(?:[-~]|to\b|÷) ?(?P<end>-?{_NUMBER}))?"
    r"|(?P<word>δ|[^\W\d][\w']{0,30}(?:[-=][\w']{1,12}){0,3})|(?P<other>\S)"
)
_MULTIPLICITY = re.compile(
    r"(?<![\w-])(?:(?:br|b|broad|app|apparent)\.? ?)?\d?(?:[dtqp]{1,5}|s|m|quint?|sext?|sept?|hept?|h|AB[qX]?|br|"
    r"(?:sing|doub|trip|multip)let|(?:quar|quin|sex|sep)tet)(?: br\b)?(?![\w'-])"
)
_COUNT = re.compile(rf"(?<![\w.'-])(?:(\d) ?[x×] ?)?({_NUMBER}) ?(H|C|F|P)(?:ar\w{{0,3}}|Ar)?(?![\w'=-]|\()")
_COUPLINGS = re.compile(
    rf"(?:J\S{{0,8}}? ?[=:≈] ?|J )((?:{_NUMBER}(?: ?Hz)?(?![\d.]| ?[HC]\b)(?:,| and|/|;)? ?){{1,6}})|({_NUMBER}) ?Hz"
)
_EXCHANGING = re.compile(r"(?<![A-BD-Z])[NOS]-?H|CO2H|CO-?NH|exch|D2O")
_FREQUENCY = re.compile(rf"({_NUMBER}) ?MHz", re.IGNORECASE)
_SOLVENT = re.compile(
    r"(?:\[?[dD]\d\]?[ -]?)?(?:DMSO|[Aa]cetone|[Mm]ethanol|MeO[HD]|[Cc]hloroform"
    r"|[Pp]yridine|THF|DMF|[Bb]enzene|[Tt]oluene"
    r"|[Aa]cetonitrile|TFA)(?:[ -]?[dD] ?\d?\b)?|\(CD3\)2[CS]O|\b[CD][A-Za-z\d]{0,3}D\w{0,6}|CDCl3|CD\w{1,6}|D2O|CCl4"
)
_NEXT_PEAK = re.compile(r"(?<=[,;] )\d{1,3}\.\d{1,3}(?: ?- ?\d{1,3}\.\d{1,3})? ?\((?=[a-z]{1,4},|\dH,)")
_CONTINUES = re.compile(r"[,;]| ?\(| ?\d{1,3}\.\d{1,3}(?: ?- ?[\d.]{1,7})?(?: ?\(|,|\.\s*$)")
_DECIMAL_POINT, _DECIMAL_COMMA = re.compile(r"\d\.\d"), re.compile(r"(?<=\d),(?=\d)")
_SEPARATORS = frozenset({*",;&/:=+*", "and", "ppm", "or", "δ"})
_LONGEST_BRACKET = 220
_MOST_LEADING_WORDS, _MOST_STRAY_WORDS = 9, 3


@dataclass
class _Peak:
    shifts: tuple[float, ...]
    details: list[str] = field(default_factory=list)


def _bracket_end(text: str, start: int, limit: int) -> int | None:
    """Where the bracket that opens here closes. One that is never closed ends before the next peak."""
    depth, limit = 0, min(limit, start + _LONGEST_BRACKET)
    for position in range(start, limit):
        depth += (text[position] in "([{") - (text[position] in ")]}")
        if not depth:
            swallowed = _NEXT_PEAK.search(text, start, position) if text.count("(", start, position) > 1 else None
            return swallowed.start() if swallowed else position + 1
    following = _NEXT_PEAK.search(text, start, limit)
    return following.start() if following else None


def _peak(found: _Peak, element: str) -> Peak:
    details = " ".join(found.details)
    counts = [float(m[2]) * int(m[1] or 1) for m in _COUNT.finditer(details) if m[3] == element]
    shape = _MULTIPLICITY.search(details)
    couplings = [float(n) for m in _COUPLINGS.finditer(details) for n in re.findall(_NUMBER, m[1] or m[2])]
    count = counts[0] if counts else None
    return Peak(
        found.shifts,
        int(count) if count is not None and count.is_integer() else count,
        shape[0] if shape else None,
        tuple(couplings),
        element == "H" and bool(_EXCHANGING.search(details)) and "CH" not in details,
    )


def _ends_list(wording: Wording, token: re.Match[str]) -> bool:
    """Another technique, or a new sentence or line that does not open on a number."""
    text, position = wording.text, token.start()
    if wording["technique"].at(position) and token[0] != "δ":
        return True
    if token[0] == ".":
        return not _CONTINUES.match(text, token.end())
    return bool(wording["narrative"].at(position) or wording["marker"].at(position))


def _scan(wording: Wording, start: int, limit: int, nucleus: str) -> tuple[list[_Peak], int, int]:
    """The peaks, and where they begin and end."""
    text, peaks = wording.text, list[_Peak]()
    if len(_DECIMAL_COMMA.findall(text, start, start + 120)) > 1 and not _DECIMAL_POINT.search(
        text, start, start + 120
    ):
        text = text[:start] + _DECIMAL_COMMA.sub(".", text[start:limit])
    low, high = _RANGES.get(nucleus, (-2_000, 2_000))
    position = first = last = start
    strays = 0
    while token := _TOKEN.search(text, position, limit):
        is_new_line = peaks and "\n" in text[position : token.start()] and text[position - 1] not in ",;-"
        position, kind = token.end(), "shift" if token["shift"] else token.lastgroup
        if token[0] in "([{" and (end := _bracket_end(text, token.start(), limit)):
            if peaks and not strays:
                peaks[-1].details.append(text[position:end])
                last = end
            if peaks or not _holds_peaks(text[position:end]):
                position = end
        elif kind == "shift":
            shifts = tuple(float(n.replace(" ", "")) for n in (token["shift"], token["end"]) if n)
            is_whole = "." not in token[0]
            is_listed = not strays and (not is_whole or _is_delimited(text, position, is_first=not peaks))
            if (is_new_line and is_whole) or not all(low <= shift <= high for shift in shifts):
                if peaks and is_new_line:
                    break
            elif is_listed or not is_whole:
                first, last, strays = first if peaks else token.start(), position, 0
                peaks.append(_Peak(shifts))
            else:
                strays += 1
        elif (peaks or token[0] == ".") and (is_new_line or _ends_list(wording, token)):
            if peaks or text[position : position + 2].strip().istitle():
                break
        elif peaks and (kind in ("count", "coupling") or _MULTIPLICITY.fullmatch(token[0])) and not strays:
            peaks[-1].details.append(token[0] + ",")
            last = position
        elif token[0] in _SEPARATORS:
            strays *= token[0] not in ",;:=δ" and bool(peaks)
        elif kind == "word":
            strays += bool(peaks)
            if strays > _MOST_STRAY_WORDS or (
                not peaks and len(text[start:position].split()) > _MOST_LEADING_WORDS + 6
            ):
                break
    return peaks, first, last


def _holds_peaks(bracketed: str) -> bool:
    """As in "NMR (CDCl3, δ 7.26 (d, 2H), 3.80 (s, 3H))"."""
    return len(re.findall(r"\d\.\d{1,3}(?: ?\(|,)", bracketed)) > 2


def _is_delimited(text: str, end: int, *, is_first: bool) -> bool:
    """A whole number is a shift only between the marks of a list."""
    return text.startswith((" (", "(", " ppm") if is_first else (" (", "(", ",", ";", ".", " ppm"), end) or (
        is_first and bool(re.match(r", \d", text[end : end + 3]))
    )


def _nucleus(opening: re.Match[str]) -> str | None:
    element = opening["element"] or opening["bare"] or (opening["short"] or "")[-1:]
    if opening["mass"] and element not in "HC":
        return opening["mass"] + element
    return "2H" if (opening["mass"], element) == ("2", "H") else _NUCLEI.get(element)


def find_spectra(wording: Wording, span: Span) -> Iterator[Spectrum]:
    text = wording.text
    openings = [found for found in _OPENING.finditer(text, *span) if not _is_inside_a_peak(wording, found)]
    lead: re.Match[str] | None = None  # "1H NMR (CDCl3): δH 7.26" has two openings
    for opening, limit in zip(openings, [*(found.start() for found in openings[1:]), span.end], strict=False):
        head = (
            lead
            if lead and opening.start() - lead.end() < 70 and _nucleus(lead) in (None, _nucleus(opening))
            else opening
        )
        nucleus = _nucleus(opening) or _nucleus(head)
        peaks, first, last = _scan(wording, opening.end(), limit, nucleus or "13C")
        lead = None if peaks else head
        if peaks and _is_a_list(wording, peaks, Span(head.start(), first), nucleus):
            nucleus = nucleus or ("13C" if max(peaks[0].shifts + peaks[-1].shifts) > _RANGES["1H"][1] else "1H")
            conditions = text[head.start() : first]
            frequency, solvent = _FREQUENCY.search(conditions), _SOLVENT.search(conditions)
            yield Spectrum(
                nucleus,
                Span(head.start(), last),
                tuple(_peak(found, nucleus.lstrip("0123456789")) for found in peaks),
                float(frequency[1]) if frequency else None,
                solvent[0] if solvent else None,
            )


def _is_inside_a_peak(wording: Wording, opening: re.Match[str]) -> bool:
    return bool(opening["short"] and wording.before(opening.start(), "(|,") and wording["brackets"].at(opening.start()))


def _is_a_list(wording: Wording, peaks: list[_Peak], lead: Span, nucleus: str | None) -> bool:
    """Not a sentence that discusses some signals, or says how spectra were referenced."""
    is_headed = "MR" in lead.of(wording.text).upper() or "MHz" in lead.of(wording.text)
    told = lead if is_headed else Span(max(wording.sentence_at(lead.start).start, lead.start - 600), lead.end)
    signs = ("signal_word", "instrument") if is_headed else ("signal_word", "instrument", "discussion", "be")
    is_discussed = any(wording.has(kind, *told) for kind in signs) or (
        not is_headed and wording["brackets"].at(lead.start)
    )
    return not (is_discussed and len(peaks) < 8) and (len(peaks) > 1 or bool(nucleus or peaks[0].details))
