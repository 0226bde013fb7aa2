"""A warp: a smooth bending of the plane, which takes a grid's outer cells to its true outline. Lengths are in tiles.

Some points are *pinned*: each is to move by a given shift. Round each pin lies a smooth bump, which dies away to
nothing within a few cells. The warp moves a point by the sum of the bumps there, and their heights are solved for so
that the pins land where they should (radial basis functions, with Wendland's bump). So cells far from the outline do
not move at all, lines stay smooth, and symmetric pins give a symmetric warp.

`pinning.py` chooses the pins.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Ints, Points

Numbers = NDArray[np.float64]

_BUMP_RADIUS = 3.6
_POINTS_AT_ONCE = 50_000
_MOST_ROUNDS = 400
_CLOSE_ENOUGH = 1e-7
"""Solving stops when no pin is further than this from its place."""
_ROW_LENGTH = 1 << 32
"""The key of a bucket is its row times this, plus its column."""


class Pairs(NamedTuple):
    """Each point and other point that are near together, by their numbers, and the step from the other to the point."""

    points: Ints
    others: Ints
    steps: Points
    point_count: int

    def sum_by_point(self, values: NDArray[Any]) -> Points:
        """For each point, the sum of a value over its pairs."""
        real = np.bincount(self.points, values.real, self.point_count)
        imaginary = np.bincount(self.points, values.imag, self.point_count)
        return np.asarray(real + 1j * imaginary)


def pairs_within(points: Points, others: Points, distance: float) -> Pairs:
    """All pairs of a point and another that are nearer than this. The others are sorted into buckets that wide."""

    def keys_of(places: Points) -> Ints:
        rows = np.floor(places.imag / distance).astype(np.int64)
        return np.asarray(rows * _ROW_LENGTH + np.floor(places.real / distance).astype(np.int64))

    order = np.argsort(keys_of(others))
    sorted_keys = keys_of(others)[order]
    # The three buckets beside a point in one row are one run of the sorted keys.
    middles = np.add.outer(keys_of(points), [-_ROW_LENGTH, 0, _ROW_LENGTH]).ravel()
    firsts = np.searchsorted(sorted_keys, middles - 1)
    counts = np.searchsorted(sorted_keys, middles + 1, side="right") - firsts
    point_numbers = np.repeat(np.arange(len(middles)) // 3, counts)
    other_numbers = order[np.arange(counts.sum()) + np.repeat(firsts + counts - counts.cumsum(), counts)]
    steps = points[point_numbers] - others[other_numbers]
    is_near = np.abs(steps) < distance
    return Pairs(point_numbers[is_near], other_numbers[is_near], steps[is_near], len(points))


def lie_near(points: Points, others: Points, distance: float) -> Bools:
    """Whether each point is within this distance of any of the others."""
    is_near = np.zeros(len(points), dtype=bool)
    is_near[pairs_within(points, others, distance).points] = True
    return is_near


class LocalMap(NamedTuple):
    """What a warp does close to each of some points. A short step becomes a turned copy plus a mirrored one."""

    moved: Points
    """Where the points themselves go."""
    turned: Points
    mirrored: Points

    def carry(self, steps: Points) -> Points:
        """What a step from each point becomes."""
        return np.asarray(self.turned * steps + self.mirrored * np.conj(steps))

    @property
    def least_stretch(self) -> Numbers:
        """The scale in the direction that is squeezed most. It is negative where the plane folds."""
        return np.asarray(np.abs(self.turned) - np.abs(self.mirrored))


@dataclass(frozen=True, eq=False)
class Warp:
    """The sum of a bump about each pin."""

    pins: Points
    heights: Points
    """How far each bump moves the point at its middle."""

    def at(self, points: Points) -> LocalMap:
        """What it does to these points and close to them."""
        batches = np.array_split(np.ravel(points), np.size(points) // _POINTS_AT_ONCE + 1)
        tables = zip(*map(self._at_batch, batches), strict=True)
        return LocalMap._make(np.concatenate(table).reshape(np.shape(points)) for table in tables)

    def _at_batch(self, points: Points) -> LocalMap:
        pairs = pairs_within(points, self.pins, _BUMP_RADIUS)
        heights = self.heights[pairs.others]
        slopes = heights * _slope_over_distance(pairs.steps) / 2
        return LocalMap(
            moved=points + pairs.sum_by_point(heights * _bump(pairs.steps)),
            turned=1 + pairs.sum_by_point(slopes * np.conj(pairs.steps)),
            mirrored=pairs.sum_by_point(slopes * pairs.steps),
        )

    def move(self, points: Points) -> Points:
        """Where these points go."""
        return self.at(points).moved

    def move_curves(self, controls: Points) -> Points:
        """Where cubic curves go, each a row of four control points. Handles turn with the plane at their ends."""
        ends = controls[:, [0, 3]]
        at_ends = self.at(ends)
        handles = at_ends.moved + at_ends.carry(controls[:, [1, 2]] - ends)
        return np.column_stack([at_ends.moved[:, 0], handles, at_ends.moved[:, 1]])

    def disturbs(self, points: Points, margin: float) -> Bools:
        """Whether anything within `margin` of each point moves."""
        return lie_near(np.ravel(points), self.pins, _BUMP_RADIUS + margin).reshape(np.shape(points))


def _bump(steps: Points) -> Numbers:
    """The height of a bump of 1 at these steps from its middle."""
    share = np.abs(steps) / _BUMP_RADIUS
    return np.asarray(np.square(np.square(1 - share)) * (4 * share + 1))


def _slope_over_distance(steps: Points) -> Numbers:
    """The slope of `_bump` away from its middle, divided by the length of the step."""
    rest = 1 - np.abs(steps) / _BUMP_RADIUS
    return np.asarray(-20 * rest * np.square(rest) / _BUMP_RADIUS**2)


def warp_through(pins: Points, shifts: Points, slack: Numbers) -> Warp:
    """The warp that moves each pin by its shift, or less where it has some `slack`. At 1, a lone pin goes half way.

    Each bump reaches only a few pins, so the heights are found by conjugate gradients, in time that grows as they do.
    """
    pairs = pairs_within(pins, pins, _BUMP_RADIUS)
    bumps = _bump(pairs.steps)
    heights = np.zeros_like(shifts)
    misses = direction = shifts
    for _ in range(_MOST_ROUNDS):
        if np.abs(misses).max() < _CLOSE_ENOUGH:
            break
        effect = pairs.sum_by_point(bumps * direction[pairs.others]) + slack * direction
        error = _dot(misses, misses)
        length = error / _dot(direction, effect)
        heights = heights + length * direction
        misses = misses - length * effect
        direction = misses + _dot(misses, misses) / error * direction
    return Warp(pins, heights)


def _dot(first: Points, second: Points) -> float:
    return float((first * np.conj(second)).real.sum())
