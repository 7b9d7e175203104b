"""A labelled snippet as today's journals, patent offices and notebooks would write it. Its relations go with it."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from engine.annotation.layout import read_layout
from engine.datasets.chemu import GoldRelation, Snippet
from engine.document import Chemical
from engine.linking import reagents
from engine.spans import Span
from engine.text.offsets import CleanText, Edit
from engine.training.reader.augmentation import carried

_SWAPPED_ROLES = (None, "catalyst", "ligand", "reagent")
_SHORTEST_SUBSTRATE = 12
_LABEL_WORDS = ["", "", "", "", "compound ", "intermediate ", "aldehyde ", "amine ", "ester ", "bromide ", "the acid "]
_NUMBERED_HEADING = re.compile(r"(?i:(?:example|step|intermediate|stage) \w{1,4} ?[:.)]? )+")
_TITLE_PHRASE = re.compile(r"(?i:the (?:title|desired) (?:compound|product))")
_SHORTHAND = {
    " was": [""], " were": [""], "the ": [""], "The ": [""], "room temperature": ["rt", "RT", "r.t."],
    "reaction mixture": ["rxn", "rxn mixture", "mix"], "solution": ["soln", "sol'n"], "saturated": ["sat.", "sat'd"],
    "aqueous": ["aq.", "aq"], "concentrated": ["conc.", "rotovapped", "stripped"], "overnight": ["o/n"],
    "with": ["w/"], " under reduced pressure": [""], "hours": ["h", "hrs"], "minutes": ["min"], "organic": ["org."],
    "precipitate": ["ppt"], "round bottom flask": ["RBF"], "to give": ["- got", "gave"], "to afford": ["gave"],
}  # fmt: skip
_LONGHAND = re.compile("|".join(rf"\b{words}\b" for words in _SHORTHAND))


class Restyler:
    def __init__(self, names: Iterable[Chemical], data_blocks: Sequence[str], chance: random.Random) -> None:
        """The names and the data are taken from today's text."""
        self.chance, self.data_blocks = chance, data_blocks
        self.names: dict[str | None, list[str]] = defaultdict(list)
        for role, name in dict.fromkeys((name.role, name.text) for name in names if _is_swappable(name)):
            self.names[role].append(name)
        for row in reagents.shipped_reagents():
            self.names[row.role] += row.names[:3] if row.role else []

    def __call__(self, snippet: Snippet, names: Sequence[Chemical]) -> Snippet:
        chance, style = self.chance, self.chance.choices(["journal", "patent", "notebook"], [5, 2, 3])[0]
        title = _title(snippet, names)
        edits = list(self._renamed(snippet, names, title, labelled=0.1 if style == "patent" else 0.45))
        if style == "journal":
            snippet = self._with_journal_heading(snippet, edits, title)
            snippet = _edited(snippet, self._citations(snippet))
        elif style == "patent":
            snippet = _edited(snippet, [*edits, *self._paragraph_numbers(snippet, title)])
        else:
            snippet = _edited(snippet, [*edits, *self._shorthand(snippet)])
        if style != "notebook" and self.data_blocks and "NMR" not in snippet.text and chance.random() < 0.4:
            return replace(snippet, text=snippet.text + chance.choice(" \n") + chance.choice(self.data_blocks))
        return snippet

    def _label(self) -> str:
        chance = self.chance
        code = chance.choice(["", "", "", "", "", "S", "L", "(R)-", "AB-", "KT-1-"])
        return f"{code}{chance.randint(1, 35)}{chance.choice(['', '', '', *'abcdef'])}"

    def _renamed(
        self, snippet: Snippet, names: Sequence[Chemical], title: Span | None, labelled: float
    ) -> Iterator[Edit]:
        """A molecule that is written in two ways stays, or its two names would part."""
        spellings = Counter(smiles for smiles, _ in {(name.smiles, name.text.lower()) for name in names})
        counts = Counter(name.smiles for name in names)
        ends = [end for link in snippet.relations if link.type == "coreference" for end in link[1:]]
        chance, swaps = self.chance, {}
        for name in filter(_is_swappable, names):
            if spellings[name.smiles] > 1:
                continue
            is_free = counts[name.smiles] == 1 and not any(end and end[0].overlaps(name.span) for end in ends)
            if is_free and not name.role and name.span != title and chance.random() < labelled:
                swaps[name.smiles] = chance.choice(_LABEL_WORDS) + self._label()
            modern = chance.choice(self.names[name.role] or [name.text]) if chance.random() < 0.6 else name.text
            yield name.start, name.end, swaps.setdefault(name.smiles, modern)

    def _with_journal_heading(self, snippet: Snippet, edits: list[Edit], title: Span | None) -> Snippet:
        """ "Example 3: NAME" becomes "2.1.4. NAME (3a).", and what referred to the name now refers to the label."""
        chance, label = self.chance, self._label()
        if numbered := _NUMBERED_HEADING.match(snippet.text):
            heading = Span(*numbered.span())
            kept = [link for link in snippet.relations if not any(p.overlaps(heading) for p in link[1] + link[2])]
            snippet = replace(snippet, relations=tuple(kept))
            section = ".".join(str(chance.randint(1, 9)) for _ in range(3))
            edits = [*edits, (*heading, chance.choice(["", "", f"{section}. ", f"{section} "]))]
        if not title or snippet.text.startswith((" (", ".", ":"), title.end):
            return _edited(snippet, edits)
        phrases = [found for found in _TITLE_PHRASE.finditer(snippet.text) if chance.random() < 0.6]
        edits += [(*found.span(), chance.choice(_LABEL_WORDS[:5]) + label) for found in phrases]
        edits.append((title.end, title.end + 1, f" ({label}){chance.choice(['. ', '. ', ': ', ' ', chr(10)])}"))
        rewritten = CleanText(snippet.text).edited(_apart(snippet, edits))
        snippet, title = carried(snippet, rewritten), rewritten.from_original(title)
        place = (Span(title.end + 2, title.end + 2 + len(label)),)
        if place[0].of(snippet.text) != label:
            return snippet
        links = [link._replace(antecedent=place) if link.antecedent == (title,) else link for link in snippet.relations]
        return replace(snippet, relations=(*links, GoldRelation("coreference", place, (title,))))

    def _citations(self, snippet: Snippet) -> Iterator[Edit]:
        for mark in re.finditer(r"(?<=[a-z]{3})(?= \(\d[\d.]* m?g|\. )", snippet.text):
            if self.chance.random() < 0.04:
                first = self.chance.randint(1, 60)
                yield *mark.span(), self.chance.choice([f" [{first}]", f" [{first}]", f" [{first},{first + 1}]"])

    def _paragraph_numbers(self, snippet: Snippet, title: Span | None) -> Iterator[Edit]:
        chance = self.chance
        number, form = chance.randint(20, 1500), chance.choice(["[{:04}] ", "[{:04}] ", "({:04}) ", "[{:05}] "])
        starts = [sentence.start for sentence in read_layout(snippet.text).sentences if chance.random() < 0.2]
        for start in sorted({*starts, title.end + 1 if title else 0}):
            if start == 0 or snippet.text[start - 1 : start] == " ":
                number += 1
                yield max(0, start - 1), start, chance.choice("\n\n ") * bool(start) + form.format(number)

    def _shorthand(self, snippet: Snippet) -> Iterator[Edit]:
        chance = self.chance
        terseness, line_break = chance.uniform(0.5, 1), chance.choice([". ", ".\n", "\n", "\n- "])
        for found in _LONGHAND.finditer(snippet.text):
            if chance.random() < terseness:
                yield *found.span(), chance.choice(_SHORTHAND[found[0]])
        yield from ((*stop.span(), line_break) for stop in re.finditer(r"(?<=[a-z)])\. (?=[A-Z])", snippet.text))


def _is_swappable(name: Chemical) -> bool:
    return bool(name.smiles) and name.role in _SWAPPED_ROLES and bool(name.role or len(name.text) > _SHORTEST_SUBSTRATE)


def _title(snippet: Snippet, names: Sequence[Chemical]) -> Span | None:
    """The first name, if it is a whole mention that is only ever referred to."""
    if not names or names[0].start > 40:
        return None
    uses = {link.type for link in snippet.relations if link.antecedent == (names[0].span,)}
    return names[0].span if uses == {"coreference"} else None


def _apart(snippet: Snippet, edits: Iterable[Edit]) -> list[Edit]:
    """In order, without those that overlap an earlier one or the edge of a mention."""
    edges = {edge for link in snippet.relations for part in link.anaphor + link.antecedent for edge in part}
    kept: list[Edit] = []
    for edit in sorted(edits):
        if (not kept or kept[-1][1] <= edit[0]) and edges.isdisjoint(range(edit[0] + 1, edit[1])):
            kept.append(edit)
    return kept


def _edited(snippet: Snippet, edits: Iterable[Edit]) -> Snippet:
    return carried(snippet, CleanText(snippet.text).edited(_apart(snippet, edits)))
