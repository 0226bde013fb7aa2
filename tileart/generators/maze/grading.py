"""Solving a maze, and scoring the effort that solving it takes."""

import numpy as np

from tileart.errors import Impossible
from tileart.grid import Ints, show_cell
from tileart.solvers.graph import DEGREE, flood, number_of
from tileart.tiling import Difficulty, End, Maze


def solved(inner: Ints, start: End, finish: End, weave: bool = False) -> Maze:
    """The maze with its shortest route and its difficulty. `inner` holds the paths without their outer openings."""
    columns = inner.shape[1]
    first, last = (number_of(end.cell, columns) for end in (start, finish))
    spread = flood(inner, np.array([first]), weave)
    if spread.distance[last] < 0:
        cause = f"no path leads from {show_cell(start.cell)} to {show_cell(finish.cell)}"
        raise Impossible(cause, "Move an end, or open a way between them.")
    route = spread.way_to(last)
    # Where the route takes more than one step at once it crosses bridges: put their cells back.
    reached, steps = spread.distance[route], np.arange(spread.distance[last] + 1)
    solution = np.stack([np.interp(steps, reached, line).round() for line in np.divmod(route, columns)], axis=1)
    return Maze(start, finish, solution.astype(np.int32), _difficulty(inner, route, len(solution), weave))


def _difficulty(inner: Ints, route: Ints, length: int, weave: bool) -> Difficulty:
    ways_on = DEGREE[inner.ravel()[route[:-1]]].astype(np.int32)
    ways_on[1:] -= 1
    decisions = int((ways_on > 1).sum())

    # Each cell off the route belongs to the wrong turn that reaches it soonest.
    astray = flood(inner, route, weave)
    origins, deepest = astray.origins(), np.zeros(inner.size, dtype=np.int32)
    np.maximum.at(deepest, origins[astray.order], astray.distance[astray.order])
    turns = np.flatnonzero(deepest)
    # No one takes a turn that leads on from the finish.
    depths = deepest[turns[astray.previous[turns] != route[-1]]]
    depth = int(depths.sum())
    # A wrong turn is walked in and out again, except for its first cell, which the eye takes in from the route.
    effort = length + 2 * decisions + 2 * (depth - len(depths))
    return Difficulty(effort / 10, length, decisions, len(depths), depth)
