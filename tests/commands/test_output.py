import json

import pytest

from engine import pipeline
from engine.cli import main
from engine.corpus.output import only_writer
from engine.errors import ChemLensError


@pytest.fixture
def run(tmp_path):
    def analyze(*options, ids="abc"):
        rows = (json.dumps({"id": id, "text": f"Phenol ({id}) was dissolved in THF."}) for id in ids)
        (tmp_path / "rows.jsonl").write_text("\n".join(rows))
        return main(["analyze", str(tmp_path / "rows.jsonl"), *map(str, options)])

    return analyze


def fail(*arguments):
    raise ChemLensError("OPSIN stops as soon as it starts.")


@pytest.mark.parametrize("broken", ["warm_up", "analysed"])
@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.html"])
def test_old_results_stay_until_there_are_new_ones(run, tmp_path, monkeypatch, broken, name):
    (output := tmp_path / name).write_text("old")
    monkeypatch.setattr(pipeline, broken, fail)
    assert run("-o", output, "--overwrite") == 1
    assert output.read_text() == "old"
    monkeypatch.undo()
    assert run("-o", output, "--overwrite") == 0 and "THF" in output.read_text(encoding="utf-8")


def test_a_second_run_on_one_output_is_refused(run, tmp_path, capsys):
    with only_writer(output := tmp_path / "out.jsonl"):
        assert run("-o", output, "--resume") == 1
    assert "Another run" in capsys.readouterr().err and not output.exists()
    assert run("-o", output, "--resume") == 0
    assert {path.name for path in tmp_path.iterdir()} == {"rows.jsonl", "out.jsonl"}


def test_resuming_tries_failed_rows_again_in_their_places(run, tmp_path, monkeypatch):
    run("-o", clean := tmp_path / "clean.jsonl", ids="abcd")
    analysed = pipeline.analysed
    monkeypatch.setattr(pipeline, "analysed", lambda d, *rest: fail() if d.request.id == "b" else analysed(d, *rest))
    assert run("-o", output := tmp_path / "out.jsonl") == 1
    monkeypatch.undo()
    assert run("-o", output, "--resume", ids="abcd") == 0
    assert output.read_bytes() == clean.read_bytes()


def test_overwriting_brat_removes_only_the_earlier_run(run, tmp_path):
    run("-o", folder := tmp_path / "brat", "--format", "brat")
    (folder / "notes.txt").write_text("mine")
    assert run("-o", folder, "--format", "brat", "--overwrite", ids="z") == 0
    assert {path.name for path in folder.iterdir()} == {"000001-z.txt", "000001-z.ann", "annotation.conf", "notes.txt"}
