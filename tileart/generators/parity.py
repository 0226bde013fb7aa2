"""On a checkerboard a path steps on dark and light by turns, which limits where a path through every cell can end."""

from collections.abc import Iterable, Iterator

from tileart.grid import Bools, Cell
from tileart.tiling import End


def shade(cell: Cell) -> int:
    """1 for a dark square of a checkerboard whose top left is dark, and -1 for a light one."""
    return -1 if sum(cell) % 2 else 1


def dark_and_light(inside: Bools) -> tuple[int, int]:
    dark = int(inside[::2, ::2].sum() + inside[1::2, 1::2].sum())
    return dark, int(inside.sum()) - dark


def allowed_by_parity(inside: Bools, pairs: Iterable[tuple[End, End]]) -> Iterator[tuple[End, End]]:
    dark, light = dark_and_light(inside)
    return (pair for pair in pairs if sum(shade(end.cell) for end in pair) == 2 * (dark - light))
