"""Solving a maze, and scoring the effort that solving it takes."""

import numpy as np

from tileart.geometry.arrays import Ints, number_of, show_cell
from tileart.geometry.lattices.base import Lattice
from tileart.model.tiling import Difficulty, End, Maze
from tileart.runtime.errors import Impossible
from tileart.solvers.dead_ends import only_route
from tileart.solvers.graph import DEGREE, flood


def solved(inner: Ints, lattice: Lattice, start: End, finish: End, weave: bool = False) -> Maze:
    """The maze with its shortest route and its difficulty. `inner` holds the paths without their outer openings."""
    columns = inner.shape[1]
    first, last = (number_of(end.cell, columns) for end in (start, finish))
    found = None if weave else only_route(inner, lattice, first, last)
    if found:
        route, depths = found
        solution = np.stack(np.divmod(route, columns), axis=1)
    else:
        spread = flood(inner, lattice, np.array([first]), weave)
        if spread.distance[last] < 0:
            cause = f"no path leads from {show_cell(start.cell)} to {show_cell(finish.cell)}"
            raise Impossible(cause, "Move an end, or open a way between them.")
        route = spread.way_to(last)
        solution, depths = (
            _with_bridges(route, spread.distance[route], columns),
            _wrong_turns(inner, lattice, route, weave),
        )
    return Maze(start, finish, solution, _difficulty(inner, route, len(solution), depths))


def _with_bridges(route: Ints, distances: Ints, columns: int) -> Ints:
    """Where the route takes more than one step at once it crosses bridges: put their cells back."""
    steps = np.arange(distances[-1] + 1)
    lines = [np.interp(steps, distances, line).round() for line in np.divmod(route, columns)]
    return np.stack(lines, axis=1).astype(np.int32)


def _wrong_turns(inner: Ints, lattice: Lattice, route: Ints, weave: bool) -> Ints:
    """The depth of each. A cell off the route belongs to the wrong turn that reaches it soonest."""
    astray = flood(inner, lattice, route, weave)
    origins, deepest = astray.origins(), np.zeros(inner.size, dtype=np.int32)
    np.maximum.at(deepest, origins, astray.distance)
    turns = np.flatnonzero(deepest)
    # No one takes a turn that leads on from the finish.
    depths: Ints = deepest[turns[astray.previous[turns] != route[-1]]]
    return depths


def _difficulty(inner: Ints, route: Ints, length: int, depths: Ints) -> Difficulty:
    ways_on = DEGREE[inner.ravel()[route[:-1]]]
    ways_on[1:] -= 1
    decisions, depth = int((ways_on > 1).sum()), int(depths.sum())
    # A wrong turn is walked in and out again, except for its first cell, which the eye takes in from the route.
    effort = length + 2 * decisions + 2 * (depth - len(depths))
    return Difficulty(effort / 10, length, decisions, len(depths), depth)
