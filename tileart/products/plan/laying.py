"""A layout as somebody lays it: which part goes in each cell, how far it is turned, and what the cell is called."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.pictures import Picture, TileGrid
from tileart.geometry.arrays import Bools, Cell, Ints, cells_of
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, turn, xy
from tileart.model.tiling import Tiling
from tileart.parts.faces import picture_on_shape
from tileart.parts.kinds import Kind, Kinds, TurnedKind
from tileart.products.plan.references import MapReferences, references_of
from tileart.styles.bridges import shown_turns
from tileart.styles.look import Look


@dataclass(frozen=True, eq=False)
class Laying:
    """A tiling of squares, hexagons or triangles, whose parts are its set's own tiles."""

    tiling: Tiling
    look: Look
    """The look of its tiles as they are made."""
    rises: bool = False
    """Whether it is laid from its foot upwards, as a wall is."""

    @cached_property
    def references(self) -> MapReferences:
        """The rows and columns that name its cells."""
        return references_of(self.tiling.geometry, self.tiling.inside, self.rises)

    @cached_property
    def pictures(self) -> TileGrid:
        """Its tiles as they will look, in units of the lattice."""
        return self.look.grid(self.tiling, (0, 0), 1)

    def id_at(self, cell: Cell) -> str:
        """The id of the part that goes in a cell."""
        return self.tiling.tileset.tiles[int(self.tiling.tiles[cell])].id

    @cached_property
    def degrees(self) -> Ints:
        """For each cell, how far its tile is turned clockwise from the way that the parts list shows it."""
        cell_turns = self.tiling.geometry.turns_of(*np.indices(self.tiling.tiles.shape))
        by_cell = 0 if cell_turns is None else np.angle(cell_turns, deg=True)
        return np.asarray(np.rint(by_cell + self._degrees_within_cells()).astype(int) % 360)

    def _degrees_within_cells(self) -> NDArray[np.float64]:
        return np.asarray(shown_turns(self.tiling) * (360 / self.tiling.tileset.sides))

    def outlines(self, cells: Bools) -> Path:
        """The outline of each of these cells, in units of the lattice."""
        lattice = self.tiling.geometry
        outlines = (lattice.path_at(cell, lattice.shape_at(cell).outline) for cell in cells_of(cells))
        return tuple(segment for outline in outlines for segment in outline)


class MouldLaying(Laying):
    """A tiling of a lattice that is made from polygons, whose parts are kinds."""

    @cached_property
    def _laid(self) -> tuple[list[TurnedKind], Ints]:
        return Kinds(self.tiling.tileset, self.look).laid_in(self.tiling)

    @property
    def kinds(self) -> list[Kind]:
        """Those that it lays. One that lies in several ways is listed for each."""
        laid, _ = self._laid
        return [kind for kind, _ in laid]

    def kind_at(self, cell: Cell) -> Kind:
        """The kind that goes in a cell."""
        laid, indices = self._laid
        return laid[int(indices[cell])].kind

    def id_at(self, cell: Cell) -> str:
        return self.kind_at(cell).id

    @cached_property
    def pictures(self) -> TileGrid:
        """Each is its kind's own picture, turned. A style might draw the cell's tile a little differently."""
        laid, indices = self._laid
        pictures = tuple(
            _turn_picture(picture_on_shape(self.look, kind.tile, kind.shape), degrees) for kind, degrees in laid
        )
        return TileGrid(pictures, indices, (0, 0), 1, lattice=self.tiling.lattice, laying=self.tiling.laying)

    def _degrees_within_cells(self) -> NDArray[np.float64]:
        laid, indices = self._laid
        return np.asarray(np.array([degrees for _, degrees in laid])[indices])


def _turn_picture(picture: Picture, degrees: float) -> Picture:
    if not degrees:
        return picture
    origin = xy(CENTRE - CENTRE * turn(degrees))
    return picture.map_shapes(lambda shape: shape.place(origin, 1, degrees))


def laying_of(tiling: Tiling, look: Look, rises: bool) -> Laying:
    """How a tiling is laid with real tiles in this look."""
    look_as_made = look.as_made().suited_to(tiling)
    if tiling.geometry.kind.is_of_polygons:
        return MouldLaying(tiling, look_as_made, rises)
    return Laying(tiling, look_as_made, rises)
