"""The ways through a maze's rooms, from door to door, and its route along them. Lengths are in tiles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Points
from tileart.geometry.paths import Path
from tileart.geometry.pieces import as_lines
from tileart.geometry.rooms import Rooms
from tileart.geometry.shapes import xy
from tileart.model.tiling import Maze, Tiling
from tileart.products.route import crossings_of, join_stretches
from tileart.styles.base import Corridor
from tileart.styles.bridges import cut_line, upper_sides

_PULL = 0.65
"""How far a way's handles lie from its doors, as a share of the distance to the hub."""
_STEPS = 8
_THINNEST_ROUTE = 0.1
_GAP_BESIDE_A_DECK = 0.18
_WALLS_SHARE = 0.85
"""How much of a wall's thickness stands on one side of its line, at most. The outer wall is the thickest."""

Crossing = tuple[Cell, int | None, int | None]
"""A room, and the sides by which a way enters and leaves it. None stands for its hub."""


def _controls(rooms: Rooms, crossings: Sequence[Crossing]) -> Points:
    """For each crossing, the four controls of a curve that bends towards the room's hub."""
    steps = [[rooms.doorstep(cell, side) for side in (first, None, last)] for cell, first, last in crossings]
    (starts, hubs, ends), (first_headings, _, last_headings) = np.array(steps).T
    first_handles = starts + _PULL * np.abs(hubs - starts) * first_headings
    last_handles = ends + _PULL * np.abs(hubs - ends) * last_headings
    return np.column_stack([starts, first_handles, last_handles, ends])


def lines_across(rooms: Rooms, crossings: Sequence[Crossing]) -> Points:
    """A row of points along the way of each crossing."""
    along = np.linspace(0, 1, _STEPS + 1)[:, None]
    powers = np.arange(4)
    bernstein = np.array([1, 3, 3, 1]) * along**powers * (1 - along) ** powers[::-1]
    return np.asarray(_controls(rooms, crossings) @ bernstein.T)


def upper_decks(tiling: Tiling) -> list[Crossing]:
    """The crossing over each bridge."""
    upper = upper_sides(tiling)
    decks: list[Crossing] = []
    for row, column in np.argwhere(upper).tolist():
        first, last = (side for side in range(tiling.geometry.sides) if upper[row, column] >> side & 1)
        decks.append(((row, column), first, last))
    return decks


def route_through(rooms: Rooms, tiling: Tiling, maze: Maze, paint: Paint, corridor: Corridor) -> Iterator[Shape]:
    """The route, broken where it passes under a bridge. It is thinner than `paint` if that would touch a wall."""
    crossings = list(crossings_of(tiling, maze))
    deck_in = {deck[0]: deck for deck in upper_decks(tiling)}
    lines: list[Path] = []
    for crossing, line in zip(crossings, _curves(rooms, crossings), strict=True):
        cell, first, _ = crossing
        deck = deck_in.get(cell)
        if deck and first not in deck[1:]:
            (above,) = _curves(rooms, [deck])
            lines += paths.subpaths(cut_line(line, 0, above, corridor.width / 2 + _GAP_BESIDE_A_DECK))
        else:
            lines.append(line)
    if not maze.reveals:  # whose picture matters more
        paint = replace(paint, width=min(paint.width, max(2 * _clearance(rooms, crossings, corridor), _THINNEST_ROUTE)))
    return join_stretches(lines, paint)


def _curves(rooms: Rooms, crossings: Sequence[Crossing]) -> list[Path]:
    controls = _controls(rooms, crossings).tolist()
    return [(("M", (xy(start),)), ("C", tuple(map(xy, others)))) for start, *others in controls]


def _clearance(rooms: Rooms, crossings: Sequence[Crossing], corridor: Corridor) -> float:
    """How near these ways come to the face of any wall."""
    line = corridor.wall or corridor.casing
    assert line
    ways = as_lines(lines_across(rooms, crossings))
    walls = shapely.STRtree(np.concatenate([rooms.walls, rooms.less_gaps(rooms.pieces.area.boundary)]))
    _, distances = walls.query_nearest(ways, return_distance=True)
    return float(distances.min()) - _WALLS_SHARE * line.width
