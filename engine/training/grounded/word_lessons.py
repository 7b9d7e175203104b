"""The second course of typing lessons: the many class words of real prose, with `tuned` as a second opinion."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.checkpoints import find
from engine.datasets.splits import procedures, read_rows, spectra_rows
from engine.document import Link
from engine.entity_typing.model import read_model
from engine.entity_typing.name_rules import named_types
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.queries import Definition, Query, split_words
from engine.linking import synonyms
from engine.linking.linker import known_name
from engine.training import typing_corpus
from engine.training.grounded.corpus import typed
from engine.training.grounded.lessons import Lesson
from engine.training.grounded.name_lessons import may_train_on
from engine.training.typing_names import class_names

_LONGEST_WORD = 32


def _prose(data: Path) -> list[list[str]]:
    texts = [sentence.text for sentence in typing_corpus.read_chemet(data, "distant")]
    texts += [" ".join(row["sent_tokens"]) for row in read_rows(data / "chemner" / "sentences.jsonl")]
    texts += [row["description"] for row in read_rows(data / "descriptions" / "chebi-20.jsonl")]
    texts += [
        row["text"] for row in (*procedures(data, "journals", held_out=False), *spectra_rows(data, held_out=False))
    ]
    return [[word.rstrip(".,;:") for word in text.split()] for text in texts]


def _is_word(word: str) -> bool:
    return 2 < len(word) <= _LONGEST_WORD and word.replace("-", "").isalpha()


def _by_ending(words: set[str]) -> list[list[str]]:
    """Drawing a group and then a word gives a rare stem as many lessons as a common one."""
    groups = defaultdict(list)
    for word in sorted(words):
        if types := named_types(word).anywhere:
            groups[tuple(sorted(types)), word.lower().removesuffix("s")[-4:]].append(word)
    return list(groups.values())


def _names(data: Path, count: int, chance: random.Random) -> Iterator[str]:
    prose, pick = _prose(data), chance.choice
    spoken = {word for sentence in prose for word in sentence if _is_word(word)}
    listed = sorted({w for _, names in synonyms.rows() for name in names[:3] for w in name.split(" ") if _is_word(w)})
    common, rare = _by_ending(spoken), _by_ending(set(chance.sample(listed, min(len(listed), count // 3))))
    chemical = {word for group in common for word in group}
    plain, single = sorted(spoken - chemical), [group for group in common if len(named_types(group[0]).anywhere) == 1]
    phrases = sorted(
        {
            " ".join(sentence[at - 1 : at + 1])
            for sentence in prose
            for at in range(1, len(sentence))
            if sentence[at] in chemical and _is_word(sentence[at - 1])
        }
    )
    for made_up in class_names(count, chance):
        word, simple, other = pick(pick(common)), pick(pick(single)), pick(pick(single))
        forms = {
            word: 4,
            simple: 3,
            pick(pick(rare)): 2,
            pick(plain): 1.5,
            pick(phrases): 2,
            f"{other} {simple}": 1.5,
            f"{pick(plain)} {word}": 1,
            f"{word} {pick(plain)}": 0.7,
            f"{pick(['2', '3,4', 'N', 'α', 'β', 'ortho', 'para'])}-{word}": 0.7,
            made_up: 4,
        }
        (name,) = chance.choices(list(forms), list(forms.values()))
        name += "s" * (name.endswith(("e", "ol", "id", "er")) and chance.random() < 0.3)
        yield name[0].upper() + name[1:] if chance.random() < 0.1 else name


def _with_second_opinion(links: Sequence[Link]) -> Iterator[Lesson]:
    """Each label is the mean of the rules' and of `tuned`'s, without its layer that was fitted to human labels."""
    lessons = [typed(link) for link in links]
    queries = [
        Query(
            lesson.text[: lesson.name_length],
            kind=link.kind,
            role=link.role,
            definition=Definition(link.smiles, split_words(link.description or "")),
        )
        for link, lesson in zip(links, lessons, strict=True)
    ]
    opinions = read_model(find("typing", "tuned")).unadjusted_logits(queries).sigmoid().tolist()
    for lesson, opinion in zip(lessons, opinions, strict=True):
        pairs = (
            (key, (value + (lesson.chances or {}).get(key, 0)) / 2) for key, value in zip(TYPES, opinion, strict=True)
        )
        yield lesson._replace(chances={key: value for key, value in pairs if value > 0.01})


def word_lessons(data: Path, mentions: int, seed: int) -> list[Lesson]:
    names = _names(data, 14 * mentions, random.Random(seed))
    links = [known_name(name) or Link(name=name) for name in names]
    links += [mention.chemical for mention in typing_corpus.model_labelled(data, 2 * mentions, seed + 1, unlinked=0)]
    return list(_with_second_opinion([link for link in links if not link.smiles or may_train_on(link.smiles)]))
