"""Fair curves through a few points, and bands of some width along them.

A curve is a row of *waypoints*, each a place and the heading on which the curve passes it. One cubic, a *span*, joins
each waypoint to the next. Two waypoints at one place make a sharp corner. Headings are in degrees, clockwise from east.

A band is a filled outline, not a stroke, so that its ends can be cut off on a slant, as along the edge of a cell.
"""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_points
from tileart.geometry.paths import CLOSE, Path, Point, Segment
from tileart.geometry.shapes import turn, xy

_SAMPLES_IN_A_SPAN = 24
_SPANS_FROM_ONE = 4
"""When a curve is subdivided."""
_FAIRING_PASSES = 12
"""Each pass at least halves the error in the headings."""
_DOUBLING_BACK = 150
"""Waypoints that head so far away from the chord between them would make a vast loop, and get a line instead."""
_TINY = 1e-4


class Waypoint(NamedTuple):
    """A place and a heading. It also stands for the straight line through that place on that heading."""

    at: Point
    heading: float

    @property
    def place(self) -> complex:
        """`at` as a complex number."""
        return complex(*self.at)

    @property
    def direction(self) -> complex:
        """The heading as a complex number of length 1."""
        return turn(self.heading)

    def ahead(self, distance: float, degrees: float = 0) -> Point:
        """The point so far away, after turning clockwise by so many degrees."""
        return polar(self.at, distance, self.heading + degrees)

    def shift(self, distance: float, degrees: float = 0) -> "Waypoint":
        """The waypoint with the same heading at `ahead(distance, degrees)`."""
        return Waypoint(self.ahead(distance, degrees), self.heading)

    def turn(self, degrees: float) -> "Waypoint":
        """The waypoint at the same place, turned clockwise."""
        return Waypoint(self.at, self.heading + degrees)


Curve = tuple[Waypoint, ...]


def waypoint(place: complex, direction: complex) -> Waypoint:
    """A waypoint from complex numbers."""
    return Waypoint(xy(complex(place)), math.degrees(cmath.phase(direction)))


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """The point at this distance and bearing from the centre."""
    offset = cmath.rect(radius, math.radians(degrees))
    return centre[0] + offset.real, centre[1] + offset.imag


def bearing(start: Point, end: Point) -> float:
    """The heading from one point straight to another."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def turn_between(start: float, end: float) -> float:
    """The shorter turn from one heading to another, from -180 to 180."""
    return (end - start + 180) % 360 - 180


# Making curves


def coil(centre: Point, radii: tuple[float, float], start: float, sweep: float) -> tuple[Point, ...]:
    """Points on a logarithmic spiral from the first radius to the second, at most a quarter turn apart."""
    outer, inner = radii
    steps = math.ceil(abs(sweep) / 90)
    shares = [step / steps for step in range(steps + 1)]
    return tuple(polar(centre, outer * (inner / outer) ** share, start + sweep * share) for share in shares)


def through(start: Waypoint, points: Sequence[Point], last_heading: float | None = None) -> Curve:
    """The curve whose curvature runs on evenly through each point, after Hobby's splines."""
    stops = (start.at, *points)
    chords = [bearing(before, after) for before, after in pairwise(stops)]
    lengths = [math.dist(before, after) for before, after in pairwise(stops)]
    corners = [0, *(turn_between(before, after) for before, after in pairwise(chords)), 0]
    # A swing is how far a heading is from the chord that follows it.
    swings = [turn_between(chords[0], start.heading)] + [0.0] * len(points)
    for _ in range(_FAIRING_PASSES):
        # With no heading to arrive on, the last span is a circular arc.
        swings[-1] = -swings[-2] if last_heading is None else turn_between(chords[-1], last_heading)
        # Each swing in turn becomes the one that gives the spans on both sides of it about the same curvature.
        for stop in range(1, len(points)):
            behind = (swings[stop - 1] + 2 * corners[stop]) * lengths[stop]
            ahead = (swings[stop + 1] + corners[stop + 1]) * lengths[stop - 1]
            swings[stop] = -(behind + ahead) / (2 * (lengths[stop - 1] + lengths[stop]))
    headings = [chord + swing for chord, swing in zip([*chords, chords[-1]], swings, strict=True)]
    return tuple(map(Waypoint, stops, headings))


def offshoot(parent: Curve, near: Point, points: Sequence[Point], last_heading: float | None = None) -> Curve:
    """A curve that leaves its parent along the tangent, in whichever direction faces the first point."""
    places, directions = samples(parent)
    nearest = np.abs(places - complex(*near)).argmin()
    root = waypoint(places[nearest], directions[nearest])
    faces_away = abs(turn_between(root.heading, bearing(root.at, points[0]))) >= 90
    return through(root.turn(180) if faces_away else root, points, last_heading)


def backwards(curve: Sequence[Waypoint]) -> Curve:
    """The same curve from its other end."""
    return tuple(point.turn(180) for point in reversed(curve))


# Following them


def points_along(path: Path, tolerance: float) -> Points:
    """The corners of a polyline that strays no more than `tolerance` from a path."""
    return as_points(np.array(paths.flatten(path, tolerance)))


def distances_along(points: Points) -> NDArray[np.float64]:
    """How far along a polyline each of its corners is."""
    return np.append(0, np.abs(np.diff(points)).cumsum())


def _span(start: Waypoint, end: Waypoint) -> Segment:
    """The line or the cubic between two waypoints. It is a circular arc where their headings allow that."""
    chord = bearing(start.at, end.at)
    length = math.dist(start.at, end.at)
    swing = (abs(turn_between(chord, start.heading)) + abs(turn_between(chord, end.heading))) / 2
    if swing < _TINY or length < _TINY or swing > _DOUBLING_BACK:
        return "L", (end.at,)
    handle = length / (3 * math.cos(math.radians(swing / 2)) ** 2)
    return "C", (start.ahead(handle), end.ahead(-handle), end.at)


def trace(curve: Sequence[Waypoint]) -> Path:
    """The curve as a path."""
    segments: list[Segment] = [("M", (curve[0].at,))]
    last_heading = None  # of the last segment, if that is a line
    for start, end in pairwise(curve):
        command, points = _span(start, end)
        heading = bearing(start.at, end.at) if command == "L" else None
        if heading is not None and last_heading is not None and abs(turn_between(last_heading, heading)) < _TINY:
            segments.pop()  # one line does for both
        segments.append((command, points))
        last_heading = heading
    return tuple(segments)


def _span_controls(curves: Sequence[Curve]) -> Points:
    """The four Bézier controls that `_span` gives, for every span of curves with equally many waypoints."""
    stops = as_points(np.array([[point.at for point in curve] for curve in curves]))
    directions = np.exp(1j * np.radians([[point.heading for point in curve] for curve in curves]))
    starts = stops[:, :-1]
    ends = stops[:, 1:]
    leaving = directions[:, :-1]
    arriving = directions[:, 1:]
    chords = ends - starts
    swings = (np.abs(np.angle(leaving / chords)) + np.abs(np.angle(arriving / chords))) / 2
    handles = np.abs(chords) / (3 * np.cos(swings / 2) ** 2)
    return np.stack([starts, starts + leaving * handles, ends - arriving * handles, ends], axis=-1)


def _sample_curves(curves: Sequence[Curve]) -> tuple[Points, Points]:
    """For curves with equally many waypoints, a row of places along each and a row of the directions there."""
    controls = _span_controls(curves)
    # Bernstein's polynomials, in the share of a span that is done and the share that is left.
    done = np.arange(_SAMPLES_IN_A_SPAN) / _SAMPLES_IN_A_SPAN
    left = 1 - done
    places = controls @ np.array([left**3, 3 * left**2 * done, 3 * left * done**2, done**3])
    velocities = np.diff(controls) @ np.array([left**2, 2 * left * done, done**2])
    directions = np.sign(velocities)
    return places.reshape(len(curves), -1), directions.reshape(len(curves), -1)


@lru_cache(maxsize=2048)
def samples(curve: Curve) -> tuple[Points, Points]:
    """Places close together along a curve that has no sharp corner, and its direction at each."""
    places, directions = _sample_curves([curve])
    return places[0], directions[0]


def subdivide(curve: Curve) -> Curve:
    """The same curve with more waypoints, so that a band along it keeps its width through a tight S."""
    places, directions = samples(curve)
    step = _SAMPLES_IN_A_SPAN // _SPANS_FROM_ONE
    return (*map(waypoint, places[::step], directions[::step]), curve[-1])


class Survey(NamedTuple):
    """Measures of several curves, for choosing among them. Each array has an entry or a row for each curve."""

    places: Points
    lengths: NDArray[np.float64]
    bending: NDArray[np.float64]
    """The energy that it would take to bend a spring to the curve: the square of its curvature, summed along it."""
    from_start: NDArray[np.float64]
    from_end: NDArray[np.float64]
    """How far each place is from the curve's ends."""


def survey(curves: Sequence[Curve]) -> Survey:
    """Measure curves that have equally many waypoints."""
    places, directions = _sample_curves(curves)
    steps = np.abs(np.diff(places))
    bends = np.angle(directions[:, 1:] / directions[:, :-1])
    starts = places[:, :1]
    ends = np.array([[curve[-1].place] for curve in curves])
    return Survey(
        places,
        lengths=steps.sum(axis=1),
        bending=(bends**2 / steps).sum(axis=1),
        from_start=np.abs(places - starts),
        from_end=np.abs(places - ends),
    )


def entry(curve: Curve, centre: Point, radius: float) -> float:
    """The bearing from a circle's centre to where the curve first runs into it."""
    places, _ = samples(curve)
    is_within = np.abs(places - complex(*centre)) < radius
    return bearing(centre, xy(complex(places[is_within.argmax()])))


# Bands


def widths_along(widths: Sequence[float], count: int) -> NDArray[np.float64]:
    """The width at each of so many places on a curve, given some widths that are spread evenly from end to end."""
    return np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(widths)), widths)


def _bank(curve: Curve, widths: Sequence[float]) -> Curve:
    """The left edge of a band whose width runs evenly through those given. Sharp corners are mitred."""
    bank = []
    for number, point in enumerate(curve):
        span, share = divmod(number * (len(widths) - 1) / (len(curve) - 1), 1)
        width_before = widths[int(span)]
        width_after = widths[int(span) + 1] if share else width_before
        half_width = (width_before + (width_after - width_before) * share) / 2
        # At a sharp corner there is a twin waypoint, at the same place but with another heading.
        twin = next((other for other in curve if other is not point and other.at == point.at), point)
        is_an_end = number in (0, len(curve) - 1)  # a loop's two ends are at one place, and make no corner
        half_corner = 0 if is_an_end else turn_between(point.heading, twin.heading) / 2
        bank.append(point.shift(half_width / math.cos(math.radians(half_corner)), half_corner - 90))
    return tuple(bank)


def distance_ahead(point: Waypoint, line: Waypoint) -> float:
    """How far a waypoint must go straight on to reach a line. It is negative if the line is behind."""
    distance_across = ((line.place - point.place) / line.direction).imag
    rate_across = (point.direction / line.direction).imag
    return distance_across / rate_across


def cut_start(curve: Curve, line: Waypoint) -> Curve:
    """The curve, shortened or lengthened so that it starts on the line."""
    # The new start lies straight ahead of a waypoint or straight behind it, so the nearest one strays least.
    nearest, *later = curve
    while len(later) > 1 and abs(later[0].place - nearest.place) < 2 * distance_ahead(nearest, line):
        nearest = later.pop(0)
    distance = distance_ahead(nearest, line)
    x, y = nearest.ahead(distance)
    start = Waypoint((round(x, 12), round(y, 12)), nearest.heading)  # rounded, so that a square's edge is met exactly
    is_still_passed = nearest is not curve[0] and distance < -_TINY
    return (start, nearest, *later) if is_still_passed else (start, *later)


def band(curve: Curve, widths: tuple[float, float], cuts: tuple[Waypoint | None, Waypoint | None]) -> Path:
    """The clockwise outline of a band along the curve.

    `widths` and `cuts` are for its start and its end. An end is cut off along that line, or else squarely.
    """
    start_cut, end_cut = cuts
    left = _bank(curve, widths)
    right = _bank(backwards(curve), widths[::-1])
    if start_cut:
        left = cut_start(left, start_cut)
        right = backwards(cut_start(backwards(right), start_cut))
    if end_cut:
        left = backwards(cut_start(backwards(left), end_cut))
        right = cut_start(right, end_cut)
    return (*paths.join(trace(left), trace(right)), CLOSE)


def tapering_band(curve: Curve, *widths: float) -> Path:
    """The outline of a band that narrows through these widths to a round tip."""
    left = _bank(curve, widths)
    right = _bank(backwards(curve), widths[::-1])
    return (*trace(left + right), CLOSE)
