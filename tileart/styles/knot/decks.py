"""The loops of a knot in a bridge, where one path passes over another.

Each path is a *deck*: one long loop, whose two cords run side by side from door to door. The upper deck hides part of
the lower, so those are the only crossings at which over and under do not alternate.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import as_points
from tileart.geometry.shapes import CellShape, xy
from tileart.styles.cell_outlines import depth_in
from tileart.styles.courses import course
from tileart.styles.curves import Curve, Waypoint, backwards, waypoint
from tileart.styles.knot.cords import Crossing, Loop, knot_scale, stretch_by_way_of

_APPROACH = 0.5
"""How far from a door the cords take to come alongside each other, in a knot of scale 1."""
_WAYPOINT_SPACING = 0.25
_HALF_SPACING, _LEAST_HALF_SPACING = 0.85, 0.5
"""From the middle of a deck to each of its cords, in the cord's widths. They close up where the cell is tight."""
_SHORT_DECK = 0.3
"""A deck as short as this, such as one across a narrow waist, has no room for cords to run side by side."""
_TANGENT_REACH = 0.02


def _middle_way(shape: CellShape, sides: tuple[int, int]) -> Curve:
    """Waypoints along the course between two sides, away from its ends."""
    places = as_points(np.array(paths.flattened(course(shape, *sides, run_on=False), 1e-5)))
    distances = np.append(0, np.abs(np.diff(places)).cumsum())
    length = distances[-1]
    reach = max(length / 2 - _APPROACH * knot_scale(shape), 0)
    spans = round(2 * reach / _WAYPOINT_SPACING)
    stops = length / 2 + (np.linspace(-reach, reach, spans + 1) if spans else np.zeros(1))
    before, at, after = (np.interp(stops + step, distances, places) for step in (-_TANGENT_REACH, 0, _TANGENT_REACH))
    return tuple(map(waypoint, at, after - before))


def _beside(shape: CellShape, middle: Curve, half_spacing: float, width: float) -> Curve:
    """The waypoints of the cord on the left of a deck's middle way."""
    places = np.array([point.moved(half_spacing, -90).place for point in middle])
    shortfalls = (0.8 * width - depth_in(shape, places)).clip(0, half_spacing - _LEAST_HALF_SPACING * width)
    return tuple(
        point.moved(half_spacing - shortfall, -90) for point, shortfall in zip(middle, shortfalls, strict=True)
    )


def _meeting_point(start: Crossing, end: Crossing) -> Curve:
    """The sharp corner at which two cords would meet if they ran straight on from their crossings."""
    distance = ((end.line.place - start.line.place) / end.lower.direction).imag
    distance /= (start.upper.direction / end.lower.direction).imag
    corner = xy(start.line.place + distance * start.upper.direction)
    return Waypoint(corner, start.upper.heading), Waypoint(corner, end.lower.heading)


def deck_loop(shape: CellShape, doors: Mapping[int, Sequence[Crossing]], width: float, is_lower: bool) -> Loop:
    """The loop of one deck. `doors` has the crossings on each of its two sides, clockwise."""
    first_side, last_side = doors
    middle = _middle_way(shape, (first_side, last_side))
    is_short = abs(shape.middle(first_side) - shape.middle(last_side)) < _SHORT_DECK and len(doors[first_side]) > 1
    half_spacing = _HALF_SPACING * width
    if not doors[first_side][0].has_two_cords:  # the cords are side by side already, and stay as far apart
        half_spacing = sum(abs(crossings[0].line.place - shape.middle(side)) for side, crossings in doors.items()) / 2

    loop = []
    for side, other_side, way in (first_side, last_side, middle), (last_side, first_side, backwards(middle)):
        first, last = doors[side][0], doors[side][-1]
        if first != last and first.has_two_cords:
            # The inner cords of a wide door turn back. In the lower deck they do so out of sight, as if they went on.
            turning_back: Curve = ()
            if is_short:
                turning_back = (way[0].moved(-_LEAST_HALF_SPACING * width).turned(-90),)
            elif is_lower:
                turning_back = _meeting_point(first, last)
            loop.append(stretch_by_way_of(first, turning_back, last, width))
        alongside = () if is_short else _beside(shape, way, half_spacing, width)
        loop.append(stretch_by_way_of(last, alongside, doors[other_side][0], width))
    return loop
