"""Tells the line breaks that a page's width forced from those that the writer meant, and joins the first kind."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.annotation import sentences
from engine.annotation.layout import is_heading_line, opens_heading, read_layout
from engine.annotation.measures import EXTENSIVE
from engine.annotation.wording import Wording
from engine.linking.reagents import is_solvent
from engine.spans import Span
from engine.text.offsets import Edit

_NARROWEST_PAGE, _WIDEST_PAGE = 28, 200
_NEIGHBOURS = 5  # lines on each side that show how wide the page is
_FULL = 0.8  # in proportional type, full lines differ this much in their count of characters

_UNFINISHED = re.compile(
    r"(?:[,(\[{/=+×]|\S-|\b(?:of|the|an|and|or|in|into|to|with|was|were|is|are|at|for|by|from|as|on|over|under|then|except|"
    r"using|The|To)|(?<=[a-z] )a)\Z"
)
_CONTINUES = re.compile(
    r"[,;)\]}%°]|\([^()]{0,40}?\d ?(?:[mμk]?g|[mμ]?[lL]|[mμ]?mole?s?)\b|"
    r"(?:of|and|or|in|into|to|with|was|were|at|for|by|from|as|"
    r"acid|ester|salt|ether|(?:di)?hydrochloride)\b(?!-)"
)
_HALF_A_NAME = re.compile(r"(?:yl|ic|ium|hydrogen|[Cc]ompound|[Ee]xample|[Ii]ntermediate|[Ss]tep)\Z")
_FIRST_WORD = re.compile(
    r"(?i)(?:[a-z]{1,4}-)?[a-z]{0,10}(?:eth|prop|but|benz|phen|all)yl|(?:di)?(?:sod|potass|lith|ammon)ium"
)
_LABEL = re.compile(
    r"\((?:[Cc]ompound )?\w[\w-]{0,6}\)(?:[.:,]?$|[.:,]? |[A-Z])|[A-Z]{0,3}-?\d{1,3}[a-z]{0,2}(?:[.:]|$)"
)
_LIST_ITEM = re.compile(r"[-*•>|] |#{1,6} |[-=|]{3}|\d{1,2}[.)] [A-Z][a-z]* [a-z\d]")
_SENTENCE_END = re.compile(r"[.!?:][)\"]?\Z")

_KEEPS_HYPHEN = re.compile(
    r"(?:(?<![A-Za-z])(?:[a-z]|tert|sec|cis|trans|ortho|meta|para|rac|rel|endo|exo|syn|anti|alpha|beta|gamma|meso|"
    r"ice|oven|flame|air|freeze|round|off|two|three|four|one|well|half|pale|light|dark|vacuum|reversed?|thin|high|"
    r"water|self|work|prep|semi|non|co|cross|pre(?=-(?:cool|heat|dr|pack))))-\Z",
    re.IGNORECASE,
)
_AFTER_HYPHEN = re.compile(r"(?:[a-z]|tert|sec|cis|trans)\b|d\d|(?:free|necked|bottom(?:ed)?|dried|cooled|cold|like)\b")
_SYSTEMATIC = re.compile(r"[\d)\]]-[A-Za-z(\[]|[a-z]-[\d(\[]|yl[)\]]")
_AFTER_SUBSTITUENT = re.compile(r"(?:yl|oxy|[mnrd]o)-[a-z]")
_LOCANTS = re.compile(r"[(\[]*[\dNO][\dNORS,']*")
_NAME_END = re.compile(r"(?:[aeiyo]ne|[ai]te|ide|ole?|ile|urea|ic|ium)[,.;]?\Z|[a-z)],\Z")
_NAME_PART = re.compile(
    r"[-(\[]?(?:\d[\d,'H]*-|[a-z]*(?:yl|oxy|amin|amid|anilin|benz|phen|pyr|piper|azol|meth[ay]|eth[aoy]|prop[aiy]|but[ay]|"
    r"acet|carb|sulf|morph|quinol|indol|urea|silan|boron))"
)


def join_wraps(text: str) -> Iterator[Edit]:
    if "\n" not in text.strip():
        return
    wording, places = read_layout(text), sentences.lines(text, Span(0, len(text)))
    lines = [place.of(text) for place in places]
    lengths = [len(line) for line in lines]
    opens = [opens_heading(wording, place.start) or bool(_LIST_ITEM.match(text, place.start)) for place in places]
    runs_on = [
        not _SENTENCE_END.search(line[-2:]) and not is_open and " " in line
        for line, is_open in zip(lines[:-1], opens, strict=False)
    ]
    items = [_is_item(wording, place) for place in places]
    paragraph = places[0]
    for index, (line, following) in enumerate(pairwise(lines)):
        near = slice(max(0, index - _NEIGHBOURS), index + _NEIGHBOURS + 1)
        width = _page_width(lengths[near])
        start, end = places[index].end, places[index + 1].start
        left, right = line.rpartition(" ")[2], following.partition(" ")[0]
        is_full = _NARROWEST_PAGE <= width <= _WIDEST_PAGE and len(line) + 1 + len(right) >= _FULL * width
        # A word wider than the page is cut wherever the line ends.
        is_cut = is_full and len(line) == max(lengths[near]) < len(left + right) and _is_cut_name(left, following)
        if line[0] == "|" or _is_listed(items, index) or _is_listed(items, index + 1):
            joins = False
        elif end - start > 1:  # a page break may fall within a sentence
            joins = bool(_UNFINISHED.search(line[-8:]) and following[0].islower())
        elif _SENTENCE_END.search(line[-2:]):
            is_run_on = is_full and any(runs_on[near]) and not opens[index + 1] and text[paragraph.start] != "#"
            joins = is_run_on or bool(_CONTINUES.match(following))  # "at 80° C." + "for 2 h"
        else:
            joins = is_cut or _is_wrap(wording, paragraph, places[index], places[index + 1], is_full)
        paragraph = Span(paragraph.start if joins else end, places[index + 1].end)
        if not joins:
            continue
        if left.endswith("-") and len(left) > 1 and right not in ("and", "or", "to"):
            yield start - _is_hyphenation(line[-200:], following[:200]), end, ""
        else:
            yield start, end, "" if is_cut or _is_one_word(left[-200:], right[:200]) else " "


def _is_item(wording: Wording, line: Span) -> bool:
    """A notebook's line for one reagent: a name, its amounts and nothing else."""
    last = wording["amount"].at(line.end - 1)
    has_words = any(wording.has(kind, *line) for kind in ("phrase_end", "narrative", "technique"))
    return (
        bool(last and last.field in EXTENSIVE)
        and not _in_brackets(line.of(wording.text))
        and not (has_words or wording["amount"].at(line.start))
    )


def _is_listed(items: list[bool], index: int) -> bool:
    return items[index] and sum(items[max(0, index - 1) : index + 2]) > 1


def _page_width(lengths: list[int]) -> int:
    """Near the longest line. The longest itself may be one name that would not fit."""
    return sorted(lengths, reverse=True)[len(lengths) // 4]


def _is_wrap(wording: Wording, paragraph: Span, above: Span, below: Span, is_full: bool) -> bool:
    line, following = above.of(wording.text), below.of(wording.text)
    if _LIST_ITEM.match(following):
        return False
    if _UNFINISHED.search(line[-8:]) or _CONTINUES.match(following) or (is_full and _ends_in_brackets(line)):
        return True
    if _is_split_name(line, following) or (
        wording.before(above.end, "in|of|for <heading_word>") and following[0].isdigit()
    ):
        return True
    opener = wording.after(below.start, "<opener>")
    if wording.text[paragraph.start] == "#" or (opener and wording.text.startswith(" ", opener.end)):
        return False
    if is_full and wording.after(wording.sentence_at(above.end - 1).start, "<opener> $|_"):
        return not opens_heading(wording, below.start) or line[-1].islower()
    if is_heading_line(wording, paragraph):
        is_one_word = _is_one_word(line[-200:].rpartition(" ")[2], following[:200])
        ends_name = _LABEL.match(following) or is_one_word or wording.after(below.start, "( <cited>")
        if is_one_word and following[0].islower():  # a heading is often set narrower than its text
            return True
        return is_full and bool(ends_name or _HALF_A_NAME.search(line[-14:]) or _is_plain_word(following))
    if opens_heading(wording, below.start):
        return is_full and (line[-1].islower() or line[-1] == ";")  # "as described in the previous" + "Example 4"
    return is_full or (following[0].islower() and wording.has("narrative", paragraph.start, below.end))


def _ends_in_brackets(line: str) -> bool:
    return _in_brackets(line) or line.rfind("(") > line.rfind(")")


def _is_split_name(line: str, following: str) -> bool:
    """An ester's or a salt's words may each fall on a line of their own, however short: "of ethyl" + "(Z)-"."""
    last, (first, _, rest) = line.rpartition(" ")[2], following.partition(" ")
    if last.endswith("acid"):
        return first.rstrip(",.").endswith("amide") or (first.endswith("yl") and rest.startswith("ester"))
    is_first_word = _FIRST_WORD.fullmatch(last) is not None
    return is_first_word and (first[0] in "([" or first[0].islower() or bool(_SYSTEMATIC.search(first)))


def _is_plain_word(line: str) -> bool:
    """Whether the line opens with a word that could not open a sentence."""
    word, space, _ = line.partition(" ")
    return word.isalpha() and word.islower() and (bool(space) or word.endswith(("ide", "ate")))


def _in_brackets(word: str) -> bool:
    return sum(map(word.count, "([{")) > sum(map(word.count, ")]}"))


def _is_cut_name(left: str, following: str) -> bool:
    """Tells a name cut in two from a long name that happens to end or follow a full line."""
    right = following.partition(" ")[0]
    if _in_brackets(left) and _SYSTEMATIC.search(left + right):
        return True
    if _SYSTEMATIC.search(left):
        if left.endswith("yl") and re.match(r"[a-z]+(?:ide|ate)\b", right):  # "sulfonyl chloride"
            return False
        return not (_CONTINUES.match(following) or _NAME_END.search(left[-8:])) or right[0] in ",)]}-"
    return bool(_SYSTEMATIC.search(right) and (right[0] in "-,')]" or _LOCANTS.fullmatch(left)))


def _joins_solvents(line: str, following: str) -> bool:
    """As the hyphen of "ethyl acetate-hexane" does."""
    before, after = line[:-1].replace("(", " ").split(" "), following.replace(",", " ").replace(")", " ").split()
    ends = any(is_solvent(" ".join(before[-count:])) for count in (1, 2))
    return ends and any(is_solvent(" ".join(after[:count]).rstrip(".;")) for count in (1, 2))


def _is_hyphenation(line: str, following: str) -> bool:
    """Whether the typesetter added the hyphen: "tetrahydro-furan", but not "tert-butyl" or "4-bromo"."""
    left, right = line.rpartition(" ")[2], following.partition(" ")[0]
    if not re.fullmatch("[a-z]-[a-z]", left[-2:] + right[0]):
        return False
    if _KEEPS_HYPHEN.search(left[-12:]) or _AFTER_HYPHEN.match(right) or _joins_solvents(line, following):
        return False
    # Some writers put a hyphen after every substituent.
    return not (_AFTER_SUBSTITUENT.search(left[-4:] + right[0]) and len(_AFTER_SUBSTITUENT.findall(left + right)) > 1)


def _is_one_word(left: str, right: str) -> bool:
    """Whether the break fell where no space was."""
    if left[-1] in "([{/" or right[0] in ",;)]}" or (left.isdigit() and re.match(r"-[A-Za-z(\[]", right)):
        return left != "/"
    if re.search(r"(?:^|[-(\[,])[\dNO]\d?[RSa']{0,2},\Z", left[-8:]):
        return bool(re.match(r"(?:[\dNO]\d?[RSa']{0,2},){0,8}[\dNO]\d?[RSa']{0,2}\)?-[A-Za-z(\[\d]", right))
    if not _SYSTEMATIC.search(left):
        return False
    if _in_brackets(left) and left[-1] != ",":
        return bool(re.search(r"[a-z][)\]}]", right)) and not left.startswith("(")
    return right[0] == "-" or bool(
        re.search(r"(?:yl|oxy|[a-z]o|\d-[a-z])[)\]}]\Z", left[-5:]) and _NAME_PART.match(right)
    )
