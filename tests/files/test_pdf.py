import pypdfium2
import pytest

from engine import analyze_many, limits
from engine.errors import ChemLensError
from engine.files.formats import read_documents, read_path
from engine.text.cleaning import clean
from tests.files.pdf_pages import at, pdf

PICTURE = " ET q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q BT "


def request_of(*pages):
    return next(read_documents("a.pdf", pdf(*pages)))


def text_of(*pages):
    return clean(request_of(*pages).text).text


def test_a_gap_at_a_change_of_font_is_a_space():
    page = "[(to afford) -280] TJ /B 10 Tf [(9) -280] TJ /F 10 Tf "
    page += "[(as a salt of) -280] TJ /B 10 Tf (t) Tj /F 10 Tf (-butyl) Tj"
    assert text_of(page) == "to afford 9 as a salt of t-butyl"


def test_a_raised_citation_does_not_change_a_label():
    page = "(Compound ) Tj /B 10 Tf (16) Tj /F 7 Tf 4 Ts (44) Tj 0 Ts /F 10 Tf ( was made.) Tj"
    assert text_of(page) == "Compound 16 was made."


def test_a_symbol_fonts_glyphs_are_known_by_their_company():
    written = "Heat at 80 {8}C, cool to {2}78 {8}C, add 50 {l}L, wash \\(3 {#} 20 mL\\). NMR: {d} 7.26, or a {#} b."
    page = "(" + written.replace("{", ") Tj /P 10 Tf (").replace("}", ") Tj /F 10 Tf (") + ") Tj"
    assert text_of(page.replace("(2) Tj", "(`) Tj")) == (
        "Heat at 80 °C, cool to -78 °C, add 50 μL, wash (3 × 20 mL). NMR: δ 7.26, or a × b."
    )


def test_a_footer_with_a_page_number_does_not_enter_a_name():
    halves = [("Phenol was stirred with", "4-nitro-"), ("benzoyl chloride and then", "with"), ("pyridine", "at last.")]
    pages = [
        at(50, 500, first) + at(50, 488, second) + at(50, 30, f"Org. Things 2020, {number} of 3, 123-130.", 8)
        for number, (first, second) in enumerate(halves, 1)
    ]
    text = " ".join(text_of(*pages).split())
    assert text == "Phenol was stirred with 4-nitrobenzoyl chloride and then with pyridine at last."


def test_two_columns_are_read_in_order_however_they_are_stored():
    left, right = (
        [f"{side} column line {n} with enough words to fill it" for n in range(5)] for side in ("one", "two")
    )
    rows = (at(50, 600 - 12 * n, left[n]) + at(310, 600 - 12 * n, right[n]) for n in range(5))
    title = "A title that runs right across the whole of the page, and over both of its columns"
    assert request_of(at(100, 640, title) + "".join(rows)).text.split("\n") == [title, *left, *right]


def test_a_caption_waits_for_the_end_of_the_sentence():
    page = at(50, 700, "The mixture was stirred for a long time with sodium")
    page += at(200, 640, "OMe", 7) + at(50, 600, "Figure 2. The apparatus that we used.", 8)
    page += at(50, 560, "hydride in THF, and it was then left to stand all") + at(50, 548, "night.")
    page += at(50, 536, "The next morning it was filtered and was dried.")
    text = " ".join(text_of(page).split())
    assert "sodium hydride in THF" in text and "night. OMe Figure 2." in text


def test_cells_are_parted_by_tabs():
    rows = [("Ex.", "Name", "Yield"), ("2", "4-nitrophenol", "80")]
    page = "".join(at(50 + 90 * x, 600 - 12 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row))
    assert request_of(page).text == "\n".join(map("\t".join, rows))


def test_a_scanned_page_among_text_is_named_and_an_inline_image_is_no_damage():
    text = "(" + "The mixture was stirred. " * 4 + ") Tj (" + "Then it was filtered. " * 3 + ") '"
    (document,) = analyze_many([request_of(text + PICTURE, PICTURE, PICTURE, text)])
    assert document.text.count("stirred") == 8
    assert len(document.warnings) == 1 and document.warnings[0].startswith("Pages 2–3 of the PDF")


def test_a_page_that_cannot_be_read_is_named(monkeypatch):
    get_page = pypdfium2.PdfDocument.get_page

    def failing(document, index):
        if index == 1:
            raise pypdfium2.PdfiumError("Failed to load page.")
        return get_page(document, index)

    monkeypatch.setattr(pypdfium2.PdfDocument, "get_page", failing)
    request = request_of("(THF) Tj", "(DMF) Tj", "(DCM) Tj")
    assert request.text.split() == ["THF", "DCM"] and request.warnings[0].startswith("Page 2 ")


@pytest.mark.parametrize(("limit", "value"), [("MAX_PDF_PAGES", 1), ("MAX_PDF_DRAWING_BYTES", 50)])
def test_past_a_limit_it_is_refused(limit, value, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(ChemLensError, match="too many pages or unpacks"):
        request_of("(THF) Tj", "(DMF) Tj")


def test_a_paper_gives_the_same_products_as_pdf_and_as_xml(data_folder):
    requests = [next(read_path(data_folder / "documents" / f"molecules21020187.{kind}")) for kind in ("pdf", "xml")]
    from_pdf, from_xml = ([r.products for r in found.reactions if r.products] for found in analyze_many(requests))
    assert from_pdf == from_xml and len(from_xml) > 12
