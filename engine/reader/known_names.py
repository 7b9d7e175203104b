"""Names that the reader may never have seen, found by look-up or by their endings."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from engine.annotation.markers import is_measured
from engine.annotation.wording import Wording
from engine.chemistry.formulas import ELEMENT_NAMES
from engine.linking import complexes, condensed_formulas, identifiers, peptides, reagents, synonyms, trivial_names
from engine.linking.spelling import american
from engine.reader.tags import Scored
from engine.reader.words import bracket_partners, is_balanced
from engine.spans import Span, SpanIndex

_USERS_OWN = 12.0  # in log odds: the user's table beats the reader
_CHUNK = re.compile(r"\S+")
_MOST_WORDS = 6
_SHORTEST_IDENTIFIER = 8  # nothing else counts among the data
_SHORTEST_SURE = 5  # a shorter name may be anything's initials
# The stems of drugs' international non-proprietary names, for those that no table has yet.
_DRUG = re.compile(
    r"[A-Za-z][a-z]{1,16}(?:tinib|fenib|parib|ciclib|coxib|profen|mycin|cillin|vastatin|conazole|prazole"
    r"|olol|[ai]pril|sartan|[aeiou]vir|caine|oxacin|dipine|azepam|lukast|gliptin|gliflozin"
    r"|cycline|taxel|platin|rubicin|triptan|oxetine)"
)
_DECORATED = re.compile(
    r"(?:(?:\([-+±/RS,\d]{1,12}\)|rac|DL|[DL])-)*(?P<name>.{3,}?)(?:·[\d.xn]{0,3}(?:H2O|HCl|HBr|TFA))?"
)
_TRIVIAL = re.compile(r"[A-Za-z][a-z]{3,25}(?:in|ine|ol|one|ene|ose|phen|ide)")


def users_names(text: str, procedure: Span) -> Iterator[Scored]:
    if names := reagents.user_names():
        yield from (
            Scored(Span(*match.span()), _USERS_OWN) for match in _any_of(tuple(names)).finditer(text, *procedure)
        )


@lru_cache(maxsize=1)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    spellings = (f"(?i:{re.escape(name)})" if len(name) > 4 else re.escape(name) for name in longest_first)
    return re.compile(rf"(?<![\w-])(?:{'|'.join(spellings)})(?![\w-])")


@cache
def _first_words() -> frozenset[str]:
    """Of the names that have several."""
    names = [*trivial_names.table(), *(name for row in reagents.shipped_reagents() for name in row.names)]
    return frozenset(name.partition(" ")[0].lower() for name in names if " " in name)


def _trimmed(written: str) -> Span:
    """Without the punctuation and the brackets round it."""
    start, end, partners = 0, len(written), bracket_partners(written)
    while start < end:
        if written[end - 1] in '.,;:"®™' or (written[end - 1] in ")]" and end - 1 not in partners.values()):
            end -= 1
        elif written[start] == '"' or (written[start] in "([" and start not in partners):
            start += 1
        elif partners.get(start) == end - 1 and written[start] == "(":
            start, end = start + 1, end - 1
        else:
            break
    return Span(start, end)


@lru_cache(maxsize=50_000)
def _known_part(written: str) -> Span | None:
    """Where in these words a table, or the rules for formulas, find a name."""
    part = _trimmed(written)
    name = part.of(written)
    if _is_known(name):
        return part
    core = _DECORATED.fullmatch(name) if len(name) < 100 else None
    if core and core["name"] != name and _is_known(core["name"]):
        return part
    # "Chloro-celecoxib" is a compound's name too, though not one that can be read.
    first, _, last = name.rpartition("-")
    if len(last) <= 7 or " " in name or not trivial_names.look_up(last):
        return None
    return part if first.endswith(("o", "yl", "oxy")) or _is_known(first) else None


def _is_known(name: str) -> bool:
    if not any(map(str.isalpha, name)):
        return False
    known = trivial_names.look_up(name)
    # The reagent table's keys ignore brackets, which may be the sentence's.
    if (known and known.is_compound) or (reagents.index().get(name) and is_balanced(name)) or _DRUG.fullmatch(name):
        return True
    is_coded = sum(map(str.isupper, name)) > 1 or not name.replace("-", "").isalpha()
    return is_coded and any(
        read(name) for read in (peptides.read, complexes.read, condensed_formulas.read, identifiers.read)
    )


def _is_meant(wording: Wording, place: Span) -> bool:
    """Whether a name is used as one here. "Lead", "CAN" and "Ar" need their context to show it."""
    name = place.of(wording.text)
    if wording["data"].at(place.start) and not name.startswith("InChI=") and not identifiers.read(name):
        return False
    if wording.has("everyday", *place):  # "poured onto ice"
        return bool(wording.before(place.start, "<dilute> onto|into|on|over to? <amount>? .? of?"))
    is_element = name.lower() in ELEMENT_NAMES
    if not is_element and len(name) >= _SHORTEST_SURE:
        return True
    if is_measured(wording, place.end) or wording.before(place.start, "<amount> .? <brackets>? of <qualifier>*"):
        return True
    if wording.after(place.end, "turnings|dust|powder|metal|atmosphere|balloon|gas") or wording.before(
        place.start, "under"
    ):
        return True
    sentence = wording.sentence_at(place.start)
    is_used = wording.before(place.start, "with|in|of|and|,|$|added|<give>") and wording.has("action", *sentence)
    return bool(is_used) and not is_element and len(name) > 2


def _is_within(place: Span, names: SpanIndex[Span]) -> bool:
    return (holder := names.at(place.start)) is not None and holder.holds(place)


def known_names(wording: Wording, procedure: Span, read: Sequence[Span]) -> Iterator[Span]:
    """The longest known name at each place, unless it lies within one that has been `read` already."""
    text, covered = wording.text, SpanIndex(read)
    chunks = [Span(*match.span()) for match in _CHUNK.finditer(text, *procedure)]
    reached = 0
    for index, chunk in enumerate(chunks):
        if chunk.start < reached or chunk.end - chunk.start > 1_000:
            continue
        word = chunk.of(text)
        may_go_on = _opens_a_name(word) or text.startswith((" Pd", " G"), chunk.end)
        if not may_go_on and (_is_within(chunk, covered) or not _may_be_a_name(word)):
            continue
        if len(word) < _SHORTEST_IDENTIFIER and (data := wording["data"].at(chunk.start)) and data.end >= chunk.end:
            continue
        for last in reversed(chunks[index : index + (_MOST_WORDS if may_go_on else 1)]):
            written = text[chunk.start : last.end]
            part = None if "\n" in written or ", " in written or ". " in written else _known_part(written)
            if part is None and last is chunk and _is_rare_word(word) and not covered.at(chunk.start + 1):
                part = _trimmed(word) if synonyms.look_up(_trimmed(word).of(word)) else None
            if part and (place := part.shifted(chunk.start)) and _is_meant(wording, place):
                reached = place.end
                if not _is_within(place, covered):
                    yield place
                break


@lru_cache(maxsize=20_000)
def _opens_a_name(word: str) -> bool:
    return american(word).lstrip("(").lower() in _first_words() or word.lower() in _first_words()


def _may_be_a_name(word: str) -> bool:
    return any(map(str.isalpha, word)) and (_known_part(word) is not None or _is_rare_word(word))


@lru_cache(maxsize=50_000)
def _is_rare_word(written: str) -> bool:
    """Whether it is worth loading the large synonym table to ask about."""
    word = _trimmed(written).of(written)
    return bool(_TRIVIAL.fullmatch(word)) and not Wording(word)["everyday"].items
