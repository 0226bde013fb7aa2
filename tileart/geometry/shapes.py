"""The shapes of cells and tiles, and the turns and mirrors that map one onto itself.

Points here are complex numbers, x + iy, with y pointing down. So multiplying by `turn(90)` turns clockwise.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point

CENTRE = 0.5 + 0.5j
"""Every shape is laid out about this point, which makes the square the unit square."""
ROOT3 = math.sqrt(3)
_Side = TypeVar("_Side")


def turn(degrees: float) -> complex:
    """What a point is multiplied by to turn it clockwise about the origin. Quarter turns are exact."""
    return 1j ** int(degrees // 90 % 4) if degrees % 90 == 0 else cmath.rect(1, math.radians(degrees))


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

    def side(self, side: int, sides: int) -> int:
        """Where a side of a shape with so many `sides` goes."""
        return ((-side if self.mirror else side) + self.turns) % sides

    def edges(self, edges: tuple[tuple[_Side, ...], ...]) -> tuple[tuple[_Side, ...], ...]:
        """What lies along each side afterwards. A mirror also reverses each side's own order."""
        moved = {self.side(side, len(edges)): edge[:: -1 if self.mirror else 1] for side, edge in enumerate(edges)}
        return tuple(moved[side] for side in range(len(edges)))


STILL = Move(False, 0)


@dataclass(frozen=True)
class CellShape:
    """An outline. Side n runs clockwise from corner n to the next, and a side of no length does not exist."""

    name: str
    corners: tuple[complex, ...]
    side_names: tuple[str, ...]
    arc_centre: complex | None = None
    """Any side whose ends are equally far from this point is an arc about it."""
    ring: tuple[complex, ...] = ()
    """For an irregular tile, all of its corners. A side may then be a run of several edges."""
    runs: tuple[tuple[complex, ...], ...] = ()
    gates: tuple[tuple[complex, complex], ...] = ()
    """For each run, the ends of the stretch by which a path leaves."""
    wave: float = 0
    """How far each edge of a run is bent into an S."""

    @property
    def sides(self) -> int:
        return len(self.corners)

    @property
    def is_regular(self) -> bool:
        return self.arc_centre is None and not self.ring

    def ends(self, side: int) -> tuple[complex, complex]:
        return self.corners[side], self.corners[(side + 1) % self.sides]

    @cached_property
    def real_sides(self) -> tuple[int, ...]:
        """The sides that exist."""
        return tuple(side for side in range(self.sides) if len(set(self.ends(side))) == 2)

    def _arc(self, side: int) -> tuple[complex, complex, float] | None:
        """The centre of a side that is an arc, the radius to its start, and the angle that it sweeps."""
        if (centre := self.arc_centre) is None:
            return None
        start, end = (corner - centre for corner in self.ends(side))
        return (centre, start, cmath.phase(end / start)) if math.isclose(abs(start), abs(end)) else None

    def _gate(self, side: int) -> tuple[complex, ...]:
        return self.gates[side] if side < len(self.runs) else self.ends(side)

    def middle(self, side: int) -> complex:
        """The point halfway along a side, or along its gate."""
        if arc := self._arc(side):
            return arc[0] + arc[1] * cmath.rect(1, arc[2] / 2)
        return sum(self._gate(side)) / 2

    def outward(self, side: int) -> complex:
        """The direction in which a path leaves by this side, with a length of 1."""
        start, end = self._gate(side)
        return (end - start) * -1j / abs(end - start)

    def side_path(self, side: int) -> Path:
        if arc := self._arc(side):
            first = math.degrees(cmath.phase(arc[1]))
            return paths.arc(xy(arc[0]), abs(arc[1]), first, first + math.degrees(arc[2]))
        run = self.runs[side] if self.runs else self.ends(side)
        if not self.wave:
            return paths.polyline(*map(xy, run))
        handles = ((a, b, (b - a) * complex(0.36, self.wave)) for a, b in pairwise(run))
        return ("M", (xy(run[0]),)), *(("C", (xy(a + handle), xy(b - handle), xy(b))) for a, b, handle in handles)

    @cached_property
    def outline(self) -> Path:
        if self.is_regular:
            return paths.polygon(*map(xy, self.corners))
        first, *others = map(self.side_path, self.real_sides)
        return (*first, *(segment for path in others for segment in path[1:]), paths.CLOSE)

    @cached_property
    def box(self) -> Box:
        return paths.bounds(self.outline)

    @cached_property
    def width(self) -> float:
        """The diameter of the largest circle about its centre."""
        return 2 * min(abs(self.middle(side) - CENTRE) for side in self.real_sides)

    @cached_property
    def passage(self) -> float:
        """About how wide a corridor of such cells is: between its width within a cell and its width at a side."""
        if self.ring:
            return 0.55 if len(self.ring) == 4 else 0.45
        return (self.width + abs(self.corners[1] - self.corners[0])) / 2 if self.arc_centre is None else 0.9

    @cached_property
    def narrowest(self) -> float:
        """The narrowest gap that a way through such cells must pass, within one or at a side."""
        if self.ring:
            return 0.33 if len(self.ring) == 4 else 0.27  # twice as far as a path keeps from their corners
        return min(self.width, abs(self.corners[1] - self.corners[0])) if self.arc_centre is None else 0.75

    @cached_property
    def frame(self) -> Box:
        """The square about its centre that holds it at every turn. A tile's pixels fill this square."""
        reach = max(max(abs((corner - CENTRE).real), abs((corner - CENTRE).imag)) for corner in self.corners)
        return Box(0.5 - reach, 0.5 - reach, 2 * reach, 2 * reach)

    @cached_property
    def mirror(self) -> Move:
        """The move that shows it from right to left."""
        image = -self.outward(0).conjugate()
        return Move(True, min(self.real_sides, key=lambda side: abs(self.outward(side) - image)))

    def grown(self, margin: float) -> float:
        """The scale about its centre that moves each side of a regular shape outwards by `margin`."""
        return 1 + 2 * margin / self.width


def _regular(name: str, radius: float, side_names: str) -> CellShape:
    names = tuple(side_names.split())
    return CellShape(name, tuple(CENTRE - 1j * radius * turn(360 / len(names) * n) for n in range(len(names))), names)


SQUARE = CellShape("square", (0j, 1 + 0j, 1 + 1j, 1j), ("north", "east", "south", "west"))
HEXAGON = _regular("hexagon", 1 / ROOT3, "north-east east south-east south-west west north-west")
"""It points up, and is 1 across the flats."""
TRIANGLE = _regular("triangle", 1 / ROOT3, "first second third")
"""It points up, and its sides are 1 long."""
NORTH, EAST, SOUTH, WEST = SIDES = (0, 1, 2, 3)
"""The square's sides."""

REGULAR = {shape.sides: shape for shape in (SQUARE, HEXAGON, TRIANGLE, _regular("heptagon", 0.55, "1 2 3 4 5 6 7"))}
"""By their sides. The heptagon stands in for a spectre, which has up to seven neighbours."""
