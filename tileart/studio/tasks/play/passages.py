"""A maze as the page walks it: the places that a trace can reach, and the lines that join them.

A *stop* is such a place. Each cell with a path is one stop, and a bridge is two, one on each deck. A stop has a *way*
for each of its open sides, with the line from that side's door in to the stop. So a step from stop to stop is one
way's line backwards, and then the line of the way that leads back. The lines follow the printed route, and are
measured as the maze's picture is.
"""

import math
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Ints, Points, as_points, cells_of, number_of
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CellShape, xy
from tileart.model.lessons import Rule
from tileart.model.tiling import End, Maze, Tiling
from tileart.products.figure import FittedLayout
from tileart.solvers.obeying import paths_that_obey
from tileart.studio.tasks.base import Json
from tileart.styles.base import Corridor
from tileart.styles.bridges import upper_sides
from tileart.styles.courses import course, spoke

_TOLERANCE = 0.004
"""How far a flattened curve may stray, as a share of a tile."""
_SLIGHT_ANGLE = 0.01
"""In radians. Two doors that face each other are half a turn apart, but for rounding."""
_UP_AND_RIGHT = (1 - 1j) / math.sqrt(2)
_CLEAR_OF_A_SIGN = 0.3
"""How far a sign or a picture reaches from the middle of its cell, as a share of the cell."""


class _Stop(NamedTuple):
    cell: Cell
    sides: tuple[int, ...]
    """Its open sides, which are its ways in order."""
    is_under: bool = False
    """Whether it is the lower deck of a bridge."""

    @property
    def is_fork(self) -> bool:
        return len(self.sides) > 2


def describe_passages(tiling: Tiling, figure: FittedLayout, corridor: Corridor) -> Json:
    """The maze's `stops`, with its `start`, `finish` and `flag`. `corridor` is how its paths are drawn."""
    assert tiling.maze
    stops = _find_stops(tiling)
    onward_stops = _join_stops(tiling, stops)
    start, finish = tiling.maze.start, tiling.maze.finish
    marked_cells = {end.cell for end in (start, finish) if end.opening is None}
    descriptions = [
        _describe_stop(stop, onward, figure, corridor, is_marked=stop.cell in marked_cells)
        for stop, onward in zip(stops, onward_stops, strict=True)
    ]
    for description, outline in zip(descriptions, _outlines_on_page(figure, stops), strict=True):
        description["outline"] = outline
    return {
        "stops": descriptions,
        "start": _describe_end(start, stops),
        "finish": _describe_end(finish, stops),
        "flag": _place_flag(tiling.maze, figure),
    }


def _find_stops(tiling: Tiling) -> list[_Stop]:
    """The stops, in the reading order of their cells."""
    upper_decks = upper_sides(tiling)
    stops = []
    allowed_sides = _allowed_sides(tiling)
    for cell in cells_of(allowed_sides > 0):
        open_sides = _sides_in(int(allowed_sides[cell]))
        upper_deck = _sides_in(int(upper_decks[cell]))
        if upper_deck:
            for deck in (open_sides[::2], open_sides[1::2]):
                stops.append(_Stop(cell, deck, is_under=deck != upper_deck))
        else:
            stops.append(_Stop(cell, open_sides))
    return stops


def _allowed_sides(tiling: Tiling) -> Ints:
    """For each cell, the sides by which a trace may leave. With a rule, it may step only where that allows."""
    maze = tiling.maze
    if not maze or not isinstance(maze.lesson, Rule):
        return tiling.path_sides
    inner = tiling.path_sides & tiling.geometry.exits(tiling.inside)
    openings = tiling.path_sides & ~inner
    return paths_that_obey(maze.lesson, maze.signs, inner, tiling.geometry, maze.start.cell) | openings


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


def _describe_stop(
    stop: _Stop, onward: list[int | None], figure: FittedLayout, corridor: Corridor, is_marked: bool
) -> Json:
    """One stop. A trace rests `at` the point where its ways meet, which need not be the cell's `centre`.

    Between two doors, that is halfway along the path. In a fork or a dead end it is usually the centre, and it always
    is in a cell that `is_marked` with the start's dot or the finish's star. A trace that goes on through such a cell
    need not touch that point, so `through` has a line for each pair of ways.
    """
    centre = figure.point(figure.edge.centre(stop.cell))
    lines_across = {
        (first_way, last_way): _line_on_page(figure, stop, first_side, last_side, corridor.bend)
        for (first_way, first_side), (last_way, last_side) in combinations(enumerate(stop.sides), 2)
    }
    if len(stop.sides) == 2 and not is_marked:
        lines_in = _split_in_half(lines_across.pop((0, 1)))
    else:
        lines_in = [_line_on_page(figure, stop, side, None, corridor.bend) for side in stop.sides]
        if stop.is_fork and not is_marked and _is_lopsided(lines_in):
            lines_in = _keep_within_fork(lines_in, lines_across, corridor.width * figure.size)
    return {
        "centre": _round_point(centre),
        "at": _round_point(xy(lines_in[0][-1])),
        "ways": [{"to": number, "line": _as_svg_path(line)} for number, line in zip(onward, lines_in, strict=True)],
        "through": {f"{first} {last}": _as_svg_path(line) for (first, last), line in lines_across.items()},
        "under": stop.is_under,
    }


def _is_lopsided(spokes: list[Points]) -> bool:
    """Whether all of a fork's doors are within less than half a turn of each other, as seen from the centre."""
    angles = np.sort([np.angle(line[0] - line[-1]) for line in spokes])
    gaps = np.diff(angles, append=angles[0] + math.tau)
    return bool(gaps.max() > math.pi + _SLIGHT_ANGLE)


def _keep_within_fork(spokes: list[Points], lines_across: dict[tuple[int, int], Points], width: float) -> list[Points]:
    """The lines in to a lopsided fork, whose paths may all turn short of the centre, as they do in a large cell.

    If a path of this `width` still covers the centre, the spokes will do. Otherwise the ways meet at the *hub*, which
    is where a path comes nearest to the centre. Each way follows whichever of its lines across comes nearest to that.
    """
    centre = spokes[0][-1]
    points = np.concatenate(list(lines_across.values()))
    hub = points[np.abs(points - centre).argmin()]
    if abs(hub - centre) <= width / 2:
        return spokes
    lines_in = []
    for way in range(len(spokes)):
        lines = [line for (first, _), line in lines_across.items() if first == way]
        lines += [line[::-1] for (_, last), line in lines_across.items() if last == way]
        best_line = min(lines, key=lambda line: np.abs(line - hub).min())
        nearest = np.abs(best_line - hub).argmin()
        lines_in.append(np.append(best_line[: nearest + 1], hub))
    return lines_in


def _describe_end(end: End, stops: list[_Stop]) -> Json:
    """An end's `stop`, and the `way` by which it opens to the outside, if it does."""
    number = next(number for number, stop in enumerate(stops) if stop.cell == end.cell)
    way = None if end.opening is None else stops[number].sides.index(end.opening)
    return {"stop": number, "way": way}


def _place_flag(maze: Maze, figure: FittedLayout) -> Json:
    """Where the page puts the flag that marks the finish, whose size depends on the screen.

    It stands against the point `at`, on the side that `towards` points to. If that is zero, it is centred on the point.
    """
    finish = maze.finish
    if finish.opening is not None:
        point, direction = figure.edge.door(finish.cell, finish.opening)
    elif figure.pictures or maze.has_rule:  # the cell holds a picture or a sign, which must stay in view
        direction = _UP_AND_RIGHT
        point = figure.edge.centre(finish.cell) + direction * _CLEAR_OF_A_SIGN * figure.edge.room_at(finish.cell)
    else:
        point = figure.edge.centre(finish.cell)
        direction = 0j
    return {"at": _round_point(figure.point(point)), "towards": _round_point(xy(direction))}


def _outlines_on_page(figure: FittedLayout, stops: list[_Stop]) -> list[list[Point]]:
    """The corners of each stop's cell, by which the page tells what cell a finger is in."""
    rows, columns = np.array([stop.cell for stop in stops]).T
    outlines = []
    for corners in figure.outlines(rows, columns).round(2).tolist():
        distinct_corners = dict.fromkeys(corners)
        outlines.append([xy(corner) for corner in distinct_corners])
    return outlines


def _line_on_page(figure: FittedLayout, stop: _Stop, first: int, last: int | None, bend: float) -> Points:
    """The line across a stop's cell from side `first` to side `last`, or to the centre if that is None."""
    lattice = figure.layout.geometry
    rows, columns = np.array([stop.cell]).T
    in_shape = _line_in_shape(lattice.shape_at(stop.cell), first, last, bend, stop.is_fork)
    [plain] = lattice.place(rows, columns, in_shape)
    line = figure.edge.line_across(stop.cell, first, last, plain)
    return np.asarray(complex(*figure.at) + line * figure.size)


@lru_cache(maxsize=4096)
def _line_in_shape(shape: CellShape, first: int, last: int | None, bend: float, in_fork: bool) -> Points:
    if last is None:
        return _flatten(spoke(shape, first))
    return _flatten(course(shape, first, last, run_on=False, bend=bend, in_fork=in_fork))


def _flatten(path: Path) -> Points:
    return as_points(np.array(paths.flatten(path, _TOLERANCE)))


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
