"""A cell's outline as points, for styles that fit ornament into a cell of any shape."""

from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.ops import substring

from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_points, as_rows
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CellShape, xy
from tileart.styles.curves import Waypoint, points_along, waypoint

_TOLERANCE = 1e-3
_TANGENT_REACH = 0.02
"""The outline's heading at a point is taken between the places so far before and after it."""


@lru_cache(maxsize=1024)
def side_points(shape: CellShape, side: int) -> Points:
    """Points along a side, from its start to its end."""
    return points_along(shape.side_path(side), _TOLERANCE)


@lru_cache(maxsize=1024)
def part_of_side(shape: CellShape, side: int, start: Point, end: Point) -> Path:
    """The line along a side from one place on it to another, in either direction."""
    line = shapely.LineString(as_rows(side_points(shape, side)))
    distances = shapely.line_locate_point(line, shapely.points([start, end]))
    return paths.polyline(*map(xy, points_of(substring(line, *distances)).tolist()))


@lru_cache(maxsize=256)
def cell_polygon(shape: CellShape) -> shapely.Polygon:
    """The cell as a polygon whose points run clockwise from the start of its first side."""
    points = np.concatenate([side_points(shape, side)[:-1] for side in shape.real_sides])
    polygon = shapely.Polygon(as_rows(points))
    shapely.prepare(polygon)
    return polygon


def depth_in(shape: CellShape, places: Points) -> NDArray[np.float64]:
    """How far within the cell each place is. It is negative outside."""
    return depth_within(cell_polygon(shape), places)


def depth_within(polygon: shapely.Polygon, places: Points) -> NDArray[np.float64]:
    """How far within a polygon each place is. It is negative outside."""
    distances = shapely.distance(polygon.exterior, shapely.points(as_rows(places)))
    return np.where(shapely.contains_xy(polygon, places.real, places.imag), distances, -distances)


def on_outline(shape: CellShape, place: complex) -> Waypoint:
    """A place on the cell's outline, with the heading on which the outline runs clockwise there."""
    ring = cell_polygon(shape).exterior
    along = ring.project(shapely.Point(place.real, place.imag))
    either_side = np.array([along - _TANGENT_REACH, along + _TANGENT_REACH]) % ring.length
    before, after = points_of(shapely.line_interpolate_point(ring, either_side))
    return waypoint(place, after - before)


def points_of(geometry: shapely.Geometry | NDArray[np.object_]) -> Points:
    """All the points of Shapely's geometry, in order."""
    return as_points(shapely.get_coordinates(geometry))


def largest_polygon(area: shapely.Geometry) -> shapely.Polygon:
    """The largest piece of an area, with its points clockwise on the page."""
    largest: shapely.Polygon = max(shapely.get_parts(area), key=lambda part: part.area)
    return shapely.orient_polygons(largest)  # anticlockwise to Shapely, whose y points up
