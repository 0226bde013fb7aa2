"""Checking how many cords a knot has.

Each open side of a cell has two ends of cord, an earlier and a later one, going clockwise. Within the cell, each later
end is tied to the earlier end at the next open side. A side runs the other way round its neighbour, so cords that cross
there tie like ends, and cords that do not tie unlike ones. A cell with no open side holds a ring of its own.
"""

import numpy as np

from tileart.checker.meetings import Meetings, refuse_cells
from tileart.checker.paths import count_merges
from tileart.geometry.arrays import Ints
from tileart.model.tiling import Tiling
from tileart.runtime.errors import CheckFailed


def check_uncrossed(tiling: Tiling, uncrossed: Ints, meetings: Meetings) -> None:
    """Raise `CheckFailed` unless each uncrossed side is open, and is uncrossed for the cell beyond it too."""
    refuse_cells(uncrossed & ~tiling.path_sides != 0, "has uncrossed cords at a side that is closed")
    refuse_cells(tiling.bridges & (uncrossed != 0), "is a bridge, whose cords must cross at every side")
    by_side: list[Ints] = [uncrossed >> side & 1 for side in range(tiling.tileset.sides)]
    for side, here in enumerate(by_side):
        beyond = meetings.values_opposite(by_side, side)
        refuse_cells((here == 1) & (beyond != 1), "has uncrossed cords that its neighbour has not")


def check_cord_count(tiling: Tiling, wanted: int, meetings: Meetings) -> None:
    """Raise `CheckFailed` unless a closed knot with no bridges has so many cords."""
    sides = tiling.tileset.sides
    is_open = np.stack([tiling.path_sides >> side & 1 for side in range(sides)]).astype(bool)
    # Open side n has the earlier end 2n, and the later end 2n + 1.
    numbers = np.where(is_open, is_open.cumsum().reshape(is_open.shape) - 1, -1)
    uncrossed = np.zeros_like(tiling.path_sides) if tiling.uncrossed is None else tiling.uncrossed
    ties = []
    for side, here in enumerate(numbers):
        next_open = here
        for step in range(sides - 1, 0, -1):  # the nearest is taken last
            later = numbers[(side + step) % sides]
            next_open = np.where(later >= 0, later, next_open)
        beyond = meetings.values_opposite(list(numbers), side)
        refuse_cells((here >= 0) & (beyond < 0), "has a loose end of cord")
        swap = uncrossed >> side & 1
        for first, second in (2 * here + 1, 2 * next_open), (2 * here, 2 * beyond + swap):
            ties.append((first[is_open[side]], second[is_open[side]]))
        ties.append(((2 * here + 1)[is_open[side]], (2 * beyond + 1 - swap)[is_open[side]]))

    end_count = 2 * int(is_open.sum())
    firsts, seconds = np.hstack(ties)
    rings = np.count_nonzero(tiling.inside & (tiling.path_sides == 0))
    count = end_count - count_merges(firsts, seconds, end_count) + rings
    if count != wanted:
        raise CheckFailed(f"the knot has {count} cords, not {wanted}")
