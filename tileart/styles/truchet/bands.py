"""Truchet tiles for a cell of any shape, whose edges say nothing.

A band crosses the middle of every side, so any two tiles meet. Within a cell the bands are joined in pairs at random,
in such a way that none cross. If there is an odd number of them, three form a fork.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import as_points
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape, xy
from tileart.runtime.randomness import Rng
from tileart.styles.bridges import distances_to
from tileart.styles.courses import TRUE_ARC, Ends, course, each_with_next, overshoot_in, smooth_join
from tileart.styles.sectors import is_sector

VARIANTS = 24
_WIDTH = 0.3
"""As a share of the lattice's `passage`."""
_LEAST_PITCH = 1.45
"""Two bands whose middles are nearer than so many widths would seem to touch."""
_TRIES = 6
_Group = tuple[int, ...]
"""The sides whose bands are joined."""


def band_width(shape: CellShape) -> float:
    """How wide the bands are on this shape's lattice."""
    return _WIDTH * shape.passage


def middle_lines(shape: CellShape, group: Sequence[int], run_on: bool = True) -> list[Path]:
    """The middle of a pair's band, or the rims of a fork."""
    pairs = each_with_next(group) if len(group) > 2 else [(group[0], group[1])]
    if is_sector(shape):
        return [_across_a_sector(shape, *pair, run_on) for pair in pairs]
    return [course(shape, *pair, run_on=run_on, bend=TRUE_ARC, in_fork=len(group) > 3) for pair in pairs]


def _across_a_sector(shape: CellShape, first: int, last: int, run_on: bool) -> Path:
    """One free curve. A round grid's usual courses all keep to the ring, where two bands would run into each other."""
    ends = Ends(shape.middle(first), -shape.outward(first), shape.middle(last), shape.outward(last))
    overshoot = overshoot_in(shape) if run_on else 0
    before = paths.polyline(xy(ends.start - ends.heading * overshoot))
    after = paths.polyline(xy(ends.end + ends.leaving * overshoot))
    return paths.join(before, smooth_join(ends), after)


@lru_cache(maxsize=4096)
def groups_of_sides(shape: CellShape, variant: int) -> list[_Group]:
    """Which of a cell's bands are joined, in one of its variants.

    The first variant must be as symmetric as its cell, so it joins them all. So does a cell with no room to part them.
    """
    everything = [shape.real_sides]
    if variant == 0:
        return everything
    rng = Rng(variant)
    for _ in range(_TRIES):
        start = rng.choice(range(len(shape.real_sides)))
        groups = _pair_off(shape.real_sides[start:] + shape.real_sides[:start], rng)
        if not _any_touch(shape, groups):
            return groups
    return everything


def _pair_off(sides: tuple[int, ...], rng: Rng) -> list[_Group]:
    """Join these sides so that no bands cross. The first takes a partner that leaves an even number between them."""
    if len(sides) <= 3:
        return [sides] if sides else []
    last_partner = len(sides) - 4 if len(sides) % 2 else len(sides) - 1  # an odd number leaves three for the fork
    partner = rng.choice(range(1, last_partner + 1, 2))
    return [(sides[0], sides[partner]), *_pair_off(sides[1:partner], rng), *_pair_off(sides[partner + 1 :], rng)]


def _any_touch(shape: CellShape, groups: list[_Group]) -> bool:
    for group, other_group in combinations(groups, 2):
        points = [point for line in middle_lines(shape, group) for point in paths.flatten(line, 1e-3)]
        other_lines = sum(middle_lines(shape, other_group), ())
        if distances_to(as_points(np.array(points)), other_lines, 1e-3).min() < _LEAST_PITCH * band_width(shape):
            return True
    return False
