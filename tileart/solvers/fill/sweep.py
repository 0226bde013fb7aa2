"""One pass over the grid from the top left, a diagonal at a time, since a diagonal's cells do not touch."""

from collections.abc import Iterator

import numpy as np

from tileart.feedback import Deadline
from tileart.grid import NORTH, SIDES, WEST, Ints, opposite
from tileart.randomness import Rng
from tileart.solvers.fill.problem import Problem


def diagonals(rows: int, columns: int) -> Iterator[tuple[Ints, Ints]]:
    """The rows and columns of each diagonal's cells."""
    for diagonal in range(rows + columns - 1):
        along = np.arange(max(0, diagonal - columns + 1), min(rows, diagonal + 1))
        yield along, diagonal - along


def sweep(problem: Problem, rng: Rng, deadline: Deadline) -> Ints:
    """A weighted pick for each cell among the poses that best fit the neighbours laid so far."""
    grid, codes, weights = problem.grid, problem.poses.codes, problem.weights
    inside = grid.inside.ravel()
    sides = SIDES if grid.border == "wrap" else (NORTH, WEST)
    # fits[side][neighbour's pose] marks the poses that suit it. The last row, which -1 picks, suits all.
    anything = np.ones((1, len(codes)), dtype=np.int8)
    fits = {side: np.vstack([codes[:, opposite(side), None] == codes[:, side], anything]) for side in sides}
    poses = np.full(inside.size + 1, -1, dtype=np.int32)
    for number, (rows, columns) in enumerate(diagonals(grid.rows, grid.columns)):
        if number % 256 == 255:
            deadline.check("filling the grid")
        cells = rows * grid.columns + columns
        cells = cells[inside[cells]]
        around = poses[problem.neighbours[cells]]
        score = sum((fits[side][around[:, side]] for side in sides), anything)
        score = score * problem.domains[problem.domain_of[cells]]
        poses[cells] = rng.weighted((score == score.max(axis=1, keepdims=True)) * weights)
    return poses[:-1]
