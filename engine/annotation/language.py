"""Whether a text is in English, which is all that the models and the lexicon know."""

import re

from engine.annotation.wording import Wording

NOT_ENGLISH = "This text does not seem to be in English. ChemLens reads only English, so the results are not reliable."
_OTHER_SCRIPTS = re.compile("[\u0400-\u0e7f\u3040-\u9fff\uac00-\ud7af]")  # Greek letters belong to chemistry
_FEWEST_SIGNS = 3


def is_foreign(wording: Wording) -> bool:
    signs = len(wording["foreign"].items) + len(_OTHER_SCRIPTS.findall(wording.text)) // 4
    english = len(wording["phrase_end"].items) + wording.words.count("the")
    return signs >= _FEWEST_SIGNS and signs > english
