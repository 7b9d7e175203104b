"""The wording that presents a substance, or a mass and a yield, as what a reaction gave."""

from collections.abc import Sequence

from engine.annotation.substances import Cue, Run, Substance, is_identifier_line, is_vague
from engine.annotation.wording import ALIAS, NAME, Wording
from engine.spans import Span

# Between "gave" and a name, any of these shows that the name is not what was given.
_INTERRUPTIONS = frozenset(
    f"{NAME} with from using by on over into to which was were is are at under for and when that in".split()
)
_LONGEST_GAP = 12


def mark_cues(wording: Wording, substances: Sequence[Substance]) -> None:
    """Also marks the bystanders, since what counts as a result depends on whether anything has been put in."""
    has_inputs, last_product = False, None
    for substance in substances:
        substance.is_bystander = _is_bystander(wording, substance)
        is_named_only = substance.is_aside or (has_inputs and is_identifier_line(wording, substance))
        if not is_named_only and substance.chemical.kind not in ("material", "mixture"):
            is_heading = substance.cue and not (has_inputs and _cue(wording, substance, has_inputs))
            substance.cue = substance.cue if is_heading else _cue(wording, substance, has_inputs)
        if substance.cue != "heading" and substance.is_read_as("input", "work_up", surely=True):
            substance.cue = None
        if last_product and _is_coproduct(wording, last_product, substance):
            substance.cue, substance.is_coproduct = "obtained", True
        last_product = substance if substance.cue == "obtained" else last_product
        has_inputs |= substance.cue == "obtained" or not (substance.cue or substance.is_bystander)


def _is_bystander(wording: Wording, substance: Substance) -> bool:
    """Whether it is named in the data, in a bath, as what is taken away, or as what something else replaces."""
    start, end = substance.extent
    if substance.is_aside or is_only_cited(wording, start) or wording.after(substance.end, f"-|/|{NAME}* <cooler>"):
        return True
    if wording.before(start, "as a|an|the|its|their _? -?") and wording["salt_word"].at(substance.end - 1):
        return True
    if substance.use in ("electrode", "reactor", "labware", "eluent"):
        return True
    if substance.has("grams", "millimoles"):
        return False
    if (
        is_identifier_line(wording, substance)
        or wording.after(end, "<be> <bought>")
        or wording.word_after(end) == "form"
    ):
        return True
    if not substance.quantities and wording.has("instrument", *wording.sentence_at(start)):
        return True
    if wording.before(start, f"<form> (|,? from {NAME}|/|-|and*") and substance.chemical.role == "solvent":
        return True
    technique = wording["technique"].last_until(start)
    is_data = wording["data"].at(start) or (
        technique
        and technique.start >= max(wording.sentence_at(start).start, start - 60)
        and wording["data_opening"].overlapping(technique)
    )
    is_taken_away = wording.after(
        end, "layer|layers|phase|phases|extract|extracts|washings|fraction|fractions|evolution"
    )
    is_taken_away = is_taken_away or wording.after(end, "_? <be> then? <evaporate>|filtered|separated|evolved")
    return bool(is_data or is_taken_away or wording.after(end, "as the|an? <eluent>"))


def is_only_cited(wording: Wording, start: int) -> bool:
    """Whether the name here belongs to another procedure, or is what something else replaces."""
    if wording.before(start, "<only_cited>|<failure> the|any?") or wording.before(start, "<cited> for the?"):
        return True
    if wording.before(start, "example <number> the?"):
        return True
    return is_replaced(wording, start)


def is_replaced(wording: Wording, start: int) -> bool:
    """The Y of "X in place of Y", "substituting X for Y" and "Y was replaced by X"."""
    name = wording.after(start, f"{NAME} {ALIAS}|(|)|<brackets>*")
    if wording.before(start, "<replaced> the?") or (name and wording.after(name.end, "<be> replaced")):
        return True
    verb = wording["replace"].last_until(start) if wording.before(start, "for the?") else None
    return bool(verb and start - verb.end < 170 and NAME in wording.between(verb.end, start))


def is_added(wording: Wording, substance: Substance) -> bool:
    return bool(
        wording.before(substance.extent.start, "with|to|in|and|from|for|<use>|<add> of? the?")
    ) or is_subject_of_adding(wording, substance)


def is_subject_of_adding(wording: Wording, substance: Substance) -> bool:
    end = substance.extent.end
    medium = wording.after(end, f",? in <amount>|<brackets>|<qualifier>|of|.|{NAME}*")
    return bool(wording.after(medium.end if medium else end, ",? <be> _? added|dissolved|suspended|reacted"))


def _giving_verb(wording: Wording, start: int) -> Span | None:
    """The last words before a place, in its sentence, that could lead to a product."""
    reach = max(wording.sentence_at(start).start, start - 200)
    found: list[Span] = wording["give"].within(reach, start)
    for verb in [*wording["got"].within(reach, start), *wording["made"].within(reach, start)]:
        # "There is obtained X", "was obtained: X"
        is_inverted = wording.fills(verb.end, start, "<adverb>? <be>|: :? the?") or wording.before(
            verb.start, "there|thus|thereby|one|we _|,*"
        )
        if is_inverted or (
            wording.word_after(verb.start) == "obtained" and wording.fills(verb.end, start, ":|,? the?")
        ):
            found.append(wording.after(verb.end, "<adverb>? <be>") or verb)
    for verb in [*wording["convert"].within(reach, start), *wording["purify"].within(reach, start)]:
        words = [] if wording.after(verb.start, "coupled|condensed") else wording.outside_brackets(verb.end, start)
        is_open = wording.word_after(verb.start).startswith(("conver", "transform"))
        to = next((word for word in words if word.of(wording.text) in ("to", "into")), None)
        if to and (
            is_open
            or (
                wording.fills(to.end, start, "the? <derived>*")
                and not {",", "and", "added"} & {*wording.between(verb.end, to.start)}
            )
        ):
            found.append(to)
    if copula := wording.before(
        start, "product|residue|solid|compound|material|which|that|separates|precipitates obtained? is|was"
    ):
        found.append(copula)
    return max(found, key=lambda verb: verb.end, default=None)


def follows_giving(wording: Wording, start: int) -> bool:
    if not (verb := _giving_verb(wording, start)):
        return False
    words = [wording.word_after(place.start) for place in wording.outside_brackets(verb.end, start)]
    if words[:1] == [","] and "," in words[1:]:  # "gave, after chromatography on silica, X"
        words = words[words.index(",", 1) :]
    for aside in ("yield", "manner", "way", "weight", "total", "all"):  # "gave in 80% yield X"
        if aside in words and words[0] in ("in", "by", ","):
            words = words[words.index(aside) :]
    words = [
        word for word, following in zip(words, [*words[1:], ""], strict=False) if not _opens_aside(word, following)
    ]
    return (
        sum(word[0].isalpha() for word in words) <= _LONGEST_GAP
        and _INTERRUPTIONS.isdisjoint(words)
        and "(" not in words[:-1]
    )


def _opens_aside(word: str, following: str) -> bool:
    return word in ("on", "by") and (following.endswith(("ing", "tion")) or following == "weight")


def _after_description(wording: Wording, end: int) -> int:
    """Past "as a white solid, mp 52 °C", to the verb whose subject the name is."""
    end = (wording.after(end, f"in {NAME}") or Span(end, end)).end
    if wording.after(end, ",? as|melting|boiling|having|<technique>") or wording.after(
        end, ",? in|of|with|which a|an|the? form|<technique>|melts|boils|melting|boiling"
    ):
        reach = min(end + 110, wording.sentence_at(end).end)
        verb = next((verb for verb in wording["be"].within(end, reach) if not wording["brackets"].at(verb.start)), None)
        words = [wording.word_after(place.start) for place in wording.outside_brackets(end, verb.start)] if verb else []
        if verb and NAME not in words and ";" not in words and words[:2] != ["as", "described"]:
            return verb.start
    return end


def is_said_obtained(wording: Wording, end: int) -> bool:
    verb = _after_description(wording, end)
    return bool(
        wording.after(verb, ",|<brackets>* <be> <adverb>? <got>")
        or wording.after(verb, ",|<brackets>* <be> the product")
        or wording.after(verb, ",|<brackets>* <adverb>? <comes_out>")
    )


def is_said_prepared(wording: Wording, end: int) -> bool:
    return bool(wording.after(_after_description(wording, end), ",|<brackets>* <be> <adverb>? <made>"))


def _cue(wording: Wording, substance: Substance, has_inputs: bool) -> Cue | None:
    start, end = substance.extent
    is_weighed = substance.has("grams")
    if (substance.is_common and not is_weighed) or wording.before(start, "<failure> the|any? <derived>?"):
        return None
    if not has_inputs and wording.before(start, "<aim>"):
        return "prepared"
    if follows_giving(wording, start) or wording.before(
        substance.start, "yield|conversion )? <be>? <amount>? of|to _? _? _?"
    ):
        return "obtained"
    if substance.is_common:
        return None
    is_apposed = wording.before(start, "product ,") or any(
        name.text.endswith(("product", "title compound")) for name in substance.names[:-1]
    )
    if is_apposed and not is_vague(substance.chemical) and not is_added(wording, substance):
        return "obtained"
    if not wording.before(start, "from|with|using|in|for the?"):
        if is_said_prepared(wording, end):
            return "prepared"
        if is_said_obtained(wording, end):
            return "obtained" if has_inputs else "prepared"
    if has_inputs and (
        wording.after(end, ",? thus|so obtained|prepared")
        or wording.after(end, ",? thus|so|which? formed|produced")
        or wording.after(end, ",? obtained after|melts|has")
    ):
        return "obtained"
    if substance.is_bystander or not _is_characterised(wording, end):
        return None
    opens_clause = wording.before(start, f"$|;|: <number>|.|(|)|{ALIAS}|a|b|c* the|crude|pure*")
    return "obtained" if opens_clause or (has_inputs and is_weighed and not is_added(wording, substance)) else None


def _is_characterised(wording: Wording, end: int) -> bool:
    """Whether its look, yield or data follows at once."""
    end = (wording.after(end, ",|;|:|.|(*") or Span(end, end)).end
    if wording.after(end, "as _|-|,* <form>") or wording.after(end, "<yield>"):
        return True
    if wording.after(end, "of|having|with? a|an? <data_opening>|melting|melts|boiling"):
        return True
    look = wording.after(end, "_|- _|-? _|-? _? <form> ,|;|.|:|(")
    return bool(look and not wording.has("prose", *look) and not {"and", "of", NAME} & {*wording.between(*look)})


def _is_coproduct(wording: Wording, product: Substance, other: Substance) -> bool:
    """The B of "gave A (2 g) and B (0.3 g)"."""
    joint = wording.before(other.extent.start, ",|;* <along_with> the|racemic?")
    is_near = (
        joint and wording.sentence_at(other.start).start <= product.extent.end <= joint.start < product.extent.end + 120
    )
    if (
        not joint
        or not is_near
        or not (
            other.has("grams", "percent")
            or (other.chemical.smiles and not other.is_common and _is_characterised(wording, other.extent.end))
        )
    ):
        return False
    gap = [wording.word_after(place.start) for place in wording.outside_brackets(product.extent.end, joint.start)]
    is_described = wording.after(product.extent.end, ",? as|melting|boiling|having|<technique>")
    return not gap or bool(is_described and NAME not in gap and not wording.has("be", product.extent.end, joint.start))


def reports_result(wording: Wording, run: Run, *, is_late: bool = False) -> bool:
    """Whether a run reports a product. One that `is_late`, after all the inputs, needs less wording to show it."""
    if wording.before(run.start, "<further> _? _? _? (?"):
        return False
    if wording.before(run.start, "<yield> of|was|is|about* :|=|,|(*") or wording.has("yield", *run.span):
        return True
    if wording.before(run.start, f"<yield> of the? {NAME} {ALIAS}|(|)* <be>|: _? _? _?"):
        return True
    is_weighed, has_percent = "grams" in run.values, "percent" in run.values
    if has_percent and wording.after(run.end, ")* _? .? _? <yield>"):
        return True
    subject = wording.after(
        run.end, f".? )? _|{NAME}|<amount>|<brackets>* <be> dissolved|suspended|added|treated|<react>"
    )
    if subject and not {"which", "that", "as"} & {*wording.between(*subject)}:
        return False
    look = wording.before(
        run.start, "<form>|<salt_word>|product|<give>|<got>|weighed|weighing|weight _? _? <brackets>? ,|:|;|=|(*"
    )
    is_described = bool(look and not wording.before(look.start, "in|mineral")) or bool(
        (
            form := wording.after(run.end, ".|)* of _|-|,* <form>|product")
            or wording.after(run.end, ",? _? -? _? <form>")
        )
        and not wording.after(form.end, "from|obtained")
    )
    if is_weighed and has_percent:
        return is_late or is_described
    is_alone = has_percent and wording.word_before(run.start) in "(,;" and wording.word_after(run.end) in "),;."
    return is_late and is_described and (is_weighed or is_alone)


def is_purity(wording: Wording, percent: Span) -> bool:
    if wording.after(percent.end, "by|<yield_basis>* <yield>") or wording.before(percent.start, "<yield> :|=|of|was*"):
        return False
    if "w" in percent.of(wording.text):
        return True
    is_named_before = wording.before(percent.start, "<purity> .|:|=|of*") and not wording.before(
        percent.start, "solution|conversion|area :|=|of*"
    )
    return bool(is_named_before or wording.after(percent.end, f"-? {NAME}|<purity>"))
