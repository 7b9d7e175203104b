"""Users' words, fitted to one line."""

from collections.abc import Sequence

from engine.spans import Span


def phrase(text: str, spans: Sequence[Span]) -> str:
    """A mention's words on one line, with an ellipsis between its parts."""
    return " … ".join(" ".join(span.of(text).split()) for span in spans)


def shorten(words: str, length: int) -> str:
    return words if len(words) <= length else f"{words[: length - 1]}…"
