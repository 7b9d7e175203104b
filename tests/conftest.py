import os
import re
from pathlib import Path

import msgspec
import pytest

from engine.annotation.entries import split_procedures
from engine.annotation.sections import find_sections
from engine.document import Chemical, Document
from engine.linking.linker import link_names
from engine.reaction.extraction import find_reactions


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


def marked_document(marked):
    """A document whose chemicals are those in «marks», with no relations, so that no model decides a test."""
    pieces = re.split("[«»]", marked)
    text, chemicals = pieces[0], []
    for link, name, following in zip(link_names(pieces[1::2]), pieces[1::2], pieces[2::2], strict=True):
        fields = msgspec.structs.asdict(link)
        if re.fullmatch(r"title compound|\d+[a-z]?", name):
            fields["kind"] = "reference"
        chemicals.append(Chemical(start=len(text), end=len(text) + len(name), text=name, **fields))
        text += name + following
    procedures = tuple(split_procedures(text))
    sections = tuple(section for procedure in procedures for section in find_sections(text, procedure))
    return Document(text=text, chemicals=tuple(chemicals), procedures=procedures, sections=sections)


@pytest.fixture(scope="session")
def document_of():
    return marked_document


@pytest.fixture(scope="session")
def steps():
    return lambda marked: find_reactions(marked_document(marked))


@pytest.fixture(scope="session")
def step(steps):
    def only_step(marked):
        (reaction,) = steps(marked)
        return reaction

    return only_step
