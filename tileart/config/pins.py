"""`grid.pins`: the tiles and the polyominoes that a user places by hand."""

from collections.abc import Sequence

from tileart.config.sections import PinOptions
from tileart.geometry.arrays import Cell, show_cell
from tileart.model.grid import PiecePin, Pin
from tileart.model.tiles import TileSet
from tileart.runtime.errors import ConfigError, about


def read_tile_pins(written: Sequence[PinOptions], tileset: TileSet) -> tuple[Pin, ...]:
    """The pins of a tiling, at most one to a cell."""
    pins: dict[Cell, Pin] = {}
    for number, options in enumerate(written):
        with about("grid", "pins", number):
            pin = _tile_pin(options, tileset)
            if pin.cell in pins:
                raise ConfigError(f"cell {show_cell(pin.cell)} is pinned twice", "Remove one of the pins.")
        pins[pin.cell] = pin
    return tuple(pins.values())


def _tile_pin(pin: PinOptions, tileset: TileSet) -> Pin:
    if pin.cell is None or pin.tile is None or pin.piece or pin.cells:
        raise ConfigError("a pin for a tile has a cell and a tile", "Write {cell: [row, column], tile: ID}.")
    tile, turns_in_name = tileset.find(pin.tile)
    # In a set whose names show which way a tile lies, the name alone fixes it that way.
    if pin.turns is None and not tileset.spellings:
        return Pin(pin.cell, tile, turns=None)
    further_turns = pin.turns or 0
    if further_turns >= tileset.sides:
        remedy = f"It must be at most {tileset.sides - 1}."
        raise ConfigError(f"'{pin.turns}' is out of range", remedy, setting=("turns",))
    turns = (turns_in_name + further_turns) % tileset.sides
    if turns and not tileset.may_turn(tile):
        cause = f"tile '{pin.tile}' of {tileset.name} does not turn"
        raise ConfigError(cause, "Name the tile that you mean, unturned.")
    return Pin(pin.cell, tile, turns)


def read_piece_pins(written: Sequence[PinOptions]) -> tuple[PiecePin, ...]:
    """The pins of a packing. `tile` and `cell` may stand for `piece` and `cells`."""
    pins = []
    for number, pin in enumerate(written):
        name = pin.piece or pin.tile
        cells = (pin.cell, *pin.cells) if pin.cell else pin.cells
        if not name or not cells or pin.turns is not None:
            cause = "a pin for a polyomino has a piece and its cells"
            remedy = "Write {piece: NAME, cells: [[row, column], …]}, with as many cells as it takes to fix it."
            raise ConfigError(cause, remedy, setting=("grid", "pins", number))
        pins.append(PiecePin(name, tuple(dict.fromkeys(cells))))
    return tuple(pins)
