"""Arrays with a value for each cell, and the cells themselves."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Points = NDArray[np.complex128]
"""Places, as x + iy."""
Cell = tuple[int, int]
"""Row and column, from the top left."""
Cells = tuple[Cell, ...]
MAX_CELLS = 16_000_000
MAX_SIDE = 20_000


def bits_type(sides: int) -> type[np.unsignedinteger[Any]]:
    """The narrowest type with a bit for each of so many sides. A maze code's fingerprint hashes arrays of it."""
    return np.uint8 if sides <= 8 else np.uint16


def show_cell(cell: Cell) -> str:
    """A cell as configs and messages write it."""
    return f"[{cell[0]}, {cell[1]}]"


def cells_of(chosen: Bools) -> list[Cell]:
    """The true cells, in reading order."""
    return [(row, column) for row, column in np.argwhere(chosen).tolist()]


def bounding_slices(inside: Bools) -> tuple[slice, slice]:
    """The smallest block of rows and columns that holds every true cell."""
    rows = np.flatnonzero(inside.any(axis=1))
    columns = np.flatnonzero(inside.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def number_of(cell: Cell, columns: int) -> int:
    """A cell's place in reading order."""
    return cell[0] * columns + cell[1]


def as_points(rows: NDArray[Any]) -> Points:
    """Rows of x and y as complex numbers."""
    return np.asarray(rows[..., 0] + 1j * rows[..., 1])


def as_rows(points: Points) -> NDArray[np.float64]:
    """Complex numbers as rows of x and y."""
    return np.stack([points.real, points.imag], axis=-1)


def connected_groups(count: int, these: Ints, those: Ints) -> Ints:
    """For each of so many things, the index of the first that it is connected to, by links from `these` to `those`."""
    firsts = np.arange(count)
    while (firsts[these] != firsts[those]).any():
        np.minimum.at(firsts, firsts[these], firsts[those])
        np.minimum.at(firsts, firsts[those], firsts[these])
        firsts = firsts[firsts]
    return firsts
