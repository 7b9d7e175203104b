"""Every lesson, and the vocabulary of pieces."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from engine.chemistry.molecules import parse
from engine.datasets.name_parts import GroundedName, ground
from engine.datasets.named_groups import GROUPS
from engine.datasets.names import read_wikipedia
from engine.datasets.splits import read_rows
from engine.document import Link
from engine.entity_typing.grounded.pieces import RUN, Splitter
from engine.entity_typing.labelling import labels_for
from engine.entity_typing.name_rules import named_types
from engine.entity_typing.queries import tidy_name, written_description
from engine.entity_typing.structure_rules import proven_types
from engine.linking import synonyms
from engine.linking.descriptions import compose
from engine.spans import Span
from engine.training import typing_corpus
from engine.training.grounded import name_lessons
from engine.training.grounded.lessons import Lesson, Pointing
from engine.training.grounded.name_lessons import may_train_on, pointings
from engine.training.grounded.prose_lessons import is_plain, made_up_sentence, prose_pointings
from engine.training.typing_names import reference_names

_WORDS, _COMMON = 2_000, 8
_RARE = 0.1  # as a count, so that a short piece is the last resort
_PREFIXES = "bromo", "chloro", "fluoro", "iodo", "amino", "nitro", "cyano", "hydroxy", "methoxy", "methyl", "phenyl"
_LONGEST_DESCRIPTION = 260


class Corpus(NamedTuple):
    grounding: list[Lesson]  # these take every round of the network
    typing: list[Lesson]
    pieces: tuple[tuple[str, float], ...]


def typed(link: Link, *, has_structure: bool = True, name: str | None = None) -> Lesson:
    """With its structure hidden, its labels stay, so that the model learns to read names which the linker cannot."""
    own = tidy_name(link.name)
    shown, description = (
        own if name is None else name,
        written_description(link) if has_structure or not link.smiles else "",
    )
    holding = proven_types(link.smiles) if link.smiles else named_types(own).anywhere
    return Lesson(
        f"{shown} | {description}" if description else shown,
        link.smiles if has_structure else None,
        len(shown),
        chances=labels_for(own if name is None else "", link.smiles, link.kind, link.role),
        holding=frozenset(holding),
    )


def _typing_lessons(links: Iterable[Link], chance: random.Random) -> Iterator[Lesson]:
    for link in links:
        is_shown = bool(link.smiles and may_train_on(link.smiles))
        if not link.smiles or is_shown:
            yield typed(link)
        if is_shown and chance.random() < 0.4:
            yield typed(link, has_structure=False)
        if is_shown and chance.random() < 0.2:
            bare = Link(name=link.name, kind=link.kind, smiles=link.smiles)
            yield typed(bare, name=next(reference_names(1, chance)))


def _grounding_lessons(
    found: GroundedName, prose: Sequence[str], plain: set[str], chance: random.Random
) -> Iterator[Lesson]:
    name = found.name[0].upper() + found.name[1:] if chance.random() < 0.15 else found.name
    before, after, draw = "", "", chance.random()
    if draw < 0.08:
        after = compose("", found.smiles).removeprefix("This compound")
    elif draw < 0.14:
        first = chance.randrange(len(prose))
        before, after = " ".join([*prose[first : first + 4], ""]), " ".join(["", *prose[first + 4 : first + 8]])
    text = before + name + after
    around = [
        *prose_pointings(before, found.smiles, 0, plain),
        *prose_pointings(text, found.smiles, len(before + name), plain),
    ]
    is_marked = not before and chance.random() < 0.3
    yield Lesson(text, found.smiles, len(name) * is_marked, (*pointings(found, len(before)), *around), found.locants)
    if chance.random() < 0.15 and (false := name_lessons.with_a_false_word(found, chance)):
        yield false
    if chance.random() < 0.25:
        text = made_up_sentence(found.smiles, prose, chance) if chance.random() < 0.85 else compose("", found.smiles)
        yield Lesson(text, found.smiles, pointings=tuple(prose_pointings(text, found.smiles, 0, plain)))


def _vocabulary(names: Sequence[GroundedName], texts: Iterable[str]) -> tuple[tuple[str, float], ...]:
    """OPSIN's own tokens, so that no piece spans two parts of a name; other common words; and short pieces of any."""
    morphemes: Counter[str] = Counter()
    for found in names:
        cuts = sorted({0, len(found.name), *(span.start for span in found.morphemes)})
        morphemes.update(run.lower() for pair in pairwise(cuts) for run in RUN.findall(Span(*pair).of(found.name)))
    words = Counter(run.lower() for text in texts for run in RUN.findall(text))
    words.update({word: _COMMON for group in GROUPS for word in group.words})
    known = {piece: count for piece, count in morphemes.items() if count > 1}
    spelled = Splitter([("<?>", 0.0), *((piece, -1.0) for piece in known if len(piece) > 1)])
    others = [(word, count) for word, count in words.most_common() if not spelled(word).features[:, 0].all()]
    whole = {word: count for word, count in others[:_WORDS] if count >= _COMMON and not word.startswith(_PREFIXES)}
    short = Counter(
        word[at : at + size] for word, _ in others for size in (1, 2, 3, 4) for at in range(len(word) - size + 1)
    )
    rare = {piece: _RARE * count**0.2 for piece, count in short.items() if count > 25 or len(piece) == 1}
    counts = dict(sorted(rare.items(), key=lambda item: (len(item[0]) > 1, -item[1]))[:_WORDS]) | whole | known
    total = sum(counts.values())
    return (("<?>", 0.0), *((piece, round(math.log(count / total), 2)) for piece, count in counts.items()))


def build_corpus(data: Path, mentions: int, seed: int) -> Corpus:
    """`mentions` sets the scale: there are three and a half real names for each, and twins of most of those."""
    chance = random.Random(seed)
    real = list(name_lessons.grounded_names(name_lessons.real_names(data, 7 * mentions // 2, chance)))
    twins = (name_lessons.with_twins(found, chance) for found in real for _ in range(2))
    names = [*real, *name_lessons.grounded_names(dict.fromkeys(filter(None, twins)))]
    described = [
        row for row in read_rows(data / "descriptions" / "chebi-20.jsonl")[:mentions] if may_train_on(row["smiles"])
    ]
    sentences = [sentence.text for sentence in typing_corpus.read_chemet(data, "distant")] + [
        row["description"] for row in described
    ]
    counts = Counter(
        word.lower() for sentence in sentences for word in sentence.replace(".", " ").replace(",", " ").split()
    )
    plain = {word for word, count in counts.items() if count > 1 and is_plain(word)}
    prose = [word for sentence in sentences for word in sentence.split() if word.lower().strip(".,") in plain]
    grounding = [lesson for found in names for lesson in _grounding_lessons(found, prose, plain, chance)]
    for row in described:
        text = row["description"][:_LONGEST_DESCRIPTION].rpartition(" ")[0]
        grounding.append(Lesson(text, row["smiles"], pointings=tuple(prose_pointings(text, row["smiles"], 0, plain))))
    wikipedia = read_wikipedia(data)
    trivial = [row for row in chance.sample(wikipedia, min(mentions, len(wikipedia))) if may_train_on(row.smiles)]
    grounding += [lesson for row in trivial[::2] if (lesson := _whole_name(row.name, row.smiles))]
    links: list[Link] = [
        mention.chemical for mention in typing_corpus.model_labelled(data, 8 * mentions, seed, unlinked=0)
    ]
    links += [Link(name=found.name, kind="compound", smiles=found.smiles) for found in real[: 2 * mentions]]
    links += [Link(name=row.name, kind="compound", smiles=row.smiles) for row in trivial]
    links += _synonyms(2 * mentions, chance)
    typing = list(_typing_lessons(links, chance))
    texts = [lesson.text for lesson in typing if not lesson.smiles and "-" not in lesson.text] + sentences
    return Corpus(grounding, typing, _vocabulary(real, texts))


def _whole_name(name: str, smiles: str) -> Lesson | None:
    """A trivial name that cannot be taken apart stands for the whole molecule."""
    molecule = parse(smiles)
    if not molecule or not name.isalpha() or named_types(name).anywhere or ground(name):
        return None
    return Lesson(
        name.lower(), smiles, pointings=(Pointing(Span(0, len(name)), frozenset(range(molecule.GetNumAtoms()))),)
    )


def _synonyms(count: int, chance: random.Random) -> list[Link]:
    """Words from the synonym table as names of classes, for the stems that the sentences lack."""
    words = sorted(
        {
            word
            for _, names in synonyms.rows()
            for name in names[:5]
            for word in name.split(" ")
            if word.isalpha() and 4 < len(word) < 20
        }
    )
    chosen = [word for word in chance.sample(words, min(len(words), 2 * count)) if named_types(word).anywhere]
    return [Link(name=word + "s" * (chance.random() < 0.3), kind="class") for word in chosen[:count]]
