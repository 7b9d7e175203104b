import csv

import pytest
from bs4 import BeautifulSoup

from engine import cli

SOUND = (
    "N-Benzylbenzamide (3a). White solid <script>.\nHRMS (ESI) m/z: [M + "
    "H]+ calcd for C14H14NO 212.1070; found 212.1072."
)


@pytest.fixture
def wrong(tmp_path):
    (tmp_path / "si.txt").write_text(SOUND.replace("212.1072", "212.4072"), encoding="utf-8")
    return tmp_path / "si.txt"


def test_the_exit_status_tells_findings_from_bad_input(tmp_path, wrong, capsys):
    (tmp_path / "sound.txt").write_text(SOUND, encoding="utf-8")
    assert [cli.main(["check", str(path)]) for path in (tmp_path / "sound.txt", wrong, tmp_path / "none.txt")] == [
        0,
        1,
        2,
    ]
    assert "si.txt:2: [3a] Found mass does not agree. C14H14NO+ is 212.1070" in capsys.readouterr().out


def test_csv_and_the_report(tmp_path, wrong):
    for name in ("found.csv", "found.html"):
        assert cli.main(["check", str(wrong), "-o", str(tmp_path / name)]) == 1
    (row,) = csv.DictReader((tmp_path / "found.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["kind"], row["result"], row["text"]) == ("found_mass", "disagrees", "212.4072")
    page = BeautifulSoup((tmp_path / "found.html").read_text(encoding="utf-8"), "html.parser")
    assert page.select_one(".findings mark").text == "212.4072" and page.select(".findings svg")
    assert not page.select("section script")
    assert cli.main(["check", str(wrong), "-o", str(tmp_path / "found.csv")]) == 2
