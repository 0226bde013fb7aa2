"""Weighted random fill. Each stage is more thorough, and slower, than the last.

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
from tileart.solvers.fill.counting import refute_by_counting
from tileart.solvers.fill.mend import mend
from tileart.solvers.fill.mix import fairly_mixed, stirred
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
    refute_by_counting(problem)
    poses = sweep(problem, rng, deadline) if draft is None else problem.nearest_allowed(draft.ravel(), rng)
    swept, shape = poses.copy(), problem.grid.inside.shape
    mend(problem, poses, rng, deadline)
    if not settle_in_windows(problem, poses, deadline):
        for lay in (lay_in_patches, _repeat_a_small_fill) if _is_slow_by_sat(problem) else ():
            if (laid := lay(problem, rng, deadline)) is not None:
                return stirred(problem, laid, rng, deadline).reshape(shape)
        settle_all(problem, poses, deadline)
    return (fairly_mixed(problem, swept, poses, rng, deadline) if draft is None else poses).reshape(shape)


def _is_slow_by_sat(problem: FillProblem) -> bool:
    choices = len(problem.poses) * int(problem.grid.inside.sum())
    return choices > (_MOST_RICH_CHOICES if len(problem.poses) > _MOST_PLAIN_POSES else MOST_VARIABLES)


def _repeat_a_small_fill(problem: FillProblem, rng: Rng, deadline: Deadline) -> Ints | None:
    """A wrapped fill of a few cells, repeated. It is dull, but it gives patches something sound to be laid into."""
    grid = problem.grid
    steps = grid.geometry.kind.wrap_step
    for side in range(max(steps), _LARGEST_REPEAT + 1, max(steps)) if steps else ():
        with suppress(Impossible):
            small = fill_problem(Grid(np.ones((side, side), dtype=bool), "wrap", lattice=grid.lattice), problem.poses)
            settle_all(small, repeat := sweep(small, rng, deadline), deadline)
            rows, columns = np.indices(grid.inside.shape) % side
            poses: Ints = np.where(grid.inside, repeat[rows * side + columns], -1).ravel()
            if problem.domains[problem.domain_of, poses][poses >= 0].all() and not problem.mismatches(poses).any():
                return poses
    return None
