"""The name in an entry's title. The label after it shows where it ends, however the reader cut it."""

import re

from msgspec.structs import replace

from engine.annotation.titles import title_of
from engine.annotation.wording import Wording
from engine.document import Chemical
from engine.linking.linker import link_names
from engine.reader.detection import placed
from engine.spans import Span

_BOTH_ENANTIOMERS = re.compile(r"(\([\da-fRS,' ]{2,40}\))-? and \([\da-fRS,' ]{2,40}\)(?=-)")
_LETTER = re.compile(r" [A-Z]\d?")


def with_titled_name(wording: Wording, entry: Span, names: list[Chemical]) -> list[Chemical]:
    """A title that cannot be read whole replaces only pieces that could not be read either."""
    title = title_of(wording, entry)
    pieces = [name for name in names if title and name.span.overlaps(title)]
    if not title or any(name.span.holds(title) for name in pieces):
        return names
    written = title.of(wording.text)
    name = _BOTH_ENANTIOMERS.sub(r"rac-\1", written)
    (link,) = link_names([name])
    is_congener = len(pieces) == 1 and _LETTER.fullmatch(wording.text, pieces[0].end, title.end)  # "Taxuspine D"
    is_one_name = link.kind == "unknown" and " and " not in name and (written.count("-") > 2 or is_congener)
    if not link.smiles and not (is_one_name and not any(p.smiles and p.end == title.end for p in pieces)):
        return names
    whole = placed(replace(link, name=link.name if name == written else written), wording.text, title)
    return sorted([whole, *(name for name in names if name not in pieces)], key=lambda name: name.start)
