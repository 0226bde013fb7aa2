"""Painted shapes, the picture of a tile, and grids of such pictures."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour, rgb
from tileart.geometry import paths
from tileart.geometry.arrays import Ints, Points
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES, REGULAR_LATTICES, lattice_of
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import SQUARE, CellShape, turn

UNIT_SQUARE = Box(0, 0, 1, 1)
Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Paint:
    """A fill or, with a width, a stroke. Strokes have round joins."""

    colour: Colour
    width: float = 0
    cap: Literal["butt", "round"] = "butt"
    is_line: bool = False
    """Whether a plotter draws the stroke as one line, however wide it is. Such a fill only rounds one off."""


@dataclass(frozen=True)
class Shape:
    path: Path
    paint: Paint

    def placed(self, at: Point, scale: float = 1, degrees: float = 0) -> "Shape":
        paint = replace(self.paint, width=self.paint.width * scale)
        return Shape(paths.placed(self.path, at, scale, degrees), paint)

    def turned(self, turns: int, sides: int = 4) -> "Shape":
        return self.mapped(lambda path: paths.turned(path, turns, sides))

    def scaled(self, scale: float) -> "Shape":
        """Enlarged about the tile's centre."""
        return self.placed((0.5 - scale / 2,) * 2, scale)

    def mirrored(self) -> "Shape":
        """From right to left. It is drawn backwards, to wind as it did, or it would cancel shapes that it overlaps."""
        return self.mapped(lambda path: paths.backwards(paths.mapped(path, lambda point: (1 - point[0], point[1]))))

    def mapped(self, change: Callable[[Path], Path]) -> "Shape":
        return replace(self, path=change(self.path))


@dataclass(frozen=True)
class Stroked(Shape):
    """The filled outline of a stroke that is dashed, clipped or mitred. A plotter can follow its centre instead."""

    centre: Path
    width: float

    def mapped(self, change: Callable[[Path], Path]) -> "Stroked":
        return replace(self, path=change(self.path), centre=change(self.centre))


@dataclass(frozen=True)
class Walls(Shape):
    """A cell's share of the strokes along its sides. Among matching cells, a format may draw the strokes whole."""

    centre: Path
    """A line for each walled side."""
    width: float

    def mapped(self, change: Callable[[Path], Path]) -> "Walls":
        return replace(self, path=change(self.path), centre=change(self.centre))


@dataclass(frozen=True, eq=False)
class Swollen(Shape):
    """The filled outlines of lines that swell and thin. A plotter draws along them."""

    centres: Points = field(repr=False)
    halves: Points = field(repr=False)
    """From each centre to the line's left side."""
    lines: Ints = field(repr=False)
    """The line that each centre is on."""

    def placed(self, at: Point, scale: float = 1, degrees: float = 0) -> "Swollen":
        path, change = paths.placed(self.path, at, scale, degrees), scale * turn(degrees)
        return replace(self, path=path, centres=complex(*at) + self.centres * change, halves=self.halves * change)


@dataclass(frozen=True, eq=False)
class Picture:
    """How one tile looks, within its shape. On any shape but the square, strokes may run on a little past the edge.

    Shapes that abut show a hairline where they meet. So whatever reaches the tile's edge goes in `layers`, and
    formats draw each layer of a whole grid as one path per paint. `details` stay clear of the edge and go on top.
    """

    ground: Colour
    layers: tuple[tuple[Shape, ...], ...] = ()
    details: tuple[Shape, ...] = ()
    image: Pixels | None = field(default=None, repr=False)
    """Rows of RGB pixels that fill the shape's `frame`, in place of all shapes."""
    redraw: Callable[[int], Pixels] | None = field(default=None, repr=False)
    """Makes `image` again with this many pixels a side, as far as its source has them."""
    shape: CellShape = SQUARE
    overhang: float = 0
    """The share of a tile by which it may reach past its own. An `image` then has transparency, and does so."""
    pixel_art: int = 0
    """If its image is pixel art, how many pixels the artist gave it a side."""

    @property
    def frame(self) -> Box:
        """What its image covers."""
        return self.shape.frame.inset(-self.overhang)

    def changed(self, change: Callable[[Shape], Shape]) -> "Picture":
        """The picture with this done to each of its shapes."""
        layers = tuple(tuple(map(change, layer)) for layer in self.layers)
        return replace(self, layers=layers, details=tuple(map(change, self.details)))

    def retouched(self, change: Callable[[Pixels], Pixels]) -> "Picture":
        """The picture with this done to its image, if it has one, now and whenever that is redrawn."""
        if self.image is None:
            return self
        redraw = self.redraw
        return replace(self, image=change(self.image), redraw=(lambda side: change(redraw(side))) if redraw else None)

    def turned(self, turns: int) -> "Picture":
        def turn_image(image: Pixels) -> Pixels:
            if sides == 4:
                return np.rot90(image, -turns)
            from PIL import Image

            ground = None if self.overhang else self.ground
            return np.asarray(
                Image.fromarray(image).rotate(-360 / sides * turns, Image.Resampling.BICUBIC, fillcolor=ground)
            )

        sides = self.shape.sides
        return self.changed(lambda shape: shape.turned(turns, sides)).retouched(turn_image)

    def mirrored(self) -> "Picture":
        """The picture from right to left."""
        return self.changed(Shape.mirrored).retouched(lambda image: image[:, ::-1])

    def recoloured(self, change: Callable[[Colour], Colour]) -> "Picture":
        def tint(image: Pixels) -> Pixels:
            """Each channel changes as the greys do."""
            greys = np.array([rgb(change("#" + f"{grey:02x}" * 3)) for grey in range(256)], dtype=np.uint8)
            return np.dstack([greys[image[..., :3], np.arange(3)], image[..., 3:]])

        painted = self.changed(
            lambda shape: replace(shape, paint=replace(shape.paint, colour=change(shape.paint.colour)))
        )
        return replace(painted, ground=change(self.ground)).retouched(tint)

    def at(self, box: Box, inverted: bool = False) -> "TileGrid":
        """This one picture on the page, as wide as the box and about its centre. A triangle may point down."""
        name = next(name for name in REGULAR_LATTICES if LATTICES[name].tile_shape == self.shape)
        cells = np.array([[-1, 0] if inverted else [0]], dtype=np.int16)
        own = lattice_of(name, cells.shape).bounds(cells == 0)
        at = box.left - own.left * box.width, box.centre[1] - own.centre[1] * box.width
        return TileGrid((self,), cells, at, box.width, lattice=name)

    def shapes(self) -> tuple[Shape, ...]:
        """Everything in painting order, the ground first."""
        ground = Shape(self.shape.outline, Paint(self.ground))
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
    lattice: str = "square"
    clear: Colour | None = None
    """Grounds of this colour are left out, so that what lies under the grid shows."""

    @cached_property
    def overhang(self) -> float:
        return max((picture.overhang for picture in self.pictures), default=0)

    @property
    def is_boxed(self) -> bool:
        """Whether each cell is an opaque rectangle of its own, which a format can copy."""
        return self.geometry.is_rectangular and not (self.overhang or self.clear)

    @property
    def geometry(self) -> Lattice:
        return lattice_of(self.lattice, self.cells.shape)

    @cached_property
    def box(self) -> Box:
        """What its cells cover, with room for any strokes that run past them."""
        lattice = self.geometry
        reach = self.overhang + (0 if lattice.is_rectangular else 0.4)
        return lattice.bounds(lattice.present).inset(-reach).placed(self.at, self.size)

    def within(self, window: Box) -> "TileGrid | None":
        """The cells that reach into the window, if there are any. They are not cut at its edge."""
        seen, cells, at = (
            window.inset(-self.overhang * self.size).placed(
                (-self.at[0] / self.size, -self.at[1] / self.size), 1 / self.size
            ),
            self.cells,
            self.at,
        )
        if self.geometry.is_rectangular:
            top, left = (max(0, math.floor(low + 1e-9)) for low in (seen.top, seen.left))
            cells = cells[top : max(0, math.ceil(seen.bottom - 1e-9)), left : max(0, math.ceil(seen.right - 1e-9))]
            at = at[0] + left * self.size, at[1] + top * self.size
        else:
            away = self.geometry.centres - complex(*seen.centre)
            near = (np.abs(away.real) < seen.width / 2 + 1.2) & (np.abs(away.imag) < seen.height / 2 + 1.2)
            cells = np.where(near, cells, np.int16(-1))
        if not len(used := np.unique(cells[cells >= 0])):
            return None
        places = np.where(cells < 0, -1, np.searchsorted(used, cells)).astype(cells.dtype)
        return replace(self, pictures=tuple(self.pictures[place] for place in used), cells=places, at=at)


class Bare(Shape):
    """A printer paints it like any shape. A plotter leaves it bare, whatever its colour."""
