"""What a knot is made of, and why its cords go over and under by turns.

A cord is cut at each open door into *stretches*. Those of one cell are a *loop*, which runs clockwise round the cell's
*eye*. Each stretch is over where it starts and under where it ends. A cord that crosses another passes from the start
of one stretch to the start of the next, or from an end to an end. At an uncrossed door it passes from an end to a
start. So over and under alternate along every cord, however the tiles are laid or turned.
"""

from typing import NamedTuple

from tileart.geometry.shapes import CellShape
from tileart.styles.curves import Curve, Waypoint

SQUARE_SLANT = 45
"""That of two cords which cross at a right angle."""
HEAD_ON = 90
"""The slant of a cord that goes through a door alone."""
_AMONG_POLYGONS = 0.65
"""A tile of any shape needs thinner cords, to keep them within it."""
_MOST_STRAIGHT = 0.55
"""The share of the way from a crossing to the next waypoint that a cord may run straight."""


class Crossing(NamedTuple):
    """A place where cord leaves a cell."""

    line: Waypoint
    """Its place, and the heading of the line that parts the two loops, with this one on its right."""
    upper_slant: float = SQUARE_SLANT
    lower_slant: float = SQUARE_SLANT
    """The angle between each cord and that line, in degrees."""
    side: int | None = None
    """The side of the tile that it is on, or None in a knot that is drawn whole."""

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


Loop = dict[int, Stretch]
"""A cell's stretches, by the sides at which they start."""


class Form(NamedTuple):
    """The measures of a knot's curves, in tiles."""

    scale: float
    """The size of the knotwork, where that on squares is 1."""
    width: float
    clearance: float
    """From a wall to the middle of a cord that runs along it."""
    half_spacing: float
    """From the middle of an uncrossed door to each of its cords."""
    straight: float
    """How far a cord runs straight on each side of a crossing."""
    is_pointed: bool


def knot_scale(shape: CellShape) -> float:
    """The size of the knotwork on the shape's lattice, where that on squares is 1."""
    # A tight place here and there does not make a whole lattice's cords thin.
    scale = max(shape.narrowest, min(0.13 + 0.75 * shape.passage, 0.6))
    return _AMONG_POLYGONS * scale if shape.runs else scale


def stretch_by_way_of(start: Crossing, between: Curve, end: Crossing, straight: float) -> Stretch:
    """The stretch that leaves one crossing on a straight line, passes these waypoints, and reaches the other so."""
    first, *_, last = between * 2 or (end.line, start.line)
    # A short stretch must keep some length in which to bend.
    most_straight = _MOST_STRAIGHT if between else _MOST_STRAIGHT / 2
    curve = list(between)
    if start.has_two_cords:
        curve.insert(0, start.upper.shift(min(straight, most_straight * abs(first.place - start.line.place))))
    if end.has_two_cords:
        curve.append(end.lower.shift(-min(straight, most_straight * abs(last.place - end.line.place))))
    return Stretch(start, end, (start.upper, *curve, end.lower))
