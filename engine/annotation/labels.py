"""Labels such as "3a": where a text defines them, where it uses them, and when they are only numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from engine.annotation.markers import LABEL, Numbered, is_measured
from engine.annotation.measures import Measure
from engine.annotation.wording import NAME, Wording
from engine.chemistry.profiles import profile
from engine.document import Chemical
from engine.linking.class_words import is_parent_name
from engine.linking.linker import known_name
from engine.spans import Placed, Span, SpanIndex

_OXIDATION_STATES = ("0", "I", "II", "III", "IV", "V", "VI")
_EVERYDAY_ROLES = ("solvent", "base", "acid", "work_up", "catalyst")


@dataclass(eq=False)
class Label(Placed):
    key: str
    name: Chemical | None = None  # the name that it stands beside
    defines: bool = False  # not so in "aniline 7", where the name is only a class


class LabelFinder:
    """The wording must have its names collapsed."""

    def __init__(self, wording: Wording, names: Sequence[Chemical]) -> None:
        self.wording, self.text, self.names = wording, wording.text, SpanIndex(names)

    def beside_names(self) -> list[Label]:
        firsts = filter(None, map(self._beside, self.names))
        return [label for first in firsts for label in (first, self._second_code(first)) if label]

    def _second_code(self, first: Label) -> Label | None:
        """As in "phenol (KQ-432; AB1579351)"."""
        joint = self.wording.after(first.end, ";|,|/|=") if self.wording["brackets"].at(first.start) else None
        match = LABEL.match(self.text, self.wording.next_start(joint.end)) if joint and first.defines else None
        if not match or not match[0][0].isupper() or not self.wording.after(match.end(), ")|,|;"):
            return None
        return (
            None
            if self.names.at(match.start()) and known_name(match[0])
            else replace(first, span=Span(*match.span()), key=match[0])
        )

    def _beside(self, name: Chemical) -> Label | None:
        wording, text = self.wording, self.text
        if name.kind in ("material", "mixture") or name.role in ("gas", "drying_agent", "support"):
            return None
        salt = wording.after(name.end, ",? _? salt")
        opening = wording.after(salt.end if salt else name.end, '( "?') and (
            wording.after(salt.end if salt else name.end, '( <introduces> _|,* "')
            or wording.after(salt.end if salt else name.end, "( <introduces> referred? to? as?")
            or wording.after(salt.end if salt else name.end, '( "?')
        )
        start = wording.next_start(opening.end if opening else name.end + text.startswith(", ", name.end))
        closes = (lambda end: wording.after(end, '"? )|,|;')) if opening else self._ends_a_phrase
        if (cited := self._compound_at(start)) and closes(cited.end):
            return Label(cited.span, cited.key or "", name, name.kind != "class")
        if opening and text[start : start + 1] in "ABCDEFGH" and text.startswith(")", start + 1):
            return self._bare(Span(start, start + 1), name, is_bracketed=True)
        if (opening or text[name.end : start] == " ") and (match := LABEL.match(text, start)) and closes(match.end()):
            return self._bare(Span(*match.span()), name, is_bracketed=bool(opening))
        return self._worded_before(name)

    def _compound_at(self, start: int) -> Numbered | None:
        cited: Numbered | None = self.wording["cited"].at(start)
        return cited if cited and cited.start == start and cited.is_compound else None

    def _ends_a_phrase(self, end: int) -> bool:
        is_capital = self.text[end + 1 : end + 2].isupper()
        return is_capital or bool(self.wording.after(end, "$|(|[|.|,|;|:|as|was|were|is|in|and|with|from"))

    def _worded_before(self, name: Chemical) -> Label | None:
        """As in "Compound 3: phenol" and "intermediate 4, phenol, was"."""
        lead = self.wording.before(name.start, "<cited> (|:|=|,?")
        line = self.text.rfind("\n", max(0, name.start - 30), name.start) + 1
        code = LABEL.match(self.text, line) if name.start - line < 30 and not lead and not name.role else None
        if code and self.text[code.end() : name.start] in (" ", ", ", ": ") and not known_name(code[0]):
            is_code = code[0][:2].isalpha() and code[0][-1].isdigit()  # "DR105 4-bromophenol" in a heading
            return Label(Span(*code.span()), code[0], name, name.kind != "class") if is_code else None
        if not lead or name.role or not (cited := self._compound_at(lead.start)):
            return None
        is_list = self.wording.word_before(name.start) == "," and not self.text.startswith(",", name.end)
        return None if is_list else Label(cited.span, cited.key or "", name, name.kind != "class")

    def _bare(self, place: Span, name: Chemical, *, is_bracketed: bool) -> Label | None:
        label = place.of(self.text)
        if name.role in _EVERYDAY_ROLES and not is_parent_name(name):
            return None
        if label[0].isdigit() and label[-1] in "xX" and (name.role or name.kind == "class"):  # "with ether (2x)"
            return None
        if label in _OXIDATION_STATES and name.text.isalpha() and name.source == "reagents":
            return None
        if not label[0].isdigit() and len(label) > 1 and known_name(label):
            return None
        if (measure := self._measure_at(place)) and not self._is_label_of(name, measure):
            return None
        if "." in label and label[0].isdigit() and (name.role or not is_bracketed):
            return None
        return Label(place, label, name, name.kind != "class" and (is_bracketed or not is_parent_name(name)))

    def _measure_at(self, place: Span) -> Measure | None:
        found = (self.wording[kind].at(place.start) for kind in ("amount", "time", "temperature"))
        return next(filter(None, found), None)

    def _is_label_of(self, name: Chemical, measure: Measure) -> bool:
        """Whether the "3g" beside a name is its label or its mass, from all that the text shows."""
        wording = self.wording
        if not measure.may_be_label or name.role:
            return False
        if measure.field == "time":
            return True
        brackets = wording.after(name.end, "<brackets>*") or name.span
        others = {
            amount.field: amount
            for amount in wording["amount"].within(measure.end, max(brackets.end, measure.end + 8))
            if not amount.may_be_label
        }
        if measure.field in others or wording.before(name.start, "<amount> <brackets>? of the? <qualifier>*"):
            return True
        if "millimoles" in others:
            return not _weighs(measure, others["millimoles"], name)
        if wording.before(name.start, "$ <marker>|:|.|the*") and wording.after(brackets.end, "$|.|:"):
            return True
        if measure.span.of(self.text)[:-1] in self._lettered_numbers:
            return True
        is_put_in = wording.after(brackets.end, f"in|and|<be> <adverb>|<qualifier>* <put_in>|<react>|<amount>|{NAME}")
        return not (is_put_in or wording.before(name.start, "<put_in>|with|to|and") or self._closes_up_amounts)

    @cached_property
    def _lettered_numbers(self) -> set[str]:
        """The 3 of a series 3a, 3b and so on."""
        labels = (match[0] for match in LABEL.finditer(self.text))
        return {label[:-1] for label in labels if label[-1] in "abcefijk"}

    @cached_property
    def _closes_up_amounts(self) -> bool:
        """Whether the writer's habit is "2.5g"."""
        plain = [a for a in self.wording["amount"] if a.field in ("grams", "millilitres") and not a.may_be_label]
        return 2 * sum(" " not in amount.span.of(self.text) for amount in plain) > len(plain)

    def uses(self, defined: set[str]) -> Iterator[Label]:
        """Those with a word come first, so that "compound 3a" is marked whole."""
        wording = self.wording
        for cited in wording["cited"]:
            if cited.is_compound:
                measure = self._measure_at(cited.label)
                is_number = "." in cited.key and cited.key[0].isdigit()
                if cited.key in defined or (measure.may_be_label if measure else not is_number):
                    yield from (Label(cited.span, cited.key), Label(cited.label, cited.key))
            elif not wording["marker"].at(cited.start) and self._stands_for_its_product(cited):
                yield Label(cited.span, cited.key)
        for match in LABEL.finditer(self.text):
            place = Span(*match.span())
            if (match[0] in defined or not match[0].isdigit() or self._has_amount(place)) and self._is_use(
                place, match[0] in defined
            ):
                yield Label(place, match[0])

    def _stands_for_its_product(self, cited: Numbered) -> bool:
        """As in "to give Example 4" and "a solution of Example 4 (1 g)"."""
        return bool(
            self.wording.before(cited.start, "<give>")
            or (self._has_amount(cited.span) and self._is_object(cited.start))
        )

    def _has_amount(self, place: Span) -> bool:
        end = place.end + (self.text.startswith(")", place.end) and self.text.endswith("(", 0, place.start))
        return self.text.startswith((" (", "("), end) and is_measured(self.wording, end)

    def _is_object(self, start: int) -> bool:
        return bool(self.wording.before(start, "$|.|,|<takes_object>|<give> (?"))

    def _is_use(self, place: Span, is_defined: bool) -> bool:
        """A number is a label only where a compound would stand; a defined "3a" is one almost anywhere."""
        wording, label = self.wording, place.of(self.text)
        measure = self._measure_at(place)
        if (measure and not (measure.may_be_label and measure.span == place)) or wording.before(
            place.start, "<numbers_a_thing> (?"
        ):
            return False
        could_be_number = label.replace(".", "").isdigit() or label == "I" or measure
        if is_defined and not could_be_number:
            return True
        if not self._is_object(place.start) or (not is_defined and ("." in label or wording["data"].at(place.start))):
            return False
        if is_defined and label.isdigit() and wording.after(place.end, ")? was|were|is|as|with"):
            return "ph" not in wording.between(wording.sentence_at(place.start).start, place.start)
        is_bracketed = self.text.startswith(")", place.end) and not measure
        if is_bracketed and wording.before(place.start, "<amount> .? <brackets>? of ("):  # "3.7 g of (28)"
            return True
        if could_be_number:
            measures_a_name = wording.after(place.end, f"<brackets> of|{NAME}")
            return (
                self._has_amount(place)
                and not measures_a_name
                and (label[-1] not in "gl" or is_defined or self._is_weighed_again(place))
            )
        return self._has_amount(place) or bool(
            wording.before(place.start, "<amount> .? <brackets>? of the? crude|pure? (?")
        )

    def _is_weighed_again(self, place: Span) -> bool:
        """As in "3g (250 mg)", or "3l (250 mg)"."""
        own, following = (self.wording["amount"].first_from(at) for at in place)
        return bool(own and following and following.field in (own.field, "grams"))


def _weighs(mass: Measure, amount: Measure, name: Chemical) -> bool:
    """Whether the mass fits the amount. It is taken to where the name has no structure to check it by."""
    found = profile(name.smiles)
    grams, millimoles = (measure.quantity(commas_are_decimal=None) for measure in (mass, amount))
    if not (found and grams and millimoles) or mass.field != "grams":
        return True
    return 0.3 < millimoles.value * found.weight / 1000 / grams.value < 3
