"""Checking a tiling, from its tiles' own edges."""

import numpy as np

from tileart.checker.cords import check_cord_count, check_uncrossed
from tileart.checker.edge_puzzle import check_puzzle
from tileart.checker.floors import check_floor
from tileart.checker.line import check_line
from tileart.checker.meetings import Meetings, refuse_cells
from tileart.checker.paths import check_claims
from tileart.checker.route import check_route
from tileart.checker.symmetry import check_symmetry
from tileart.geometry.arrays import Ints, show_cell
from tileart.model.grid import Grid
from tileart.model.tiles import BLANK, Edge, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.errors import CheckFailed


def check_tiling(tiling: Tiling, grid: Grid | None) -> None:
    """Raise `CheckFailed` unless the tiles match, and the tiling is all that it claims to be."""
    _check_tiles_exist(tiling)
    if tiling.geometry.kind.is_aperiodic:
        check_floor(tiling.geometry)
    if tiling.spans is not None:
        _check_spans(tiling, tiling.spans, grid)
        return
    meetings = Meetings(tiling.geometry, tiling.border == "wrap")
    _check_edges(tiling, meetings)
    if grid:
        _check_grid(tiling, grid)
    if tiling.claims:
        check_claims(tiling, meetings)
    if tiling.uncrossed is not None:
        check_uncrossed(tiling, tiling.uncrossed, meetings)
    if tiling.cord_count:
        check_cord_count(tiling, tiling.cord_count, meetings)
    if tiling.line is not None:
        check_line(tiling.line, tiling.geometry.mask_box)
    if tiling.symmetry:
        check_symmetry(tiling, tiling.symmetry)
    if tiling.puzzle:
        check_puzzle(tiling, tiling.puzzle)
    if tiling.maze:
        check_route(tiling, tiling.maze, meetings)


def _check_tiles_exist(tiling: Tiling) -> None:
    tileset = tiling.tileset
    turns_exist = tiling.turns.min() >= 0 and tiling.turns.max() < tileset.sides
    if tiling.tiles.max() >= len(tileset.tiles) or not turns_exist:
        raise CheckFailed("a cell holds a tile or a turn that does not exist")
    if tiling.turns.any():
        is_stuck = (tiling.turns != 0) & ~tileset.turning.take(tiling.tiles)
        refuse_cells(is_stuck, "is turned, but tiles of its kind do not turn")
    refuse_cells(tiling.inside & ~tiling.geometry.present, "is no cell of this lattice")


def _is_blank(edge: Edge) -> bool:
    return set(edge) == {BLANK}


def _number_edges(tileset: TileSet) -> tuple[list[Edge], Ints]:
    """Every edge, read both ways, with the blank ones first, and which of them each pose shows on each side.

    Tile t turned by n is pose `t * sides + n`. One last pose, for cells with no tile, shows -1.
    """
    forwards = {edge for tile in tileset.tiles for edge in tile.edges}
    edges = sorted(forwards | {edge[::-1] for edge in forwards}, key=lambda edge: (not _is_blank(edge), edge))
    numbers = {edge: number for number, edge in enumerate(edges)}
    # The narrower the numbers are, the quicker a large grid is checked.
    narrow = np.min_scalar_type(-len(edges))
    unturned = np.array([[numbers[edge] for edge in tile.edges] for tile in tileset.tiles], dtype=narrow)
    poses = np.stack([np.roll(unturned, turns, axis=1) for turns in range(tileset.sides)], axis=1)
    no_tile = np.full(tileset.sides, -1, dtype=narrow)
    return edges, np.vstack([poses.reshape(-1, tileset.sides), no_tile])


def _check_edges(tiling: Tiling, meetings: Meetings) -> None:
    """Each edge must be its neighbour's read backwards, and a closed border open only at a maze's ends."""
    edges, edge_of_pose = _number_edges(tiling.tileset)
    numbers = {edge: number for number, edge in enumerate(edges)}
    backwards = np.array([*(numbers[edge[::-1]] for edge in edges), -1], dtype=edge_of_pose.dtype)
    blank_count = sum(map(_is_blank, edges))
    inside = tiling.inside
    poses = (tiling.tiles * np.int32(tiling.tileset.sides) + tiling.turns).astype(np.intp)
    poses[~inside] = len(edge_of_pose) - 1
    shown = [column.take(poses, mode="clip") for column in edge_of_pose.T]
    ends = (tiling.maze.start, tiling.maze.finish) if tiling.maze else ()

    for side, name in enumerate(tiling.geometry.typical_shape.side_names):
        met = meetings.values_opposite(shown, side)
        wanted_of_pose = backwards[edge_of_pose[:, side]]
        reads_alike_both_ways = np.array_equal(wanted_of_pose, edge_of_pose[:, side])
        wanted = shown[side] if reads_alike_both_ways else wanted_of_pose.take(poses, mode="clip")
        refuse_cells(inside & (met >= 0) & (met != wanted), f"does not match its neighbour to the {name}")

        is_outer = inside & (met < 0)
        is_open = shown[side] >= blank_count
        for end in ends:
            if end.opening != side:
                continue
            leads_outside = met[end.cell] < 0 or tiling.border == "wrap"
            if not (is_open[end.cell] and leads_outside):
                raise CheckFailed(f"the maze's end at {show_cell(end.cell)} does not open outwards to the {name}")
            is_outer[end.cell] = False
        if tiling.border == "closed":
            refuse_cells(is_outer & is_open, f"is open to the {name}, but the border is closed")


def _check_spans(tiling: Tiling, spans: Ints, grid: Grid | None) -> None:
    """Tiles of several sizes must each lie on a grid of their own size, and cover every cell once."""
    rows, columns = np.indices(spans.shape)
    refuse_cells(tiling.inside != (spans > 0), "has a tile with no size, or a size with no tile")
    refuse_cells(np.bitwise_count(spans) > 1, "has a size that is no power of two")
    # A number is a multiple of a power of two if it has none of the lower bits.
    lower_bits = np.maximum(spans - 1, 0)
    is_out_of_line = (rows | columns | tiling.rows | tiling.columns) & lower_bits != 0
    refuse_cells(is_out_of_line, "is out of line for a tile of its size")
    # Each tile marks its four corners with 1 and -1 by turns. Summing down and across then counts the tiles on a cell.
    marks = np.zeros((tiling.rows + 1, tiling.columns + 1), dtype=np.int32)
    for down, across in ((0, 0), (0, 1), (1, 0), (1, 1)):
        np.add.at(marks, (rows + down * spans, columns + across * spans), (-1) ** (down + across))
    cover = marks.cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
    refuse_cells(cover > 1, "lies under two tiles")
    if grid:
        refuse_cells(cover != grid.inside, "is empty, or is covered though it is outside the shape")


def _check_grid(tiling: Tiling, grid: Grid) -> None:
    if (tiling.geometry, tiling.border) != (grid.geometry, grid.border):
        raise CheckFailed("the size or the border is not the one asked for")
    is_one_line = "no branches" in tiling.claims  # which leaves out the cells that it cannot visit
    if not grid.traced and not is_one_line:
        refuse_cells(grid.inside & ~tiling.inside, "is empty")
    for pin in grid.pins:
        if tiling.tiles[pin.cell] != pin.tile or pin.turns not in (None, tiling.turns[pin.cell]):
            raise CheckFailed(f"cell {show_cell(pin.cell)} does not hold its pinned tile")
