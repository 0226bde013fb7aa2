"""The loops of a plait, in a cell that `panels.py` has divided up.

Each panel has one loop, through those of its crossings that are in use. Between crossings on neighbouring sides a
stretch takes the direct way. Where it must pass walls it follows the panel's *track*, an ellipse that keeps clear of
them. A *break* is a link between two panels that is walled up, for variety. `cords.py` defines crossings, stretches
and loops.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from tileart.geometry.arrays import Points
from tileart.geometry.paths import CLOSE, Path
from tileart.geometry.shapes import CellShape
from tileart.styles.cell_outlines import cell_polygon, depth_within, points_of
from tileart.styles.courses import each_with_next
from tileart.styles.curves import Curve, Waypoint, survey, trace, turn_between, waypoint
from tileart.styles.knot.cords import Crossing, Loop, Stretch, knot_scale, stretch_by_way_of
from tileart.styles.knot.panels import Panel, panels_of

_CLEARANCE = 0.12
"""From a wall to the middle of a cord that runs along it, in a knot of scale 1."""
_TIGHTEST = 0.1
"""The least radius on which a cord turns there."""
_POINTS_ON_A_TRACK = 240
_MOST_TURN = 105
"""In one span, in degrees."""
_DIRECT_TURN = 140
"""A stretch takes the direct way between two sides whose headings differ by less than this."""
_APEX_SHIFTS = 0, -0.035, 0.035
_APEX_TURNS = 0, -20, 20
"""The ways in which the *apex* of a bend, the waypoint at which it passes a wall, may be moved."""
_CROWDING_COST, _STRAYING_COST = 400, 50
"""What a bend pays, beside its bending energy, for coming too near a wall and for missing the track's apex."""
_LEAST_GAIN = 2
"""How much cheaper a bend must be than the track's own."""
_FEWEST_TO_BREAK = 4
"""A ring of fewer panels than this never has a break."""
_SHARPEST_POINT, _BLUNTEST_POINT = 55, 125
"""The narrowest and the widest corner in which a cord comes to a point."""
_MOST_SWING = 20
"""A cord comes to a point only if its bend is heading across the corner, to within so many degrees."""


class _Track(NamedTuple):
    """A closed line within a panel, as points that run clockwise."""

    places: Points
    directions: Points

    def at(self, number: int) -> Waypoint:
        """The waypoint with this number, counting on past the last."""
        return waypoint(self.places[number % _POINTS_ON_A_TRACK], self.directions[number % _POINTS_ON_A_TRACK])

    def number_nearest(self, crossing: Crossing) -> int:
        """The number of the point that is nearest to a crossing."""
        return int(np.abs(self.places - crossing.line.place).argmin())


@lru_cache(maxsize=1024)
def _track_of(panel: Panel, scale: float) -> _Track:
    """The ellipse that keeps clear of a panel's walls, in a knot of this scale."""
    clearance = _CLEARANCE * scale
    half_width = max(panel.half_width - clearance, _TIGHTEST * scale)
    angles = np.linspace(0, 2 * np.pi, _POINTS_ON_A_TRACK, endpoint=False)
    # The panel's length is only an estimate, so the ellipse is shortened until it is clear of the walls.
    for extra_length in np.linspace(panel.half_length - panel.half_width, 0, 6):
        ellipse = (half_width + extra_length) * np.cos(angles) + 1j * half_width * np.sin(angles)
        places = panel.eye.place + ellipse * panel.eye.direction
        if depth_within(panel.outline, places[::10]).min() > 0.85 * clearance:
            break
    directions = np.roll(places, -1) - np.roll(places, 1)
    return _Track(places, directions)


def _round_the_track(track: _Track, start: Crossing, end: Crossing) -> Curve:
    """The waypoints on the track that a stretch passes, if it needs any."""
    first = track.number_nearest(start)
    steps = (track.number_nearest(end) - first - 1) % _POINTS_ON_A_TRACK + 1
    passed = track.directions.take(np.arange(first, first + steps + 1), mode="wrap")
    # How far the track has turned from the first crossing's side, and how far the last crossing's side has.
    turned = np.degrees(np.unwrap(np.angle(passed / start.line.direction)))
    whole_turn = turned[-1] + turn_between(track.at(first + steps).heading, end.line.heading)
    if whole_turn < _DIRECT_TURN:
        return ()
    # Each span takes an equal share of the cord's own turn.
    first_heading = start.upper_slant
    last_heading = whole_turn - end.lower_slant
    spans = max(math.ceil((last_heading - first_heading) / _MOST_TURN), 2)
    headings = np.linspace(first_heading, last_heading, spans + 1)[1:-1]
    return tuple(track.at(first + int(np.abs(turned - heading).argmin())) for heading in headings)


def _fairest_bend(panel: Panel, ends: tuple[Crossing, Crossing], apex: Waypoint, scale: float) -> Curve:
    """The way past a wall that bends least and keeps clear: by an apex near this one, or else directly.

    The track's own apex is right for a regular panel. In a lopsided one it would make the cord wriggle.
    """
    start, end = ends

    def costs(bends: list[Curve]) -> list[float]:
        measures = survey([(start.upper, *bend, end.lower) for bend in bends])
        # A cord cannot be clear of the panel's sides where it has only just crossed one.
        from_a_crossing = np.minimum(measures.from_start, measures.from_end)
        clearances = np.minimum(from_a_crossing / 2, 0.95 * _CLEARANCE * scale)
        shortfalls = (clearances - depth_within(panel.outline, measures.places)).max(axis=1)
        straying = np.abs(measures.places - apex.place).min(axis=1)
        return list(measures.bending + _CROWDING_COST * shortfalls.clip(min=0) + _STRAYING_COST * straying)

    moves = product(_APEX_SHIFTS, _APEX_SHIFTS, _APEX_TURNS)
    bends: list[Curve] = [(apex.shift(along).shift(inwards, 90).turn(degrees),) for along, inwards, degrees in moves]
    all_costs = costs(bends)
    all_costs[0] -= _LEAST_GAIN  # the first is the track's own, which keeps any symmetry
    if start != end:
        direct: Curve = ()
        bends.append(direct)
        all_costs += costs([direct])
    return bends[int(np.argmin(all_costs))]


def _sharp_corners(shape: CellShape, panel: Panel) -> list[tuple[Waypoint, Waypoint]]:
    """The cell's corners within a panel where a cord could come to a point, each as the way in and the way out."""
    if shape.waviness:  # a point needs straight walls to follow
        return []
    clearance = _CLEARANCE * knot_scale(shape)
    clear_part = panel.outline.buffer(-0.9 * clearance)
    outline = points_of(cell_polygon(shape))[:-1]
    corners = []
    for before, corner, after in zip(np.roll(outline, 1), outline, np.roll(outline, -1), strict=True):
        arriving = waypoint(corner, corner - before)
        leaving = waypoint(corner, after - corner)
        turn = turn_between(arriving.heading, leaving.heading)
        # The tip is on the corner's bisector, `clearance` from both walls.
        tip = arriving.ahead(clearance / math.cos(math.radians(turn / 2)), 90 + turn / 2)
        if _SHARPEST_POINT <= 180 - turn <= _BLUNTEST_POINT and clear_part.contains(shapely.Point(tip)):
            corners.append((Waypoint(tip, arriving.heading), Waypoint(tip, leaving.heading)))
    return corners


def _cusp_for(shape: CellShape, panel: Panel, apex: Waypoint) -> Curve:
    """The waypoints that draw a bend out to a point, a *cusp*, or none if its apex faces no corner."""
    for arriving, leaving in _sharp_corners(shape, panel):
        across = arriving.heading + turn_between(arriving.heading, leaving.heading) / 2
        if abs(turn_between(across, apex.heading)) < _MOST_SWING:
            level_with_eye = ((arriving.place - panel.eye.place) / arriving.direction).real
            return arriving.shift(-level_with_eye), arriving, leaving, leaving.shift(level_with_eye)
    return ()


def has_cusps(shape: CellShape) -> bool:
    """Whether a cord in this cell can come to a point, with some choice of open sides."""
    for panel in panels_of(shape):
        if not _sharp_corners(shape, panel):
            continue
        track = _track_of(panel, knot_scale(shape))
        for start, end in _possible_stretches(shape, panel):
            bend = _round_the_track(track, start, end)
            if len(bend) == 1 and _cusp_for(shape, panel, bend[0]):
                return True
    return False


def _possible_stretches(shape: CellShape, panel: Panel) -> Iterator[tuple[Crossing, Crossing]]:
    """The pairs of a panel's crossings that have only doors between them, or links that may be broken."""
    crossings = panel.crossings
    has_breaks = count_breakable_links(shape) > 0
    for number, start in enumerate(crossings):
        for end in (*crossings[number + 1 :], *crossings[: number + 1]):
            yield start, end
            if end.side is None and not has_breaks:
                break


@lru_cache(maxsize=8192)
def _stretch(
    shape: CellShape, panel: Panel, ends: tuple[Crossing, Crossing], width: float, is_pointed: bool
) -> Stretch:
    """The cord from one of a panel's crossings to the next that is in use."""
    start, end = ends
    bend = _round_the_track(_track_of(panel, knot_scale(shape)), start, end)
    if len(bend) == 1:
        cusp = _cusp_for(shape, panel, bend[0]) if is_pointed else ()
        bend = cusp or _fairest_bend(panel, ends, bend[0], knot_scale(shape))
    return stretch_by_way_of(start, bend, end, width)


def count_breakable_links(shape: CellShape) -> int:
    """How many of a cell's links may be a break: all of them if its panels form one long ring, and otherwise none."""
    panels = panels_of(shape)
    links = sum(crossing.side is None for panel in panels for crossing in panel.crossings) // 2
    # Any other break would cut the plait in two, unravel a trefoil or spoil a rosette.
    is_one_ring = links == len(panels)
    return links if is_one_ring and links >= _FEWEST_TO_BREAK else 0


def _is_in_use(crossing: Crossing, sides: list[int], broken: int | None) -> bool:
    """Whether cords cross here: at an open door, or at any link but the break."""
    if crossing.side is None:
        return crossing.link != broken
    return crossing.side in sides


def plait_loops(shape: CellShape, sides: list[int], broken: int | None, width: float, is_pointed: bool) -> list[Loop]:
    """The loops in a cell whose paths leave by these sides. `broken` is the link that is a break, if any is."""
    loops = []
    for panel in panels_of(shape):
        in_use = [crossing for crossing in panel.crossings if _is_in_use(crossing, sides, broken)]
        loops.append([_stretch(shape, panel, ends, width, is_pointed) for ends in each_with_next(in_use)])
    return [loop for loop in loops if loop]


def plain_hoop(shape: CellShape) -> Path:
    """The closed cord that is all the plait in a cell of one panel with no path."""
    track = _track_of(panels_of(shape)[0], knot_scale(shape))
    eighths = range(0, _POINTS_ON_A_TRACK + 1, _POINTS_ON_A_TRACK // 8)
    return (*trace([track.at(number) for number in eighths]), CLOSE)
