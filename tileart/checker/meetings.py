"""Which sides of a tiling's cells lie on each other, found from their outlines and not from the lattice's tables.

Two sides meet if the points halfway between their ends coincide. On a lattice that repeats, that is worked out once for
a small patch, and slices of the arrays then do the same for a grid of any size.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints, Points, show_cell
from tileart.geometry.lattices.base import Lattice, LatticeKind
from tileart.runtime.errors import CheckFailed

_REPEATS_OF_MARGIN = 2
"""A repeat that has so many others all round it has all its neighbours."""
_ROUNDING_STEPS_PER_UNIT = 1009
"""Points are compared after rounding. This is prime, so that no simple fraction falls in step with it."""
_KEY_NUDGE = 0.37
"""It keeps round numbers off a rounding step."""
_SEAM_NUDGE = 0.0021
"""It keeps points off the line along which a repeat is cut."""
_TINY = 1e-6


def refuse_cells(faulty: Bools, fault: str) -> None:
    """Raise `CheckFailed` for the first of these cells, if there is one."""
    if faulty.any():
        row, column = np.argwhere(faulty)[0].tolist()
        raise CheckFailed(f"cell {show_cell((row, column))} {fault}")


def as_keys(points: Points) -> Ints:
    """One number for each point, equal for points that coincide."""
    x = np.floor(points.real * _ROUNDING_STEPS_PER_UNIT + _KEY_NUDGE).astype(np.int64)
    y = np.floor(points.imag * _ROUNDING_STEPS_PER_UNIT + _KEY_NUDGE).astype(np.int64)
    return (x << 32) + y


def within_period(points: Points, period: complex) -> Points:
    """The points moved by whole periods into the first, so that those on opposite sides of a repeat coincide."""
    moved = points + _SEAM_NUDGE * (1 + 1j)
    return np.asarray(moved.real % period.real + 1j * (moved.imag % period.imag))


def _find_partners(lattice: Lattice, wrap: bool = False) -> Ints:
    """For each side, row and column, the flat place in this same array of the side that lies on it, or -1."""
    starts = lattice.corners_of(*lattice.cells).T
    ends = np.roll(starts, -1, axis=0)
    existing = np.flatnonzero((np.abs(ends - starts) > _TINY) & lattice.present.ravel())
    middles = (starts + ends).ravel()[existing] / 2
    keys = as_keys(within_period(middles, lattice.period) if wrap else middles)
    order = np.argsort(keys)
    pair_starts = np.flatnonzero(np.diff(keys[order]) == 0)
    firsts = existing[order[pair_starts]]
    seconds = existing[order[pair_starts + 1]]
    partners = np.full(starts.size, -1)
    partners[firsts] = seconds
    partners[seconds] = firsts
    return partners.reshape(lattice.sides, lattice.rows, lattice.columns)


class _Meeting(NamedTuple):
    """The side that lies on some side, or -1 if there is none, and the rows and columns to its cell."""

    side: int
    down: int
    across: int


@cache
def _meetings_in_a_repeat(kind: LatticeKind) -> list[list[_Meeting]]:
    """For each side, the meeting of each cell of a repeat, in reading order."""
    assert kind.wrap_step
    rows, columns = kind.wrap_step
    repeats = 2 * _REPEATS_OF_MARGIN + 1
    partners = _find_partners(kind.make(kind, repeats * rows, repeats * columns))

    def meeting_of(side: int, row: int, column: int) -> _Meeting:
        row += _REPEATS_OF_MARGIN * rows
        column += _REPEATS_OF_MARGIN * columns
        if partners[side, row, column] < 0:
            return _Meeting(-1, 0, 0)
        their_side, their_row, their_column = np.unravel_index(partners[side, row, column], partners.shape)
        return _Meeting(int(their_side), int(their_row) - row, int(their_column) - column)

    return [[meeting_of(side, *cell) for cell in np.ndindex(rows, columns)] for side in range(kind.sides)]


@dataclass(frozen=True)
class Meetings:
    """The meetings of a lattice's sides."""

    lattice: Lattice
    wrap: bool

    @cached_property
    def _partners(self) -> Ints:
        return _find_partners(self.lattice)

    @cached_property
    def _wrapped_partners(self) -> Ints:
        return _find_partners(self.lattice, wrap=True)

    def values_opposite(self, values: list[Ints], side: int) -> Ints:
        """For each cell, what `values` holds for the side that lies on this one, or -1.

        `values` has one array for each side.
        """
        repeat = self.lattice.kind.wrap_step
        if not repeat:
            partners = self._wrapped_partners if self.wrap else self._partners
            return np.asarray(np.append(np.stack(values), -1)[partners[side]])
        meetings = _meetings_in_a_repeat(self.lattice.kind)[side]
        if len(meetings) == 1:
            return self._shift(values[meetings[0].side], meetings[0])
        met = np.full_like(values[0], -1)
        for (row, column), meeting in zip(product(*map(range, repeat)), meetings, strict=True):
            if meeting.side >= 0:
                alike = np.s_[row :: repeat[0], column :: repeat[1]]
                met[alike] = self._shift(values[meeting.side], meeting)[alike]
        return met

    def _shift(self, values: Ints, meeting: _Meeting) -> Ints:
        """For each cell, the value of the cell that is this meeting's step away."""
        margin = max(abs(meeting.down), abs(meeting.across))
        padded = np.pad(values, margin, "wrap") if self.wrap else np.pad(values, margin, constant_values=-1)
        rows, columns = values.shape
        return padded[margin + meeting.down :, margin + meeting.across :][:rows, :columns]

    def beyond(self, cells: Ints) -> Iterator[Ints]:
        """For each side in turn, the numbers of the cells beyond these numbered ones, without wrapping, or -1."""
        lattice = self.lattice
        repeat = lattice.kind.wrap_step
        if not repeat:
            for partners in self._partners.reshape(lattice.sides, -1)[:, cells]:
                yield np.where(partners < 0, -1, partners % lattice.size)
            return
        rows = cells // lattice.columns
        columns = cells - rows * lattice.columns
        place_in_repeat = 0 if repeat == (1, 1) else rows % repeat[0] * repeat[1] + columns % repeat[1]
        for meetings in _meetings_in_a_repeat(lattice.kind):
            their_sides, down, across = np.array(meetings, dtype=np.int32)[place_in_repeat].T
            their_rows = rows + down
            their_columns = columns + across
            in_rows = (their_rows >= 0) & (their_rows < lattice.rows)
            in_columns = (their_columns >= 0) & (their_columns < lattice.columns)
            yield np.where(in_rows & in_columns & (their_sides >= 0), their_rows * lattice.columns + their_columns, -1)
