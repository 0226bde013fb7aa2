"""The free space in a cell or in a whole grid, in which a vine is grown.

A *bed* is a fine grid of spots over that area. For each it keeps the *room* there: the radius of the largest circle
about it that touches neither the outline nor anything that has grown. Whatever grows takes up a few circles.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.areas import Area
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.shapes import CellShape
from tileart.styles.cell_outlines import cell_polygon, depth_in

_STEP = 0.016
"""From one spot to the next."""
_MOST_ROOM = 0.28
_STEP_IN_A_WHOLE, _MOST_ROOM_IN_A_WHOLE = 0.028, 0.52
_SPOTS_TO_A_SOUNDING = 4
"""In a whole grid, depths are measured at every so many spots, and interpolated between them."""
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
    """An area, with the room that is left in it."""

    def __init__(self, spots: Points, depths: Lengths, most_room: float) -> None:
        self.spots = spots
        self.depths = depths
        """How far within the outline each spot is."""
        self.most_room = most_room
        self.step = float(abs(spots[0, 1] - spots[0, 0]))
        self.room = np.minimum(depths, most_room)
        self.to_stem = np.full(self.spots.shape, _FARTHEST_STEM)
        """How far each spot is from the nearest stem."""

    def _nearest_spots(self, places: Points) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
        """The row and the column of the spot that is nearest to each place."""
        steps = (places - self.spots[0, 0]) / self.step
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

    def _window(self, places: Points, reach: float) -> tuple[slice, slice]:
        """The rows and the columns of the spots that may be within reach of these places."""
        top_left = complex(places.real.min() - reach, places.imag.min() - reach)
        bottom_right = complex(places.real.max() + reach, places.imag.max() + reach)
        (top, bottom), (left, right) = self._nearest_spots(np.array([top_left, bottom_right]))
        return slice(top, bottom + 1), slice(left, right + 1)

    def take(self, centres: Points, radii: float | Lengths, is_stem: bool = False) -> None:
        """Mark these circles as taken. Only the spots in a window round them can change."""
        window = self._window(centres, (_FARTHEST_STEM if is_stem else self.most_room) + float(np.max(radii)))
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

    def clearing_near(self, place: complex, reach: float) -> tuple[complex, float]:
        """The centre and the radius of the largest free circle whose centre is within reach of a place."""
        window = self._window(np.array([place]), reach)
        spots = self.spots[window]
        room = self.room[window]
        best = index_of_largest(room - _LEAD_MERIT * np.abs(spots - place))
        return complex(spots.flat[best]), float(room.flat[best])

    def every_clearing(self, least_radius: float, most_radius: float) -> Iterator[tuple[complex, float]]:
        """The free circles of at least some radius, the largest first. It heeds what is taken in the meantime."""
        # For speed, only every other row and column is looked at. These are views, so they see each change.
        spots = self.spots[::2, ::2]
        room = self.room[::2, ::2]
        is_tried = np.zeros(spots.shape, dtype=bool)
        rows, columns = np.nonzero(room >= least_radius)
        order = np.argsort(-room[rows, columns].round(6), kind="stable")
        tried_reach = round(most_radius / self.step / 4)
        for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
            if room[row, column] >= least_radius and not is_tried[row, column]:
                centre, radius = self.clearing_near(complex(spots[row, column]), least_radius / 2)
                yield centre, min(radius, most_radius)
                top = max(row - tried_reach, 0)
                left = max(column - tried_reach, 0)
                is_tried[top : row + tried_reach + 1, left : column + tried_reach + 1] = True


def bed_in(shape: CellShape) -> Bed:
    """An empty bed in one cell."""
    return Bed(*_spots_of(shape), _MOST_ROOM)


def bed_over(area: Area) -> Bed:
    """An empty bed over a whole grid's outline."""
    left, top, right, bottom = area.buffer(_STEP_IN_A_WHOLE * _SPOTS_TO_A_SOUNDING * 2).bounds
    xs = np.arange(left, right, _STEP_IN_A_WHOLE)
    ys = np.arange(top, bottom, _STEP_IN_A_WHOLE)
    sounded_xs = xs[::_SPOTS_TO_A_SOUNDING]
    sounded_ys = ys[::_SPOTS_TO_A_SOUNDING]
    soundings = np.add.outer(1j * sounded_ys, sounded_xs)
    distances = shapely.distance(area.simplify(_STEP).boundary, shapely.points(as_rows(soundings)))
    depths = np.where(shapely.contains_xy(area, soundings.real, soundings.imag), distances, -distances)
    along_rows = np.array([np.interp(xs, sounded_xs, row) for row in depths])
    everywhere = np.column_stack([np.interp(ys, sounded_ys, column) for column in along_rows.T])
    return Bed(np.add.outer(1j * ys, xs), everywhere, _MOST_ROOM_IN_A_WHOLE)
