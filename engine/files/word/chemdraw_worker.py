"""Turns ChemDraw objects on standard input into molecules, a line for each object."""

import faulthandler
import io
import sys

import msgspec
import olefile
from rdkit import Chem

from engine import limits
from engine.files.word.cdx_layout import read_layout
from engine.files.word.chemdraw import Molecules

_LARGEST_COUNTER_ION = 7  # heavy atoms, as trifluoroacetate has


def molecules_in(blob: bytes) -> Molecules:
    """The one compound of a drawing, or those of a scheme that have a label of their own."""
    contents = olefile.OleFileIO(io.BytesIO(blob)).openstream("CONTENTS").read()
    layout, settings = read_layout(contents), Chem.CDXMLParserParams()
    settings.format = Chem.CDXMLFormat.CDX
    drawn = {molecule.GetIntProp("CDX_FRAG_ID"): molecule for molecule in Chem.MolsFromCDXML(contents, settings)}
    whole = {
        id: Chem.MolToSmiles(molecule)
        for id, molecule in drawn.items()
        if id in layout.fragments and id not in layout.generic and molecule.GetNumAtoms() <= limits.MAX_ATOMS
        if all(atom.GetAtomicNum() and not atom.HasQuery() for atom in molecule.GetAtoms())
    }
    labels = layout.labels()
    large = [id for id in whole if drawn[id].GetNumHeavyAtoms() > _LARGEST_COUNTER_ION] or list(whole)
    if len(large) == 1 and whole.keys() == layout.fragments.keys() and not layout.has_arrow:
        return [(".".join(whole.values()), labels.get(large[0]))]
    # A lone ion is only part of its compound.
    return [(whole[id], label) for id, label in labels.items() if id in whole and not Chem.GetFormalCharge(drawn[id])]


def main() -> None:
    for blob in msgspec.msgpack.decode(sys.stdin.buffer.read()):
        faulthandler.dump_traceback_later(float(sys.argv[1]), exit=True)  # it also stops native code
        try:
            found = molecules_in(blob) if Chem.HasChemDrawCDXSupport() else None
        except Exception:  # a damaged object fails in the container, the layout or RDKit, each in its own ways
            found = None
        print(f"\n={msgspec.json.encode(found).decode()}", flush=True)


if __name__ == "__main__":
    main()
