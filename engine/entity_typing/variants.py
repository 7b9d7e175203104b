"""The default, the baseline and the paper's variants. Listing them needs no torch."""

from typing import Literal

from msgspec import Struct, ValidationError, convert

from engine import checkpoints
from engine.entity_typing.ontology import TYPES
from engine.errors import ChemLensError

DEFAULT = "grounded"


class Architecture(Struct, frozen=True, kw_only=True):
    """`mention` says how the name or the marked sentence is read; the next four switch the parts of equation 7 on."""

    mention: Literal["marker", "bilstm", "latent", "hashed", "parts", "rules"] = "marker"
    context: bool = True
    graph: bool = True
    description: bool = True
    cross_modal: bool = True
    width: int = 128
    heads: int = 8
    graph_layers: int = 1
    dropout: float = 0.2
    rounds: int = 1  # of cross-modal attention

    @property
    def light(self) -> bool:
        """Reads hashed sub-words and rule features, and so needs no pretrained encoder."""
        return self.mention == "hashed"


class ModelCard(Struct, frozen=True, kw_only=True):
    """What a checkpoint's JSON says of its model."""

    architecture: Architecture
    encoder: str | None = None
    taught_alignment: bool = False
    threshold: float = 0.5
    human_papers: tuple[str, ...] = ()  # the papers whose human labels its last layer learned from
    protocol: str = ""  # how it was trained, in words that stand beside its scores
    types: tuple[str, ...] = tuple(TYPES)
    pieces: tuple[tuple[str, float], ...] = ()  # the vocabulary of `grounded`


class Variant(Struct, frozen=True):
    in_paper: str | None
    summary: str
    architecture: Architecture


def _local(mention: Literal["marker", "bilstm", "latent"], *, context: bool = False) -> Architecture:
    return Architecture(mention=mention, context=context, graph=False, description=False, cross_modal=False)


VARIANTS: dict[str, Variant] = {
    DEFAULT: Variant(
        None,
        "The default: reads the name in parts beside the graph, and finds each type by attention.",
        Architecture(mention="parts", context=False, width=96, heads=4, graph_layers=4, dropout=0.1, rounds=4),
    ),
    "tuned": Variant(
        None,
        "The name, the words near it, the graph and the description, with the rules as features.",
        Architecture(mention="hashed", width=96, heads=4, graph_layers=3, dropout=0.1),
    ),
    "rules": Variant(
        None,
        "The baseline: the rules that make the training labels, with no network.",
        Architecture(mention="rules", context=False, description=False, cross_modal=False),
    ),
    "full": Variant(
        "Full model", "Sentence, context, graph and description, with cross-modal attention.", Architecture()
    ),
    "bilstm": Variant("Bi-LSTM", "A recurrent network over word vectors.", _local("bilstm")),
    "latent-type": Variant(
        "Latent type representation", "Attention over the sentence, and latent types.", _local("latent")
    ),
    "text": Variant("SciBERT", "The marked sentence alone.", _local("marker")),
    "context": Variant("SciBERT-C", "The marked sentence and the masked one.", _local("marker", context=True)),
    "description": Variant(
        "SciBERT-CD", "Both sentences and the description; no graph.", Architecture(graph=False, cross_modal=False)
    ),
    "graph": Variant(
        "SciBERT-CG",
        "Both sentences and the graph; no description.",
        Architecture(description=False, cross_modal=False),
    ),
    "no-cross-attention": Variant(
        "w/o cross-modal attention", "All four inputs, with no cross-modal layer.", Architecture(cross_modal=False)
    ),
    "no-context": Variant(
        "w/o context-only representation", "The full model without the masked sentence.", Architecture(context=False)
    ),
}


def variant_names() -> list[str]:
    """The default, the paper's variants, then the user's own checkpoints."""
    return list(dict.fromkeys([*VARIANTS, *checkpoints.available("typing")]))


def find_checkpoint(variant: str) -> checkpoints.Checkpoint:
    if variant not in variant_names():
        raise ChemLensError(f"There is no typing model named '{variant}'; choose from {', '.join(variant_names())}.")
    return checkpoints.find("typing", variant)


def read_card(checkpoint: checkpoints.Checkpoint) -> ModelCard:
    try:
        card = convert(checkpoint.read_card(), ModelCard)
    except ValidationError as error:
        raise checkpoint.damaged(checkpoint.card) from error
    if card.types != tuple(TYPES):
        raise ChemLensError(
            f"The checkpoint {checkpoint.card} has other types; rebuild it with `chemlens train typing`."
        )
    return card


def card_of(variant: str) -> ModelCard:
    return read_card(find_checkpoint(variant))


def attention_variants() -> list[str]:
    """Those that have a cross-modal layer."""
    architectures = {name: (VARIANTS.get(name) or card_of(name)).architecture for name in variant_names()}
    return [name for name, architecture in architectures.items() if architecture.cross_modal]
