"""From what a config says of the grid to a `Grid`: its size where that is left out, its shape and its pins."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tileart.errors import ConfigError
from tileart.generators.maze.levels import LEVELS
from tileart.grid import MAX_CELLS, MAX_SIDE, Border, Grid, PiecePin, Pin, occupied, show_cell
from tileart.masks import Mask
from tileart.tiling import Level


@dataclass(frozen=True)
class Room:
    """The space that a product has for one grid, in millimetres."""

    width: float
    height: float
    least_cell: float = 0.0


@dataclass(frozen=True)
class GridPlan:
    columns: int | None
    rows: int | None
    border: Border
    mask: Mask | None
    pins: tuple[Pin, ...]
    room: Room
    cells: int
    """About how many cells to use when neither the config nor a level says."""
    exactly: bool = False
    """Whether `cells` is what a puzzle's pieces cover, so that the board must have just so many."""
    piece_pins: tuple[PiecePin, ...] = ()
    fills: Callable[[int], bool] = lambda area: True

    def size(self, level: Level | None = None) -> tuple[int, int]:
        """Columns and rows."""
        columns, rows = self._suited_size(level)
        if self.mask or (self.columns and self.rows):
            return columns, rows
        shorter = ((columns - n, rows) if self.rows else (columns, rows - n) for n in range(min(columns, rows, 100)))
        return next((size for size in shorter if self.fills(size[0] * size[1])), (columns, rows))

    def _suited_size(self, level: Level | None) -> tuple[int, int]:
        if self.exactly and not self.mask and not (self.columns and self.rows):
            return self._board()
        height, width = self.mask.shape.shape if self.mask else (self.room.height, self.room.width)
        if self.columns or self.rows:
            fit = round if self.mask else math.floor
            columns = self.columns or max(1, fit((self.rows or 0) * width / height))
            return columns, self.rows or max(1, fit(columns * height / width))
        if self.mask and self.mask.drawn:
            return int(width), int(height)

        used_height, used_width = self.mask.shape[occupied(self.mask.shape)].shape if self.mask else (height, width)
        area = int(self.mask.shape.sum()) if self.mask else width * height
        # Scales are cells to one unit of the mask, or to a millimetre of the room.
        millimetres = min(self.room.width / used_width, self.room.height / used_height)
        scale = math.sqrt((LEVELS[level].cells if level else self.cells) / area)
        if self.room.least_cell:
            scale = min(scale, millimetres / self.room.least_cell * math.sqrt(LEVELS[level or "expert"].crowding))
        if self.mask:
            scale = max(scale, self.mask.least_scale)
            return max(2, round(width * scale)), max(2, round(height * scale))
        # An even side lets every tileset close its border.
        columns = max(2, 2 * math.floor(width * scale / 2 + (0 if self.room.least_cell else 0.5)))
        return columns, max(2, math.floor(columns * height / width))

    def _board(self) -> tuple[int, int]:
        """The squarest rectangle of `cells`, upright, or the one that has the side given."""
        if side := self.columns or self.rows:
            return (side, -(-self.cells // side)) if self.columns else (-(-self.cells // side), side)
        columns = max(n for n in range(1, math.isqrt(self.cells) + 1) if self.cells % n == 0)
        return columns, self.cells // columns

    def grid(self, columns: int, rows: int) -> Grid:
        if columns * rows > MAX_CELLS or max(columns, rows) > MAX_SIDE:
            raise ConfigError(
                f"{columns:,} × {rows:,} cells is past the limit of {MAX_CELLS:,} cells, or {MAX_SIDE:,} a side",
                "Use fewer columns or rows.",
                setting=("grid",),
            )
        inside, traced = self.mask.sampled(columns, rows) if self.mask else (np.ones((rows, columns), bool), False)
        if not inside.any():
            cause = f"nothing is left of the mask at {columns} × {rows} cells"
            raise ConfigError(cause, "Use more columns, or a bolder shape.", setting=("grid", "mask"))
        grid = Grid(inside, self.border, self.pins, traced, self.piece_pins)
        for number, cells in enumerate([(pin.cell,) for pin in self.pins] or [pin.cells for pin in self.piece_pins]):
            if outside := [cell for cell in cells if not grid.contains(cell)]:
                raise ConfigError(
                    f"cell {show_cell(outside[0])} is outside the {'shape' if self.mask else 'grid'}",
                    f"Cells are [row, column], from [0, 0] to {show_cell((rows - 1, columns - 1))}.",
                    setting=("grid", "pins", number),
                )
        return grid
