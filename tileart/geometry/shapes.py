"""The shapes of cells and tiles, and the turns and mirrors that map one onto itself.

Points here are complex numbers, x + iy, with y pointing down. So multiplying by `turn(90)` turns clockwise.

An *edge* is a straight line from one corner of a polygon to the next. A *side* is all that a cell shares with one
neighbour. Usually that is one edge, but it may be an arc, or a *run* of several edges. A side's *door* is the stretch
of it through whose middle a path leaves the cell.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point

CENTRE = 0.5 + 0.5j
"""Every shape is laid out about this point, which makes the square the unit square."""
ROOT3 = math.sqrt(3)
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)
"""The names of sides that face no fixed way. No cell has more sides than these."""
_WAVE_HANDLE = 0.36
"""How far along a wavy edge each of its Bézier handles lies."""
_Label = TypeVar("_Label")


def turn(degrees: float) -> complex:
    """What a point is multiplied by to turn it clockwise about the origin. Quarter turns are exact."""
    if degrees % 90 == 0:
        return 1j ** int(degrees // 90 % 4)
    return cmath.rect(1, math.radians(degrees))


def xy(point: complex) -> Point:
    """A point as paths hold it."""
    return point.real, point.imag


class Move(NamedTuple):
    """A mirror or none, and then some clockwise turns.

    On a shape, the mirror keeps side 0 in place and a turn takes each side to the next. On a lattice, the mirror is
    left to right and a turn is the lattice's smallest.
    """

    mirror: bool
    turns: int
    cell_sides: int | None = None
    """How many sides the cell has, if that is fewer than its tile. The tile's other sides stay where they are."""

    def side(self, side: int, sides: int) -> int:
        """Where a side of a tile with so many `sides` goes."""
        moving = self.cell_sides or sides
        if side >= moving:
            return side
        return ((-side if self.mirror else side) + self.turns) % moving

    def edges(self, edges: tuple[tuple[_Label, ...], ...]) -> tuple[tuple[_Label, ...], ...]:
        """The labels along each side afterwards. A mirror also reverses each side's own order."""
        images = list(edges)
        for side, labels in enumerate(edges):
            images[self.side(side, len(edges))] = labels[::-1] if self.mirror else labels
        return tuple(images)


STILL = Move(False, 0)


class Marking(NamedTuple):
    """A line that a floor's tiles carry by tradition, and that runs on from tile to tile.

    Its ends are places round the mould: 2.25 is a quarter of the way along edge 2.
    """

    start: float
    end: float
    width: float
    family: int = 0
    """Lines join only those of their own family."""


class _Arc(NamedTuple):
    centre: complex
    radius: complex
    """From the centre to the arc's start."""
    sweep: float
    """In radians, clockwise."""


@dataclass(frozen=True)
class CellShape:
    """The outline of a cell. Side n runs clockwise from corner n to the next.

    All the shapes of a lattice list the same number of corners. One with fewer sides repeats a corner, and a side of
    no length does not exist.
    """

    name: str
    corners: tuple[complex, ...]
    side_names: tuple[str, ...]
    passage: float
    """About how wide a corridor of its lattice is. Like `narrowest`, it is the same for all the lattice's shapes."""
    narrowest: float
    """The narrowest gap that a way through its lattice must pass, within a cell or at a side."""
    arc_centre: complex | None = None
    """Any side whose ends are equally far from this point is an arc about it."""
    runs: tuple[tuple[complex, ...], ...] = ()
    """For a cell of a lattice that is made from polygons, all the corners along each side."""
    doors: tuple[tuple[complex, complex], ...] = ()
    """For each run, the ends of its door."""
    mould: tuple[complex, ...] = ()
    """For such a cell, all the corners of the tile that would have to be made for it."""
    waviness: float = 0
    """How far each edge of a run is bent into an S."""
    mould_number: int = 0
    """Its mould's place among those of its lattice."""
    markings: tuple[Marking, ...] = ()

    @property
    def sides(self) -> int:
        """How many sides it lists, including any that do not exist."""
        return len(self.corners)

    @property
    def is_regular(self) -> bool:
        """Whether it is a regular polygon with all its listed sides, so that any of its lattice's tiles fits it."""
        return self.arc_centre is None and not self.runs

    def ends(self, side: int) -> tuple[complex, complex]:
        """The corners at which a side starts and ends."""
        return self.corners[side], self.corners[(side + 1) % self.sides]

    @cached_property
    def real_sides(self) -> tuple[int, ...]:
        """The sides that exist."""
        return tuple(side for side in range(self.sides) if len(set(self.ends(side))) == 2)

    def _arc(self, side: int) -> _Arc | None:
        if self.arc_centre is None:
            return None
        start, end = (corner - self.arc_centre for corner in self.ends(side))
        if not math.isclose(abs(start), abs(end)):
            return None
        return _Arc(self.arc_centre, start, cmath.phase(end / start))

    def _door(self, side: int) -> tuple[complex, complex]:
        return self.doors[side] if side < len(self.doors) else self.ends(side)

    def middle(self, side: int) -> complex:
        """The middle of a side's door, where a path crosses it."""
        if arc := self._arc(side):
            return arc.centre + arc.radius * cmath.rect(1, arc.sweep / 2)
        return sum(self._door(side)) / 2

    def outward(self, side: int) -> complex:
        """The direction in which a path leaves by this side, with a length of 1."""
        start, end = self._door(side)
        return (end - start) * -1j / abs(end - start)

    def side_path(self, side: int) -> Path:
        """The line along one side."""
        if arc := self._arc(side):
            first = math.degrees(cmath.phase(arc.radius))
            return paths.arc(xy(arc.centre), abs(arc.radius), first, first + math.degrees(arc.sweep))
        run = self.runs[side] if self.runs else self.ends(side)
        if not self.waviness:
            return paths.polyline(*map(xy, run))
        path = paths.polyline(xy(run[0]))
        for start, end in pairwise(run):
            handle = (end - start) * complex(_WAVE_HANDLE, self.waviness)
            path += (("C", (xy(start + handle), xy(end - handle), xy(end))),)
        return path

    @cached_property
    def outline(self) -> Path:
        """The closed line round all its sides."""
        if self.is_regular:
            return paths.polygon(*map(xy, self.corners))
        first, *others = map(self.side_path, self.real_sides)
        continuations = (segment for path in others for segment in path[1:])  # without their opening moves
        return (*first, *continuations, paths.CLOSE)

    @cached_property
    def box(self) -> Box:
        """The smallest box that holds it."""
        return paths.bounds(self.outline)

    @cached_property
    def width(self) -> float:
        """Twice the distance from its centre to its nearest door. For a regular shape, that is across the flats."""
        return 2 * min(abs(self.middle(side) - CENTRE) for side in self.real_sides)

    @cached_property
    def frame(self) -> Box:
        """The square about its centre that holds its corners. A tile's pixels fill this square."""
        offsets = [corner - CENTRE for corner in self.mould or self.corners]
        reach = max(max(abs(offset.real), abs(offset.imag)) for offset in offsets)
        return Box(0.5 - reach, 0.5 - reach, 2 * reach, 2 * reach)

    @cached_property
    def mirror(self) -> Move:
        """The move that shows it from right to left."""
        image = -self.outward(0).conjugate()
        return Move(True, min(self.real_sides, key=lambda side: abs(self.outward(side) - image)))

    def scale_to_grow_by(self, margin: float) -> float:
        """The scale about its centre that moves each side of a regular shape outwards by `margin`."""
        return 1 + 2 * margin / self.width


def _regular(name: str, radius: float, side_names: tuple[str, ...]) -> CellShape:
    """A regular polygon that points up."""
    count = len(side_names)
    corners = tuple(CENTRE - 1j * radius * turn(360 / count * number) for number in range(count))
    width = 2 * min(abs((start + end) / 2 - CENTRE) for start, end in pairwise((*corners, corners[0])))
    side = abs(corners[1] - corners[0])
    return CellShape(name, corners, side_names, passage=(width + side) / 2, narrowest=min(width, side))


SQUARE = CellShape("square", (0j, 1 + 0j, 1 + 1j, 1j), ("north", "east", "south", "west"), passage=1.0, narrowest=1.0)
HEXAGON = _regular("hexagon", 1 / ROOT3, ("north-east", "east", "south-east", "south-west", "west", "north-west"))
"""It points up, and is 1 across the flats."""
TRIANGLE = _regular("triangle", 1 / ROOT3, ORDINALS[:3])
"""It points up, and its sides are 1 long."""
NORTH, EAST, SOUTH, WEST = SIDES = (0, 1, 2, 3)
"""The square's sides."""
_STAND_IN_RADIUS = 0.55


@cache
def regular_shape(sides: int) -> CellShape:
    """The regular polygon with so many sides. If it fills no lattice, it stands in for cells of several shapes."""
    for shape in (SQUARE, HEXAGON, TRIANGLE):
        if shape.sides == sides:
            return shape
    return _regular(f"{sides}-gon", _STAND_IN_RADIUS, ORDINALS[:sides])
