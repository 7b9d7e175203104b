"""Which reactants of a procedure are still used when an entry follows it with reactants of its own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from engine.chemistry import molecules
from engine.chemistry.groups import has_group
from engine.chemistry.profiles import environment_counts, environments, profile
from engine.document import Participant
from engine.linking.class_words import group_named

_MOST_REACTANTS = 5
_SKELETON = ("C", "N", "S")  # analogous reactants may differ in the halogen or oxygen that leaves


def _likeness(theirs: Participant, own: Participant) -> float:
    """From 0, for a compound that cannot be the other's stand-in, to 2."""
    if numbers := {label.rstrip("abcdefghijklmnopqrstuvwxyz") for label in own.labels} & set(theirs.labels):
        return 1 + len(numbers)  # 2b for "amine 2"
    if theirs.smiles and own.smiles:
        first, second = environments(theirs.smiles), environments(own.smiles)
        return 0.01 + len(first & second) / max(1, len(first | second))
    group, molecule = group_named(theirs.name), molecules.parse(own.smiles) if own.smiles else None
    return float(has_group(molecule, group)) if group and molecule else 0.1


def is_derivative(own: Participant, theirs: Participant) -> bool:
    """Whether the entry's reactant is built on one that the procedure names but does not weigh."""
    mass, whole, part = theirs.quantities.grams, *(molecules.parse(row.smiles or "") for row in (own, theirs))
    is_weighed = (mass and mass.span) or theirs.quantities.millilitres
    return bool(whole and part and not is_weighed and part.GetNumAtoms() > 4 and whole.HasSubstructMatch(part))


def likeliest_choice(choices: Sequence[Participant], product: Participant) -> Participant | None:
    """Of "4a or 4b", the one that alone fits the product best."""
    made = environments(product.smiles)
    if len(choices) != 2 or not made or not all(row.smiles for row in choices):
        return None
    fits = [(-len(environments(row.smiles) - made), len(environments(row.smiles) & made)) for row in choices]
    return None if fits[0] == fits[1] else choices[fits.index(max(fits))]


def paired(theirs: Sequence[Participant], own: Sequence[Participant]) -> dict[int, int]:
    """For as many of `theirs` as can be, the index of the one of `own` that takes its place."""
    scores = [(_likeness(old, new), i, j) for i, old in enumerate(theirs) for j, new in enumerate(own)]
    pairs: dict[int, int] = {}
    for score, i, j in sorted(scores, key=lambda found: -found[0]):
        if score and i not in pairs and j not in pairs.values():
            pairs[i] = j
    return pairs


def _atoms(rows: Iterable[Participant], elements: Sequence[str] | None) -> Counter[str]:
    atoms: Counter[str] = sum((found.parent_formula for row in rows if (found := profile(row.smiles))), Counter())
    return Counter({element: n for element, n in atoms.items() if element != "H" and element in (elements or atoms)})


def replaced_by_balance(
    theirs: Sequence[Participant], own: Sequence[Participant], their_product: Participant, product: Participant
) -> set[int] | None:
    """Those of `theirs` whose exchange for `own` accounts for how the products differ; None if no choice does."""
    if len(theirs) > _MOST_REACTANTS or not own:
        return set() if their_product.smiles == product.smiles else None
    choices = list(combinations(range(len(theirs)), min(len(own), len(theirs))))
    likeliest = set(paired(theirs, own))
    for elements in (None, _SKELETON):
        fitting = [
            set(choice)
            for choice in choices
            if _atoms([their_product, *own], elements) == _atoms([product, *(theirs[i] for i in choice)], elements)
        ]
        if fitting and (elements is None or _halogens_fit(their_product, product, own)):
            return likeliest if likeliest in fitting else fitting[0]
    return None


def is_untouched(reactant: Participant, their_product: Participant, product: Participant) -> bool:
    """Whether all that a reactant gave to their product is as often in this one, so that the two differ elsewhere."""
    given, before, after = (environment_counts(row.smiles) for row in (reactant, their_product, product))
    shared = given.keys() & before.keys()
    return len(shared) > 2 and all(after.get(key, 0) >= before[key] for key in shared)


def _halogens_fit(their_product: Participant, product: Participant, own: Sequence[Participant]) -> bool:
    """Whether the entry's own reactants hold all that its product has gained."""
    return _atoms([product], None) - _atoms([their_product], None) <= _atoms(own, None)
