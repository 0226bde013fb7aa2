"""Small discs, such as a kolam's dots, filled solid with a spiral. Hatching would cross each at another place."""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.polylines import NOTHING, Lines, Polygons, concatenate, merge_polygons
from tileart.geometry.arrays import Bools, as_rows

_LARGEST_DOT = 10
"""A diameter, in widths of the pen."""
_LEAST_ROUNDNESS = 0.97
"""A circle's is 1, and an octagon's 0.95."""
_SPACING = 0.8
"""From one turn of a spiral to the next, in widths of the pen. They overlap a little, so that the dot is solid."""
_STEPS_TO_A_TURN = 24


def is_dot(sizes: NDArray[Any], perimeters: NDArray[Any], pen: float) -> Bools:
    """Which of the areas that have these sizes and perimeters are small discs."""
    is_round = 4 * math.pi * sizes > _LEAST_ROUNDNESS * perimeters**2
    return np.asarray(is_round & (sizes <= _largest_size(pen)))


def _largest_size(pen: float) -> float:
    return math.pi * (_LARGEST_DOT * pen / 2) ** 2


def find_dots(whole: Polygons, cut: Polygons, pen: float) -> Polygons:
    """The dots among a pen's areas, of which some were `cut` by the edges of windows."""
    areas = concatenate([whole, merge_polygons(cut[shapely.area(cut) <= _largest_size(pen)])])
    return areas[is_dot(shapely.area(areas), shapely.length(areas), pen)]


def fill_dots(dots: Polygons, pen: float) -> Lines:
    """A spiral in each dot that its outline does not fill already."""
    spirals = []
    for dot in dots:
        outline_radius = math.sqrt(dot.area / math.pi)
        if outline_radius <= pen / 2:
            continue
        radius = outline_radius - (1 - _SPACING) * pen
        turns = max(radius / (_SPACING * pen), 1)
        shares = np.linspace(0, 1, math.ceil(turns * _STEPS_TO_A_TURN) + 1)
        points = complex(dot.centroid.x, dot.centroid.y) + radius * shares * np.exp(2j * np.pi * turns * shares)
        spirals.append(shapely.LineString(as_rows(points)))
    return np.array(spirals) if spirals else NOTHING
