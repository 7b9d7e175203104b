"""Names that the reader has rarely or never seen, found by look-up or by their endings."""

import re
from collections.abc import Iterator
from functools import lru_cache

from engine.linking import reagents, synonyms
from engine.reader.tags import Scored
from engine.spans import Span

# In log odds: the user's table beats the reader, and the rest only fills its gaps.
_USERS_OWN, _FILLS_A_GAP = 12.0, 2.0
_NAMED_REAGENT = re.compile(
    r"\b[A-Z][\w'-]{3,30}(?: (?:I{1,3}|1st|2nd|first|second|generation))* (?:catalyst|reagent)\b"
)
# The stems of drugs' international non-proprietary names.
_DRUG = re.compile(
    r"(?<![\w-])[A-Za-z][a-z]{1,16}(?:tinib|fenib|parib|ciclib|coxib|profen|mycin|cillin|vastatin|conazole|prazole"
    r"|olol|[ai]pril|sartan|[aeiou]vir|caine|oxacin|dipine|azepam|lukast|gliptin|gliflozin"
    r"|cycline|taxel|platin|rubicin|triptan|oxetine)(?![\w-])"
)
_TRIVIAL = r"[A-Za-z][a-z]{3,20}(?:in|ine|ol|one|ene|ose|phen)"
# A trivial name where only a substance can stand: in a title, or with a mass.
_IN_PLACE_OF_A_NAME = re.compile(
    rf"(?:(?<=ynthesis of )|(?<=reparation of )|(?<=g of )){_TRIVIAL}(?![\w-])"
    rf"|(?<![\w-]){_TRIVIAL}(?= \(\d[\d.]* ?m?g\b)"
)


def unseen_names(text: str, procedure: Span) -> Iterator[Scored]:
    if names := reagents.user_names():
        yield from (
            Scored(Span(*match.span()), _USERS_OWN) for match in _any_of(tuple(names)).finditer(text, *procedure)
        )
    found = [match for match in _NAMED_REAGENT.finditer(text, *procedure) if reagents.index().get(match[0])]
    found += _DRUG.finditer(text, *procedure)
    found += [match for match in _IN_PLACE_OF_A_NAME.finditer(text, *procedure) if synonyms.look_up(match[0])]
    yield from (Scored(Span(*match.span()), _FILLS_A_GAP) for match in found)


@lru_cache(maxsize=1)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    spellings = (f"(?i:{re.escape(name)})" if len(name) > 4 else re.escape(name) for name in longest_first)
    return re.compile(rf"(?<![\w-])(?:{'|'.join(spellings)})(?![\w-])")
