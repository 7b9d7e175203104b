import csv
import io
import json
import subprocess
import sys
from importlib.util import find_spec
from itertools import count, islice

import pytest

from engine.cli import main
from engine.corpus.writing import rendered
from engine.document import Request
from engine.pipeline import analyze_many

TEXT = "Phenol (1.0 g, 11 mmol) was dissolved in THF (50 µL). The solution was stirred for 2 h."
ROWS = [{"id": "a", "text": TEXT}, {"id": "bad"}, {"id": "=c", "text": "Use DMF or THF.", "spans": [[11, 14], [4, 7]]}]


@pytest.fixture
def batch(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text("".join(f"{json.dumps(row)}\n" for row in ROWS))
    return path


@pytest.fixture
def analyze(capfd):
    def run(*arguments):
        status = main(["analyze", *map(str, arguments)])
        return status, *capfd.readouterr()

    return run


def command(*arguments, **options):
    return subprocess.run([sys.executable, "-m", "engine", *map(str, arguments)], capture_output=True, **options)


def test_a_batch_keeps_its_order_around_a_bad_row(analyze, batch):
    status, out, errors = analyze(batch)
    first, bad, last = map(json.loads, out.splitlines())
    assert status == 1
    assert first["text"] == TEXT
    assert "C1CCOC1" in [chemical["smiles"] for chemical in first["chemicals"]]
    assert bad.keys() == {"id", "error"}
    assert bad["error"] in errors
    assert [chemical["text"] for chemical in last["chemicals"]] == ["THF", "DMF"]


def test_a_bad_file_is_one_sentence_alone_and_a_row_among_others(analyze, batch, tmp_path):
    status, out, errors = analyze(tmp_path / "absent.txt")
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert "absent.txt" in errors
    assert len(analyze(tmp_path / "absent.txt", batch)[1].splitlines()) == 4


def test_every_format(analyze, batch, tmp_path):
    table = list(csv.DictReader(io.StringIO(analyze(batch, "--format", "csv")[1])))
    assert [row["id"] for row in table if row["text"] == "THF"] == ["a", "'=c"]
    assert "C1CCOC1" in analyze(batch, "--format", "text")[1]
    assert analyze(batch, "--format", "html")[1].startswith("<!doctype html>")
    assert "--output FOLDER" in analyze(batch, "--format", "brat")[2]
    analyze(batch, "--format", "brat", "--output", tmp_path / "brat")
    assert "CHEMICAL 41 44\tTHF" in (tmp_path / "brat" / "000001-a.ann").read_text(encoding="utf-8")


def test_resuming_from_anywhere_gives_the_same_file(analyze, batch, tmp_path):
    output = tmp_path / "out.jsonl"
    analyze(batch, "--output", output, "--resume")
    whole = output.read_bytes()
    first_row = whole.index(b"\n")
    for size in (0, 4, first_row, first_row + 1, first_row + 9, len(whole) - 1, len(whole)):
        output.write_bytes(whole[:size])
        assert analyze(batch, "--output", output, "--resume")[0] == 1
        assert output.read_bytes() == whole


@pytest.mark.parametrize("options", [[], ["--resume"]])
@pytest.mark.parametrize("content", ["my notes", '{"id": "a", "text": "another text"}\n'])
def test_another_file_is_left_alone(analyze, batch, tmp_path, options, content):
    output = tmp_path / "out.jsonl"
    output.write_text(content)
    assert "out.jsonl" in analyze(batch, "--output", output, *options)[2]
    assert output.read_text() == content


def test_an_unknown_model_lists_the_known_ones(analyze, batch, capfd):
    main(["models", "--format", "json"])
    models = json.loads(capfd.readouterr().out)
    assert models["anaphora"][:2] == ["neural", "rules"]
    assert ", ".join(models["typing"]) in analyze(batch, "--typing", "absent")[2]


def test_output_starts_before_the_input_ends():
    endless = (Request("Use THF.", str(number)) for number in count())
    assert [json.loads(line)["id"] for line in islice(rendered(analyze_many(endless), "json"), 2)] == ["0", "1"]


def test_standard_input_in_any_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert json.loads(command("analyze", "-", input=TEXT.encode("utf-16")).stdout)["text"] == TEXT


def test_ray_on_loopback_gives_the_plain_output(analyze, tmp_path, monkeypatch):
    if not find_spec("ray"):
        pytest.skip("the ray extra is not installed")
    monkeypatch.setenv("HOME", str(tmp_path))  # Ray saves a token there
    corpus = tmp_path / "corpus.jsonl"
    rows = [*ROWS, *({"text": TEXT.replace("2 h", f"{hours} h")} for hours in range(3, 40))]
    corpus.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    on_ray = command("analyze", corpus, "--ray", "local", "--workers", 2, encoding="utf-8")

    def results(out):
        """Scores may differ in their last digit with the batch."""
        return [json.loads(line, object_hook=lambda row: row | {"score": 0, "scores": 0}) for line in out.splitlines()]

    assert len(results(on_ray.stdout)) == len(rows), on_ray.stderr
    assert results(on_ray.stdout) == results(analyze(corpus)[1])


@pytest.mark.parametrize("name", ["analyze", "check"])
def test_a_pattern_that_the_shell_left_alone_is_expanded(tmp_path, capfd, name):
    folder = tmp_path / "runs [old]"
    folder.mkdir()
    for stem in "ba":
        (folder / f"{stem}.txt").write_text(TEXT.replace("11 mmol", "21 mmol"), encoding="utf-8")
    main([name, str(folder / "*.txt"), "--format", "csv"])
    out = capfd.readouterr().out
    assert out.index("a.txt") < out.index("b.txt")
    assert main([name, str(folder / "*.pdf")]) > 0
    assert "*.pdf cannot be read" in capfd.readouterr().err


def test_csv_has_excels_mark_in_a_file_but_not_in_a_pipe(batch, tmp_path):
    arguments = [sys.executable, "-m", "engine", "analyze", batch, "--format", "csv"]
    with (tmp_path / "chemicals.csv").open("wb") as file:
        subprocess.run(arguments, stdout=file, stderr=subprocess.DEVNULL)
    assert (tmp_path / "chemicals.csv").read_bytes() == b"\xef\xbb\xbf" + command(*arguments[3:]).stdout
