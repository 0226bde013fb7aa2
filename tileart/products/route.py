"""A maze's route as a line, measured in tiles."""

from collections.abc import Iterator

import numpy as np

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.lattices.regular import STEPS
from tileart.geometry.paths import Point
from tileart.model.tiling import CROSSING, Maze, Tiling
from tileart.styles.courses import course, spoke
from tileart.styles.look import east_west_bridges

_CORNERS_PER_SHAPE = 200


def route(tiling: Tiling, maze: Maze, paint: Paint, bend: float) -> Iterator[Shape]:
    """The line from the start to the finish. On squares it turns corners on a radius of `bend`."""
    return _with_corners(tiling, maze, paint, bend) if tiling.geometry.is_rectangular else _curving(tiling, maze, paint)


def _curving(tiling: Tiling, maze: Maze, paint: Paint) -> Iterator[Shape]:
    """The same courses that pipes and ribbons follow."""
    lattice, cells = tiling.geometry, maze.solution
    numbers = cells[:, 0] * tiling.columns + cells[:, 1]
    leads_on = lattice.sides_along(numbers, tiling.border == "wrap")
    entries = [maze.start.opening, *lattice.back[numbers[:-1], leads_on].tolist()]
    steps = []
    for (row, column), first, last in zip(
        cells.tolist(), entries, [*leads_on.tolist(), maze.finish.opening], strict=True
    ):
        shape, sides = lattice.shape_at((row, column)), [side for side in (first, last) if side is not None]
        if len(sides) == 2:
            steps.append(lattice.path_at((row, column), course(shape, sides[0], sides[1], run_on=False)))
        elif sides:
            yield Shape(lattice.path_at((row, column), spoke(shape, sides[0])), paint)
    for start in range(0, len(steps), _CORNERS_PER_SHAPE):
        yield Shape(paths.joined(*steps[start : start + _CORNERS_PER_SHAPE + 1]), paint)


def _with_corners(tiling: Tiling, maze: Maze, paint: Paint, bend: float) -> Iterator[Shape]:
    def point(row: float, column: float) -> Point:
        return column + 0.5, row + 0.5

    for stretch in _stretches(tiling, maze):
        # A long route is drawn in pieces, so that no program has to take one huge path. A dot hides each joint.
        for first in range(0, len(stretch) - 1, _CORNERS_PER_SHAPE):
            piece = stretch[first : first + _CORNERS_PER_SHAPE + 2]
            if len(piece) < 3 and first:
                break
            if first:
                piece[0] = _halfway(*piece[:2])
                yield Shape(paths.circle(point(*piece[0]), paint.width / 2), Paint(paint.colour))
            if first + _CORNERS_PER_SHAPE + 2 < len(stretch):
                piece[-1] = _halfway(*piece[-2:])
            line = paths.rounded([point(*corner) for corner in piece], bend)
            yield Shape(line, paint)


def _halfway(first: Point, second: Point) -> Point:
    return (first[0] + second[0]) / 2, (first[1] + second[1]) / 2


def _stretches(tiling: Tiling, maze: Maze) -> Iterator[list[Point]]:
    """The route's corners as (row, column), from opening to opening, broken where it passes under a bridge."""
    route = maze.solution
    outside = [
        [] if end.opening is None else [np.add(end.cell, np.multiply(STEPS[end.opening], 0.5))]
        for end in (maze.start, maze.finish)
    ]
    points = np.array([*outside[0], *route, *outside[1]], dtype=float)
    headings = np.sign(np.diff(points, axis=0))
    under = np.zeros(len(points), dtype=bool)
    if tiling.weave:
        cells, first = tuple(route.T), len(outside[0])
        eastward = np.append(headings[:, 1] != 0, False)[first : first + len(route)]
        under[first : first + len(route)] = (tiling.path_sides[cells] == CROSSING) & (
            east_west_bridges(tiling)[cells] != eastward
        )
    turning = np.concatenate([[True], (headings[1:] != headings[:-1]).any(axis=1), [True]])[: len(points)]
    stretch: list[Point] = []
    for place in np.flatnonzero(turning | under).tolist():
        if under[place]:
            yield [*stretch, tuple(points[place] - headings[place] * 0.5)]
            stretch = [tuple(points[place] + headings[place] * 0.5)]
        else:
            stretch.append(tuple(points[place]))
    yield stretch
