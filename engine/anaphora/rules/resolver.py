"""The `rules` resolver: the system of Machi and Yoshioka (2021) over the tagger's candidate mentions."""

from collections.abc import Sequence

from engine.anaphora.rules import coreference as coreference
from engine.anaphora.rules.bridging import Flow
from engine.anaphora.rules.phrases import read_phrases
from engine.annotation.sections import find_sections
from engine.document import Chemical, Edge
from engine.spans import Span


def resolve_by_rules(
    text: str, procedure: Span, candidates: Sequence[tuple[Span, ...]], chemicals: Sequence[Chemical]
) -> list[Edge]:
    """Direct links, each with the rule that made it. Candidates nested in others are left out."""
    phrases = read_phrases(text, find_sections(text, procedure), candidates, chemicals)
    renamed = coreference.by_pattern(text, phrases)
    edges = list(coreference.target_compound(phrases, list(renamed)))
    flow = Flow(text)
    for index, phrase in enumerate(phrases):
        if phrase in renamed:
            first_name, rule = renamed[phrase]
            edges.append(phrase.linked("coreference", first_name, rule))
            if phrase.start >= first_name.end:
                flow.rename(first_name, phrase)
        elif mentioned := coreference.mentioned_again(text, phrase, phrases[:index]):
            edges.append(mentioned)
        elif phrase.role == "solvent":
            edges += coreference.solvents(text, phrase, phrases[:index])
        elif phrase.role == "starting_material":
            edges += coreference.starting_materials(phrase, phrases[:index])
        else:
            edges += flow.read(phrase)
    return list({(edge.type, edge.anaphor, edge.antecedent): edge for edge in edges}.values())
