"""Short forms that a text defines for itself: "dimethyl ether (DME)"."""

import re
from collections.abc import Iterator, Sequence

from engine.annotation.labels import Label
from engine.annotation.markers import LABEL
from engine.annotation.wording import Wording
from engine.document import Chemical
from engine.linking.linker import known_name
from engine.spans import Span, SpanIndex

_SHORT_FORM = re.compile(r"(?<![\w-])(?=[\w-]*?[A-Z][\w-]*?[A-Z\d])[A-Za-z][\w-]{1,11}(?<!-)(?![\w-])")
_STEM = re.compile(r"[a-z]{3}")


def find_abbreviations(wording: Wording, names: Sequence[Chemical]) -> Iterator[Label]:
    """Each definition, then each use. A use comes with no name."""
    short_forms = SpanIndex(Span(*match.span()) for match in _SHORT_FORM.finditer(wording.text))
    defined = [label for name in names if len(name.text) > 5 and (label := _definition(wording, name, short_forms))]
    yield from defined
    keys = {label.key for label in defined}
    yield from (Label(place, key) for place in short_forms if (key := place.of(wording.text)) in keys)


def _definition(wording: Wording, name: Chemical, short_forms: SpanIndex[Span]) -> Label | None:
    following, preceding = short_forms.first_from(name.end), short_forms.last_until(name.start)
    if following and wording.fills(name.end, following.start, '(|[ "?') and wording.after(following.end, '"? )|]|,|;'):
        place, is_explicit = following, False
    elif following and wording.fills(name.end, following.start, '(|[ <introduces> _|,|"*'):
        place, is_explicit = following, True
    elif preceding and wording.fills(preceding.end, name.start, "(|=|:|<means>"):
        sign = wording.word_after(preceding.end)
        if sign == "(" and not wording.text.startswith(")", name.end):
            return None
        place, is_explicit = preceding, sign not in "(:"
    else:
        return None
    short = place.of(wording.text)
    if wording["no_substance"].at(place.start) or not (is_explicit or _abbreviates(short, name.text)):
        return None
    return Label(place, short, name, defines=True)


def _abbreviates(short: str, name: str) -> bool:
    """A known short form in brackets is more often the solvent, so it must spell the name closely to be redefined."""
    letters, name = "".join(filter(str.isalpha, short.lower())), name.lower()
    if not known_name(short):
        return len(letters) < len(name) / 2 and not LABEL.fullmatch(short) and set(letters) <= set(name)
    stem, remaining = _STEM.search(name), iter(name)
    is_spelled = stem and stem[0][0] == letters[0] and all(letter in remaining for letter in letters)
    return bool(is_spelled) and short.isupper() and short.isalpha() and len(name) <= 8 * len(short)
