"""Checking a packing: every piece is what it says, lies in the region and covers no other."""

from collections import Counter
from functools import lru_cache

import numpy as np

from tileart.checker.meetings import as_keys
from tileart.geometry.arrays import Cells, Points, cells_of, show_cell
from tileart.geometry.lattices.base import Lattice
from tileart.model.grid import Grid
from tileart.model.packing import Packing, Rules
from tileart.runtime.errors import CheckFailed
from tileart.runtime.options import normalise_name


def check_packing(packing: Packing, grid: Grid | None) -> None:
    """Raise `CheckFailed` unless the packing keeps its rules. With a `grid`, its region and pins are checked too."""
    _check_cover(packing)
    used = Counter(piece.name for piece in packing.pieces)
    for kind in packing.kinds:
        if kind.count not in (None, used[kind.name]):
            raise CheckFailed(f"there are {used[kind.name]} of {kind.name}, not {kind.count}")
    if grid:
        _check_grid(packing, grid)


def _check_cover(packing: Packing) -> None:
    allowed = {kind.name: _ways_to_lie(kind.cells, packing.rules, packing.geometry) for kind in packing.kinds}
    free = set(cells_of(packing.inside))
    for piece in packing.pieces:
        if not piece.cells or _shape_of(piece.cells, packing.geometry) not in allowed.get(piece.name, ()):
            where = f" at {show_cell(piece.cells[0])}" if piece.cells else ""
            raise CheckFailed(f"the piece{where} is not {piece.name}, lying in a way that the rules allow")
        for cell in piece.cells:
            if cell not in free:
                raise CheckFailed(f"cell {show_cell(cell)} is covered twice, or is outside the region")
            free.remove(cell)
    if packing.rules.exact and free:
        raise CheckFailed(f"cell {show_cell(min(free))} is not covered")


def _check_grid(packing: Packing, grid: Grid) -> None:
    if not grid.traced and not np.array_equal(grid.inside, packing.inside):
        raise CheckFailed("the region is not the one asked for")
    for pin in grid.piece_pins:
        namesakes = (piece for piece in packing.pieces if normalise_name(piece.name) == normalise_name(pin.name))
        if not any(set(pin.cells) <= set(piece.cells) for piece in namesakes):
            raise CheckFailed(f"{pin.name} is not where it was pinned")


def _as_corners(cells: Cells, lattice: Lattice) -> Points:
    """The cells' corners, drawn a little towards their centres so that no two cells share one."""
    corners = lattice.corners_of(*np.array(cells).T)
    return np.asarray((corners + corners.mean(axis=1, keepdims=True)).ravel() / 2)


def _keys(shapes: Points) -> list[bytes]:
    """A key for each row of points, the same for any two that differ only by a shift."""
    return [row.tobytes() for row in np.sort(as_keys(shapes - shapes.mean(axis=1, keepdims=True)))]


@lru_cache(maxsize=4096)
def _key_of(cells: Cells, lattice: Lattice) -> bytes:
    return _keys(_as_corners(cells, lattice)[None])[0]


def _shape_of(cells: Cells, lattice: Lattice) -> bytes:
    """The key of a piece as it lies. An even shift keeps its shape, and lets copies share the work."""
    top, left = (first - first % 2 for first in cells[0])
    return _key_of(tuple((row - top, column - left) for row, column in cells), lattice)


def _ways_to_lie(cells: Cells, rules: Rules, lattice: Lattice) -> set[bytes]:
    """The key of each way in which the rules let a piece lie."""
    turns_in_a_whole = lattice.kind.turns
    turns = np.exp(2j * np.pi * np.arange(turns_in_a_whole if rules.rotate else 1) / turns_in_a_whole)
    ways = np.outer(turns, _as_corners(cells, lattice))
    return set(_keys(np.vstack([ways, -ways.conj()]) if rules.reflect else ways))
