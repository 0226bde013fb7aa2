"""The `grid` section, checked against what the generator can do with it."""

import math
from dataclasses import replace
from functools import partial

from tileart.config.sections import GridOptions
from tileart.generators import GENERATORS
from tileart.generators.base import GeneratorOptions
from tileart.generators.picture_guide import Guide
from tileart.generators.planning import GridPlan
from tileart.generators.symmetry import needs_square
from tileart.geometry.arrays import show_cell
from tileart.geometry.masks import Mask
from tileart.geometry.named_shapes import board_of, is_exact
from tileart.geometry.room import Room
from tileart.model.grid import Border, PiecePin, Pin
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.runtime.errors import ConfigError, about

_CELLS_FOR_A_PICTURE = 9000


def plan_grid(
    grid: GridOptions,
    mask: Mask | None,
    method: str,
    options: GeneratorOptions,
    situation: Situation,
    room: Room,
    cells: int,
    guide: Guide | None = None,
    proportions: tuple[int, ...] | None = None,
) -> GridPlan:
    """The plan for a grid of about so many cells in this room, or in the `proportions` of a picture."""
    tileset, lattice = situation.tileset, situation.lattice
    if proportions:
        room = _shaped(room, *proportions)
        cells = max(cells, _CELLS_FOR_A_PICTURE) if guide else cells
    elif options.wanted_symmetry and needs_square(options.wanted_symmetry):
        room = _shaped(room, 1, 1)
    border = choose_border(grid, method, tileset)
    pins = _pins(grid, method, tileset) if tileset else ()
    plan = GridPlan(grid.columns, grid.rows, border, mask, pins, room, cells, lattice=lattice)
    puzzles = GENERATORS[method].puzzles
    if not puzzles:
        return plan
    with about("generator"):
        covered = puzzles.cells(situation, options)
    fills = puzzles.fills and partial(puzzles.fills, lattice, options)
    plan = replace(plan, piece_pins=() if tileset else _piece_pins(grid), fills=fills)
    return _with_board_for(covered, plan, tileset) if covered else plan


def _with_board_for(cells: int, plan: GridPlan, tileset: TileSet | None) -> GridPlan:
    """The plan for a puzzle whose pieces cover so many cells. If the config gives no board, it gets one that fits."""
    plan = replace(plan, cells=cells, exactly=True)
    if plan.mask or plan.columns or plan.rows:
        return plan
    usual_board = tileset.defaults.board if tileset else None
    if usual_board and math.prod(usual_board) == cells:
        plan = replace(plan, columns=usual_board[0], rows=usual_board[1])
    if is_exact("hexagon", plan.lattice) and plan.border != "wrap":
        board = board_of(cells, plan.lattice)
        if board is not None:
            plan = replace(plan, mask=Mask(board, drawn=True))
    return plan


def _shaped(room: Room, width: int, height: int) -> Room:
    """The same room with these proportions. Its sides are whole numbers, so that the proportions are exact."""
    least_cell = room.least_cell / min(room.width / width, room.height / height)
    for_age = room.for_age and _shaped(room.for_age, width, height)
    return Room(width, height, least_cell, room.cells, for_age)


def choose_border(grid: GridOptions, method: str, tileset: TileSet | None) -> Border:
    """The config's border, or else the set's own if the method can promise that, or else the method's."""
    borders = GENERATORS[method].borders
    if borders and grid.border not in (None, *borders):
        able = " or ".join(name for name, generator in GENERATORS.items() if grid.border in generator.borders)
        raise ConfigError(
            f"method: {method} cannot promise border: {grid.border}",
            f"Use border: {' or '.join(borders)}, or method: {able}.",
            setting=("grid", "border"),
        )
    usual = tileset.defaults.border if tileset and tileset.defaults.border in borders else None
    return grid.border or usual or (borders[0] if borders else "open")


def _pins(grid: GridOptions, method: str, tileset: TileSet) -> tuple[Pin, ...]:
    if grid.pins and not GENERATORS[method].pins:
        able = " or ".join(name for name, generator in GENERATORS.items() if generator.pins)
        raise ConfigError(f"method: {method} cannot keep pins", f"Use method: {able}.", setting=("grid", "pins"))
    pins: dict[object, Pin] = {}
    for number, pin in enumerate(grid.pins):
        with about("grid", "pins", number):
            if pin.cell is None or pin.tile is None or pin.piece or pin.cells:
                raise ConfigError("a pin for a tile has a cell and a tile", "Write {cell: [row, column], tile: ID}.")
            tile, spelled = tileset.find(pin.tile)
            if (pin.turns or 0) >= tileset.sides:
                remedy = f"It must be at most {tileset.sides - 1}."
                raise ConfigError(f"'{pin.turns}' is out of range", remedy, setting=("turns",))
            # A spelling that shows which way the tile lies fixes it that way.
            turns = (spelled + (pin.turns or 0)) % tileset.sides if pin.turns is not None or tileset.spellings else None
            if turns and not tileset.may_turn(tile):
                raise ConfigError(
                    f"tile '{pin.tile}' of {tileset.name} does not turn", "Name the tile that you mean, unturned."
                )
            if pin.cell in pins:
                raise ConfigError(f"cell {show_cell(pin.cell)} is pinned twice", "Remove one of the pins.")
            pins[pin.cell] = Pin(pin.cell, tile, turns)
    return tuple(pins.values())


def _piece_pins(grid: GridOptions) -> tuple[PiecePin, ...]:
    pins = []
    for number, pin in enumerate(grid.pins):
        name, cells = pin.piece or pin.tile, (*filter(None, [pin.cell]), *pin.cells)
        if not name or not cells or pin.turns is not None:
            remedy = "Write {piece: NAME, cells: [[row, column], …]}, with as many cells as it takes to fix it."
            raise ConfigError(
                "a pin for a polyomino has a piece and its cells", remedy, setting=("grid", "pins", number)
            )
        pins.append(PiecePin(name, tuple(dict.fromkeys(cells))))
    return tuple(pins)
