"""Small discs, such as a kolam's dots, filled solid with a spiral. Hatching would cross each at another place."""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.polylines import Lines, Polygons, lines_through, points_of
from tileart.geometry.arrays import Bools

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
    largest_size = math.pi * (_LARGEST_DOT * pen / 2) ** 2
    return np.asarray(is_round & (sizes <= largest_size))


def fill_dots(dots: Polygons, pen: float) -> Lines:
    """A spiral in each dot that its outline does not fill already."""
    outline_radii = np.sqrt(shapely.area(dots) / np.pi)
    has_hole = outline_radii > pen / 2
    centres, _ = points_of(shapely.centroid(dots[has_hole]))
    radii = outline_radii[has_hole] - (1 - _SPACING) * pen
    turns = np.maximum(radii / (_SPACING * pen), 1)
    steps = np.ceil(turns * _STEPS_TO_A_TURN).astype(int)
    # From here on, there is an entry for each point of each spiral.
    owners = np.repeat(np.arange(len(steps)), steps + 1)
    shares = (np.arange(len(owners)) - np.searchsorted(owners, owners)) / steps[owners]
    offsets = radii[owners] * shares * np.exp(2j * np.pi * turns[owners] * shares)
    return lines_through(centres[owners] + offsets, owners)
