"""The ways through a *sector*, a cell of a round grid.

The *hub* is the middle of the grid, and a sector's *ring* is the circle about the hub through the sector's centre. Two
of its doors are on the ring. From each of the others, a way follows that door's radius, and turns on to the ring by a
rounded corner. So the paths of a round grid are true arcs and radii.

Where the next ring has twice the cells, the inner door is not in line with either outer one. A way between them leans
over in one long, shallow S, since two right angles would be too close together for a wide path.
"""

import cmath
import math
from typing import NamedTuple

from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, xy

_STRAIGHT_AT_A_DOOR = 0.04
"""What an S leaves straight at each end."""
_TINY = 1e-6


class _Turn(NamedTuple):
    """An arc about a centre from `start`, through an angle in radians clockwise."""

    centre: complex
    start: complex
    angle: float

    @property
    def end(self) -> complex:
        return self.centre + (self.start - self.centre) * cmath.rect(1, self.angle)

    def backwards(self) -> "_Turn":
        return _Turn(self.centre, self.end, -self.angle)

    def path(self, offset: float = 0) -> Path:
        """The parallel arc that lies `offset` to the left, however little room that leaves it."""
        radius = abs(self.start - self.centre)
        new_radius = max(radius + offset * math.copysign(1, self.angle), _TINY)
        first = math.degrees(cmath.phase(self.start - self.centre))
        return paths.arc(xy(self.centre), new_radius, first, first + math.degrees(self.angle))


def _turn_between(centre: complex, start: complex, end: complex) -> _Turn:
    return _Turn(centre, start, cmath.phase((end - centre) / (start - centre)))


def is_sector(shape: CellShape) -> bool:
    """Whether this is a cell of a round grid, other than the disc at its middle."""
    return shape.arc_centre is not None and shape.arc_centre != CENTRE


def _hub_of(sector: CellShape) -> complex:
    assert sector.arc_centre is not None
    return sector.arc_centre


def is_on_the_ring(sector: CellShape, place: complex) -> bool:
    """Whether a place lies on the sector's ring."""
    hub = _hub_of(sector)
    return abs(abs(place - hub) - abs(CENTRE - hub)) < _TINY


def _along_the_ring(sector: CellShape, start: complex, end: complex) -> list[_Turn]:
    """The arc between two places on the ring, unless they are one."""
    return [_turn_between(_hub_of(sector), start, end)] if abs(end - start) > _TINY else []


def _on_to_the_ring(sector: CellShape, door: complex, angle_to_go: float, radius: float) -> _Turn:
    """The corner from a door's radius on to the ring, which ends within `angle_to_go` clockwise about the hub."""
    hub = _hub_of(sector)
    ring = abs(CENTRE - hub)
    outwards = math.copysign(1, abs(door - hub) - ring)
    sine = math.sin(abs(angle_to_go))
    radius = min(radius, ring * sine / (1 - outwards * sine))
    # The corner's centre is `radius` from both the door's radius and the ring.
    angle = math.copysign(math.asin(radius / (ring + outwards * radius)), angle_to_go)
    to_the_door = (door - hub) / abs(door - hub)
    centre = hub + to_the_door * cmath.rect(ring + outwards * radius, angle)
    start = hub + to_the_door * (ring + outwards * radius) * math.cos(angle)
    end = hub + to_the_door * cmath.rect(ring, angle)
    return _turn_between(centre, start, end)


def _step_aside(sector: CellShape, inner: complex, outer: complex) -> list[_Turn]:
    """The S of two like arcs from an inner door's radius to an outer door's, as gentle as the ring allows."""
    hub = _hub_of(sector)
    leaving, arriving = ((door - hub) / abs(door - hub) for door in (inner, outer))
    start = inner + leaving * _STRAIGHT_AT_A_DOOR
    end = outer - arriving * _STRAIGHT_AT_A_DOOR
    sideways = 1j * math.copysign(1, (arriving / leaving).imag)

    # The arcs' centres lie to either side, two radii apart. That is a quadratic equation in the radius.
    chord = end - start
    both_normals = sideways * (leaving + arriving)
    shortfall = 4 - abs(both_normals) ** 2
    lean = (chord * both_normals.conjugate()).real
    radius = abs(chord) ** 2 / (lean + math.sqrt(lean**2 + shortfall * abs(chord) ** 2))
    first = start + sideways * leaving * radius
    last = end - sideways * arriving * radius
    middle = (first + last) / 2
    return [_turn_between(first, start, middle), _turn_between(last, middle, end)]


def _sector_turns(sector: CellShape, start: complex, end: complex, radius: float) -> list[_Turn]:
    """The arcs of a way between two of a sector's doors, or from one to its centre."""
    hub = _hub_of(sector)
    if abs(start - hub) < abs(end - hub) - _TINY and not is_on_the_ring(sector, start):
        return [turn.backwards() for turn in _sector_turns(sector, end, start, radius)[::-1]]
    angle = cmath.phase((end - hub) / (start - hub))
    if abs(angle) < _TINY:
        return []
    radial_doors = [door for door in (start, end) if not is_on_the_ring(sector, door)]
    if len(radial_doors) == 2 and abs(start - hub) > abs(end - hub) + _TINY:
        return [turn.backwards() for turn in _step_aside(sector, end, start)[::-1]]

    angle_for_a_corner = angle / max(len(radial_doors), 1)
    first = [_on_to_the_ring(sector, start, angle_for_a_corner, radius)] if start in radial_doors else []
    last = [_on_to_the_ring(sector, end, -angle_for_a_corner, radius).backwards()] if end in radial_doors else []
    joins_ring = first[0].end if first else start
    leaves_ring = last[0].start if last else end
    return [*first, *_along_the_ring(sector, joins_ring, leaves_ring), *last]


def sector_way(sector: CellShape, start: complex, end: complex, radius: float, offset: float = 0) -> Path:
    """The curved part of a way between two of a sector's doors, or a door and its centre, `offset` to the left.

    Its corners have this `radius` if there is room. It is empty if the way is all straight.
    """
    turns = _sector_turns(sector, start, end, radius)
    return paths.join(*(turn.path(offset) for turn in turns)) if turns else ()
