"""From a name to what it stands for, offline: the tables, OPSIN, then the synonyms."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.caching import BatchCache
from engine.chemistry import molecules, stereo
from engine.document import Link, Role, Source
from engine.errors import ChemLensError
from engine.limits import MAX_ATOMS, MAX_NAME_CHARACTERS
from engine.linking import (
    adducts,
    complexes,
    condensed_formulas,
    identifiers,
    peptides,
    reagents,
    synonyms,
    systematic,
    trivial_names,
)
from engine.linking.class_words import PART, class_link
from engine.linking.descriptions import compose
from engine.linking.opsin import OPSIN
from engine.linking.spelling import american, normalise, without_qualifiers

_cache: BatchCache[str, Link] = BatchCache(10_000, keeps=lambda link: link.note != systematic.TIMED_OUT.note)
_SMILES = "smiles:"
_MIXTURE = Link(name="", kind="mixture", note="This is a mixture; it has no single structure.")

Step = Callable[[Sequence[str]], dict[str, Link]]


def warm_up() -> None:
    """Starts OPSIN, without waiting for it."""
    OPSIN.start()


def known_name(name: str) -> Link | None:
    """A link from the reagent tables or the class words alone, without OPSIN."""
    if len(name) > MAX_NAME_CHARACTERS:
        return None
    name = normalise(name)
    bare = without_qualifiers(name)
    if entry := reagents.index().get(name) or reagents.index().get(bare):
        return described(entry.link(name))
    # A drug's name may look like a class's, as "polythiazide" does.
    link = None if (known := trivial_names.look_up(bare)) and known.smiles else class_link(american(bare))
    return replace(link, name=name) if link else None


def described(link: Link) -> Link:
    """The link, with a composed description if it has a structure and no other."""
    if link.description or not link.smiles:
        return link
    return replace(link, description=compose(link.name, link.smiles), description_source="composed")


def _mixtures(names: Sequence[str]) -> dict[str, Link]:
    return {name: _MIXTURE for name in names if adducts.is_solvent_mixture(name)}


def _from_formulas(names: Sequence[str]) -> dict[str, Link]:
    links = {}
    for name in names:
        if smiles := condensed_formulas.read(name) or peptides.read(name):
            links[name] = Link(name=name, kind="compound", smiles=smiles, source="formula")
        elif found := complexes.read(name):
            role: Role | None = "catalyst" if found.is_catalyst else None
            links[name] = Link(name=name, kind="compound", smiles=found.smiles, source="formula", role=role)
        elif smiles := identifiers.read(name):
            links[name] = Link(name=name, kind="compound", smiles=smiles, source="identifier")
    return links


def _trivial(name: str, smiles: str, source: Source) -> Link:
    note = stereo.NOT_GIVEN if stereo.has_open_centres(smiles) else None
    return Link(name=name, kind="compound", smiles=smiles, source=source, note=note)


def _from_trivial_names(names: Sequence[str]) -> dict[str, Link]:
    found = {name: known for name in names if (known := trivial_names.look_up(name))}
    return {name: _trivial(name, *known) for name, known in found.items() if known.smiles}


def _from_synonyms(names: Sequence[str]) -> dict[str, Link]:
    """The compiled table has had its say, so a name that it knows is one that it disputes."""
    found = {name: smiles for name in names if not trivial_names.look_up(name) and (smiles := synonyms.look_up(name))}
    return {name: _trivial(name, stereo.as_named(name, smiles).smiles, "synonyms") for name, smiles in found.items()}


def _salts(names: Sequence[str]) -> dict[str, Link]:
    split = {name: adduct for name in names if (adduct := adducts.split(name))}
    cores = _resolve([adduct.core for adduct in split.values()])
    links = {}
    for name, adduct in split.items():
        core = cores[adduct.core]
        if core.kind == "compound" and core.smiles and (smiles := adduct.smiles(core.smiles)):
            note = core.note if adduct.equivalents else "The parts are drawn one to one, whatever their true ratio."
            # The salt's other parts come last, so the atoms that its stereo group lists keep their numbers.
            cxsmiles = core.cxsmiles and core.cxsmiles.replace(
                " ", f".{adduct.addend}" * (adduct.equivalents or 1) + " ", 1
            )
            links[name] = replace(_written_only(core), smiles=smiles, cxsmiles=cxsmiles, note=note)
    return links


def _without_stereo(names: Sequence[str]) -> dict[str, Link]:
    rests = {name: rest for name in names if (rest := stereo.without_prefix(name))}
    found = _resolve(list(rests.values()))
    links = {}
    for name, rest in rests.items():
        if not (smiles := found[rest].smiles):
            continue
        link = replace(_written_only(found[rest]), cxsmiles=None)
        if handed := stereo.with_hand(name, smiles):
            links[name] = replace(link, smiles=handed, note=None)
        elif stereo.is_racemic(name):
            named = stereo.as_named(name, smiles)
            links[name] = replace(
                link, smiles=named.smiles, cxsmiles=named.cxsmiles, note=named.note or stereo.ONE_HAND
            )
        else:
            links[name] = replace(link, smiles=stereo.flattened(smiles), note=stereo.NOT_PLACED)
    return links


def _written_only(link: Link) -> Link:
    """Without a composed description, which is wrong once the name or structure changes."""
    return replace(link, description=None, description_source=None) if link.description_source == "composed" else link


_STEPS: list[Step] = [
    _mixtures,
    _from_formulas,
    _from_trivial_names,
    systematic.read,
    systematic.read_respelled,
    _from_synonyms,
    _salts,
    systematic.read_corrected,
    _without_stereo,
]


def _resolve(names: Sequence[str]) -> dict[str, Link]:
    """Each step sees only the names that those before it could not settle."""
    links = {name: link for name in names if (link := known_name(name))}
    substances = {name: american(without_qualifiers(normalise(name))) for name in names if name not in links}
    pending = [substance for substance in dict.fromkeys(substances.values()) if substance]
    found: dict[str, Link] = {}
    for step in _STEPS:
        if pending:
            found |= step(pending)
            # OPSIN reads an ester that has lost its space as an ion, so a later step may know better.
            pending = [name for name in pending if name not in found or (found[name] is PART and "yl" in name)]
    for name, substance in substances.items():
        links[name] = described(replace(found.get(substance, Link(name=name)), name=normalise(name)))
    return links


def link_names(names: Sequence[str]) -> list[Link]:
    """One link for each name, in order. A name that nothing can read gets the kind "unknown" and no structure."""
    too_long = f"The name has over {MAX_NAME_CHARACTERS:,} characters, so it was not looked up."
    links = {name: Link(name=name, note=too_long) for name in names if len(name) > MAX_NAME_CHARACTERS}
    links |= _cache.get([name for name in names if name not in links], _resolve)
    return [links[name] for name in names]


def link_input(name_or_smiles: str) -> Link:
    """What a user typed: a name if it is one, else a SMILES. "smiles:" before it settles which."""
    text = name_or_smiles.strip()
    is_smiles = text[: len(_SMILES)].lower() == _SMILES
    text = text[len(_SMILES) :].strip() if is_smiles else text
    link = Link(name=text) if is_smiles else link_names([text])[0]
    if link.smiles:
        other = molecules.canonical(text) if len(text) < 3 or set(text) <= set("CNO") else None
        if other and other != molecules.canonical(link.smiles):
            return replace(link, note=f"{text} was read as a name or formula; for the SMILES, type {_SMILES}{text}.")
        return link
    if molecules.parse(text):
        return described(Link(name=text, kind="compound", smiles=text, source="user"))
    shown = text if len(text) <= 60 else text[:60] + "…"
    if link.kind != "unknown":
        raise ChemLensError(f'"{shown}" stands for no single structure; give the name or SMILES of one compound.')
    raise ChemLensError(
        f'"{shown}" is neither a name that ChemLens can read nor a valid SMILES of at most {MAX_ATOMS} atoms; '
        "check the spelling, or give a systematic name."
    )
