"""Checking a tiling's smooth line: that it is one loop, which keeps clear of itself."""

from collections.abc import Iterator

import numpy as np

from tileart.geometry.arrays import Ints, Points, as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.loops import flatten_loop
from tileart.model.tiling import LEAST_GAP_OF_A_LINE
from tileart.runtime.errors import CheckFailed

_LONGEST_BEND = 2.5
"""In tiles. Two places that are no further apart along the line are on one bend, and so may be near each other."""
_STEPS = 2
_STEPS_AT_ONCE = 10_000
_MOST_OVERHANG = 1.0


def check_line(line: Points, frame: Box) -> None:
    """Raise `CheckFailed` if the curve through these points strays from its frame, or comes too near itself."""
    import shapely

    points = flatten_loop(line, _STEPS)
    from_the_middle = points - complex(*frame.centre)
    overhangs = np.abs(as_rows(from_the_middle)) - (frame.width / 2, frame.height / 2)
    if overhangs.max() > _MOST_OVERHANG:
        raise CheckFailed("the line leaves the grid")
    if not shapely.is_simple(shapely.linestrings(as_rows(points))):
        raise CheckFailed("the line crosses itself")

    # Where two stretches come nearest, one of them is at the end of a step.
    steps = np.diff(points)
    along = np.append(0, np.abs(steps).cumsum())
    for corners, near_steps in _pairs_within(points, LEAST_GAP_OF_A_LINE):
        shares = ((points[corners] - points[near_steps]) / steps[near_steps]).real.clip(0, 1)
        distances = np.abs(points[near_steps] + shares * steps[near_steps] - points[corners])
        apart = np.abs(along[near_steps] + shares * np.abs(steps[near_steps]) - along[corners])
        is_too_near = (distances < LEAST_GAP_OF_A_LINE) & (np.minimum(apart, along[-1] - apart) > _LONGEST_BEND)
        if is_too_near.any():
            place = points[corners[is_too_near][0]]
            raise CheckFailed(f"the line all but touches itself, at x = {place.real:.1f} and y = {place.imag:.1f}")


def _pairs_within(points: Points, reach: float) -> Iterator[tuple[Ints, Ints]]:
    """The numbers of points and of steps, some at a time, for each point within reach of the box round a step."""
    import shapely

    tree = shapely.STRtree(np.asarray(shapely.points(as_rows(points))))
    for first in range(0, len(points) - 1, _STEPS_AT_ONCE):
        stretch = points[first : first + _STEPS_AT_ONCE + 1]
        lefts, rights = np.sort([stretch[:-1].real, stretch[1:].real], axis=0)
        tops, bottoms = np.sort([stretch[:-1].imag, stretch[1:].imag], axis=0)
        steps, near_points = tree.query(shapely.box(lefts - reach, tops - reach, rights + reach, bottoms + reach))
        yield near_points, first + steps
