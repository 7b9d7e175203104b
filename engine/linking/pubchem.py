"""Live PubChem, for structures and descriptions. It sends names to a third party, so it runs only on request."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace
from rdkit import Chem, rdBase

from engine.chemistry import molecules, stereo
from engine.document import Link
from engine.limits import MAX_NAME_CHARACTERS, MAX_PUBCHEM_NAMES
from engine.linking import pubchem_client, synonyms
from engine.linking.linker import described
from engine.linking.spelling import without_qualifiers

_MAX_DESCRIPTION_CHARACTERS = 2_000


class _Compound(Struct):
    cid: int = field(name="CID", default=0)
    smiles: str = field(name="SMILES", default="")


class _Table(Struct, rename="pascal"):
    properties: list[_Compound] = []


class _Properties(Struct, rename="pascal"):
    property_table: _Table = field(default_factory=_Table)


class _Entry(Struct, rename="pascal"):
    description: str = ""
    description_source_name: str = "PubChem"
    url: str = field(name="DescriptionURL", default="")


class _Entries(Struct, rename="pascal"):
    information: list[_Entry] = []


class _Descriptions(Struct, rename="pascal"):
    information_list: _Entries = field(default_factory=_Entries)


def _compounds(namespace: str, identifier: str) -> list[_Compound]:
    reply = pubchem_client.CLIENT.get(namespace, identifier, "property/SMILES", _Properties)
    return [compound for compound in reply.property_table.properties if compound.cid]


def _by_structure(link: Link) -> tuple[Link, int | None]:
    """Asking by structure, not by name, keeps THF from getting the description of tetrahydrofolic acid."""
    molecule = molecules.parse(link.smiles or "")
    with rdBase.BlockLogs():
        key = Chem.MolToInchiKey(molecule) if molecule else ""
    found = _compounds("inchikey", key) if key else []
    return link, found[0].cid if found else None


def _by_name(link: Link) -> tuple[Link, int | None]:
    name = without_qualifiers(link.name)
    if synonyms.is_abbreviation(name) or len(name) > MAX_NAME_CHARACTERS:
        return replace(link, note="Short names are unsafe to look up; type the full name or a SMILES."), None
    found = _compounds("name", name)
    molecule = molecules.parse(found[0].smiles) if found else None
    if molecule is None or not synonyms.fits(name.lower(), molecule):
        return replace(link, note="PubChem has no structure that fits this name."), None
    if len({stereo.flattened(compound.smiles) for compound in found}) > 1:
        return replace(link, ambiguous=True, note="PubChem gives this name to several compounds; none is drawn."), None
    whole = Chem.MolToSmiles(molecule, isomericSmiles=len(found) == 1)
    smiles, note, cxsmiles = stereo.as_named(name, whole)
    return described(
        replace(link, kind="compound", smiles=smiles, cxsmiles=cxsmiles, source="pubchem", note=note)
    ), found[0].cid


def _with_description(link: Link, cid: int) -> Link:
    reply = pubchem_client.CLIENT.get("cid", str(cid), "description", _Descriptions)
    entries = [entry for entry in reply.information_list.information if entry.description.strip()]
    if not entries:
        return link
    # ChEBI's speak of structure, as those that the model learned from do; others may be about hazards or uses.
    entry = min(entries, key=lambda entry: entry.description_source_name != "ChEBI")
    return replace(
        link,
        description=" ".join(entry.description.split())[:_MAX_DESCRIPTION_CHARACTERS],
        description_source=entry.description_source_name,
        description_url=entry.url if entry.url.startswith(("https://", "http://")) else None,
    )


def _is_worth_asking(link: Link) -> bool:
    return link.kind == "unknown" or (link.kind == "compound" and bool(link.smiles) and not link.ambiguous)


def enrich(links: Sequence[Link]) -> tuple[list[Link], list[str]]:
    """The links, with PubChem's structure where they had none and its description where it has one; and warnings.

    A structure found offline is never replaced. If PubChem fails, the links that it has not answered stay as they are.
    """
    wanted = list(dict.fromkeys(filter(_is_worth_asking, links)))
    warnings = []
    if len(wanted) > MAX_PUBCHEM_NAMES:
        warnings.append(f"PubChem was asked about only the first {MAX_PUBCHEM_NAMES} of {len(wanted)} names.")
    answered: dict[Link, Link] = {}
    failure = None
    for link in wanted[:MAX_PUBCHEM_NAMES]:
        try:
            answered[link], cid = _by_structure(link) if link.smiles else _by_name(link)
            if cid:
                answered[link] = _with_description(answered[link], cid)
        except pubchem_client.UnavailableError as error:
            failure = f"PubChem was not used for every name, as {error}; the offline results stand, so try again later."
    return [answered.get(link, link) for link in links], warnings + ([failure] if failure else [])
