import io
import struct

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from engine import analyze, analyze_many, from_json, limits, to_json
from engine.chemistry.molecules import canonical
from engine.document import Drawing
from engine.files.formats import read_documents, read_path
from engine.files.word.cdx_layout import read_layout
from engine.files.word.chemdraw import read_objects
from engine.spans import Span
from engine.text.cleaning import clean

SPACES = nsdecls("w", "m") + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def text_of(*paragraphs, document=None):
    document = document or docx.Document()
    for paragraph in paragraphs:
        document.element.body.append(parse_xml(f"<w:p {SPACES}>{paragraph}</w:p>"))
    document.save(file := io.BytesIO())
    return clean(next(read_documents("a.docx", file.getvalue())).text).text


BOX = f"<w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        ("<m:oMath><m:r><m:t>μ</m:t></m:r></m:oMath>", "50 μL"),
        (f"<w:hyperlink><w:ins>{run('m')}</w:ins><w:del>{run('k')}</w:del></w:hyperlink>", "50 mL"),
        (f"<w:sdt><w:sdtContent><w:ins>{run('m')}</w:ins></w:sdtContent></w:sdt>", "50 mL"),
        (f"<w:smartTag><w:smartTag>{run('m')}</w:smartTag></w:smartTag>", "50 mL"),
        (run("hidden", "<w:vanish/>") + run("m", '<w:vanish w:val="0"/>'), "50 mL"),
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:t>mol/</w:t></w:r>', "50 μmol/L"),
        (
            f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
            "</mc:AlternateContent></w:r>",
            "50 L\n\nIn a box.",
        ),
    ],
)
def test_text_is_neither_lost_nor_doubled(middle, expected):
    assert text_of(run("50 ") + middle + run("L")) == expected


@pytest.mark.parametrize("how", ['<w:rStyle w:val="Cite"/>', '<w:position w:val="6"/>'])
def test_whatever_raises_a_citation_or_a_zero(how):
    document = docx.Document()
    document.styles.add_style("Cite", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.superscript = True
    paragraph = run("pyridine") + run("12", how) + run(" at 80 ") + run("0", how) + run("C")
    assert text_of(paragraph, document=document) == "pyridine at 80 °C"


def test_automatic_numbers_count_as_written():
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (format, text) in enumerate([("decimal", "Example %1:"), ("upperLetter", "Step %2.")])
    )
    lists = document.part.numbering_part.element
    lists.append(parse_xml(f'<w:abstractNum {SPACES} w:abstractNumId="90">{levels}</w:abstractNum>'))
    lists.append(parse_xml(f'<w:num {SPACES} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    numbered = '<w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="90"/></w:numPr></w:pPr>' + run("X")
    assert text_of(*map(numbered.format, [0, 1, 1, 0, 1]), document=document).split("\n\n") == [
        f"{number} X" for number in ("Example 1:", "Step A.", "Step B.", "Example 2:", "Step A.")
    ]


def test_a_table_keeps_its_rows():
    document = docx.Document()
    for cell, text in zip(document.add_table(2, 3)._cells, ["Ex.", "Name", "MS", "2", "phenol", "95"], strict=True):
        cell.text = text
    assert text_of(document=document) == "| Ex. | Name | MS\n| 2 | phenol | 95"


@pytest.fixture(scope="module")
def drawings_file(data_folder):
    return data_folder.parent / "cases" / "drawings.docx"


def test_real_chemdraw_objects_give_codes_their_structures(drawings_file):
    (document,) = analyze_many(read_path(drawings_file))
    codes = {found.text: found for found in document.chemicals if found.source == "drawing"}
    assert list(codes) == ["AB-101", "AB-102"]
    assert canonical(codes["AB-101"].smiles) == "CN1CCC(C(=O)Nc2ccc(F)cc2)CC1"
    *_, named = document.reactions
    assert "Br" in named.products[0] and "Cl" in document.drawings[-1].smiles
    assert [check.agrees for check in named.checks if check.kind == "drawing"] == [False]
    assert from_json(to_json(document)) == document


@pytest.mark.parametrize(("limit", "value"), [("MAX_DRAWING_BYTES", 100), ("DRAWING_SECONDS", 1e-5)])
def test_an_object_past_a_bound_is_given_up_with_a_warning(drawings_file, limit, value, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    (request,) = read_path(drawings_file)
    assert "AB-101" in request.text and "ChemDraw objects could not be read" in request.warnings[0]


def test_a_damaged_object_is_given_up():
    assert read_objects([b"not an object", b""]) == [None, None]


PHENOL, ANISOLE = "Oc1ccccc1", "COc1ccccc1"
CODED = "AB-1\n\nWhite solid, 80% yield. MS 95.\n\nAB-2\n\nAB-1 (94 mg) and MeI were stirred. Oil, 70% yield. MS 109."


def products(text, *drawings):
    found = [Drawing(Span(at, at), *rest) for at, *rest in drawings]
    return [[canonical(smiles) for smiles in step.products] for step in analyze(text, drawings=found).reactions]


def test_a_drawing_belongs_to_its_entry_wherever_the_document_puts_them():
    first_end, second = CODED.index("\n\nAB-2"), CODED.index("AB-2")
    under, after = [(4, PHENOL), (second + 4, ANISOLE)], [(first_end, PHENOL), (len(CODED), ANISOLE)]
    assert products(CODED, *under) == products(CODED, *after) == [[PHENOL], [ANISOLE]]
    assert products(f"\n\n{CODED}", (0, PHENOL), (first_end + 2, ANISOLE)) == [[PHENOL], [ANISOLE]]


def test_a_drawing_that_could_be_either_entrys_or_one_of_two_gives_nothing():
    assert not any(products(CODED, (CODED.index("\n\nAB-2"), PHENOL)))
    assert not any(products(CODED, (4, PHENOL), (4, ANISOLE)))


def test_a_code_keeps_its_structure_in_later_entries():
    assert PHENOL in map(canonical, analyze(CODED, drawings=[Drawing(Span(4, 4), PHENOL)]).reactions[1].reactants)


def test_a_schemes_labels_give_structures_to_the_texts():
    drawings = [Drawing(Span(0, 0), PHENOL, "1a"), Drawing(Span(0, 0), ANISOLE, "2a")]
    document = analyze("To 1a (94 mg) in DMF was added MeI (150 mg) to give 2a (90 mg).", drawings=drawings)
    assert [(found.text, found.source) for found in document.chemicals if found.kind == "reference"] == [
        ("1a", "drawing"),
        ("2a", "drawing"),
    ]
    assert [canonical(smiles) for smiles in document.reactions[0].products] == [ANISOLE]


def cdx_object(tag, id, *contents):
    return struct.pack("<HI", tag, id) + b"".join(contents) + b"\0\0"


def cdx_property(tag, value):
    return struct.pack("<HH", tag, len(value)) + value


def fragment(id, left):
    places = ((left, 0), (left + 40, 20))
    atoms = (cdx_property(0x200, struct.pack("<2i", y << 16, x << 16)) for x, y in places)
    return cdx_object(0x8003, id, *(cdx_object(0x8004, 0, atom) for atom in atoms))


def caption(text, x, y):
    bounds = struct.pack("<4i", *(edge << 16 for edge in (y - 4, x - 5, y + 4, x + 5)))
    return cdx_object(0x8006, 0, cdx_property(0x700, b"\0\0" + text.encode()), cdx_property(0x204, bounds))


def test_only_a_label_alone_under_one_molecule_is_certain():
    molecules = [fragment(id, 100 * id) for id in (1, 2, 3, 4)]
    captions = [caption("3a, 80%", 120, 35), caption("4a", 210, 35), caption("4b", 230, 45), caption("5", 370, 35)]
    page = cdx_object(0x8000, 0, *molecules, *captions, caption("R = Me", 420, 35))
    assert read_layout(bytes(22) + page).labels() == {1: "3a"}
