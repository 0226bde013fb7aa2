"""The loops of a knot in a bridge, where one path passes over another.

Each path is a *deck*: one long loop, whose two cords run side by side from door to door. The upper deck hides part of
the lower, so those are the only crossings at which over and under do not alternate.
"""

import numpy as np

from tileart.geometry.shapes import CellShape
from tileart.styles.courses import course
from tileart.styles.curves import Curve, backwards, distances_along, points_along, waypoint
from tileart.styles.knot.cords import Form, Loop, knot_scale, stretch_by_way_of
from tileart.styles.knot.loops import doors_of

_APPROACH = 0.42
"""How far from a door the cords take to come alongside each other, in a knot of scale 1."""
_WAYPOINT_SPACING = 0.25
_HALF_SPACING = 0.17
"""From the middle of a deck to each of its cords, in a knot of scale 1."""
_TANGENT_REACH = 0.02
"""A course's heading is taken between the places so far before and after a waypoint."""
_TOLERANCE = 1e-5


def _middle_way(shape: CellShape, sides: tuple[int, int]) -> Curve:
    """Waypoints along the course from one door to the other, on the part where the cords are side by side."""
    places = points_along(course(shape, *sides, run_on=False), _TOLERANCE)
    distances = distances_along(places)
    start = _APPROACH * knot_scale(shape)
    end = distances[-1] - start
    spans = round((end - start) / _WAYPOINT_SPACING)
    stops = np.linspace(start, end, spans + 1) if spans > 0 else np.array([(start + end) / 2])

    just_before = np.interp(stops - _TANGENT_REACH, distances, places)
    just_after = np.interp(stops + _TANGENT_REACH, distances, places)
    return tuple(map(waypoint, np.interp(stops, distances, places), just_after - just_before))


def deck_loop(shape: CellShape, sides: tuple[int, int], form: Form) -> Loop:
    """The loop of the deck between two sides."""
    doors = doors_of(shape, form)
    first_side, last_side = sides
    middle = _middle_way(shape, sides)
    half_spacing = max(_HALF_SPACING * knot_scale(shape), form.width / 2)
    loop = {}
    for side, other_side, way in (first_side, last_side, middle), (last_side, first_side, backwards(middle)):
        alongside = tuple(point.shift(half_spacing, -90) for point in way)
        loop[side] = stretch_by_way_of(doors[side].crossing, alongside, doors[other_side].crossing, form.width / 2)
    return loop
