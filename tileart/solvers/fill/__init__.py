"""Weighted random fill: a pose for every cell, such that all edges match. A *pose* is a tile that lies some way round.

Each stage is more thorough, and slower, than the last.

1. Propagation and counting rule out what they can (`problem`, `counting`).
2. One sweep lays every cell, leaving a few edges that do not match (`sweep`).
3. Each mismatch is pushed along a chain of tiles until it cancels or leaves the grid (`mend`).
4. SAT settles the rest, in growing windows and at last over the whole grid (`settle`).
5. Those repairs know nothing of weights. If they have spoilt the mix, the grid is laid in weighted patches instead
   (`mix`, `patches`). Patches also go first where a rich set would need SAT over a large grid.
"""

from contextlib import suppress

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.model.grid import Grid
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.counting import refute_by_counting, refute_by_matching
from tileart.solvers.fill.mend import mend
from tileart.solvers.fill.mix import keep_mix_fair, stir
from tileart.solvers.fill.patches import lay_in_patches
from tileart.solvers.fill.problem import FillProblem, fill_problem
from tileart.solvers.fill.settle import MOST_VARIABLES, settle_all, settle_in_windows
from tileart.solvers.fill.sweep import sweep

# SAT over a whole grid ignores a rich set's weights, so on a large one it is not worth the wait.
_MOST_PLAIN_POSES = 16
_MOST_RICH_CHOICES = 50_000
_LARGEST_REPEAT = 6


def fill(problem: FillProblem, rng: Rng, deadline: Deadline, draft: Ints | None = None) -> Ints:
    """A pose for each cell, and -1 outside the shape. A `draft` is changed as little as it can be."""
    shape = problem.grid.inside.shape
    refute_by_counting(problem)
    poses = sweep(problem, rng, deadline) if draft is None else problem.nearest_allowed(draft.ravel(), rng)
    unrepaired = poses.copy()
    is_mended = mend(problem, poses, rng, deadline)
    if not is_mended:
        refute_by_matching(problem, poses)
    if not settle_in_windows(problem, poses, deadline):
        without_sat = _lay_without_sat(problem, rng, deadline) if _is_slow_by_sat(problem) else None
        if without_sat is not None:
            return stir(problem, without_sat, rng, deadline).reshape(shape)
        settle_all(problem, poses, deadline)
    if draft is None:
        poses = keep_mix_fair(problem, unrepaired, poses, rng, deadline)
    return poses.reshape(shape)


def _is_slow_by_sat(problem: FillProblem) -> bool:
    choices = len(problem.poses) * int(problem.grid.inside.sum())
    is_rich = len(problem.poses) > _MOST_PLAIN_POSES
    return choices > (_MOST_RICH_CHOICES if is_rich else MOST_VARIABLES)


def _lay_without_sat(problem: FillProblem, rng: Rng, deadline: Deadline) -> Ints | None:
    in_patches = lay_in_patches(problem, rng, deadline)
    return _repeat_a_small_fill(problem, rng, deadline) if in_patches is None else in_patches


def _repeat_a_small_fill(problem: FillProblem, rng: Rng, deadline: Deadline) -> Ints | None:
    """A wrapped fill of a few cells, repeated. It is dull, but it gives patches something sound to be laid into."""
    grid = problem.grid
    if not grid.geometry.kind.wrap_step:
        return None
    step = int(np.lcm(*grid.geometry.kind.wrap_step))
    for side in range(step, _LARGEST_REPEAT + 1, step):
        with suppress(Impossible):
            small_grid = Grid(np.ones((side, side), dtype=bool), "wrap", lattice=grid.lattice)
            small_problem = fill_problem(small_grid, problem.poses)
            repeat = sweep(small_problem, rng, deadline)
            settle_all(small_problem, repeat, deadline)

            rows, columns = np.indices(grid.inside.shape) % side
            poses: Ints = np.where(grid.inside, repeat[rows * side + columns], -1).ravel()
            is_allowed = problem.domains[problem.domain_of, poses]
            if is_allowed[poses >= 0].all() and not problem.mismatches(poses).any():
                return poses
    return None
