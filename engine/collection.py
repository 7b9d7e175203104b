"""Many analysed documents, indexed by compound for searching."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, get_args

from rdkit import Chem

from engine import limits
from engine.chemistry.molecules import canonical, parse
from engine.chemistry.substructure import matcher
from engine.document import Document, Failure, Part
from engine.errors import ChemLensError
from engine.serialization import from_json, to_json
from engine.spans import Span
from engine.text.cleaning import clean

WORK_UP = "work-up"
ROLES = (*get_args(Part), WORK_UP)
# A batch's output may start with rows that failed.
_SAVED = re.compile(rb'(?:\xef\xbb\xbf)?(?:\{"id":[^\n]*"error":[^\n]*\n)*+\s*\{\s*"format"\s*:\s*\d')


class Occurrence(NamedTuple):
    """One chemical in one document. `role` is its part in that document's reaction or work-up."""

    document: int
    procedure: int
    span: Span
    name: str
    search_text: str
    smiles: str | None
    representative: bool
    types: tuple[str, ...]
    role: str | None


class Query(NamedTuple):
    """A chemical must meet every field that is set."""

    name: str = ""
    type: str | None = None
    role: str | None = None
    smarts: str = ""


@dataclass(frozen=True)
class Hit:
    """A compound, and one place in each procedure where it meets the query: its first with a role, if any."""

    name: str
    smiles: str | None
    atoms: tuple[int, ...]  # those that the substructure matched
    places: tuple[Occurrence, ...]


class Collection:
    """Documents are kept as their JSON, which is compact and is what is saved."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self._lines: list[bytes] = []
        self.texts: list[tuple[str | None, str]] = []  # each id and text, to quote without decoding the rest
        self._occurrences: list[list[Occurrence]] = []
        self._molecules: dict[str, bytes] = {}  # RDKit's binary form reads ten times faster than SMILES
        self.types: set[str] = set()
        self._numbers: dict[tuple[str | None, str], int] = {}
        self._size = 0
        self._last_search: tuple[Query, list[Hit]] | None = None
        for document in documents:
            self.add(document)

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: int) -> Document:
        return from_json(self._lines[index])

    def __setitem__(self, index: int, document: Document) -> None:
        """Takes another analysis of the same text."""
        line = self._admit(document, freed=len(self._lines[index]))
        self._lines[index], self._occurrences[index] = line, list(self._index(index, document))

    def find(self, id: str | None, text: str) -> int | None:
        return self._numbers.get((id, text))

    def add(self, document: Document) -> None:
        """In place of any other analysis of the same text with the same id."""
        if (index := self.find(document.id, document.text)) is not None:
            self[index] = document
            return
        line = self._admit(document)
        self._numbers[document.id, document.text] = len(self)
        self.texts.append((document.id, document.text))
        self._occurrences.append(list(self._index(len(self), document)))
        self._lines.append(line)

    def saved(self) -> bytes:
        """JSON Lines, as `chemlens analyze` writes them."""
        return b"".join(self._lines)

    def search(self, query: Query) -> list[Hit]:
        """Reactants and products come first, or water and brine would lead every list; then the most widespread."""
        if self._last_search is None or self._last_search[0] != query:
            self._last_search = query, sorted(self._hits(query), key=_rank)
        return self._last_search[1]

    def without_structure(self) -> int:
        """How many distinct names a substructure search cannot see."""
        return len({place.name.casefold() for places in self._occurrences for place in places if not place.smiles})

    def _admit(self, document: Document, freed: int = 0) -> bytes:
        line = to_json(document).encode() + b"\n"
        # Whatever is saved must be small enough to open again.
        if self._size + len(line) - freed > limits.MAX_FILE_BYTES:
            raise ChemLensError(
                f"The collection is full at {limits.MAX_FILE_BYTES // 10**6} MB of results; "
                "save it and start another, or use `chemlens analyze`."
            )
        self._size += len(line) - freed
        self._last_search = None
        return line

    def _index(self, index: int, document: Document) -> Iterator[Occurrence]:
        participants = [each for reaction in document.reactions for each in reaction.participants]
        roles = {each.span: each.role for each in participants}
        work_up_edges = sorted(edge for each in document.sections if each.kind == "work_up" for edge in each.span)
        starts = [procedure.start for procedure in document.procedures]
        for chemical in document.chemicals:
            smiles = canonical(chemical.smiles) if chemical.smiles else None
            if smiles and smiles not in self._molecules and (molecule := parse(smiles)):
                self._molecules[smiles] = molecule.ToBinary()
            search_text = f"{chemical.name}\n{clean(chemical.text).text}".casefold()
            self.types.update(chemical.types)
            in_work_up = bisect_right(work_up_edges, chemical.start) % 2
            role = roles.get(chemical.span) or (WORK_UP if in_work_up else None)
            yield Occurrence(
                index,
                bisect_right(starts, chemical.start),
                chemical.span,
                chemical.name,
                search_text,
                smiles,
                chemical.representative,
                chemical.types,
                role,
            )

    def _hits(self, query: Query) -> Iterator[Hit]:
        name = clean(query.name).text.strip().casefold()
        match = matcher(query.smarts) if query.smarts.strip() else None
        compounds: dict[tuple[str | None, str], dict[tuple[int, int], Occurrence]] = {}
        for places in self._occurrences:
            for place in places:
                typed = query.type is None or query.type in place.types
                if typed and query.role in (None, place.role) and name in place.search_text:
                    # Brine is drawn as sodium chloride, but is not that compound.
                    key = place.smiles, "" if place.smiles and not place.representative else place.name.casefold()
                    found, procedure = compounds.setdefault(key, {}), (place.document, place.procedure)
                    if procedure not in found or (place.role and not found[procedure].role):
                        found[procedure] = place
        for (smiles, _), found in compounds.items():
            binary = self._molecules.get(smiles or "")
            atoms = match(Chem.Mol(binary)) if match and binary else ()
            if atoms or not match:
                usual_name = Counter(place.name for place in found.values()).most_common(1)[0][0]
                yield Hit(usual_name, smiles, atoms, tuple(found.values()))


def _rank(hit: Hit) -> tuple[bool, int, int]:
    return not hit.smiles, -sum(place.role in ("reactant", "product") for place in hit.places), -len(hit.places)


def read_saved(name: str, data: bytes) -> Iterator[Document | Failure] | None:
    """The analyses that the app or `chemlens analyze` wrote, or None if the file is something else."""
    if not _SAVED.match(data):
        return None
    # One analysis may have been laid out over many lines by an editor.
    lines = [data] if data.lstrip().startswith((b"{\n", b"{\r")) else data.splitlines()
    return (_saved_row(line, f"Line {number} of {name}") for number, line in enumerate(lines, 1) if line.strip())


def _saved_row(line: bytes, place: str) -> Document | Failure:
    try:
        return from_json(line, place)
    except ChemLensError as error:
        return Failure(None, str(error))
