"""The three lattices of regular polygons.

Their grids may be very large, so formulas and slices do the work of tables. They give the same cells and neighbours as
a lattice that is made from the same polygons.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Ints, Points, bounding_slices
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.lattices.base import PAST_THE_DOOR, Lattice, LatticeKind
from tileart.geometry.shapes import EAST, HEXAGON, NORTH, ROOT3, SIDES, SOUTH, SQUARE, TRIANGLE, WEST, CellShape, turn

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The rows and columns to a square's neighbour on each side."""
_RIM = (np.s_[0], np.s_[:, -1], np.s_[-1], np.s_[:, 0])
"""For each side, the squares that have no neighbour there."""
_ROW_PITCH = ROOT3 / 2
"""From one row of hexagons or triangles to the next."""


def _floor(values: NDArray[Any]) -> Ints:
    return np.asarray(np.floor(values), dtype=np.int64)


def _chequer(rows: int, columns: int, wrap: bool) -> Bools | None:
    if wrap and (rows % 2 or columns % 2):
        return None
    return np.equal.outer(np.arange(rows) % 2, np.arange(columns) % 2)


class SquareLattice(Lattice):
    """Squares. It keeps no tables at all."""

    @property
    def shapes(self) -> tuple[CellShape, ...]:
        return (SQUARE,)

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(columns + 0.5 + 1j * (rows + 0.5))

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        return _floor(points.imag), _floor(points.real)

    def bounds(self, inside: Bools) -> Box:
        rows, columns = bounding_slices(inside)
        return Box(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)

    def neighbours(self, wrap: bool = False) -> Ints:
        numbers = np.arange(self.size, dtype=np.int32).reshape(self.rows, self.columns)
        return np.stack([self.beyond(numbers, side, -1, wrap) for side in SIDES], axis=-1).reshape(-1, 4)

    @property
    def back(self) -> Ints:
        return np.broadcast_to(np.array([SOUTH, WEST, NORTH, EAST], dtype=np.int8), (self.size, 4))

    def vertices(self, wrap: bool = False) -> Ints:
        if wrap:
            numbers = np.arange(self.size, dtype=np.int32).reshape(self.rows, self.columns)
            numbers = np.pad(numbers, (0, 1), mode="wrap")
        else:
            numbers = np.arange((self.rows + 1) * (self.columns + 1), dtype=np.int32).reshape(self.rows + 1, -1)
        clockwise = [numbers[:-1, :-1], numbers[:-1, 1:], numbers[1:, 1:], numbers[1:, :-1]]
        return np.stack(clockwise, axis=-1).reshape(-1, 4)

    def beyond(self, values: NDArray[Any], side: int, outside: int, wrap: bool = False) -> NDArray[Any]:
        down, across = STEPS[side]
        beside = np.roll(values, (-down, -across), axis=(0, 1))
        if not wrap:
            beside[_RIM[side]] = outside
        return beside

    def shades(self, wrap: bool = False) -> Bools | None:
        return _chequer(self.rows, self.columns, wrap)

    def waves(self) -> Iterator[tuple[Ints, Ints]]:
        for diagonal in range(self.rows + self.columns - 1):
            rows = np.arange(max(0, diagonal - self.columns + 1), min(self.rows, diagonal + 1))
            yield rows, diagonal - rows


class _NeighbourStep(NamedTuple):
    """The rows and columns to the neighbours, on one side, of some cells that lie alike."""

    cells: tuple[slice, slice]
    down: int
    across: int


@cache
def _steps_of(kind: LatticeKind, side: int) -> list[_NeighbourStep]:
    patch = kind.make(kind, 2, 2)
    steps = []
    for row, column in product(range(2), repeat=2):
        middle, way_out = patch.door((row, column), side)
        rows, columns = patch.cells_at(np.array([middle + PAST_THE_DOOR * way_out]))
        steps.append(_NeighbourStep(np.s_[row::2, column::2], int(rows[0]) - row, int(columns[0]) - column))
    return steps


class _StaggeredLattice(Lattice):
    """A lattice that repeats every two rows and columns."""

    def beyond(self, values: NDArray[Any], side: int, outside: int, wrap: bool = False) -> NDArray[Any]:
        padded = np.pad(values, 1, "wrap") if wrap else np.pad(values, 1, constant_values=outside)
        beside = np.empty_like(values)
        for step in _steps_of(self.kind, side):
            shifted = padded[1 + step.down :, 1 + step.across :][: self.rows, : self.columns]
            beside[step.cells] = shifted[step.cells]
        return beside

    def _find_neighbours(self, wrap: bool) -> Ints:
        numbers = np.arange(self.size, dtype=np.int32).reshape(self.rows, self.columns)
        return np.stack([self.beyond(numbers, side, -1, wrap).ravel() for side in range(self.sides)], axis=-1)

    def bounds(self, inside: Bools) -> Box:
        # Only the first and the last cell of each row can matter.
        rows = np.flatnonzero(inside.any(axis=1))
        firsts = inside.argmax(axis=1)[rows]
        lasts = inside.shape[1] - 1 - inside[:, ::-1].argmax(axis=1)[rows]
        return box_around(self.corners_of(np.tile(rows, 2), np.concatenate([firsts, lasts])))


class HexLattice(_StaggeredLattice):
    """Hexagons that point up. Odd rows sit half a cell to the right."""

    @property
    def shapes(self) -> tuple[CellShape, ...]:
        return (HEXAGON,)

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(columns + 0.5 + rows % 2 / 2 + 1j * _ROW_PITCH * (rows + 2 / 3))

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        # A point lies between two rows of centres, and belongs to the nearer of the nearest in each.
        upper_rows = _floor(points.imag / _ROW_PITCH - 2 / 3)
        lower_rows = upper_rows + 1
        upper_columns = _floor(points.real - upper_rows % 2 / 2)
        lower_columns = _floor(points.real - lower_rows % 2 / 2)
        to_upper = np.abs(points - self.centres_of(upper_rows, upper_columns))
        to_lower = np.abs(points - self.centres_of(lower_rows, lower_columns))
        is_lower = to_lower < to_upper
        return np.where(is_lower, lower_rows, upper_rows), np.where(is_lower, lower_columns, upper_columns)

    @property
    def back(self) -> Ints:
        return np.broadcast_to(np.array([3, 4, 5, 0, 1, 2], dtype=np.int8), (self.size, 6))

    def straight_lines(self) -> list[Ints]:
        rows, columns = self.cells
        return [rows, columns - rows // 2, columns + (rows + 1) // 2]

    def _wave_of(self, rows: Ints, columns: Ints) -> Ints:
        return 2 * rows + columns - rows // 2


class TriangleLattice(_StaggeredLattice):
    """Triangles. Cell [r, c] points up when r + c is even. The others are turned back a sixth, with side 0 on top."""

    @property
    def shapes(self) -> tuple[CellShape, ...]:
        return (TRIANGLE,)

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray((columns + 1) / 2 + 1j * _ROW_PITCH * (rows + (2 - (rows + columns) % 2) / 3))

    def turns_of(self, rows: Ints, columns: Ints) -> Points:
        return np.where((rows + columns) % 2, turn(-60), 1 + 0j)

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        # A column is the number of rising and of falling lines to the left of the point.
        rows_down = points.imag / _ROW_PITCH
        rising = _floor(points.real - 0.5 + rows_down / 2)
        falling = _floor(points.real + 0.5 - rows_down / 2)
        return _floor(rows_down), rising + falling

    @cached_property
    def classes(self) -> Ints:
        return (np.add.outer(np.arange(self.rows), np.arange(self.columns)).ravel() % 2).astype(np.int8)

    @cached_property
    def back(self) -> Ints:
        by_class = np.array([[2, 0, 1], [1, 2, 0]], dtype=np.int8)
        return np.asarray(by_class[self.classes])

    def straight_lines(self) -> list[Ints]:
        rows, columns = self.cells
        return [rows, (columns + rows) // 2, (columns - rows + 1) // 2]

    def shades(self, wrap: bool = False) -> Bools | None:
        return _chequer(self.rows, self.columns, wrap)


SQUARES = LatticeKind(
    "square",
    SquareLattice,
    covering=lambda width, height: (width, height),
    sides=4,
    forward_sides=(EAST, SOUTH),
    entry_sides=(NORTH, WEST),
    tile_shape=SQUARE,
    turns=4,
    wrap_step=(1, 1),
    is_rectangular=True,
    most_cells=16_000_000,
)
HEXAGONS = LatticeKind(
    "hex",
    HexLattice,
    covering=lambda width, height: (width - 0.5, height / _ROW_PITCH - 1 / 3),
    sides=6,
    forward_sides=(1, 2, 3),
    entry_sides=(0, 4, 5),
    tile_shape=HEXAGON,
    cell_area=_ROW_PITCH,
    turns=6,
    wrap_step=(2, 1),
)
TRIANGLES = LatticeKind(
    "triangle",
    TriangleLattice,
    covering=lambda width, height: (2 * width - 1, height / _ROW_PITCH),
    sides=3,
    forward_sides=(0, 1),
    tile_shape=TRIANGLE,
    cell_area=_ROW_PITCH / 2,
    turns=6,
    wrap_step=(2, 2),
)
