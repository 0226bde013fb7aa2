"""Hatching, ruled across the whole page so that it runs on from tile to tile.

The page is turned and scaled until the *rules*, the endless lines of which hatching is cut, are those on which y is a
whole number. Along each rule, the edges of the areas turn the hatching on and off by turns.
"""

import numpy as np

from tileart.drawing.plotter import Plotter
from tileart.drawing.plotter.patches import edges_in_batches
from tileart.drawing.plotter.strokes import PenStrokes
from tileart.drawing.polylines import Polygons
from tileart.geometry.arrays import Points
from tileart.geometry.shapes import turn

_DEGREES = (-55, 35, -20, 70, 55, -35, 20, -70)
"""A slope for each pen. None is level, upright or diagonal, as tiles' own lines are, so none retraces an outline."""
_NARROWEST_GAP = 0.005
"""In millimetres: hatching runs on across anything narrower."""


def hatch(polygons: Polygons, pen: int, plotter: Plotter) -> PenStrokes:
    """The strokes with which a pen hatches these polygons. They run on from one into another that abuts it."""
    to_page = plotter.hatch * turn(_DEGREES[(pen - 1) % len(_DEGREES)])
    batches = [_crossings(starts / to_page, ends / to_page) for starts, ends, _ in edges_in_batches(polygons)]
    crossings = np.concatenate([np.zeros(0, dtype=complex), *batches])
    starts, ends = crossings[np.lexsort((crossings.real, crossings.imag))].reshape(-1, 2).T

    is_broken = np.abs(starts[1:] - ends[:-1]) * plotter.hatch > _NARROWEST_GAP
    starts = np.concatenate([starts[:1], starts[1:][is_broken]])
    ends = np.concatenate([ends[:-1][is_broken], ends[-1:]])

    # Lines stop short, so that the pen stays within the outline. One that would be a mere dot is left out.
    half_pen = plotter.pen / 2 / plotter.hatch
    is_long = (ends - starts).real > 4 * half_pen
    points = np.stack([starts[is_long] + half_pen, ends[is_long] - half_pen], axis=1).ravel()
    return PenStrokes(points * to_page, np.full(is_long.sum(), 2))


def _crossings(starts: Points, ends: Points) -> Points:
    """The points at which these segments cross the rules."""
    first_rules = np.ceil(np.minimum(starts.imag, ends.imag)).astype(int)
    counts = np.ceil(np.maximum(starts.imag, ends.imag)).astype(int) - first_rules
    # From here on, there is an entry for each crossing.
    segments = np.repeat(np.arange(len(starts)), counts)
    earlier_in_segment = np.arange(len(segments)) - (np.cumsum(counts) - counts)[segments]
    y = first_rules[segments] + earlier_in_segment
    steps = (ends - starts)[segments]
    x = starts.real[segments] + steps.real * (y - starts.imag[segments]) / steps.imag
    return np.asarray(x + 1j * y)
