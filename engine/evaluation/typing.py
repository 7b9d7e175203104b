"""The paper's typing scores, through the public pipeline with the gold spans given."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from engine.datasets.chemet import Sentence
from engine.document import Failure, Request
from engine.entity_typing.ontology import SCORED_TYPES
from engine.entity_typing.variants import find_checkpoint, read_card
from engine.errors import ChemLensError
from engine.evaluation.bootstrap import f1, interval, percent
from engine.evaluation.typing_records import MentionResult, Score, TypeScore, TypingScores

_SCORED = frozenset(SCORED_TYPES)


def score_mentions(results: Sequence[MentionResult]) -> Score:
    by_sentence: dict[int, list[int]] = defaultdict(lambda: [0] * 5)
    for result in results:
        gold, predicted = result.gold, result.predicted
        for column, count in enumerate([len(gold & predicted), len(predicted), len(gold), gold == predicted, 1]):
            by_sentence[result.sentence][column] += count
    rows = list(by_sentence.values())
    right, predicted_pairs, gold_pairs, exact, mentions = (sum(row[column] for row in rows) for column in range(5))
    return Score(
        mentions=mentions,
        micro_f1=round(f1(right, predicted_pairs, gold_pairs), 2),
        micro_f1_interval=interval([row[:3] for row in rows], f1),
        accuracy=round(percent(exact, mentions), 2),
        accuracy_interval=interval([row[3:] for row in rows], percent),
        precision=round(percent(right, predicted_pairs), 2),
        recall=round(percent(right, gold_pairs), 2),
    )


def _score_type(results: Sequence[MentionResult], type_id: str) -> TypeScore:
    gold = sum(type_id in result.gold for result in results)
    predicted = sum(type_id in result.predicted for result in results)
    right = sum(type_id in result.gold & result.predicted for result in results)
    figures = percent(right, predicted), percent(right, gold), f1(right, predicted, gold)
    return TypeScore(gold, predicted, *(round(figure, 2) for figure in figures))


def _results(numbered: Sequence[tuple[int, Sentence]], variant: str) -> Iterator[list[MentionResult]]:
    from engine.pipeline import analyze_many

    requests = (Request(row.text, spans=tuple(mention.span for mention in row.mentions)) for _, row in numbered)
    for (number, sentence), document in zip(numbered, analyze_many(requests, typing=variant), strict=True):
        if isinstance(document, Failure):
            raise ChemLensError(f"Sentence {number + 1} could not be scored: {document.error}")
        yield [
            MentionResult(number, sentence.text, chemical, gold, _SCORED.intersection(chemical.predicted))
            for mention, chemical in zip(sentence.mentions, document.chemicals, strict=True)
            if (gold := mention.types & _SCORED)
        ]


def unscored_labels(sentences: Sequence[Sentence]) -> str | None:
    """What scoring leaves out, in words."""
    mentions = [mention for sentence in sentences for mention in sentence.mentions]
    others = sorted({label for mention in mentions for label in mention.types} - _SCORED)
    dropped = sum(not mention.types & _SCORED for mention in mentions)
    if not (others or dropped):
        return None
    listed = ", ".join(label[:40] for label in others[:6]) + ", …" * (len(others) > 6)
    return (
        f"Mentions left out, having none of CHEMET's 30 scored types: {dropped:,} of {len(mentions):,}."
        + f" These labels are misspelt or not scored: {listed}." * bool(others)
    )


def evaluate(
    sentences: Sequence[Sentence], variant: str, *, split: str, progress: Callable[[int, int], object] | None = None
) -> tuple[TypingScores, list[MentionResult]]:
    """As in the paper, a mention with none of the 30 types is left out."""
    checkpoint = find_checkpoint(variant)
    card = read_card(checkpoint)
    scored = [(n, row) for n, row in enumerate(sentences) if any(found.types & _SCORED for found in row.mentions)]
    if not scored:
        raise ChemLensError(
            f"{split} has no mention with one of CHEMET's 30 types; label some, as docs/typing.md shows."
        )
    results: list[MentionResult] = []
    for done, found in enumerate(_results(scored, variant), start=1):
        results += found
        if progress:
            progress(done, len(scored))
    scores = TypingScores(
        variant=variant,
        sha256=checkpoint.read_card()["sha256"],
        split=split,
        protocol=card.protocol,
        overall=score_mentions(results),
        linked=score_mentions([result for result in results if result.chemical.smiles]),
        unlinked=score_mentions([result for result in results if not result.chemical.smiles]),
        per_type={type_id: _score_type(results, type_id) for type_id in SCORED_TYPES},
    )
    return scores, results
