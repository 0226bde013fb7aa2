"""Keeping a fill a fair mix: each tile as near to its weight's share of the grid as the edges allow.

A seed must keep its layout, so a fill is laid again only if it is plainly skewed and the new one is plainly fairer.
A *mix* is how much of the grid each tile has. It is counted in whole numbers, so that every machine agrees.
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
_GREATEST_WEIGHT = 2**16
_PARTS = 16
"""Shares are counted in these parts of a cell, so that a rare tile's is not rounded to nothing."""


def keep_mix_fair(problem: FillProblem, draft: Ints, repaired: Ints, rng: Rng, deadline: Deadline) -> Ints:
    """`repaired`, or a fairer fill if it is nearly all one tile or repair has shifted it far from the `draft`'s mix."""
    mix = _mix_of(problem, repaired)
    fair_mix = _fair_mix(problem)
    cells = int(mix.sum()) // _PARTS
    tiles = int((fair_mix > 0).sum())
    changed_cells = int((draft != repaired).sum())
    noticeable = cells // 30

    is_shifted = changed_cells and _distance(mix, _mix_of(problem, draft)) > noticeable + _luck(tiles, changed_cells)
    is_mostly_one_tile = 4 * mix.max() > 3 * mix.sum()
    is_swamped = is_mostly_one_tile and _distance(mix, fair_mix) > cells // 3 + _luck(tiles, cells)
    if not (is_shifted or is_swamped):
        return repaired

    in_patches = lay_in_patches(problem, rng, deadline)
    fresh = stir(problem, repaired if in_patches is None else in_patches, rng, deadline)
    gain = _distance(mix, fair_mix) - _distance(_mix_of(problem, fresh), fair_mix)
    return fresh if gain > noticeable + _luck(tiles, cells) // 2 else repaired


def stir(problem: FillProblem, fill: Ints, rng: Rng, deadline: Deadline) -> Ints:
    """The fill after many of its patches have been laid again, until nothing shows of where it was begun."""
    poses = fill.copy()
    fair_mix = _fair_mix(problem) + _PARTS  # one cell more, so that no share is nothing
    boost = np.full(len(fair_mix), _NO_BOOST)
    for _ in range(_STIRS):
        # A tile that fits in few places falls short of its share, so it is offered more often, and the others less.
        mix = _mix_of(problem, poses) + _PARTS
        boost = boost * (2 * fair_mix + mix) // (fair_mix + 2 * mix)
        boost = np.clip(boost, _NO_BOOST // _MOST_BOOST, _NO_BOOST * _MOST_BOOST)
        weights = problem.weights * boost[problem.poses.tiles]
        lay_again(problem, poses, weights * _GREATEST_WEIGHT // weights.max() + 1, rng, deadline)
    return poses


def _mix_of(problem: FillProblem, poses: Ints) -> Ints:
    by_pose = np.bincount(poses[poses >= 0], minlength=len(problem.poses))
    return _PARTS * np.bincount(problem.poses.tiles, by_pose).astype(np.int64)


def _fair_mix(problem: FillProblem) -> Ints:
    """The mix that there would be if the weights alone decided."""
    weights = np.bincount(problem.poses.tiles, problem.poses.weights).astype(np.int64)
    whole = _PARTS * int(problem.grid.inside.sum())
    return np.asarray(weights * whole // max(int(weights.sum()), 1))


def _distance(first: Ints, second: Ints) -> int:
    """How many cells would have to change tile to turn one mix into the other."""
    return int(np.abs(first - second).sum()) // (2 * _PARTS)


def _luck(tiles: int, cells: int) -> int:
    """How far apart luck alone may put two mixes of so many tiles, with a wide margin."""
    return isqrt((tiles + 2) * cells)
