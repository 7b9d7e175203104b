"""Which of the lexicon's verbs tell of something that is done."""

from engine.annotation.lexicon import lexicons
from engine.annotation.wording import NAME, Wording
from engine.spans import Span

ACTION_KINDS = lexicons().words.under("action")

_BEFORE_ADJECTIVE = "a|an|the|of|in|into|with|to|from|over|oven|flame|air|freshly|previously|well|vigorously|-"


def drop_false_actions(wording: Wording) -> None:
    """Needs the names. "Dried and degassed toluene" and "the extract" are materials."""
    wording.unmark(ACTION_KINDS, [verb for verb in wording["action"] if not _is_done(wording, verb)])


def _is_done(wording: Wording, verb: Span) -> bool:
    word = wording.word_after(verb.start)
    if word.endswith(("ion", "ment", "phy", "sis", "ing", "reflux", "up")) or wording.word_before(verb.end) == "of":
        return True
    if wording.before(verb.start, "<be> <adverb>*"):
        return True
    if not word.endswith(("ed", "en", "pt", "ft", "ld")):
        # A bare verb is an order only where a clause begins.
        return bool(wording.before(verb.start, "$|,|;|)|<joint>|to <adverb>?")) and not (
            word in ("dry", "dilute") and wording.after(verb.end, f"<qualifier>* {NAME}")
        )
    if wording.before(verb.start, f"{_BEFORE_ADJECTIVE} <qualifier>|and|,*") and not wording.before(
        verb.start, "and|,"
    ):
        return bool(wording.before(verb.start, "freeze|re|co|roto -"))
    qualifies = wording.after(verb.end, f"<qualifier>|<amount>* {NAME}") or wording.after(
        verb.end, f"and|, <qualifier> <qualifier>* {NAME}"
    )
    return not (qualifies and wording["qualifier"].at(verb.start))


def governing_action(wording: Wording, position: int) -> Span | None:
    """The verb of the sentence that the place belongs to: "washed" in "washed with a solution of"."""
    verbs = wording["action"].within(max(wording.sentence_at(position).start, position - 220), position)
    while len(verbs) > 1 and verbs[-1].start - verbs[-2].end < 50 and _serves_another(wording, verbs[-1]):
        verbs.pop()
    return verbs[-1] if verbs else None


def _serves_another(wording: Wording, verb: Span) -> bool:
    return bool(wording["use"].at(verb.start)) or wording.word_after(verb.start) in ("adding", "addition", "treatment")


def is_work_up_wording(wording: Wording, position: int) -> bool:
    verb = governing_action(wording, position)
    if not verb or not wording["work_up"].at(verb.start) or wording["put_in"].at(verb.start):
        return False
    # "... was diluted with THF, and the amine was added" has moved on to another clause.
    following = wording["be"].first_from(position)
    is_added = (
        following
        and following.start < wording.sentence_at(position).end
        and wording.after(following.end, "then? <add>")
    )
    return not (is_added and ", and " in wording.text[verb.end : position])
