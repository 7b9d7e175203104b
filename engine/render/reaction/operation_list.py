"""A step's operations as a numbered list."""

from html import escape

from engine.document import Material, Operation
from engine.render.reaction.reagent_table import mass_words, volume_words
from engine.render.reaction.scheme import inherited_html


def _material(material: Material) -> str:
    given, name = material.quantities, escape(" ".join(material.name.split()))
    if given.grams and (given.grams.span or not given.millilitres):
        amount = mass_words(given.grams)
    else:
        amount = volume_words(given.millilitres) if given.millilitres else ""
    said = ", ".join(filter(None, [amount, f"in {material.repeats} portions" * (material.repeats > 1)]))
    return f"{name} <small>{said}</small>" if said else name


def _item(index: int, operation: Operation) -> str:
    conditions = [escape(condition.text) for condition in (operation.temperature, operation.time) if condition]
    return (
        f'<li class="operation{" work-up" * operation.work_up}" data-quote="operation-{index}" '
        f'data-start="{operation.span.start}" data-end="{operation.span.end}" tabindex="0" role="button">'
        f"<b>{inherited_html(operation.kind.capitalize(), operation.inherited)}</b>"
        f"<span>{', '.join(map(_material, operation.materials))}</span><i>{', '.join(conditions)}</i></li>"
    )


def operations_html(operations: tuple[Operation, ...]) -> str:
    return f'<ol class="operations">{"".join(_item(*numbered) for numbered in enumerate(operations))}</ol>' * bool(
        operations
    )
