"""A symmetric fill. One cell of each orbit is filled and copied round, and SAT closes the seams that turning leaves."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tileart.geometry.arrays import Bools, Cell, Ints, number_of, show_cell
from tileart.geometry.shapes import Move
from tileart.model.grid import Grid
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.fill import fill
from tileart.solvers.fill.counting import refute_by_counting
from tileart.solvers.fill.mix import fairly_mixed
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import FillProblem
from tileart.solvers.fill.settle import settle_all, settle_in_windows
from tileart.solvers.graph import DEGREE


def symmetric_pins(grid: Grid, orbits: Orbits, usable: Bools, pins: Mapping[Cell, Bools]) -> dict[Cell, Bools]:
    """The pins and their images, and for each cell on an axis the poses that are their own image there."""
    allowed: dict[int, Bools] = {}
    for cell, poses in pins.items():
        for move, image in enumerate(orbits.cells[:, number := number_of(cell, grid.columns)].tolist()):
            images = orbits.poses[orbits.own(move, number)]
            allowed[image] = allowed.get(image, True) & np.isin(np.arange(len(usable)), images[poses])
            if not allowed[image].any():
                raise Impossible(
                    f"the pin at {show_cell(cell)} is not symmetric: its image disagrees with a pin, or is no tile",
                    "Pin only one of the cells that the symmetry pairs, and the others follow.",
                )
    pinned = set(allowed)
    for move, cells in enumerate(orbits.cells[1:], start=1):
        for fixed in np.flatnonzero((cells == np.arange(len(cells))) & grid.inside.ravel()).tolist():
            images = orbits.poses[orbits.own(move, fixed)]
            allowed[fixed] = allowed.get(fixed, usable) & (images == np.arange(len(images)))
            if not allowed[fixed].any():
                raise Impossible(
                    f"cell {show_cell(divmod(fixed, grid.columns))} is its own image, so its tile must be symmetric, "
                    f"and {'the pinned tile is not' if fixed in pinned else 'none of these tiles is'}",
                    "Move the pin." if fixed in pinned else "Make the columns and rows even, or allow more tiles.",
                )
    return {divmod(cell, grid.columns): poses for cell, poses in allowed.items()}


def with_few_crossings(grid: Grid, orbits: Orbits, usable: Bools, rng: Rng) -> dict[Cell, Bools]:
    """Wang ids for the cells beside the mirrors, so that paths cross each in just two places, as one loop must."""
    count = grid.geometry.sides
    neighbours, allowed = grid.neighbours().ravel(), dict[Cell, Bools]()
    mirrors = [number for number, move in enumerate(orbits.moves) if move.mirror]
    for number in mirrors:
        crossings = np.flatnonzero(neighbours == orbits.cells[number].repeat(count))
        names = orbits.sides[:, crossings].min(axis=0)
        choices = np.unique(names)
        gates = choices[rng.order(len(choices))[: 2 // len(mirrors)]]
        for edge, is_gate in zip(crossings.tolist(), np.isin(names, gates), strict=True):
            cell = divmod(edge // count, grid.columns)
            allowed[cell] = allowed.get(cell, usable) & (np.arange(2**count) >> edge % count & 1 == is_gate)
    return allowed


def refute_one_line(problem: FillProblem, orbits: Orbits) -> None:
    """Wang ids that must join into one piece, with no blanks or branches, make one line through every cell."""
    inside = problem.grid.inside.ravel()
    used = np.flatnonzero(problem.domains[np.unique(problem.domain_of[inside])].any(axis=0))
    if not used.size or 0 in used or DEGREE[used].max() > 2:
        return
    remedy = "Allow tiles that branch, or choose another size or symmetry."
    for move, cells in zip(orbits.moves, orbits.cells, strict=True):
        if move.mirror and 2 < ((cells == np.arange(len(cells))) & inside).sum() < inside.sum():
            raise Impossible(
                "a mirrored line meets its mirror twice at most, and more cells than that lie on it", remedy
            )
        # A quarter turn swaps a checkerboard's colours, so a quarter of the loop is an odd number of steps.
        is_quarter_turn = move == Move(False, 1) and orbits.lattice.kind.turns == 4
        swaps_colours = is_quarter_turn and problem.grid.columns % 2 == 0 and not problem.grid.wraps
        if swaps_colours and inside.sum() % 8 == 0:
            cause = (
                "one loop with a quarter turn needs an odd number of cells in each quarter, as at 6, 10 or 14 a side"
            )
            raise Impossible(cause, remedy)


def fill_symmetric(problem: FillProblem, orbits: Orbits, rng: Rng, deadline: Deadline) -> Ints:
    """Like `fill`, for a problem that was set with `symmetric_pins`."""
    refute_by_counting(problem)
    inside = problem.grid.inside
    part = replace(problem.grid, inside=inside & (orbits.leader == np.arange(inside.size)).reshape(inside.shape))
    leaders = replace(problem, grid=part, neighbours=part.neighbours())
    try:
        draft = fill(leaders, rng, deadline).ravel()
        poses = orbits.unfolded(draft)
        if not settle_in_windows(problem, poses, deadline, orbits):
            settle_all(problem, poses, deadline, orbits)
    except Impossible:
        remedy = "Add or remove a row or a column, open the border, allow more tiles, or choose another symmetry."
        raise Impossible("these tiles cannot fill this grid with this symmetry", remedy) from None
    led = np.where(part.inside.ravel(), poses, -1)
    seams = (problem.neighbours >= 0) & (leaders.neighbours < 0) & part.inside.reshape(-1, 1)
    return orbits.unfolded(fairly_mixed(leaders.keeping(led, seams), draft, led, rng, deadline)).reshape(inside.shape)
