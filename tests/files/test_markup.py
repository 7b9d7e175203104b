import json

import pytest

from engine.document import Failure
from engine.errors import ChemLensError
from engine.files.formats import read_documents
from engine.text.cleaning import clean


def text_of(name, markup):
    return clean(next(read_documents(name, markup.encode())).text).text


def test_a_web_page_without_its_menus_and_scripts():
    page = """<html><head><title>Site</title></head><body><nav>Home</nav><script>var THF;</script><h2>Phenol (3a)</h2>
    <p>K<sub>2</sub>CO<sub>3</sub> in
    pyridine<sup>12</sup> at 80&nbsp;&deg;C. <sup>1</sup>H NMR</p>
    <table><tr><th>Ex.<th>Name<th>MS</tr><tr><td>2</td><td><p>phenol</p></td><td>95</td></tr></table></body></html>"""
    assert text_of("a.HTM", page).split("\n") == [
        *("Phenol (3a)", "", "K2CO3 in pyridine at 80 °C. 1H NMR", ""),
        *("| Ex. | Name | MS", "| 2 | phenol | 95"),
    ]


def test_jats_keeps_a_sections_number_with_its_title():
    article = """<?xml version="1.0"?><article><front><journal-meta>Journal</journal-meta></front><body><sec>
    <label>3.1.</label><title>Phenol (<bold>3a</bold>)</title>
    <p>As for <bold>16</bold><sup><xref ref-type="bibr">44</xref></sup>.</p></sec></body></article>"""
    assert text_of("a.xml", article) == "3.1. Phenol (3a)\n\nAs for 16."


def test_nothing_that_a_file_points_to_is_fetched(tmp_path):
    (tmp_path / "secret").write_text("unpublished")
    patent = f"""<?xml version="1.0"?><!DOCTYPE p [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>
    <us-patent-grant><heading>Example 1</heading><p>THF &x;</p></us-patent-grant>"""
    text = text_of("a.xml", patent)
    assert text.startswith("Example 1\n\nTHF") and "unpublished" not in text


def test_a_page_of_scripts_alone_is_refused():
    with pytest.raises(ChemLensError, match="no text outside"):
        text_of("a.html", "<script>load()</script>")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["a.json", "input"])
def test_a_json_array_of_rows(name, encoding):
    rows = [{"id": "x", "text": "5 μL", "warnings": 3}, {"words": "THF"}, {"text": "DMF"}]
    first, bad, last = read_documents(name, json.dumps(rows, indent=2, ensure_ascii=False).encode(encoding))
    assert (first.id, first.text, last.id) == ("x", "5 μL", f"{name}:3")
    assert isinstance(bad, Failure) and "Row 2" in bad.error
