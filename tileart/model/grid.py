"""The region that a generator fills, with the rule at its border and what the user has pinned in it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Cell, Ints, Points
from tileart.geometry.lattices import LATTICES, lattice_of
from tileart.geometry.lattices.base import ANY_LAYING, Lattice, Laying
from tileart.geometry.lattices.round import cells_in
from tileart.geometry.named_shapes import ShapeName
from tileart.runtime.errors import ConfigError

Border = Literal["open", "closed", "wrap"]
EdgeKind = Literal["whole", "cut", "bent"]
"""Whether the outer tiles stay as they are, or are cut or bent to the true outline."""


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
    lattice: str = "square"
    silhouette: ShapeName | None = None
    """The named shape that its cells were traced from."""
    contours: tuple[Points, ...] = ()
    """The smooth lines round the mask and its holes, where the drawing is to follow them."""
    framed: bool = False
    """Whether the empty cells round its shape are part of the picture."""
    laying: Laying = ANY_LAYING
    barred: Ints | None = None
    """If its cells are cut to an outline, the sides of which too little is left for a path, as bits."""
    doorways: Ints | None = None
    """If they are, the outer sides that suit an entrance, as bits."""
    room_shares: NDArray[np.float64] | None = None
    """If they are, the share of its width that each has left."""

    @property
    def geometry(self) -> Lattice:
        """Where its cells lie, and how they touch."""
        return lattice_of(self.lattice, self.inside.shape, self.laying)

    @property
    def wraps(self) -> bool:
        return self.border == "wrap"

    def exits(self) -> Ints:
        """For each cell, the sides on which a path can reach a neighbour without wrapping, as bits."""
        exits = self.geometry.exits(self.inside)
        return exits if self.barred is None else exits & ~self.barred

    def widths(self) -> NDArray[np.float64]:
        """For each cell, how wide a sign in it may be, in tiles."""
        lattice = self.geometry
        widths = np.array([shape.width for shape in lattice.shapes])[lattice.shapes_of(*np.indices(self.inside.shape))]
        return np.asarray(widths if self.room_shares is None else widths * self.room_shares).round(3)

    def rim(self) -> Bools:
        """The cells that lack a neighbour on some side, without wrapping."""
        return self.geometry.outer_sides(self.inside).astype(bool)

    @property
    def rows(self) -> int:
        return int(self.inside.shape[0])

    @property
    def columns(self) -> int:
        return int(self.inside.shape[1])

    def spans(self, cell: Cell) -> bool:
        """Whether the cell is within its rows and columns, be it inside the shape or not."""
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    def contains(self, cell: Cell) -> bool:
        """Whether the cell is one of those to fill."""
        return self.spans(cell) and bool(self.inside[cell])

    def neighbours(self) -> Ints:
        """For each cell in reading order and each side, the number of its neighbour, or -1 if no path can reach one."""
        table = self.geometry.neighbours(self.wraps)
        if self.barred is not None:
            is_barred = self.barred.reshape(-1, 1) >> np.arange(self.geometry.sides) & 1 == 1
            table = np.where(is_barred, np.int32(-1), table)
        inside = self.inside.ravel()
        return table if inside.all() else np.where(inside[table] & inside[:, None], table, np.int32(-1))


def require_size(lattice: str, columns: int, rows: int) -> None:
    """Refuse a size that the lattice cannot have."""
    kind = LATTICES[lattice]
    if max(columns, rows) > kind.most_side:
        raise ConfigError(f"a {lattice} grid has at most {kind.most_side:,} cells a side", "Use fewer columns or rows.")
    if kind.is_radial and columns != (needed := cells_in(rows - 1)):
        raise ConfigError(f"{rows} rings take {needed} columns, not {columns}", "Mend them.")


def require_wrapping(lattice: str, columns: int, rows: int) -> None:
    """Refuse a lattice or a size whose opposite sides do not meet."""
    kind = LATTICES[lattice]
    if not kind.can_wrap:
        raise ConfigError(f"a {lattice} grid has no opposite sides to match", "Use border: open or closed.")
    if min(columns, rows) < kind.least_wrapped_side:
        cause = f"the sides of a {lattice} grid meet only if it has at least {kind.least_wrapped_side} columns and rows"
        raise ConfigError(cause, f"This one is {columns} × {rows}: make it larger.")
    down, across = kind.wrap_step or (1, 1)
    if rows % down or columns % across:
        needs = [_multiple_of(step, what) for step, what in ((down, "rows"), (across, "columns")) if step > 1]
        cause = f"the sides of a {lattice} grid meet only if it has {' and '.join(needs)}"
        larger = f"{columns + -columns % across} × {rows + -rows % down}"
        raise ConfigError(cause, f"This one is {columns} × {rows}: make it {larger}.")


def _multiple_of(step: int, what: str) -> str:
    return f"an even number of {what}" if step == 2 else f"a multiple of {step} {what}"
