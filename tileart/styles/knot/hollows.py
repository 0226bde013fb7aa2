"""The way that a cord takes in a cell whose sides are bent, such as a spectre.

Such a cell has hollows, which a smooth curve from door to door would cut across. So its cords keep to a *track*: the
cell's outline, moved inwards and rounded. The constants are for a knot of scale 1.

Shapely is imported only when a track is needed.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from tileart.geometry.arrays import as_points
from tileart.geometry.shapes import CellShape
from tileart.styles.curves import Curve, waypoint
from tileart.styles.knot.cords import Crossing, Form

if TYPE_CHECKING:
    from shapely import LinearRing

_INSET, _ROUNDING = 0.28, 0.18
"""Together they must be under half the width of a spectre's neck, or the track would miss its head."""
_RUN_IN = 0.62
"""How far along the track a cord joins it from a door."""
_SPACING = 0.62
"""From one waypoint to the next."""
_TANGENT_REACH = 0.14


@lru_cache(maxsize=64)
def middle_of(shape: CellShape) -> complex:
    """The centre of the largest circle in a cell, or its centroid if that is nearly as deep."""
    import shapely

    from tileart.styles.cell_outlines import cell_polygon

    cell = cell_polygon(shape)
    centre = shapely.get_point(shapely.maximum_inscribed_circle(cell, 1e-3), 0)
    if cell.exterior.distance(cell.centroid) > 0.9 * cell.exterior.distance(centre):
        centre = cell.centroid
    return complex(centre.x, centre.y)


@lru_cache(maxsize=64)
def _track_in(shape: CellShape, scale: float) -> "LinearRing":
    """The track, which runs clockwise."""
    import shapely

    from tileart.styles.cell_outlines import cell_polygon

    cores = shapely.get_parts(cell_polygon(shape).buffer(-(_INSET + _ROUNDING) * scale))
    core = cores[shapely.area(cores).argmax()]
    rounded: shapely.Polygon = shapely.orient_polygons(core.buffer(_ROUNDING * scale))
    return rounded.exterior


def _waypoints_at(track: "LinearRing", distances: list[float], scale: float) -> Curve:
    """Waypoints at these distances round the track. Each heads the way that the track does thereabouts."""
    import shapely

    about = np.add.outer(distances, _TANGENT_REACH * scale * np.array([-1, 0, 1])) % track.length
    before, places, after = as_points(shapely.get_coordinates(track.interpolate(about.ravel()))).reshape(-1, 3).T
    return tuple(map(waypoint, places, after - before))


def way_round(shape: CellShape, form: Form) -> Curve:
    """Waypoints all round the track."""
    track = _track_in(shape, form.scale)
    count = round(track.length / (_SPACING * form.scale))
    return _waypoints_at(track, np.linspace(0, track.length, count, endpoint=False).tolist(), form.scale)


def way_between(shape: CellShape, start: Crossing, end: Crossing, form: Form) -> Curve:
    """Waypoints on the track, from just past one door to just before the next. There are none if those are close."""
    import shapely

    track = _track_in(shape, form.scale)
    first, last = (track.project(shapely.Point(crossing.line.at)) for crossing in (start, end))
    length = (last - first) % track.length or track.length
    run_in = _RUN_IN * form.scale
    if length < 2 * run_in:
        return ()
    count = round((length - 2 * run_in) / (_SPACING * form.scale)) + 1
    distances = np.linspace(run_in, length - run_in, count) if count > 1 else np.array([length / 2])
    return _waypoints_at(track, (first + distances).tolist(), form.scale)
