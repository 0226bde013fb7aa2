"""What a knot is made of, and why its cords go over and under by turns.

A cord is cut at each crossing into *stretches*, and each stretch runs from where it is over to where it is under. The
gaps between the cords are *eyes*. Every other eye has a *loop* of stretches that runs clockwise round it, and every
stretch is in one such loop. Two loops touch at each crossing. A cord that goes straight through it passes from the
start of one stretch to the start of another, or from an end to an end. So over and under alternate along every cord,
however the tiles are laid or turned.
"""

from typing import NamedTuple

import shapely

from tileart.geometry.shapes import CellShape
from tileart.styles.curves import Curve, Waypoint

SQUARE_SLANT = 45
"""That of two cords which cross at a right angle."""
HEAD_ON = 90
"""The slant of a cord that goes through a door alone."""
_STRAIGHT = 0.53
"""How far a cord runs straight on each side of a crossing, in its own widths: until it is clear of the other."""


class Crossing(NamedTuple):
    """A place where a loop touches another, or leaves the cell."""

    line: Waypoint
    """Its place, and the heading of the line that parts the two loops, with this one on its right."""
    upper_slant: float = SQUARE_SLANT
    lower_slant: float = SQUARE_SLANT
    """The angle between each cord and that line, in degrees."""
    side: int | None = None
    """The side of the cell that it is on, or None if it is within the cell."""
    link: int | None = None
    """If it is within the cell, a number that it shares with its twin in the other loop."""

    @property
    def upper(self) -> Waypoint:
        """The upper cord, as it starts a stretch of this loop."""
        return self.line.turn(self.upper_slant)

    @property
    def lower(self) -> Waypoint:
        """The lower cord, as it ends one."""
        return self.line.turn(-self.lower_slant)

    @property
    def has_two_cords(self) -> bool:
        """Whether cords really cross here. If not, one cord only passes through a door."""
        return self.upper_slant != HEAD_ON


class Stretch(NamedTuple):
    """A cord from the crossing where it is over to the next, where it is under."""

    start: Crossing
    end: Crossing
    curve: Curve


Loop = list[Stretch]


def knot_scale(shape: CellShape) -> float:
    """The size of the knotwork on the shape's lattice, where that on squares is 1."""
    # A tight place here and there does not make a whole lattice's cords thin.
    return max(shape.narrowest, min(0.13 + 0.75 * shape.passage, 0.6))


def stretch_by_way_of(start: Crossing, between: Curve, end: Crossing, width: float) -> Stretch:
    """The stretch that leaves one crossing on a straight line, passes these waypoints, and reaches the other so."""
    straight = _STRAIGHT * width
    if not between:  # a very short stretch must keep some length in which to bend
        straight = min(straight, abs(end.line.place - start.line.place) / 5)
    leaving = start.upper, start.upper.shift(straight)
    arriving = end.lower.shift(-straight), end.lower
    return Stretch(start, end, leaving + between + arriving)


def eyes_between(loops: list[Loop]) -> list[list[Stretch]]:
    """The eyes that lie between these loops and within the path, each as the stretches round it.

    Such an eye is closed all round by cords, or by cords and the piece of a door between two crossings.
    """
    unvisited = [stretch for loop in loops for stretch in loop]
    eyes = []
    while unvisited:
        eye = [unvisited.pop()]
        while following := next((stretch for stretch in unvisited if _follows(eye[-1].end, stretch.start)), None):
            unvisited.remove(following)
            eye.append(following)
        if _follows(eye[-1].end, eye[0].start) and _run_anticlockwise(eye):
            eyes.append(eye)
    return eyes


def _follows(end: Crossing, start: Crossing) -> bool:
    """Whether a stretch that starts here has the same gap on its left as one that ends there."""
    if end.side is None:
        return start.link == end.link and start != end
    is_behind = ((start.line.place - end.line.place) / end.line.direction).real < 0
    return start.side == end.side and is_behind


def _run_anticlockwise(stretches: list[Stretch]) -> bool:
    """Whether a round of stretches has its gap within it. One that runs clockwise is the outside of a knot."""
    points = [point.at for stretch in stretches for point in stretch.curve]
    return not shapely.LinearRing(points).is_ccw  # Shapely's y points up
