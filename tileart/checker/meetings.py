"""Which sides of a tiling's cells lie on each other, found from their outlines and not from the lattice's tables."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tileart.geometry.arrays import Ints, Points
from tileart.geometry.lattices.base import Lattice


def as_keys(points: Points) -> Ints:
    """One number for each point, equal for points that coincide. The nudge keeps round numbers off a rounding step."""
    across, down = (np.floor(part * 1009 + 0.37).astype(np.int64) for part in (points.real, points.imag))
    return (across << 32) + down


@dataclass(frozen=True)
class Meetings:
    lattice: Lattice
    wrap: bool

    @cached_property
    def _partners(self) -> Ints:
        """For each side and cell, the place among all of those of the side that lies on it, or -1."""
        lattice = self.lattice
        corners = lattice.corners_of(*lattice.cells).T
        ends = np.roll(corners, -1, axis=0)
        real = np.flatnonzero((np.abs(ends - corners) > 1e-6) & lattice.present.ravel())
        middles = (corners + ends).ravel()[real] / 2
        if self.wrap:
            middles = (middles.real + 0.01) % lattice.period.real + 1j * ((middles.imag + 0.01) % lattice.period.imag)
        order = np.argsort(keys := as_keys(middles))
        first = np.flatnonzero(np.diff(keys[order]) == 0)
        partners = np.full(corners.size, -1)
        one, other = real[order[first]], real[order[first + 1]]
        partners[one], partners[other] = other, one
        return partners.reshape(lattice.sides, lattice.rows, lattice.columns)

    def across(self, values: list[Ints], side: int) -> Ints:
        """For each cell, what `values` holds for the side that lies on this one, or -1. It has an array per side."""
        if not self.lattice.is_rectangular:
            found: Ints = np.append(np.stack(values), -1)[self._partners[side]]
            return found
        facing = values[(side + 2) % 4]
        padded = np.pad(facing, 1, mode="wrap") if self.wrap else np.pad(facing, 1, constant_values=-1)
        row, column = ((0, 1), (1, 2), (2, 1), (1, 0))[side]
        return padded[row : row + facing.shape[0], column : column + facing.shape[1]]
