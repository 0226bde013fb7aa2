"""Hatching, ruled across the whole page so that it runs on from tile to tile.

The page is turned and scaled until the *rules*, the endless lines of which hatching is cut, are those on which y is a
whole number. Each rule is cut where it crosses a border, and a piece is kept if the pen's ink shows at its middle.
"""

import numpy as np
import shapely

from tileart.drawing.plotter import Plotter
from tileart.drawing.polylines import Lines, Polygons, Segments, straight_lines
from tileart.drawing.visible.scene import Scene
from tileart.geometry.arrays import Points
from tileart.geometry.shapes import turn

_DEGREES = (-55, 35, -20, 70, 55, -35, 20, -70)
"""A slope for each pen. None is level, upright or diagonal, as tiles' own lines are, so none retraces an outline."""
_SAME_CROSSING = 0.005
"""In millimetres: crossings that are closer than this count as one."""


def hatch(scene: Scene, borders: Segments, pen: int, plotter: Plotter) -> Lines:
    """The lines that hatch all of one pen's areas in a scene that has these borders."""
    to_page = plotter.hatch * turn(_DEGREES[(pen - 1) % len(_DEGREES)])
    crossings = _crossings(borders.starts / to_page, borders.ends / to_page)
    is_distinct = np.abs(np.diff(crossings)) * plotter.hatch > _SAME_CROSSING
    crossings = crossings[np.append(True, is_distinct)]

    are_on_one_rule = np.diff(crossings.imag) == 0
    middles = (crossings[1:] + crossings[:-1]) / 2
    is_inked = are_on_one_rule & (scene.ink_at(middles * to_page) == pen)
    inking_starts_or_stops = np.diff(is_inked, prepend=False, append=False)
    starts, ends = crossings[inking_starts_or_stops].reshape(-1, 2).T

    # Lines stop short, so that the pen stays within the outline. One that would be a mere dot is left out.
    half_pen = plotter.pen / 2 / plotter.hatch
    is_long = (ends - starts).real > 4 * half_pen
    return straight_lines((starts[is_long] + half_pen) * to_page, (ends[is_long] - half_pen) * to_page)


def _crossings(starts: Points, ends: Points) -> Points:
    """The points at which these segments cross the rules, in order along one rule after another."""
    first_rules = np.ceil(np.minimum(starts.imag, ends.imag)).astype(int)
    counts = np.ceil(np.maximum(starts.imag, ends.imag)).astype(int) - first_rules
    # From here on, there is an entry for each crossing.
    segments = np.repeat(np.arange(len(starts)), counts)
    earlier_in_segment = np.arange(len(segments)) - (np.cumsum(counts) - counts)[segments]
    y = first_rules[segments] + earlier_in_segment
    steps = (ends - starts)[segments]
    x = starts.real[segments] + steps.real * (y - starts.imag[segments]) / steps.imag
    return np.asarray((x + 1j * y)[np.lexsort((x, y))])


def lines_outside(hatching: Lines, areas: Polygons) -> Lines:
    """The hatch lines that are in none of these areas."""
    _, inside = shapely.STRtree(shapely.centroid(hatching)).query(areas, predicate="intersects")
    return np.delete(hatching, inside)
