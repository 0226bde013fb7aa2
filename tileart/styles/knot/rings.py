"""The loops of a knot on a lattice of rings, where every cord is an arc about the centre or a radius.

Two cords go through each door, at its thirds. So two arcs run round each ring and two radii run across each cell, and
they cross at the corners of the cell's middle ninth. Each side has an *arm*: the block from that ninth to the side. An
arm runs out through an open door, and stops short of a wall. The cord round each block is a loop, and cords cross
wherever two blocks touch at a corner.

Where the next ring has twice the cells, the outer arm always stops short, and each open door has a small block that
touches one of its corners. The disc in the centre is a rosette: a circle with arms outside it and petals within.
"""

import cmath
import math
from collections import Counter
from typing import NamedTuple

from tileart.geometry.shapes import CellShape, turn
from tileart.styles.courses import each_with_next
from tileart.styles.curves import Waypoint, waypoint
from tileart.styles.knot.cords import HEAD_ON, SQUARE_SLANT, Crossing, Loop, Stretch

_CLEARANCE = 0.115
"""From a wall to the middle of a cord that runs along it."""
_CORNER_RADIUS = 0.105
_CIRCLE, _PETALS = 0.68, 0.37
"""The radii of the rosette's circle and of the inner ends of its petals, as shares of the disc's."""
_DIGITS = 6


class _Polar(NamedTuple):
    """A place about the rings' centre. Its bearing is in degrees, clockwise from the cell's first corner."""

    bearing: float
    radius: float


class _Block(NamedTuple):
    """What lies between two bearings and two radii."""

    first: float
    last: float
    inner: float
    outer: float

    @property
    def corners(self) -> list[_Polar]:
        """Clockwise, from the start of its outer edge."""
        first, last, inner, outer = self
        return [_Polar(first, outer), _Polar(last, outer), _Polar(last, inner), _Polar(first, inner)]


_OUTER_EDGE, _CLOCKWISE_EDGE, _INNER_EDGE, _ANTICLOCKWISE_EDGE = range(4)
"""A block's edges. Each starts at the corner with its number."""


def _edge_before(edge: int) -> int:
    return (edge - 1) % 4


def _edge_after(edge: int) -> int:
    return (edge + 1) % 4


def _thirds(start: float, end: float) -> tuple[float, float]:
    return start + (end - start) / 3, end - (end - start) / 3


class _RingCell:
    """A cell of a ring, or the disc in the centre, as bearings and radii."""

    def __init__(self, shape: CellShape) -> None:
        assert shape.arc_centre is not None
        self.shape = shape
        self.centre = shape.arc_centre
        radii = {side: round(abs(shape.middle(side) - self.centre), _DIGITS) for side in shape.real_sides}
        self.inner = min(radii.values())
        self.outer = max(radii.values())
        self.outer_sides = [side for side, radius in radii.items() if radius == self.outer]
        start, end = (corner - self.centre for corner in shape.ends(self.outer_sides[0]))
        self.first_direction = start / abs(start)
        self.door_sweep = math.degrees(cmath.phase(end / start))
        """The angle that each outer side takes up."""

    def place(self, polar: _Polar) -> complex:
        """Where this lies in the cell."""
        return self.centre + polar.radius * self.first_direction * turn(polar.bearing)

    def on_edge(self, polar: _Polar, edge: int, distance: float = 0) -> Waypoint:
        """The waypoint so far ahead of a place, for a cord on this edge of a block."""
        forwards = distance if edge in (_OUTER_EDGE, _ANTICLOCKWISE_EDGE) else -distance
        if edge in (_CLOCKWISE_EDGE, _ANTICLOCKWISE_EDGE):
            polar = polar._replace(radius=polar.radius + forwards)
        else:
            polar = polar._replace(bearing=polar.bearing + math.degrees(forwards / polar.radius))
        from_outwards = 90 * (edge + 1)
        return waypoint(self.place(polar), self.first_direction * turn(polar.bearing + from_outwards))

    def side_at(self, start: _Polar, end: _Polar) -> int | None:
        """The side of the cell whose door lies halfway between these places, if there is one."""
        halfway = self.place(_Polar((start.bearing + end.bearing) / 2, (start.radius + end.radius) / 2))
        sides = (side for side in self.shape.real_sides if abs(self.shape.middle(side) - halfway) < 1e-4)
        return next(sides, None)

    def outer_doors(self) -> list[tuple[int, float, float]]:
        """Each outer side, with the bearings of the two cords that would go through it."""
        sweep = self.door_sweep
        return [(side, *_thirds(sweep * number, sweep * (number + 1))) for number, side in enumerate(self.outer_sides)]


def _rosette(cell: _RingCell, sides: list[int]) -> list[_Block]:
    """The blocks of the disc: an arm for each side, and a petal between each arm and the next."""
    circle = _CIRCLE * cell.outer
    blocks = []
    for side, first, last in cell.outer_doors():
        blocks.append(_Block(first, last, circle, cell.outer - (0 if side in sides else _CLEARANCE)))
        blocks.append(_Block(last, first + cell.door_sweep, _PETALS * cell.outer, circle))
    return blocks


def _arms(cell: _RingCell, sides: list[int], is_plain: bool) -> list[_Block]:
    """The blocks of a ring's cell. If it `is_plain`, a path that runs straight through has nothing across it."""
    whole = _Block(0, cell.door_sweep * len(cell.outer_sides), cell.inner, cell.outer)
    middle = _Block(*_thirds(whole.first, whole.last), *_thirds(whole.inner, whole.outer))
    side_beyond = [cell.side_at(*edge) for edge in each_with_next(whole.corners)]
    outwards, clockwise, inwards, anticlockwise = (side in sides for side in side_beyond)
    if is_plain and len(sides) == 2 and clockwise and anticlockwise:
        return [middle._replace(first=whole.first, last=whole.last)]
    if is_plain and len(sides) == 2 and inwards and outwards:
        return [middle._replace(inner=whole.inner, outer=whole.outer)]

    clear_angle = math.degrees(_CLEARANCE / middle.inner)
    blocks = [
        middle._replace(inner=middle.outer, outer=whole.outer - (0 if outwards else _CLEARANCE)),
        middle._replace(first=middle.last, last=whole.last - (0 if clockwise else clear_angle)),
        middle._replace(outer=middle.inner, inner=whole.inner + (0 if inwards else _CLEARANCE)),
        middle._replace(last=middle.first, first=whole.first + (0 if anticlockwise else clear_angle)),
    ]
    if not outwards:
        doors = (door for door in cell.outer_doors() if door[0] in sides)
        blocks += (_Block(first, last, whole.outer - _CLEARANCE, whole.outer) for _, first, last in doors)
    return blocks


def _key(corner: _Polar) -> _Polar:
    """A corner in a form that is equal for any two that coincide."""
    return _Polar(round(corner.bearing, _DIGITS) % 360, round(corner.radius, _DIGITS))


def _corner_crossings(block: _Block, cell: _RingCell, links: list[_Polar]) -> list[Crossing | None]:
    """What is at each of a block's corners: the end of a door, one of the `links`, or None for a plain corner."""
    doors = [cell.side_at(*ends) for ends in each_with_next(block.corners)]
    crossings: list[Crossing | None] = []
    for edge, corner in enumerate(block.corners):
        door_edge = edge if doors[edge] is not None else _edge_before(edge)
        if doors[door_edge] is not None:
            crossings.append(Crossing(cell.on_edge(corner, door_edge), HEAD_ON, HEAD_ON, side=doors[door_edge]))
        elif _key(corner) in links:
            diagonal = cell.on_edge(corner, edge).turn(-SQUARE_SLANT)
            crossings.append(Crossing(diagonal, link=links.index(_key(corner))))
        else:
            crossings.append(None)
    return crossings


def _loop_round(block: _Block, cell: _RingCell, links: list[_Polar], width: float, corner_radius: float) -> Loop:
    """The stretches round a block. They end at its doors, and at those of its corners that are among the `links`."""
    corners = block.corners
    crossings = _corner_crossings(block, cell, links)
    loop = []
    for first_edge, start in enumerate(crossings):
        is_a_door = cell.side_at(corners[first_edge], corners[_edge_after(first_edge)]) is not None
        if not start or is_a_door:
            continue
        curve = [start.upper]
        edge = _edge_after(first_edge)
        while not (end := crossings[edge]):  # round each plain corner
            curve.append(cell.on_edge(corners[edge], _edge_before(edge), -corner_radius))
            curve.append(cell.on_edge(corners[edge], edge, corner_radius))
            edge = _edge_after(edge)
        if end.has_two_cords:
            # A coat that stops short of the crossing ends near here, and so keeps to the arc.
            curve.append(cell.on_edge(corners[edge], _edge_before(edge), -width / 2))
        loop.append(Stretch(start, end, (*curve, end.lower)))
    return loop


def ring_loops(shape: CellShape, sides: list[int], is_plain: bool, width: float, is_pointed: bool) -> list[Loop]:
    """The loops in a cell whose paths leave by these sides."""
    cell = _RingCell(shape)
    is_the_disc = cell.inner == cell.outer
    blocks = _rosette(cell, sides) if is_the_disc else _arms(cell, sides, is_plain)
    corners = Counter(_key(corner) for block in blocks for corner in block.corners)
    links = [corner for corner, count in corners.items() if count == 2]
    corner_radius = 0 if is_pointed else _CORNER_RADIUS
    return [_loop_round(block, cell, links, width, corner_radius) for block in blocks]


def ring_door_crossings(shape: CellShape, side: int) -> list[Crossing]:
    """Where the two cords go through a side, clockwise."""
    loops = ring_loops(shape, [side], is_plain=False, width=0, is_pointed=False)
    stretches = [stretch for loop in loops for stretch in loop]
    leaving = next(stretch.end for stretch in stretches if stretch.end.side == side)
    entering = next(stretch.start for stretch in stretches if stretch.start.side == side)
    return [leaving, entering]
