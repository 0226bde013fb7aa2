"""Rings of cells about one open centre."""

import math
from functools import cache, cached_property

import numpy as np

from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import CENTRE, CellShape, turn

_NAMES = ("outward", "second outward", "clockwise", "inward", "anticlockwise", "sixth")
_CLOCKWISE, _INWARD, _ANTICLOCKWISE = 2, 3, 4
_WIDEST = 1.5
"""A ring has twice the cells of the one within it when they would otherwise be this wide."""


@cache
def cells_in(ring: int) -> int:
    """How many cells a ring has. Ring 0 is the centre."""
    return 6 << max(0, math.floor(math.log2(2 * math.pi * ring / 3 / _WIDEST))) if ring else 1


@cache
def _shape_of(ring: int, is_outermost: bool) -> CellShape:
    """A cell with the outside above it. Its outer side is in two if the next ring divides."""
    if not ring:
        return CellShape("disc", tuple(CENTRE - 1j * turn(60 * n) for n in range(6)), _NAMES, CENTRE)
    hub, half = CENTRE + 1j * (ring + 0.5), turn(180 / cells_in(ring))
    divides = not is_outermost and cells_in(ring + 1) > cells_in(ring)
    left, right = (hub - 1j * (ring + 1) * way for way in (1 / half, half))
    inner = (hub - 1j * ring * way for way in (half, 1 / half))
    return CellShape("sector", (left, hub - 1j * (ring + 1) if divides else right, right, *inner, left), _NAMES, hub)


class Round(Lattice):
    """Cell [ring, place] counts places clockwise from twelve o'clock. The array is as wide as the outermost ring."""

    name, sides, goal, most_cells, is_radial = "round", 6, (0, 0), 80_000, True
    forward_sides = (_CLOCKWISE, _INWARD)

    @classmethod
    def covering(cls, width: float, height: float) -> tuple[float, float]:
        rings = max(int(min(width, height) / 2), 2)
        return cells_in(rings - 1), rings

    @cached_property
    def _counts(self) -> Ints:
        return np.array([cells_in(ring) for ring in range(self.rows + 1)])

    @property
    def _hub(self) -> complex:
        return self.rows * (1 + 1j)

    @property
    def shapes(self) -> tuple[CellShape, ...]:
        return tuple(_shape_of(ring, ring == self.rows - 1) for ring in range(self.rows))

    @property
    def present(self) -> Bools:
        return np.arange(self.columns) < self._counts[:-1, None]

    def shapes_of(self, rows: Ints, columns: Ints) -> Ints:
        return rows

    def turns_of(self, rows: Ints, columns: Ints) -> Points:
        return np.where(rows > 0, np.exp(2j * np.pi * (columns + 0.5) / self._counts[rows]), 1)

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(self._hub - 1j * np.where(rows > 0, rows + 0.5, 0) * self.turns_of(rows, columns))

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        rings = np.abs(points - self._hub).astype(np.int64)
        count = self._counts[np.minimum(rings, self.rows)]
        return rings, np.floor(np.angle((points - self._hub) * 1j) / (2 * np.pi) * count).astype(np.int64) % count

    def straight_lines(self) -> list[Ints]:
        rings, places = self.cells
        return [rings, places * self.columns // self._counts[rings]]

    @cached_property
    def back(self) -> Ints:
        rings, places = self.cells
        back = np.tile(np.array([_INWARD, _INWARD, _ANTICLOCKWISE, 0, _CLOCKWISE, 0], dtype=np.int8), (self.size, 1))
        back[:, _INWARD] = places % (self._counts[rings] // self._counts[np.maximum(rings - 1, 0)])
        back[0] = _INWARD
        return back
