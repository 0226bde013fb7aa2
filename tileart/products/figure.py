"""A layout fitted into a box, with what is drawn over a tiling: the rim, the end marks and the route."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from tileart.artwork import end_pictures
from tileart.artwork.end_pictures import Pair
from tileart.drawing.colours import Colour, contrast
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, number_of
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.lattices.regular import STEPS
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import NORTH, SIDES, SOUTH, xy
from tileart.model.tiling import End, Layout, Maze, Tiling
from tileart.products import smooth_walls
from tileart.products.route import route
from tileart.styles.look import Look

if TYPE_CHECKING:
    from tileart.geometry.warp import Warp

_ARROW = paths.polygon((-0.5, -0.11), (0.02, -0.11), (0.02, -0.34), (0.5, 0), (0.02, 0.34), (0.02, 0.11), (-0.5, 0.11))
_STAR = paths.polygon(
    *((math.sin(n * math.pi / 5) * r, -math.cos(n * math.pi / 5) * r) for n, r in enumerate((0.5, 0.22) * 5))
)
_ROUTE_RED = "#d1342f"
_BOLDEST = 2.6
"""The widest that a key's route is drawn, in millimetres."""


@dataclass(frozen=True)
class Figure:
    """Where a tiling or a packing lies on the page."""

    layout: Layout
    at: Point
    """The lattice's origin."""
    size: float
    arrow: float = 0
    """The length of the arrows at a maze's openings."""
    warp: "Warp | None" = None
    """How its cells are bent to a smooth outline."""
    pictures: Pair | None = None
    picture_size: float = 0

    def door(self, cell: Cell, side: int) -> tuple[complex, complex]:
        """The middle of an opening and the way out, on the lattice."""
        return self.warp.doors[cell, side] if self.warp else self.layout.geometry.door(cell, side)

    def centre(self, cell: Cell) -> complex:
        """The middle of a cell, on the lattice."""
        if self.warp:
            return complex(self.warp.centres[number_of(cell, self.layout.columns)])
        return complex(self.layout.geometry.centres_of(*np.array([cell]).T).item())

    def point(self, place: complex) -> Point:
        """Where a place on the lattice comes on the page."""
        return xy(complex(*self.at) + place * self.size)

    @property
    def box(self) -> Box:
        """What the layout's cells cover."""
        return (self.warp.box if self.warp else extent(self.layout)).placed(self.at, self.size)


def arrow_room(box: Box) -> float:
    """What arrows need outside a maze in a box of this size."""
    return math.sqrt(min(box.width, box.height)) / 2


def picture_room(box: Box) -> float:
    """What a picture at one end needs, with its arrow."""
    return min(max(0.17 * min(box.width, box.height), 10), 0.3 * min(box.width, box.height)) + 1.2 * arrow_room(box)


def fit(layout: Layout, box: Box, look: Look, room_for_arrows: bool = True, pictures: Pair | None = None) -> Figure:
    """The largest figure that the box holds, rim and all."""
    reach, rim = arrow_room(box), look.wall_of(layout)
    warp = smooth_walls.warp_of(layout, rim) if rim and isinstance(layout, Tiling) else None
    plain = Figure(layout, (0, 0), 1, warp=warp)
    ends = (layout.maze.start, layout.maze.finish) if isinstance(layout, Tiling) and layout.maze else ()
    own, extra = plain.box, 2 * look.reach(layout)
    if ends and pictures:
        side = picture_room(box) - 1.2 * reach
        return _with_pictures(
            replace(plain, arrow=0.85 * reach, pictures=pictures, picture_size=side), ends, box, extra
        )
    ways = [0j, *(plain.door(end.cell, end.opening)[1] for end in ends if end.opening is not None and room_for_arrows)]
    level, upright = reach * max(abs(way.real) for way in ways), reach * max(abs(way.imag) for way in ways)
    size = min(
        max(box.width - 2 * level, 1) / (own.width + extra), max(box.height - 2 * upright, 1) / (own.height + extra)
    )
    at = box.centre[0] - own.centre[0] * size, box.centre[1] - own.centre[1] * size
    return replace(plain, at=at, size=size, arrow=min(0.78 * reach, max(size * 1.1, 0.45 * reach)))


def _with_pictures(plain: Figure, ends: Sequence[End], box: Box, rim: float) -> Figure:
    """The pictures keep their size, so the largest maze that leaves room for them is found by halving."""
    own = plain.box

    def covered(size: float) -> Box:
        pictures = (_picture_box(replace(plain, size=size), end) for end in ends)
        return enclosing([own.inset(-rim / 2).placed((0, 0), size), *pictures])

    low, high = 0.01, min(box.width / own.width, box.height / own.height)
    for _ in range(12):
        whole = covered(size := (low + high) / 2)
        low, high = (size, high) if whole.width <= box.width and whole.height <= box.height else (low, size)
    return replace(plain, at=xy(complex(*box.centre) - complex(*covered(low).centre)), size=low)


def _picture_box(figure: Figure, end: End) -> Box:
    """Beyond the arrow and clear of the maze or, for an end inside, within its cell."""
    lattice, side = figure.layout.geometry, figure.picture_size
    if end.opening is None:
        centre, side = figure.centre(end.cell), 0.66 * lattice.shape_at(end.cell).width * figure.size
    else:
        middle, way = figure.door(end.cell, end.opening)
        tried = middle + way * (1.45 * figure.arrow + side * np.linspace(0.5, 1.2, 8)) / figure.size
        rims = tried[:, None] + 0.5 * side / figure.size * np.exp(2j * np.pi * np.arange(12) / 12)
        centre = complex(tried[np.append(figure.layout.inside, False)[lattice.numbers_at(rims)].any(axis=1).argmin()])
    return Box(*figure.point(centre), 0, 0).centred(side, side)


def rim_width(figure: Figure, look: Look) -> float:
    """How far the outer walls, or anything else that is drawn, stand out beyond the cells."""
    return look.reach(figure.layout) * figure.size


def draw(figure: Figure, look: Look, solution: bool = False, bold: bool = False, marks: bool = True) -> list[Item]:
    """The layout and, for a maze, its ends. With `solution`, its route as well, which may be `bold`."""
    tiling, warp = figure.layout, figure.warp
    if not isinstance(tiling, Tiling):
        return look.draw(tiling, figure.at, figure.size)
    look = look.suited_to(tiling)
    items = _tiles(figure, tiling, look)
    if not (maze := tiling.maze):
        return items
    if look.corridor.is_hollow and not _has_coloured_floor(look):
        items += _mouths(figure, maze, look)
    if solution:
        room = look.corridor.width
        width = 0.8 * room if maze.reveals else min(0.55 * room, _BOLDEST / figure.size) if bold else min(0.3, room / 2)
        paint = Paint(_on_floor(look), max(0.05, width))
        if warp and look.corridor.wall:
            line = smooth_walls.route(tiling, maze, warp, paint, look.corridor.wall)
        else:
            line = route(tiling, maze, paint, look.corridor.bend)
        items += (shape.placed(figure.at, figure.size) for shape in line)
    for leaving, end in enumerate((maze.start, maze.finish) if marks else ()):
        if end.opening is not None or not figure.pictures:
            items.append(_mark(figure, end, look, bool(leaving)))
        if figure.pictures:
            items += end_pictures.draw(figure.pictures[leaving], _picture_box(figure, end), look.palette.paper)
    return items


def _tiles(figure: Figure, tiling: Tiling, look: Look) -> list[Item]:
    rim = look.corridor.wall
    if figure.warp and rim:
        floors = smooth_walls.floors(look.grid(tiling, (0, 0), 1), figure.warp) if look.is_coloured else ()
        return [one.placed(figure.at, figure.size) for one in (*floors, *smooth_walls.walls(tiling, figure.warp, rim))]
    # A square holds half of each of its walls, and other cells hold the whole.
    outer = [Shape(walls, rim)] if rim and tiling.geometry.is_rectangular and (walls := _outer_walls(tiling)) else []
    return [*look.draw(tiling, figure.at, figure.size), *(shape.placed(figure.at, figure.size) for shape in outer)]


def _outer_walls(tiling: Tiling) -> Path:
    lines: list[paths.Segment] = []
    for side in SIDES:
        walled = (
            tiling.inside & ~tiling.geometry.beyond(tiling.inside, side, False) & (tiling.path_sides >> side & 1 == 0)
        )
        across, far = side in (NORTH, SOUTH), max(STEPS[side])
        changes = np.argwhere(np.diff(walled if across else walled.T, axis=1, prepend=False, append=False))
        for (line, first), (_, last) in changes.reshape(-1, 2, 2).tolist():
            lines += paths.polyline(*((at, line + far) if across else (line + far, at) for at in (first, last)))
    return tuple(lines)


def _mouths(figure: Figure, maze: Maze, look: Look) -> Iterator[Shape]:
    """A hollow path is its floor painted over its walls. Where both stop, a hairline would seem to bar the way."""
    paint = Paint(look.corridor.floor, look.corridor.width * figure.size)
    for end in (maze.start, maze.finish):
        if end.opening is not None:
            middle, way = figure.layout.geometry.door(end.cell, end.opening)
            yield Shape(paths.polyline(*(figure.point(middle + way * far) for far in (-0.04, 0.04))), paint)


def _has_coloured_floor(look: Look) -> bool:
    if not look.is_coloured:
        return False
    return look.corridor.floor != look.palette.paper or bool(
        look.style.inking.tint(look.context, look.palette.ink).floor
    )


def _on_floor(look: Look) -> Colour:
    """A colour that shows in the corridors."""
    palette, floor = look.palette, look.corridor.floor
    if _has_coloured_floor(look):  # it may be any of the palette's colours, or a fainter tint of one
        return palette.paper if floor == palette.ink else palette.text
    choices = (*palette.colours[2:3], *palette.colours[4:5], _ROUTE_RED, palette.paper)
    return next((colour for colour in choices if _distinct(colour, floor)), palette.strongest_on(floor))


def _distinct(first: Colour, second: Colour) -> bool:
    return contrast(first, second) >= 1.35


def _mark(figure: Figure, end: End, look: Look, leaving: bool) -> Shape:
    """An arrow at an opening. Inside the maze, a dot for the start and a star for the finish."""
    lattice, palette = figure.layout.geometry, look.palette
    if end.opening is None:
        centre, room = figure.point(figure.centre(end.cell)), lattice.shape_at(end.cell).width
        across = figure.size * max(look.corridor.width, 0.45 * min(room, 1)) * max(room, 1) ** 0.8
        outline = paths.placed(_STAR, centre, across * 0.85) if leaving else paths.circle(centre, across * 0.32)
        return Shape(outline, Paint(_on_floor(look)))
    middle, way = figure.door(end.cell, end.opening)
    length = min(figure.arrow, 0.8 * figure.size * max(_free_run(figure, middle, way), 1.5 * bool(figure.warp)))
    at, heading = figure.point(middle + way * 0.74 * length / figure.size), cmath.phase(way if leaving else -way)
    colour = palette.accent if _distinct(palette.accent, palette.paper) else palette.text
    return Shape(paths.placed(_ARROW, at, length, math.degrees(heading)), Paint(colour))


def extent(layout: Layout) -> Box:
    """What a layout's cells cover, measured in tiles."""
    return layout.frame if isinstance(layout, Tiling) else layout.geometry.bounds(layout.inside)


def centred(layout: Layout, box: Box, size: float) -> Figure:
    """The layout in the middle of the box, with tiles of this size."""
    (x, y), (across, down) = box.centre, extent(layout).centre
    return Figure(layout, (x - across * size, y - down * size), size)


def filling(layout: Layout, box: Box) -> Figure:
    """The layout in the middle of the box, with its cells as large as the box holds."""
    own = extent(layout)
    return centred(layout, box, min(box.width / own.width, box.height / own.height))


def _free_run(figure: Figure, opening: complex, way: complex) -> float:
    """How many tiles' widths it is from an opening to the next tile in line with it, as across a hole."""
    layout, distances = figure.layout, np.arange(0.5, 1.3 * figure.arrow / figure.size, 0.5)
    numbers = layout.geometry.numbers_at(opening + way * (distances + 0.25))
    return float(distances[np.append(layout.inside, False)[numbers]].min(initial=math.inf))
