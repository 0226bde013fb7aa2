"""The tiles near the middle of one very large Penrose or spectre tiling, found by substitution from the top down.

A *supertile* is a large tile that a fixed rule divides into smaller ones, which are divided in their turn, level by
level, down to the tiles themselves. Only supertiles that reach the wanted box are divided, so a patch costs no more
than its own size. Lengths are a tile's edge.
"""

import math
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Points
from tileart.geometry.lattices.base import NUDGE
from tileart.geometry.lattices.polygons import Mould, Polygons
from tileart.geometry.shapes import turn


def _is_near(points: Points, corner: complex, reach: float) -> Bools:
    """Which points are within `reach` of the box from -corner to corner."""
    return np.asarray((np.abs(points.real) < corner.real + reach) & (np.abs(points.imag) < corner.imag + reach))


# Roger Penrose's rhombs

_GOLDEN = (1 + math.sqrt(5)) / 2
_PENROSE_LEVELS = 16
_PENROSE_SUPERTILE_LEVEL = 4
"""The level whose rhombs count as the tiles' supertiles."""


def _rhomb(degrees: float) -> Mould:
    """A rhomb with this angle at its top and at its foot."""
    half = turn(degrees / 2)
    return -1j * half.real, half.imag + 0j, 1j * half.real, -half.imag + 0j


RHOMBS = {"thick": _rhomb(72), "thin": _rhomb(144)}


class _Triangles(NamedTuple):
    """Raphael Robinson's triangles. Each is half a rhomb, with its apex at `a` and the diagonal from `b` to `c`."""

    is_thin: Bools
    a: Points
    b: Points
    c: Points
    supertile_centres: Points

    def only(self, kept: Bools) -> "_Triangles":
        return _Triangles(self.is_thin[kept], self.a[kept], self.b[kept], self.c[kept], self.supertile_centres[kept])


def _divide(triangles: _Triangles) -> _Triangles:
    """Divide each thin triangle in two and each thick one in three, at the golden sections p, q and r of its sides."""
    is_thin, a, b, c, supertile_centres = triangles
    p = a + (b - a) / _GOLDEN
    q = b + (a - b) / _GOLDEN
    r = b + (c - b) / _GOLDEN
    thin = np.ones_like(is_thin)
    children = [
        _Triangles(thin, c, p, b, supertile_centres).only(is_thin),
        _Triangles(~thin, p, c, a, supertile_centres).only(is_thin),
        _Triangles(~thin, r, c, a, supertile_centres).only(~is_thin),
        _Triangles(~thin, q, r, b, supertile_centres).only(~is_thin),
        _Triangles(thin, r, q, a, supertile_centres).only(~is_thin),
    ]
    return _Triangles(*(np.concatenate(values) for values in zip(*children, strict=True)))


def penrose(corner: complex) -> Polygons:
    """The rhombs from -corner to corner, about a centre of five-fold symmetry. A rhomb's role is its mould."""
    edge = _GOLDEN**_PENROSE_LEVELS
    # It starts as a wheel of ten thin triangles, each the mirror image of the last.
    spokes = np.array([edge * turn(36 * number - 90) for number in range(11)])
    numbers = np.arange(10)
    hub = np.zeros(10, dtype=complex)
    even_spokes = spokes[numbers + numbers % 2]
    odd_spokes = spokes[numbers + 1 - numbers % 2]
    triangles = _Triangles(np.ones(10, dtype=bool), hub, even_spokes, odd_spokes, hub)
    for level in range(_PENROSE_LEVELS, 0, -1):
        if level == _PENROSE_SUPERTILE_LEVEL:
            triangles = triangles._replace(supertile_centres=(triangles.b + triangles.c) / 2)
        triangles = _divide(triangles)
        edge /= _GOLDEN
        triangles = triangles.only(_is_near(triangles.a, corner, edge))

    # A rhomb's two halves wind opposite ways, so those that wind one way give each rhomb once.
    winding = ((triangles.b - triangles.a) * (triangles.c - triangles.a).conj()).imag
    halves = triangles.only(winding > 0)
    moulds = halves.is_thin.astype(np.int32)
    diagonals = halves.c - halves.b
    _, supertiles = np.unique(np.round(halves.supertile_centres + NUDGE * (1 + 1j), 2), return_inverse=True)
    return Polygons((halves.b + halves.c) / 2, -1j * diagonals / np.abs(diagonals), moulds, moulds, supertiles)


# The spectre. The tile and its rules are from "A chiral aperiodic monotile" (Smith, Myers, Kaplan and
# Goodman-Strauss, 2023).

_SPECTRE_LEVELS = 8
_EDGE_HOURS = (0, -2, 1, 3, 0, 2, 5, 7, 4, 6, 6, 8, 11)
"""The heading of each edge but the last, in twelfths of a turn."""
_CORNERS = (0j, *accumulate(turn(30 * hour) for hour in _EDGE_HOURS))
_MIDDLE = 1.55 + 0.95j
"""About where the tile is roomiest."""
SPECTRE = tuple(corner - _MIDDLE for corner in _CORNERS)
_TILE_RADIUS = 5.0
"""A circle of this radius about the middle holds a tile, or a mystic's two."""
_KEY_CORNERS = [3, 5, 7, 11]
"""The corners at which one child of a supertile touches the next. A supertile has four such key points too."""
_CHILD_STEPS = ((60, 3, 1), (0, 2, 0), (60, 3, 1), (60, 3, 1), (0, 2, 0), (60, 3, 1), (-120, 3, 3))
"""From each child of a supertile to the next: the turn, and the key point of each at which the two touch."""
_KEY_CHILDREN = [6, 5, 3, 0]
_THEIR_KEYS = [2, 1, 2, 1]
"""A supertile's key points are these key points of these children."""
_CHILDREN = 8
_MYSTIC, _MISSING = 7, 2
"""The last child is a mystic. A mystic lacks one child or, at the lowest level, is a pair of tiles."""
_MYSTIC_JOINT = 8
"""The corner of a mystic's first tile at which its second starts."""


class _Rule(NamedTuple):
    """How a supertile of one level holds its children. A child's point z comes to shift + spin * conj(z)."""

    shifts: Points
    spins: Points
    middle: complex
    radius: float
    """Of a circle about `middle` that holds the supertile."""

    def mirror_image(self) -> "_Rule":
        return _Rule(self.shifts.conj(), self.spins.conj(), self.middle.conjugate(), self.radius)


@cache
def _spectre_rules() -> list[_Rule]:
    """The rule of each level, from the bottom up. Every level is the mirror image of the one below."""
    keys = np.array(_CORNERS)[_KEY_CORNERS]
    middle = _MIDDLE
    radius = _TILE_RADIUS
    rules = []
    for _ in range(_SPECTRE_LEVELS):
        plain_shifts = [0j]
        plain_spins = [1 + 0j]
        for degrees, last_key, next_key in _CHILD_STEPS:
            joint = plain_shifts[-1] + plain_spins[-1] * keys[last_key]
            plain_spins.append(plain_spins[-1] * turn(degrees))
            plain_shifts.append(joint - plain_spins[-1] * keys[next_key])
        shifts = -np.conj(plain_shifts)
        spins = -np.conj(plain_spins)
        keys = shifts[_KEY_CHILDREN] + spins[_KEY_CHILDREN] * keys[_THEIR_KEYS].conj()
        child_middles = shifts + spins * middle.conjugate()
        middle = complex(child_middles.mean())
        radius += float(np.abs(child_middles - middle).max())
        rules.append(_Rule(shifts, spins, middle, radius))
    return rules


def spectre(corner: complex) -> Polygons:
    """The spectres from -corner to corner. A role is a tile's place in its cluster, and 8 for a mystic's second."""
    rules = _spectre_rules()
    origins = np.array([-rules[-1].middle])
    spins = np.ones(1, dtype=complex)
    roles = parents = np.zeros(1, dtype=int)
    for depth, rule in enumerate(reversed(rules)):
        if depth % 2:
            rule = rule.mirror_image()
        is_wanted = _is_near(origins + spins * rule.middle, corner, rule.radius)
        has_child = (roles[:, None] != _MYSTIC) | (np.arange(_CHILDREN) != _MISSING)
        parents, roles = np.nonzero(is_wanted[:, None] & has_child)
        origins = origins[parents] + spins[parents] * rule.shifts[roles]
        spins = spins[parents] * rule.spins[roles]

    is_mystic = roles == _MYSTIC
    origins = np.append(origins, origins[is_mystic] + spins[is_mystic] * _CORNERS[_MYSTIC_JOINT])
    spins = np.append(spins, spins[is_mystic] * turn(30))
    parents = np.append(parents, parents[is_mystic])
    roles = np.append(roles, roles[is_mystic] + 1)
    centres = origins + spins * _MIDDLE
    kept = _is_near(centres, corner, 0)
    return Polygons(centres[kept], spins[kept], np.zeros(kept.sum(), dtype=np.int32), roles[kept], parents[kept])
