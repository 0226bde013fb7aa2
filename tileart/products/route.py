"""A maze's route as a line on the page."""

from collections.abc import Callable, Iterator

import numpy as np

from tileart.drawing import paths
from tileart.drawing.model import Paint, Shape
from tileart.drawing.paths import Point
from tileart.grid import STEPS
from tileart.styles.look import east_west_bridges
from tileart.tiling import CROSSING, Maze, Tiling

_CORNERS_PER_SHAPE = 200


def route_shapes(
    tiling: Tiling, maze: Maze, point: Callable[[float, float], Point], paint: Paint, bend: float
) -> Iterator[Shape]:
    """`point` gives the place on the page of a row and column."""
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
