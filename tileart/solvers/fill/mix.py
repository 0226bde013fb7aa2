"""Keeping a fill a fair mix: each tile as near to its weight's share of the grid as the edges allow.

A seed must keep its layout, so a fill is laid again only if it is plainly skewed and the new one is plainly fairer.
Everything is counted in whole cells, so that every machine agrees.
"""

from math import isqrt

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.patches import lay_again, lay_in_patches
from tileart.solvers.fill.problem import FillProblem

_STIRS = 16
_NO_BOOST = 1024
_MOST_BOOST = 16
"""How many times more or less often than its weight says that a tile may be offered."""
_PARTS = 16
"""Shares are counted in these parts of a cell, so that a rare tile's is not rounded to nothing."""


def fairly_mixed(problem: FillProblem, draft: Ints, repaired: Ints, rng: Rng, deadline: Deadline) -> Ints:
    """`repaired`, or a fairer fill if it is nearly all one tile or repair has shifted it far from the `draft`'s mix."""
    found, wanted = _counts(problem, repaired), _wanted(problem)
    cells, kinds, changed = int(found.sum()) // _PARTS, int((wanted > 0).sum()), int((draft != repaired).sum())
    is_shifted = changed and _apart(found, _counts(problem, draft)) > cells // 30 + _chance(kinds, changed)
    is_swamped = 4 * found.max() > 3 * found.sum() and _apart(found, wanted) > cells // 3 + _chance(kinds, cells)
    if not (is_shifted or is_swamped):
        return repaired
    laid = lay_in_patches(problem, rng, deadline)
    fresh = stirred(problem, repaired if laid is None else laid, rng, deadline)
    gain = _apart(found, wanted) - _apart(_counts(problem, fresh), wanted)
    return fresh if gain > cells // 30 + _chance(kinds, cells) // 2 else repaired


def stirred(problem: FillProblem, fill: Ints, rng: Rng, deadline: Deadline) -> Ints:
    """The fill after many of its patches have been laid again, until nothing shows of where it was begun."""
    poses, wanted = fill.copy(), _wanted(problem) + _PARTS
    boost = np.full(len(wanted), _NO_BOOST)
    for _ in range(_STIRS):
        # A tile that fits in few places falls short of its share, so it is offered more often, and the others less.
        found = _counts(problem, poses) + _PARTS
        boost = boost * (2 * wanted + found) // (wanted + 2 * found)
        boost = np.clip(boost, _NO_BOOST // _MOST_BOOST, _NO_BOOST * _MOST_BOOST)
        weights = problem.weights * boost[problem.poses.tiles]
        lay_again(problem, poses, weights * 2**16 // weights.max() + 1, rng, deadline)
    return poses


def _counts(problem: FillProblem, poses: Ints) -> Ints:
    """How much of the grid each tile has."""
    by_pose = np.bincount(poses[poses >= 0], minlength=len(problem.poses))
    return _PARTS * np.bincount(problem.poses.tiles, by_pose).astype(np.int64)


def _wanted(problem: FillProblem) -> Ints:
    """How much of the grid each tile would have if its weight alone decided."""
    weights = np.bincount(problem.poses.tiles, problem.poses.weights).astype(np.int64)
    wanted: Ints = weights * _PARTS * int(problem.grid.inside.sum()) // max(int(weights.sum()), 1)
    return wanted


def _apart(first: Ints, second: Ints) -> int:
    """How many cells would have to change tile to turn one mix into the other."""
    return int(np.abs(first - second).sum()) // (2 * _PARTS)


def _chance(kinds: int, cells: int) -> int:
    """How far apart luck alone may put two mixes of this many kinds of tile, with a wide margin."""
    return isqrt((kinds + 2) * cells)
