import json

import pytest

from engine.document import Chemical, Document, Mention, Relation
from engine.errors import ChemLensError
from engine.serialization import from_json, to_json
from engine.spans import Span

DOCUMENT = Document(
    text="🧪 THF\u2028it",
    chemicals=(Chemical(name="THF", text="THF", start=2, end=5, smiles="C1CCOC1"),),
    mentions=(Mention(0, (Span(2, 5),)), Mention(1, (Span(6, 8),))),
    relations=(Relation("coreference", 1, 0, 0.9),),
)


def test_a_document_is_one_line_and_comes_back_the_same():
    [line] = to_json(DOCUMENT).splitlines()
    assert json.loads(line)["mentions"][0] == {"id": 0, "spans": [[2, 5]]}
    assert from_json(line.encode("utf-8-sig")) == DOCUMENT


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2, "text": []}, "newer ChemLens"),
        ({"text": "THF"}, "outside its text"),
        ({"text": "x" * 8}, "does not match"),
        ({"mentions": []}, "not there"),
        ({"chemicals": 3}, "not one saved analysis"),
    ],
)
def test_a_damaged_document_is_refused(change, cause):
    with pytest.raises(ChemLensError, match=f"^a.json .*{cause}"):
        from_json(json.dumps(json.loads(to_json(DOCUMENT)) | change), "a.json")
