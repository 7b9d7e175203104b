"""The `rules` resolver: the system of Machi and Yoshioka (2021) over the tagger's candidate mentions."""

from collections.abc import Sequence

from engine.anaphora.rules import coreference
from engine.anaphora.rules.bridging import Flow
from engine.anaphora.rules.phrases import read_phrases
from engine.annotation.annotate import Entry
from engine.document import Edge
from engine.spans import Span


def resolve_by_rules(entry: Entry, candidates: Sequence[tuple[Span, ...]]) -> list[Edge]:
    """Direct links, each with the rule that made it. Candidates nested in others are left out."""
    wording, phrases = entry.wording, read_phrases(entry, candidates)
    renamed = coreference.by_pattern(wording, phrases)
    edges = list(coreference.target_compound(phrases, list(renamed)))
    flow = Flow(wording)
    for index, phrase in enumerate(phrases):
        if phrase in renamed:
            first_name, rule = renamed[phrase]
            edges.append(phrase.linked("coreference", first_name, rule))
            if phrase.start >= first_name.end:
                flow.rename(first_name, phrase)
        elif mentioned := coreference.mentioned_again(wording, phrase, phrases[:index]):
            edges.append(mentioned)
        elif phrase.role == "solvent":
            edges += coreference.solvents(wording, phrase, phrases[:index])
        elif phrase.role == "starting_material":
            edges += coreference.starting_materials(phrase, phrases[:index])
        else:
            edges += flow.read(phrase)
    return list({(edge.type, edge.anaphor, edge.antecedent): edge for edge in edges}.values())
