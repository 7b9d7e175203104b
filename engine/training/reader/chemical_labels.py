"""Model-made labels for chemical names: text-mined lists, cleaned and completed with the linker.

A word that looks chemical but that nothing vouches for is left unlabelled, with the names beside it, so that the
tagger is taught neither way.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, groupby

import numpy as np

from engine.annotation.data_blocks import is_analytical
from engine.annotation.wording import Wording
from engine.linking import reagents
from engine.linking.linker import known_name, link_names
from engine.reader import tags
from engine.reader.words import Words
from engine.spans import Span

_LONGEST_KNOWN_NAME = 6  # words
_CHEMICAL_LOOK = re.compile(
    r"(?i:(meth|eth|prop|but|pent|hex|hept|oct|dec)(yl|an|en|ox|io|yr|yn)|phen|benz|chlor|brom|fluor|iod[oi]|am[im][ndo]"
    r"|hydr[oia]|nitr|sul(f|ph)|pyr|az[oie]|ox[yoia]|carb|acet|cyan|thi[oae]|phosph|pip|quin|indol|naphth|tol[uy]|bor[oa]"
    r"|sil[ay]|morph|poly|(yls?|ols?|ones?|ines?|ides?|ates?|[aey]nes?|ium|ose|acids?|esters?|ethers?|salts?|oic|\([IV0]+\))$)"
    r"|^(?:[A-Z][a-z]{0,3}\d*|[()\[\]·.-]|[a-z]{1,4}[-)]\d*){2,12}$"
)
_ENGLISH = re.compile(r"[A-Za-z]+(?:ed|ing|ion|ions|ly|ysis)|[A-Z]{7,}|(?i:ones?|crystalline|intermediates|protocols?)")
_PREFIXES = frozenset(
    {"tert", "sec", "iso", "cis", "trans", "ortho", "meta", "para", "di", "tri", "bis", "alpha", "beta"}
)
_LABEL = re.compile(r"\(?[A-Za-z]{0,2}-?\d+[A-Za-z]?(?:[-.]\w{1,3})?\)?|[IVX]+[a-z]?")
# The lists hold these, but they name no chemical.
_VAGUE = frozenset(
    """
    a above absolute adduct anhydrous aq aqueous base by cold colorless colourless complex compound compounds
    concentrated crude crystals derivative desired dilute dry example expected filtrate final foam free gas glacial
    ice intermediate layer liquid material mixture mixtures of oil organic powder product products pure reaction reagent
    residue resultant resulting same sat saturated solid solids solution solvent starting subtitle subtitled suspension
    target the title titled white yellow - . ,
    """.split()  # noqa: SIM905
)
_STRENGTH = re.compile(r"[\d.]+|%|M|N")
_JOINERS = frozenset("/-:")


class ChemicalLabeller:
    def __init__(self, corpus: Iterable[tuple[Words, Sequence[str]]]) -> None:
        """Learns from texts and their lists which frequent words only look chemical ("precipitate", "HPLC")."""
        seen: Counter[str] = Counter()
        listed: Counter[str] = Counter()
        for words, names in corpus:
            joined = " ".join(names).lower()
            looks = {word.lower() for word in words.strings if _looks_chemical(word)}
            seen.update(looks)
            listed.update(word for word in looks if word in joined)
        self._plain = {word for word, count in seen.items() if count >= 8 and listed[word] < 0.06 * count}

    def __call__(
        self, wording: Wording, words: Words, listed: Sequence[str], fences: Collection[int] = ()
    ) -> np.ndarray:
        """No name runs across a fence, which is the index of the word after it."""
        text = wording.text
        looks = [_looks_chemical(word) and word.lower() not in self._plain for word in words.strings]
        known = _longest_first(_known_names(wording, words, listed))
        given = [span for span in _listed_names(wording, words, listed) if not _is_mixture(span, words, known)]
        covered = np.array(looks)
        for span in given:
            covered[span.start : span.end] = True
        for index in range(1, len(looks) - 1):
            if words.strings[index] == "-" and words.strings[index - 1].lower() in _PREFIXES and covered[index + 1]:
                covered[index - 1 : index + 1] = True
        settled = {*given, *known}
        fences = {*fences, *({span.start for span in given} & {span.end for span in given})}
        runs = [run for run in _runs(covered, fences) if run not in settled and not _is_mixture(run, words, known)]
        runs = [run for run in runs if len(words.place(run).of(text)) > 4]
        links = link_names([words.place(run).of(text) for run in runs])
        linked = [run for run, link in zip(runs, links, strict=True) if link.kind != "unknown"]
        names = _longest_first([*known, *given, *linked])
        labels = tags.encode(len(looks), ((name, 0) for name in names))
        doubtful = np.array(looks) & (labels == tags.OUTSIDE)
        doubtful &= [not is_analytical(wording, place) for place in words.places]
        labels[doubtful] = tags.UNKNOWN
        for name in names:
            if doubtful[max(0, name.start - 1) : name.end + 1].any() or _is_cut(name, words):
                labels[max(0, name.start - 1) : name.end + 1] = tags.UNKNOWN
        return labels


def _looks_chemical(word: str) -> bool:
    if len(word) < 3 or word.lower() in _VAGUE or _ENGLISH.fullmatch(word):
        return False
    return bool(_CHEMICAL_LOOK.search(word[:200]))


def _is_cut(name: Span, words: Words) -> bool:
    """Whether a name seems to be a piece of a longer one that a stray space broke."""
    written = "".join(words.strings[name.start : name.end])
    before = words.strings[name.start - 1] if name.start else ""
    unbalanced = sum(map(written.count, "([{")) != sum(map(written.count, ")]}"))
    return unbalanced or "-" in (written[0], written[-1]) or (len(before) > 1 and before.endswith("-"))


def _known_names(wording: Wording, words: Words, listed: Sequence[str]) -> Iterator[Span]:
    text = wording.text
    table = reagents.index()
    for start, first in enumerate(words.strings):
        if _is_filler(first) or (not first[0].isalnum() and len(first) == 1):
            continue
        is_class_like = True
        for end in range(start + 1, min(start + _LONGEST_KNOWN_NAME, len(words.strings)) + 1):
            last = words.strings[end - 1]
            is_class_like = is_class_like and _looks_chemical(last)
            place = words.place(Span(start, end))
            name = place.of(text)
            if (len(last) == 1 and last != "C") or last.lower() in _VAGUE:
                continue
            # An element's symbol is as often a word or a unit.
            is_known = (table.get(name) and (len(name) > 2 or name.isupper() or name in listed)) or (
                is_class_like and known_name(name)
            )
            if is_known and not is_analytical(wording, place):
                yield Span(start, end)


def _listed_names(wording: Wording, words: Words, listed: Sequence[str]) -> Iterator[Span]:
    text = wording.text
    starts, ends = words.edges()
    for name in dict.fromkeys(filter(None, listed)):
        found = -1
        while (found := text.find(name, found + 1)) >= 0:
            start, end = starts.get(found), ends.get(found + len(name))
            if start is None or end is None or is_analytical(wording, Span(found, found + len(name))):
                continue
            while start < end and (words.strings[start].lower() in _VAGUE or _STRENGTH.fullmatch(words.strings[start])):
                start += 1
            while start < end and _is_filler(words.strings[end - 1]):
                end -= 1
            if any(map(_looks_chemical, words.strings[start:end])) or (end - start == 1 and len(name) > 4):
                yield Span(start, end)


def _is_filler(word: str) -> bool:
    return word.lower() in _VAGUE or (bool(_LABEL.fullmatch(word)) and not reagents.index().get(word))


def _is_mixture(span: Span, words: Words, known: Sequence[Span]) -> bool:
    """Whether the range is nothing but several known compounds, as in "DCM/MeOH"."""
    parts = [name for name in known if span.holds(name)]
    if len(parts) < 2:
        return False
    others = [word for index, word in enumerate(words.strings[span.start : span.end], span.start)
              if not any(part.start <= index < part.end for part in parts)]  # fmt: skip
    if others:
        return all(word in _JOINERS or word in ",and" or (word[0].isdigit() and len(word) < 5) for word in others)
    links = [known_name(" ".join(words.strings[part.start : part.end])) for part in parts]
    return all(link and link.role == "solvent" for link in links)


def _runs(marked: np.ndarray, fences: Collection[int]) -> Iterator[Span]:
    start = 0
    fields = accumulate(index in fences for index in range(len(marked)))
    for (is_marked, _), members in groupby(zip(marked.tolist(), fields, strict=True)):
        end = start + len(list(members))
        if is_marked:
            yield Span(start, end)
        start = end


def _longest_first(spans: Iterable[Span]) -> list[Span]:
    chosen: list[Span] = []
    for span in sorted(set(spans), key=lambda span: (span.start - span.end, span.start)):
        if not any(span.overlaps(other) for other in chosen):
            chosen.append(span)
    return chosen
