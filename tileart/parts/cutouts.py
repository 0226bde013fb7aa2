"""One part as it lies on a sheet, at its true size. Lengths are millimetres."""

import cmath
import math
from dataclasses import dataclass, replace

import numpy as np

from tileart.drawing.pages import Text
from tileart.drawing.pictures import Picture, Shape, TileGrid
from tileart.geometry import paths, polyforms
from tileart.geometry.arrays import Cells
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import plane_of
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CENTRE, turn, xy
from tileart.parts import aperiodic
from tileart.parts.part import Part
from tileart.runtime.errors import about


@dataclass(frozen=True)
class Cutout:
    part: Part
    cells: Cells
    """As it was turned. A tile has one, which for a triangle says whether it points up or down."""
    at: Point
    """Where its lattice's origin lies, or that of an irregular tile's picture."""
    size: float

    @property
    def plane(self) -> Lattice:
        return plane_of(self.part.lattice)

    @property
    def box(self) -> Box:
        if face := self.part.face:
            return face.shape.box.placed(self.at, self.size)
        return polyforms.bounds(self.cells, self.part.lattice).placed(self.at, self.size).inset(-self.part.rim)

    @property
    def middle(self) -> Point:
        """The centre of a tile, or of a piece's middle cell."""
        if self.part.face:
            return xy(complex(*self.at) + CENTRE * self.size)
        return xy(complex(*self.at) + polyforms.middle(self.cells, self.part.lattice) * self.size)

    def outline(self, inset: float = 0, radius: float = 0) -> Path:
        """Round its cells."""
        size = self.size
        if face := self.part.face:
            return paths.placed(aperiodic.outline_of(face.shape, size, inset, radius), self.at)
        return polyforms.placed_outline(self.cells, self.part.lattice, self.at, size, inset / size, radius / size)

    def edge(self, inset: float = 0, radius: float = 0) -> Path:
        """Round the whole of it, which for a tray is round its rim."""
        if not self.part.rim:
            return self.outline(inset, radius)
        return paths.rectangle(self.box.inset(inset), max(self.part.rim / 2 - inset, 0))

    def cell_lines(self, short_by: float = 0) -> Path:
        if self.part.face:
            return ()
        return paths.placed(polyforms.cell_lines(self.cells, self.part.lattice, short_by), self.at, self.size)

    def drawing(self) -> list[Shape]:
        """What is drawn on an irregular tile."""
        return [shape.placed(self.at, self.size) for shape in (self.part.face.details if self.part.face else ())]

    def grown(self, margin: float) -> "Cutout":
        """A tile with each side moved out by `margin`."""
        size = self.plane.pitch(self.size, 2 * margin)
        shift = polyforms.middle(self.cells, self.part.lattice) * (self.size - size)
        return replace(self, at=xy(complex(*self.at) + shift), size=size)

    def showing(self, picture: Picture) -> TileGrid:
        """A tile with this picture on it."""
        cells = np.array([[*[-1] * self.cells[0][1], 0]], dtype=np.int16)
        return TileGrid((picture,), cells, self.at, self.size, lattice=self.part.lattice)

    @property
    def degrees(self) -> float:
        """How far clockwise a tile is turned from the way that it is drawn."""
        turns = self.plane.turns_of(*np.array(self.cells).T)
        return 0.0 if turns is None else math.degrees(cmath.phase(turns[0]))

    def on_face(self, path: Path) -> Path:
        """A path that is measured in millimetres from the origin of a tile's picture, as it lies on the sheet."""
        origin = complex(*self.middle) - CENTRE * self.size * turn(self.degrees)
        return paths.placed(path, xy(origin), 1, self.degrees)

    @property
    def label_width(self) -> float:
        """The room for words in one cell."""
        return 0.74 * self.size * self.plane.shapes[0].width

    def label(self, text: Text, remedy: str = "Use a larger tile_size, or set `labels: none`.") -> Text:
        """The text, centred in the middle cell. If it cannot fit there, the job is refused with this remedy."""
        x, y = self.middle
        with about("product", "tile_size"):
            centred = replace(text, at=(x, y), align="centre").within(self.label_width, remedy)
        return centred.moved(down=0.36 * centred.size)


def tile_about(part: Part, centre: complex, size: float, inverted: bool = False) -> Cutout:
    """A tile with its centre here. An inverted triangle points down."""
    cells = ((0, int(inverted)),)
    return Cutout(part, cells, xy(centre - polyforms.middle(cells, part.lattice) * size), size)
