"""Lines that swell and thin, drawn in as many passes of the pen as their width needs."""

import numpy as np

from tileart.drawing.pictures import VariableWidthLines
from tileart.formats.plotter.lines import NO_LINES, Lines, lines_through
from tileart.geometry.arrays import Bools, Ints, Points


def passes(shape: VariableWidthLines, pen: float) -> Lines:
    """A swelling line as its middle and, where it is wider, a pair of lines for each further width of the pen."""
    widths, found = np.abs(shape.halves), [_runs(shape.centres, shape.lines, np.ones(len(shape.lines), dtype=bool))]
    for number in range(int(widths.max() / (0.9 * pen)) + 1):
        # Each pair follows the outline, further in than the last, and closes on the middle where it runs out of room.
        offsets = widths - pen / 2 - 0.9 * pen * number
        needed = offsets > 0.3 * pen
        needed = (
            needed
            | np.roll(needed, 1) & (np.roll(shape.lines, 1) == shape.lines)
            | np.roll(needed, -1) & (np.roll(shape.lines, -1) == shape.lines)
        )
        aside = np.sign(shape.halves) * offsets.clip(0)
        found += [_runs(shape.centres + way * aside, shape.lines, needed) for way in (1, -1)]
    return np.concatenate(found)


def _runs(points: Points, lines: Ints, kept: Bools) -> Lines:
    """The kept stretches of each line, with a point added between every two to round them."""
    runs = np.cumsum(np.append(True, (np.diff(lines) != 0) | ~kept[:-1]))[kept]
    is_long = np.bincount(runs)[runs] > 1 if len(runs) else kept[:0]
    points, runs = points[kept][is_long], np.unique(runs[is_long], return_inverse=True)[1]
    if not len(points):
        return NO_LINES
    has_next = np.append(np.diff(runs) == 0, False)
    after, before = np.arange(len(points)) + has_next, np.arange(len(points)) - np.roll(has_next, 1)
    slopes = (points[after] - points[before]) / (after - before)
    both = np.stack([points, (points + points[after]) / 2 + (slopes - slopes[after]) / 8], axis=1)
    taken = np.stack([np.ones_like(has_next), has_next], axis=1)
    return lines_through(both[taken], np.repeat(runs, 2)[taken.ravel()])
