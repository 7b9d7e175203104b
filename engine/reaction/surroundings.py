"""What a reaction ran under, besides its temperature: gas, pressure, light, current, microwaves and flow."""

from collections.abc import Iterator, Sequence

from engine.annotation.apparatus import electrode_phrase
from engine.annotation.measures import Measure
from engine.annotation.substances import Substance
from engine.annotation.wording import NAME, Wording
from engine.document import Condition, ConditionKind
from engine.spans import Span

INERT_GASES = {"N#N": "N₂", "[Ar]": "Ar", "[He]": "He"}
_ACTIVE_GASES = {"[H][H]": "H₂", "O=O": "O₂", "[C-]#[O+]": "CO", "O=C=O": "CO₂", "C=C": "ethylene", "C#C": "acetylene"}
_UNDER = "under|in|at a|an|the|dry|positive|<setting>|<blanket>|filled|with|of|(|)|-*"
_OPEN_AIR = "in|under|to an|the|open|ambient|dry* air"


def measured(measure: Measure, kind: ConditionKind | None = None) -> Condition:
    numbers = measure.bounds[2:] if measure.bounds else (None, None, None)
    value, low, high = numbers
    unit = measure.unit if any(number is not None for number in numbers) else None
    return Condition(kind or measure.field, measure.written, measure.span, False, value, unit, low, high)  # type: ignore[arg-type]


def _atmosphere(wording: Wording, stretch: Span, substances: Sequence[Substance]) -> Iterator[Condition]:
    """A gas that reacts outranks the one that the flask was flushed with."""
    for found in substances:
        gas = _ACTIVE_GASES.get(str(found.chemical.smiles))
        is_over = wording.before(found.extent.start, _UNDER) or wording.after(
            found.end, "gas? (|-? <blanket>|<setting>"
        )
        if gas and (is_over or gas == "H₂") and not wording.after(found.end, "evolution|evolved"):
            yield Condition("atmosphere", gas, found.span)
    if wording.has("setting", *stretch) or any(found.chemical.role == "catalyst" for found in substances):
        verbs = wording["hydrogenating"].within(*stretch)
        yield from (
            Condition("atmosphere", "H₂", verb) for verb in verbs if wording.word_before(verb.start) != "transfer"
        )
    at = wording.text.find(" air", *stretch) + 1
    if at and (wording.before(at + 3, _OPEN_AIR) or wording.before(at, "in|under|to an|the|open*")):
        yield Condition("atmosphere", "air", Span(at, at + 3))
    for found in reversed(substances):
        if gas := INERT_GASES.get(str(found.chemical.smiles)):
            yield Condition("atmosphere", gas, found.span)


def _phrase(wording: Wording, kind: ConditionKind, span: Span) -> Condition:
    return Condition(kind, " ".join(span.of(wording.text).split()), span)


def _settings(wording: Wording, stretch: Span, has_lamp: bool) -> Iterator[Condition]:
    for measure in wording["setting"].within(*stretch):
        is_vacuum = measure.unit in ("mmHg", "mbar") and wording.has("evaporate", *wording.sentence_at(measure.start))
        is_detector = measure.field == "wavelength" and not (has_lamp or wording.has("heat", *stretch))
        if not (is_vacuum or is_detector or wording["data"].at(measure.start)):
            yield measured(measure)


def _lamp(wording: Wording, stretch: Span) -> Condition | None:
    for lamp in wording["lamp"].within(*stretch):
        lead = wording.before(lamp.start, "<colour> -|_? -?")
        is_shone = (
            lead or wording.before(lamp.start, "under|with|by a|an|the?") or wording.word_after(lamp.start) != "light"
        )
        if is_shone and not wording.after(lamp.end, f"-? <colour>|yellow|brown|orange|petroleum|{NAME}"):
            return _phrase(wording, "light", Span((lead or lamp).start, lamp.end))
    return None


def find_surroundings(wording: Wording, stretch: Span, substances: Sequence[Substance]) -> Iterator[Condition]:
    """For one stretch of synthesis, with the substances in it. Its likeliest atmosphere comes first."""
    yield from _atmosphere(wording, stretch, substances)
    lamp = _lamp(wording, stretch)
    yield from [lamp] if lamp else []
    for word in wording["microwave"].within(*stretch):
        if not wording.after(word.end, "reaction? vial|tube|vessel"):
            yield Condition("microwave", "microwave", word)
    yield from _settings(wording, stretch, bool(lamp))
    for found in substances:
        if found.use == "electrode" and (place := electrode_phrase(wording, found)):
            yield _phrase(wording, "electrode", place)
    for coil in wording["tubing"].within(*stretch):
        if lead := wording.before(coil.start, f"<amount>? {NAME}|pfa|fep|ptfe|steel|stainless*"):
            yield from [_phrase(wording, "reactor", Span(lead.start, coil.end))] if lead.start < coil.start else []
