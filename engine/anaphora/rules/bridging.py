"""The paper's second step (its Figure 3): each anaphor takes up the mentions that nothing has yet taken."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from engine.anaphora.rules.phrases import Phrase
from engine.annotation.wording import Wording
from engine.document import Edge, RelationType

_RULES: dict[RelationType, str] = {
    "contained": "A vessel holds what was put in before it is named",
    "work_up": "It comes after a work-up action, so it results from what was worked up",
    "reaction_associated": "Several things were brought together before any work-up",
    "transformed": "One mixture was stirred, heated or cooled, with nothing added",
    "coreference": "Nothing was done to it between the two mentions",
}


class Flow:
    """Follows the material through one procedure."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.waiting: list[Phrase] = []
        self.last: Phrase | None = None  # the latest anaphor
        self.last_links: list[Edge] = []
        self.organic: list[Phrase] = []  # layers set aside, to be combined later
        self.vessel: Phrase | None = None

    def rename(self, old: Phrase, new: Phrase) -> None:
        self.waiting = [new if phrase == old else phrase for phrase in self.waiting]

    def read(self, phrase: Phrase) -> Sequence[Edge]:
        if phrase.role == "title":
            self.waiting, self.last, self.organic = [], None, []
        elif phrase.role == "ingredient":
            self.waiting.append(phrase)
        elif phrase.role == "vessel":
            return list(self._fill(phrase))
        elif phrase.role in ("mixture", "product"):
            self.last_links = self._take_up(phrase)
            self.last = phrase
            return self.last_links
        return []

    def _fill(self, vessel: Phrase) -> Iterator[Edge]:
        if self.vessel and vessel.is_definite:
            yield vessel.linked("coreference", self.vessel, "It is the vessel that was named before")
        contents = [phrase for phrase in self.waiting if phrase.role != "vessel"]
        yield from (vessel.linked("contained", phrase, _RULES["contained"]) for phrase in contents)
        self.vessel = vessel
        self.waiting = [vessel] if contents or vessel.is_definite else []

    def _take_up(self, anaphor: Phrase) -> list[Edge]:
        joining = self._joining(anaphor)
        sources = [phrase for phrase in self.waiting if phrase not in joining]
        self.waiting = [anaphor, *joining]
        if self.last and self.last_links and len(sources) == 1 and self._is_other_part(self.last, anaphor):
            if _is_organic_layer(self.last):
                self.organic.append(self.last)
            rule = "It is another part of what was just separated"
            return [Edge(link.type, anaphor.spans, link.antecedent, 1.0, rule) for link in self.last_links]
        if not sources:
            return []
        relation = self._relation(anaphor, sources, joining[0].start if joining else anaphor.start)
        links = [anaphor.linked(relation, source, _RULES[relation]) for source in sources]
        if self.last and _is_organic_layer(self.last) and anaphor.head_has("aqueous"):
            self.organic.append(self.last)
        elif anaphor.head_has("layer") and "combined" in self.wording.between(anaphor.start, anaphor.end + 16):
            rule = "Combined layers take in those that were set aside"
            links += [anaphor.linked("work_up", layer, rule) for layer in self.organic if layer not in sources]
            self.organic = []
        return links

    def _joining(self, anaphor: Phrase) -> list[Phrase]:
        """In "A was added to the mixture", A is not yet part of the mixture."""
        wording = self.wording
        to = wording.before(anaphor.start, "to|into")
        if not to or wording.word_before(to.start) in ("and", ","):
            return []
        reach = max(wording.sentence_at(to.start).start, to.start - 70)
        verbs = (
            verb
            for verb in wording["action"].within(reach, to.start)
            if wording.after(verb.start, "<add>|poured|transferred")
        )
        if not (verb := next(verbs, None)):
            return []
        joining: list[Phrase] = []
        reached = verb.start
        for phrase in reversed(self.waiting):
            is_earlier_object = phrase.start < verb.start and wording.before(
                phrase.start, "<action> in|with|to|into|under"
            )
            is_other_clause = phrase.end <= wording.sentence_at(reached).start or any(
                wording.has(kind, phrase.end, reached) for kind in ("narrative", "react", "time")
            )
            if joining and (is_earlier_object or is_other_clause):
                break
            joining.insert(0, phrase)
            reached = phrase.start
        return joining

    def _is_other_part(self, last: Phrase, anaphor: Phrase) -> bool:
        """Whether the two are the solid and liquid of one filtration, or the layers of one separation."""
        if any(
            one.head_has("solid_part") and other.head_has("liquid_part") for one, other in permutations((last, anaphor))
        ):
            return not self.wording.has("evaporate", last.end, anaphor.start)
        are_layers = last.head_has("layer") and anaphor.head_has("layer")
        is_both = last.head_words.endswith(("layers", "phases"))
        return are_layers and not is_both and _is_organic_layer(last) != _is_organic_layer(anaphor)

    def _relation(self, anaphor: Phrase, sources: Sequence[Phrase], reached: int) -> RelationType:
        """`reached` is where the anaphor's clause begins to speak of it: later actions have not yet happened to it."""
        wording, between = self.wording, (sources[-1].end, reached)
        added = [phrase for phrase in sources if phrase.role == "ingredient"]
        if added:
            has_reagents = any(phrase.section.kind == "synthesis" and phrase.is_counted for phrase in added)
            is_worked_up = added[-1].section.kind in ("work_up", "data") and not has_reagents
            return "work_up" if is_worked_up else "reaction_associated" if len(sources) > 1 else "transformed"
        if reached - sources[-1].end < 12 and anaphor.head_words[-6:] == sources[-1].head_words[-6:]:
            return "coreference"
        if anaphor.section.kind != "synthesis" and (
            any(link.type == "work_up" for link in self.last_links)
            or wording.has("work_up", *between)
            or anaphor.head_has("layer")
        ):
            return "work_up"
        if len(sources) > 1:
            return "reaction_associated"
        return (
            "transformed"
            if wording.has("action", *between) or wording.has("be", *between) or wording.has("time", *between)
            else "coreference"
        )


def _is_organic_layer(phrase: Phrase) -> bool:
    return phrase.head_has("layer") and not phrase.head_has("aqueous")
