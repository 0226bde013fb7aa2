"""Tiles that a program lays itself, by their ids."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tileart.checker import check
from tileart.generators.maze.grading import solve_maze
from tileart.geometry.arrays import Cell, Ints, number_of
from tileart.model.grid import Grid
from tileart.model.tiles import BLANK
from tileart.model.tiling import Tiling
from tileart.runtime.errors import CheckFailed, ConfigError


def with_tiles(tiling: Tiling, changes: Mapping[Cell, object], grid: Grid | None = None) -> Tiling:
    """A copy of the tiling with some cells changed, if its edges still match.

    Each change is an id, an id and its turns, or None for no tile. A tile that may turn, and is given no turns, is
    turned to fit. With a `grid`, the result must also keep to that grid's shape and pins.
    """
    edited, free_cells = _apply_changes(tiling, changes)
    if not edited.inside.any():
        raise ConfigError("this leaves no tiles", "Keep at least one.")
    # What the generator said of the old layout need not hold for this one.
    edited = replace(edited, turns=_turns_that_fit(edited, free_cells), maze=None, claims=frozenset(), symmetry=None)
    edited = replace(edited, cord_count=None, line=None)
    if tiling.uncrossed is not None:
        edited = edited.with_uncrossed(tiling.uncrossed)
    try:
        if tiling.maze:
            check(edited.without_closed_border())  # only paths that match can be followed
            sides = edited.path_sides & edited.geometry.exits(edited.inside)
            old = tiling.maze
            maze = solve_maze(sides, edited.geometry, old.start, old.finish, edited.weave, old.lesson, old.signs)
            edited = replace(edited, maze=maze)
        check(edited, grid)
    except CheckFailed as fault:
        raise ConfigError(fault.cause, "Change that tile, or the one beside it.") from None
    return edited


def _apply_changes(tiling: Tiling, changes: Mapping[Cell, object]) -> tuple[Tiling, list[Cell]]:
    """The changed tiling, unchecked, and the cells whose new tiles are free to turn."""
    tileset = tiling.tileset
    tiles = tiling.tiles.copy()
    turns = tiling.turns.copy()
    free_cells = []
    for cell, change in changes.items():
        _require_cell(tiling, cell)
        name, stated_turns = _split_change(change)
        if name is None:
            tiles[cell] = -1
            turns[cell] = 0
            continue
        tiles[cell], turns_in_the_name = tileset.find(str(name))
        turns[cell] = (turns_in_the_name + (stated_turns or 0)) % tileset.sides
        if stated_turns is None and tileset.may_turn(tiles[cell]):
            free_cells.append(cell)
    return replace(tiling, tiles=tiles, turns=turns), free_cells


def _require_cell(tiling: Tiling, cell: Cell) -> None:
    is_pair = np.shape(cell) == (2,)
    if not (is_pair and 0 <= cell[0] < tiling.rows and 0 <= cell[1] < tiling.columns):
        remedy = f"Give (row, column), up to {tiling.rows - 1, tiling.columns - 1}."
        raise ConfigError(f"there is no cell {cell}", remedy)


def _split_change(change: object) -> tuple[object, int | None]:
    """A change's id, and its turns if it states them."""
    if isinstance(change, tuple | list) and len(change) == 2:
        return change[0], change[1]
    return change, None


def _turns_that_fit(tiling: Tiling, free_cells: list[Cell]) -> Ints:
    """The tiling's turns, with each free tile in turn laid the way that best fits the tiles already settled."""
    sides = tiling.tileset.sides
    neighbours = tiling.geometry.neighbours(tiling.border == "wrap")
    turns = tiling.turns.copy()
    unsettled = set(free_cells)
    for cell in free_cells:
        unsettled.remove(cell)
        # Of equally good ways, it takes the one that needs the least further turning.
        ways = [int(turns[cell] + further) % sides for further in range(sides)]
        misfits = [_count_misfits(tiling, turns, neighbours, cell, way, unsettled) for way in ways]
        turns[cell] = ways[misfits.index(min(misfits))]
    return turns


def _count_misfits(tiling: Tiling, turns: Ints, neighbours: Ints, cell: Cell, way: int, unsettled: set[Cell]) -> int:
    """On how many sides the cell's tile, turned this way, would not fit. Its `unsettled` neighbours do not count."""
    tiles = tiling.tileset.tiles
    number = number_of(cell, tiling.columns)
    count = 0
    for side, edge in enumerate(tiles[tiling.tiles[cell]].edges_after_turns(way)):
        beyond = int(neighbours[number, side])
        neighbour = divmod(beyond, tiling.columns)
        if beyond < 0 or tiling.tiles[neighbour] < 0:
            fits = tiling.border != "closed" or set(edge) == {BLANK}
        elif neighbour in unsettled:
            fits = True
        else:
            neighbour_edges = tiles[tiling.tiles[neighbour]].edges_after_turns(turns[neighbour])
            fits = edge[::-1] == neighbour_edges[tiling.geometry.back[number, side]]
        if not fits:
            count += 1
    return count
