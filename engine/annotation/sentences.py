"""Where lines and sentences begin and end."""

import re
from collections.abc import Iterator

from engine.annotation.wording import Wording
from engine.spans import Span

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_FULL_STOP = re.compile(r"[.!?][)\"]?(?= (?:[A-Z(\[\d]|[a-z]{1,5}-[A-Z(]))")


def lines(text: str, within: Span) -> list[Span]:
    """The lines that are not blank, without the spaces at their ends."""
    return [Span(*match.span()) for match in _LINE.finditer(text, *within)]


def find_sentences(wording: Wording) -> Iterator[Span]:
    text = wording.text
    for start, end in lines(text, Span(0, len(text))):
        for stop in _FULL_STOP.finditer(text, start, end):
            if not _runs_on(wording, stop.start(), stop.end() + 1):
                yield Span(start, stop.end())
                start = stop.end() + 1
        yield Span(start, end)


def _runs_on(wording: Wording, stop: int, following: int) -> bool:
    """Whether a full stop belongs to an abbreviation. Old patents put one after every unit."""
    if wording.before(stop, "<abbreviation>"):
        return True
    if not wording.before(stop, "<amount>|<temperature>|hr|hrs|min|mm") or wording.word_before(stop) == "%":
        return False
    if wording.text[following].isdigit():
        return bool(wording.before(stop, "<amount>")) and not wording.after(following, "<nucleus> -? <technique>")
    inside = wording.text[following + 1 : following + 4]
    is_aside = wording.after(following, "( <amount>|<temperature>") or (inside.isalpha() and inside.islower())
    return wording.text[following] == "(" and bool(is_aside) and not wording.after(following, "( <alkyl> )")
