"""A structure as SVG. Bonds take the surrounding text's colour, so one drawing serves both themes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdDepictor
from rdkit.Chem.Draw import rdMolDraw2D

from engine.chemistry.stereo import with_relative_stereo
from engine.render.common.palette import ATTENTION

BOND_LENGTH = 28
_FRAGMENT_GAP = 2.2  # in RDKit's units; leaves room for atoms' labels
_NEEDLESS = re.compile(
    r"class='[^']*' |stroke-linecap:butt;|stroke-linejoin:miter;|stroke-opacity:1\b"
)  # SVG's defaults
_BLACK = (0.0, 0.0, 0.0)
# Mid tones by atomic number, legible on white and on near-black.
_ELEMENT_COLOURS = {
    -1: _BLACK,
    7: (0.24, 0.49, 0.92),
    8: (0.89, 0.29, 0.25),
    15: (0.85, 0.47, 0.10),
    16: (0.70, 0.56, 0.05),
    35: (0.75, 0.42, 0.25),
    53: (0.65, 0.40, 0.85),
    **dict.fromkeys((9, 17), (0.13, 0.61, 0.38)),
}


@dataclass(frozen=True)
class Drawing:
    """`atoms` are centres in the order in which RDKit parses the SMILES; `body` is SVG without its outer tag."""

    width: int
    height: int
    atoms: tuple[tuple[float, float], ...]
    bonds: tuple[tuple[int, int], ...]
    body: str

    def svg(self, under: str = "") -> str:
        """The whole picture, over any `shading` or `highlight`."""
        return self.frame(under + self.body)

    def frame(self, content: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}">{content}</svg>'
        )

    def shading(self, shades: Sequence[float], colour: str = ATTENTION) -> str:
        """A disc on each atom, from clear at 0 to its strongest at 1."""
        return "".join(
            f'<circle cx="{x}" cy="{y}" r="{self.radius}" fill="{colour}" opacity="{0.8 * shade:.2f}"/>'
            for (x, y), shade in zip(self.atoms, shades, strict=True)
        )

    def highlight(self, atoms: Iterable[int], colour: str = ATTENTION) -> str:
        """One patch over the atoms and the bonds between them."""
        lit = set(atoms)
        pairs = [(atom, atom) for atom in sorted(lit)] + [bond for bond in self.bonds if lit.issuperset(bond)]
        path = "".join("M{} {}L{} {}".format(*self.atoms[first], *self.atoms[second]) for first, second in pairs)
        width = 1.7 * self.radius
        return f'<path d="{path}" stroke="{colour}" stroke-width="{width:.1f}" stroke-linecap="round" opacity=".4"/>'

    @property
    def radius(self) -> float:
        if not self.bonds:
            return 0.45 * BOND_LENGTH
        (x1, y1), (x2, y2) = (self.atoms[atom] for atom in self.bonds[0])
        return round(0.45 * abs(complex(x2 - x1, y2 - y1)), 1)


@lru_cache(maxsize=512)
def draw_molecule(
    smiles: str, width: int = -1, height: int = -1, bond_length: int = BOND_LENGTH, cxsmiles: str | None = None
) -> Drawing | None:
    """Fitted into the given size, or else as large as it needs. None where the SMILES cannot be read.

    `cxsmiles` adds a relative configuration; the atoms keep the order of `smiles`.
    """
    shared = with_relative_stereo(smiles, cxsmiles)
    if shared is None:
        return None
    drawer = rdMolDraw2D.MolDraw2DSVG(width, height)
    options = drawer.drawOptions()
    options.clearBackground = False
    options.minFontSize = 9
    options.baseFontSize = 0.72
    options.fixedBondLength = bond_length / 1.5  # RDKit's unit of length is two thirds of a bond
    options.scalingFactor = bond_length / 1.5
    options.bondLineWidth = 1.6
    options.padding = 0.08
    options.setAtomPalette(_ELEMENT_COLOURS)
    drawer.DrawMolecule(_laid_out(shared))
    drawer.FinishDrawing()
    body = drawer.GetDrawingText().partition("<!-- END OF HEADER -->")[2].rpartition("</svg>")[0]
    centres = (drawer.GetDrawCoords(index) for index in range(shared.GetNumAtoms()))
    return Drawing(
        width=drawer.Width(),
        height=drawer.Height(),
        atoms=tuple((round(centre.x, 1), round(centre.y, 1)) for centre in centres),
        bonds=tuple((bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()) for bond in shared.GetBonds()),
        body=_NEEDLESS.sub("", body).replace("#000000", "currentColor"),
    )


def _laid_out(shared: Chem.Mol) -> Chem.Mol:
    """A copy with coordinates. Ions and ligands stand in rows, where RDKit would scatter them."""
    members: list[tuple[int, ...]] = []
    shapes = [
        _shape(fragment)
        for fragment in Chem.GetMolFrags(shared, asMols=True, sanitizeFrags=False, fragsMolAtomMapping=members)
    ]
    sizes = [np.ptp(shape, axis=0) + _FRAGMENT_GAP for shape in shapes]
    row_width = max(14.0, 1.7 * sum(size[0] * size[1] for size in sizes) ** 0.5)
    rows: list[list[int]] = [[]]
    for index, size in enumerate(sizes):
        if rows[-1] and sum(sizes[other][0] for other in rows[-1]) + size[0] / 2 > row_width:
            rows.append([])
        rows[-1].append(index)
    positions, top = np.zeros((shared.GetNumAtoms(), 3)), 0.0
    for row in rows:
        left, height = -sum(sizes[index][0] for index in row) / 2, max(sizes[index][1] for index in row)
        for index in row:
            positions[list(members[index]), :2] = shapes[index] + (left + sizes[index][0] / 2, top - height / 2)
            left += sizes[index][0]
        top -= height
    molecule, conformer = Chem.Mol(shared), Chem.Conformer(len(positions))
    conformer.SetPositions(positions)
    conformer.Set3D(False)
    molecule.AddConformer(conformer)
    Chem.FindPotentialStereoBonds(molecule)  # a double bond of unstated geometry is then drawn crossed, not as E
    return molecule


def _shape(fragment: Chem.Mol) -> np.ndarray:
    """Coordinates of shape (atoms, 2), about the middle of their bounding box."""
    Chem.GetSymmSSSR(fragment)
    rdDepictor.Compute2DCoords(fragment, useRingTemplates=True)
    rdDepictor.StraightenDepiction(fragment)
    points = fragment.GetConformer().GetPositions()[:, :2]
    return points - (points.min(axis=0) + points.max(axis=0)) / 2
