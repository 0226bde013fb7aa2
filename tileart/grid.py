"""The square grid: sides, cells, and the region that a generator fills."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Cell = tuple[int, int]
"""Row and column, from the top left."""
Border = Literal["open", "closed", "wrap"]

NORTH, EAST, SOUTH, WEST = SIDES = (0, 1, 2, 3)
SIDE_NAMES = ("north", "east", "south", "west")
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))

MAX_CELLS = 16_000_000
MAX_SIDE = 20_000


def opposite(side: int) -> int:
    return side ^ 2


def step(cell: Cell, side: int) -> Cell:
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def show_cell(cell: Cell) -> str:
    return f"[{cell[0]}, {cell[1]}]"


def cells_of(chosen: Bools) -> list[Cell]:
    """The true cells, in reading order."""
    return [(row, column) for row, column in np.argwhere(chosen).tolist()]


def beyond(values: NDArray[Any], side: int, outside: int, wrap: bool = False) -> NDArray[Any]:
    """For each cell, the value of its neighbour on this side."""
    moved = np.roll(values, (-STEPS[side][0], -STEPS[side][1]), axis=(0, 1))
    if not wrap:
        moved[(np.s_[0], np.s_[:, -1], np.s_[-1], np.s_[:, 0])[side]] = outside
    return moved


def occupied(inside: Bools) -> tuple[slice, slice]:
    """The smallest block of rows and columns that holds every true cell."""
    rows, columns = np.flatnonzero(inside.any(axis=1)), np.flatnonzero(inside.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


@dataclass(frozen=True)
class Pin:
    """A tile that the user has put in a cell. With no `turns`, it may lie any way that its set allows."""

    cell: Cell
    tile: int
    turns: int | None


@dataclass(frozen=True)
class PiecePin:
    """A polyomino that must cover these cells, which may be all of its own or only some."""

    name: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells to fill and the rule at their border."""

    inside: Bools
    border: Border = "open"
    pins: tuple[Pin, ...] = ()
    traced: bool = False
    """The outline was sampled from a picture or text, so a generator may smooth it by a cell."""
    piece_pins: tuple[PiecePin, ...] = ()

    @property
    def rows(self) -> int:
        return int(self.inside.shape[0])

    @property
    def columns(self) -> int:
        return int(self.inside.shape[1])

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns and bool(self.inside[cell])

    def neighbours(self) -> Ints:
        """For each cell in reading order, the numbers of its four neighbours, or -1 where there is none."""
        numbers = np.where(self.inside, np.arange(self.inside.size, dtype=np.int32).reshape(self.inside.shape), -1)
        table = np.stack([beyond(numbers, side, -1, self.border == "wrap") for side in SIDES], axis=-1)
        table[~self.inside] = -1
        return table.reshape(-1, 4)
