"""Mends where a name begins and ends. A name cut short is often another compound, so a piece gets no structure."""

import re
from collections.abc import Iterator

from engine.annotation.wording import Wording
from engine.chemistry.formulas import ELEMENT_NAMES
from engine.document import Chemical
from engine.linking.condensed_formulas import METALS
from engine.linking.linker import known_name, link_names
from engine.reader.words import bracket_partners
from engine.spans import Span

_ESTER_WORD = re.compile(r"(?<![\w-])(?:(?:[a-z]{1,4}|\d)-)?[A-Za-z]+yl $")
_LAST_WORDS = re.compile(
    r"(?: (?:acid|(?:(?:[a-z]{1,4}-)?[a-z]+yl|pinacol) (?:ester|ether)|oxime|anhydride|(?:\d|N)-oxide"
    r"|(?:mono|di|tri)?hydro(?:chloride|bromide)|(?:mono|di|tri|tetra|penta|hexa|hemi)?hydrate)\b)+"
    r"|(?:(?<='s)|(?<=s')) (?:reagent|catalyst|base|salt)\b"
    r"|, [\d(\[N]\S*[a-z)\]]-(?![\w(\[])(?! (?:and|or)\b)"  # the rest of an index name: "Toluene, 4-chloro-"
)
_BROKEN_BEFORE = re.compile(r"(?:[\w)\]']- |\d-[(\[]+|yl[)\]]+-?)$")
_BROKEN_AFTER = re.compile(r" -[\w(\[]\S*[a-z]{2}|[)\]]*- ?[\d(\[]\S*[a-z]{2}")
# The letter in "rifamycin S" picks one of a family.
_FAMILY_LETTER = re.compile(r" (?!A (?:solution|mixture|suspension|stirred|\d))[A-Z]{1,2}\d{0,2}(?![\w-])")
# What a hyphen or a bond joins on: a substituent, a locant, a group's short form or a residue, but no English word.
_JOINED_BEFORE = re.compile(
    r"(?<![^\s(\[/])(?:[\w,'()-]{0,200}?(?:[a-z]{2}(?:o|yl|oxy)|\b[A-Z]\w{0,5}|\b\d{1,2}|\))-|[A-Z][\w()]{0,30}=)$"
)
_JOINED_AFTER = re.compile(
    r"(?:[-=](?:[A-Z][A-Za-z]?[A-Z\d]\w*|[A-Z][a-z]{1,3}(?![a-z])|[DLN](?=-))(?:\(\w{1,6}\))?)+| Pd[- ]G\d"
)
_ANION_WORD = re.compile(r" ([a-z]{3,30}(?:ate|ide))\b")
_TRIVIAL_SOURCES = ("synonyms", "drugbank", "wikipedia")


def longer_readings(text: str, name: Chemical) -> Iterator[Span]:
    """The name with the words that may belong to it. They count only if they can be read."""
    first_word = _ESTER_WORD.search(text, max(0, name.start - 30), name.start) if name.text.endswith("ate") else None
    last_words = _LAST_WORDS.match(text, name.end)
    if first_word or last_words:
        yield Span(first_word.start() if first_word else name.start, last_words.end() if last_words else name.end)


def whole_of(text: str, name: Chemical) -> Span:
    """The name with whatever is joined on to it, which makes it another compound's even if it cannot be read."""
    start, end = name.span
    if name.role in ("solvent", "support") or not name.smiles:
        return name.span
    before = _JOINED_BEFORE.search(text, max(0, start - 210), start) if text.endswith(("-", "="), 0, start) else None
    after = _JOINED_AFTER.match(text, end)
    # Two known reagents with a hyphen between them are a mixture, and "2N-HCl" has a strength.
    is_strength = before and before[0][0].isdigit() and name.role
    if before and not is_strength and not known_name(before[0][:-1].rpartition("-")[2]):
        start = before.start()
    if after and not (name.role and known_name(after[0][1:])):
        end = after.end()
    word = _ANION_WORD.match(text, end) if name.source in _TRIVIAL_SOURCES else None
    if word and link_names([word[1]])[0].kind != "unknown":  # "bisphenol A dicyanate"
        end = word.end()
    # "Gold sodium thiosulfate" is no sodium thiosulfate.
    metal = text[max(0, start - 14) : start].split(" ")[-2:]
    if (
        metal[1:] == [""]
        and ELEMENT_NAMES.get(metal[0].lower()) in METALS
        and name.text[1:2].islower()
        and name.kind == "compound"
    ):
        start -= len(metal[0]) + 1
    return Span(start, end)


def is_piece(text: str, name: Chemical) -> bool:
    """Whether a stray space has parted it from the rest of a name."""
    is_broken = _BROKEN_BEFORE.search(text, max(0, name.start - 6), name.start) or _BROKEN_AFTER.match(
        text, name.end, name.end + 60
    )
    is_one_of_a_family = name.source in _TRIVIAL_SOURCES and _FAMILY_LETTER.match(text, name.end)
    return bool(name.smiles and (is_broken or is_one_of_a_family)) and name.role != "solvent"


def without_strays(wording: Wording, span: Span) -> list[Span]:
    """The stretches between amounts, words of prose and the commas of a list, none of which is part of a name."""
    text = wording.text
    if " " not in span.of(text):
        return [span]
    partners = bracket_partners(span.of(text))
    amounts = [
        amount
        for amount in wording["amount"].overlapping(span)
        if amount.field in ("grams", "millilitres", "millimoles")
    ]
    prose = [word for word in wording["prose"].within(*span) if word.of(text) not in ("in", "with")]
    strays = [*(amount.span for amount in amounts if " " in amount.span.of(text)), *prose]
    strays = [
        stray
        for stray in strays
        if text[stray.start - 1 : stray.start] in " (" and text[stray.end : stray.end + 1] in " ,);"
    ]
    strays = [stray for stray in strays if not any(a < stray.start - span.start < b for a, b in partners.items())]
    if not strays:
        return [span]
    kept, start = [], span.start
    for cut, resume in [*sorted(strays), (span.end, span.end)]:
        for part in re.compile(r"[^\s),;](?:(?![,;] ).)*").finditer(text, start, max(start, cut)):
            kept.append(Span(part.start(), part.start() + len(part[0].rstrip(" (,;"))))
        start = max(start, resume)
    return [part for part in kept if part.end - part.start > 1]
