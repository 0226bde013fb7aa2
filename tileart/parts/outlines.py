"""The outlines of parts, at their true size and in their place.

Outline
  CellOutline         follows a lattice's cells, so it can be turned and nested
    Polyform          several cells, such as a pentomino
      RegularPolygon  one cell: a square, hexagonal or triangular tile
    RecessedPlate     a rectangle with a recess, such as a tray
  FreeOutline         any closed path, such as a side of a box
    Mould             one tile of a lattice that is made from polygons, such as an octagon or a spectre
"""

import cmath
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Self

import numpy as np

from tileart.drawing.colours import WHITE
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths, polyforms
from tileart.geometry.arrays import Cells
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES, plane_of
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CENTRE, CellShape, turn, xy
from tileart.geometry.spacing import inset_corners, narrowest_width, pitch_of
from tileart.parts.nesting import Footprint

if TYPE_CHECKING:
    from tileart.drawing.areas import Area

_LEAST_CELLS_IN_THUMBNAIL = 5
"""Polyforms up to this many cells across are shown at one scale, so that their thumbnails can be compared."""
_THUMBNAIL_EDGE = Paint("#808080", 0.015)


@dataclass(frozen=True, kw_only=True)
class Outline(ABC):
    """The edge of a part, with any holes."""

    lattice: str = "square"
    size: float
    """How many millimetres one unit of the lattice is."""
    at: Point = (0, 0)
    """Where its origin lies."""

    @property
    @abstractmethod
    def unit(self) -> str:
        """What `nominal_size` is the size of, in a word for users."""

    @property
    @abstractmethod
    def box(self) -> Box:
        """The smallest upright rectangle that holds it."""

    @property
    @abstractmethod
    def middle(self) -> Point:
        """A point well inside it, where a label can go."""

    @abstractmethod
    def path(self, inset: float = 0, radius: float = 0) -> Path:
        """Its edge and its holes, with corners of this radius. `inset` moves them in or, if it is negative, out."""

    @abstractmethod
    def thumbnail(self, picture: Picture) -> Picture:
        """How it looks in a list, with this picture on it."""

    @property
    def recesses(self) -> tuple["Outline", ...]:
        """The hollows in its top. Unlike a hole, a recess has a floor."""
        return ()

    @property
    def cell_count(self) -> int:
        """How many cells of its lattice it covers."""
        return 1

    def cell_lines(self, short_by: float = 0) -> Path:
        """The lines between its cells. Straight ones stop short of its edge by this share of a cell."""
        return ()

    def paint(self, picture: Picture, bleed: float = 0, radius: float = 0) -> list[Item]:
        """The outline filled with a picture, whose ground runs on past the edge by `bleed`.

        The picture must be cut to the outline already, as a face's is: it has details, and no layers.
        """
        ground = Shape(self.path(-bleed, radius), Paint(picture.ground))
        return [ground, *self.details_of(picture)]

    def details_of(self, picture: Picture) -> list[Shape]:
        """What a picture has on top of its ground, as it lies on the outline."""
        return [shape.place(self.at, self.size) for shape in picture.details]

    def on_face(self, path: Path) -> Path:
        """A path that is measured in millimetres from the origin of the part's picture, as it lies on the outline."""
        return paths.place(path, self.at)

    def at_size(self, size: float) -> Self:
        """The same shape with another `size`."""
        return replace(self, size=size)

    def moved_to(self, corner: Point) -> Self:
        """The outline with the top left corner of its box at this point."""
        box = replace(self, at=(0, 0)).box
        return replace(self, at=(corner[0] - box.left, corner[1] - box.top))

    @property
    def plane(self) -> Lattice:
        return plane_of(self.lattice)

    @property
    def cell(self) -> CellShape:
        """The shape of a cell of its lattice."""
        return self.plane.shapes[0]

    @property
    def cell_width(self) -> float:
        """The diameter of the largest circle in a cell."""
        return self.size * self.cell.width

    @property
    def label_width(self) -> float:
        """The room for words at its `middle`."""
        return 0.74 * self.cell_width

    @property
    def nominal_size(self) -> float:
        """Its size as `tile_size` states it."""
        return self.size

    def corner_reach(self, margin: float) -> float:
        """How far its box grows when its sides move out by `margin`. That is further where a corner points out."""
        return margin * self.cell.frame.width / self.cell.width


@dataclass(frozen=True, kw_only=True)
class CellOutline(Outline):
    """An outline that follows some cells of its lattice."""

    cells: Cells

    @property
    def unit(self) -> str:
        return "cell"

    @property
    def box(self) -> Box:
        return polyforms.bounds(self.cells, self.lattice).place(self.at, self.size)

    @property
    def middle(self) -> Point:
        return xy(complex(*self.at) + polyforms.middle(self.cells, self.lattice) * self.size)

    def footprint(self, may_turn: bool) -> Footprint:
        """The room that it takes in a nest."""
        return Footprint(self.cells, self.lattice, may_turn)

    def thumbnail(self, picture: Picture) -> Picture:
        box = polyforms.bounds(self.cells, self.lattice)
        scale = 0.84 / max(box.width, box.height, _LEAST_CELLS_IN_THUMBNAIL)
        origin = xy(CENTRE - complex(*box.centre) * scale)
        path = polyforms.placed_outline(self.cells, self.lattice, origin, scale)
        return Picture(WHITE, details=(Shape(path, Paint(picture.ground)),))


@dataclass(frozen=True, kw_only=True)
class Polyform(CellOutline):
    """The outline round some cells."""

    def path(self, inset: float = 0, radius: float = 0) -> Path:
        size = self.size
        return polyforms.placed_outline(self.cells, self.lattice, self.at, size, inset / size, radius / size)

    @property
    def cell_count(self) -> int:
        return len(self.cells)

    def cell_lines(self, short_by: float = 0) -> Path:
        return paths.place(polyforms.cell_lines(self.cells, self.lattice, short_by), self.at, self.size)


@dataclass(frozen=True, kw_only=True)
class RegularPolygon(Polyform):
    """One cell of a lattice whose cells are all alike. A picture fills it from edge to edge, and turns with it."""

    cells: Cells = ((0, 0),)
    """For a triangle, the cell says whether it points up or down."""

    @property
    def unit(self) -> str:
        return "tile"

    def centred_on(self, centre: complex, inverted: bool = False) -> Self:
        """The polygon with its centre here. An inverted triangle points down."""
        cells = ((0, int(inverted)),)
        origin = centre - polyforms.middle(cells, self.lattice) * self.size
        return replace(self, cells=cells, at=xy(origin))

    def at_picture_origin(self) -> Self:
        """The polygon where its picture lies, if that is scaled about (0, 0)."""
        return self.centred_on(CENTRE * self.size)

    def grow(self, margin: float) -> Self:
        """The polygon with each side moved out by `margin`."""
        size = pitch_of(self.plane.kind, self.size, 2 * margin)
        shift = polyforms.middle(self.cells, self.lattice) * (self.size - size)
        return replace(self, at=xy(complex(*self.at) + shift), size=size)

    @property
    def degrees(self) -> float:
        """How far clockwise it is turned from the way that its picture is drawn."""
        turns = self.plane.turns_of(*np.array(self.cells).T)
        return 0.0 if turns is None else math.degrees(cmath.phase(turns[0]))

    def on_face(self, path: Path) -> Path:
        origin = complex(*self.middle) - CENTRE * self.size * turn(self.degrees)
        return paths.place(path, xy(origin), 1, self.degrees)

    def as_tile_grid(self, picture: Picture) -> TileGrid:
        """The polygon with this picture on it, as a grid of one tile."""
        empty_cells = [-1] * self.cells[0][1]
        cells = np.array([[*empty_cells, 0]], dtype=np.int16)
        return TileGrid((picture,), cells, self.at, self.size, lattice=self.lattice)

    def paint(self, picture: Picture, bleed: float = 0, radius: float = 0) -> list[Item]:
        """The whole picture runs on into the bleed. Its corners stay sharp, and the cut rounds them."""
        bled = _with_bleed(picture, bleed, self.size) if bleed else picture
        return [self.grow(bleed).as_tile_grid(bled)]

    def thumbnail(self, picture: Picture) -> Picture:
        return picture


@lru_cache(maxsize=8)
def _with_bleed(picture: Picture, bleed: float, size: float) -> Picture:
    """The picture carried on past its edges. Copies of a tile get one object, which formats then store once."""
    from tileart.drawing.cropping import bleed_or_crop

    return bleed_or_crop(picture, bleed, size)


@dataclass(frozen=True, kw_only=True)
class RecessedPlate(CellOutline):
    """A rectangle with rounded corners, whose cells are a recess in it."""

    rim: float
    """The least width between the recess and the edge."""

    @property
    def box(self) -> Box:
        return super().box.inset(-self.rim)

    def path(self, inset: float = 0, radius: float = 0) -> Path:
        """Its corners have a radius of their own, which suits its rim."""
        return paths.rectangle(self.box.inset(inset), max(self.rim / 2 - inset, 0))

    @property
    def recesses(self) -> tuple[Polyform]:
        return (Polyform(lattice=self.lattice, size=self.size, at=self.at, cells=self.cells),)

    def footprint(self, may_turn: bool) -> Footprint:
        return Footprint(self.cells, self.lattice, may_turn, self.rim)


@dataclass(frozen=True, kw_only=True)
class FreeOutline(Outline):
    """Any closed path. It is never turned."""

    edge: Path
    """In units of `size`."""

    @property
    def unit(self) -> str:
        return "side"

    @classmethod
    def from_millimetres(cls, edge: Path) -> Self:
        """The outline of a panel that is drawn at its true size, from the origin to the right and down."""
        box = paths.bounds(edge)
        size = min(box.width, box.height)
        return cls(size=size, edge=paths.place(edge, (0, 0), 1 / size))

    @property
    def box(self) -> Box:
        return _bounds(self.edge).place(self.at, self.size)

    @property
    def middle(self) -> Point:
        return self.box.centre

    def path(self, inset: float = 0, radius: float = 0) -> Path:
        return paths.place(_offset(self.edge, self.size, inset, radius), self.at)

    def thumbnail(self, picture: Picture) -> Picture:
        box = _bounds(self.edge)
        scale = 0.9 / max(box.width, box.height)
        origin = xy(CENTRE - complex(*box.centre) * scale)
        shapes = Shape(self.edge, Paint(picture.ground)), *picture.details, Shape(self.edge, _THUMBNAIL_EDGE)
        return Picture(WHITE, details=tuple(shape.place(origin, scale) for shape in shapes))


@dataclass(frozen=True, kw_only=True)
class Mould(FreeOutline):
    """The outline of a tile on a lattice of polygons. A *mould* is one of the shapes that such a lattice's tiles have.

    Its edge is that of its cell, less half of the grout.
    """

    shape: CellShape
    """Its cell."""
    inset: float
    """How far within the cell its edge lies, in units of `size`."""
    gauge: float
    """The length that `tile_size` states, in units of `size`."""

    @classmethod
    def for_cell(cls, lattice: str, shape: CellShape, tile_size: float, grout: float) -> Self:
        """The tile for cells of this shape, on a floor with this size of tile and of joint."""
        pitch = pitch_of(LATTICES[lattice], tile_size, grout)
        inset = grout / 2 / pitch
        edge = paths.polygon(*map(xy, inset_corners(shape, inset).tolist())) if grout else shape.outline
        return cls(lattice=lattice, size=pitch, edge=edge, shape=shape, inset=inset, gauge=tile_size / pitch)

    @property
    def unit(self) -> str:
        return "side" if LATTICES[self.lattice].is_aperiodic else "tile"

    @property
    def nominal_size(self) -> float:
        return self.size * self.gauge

    @property
    def cell(self) -> CellShape:
        return self.shape

    @property
    def cell_width(self) -> float:
        return self.size * (narrowest_width(self.shape) - 2 * self.inset)

    @property
    def middle(self) -> Point:
        centre, _ = largest_circle_in(self.edge)
        return xy(complex(*self.at) + centre * self.size)

    @property
    def label_width(self) -> float:
        _, diameter = largest_circle_in(self.edge)
        return 0.9 * diameter * self.size

    def paint(self, picture: Picture, bleed: float = 0, radius: float = 0) -> list[Item]:
        """Whatever reaches its edge runs straight on into the bleed, whose corners are round."""
        if not bleed:
            return super().paint(picture, bleed, radius)
        return [shape.place(self.at, self.size) for shape in _bleed_past(self.edge, picture, bleed / self.size)]


TileOutline = RegularPolygon | Mould
"""The outline of a tile that is laid among others."""


@lru_cache(maxsize=256)
def largest_circle_in(edge: Path) -> tuple[complex, float]:
    """The centre and the diameter of the largest circle within an edge. In a bow tie, that is in one of its wings."""
    import shapely

    from tileart.drawing.areas import CELL_TOLERANCE, fill_area, polygons

    area = shapely.MultiPolygon(polygons(fill_area(edge, CELL_TOLERANCE)))
    radius_line = shapely.maximum_inscribed_circle(area, 10 * CELL_TOLERANCE)
    return complex(*radius_line.coords[0]), 2 * radius_line.length


@lru_cache(maxsize=8)
def _bleed_past(edge: Path, picture: Picture, bleed: float) -> list[Shape]:
    """A picture's ground and details, carried on past the edge at which they stop. Lengths are the picture's."""
    import shapely

    from tileart.drawing.areas import CELL_TOLERANCE, as_path, fill_area

    tile = fill_area(edge, CELL_TOLERANCE)
    just_inside = tile.buffer(-4 * CELL_TOLERANCE, join_style="mitre")
    surround = tile.buffer(bleed).difference(just_inside)

    def carry_on(area: "Area") -> "Area":
        contacts = shapely.get_parts(shapely.line_merge(area.intersection(just_inside.boundary)))
        strips = shapely.union_all(shapely.buffer(contacts, 1.01 * bleed, cap_style="flat"))
        return area.union(strips.intersection(surround))

    ground = Shape(as_path(tile.buffer(bleed)), Paint(picture.ground))
    details = (Shape(as_path(carry_on(fill_area(detail.path))), detail.paint) for detail in picture.details)
    return [ground, *details]


_bounds = lru_cache(maxsize=256)(paths.bounds)


@lru_cache(maxsize=256)
def _offset(edge: Path, size: float, inset: float, radius: float) -> Path:
    """The edge in millimetres, moved in by `inset`, with both its outer and its inner corners rounded."""
    from tileart.drawing.areas import as_path, fill_area

    area = fill_area(paths.place(edge, (0, 0), size)).buffer(-inset, join_style="mitre")
    if radius:
        # Shrinking and growing rounds the outer corners. Growing and shrinking rounds the inner ones.
        area = area.buffer(-radius).buffer(2 * radius).buffer(-radius)
    return as_path(area)
