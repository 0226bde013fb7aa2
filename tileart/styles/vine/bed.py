"""The free space in a cell, in which a vine is grown.

A *bed* is a fine grid of spots over the cell. For each it keeps the *room* there: the radius of the largest circle
about it that touches neither the outline nor anything that has grown. Whatever grows takes up a few circles.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Points
from tileart.geometry.shapes import CellShape
from tileart.styles.cell_outlines import cell_polygon, depth_in

_STEP = 0.016
"""From one spot to the next."""
_MOST_ROOM = 0.28
_FARTHEST_STEM = 0.6
"""Greater distances than these are not kept, so what grows changes only the spots near it."""
_LEAD_MERIT, _EXCESS_LEAD_COST = 0.1, 0.8
"""What a clearing's lead counts for beside its radius: up to the most that is wanted, and beyond that."""

Lengths = NDArray[np.float64]


def index_of_largest(values: Lengths) -> int:
    """Where the largest value is, as a flat index. They are rounded, so that every machine breaks a tie alike."""
    return int(values.round(6).argmax())


@lru_cache(maxsize=256)
def _spots_of(shape: CellShape) -> tuple[Points, Lengths]:
    """Rows of spots that cover a cell with a margin, and how far within the cell each is."""
    left, top, right, bottom = cell_polygon(shape).buffer(2 * _STEP).bounds
    spots = np.add.outer(1j * np.arange(top, bottom, _STEP), np.arange(left, right, _STEP))
    return spots, depth_in(shape, spots)


class Bed:
    """A cell, with the room that is left in it."""

    def __init__(self, shape: CellShape) -> None:
        self.spots, self.depths = _spots_of(shape)
        self.room = np.minimum(self.depths, _MOST_ROOM)
        self.to_stem = np.full(self.spots.shape, _FARTHEST_STEM)
        """How far each spot is from the nearest stem."""

    def _nearest_spots(self, places: Points) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
        """The row and the column of the spot that is nearest to each place."""
        steps = (places - self.spots[0, 0]) / _STEP
        height, width = self.spots.shape
        rows = steps.imag.round().astype(int).clip(0, height - 1)
        columns = steps.real.round().astype(int).clip(0, width - 1)
        return rows, columns

    def room_at(self, places: Points) -> Lengths:
        """The room at each place. It is negative where the place is taken, or is outside the cell."""
        return self.room[self._nearest_spots(places)]

    def depth_at(self, places: Points) -> Lengths:
        """How far within the cell each place is."""
        return self.depths[self._nearest_spots(places)]

    def take(self, centres: Points, radii: float | Lengths, is_stem: bool = False) -> None:
        """Mark these circles as taken. Only the spots in a window round them can change."""
        reach = ((_FARTHEST_STEM if is_stem else _MOST_ROOM) + np.max(radii)) * (1 + 1j)
        top_left = complex(centres.real.min(), centres.imag.min()) - reach
        bottom_right = complex(centres.real.max(), centres.imag.max()) + reach
        (top, bottom), (left, right) = self._nearest_spots(np.array([top_left, bottom_right]))
        window = np.s_[top : bottom + 1, left : right + 1]
        to_each_centre = np.abs(self.spots[window] - centres[:, None, None])
        distances = (to_each_centre - np.reshape(radii, (-1, 1, 1))).min(axis=0)
        self.room[window] = np.minimum(self.room[window], distances)
        if is_stem:
            self.to_stem[window] = np.minimum(self.to_stem[window], distances)

    def clearings(self, most_radius: float, most_lead: float = 0) -> Iterator[tuple[complex, float]]:
        """The centres and the radii of the free circles, up to this size, that a shoot could reach, the best first.

        A circle's *lead* is the gap between it and the nearest stem. Up to `most_lead`, a longer one is better, since
        it takes the plant into the empty parts of a large cell.
        """
        radii = np.minimum(self.room, most_radius)
        leads = self.to_stem - radii
        useful_leads = np.minimum(leads, most_lead)
        merits = radii + _LEAD_MERIT * useful_leads - _EXCESS_LEAD_COST * (leads - useful_leads)
        while np.isfinite(merits).any():
            best = index_of_largest(merits)
            centre = complex(self.spots.flat[best])
            yield centre, float(radii.flat[best])
            merits[np.abs(self.spots - centre) < most_radius] = -np.inf
