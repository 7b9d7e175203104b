"""What one entry says against what another does: labels, peak lists, and the weight of a compound with no structure."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from engine.audit.amounts import doubt, figure, is_near, mass
from engine.characterisation.records import DataSet
from engine.chemistry.formulas import write_formula
from engine.chemistry.profiles import profile, same_compound
from engine.document import Check, Participant, Reaction
from engine.spans import Span

_FEWEST_PEAKS = {"1H": 4, "13C": 5}
_WEIGHT_SLACK = 0.08


def _named(row: Participant) -> str:
    name = " ".join(row.name.split())
    found = profile(row.smiles)
    return (name if len(name) < 70 else f"{name[:30]}…{name[-35:]}") + (
        f" ({write_formula(found.formula)})" if found else ""
    )


def check_labels(reactions: Sequence[Reaction], text: str) -> Iterator[Check]:
    """Only a label that is written beside each name. A document that numbers afresh in each part is left alone."""
    by_label = defaultdict(list)
    for reaction in reactions:
        for row in reaction.playing("product") if not (reaction.prose or reaction.template) else ():
            beside = text[row.span.end : row.span.end + 16]
            if (
                row.smiles
                and row.labels
                and " " not in row.labels[0]
                and row.labels[0] in beside
                and len(row.span.of(text)) > 8
            ):
                by_label[row.labels[0]].append(row)
    clashes = {
        label: (rows[0], other)
        for label, rows in by_label.items()
        if (other := next((row for row in rows if not same_compound(row.smiles, rows[0].smiles)), None))
    }
    if len(clashes) <= max(1, len(by_label) // 4):
        for label, (first, second) in clashes.items():
            yield Check(
                "label",
                False,
                f"The label {label} is given to {_named(first)}, and here to {_named(second)}.",
                second.span,
            )


def _are_different(one: Participant, other: Participant) -> bool:
    """Stereoisomers and salts may well share a spectrum."""
    if one.smiles and other.smiles:
        return not same_compound(one.smiles, other.smiles) and "[2H]" not in one.smiles + other.smiles
    letters = [sorted(filter(str.islower, row.name[1:])) for row in (one, other)]
    return (
        bool(one.labels and other.labels)
        and set(one.labels).isdisjoint(other.labels)
        and abs(len(letters[0]) - len(letters[1])) > 0
    )


def check_duplicates(data: Sequence[DataSet]) -> Iterator[Check]:
    first: dict[tuple[object, ...], Participant] = {}
    for found in data:
        for spectrum in found.spectra if found.product else ():
            if (
                found.product
                and len(spectrum.peaks) >= _FEWEST_PEAKS.get(spectrum.nucleus, 99)
                and not spectrum.is_discussed
            ):
                owner = first.setdefault((spectrum.nucleus, *(peak.shifts for peak in spectrum.peaks)), found.product)
                if _are_different(owner, found.product):
                    message = (
                        f"All {len(spectrum.peaks)} {spectrum.nucleus} shifts of {_named(found.product)} "
                        f"are also given for {_named(owner)}."
                    )
                    yield Check("duplicate", False, message, spectrum.span)


def check_weights(reactions: Sequence[Reaction], by_formula: Mapping[Span, float]) -> Iterator[Check]:
    """A mass and an amount imply a molecular weight, which must be the same wherever the compound is weighed.

    `by_formula` gives the weight of some products, by their place.
    """
    products = (row for reaction in reactions for row in reaction.playing("product") if row.span in by_formula)
    reported = {row.labels[0]: by_formula[row.span] for row in products if row.labels}
    uses = defaultdict(list)
    for reaction in reactions:
        for row in reaction.participants if not reaction.template else ():
            grams, amount = row.quantities.grams, row.quantities.millimoles
            is_weighed = grams and amount and all(q.span and not q.inherited for q in (grams, amount))
            is_neat = not (row.quantities.molarity or row.medium or (row.quantities.percent and row.role != "product"))
            key = row.labels[0] if row.labels else row.name if "-" in row.name or row.name.isupper() else None
            if (
                grams
                and amount
                and is_weighed
                and is_neat
                and key
                and not row.smiles
                and len(key) < 200
                and key != "SM"
            ):
                uses[key].append((row, grams, amount, 1000 * grams.value / amount.value))
    for key, weighed in uses.items():
        if key in reported:
            for row, grams, amount, weight in weighed:
                message = (
                    f"{mass(grams.value)} of {row.name} for {figure(amount.value)} mmol is {weight:.0f} g/mol; "
                    f"the formula in its data is {reported[key]:.0f} g/mol."
                )
                agrees = is_near(weight, reported[key], _WEIGHT_SLACK + min(0.3, doubt(grams, amount)))
                assumption = "it was weighed as a salt" if not agrees and 30 < weight - reported[key] < 125 else None
                yield Check("weight", agrees, message, amount.span or row.span, assumption)
            continue
        # With only two, the later is the one in question.
        usual = median(weight for *_, weight in weighed) if len(weighed) > 2 else weighed[0][3]
        _, its_grams, its_amount, usual = min(weighed, key=lambda use: abs(use[3] - usual))
        for row, grams, amount, weight in weighed:
            if grams is not its_grams:
                message = (
                    f"{mass(grams.value)} of {row.name} for {figure(amount.value)} "
                    f"mmol is {weight:.0f} g/mol; elsewhere "
                    f"{mass(its_grams.value)} for {figure(its_amount.value)} mmol is {usual:.0f} g/mol."
                )
                slack = _WEIGHT_SLACK + min(0.3, doubt(grams, amount, its_grams, its_amount))
                yield Check("weight", is_near(weight, usual, slack), message, amount.span or row.span)
