"""A warp: a smooth bending of the plane, which takes a grid's outer cells to its true outline. Lengths are in tiles.

Some points are *pinned*: each is to move by a given shift. Round each pin lies a smooth bump, which dies away to
nothing within a few cells. The warp moves a point by the sum of the bumps there, and their heights are solved for so
that the pins land where they should (radial basis functions, with Wendland's bump). So cells far from the outline do
not move at all, lines stay smooth, and symmetric pins give a symmetric warp.

`pinning.py` chooses the pins.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Ints, Points

Numbers = NDArray[np.float64]

MOST_PINS = 2500
"""Solving takes the cube of their number. With more, the steps in an outline are too small to matter."""
_BUMP_RADIUS = 3.6
_BLOCK = 4
"""Points are moved a block at a time, by the pins near it. This is a block's width."""
_POINTS_AT_ONCE = 20_000
_STEP = 1e-4


@dataclass(frozen=True, eq=False)
class Warp:
    """The sum of a bump about each pin."""

    pins: Points
    heights: Points
    """How far each bump moves the point at its middle."""
    radius: float = _BUMP_RADIUS

    def move(self, points: Points) -> Points:
        """Where these points go."""
        flat = np.ravel(points)
        moved = flat.astype(complex)
        for numbers, is_near in blocks_near(flat, self.pins, self.radius):
            moved[numbers] += _bumps(flat[numbers], self.pins[is_near], self.radius) @ self.heights[is_near]
        return moved.reshape(np.shape(points))

    def carry(self, points: Points, steps: Points) -> Points:
        """What a very short step from each point becomes, enlarged again as if it were not short."""
        return (self.move(points + _STEP * steps) - self.move(points - _STEP * steps)) / (2 * _STEP)

    def move_curves(self, controls: Points) -> Points:
        """Where cubic curves go, each a row of four control points. Handles turn with the plane at their ends."""
        ends = controls[:, [0, 3]]
        moved = self.move(ends)
        handles = moved + (self.move(ends + _STEP * (controls[:, [1, 2]] - ends)) - moved) / _STEP
        return np.column_stack([moved[:, 0], handles, moved[:, 1]])

    def least_stretch(self, points: Points) -> Numbers:
        """At each point, the scale in the direction that is squeezed most. It is negative where the plane folds."""
        across = self.carry(points, np.ones_like(points))
        down = self.carry(points, np.full_like(points, 1j))
        # A linear map is a turn and a mirror image added together, each with its own scale.
        turned = np.abs(across - 1j * down) / 2
        mirrored = np.abs(across + 1j * down) / 2
        return np.asarray(turned - mirrored)

    def disturbs(self, points: Points, margin: float) -> Bools:
        """Whether anything within `margin` of each point moves."""
        return lie_near(np.ravel(points), self.pins, self.radius + margin).reshape(np.shape(points))


def lie_near(points: Points, others: Points, distance: float) -> Bools:
    """Whether each point is within this distance of any of the others."""
    is_near = np.zeros(len(points), dtype=bool)
    for numbers, are_candidates in blocks_near(points, others, distance):
        is_near[numbers] = np.abs(points[numbers, None] - others[are_candidates]).min(axis=1) < distance
    return is_near


def blocks_near(points: Points, others: Points, distance: float) -> Iterator[tuple[Ints, Bools]]:
    """The points a block at a time, by their numbers, each time with those others that may be within this distance."""
    if not len(points):
        return
    corners = (np.floor(points.real / _BLOCK) + 1j * np.floor(points.imag / _BLOCK)) * _BLOCK
    order = np.argsort(corners, kind="stable")
    reach = _BLOCK / 2 + distance
    for numbers in np.split(order, np.flatnonzero(np.diff(corners[order])) + 1):
        offsets = others - corners[numbers[0]] - _BLOCK * (0.5 + 0.5j)
        are_candidates = (np.abs(offsets.real) < reach) & (np.abs(offsets.imag) < reach)
        if are_candidates.any():
            for first in range(0, len(numbers), _POINTS_AT_ONCE):
                yield numbers[first : first + _POINTS_AT_ONCE], are_candidates


def _bumps(points: Points, pins: Points, radius: float) -> Numbers:
    """A row for each point, with the height there of a bump of 1 about each pin."""
    share = np.minimum(np.abs(points[:, None] - pins) / radius, 1)
    return np.asarray(np.square(np.square(1 - share)) * (4 * share + 1))


def warp_through(pins: Points, shifts: Points, slack: Numbers | float = 0, radius: float = _BUMP_RADIUS) -> Warp:
    """The warp that moves each pin by its shift, or less where it has some `slack`. At 1, a lone pin goes half way."""
    system = _bumps(pins, pins, radius) + np.diag(np.broadcast_to(slack, len(pins)))
    across, down = np.linalg.solve(system, np.column_stack([shifts.real, shifts.imag])).T
    return Warp(pins, across + 1j * down, radius)
