"""The loops of a knot in a bridge, where one path passes over another.

Each path is a *deck*: one long loop, whose two cords run side by side from door to door. The upper deck hides part of
the lower, so those are the only crossings at which over and under do not alternate.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from tileart.geometry.shapes import CellShape
from tileart.styles.cell_outlines import depth_in
from tileart.styles.courses import course
from tileart.styles.curves import Curve, Waypoint, backwards, distance_ahead, distances_along, points_along, waypoint
from tileart.styles.knot.cords import Crossing, Loop, knot_scale, stretch_by_way_of

_APPROACH = 0.5
"""How far from a door the cords take to come alongside each other, in a knot of scale 1."""
_WAYPOINT_SPACING = 0.25
_HALF_SPACING, _LEAST_HALF_SPACING = 0.85, 0.5
"""From the middle of a deck to each of its cords, in the cord's widths. They close up where the cell is tight."""
_SHORT_DECK = 0.3
"""A deck as short as this, such as one across a narrow waist, has no room for cords to run side by side."""
_LEAST_DEPTH = 0.8
"""How far the middle of a cord keeps from the cell's outline, in its own widths."""
_TANGENT_REACH = 0.02
"""A course's heading is taken between the places so far before and after a waypoint."""
_TOLERANCE = 1e-5

Doors = Mapping[int, Sequence[Crossing]]
"""The crossings on each of a deck's two sides, clockwise."""


def _approach(shape: CellShape, crossings: Sequence[Crossing]) -> float:
    """How far from a door with these crossings the cords come alongside each other. A wide door needs longer."""
    door_width = abs(crossings[-1].line.place - crossings[0].line.place)
    return max(_APPROACH * knot_scale(shape), door_width)


def _middle_way(shape: CellShape, doors: Doors) -> Curve:
    """Waypoints along the course from one door to the other, on the part where the cords are side by side."""
    first_side, last_side = doors
    places = points_along(course(shape, first_side, last_side, run_on=False), _TOLERANCE)
    distances = distances_along(places)
    start = _approach(shape, doors[first_side])
    end = distances[-1] - _approach(shape, doors[last_side])
    spans = round((end - start) / _WAYPOINT_SPACING)
    stops = np.linspace(start, end, spans + 1) if spans > 0 else np.array([(start + end) / 2])

    just_before = np.interp(stops - _TANGENT_REACH, distances, places)
    just_after = np.interp(stops + _TANGENT_REACH, distances, places)
    return tuple(map(waypoint, np.interp(stops, distances, places), just_after - just_before))


def _half_spacing(shape: CellShape, doors: Doors, width: float) -> float:
    """How far each cord is from the middle of the deck, where there is room."""
    first_crossings = {side: crossings[0] for side, crossings in doors.items()}
    if all(crossing.has_two_cords for crossing in first_crossings.values()):
        return _HALF_SPACING * width
    # Among rings the cords are side by side already, and stay as far apart.
    return fmean(abs(crossing.line.place - shape.middle(side)) for side, crossing in first_crossings.items())


def _beside(shape: CellShape, middle: Curve, half_spacing: float, width: float) -> Curve:
    """The waypoints of the cord on the left of a deck's middle way."""
    places = np.array([point.shift(half_spacing, -90).place for point in middle])
    shortfalls = (_LEAST_DEPTH * width - depth_in(shape, places)).clip(min=0)
    offsets = np.maximum(half_spacing - shortfalls, _LEAST_HALF_SPACING * width)
    return tuple(point.shift(offset, -90) for point, offset in zip(middle, offsets.tolist(), strict=True))


def _meeting_point(start: Crossing, end: Crossing, width: float) -> Curve:
    """The sharp corner at which two cords would meet if they ran straight on, or nothing if it is at a crossing."""
    corner = start.upper.ahead(distance_ahead(start.upper, end.lower))
    if min(math.dist(corner, start.line.at), math.dist(corner, end.line.at)) < 2 * width:
        return ()
    return Waypoint(corner, start.upper.heading), Waypoint(corner, end.lower.heading)


def deck_loop(shape: CellShape, doors: Doors, width: float, is_lower: bool) -> Loop:
    """The loop of one deck."""
    first_side, last_side = doors
    middle = _middle_way(shape, doors)
    half_spacing = _half_spacing(shape, doors, width)
    length = abs(shape.middle(first_side) - shape.middle(last_side))
    is_short = length < _SHORT_DECK and len(doors[first_side]) > 1

    loop = []
    for side, other_side, way in (first_side, last_side, middle), (last_side, first_side, backwards(middle)):
        first = doors[side][0]
        last = doors[side][-1]
        if first != last and first.has_two_cords:
            # The inner cords of a wide door turn back. In the lower deck they do so out of sight, as if they went on.
            turning_back: Curve = ()
            if is_short:
                turning_back = (way[0].shift(-_LEAST_HALF_SPACING * width).turn(-90),)
            elif is_lower:
                turning_back = _meeting_point(first, last, width)
            loop.append(stretch_by_way_of(first, turning_back, last, width))
        alongside = () if is_short else _beside(shape, way, half_spacing, width)
        loop.append(stretch_by_way_of(last, alongside, doors[other_side][0], width))
    return loop
