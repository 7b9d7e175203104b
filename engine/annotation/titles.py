"""Titles that open an entry, told before names are known. They often run in: "... 280.0638. Phenol (7a). Oil"."""

from engine.annotation.layout import is_heading_line
from engine.annotation.markers import LABEL, is_measured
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
    ends = [word for word in words if word.endswith(_NAME_ENDINGS) and len(word) > 2]
    return bool(ends) and ("-" in words or any(len(word) > 9 or word == "acid" for word in ends))


def _label_after_name(wording: Wording, sentence: Span) -> Span | None:
    """The first brackets that follow a space and open with a label."""
    text = wording.text
    for pair in wording["brackets"].within(sentence.start + 1, min(sentence.end, sentence.start + _LONGEST_TITLE)):
        cited, bare = wording["cited"].at(pair.start + 1), LABEL.match(text, pair.start + 1)
        end = cited.end if cited and cited.is_compound else bare.end() if bare else pair.start
        is_closed = text[pair.start] == "(" and text[end : end + 1] in ");," and not text.startswith("-", pair.end)
        if is_closed and text[pair.start - 1] == " " and pair.end - pair.start < 40:
            return pair
    return None


def opens_with_labelled_name(wording: Wording, sentence: Span) -> bool:
    """Not so where the compound is the first thing to be put in."""
    label = _label_after_name(wording, sentence)
    if not label or not is_heading_line(wording, Span(sentence.start, label.start)) or is_measured(wording, label.end):
        return False
    title = Span(sentence.start, label.start)
    if wording.has("action", *title) or any(not a.may_be_label for a in wording["amount"].within(*label)):
        return False
    if wording.after(label.end, "<be> <adverb>? <made>"):
        return True
    following = wording.text[wording.next_start(label.end) :][:1]
    is_title = following.isupper() or wording.after(label.end, "$|.|:|;|<amount>|<data_opening>|<yield>")
    is_described = wording.after(label.end, ",? _|-? _|-? _|-? _? <form>") and not wording.after(label.end, "<be>")
    return bool(is_title or is_described) and (has_a_name(wording, title) or len(wording.between(*title)) < 4)


def is_bare_name(wording: Wording, sentence: Span) -> bool:
    """A name that stands by itself, or before a colon."""
    colon = wording.text.find(": ", sentence.start, min(sentence.end, sentence.start + _LONGEST_TITLE))
    title = Span(sentence.start, colon) if colon >= 0 else sentence
    is_other = any(wording.has(kind, *title) for kind in ("form", "action", "technique", "yield", "formula"))
    return not is_other and is_heading_line(wording, title) and has_a_name(wording, title)


def title_of(wording: Wording, entry: Span) -> Span | None:
    """The name before the label with which an entry opens."""
    for sentence in wording.sentences.within(*entry)[:4]:
        lead = wording.after(sentence.start, "<marker>|<title>|.|:* the?")
        named = Span(wording.next_start(lead.end if lead else sentence.start), sentence.end)
        if named.start < named.end and opens_with_labelled_name(wording, named):
            label = _label_after_name(wording, named)
            return Span(named.start, label.start - 1) if label else None
        if wording.has("narrative", *sentence) or wording.has("data_opening", *sentence):
            break
    return None


def label_of(wording: Wording, subject: Span) -> str:
    """The label after an entry's name, or else the code that stands in the name's place."""
    opening = wording.after(subject.end, "(") if wording.text.startswith(" (", subject.end) else None
    start = opening.end if opening else subject.start
    cited, bare = wording["cited"].at(start), LABEL.match(wording.text, start)
    return str(cited.key) if cited else bare[0] if bare else ""
