"""What is reported of a product besides its mass: yields with their basis, selectivities, and its salt."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, get_args

from msgspec.structs import replace

from engine.annotation.annotate import Entry
from engine.annotation.numbers import ratios_in, value_of
from engine.annotation.wording import Wording
from engine.chemistry.profiles import profile
from engine.document import Outcome, Participant, YieldBasis
from engine.linking import adducts
from engine.spans import Span

_REACH = 60
_GOES_ON = "(|)|,|;|-|<number>|<nucleus>|<amount>|yield|overall|combined|over|for|in|as|by|determined|the|quantitative*"


def _is_basis(wording: Wording, basis: str, percent: Span) -> bool:
    """ "78% NMR yield", "78% (by GC)", "GC yield: 78%" or "78% brsm"; not the "NMR" that opens the data."""
    after = wording.after(percent.end, f"{_GOES_ON} <{basis}>")
    is_named = after and not any(a.field == "percent" for a in wording["amount"].within(*after))
    if after and is_named and basis in ("nmr", "gc", "hplc"):
        is_named = bool(wording.after(after.end, "analysis|assay? yield|using|with|against|vs|)|$"))
        is_named &= not wording.after(after.end, "assay? <assay>") or bool(wording.after(after.end, "assay yield"))
    elif after and is_named and basis != "recovered":
        is_named = wording.word_after(percent.end) in (basis, ",", "(")
    leads = f"<{basis}> yield of|was|:|=|(*", f"yield (|by|as|determined|<nucleus>* <{basis}> analysis? )? was|of|:|=?"
    return bool(is_named or any(wording.before(percent.start, lead) for lead in leads))


def _steps(wording: Wording, percent: Span) -> int | None:
    after = wording.after(percent.end, f"{_GOES_ON} <count>? -? <several_steps>")
    before = wording.before(percent.start, "<number>|<count>? -? <several_steps> )? yield? of|was|:|=|(*")
    if not (found := after or before):
        return None
    words = wording.between(*found)
    counts = [value_of(word) for word, following in pairwise(words) if following in ("steps", "stages")]
    return int(counts[0] or 0) if counts else 0


def _yield(wording: Wording, span: Span, value: float | None, *, is_weighed: bool) -> Outcome:
    is_near = (basis for basis in get_args(YieldBasis) if wording.has(basis, span.start - _REACH, span.end + _REACH))
    basis: Any = next(
        (basis for basis in is_near if _is_basis(wording, basis, span)), "isolated" if is_weighed else None
    )
    steps = _steps(wording, span) if wording.has("several_steps", span.start - _REACH, span.end + _REACH) else None
    return Outcome("yield", span.of(wording.text), span, value, basis=basis, steps=steps)


def _yields(wording: Wording, row: Participant, stretch: Span) -> Iterator[Outcome]:
    """Its own, and any that is given beside it on another basis."""
    stated, is_weighed = row.quantities.percent, bool(row.quantities.grams)
    if not stated or not stated.span:
        words = (
            w for w in wording["quantitative"].within(*stretch) if not wording.after(w.end, "<nucleus>? <technique>")
        )
        yield from (_yield(wording, word, None, is_weighed=is_weighed) for word in list(words)[:1])
        return
    yield _yield(wording, stated.span, stated.value, is_weighed=is_weighed)
    for amount in wording["amount"].within(stated.span.start - _REACH, stated.span.end + _REACH):
        quantity = amount.quantity(commas_are_decimal=None) if amount.field == "percent" else None
        if quantity and amount.span != stated.span and stretch.holds(amount.span):
            other = _yield(wording, amount.span, quantity.value, is_weighed=False)
            yield from [other] if other.basis else []


def _selectivities(wording: Wording, stretch: Span) -> Iterator[Outcome]:
    kind: Any
    for kind in ("ee", "de", "conversion", "er", "dr"):
        for word in wording[kind].within(*stretch):
            near = Span(max(0, word.start - 25), word.end + 25)
            found: list[tuple[Span, float | None, tuple[float, ...]]]
            if kind in ("er", "dr"):
                found = [(ratio.span, None, ratio.parts) for ratio in ratios_in(wording.text, near)]
            else:
                percents = (amount for amount in wording["amount"].within(*near) if amount.field == "percent")
                found = [(a.span, q.value, ()) for a in percents if (q := a.quantity(commas_are_decimal=True))]
            for place, value, parts in found:
                if wording.fills(place.end, word.start, "(?") or wording.fills(
                    word.end, place.start, "=|:|of|was|>|≥*"
                ):
                    place = Span((wording.before(place.start, ">|≥") or place).start, place.end)
                    yield Outcome(kind, place.of(wording.text), place, value, parts)
                    break


def _as_salt(wording: Wording, row: Participant, stretch: Span) -> Participant:
    """ "Gave the title compound as its formate salt": what was weighed includes the acid."""
    if not row.smiles or "." in row.smiles:
        return row
    for word in wording["salt_word"].within(*stretch):
        start = max(stretch.start, word.start - 45)
        lead = wording.text.rfind(" as ", start, word.start)
        if lead < 0 or wording.has("phrase_end", lead + 4, word.start):
            continue
        words = wording.text[lead + 4 : word.end].split(" ")
        for first in range(len(words)):
            adduct = adducts.split(f"base {' '.join(words[first:])}")
            if adduct and adduct.core == "base" and (found := profile(smiles := adduct.smiles(row.smiles))):
                salt = " ".join(words[first:]).removesuffix(" salt")
                return replace(row, smiles=smiles, cxsmiles=None, molecular_weight=round(found.weight, 2), salt=salt)
    return row


def with_outcomes(entry: Entry, step: Span, products: list[Participant], inputs: Sequence[Span]) -> list[Participant]:
    """With several products, each has what follows its name. `inputs` are the places that tell of something else."""
    wording = entry.wording
    starts = [step.start, *(row.span.start for row in products[1:])]
    rows = []
    for row, start, end in zip(products, starts, [*starts[1:], step.end], strict=False):
        stretch = Span(start, max(start, end))
        found = [*_yields(wording, row, stretch), *_selectivities(wording, stretch)]
        own = {(o.kind, o.text): o for o in reversed(found) if not any(place.holds(o.span) for place in inputs)}
        late = Span(max([start, *(place.end for place in inputs)]), stretch.end)
        rows.append(replace(_as_salt(wording, row, late), outcomes=tuple(reversed(own.values()))))
    return rows
