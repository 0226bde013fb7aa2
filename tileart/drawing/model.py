"""Shapes, tile pictures and pages."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tileart.colours import BLACK, Colour, rgb
from tileart.drawing import paths
from tileart.drawing.fonts import REGULAR, Font
from tileart.drawing.paths import Path, Point
from tileart.grid import Ints
from tileart.units import Box

Role = Literal["ink", "cut", "score", "engrave", "die"]
"""A die line is printed in a spot colour of its own, for a cutting machine to find."""
UNIT_SQUARE = Box(0, 0, 1, 1)


@dataclass(frozen=True)
class Paint:
    """A fill or, with a width, a stroke. Strokes have round joins."""

    colour: Colour
    width: float = 0
    cap: Literal["butt", "round"] = "butt"


@dataclass(frozen=True)
class Shape:
    path: Path
    paint: Paint

    def placed(self, at: Point, scale: float = 1, degrees: float = 0) -> "Shape":
        paint = replace(self.paint, width=self.paint.width * scale)
        return Shape(paths.placed(self.path, at, scale, degrees), paint)

    def turned(self, turns: int) -> "Shape":
        return replace(self, path=paths.turned(self.path, turns))


@dataclass(frozen=True)
class Text:
    """One line of text. `at` is on its baseline, and `size` is the font's em in millimetres."""

    text: str
    at: Point
    size: float
    colour: Colour = BLACK
    font: Font = REGULAR
    align: Literal["left", "centre", "right"] = "left"
    spacing: float = 0
    """Extra room between letters, in ems."""
    degrees: float = 0
    """Clockwise, about `at`."""

    @property
    def width(self) -> float:
        return (self.font.width(self.text) + self.spacing * max(len(self.text) - 1, 0)) * self.size

    @property
    def start(self) -> Point:
        """Where the first letter begins."""
        back, angle = self.width * {"left": 0, "centre": 0.5, "right": 1}[self.align], math.radians(self.degrees)
        return self.at[0] - back * math.cos(angle), self.at[1] - back * math.sin(angle)

    def within(self, width: float) -> "Text":
        """The text, made smaller if it is wider than this."""
        return self if self.width <= width else replace(self, size=self.size * width / self.width)

    def outline(self) -> Shape:
        letters = self.font.outline(self.text, self.spacing)
        return Shape(paths.placed(letters, self.start, self.size, self.degrees), Paint(self.colour))


@dataclass(frozen=True, eq=False)
class Picture:
    """How one tile looks, within the unit square.

    Shapes that abut show a hairline where they meet. So whatever reaches the tile's edge goes in `layers`, and
    formats draw each layer of a whole grid as one path per paint. `details` stay clear of the edge and go on top.
    """

    ground: Colour
    layers: tuple[tuple[Shape, ...], ...] = ()
    details: tuple[Shape, ...] = ()
    image: NDArray[np.uint8] | None = field(default=None, repr=False)
    """Rows of RGB pixels that fill the square, in place of all shapes."""

    def turned(self, turns: int) -> "Picture":
        layers = tuple(tuple(shape.turned(turns) for shape in layer) for layer in self.layers)
        image = None if self.image is None else np.rot90(self.image, -turns)
        return Picture(self.ground, layers, tuple(shape.turned(turns) for shape in self.details), image)

    def recoloured(self, change: Callable[[Colour], Colour]) -> "Picture":
        def paint(shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
            return tuple(replace(s, paint=replace(s.paint, colour=change(s.paint.colour))) for s in shapes)

        image = self.image
        if image is not None:  # each channel changes as the greys do
            greys = np.array([rgb(change("#" + f"{grey:02x}" * 3)) for grey in range(256)], dtype=np.uint8)
            image = greys[image, np.arange(3)]
        return Picture(change(self.ground), tuple(map(paint, self.layers)), paint(self.details), image)

    def at(self, box: Box) -> "TileGrid":
        """This one picture in a square on the page."""
        return TileGrid((self,), np.zeros((1, 1), dtype=np.int16), (box.left, box.top), box.width)

    def shapes(self) -> tuple[Shape, ...]:
        """Everything in painting order, the ground first."""
        ground = Shape(paths.rectangle(UNIT_SQUARE), Paint(self.ground))
        return (ground, *(shape for layer in self.layers for shape in layer), *self.details)


@dataclass(frozen=True, eq=False)
class TileGrid:
    """These few pictures at these cells."""

    pictures: tuple[Picture, ...]
    cells: Ints = field(repr=False)
    """For each cell, a place in `pictures`, or -1 for none."""
    at: Point
    size: float
    matched: bool = True
    """Whether neighbours' edges match, so that a format may let their shapes overlap a little."""

    @property
    def box(self) -> Box:
        return Box(*self.at, self.cells.shape[1] * self.size, self.cells.shape[0] * self.size)


@dataclass(frozen=True, eq=False)
class Layer:
    """Shapes that a machine treats alike, under the name that it knows them by."""

    name: str
    role: Role
    shapes: tuple[Shape, ...] = field(repr=False)


Item = Shape | Text | TileGrid | Layer


@dataclass(frozen=True, eq=False)
class Page:
    """A sheet in millimetres, with its items in painting order."""

    width: float
    height: float
    items: tuple[Item, ...] = field(repr=False)
    background: Colour | None = None
    """None leaves the paper bare."""
    bleed: float = 0
    """How far the background runs on past each edge, to be trimmed off."""
    trim: tuple[Box, Box] | None = None
    """The finished size and the extent of its bleed, where they lie within a larger sheet."""
    cmyk: bool = False
    transparent: bool = False
    """The background is not painted, and nor is a tile's ground of the same colour."""

    @property
    def media(self) -> Box:
        return Box(0, 0, self.width, self.height).inset(-self.bleed)


@dataclass(frozen=True, eq=False)
class Solid:
    """An outline given thickness, less a pocket cut down from its top."""

    name: str
    outline: Path
    height: float
    pocket: Path
    depth: float


@dataclass(frozen=True, eq=False)
class Document:
    """Pages that belong in one file."""

    pages: tuple[Page, ...]
    title: str = ""
    suffix: str = ""
    """Added to the file's name, such as `-answers`."""
    solids: tuple[Solid, ...] = ()
    table: tuple[tuple[str | int, ...], ...] = ()
    """A parts list, its headings first."""
