"""Many polylines at once. Points are complex numbers, x + iy."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Points, as_rows
from tileart.geometry.boxes import Box

Lines = NDArray[Any]
"""Shapely line strings."""
Numbers = NDArray[np.intp]
NO_LINES: Lines = np.empty(0, dtype=object)


def lines_in(geometry: Any) -> Lines:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    found: Lines = parts[np.isin(shapely.get_type_id(parts), (1, 2)) & (shapely.length(parts) > 0)]
    return found


def points_of(lines: Lines) -> tuple[Points, Numbers]:
    """Every point, and the place of the line that it is on."""
    xy, owners = shapely.get_coordinates(lines, return_index=True)
    return xy[:, 0] + 1j * xy[:, 1], owners


def lines_through(points: Points, owners: Numbers) -> Lines:
    if not len(points):
        return NO_LINES
    return np.asarray(shapely.linestrings(as_rows(points), indices=owners))


def straight(starts: Points, ends: Points) -> Lines:
    return lines_through(np.stack([starts, ends], axis=1).ravel(), np.arange(2 * len(starts)) // 2)


def segments_of(lines: Lines) -> tuple[Points, Points, Numbers]:
    points, owners = points_of(lines)
    within = owners[1:] == owners[:-1]
    return points[:-1][within], points[1:][within], owners[1:][within]


def stamped(lines: Lines, corners: Points, size: float) -> Lines:
    """Lines of the unit square, copied to each corner."""
    points, owners = points_of(lines)
    copies = np.arange(len(corners))[:, None] * len(lines) + owners
    return lines_through((corners[:, None] + points * size).ravel(), copies.ravel())


def clipped(lines: Lines, box: Box) -> Lines:
    """What of the lines is inside the box."""
    within = lie_within(lines, box)
    cut = lines_in(shapely.clip_by_rect(lines[~within], box.left, box.top, box.right, box.bottom))
    return np.concatenate([lines[within], cut])


def lie_within(shapes: Lines, box: Box) -> Bools:
    lefts, tops, rights, bottoms = shapely.bounds(shapes).T
    return np.asarray((lefts > box.left) & (tops > box.top) & (rights < box.right) & (bottoms < box.bottom))


def noded(lines: Lines) -> Lines:
    """The lines cut wherever they meet, with whatever lay twice kept once."""
    points, owners = points_of(lines)
    # The nudge keeps round numbers, which are common, from falling either side of a rounding step.
    rounded = lines_in(lines_through(np.round(points + 3.7e-7 * (1 + 1j), 3), owners))
    if not len(rounded):
        return NO_LINES
    return lines_in(shapely.union_all(shapely.multilinestrings(rounded)))
