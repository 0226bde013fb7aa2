"""The puzzles on offer, the tiles that a player has laid, and what is wrong with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.checker import check
from tileart.geometry.arrays import Cell
from tileart.geometry.lattices.regular import STEPS
from tileart.geometry.shapes import EAST, SOUTH
from tileart.model.challenges import spokes
from tileart.model.grid import Grid, Pin
from tileart.model.tiles import Edge, TileSet
from tileart.model.tiling import Challenge, EdgePuzzle, Tiling
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Options, pick
from tileart.tilesets.segments import segment36, segment64

TILESETS = {6: segment36, 8: segment64}
_ON_BOTH: tuple[tuple[Challenge, ...], ...] = ((), ("diagonal",), ("x",), ("diamond",), ("diagonal", "diamond"))
_WITH_BORDER: tuple[tuple[Challenge, ...], ...] = tuple((*lines, "border") for lines in _ON_BOTH)
SOLVABLE = {
    size: {" and ".join(lines) or "none": lines for lines in sorted(offered, key=len)}
    for size, offered in ((6, _ON_BOTH), (8, _ON_BOTH + _WITH_BORDER))
}
"""Every mix of challenges that has a solution, by the board's side and by name."""

_Number = Annotated[int, Field(ge=0, lt=64)]
Laid = Annotated[tuple[tuple[_Number, _Number, Annotated[int, Field(ge=0, le=3)]], ...], Field(max_length=64)]
"""Each tile on the board as its cell in reading order, its place in the set, and its turns. The oldest is first."""


class Chosen(Options):
    size: int
    challenge: str = Field("none", max_length=100)
    seed: int = Field(0, ge=0, lt=2**31)


class Position(Chosen):
    laid: Laid = ()


@dataclass(frozen=True)
class Puzzle:
    size: int
    tileset: TileSet
    challenges: tuple[Challenge, ...]

    def grid(self, pins: Sequence[Pin] = ()) -> Grid:
        return Grid(np.ones((self.size, self.size), dtype=bool), pins=tuple(pins))

    def line(self) -> dict[Cell, set[int]]:
        return spokes(self.challenges, self.grid().inside)

    def edges(self, pin: Pin) -> tuple[Edge, ...]:
        return self.tileset.tiles[pin.tile].turned(pin.turns or 0)

    def number(self, cell: Cell) -> int:
        return cell[0] * self.size + cell[1]

    def pins(self, laid: Laid) -> list[Pin]:
        for numbers in ([cell for cell, _, _ in laid], [tile for _, tile, _ in laid]):
            if len(set(numbers)) < len(laid) or max(numbers, default=0) >= self.size**2:
                raise ConfigError("a tile or a cell is used twice, or is not in this puzzle", "Restart the game.")
        return [Pin(divmod(cell, self.size), tile, turns) for cell, tile, turns in laid]


@cache
def _tileset(size: int) -> TileSet:
    return TILESETS[size]()


def puzzle_for(chosen: Chosen) -> Puzzle:
    size = int(pick(chosen.size, map(str, SOLVABLE), "board size"))
    return Puzzle(size, _tileset(size), SOLVABLE[size][pick(chosen.challenge, SOLVABLE[size], "challenge")])


def mismatches(puzzle: Puzzle, pins: Sequence[Pin]) -> list[tuple[Cell, Cell]]:
    edges = {pin.cell: puzzle.edges(pin) for pin in pins}
    found = []
    for cell, own in edges.items():
        for side in (EAST, SOUTH):
            beside = cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]
            if beside in edges and own[side] != edges[beside][(side + 2) % 4][::-1]:
                found.append((cell, beside))
    return found


def breaks(puzzle: Puzzle, pins: Sequence[Pin]) -> list[tuple[Cell, int]]:
    """The spokes of the line that have the same colour on both sides."""
    line, halves = puzzle.line(), {pin.cell: sum(puzzle.edges(pin), ()) for pin in pins}
    return [(cell, n) for cell, own in halves.items() for n in sorted(line.get(cell, ())) if own[n] == own[n - 1]]


def confirm(puzzle: Puzzle, pins: Sequence[Pin]) -> None:
    """Raise `CheckFailed` unless the independent checker accepts these tiles as a whole solution."""
    shape = puzzle.size, puzzle.size
    tiles, turns = np.full(shape, -1, dtype=np.int16), np.zeros(shape, dtype=np.int8)
    for pin in pins:
        tiles[pin.cell], turns[pin.cell] = pin.tile, pin.turns or 0
    check(Tiling(puzzle.tileset, tiles, turns, "open", 0, puzzle=EdgePuzzle(puzzle.challenges)), puzzle.grid())
