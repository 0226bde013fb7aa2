"""Tilings by thick and thin rhombs, from a *multigrid* of five families of parallel lines (de Bruijn's method).

Each space between the lines stands for a vertex, and each crossing of two lines for a rhomb. To cross a line of family
k is to take a step along an edge at k × 36°. So a vertex is known exactly by five numbers: the lines of each
family that lie between it and the origin. The lines may be spaced anyhow, so long as no three meet in a point.

These multigrids have an upright and a level mirror through the origin, so only the *quarter* below it and to its right
is worked out. One that repeats has two more mirrors, at the far sides of that quarter. A rhomb's edge is 1 long.
"""

import math
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.shapes import turn
from tileart.runtime.randomness import Rng

EDGES = tuple(turn(36 * family) for family in range(5))
_LINES_PER_EDGE = 2 / 5
"""With lines this close, a rhomb lies near the crossing that it stands for."""
_MOST_JITTER = 0.49
"""How far a line may lie from its even place, as a share of the space between lines."""
_FAMILIES_THROUGH_THE_ORIGIN = (None, None, None, 1, 2)
"""With none, a vertex lies at the origin. Otherwise that family crosses its image there, and a rhomb does."""
_MOST_STRAIN = 2
"""How many lines more or fewer than its share a family may have in a repeat."""
_TINY = 1e-9

Vertex = tuple[float, ...]
"""The steps from the origin along each of `EDGES`. A line through the origin counts as half a step."""


class Family(NamedTuple):
    """Parallel lines."""

    normal: complex
    """It points across them, and is as long as there are lines to a unit."""
    levels: NDArray[np.float64]
    """For each line in order, the dot product of the normal with any point on it."""


class Rhomb(NamedTuple):
    """A rhomb, by its first corner and the families of the two edges that leave it."""

    corner: Vertex
    first: int
    second: int

    @property
    def vertices(self) -> tuple[Vertex, Vertex, Vertex, Vertex]:
        """Its corners, clockwise."""
        next_corner = step(self.corner, self.first)
        return self.corner, next_corner, step(next_corner, self.second), step(self.corner, self.second)

    @property
    def is_thick(self) -> bool:
        """Whether its sharp corners are of 72°, and not 36°."""
        return self.second - self.first in (2, 3)

    @property
    def tips(self) -> tuple[Vertex, ...]:
        """Its two sharp corners."""
        is_sharp_at_first_corner = self.second - self.first <= 2
        return self.vertices[::2] if is_sharp_at_first_corner else self.vertices[1::2]

    @property
    def centre(self) -> complex:
        return place_of(self.corner) + (EDGES[self.first] + EDGES[self.second]) / 2


def step(vertex: Vertex, family: int) -> Vertex:
    """The vertex one edge further on."""
    return (*vertex[:family], vertex[family] + 1, *vertex[family + 1 :])


def place_of(vertex: Vertex) -> complex:
    """Where a vertex lies."""
    return sum(count * edge for count, edge in zip(vertex, EDGES, strict=True))


class Repeat(NamedTuple):
    """How many lines of a family cross the top and the side of a rectangle that repeats.

    Families 4 and 3 are the mirror images of 1 and 2, and the lines of family 0 are upright.
    """

    across_0: int
    across_1: int
    across_2: int
    down_1: int
    down_2: int

    @property
    def size(self) -> complex:
        """The rectangle's width and height."""
        width = self.across_0 + 2 * self.across_1 * EDGES[1].real + 2 * self.across_2 * EDGES[2].real
        height = 2 * self.down_1 * EDGES[1].imag + 2 * self.down_2 * EDGES[2].imag
        return complex(width, height)


def repeats_near(size: complex) -> Iterator[Repeat]:
    """The repeats that are about so wide and high."""

    def counts_near(length: float) -> list[int]:
        """A family's share of the lines, a few more or fewer, and none, which a narrow strip may need."""
        share = round(length * _LINES_PER_EDGE)
        return [0, *range(max(share - _MOST_STRAIN, 1), share + _MOST_STRAIN + 1)]

    across = (counts_near(size.real * edge.real) for edge in EDGES[:3])
    down = (counts_near(size.imag * edge.imag) for edge in EDGES[1:3])
    for repeat in map(Repeat._make, product(*across, *down)):
        # An odd number would put an upright line on the far mirror, where others cross.
        avoids_the_mirrors = repeat.across_0 % 2 == 0
        has_family_1 = repeat.across_1 and repeat.down_1
        lacks_family_2 = repeat.across_2 == repeat.down_2 == 0
        # The families must turn in the order of their edges, or rhombs would overlap.
        is_in_order = repeat.down_1 * repeat.across_2 < repeat.down_2 * repeat.across_1
        if avoids_the_mirrors and has_family_1 and (is_in_order or lacks_family_2):
            yield repeat


def repeating_families(repeat: Repeat, rng: Rng) -> list[Family]:
    """A multigrid that has this repeat."""
    counts = (repeat.across_0, 0), (repeat.across_1, repeat.down_1), (repeat.across_2, repeat.down_2)
    through_origin = rng.choice(_FAMILIES_THROUGH_THE_ORIGIN)
    families = []
    for number, (across, down) in enumerate(counts):
        normal = complex(across / repeat.size.real, down / repeat.size.imag)
        families.append(Family(normal, _levels(across + down, math.gcd(across, down), number == through_origin, rng)))
    return _with_mirror_images(families)


def endless_families(corner: complex, rng: Rng) -> list[Family]:
    """A multigrid that does not repeat, and that reaches past this corner."""
    count = math.ceil(abs(corner) * _LINES_PER_EDGE) + 1
    through_origin = rng.choice(_FAMILIES_THROUGH_THE_ORIGIN)
    families = [
        Family(edge * _LINES_PER_EDGE, _levels(count, 2 * count + 1, number == through_origin, rng))
        for number, edge in enumerate(EDGES[:3])
    ]
    return _with_mirror_images(families)


def _with_mirror_images(families: list[Family]) -> list[Family]:
    """Families 0, 1 and 2, and then the images of 2 and 1."""
    return families + [family._replace(normal=-family.normal.conjugate()) for family in families[:0:-1]]


def _levels(count: int, period: int, has_zero: bool, rng: Rng) -> NDArray[np.float64]:
    """So many levels on each side of 0, about 1 apart. They mirror each other, and repeat after `period` of them."""
    if not count:
        return np.zeros(0)
    even_levels = np.arange(-count, count + 1.0) if has_zero else np.arange(-count, count) + 0.5
    jitters = (rng.words(period) / 2**31 - 1) * _MOST_JITTER
    # A level and its image take the same jitter, with opposite signs.
    places = np.floor(even_levels).astype(int) % period
    their_places = places[::-1]
    return np.asarray(even_levels + jitters[np.minimum(places, their_places)] * np.sign(their_places - places))


def rhombs_in_quarter(families: list[Family], corner: complex) -> list[Rhomb] | None:
    """The rhombs of the crossings from the origin to this corner, or None if three lines meet in one of them."""
    rhombs = []
    for first, second in combinations(range(len(families)), 2):
        crossings = _crossings(families[first], families[second], corner)
        counts = []
        for number, family in enumerate(families):
            levels = (crossings * family.normal.conjugate()).real
            lines_before = np.searchsorted(family.levels, levels - _TINY)
            is_on_a_line = lines_before < np.searchsorted(family.levels, levels + _TINY)
            if number not in (first, second) and is_on_a_line.any():
                return None
            counts.append(lines_before - len(family.levels) / 2)
        rhombs += [Rhomb(tuple(vertex), first, second) for vertex in np.column_stack(counts).tolist()]
    return rhombs


def _crossings(first: Family, second: Family, corner: complex) -> NDArray[np.complex128]:
    """Where the lines of two families cross, from the origin to this corner."""
    determinant = (first.normal.conjugate() * second.normal).imag
    if abs(determinant) < _TINY:
        return np.zeros(0, dtype=complex)
    points = -1j * np.subtract.outer(first.levels * second.normal, second.levels * first.normal).ravel() / determinant
    is_across = (points.real > -_TINY) & (points.real < corner.real + _TINY)
    is_down = (points.imag > -_TINY) & (points.imag < corner.imag + _TINY)
    return np.asarray(points[is_across & is_down])
