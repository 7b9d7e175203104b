"""The heading, synthesis, work-up and data of a procedure, told apart by their action words."""

import re
from collections.abc import Iterator
from typing import Literal

from engine.document import Section
from engine.reading import layout
from engine.spans import Span

_Kind = Literal["heading", "synthesis", "work_up", "data"]

_WORK_UP_ACTION = re.compile(
    r"\b(?:concentrat(?:ed|ing|e\b|ion(?! of \d))|evaporat\w+|(?<![-\w])(?<!oven )(?<!flame )dri?(?:ed|ying)(?= (?:over|with|on|in|under|at|and|\())|"
    r"extract(?:ed|ing|ion)|filt(?:ered|ering|rated|ration)|partition\w*|precipitated|purifi\w+|recovered|"
    r"remov(?:ed|al|ing)|wash(?:ed|ing)|quench\w*|diluted|poured|worked up|work-?up|chromatograph\w+|"
    r"(?:re)?crystalli[sz]\w+|triturat\w+|separated|collected|distilled off|acidified|basified|neutrali[sz]ed)\b",
    re.IGNORECASE,
)
_REACTION_ACTION = re.compile(
    r"\b(?:stir\w*|heat\w*|reflux\w*|react(?:ed|ing)?|irradiat\w+|hydrogenated|shaken|agitated|warm\w*|kept|left|"
    r"allowed|maintained|treated|added)\b",
    re.IGNORECASE,
)
_BODY_START = re.compile(
    r"(?<![\w-])(?:To|Into|In|Under|At|An?(?= [a-z\d])|The|This|After|Following|Using|According|Analogously|Starting|"
    r"By|From|Prepared|Add|Dissolve)(?= )"
)


def find_sections(text: str, procedure: Span) -> list[Section]:
    """Sections in order, which together cover the procedure."""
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
    kind: _Kind = "synthesis"
    has_reacted = has_result = False
    for sentence in layout.sentences(text, Span(body, procedure.end)):
        words = sentence.of(text)
        has_verb = layout.VERB.search(words)
        if layout.DATA.match(words) or (kind == "data" and not has_verb):
            kind = "data"
        elif has_result and _opens_step(words):
            kind, has_result, has_reacted = "synthesis", False, False
        elif kind == "data" and _WORK_UP_ACTION.search(words):
            kind = "work_up"
        if kind == "synthesis" and (cut := _work_up_start(words, has_reacted)) is not None:
            for before in layout.lines(text, Span(sentence.start, sentence.start + cut)):
                yield kind, before
            kind, sentence = "work_up", Span(sentence.start + cut, sentence.end)
        has_reacted = has_reacted or bool(_REACTION_ACTION.search(words))
        has_result = has_result or bool(layout.RESULT.search(words) and has_reacted and kind != "synthesis")
        yield kind, sentence


def _opens_step(sentence: str) -> bool:
    if layout.NUMBERED_HEADING.match(sentence) or layout.TITLE.match(sentence):
        return True
    return "mol" in sentence and bool(_REACTION_ACTION.search(sentence)) and not _WORK_UP_ACTION.search(sentence)


def _work_up_start(sentence: str, has_reacted: bool) -> int | None:
    """The start of the clause with the first work-up action. Nothing is worked up before it has reacted."""
    for action in _WORK_UP_ACTION.finditer(sentence):
        reacting = [match.end() for match in _REACTION_ACTION.finditer(sentence, 0, action.start())]
        if not reacting and has_reacted:
            return 0
        if reacting:
            joint = re.compile(r"(?:[,;]|\band|\bthen|\bbefore) (?=\S)").search(sentence, reacting[-1], action.start())
            return joint.end() if joint else 0
    return None


def _body_start(text: str, procedure: Span) -> int:
    """Where the heading ends: at a line break, or where the first sentence seems to begin on the heading's line."""
    for sentence in layout.sentences(text, procedure):
        words = sentence.of(text)
        signs = [match.start() for sign in (layout.VERB, layout.AMOUNT, layout.DATA) if (match := sign.search(words))]
        if not signs and layout.is_heading(words):
            continue
        first_sign = min(signs, default=len(words))
        if opener := _BODY_START.search(words, 0, first_sign):
            return sentence.start + opener.start()
        if heading := layout.NUMBERED_HEADING.match(words) or layout.TITLE.match(words):
            return sentence.start + _after_title(words, heading.end(), first_sign)
        return sentence.start
    return procedure.end


def _after_title(words: str, title_start: int, first_sign: int) -> int:
    """With nothing to mark the end of the title, the body starts at the name or number that the first amount follows."""
    last_words = list(re.compile(r"(?<= )[^ ]+").finditer(words, title_start, first_sign + 1))
    for word in reversed(last_words[1:]):
        opens_name = re.match(r"(?:[\d(\[][^ ]*?-[(\[]*|[a-z]{1,4}-)?[A-Z][a-z]{2}", word[0])
        if opens_name or (word.end() > first_sign and word[0][0].isdigit()):
            return word.start()
    names = [word for word in last_words if len(word[0]) > 5]
    return names[-1].start() if len(names) > 1 else 0
