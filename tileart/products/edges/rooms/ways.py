"""The ways through a maze's rooms, from door to door, and its route along them. Lengths are in tiles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, number_of
from tileart.geometry.paths import Path
from tileart.geometry.pieces import Geometries
from tileart.geometry.rooms import Rooms
from tileart.geometry.shapes import xy
from tileart.model.tiling import Maze, Tiling
from tileart.products.route import crossings_of, join_stretches, line_in_cell
from tileart.styles.base import Corridor
from tileart.styles.bridges import cut_line, upper_sides
from tileart.styles.courses import BEND

_PULL = 0.65
"""How far a way's handles lie from its doors, as a share of the distance to the hub."""
_TOLERANCE = 0.003
_THINNEST_ROUTE = 0.1
_GAP_BESIDE_A_DECK = 0.18
_WALLS_SHARE = 0.85
"""How much of a wall's thickness stands on one side of its line, at most. The outer wall is the thickest."""
_CASINGS_SHARE = 2.0
"""The same for a path's outline, which stands off from where a wall would be."""

Crossing = tuple[Cell, int | None, int | None]
"""A room, and the sides by which a way enters and leaves it. None stands for its hub."""


def way_across(rooms: Rooms, tiling: Tiling, crossing: Crossing) -> Path:
    """The line of a crossing: its usual course in a whole cell, and otherwise a curve that bends towards the hub."""
    cell, first, last = crossing
    lattice = tiling.geometry
    is_entrance = any((cell, side) in rooms.entrances for side in (first, last))
    if not is_entrance and not rooms.pieces.is_cut[number_of(cell, lattice.columns)]:
        is_fork = int(tiling.path_sides[cell]).bit_count() > 2 and not tiling.weave
        return lattice.path_at(cell, line_in_cell(lattice.shape_at(cell), first, last, BEND, is_fork))
    (start, heading), (hub, _), (end, arriving) = (rooms.doorstep(cell, side) for side in (first, None, last))
    handles = start + _PULL * abs(hub - start) * heading, end + _PULL * abs(hub - end) * arriving
    return ("M", (xy(start),)), ("C", (*map(xy, handles), xy(end)))


def lines_across(rooms: Rooms, tiling: Tiling, crossings: Sequence[Crossing]) -> Geometries:
    """The ways of these crossings, as Shapely's lines."""
    ways = (paths.flatten(way_across(rooms, tiling, crossing), _TOLERANCE) for crossing in crossings)
    return np.array([shapely.LineString(way) for way in ways], dtype=object)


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
    ways = [way_across(rooms, tiling, crossing) for crossing in crossings]
    for crossing, line in zip(crossings, ways, strict=True):
        cell, first, _ = crossing
        deck = deck_in.get(cell)
        if deck and first not in deck[1:]:
            above = way_across(rooms, tiling, deck)
            lines += paths.subpaths(cut_line(line, 0, above, corridor.width / 2 + _GAP_BESIDE_A_DECK))
        else:
            lines.append(line)
    if not maze.reveals:  # whose picture matters more
        clearance = _clearance(rooms, ways, corridor)
        paint = replace(paint, width=min(paint.width, max(2 * clearance, _THINNEST_ROUTE)))
    return join_stretches(lines, paint)


def _clearance(rooms: Rooms, ways: list[Path], corridor: Corridor) -> float:
    """How near these ways come to the face of any wall."""
    line = corridor.wall or corridor.casing
    assert line
    route = shapely.LineString([point for way in ways for point in paths.flatten(way, 3 * _TOLERANCE)])
    shapely.prepare(route)
    walls = np.concatenate([rooms.walls, rooms.less_gaps(rooms.pieces.area.boundary)])
    distance = shapely.distance(route, shapely.multilinestrings(walls))
    return float(distance) - (_WALLS_SHARE if corridor.wall else _CASINGS_SHARE) * line.width
