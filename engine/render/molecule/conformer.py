"""One 3D conformer of a molecule, within a time limit, and a py3Dmol page that shows it."""

import base64
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import py3Dmol
from rdkit import Chem

from engine import limits
from engine.chemistry.molecules import parse
from engine.errors import ChemLensError

SCRIPT_HOST = "cdn.jsdelivr.net"
_SCRIPT_URL = f"https://{SCRIPT_HOST}/npm/3dmol@2.5.5/build/3Dmol-min.js"
_WORKER = Path(__file__).with_name("conformer_worker.py")
_BRIDGE = Path(__file__).with_name("conformer_bridge.js")
_TRANSITION_METALS = frozenset([*range(21, 30), *range(39, 48), *range(57, 80), *range(89, 104)])


@dataclass(frozen=True)
class Conformer:
    mol_block: str  # the atoms of the SMILES in their order, then the hydrogens
    caveat: str


def make_conformer(smiles: str) -> Conformer:
    molecule = parse(smiles)
    if molecule is None or any(atom.GetAtomicNum() == 0 for atom in molecule.GetAtoms()):
        raise ChemLensError("There is no 3D view, because the structure is not one complete molecule.")
    if any(atom.GetAtomicNum() in _TRANSITION_METALS and atom.GetDegree() > 1 for atom in molecule.GetAtoms()):
        raise ChemLensError("There is no 3D view, because RDKit cannot be trusted with the geometry at a metal centre.")
    try:
        worker = subprocess.run(
            [sys.executable, "-P", _WORKER],
            input=smiles,
            capture_output=True,
            encoding="utf-8",
            timeout=limits.CONFORMER_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise ChemLensError(
            f"There is no 3D view, because no conformer was found in {limits.CONFORMER_SECONDS} seconds."
        ) from error
    if not worker.stdout:
        raise ChemLensError("There is no 3D view, because RDKit found no conformer with this geometry.")
    return Conformer(worker.stdout, _caveat(Chem.Mol(molecule)))


def _caveat(molecule: Chem.Mol) -> str:
    parts = ["One computed conformer."]
    if any(centre.specified != Chem.StereoSpecified.Specified for centre in Chem.FindPotentialStereo(molecule)):
        parts.append("Unstated stereochemistry is arbitrary.")
    if len(Chem.GetMolFrags(molecule)) > 1:
        parts.append("Separate parts are set side by side.")
    return " ".join(parts)


def local_script() -> Path | None:
    """The user's copy of 3Dmol.js, which spares the browser from fetching it."""
    setting = os.environ.get("CHEMLENS_3DMOL")
    return Path(setting) if setting else None


def _script_url() -> str:
    path = local_script()
    if path is None:
        return _SCRIPT_URL
    try:
        return "data:text/javascript;base64," + base64.b64encode(path.read_bytes()).decode()
    except OSError as error:
        raise ChemLensError(
            f"There is no 3D view, because {path} cannot be read; point CHEMLENS_3DMOL at a copy of 3Dmol-min.js."
        ) from error


def viewer_page(conformer: Conformer) -> str:
    """HTML for a sandboxed frame. Its policy lets it load the viewer's script, and request nothing else."""
    view = py3Dmol.view(width="100%", height="100vh", js=_script_url())
    view.addModel(conformer.mol_block, "mol", {"keepH": True})
    view.zoomTo()
    body = view.write_html()
    source = "data:" if local_script() else _SCRIPT_URL
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' {source}"
    return (
        f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<body style="margin:0;overflow:hidden">{body}'
        f"<script>{_BRIDGE.read_text(encoding='utf-8')}</script>"
        f"<script>bridge(() => viewer_{view.uniqueid})</script>"
    )
