"""Painting one coat of colour along one stretch of cord.

A stroke is the cheapest way to paint a band, since a file holds one line for it and not two edges. But a stroke's ends
are square and its corners are round. So the middle of a coat is a stroke, and an end that must be cut on a slant is a
short fill. A stretch that has no middle left between such ends, or that comes to a point, is one fill.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Shape, StrokeOutline
from tileart.geometry.paths import CLOSE, Path
from tileart.styles.curves import Curve, Waypoint, backwards, band, cut_start, subdivide, trace
from tileart.styles.knot.cords import Crossing, Stretch

_OVERLAP = 0.005
"""Within a cell, each piece of a coat runs on so far past the next, so that no seam shows."""
_TINY = 1e-6


class CordBand(NamedTuple):
    """One band of colour along every cord."""

    colour: Colour
    width: float
    stops_short: float = 0
    """How far it stops from the middle of a cord that it passes under. With 0 it runs to the crossing."""
    is_line: bool = False
    """Whether a pen draws it as one line, right through the crossings."""


class _Cut(NamedTuple):
    """Where a coat ends."""

    line: Waypoint
    needs_a_fill: bool


def _square_across(point: Waypoint, distance: float) -> Waypoint:
    """The line at a right angle to a waypoint's heading, so far ahead of it."""
    return point.shift(distance).turn(90)


def _cut_at(crossing: Crossing, outwards: Waypoint) -> _Cut:
    """The end of a coat that runs right up to a crossing. `outwards` is the cord there, as it leaves the stretch."""
    if crossing.side is None:
        return _Cut(_square_across(outwards, _OVERLAP), needs_a_fill=False)
    return _Cut(crossing.line, needs_a_fill=True)  # only fills are sure to merge with those of the next cell


def _cut_under(crossing: Crossing, stops_short: float) -> _Cut:
    """The end of a coat where its cord passes under another."""
    if not stops_short or not crossing.has_two_cords:
        return _cut_at(crossing, crossing.lower)
    alongside_the_upper = crossing.upper.shift(stops_short, 90)
    cords_are_square = abs(crossing.upper_slant + crossing.lower_slant - 90) < _TINY
    return _Cut(alongside_the_upper, needs_a_fill=not cords_are_square)


def _waypoints_to_fill(curve: Curve, cut: _Cut, width: float) -> int:
    """How many waypoints at a curve's start come before the first at which a stroke would be clear of the cut."""
    if not cut.needs_a_fill:
        return 0
    inwards = 1 if (curve[0].direction / cut.line.direction).imag > 0 else -1  # the cut's right, or its left
    for number, point in enumerate(curve):
        corners = (point.shift(width / 2, degrees).place for degrees in (-90, 90))
        depths = (inwards * ((corner - cut.line.place) / cut.line.direction).imag for corner in corners)
        if min(depths) > _TINY:
            return number
    return len(curve)


def _has_a_point(curve: Curve) -> bool:
    """Whether the curve has a sharp corner."""
    return any(before.at == after.at for before, after in pairwise(curve))


def _centre_line(curve: Curve, start_cut: _Cut, end_cut: _Cut, width: float) -> Curve:
    """A stretch's curve, ended at any cut that is square, and made ready for any other."""
    if not start_cut.needs_a_fill:
        curve = cut_start(curve, start_cut.line)
    if not end_cut.needs_a_fill:
        return backwards(cut_start(backwards(curve), end_cut.line))
    is_cut_in_a_bend = len(curve) > 3 and _waypoints_to_fill(backwards(curve), end_cut, width) > 1
    if is_cut_in_a_bend and not _has_a_point(curve):
        # A cut moves the nearest waypoint, which would pull the whole of a long span out of true.
        return curve[:-3] + subdivide(curve[-3:-1]) + curve[-1:]
    return curve


@lru_cache(maxsize=8192)
def _stroke_and_fills(stretch: Stretch, width: float, stops_short: float) -> tuple[Path, list[Path]]:
    """The line to stroke, which may be empty, and the outlines to fill."""
    start_cut = _cut_at(stretch.start, stretch.start.upper.turn(180))
    end_cut = _cut_under(stretch.end, stops_short)
    curve = _centre_line(stretch.curve, start_cut, end_cut, width)
    widths = width, width
    # The stroke runs between these two waypoints.
    first = _waypoints_to_fill(curve, start_cut, width)
    last = len(curve) - 1 - _waypoints_to_fill(backwards(curve), end_cut, width)
    if first >= last or _has_a_point(curve):
        return (), [band(curve, widths, (start_cut.line, end_cut.line))]

    fills = []
    if start_cut.needs_a_fill:
        past_the_stroke = _square_across(curve[first], _OVERLAP)
        fills.append(band(curve[: first + 1], widths, (start_cut.line, past_the_stroke)))
    if end_cut.needs_a_fill:
        past_the_stroke = _square_across(curve[last], -_OVERLAP)
        fills.append(band(curve[last:], widths, (past_the_stroke, end_cut.line)))
    return trace(curve[first : last + 1]), fills


def _outline_of(stretch: Stretch, width: float, stops_short: float) -> Path:
    """The whole of a coat on one stretch, as an outline to fill."""
    start_cut = _cut_at(stretch.start, stretch.start.upper.turn(180))
    end_cut = _cut_under(stretch.end, stops_short)
    curve = _centre_line(stretch.curve, start_cut, end_cut, width)
    return band(curve, (width, width), (start_cut.line, end_cut.line))


def paint_coat(stretch: Stretch, coat: CordBand) -> list[Shape]:
    """The shapes of one coat on one stretch."""
    if stretch.start == stretch.end and not stretch.start.has_two_cords:  # a hoop, which has no ends
        return [Shape((*trace(stretch.curve), CLOSE), Paint(coat.colour, coat.width, is_line=coat.is_line))]
    if coat.is_line:
        outline = _outline_of(stretch, coat.width, coat.stops_short)
        return [StrokeOutline(outline, Paint(coat.colour, is_line=True), trace(stretch.curve), coat.width)]
    line, outlines = _stroke_and_fills(stretch, coat.width, coat.stops_short)
    shapes = [Shape(outline, Paint(coat.colour)) for outline in outlines]
    if line:
        shapes.append(Shape(line, Paint(coat.colour, coat.width)))
    return shapes
