"""A maze's walls as strokes, each drawn once and as long as it runs, in place of every cell's own share of them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from tileart.drawing.pictures import TileGrid, Walls
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.paths import Path
from tileart.geometry.shapes import EAST, NORTH, SOUTH, WEST, CellShape


def wall_runs(grid: TileGrid, walls: Sequence[Walls]) -> Iterator[tuple[Path, Ints]]:
    """Paths, each with its rows of [column, row] in reading order. `walls` has an entry for each picture."""
    lattice = grid.geometry
    shape = lattice.shapes[0]
    closed = np.array([*(_sides(one.centre, shape) for one in walls), 0], dtype=np.uint8)[grid.cells]
    if lattice.is_rectangular:
        yield from _straight_runs(closed)
        return
    # A wall that two cells share is left to the one before it.
    own, numbers = closed.copy(), np.arange(closed.size, dtype=np.int32).reshape(closed.shape)
    for side in range(lattice.sides):
        is_drawn = lattice.beyond(closed, side, 0) >> lattice.back[:, side].reshape(closed.shape).view(np.uint8) & 1
        own &= ~((is_drawn & (lattice.beyond(numbers, side, -1) < numbers)) << side)
    order, ends = np.argsort(own.ravel(), kind="stable"), np.bincount(own.ravel()).cumsum().tolist()
    for sides, (first, last) in enumerate(pairwise(ends), start=1):
        if last > first:
            yield _along(sides, shape), np.stack(np.divmod(order[first:last], closed.shape[1])[::-1], axis=1)


@cache
def _sides(centre: Path, shape: CellShape) -> int:
    """The sides that these strokes run along, as bits."""
    middles = [sum(complex(*points[0]) for _, points in part) / 2 for part in paths.subpaths(centre)]
    return sum(1 << side for side in range(shape.sides) if any(abs(shape.middle(side) - m) < 0.01 for m in middles))


def _along(sides: int, shape: CellShape) -> Path:
    path: Path = ()
    for side in range(shape.sides):
        if sides >> side & 1:
            runs_on = side and sides >> (side - 1) & 1
            path += shape.side_path(side)[1:] if runs_on else shape.side_path(side)
    return path


def _straight_runs(closed: Ints) -> Iterator[tuple[Path, Ints]]:
    level = np.pad(closed >> NORTH & 1, ((0, 1), (0, 0))) | np.pad(closed >> SOUTH & 1, ((1, 0), (0, 0)))
    upright = np.pad(closed >> WEST & 1, ((0, 0), (0, 1))) | np.pad(closed >> EAST & 1, ((0, 0), (1, 0)))
    for is_level, walled in ((True, level), (False, upright.T)):
        lines, starts, lengths = _runs(walled.view(bool))
        columns, rows = (starts, lines) if is_level else (lines, starts)
        # Both sorts are by radix, since the keys are small.
        order = np.argsort(rows.astype(np.uint16), kind="stable")
        order = order[np.argsort(lengths[order].astype(np.uint16), kind="stable")]
        cells, first = np.stack([columns[order], rows[order]], axis=1), 0
        for length, count in enumerate(np.bincount(lengths).tolist()):
            if count:
                yield paths.polyline((0, 0), (length, 0) if is_level else (0, length)), cells[first : first + count]
                first += count


def _runs(walled: Bools) -> tuple[Ints, Ints, Ints]:
    """For each unbroken run along a row: the row, where it starts, and its length."""
    changes = np.flatnonzero(np.diff(walled, axis=1, prepend=False, append=False))
    lines, starts = np.divmod(changes[::2], walled.shape[1] + 1)
    return lines, starts, changes[1::2] - changes[::2]
