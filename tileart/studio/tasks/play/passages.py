"""A maze as the places that a trace can reach, and the lines that join them. Lengths are those of its picture."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Points, as_points, cells_of, number_of
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape, xy
from tileart.model.tiling import End, Tiling
from tileart.products.figure import FittedLayout
from tileart.studio.tasks.base import Json
from tileart.styles.bridges import upper_sides
from tileart.styles.courses import course, spoke

_TOLERANCE = 0.004
_Stop = tuple[Cell, tuple[int, ...]]
"""A cell and its open sides. A bridge and the path under it are two stops in one cell."""


def passages(tiling: Tiling, figure: FittedLayout, bend: float) -> Json:
    """Each stop has `ways`, with the stop that each leads `to` (None for the outside) and its `line` from the side in.

    A line through a fork does not touch the fork's middle, so forks also have a line for each pair of ways.
    """
    assert tiling.maze
    stops, lattice = _stops(tiling), tiling.geometry
    stop_at = {(cell, side): number for number, (cell, sides) in enumerate(stops) for side in sides}
    beyond, back, decks = lattice.neighbours(), lattice.back, upper_sides(tiling)
    # A trace begins and ends on the dot and the star, which are in the middles of their cells.
    marked = {own.cell for own in (tiling.maze.start, tiling.maze.finish) if own.opening is None}

    def leads_to(cell: Cell, side: int) -> int | None:
        number = number_of(cell, tiling.columns)
        return stop_at.get((divmod(int(beyond[number, side]), tiling.columns), int(back[number, side])))

    def described(cell: Cell, sides: tuple[int, ...]) -> Json:
        def line(first: int, last: int | None = None) -> Points:
            return complex(*figure.at) + _line(figure, cell, first, last, bend) * figure.size

        is_corridor = len(sides) == 2 and cell not in marked
        inward = _halves(line(*sides)) if is_corridor else [line(side) for side in sides]
        forks = () if is_corridor else combinations(enumerate(sides), 2)
        return {
            "centre": _rounded(complex(*figure.point(figure.centre(cell)))),
            "at": _rounded(inward[0][-1]),
            "ways": [{"to": leads_to(cell, s), "line": _data(own)} for s, own in zip(sides, inward, strict=True)],
            "through": {f"{a} {b}": _data(line(first, last)) for (a, first), (b, last) in forks},
            "under": bool(decks[cell] and not decks[cell] >> sides[0] & 1),
        }

    def end(own: End) -> Json:
        number = next(n for n, (cell, _) in enumerate(stops) if cell == own.cell)
        return {"stop": number, "way": None if own.opening is None else stops[number][1].index(own.opening)}

    return {
        "stops": [described(*stop) for stop in stops],
        "start": end(tiling.maze.start),
        "finish": end(tiling.maze.finish),
    }


def _stops(tiling: Tiling) -> list[_Stop]:
    stops: list[_Stop] = []
    bridges = tiling.bridges
    for cell in cells_of(tiling.path_sides > 0):
        bits = int(tiling.path_sides[cell])
        sides = tuple(side for side in range(tiling.geometry.sides) if bits >> side & 1)
        stops += [(cell, sides[::2]), (cell, sides[1::2])] if bridges[cell] else [(cell, sides)]
    return stops


def _line(figure: FittedLayout, cell: Cell, first: int, last: int | None, bend: float) -> Points:
    """The course of a printed route from one side to another, or to the middle, on the lattice."""
    lattice = figure.layout.geometry
    if not figure.warp:
        rows, columns = np.array([cell]).T
        return np.asarray(lattice.place(rows, columns, _course(lattice.shape_at(cell), first, last, bend))[0])
    corners, centre = figure.warp.corners[number_of(cell, lattice.columns)], figure.centre(cell)
    middles = ((corners + np.roll(corners, -1)) / 2).tolist()
    start, end = middles[first], centre if last is None else middles[last]
    handles = (xy(0.35 * point + 0.65 * centre) for point in (start, end))
    return _points((("M", (xy(start),)), ("C", (*handles, xy(end)))))


@lru_cache(maxsize=4096)
def _course(shape: CellShape, first: int, last: int | None, bend: float) -> Points:
    if last is None:
        return _points(spoke(shape, first))
    return _points(course(shape, first, last, run_on=False, bend=bend))


def _points(path: Path) -> Points:
    return as_points(np.array(paths.flattened(path, _TOLERANCE)))


def _halves(line: Points) -> list[Points]:
    """From each end to the point halfway along."""
    along = np.append(0, np.abs(np.diff(line)).cumsum())
    half = along[-1] / 2
    middle = np.interp(half, along, line)
    return [np.append(line[along < half], middle), np.append(line[along > half][::-1], middle)]


def _rounded(point: complex) -> Sequence[float]:
    return round(point.real, 2), round(point.imag, 2)


def _data(line: Points) -> str:
    return "M" + " ".join(f"{point.real:.2f} {point.imag:.2f}" for point in line.tolist())
