"""What the top of a part shows, in colour for printing and in one tone for engraving, stencils and relief."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from tileart.drawing.colours import BLACK, WHITE, Colour
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape
from tileart.model.tiles import Tile, TileSet
from tileart.styles.look import Look
from tileart.styles.palettes import Palette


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
class IrregularFace(TileFace):
    """A tile of a floor that never repeats, drawn on one of that floor's shapes."""

    shape: CellShape

    @property
    def picture(self) -> Picture:
        return _cut_to_shape(self.look, self.tile, self.shape)


@lru_cache(maxsize=4096)
def _cut_to_shape(look: Look, tile: Tile, shape: CellShape) -> Picture:
    """The tile's drawing as fills that stop at the shape's edge."""
    from tileart.drawing.areas import area_of_cell, as_path, painted_area

    picture = look.with_context(shape=shape).with_medium(is_real=True).picture_among_others(tile)
    _ground, *drawn = picture.shapes()
    fills = []
    for stroke_or_fill in drawn:
        area = painted_area(stroke_or_fill, tolerance=2e-4)
        if path := as_path(area.intersection(area_of_cell(shape))):
            fills.append(Shape(path, Paint(stroke_or_fill.paint.colour)))
    return replace(picture, layers=(), details=tuple(fills))


@lru_cache(maxsize=2048)
def _pattern(picture: Picture, size: float) -> Path:
    from tileart.drawing.areas import as_path, dark_area

    return as_path(dark_area(picture, size))
