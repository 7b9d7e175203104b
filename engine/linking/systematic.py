"""Systematic names: what OPSIN reads, less what it only guesses."""

import re
from collections.abc import Sequence

from rdkit import Chem

from engine.document import Link
from engine.limits import MAX_ATOMS
from engine.linking import molecules, stereo
from engine.linking.class_words import PIECE_NOTE
from engine.linking.opsin import OPSIN, Answer

_LOCANT = re.compile(r"\d|(?<![A-Za-z])[NOSomp][-,]|[αβγω]|alpha|beta|ortho|meta-|para-")

TIMED_OUT = "OPSIN ran out of time on this name."


def _link(name: str, answer: Answer, absolute: Answer | None) -> Link | None:
    if answer.gave_up:
        return Link(name=name, note=TIMED_OUT)
    if answer.smiles is None:
        return None
    if "*" in answer.smiles:
        return Link(name=name, kind="polymer", note="This is a polymer; it has no single structure.")
    molecule = molecules.parse(answer.smiles)
    if molecule is None:
        too_large = sum(map(str.isupper, answer.smiles)) > MAX_ATOMS
        return Link(name=name, kind="compound", note=f"It has over {MAX_ATOMS} atoms.") if too_large else None
    charge, located = Chem.GetFormalCharge(molecule), _LOCANT.search(name)
    if "." not in answer.smiles and (charge < 0 or (charge > 0 and not located)):
        return Link(name=name, kind="class", note=PIECE_NOTE)
    if answer.ambiguous and not located:
        return Link(name=name, kind="compound", ambiguous=True, note="The name fits several isomers; none is drawn.")
    smiles, note = stereo.as_named(name, answer.smiles, absolute.smiles if absolute else None)
    if answer.ambiguous:
        note = "The name leaves a position open; the structure is the usual reading."
    elif answer.stereo_ignored and not note:
        note = "Some of the name's stereochemistry cannot be placed, and is not drawn."
    canonical = Chem.MolToSmiles(molecule) if smiles == answer.smiles else molecules.canonical(smiles)
    return Link(name=name, kind="compound", smiles=canonical, source="opsin", ambiguous=answer.ambiguous, note=note)


def read(names: Sequence[str]) -> dict[str, Link]:
    """Links for the names that OPSIN can read, in one exchange with it."""
    absolute = {name: part for name in names if (part := stereo.absolute_part(name))}
    asked = list(dict.fromkeys([*names, *absolute.values()]))
    answers = dict(zip(asked, OPSIN.ask(asked), strict=True))
    links = {name: _link(name, answers[name], answers.get(absolute.get(name, ""))) for name in names}
    return {name: link for name, link in links.items() if link}
