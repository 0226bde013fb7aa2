"""A puzzle's rules, the tiles that a player has laid, and what is wrong with them.

The page numbers the cells in reading order, without those outside the shape. A piece is one copy of a tile.
"""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.checker import check
from tileart.generators.edge_puzzle import PuzzleOptions
from tileart.geometry.arrays import Cell, cells_of, number_of
from tileart.model.challenges import spokes
from tileart.model.grid import Grid, Pin
from tileart.model.tiles import BLANK, Edge, TileSet
from tileart.model.tiling import Challenge, EdgePuzzle, Tiling
from tileart.runtime.errors import ConfigError
from tileart.solvers.edge_puzzle.board import MOST_CELLS
from tileart.studio.tasks.base import Workspace
from tileart.studio.tasks.play.choices import Chosen, job_for
from tileart.studio.tasks.play.games import Game, game_of

_Number = Annotated[int, Field(ge=0, lt=MOST_CELLS)]
Laid = Annotated[tuple[tuple[_Number, _Number, Annotated[int, Field(ge=0, le=5)]], ...], Field(max_length=MOST_CELLS)]
"""Each piece on the board as its cell, its number and its turns. The oldest is first."""
Side = tuple[Cell, int]


class Dealt(Chosen):
    pieces: tuple[Annotated[int, Field(ge=0)], ...] = Field((), max_length=MOST_CELLS)
    """Each piece's place in the tileset. With none, there is one of every tile."""
    stamp: str | None = Field(None, max_length=100)
    """What the deal gave, to notice a change in the files that the config names."""


class Position(Dealt):
    given: Laid = ()
    """The pins and the printed hints, which the player cannot move."""
    laid: Laid = ()


@dataclass(frozen=True, eq=False)
class Puzzle:
    tileset: TileSet
    grid: Grid
    """Its pins are the given pieces."""
    challenges: tuple[Challenge, ...]
    pieces: tuple[int, ...] = ()

    @cached_property
    def cells(self) -> list[Cell]:
        return cells_of(self.grid.inside)

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        return {cell: number for number, cell in enumerate(self.cells)}

    @cached_property
    def facing(self) -> dict[Side, Side]:
        """The side that each side touches, if it touches any."""
        beyond, back, columns = self.grid.neighbours().tolist(), self.grid.geometry.back, self.grid.columns
        return {
            (cell, side): (divmod(other, columns), int(back[number_of(cell, columns), side]))
            for cell in self.cells
            for side, other in enumerate(beyond[number_of(cell, columns)])
            if other >= 0
        }

    @cached_property
    def line(self) -> dict[Cell, set[int]]:
        return spokes(self.challenges, self.grid.inside)

    @cached_property
    def stamp(self) -> str:
        tiles = [tile.edges for tile in self.tileset.tiles], self.tileset.turning.tolist()
        return stamp_of(tiles, self.cells, self.grid.border, self.challenges)

    @cached_property
    def stock(self) -> TileSet:
        """The set with only the pieces that were dealt."""
        counts = Counter(self.pieces)
        tiles = (replace(tile, count=counts[n], weight=min(counts[n], 1)) for n, tile in enumerate(self.tileset.tiles))
        return replace(self.tileset, tiles=tuple(tiles))

    def edges(self, pin: Pin) -> tuple[Edge, ...]:
        return self.tileset.tiles[pin.tile].turned(pin.turns or 0)

    def pins(self, laid: Laid) -> list[Pin]:
        for numbers in ([cell for cell, _, _ in laid], [piece for _, piece, _ in laid]):
            if len(set(numbers)) < len(laid) or max(numbers, default=0) >= len(self.cells):
                raise _damaged("a tile or a cell is used twice, or is not in this puzzle")
        pins = [Pin(self.cells[cell], self.pieces[piece], turns) for cell, piece, turns in laid]
        if any((pin.turns or 0) >= (self.tileset.sides if self.tileset.may_turn(pin.tile) else 1) for pin in pins):
            raise _damaged("a tile is turned in a way that its set does not allow")
        return pins


def _damaged(cause: str) -> ConfigError:
    return ConfigError(cause, "Start a new game.")


def stamp_of(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def require_unchanged(dealt: Dealt, stamp: str) -> None:
    if dealt.stamp not in (None, stamp):
        raise _damaged("a file that this game's config names has changed since the game began")


def rules_of(game: Game) -> Puzzle:
    """The board and the set, with no pieces dealt. Nothing is solved."""
    if game.kind != "puzzle":
        raise ConfigError("this is a maze, which has no tiles to lay", "Choose a puzzle.")
    spec = game.job.spec
    if game.job.stored:
        stored = game.job.stored[game.place]
        assert isinstance(stored, Tiling)
        grid = Grid(stored.inside, stored.border, lattice=stored.lattice)
        return Puzzle(stored.tileset, grid, (stored.puzzle or EdgePuzzle()).challenges)
    assert isinstance(spec.options, PuzzleOptions)
    return Puzzle(spec.tiles, replace(spec.plan.grid(*spec.plan.size()), pins=()), spec.options.challenge)


def with_pieces(rules: Puzzle, pieces: Sequence[int]) -> Puzzle:
    pieces = pieces or range(len(rules.tileset.tiles))
    if len(pieces) != len(rules.cells) or max(pieces) >= len(rules.tileset.tiles):
        raise _damaged("these are not the tiles of this puzzle")
    return replace(rules, pieces=tuple(pieces))


@lru_cache(maxsize=8)
def _dealt_puzzle(workspace: Workspace, dealt: Dealt) -> Puzzle:
    """Every move is reviewed, and reading a config with its artwork each time would make the marks lag."""
    rules = rules_of(game_of(job_for(workspace, dealt), dealt.number))
    require_unchanged(dealt, rules.stamp)
    return with_pieces(rules, dealt.pieces)


def read(workspace: Workspace, position: Position) -> tuple[Puzzle, list[Pin]]:
    """The puzzle with its given pieces, and those that the player has laid."""
    puzzle = _dealt_puzzle(workspace, Dealt(**{name: getattr(position, name) for name in Dealt.model_fields}))
    pins, given = puzzle.pins((*position.given, *position.laid)), len(position.given)
    return replace(puzzle, grid=replace(puzzle.grid, pins=tuple(pins[:given]))), pins[given:]


def mismatches(puzzle: Puzzle, pins: Sequence[Pin]) -> list[tuple[Side, ...]]:
    """Each is two sides that touch and differ, or one side that does not match a closed border."""
    edges = {pin.cell: puzzle.edges(pin) for pin in (*puzzle.grid.pins, *pins)}
    found: list[tuple[Side, ...]] = []
    for cell, own in edges.items():
        for side, edge in enumerate(own):
            if not (other := puzzle.facing.get((cell, side))):
                if puzzle.grid.border == "closed" and set(edge) != {BLANK}:
                    found.append(((cell, side),))
            elif other > (cell, side) and other[0] in edges and edge != edges[other[0]][other[1]][::-1]:
                found.append(((cell, side), other))
    return found


def breaks(puzzle: Puzzle, pins: Sequence[Pin]) -> list[tuple[Cell, int]]:
    """The spokes of the line that have the same colour on both sides."""
    line, halves = puzzle.line, {pin.cell: sum(puzzle.edges(pin), ()) for pin in pins}
    return [(cell, n) for cell, own in halves.items() for n in sorted(line.get(cell, ())) if own[n] == own[n - 1]]


def is_full(puzzle: Puzzle, pins: Sequence[Pin]) -> bool:
    return len(puzzle.grid.pins) + len(pins) == len(puzzle.cells)


def confirm(puzzle: Puzzle, pins: Sequence[Pin]) -> None:
    """Raise `CheckFailed` unless the independent checker accepts these tiles as a whole solution."""
    grid = puzzle.grid
    tiles, turns = np.full(grid.inside.shape, -1, dtype=np.int16), np.zeros(grid.inside.shape, dtype=np.int8)
    for pin in (*grid.pins, *pins):
        tiles[pin.cell], turns[pin.cell] = pin.tile, pin.turns or 0
    check(Tiling(puzzle.stock, tiles, turns, grid.border, 0, puzzle=EdgePuzzle(puzzle.challenges)), grid)


def as_laid(puzzle: Puzzle, pins: Sequence[Pin], taken: Laid = ()) -> list[tuple[int, int, int]]:
    """The pins as the page holds them, each with a piece of its tile that is not `taken`."""
    used, free = {piece for _, piece, _ in taken}, dict[int, list[int]]()
    for piece, tile in enumerate(puzzle.pieces):
        if piece not in used:
            free.setdefault(tile, []).append(piece)
    return [(puzzle.numbers[pin.cell], free[pin.tile].pop(), pin.turns or 0) for pin in pins]


def pins_in(tiling: Tiling, cells: Sequence[Cell]) -> list[Pin]:
    return [Pin(cell, int(tiling.tiles[cell]), int(tiling.turns[cell])) for cell in cells]
