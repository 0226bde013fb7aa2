"""One pass over the grid from the top left, in waves of cells that do not touch each other."""

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.problem import FillProblem


def sweep(problem: FillProblem, rng: Rng, deadline: Deadline) -> Ints:
    """A weighted pick for each cell among the poses that best fit the neighbours laid so far."""
    grid, codes, weights = problem.grid, problem.poses.codes, problem.weights
    inside, lattice = grid.inside.ravel(), grid.geometry
    sides = range(lattice.sides) if grid.wraps or not lattice.kind.entry_sides else lattice.kind.entry_sides
    # fits[side][code] marks the poses that have that code there. The last row, which -1 picks, suits all.
    anything = np.ones((1, len(codes)), dtype=np.int8)
    every_code = np.arange(len(problem.poses.edges))[:, None]
    fits = {side: np.vstack([every_code == codes[:, side], anything]) for side in sides}
    facing = np.vstack([problem.poses.facing, np.full(lattice.sides, -1)])
    neighbours, back = problem.neighbours, problem.back
    poses = np.full(inside.size + 1, -1, dtype=np.int32)
    for number, (rows, columns) in enumerate(lattice.waves()):
        if number % 256 == 255:
            deadline.check("filling the grid")
        cells = rows * grid.columns + columns
        cells = cells[inside[cells]]
        wanted = facing[poses[neighbours[cells]], back[cells]]
        score = sum((fits[side][wanted[:, side]] for side in sides), anything)
        score = score * problem.domains[problem.domain_of[cells]]
        poses[cells] = rng.weighted_choices((score == score.max(axis=1, keepdims=True)) * weights)
    return poses[:-1]
