"""Weighted random fill. Each stage is more thorough, and slower, than the last; none starts again from nothing.

1. Propagation and counting rule out what they can (`problem`, `counting`).
2. One sweep lays every cell, leaving a few edges that do not match (`sweep`).
3. Each mismatch is pushed along a chain of tiles until it cancels or leaves the grid (`mend`).
4. SAT settles the rest, in growing windows and at last over the whole grid (`settle`).
"""

from tileart.feedback import Deadline
from tileart.grid import Ints
from tileart.randomness import Rng
from tileart.solvers.fill.counting import refute_by_counting
from tileart.solvers.fill.mend import mend
from tileart.solvers.fill.problem import Problem
from tileart.solvers.fill.settle import settle
from tileart.solvers.fill.sweep import sweep


def fill(problem: Problem, rng: Rng, deadline: Deadline, draft: Ints | None = None) -> Ints:
    """A pose for each cell, and -1 outside the shape. A `draft` is changed as little as it can be."""
    refute_by_counting(problem)
    poses = sweep(problem, rng, deadline) if draft is None else problem.nearest_allowed(draft.ravel(), rng)
    mend(problem, poses, rng, deadline)
    settle(problem, poses, deadline)
    return poses.reshape(problem.grid.inside.shape)
