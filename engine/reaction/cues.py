"""The wording that marks a chemical as a product."""

import re
from typing import Literal

from engine.chemistry.profiles import environments, is_organic, is_same
from engine.document import Chemical
from engine.reaction.passage import ALIAS, NAME, Passage, is_vague
from engine.reaction.phases import DATA, WORK_UP_VERB, is_added, is_only_cited, is_work_up_material
from engine.reaction.quantities import Reading
from engine.spans import Span

# A "heading" or a compound that "was prepared" comes before its inputs; one that was "obtained" comes after them.
Cue = Literal["heading", "prepared", "obtained"]

_GIVES = re.compile(
    r"\b(?:g[ia]ve[sn]?|giving|afford\w*|yield(?:s|ed|ing)?|obtain(?:s|ing)?|provid\w+|furnish\w*|deliver\w*"
    r"|produc(?:e|es|ed|ing)|leav(?:e|es|ing)|left|form(?:s|ing)|generat(?:e|es|ed|ing)|precipitates|deposit(?:s|ed)"
    r"|to (?:form|prepare|get|collect|isolate|recover|synthesi[sz]e|make)|result(?:s|ed|ing) in|le(?:d|ads?|ading) to"
    r"|(?:conver(?:ted|sion)|transformed)(?: [^.;]{0,90}?)? (?:in)?to"
    r"|(?:there|thus|thereby|one|we)\b[\w ,]{0,30}? (?:obtained|prepared|formed|isolated|produced|results?|remain\w*)"
    r"|(?:is|are|was|were) (?:thus )?obtained(?=[ :,]+$)|obtained(?: is| was)?(?= (?:the )?$)"
    r"|(?:(?:product|residue|solid|compound|material)(?: obtained)?|which|that) (?:is|was)(?= $)"
    r"|(?:react|reduc|oxidi[sz]|hydroly[sz]|cycli[sz]|hydrogenat|saponifi|esterifi|purifi|\w{2,12}ylat)ed"
    r"(?: (?:with|by|as|in|according)\b(?:(?!added|and )[^.;,]){0,60}?)? (?:in)?to(?= (?:the )?$)|crystalli[sz]es to"
    r"|(?:prepared|obtained)(?: \w+ly)?(?: was| were| is| are|(?=:))(?=:? $)|(?:separates|precipitates) is"
    r"|identified (?:\w+ ){0,3}as|consist\w+ of|(?:shown|found|proved) to be)\b",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\([^()]*\)")
_ASIDE = re.compile(
    r", (?:after|upon|on|following|in|as)\b[^,]*,|\bin [^,]{0,25}(?:yield|manner|way)\b|\bby weight\b"
    r"|\b(?:on|upon|by) (?:\w+ )?\w+(?:ing|tion)\b"
)
_INTERRUPTS = re.compile(
    rf"{NAME}|\(.|\b(?:with|from|using|by|on|over|into|to|which|was|were|is|are|at|under|for|and|when|that)\b"
    r"|\bin (?!all|total|the form)"
)
_YIELD_OF = re.compile(r"\b(?:yield|conversion)\)?(?: (?:is|was) [\d.]+ ?%)? (?:of|to) (?:[\w-]+ ){0,3}$")
_CALLED_PRODUCT = re.compile(
    r"\b(?:desired|residual|precipitated|expected|precipitate|product,?|formed|residue of) \(?$"
)
_IS_A_SOURCE = re.compile(r"\b(?:from|with|using|in|of Example \w+ for) (?:the )?$")

_DESCRIBED = (
    rf"(?: in {NAME})?(?:,? (?:as(?! described)|in the form of|melting|boiling|which (?:melt|boil)|having|of [mb]"
    rf"|with an? [mb]|[mb]\.? ?p)[^{NAME};]{{0,90}}?)?"
)
_IS = r"[ ,]*(?:is|was|are|were|ha[sd] been|can be|could be|may be|being) (?:\w+ly |thus |then |also |so |thereby )?"
_IS_PREPARED = re.compile(rf"{_DESCRIBED}{_IS}(?:prepared|synthesi[sz]ed|made)\b")
_IS_OBTAINED = re.compile(
    rf"{_DESCRIBED}(?:{_IS}(?:obtained|isolated|collected|produced|formed|afforded|yielded|given|the product)|"
    r"[ ,]*(?:slowly )?"
    r"(?:precipitate[sd]|crystalli[sz]e[sd]|separate[sd] (?:out|as)|results|remains? as))\b"
)
_SO_FORMED = re.compile(
    r",? (?:(?:thus|so) (?:obtained|prepared)|(?:thus |so |which )?(?:formed|produced)"
    r"|obtained (?:after|melts|has))\b"
)
_IS_TAKEN_OUT = re.compile(rf"{_IS}(?:recovered|separated|filtered|(?:re)?crystalli[sz]ed|purified|precipitated)\b")
_FORM = "(?:solid|oil|powder|crystals|needles|foam|gum|liquid)"
_CHARACTERISED = re.compile(
    rf"[ ,;:.(]{{0,4}}(?:\[\d+\][ .:,]*)?(?:as (?:an? )?(?:[\w-]+,? ){{0,4}}{_FORM}|yield\b|1H[ -]?NMR"
    r"|(?:of |having an? |with an? )?(?:[mb]\.? ?p\b|melt(?:ing|s)|boiling (?:point|at))"
    rf"|(?:(?!and |of |with |then |the |in )[\w-]+ ){{1,3}}{_FORM}(?:[,;.:]| \(\d[^)]*%))",
    re.IGNORECASE,
)
_OPENS_ENTRY = re.compile(rf"(?:^|[;:])[\s\d.(){ALIAS}]*(?:(?:[Tt]he|[Cc]rude|[Pp]ure|[a-z]\)) )*$")
_JOINS = re.compile(rf"{_DESCRIBED}[ ,;]*(?:and|along with|together with|as well as|followed by) (?:the )?")

_LEADS_TO_HEADING = re.compile(
    r"(?:(?i:(?:synthes[ie]s|preparation|production|formation|data|characteri[sz]ation|procedure|isolation) (?:of|for)"
    rf"(?: the)?(?: compound)?)|^|{ALIAS} \(|[.:\n)\]\d•·*{ALIAS}-]|\b[B-Z]|\d[a-z](?:[-,][a-z])?"
    r"|\b(?!From|With|Then|Next|Into|Crude|Solid|\w+(?:ed|ing|ous)\b)[A-Z]\w{3,})\s*$"
)
_FOLLOWS_HEADING = re.compile(
    rf"(?:,? ?{ALIAS}+)?(?:,? ?\d{{1,3}}[a-z]{{0,2}}\b)?,?\s*(?:$|[.:;\n%\[]|\((?![\d.]+ ?(?:%|[mgM]\w*[ ,)])))"
    rf"|(?:,? ?{ALIAS}+)?\s*[A-Z\d{NAME}]| (?:hydrochloride|salt)\b"
)
_TITLE = re.compile(
    r"\b(?:Synthes[ie]s|Preparation|SYNTHESIS|PREPARATION) (?i:of) (?:(?!from|with|and|by)[a-z]+ ){0,3}$"
)
_TELLS_OF_A_REACTION = re.compile(
    rf"\b(?:was|were|is|are|gave|gives?|afford\w+|yield(?:s|ed)|provid\w+)\b|^,? (?:and )?{NAME}"
)
_AIM = re.compile(
    r"(?:^To (?:prepare|make|obtain)|(?:illustrat|describ|demonstrat)es the (?:synthesis|preparation) of) $"
)
_DESCRIBES = re.compile(rf"\b(?:{_FORM}|[Yy]ield)\b")
_NARRATIVE = re.compile(r"\b(?:was|were|is|are)\b")
_LONGEST_PREAMBLE = 600


def _follows_giving(before: str) -> bool:
    verbs = list(_GIVES.finditer(before))
    if not verbs:
        return False
    gap = _ASIDE.sub("", _BRACKETED.sub("", before[verbs[-1].end() :]))
    return len(gap.split()) <= 12 and not _INTERRUPTS.search(gap)


def _is_heading(passage: Passage, reading: Reading, chemical: Chemical) -> bool:
    start = passage.span.start
    if chemical.start - start > _LONGEST_PREAMBLE or _NARRATIVE.search(passage.masked, start, chemical.start):
        return False
    if reading.has(chemical, "grams", "millilitres", "millimoles", "parts") and not reading.has(chemical, "percent"):
        return False
    before = passage.masked[max(start, chemical.start - 50) : chemical.start]
    if _TITLE.search(before):
        return True
    if not _LEADS_TO_HEADING.search(before):
        return False
    end = reading.extent[chemical.span].end
    rest = passage.masked[end : passage.sentence_at(end).end]
    is_entry = not _TELLS_OF_A_REACTION.search(rest) and (DATA.search(passage.after(end)) or _DESCRIBES.search(rest))
    return bool(is_entry or _FOLLOWS_HEADING.match(passage.after(end, 40)))


def product_cue(passage: Passage, reading: Reading, chemical: Chemical, *, after_inputs: bool) -> Cue | None:
    if chemical.span in reading.asides or chemical.kind in ("material", "mixture"):
        return None
    start, end = reading.extent[chemical.span]
    before, after = passage.before(start, 200), passage.after(end)
    is_weighed = reading.has(chemical, "grams")
    is_common = is_work_up_material(chemical) or (chemical.smiles and not is_organic(chemical.smiles))
    if is_common and not is_weighed:
        return None
    if not after_inputs and _AIM.search(before[-50:]):
        return "prepared"
    if _follows_giving(before) or _YIELD_OF.search(passage.before(chemical.start, 50)):
        return "obtained"
    if is_common:
        return None
    if not after_inputs and _is_heading(passage, reading, chemical):
        return "heading"
    if (
        passage.text.endswith(("product, ", "title compound, "), 0, start)
        and not is_vague(chemical)
        and not is_added(passage, start, end)
    ):
        return "obtained"
    if not _IS_A_SOURCE.search(before[-40:]):
        clause = _BRACKETED.sub("", after[: passage.sentence_at(end).end - end])
        if _IS_PREPARED.match(clause):
            return "prepared"
        if _IS_OBTAINED.match(clause):
            return "obtained" if after_inputs else "prepared"
    if after_inputs and _SO_FORMED.match(after):
        return "obtained"
    if not _CHARACTERISED.match(after) or chemical.span in reading.bystanders:
        return None
    is_result = after_inputs and is_weighed and not is_added(passage, start, end)
    return "obtained" if is_result or _OPENS_ENTRY.search(before[-40:]) else None


def is_coproduct(passage: Passage, reading: Reading, product: Chemical, chemical: Chemical) -> bool:
    """The B of "gave A (2 g) and B (0.3 g)"."""
    gap = Span(reading.extent[product.span].end, reading.extent[chemical.span].start)
    return (
        reading.has(chemical, "grams")
        and 0 < gap.end - gap.start < 120
        and bool(_JOINS.fullmatch(passage.masked, *gap))
    )


def _is_new_and_built_from(reading: Reading, chemical: Chemical, earlier: list[Chemical]) -> bool:
    # A product is often named twice in a row, so only a measured or distant namesake shows that it is not new.
    if any(is_same(chemical, c) for c in earlier if reading.owned[c.span] or c.start < chemical.start - 250):
        return False
    own = environments(chemical.smiles)
    return len(own.difference(*(environments(other.smiles) for other in earlier))) <= 0.6 * len(own)


def named_without_a_cue(passage: Passage, reading: Reading, span: Span) -> Chemical | None:
    """A new compound, built from the earlier ones, that is named in the work-up or just before its data."""
    chemicals = passage.within(span)
    for index in range(len(chemicals) - 1, 0, -1):
        chemical = chemicals[index]
        if chemical.role or is_vague(chemical) or not is_organic(chemical.smiles):
            continue
        start, end = reading.extent[chemical.span]
        is_taken_out = _IS_TAKEN_OUT.match(passage.after(end))
        is_late = (
            is_taken_out
            or WORK_UP_VERB.search(passage.masked, chemicals[0].end, min(end + 40, span.end))
            or DATA.search(passage.after(end, 50).partition(NAME)[0])
            or _CALLED_PRODUCT.search(passage.before(start, 20))
        )
        is_put_in = reading.has(chemical, "millilitres", "equivalents") or (
            is_added(passage, start, end) and not is_taken_out
        )
        if not is_late or is_put_in or is_only_cited(passage, start):
            continue
        if _is_new_and_built_from(reading, chemical, chemicals[:index]):
            return chemical
    return None
