import os
import re
from pathlib import Path

import msgspec
import pytest

from engine.anaphora.references import resolve_references
from engine.annotation.annotate import annotate
from engine.annotation.entries import find_entries
from engine.annotation.layout import read_layout
from engine.audit.checks import audit
from engine.characterisation.records import find_data
from engine.document import Chemical, Document
from engine.linking.linker import link_names
from engine.pipeline import structures
from engine.reaction.assembly import find_reactions


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keeps tests away from the user's own models and cache."""
    os.environ["CHEMLENS_MODELS"] = str(tmp_path_factory.mktemp("models"))
    os.environ["CHEMLENS_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def data_folder():
    folder = Path(os.environ.get("CHEMLENS_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the public data is absent; point CHEMLENS_DATA at it")
    return folder


def marked_annotation(marked):
    """Of a text whose names are those in «marks», with no relations or roles. The reader decides only its phases."""
    pieces = re.split("[«»]", marked)
    text, names = pieces[0], []
    for link, name, following in zip(link_names(pieces[1::2]), pieces[1::2], pieces[2::2], strict=True):
        fields = msgspec.structs.asdict(link)
        if re.fullmatch(r"title compound|\d+[a-z]?", name):
            fields["kind"] = "reference"
        names.append(Chemical(start=len(text), end=len(text) + len(name), text=name, **fields))
        text += name + following
    wording = read_layout(text)
    phases = [change for structure in structures(text) for change in structure.phases]
    return annotate(wording, find_entries(wording), names, phases=phases)


def marked_document(marked):
    annotation = marked_annotation(marked)
    chemicals = resolve_references(annotation, [])
    annotation.take_structures({chemical.span: chemical for chemical in chemicals})
    reactions = list(find_reactions(annotation.entries))
    return Document(
        text=annotation.wording.text,
        chemicals=tuple(chemicals),
        procedures=tuple(entry.span for entry in annotation.entries),
        sections=tuple(section for entry in annotation.entries for section in entry.sections),
        reactions=audit(annotation.entries, reactions, find_data(annotation.entries, reactions), {}).reactions,
    )


@pytest.fixture(scope="session")
def annotation_of():
    return marked_annotation


@pytest.fixture(scope="session")
def document_of():
    return marked_document


@pytest.fixture(scope="session")
def steps():
    return lambda marked: marked_document(marked).reactions


@pytest.fixture(scope="session")
def step(steps):
    def only_step(marked):
        (reaction,) = steps(marked)
        return reaction

    return only_step
