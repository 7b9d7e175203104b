import io
import zipfile

from engine.document import Chemical, Document, Mention, Relation
from engine.evaluation.anaphora import links_of, load_snippets
from engine.render.report.brat import archive
from engine.spans import Span

DOCUMENT = Document(
    id="../a b.txt",
    text="acetic\r\nacid (AcOH) (5 mL); the mixture",
    chemicals=(Chemical(name="AcOH", text="AcOH", start=14, end=18, smiles="CC(=O)O"),),
    mentions=(Mention(0, (Span(0, 12), Span(20, 26))), Mention(1, (Span(28, 39),))),
    relations=(Relation("reaction_associated", 1, 0, 0.9),),
)


def unpacked():
    folder = zipfile.ZipFile(io.BytesIO(archive(DOCUMENT)))
    return {name: folder.read(name) for name in folder.namelist()}


def test_annotations_are_standoff_lines_that_match_the_text():
    files = unpacked()
    assert set(files) == {"a_b.txt", "a_b.ann", "annotation.conf"}
    assert files["a_b.txt"].decode()[8:12] == "acid"
    assert files["a_b.ann"].decode().splitlines() == [
        "T1\tENTITY 0 6;8 12;20 26\tacetic acid (5 mL)",
        "T2\tENTITY 28 39\tthe mixture",
        "T3\tCHEMICAL 14 18\tAcOH",
        "#3\tAnnotatorNotes T3\tCC(=O)O",
        "R1\tREACTION_ASSOCIATED Arg1:T2 Arg2:T1",
    ]


def test_an_export_is_read_back_as_gold():
    [snippet] = load_snippets(unpacked())
    assert list(snippet.relations) == links_of(DOCUMENT)
