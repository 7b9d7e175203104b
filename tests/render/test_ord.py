import pytest

import engine
from engine import cli
from engine.datasets.splits import procedures

validations = pytest.importorskip("ord_schema.validations", reason="needs the ord extra")

WHO = engine.Provenance("Test", "test@example.org")
ESTER = (
    "4-Bromobenzoic acid (2.0 g, 10 mmol) and 4 M HCl (2 mL) were stirred in MeOH (30 mL) at 60-64 °C for 4 h under "
    "argon. The mixture was washed with brine (20 mL) to give methyl 4-bromobenzoate (2.0 g, 93%)."
)


def validated(text):
    from google.protobuf import text_format
    from ord_schema.proto.dataset_pb2 import Dataset

    dataset = text_format.Parse(text, Dataset())
    validations.validate_datasets({"test": dataset})
    return dataset


def test_a_record_holds_what_the_text_says():
    (record,) = validated(engine.export(engine.analyze(ESTER), "ord", WHO)).reactions
    parts = {part.identifiers[-1].value: part for found in record.inputs.values() for part in found.components}
    assert parts["4-Bromobenzoic acid"].is_limiting and parts["4-Bromobenzoic acid"].amount.mass.value == 2
    assert (parts["HCl"].amount.moles.value, parts["MeOH"].amount.volume.value) == (8, 30)
    setpoint = record.conditions.temperature.setpoint
    assert (setpoint.value, setpoint.precision, record.outcomes[0].reaction_time.value) == (62, 2, 4)
    assert record.outcomes[0].products[0].measurements[0].percentage.value == 93
    assert record.workups[0].type == record.workups[0].WASH
    assert (record.provenance.is_mined, record.provenance.doi) == (True, "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [([], "--ord-email"), (["--ord-name", "Test", "--ord-email", "nobody"], "Invalid email")],
)
def test_provenance_is_asked_for_and_never_invented(tmp_path, capsys, options, cause):
    (tmp_path / "a.txt").write_text(ESTER, encoding="utf-8")
    assert cli.main(["analyze", str(tmp_path / "a.txt"), "-o", str(tmp_path / "a.pbtxt"), *options]) == 1
    assert cause in capsys.readouterr().err and not (tmp_path / "a.pbtxt").exists()


def test_the_validator_passes_hundreds_of_real_procedures(data_folder):
    rows = [
        *procedures(data_folder, "patents-names", held_out=False)[::14],
        *procedures(data_folder, "journals", held_out=False),
    ]
    documents = list(engine.analyze_many(engine.Request(row["text"]) for row in rows))
    assert not [found for found in documents if isinstance(found, engine.Failure)]
    assert len(validated(engine.export(documents, "ord", WHO)).reactions) > 300
