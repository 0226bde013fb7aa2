"""Fair curves through a few points, and their outlines. Headings are in degrees, clockwise from east."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tileart.geometry.paths import CLOSE, Path, Point, Segment, joined


class Knot(NamedTuple):
    at: Point
    heading: float

    def ahead(self, distance: float, turn: float = 0) -> Point:
        return polar(self.at, distance, self.heading + turn)

    def about_turn(self) -> "Knot":
        return Knot(self.at, self.heading + 180)


Curve = tuple[Knot, ...]


def polar(centre: Point, radius: float, degrees: float) -> Point:
    offset = cmath.rect(radius, math.radians(degrees))
    return centre[0] + offset.real, centre[1] + offset.imag


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def turn_between(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def coil(centre: Point, radii: tuple[float, float], start: float, sweep: float) -> tuple[Point, ...]:
    """Points on a logarithmic spiral, at most a quarter turn apart."""
    outer, inner = radii
    steps = math.ceil(abs(sweep) / 90)
    shares = [step / steps for step in range(steps + 1)]
    return tuple(polar(centre, outer * (inner / outer) ** share, start + sweep * share) for share in shares)


def through(start: Knot, points: Sequence[Point], last_heading: float | None = None) -> Curve:
    """The curve whose curvature runs on evenly through each point, after Hobby's splines."""
    stops = (start.at, *points)
    chords = [bearing(a, b) for a, b in pairwise(stops)]
    lengths = [math.dist(a, b) for a, b in pairwise(stops)]
    corners = [0, *(turn_between(a, b) for a, b in pairwise(chords)), 0]
    # How far each heading is from the chord that follows it. Each pass at least halves the error.
    swings = [turn_between(chords[0], start.heading)] + [0.0] * len(points)
    for _ in range(12):
        swings[-1] = -swings[-2] if last_heading is None else turn_between(chords[-1], last_heading)
        for n in range(1, len(points)):
            behind = (swings[n - 1] + 2 * corners[n]) * lengths[n]
            ahead = (swings[n + 1] + corners[n + 1]) * lengths[n - 1]
            swings[n] = -(behind + ahead) / (2 * (lengths[n - 1] + lengths[n]))
    headings = [chord + swing for chord, swing in zip([*chords, chords[-1]], swings, strict=True)]
    return tuple(map(Knot, stops, headings))


def _span(start: Knot, end: Knot) -> Segment:
    """One cubic, which is a circular arc when the two headings allow it."""
    chord = bearing(start.at, end.at)
    swing = (abs(turn_between(chord, start.heading)) + abs(turn_between(chord, end.heading))) / 2
    handle = math.dist(start.at, end.at) / (3 * math.cos(math.radians(swing / 2)) ** 2)
    return "C", (start.ahead(handle), end.ahead(-handle), end.at)


def trace(curve: Sequence[Knot]) -> Path:
    return (("M", (curve[0].at,)), *(_span(a, b) for a, b in pairwise(curve)))


def backwards(curve: Sequence[Knot]) -> Curve:
    return tuple(knot.about_turn() for knot in reversed(curve))


def samples(curve: Curve, per_span: int = 24) -> Iterator[Knot]:
    for start, end in pairwise(curve):
        a, b, c, d = (complex(*point) for point in (start.at, *_span(start, end)[1]))
        for step in range(per_span):
            t, rest = step / per_span, 1 - step / per_span
            at = rest**3 * a + 3 * rest * t * (rest * b + t * c) + t**3 * d
            velocity = rest**2 * (b - a) + 2 * rest * t * (c - b) + t**2 * (d - c)
            yield Knot((at.real, at.imag), math.degrees(cmath.phase(velocity)))


def offshoot(parent: Curve, near: Point, points: Sequence[Point], last_heading: float | None = None) -> Curve:
    """A curve that leaves its parent along the tangent, in whichever direction faces the first point."""
    root = min(samples(parent), key=lambda knot: math.dist(knot.at, near))
    facing = abs(turn_between(root.heading, bearing(root.at, points[0]))) < 90
    return through(root if facing else root.about_turn(), points, last_heading)


def entry(curve: Curve, centre: Point, radius: float) -> float:
    """The bearing from a circle's centre to where the curve first runs into it."""
    return bearing(centre, next(knot.at for knot in samples(curve) if math.dist(knot.at, centre) < radius))


def banks(curve: Curve, first_width: float, last_width: float) -> tuple[Curve, Curve]:
    """The left and right sides of a band along the curve."""
    widths = [first_width + (last_width - first_width) * n / (len(curve) - 1) for n in range(len(curve))]
    left, right = (
        tuple(Knot(knot.ahead(width / 2, turn), knot.heading) for knot, width in zip(curve, widths, strict=True))
        for turn in (-90, 90)
    )
    return left, right


def between(left: Curve, right: Curve) -> Path:
    """The outline of a band with straight ends."""
    return (*joined(trace(left), trace(backwards(right))), CLOSE)


def tapered(curve: Curve, first_width: float, last_width: float) -> Path:
    """The outline of a band that narrows to a round tip."""
    left, right = banks(curve, first_width, last_width)
    return (*trace(left + backwards(right)), CLOSE)
