"""Painted shapes, the picture of a tile, and grids of such pictures."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import BLACK, Colour, rgb
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES, lattice_of
from tileart.geometry.lattices.base import ANY_LAYING, Lattice, Laying
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CENTRE, SQUARE, CellShape, turn, xy

if TYPE_CHECKING:
    from tileart.drawing.canvas import Canvas

UNIT_SQUARE = Box(0, 0, 1, 1)
Pixels = NDArray[np.uint8]
"""Rows of RGB or RGBA pixels."""
_HAIR = 1e-9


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
    """A path, filled or stroked. Its subclasses paint alike, and tell a canvas more of what the path stands for."""

    path: Path
    paint: Paint

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_shape(self)

    @property
    def box(self) -> Box:
        """A box that holds all that it paints."""
        return paths.bounds(self.path).inset(-self.paint.width / 2)

    def place(self, at: Point, scale: float = 1, degrees: float = 0) -> "Shape":
        """The shape scaled and turned clockwise about its origin, which then moves to `at`."""
        paint = replace(self.paint, width=self.paint.width * scale)
        return Shape(paths.place(self.path, at, scale, degrees), paint)

    def part_in(self, window: Box) -> "Shape | None":
        """The subpaths that reach into the window, if any do. They are not cut at its edge."""
        subpaths = (Shape(subpath, self.paint) for subpath in paths.subpaths(self.path))
        path = tuple(segment for subpath in subpaths if subpath.box.overlaps(window) for segment in subpath.path)
        return replace(self, path=path) if path else None

    def as_walls(self) -> "Walls | None":
        """The shape as a cell's share of some walls, if that is what it stands for."""
        return None

    def rotate(self, turns: int, sides: int = 4) -> "Shape":
        """The shape after its tile has turned clockwise by so many of its sides."""
        return self.map_path(lambda path: paths.rotate_in_tile(path, turns, sides))

    def scale_in_tile(self, scale: float) -> "Shape":
        """The shape enlarged about its tile's centre."""
        offset = 0.5 - scale / 2
        return self.place((offset, offset), scale)

    def mirror(self) -> "Shape":
        """The shape after its tile is flipped from right to left."""

        def mirror(path: Path) -> Path:
            # Drawn backwards, it winds as it did. Otherwise it would cancel the shapes that it overlaps.
            return paths.backwards(paths.map_points(path, lambda point: (1 - point[0], point[1])))

        return self.map_path(mirror)

    def map_path(self, change: Callable[[Path], Path]) -> "Shape":
        """The shape with this done to its path, and to any centre line that it has."""
        return replace(self, path=change(self.path))

    def map_colours(self, change: Callable[[Colour], Colour]) -> "Shape":
        """The shape with this done to its colour."""
        return replace(self, paint=replace(self.paint, colour=change(self.paint.colour)))


@dataclass(frozen=True)
class StrokeOutline(Shape):
    """The filled outline of a stroke that is dashed, clipped or mitred. A plotter can follow its centre instead."""

    centre: Path
    width: float

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_stroke_outline(self)

    def place(self, at: Point, scale: float = 1, degrees: float = 0) -> "StrokeOutline":
        placed = self.map_path(lambda path: paths.place(path, at, scale, degrees))
        return replace(placed, width=self.width * scale)

    def map_path(self, change: Callable[[Path], Path]) -> "StrokeOutline":
        return replace(self, path=change(self.path), centre=change(self.centre))


@dataclass(frozen=True)
class Walls(Shape):
    """A cell's share of the strokes along its sides. Among matching cells, a format may draw the strokes whole."""

    centre: Path
    """A line for each walled side."""
    width: float

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_walls(self)

    def as_walls(self) -> "Walls":
        return self

    def map_path(self, change: Callable[[Path], Path]) -> "Walls":
        return replace(self, path=change(self.path), centre=change(self.centre))


@dataclass(frozen=True, eq=False)
class VariableWidthLines(Shape):
    """The filled outlines of lines that swell and thin. A plotter draws along them."""

    centres: Points = field(repr=False)
    halves: Points = field(repr=False)
    """From each centre to the line's left side."""
    lines: Ints = field(repr=False)
    """The line that each centre is on."""

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_variable_lines(self)

    def place(self, at: Point, scale: float = 1, degrees: float = 0) -> "VariableWidthLines":
        factor = scale * turn(degrees)
        path = paths.place(self.path, at, scale, degrees)
        return replace(self, path=path, centres=complex(*at) + self.centres * factor, halves=self.halves * factor)

    def part_in(self, window: Box) -> "VariableWidthLines | None":
        """All of it or nothing, since its centres match only the whole path."""
        return self if self.path and self.box.overlaps(window) else None


@dataclass(frozen=True)
class Underpass(Shape):
    """What shows of a stroke that passes under other lines. It knows how it was cut, so that it can be cut again."""

    whole: Path
    above: Path
    gap: float

    def map_path(self, change: Callable[[Path], Path]) -> "Underpass":
        return replace(self, path=change(self.path), whole=change(self.whole), above=change(self.above))


class SlantingEnds(Shape):
    """The fill that carries an `Underpass` on from its square ends to the edge of the gap."""


class Knockout(Shape):
    """A shape that blanks out what is under it. A printer paints it, and a plotter leaves the paper bare."""

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_knockout(self)


@dataclass(frozen=True, eq=False)
class Polylines:
    """Open lines of straight segments in one paint, held in arrays. A plot has too many to hold as a `Shape`."""

    points: Points = field(repr=False)
    counts: Ints = field(repr=False)
    """How many of the points each line has."""
    paint: Paint

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_polylines(self)

    @property
    def path(self) -> Path:
        points = list(zip(self.points.real.tolist(), self.points.imag.tolist(), strict=True))
        limits = pairwise([0, *np.cumsum(self.counts).tolist()])
        return tuple(segment for first, last in limits for segment in paths.polyline(*points[first:last]))

    def place(self, at: Point, scale: float = 1) -> Shape:
        return Shape(self.path, self.paint).place(at, scale)

    def part_in(self, window: Box) -> Shape | None:
        return Shape(self.path, self.paint).part_in(window)


@dataclass(frozen=True, eq=False)
class Bitmap:
    """An image in its place: that of one tile, or a wash of colour that shows through an outline."""

    pixels: Pixels = field(repr=False)
    frame: Box
    """What the pixels cover before they are turned."""
    outline: Path = field(repr=False)
    """The part of them that shows."""
    degrees: float = 0
    """Clockwise, about the frame's centre."""
    is_cropped: bool = False
    """Whether the outline is less than the frame."""
    is_pixel_art: bool = False
    is_wash: bool = False
    """Whether it has few pixels on purpose, between which a viewer should blend."""

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_bitmap(self)

    def place(self, at: Point, scale: float = 1, degrees: float = 0) -> "Bitmap":
        """The bitmap scaled and turned clockwise about its origin, which then moves to `at`."""
        centre = complex(*at) + complex(*self.frame.centre) * scale * turn(degrees)
        frame = Box(*xy(centre), 0, 0).with_size(self.frame.width * scale, self.frame.height * scale)
        outline = paths.place(self.outline, at, scale, degrees)
        return replace(self, frame=frame, outline=outline, degrees=self.degrees + degrees)

    def part_in(self, window: Box) -> "Bitmap | None":
        """The bitmap with those subpaths of its outline that reach into the window, if any do."""
        part = Shape(self.outline, Paint(BLACK)).part_in(window)
        return replace(self, outline=part.path) if part else None

    def average_colour(self) -> Colour:
        channels = self.pixels[..., :3].mean(axis=(0, 1))
        return "#" + bytes(round(channel) for channel in channels.tolist()).hex()


@dataclass(frozen=True, eq=False)
class Picture:
    """How one tile looks, within its shape. Strokes may run on a little past the edge, or along it as walls do.

    Shapes that abut show a hairline where they meet. So whatever reaches the tile's edge, or abuts another shape, goes
    in `layers`, where `seams.py` hides that. `details` stay clear of the edge and go on top.
    """

    ground: Colour
    layers: tuple[tuple[Shape, ...], ...] = ()
    details: tuple[Shape, ...] = ()
    image: Pixels | None = field(default=None, repr=False)
    """Pixels that fill its `frame`, in place of all shapes."""
    redraw: Callable[[int], Pixels] | None = field(default=None, repr=False)
    """Makes `image` again with this many pixels a side, as far as its source has them."""
    shape: CellShape = SQUARE
    overhang: float = 0
    """The share of a tile by which it may reach past its own. An `image` then has transparency, and does so."""
    pixel_art: int = 0
    """If its image is pixel art, how many pixels the artist gave it a side."""

    def __getstate__(self) -> dict[str, object]:
        """`redraw` may be a local function, so a pickled picture keeps only the pixels that it has."""
        return vars(self) | {"redraw": None}

    def draw(self, canvas: "Canvas") -> None:
        """Draw it alone, in units of a tile: its ground and shapes, and then its image if it has one."""
        canvas.draw_items(self.shapes())
        if bitmap := self.bitmap:
            bitmap.draw(canvas)

    @property
    def frame(self) -> Box:
        """What its image covers."""
        return self.shape.frame.inset(-self.overhang)

    @property
    def bitmap(self) -> Bitmap | None:
        """Its image, if it has one, in units of a tile."""
        if self.image is None:
            return None
        is_cropped = not self.overhang and self.shape != SQUARE
        outline = self.shape.outline if is_cropped else paths.rectangle(self.frame)
        return Bitmap(self.image, self.frame, outline, is_cropped=is_cropped, is_pixel_art=bool(self.pixel_art))

    def shapes(self) -> tuple[Shape, ...]:
        """Everything in painting order, the ground first."""
        ground = Shape(self.shape.outline, Paint(self.ground))
        return (ground, *(shape for layer in self.layers for shape in layer), *self.details)

    def map_shapes(self, change: Callable[[Shape], Shape]) -> "Picture":
        """The picture with this done to each of its shapes."""
        layers = tuple(tuple(map(change, layer)) for layer in self.layers)
        return replace(self, layers=layers, details=tuple(map(change, self.details)))

    def map_image(self, change: Callable[[Pixels], Pixels]) -> "Picture":
        """The picture with this done to its image, if it has one, now and whenever that is redrawn."""
        if self.image is None:
            return self
        redraw = self.redraw
        redraw_and_change = (lambda side: change(redraw(side))) if redraw else None
        return replace(self, image=change(self.image), redraw=redraw_and_change)

    def map_colours(self, change: Callable[[Colour], Colour]) -> "Picture":
        """The picture with this done to each colour. In an image, each channel changes as the greys do."""

        def tint(image: Pixels) -> Pixels:
            greys = ("#" + f"{level:02x}" * 3 for level in range(256))
            curves = np.array([rgb(change(grey)) for grey in greys], dtype=np.uint8)
            colours = curves[image[..., :3], np.arange(3)]
            return np.dstack([colours, image[..., 3:]])

        picture = self.map_shapes(lambda shape: shape.map_colours(change))
        return replace(picture, ground=change(self.ground)).map_image(tint)

    def rotate(self, turns: int) -> "Picture":
        """The picture turned clockwise by so many of its sides."""
        sides = self.shape.sides

        def turn_image(image: Pixels) -> Pixels:
            if sides == 4:
                return np.rot90(image, -turns)
            from PIL import Image

            corner_colour = None if self.overhang else self.ground
            degrees = -360 / sides * turns
            return np.asarray(Image.fromarray(image).rotate(degrees, Image.Resampling.BICUBIC, fillcolor=corner_colour))

        return self.map_shapes(lambda shape: shape.rotate(turns, sides)).map_image(turn_image)

    def mirror(self) -> "Picture":
        """The picture flipped from right to left."""
        return self.map_shapes(Shape.mirror).map_image(lambda image: image[:, ::-1])

    def at(self, box: Box, inverted: bool = False) -> "TileGrid":
        """This one picture on the page, as wide as the box and about its centre. A triangle may point down."""
        name = next(name for name, kind in LATTICES.items() if kind.tile_shape == self.shape)
        cells = np.array([[-1, 0] if inverted else [0]], dtype=np.int16)
        bounds = lattice_of(name, cells.shape).bounds(cells == 0)
        at = box.left - bounds.left * box.width, box.centre[1] - bounds.centre[1] * box.width
        return TileGrid((self,), cells, at, box.width, lattice=name)


@dataclass(frozen=True, eq=False)
class TileGrid:
    """A few pictures, repeated over the cells of a lattice."""

    pictures: tuple[Picture, ...]
    cells: Ints = field(repr=False)
    """For each cell, an index into `pictures`, or -1 for none."""
    at: Point
    """Where the lattice's origin lies on the page."""
    size: float
    """The lattice's unit, in millimetres."""
    matched: bool = True
    """Whether neighbours' edges match, so that a format may let their shapes overlap a little."""
    lattice: str = "square"
    clear: Colour | None = None
    """Grounds of this colour are left out, so that what lies under the grid shows."""
    laying: Laying = ANY_LAYING
    """That of the tiling, which a seeded lattice must be given."""

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_tiles(self)

    def place(self, at: Point, scale: float = 1) -> "TileGrid":
        """The grid scaled about the page's origin, which then moves to `at`."""
        x, y = self.at
        return replace(self, at=(at[0] + x * scale, at[1] + y * scale), size=self.size * scale)

    @property
    def geometry(self) -> Lattice:
        assert self.laying is not ANY_LAYING or not LATTICES[self.lattice].is_seeded
        return lattice_of(self.lattice, self.cells.shape, self.laying)

    @cached_property
    def overhang(self) -> float:
        """The most that any of its pictures has."""
        return max((picture.overhang for picture in self.pictures), default=0)

    @property
    def is_boxed(self) -> bool:
        """Whether each cell is an opaque rectangle of its own, which a format can copy, for speed."""
        return self.geometry.is_rectangular and not (self.overhang or self.clear)

    @property
    def spill(self) -> float:
        """How far its pictures may reach past their cells, in tiles.

        A stroke may lie along a side or run on past it, and none is wider than a corridor. Squares count for nothing,
        since each is whole without its neighbours, as copying them needs.
        """
        shape = self.geometry.shapes[0]
        widest_stroke = 0 if shape == SQUARE else max(shape.passage, shape.narrowest)
        return self.overhang + widest_stroke / 2

    @property
    def cell_radius(self) -> float:
        """How far its largest cell reaches from its centre, in tiles."""
        return max(map(_radius_of, self.geometry.shapes))

    def only(self, chosen: Bools) -> "TileGrid":
        """The grid with only the chosen cells, and the pictures that they use."""
        is_drawn = chosen & (self.cells >= 0)
        used = np.flatnonzero(np.bincount(self.cells[is_drawn]))
        cells = np.full_like(self.cells, -1)
        cells[is_drawn] = np.searchsorted(used, self.cells[is_drawn])
        return replace(self, pictures=tuple(self.pictures[index] for index in used), cells=cells)

    @cached_property
    def box(self) -> Box:
        """A box that holds all that it paints."""
        lattice = self.geometry
        return lattice.bounds(lattice.present).inset(-self.spill).place(self.at, self.size)

    @cached_property
    def numbers_by_picture(self) -> list[Ints]:
        """For each picture, the numbers of its cells, in reading order."""
        indices = self.cells.ravel()
        order = np.argsort(indices, kind="stable")
        starts = np.searchsorted(indices[order], np.arange(len(self.pictures) + 1))
        return [order[first:last] for first, last in pairwise(starts.tolist())]

    def columns_and_rows(self, numbers: Ints) -> Ints:
        """These numbered cells as rows of [column, row]."""
        rows, columns = np.divmod(numbers, self.cells.shape[1])
        return np.stack([columns, rows], axis=1)

    def cells_by_picture(self) -> Iterator[tuple[Picture, Ints]]:
        """Each picture that is used, with the rows of [column, row] of its cells."""
        for picture, numbers in zip(self.pictures, self.numbers_by_picture, strict=True):
            if len(numbers):
                yield picture, self.columns_and_rows(numbers)

    def placements(self, cells: Ints) -> tuple[Points, Points]:
        """For these rows of [column, row], where a picture's origin goes, in tiles, and how the picture is turned."""
        columns, rows = cells.T
        turns = self.geometry.turns_of(rows, columns)
        if turns is None:
            turns = np.ones(len(cells), dtype=complex)
        return self.geometry.centres_of(rows, columns) - CENTRE * turns, turns

    def part_in(self, window: Box) -> "TileGrid | None":
        """The cells that may reach into the window, if there are any. They are not cut at its edge."""
        x, y = self.at
        window_in_tiles = window.place((-x / self.size, -y / self.size), 1 / self.size).inset(-self.spill)
        # For speed, squares are cut out as a smaller array.
        part = self._block_in(window_in_tiles) if self.geometry.is_rectangular else self._cells_near(window_in_tiles)
        part = part.only(part.cells >= 0)
        return part if part.pictures else None

    def _block_in(self, window: Box) -> "TileGrid":
        top, left = (max(0, math.floor(edge + _HAIR)) for edge in (window.top, window.left))
        bottom, right = (max(0, math.ceil(edge - _HAIR)) for edge in (window.bottom, window.right))
        at = self.at[0] + left * self.size, self.at[1] + top * self.size
        return replace(self, cells=self.cells[top:bottom, left:right], at=at)

    def _cells_near(self, window: Box) -> "TileGrid":
        lattice = self.geometry
        reach = window.inset(-self.cell_radius)
        offsets = lattice.centres - complex(*reach.centre)
        is_near = (np.abs(offsets.real) < reach.width / 2) & (np.abs(offsets.imag) < reach.height / 2)
        return replace(self, cells=np.where(is_near, self.cells, np.int16(-1)))


@lru_cache(maxsize=1024)
def _radius_of(shape: CellShape) -> float:
    """How far a cell reaches from its centre, however it is turned."""
    return max(abs(complex(*point) - CENTRE) for _, points in shape.outline for point in points)
