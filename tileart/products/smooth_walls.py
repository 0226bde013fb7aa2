"""A shaped maze whose outer wall is the shape's own outline. Lengths are in tiles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.batches import places
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Ints, as_rows
from tileart.geometry.shapes import xy
from tileart.model.tiling import Maze, Tiling

if TYPE_CHECKING:
    from tileart.geometry.warp import Warp

_WALLS_PER_SHAPE = 2000
_THINNEST_ROUTE = 0.1
_OUTER = 1.3
"""How much thicker the outer wall is than the others."""
_THICKEST = 0.3
"""Bending squeezes some cells, which thicker walls would close. It is a share of a plain cell's narrowest gap."""


def warp_of(tiling: Tiling, wall: Paint) -> "Warp | None":
    """How to bend a tiling's cells, if it has a named shape and a thin wall all round."""
    return _warp_of(tiling) if wall.width <= _THICKEST * tiling.geometry.shapes[-1].narrowest else None


@lru_cache(maxsize=8)
def _warp_of(tiling: Tiling) -> "Warp | None":
    # Rings make a circle by themselves.
    if (
        not tiling.silhouette
        or tiling.border != "closed"
        or (tiling.geometry.kind.goal and tiling.silhouette == "circle")
    ):
        return None
    from tileart.geometry.warp import warped

    ends = (tiling.maze.start, tiling.maze.finish) if tiling.maze else ()
    doors = [(end.cell, end.opening) for end in ends if end.opening is not None]
    leaving = np.bitwise_count(tiling.path_sides & ~tiling.geometry.exits(tiling.inside)).sum()
    return warped(tiling.geometry, tiling.inside, tiling.silhouette, doors) if leaving == len(doors) else None


def walls(tiling: Tiling, warp: "Warp", paint: Paint) -> Iterator[Shape]:
    lattice = tiling.geometry
    closed = (lattice.exits(tiling.inside) & ~tiling.path_sides).reshape(-1, 1) >> np.arange(lattice.sides) & 1 == 1
    cells, sides = np.nonzero(closed & (lattice.neighbours() > np.arange(lattice.size)[:, None]))
    after, each, where = (sides + 1) % lattice.sides, np.arange(len(cells)), np.divmod(cells, lattice.columns)
    # A wall that is an arc keeps its bulge.
    plain, middles = lattice.corners_of(*where), lattice.doors_of(*where)[0]
    bulges = 4 / 3 * (middles[each, sides] - (plain[each, sides] + plain[each, after]) / 2)
    lines: list[paths.Segment] = []
    for start, end, bulge in np.stack([warp.corners[cells, sides], warp.corners[cells, after], bulges], 1).tolist():
        curve = (2 * start + end) / 3 + bulge, (start + 2 * end) / 3 + bulge, end
        lines += [("M", (xy(start),)), ("C", tuple(map(xy, curve))) if abs(bulge) > 1e-6 else ("L", (xy(end),))]
    for first in range(0, len(lines), 2 * _WALLS_PER_SHAPE):
        yield Shape(tuple(lines[first : first + 2 * _WALLS_PER_SHAPE]), paint)
    for line in warp.rim:
        yield Shape(paths.polyline(*map(xy, line.tolist())), replace(paint, width=_OUTER * paint.width))


def floors(grid: TileGrid, warp: "Warp") -> Iterator[Shape]:
    """The coloured floors of a grid of walls. Each has a line round it, which hides the seams."""
    for picture, cells in places(grid):
        corners = warp.corners[cells[:, 1] * grid.cells.shape[1] + cells[:, 0]].tolist()
        path, paint = (
            tuple(step for ring in corners for step in paths.polygon(*map(xy, ring))),
            next(s.paint for s in reversed(picture.shapes()) if s.path == picture.shape.outline),
        )
        yield from (Shape(path, paint), Shape(path, replace(paint, width=0.04)))


def route(tiling: Tiling, maze: Maze, warp: "Warp", paint: Paint, wall: Paint) -> Iterator[Shape]:
    """The route, from the middle of each side that it crosses to the next, bending towards the cell's centre.

    It is as wide as `paint`, or thinner if it would otherwise touch a `wall`.
    """
    numbers = maze.solution[:, 0] * tiling.columns + maze.solution[:, 1]
    sides = tiling.geometry.sides_along(numbers)
    centres, own = warp.centres[numbers].tolist(), warp.corners[numbers[:-1]]
    crossings = ((own + np.roll(own, -1, axis=1)) / 2)[np.arange(len(own)), sides].tolist()
    first, last = (
        centre if end.opening is None else warp.doors[end.cell, end.opening][0]
        for end, centre in ((maze.start, centres[0]), (maze.finish, centres[-1]))
    )
    stops = [first, *crossings, last]
    steps = [
        ("C", (xy(0.35 * start + 0.65 * centre), xy(0.35 * end + 0.65 * centre), xy(end)))
        for (start, end), centre in zip(pairwise(stops), centres, strict=True)
    ]
    clearance = _clearance(tiling, warp, numbers, (("M", (xy(first),)), *steps), wall.width)
    paint = replace(paint, width=min(paint.width, max(2 * clearance, _THINNEST_ROUTE)))
    for start in range(0, len(steps), 200):
        yield Shape((("M", (xy(stops[start]),)), *steps[start : start + 201]), paint)


def _clearance(tiling: Tiling, warp: "Warp", cells: Ints, line: paths.Path, thickness: float) -> float:
    """How near a line through these numbered cells comes to the face of any wall."""
    import shapely

    lattice, route = tiling.geometry, shapely.LineString(paths.flattened(line, 0.01))
    shapely.prepare(route)
    inner = lattice.exits(tiling.inside) & ~tiling.path_sides
    is_walled = inner.ravel()[cells, None] >> np.arange(lattice.sides) & 1 == 1
    corners = warp.corners[cells]
    # Any corner may be the end of a neighbour's wall.
    ends = np.where(is_walled, np.roll(corners, -1, axis=1), corners)
    lines = shapely.linestrings(as_rows(np.stack([corners.ravel(), ends.ravel()], axis=1)))
    inner_walls = shapely.STRtree(np.asarray(lines))
    _, distances = inner_walls.query_nearest(route, return_distance=True)
    outer_walls = shapely.MultiLineString([as_rows(stretch) for stretch in warp.rim])
    return float(min(distances.min() - thickness / 2, route.distance(outer_walls) - _OUTER * thickness / 2))
