from engine.evaluation.linking import named_compounds, outcomes


def listed(smiles, *names):
    return {"names": names, "smiles": smiles}


ROW = {
    "text": "2-Iodofuran (1A) in THF was stirred with NaOH and zorbitrine to give a yellow oil.",
    "inputs": [listed("Ic1ccco1", "1A", "2-Iodofuran"), listed("O1CCCC1", "THF"), listed("CCO", "ethanol")],
    "workup": [listed("[K+].[OH-]", "NaOH"), listed("CCN", "zorbitrine"), listed("O1CCCC1", "THF")],
    "products": [listed("c1ccoc1", "yellow oil")],
}


def test_labels_phrases_repeats_and_absent_names_are_not_scored():
    assert [compound.name for compound in named_compounds(ROW)] == ["2-Iodofuran", "THF", "NaOH", "zorbitrine"]


def test_a_wrong_counter_ion_disagrees_and_an_unread_name_has_no_structure():
    [row] = outcomes([ROW], given_spans=True)
    assert [(bool(outcome.found), outcome.agrees) for outcome in row] == [(True, True)] * 2 + [
        (True, False),
        (False, False),
    ]
