"""The spelling of names: one form for each character, look-up keys, and the words around a name."""

import re
import unicodedata
from typing import Generic, TypeVar

from engine.linking import condensed_formulas

Value = TypeVar("Value")

_CHARACTERS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("′’‘`´ʹʼ", "'")
    | dict.fromkeys("•∙⋅・", "·")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff®™", "")
    | dict.fromkeys('″”“"', "''")
    | {"‴": "'''", "ß": "β"}
)
_SPELLINGS = {"sulph": "sulf", "Sulph": "Sulf", "luminium": "luminum", "aesium": "esium"}
# The German spelling of a triple bond, which OPSIN reads as a single one.
_SPELLINGS |= {"thinyl": "thynyl", "ropinyl": "ropynyl", "utinyl": "utynyl"}
_SPELLING = re.compile("|".join(_SPELLINGS))
# The bracket that tells (COCl)2 from COCl2 stays.
_PUNCTUATION = re.compile(r"[-\s,.·'(\[{]|[)\]}](?!\d)")
_WORD = re.compile(r"[A-Za-z][a-z]{4}")

_STRENGTH = (
    r"\d[\d.,]{0,6}(?: ?- ?\d[\d.]{0,5})? ?(?:(?:wt\.? ?|mol ?)?%(?: ?\(?[wv]/[wv]\)?)?|-?[MN](?= )|-?molar|-?normal)"
)
_BEFORE = re.compile(
    rf"(?:{_STRENGTH} ?|(?i:the|an|anhydrous|anhyd\.?|anh\.?|dry|dried|aqueous|aq\.?|saturated|sat'?d?\.?|concentrated|"
    r"conc?\.?|concd\.?|dilute|diluted|dil\.?|glacial|absolute|abs\.?|fuming|powdered|solid|liquid|gaseous|crude|pure|"
    r"neat|cold|ice-cold|hot|warm|boiling|fresh|freshly|distilled|deionized|deionised|degassed|methanolic|ethanolic|"
    r"ethereal|alcoholic|metallic|elemental|activated|crystalline|commercial|excess|granular|finely|wet|"
    r"(?:half|semi)-saturated) |(?:aq|sat|conc|dil)\.|[1-6]N-?(?=HCl|NaOH|KOH|hydrochloric|sodium))"
)
_AFTER = re.compile(
    r"(?: (?i:solutions?|soln\.?|gas|powder|dust|turnings|filings|granules|pellets|flakes|shavings|wire|metal|catalyst|"
    r"free base|free acid|crystals|atmosphere|vapou?r|dispersion|suspension|buffer|aqueous|aq\.?|anhydrous|saturated)"
    r"| ?\((?:aq\.?|g|s|l|gas|sat\.?|conc\.?|anhydrous|free base)\)"
    r"| \((?![IV]+\)|0\))(?:\d{1,3}[a-z]{0,2}'?|[A-Z][-A-Za-z\d]{0,9})\)|(?<=ate|ide) water|[,;:.])$"
)
# "Pyridine 13" is some pyridine, so a bare label is dropped only from a name that has locants.
_LABEL = re.compile(r"(?<=[a-z]{3}) (?:\d{1,3}[a-z]{0,2}'?|(?<!um )\([IVX]{1,5}[a-z]?\))$")


def normalise(name: str) -> str:
    """Undoes typography: ligatures, subscripts, dashes, primes, soft hyphens and line breaks."""
    plain = unicodedata.normalize("NFKC", name.translate(_CHARACTERS)).translate(_CHARACTERS)
    return " ".join(plain.replace("-\r\n", "-").replace("-\n", "-").split())


def without_qualifiers(name: str) -> str:
    """The substance in "saturated aqueous NaHCO3 solution"."""
    while (before := _BEFORE.match(name)) and before.end() < len(name):
        name = name[before.end() :]
    while (after := _AFTER.search(name, max(0, len(name) - 16))) and after.start():
        name = name[: after.start()]
    unlabelled = _LABEL.sub("", name)
    return (unlabelled if re.search(r"\d-", unlabelled) else name).strip()


def american(name: str) -> str:
    return _SPELLING.sub(lambda match: _SPELLINGS[match[0]], name)


def _key(name: str) -> str:
    return _PUNCTUATION.sub("", american(name).replace("(-)", "minus")).replace("]", ")")


class NameIndex(Generic[Value]):
    """Finds names whatever their spacing and punctuation. Case counts only in short ones: CO is not Co."""

    def __init__(self) -> None:
        self._values: dict[str, Value] = {}
        self._shouted: dict[str, Value] = {}

    def add(self, name: str, value: Value) -> None:
        key = _key(name)
        if _WORD.search(key):
            self._values[key.lower()] = value
        else:
            self._values[key] = value
            self._shouted.setdefault(key.upper(), value)

    def get(self, name: str) -> Value | None:
        key = _key(name)
        found = self._values.get(key) or self._values.get(key.lower())
        # "HOBT" is HOBt, but "dead" is not DEAD, nor CoCl2 phosgene.
        may_be_a_word = key[1:].islower() and (len(key) == 4 or key.upper() in self._values)
        if found is None and len(key) > 3 and not may_be_a_word and key.upper() in self._shouted:
            return None if condensed_formulas.read(name) else self._shouted[key.upper()]
        return found
