"""Checking a maze's solution: that it can be walked from the start to the finish, and that no way is shorter."""

from collections import deque

import numpy as np

from tileart.checker.lessons import check_lesson
from tileart.checker.meetings import Meetings
from tileart.checker.paths import deck_of
from tileart.geometry.arrays import Ints, show_cell
from tileart.model.tiling import PATHS_OF_A_BRIDGE, Maze, Tiling
from tileart.runtime.errors import CheckFailed


def check_route(tiling: Tiling, maze: Maze, meetings: Meetings) -> None:
    """Raise `CheckFailed` unless the maze's solution is its shortest route, or the one that obeys its rule."""
    if tuple(maze.solution[0]) != maze.start.cell or tuple(maze.solution[-1]) != maze.finish.cell:
        raise CheckFailed("the solution does not run from the start to the finish")
    rows, columns = maze.solution.T
    route = (rows * tiling.columns + columns).astype(np.int32)
    is_off_the_grid = maze.solution.min() < 0 or rows.max() >= tiling.rows or columns.max() >= tiling.columns
    if is_off_the_grid or tiling.tiles.take(route).min() < 0:
        raise CheckFailed("the solution leaves the shape")

    is_passable = _open_sides_towards(tiling, meetings, route[:-1], route[1:]) > 0
    if not is_passable.all():
        raise CheckFailed(f"the solution crosses a wall after {show_cell(tuple(maze.solution[is_passable.argmin()]))}")
    if tiling.weave:
        _check_bridges(tiling, meetings, route)
    if maze.lesson:
        check_lesson(tiling, maze, maze.lesson, meetings)
    if maze.has_rule:
        return
    if "no loops" in tiling.claims:
        # In a tree, a route that never doubles back is the only one.
        is_shortest = not (route[2:] == route[:-2]).any()
    else:
        is_shortest = _fewest_steps(tiling, meetings, int(route[0]), int(route[-1])) == len(route) - 1
    if not is_shortest:
        raise CheckFailed("the solution is not the shortest route")


def _open_sides_towards(tiling: Tiling, meetings: Meetings, cells: Ints, others: Ints) -> Ints:
    """For each of these numbered cells, the open side that leads to the other one, as a bit, or else 0."""
    open_sides = tiling.path_sides.take(cells)
    towards = np.zeros_like(open_sides)
    for side, beyond in enumerate(meetings.beyond(cells)):
        towards |= (beyond == others).astype(towards.dtype) << side
    return towards & open_sides


def _check_bridges(tiling: Tiling, meetings: Meetings, route: Ints) -> None:
    """The route must leave each bridge by the far end of the deck that it came in on."""
    cells = route[1:-1]
    open_sides = tiling.path_sides.take(cells)
    way_in = _open_sides_towards(tiling, meetings, cells, route[:-2])
    way_out = _open_sides_towards(tiling, meetings, cells, route[2:])
    # The bits below a single bit are as many as its side's number.
    deck_in, deck_out = (deck_of(open_sides, np.bitwise_count(way - 1).astype(int)) for way in (way_in, way_out))
    is_bridge = np.bitwise_count(open_sides) == PATHS_OF_A_BRIDGE
    if (is_bridge & ((deck_in != deck_out) | (way_in == way_out))).any():
        raise CheckFailed("the solution turns on a bridge")


def _fewest_steps(tiling: Tiling, meetings: Meetings, start: int, finish: int) -> int | None:
    """The length of the shortest way between two numbered cells, by a breadth-first search."""
    every_cell = np.arange(tiling.tiles.size, dtype=np.int32)
    beyond = [np.ascontiguousarray(table).data for table in meetings.beyond(every_cell)]
    open_sides = np.ascontiguousarray(tiling.path_sides).ravel().data
    sides_in = {
        bits: [side for side in range(len(beyond)) if bits >> side & 1] for bits in np.unique(open_sides).tolist()
    }
    # On a bridge it matters which cell the walker came from. Elsewhere that is -1.
    waiting = deque([(start, -1, 0)])
    seen = {(start, -1)}
    while waiting:
        cell, came_from, steps = waiting.popleft()
        if cell == finish:
            return steps
        neighbours = [beyond[side][cell] for side in sides_in[open_sides[cell]]]
        if came_from >= 0:
            neighbours = [neighbours[neighbours.index(came_from) - 2]]
        for other in neighbours:
            if other < 0:
                continue
            is_bridge = tiling.weave and len(sides_in[open_sides[other]]) == PATHS_OF_A_BRIDGE
            place = other, cell if is_bridge else -1
            if place not in seen:
                seen.add(place)
                waiting.append((*place, steps + 1))
    return None
