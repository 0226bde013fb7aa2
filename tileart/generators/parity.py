"""On a checkerboard a path steps on dark and light by turns, which limits where a path through every cell can end."""

from collections.abc import Iterable, Iterator

from tileart.geometry.arrays import Cell
from tileart.model.grid import Grid
from tileart.model.tiling import End


def shade(grid: Grid, cell: Cell) -> int:
    """1 for a dark cell, -1 for a light one, and 0 on a lattice that has no checkerboard."""
    dark = grid.geometry.shades()
    return 0 if dark is None else 1 if dark[cell] else -1


def dark_and_light(grid: Grid) -> tuple[int, int]:
    """How many cells there are of each shade."""
    dark = grid.geometry.shades()
    return (0, 0) if dark is None else (int((grid.inside & dark).sum()), int((grid.inside & ~dark).sum()))


def allowed_by_parity(grid: Grid, pairs: Iterable[tuple[End, End]]) -> Iterator[tuple[End, End]]:
    dark, light = dark_and_light(grid)
    return (pair for pair in pairs if sum(shade(grid, end.cell) for end in pair) == 2 * (dark - light))
