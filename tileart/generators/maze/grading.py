"""Solving a maze, and scoring the effort that solving it takes."""

import numpy as np

from tileart.geometry.arrays import Ints, number_of, show_cell
from tileart.geometry.lattices.base import Lattice
from tileart.model.lessons import Lesson, Rule, Sign
from tileart.model.tiling import Difficulty, End, Maze
from tileart.runtime.errors import Impossible
from tileart.solvers.dead_ends import only_route
from tileart.solvers.graph import DEGREE, far_end_of_deck, flood, follow_path, links_as_views, sides_in
from tileart.solvers.obeying import paths_that_obey


def solve_maze(
    inner: Ints,
    lattice: Lattice,
    start: End,
    finish: End,
    weave: bool = False,
    lesson: Lesson | None = None,
    signs: tuple[Sign, ...] = (),
) -> Maze:
    """The maze with its shortest route and its difficulty. `inner` holds the paths without their outer openings.

    If its lesson is a rule, the route obeys that.
    """
    if isinstance(lesson, Rule):
        inner = paths_that_obey(lesson, signs, inner, lattice, start.cell)
    first = number_of(start.cell, lattice.columns)
    last = number_of(finish.cell, lattice.columns)
    by_filling = None if weave else only_route(inner, lattice, first, last)
    if by_filling:
        route, depths = by_filling
        cells = route
    else:
        from_start = flood(inner, lattice, np.array([first]), weave)
        if from_start.distance[last] < 0:
            cause = f"no path leads from {show_cell(start.cell)} to {show_cell(finish.cell)}"
            if isinstance(lesson, Rule):
                raise Impossible(f"{cause} by the lesson's rule", "Mend the signs.")
            raise Impossible(cause, "Move an end, or open a way between them.")
        route = from_start.way_to(last)
        depths = _depths_of_wrong_turns(inner, lattice, route, weave)
        cells = _with_bridges(route, from_start.distance[route], inner, lattice)
    solution = np.stack(np.divmod(cells, lattice.columns), axis=1)
    return Maze(start, finish, solution, _difficulty(inner, route, len(cells), depths), lesson=lesson, signs=signs)


def _with_bridges(route: Ints, distances: Ints, inner: Ints, lattice: Lattice) -> Ints:
    """The route with its bridges put back. It crosses some wherever it takes more than one step at once."""
    cells = np.empty(distances[-1] + 1, dtype=np.int32)
    cells[distances] = route
    links = links_as_views(lattice)
    sides = inner.ravel().data
    for place in np.flatnonzero(np.diff(distances) > 1).tolist():
        cell, landing = route[place : place + 2].tolist()
        here, there = distances[place : place + 2].tolist()
        for side in sides_in(sides[cell]):
            ahead, _, length = follow_path(sides, links, cell, side)
            if ahead == landing and length == there - here:
                break
        for distance in range(here + 1, there):
            link = links.stride * cell + side
            cell += links.steps[link]
            cells[distance] = cell
            side = far_end_of_deck(sides[cell], links.back[link])
    return cells


def _depths_of_wrong_turns(inner: Ints, lattice: Lattice, route: Ints, weave: bool) -> Ints:
    """How deep each wrong turn is. A cell off the route belongs to the wrong turn that reaches it soonest."""
    from_route = flood(inner, lattice, route, weave)
    deepest = np.zeros(inner.size, dtype=np.int32)
    np.maximum.at(deepest, from_route.origins(), from_route.distance)
    turns = np.flatnonzero(deepest)
    # No one takes a turn that leads on from the finish.
    depths: Ints = deepest[turns[from_route.previous[turns] != route[-1]]]
    return depths


def _difficulty(inner: Ints, route: Ints, length: int, depths: Ints) -> Difficulty:
    """The score and its parts. `length` counts the route's bridges too."""
    ways_on = DEGREE[inner.ravel()[route[:-1]]]
    ways_on[1:] -= 1  # the way in
    decisions = int((ways_on > 1).sum())
    depth = int(depths.sum())
    # A wrong turn is walked in and out again, except for its first cell, which the eye takes in from the route.
    effort = length + 2 * decisions + 2 * (depth - len(depths))
    return Difficulty(effort / 10, length, decisions, len(depths), depth)
