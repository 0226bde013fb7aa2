"""The three lattices of regular polygons."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Ints, Points, occupied
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import HEXAGON, ROOT3, SQUARE, TRIANGLE, CellShape, turn

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The rows and columns to a square's neighbour on each side."""
_PITCH = ROOT3 / 2
"""From one row of hexagons or triangles to the next."""


def _floor(values: NDArray[Any]) -> Ints:
    return np.asarray(np.floor(values), dtype=np.int64)


def _chequer(rows: int, columns: int, wrap: bool) -> Bools | None:
    return None if wrap and (rows % 2 or columns % 2) else np.equal.outer(np.arange(rows) % 2, np.arange(columns) % 2)


class Square(Lattice):
    """It keeps no tables, since its grids may be very large and slices do their work."""

    name, sides, tile_shape, turns = "square", 4, SQUARE, 4
    is_rectangular, wrap_step, entry_sides, most_cells = True, (1, 1), (0, 3), 16_000_000
    forward_sides = (1, 2)

    @classmethod
    def covering(cls, width: float, height: float) -> tuple[float, float]:
        return width, height

    @property
    def shapes(self) -> tuple[CellShape, ...]:
        return (SQUARE,)

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(columns + 0.5 + 1j * (rows + 0.5))

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        return _floor(points.imag), _floor(points.real)

    def straight_lines(self) -> list[Ints]:
        return list(self.cells)

    def shades(self, wrap: bool = False) -> Bools | None:
        return _chequer(self.rows, self.columns, wrap)

    def waves(self) -> Iterator[tuple[Ints, Ints]]:
        for diagonal in range(self.rows + self.columns - 1):
            along = np.arange(max(0, diagonal - self.columns + 1), min(self.rows, diagonal + 1))
            yield along, diagonal - along

    def bounds(self, inside: Bools) -> Box:
        rows, columns = occupied(inside)
        return Box(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)

    def vertices(self, wrap: bool = False) -> Ints:
        rows, columns = self.rows + (not wrap), self.columns + (not wrap)
        numbers = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)
        numbers = np.pad(numbers, (0, int(wrap)), mode="wrap")
        return np.stack([numbers[:-1, :-1], numbers[:-1, 1:], numbers[1:, 1:], numbers[1:, :-1]], axis=-1).reshape(
            -1, 4
        )

    def neighbours(self, wrap: bool = False) -> Ints:
        numbers = np.arange(self.size, dtype=np.int32).reshape(self.rows, self.columns)
        return np.stack([self.beyond(numbers, side, -1, wrap) for side in range(4)], axis=-1).reshape(-1, 4)

    @property
    def back(self) -> Ints:
        return np.broadcast_to(np.array([2, 3, 0, 1], dtype=np.int8), (self.size, 4))

    def beyond(self, values: NDArray[Any], side: int, outside: int, wrap: bool = False) -> NDArray[Any]:
        moved = np.roll(values, (-STEPS[side][0], -STEPS[side][1]), axis=(0, 1))
        if not wrap:
            moved[(np.s_[0], np.s_[:, -1], np.s_[-1], np.s_[:, 0])[side]] = outside
        return moved


@cache
def _steps_of(kind: type[Lattice], side: int) -> list[tuple[tuple[slice, slice], int, int]]:
    """The cells that lie alike, with the rows and columns to their neighbours on this side."""
    patch, found = kind(2, 2), []
    for row, column in product(range(2), repeat=2):
        middle, way = patch.door((row, column), side)
        rows, columns = patch.cells_at(np.array([middle + 0.05 * way]))
        found.append((np.s_[row::2, column::2], int(rows[0]) - row, int(columns[0]) - column))
    return found


class _Repeating(Lattice):
    """A lattice that repeats every two rows and columns, so that slices can do the work of geometry."""

    def beyond(self, values: NDArray[Any], side: int, outside: int, wrap: bool = False) -> NDArray[Any]:
        padded = np.pad(values, 1, "wrap") if wrap else np.pad(values, 1, constant_values=outside)
        found = np.empty_like(values)
        for alike, down, across in _steps_of(type(self), side):
            found[alike] = padded[1 + down :, 1 + across :][: self.rows, : self.columns][alike]
        return found

    def _neighbours(self, wrap: bool) -> Ints:
        numbers = np.arange(self.size, dtype=np.int32).reshape(self.rows, self.columns)
        return np.stack([self.beyond(numbers, side, -1, wrap).ravel() for side in range(self.sides)], axis=-1)

    def bounds(self, inside: Bools) -> Box:
        rows = np.flatnonzero(inside.any(axis=1))
        ends = inside.argmax(axis=1)[rows], inside.shape[1] - 1 - inside[:, ::-1].argmax(axis=1)[rows]
        return box_around(self.corners_of(np.tile(rows, 2), np.concatenate(ends)))


class Hex(_Repeating):
    """Hexagons point up, and odd rows sit half a cell to the right."""

    name, sides, tile_shape, cell_area, turns = "hex", 6, HEXAGON, _PITCH, 6
    wrap_step, entry_sides, forward_sides = (2, 1), (0, 4, 5), (1, 2, 3)

    @classmethod
    def covering(cls, width: float, height: float) -> tuple[float, float]:
        return width - 0.5, height / _PITCH - 1 / 3

    @property
    def shapes(self) -> tuple[CellShape, ...]:
        return (HEXAGON,)

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(columns + 0.5 + rows % 2 / 2 + 1j * _PITCH * (rows + 2 / 3))

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        # A point lies between two rows of centres, and belongs to the nearer of the nearest in each.
        upper = _floor(points.imag / _PITCH - 2 / 3)
        above, below = (_floor(points.real - rows % 2 / 2) for rows in (upper, upper + 1))
        lower = np.abs(points - self.centres_of(upper + 1, below)) < np.abs(points - self.centres_of(upper, above))
        return upper + lower, np.where(lower, below, above)

    def straight_lines(self) -> list[Ints]:
        rows, columns = self.cells
        return [rows, columns - rows // 2, columns + (rows + 1) // 2]

    def _wave_of(self, rows: Ints, columns: Ints) -> Ints:
        return 2 * rows + columns - rows // 2

    @property
    def back(self) -> Ints:
        return np.broadcast_to(np.array([3, 4, 5, 0, 1, 2], dtype=np.int8), (self.size, 6))


class Triangle(_Repeating):
    """Cell [r, c] points up when r + c is even. The others are turned back by a sixth, so that side 0 is their top."""

    name, sides, tile_shape, cell_area, turns, wrap_step = "triangle", 3, TRIANGLE, _PITCH / 2, 6, (2, 2)
    forward_sides = (0, 1)

    @classmethod
    def covering(cls, width: float, height: float) -> tuple[float, float]:
        return 2 * width - 1, height / _PITCH

    @property
    def shapes(self) -> tuple[CellShape, ...]:
        return (TRIANGLE,)

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray((columns + 1) / 2 + 1j * _PITCH * (rows + (2 - (rows + columns) % 2) / 3))

    def turns_of(self, rows: Ints, columns: Ints) -> Points:
        return np.where((rows + columns) % 2, turn(-60), 1 + 0j)

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        # A column is the number of rising and of falling lines to the left of the point.
        down = points.imag / _PITCH
        return _floor(down), _floor(points.real - 0.5 + down / 2) + _floor(points.real + 0.5 - down / 2)

    def straight_lines(self) -> list[Ints]:
        rows, columns = self.cells
        return [rows, (columns + rows) // 2, (columns - rows + 1) // 2]

    def shades(self, wrap: bool = False) -> Bools | None:
        return _chequer(self.rows, self.columns, wrap)

    @cached_property
    def classes(self) -> Ints:
        return (np.add.outer(np.arange(self.rows), np.arange(self.columns)).ravel() % 2).astype(np.int8)

    @cached_property
    def back(self) -> Ints:
        found: Ints = np.array([[2, 0, 1], [1, 2, 0]], dtype=np.int8)[self.classes]
        return found
