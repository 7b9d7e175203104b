"""Titles that open an entry, told before names are known. They often run in: "... 280.0638. Phenol (7a). Oil"."""

from engine.annotation.layout import is_heading_line
from engine.annotation.markers import LABEL
from engine.annotation.wording import Wording
from engine.spans import Span

_NAME_ENDINGS = (
    *("ide", "ate", "one", "ol", "ole", "ine", "ile", "ene", "ane", "yde", "urea", "ium", "phenyl", "oxime"),
    *("an", "in", "acid", "ester", "ether", "salt"),
)
_LONGEST_TITLE = 400


def has_a_name(wording: Wording, span: Span) -> bool:
    """Whether it has a word that ends as the names of compounds do, in a text that is built like one."""
    words = wording.between(*span)
    ends = [word for word in words if word.endswith(_NAME_ENDINGS) and word not in ("in", "an")]
    return bool(ends) and ("-" in words or any(len(word) > 9 or word == "acid" for word in ends))


def _label_after_name(wording: Wording, sentence: Span) -> Span | None:
    """The first label after a word, with its brackets if it has any."""
    text = wording.text
    for place in wording.tokens_in(Span(sentence.start + 1, min(sentence.end, sentence.start + _LONGEST_TITLE))):
        start, pair = place.start, wording["brackets"].at(place.start)
        ends_name = wording.word_before(start).endswith(_NAME_ENDINGS) or wording.word_before(start) == ","
        if pair and pair.start == start and text[start] == "(" and (text[start - 1] == " " or ends_name):
            cited, bare = wording["cited"].at(start + 1), LABEL.match(text, start + 1)
            end = cited.end if cited and cited.is_compound else bare.end() if bare else start
            goes_on = text.startswith("-", pair.end) or text[pair.end : pair.end + 1].islower()
            if text[end : end + 1] in ");," and not goes_on and pair.end - start < 40:
                return pair
        elif not pair and ends_name and text[start - 1] == " " and (bare := LABEL.match(text, start)):
            measure = wording["amount"].at(start)
            if not (measure and not measure.may_be_label) and not text.startswith(",", bare.end()):
                return Span(*bare.span())
        elif wording["narrative"].at(start):
            break
    return None


def _named_before(wording: Wording, start: int, label: Span) -> Span:
    return Span(start, start + len(wording.text[start : label.start].rstrip(" ,")))


def opens_with_labelled_name(wording: Wording, sentence: Span) -> bool:
    """Not so where the compound is the first thing to be put in."""
    if not (label := _label_after_name(wording, sentence)):
        return False
    title = _named_before(wording, sentence.start, label)
    if not is_heading_line(wording, title) or any(wording.has(kind, *title) for kind in ("action", "technique")):
        return False
    end = (wording.after(label.end, "<brackets>*") or label).end  # a citation, or a second name
    if wording.after(end, ", <amount>") or any(not a.may_be_label for a in wording["amount"].within(label.start, end)):
        return False
    is_bracketed = wording.text[label.start] == "("
    if wording.after(end, "<be> <adverb>? <made>"):
        return is_bracketed or has_a_name(wording, title)
    following = wording.text[wording.next_start(end) :][:1]
    is_title = following.isupper() or wording.after(end, "$|.|:|;|<amount>|<data_opening>|<yield>")
    is_described = wording.after(end, ",? _|-? _|-? _|-? _? <form>") and not wording.after(end, "<be>")
    is_name = has_a_name(wording, title) or (is_bracketed and len(wording.between(*title)) < 4)
    return bool(is_title or is_described) and is_name


def is_bare_name(wording: Wording, sentence: Span) -> bool:
    """A name that stands by itself, or before a colon."""
    colon = wording.text.find(": ", sentence.start, min(sentence.end, sentence.start + _LONGEST_TITLE))
    title = Span(sentence.start, colon) if colon >= 0 else sentence
    if LABEL.fullmatch(wording.text, *title) and colon >= 0:  # "TC10: phenol."
        title = Span(colon + 2, sentence.end)
    is_other = any(wording.has(kind, *title) for kind in ("form", "action", "technique", "yield", "formula"))
    return not is_other and is_heading_line(wording, title) and has_a_name(wording, title)


def title_of(wording: Wording, entry: Span) -> Span | None:
    """The name before the label with which an entry opens."""
    for sentence in wording.sentences.within(*entry)[:4]:
        lead = wording.after(sentence.start, "<marker>|<title>|.|:* the?")
        named = Span(wording.next_start(lead.end if lead else sentence.start), sentence.end)
        if named.start < named.end and opens_with_labelled_name(wording, named):
            label = _label_after_name(wording, named)
            return _named_before(wording, named.start, label) if label else None
        if wording.has("narrative", *sentence) or wording.has("data_opening", *sentence):
            break
    return None


def label_of(wording: Wording, subject: Span) -> str:
    """The label after an entry's name, or else the code that stands in the name's place."""
    following = wording.next_start((wording.after(subject.end, ",|(?") or subject).end)
    is_followed = "\n" not in wording.text[subject.end : following + 1] and LABEL.match(wording.text, following)
    start = following if is_followed or wording.text.startswith(" (", subject.end) else subject.start
    cited, bare = wording["cited"].at(start), LABEL.match(wording.text, start)
    return str(cited.key) if cited else bare[0] if bare else ""
