"""The rows and columns by which a plan names its cells.

Rows are R1, R2 and so on from the first that is laid, and columns are C1, C2 from the left. So neither can be taken
for the other, or for a tile's id. The rows and columns of a lattice that is made from polygons do not run straight, so
a plan gives it others, as a street map does. A tile is in the row and the column that its centre is in.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Cell, Ints
from tileart.geometry.lattices.base import Lattice

_IN_LINE = 0.05
"""Centres whose heights differ by less than this are in one row, and likewise for columns."""
_BAND = 0.4
"""The width of a row or a column on a floor that never repeats. No two of its tiles then share both."""


@dataclass(frozen=True, eq=False)
class MapReferences:
    """Each cell's row and column on the plan, counted from 0 at the top left, and where on the lattice those run."""

    rows: Ints
    columns: Ints
    """For each cell."""
    row_ys: NDArray[np.float64]
    """For each row, the y of its middle."""
    column_xs: NDArray[np.float64]
    """For each column, the x of its middle."""
    first_row: int
    """The row that is laid first: the highest that has a tile or, on a wall, the lowest."""
    first_column: int

    def numbers_of(self, cell: Cell) -> tuple[int, int]:
        """The numbers of a cell's row and column, which count from 1."""
        return self.row_number(int(self.rows[cell])), self.column_number(int(self.columns[cell]))

    def row_number(self, row: int) -> int:
        return abs(row - self.first_row) + 1

    def column_number(self, column: int) -> int:
        return column - self.first_column + 1

    def row_name(self, row: int) -> str:
        return f"R{self.row_number(row)}"

    def column_name(self, column: int) -> str:
        return f"C{self.column_number(column)}"

    def name_of(self, cell: Cell) -> str:
        """Such as `R2 C7`."""
        return f"{self.row_name(int(self.rows[cell]))} {self.column_name(int(self.columns[cell]))}"

    def spans(self, cells: Bools) -> tuple[range, range]:
        """The rows and the columns from the first to the last that these cells are in."""
        rows = self.rows[cells]
        columns = self.columns[cells]
        return range(rows.min(), rows.max() + 1), range(columns.min(), columns.max() + 1)

    @property
    def closest(self) -> float:
        """The least distance between two rows or two columns, or 1 if that is less."""
        return float(np.concatenate([np.diff(self.row_ys), np.diff(self.column_xs)]).min(initial=1))


def references_of(lattice: Lattice, inside: Bools, rises: bool) -> MapReferences:
    """The references for a layout that has tiles in these cells. If it `rises`, its rows count from the foot."""
    centres = lattice.centres
    if lattice.kind.is_of_polygons:
        find_lines = _bands if lattice.kind.is_aperiodic else _lines_through
        rows, row_ys = find_lines(centres.imag, inside)
        columns, column_xs = find_lines(centres.real, inside)
    else:
        rows, columns = np.divmod(np.arange(inside.size).reshape(inside.shape), inside.shape[1])
        first_corners = lattice.corners_of(rows[:, 0], columns[:, 0]).imag
        row_ys = (first_corners.min(axis=1) + first_corners.max(axis=1)) / 2
        column_xs = centres[rows[inside].min()].real
    first_row = rows[inside].max() if rises else rows[inside].min()
    return MapReferences(rows, columns, row_ys, column_xs, int(first_row), int(columns[inside].min()))


def _lines_through(places: NDArray[np.float64], inside: Bools) -> tuple[Ints, NDArray[np.float64]]:
    """Each cell's line, and where the lines are. There is one at each of the places that the cells inside have."""
    in_order = np.sort(places[inside])
    lines = in_order[np.diff(in_order, prepend=-np.inf) > _IN_LINE]
    return np.searchsorted(lines, places, side="right") - 1, lines


def _bands(places: NDArray[np.float64], inside: Bools) -> tuple[Ints, NDArray[np.float64]]:
    """Each cell's band, and the middles of the bands. They are evenly spaced."""
    first = places[inside].min()
    bands = np.rint((places - first) / _BAND).astype(int)
    return bands, first + _BAND * np.arange(bands[inside].max() + 1)
