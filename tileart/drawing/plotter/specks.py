"""Telling the dots that were designed from the specks that were not.

Cutting one shape by another leaves crumbs: the tip of a line, or a sliver of an area. A pen would draw each as a stray
dot. A dot that was meant, such as an i's or a kolam's, reaches the plotter as a small round ring, and stays.
Lengths are in widths of the pen.
"""

import numpy as np
import shapely

from tileart.drawing.plotter.strokes import as_strokes
from tileart.drawing.polylines import Lines

LONGEST_SPECK = 1.0
LEAST_DOT = 0.5
"""The diameter of the smallest ring that draws a dot."""
_FAINTEST_DOT = 0.2
"""A ring with a smaller diameter is too slight to be worth a mark as wide as the pen."""
_LEAST_ROUNDNESS = 0.85
"""A circle's is 1, and a square's 0.79."""
_LONGEST_SLIVER = 3.0
_WIDEST_SLIVER = 0.3
_WIDEST_OPENING = 0.2
"""A ring's ends are no further apart than this."""


def without_specks(lines: Lines, pen: float) -> Lines:
    """The lines less their specks and slivers. A dot that is too small to draw well is enlarged."""
    small = np.flatnonzero(shapely.length(lines) <= 2 * _LONGEST_SLIVER * pen)
    if not len(small):
        return lines
    lengths = shapely.length(lines[small]) / pen
    openings = np.abs(np.diff(as_strokes(lines[small]).end_points)[::2]) / pen
    is_ring = openings <= np.minimum(_WIDEST_OPENING, lengths / 4)
    areas = np.zeros(len(small))
    diameters = np.zeros(len(small))
    areas[is_ring] = shapely.area(shapely.convex_hull(lines[small[is_ring]])) / pen**2
    diameters[is_ring] = 2 * shapely.minimum_bounding_radius(lines[small[is_ring]]) / pen

    is_round = 4 * np.pi * areas > _LEAST_ROUNDNESS * lengths**2
    is_dot = is_ring & is_round & (diameters >= _FAINTEST_DOT)
    is_sliver = is_ring & ((diameters <= LONGEST_SPECK) | (areas < _WIDEST_SLIVER * diameters))
    is_speck = ~is_dot & (is_sliver | (lengths <= LONGEST_SPECK))

    kept = lines.copy()
    too_small = small[is_dot & (diameters < LEAST_DOT)]
    discs = shapely.buffer(shapely.centroid(lines[too_small]), LEAST_DOT * pen / 2, quad_segs=3)
    kept[too_small] = shapely.boundary(discs)
    return np.delete(kept, small[is_speck])
