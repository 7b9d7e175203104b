import io
import json
import zipfile

import docx
import openpyxl
import pytest

from engine import limits
from engine.document import Failure, Request
from engine.errors import ChemLensError
from engine.files.formats import read_documents, read_path
from engine.files.tables import AmbiguousColumn
from engine.text.cleaning import clean
from tests.files.pdf_pages import pdf

TEXT = "Phenol (1.0 g; 11 mmol) in THF, 50 µL, was stirred at 25 °C for 2 h."
OTHER = "The residue was washed with water and dried to give anisole."


def read(name, data, **options):
    return list(read_documents(name, data.encode() if isinstance(data, str) else data, **options))


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(encoding, ending):
    row = json.dumps({"id": "a", "text": TEXT}, ensure_ascii=False)
    assert read("A.TXT", (TEXT + ending).encode(encoding)) == [Request(TEXT + ending, "A.TXT")]
    assert read("A.JSONL", f"{row}{ending}{ending}{row}".encode(encoding)) == [Request(TEXT, "a")] * 2
    assert read("A.CSV", f'ID,Text{ending}a,"{TEXT}"{ending}'.encode(encoding)) == [Request(TEXT, "a")]


def test_a_bad_row_fails_in_its_place(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROW_BYTES", 100)
    rows = ['{"id": 7, "text": "THF", "spans": [[0, 3]]}', '{"text": "cut', '{"id": "b", "text": " "}', "[1]"]
    rows += ['{"id": "c", "text": "THF", "spans": [[0, 9]]}', '{"text": 5}', "x" * 350, '{"text": "DMF"}']
    first, *failures, last = read("a.jsonl", "\n".join(rows))
    assert (first, last) == (Request("THF", "7", ((0, 3),)), Request("DMF", "a.jsonl:8"))
    assert [failure.id for failure in failures] == ["a.jsonl:2", "b", "a.jsonl:4", "c", "a.jsonl:6", "a.jsonl:7"]
    assert all(failure.error.startswith(f"Line {n} of a.jsonl") for n, failure in enumerate(failures, 2))


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("label", ["Procedure", "what was done"])
def test_tables_with_a_title_and_empty_rows(separator, label):
    rows = [["Batch 4, March"], [], ["id", "yield", label], ["a", "91", f'"{TEXT}"'], ["", "", ""], ["b", "", OTHER]]
    assert read("a.csv", "\n".join(map(separator.join, rows))) == [Request(TEXT, "a"), Request(OTHER, "b")]


def test_a_table_with_no_header_loses_no_row():
    assert [request.text for request in read("a.csv", f'1,"{TEXT}"\n2,{OTHER}')] == [TEXT, OTHER]


def test_an_ambiguous_column_is_asked_for():
    table = f'before,after\n"{TEXT}",{OTHER}'
    with pytest.raises(AmbiguousColumn, match="--column") as caught:
        read("a.csv", table)
    assert caught.value.columns == ["before", "after"]
    assert read("a.csv", table, column="After") == [Request(OTHER, "a.csv:2")]


def test_an_unquoted_separator_is_not_read_as_half_a_text():
    broken, whole = read("a.csv", f"id,text\na,{TEXT}\nb,{OTHER}")
    assert isinstance(broken, Failure)
    assert whole == Request(OTHER, "b")


def test_excel_reads_each_sheet_that_has_text():
    data = workbook(notes=[["checked", "yes"]], one=[["March"], [], ["id", "text"], [1, TEXT]], two=[["text"], [OTHER]])
    assert read("a.xlsx", data) == [Request(TEXT, "1"), Request(OTHER, "a.xlsx[two]:2")]


def test_word_keeps_order_tables_superscripts_and_the_symbol_font():
    document = docx.Document()
    document.add_heading("Example 1")
    document.add_table(1, 1).cell(0, 0).text = OTHER
    paragraph = document.add_paragraph("Pyridine")
    paragraph.add_run("12").font.superscript = True
    paragraph.add_run(" (5 ")
    paragraph.add_run("m").font.name = "Symbol"
    paragraph.add_run("L) was added.")
    [request] = read("a.docx", saved(document.save))
    assert clean(request.text).text == f"Example 1\n\n{OTHER}\n\nPyridine (5 μL) was added."


@pytest.mark.parametrize("password", [None, ""])
def test_pdf_joins_pages_and_tells_citations_from_subscripts(password):
    first = (
        "(Phenol was stirred in pyridine) Tj 130 4 Td /F 7 Tf (12) Tj 8 -4 Td /F 10 Tf ( with tetrahydro-) Tj (S1) '"
    )
    second = "(furan and H) Tj 54 -2 Td /F 7 Tf (2) Tj 4 2 Td /F 10 Tf (O.) Tj (S2) '"
    [request] = read("a.pdf", pdf(first, second, password=password))
    assert clean(request.text).text == "Phenol was stirred in pyridine with tetrahydrofuran and H2O."


def bomb(file):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 2_000_001)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b" \n", "has no text"),
        ("a.txt", b"x" * 1_000_001, "1,000,000 characters"),
        ("a.txt", b"x" * 2_000_001, "limit of 2 MB"),
        ("a.txt", bytes(range(256)), "binary"),
        ("a.jsonl", bytes(range(256)), "binary"),
        ("a.csv", b"id,text\n", "no rows"),
        ("a.doc", b"old", "save it as .docx"),
        ("a.pdf", pdf(""), "scan"),
        ("a.pdf", pdf("(THF) Tj", password="secret"), "encrypted"),
        ("a.pdf", pdf("(THF) Tj")[:-60], "cut off"),
        ("a.pdf", b"%PDF-1.4 nothing %%EOF", "damaged"),
        ("a.docx", b"text", "damaged"),
        ("a.xlsx", workbook()[:-60], "damaged"),
        ("a.docx", saved(bomb), "unpacks"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_sentence(name, data, cause, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2_000_000)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2_000_000)
    with pytest.raises(ChemLensError, match=rf"^{name} [^\n]*{cause}[^\n]*\.$"):
        read(name, data)


def test_json_lines_on_disk_may_pass_the_file_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    (tmp_path / "rows").write_text('{"text": "THF"}\n' * 50)
    assert len(list(read_path(tmp_path / "rows"))) == 50


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ChemLensError, match=r"absent\.txt cannot be read"):
        list(read_path(tmp_path / "absent.txt"))
