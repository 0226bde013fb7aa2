"""What the top of a part shows, in colour for printing and in one tone for engraving, stencils and relief."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Self

from tileart.drawing.colours import BLACK, WHITE, Colour
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.model.tiles import Tile, TileSet
from tileart.styles.look import Look
from tileart.styles.palettes import Palette

if TYPE_CHECKING:
    from tileart.drawing.areas import Area

_UNSEEN = 1e-3
"""The share of a cell by which two drawings may differ and look alike."""


class Face(ABC):
    """The top of a part."""

    @property
    @abstractmethod
    def picture(self) -> Picture:
        """It is drawn when it is first asked for."""

    def in_one_tone(self) -> "Face":
        """The face for a process that either marks a place or leaves it. What is dark on it is its *pattern*."""
        return self

    def pattern(self, size: float) -> Path:
        """The outlines of its pattern, in millimetres from its picture's origin."""
        return _pattern(self.in_one_tone().picture, size)


@dataclass(frozen=True)
class PlainFace(Face):
    """One colour. However dark that is, it is no pattern."""

    colour: Colour = WHITE

    @property
    def picture(self) -> Picture:
        return Picture(self.colour)

    def pattern(self, size: float) -> Path:
        return ()


@dataclass(frozen=True, eq=False)
class TileFace(Face):
    """A tile of a set, as a style draws it."""

    tileset: TileSet
    tile: Tile
    look: Look
    turns: int = 0

    @property
    def picture(self) -> Picture:
        return self.look.picture(self.tile, self.turns)

    def in_one_tone(self) -> Self:
        return replace(self, look=self.look.with_context(palette=Palette((WHITE, BLACK))))


@dataclass(frozen=True, eq=False, kw_only=True)
class MouldFace(TileFace):
    """A tile of a lattice that is made from polygons, drawn on one of that lattice's shapes."""

    shape: CellShape
    edge: Path
    """The finished tile's edge. The pattern is drawn for the whole cell, so that it runs on across the grout."""

    @property
    def picture(self) -> Picture:
        return _cut_to_edge(self.look, self.tile, self.shape, self.edge)

    def pattern(self, size: float) -> Path:
        return _pattern(self.in_one_tone().picture, size, self.edge)


def picture_on_shape(look: Look, tile: Tile, shape: CellShape) -> Picture:
    """A real tile of this shape, as it is drawn among others."""
    return look.with_context(shape=shape).with_medium(is_real=True).picture_among_others(tile)


def looks_the_same_turned(look: Look, tile: Tile, shape: CellShape, degrees: float) -> bool:
    """Whether turning the tile about its centre by so much leaves each shape of its picture as it was."""
    from shapely.affinity import rotate

    picture = picture_on_shape(look, tile, shape)
    areas = (area for _, area in _painted_areas(picture, shape.outline))
    changes = (area.symmetric_difference(rotate(area, degrees, xy(CENTRE)).buffer(0)) for area in areas)
    return picture.image is None and all(change.area < _UNSEEN for change in changes)


@lru_cache(maxsize=4096)
def _cut_to_edge(look: Look, tile: Tile, shape: CellShape, edge: Path) -> Picture:
    """The tile's drawing as fills that stop at this edge."""
    from tileart.drawing.areas import as_path

    picture = picture_on_shape(look, tile, shape)
    fills = (Shape(as_path(area), Paint(colour)) for colour, area in _painted_areas(picture, edge))
    return replace(picture, layers=(), details=tuple(fill for fill in fills if fill.path))


def _painted_areas(picture: Picture, edge: Path) -> Iterator[tuple[Colour, "Area"]]:
    """What each run of shapes in one colour paints on the picture's ground, as far as this edge."""
    import shapely

    from tileart.drawing.areas import CELL_TOLERANCE, fill_area, painted_area

    within_edge = fill_area(edge, CELL_TOLERANCE)
    _ground, *shapes = picture.shapes()
    for colour, run in groupby(shapes, lambda shape: shape.paint.colour):
        painted = shapely.union_all([painted_area(shape, 2 * CELL_TOLERANCE) for shape in run])
        yield colour, painted.intersection(within_edge)


@lru_cache(maxsize=2048)
def _pattern(picture: Picture, size: float, edge: Path = ()) -> Path:
    """The dark parts of a picture at this size, as far as any edge."""
    from tileart.drawing.areas import as_path, dark_area, fill_area

    dark = dark_area(picture, size)
    return as_path(dark.intersection(fill_area(paths.place(edge, (0, 0), size))) if edge else dark)
