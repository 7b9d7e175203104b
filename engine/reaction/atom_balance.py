"""Where the product's atoms come from: which solvents and reagents give some, how often, and what nothing gives."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median_low
from typing import NamedTuple

from msgspec.structs import replace

from engine.chemistry import molecules
from engine.chemistry.formulas import ELEMENT_NAMES
from engine.chemistry.groups import has_group
from engine.chemistry.profiles import Profile, carbons, profile
from engine.document import Participant
from engine.linking import reagents
from engine.reaction.amounts import complete

# Not hydrogen or oxygen, which water, air and the work-up give and take.
_COUNTED = frozenset({"C", "N", "S", "P", "F", "Cl", "Br", "I", "B", "Si", "Se", "Sn"})
_WORDS = {symbol: name for name, symbol in ELEMENT_NAMES.items()}
_MOST_MOLECULES = 6
_LARGEST_DONOR = 7  # carbons; a larger reagent that is built in shares enough with the product for its role to show it


class Accounted(NamedTuple):
    rows: list[Participant]
    incomplete: str | None = None


def _known(rows: Iterable[Participant]) -> dict[str, tuple[Participant, Profile]]:
    """Each compound once, however many portions it has."""
    return {found.skeleton + str(row.smiles): (row, found) for row in rows if (found := profile(row.smiles))}


def _lacking(product: Profile, rows: Iterable[Participant]) -> Counter[str]:
    lacking = Counter({element: count for element, count in product.parent_formula.items() if element in _COUNTED})
    for row, found in _known(rows).values():
        lacking.subtract({element: count * max(1, int(row.coefficient)) for element, count in found.formula.items()})
    return +lacking


def _gained(product: Profile, rows: Iterable[Participant]) -> Counter[int]:
    """The atoms, each with its neighbours, that the product has more of than the rows have."""
    gained = Counter(product.environment_counts)
    for row, found in _known(rows).values():
        gained.subtract({key: count * max(1, int(row.coefficient)) for key, count in found.environment_counts.items()})
    return +gained


def _usual_role(row: Participant) -> str | None:
    entry = reagents.index().get(row.name)
    return entry.reagent.role if entry else None


def _molecules(found: Profile, product: Profile, others: Sequence[Participant]) -> int:
    """How many times a reactant occurs in the product, going by what the others do not account for."""
    unexplained = _gained(product, others)
    times = [unexplained[key] // count for key, count in found.environment_counts.items() if unexplained[key]]
    return min(_MOST_MOLECULES, max(1, median_low(times))) if len(times) > 1 else 1


def _with_coefficients(rows: list[Participant], product: Profile) -> list[Participant]:
    """Only where one of each reactant has too few carbons, and the further molecules bring no more than is needed."""
    reactants = [row for row in rows if row.role == "reactant"]
    gained = _gained(product, reactants)
    known = _known(reactants).values() if _lacking(product, reactants)["C"] else ()
    for row, found in sorted(known, key=lambda pair: -len(pair[1].environments & gained.keys())):
        reactants = [row for row in rows if row.role == "reactant"]
        times = _molecules(found, product, [other for other in reactants if other.smiles != row.smiles])
        if times > 1 and 0.5 * found.parent_formula["C"] * (times - 1) <= _lacking(product, reactants)["C"]:
            rows = [replace(r, coefficient=times) if r.smiles == row.smiles and r in reactants else r for r in rows]
    return rows


def _gives_carbon(row: Participant, found: Profile, gained: Counter[int], lacking: int) -> bool:
    size, own = found.formula["C"], found.environment_counts
    if not size or (molecule := molecules.parse(str(row.smiles))) is None:
        return False
    shared = len(own.keys() & gained.keys())
    if row.role == "solvent" or _usual_role(row) == "base":
        is_inert = any(has_group(molecule, group) for group in ("ether", "alkane", "organohalide", "carbonate"))
        is_inert |= row.role != "solvent" and has_group(molecule, "tertiary_amine")
        return not is_inert and lacking <= 3 * size and shared >= (1 if len(own) < 5 or lacking < 3 else 0.5 * len(own))
    return size <= _LARGEST_DONOR and lacking <= 3 * size and (shared > 0 or size == 1)


def _carbon_donor(inputs: list[Participant], product: Profile, reactants: list[Participant]) -> Participant | None:
    gained, lacking = _gained(product, reactants), _lacking(product, reactants)["C"]
    fitting = [(row, found) for row, found in _known(inputs).values() if _gives_carbon(row, found, gained, lacking)]

    def fit(candidate: tuple[Participant, Profile]) -> tuple[bool, int, bool]:
        row, found = candidate
        is_whole = lacking % found.formula["C"] == 0
        return is_whole, len(found.environments & gained.keys()), row.role != "solvent"

    return max(fitting, key=fit)[0] if fitting else None


def _exchanged_alcohol(inputs: list[Participant], product: Profile, reactant: Participant) -> Participant | None:
    """The methanol that turns an ethyl ester into a methyl ester adds no carbons."""
    whole, source = molecules.parse(product.skeleton), molecules.parse(str(reactant.smiles))
    for row, found in _known(inputs).values():
        alkoxy = {"CO": "methoxy", "CCO": "ethoxy"}.get(found.skeleton)
        if alkoxy and whole and source and has_group(whole, alkoxy) and not has_group(source, alkoxy):
            return row
    return None


def _element_donor(inputs: list[Participant], element: str) -> Participant | None:
    """A reagent before an acid or a base, and never a solvent."""
    holders = [row for row, found in _known(inputs).values() if found.formula[element]]
    holders = [row for row in holders if row.role != "solvent" and (element != "N" or _may_give_nitrogen(row))]
    return min(holders, key=lambda row: _usual_role(row) in ("acid", "base", "work_up"), default=None)


def _may_give_nitrogen(row: Participant) -> bool:
    """Amine bases and coupling reagents keep theirs."""
    molecule = molecules.parse(str(row.smiles))
    most_carbons = 2 if _usual_role(row) == "base" else 5
    return carbons(row.smiles) <= most_carbons or bool(molecule and has_group(molecule, "azide"))


def _promoted(rows: list[Participant], donor: Participant, element: str, needed: int) -> list[Participant]:
    found = profile(donor.smiles)
    assert found
    held = 1 if len(found.formula) == 1 else found.formula[element]  # half of a halogen leaves as the halide
    # One molecule of triphosgene or of phosphorus tribromide serves three of the product.
    coefficient = needed / held if element != "C" or not found.formula["H"] else max(1, needed // held)
    coefficient = coefficient if coefficient < 1 else -(-coefficient // 1)

    def promoted(row: Participant) -> Participant:
        use = "solvent" if row.role == "solvent" else "reagent"
        reactant = replace(row, role="reactant", use=use, coefficient=coefficient)
        return complete(reactant, is_diluted=False) if use == "solvent" and not row.quantities.molarity else reactant

    return [promoted(row) if row.smiles == donor.smiles and row.role != "product" else row for row in rows]


def _shortfall(lacking: Counter[str]) -> str:
    atoms = [f"{count} {_WORDS[element]} atom{'s' * (count > 1)}" for element, count in sorted(lacking.items())]
    return f"The inputs do not account for the product: nothing that was read supplies {' and '.join(atoms)}."


def account_for(rows: list[Participant]) -> Accounted:
    """Needs the structures of the first product and of every reactant."""
    product = next((profile(row.smiles) for row in rows if row.role == "product"), None)

    def playing(*roles: str) -> list[Participant]:
        return [row for row in rows if row.role in roles and row.use in (None, "solvent", "reagent")]

    if not product or not playing("reactant", "reagent") or not all(profile(r.smiles) for r in playing("reactant")):
        return Accounted(rows)
    rows = _with_coefficients(rows, product)
    is_alone = len(playing("reactant")) == 1 and not _lacking(product, playing("reactant"))["C"]
    if is_alone and (alcohol := _exchanged_alcohol(playing("solvent", "reagent"), product, playing("reactant")[0])):
        rows = _promoted(rows, alcohol, "C", 1)
    for element in sorted(_lacking(product, playing("reactant")), key=lambda element: (element != "C", element)):
        lacking = _lacking(product, playing("reactant"))
        # While carbon is missing so is a reactant, which may hold the other elements too.
        if (needed := lacking[element]) and (element == "C" or not lacking["C"]):
            others = playing("reagent", "solvent")
            donor = (
                _carbon_donor(others, product, playing("reactant"))
                if element == "C"
                else _element_donor(others, element)
            )
            rows = _promoted(rows, donor, element, needed) if donor else rows
    lacking = _lacking(product, playing("reactant"))
    active = playing("reactant", "reagent", "catalyst")
    # Whatever holds an element may give it more than once; carbon has been counted.
    held = {element for _, found in _known(active).values() for element in found.formula} - {"C"}
    lacking = Counter({element: count for element, count in lacking.items() if element not in held})
    is_told = all(row.smiles for row in playing("reagent"))
    return Accounted(rows, _shortfall(lacking) if lacking and is_told else None)
