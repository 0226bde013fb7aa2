"""A maze's route as a line, measured in tiles.

In each cell it follows the course that a pipe would. It is broken where it passes under a bridge, and where it leaves a
wrapped grid to come back in at the other side.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Cell, Ints, Points
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.model.tiling import Maze, Tiling
from tileart.styles.bridges import cut_line, upper_sides
from tileart.styles.courses import course, room_in, spoke

_STEPS_PER_SHAPE = 200
"""A long route is drawn in pieces, so that no program has to take one huge path."""
_GAP_UNDER_A_BRIDGE = 0.5
"""How far from the middle of the upper deck the route stops, as a share of `room_in`."""
_NO_SIDE = -1
_SAME_PLACE = 1e-3


def route(tiling: Tiling, maze: Maze, paint: Paint, bend: float) -> Iterator[Shape]:
    """The line from the start to the finish. `bend` is how round its right-angled turns are."""
    # For speed: on squares the same line can be drawn from its corners alone.
    if tiling.geometry.is_rectangular and tiling.border != "wrap":
        return route_by_corners(tiling, maze, paint, bend)
    return route_by_cells(tiling, maze, paint, bend)


def _sides_crossed(tiling: Tiling, maze: Maze) -> tuple[Ints, Ints]:
    """For each cell of the route, the side by which it enters and the side by which it leaves."""
    lattice = tiling.geometry
    numbers = maze.solution[:, 0] * tiling.columns + maze.solution[:, 1]
    onward = lattice.sides_along(numbers, tiling.border == "wrap")
    way_in, way_out = (_NO_SIDE if end.opening is None else end.opening for end in (maze.start, maze.finish))
    return np.append(way_in, lattice.back[numbers[:-1], onward]), np.append(onward, way_out)


def crossings_of(tiling: Tiling, maze: Maze) -> Iterator[tuple[Cell, int | None, int | None]]:
    """Each cell of the route with the sides by which it enters and leaves, or None at an end within the maze."""
    for (row, column), *sides in zip(maze.solution.tolist(), *_sides_crossed(tiling, maze), strict=True):
        first, last = (None if side == _NO_SIDE else int(side) for side in sides)
        yield (row, column), first, last


def route_by_cells(
    tiling: Tiling, maze: Maze, paint: Paint, bend: float, left_out: Bools | None = None
) -> Iterator[Shape]:
    """The route on any lattice, except in any cells that are `left_out`."""
    return join_stretches(_lines_in_cells(tiling, maze, bend, left_out), paint)


def join_stretches(lines_in_order: Iterable[Path], paint: Paint) -> Iterator[Shape]:
    """Strokes along these lines, each of which is joined to the last if it begins where that ends."""
    stretches: list[list[Path]] = []
    last_end = None
    for line in lines_in_order:
        if last_end is None or abs(complex(*line[0][1][-1]) - last_end) > _SAME_PLACE:
            stretches.append([])
        stretches[-1].append(line)
        last_end = complex(*line[-1][1][-1])
    for lines in stretches:
        # Each piece shares a cell with the next, which hides their joint.
        for first in range(0, len(lines), _STEPS_PER_SHAPE):
            yield Shape(paths.join(*lines[first : first + _STEPS_PER_SHAPE + 1]), paint)


def _lines_in_cells(tiling: Tiling, maze: Maze, bend: float, left_out: Bools | None) -> Iterator[Path]:
    """The unbroken lines that the route draws in each of its cells, in order, as they lie on the lattice."""
    lattice = tiling.geometry
    shapes = lattice.shapes
    rows, columns = maze.solution.T
    entries, exits = _sides_crossed(tiling, maze)
    is_fork = (np.bitwise_count(tiling.path_sides[rows, columns]) > 2) & ~tiling.bridges[rows, columns]
    decks = upper_sides(tiling)[rows, columns]
    centres = lattice.centres_of(rows, columns)
    turns = lattice.turns_of(rows, columns)
    for step, shape_number in enumerate(lattice.shapes_of(rows, columns).tolist()):
        if left_out is not None and left_out[rows[step], columns[step]]:
            continue
        shape = shapes[shape_number]
        first, last = (None if side == _NO_SIDE else int(side) for side in (entries[step], exits[step]))
        line = line_in_cell(shape, first, last, bend, bool(is_fork[step]))
        deck = [side for side in shape.real_sides if decks[step] >> side & 1]
        if deck and first not in deck:
            line = cut_line(line, 0, course(shape, deck[0], deck[1]), _GAP_UNDER_A_BRIDGE * room_in(shape))
        rotation = 1 if turns is None else complex(turns[step])
        yield from paths.subpaths(_lay_in_cell(line, complex(centres[step]), rotation))


def line_in_cell(shape: CellShape, first: int | None, last: int | None, bend: float, in_fork: bool) -> Path:
    """The route across one cell. At an end within the maze, which has no side, it stops at the centre."""
    if first is None:
        return () if last is None else paths.backwards(spoke(shape, last, run_on=False))
    if last is None:
        return spoke(shape, first, run_on=False)
    return course(shape, first, last, run_on=False, bend=bend, in_fork=in_fork)


def _lay_in_cell(line: Path, centre: complex, rotation: complex) -> Path:
    return paths.map_points(line, lambda point: xy(centre + (complex(*point) - CENTRE) * rotation))


def route_by_corners(tiling: Tiling, maze: Maze, paint: Paint, bend: float) -> Iterator[Shape]:
    """The route on squares, as straight runs with rounded corners."""
    for corners in _stretches_of_corners(tiling, maze):
        if len(corners) < 2:
            continue
        # Pieces meet halfway between two corners, and a dot hides each joint.
        for first in range(0, max(len(corners) - 2, 1), _STEPS_PER_SHAPE):
            after_last = first + _STEPS_PER_SHAPE + 2
            piece = corners[first:after_last]
            if first:
                piece[0] = _halfway(*piece[:2])
                yield Shape(paths.circle(piece[0], paint.width / 2), Paint(paint.colour))
            if after_last < len(corners):
                piece[-1] = _halfway(*piece[-2:])
            yield Shape(paths.round_corners(piece, bend), paint)


def _halfway(first: Point, second: Point) -> Point:
    return (first[0] + second[0]) / 2, (first[1] + second[1]) / 2


def _stretches_of_corners(tiling: Tiling, maze: Maze) -> Iterator[list[Point]]:
    """The ends and the corners of each unbroken stretch of a route on squares."""
    points, is_under = _centres_and_openings(tiling, maze)
    headings = np.sign(np.diff(points))
    is_corner = np.ones(len(points), dtype=bool)
    is_corner[1:-1] = headings[1:] != headings[:-1]
    stretch: list[Point] = []
    for place in np.flatnonzero(is_corner | is_under).tolist():
        point = complex(points[place])
        if is_under[place]:
            half_gap = complex(headings[place]) * _GAP_UNDER_A_BRIDGE
            yield [*stretch, xy(point - half_gap)]
            stretch = [xy(point + half_gap)]
        else:
            stretch.append(xy(point))
    yield stretch


def _centres_and_openings(tiling: Tiling, maze: Maze) -> tuple[Points, Bools]:
    """The centres of the route's cells, between any openings, and which of them lie under a bridge."""
    lattice = tiling.geometry
    rows, columns = maze.solution.T
    points = lattice.centres_of(rows, columns)
    is_under = np.zeros(len(points), dtype=bool)
    if tiling.weave:
        entries, _ = _sides_crossed(tiling, maze)
        is_on_top = upper_sides(tiling)[rows, columns] >> entries.clip(0) & 1 == 1
        is_under = tiling.bridges[rows, columns] & ~is_on_top
    before, after = (
        [] if end.opening is None else [lattice.door(end.cell, end.opening)[0]] for end in (maze.start, maze.finish)
    )
    return np.concatenate([before, points, after]), np.pad(is_under, (len(before), len(after)))
