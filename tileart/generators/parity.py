"""On a checkerboard a path steps on dark and light by turns, which limits where a path through every cell can end."""

from collections.abc import Iterable, Iterator

from tileart.geometry.arrays import Cell
from tileart.model.grid import Grid
from tileart.model.tiling import End


def shade(grid: Grid, cell: Cell) -> int:
    """1 for a dark cell, -1 for a light one, and 0 on a lattice that has no checkerboard."""
    is_dark = grid.geometry.shades()
    if is_dark is None:
        return 0
    return 1 if is_dark[cell] else -1


def dark_and_light(grid: Grid) -> tuple[int, int]:
    """How many cells there are of each shade. With no checkerboard there are none of either."""
    is_dark = grid.geometry.shades()
    if is_dark is None:
        return 0, 0
    return int((grid.inside & is_dark).sum()), int((grid.inside & ~is_dark).sum())


def allowed_by_parity(grid: Grid, pairs: Iterable[tuple[End, End]]) -> Iterator[tuple[End, End]]:
    """The pairs that differ in shade if there are as many of each, or else are both of the shade that has one more."""
    dark, light = dark_and_light(grid)
    for start, finish in pairs:
        if shade(grid, start.cell) + shade(grid, finish.cell) == 2 * (dark - light):
            yield start, finish
