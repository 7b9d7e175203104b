"""What can be told of a text before its names are known."""

from engine.annotation.actions import ACTION_KINDS
from engine.annotation.data_blocks import mark_data
from engine.annotation.markers import mark_numbered
from engine.annotation.measures import EXTENSIVE, mark_measures
from engine.annotation.sentences import find_sentences
from engine.annotation.tables import find_table_rows, tabled_amounts
from engine.annotation.wording import Wording
from engine.spans import Span, SpanIndex

_LONGEST_HEADING = 600


def read_layout(text: str) -> Wording:
    """The wording, with its measures, sentences, markers and data."""
    wording = Wording(text)
    wording.unmark((*ACTION_KINDS, "technique", "worded"), wording["idiom"])
    mark_measures(wording, tabled_amounts(wording))
    wording.sentences = SpanIndex(find_sentences(wording))
    mark_numbered(wording)
    mark_data(wording)
    wording.mark("table_row", find_table_rows(wording))
    return wording


def opens_heading(wording: Wording, start: int) -> bool:
    found = wording.after(start, "[|(|<? <marker>")
    return bool(found and any(marker.opens_entry for marker in wording["marker"].within(*found)))


def is_heading_line(wording: Wording, line: Span) -> bool:
    """A line that names an example or a compound, and says nothing else."""
    if line.end - line.start > _LONGEST_HEADING or wording.has("narrative", *line):
        return False
    if wording.has("data_opening", *line) or wording.has("temperature", *line):
        return False
    text = wording.text
    if any(not _is_locant(text, amount.span) and not amount.may_be_label for amount in wording["amount"].within(*line)):
        return False
    # The A of "Taxuspine A (3)" is no article.
    words = (word for word in wording["prose"].within(*line) if not text.startswith(" A (", word.start - 1))
    has_prose = any(not _is_locant(text, word) for word in words)
    return opens_heading(wording, line.start) or (not has_prose and any(map(str.isalpha, line.of(text))))


def _is_locant(text: str, place: Span) -> bool:
    """As the "a" of "imidazo[1,2-a]pyridine" and the "2-N" of "2-N-methyl"."""
    return text.startswith(("-", "]", ","), place.end) and not text.startswith(", ", place.end)


def tells_result(wording: Wording, span: Span) -> bool:
    """Whether it says that something was obtained."""
    verbs = [*wording["got"].within(*span), *wording["made"].within(*span)]
    return wording.has("give", *span) or any(wording.before(verb.start, "<be> _?") for verb in verbs)


def is_prose(wording: Wording, span: Span) -> bool:
    """Running text, such as an introduction or a discussion, that measures nothing out and works nothing up."""
    signs = sum(len(wording[kind].within(*span)) for kind in ("discussion", "other_science"))
    if not signs or (signs < 3 and not wording.has("narrative", *span)):
        return False
    measured = sum(a.field in EXTENSIVE and not a.may_be_label for a in wording["amount"].within(*span))
    done = sum(len(wording[kind].within(*span)) for kind in ("work_up", "data_opening"))
    if not wording.has("other_science", *span):
        done += sum(len(wording[kind].within(*span)) for kind in ("heat", "stir", "temperature"))
    is_cited = any(wording.has(kind, *span) for kind in ("named_procedure", "like_procedure"))
    return signs > 2 * measured + done + 2 * is_cited
