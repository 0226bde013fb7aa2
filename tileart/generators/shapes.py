"""Changes that make a shape fit for paths to fill: joining its islands, widening its necks, smoothing its outline.

Islands are joined by *causeways*. A flood spreads over the empty cells from all the islands at once, and wherever two
islands' floods meet is a place for one. Kruskal's algorithm then takes the shortest that will do.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from tileart.geometry.arrays import Bools, Cell, Ints
from tileart.geometry.lattices.base import Lattice
from tileart.model.grid import Grid
from tileart.model.tiling import Tiling
from tileart.runtime.errors import Clash, Impossible
from tileart.runtime.feedback import note
from tileart.solvers.graph import DEGREE, dilate, flood, islands, unite, with_mates

_FEWEST_CELLS_OF_A_LARGE_PART = 12
_SHARE_OF_A_LARGE_PART = 0.03


def join_islands(grid: Grid, there_and_back: bool = False) -> Grid:
    """The shape with its islands joined by causeways, which may be made wide enough for a line to go there and back."""
    ways = _find_causeways(grid)
    added = _cells_along(ways, grid)
    if added.any():
        note(f"the shape is in {len(ways) + 1} parts, so they were joined by bridges")
        if there_and_back:
            added = dilate(added, 1, grid.geometry) & grid.geometry.present
    joined = replace(grid, inside=grid.inside | added)
    return joined if grid.barred is None else _with_only_these_ways(joined, grid.barred, added, ways)


def causeways(grid: Grid) -> Bools:
    """The cells that `join_islands` adds to the shape."""
    return _cells_along(_find_causeways(grid), grid)


def _cells_along(ways: list[Ints], grid: Grid) -> Bools:
    cells = np.zeros_like(grid.inside)
    for way in ways:
        cells.flat[way] = True
    return cells & ~grid.inside


def _with_only_these_ways(grid: Grid, barred: Ints, added: Bools, ways: list[Ints]) -> Grid:
    """A grid of cut cells in which each causeway is open from end to end, and barred along its sides."""
    lattice = grid.geometry
    onward = np.zeros_like(barred)
    for way in ways:
        onward.flat[way[:-1]] |= (1 << lattice.sides_along(way)).astype(onward.dtype)
    round_causeways = with_mates(lattice.exits(grid.inside) * added, lattice)
    return replace(grid, barred=(barred | round_causeways) & ~with_mates(onward, lattice))


def _find_causeways(grid: Grid) -> list[Ints]:
    """The numbered cells of each causeway, from the shore of one island to that of another."""
    inside, lattice = grid.inside, grid.geometry
    if inside.all() and grid.barred is None:
        return []
    island_of = islands(grid).ravel()
    first_cells = np.flatnonzero(inside.ravel() & (island_of == np.arange(inside.size)))
    if len(first_cells) == 1:
        return []

    water = flood(lattice.exits(lattice.present), lattice, np.flatnonzero(inside))
    origins = water.origins()
    shore = np.where(water.previous[origins] < 0, origins, water.previous[origins])
    nearest_island = island_of[shore]
    meetings = _pairs_of_neighbours(lattice)
    meetings = meetings[nearest_island[meetings[:, 0]] != nearest_island[meetings[:, 1]]]
    # Of equally short causeways take the lowest, which joins letters along their baseline.
    order = np.lexsort((-meetings[:, 0], water.distance[meetings].sum(axis=1)))
    parent = np.arange(inside.size).data
    ways = []
    for first, second in meetings[order].tolist():
        if unite(parent, int(nearest_island[first]), int(nearest_island[second])):
            ways.append(np.concatenate([water.way_to(first), water.way_to(second)[::-1]]))
    return ways


def widen_necks(grid: Grid, reached: Bools) -> Grid | None:
    """A traced shape, widened where its `reached` cells meet a large part that is not. None if it stays as it is."""
    if not grid.traced or grid.pins:
        return None
    lattice = grid.geometry
    missed = grid.inside & ~reached
    part_of = islands(replace(grid, inside=missed))
    sizes = np.bincount(part_of[missed], minlength=lattice.size)
    is_large = sizes >= max(_FEWEST_CELLS_OF_A_LARGE_PART, _SHARE_OF_A_LARGE_PART * grid.inside.sum())
    necks = missed & is_large[part_of] & dilate(reached, 2, lattice)
    added = dilate(necks, 1, lattice) & lattice.present & ~grid.inside
    return replace(grid, inside=grid.inside | added) if added.any() else None


def _pairs_of_neighbours(lattice: Lattice) -> Ints:
    """Rows of two numbered cells that share a side."""
    pairs = []
    for side in lattice.kind.forward_sides:
        neighbours = lattice.neighbours()[:, side]
        cells = np.flatnonzero(neighbours >= 0)
        pairs.append(np.column_stack([cells, neighbours[cells]]))
    return np.concatenate(pairs)


def setting_that_leaves_out(grid: Grid, cell: Cell) -> str:
    """The setting by which this cell is not in the grid, for a message."""
    if not 0 <= cell[0] < grid.rows:
        return "grid.rows"
    is_a_cell = grid.spans(cell) and grid.geometry.panel[cell]
    return "grid.mask" if is_a_cell else "grid.columns"


def spurs(grid: Grid) -> Bools:
    """The cells that have one neighbour or none, where a path must end."""
    return np.asarray(grid.inside & (DEGREE[grid.exits()] <= 1))


def smooth_if_need_be(grid: Grid, generate: Callable[[Grid], Tiling]) -> Tiling:
    """Generate on the shape. If it was traced and its ragged outline makes that impossible, smooth it and try again."""
    try:
        return generate(grid)
    except Impossible:
        if not grid.traced or grid.pins:
            raise
        grid = replace(grid, barred=None, doorways=None)
        for smooth, change in _SMOOTHINGS:
            inside = smooth(grid)
            if inside.any() and (inside != grid.inside).any():
                with suppress(Impossible, Clash):  # smoothing may take away the cell of an end
                    tiling = generate(replace(grid, inside=inside))
                    note(f"these tiles cannot fill the shape exactly as it was traced, so {change}")
                    return tiling
        raise


def gained_by_smoothing(grid: Grid) -> Bools:
    """The cells that `smooth_if_need_be` may add to the shape."""
    return in_blocks(grid) & ~grid.inside if grid.traced else np.zeros_like(grid.inside)


def _without_spurs(grid: Grid) -> Bools:
    while spurs(grid).any():
        grid = replace(grid, inside=grid.inside & ~spurs(grid))
    return grid.inside


def in_blocks(grid: Grid) -> Bools:
    """The shape as one piece of 2 × 2 blocks, or else no cells. A loop through every cell of such a shape exists."""
    redrawn = np.zeros_like(grid.inside)
    if not grid.geometry.is_rectangular:  # kept for old seeds: only squares are redrawn
        return redrawn
    rows = grid.rows // 2
    columns = grid.columns // 2
    by_block = grid.inside[: 2 * rows, : 2 * columns].reshape(rows, 2, columns, 2)
    blocks = by_block.sum(axis=(1, 3)) >= 2
    if blocks.any():
        blocks |= causeways(Grid(blocks))
        redrawn[: 2 * rows, : 2 * columns] = blocks.repeat(2, axis=0).repeat(2, axis=1)
    return redrawn


_SMOOTHINGS = (
    (_without_spurs, "cells that stuck out of it were left off"),
    (in_blocks, "it was redrawn as one piece of 2 × 2 blocks"),
)
