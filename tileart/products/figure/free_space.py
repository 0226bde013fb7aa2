"""The room that a maze leaves in its box, for the pictures and the words at its ends. Lengths are in millimetres."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from tileart.geometry.arrays import Bools, Points
from tileart.geometry.boxes import Box


@dataclass(frozen=True, eq=False)
class FreeSpace:
    """A box, divided into small squares that are each free or taken."""

    box: Box
    step: float
    is_taken: Bools

    @property
    def _middles(self) -> Points:
        rows, columns = np.indices(self.is_taken.shape)
        return np.asarray(complex(self.box.left, self.box.top) + (columns + 0.5 + 1j * (rows + 0.5)) * self.step)

    def less(self, covers: Callable[[Points], Bools]) -> "FreeSpace":
        """The space without the places that something covers."""
        return replace(self, is_taken=self.is_taken | covers(self._middles))

    def with_margin(self, width: float) -> "FreeSpace":
        """The space without a margin round what is taken, where the lines round things may lie."""
        is_taken = self.is_taken
        for _ in range(math.ceil(width / self.step)):
            padded = np.pad(is_taken, 1)
            is_taken = is_taken | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
        return replace(self, is_taken=is_taken)

    def less_box(self, box: Box) -> "FreeSpace":
        """The space without a box."""

        def covers(points: Points) -> Bools:
            offsets = points - complex(*box.centre)
            return np.asarray((np.abs(offsets.real) < box.width / 2) & (np.abs(offsets.imag) < box.height / 2))

        return self.less(covers)

    def nearest(self, wanted: Box) -> Box | None:
        """The free box of this size that is nearest to this one, if there is any."""
        across = math.ceil(wanted.width / self.step)
        down = math.ceil(wanted.height / self.step)
        # In a table of running sums, four corners tell how much of any box is taken.
        sums = np.pad(self.is_taken.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
        taken = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across]
        rows, columns = np.nonzero(taken == 0)
        if not len(rows):
            return None
        middles = complex(self.box.left, self.box.top) + (columns + across / 2 + 1j * (rows + down / 2)) * self.step
        shifts = middles - complex(*wanted.centre)
        shift = complex(shifts[np.abs(shifts).argmin()])
        if abs(shift) < self.step and self.box.holds(wanted):
            return wanted
        return wanted.place((shift.real, shift.imag))


def all_of(box: Box, steps_along: int = 150) -> FreeSpace:
    """A box with nothing in it yet, whose longer side is probed in so many steps."""
    step = max(box.width, box.height) / steps_along
    shape = max(int(box.height / step), 1), max(int(box.width / step), 1)
    return FreeSpace(box, step, np.zeros(shape, dtype=bool))
