"""A structure as SVG. Bonds take the surrounding text's colour, so one drawing serves both themes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

from engine.linking.molecules import parse
from engine.render.palette import ATTENTION

BOND_LENGTH = 28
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

    def shading(self, weights: Sequence[float], colour: str = ATTENTION) -> str:
        """A disc on each atom, as strong as its share of the largest weight."""
        largest = max(weights, default=0) or 1
        return "".join(
            f'<circle cx="{x}" cy="{y}" r="{self._radius}" fill="{colour}" opacity="{0.6 * weight / largest:.2f}"/>'
            for (x, y), weight in zip(self.atoms, weights, strict=True)
        )

    def highlight(self, atoms: Iterable[int], colour: str = ATTENTION) -> str:
        """One patch over the atoms and the bonds between them."""
        lit = set(atoms)
        pairs = [(atom, atom) for atom in sorted(lit)] + [bond for bond in self.bonds if lit.issuperset(bond)]
        path = "".join("M{} {}L{} {}".format(*self.atoms[first], *self.atoms[second]) for first, second in pairs)
        width = 1.7 * self._radius
        return f'<path d="{path}" stroke="{colour}" stroke-width="{width:.1f}" stroke-linecap="round" opacity=".4"/>'

    @property
    def _radius(self) -> float:
        if not self.bonds:
            return 0.45 * BOND_LENGTH
        (x1, y1), (x2, y2) = (self.atoms[atom] for atom in self.bonds[0])
        return round(0.45 * abs(complex(x2 - x1, y2 - y1)), 1)


@lru_cache(maxsize=512)
def draw_molecule(smiles: str, width: int = -1, height: int = -1, bond_length: int = BOND_LENGTH) -> Drawing | None:
    """Fitted into the given size, or else as large as it needs. None where the SMILES cannot be read."""
    shared = parse(smiles)
    if shared is None:
        return None
    drawer = rdMolDraw2D.MolDraw2DSVG(width, height)
    options = drawer.drawOptions()
    options.clearBackground = False
    options.includeAtomTags = False
    options.fixedBondLength = bond_length / 1.5  # RDKit's unit of length is two thirds of a bond
    options.scalingFactor = bond_length / 1.5
    options.bondLineWidth = 1.6
    options.padding = 0.08
    options.setAtomPalette(_ELEMENT_COLOURS)
    # Added hydrogens would shift the atoms' numbers.
    drawer.DrawMolecule(rdMolDraw2D.PrepareMolForDrawing(Chem.Mol(shared), addChiralHs=False))
    drawer.FinishDrawing()
    body = drawer.GetDrawingText().partition("<!-- END OF HEADER -->")[2].rpartition("</svg>")[0]
    centres = (drawer.GetDrawCoords(index) for index in range(shared.GetNumAtoms()))
    return Drawing(
        width=drawer.Width(),
        height=drawer.Height(),
        atoms=tuple((round(centre.x, 1), round(centre.y, 1)) for centre in centres),
        bonds=tuple((bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()) for bond in shared.GetBonds()),
        body=body.replace("#000000", "currentColor"),
    )
