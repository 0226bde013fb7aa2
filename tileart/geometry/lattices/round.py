"""Rings of cells about one open centre."""

import math
from functools import cache, cached_property

import numpy as np

from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.lattices.base import Lattice, LatticeKind
from tileart.geometry.shapes import CENTRE, STILL, CellShape, Move, turn

_SIDE_NAMES = ("outward", "second outward", "clockwise", "inward", "anticlockwise", "sixth")
_OUTWARD, _CLOCKWISE, _INWARD, _ANTICLOCKWISE = 0, 2, 3, 4
_CELLS_IN_FIRST_RING = 6
_WIDEST = 1.5
"""A ring has twice the cells of the one within it when they would otherwise be this wide."""
_PASSAGE, _NARROWEST = 0.9, 0.75
_DISC, _SECTOR, _DIVIDED_SECTOR = range(3)
"""The classes of cell. A divided sector has two cells beyond it."""


@cache
def cells_in(ring: int) -> int:
    """How many cells a ring has. Ring 0 is the centre."""
    if ring == 0:
        return 1
    undivided_width = 2 * math.pi * ring / _CELLS_IN_FIRST_RING
    doublings = math.floor(math.log2(2 * undivided_width / _WIDEST))
    return _CELLS_IN_FIRST_RING << max(doublings, 0)


@cache
def _shape_of(ring: int, is_outermost: bool) -> CellShape:
    """A cell with the outside above it. Its outer side is in two if the next ring divides."""
    if ring == 0:
        corners = tuple(CENTRE - 1j * turn(60 * number) for number in range(_CELLS_IN_FIRST_RING))
        return CellShape("disc", corners, _SIDE_NAMES, _PASSAGE, _NARROWEST, arc_centre=CENTRE)
    hub = CENTRE + 1j * (ring + 0.5)
    half_a_cell = turn(180 / cells_in(ring))
    outer_left, outer_right = (hub - 1j * (ring + 1) * way for way in (1 / half_a_cell, half_a_cell))
    inner_left, inner_right = (hub - 1j * ring * way for way in (1 / half_a_cell, half_a_cell))
    next_ring_divides = not is_outermost and cells_in(ring + 1) > cells_in(ring)
    end_of_first_side = hub - 1j * (ring + 1) if next_ring_divides else outer_right
    corners = (outer_left, end_of_first_side, outer_right, inner_right, inner_left, outer_left)
    return CellShape("sector", corners, _SIDE_NAMES, _PASSAGE, _NARROWEST, arc_centre=hub)


class RoundLattice(Lattice):
    """Rings. Cell [ring, place] counts places clockwise from twelve o'clock. The array is as wide as the last ring."""

    @cached_property
    def _counts(self) -> Ints:
        """How many cells each ring has, and the one beyond the last."""
        return np.array([cells_in(ring) for ring in range(self.rows + 1)])

    @property
    def _hub(self) -> complex:
        return self.rows * (1 + 1j)

    @property
    def present(self) -> Bools:
        return np.arange(self.columns) < self._counts[:-1, None]

    @property
    def shapes(self) -> tuple[CellShape, ...]:
        return tuple(_shape_of(ring, ring == self.rows - 1) for ring in range(self.rows))

    def shapes_of(self, rows: Ints, columns: Ints) -> Ints:
        return rows

    @cached_property
    def classes(self) -> Ints:
        """Sectors turn with their rings, so the way that one lies does not count."""
        is_divided = np.append(np.diff(self._counts[:-1]) > 0, False)
        by_ring = np.where(is_divided, _DIVIDED_SECTOR, _SECTOR).astype(np.int8)
        by_ring[0] = _DISC
        rings, _ = self.cells
        return np.asarray(by_ring[rings])

    def turns_of(self, rows: Ints, columns: Ints) -> Points:
        return np.where(rows > 0, np.exp(2j * np.pi * (columns + 0.5) / self._counts[rows]), 1)

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        radii = np.where(rows > 0, rows + 0.5, 0)
        return np.asarray(self._hub - 1j * radii * self.turns_of(rows, columns))

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        rings = np.abs(points - self._hub).astype(np.int64)
        counts = self._counts[np.minimum(rings, self.rows)]
        share_of_a_turn = np.angle((points - self._hub) * 1j) / (2 * np.pi)
        return rings, np.floor(share_of_a_turn * counts).astype(np.int64) % counts

    @cached_property
    def back(self) -> Ints:
        rings, places = self.cells
        usual = np.array([_INWARD, _INWARD, _ANTICLOCKWISE, _OUTWARD, _CLOCKWISE, _OUTWARD], dtype=np.int8)
        back = np.tile(usual, (self.size, 1))
        # Where a ring divides, several of its cells stand on one cell of the ring within, each on a side of its own.
        cells_on_each_within = self._counts[rings] // self._counts[np.maximum(rings - 1, 0)]
        back[:, _INWARD] = places % cells_on_each_within
        back[0] = _INWARD
        return back

    def straight_lines(self) -> list[Ints]:
        rings, places = self.cells
        return [rings, places * self.columns // self._counts[rings]]


def _own_moves(move: Move) -> list[Move]:
    """What a move about the centre does to the tile in each class of cell. Only a mirror changes a sector's."""
    if not move.mirror:
        return [move, STILL, STILL]
    # The disc's first side starts at twelve o'clock, so the mirror lays it on the last.
    in_the_disc = Move(True, (move.turns - 1) % _CELLS_IN_FIRST_RING)
    swaps_outward_sides = Move(True, 1, cell_sides=5)
    return [in_the_disc, Move(True, 0), swaps_outward_sides]


def _covering(width: float, height: float) -> tuple[float, float]:
    rings = max(int(min(width, height) / 2), 2)
    return cells_in(rings - 1), rings


RINGS = LatticeKind(
    "round",
    RoundLattice,
    _covering,
    sides=6,
    forward_sides=(_CLOCKWISE, _INWARD),
    turns=_CELLS_IN_FIRST_RING,
    own_moves=_own_moves,
    goal=(0, 0),
    is_radial=True,
    most_cells=80_000,
)
