"""The rows and columns by which a plan names its cells.

Squares, hexagons and triangles lie in rows and columns, which are numbered from 1. The rows and columns of a lattice
that is made from polygons do not run straight, so a plan gives it others, as a street map does. A tile is in the row
and the column that its centre is in. Those rows are lettered, so that nobody takes them for the config's `rows`.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Cell, Ints
from tileart.geometry.lattices.base import Lattice

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
"""I and O are left out, since they look like numbers."""
_IN_LINE = 0.05
"""Centres whose heights differ by less than this are in one row, and likewise for columns."""
_BAND = 0.4
"""The width of a row or a column on a floor that never repeats. No two of its tiles then share both."""


@dataclass(frozen=True, eq=False)
class MapReferences:
    """Each cell's row and column on the plan, counted from 0, and where on the lattice those run."""

    rows: Ints
    columns: Ints
    """For each cell."""
    row_ys: NDArray[np.float64]
    """For each row, the y of its middle."""
    column_xs: NDArray[np.float64]
    """For each column, the x of its middle."""
    has_lettered_rows: bool

    def row_name(self, row: int) -> str:
        """Such as `3` or, where rows are lettered, `C`. After Z comes AA."""
        if not self.has_lettered_rows:
            return str(row + 1)
        rounds, place = divmod(row, len(_LETTERS))
        return (self.row_name(rounds - 1) if rounds else "") + _LETTERS[place]

    def column_name(self, column: int) -> str:
        """Its number, counted from 1 as people do."""
        return str(column + 1)

    def of(self, cell: Cell) -> tuple[str, str]:
        """The names of a cell's row and column."""
        return self.row_name(int(self.rows[cell])), self.column_name(int(self.columns[cell]))

    def spans(self, cells: Bools) -> tuple[range, range]:
        """The rows and the columns from the first to the last that these cells are in."""
        rows = self.rows[cells]
        columns = self.columns[cells]
        return range(rows.min(), rows.max() + 1), range(columns.min(), columns.max() + 1)

    @property
    def closest(self) -> float:
        """The least distance between two rows or two columns, or 1 if that is less."""
        return float(np.concatenate([np.diff(self.row_ys), np.diff(self.column_xs)]).min(initial=1))


def references_of(lattice: Lattice, inside: Bools) -> MapReferences:
    """The references for a layout that has tiles in these cells."""
    centres = lattice.centres
    if not lattice.kind.is_of_polygons:
        rows: Ints = np.indices(inside.shape)[0]
        columns: Ints = np.indices(inside.shape)[1]
        first_corners = lattice.corners_of(rows[:, 0], columns[:, 0]).imag
        row_ys = (first_corners.min(axis=1) + first_corners.max(axis=1)) / 2
        first_row = int(rows[inside].min())
        return MapReferences(rows, columns, row_ys, centres[first_row].real, has_lettered_rows=False)
    find_lines = _bands if lattice.kind.is_aperiodic else _lines_through
    rows, row_ys = find_lines(centres.imag, inside)
    columns, column_xs = find_lines(centres.real, inside)
    return MapReferences(rows, columns, row_ys, column_xs, has_lettered_rows=True)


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
