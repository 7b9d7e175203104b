"""Whether the parts of a name look at their own atoms, and whether types are found by looking. On unseen molecules."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from engine import checkpoints
from engine.chemistry.groups import has_group
from engine.chemistry.molecules import parse
from engine.datasets.name_parts import GroundedName, brackets_of, ground, procedure_names
from engine.datasets.named_groups import GROUPS
from engine.document import Chemical
from engine.entity_typing.attention import Attention, attend
from engine.entity_typing.grounded.model import GroundedModel
from engine.entity_typing.labelling import labels_for
from engine.entity_typing.loading import load_model
from engine.entity_typing.ontology import SCORED_TYPES, TYPES
from engine.entity_typing.queries import Definition, Query
from engine.entity_typing.structure_rules import atoms_behind, proven_types
from engine.entity_typing.typer import predicted_types, type_chemicals
from engine.evaluation.alignment import COMMON_WORDS, WORDINGS, is_unseen
from engine.evaluation.bootstrap import f1
from engine.evaluation.shares import ProcedureScores, Share, share
from engine.linking.opsin import OPSIN
from engine.spans import Span

Counts = Iterator[tuple[str, int, int]]  # a measure, its hits and its trials


def unseen_names(data: Path) -> list[GroundedName]:
    """The procedures' names, as chemists wrote them, for the tenth of all molecules that training never has."""
    names = [name for side in (False, True) for name in procedure_names(data, held_out=side) if len(name) < 220]
    distinct = list(dict.fromkeys(names))
    unseen = (name for name, answer in zip(distinct, OPSIN.ask(distinct), strict=True) if is_unseen(answer.smiles))
    return [found for name in unseen if (found := ground(name)) and is_unseen(found.smiles)]


def _row(attention: Attention, span: Span) -> np.ndarray:
    """Of the word that covers most of the span."""
    overlaps = [min(span.end, word.end) - max(span.start, word.start) for word in attention.words]
    return attention.word_to_atom()[int(np.argmax(overlaps))]


def _of_name(found: GroundedName, variant: str) -> Counts:
    attention, molecule = attend(found.smiles, found.name, variant), parse(found.smiles)
    assert molecule
    located = [part for part in found.parts if part.kind == "substituent" and part.is_located and part.atoms]
    stems = [part.span.of(found.name).rpartition("-")[2].removeprefix("di").removeprefix("tri") for part in located]
    repeats = Counter(stem for stem, _ in set(zip(stems, (part.atoms for part in located), strict=True)))
    for part, stem in zip(located, stems, strict=True):
        is_own = int(_row(attention, part.span).argmax()) in part.atoms
        yield "located substituents", is_own, 1
        yield from [("twins", is_own, 1)] * (repeats[stem] > 1 and stem != "yl")
    for part in found.parts:
        if any(molecule.GetAtomWithIdx(atom).IsInRing() for atom in part.atoms) and len(part.atoms) > 2:
            yield "rings", _row(attention, part.span)[list(part.atoms)].sum() > 0.5, 1
        yield "parts with exact bounds", part.span in attention.words or " " in part.span.of(found.name), 1
    rows = dict(zip(attention.brackets, attention.bracket_to_atom(), strict=True))
    for span, atoms in brackets_of(found):
        yield "brackets", span in rows and rows[span][list(atoms)].sum() > 0.5, 1


def _of_group_words(found: GroundedName, variant: str, chance: random.Random) -> Counts:
    molecule = parse(found.smiles)
    groups = {word: group.id for group in GROUPS for word in group.words if word in COMMON_WORDS.split()}
    for is_present in (True, False):
        if words := [word for word, group in groups.items() if molecule and has_group(molecule, group) == is_present]:
            word = chance.choice(words)
            sentence = chance.choice(WORDINGS).format(word)
            attention = attend(found.smiles, sentence, variant)
            place = next(
                n
                for n, span in enumerate(attention.words)
                if span.overlaps(Span(at := sentence.index(f" {word}") + 1, at + 2))
            )
            yield (
                f"words for {'present' if is_present else 'absent'} groups",
                (attention.on_atoms()[place] > 0.5) == is_present,
                1,
            )


def _of_types(found: GroundedName, model: GroundedModel) -> Counts:
    looked = model.looked(Query(found.name, definition=Definition(found.smiles)))
    for type_id in proven_types(found.smiles):
        if proof := atoms_behind(found.smiles, type_id):
            yield "true types", int(looked[type_id].atoms.argmax()) in proof, 1


def _of_hidden_structure(found: GroundedName, variant: str) -> Counts:
    bare = Chemical(name=found.name, text=found.name, start=0, end=len(found.name))
    ((typed,),) = type_chemicals([(found.name, [bare])], variant)
    yield "types shown with no structure", len(set(typed.types) & set(proven_types(found.smiles))), len(typed.types)


def _under_meaningless_names(names: Sequence[GroundedName], model: GroundedModel, *, uniform: bool) -> Share:
    """Micro-F1 against the labelling rules' types for the structure."""
    queries = [Query("compound 7", definition=Definition(found.smiles)) for found in names]
    counts = []
    for found, scores in zip(
        names, torch.stack(model.fresh_scores(queries, uniform=uniform))[:, 0].sigmoid().tolist(), strict=True
    ):
        chances = dict.fromkeys(TYPES, 0.0) | labels_for("", found.smiles, "compound", None)
        gold, predicted = (
            set(predicted_types(row, model.card.threshold)) & set(SCORED_TYPES)
            for row in (chances, dict(zip(TYPES, scores, strict=True)))
        )
        counts.append((len(gold & predicted), len(predicted), len(gold)))
    return share(counts, f1)


def evaluate(data: Path, variant: str) -> ProcedureScores:
    names, model, chance = unseen_names(data), load_model(variant), random.Random(0)
    by_measure: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for found in names:
        own: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        counts = [
            *_of_name(found, variant),
            *_of_group_words(found, variant, chance),
            *_of_hidden_structure(found, variant),
        ]
        for measure, hits, trials in (*counts, *(_of_types(found, model) if isinstance(model, GroundedModel) else ())):
            own[measure] = [own[measure][0] + int(hits), own[measure][1] + trials]
        for measure, (hits, trials) in own.items():
            by_measure[measure].append((hits, trials))
    shares = {measure: share(counts) for measure, counts in sorted(by_measure.items())}
    if isinstance(model, GroundedModel):
        shares["F1, meaningless names"] = _under_meaningless_names(names, model, uniform=False)
        shares["the same, uniform attention"] = _under_meaningless_names(names, model, uniform=True)
    sha256 = checkpoints.find("typing", variant).read_card()["sha256"]
    return ProcedureScores("grounding", sha256, {"names": len(names)}, {"names": shares})
