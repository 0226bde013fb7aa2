"""A tiling as the layout file holds it."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PlainValidator

from tileart.checker import check
from tileart.checker.symmetry import check_symmetry
from tileart.geometry.arrays import MAX_SIDE, Cell, Ints, as_points, as_rows, show_cell
from tileart.geometry.lattices import LATTICES, pick_lattice
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.named_shapes import ShapeName
from tileart.geometry.shapes import ORDINALS
from tileart.geometry.symmetry import Symmetry, moves_of
from tileart.layout_file.lessons import StoredLesson, StoredSign, lesson_as_data
from tileart.model.grid import Border, Grid, require_size, require_wrapping
from tileart.model.lessons import Lesson, Sign
from tileart.model.levels import LevelValue
from tileart.model.tiles import TileSet
from tileart.model.tiling import Challenge, EdgePuzzle, End, Maze, Tiling
from tileart.runtime.errors import CheckFailed, ConfigError, Setting, about
from tileart.runtime.options import CellValue, Name, Options, pick, validate
from tileart.tilesets import TILESETS, built_in, on_lattice
from tileart.tilesets.options import TilesetOptions, build_tileset, tileset_as_data

Solve = Callable[[Ints, Lattice, End, End, bool, Lesson | None, tuple[Sign, ...]], Maze]
"""Finds the maze with these open sides, lattice, ends, weave, lesson and signs. It comes from a higher layer."""


def _is_built_in(tileset: TileSet) -> bool:
    """Whether the built-in set of this name explains every tile."""
    if tileset.name not in TILESETS or tileset.has_art:
        return False
    original = built_in(tileset.name)
    known = {(tile.id, tile.edges, tile.links) for tile in original.tiles}
    if tileset.turning.any() and not original.rotate:
        return False
    return all((tile.id, tile.edges, tile.links) in known for tile in tileset.tiles)


def as_data(tiling: Tiling) -> dict[str, object]:
    """The tiling as the keys and values of its entry in a layout file."""
    data: dict[str, object] = {
        "tileset": tiling.tileset.name if _is_built_in(tiling.tileset) else tileset_as_data(tiling.tileset),
        "lattice": None if tiling.lattice == "square" else tiling.lattice,
        "seed": tiling.seed,
        "columns": tiling.columns,
        "rows": tiling.rows,
        "border": tiling.border,
        "weave": tiling.weave or None,
        "silhouette": tiling.silhouette,
        "line": None if tiling.line is None else as_rows(tiling.line).tolist(),
        "contours": [as_rows(contour).tolist() for contour in tiling.contours] or None,
        "symmetry": tiling.symmetry,
        "tiles": tiling.ids,
        "turns": tiling.turns.tolist(),
        "framed": tiling.framed or None,
        "spans": None if tiling.spans is None else tiling.spans.tolist(),
        "undivided_span": tiling.undivided_span or None,
        "uncrossed": None if tiling.uncrossed is None else tiling.uncrossed.tolist(),
    }
    if maze := tiling.maze:
        side_names = tiling.geometry.typical_shape.side_names
        sides = [None if end.opening is None else side_names[end.opening] for end in (maze.start, maze.finish)]
        data |= {"start": maze.start.cell, "finish": maze.finish.cell, "openings": sides}
        data |= {"solution": maze.solution.tolist(), "difficulty": asdict(maze.difficulty)}
        data |= {"level": maze.level, "code": maze.code, "reveals": maze.reveals or None}
        data["shaded"] = maze.shaded or None
        data["lesson"] = maze.lesson and lesson_as_data(maze.lesson)
        data["signs"] = [sign._asdict() for sign in maze.signs] or None
    if puzzle := tiling.puzzle:
        data["puzzle"] = {"challenge": puzzle.challenges, "given": sorted(puzzle.given)}
    return {key: value for key, value in data.items() if value is not None}


_CellCount = Annotated[int, Field(ge=1, le=MAX_SIDE)]
_Coordinate = Annotated[float, Field(ge=-10 * MAX_SIDE, le=10 * MAX_SIDE)]
_Contour = Annotated[list[tuple[_Coordinate, _Coordinate]], Field(min_length=3)]


class _StoredPuzzle(Options):
    challenge: tuple[Challenge, ...] = ()
    given: tuple[CellValue, ...] = ()


class _StoredTiling(Options):
    tileset: TilesetOptions
    lattice: Annotated[str, PlainValidator(pick_lattice)] | None = None
    seed: int = Field(0, ge=0)
    columns: _CellCount | None = None
    rows: _CellCount | None = None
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
    shaded: tuple[CellValue, ...] = ()
    lesson: StoredLesson | None = None
    signs: tuple[StoredSign, ...] = ()
    framed: bool = False
    spans: list[list[Annotated[int, Field(ge=0, le=1024)]]] | None = None
    undivided_span: Annotated[int, Field(ge=0, le=1024)] = 0
    uncrossed: list[list[Annotated[int, Field(ge=0, lt=2 ** len(ORDINALS))]]] | None = None
    silhouette: ShapeName | None = None
    line: _Contour | None = None
    contours: tuple[_Contour, ...] = ()
    symmetry: Symmetry | None = None
    puzzle: _StoredPuzzle | None = None
    # Both are worked out again, so that they stay right when the tiles are edited.
    solution: Any = None
    difficulty: Any = None


def _table(rows: list[Any], shape: tuple[int, int], key: str) -> list[list[str | None]]:
    """The rows under this key as text, if they have the grid's shape."""
    if len(rows) != shape[0]:
        raise ConfigError(f"there are {len(rows)} rows, not {shape[0]}", "Mend them, or `rows`.", setting=(key,))
    for number, row in enumerate(rows):
        if not isinstance(row, list) or len(row) != shape[1]:
            raise ConfigError(f"this is not a row of {shape[1]}", "Mend it, or `columns`.", setting=(key, number))
    return [[None if value is None else str(value).strip() for value in row] for row in rows]


def from_data(data: object, solve: Solve) -> Tiling:
    """Read and check a tiling from its entry in a layout file."""
    stored = validate(_StoredTiling, data)
    tileset = _read_tileset(stored)
    shape = _read_shape(stored, tileset.lattice)
    tiles, turns = _read_tiles(stored, tileset, shape)
    tiling = Tiling(
        tileset,
        tiles,
        turns,
        stored.border,
        stored.seed,
        weave=stored.weave,
        silhouette=stored.silhouette,
        line=as_points(np.array(stored.line)) if stored.line else None,
        contours=tuple(as_points(np.array(contour)) for contour in stored.contours),
        framed=stored.framed,
    )
    if stored.spans:
        if not tileset.scales_freely or stored.start:
            raise ConfigError("these tiles have only one size", "Remove this.", setting=("spans",))
        spans = np.array(_table(stored.spans, shape, "spans")).astype(np.int16)
        tiling = replace(tiling, spans=spans, undivided_span=stored.undivided_span)
    if stored.uncrossed:
        tiling = tiling.with_uncrossed(np.array(_table(stored.uncrossed, shape, "uncrossed")).astype(np.int32))
    # Edges first, since the solver needs them to match. The border must wait until the maze's openings are known.
    check(tiling.without_closed_border())
    if stored.start or stored.finish or any(stored.openings):
        tiling = replace(tiling, maze=_read_maze(tiling, stored, solve))
    if stored.puzzle:
        _require_tiles_at(stored.puzzle.given, tiling, ("puzzle", "given"))
        tiling = replace(tiling, puzzle=EdgePuzzle(stored.puzzle.challenge, frozenset(stored.puzzle.given)))
    check(tiling)
    return _with_symmetry(tiling, stored.symmetry) if stored.symmetry else tiling


def _require_tiles_at(cells: Iterable[Cell], tiling: Tiling, setting: Setting) -> None:
    grid = Grid(tiling.inside)
    if outside := [cell for cell in cells if not grid.contains(cell)]:
        raise ConfigError(f"cell {show_cell(outside[0])} holds no tile", "Remove it.", setting=setting)


def _read_tileset(stored: _StoredTiling) -> TileSet:
    with about("tileset"):
        for place, tile in enumerate(stored.tileset.tiles or ()):
            if isinstance(tile.art, Path):
                remedy = "Write the layout again from its config, which embeds the artwork."
                raise ConfigError("a layout file cannot name other files", remedy, setting=("tiles", place, "art"))
        tileset = build_tileset(stored.tileset)
    with about("lattice"):
        return on_lattice(tileset, stored.lattice)


def _read_shape(stored: _StoredTiling, lattice: str) -> tuple[int, int]:
    """The rows and columns, as stated or else as `tiles` has them."""
    first_row = stored.tiles[0] if isinstance(stored.tiles[0], list) else []
    rows = stored.rows or len(stored.tiles)
    columns = stored.columns or len(first_row)
    most_cells = LATTICES[lattice].most_cells
    if rows * columns > most_cells:
        raise ConfigError(f"the layout has more than {most_cells:,} cells", "Make it smaller.")
    with about("columns"):
        require_size(lattice, columns, rows)
        if stored.border == "wrap":
            require_wrapping(lattice, columns, rows)
    return rows, columns


def _read_tiles(stored: _StoredTiling, tileset: TileSet, shape: tuple[int, int]) -> tuple[Ints, Ints]:
    """Each cell's tile and turns. A tile's name may imply some turns, to which those in `turns` are added."""
    names = _table(stored.tiles, shape, "tiles")
    tile_named: dict[str | None, int] = {None: -1}
    turns_named: dict[str | None, int] = {None: 0}
    for row, line in enumerate(names):
        for name in dict.fromkeys(line):
            if name is not None and name not in tile_named:
                with about("tiles", row, line.index(name)):
                    tile_named[name], turns_named[name] = tileset.find(unicodedata.normalize("NFC", name))
    tiles = np.array([[tile_named[name] for name in line] for line in names], dtype=np.int16)
    if not (tiles >= 0).any():
        raise ConfigError("the layout has no tiles", "Put at least one in.", setting=("tiles",))
    turns = np.array([[turns_named[name] for name in line] for line in names], dtype=np.int16)
    if stored.turns:
        turns += _read_turns(_table(stored.turns, shape, "turns"), tileset.sides)
    return tiles, np.where(tiles >= 0, turns % tileset.sides, 0).astype(np.int8)


def _read_turns(table: list[list[str | None]], sides: int) -> NDArray[np.int16]:
    numbers = {None: 0} | {str(turns): turns for turns in range(sides)}
    for row, line in enumerate(table):
        if faulty := [column for column, text in enumerate(line) if text not in numbers]:
            remedy = f"Write a number from 0 to {sides - 1}."
            raise ConfigError(f"found '{line[faulty[0]]}'", remedy, setting=("turns", row, faulty[0]))
    return np.array([[numbers[text] for text in line] for line in table], dtype=np.int16)


def _with_symmetry(tiling: Tiling, symmetry: Symmetry) -> Tiling:
    """The tiling marked as symmetric, unless an edit to its tiles has ended that."""
    try:
        check_symmetry(tiling, symmetry)
    except CheckFailed:
        return tiling
    return replace(tiling, symmetry=symmetry) if moves_of(symmetry, tiling.geometry.kind) else tiling


def _read_maze(tiling: Tiling, stored: _StoredTiling, solve: Solve) -> Maze:
    if not (stored.start and stored.finish and tiling.tileset.has_paths):
        raise ConfigError("a maze needs path tiles, a start and a finish", "Give all three, or remove the ends.")
    start = _read_end(tiling, stored.start, stored.openings[0], "start")
    finish = _read_end(tiling, stored.finish, stored.openings[1], "finish")
    passages = tiling.path_sides & tiling.geometry.exits(tiling.inside)
    signs = tuple(Sign(sign.cell, sign.text) for sign in stored.signs)
    _require_tiles_at((sign.cell for sign in signs), tiling, ("signs",))
    with about("lesson"):
        lesson = stored.lesson.read() if stored.lesson else None
    maze = solve(passages, tiling.geometry, start, finish, tiling.weave, lesson, signs)
    _require_tiles_at(stored.shaded, tiling, ("shaded",))
    return replace(maze, level=stored.level, code=stored.code, reveals=stored.reveals, shaded=stored.shaded)


def _read_end(tiling: Tiling, cell: Cell, side_name: str | None, key: str) -> End:
    """The end at this cell. It opens by an edge of its tile, and the side's name matters only if there are several."""
    if not Grid(tiling.inside).contains(cell) or tiling.bridges[cell]:
        raise ConfigError(f"cell {show_cell(cell)} is outside the shape or on a bridge", "Move it.", setting=(key,))
    names = tiling.geometry.typical_shape.side_names
    leading_out = tiling.path_sides[cell] & ~tiling.geometry.exits(tiling.inside)[cell]
    openings = [side for side in range(len(names)) if leading_out >> side & 1]
    with about("openings"):
        named_side = names.index(pick(side_name, names, "side")) if side_name else None
    if named_side in openings:
        return End(cell, named_side)
    if not openings:
        return End(cell, None)
    # If both ends are in one cell, they take different openings.
    return End(cell, openings[0] if key == "start" else openings[-1])
