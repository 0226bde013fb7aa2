"""Lines that swell and thin, drawn in as many passes of the pen as their width needs.

The first pass runs down the middle. Where the line is wider than the pen, a pair of passes follows its two edges, and
further pairs lie within those. Each pair closes on the middle where it runs out of room.
"""

import numpy as np

from tileart.drawing.pictures import VariableWidthLines
from tileart.drawing.polylines import NOTHING, Lines, concatenate, lines_through
from tileart.geometry.arrays import Bools, Ints, Points

_SPACING = 0.9
"""From one pass to the next, in widths of the pen. They overlap a little, so that the line is solid."""
_LEAST_OFFSET = 0.3
"""In widths of the pen. A pass that is nearer the middle than this adds nothing."""


def passes_along(shape: VariableWidthLines, pen: float) -> Lines:
    """The lines that draw the shape with a pen of this width."""
    owners = shape.lines
    half_widths = np.abs(shape.halves)
    leftwards = np.sign(shape.halves)
    passes = [_smooth_stretches(shape.centres, owners, np.ones(len(owners), dtype=bool))]
    for pair in range(int(half_widths.max(initial=0) / (_SPACING * pen)) + 1):
        offsets = half_widths - pen / 2 - _SPACING * pen * pair
        is_drawn = _with_neighbours(offsets > _LEAST_OFFSET * pen, owners)
        to_the_left = leftwards * offsets.clip(0)
        passes.append(_smooth_stretches(shape.centres + to_the_left, owners, is_drawn))
        passes.append(_smooth_stretches(shape.centres - to_the_left, owners, is_drawn))
    return concatenate(passes)


def _with_neighbours(is_chosen: Bools, owners: Ints) -> Bools:
    """The chosen points, and those next to them on the same line."""
    follows_on = np.diff(owners) == 0
    widened = is_chosen.copy()
    widened[1:] |= is_chosen[:-1] & follows_on
    widened[:-1] |= is_chosen[1:] & follows_on
    return widened


def _smooth_stretches(points: Points, owners: Ints, is_drawn: Bools) -> Lines:
    """A line along each unbroken stretch of drawn points, with a point added between every two to round it."""
    has_next = np.append(is_drawn[:-1] & is_drawn[1:] & (np.diff(owners) == 0), False)
    has_previous = np.roll(has_next, 1)
    is_in_a_stretch = has_next | has_previous
    if not is_in_a_stretch.any():
        return NOTHING
    points = points[is_in_a_stretch]
    has_next = has_next[is_in_a_stretch]
    has_previous = has_previous[is_in_a_stretch]
    stretches = np.cumsum(~has_previous) - 1

    after = np.arange(len(points)) + has_next
    before = np.arange(len(points)) - has_previous
    tangents = (points[after] - points[before]) / (after - before)
    # This is the middle of the cubic curve that has those tangents at its ends.
    midpoints = (points + points[after]) / 2 + (tangents - tangents[after]) / 8
    in_turn = np.stack([points, midpoints], axis=1).ravel()
    is_used = np.stack([np.ones_like(has_next), has_next], axis=1).ravel()
    return lines_through(in_turn[is_used], np.repeat(stretches, 2)[is_used])
