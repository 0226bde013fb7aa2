"""The outline that a faired knot fills, and the corners at which its cords come to a point.

This imports Shapely, so import it where it is used.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tileart.geometry import outlines
from tileart.geometry.arrays import Points, as_points
from tileart.geometry.boxes import Box
from tileart.geometry.plaits import follows_shape
from tileart.model.tiling import Tiling
from tileart.styles.true_outline import with_symmetry_of

_NEARLY_FILLED, _NEARLY_CONVEX = 0.65, 0.78
"""The share of their box, or of their convex hull, that cells must cover for it to be their outline."""
_ROUNDING = 0.6
"""The radius with which the steps in any other outline are filled, in tiles."""
_LEAST_TURN_AT_A_CORNER = 50
_DEEPEST_NOTCH = 2
"""A cord's point keeps no more than so many clearances from the notch that it goes round."""
_TINY = 1e-6


def outline_of(tiling: Tiling) -> BaseGeometry:
    """The shape that the cells were traced from, or else the simplest shape that they nearly fill."""
    lattice = tiling.geometry
    if not follows_shape(lattice, tiling.silhouette, tiling.contours):
        return _outline_of_cells(tiling)
    if tiling.silhouette:
        return _shrink_into(outlines.area_as_traced(tiling.silhouette, lattice, tiling.inside), tiling.frame)
    return with_symmetry_of(tiling, outlines.area_within(tiling.contours))


def _shrink_into(shape: BaseGeometry, frame: Box) -> BaseGeometry:
    """The shape in the middle of the frame, and made smaller if it would not fit."""
    box = outlines.box_of(shape)
    scale = min(frame.width / box.width, frame.height / box.height, 1)
    return shapely.transform(shape, lambda points: (points - box.centre) * scale + frame.centre)


def _outline_of_cells(tiling: Tiling) -> BaseGeometry:
    kind = tiling.geometry.kind
    cells = outlines.area_of_cells(tiling.geometry, tiling.inside)
    if kind.is_radial:
        return cells
    if not shapely.get_num_interior_rings(shapely.get_parts(cells)).any():
        box = shapely.envelope(cells)
        is_medallion = kind.turns == 6 and not tiling.inside[tiling.geometry.panel].all()
        if not is_medallion and cells.area > _NEARLY_FILLED * box.area:
            return box
        if cells.area > _NEARLY_CONVEX * cells.convex_hull.area:
            return cells.convex_hull
    return cells.buffer(_ROUNDING).buffer(-_ROUNDING)


def _corners_of(area: BaseGeometry) -> tuple[Points, Points, Points]:
    """The corners of an area, clockwise, and the directions in which its outline reaches and leaves each."""
    corners = [np.zeros((3, 0), dtype=complex)]
    for ring in shapely.get_rings(
        shapely.get_parts(shapely.orient_polygons(shapely.remove_repeated_points(area, _TINY)))
    ):
        places = as_points(shapely.get_coordinates(ring))[:-1]
        leaving = np.sign(np.roll(places, -1) - places)
        corners.append(np.array([places, np.roll(leaving, 1), leaving]))
    places, arriving, leaving = np.hstack(corners)
    return places, arriving, leaving


def tips_of(track: BaseGeometry) -> Points:
    """The sharp corners that point out of a track."""
    places, arriving, leaving = _corners_of(track)
    return np.asarray(places[np.angle(leaving / arriving, deg=True) > _LEAST_TURN_AT_A_CORNER])


def notches_of(outline: BaseGeometry, clearance: float) -> Points:
    """For each sharp corner that points into an outline, the point of a cord that keeps clear of it."""
    places, arriving, leaving = _corners_of(outline)
    turns = np.angle(leaving / arriving)
    depths = clearance / np.cos(turns / 2).clip(min=1 / _DEEPEST_NOTCH)
    points = places + depths * np.sign(arriving - leaving)
    return np.asarray(points[np.degrees(turns) < -_LEAST_TURN_AT_A_CORNER])
