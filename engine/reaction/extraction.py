"""From an analysed document to its reactions."""

from engine.document import Document
from engine.reaction.records import Reaction


def find_reactions(document: Document) -> tuple[Reaction, ...]:
    combined = [document.mentions[r.antecedent] for r in document.relations if r.type == "reaction_associated"]
    reactions = []
    for procedure in document.procedures:
        inputs = tuple(
            chemical.smiles
            for chemical in document.chemicals
            if chemical.smiles and procedure.holds(chemical.span) and any(m.holds(chemical.span) for m in combined)
        )
        if inputs:
            reactions.append(Reaction(reactants=inputs, span=procedure))
    return tuple(reactions)
