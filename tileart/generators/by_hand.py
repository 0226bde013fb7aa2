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
    """A checked copy. Each change is an id, an id and its turns, or None for no tile."""
    tiles, turns, free = tiling.tiles.copy(), tiling.turns.copy(), []
    for cell, change in changes.items():
        if np.shape(cell) != (2,) or not (0 <= cell[0] < tiling.rows and 0 <= cell[1] < tiling.columns):
            remedy = f"Give (row, column), up to {tiling.rows - 1, tiling.columns - 1}."
            raise ConfigError(f"there is no cell {cell}", remedy)
        name, given = change if isinstance(change, tuple | list) and len(change) == 2 else (change, None)
        tiles[cell], implied = (-1, 0) if name is None else tiling.tileset.find(str(name))
        turns[cell] = (implied + (given or 0)) % tiling.tileset.sides
        if name is not None and given is None and tiling.tileset.may_turn(tiles[cell]):
            free.append(cell)
    if not (tiles >= 0).any():
        raise ConfigError("this leaves no tiles", "Keep at least one.")
    draft, waiting = replace(tiling, tiles=tiles.copy(), turns=turns.copy()), set(free)
    neighbours = tiling.geometry.neighbours(tiling.border == "wrap")
    for cell in free:
        waiting.remove(cell)
        ways = ((turns[cell] + n) % tiling.tileset.sides for n in range(tiling.tileset.sides))
        turns[cell] = min(ways, key=lambda way: _clashes(draft, turns, neighbours, cell, int(way), waiting))
    # What the generator said of the old layout need not hold for this one.
    edited = replace(draft, turns=turns, maze=None, claims=frozenset(), symmetry=None)
    try:
        if maze := tiling.maze:
            check(replace(edited, border="open"))
            sides = edited.path_sides & edited.geometry.exits(edited.inside)
            edited = replace(edited, maze=solve_maze(sides, edited.geometry, maze.start, maze.finish, edited.weave))
        check(edited, grid)
    except CheckFailed as fault:
        raise ConfigError(fault.cause, "Change that tile, or the one beside it.") from None
    return edited


def _clashes(tiling: Tiling, turns: Ints, neighbours: Ints, cell: Cell, way: int, unsettled: set[Cell]) -> int:
    """On how many sides the cell's tile, turned this way, would not fit."""
    lattice, number, count = tiling.geometry, number_of(cell, tiling.columns), 0
    for side, edge in enumerate(tiling.tileset.tiles[tiling.tiles[cell]].turned(way)):
        beyond = int(neighbours[number, side])
        if beyond < 0 or tiling.tiles[other := divmod(beyond, tiling.columns)] < 0:
            count += tiling.border == "closed" and set(edge) != {BLANK}
        elif other not in unsettled:
            count += (
                edge[::-1] != tiling.tileset.tiles[tiling.tiles[other]].turned(turns[other])[lattice.back[number, side]]
            )
    return count
