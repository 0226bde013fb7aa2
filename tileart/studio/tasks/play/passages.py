"""A maze as the page walks it: the places that a trace can reach, and the lines that join them.

A *stop* is such a place. Each cell with a path is one stop, and a bridge is two, one on each deck. A stop has a *way*
for each of its open sides, with the line from that side's door in to the stop. So a step from stop to stop is one
way's line backwards, and then the line of the way that leads back. The lines follow the printed route, and are
measured as the maze's picture is.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Points, as_points, cells_of, number_of
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CellShape, xy
from tileart.model.tiling import End, Tiling
from tileart.products.figure import FittedLayout
from tileart.studio.tasks.base import Json
from tileart.styles.bridges import upper_sides
from tileart.styles.courses import course, spoke

_TOLERANCE = 0.004
"""How far a flattened curve may stray, as a share of a tile."""
_PULL = 0.65
"""In a bent cell, how far a curve's handles lie from its ends towards the centre."""


class _Stop(NamedTuple):
    cell: Cell
    sides: tuple[int, ...]
    """Its open sides, which are its ways in order."""
    is_under: bool = False
    """Whether it is the lower deck of a bridge."""


def describe_passages(tiling: Tiling, figure: FittedLayout, bend: float) -> Json:
    """The maze's `stops`, and its `start` and `finish` among them. `bend` is how round the route's turns are."""
    assert tiling.maze
    stops = _find_stops(tiling)
    onward_stops = _join_stops(tiling, stops)
    start, finish = tiling.maze.start, tiling.maze.finish
    marked_cells = {end.cell for end in (start, finish) if end.opening is None}
    descriptions = [
        _describe_stop(stop, onward, figure, bend, is_marked=stop.cell in marked_cells)
        for stop, onward in zip(stops, onward_stops, strict=True)
    ]
    return {"stops": descriptions, "start": _describe_end(start, stops), "finish": _describe_end(finish, stops)}


def _find_stops(tiling: Tiling) -> list[_Stop]:
    """The stops, in the reading order of their cells."""
    upper_decks = upper_sides(tiling)
    stops = []
    for cell in cells_of(tiling.path_sides > 0):
        open_sides = _sides_in(int(tiling.path_sides[cell]))
        upper_deck = _sides_in(int(upper_decks[cell]))
        if upper_deck:
            for deck in (open_sides[::2], open_sides[1::2]):
                stops.append(_Stop(cell, deck, is_under=deck != upper_deck))
        else:
            stops.append(_Stop(cell, open_sides))
    return stops


def _sides_in(bits: int) -> tuple[int, ...]:
    return tuple(side for side in range(bits.bit_length()) if bits >> side & 1)


def _join_stops(tiling: Tiling, stops: list[_Stop]) -> list[list[int | None]]:
    """For each stop and each of its ways, the number of the stop beyond, or None for the outside."""
    neighbours = tiling.geometry.neighbours()
    back = tiling.geometry.back
    stop_by_door = {(stop.cell, side): number for number, stop in enumerate(stops) for side in stop.sides}

    def stop_beyond(cell: Cell, side: int) -> int | None:
        number = number_of(cell, tiling.columns)
        neighbour = divmod(int(neighbours[number, side]), tiling.columns)
        return stop_by_door.get((neighbour, int(back[number, side])))

    return [[stop_beyond(stop.cell, side) for side in stop.sides] for stop in stops]


def _describe_stop(stop: _Stop, onward: list[int | None], figure: FittedLayout, bend: float, is_marked: bool) -> Json:
    """One stop. A trace rests `at` the point where its ways meet, which need not be the cell's `centre`.

    In a corridor, that is halfway along the line from door to door. In any other cell it is the centre, as it is in one
    that `is_marked` with the start's dot or the finish's star. A trace that goes on through such a cell does not touch
    the centre, so `through` has a line for each pair of ways.
    """
    through = {}
    if len(stop.sides) == 2 and not is_marked:
        lines_in = _split_in_half(_line_on_page(figure, stop.cell, stop.sides[0], stop.sides[1], bend))
    else:
        lines_in = [_line_on_page(figure, stop.cell, side, None, bend) for side in stop.sides]
        for first_way, last_way in combinations(range(len(stop.sides)), 2):
            line = _line_on_page(figure, stop.cell, stop.sides[first_way], stop.sides[last_way], bend)
            through[f"{first_way} {last_way}"] = _as_svg_path(line)
    return {
        "centre": _round_point(figure.point(figure.centre(stop.cell))),
        "at": _round_point(xy(lines_in[0][-1])),
        "ways": [{"to": number, "line": _as_svg_path(line)} for number, line in zip(onward, lines_in, strict=True)],
        "through": through,
        "under": stop.is_under,
    }


def _describe_end(end: End, stops: list[_Stop]) -> Json:
    """An end's `stop`, and the `way` by which it opens to the outside, if it does."""
    number = next(number for number, stop in enumerate(stops) if stop.cell == end.cell)
    way = None if end.opening is None else stops[number].sides.index(end.opening)
    return {"stop": number, "way": way}


def _line_on_page(figure: FittedLayout, cell: Cell, first: int, last: int | None, bend: float) -> Points:
    """The line across a cell from side `first` to side `last`, or to the centre if that is None."""
    if figure.warp:
        line = _line_in_bent_cell(figure, cell, first, last)
    else:
        lattice = figure.layout.geometry
        rows, columns = np.array([cell]).T
        [line] = lattice.place(rows, columns, _line_in_shape(lattice.shape_at(cell), first, last, bend))
    return complex(*figure.at) + line * figure.size


@lru_cache(maxsize=4096)
def _line_in_shape(shape: CellShape, first: int, last: int | None, bend: float) -> Points:
    if last is None:
        return _flatten(spoke(shape, first))
    return _flatten(course(shape, first, last, run_on=False, bend=bend))


def _line_in_bent_cell(figure: FittedLayout, cell: Cell, first: int, last: int | None) -> Points:
    """A curve across a cell that has been bent to fit a smooth outline."""
    assert figure.warp
    corners = figure.warp.corners[number_of(cell, figure.layout.columns)]
    doors = ((corners + np.roll(corners, -1)) / 2).tolist()
    centre = figure.centre(cell)
    start = doors[first]
    end = centre if last is None else doors[last]
    handles = [(1 - _PULL) * point + _PULL * centre for point in (start, end)]
    curve = ("C", (*map(xy, handles), xy(end)))
    return _flatten((*paths.polyline(xy(start)), curve))


def _flatten(path: Path) -> Points:
    return as_points(np.array(paths.flattened(path, _TOLERANCE)))


def _split_in_half(line: Points) -> list[Points]:
    """The two halves of a line, each running from one of its ends to its middle."""
    distances = np.append(0, np.abs(np.diff(line)).cumsum())
    halfway = distances[-1] / 2
    middle = np.interp(halfway, distances, line)
    from_start = line[distances < halfway]
    from_end = line[distances > halfway][::-1]
    return [np.append(from_start, middle), np.append(from_end, middle)]


def _round_point(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)


def _as_svg_path(line: Points) -> str:
    return "M" + " ".join(f"{point.real:.2f} {point.imag:.2f}" for point in line.tolist())
