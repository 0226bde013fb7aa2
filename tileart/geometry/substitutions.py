"""The tiles near the middle of one very large Penrose or spectre tiling, found by substitution from the top down.

Lengths are a tile's side. Only supertiles that reach the wanted box are divided, so a patch costs its own size.
"""

import math
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.shapes import turn

_GOLDEN = (1 + math.sqrt(5)) / 2
_PENROSE_LEVELS, _SPECTRE_LEVELS = 16, 8


class Patch(NamedTuple):
    centres: Points
    turns: Points
    moulds: Ints
    kinds: Ints
    supertiles: Ints


def _near(points: Points, corner: complex, reach: float) -> Bools:
    return np.asarray((np.abs(points.real) < corner.real + reach) & (np.abs(points.imag) < corner.imag + reach))


def _rhomb(degrees: float) -> tuple[complex, ...]:
    """With this angle at its top and at its foot."""
    half = turn(degrees / 2)
    return -1j * half.real, half.imag + 0j, 1j * half.real, -half.imag + 0j


RHOMBS = _rhomb(72), _rhomb(144)


def penrose(corner: complex) -> Patch:
    """Roger Penrose's rhombs from -corner to corner, about a centre of five-fold symmetry.

    Each is two of Raphael Robinson's triangles, with apexes `a` and the base from `b` to `c` in common.
    """
    side = _GOLDEN**_PENROSE_LEVELS
    spokes, number = np.array([side * turn(36 * n - 90) for n in range(11)]), np.arange(10)
    a, b, c = np.zeros(10, dtype=complex), spokes[number + number % 2], spokes[number + 1 - number % 2]
    is_thin, parent = np.ones(10, dtype=bool), a
    for level in range(_PENROSE_LEVELS, 0, -1):
        parent = (b + c) / 2 if level == 4 else parent
        p, q, r = a + (b - a) / _GOLDEN, b + (a - b) / _GOLDEN, b + (c - b) / _GOLDEN
        # For each child: which triangles have it, whether it is thin, and its corners.
        children = [(is_thin, True, c, p, b), (is_thin, False, p, c, a)]
        children += [(~is_thin, False, r, c, a), (~is_thin, False, q, r, b), (~is_thin, True, r, q, a)]
        rows = [(np.full(has.sum(), thin), *(one[has] for one in (*own, parent))) for has, thin, *own in children]
        columns, side = [np.concatenate(column) for column in zip(*rows, strict=True)], side / _GOLDEN
        kept = _near(columns[1], corner, side)
        is_thin, a, b, c, parent = (column[kept] for column in columns)
    one = ((b - a) * (c - a).conj()).imag > 0
    moulds, way = is_thin[one].astype(np.int32), (c - b)[one]
    supertiles = np.unique(np.round(parent[one] + 0.00137 * (1 + 1j), 2), return_inverse=True)[1]
    return Patch((b + c)[one] / 2, -1j * way / np.abs(way), moulds, moulds, supertiles)


# The tile and its rules are from "A chiral aperiodic monotile" (Smith, Myers, Kaplan and Goodman-Strauss, 2023).
_CORNERS = (0j, *accumulate(turn(30 * way) for way in (0, -2, 1, 3, 0, 2, 5, 7, 4, 6, 6, 8, 11)))
_MIDDLE = 1.55 + 0.95j
"""About where the tile is roomiest."""
SPECTRE = tuple(corner - _MIDDLE for corner in _CORNERS)
_STEPS = ((60, 3, 1), (0, 2, 0), (60, 3, 1), (60, 3, 1), (0, 2, 0), (60, 3, 1), (-120, 3, 3))
"""From each child of a supertile to the next: the turn, and the key point of each at which the two touch."""
_MYSTIC, _MISSING = 7, 2
"""The last child is a mystic. A mystic lacks one child or, at the lowest level, is a pair of tiles."""


@cache
def _spectre_levels() -> list[tuple[Points, Points, complex, float]]:
    """From the bottom up: where each child lies and how it is turned, and a circle that holds the supertile.

    Every level is also mirrored, so a child's point z comes to shift + spin * conj(z).
    """
    keys, middle, radius, levels = np.array(_CORNERS)[[3, 5, 7, 11]], _MIDDLE, 5.0, []
    for _ in range(_SPECTRE_LEVELS):
        shifts, spins = [0j], [1 + 0j]
        for degrees, last, own in _STEPS:
            spins.append(spins[-1] * turn(degrees))
            shifts.append(shifts[-1] + spins[-2] * keys[last] - spins[-1] * keys[own])
        shift, spin = -np.conj(shifts), -np.conj(spins)
        keys = shift[[6, 5, 3, 0]] + spin[[6, 5, 3, 0]] * keys[[2, 1, 2, 1]].conj()
        middles = shift + spin * middle.conjugate()
        middle = complex(middles.mean())
        radius += float(np.abs(middles - middle).max())
        levels.append((shift, spin, middle, radius))
    return levels


def spectre(corner: complex) -> Patch:
    """Spectres from -corner to corner. A kind is a tile's place in its cluster, and 8 for a mystic's odd tile."""
    levels = _spectre_levels()
    at, spins, kinds, parent = np.array([-levels[-1][2]]), np.ones(1, dtype=complex), np.zeros(1, int), np.zeros(1, int)
    for depth, (shift, spin, middle, radius) in enumerate(reversed(levels)):
        shift, spin, middle = (np.conj(one) if depth % 2 else one for one in (shift, spin, np.array(middle)))  # type: ignore[assignment]
        has = _near(at + spins * middle, corner, radius)[:, None] & (
            (kinds[:, None] != _MYSTIC) | (np.arange(8) != _MISSING)
        )
        parent, kinds = np.nonzero(has)
        at, spins = at[parent] + spins[parent] * shift[kinds], spins[parent] * spin[kinds]
    odd = kinds == _MYSTIC
    at, spins = np.append(at, at[odd] + spins[odd] * _CORNERS[8]), np.append(spins, spins[odd] * turn(30))
    kinds, parent = np.append(kinds, kinds[odd] + 1), np.append(parent, parent[odd])
    kept = _near(centres := at + spins * _MIDDLE, corner, 0)
    return Patch(centres[kept], spins[kept], np.zeros(kept.sum(), dtype=np.int32), kinds[kept], parent[kept])
