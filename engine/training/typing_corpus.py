"""Mentions to train on: real sentences with model-made labels, or the paper's own distant labels."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace
from rdkit import Chem

from engine.chemistry.groups import has_group
from engine.chemistry.molecules import parse
from engine.datasets.chemet import Sentence, load_sentences
from engine.datasets.chemu import join_tokens
from engine.datasets.named_groups import GROUPS, is_held_out_molecule
from engine.datasets.splits import procedures, read_rows
from engine.document import Chemical, Link
from engine.entity_typing.labelling import labels_for
from engine.entity_typing.name_rules import named_types
from engine.entity_typing.queries import tidy_name
from engine.files.formats import read_bytes
from engine.linking import reagents
from engine.linking.linker import link_names
from engine.spans import Span
from engine.training.typing_names import class_names, reference_names

_MAX_ATOMS = 50  # attention's cost grows with the square
_UNLINKED_SHARE = 0.15
_CHEBI_CLASS = re.compile(
    r"(?:is an?|members? of|class of|, an?|and an?) (?!member)([\w-]+(?: [\w-]+)??)(?=,|\.| and )"
)
_LISTINGS = ["It has {}.", "A compound with {} groups.", "The structure shows {}.", "{}", "Known for its {} functions."]


class Place(NamedTuple):
    text: str
    span: Span

    @property
    def name(self) -> str:
        return self.span.of(self.text)

    def holding(self, name: str) -> "Place":
        """The same sentence about another name."""
        start, end = self.span
        return Place(self.text[:start] + name + self.text[end:], Span(start, start + len(name)))


class TrainingMention(NamedTuple):
    text: str
    chemical: Chemical
    labels: dict[str, float]


def read_chemet(data: Path, name: str) -> list[Sentence]:
    path = data / "chemet" / f"{name}.json"
    return load_sentences(str(path), read_bytes(path))


def _at(place: Place, link: Link) -> Chemical:
    return Chemical(**asdict(link), start=place.span.start, end=place.span.end, text=place.name)


def _linked(places: Sequence[Place]) -> list[Chemical]:
    return list(map(_at, places, link_names([place.name for place in places])))


def _labelled(text: str, chemical: Chemical) -> TrainingMention:
    labels = labels_for(tidy_name(chemical.name), chemical.smiles, chemical.kind, chemical.role)
    return TrainingMention(text, chemical, labels)


def _places(sentences: Iterable[Sentence]) -> list[Place]:
    return [Place(sentence.text, mention.span) for sentence in sentences for mention in sentence.mentions]


def with_given_labels(sentences: Sequence[Sentence]) -> list[TrainingMention]:
    places = _places(sentences)
    labels = [dict.fromkeys(mention.types, 1.0) for sentence in sentences for mention in sentence.mentions]
    return list(map(TrainingMention, [place.text for place in places], _linked(places), labels))


def _chemner_places(data: Path) -> Iterator[Place]:
    """Its spans, where the name looks chemical. Its human types are not read."""
    for row in read_rows(data / "chemner" / "sentences.jsonl"):
        text, tokens = join_tokens(row["sent_tokens"], as_typed=False)
        for entity in row["entities"]:
            place = Place(text, Span(tokens[entity["start"]].start, tokens[entity["end"] - 1].end))
            if named_types(tidy_name(place.name)).anywhere:
                yield place


def _procedure_places(data: Path) -> Iterator[Place]:
    listed = [(row["text"], row["compounds"]) for row in procedures(data, "patents-names", held_out=False)]
    listed += [(row["text"], [row["product_name"]]) for row in procedures(data, "journals", held_out=False)]
    for row in procedures(data, "patents-structures", held_out=False):
        listed.append((row["text"], [name for entry in row["inputs"] + row["products"] for name in entry["names"]]))
    for text, names in listed:
        for name in filter(None, names):
            if (start := text.find(name)) >= 0:
                yield Place(text, Span(start, start + len(name)))


def _chebi_places(data: Path) -> Iterator[Place]:
    for row in read_rows(data / "descriptions" / "chebi-20.jsonl"):
        for match in _CHEBI_CLASS.finditer(row["description"]):
            if named_types(match[1]).anywhere:
                yield Place(row["description"], Span(*match.span(1)))


def _varied(places: Iterable[Place], count: int, each: int, chance: random.Random) -> list[Place]:
    """At most `count` of them, and `each` of any one name."""
    shuffled = list(places)
    chance.shuffle(shuffled)
    seen: Counter[str] = Counter()
    kept = []
    for place in shuffled:
        seen[place.name] += 1
        if seen[place.name] <= each:
            kept.append(place)
    return kept[:count]


def _may_train_on(smiles: str | None) -> bool:
    if not smiles:
        return True
    molecule = parse(smiles)
    return molecule is not None and molecule.GetNumAtoms() <= _MAX_ATOMS and not is_held_out_molecule(molecule)


def model_labelled(data: Path, size: int, seed: int, unlinked: float = _UNLINKED_SHARE) -> list[TrainingMention]:
    """About `size` mentions, of which an `unlinked` share lose their structure. No dev sentence is among them."""
    chance = random.Random(seed)
    journal = _places(read_chemet(data, "distant")) + list(_chemner_places(data))
    patent = _varied(_procedure_places(data), size * 3 // 10, 6, chance)
    table = [name for reagent in reagents.shipped_reagents() for name in reagent.names[:3]]
    made_up = [*class_names(size * 3 // 10, chance), *chance.choices(table, k=size // 7)]
    carriers = journal + patent[: len(journal) // 2]
    places = [
        *_varied(journal, size // 5, 8, chance),
        *patent,
        *_varied(_chebi_places(data), size // 15, 1, chance),
        *(chance.choice(carriers).holding(name) for name in made_up),
    ]
    mentions = []
    for place, chemical in zip(places, _linked(places), strict=True):
        mention = _labelled(place.text, chemical)
        if chemical.smiles and (unlinked and (chance.random() < unlinked or not _may_train_on(chemical.smiles))):
            # The labels stay, so that the model learns to read names which the linker cannot.
            mention = mention._replace(chemical=_at(place, Link(name=chemical.name)))
        mentions.append(mention)
    for name in reference_names(size // 60, chance):
        place = chance.choice(carriers).holding(name)
        mentions.append(
            _labelled(place.text, _at(place, Link(name=name, kind=chance.choice(["reference", "unknown"]))))
        )
    return mentions


def _listing(molecule: Chem.Mol, chance: random.Random) -> str:
    """Names some of the molecule's groups, the rarer ones by preference, in any of their words and forms."""
    present = [group for group in GROUPS if has_group(molecule, group.id)]
    words = [
        chance.choice(["", "", "", "", "di", "mono"]) + chance.choice(group.words) + chance.choice(["", "", "", "s"])
        for group in chance.sample(present, min(len(present), 10))
    ]
    return chance.choice(_LISTINGS).format(", ".join(words))


def described_molecules(data: Path, others: Sequence[TrainingMention], seed: int) -> list[TrainingMention]:
    """To teach attention: ChEBI's molecules with their descriptions, and half of `others` with a list of groups."""
    chance = random.Random(seed)
    mentions = []
    for row in read_rows(data / "descriptions" / "chebi-20.jsonl"):
        if _may_train_on(row["smiles"]):
            link = Link(name="", kind="compound", smiles=row["smiles"], description=row["description"])
            mentions.append(_labelled("", _at(Place("", Span(0, 0)), link)))
    for mention in others:
        if mention.chemical.smiles and chance.random() < 0.5:
            listing = _listing(parse(mention.chemical.smiles), chance)
            mentions.append(mention._replace(chemical=replace(mention.chemical, description=listing)))
    return mentions
