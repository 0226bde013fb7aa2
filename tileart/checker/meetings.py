"""Which sides of a tiling's cells lie on each other, found from their outlines and not from the lattice's tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

import numpy as np

from tileart.geometry.arrays import Ints, Points
from tileart.geometry.lattices.base import Lattice

_PATCH = 6
"""The rows and columns of a patch whose middle cells have all their neighbours."""


def as_keys(points: Points) -> Ints:
    """One number for each point, equal for points that coincide. The nudge keeps round numbers off a rounding step."""
    across, down = (np.floor(part * 1009 + 0.37).astype(np.int64) for part in (points.real, points.imag))
    return (across << 32) + down


def _partners(lattice: Lattice) -> Ints:
    """For each side and cell, the place among all of those of the side that lies on it, or -1."""
    corners = lattice.corners_of(*lattice.cells).T
    ends = np.roll(corners, -1, axis=0)
    real = np.flatnonzero((np.abs(ends - corners) > 1e-6) & lattice.present.ravel())
    order = np.argsort(keys := as_keys((corners + ends).ravel()[real] / 2))
    first = np.flatnonzero(np.diff(keys[order]) == 0)
    partners = np.full(corners.size, -1)
    one, other = real[order[first]], real[order[first + 1]]
    partners[one], partners[other] = other, one
    return partners.reshape(lattice.sides, lattice.rows, lattice.columns)


@cache
def _pattern(kind: type[Lattice], side: int, row: int, column: int) -> tuple[int, int, int]:
    """On a lattice that repeats, the side that lies on this one, and the rows and columns to its cell."""
    partners = _partners(kind(_PATCH, _PATCH))
    facing, other_row, other_column = np.unravel_index(partners[side, row + 2, column + 2], partners.shape)
    return int(facing), int(other_row) - row - 2, int(other_column) - column - 2


@dataclass(frozen=True)
class Meetings:
    lattice: Lattice
    wrap: bool

    @cached_property
    def _table(self) -> Ints:
        return _partners(self.lattice)

    def across(self, values: list[Ints], side: int) -> Ints:
        """For each cell, what `values` holds for the side that lies on this one, or -1. It has an array per side."""
        if not (step := self.lattice.wrap_step):
            found: Ints = np.append(np.stack(values), -1)[self._table[side]]
            return found
        found = np.empty_like(values[0])
        rows, columns = found.shape
        for row, column in product(*map(range, step)):
            facing, down, across = _pattern(type(self.lattice), side, row, column)
            padded = np.pad(values[facing], 1, "wrap") if self.wrap else np.pad(values[facing], 1, constant_values=-1)
            moved = padded[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]
            if step == (1, 1):
                return moved
            found[row :: step[0], column :: step[1]] = moved[row :: step[0], column :: step[1]]
        return found

    def beyond(self, cells: Ints) -> Iterator[Ints]:
        """For each side in turn, the numbers of the cells beyond these numbered ones, without wrapping, or -1."""
        lattice = self.lattice
        if not (step := lattice.wrap_step):
            for partners in self._table.reshape(lattice.sides, -1)[:, cells]:
                yield np.where(partners < 0, -1, partners % lattice.size)
            return
        rows = cells // lattice.columns
        columns = cells - rows * lattice.columns
        alike = 0 if step == (1, 1) else rows % step[0] * step[1] + columns % step[1]
        for side in range(lattice.sides):
            moves = [_pattern(type(lattice), side, *place)[1:] for place in product(*map(range, step))]
            down, across = np.array(moves, dtype=np.int32)[alike].T
            row, column = rows + down, columns + across
            within = (row >= 0) & (row < lattice.rows) & (column >= 0) & (column < lattice.columns)
            yield np.where(within, row * lattice.columns + column, -1)
