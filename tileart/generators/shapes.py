"""Changes that make a shape fit for paths to fill."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from tileart.geometry.arrays import Bools, Cell
from tileart.model.grid import Grid
from tileart.model.tiling import Tiling
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import note
from tileart.solvers.graph import DEGREE, flood, islands, unite


def join_islands(grid: Grid) -> Grid:
    """The shape with its islands joined by the shortest causeways that will do."""
    inside, count = _joined_cells(grid)
    if count > 1:
        note(f"the shape is in {count} parts, so they were joined by bridges")
    return replace(grid, inside=inside)


def _joined_cells(grid: Grid) -> tuple[Bools, int]:
    inside, lattice = grid.inside, grid.geometry
    if inside.all():
        return inside, 1
    island = islands(grid).ravel()
    count = len(np.unique(island[inside.ravel()]))
    if count == 1:
        return inside, count
    # Spread out from all the land at once. Wherever two islands' waters meet is a place for a causeway.
    water = flood(lattice.exits(lattice.present), lattice, np.flatnonzero(inside))
    shore = water.origins()
    owner = island[np.where(water.previous[shore] < 0, shore, water.previous[shore])]
    table = lattice.neighbours()
    pairs = [
        np.stack([np.arange(inside.size), table[:, side]])[:, table[:, side] >= 0]
        for side in lattice.kind.forward_sides
    ]
    meetings = np.concatenate(pairs, axis=1)
    meetings = meetings[:, owner[meetings[0]] != owner[meetings[1]]]
    # Of equally short causeways take the lowest, which joins letters along their baseline.
    order = np.lexsort((-meetings[0], water.distance[meetings].sum(axis=0)))
    joined, parent = inside.copy(), np.arange(inside.size).data
    for first, second in meetings[:, order].T.tolist():
        if unite(parent, int(owner[first]), int(owner[second])):
            joined.ravel()[water.way_to(first)] = joined.ravel()[water.way_to(second)] = True
    return joined, count


def causeways(grid: Grid) -> Bools:
    """The cells that `join_islands` adds to the shape."""
    joined, _ = _joined_cells(grid)
    return joined & ~grid.inside


def gained_by_smoothing(grid: Grid) -> Bools:
    """The cells that `smooth_if_need_be` may add to the shape."""
    return _in_blocks(grid) & ~grid.inside if grid.traced else np.zeros_like(grid.inside)


def setting_that_leaves_out(grid: Grid, cell: Cell) -> str:
    """The setting by which this cell is not in the grid, for a message."""
    if not 0 <= cell[0] < grid.rows:
        return "grid.rows"
    is_a_cell = grid.spans(cell) and grid.geometry.present[cell]
    return "grid.mask" if is_a_cell else "grid.columns"


def spurs(grid: Grid) -> Bools:
    """The cells that have one neighbour or none, where a path must end."""
    found: Bools = grid.inside & (DEGREE[grid.exits()] <= 1)
    return found


def smooth_if_need_be(grid: Grid, generate: Callable[[Grid], Tiling]) -> Tiling:
    """Generate on the shape. If it was traced and its ragged outline makes that impossible, smooth it and try again."""
    try:
        return generate(grid)
    except Impossible:
        for smooth, change in _SMOOTHINGS if grid.traced and not grid.pins else ():
            inside = smooth(grid)
            if inside.any() and (inside != grid.inside).any():
                with suppress(Impossible):
                    tiling = generate(replace(grid, inside=inside))
                    note(f"these tiles cannot fill the shape exactly as it was traced, so {change}")
                    return tiling
        raise


def _without_spurs(grid: Grid) -> Bools:
    while (found := spurs(grid)).any():
        grid = replace(grid, inside=grid.inside & ~found)
    return grid.inside


def _in_blocks(grid: Grid) -> Bools:
    """The shape as one piece of 2 × 2 blocks. A loop through every cell of such a shape always exists."""
    inside = grid.inside
    rows, columns = inside.shape[0] // 2, inside.shape[1] // 2
    blocks = inside[: 2 * rows, : 2 * columns].reshape(rows, 2, columns, 2).sum(axis=(1, 3)) >= 2
    redrawn = np.zeros_like(inside)
    if blocks.any() and grid.geometry.is_rectangular:
        redrawn[: 2 * rows, : 2 * columns] = _joined_cells(Grid(blocks))[0].repeat(2, axis=0).repeat(2, axis=1)
    return redrawn


_SMOOTHINGS = (
    (_without_spurs, "cells that stuck out of it were left off"),
    (_in_blocks, "it was redrawn as one piece of 2 × 2 blocks"),
)
