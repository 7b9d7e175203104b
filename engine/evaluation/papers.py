"""The figures that the two papers print, in percent."""

from typing import NamedTuple

from engine.evaluation.anaphora_records import OVERALL

TYPING_PAPER = "Sun et al. 2021"
ANAPHORA_PAPER = "Machi and Yoshioka 2021"


class TypingRow(NamedTuple):
    name: str
    micro_f1: float
    accuracy: float


# CHEMET dev, by the name of the variant that rebuilds each row.
TABLE_II = {
    "bilstm": TypingRow("Bi-LSTM", 33.17, 8.41),
    "latent-type": TypingRow("Latent type representation", 39.94, 9.48),
    "text": TypingRow("SciBERT", 37.01, 8.14),
    "context": TypingRow("SciBERT-C", 38.92, 8.41),
    "description": TypingRow("SciBERT-CD", 39.29, 11.54),
    "graph": TypingRow("SciBERT-CG", 40.17, 12.25),
    "full": TypingRow("Full model", 41.39, 13.15),
}
# The same rows on CHEMET test.
TABLE_II_TEST = {
    variant: TypingRow(TABLE_II[variant].name, *figures)
    for variant, figures in {
        "bilstm": (30.19, 9.81),
        "latent-type": (35.59, 11.51),
        "text": (34.50, 9.03),
        "context": (34.89, 10.04),
        "description": (37.19, 11.89),
        "graph": (34.97, 10.35),
        "full": (38.64, 12.51),
    }.items()
}
TABLE_III = {
    "full": TABLE_II["full"],
    "description": TABLE_II["description"]._replace(name="Without the graph"),
    "graph": TABLE_II["graph"]._replace(name="Without the description"),
    "no-cross-attention": TypingRow("Without cross-modal attention", 40.45, 11.45),
    "no-context": TypingRow("Without the context-only vector", 40.76, 11.45),
}


class RelationRow(NamedTuple):
    precision: float
    recall: float
    f1: float


# ChEMU-Ref dev: exact match, after the coreference chains are closed.
TABLE_6 = {
    OVERALL: RelationRow(79.72, 72.06, 75.69),
    "coreference": RelationRow(81.17, 58.97, 68.31),
    "transformed": RelationRow(71.79, 78.50, 75.00),
    "reaction_associated": RelationRow(77.53, 74.08, 75.77),
    "work_up": RelationRow(80.73, 77.89, 79.28),
    "contained": RelationRow(82.09, 79.71, 80.88),
}
