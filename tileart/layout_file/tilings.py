"""A tiling as the layout file holds it."""

import unicodedata
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field, PlainValidator

from tileart.checker import check
from tileart.checker.symmetry import check_symmetry
from tileart.geometry.arrays import MAX_SIDE, Cell, Ints, show_cell
from tileart.geometry.lattices import LATTICES, pick_lattice
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.named_shapes import ShapeName
from tileart.geometry.symmetry import Symmetry, moves_of
from tileart.model.grid import Border, Grid, require_size, require_wrapping
from tileart.model.levels import LevelValue
from tileart.model.tiles import TileSet
from tileart.model.tiling import Challenge, EdgePuzzle, End, Maze, Tiling
from tileart.runtime.errors import CheckFailed, ConfigError, about
from tileart.runtime.options import CellValue, Name, Options, pick, validate
from tileart.tilesets import TILESETS, built_in, on_lattice
from tileart.tilesets.options import TilesetOptions, build_tileset, tileset_as_data

Solve = Callable[[Ints, Lattice, End, End, bool], Maze]


def _is_built_in(tileset: TileSet) -> bool:
    """Whether the built-in set of this name explains every tile."""
    if tileset.name not in TILESETS or tileset.has_art:
        return False
    original = built_in(tileset.name)
    known = {(tile.id, tile.edges) for tile in original.tiles}
    return bool(tileset.turning.any()) <= original.rotate and all(
        (tile.id, tile.edges) in known for tile in tileset.tiles
    )


def as_data(tiling: Tiling) -> dict[str, object]:
    data: dict[str, object] = {
        "tileset": tiling.tileset.name if _is_built_in(tiling.tileset) else tileset_as_data(tiling.tileset),
        "lattice": None if tiling.lattice == "square" else tiling.lattice,
        "seed": tiling.seed,
        "columns": tiling.columns,
        "rows": tiling.rows,
        "border": tiling.border,
        "weave": tiling.weave or None,
        "silhouette": tiling.silhouette,
        "symmetry": tiling.symmetry,
        "tiles": tiling.ids,
        "turns": tiling.turns.tolist(),
        "framed": tiling.framed or None,
        "spans": None if tiling.spans is None else tiling.spans.tolist(),
    }
    if maze := tiling.maze:
        sides = [
            None if end.opening is None else tiling.geometry.shapes[-1].side_names[end.opening]
            for end in (maze.start, maze.finish)
        ]
        data |= {"start": maze.start.cell, "finish": maze.finish.cell, "openings": sides}
        data |= {"solution": maze.solution.tolist(), "difficulty": asdict(maze.difficulty)}
        data |= {"level": maze.level, "code": maze.code, "reveals": maze.reveals or None}
    if puzzle := tiling.puzzle:
        data["puzzle"] = {"challenge": puzzle.challenges, "given": sorted(puzzle.given)}
    return {key: value for key, value in data.items() if value is not None}


_Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]


class _Puzzle(Options):
    challenge: tuple[Challenge, ...] = ()
    given: tuple[CellValue, ...] = ()


class _Layout(Options):
    tileset: TilesetOptions
    lattice: Annotated[str, PlainValidator(pick_lattice)] | None = None
    seed: int = Field(0, ge=0)
    columns: _Side | None = None
    rows: _Side | None = None
    border: Border = "open"
    weave: bool = False
    tiles: list[Any] = Field(min_length=1, max_length=MAX_SIDE)
    turns: list[Any] | None = None
    start: CellValue | None = None
    finish: CellValue | None = None
    openings: tuple[str | None, str | None] = (None, None)
    level: LevelValue | None = None
    code: Name | None = None
    reveals: bool = False
    framed: bool = False
    spans: list[list[Annotated[int, Field(ge=0, le=1024)]]] | None = None
    silhouette: ShapeName | None = None
    symmetry: Symmetry | None = None
    puzzle: _Puzzle | None = None
    # Both are worked out again, so that they stay right when the tiles are edited.
    solution: Any = None
    difficulty: Any = None


def _table(rows: list[Any], shape: tuple[int, int], key: str) -> list[list[str | None]]:
    if len(rows) != shape[0]:
        raise ConfigError(f"there are {len(rows)} rows, not {shape[0]}", "Mend them, or `rows`.", setting=(key,))
    for number, row in enumerate(rows):
        if not isinstance(row, list) or len(row) != shape[1]:
            raise ConfigError(f"this is not a row of {shape[1]}", "Mend it, or `columns`.", setting=(key, number))
    return [[None if value is None else str(value).strip() for value in row] for row in rows]


def from_data(data: object, solve: Solve) -> Tiling:
    layout = validate(_Layout, data)
    with about("tileset"):
        for place, tile in enumerate(layout.tileset.tiles or ()):
            if isinstance(tile.art, Path):
                remedy = "Write the layout again from its config, which embeds the artwork."
                raise ConfigError("a layout file cannot name other files", remedy, setting=("tiles", place, "art"))
        tileset = build_tileset(layout.tileset)
    with about("lattice"):
        tileset = on_lattice(tileset, layout.lattice)
    first_row = layout.tiles[0] if isinstance(layout.tiles[0], list) else []
    shape = layout.rows or len(layout.tiles), layout.columns or len(first_row)
    if shape[0] * shape[1] > (most := LATTICES[tileset.lattice].most_cells):
        raise ConfigError(f"the layout has more than {most:,} cells", "Make it smaller.")
    with about("columns"):
        require_size(tileset.lattice, shape[1], shape[0])
        if layout.border == "wrap":
            require_wrapping(tileset.lattice, shape[1], shape[0])
    names = _table(layout.tiles, shape, "tiles")
    meanings: dict[str | None, tuple[int, int]] = {None: (-1, 0)}
    for row, line in enumerate(names):
        for name in (name for name in dict.fromkeys(line) if name is not None and name not in meanings):
            with about("tiles", row, line.index(name)):
                meanings[name] = tileset.find(unicodedata.normalize("NFC", name))
    tiles, turns = (np.array([[meanings[name][n] for name in line] for line in names], np.int16) for n in (0, 1))
    if not (tiles >= 0).any():
        raise ConfigError("the layout has no tiles", "Put at least one in.", setting=("tiles",))
    quarters = {None: 0} | {str(turn): turn for turn in range(tileset.sides)}
    for row, line in enumerate(_table(layout.turns, shape, "turns") if layout.turns else ()):
        if odd := [column for column, turn in enumerate(line) if turn not in quarters]:
            raise ConfigError(
                f"found '{line[odd[0]]}'",
                f"Write a number from 0 to {tileset.sides - 1}.",
                setting=("turns", row, odd[0]),
            )
        turns[row] += np.array([quarters[turn] for turn in line], dtype=np.int16)
    turns = (turns % tileset.sides * (tiles >= 0)).astype(np.int8)
    tiling = Tiling(tileset, tiles, turns, layout.border, layout.seed, weave=layout.weave, silhouette=layout.silhouette)
    tiling = replace(tiling, framed=layout.framed)
    if layout.spans:
        if not tileset.scales_freely or layout.start:
            raise ConfigError("these tiles have only one size", "Remove this.", setting=("spans",))
        tiling = replace(tiling, spans=np.array(_table(layout.spans, shape, "spans")).astype(np.int16))
    # Edges first: the solver needs them to match.
    check(replace(tiling, border="open"))
    if layout.start or layout.finish or any(layout.openings):
        tiling = replace(tiling, maze=_maze(tiling, layout, solve))
    if layout.puzzle:
        if outside := [cell for cell in layout.puzzle.given if not Grid(tiling.inside).contains(cell)]:
            raise ConfigError(f"cell {show_cell(outside[0])} holds no tile", "Remove it.", setting=("puzzle", "given"))
        tiling = replace(tiling, puzzle=EdgePuzzle(layout.puzzle.challenge, frozenset(layout.puzzle.given)))
    check(tiling)
    return _with_symmetry(tiling, layout.symmetry) if layout.symmetry else tiling


def _with_symmetry(tiling: Tiling, symmetry: Symmetry) -> Tiling:
    """The tiling marked as symmetric, unless an edit to its tiles has ended that."""
    try:
        check_symmetry(tiling, symmetry)
    except CheckFailed:
        return tiling
    return replace(tiling, symmetry=symmetry) if moves_of(symmetry, tiling.geometry.kind) else tiling


def _maze(tiling: Tiling, layout: _Layout, solve: Solve) -> Maze:
    if not (layout.start and layout.finish and tiling.tileset.has_paths):
        raise ConfigError("a maze needs path tiles, a start and a finish", "Give all three, or remove the ends.")
    start = _end(tiling, layout.start, layout.openings[0], "start")
    finish = _end(tiling, layout.finish, layout.openings[1], "finish")
    maze = solve(tiling.path_sides & tiling.geometry.exits(tiling.inside), tiling.geometry, start, finish, tiling.weave)
    return replace(maze, level=layout.level, code=layout.code, reveals=layout.reveals)


def _end(tiling: Tiling, cell: Cell, named: str | None, key: str) -> End:
    """The end at this cell. Its opening is an edge of its tile; the name matters only where the tile has several."""
    grid = Grid(tiling.inside)
    if not grid.contains(cell) or tiling.bridges[cell]:
        raise ConfigError(f"cell {show_cell(cell)} is outside the shape or on a bridge", "Move it.", setting=(key,))
    leaving, names = (
        tiling.path_sides[cell] & ~tiling.geometry.exits(tiling.inside)[cell],
        tiling.geometry.shapes[-1].side_names,
    )
    sides = [side for side in range(len(names)) if leaving >> side & 1]
    with about("openings"):
        wanted = names.index(pick(named, names, "side")) if named else None
    return End(cell, wanted if wanted in sides else next(iter(sides[:: 1 if key == "start" else -1]), None))
