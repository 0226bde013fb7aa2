"""One pass over the grid from the top left, which lays a draft.

Each cell takes a weighted pick among the poses of its domain that match the most of the neighbours laid so far. Cells
are taken in *waves*, whose members do not touch each other, so that a whole wave is laid in a few array operations.
"""

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.problem import FillProblem

_WAVES_BETWEEN_CHECKS = 256


def sweep(problem: FillProblem, rng: Rng, deadline: Deadline) -> Ints:
    """A pose for each cell, and -1 outside the shape. Some edges may not match."""
    grid = problem.grid
    lattice = grid.geometry
    inside = grid.inside.ravel()
    codes = problem.poses.codes
    weights = problem.weights
    sides = range(lattice.sides) if grid.wraps or not lattice.kind.entry_sides else lattice.kind.entry_sides

    # Each table has one entry more, which -1 picks. So a missing or unlaid neighbour wants a code that suits all.
    poses = np.full(inside.size + 1, -1, dtype=np.int32)
    facing = np.vstack([problem.poses.facing, np.full(lattice.sides, -1)])
    every_pose = np.ones((1, len(codes)), dtype=np.int8)
    every_code = np.arange(len(problem.poses.edges))[:, None]
    poses_with_code = {side: np.vstack([every_code == codes[:, side], every_pose]) for side in sides}

    for number, (rows, columns) in enumerate(lattice.waves(), start=1):
        if number % _WAVES_BETWEEN_CHECKS == 0:
            deadline.check("filling the grid")
        cells = rows * grid.columns + columns
        cells = cells[inside[cells]]
        # `take` gathers short rows several times faster than indexing does.
        poses_beside = poses.take(problem.neighbours.take(cells, axis=0))
        wanted_codes = facing[poses_beside, problem.back[cells]]
        scores = np.ones((len(cells), len(codes)), dtype=np.int8)
        for side in sides:
            scores += poses_with_code[side].take(wanted_codes[:, side], axis=0)
        scores *= problem.domains.take(problem.domain_of[cells], axis=0)
        is_best = scores == scores.max(axis=1, keepdims=True)
        poses[cells] = rng.weighted_choices(is_best * weights)
    return poses[:-1]
