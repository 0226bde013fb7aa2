"""A shaped maze whose outer wall is the shape's own outline. Lengths are in tiles.

`geometry/outer_wall.py` moves the cells' corners. Each cell then differs from the next, so the walls, floors and
route are drawn from those corners, and not from the tiles' pictures.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Ints, Points, as_points, as_rows, number_of
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.paths import Path, Point, Segment
from tileart.geometry.shapes import xy
from tileart.model.tiling import End, Maze, Tiling
from tileart.products.edges.whole import WholeEdge
from tileart.styles.base import Corridor
from tileart.styles.look import Look

if TYPE_CHECKING:
    from tileart.geometry.outer_wall import BentCells

_WALLS_PER_SHAPE = 2000
_STEPS_PER_SHAPE = 200
_THINNEST_ROUTE = 0.1
_PULL = 0.65
"""How far the route's handles lie from a door towards the cell's centre."""
_OUTER = 1.3
"""How much thicker the outer wall is than the others."""
_THICKEST = 0.3
"""As a share of a plain cell's narrowest gap."""
_SEAM_COVER = 0.04
_TOLERANCE = 0.01
_TINY = 1e-6


@dataclass(frozen=True, eq=False)
class WallEdge(WholeEdge):
    """A tiling of thin walls, whose outer wall is its true outline."""

    layout: Tiling
    cells: "BentCells"

    @property
    def box(self) -> Box:
        return enclosing([self.cells.box, self.layout.frame]) if self.layout.framed else self.cells.box

    @property
    def is_bent(self) -> bool:
        return True

    def draw(self, look: Look, at: Point, size: float) -> list[Item]:
        assert look.corridor.wall
        has_floors = look.is_coloured or look.context.floor
        shapes = list(floors(look.grid(self.layout, (0, 0), 1), self.cells)) if has_floors else []
        shapes += walls(self.layout, self.cells, look.corridor.wall)
        return [shape.place(at, size) for shape in shapes]

    def draw_route(self, tiling: Tiling, maze: Maze, paint: Paint, corridor: Corridor) -> Iterable[Shape]:
        assert corridor.wall
        return route(tiling, maze, self.cells, paint, corridor.wall)

    def door(self, cell: Cell, side: int) -> tuple[complex, complex]:
        return self.cells.doors[cell, side]

    def centres(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(self.cells.centres[rows * self.layout.columns + columns])

    def corners(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(self.cells.corners[rows * self.layout.columns + columns])

    def line_across(self, cell: Cell, first: int, last: int | None, plain: Points) -> Points:
        sides = np.array([first] if last is None else [first, last])
        numbers = np.full_like(sides, number_of(cell, self.layout.columns))
        doors = _bent_doors(self.layout.geometry, self.cells, numbers, sides).tolist()
        centre = self.centre(cell)
        end = centre if last is None else doors[1]
        line = (*paths.polyline(xy(doors[0])), _curve_across(doors[0], end, centre))
        return as_points(np.array(paths.flatten(line, _TOLERANCE)))


def wall_edge_of(tiling: Tiling, wall: Paint) -> WallEdge | None:
    """The edge of a tiling that has a thin wall all round, if its cells can be bent to its true outline."""
    return None if is_too_thick(wall, tiling) else _find_edge(tiling)


def is_too_thick(wall: Paint, tiling: Tiling) -> bool:
    """Whether such walls would close the cells that bending squeezes."""
    return wall.width > _THICKEST * tiling.geometry.typical_shape.narrowest


@lru_cache(maxsize=8)
def _find_edge(tiling: Tiling) -> WallEdge | None:
    from tileart.geometry.outer_wall import bend_to_wall
    from tileart.products.edges.outline import outline_to_bend

    ends = (tiling.maze.start, tiling.maze.finish) if tiling.maze else ()
    doors = [(end.cell, end.opening) for end in ends if end.opening is not None]
    ways_out = np.bitwise_count(tiling.path_sides & ~tiling.geometry.exits(tiling.inside)).sum()
    if ways_out != len(doors) or not (area := outline_to_bend(tiling)):
        return None
    cells = bend_to_wall(tiling.geometry, tiling.inside, area, doors, is_intricate=bool(tiling.contours))
    return WallEdge(tiling, cells) if cells else None


def _bent_sides(lattice: Lattice, bent: "BentCells", cells: Ints, sides: Ints) -> tuple[Points, Points, Points]:
    """The starts and ends of these sides of these numbered cells, and how far each door lies off the straight line.

    So a side that is an arc, or has a corner in it, keeps its bulge.
    """
    next_sides = (sides + 1) % lattice.sides
    rows, columns = np.divmod(cells, lattice.columns)
    plain_corners = lattice.corners_of(rows, columns)
    plain_doors, _ = lattice.doors_of(rows, columns)
    each = np.arange(len(cells))
    bulges = plain_doors[each, sides] - (plain_corners[each, sides] + plain_corners[each, next_sides]) / 2
    return bent.corners[cells, sides], bent.corners[cells, next_sides], bulges


def _side_lines(starts: Points, ends: Points, bulges: Points) -> list[Path]:
    """The line along each of these bent sides."""
    lines: list[Path] = []
    for start, end, bulge in np.column_stack([starts, ends, bulges]).tolist():
        if abs(bulge) < _TINY:
            lines.append(paths.polyline(xy(start), xy(end)))
            continue
        lift = 4 / 3 * bulge  # the middle of a cubic curve moves three quarters as far as its handles
        controls = (2 * start + end) / 3 + lift, (start + 2 * end) / 3 + lift, end
        lines.append((("M", (xy(start),)), ("C", tuple(map(xy, controls)))))
    return lines


def _inner_walls(tiling: Tiling) -> tuple[Ints, Ints]:
    """The numbered cell and the side of each wall between two cells, once each."""
    lattice = tiling.geometry
    closed_sides = lattice.exits(tiling.inside) & ~tiling.path_sides
    is_closed = closed_sides.reshape(-1, 1) >> np.arange(lattice.sides) & 1 == 1
    faces_later_cell = lattice.neighbours() > np.arange(lattice.size)[:, None]
    cells, sides = np.nonzero(is_closed & faces_later_cell)
    return cells, sides


def walls(tiling: Tiling, bent: "BentCells", paint: Paint) -> Iterator[Shape]:
    """The walls between the cells, and then the outline."""
    lines = _side_lines(*_bent_sides(tiling.geometry, bent, *_inner_walls(tiling)))
    for first in range(0, len(lines), _WALLS_PER_SHAPE):
        yield Shape(tuple(segment for line in lines[first : first + _WALLS_PER_SHAPE] for segment in line), paint)
    for stretch in bent.rim:
        yield Shape(paths.polyline(*map(xy, stretch.tolist())), replace(paint, width=_OUTER * paint.width))


def floors(grid: TileGrid, bent: "BentCells") -> Iterator[Shape]:
    """The coloured floors of a grid of walls. Each has a line round it, which hides the seams."""
    lattice = grid.geometry
    inner_sides = lattice.exits(grid.cells >= 0).ravel()
    for picture, cells in grid.cells_by_picture():
        sides = picture.shape.real_sides
        each_cell = np.repeat(cells[:, 1] * lattice.columns + cells[:, 0], len(sides))
        each_side = np.tile(sides, len(cells))
        starts, ends, bulges = _bent_sides(lattice, bent, each_cell, each_side)
        is_inner = inner_sides[each_cell] >> each_side & 1  # an outer side would bulge past the outline
        lines = _side_lines(starts, ends, bulges * is_inner)
        outlines: list[Segment] = []
        for first in range(0, len(lines), len(sides)):
            opening_move, _ = lines[first]
            outlines += [opening_move, *(line[1] for line in lines[first : first + len(sides)]), paths.CLOSE]
        *_, topmost_floor = (shape for shape in picture.shapes() if shape.path == picture.shape.outline)
        yield Shape(tuple(outlines), topmost_floor.paint)
        yield Shape(tuple(outlines), replace(topmost_floor.paint, width=_SEAM_COVER))


def _bent_doors(lattice: Lattice, bent: "BentCells", cells: Ints, sides: Ints) -> Points:
    """The middles of the doors on these sides of these numbered cells."""
    starts, ends, bulges = _bent_sides(lattice, bent, cells, sides)
    return np.asarray((starts + ends) / 2 + bulges)


def _curve_across(start: complex, end: complex, centre: complex) -> Segment:
    """The route's curve from `start` to `end` within a cell, which bends towards the cell's centre."""
    controls = start + _PULL * (centre - start), end + _PULL * (centre - end), end
    return "C", tuple(map(xy, controls))


def route(tiling: Tiling, maze: Maze, bent: "BentCells", paint: Paint, wall: Paint) -> Iterator[Shape]:
    """The route, from each door that it crosses to the next, bending towards the cell's centre.

    It is as wide as `paint`, or thinner if it would otherwise touch a `wall`.
    """
    numbers = maze.solution[:, 0] * tiling.columns + maze.solution[:, 1]
    centres = bent.centres[numbers].tolist()
    doors = _bent_doors(tiling.geometry, bent, numbers[:-1], tiling.geometry.sides_along(numbers)).tolist()

    def place_of(end: End, centre: complex) -> complex:
        return centre if end.opening is None else bent.doors[end.cell, end.opening][0]

    stops = [place_of(maze.start, centres[0]), *doors, place_of(maze.finish, centres[-1])]
    steps = [_curve_across(start, end, centre) for (start, end), centre in zip(pairwise(stops), centres, strict=True)]
    clearance = _clearance(tiling, bent, (("M", (xy(stops[0]),)), *steps), wall.width)
    paint = replace(paint, width=min(paint.width, max(2 * clearance, _THINNEST_ROUTE)))
    # Each piece shares a cell with the next, which hides their joint.
    for first in range(0, len(steps), _STEPS_PER_SHAPE):
        yield Shape((("M", (xy(stops[first]),)), *steps[first : first + _STEPS_PER_SHAPE + 1]), paint)


def _clearance(tiling: Tiling, bent: "BentCells", line: Path, thickness: float) -> float:
    """How near a line comes to the face of any wall."""
    import shapely

    route = shapely.LineString(paths.flatten(line, 0.01))
    outline = shapely.MultiLineString([as_rows(stretch) for stretch in bent.rim])
    clearance = route.distance(outline) - _OUTER * thickness / 2
    starts, ends, bulges = _bent_sides(tiling.geometry, bent, *_inner_walls(tiling))
    if len(starts):
        inner_walls = shapely.linestrings(as_rows(np.column_stack([starts, (starts + ends) / 2 + bulges, ends])))
        _, distances = shapely.STRtree(np.asarray(inner_walls)).query_nearest(route, return_distance=True)
        clearance = min(clearance, distances.min() - thickness / 2)
    return float(clearance)
