"""From what a config says of the grid to a `Grid`: its size where that is left out, its shape and its pins."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from tileart.generators.maze.levels import cells_of_level, crowding_of
from tileart.generators.shapes import setting_that_leaves_out
from tileart.geometry.arrays import MAX_SIDE, occupied, show_cell
from tileart.geometry.lattices import LATTICES, lattice_of
from tileart.geometry.masks import Mask
from tileart.geometry.named_shapes import is_exact, largest_exact
from tileart.geometry.room import Room
from tileart.geometry.shapes import SQUARE
from tileart.model.arrangements import Drop, Scales
from tileart.model.grid import Border, Grid, PiecePin, Pin, require_size, require_wrapping
from tileart.model.levels import Level
from tileart.runtime.conditions import as_clash, clash
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.pupils import Pupil

_CELLS_ACROSS_A_PICTURE = 26
_FEWEST_CELLS_ACROSS = 4.01
"""It is a little over, since sides are rounded down."""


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
    fills: Callable[[int], bool] | None = None
    """Whether a puzzle's unlimited pieces can add up to an area."""
    lattice: str = "square"
    hidden: Mask | None = None
    """The picture that a maze's route is to draw."""
    scales: Scales | None = None
    drop: Drop | None = None

    @property
    def holds_name(self) -> bool:
        """Whether a mask is made of a pupil's name."""
        return any(mask and mask.for_pupil for mask in (self.mask, self.hidden))

    def for_pupil(self, pupil: Pupil) -> "GridPlan":
        """The plan with this pupil's name in each mask that holds one."""
        mask, hidden = (one.for_pupil(pupil) if one and one.for_pupil else one for one in (self.mask, self.hidden))
        return replace(self, mask=mask, hidden=hidden)

    def size(self, level: Level | None = None) -> tuple[int, int]:
        """Columns and rows: of the smallest tiles if they have several sizes, and of a shifted repeat's two copies."""
        if self.room.for_age and not level:
            return replace(self, room=self.room.for_age).size()
        columns, rows = self._own_size(level)
        if self.drop:
            # Half of the other side must be a whole number of the lattice's own repeats.
            down, across = (2 * step for step in LATTICES[self.lattice].wrap_step or (1, 1))
            if self.drop == "half":
                return 2 * columns, self.rows or rows + -rows % down
            return self.columns or columns + -columns % across, 2 * rows
        return (columns * self.scales.largest, rows * self.scales.largest) if self.scales else (columns, rows)

    def _own_size(self, level: Level | None) -> tuple[int, int]:
        if not LATTICES[self.lattice].is_rectangular:
            return self._slanted_size(level)
        columns, rows = self._suited_size(level)
        if self.mask or not self.fills or (self.columns and self.rows):
            return columns, rows
        shorter = ((columns - n, rows) if self.rows else (columns, rows - n) for n in range(min(columns, rows, 100)))
        return next((size for size in shorter if self.fills(size[0] * size[1])), (columns, rows))

    def _suited_size(self, level: Level | None) -> tuple[int, int]:
        if self.exactly and not self.mask and not (self.columns and self.rows):
            return self._board()
        height, width = self.mask.figure.shape if self.mask else (self.room.height, self.room.width)
        if self.columns or self.rows:
            fit = round if self.mask else math.floor
            columns = self.columns or max(1, fit((self.rows or 0) * width / height))
            return columns, self.rows or max(1, fit(columns * height / width))
        if self.mask and self.mask.drawn:
            return int(width), int(height)

        scale = self._scale(level)
        if self.mask:
            return max(2, round(width * scale)), max(2, round(height * scale))
        if self.room.cells or self.scales:
            return max(3, math.floor(width * scale + 0.3)), max(3, math.floor(height * scale + 0.3))
        # An even side lets every tileset close its border.
        columns = max(2, 2 * math.floor(width * scale / 2 + (0 if self.room.least_cell else 0.5)))
        return columns, max(2, math.floor(columns * height / width))

    def _scale(self, level: Level | None) -> float:
        """Tiles to a pixel of the mask, or to a millimetre of the room."""
        kind, mask = LATTICES[self.lattice], self.mask
        used_height, used_width = (
            mask.figure[occupied(mask.figure)].shape if mask else (self.room.height, self.room.width)
        )
        area = int(mask.figure.sum()) if mask else used_width * used_height
        if kind.is_radial and not mask:
            area = math.pi / 4 * min(used_width, used_height) ** 2
        millimetres = min(self.room.width / used_width, self.room.height / used_height)
        cells = self.room.cells or (cells_of_level(level) if level else self.cells)
        scale = math.sqrt(cells * kind.cell_area / area)
        if self.room.least_cell:
            least = self.room.least_cell / (kind.tile_shape or SQUARE).passage
            crowding = crowding_of(level) if level and not self.room.cells else 1
            finest_for_a_pencil = millimetres / least
            # An easy maze has wider corridors than a pencil needs, unless that would leave it no maze at all.
            coarsest = min(_FEWEST_CELLS_ACROSS / min(used_width, used_height), finest_for_a_pencil)
            scale = min(scale, max(finest_for_a_pencil * math.sqrt(crowding), coarsest))
        if self.hidden:
            height, width = self.hidden.figure.shape
            fine = max(self.hidden.least_scale, _CELLS_ACROSS_A_PICTURE / max(height, width), 2 * self.hidden.drawn)
            scale = max(scale, (fine * width + 5) / used_width, (fine * height + 5) / used_height)
        finest = self.scales.largest if self.scales else 1
        return max(scale, mask.least_scale * math.sqrt(kind.cell_area) / finest) if mask else scale

    def _slanted_size(self, level: Level | None) -> tuple[int, int]:
        """The same rules for cells that are not square."""
        kind, mask = LATTICES[self.lattice], self.mask
        height, width = mask.figure.shape if mask else (self.room.height, self.room.width)
        columns, rows = kind.covering(width * self._scale(level), height * self._scale(level))
        if kind.is_radial:
            rings = self.rows or self.columns or (len(mask.figure) if mask and mask.drawn else int(rows))
            return int(kind.covering(2 * rings, 2 * rings)[0]) if rings > 1 else 1, rings
        if self.columns and self.rows:
            return self.columns, self.rows
        if mask and mask.name and is_exact(mask.name, self.lattice):
            limits = (
                (self.columns or math.inf, self.rows or math.inf)
                if self.columns or self.rows
                else (columns + 2, rows + 1)
            )
            cells = self.cells if self.exactly and not (self.columns or self.rows) else math.inf
            rows, columns = largest_exact(
                mask.name, self.lattice, *((math.inf,) * 2 if cells < math.inf else limits), cells
            ).shape
            return int(columns), int(rows)
        if mask and mask.drawn and not (self.columns or self.rows):
            return int(width), int(height)
        if self.exactly and not mask:
            return self._board()
        # A side that is given fixes the scale, and the other follows from the proportions.
        near, far = (kind.covering(width * n, height * n) for n in (0, 1))
        if given := self.columns or self.rows:
            axis = int(not self.columns)
            scale = (given - near[axis]) / (far[axis] - near[axis])
            columns, rows = kind.covering(width * scale, height * scale)
        down, across = kind.wrap_step if self.border == "wrap" and kind.wrap_step else (1, 1)
        fit = round if mask else math.floor
        columns, rows = (
            self.columns or max(fit(columns / across), 2) * across,
            self.rows or max(fit(rows / down), 2) * down,
        )
        shorter = ((columns - n, rows) if self.rows else (columns, rows - n) for n in range(min(columns, rows, 100)))
        return next((s for s in shorter if mask or not self.fills or self.fills(s[0] * s[1])), (columns, rows))

    def _board(self) -> tuple[int, int]:
        """The squarest rectangle of `cells`, upright, or the one that has the side given."""
        if side := self.columns or self.rows:
            return (side, -(-self.cells // side)) if self.columns else (-(-self.cells // side), side)
        columns = max(n for n in range(1, math.isqrt(self.cells) + 1) if self.cells % n == 0)
        return columns, self.cells // columns

    def grid(self, columns: int, rows: int) -> Grid:
        """The grid at this size. A mask that leaves no cell is refused, and so is a pin outside it."""
        self._require_size(columns, rows)
        lattice = lattice_of(self.lattice, (rows, columns))
        unmasked = lattice.present if self.border == "wrap" else lattice.panel
        inside, traced = self.mask.fit_to(lattice) if self.mask else (unmasked, False)
        if not inside.any():
            because = f"nothing is left of the mask at {columns} × {rows} cells"
            remedy = "Use more columns, or a bolder shape."
            raise clash("grid.mask", beside="grid.columns", because=because, remedy=remedy)
        silhouette = self.mask.name if self.mask and traced else None
        framed = bool(self.mask and self.mask.framed)
        grid = Grid(inside, self.border, self.pins, traced, self.piece_pins, self.lattice, silhouette, framed)
        _require_pins_inside(grid)
        return grid

    def _require_size(self, columns: int, rows: int) -> None:
        most_cells = LATTICES[self.lattice].most_cells
        if columns * rows > most_cells or max(columns, rows) > MAX_SIDE:
            limit = f"{most_cells:,} cells" if columns * rows > most_cells else f"{MAX_SIDE:,} a side"
            cause = f"{columns:,} × {rows:,} cells is past the limit of {limit}"
            raise ConfigError(cause, "Use fewer columns or rows.", setting=("grid",))
        with about("grid"):
            require_size(self.lattice, columns, rows)
        if self.border == "wrap":
            down, _ = LATTICES[self.lattice].wrap_step or (1, 1)
            with as_clash("grid.border", beside="grid.rows" if rows % down else "grid.columns"):
                require_wrapping(self.lattice, columns, rows)


def _require_pins_inside(grid: Grid) -> None:
    cells_by_pin = [*((pin.cell,) for pin in grid.pins), *(pin.cells for pin in grid.piece_pins)]
    last_cell = show_cell((grid.rows - 1, grid.columns - 1))
    for number, cells in enumerate(cells_by_pin):
        for cell in cells:
            if grid.contains(cell):
                continue
            error = clash(
                "grid.pins",
                beside=setting_that_leaves_out(grid, cell),
                because=f"cell {show_cell(cell)} is outside the {'shape' if grid.spans(cell) else 'grid'}",
                remedy=f"Cells are [row, column], from [0, 0] to {last_cell}.",
            )
            error.setting += (number,)  # for the line of this very pin
            raise error
