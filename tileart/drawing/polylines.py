"""Many Shapely lines or polygons at once, held in NumPy arrays. Points are complex numbers, x + iy."""

from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import GeometryType
from shapely.geometry.base import BaseGeometry

from tileart.geometry.arrays import Bools, Points, as_points, as_rows
from tileart.geometry.boxes import Box

Geometries = NDArray[Any]
Lines = NDArray[Any]
"""Shapely line strings."""
Polygons = NDArray[Any]
Numbers = NDArray[np.intp]
NOTHING: Geometries = np.empty(0, dtype=object)
_SURE_GRID = 1e-7
_DECIMALS = 3
_NUDGE = 3.7e-7 * (1 + 1j)
"""It keeps round numbers, which are common, from falling either side of a rounding step."""


class Segments(NamedTuple):
    """The straight pieces of some lines."""

    starts: Points
    ends: Points
    owners: Numbers
    """The index of the line that each belongs to."""


def concatenate(arrays: list[Geometries]) -> Geometries:
    """Any number of arrays as one."""
    return np.concatenate([NOTHING, *arrays])


def concatenate_segments(parts: list[Segments]) -> Segments:
    """Any number of sets of segments as one."""
    return Segments(*map(np.concatenate, zip(segments_of(NOTHING), *parts, strict=True)))


def lines_in(geometry: Any) -> Lines:
    """The lines of some length in a geometry, or in an array of them."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    is_line = np.isin(shapely.get_type_id(parts), (GeometryType.LINESTRING, GeometryType.LINEARRING))
    return np.asarray(parts[is_line & (shapely.length(parts) > 0)])


def polygons_in(geometry: Any) -> Polygons:
    """The polygons of some area in a geometry, or in an array of them."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return np.asarray(parts[shapely.area(parts) > 0])


def union_of(polygons: Polygons) -> BaseGeometry:
    """All that the polygons cover."""
    union = shapely.disjoint_subset_union_all(polygons)
    if union.is_valid:
        return union
    # Where many edges almost coincide, GEOS can leave one part within another. On a fixed grid it is slower, but sure.
    return shapely.union_all(polygons, grid_size=_SURE_GRID)


def merge_polygons(polygons: Polygons) -> Polygons:
    """Unite the polygons that touch or overlap."""
    return polygons_in(union_of(polygons))


def points_of(geometries: Geometries) -> tuple[Points, Numbers]:
    """Every point, and the index of the geometry that owns it."""
    rows, owners = shapely.get_coordinates(geometries, return_index=True)
    return as_points(rows), owners


def are_within(points: Points, box: Box) -> Bools:
    """Which of the points lie inside the box."""
    is_within_across = (points.real > box.left) & (points.real < box.right)
    is_within_down = (points.imag > box.top) & (points.imag < box.bottom)
    return is_within_across & is_within_down


def count_within(points: Points, box: Box) -> int:
    """How many of the points lie inside the box."""
    return int(np.count_nonzero(are_within(points, box)))


def lines_through(points: Points, owners: Numbers) -> Lines:
    """The inverse of `points_of`: a line through each run of points that have one owner."""
    if not len(points):
        return NOTHING
    return np.asarray(shapely.linestrings(as_rows(points), indices=owners))


def straight_lines(starts: Points, ends: Points) -> Lines:
    """A line from each start to its end."""
    points = np.stack([starts, ends], axis=1).ravel()
    return lines_through(points, np.arange(len(points)) // 2)


def segments_of(lines: Lines) -> Segments:
    """Take the lines apart."""
    points, owners = points_of(lines)
    has_next = owners[1:] == owners[:-1]
    return Segments(points[:-1][has_next], points[1:][has_next], owners[1:][has_next])


def lie_within(geometries: Geometries, box: Box) -> Bools:
    """Which of them are wholly inside the box, and clear of its edge."""
    lefts, tops, rights, bottoms = shapely.bounds(geometries).T
    return np.asarray((lefts > box.left) & (tops > box.top) & (rights < box.right) & (bottoms < box.bottom))


def clip_lines(lines: Lines, box: Box) -> Lines:
    """Cut off whatever is outside the box."""
    is_within = lie_within(lines, box)
    cut = shapely.clip_by_rect(lines[~is_within], box.left, box.top, box.right, box.bottom)
    return np.concatenate([lines[is_within], lines_in(cut)])


def clip_polygons(polygons: Polygons, box: Box) -> Polygons:
    """Cut off whatever is outside the box."""
    is_within = lie_within(polygons, box)
    cut = shapely.intersection(polygons[~is_within], shapely.box(box.left, box.top, box.right, box.bottom))
    return np.concatenate([polygons[is_within], polygons_in(cut)])


def node_lines(lines: Lines) -> Lines:
    """Cut the lines wherever they meet, and keep once whatever lay twice. Points are rounded to thousandths."""
    points, owners = points_of(lines)
    rounded = lines_in(lines_through(np.round(points + _NUDGE, _DECIMALS), owners))
    if not len(rounded):
        return NOTHING
    return lines_in(shapely.union_all(shapely.multilinestrings(rounded)))
