"""The heading, synthesis, work-up and data of a procedure, told apart by their action words."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from engine.annotation import actions, layout
from engine.document import Section
from engine.spans import Span

_Kind = Literal["heading", "synthesis", "work_up", "data"]

_BODY_START = re.compile(
    r"(?<![\w-])(?:To|Into|In|Under|At|An?(?= [a-z\d])|The|This|After|Following|Using|According|Analogously|Starting|"
    r"By|From|Prepared|Add|Dissolve)(?= )"
)
_JOINT = re.compile(r"(?:[,;](?: and)?(?: then)?|\band(?: then)?|\bthen|\bbefore) (?=\S)")
_QUENCH = re.compile(
    r"\b(?:[Ww]ater|H2O|[Ii]ce|[Bb]rine|[Ss]at(?:urated|d)?|[Aa]q(?:ueous)?|EtOAc|[Ee]thyl acetate|ether|HCl|"
    r"hydrochloric|"
    r"[Dd]ichloromethane|DCM|[Cc]hloroform|[Mm]ethanol|MeOH|[Hh]e(?:x|pt)anes?)\b"
)
_LOOK_AHEAD = 4  # sentences


def find_sections(text: str, procedure: Span) -> list[Section]:
    """Sections in order, which together cover the procedure. Each further step starts a new synthesis."""
    sections: list[Section] = []
    for kind, span in _labelled_sentences(text, procedure):
        if sections and sections[-1].kind == kind:
            span = Span(sections.pop().span.start, span.end)
        sections.append(Section(kind, span))
    return sections


def _labelled_sentences(text: str, procedure: Span) -> Iterator[tuple[_Kind, Span]]:
    body = _body_start(text, procedure)
    for line in layout.lines(text, Span(procedure.start, body)):
        yield "heading", line
    places = list(layout.sentences(text, Span(body, procedure.end)))
    sentences = [place.of(text) for place in places]
    kind: _Kind = "synthesis"
    has_reacted = False
    for index, (place, words) in enumerate(zip(places, sentences, strict=True)):
        ahead = sentences[index + 1 : index + 1 + _LOOK_AHEAD]
        if layout.DATA.match(words) or (kind == "data" and not layout.VERB.search(words)):
            kind = "data"
        elif kind != "synthesis" and (layout.NUMBERED_HEADING.match(words) or layout.TITLE.match(words)):
            kind, has_reacted = "synthesis", False
            if (start := _body_start(text, place)) > place.start:
                yield "heading", next(layout.lines(text, Span(place.start, start)))
                place, words = Span(start, place.end), text[start : place.end]
        elif kind != "synthesis" and _starts_reaction([words, *ahead]):
            kind, has_reacted = "synthesis", False
        elif kind == "data" and actions.WORK_UP.search(words):
            kind = "work_up"
        if kind == "synthesis" and (cut := _work_up_start(words, ahead, has_reacted)) is not None:
            for before in layout.lines(text, Span(place.start, place.start + cut)):
                yield kind, before
            kind, place = "work_up", Span(place.start + cut, place.end)
        has_reacted = has_reacted or bool(actions.REACT.search(words))
        if words:
            yield kind, place


def _before_work_up(sentences: Sequence[str]) -> str:
    return actions.WORK_UP.split(" ".join(sentences), maxsplit=1)[0]


def _starts_reaction(sentences: Sequence[str]) -> bool:
    """Whether a measured reagent goes in and is left to react before anything more is worked up."""
    words = _before_work_up(sentences)
    reagent = actions.MOLES.search(words)
    return bool(reagent and (layout.AMOUNT.search(words, 0, len(sentences[0])) and actions.REACT.search(words)))


def _work_up_start(sentence: str, ahead: Sequence[str], has_reacted: bool) -> int | None:
    """The start of the clause that quenches or works up. Nothing is worked up before it has reacted."""
    reacting = actions.REACT.search(sentence)
    if not has_reacted and not reacting:
        return None
    joints = [match.end() for match in _JOINT.finditer(sentence) if not _in_brackets(sentence, match.start())]
    for start, end in zip([0, *joints], [*joints, len(sentence)], strict=True):
        if not has_reacted and reacting and end <= reacting.end():
            continue
        rest = [sentence[start:], *ahead]
        action = actions.WORK_UP.search(sentence, start)
        if action and action.start() < end:
            after = [sentence[action.end() :], *ahead]
            if action[0].lower() not in ("diluted", "poured", "adjusted") or not _starts_reaction(after):
                return start
        elif (has_reacted or (reacting and reacting.end() <= start)) and _is_quench(sentence[start:end], rest):
            return start
    return None


def _in_brackets(sentence: str, offset: int) -> bool:
    return sentence.rfind("(", 0, offset) > sentence.rfind(")", 0, offset)


def _is_quench(clause: str, rest: Sequence[str]) -> bool:
    """Water or a solvent is added, and then nothing is measured in moles or heated."""
    if not _QUENCH.search(clause) or not actions.ADD.search(rest[0]):
        return False
    words = _before_work_up(rest)
    is_heated = re.search(r"\b(?:heat|reflux|overnight)", words)
    return len(words) < sum(map(len, rest)) and not actions.MOLES.search(words) and not is_heated


def _body_start(text: str, within: Span) -> int:
    """Where the heading ends: at a line break, or where the first sentence seems to begin on the heading's line."""
    for sentence in layout.sentences(text, within):
        words = sentence.of(text)
        if layout.is_heading(words):
            continue
        signs = [match.start() for sign in (layout.VERB, layout.AMOUNT, layout.DATA) if (match := sign.search(words))]
        first_sign = min(signs, default=len(words))
        if opener := _BODY_START.search(words, 0, first_sign):
            return sentence.start + opener.start()
        if heading := layout.NUMBERED_HEADING.match(words) or layout.TITLE.match(words):
            return sentence.start + _after_title(words, heading.end(), first_sign)
        return sentence.start
    return within.end


def _after_title(words: str, title_start: int, first_sign: int) -> int:
    """Where nothing marks the title's end, the body starts at the name or number before the first amount."""
    last_words = list(re.compile(r"(?<= )[^ ]+").finditer(words, title_start, first_sign + 1))
    for word in reversed(last_words[1:]):
        opens_name = re.match(r"(?:[\d(\[][^ ]{0,30}?-[(\[]*|[a-z]{1,4}-)?[A-Z][a-z]{2}", word[0])
        if opens_name or (word.end() > first_sign and word[0][0].isdigit()):
            return word.start()
    names = [word for word in last_words if len(word[0]) > 5]
    return names[-1].start() if len(names) > 1 else 0
