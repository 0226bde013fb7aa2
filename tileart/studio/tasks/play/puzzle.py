"""An edge puzzle's rules: its board, its pieces, and what is wrong with those that have been laid.

A *piece* is one copy of a tile. The page knows a piece by its place among those that were dealt, and a cell by its
place in reading order among those of the board. Here, a piece on the board is a `Pin`, as the solver takes it. The
*given* pieces are the config's pins and the printed hints, which the player cannot move.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tileart.checker import check
from tileart.generators.edge_puzzle import PuzzleOptions
from tileart.geometry.arrays import Cell, cells_of, number_of
from tileart.model.challenges import spokes
from tileart.model.grid import Grid, Pin
from tileart.model.tiles import BLANK, Edge, TileSet
from tileart.model.tiling import Challenge, EdgePuzzle, Tiling
from tileart.runtime.errors import ConfigError
from tileart.studio.tasks.base import stamp_of
from tileart.studio.tasks.play.choices import damaged_game
from tileart.studio.tasks.play.games import Game

CellSide = tuple[Cell, int]
LaidPiece = tuple[int, int, int]
"""A piece on the board, as the page holds it: the cell's number, the piece's number and its turns."""


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A board, and the pieces that are to fill it."""

    tileset: TileSet
    grid: Grid
    """The board. Its pins are the given pieces."""
    challenges: tuple[Challenge, ...]
    pieces: tuple[int, ...] = ()
    """Each piece's place in the tileset."""

    @cached_property
    def cells(self) -> list[Cell]:
        """The board's cells, in reading order."""
        return cells_of(self.grid.inside)

    @cached_property
    def cell_numbers(self) -> dict[Cell, int]:
        """Each cell's place in `cells`."""
        return {cell: number for number, cell in enumerate(self.cells)}

    @cached_property
    def facing_sides(self) -> dict[CellSide, CellSide]:
        """The side that each side touches, if it touches any."""
        neighbours = self.grid.neighbours().tolist()
        back = self.grid.geometry.back
        facing = {}
        for cell in self.cells:
            number = number_of(cell, self.grid.columns)
            for side, neighbour in enumerate(neighbours[number]):
                if neighbour >= 0:
                    facing[cell, side] = divmod(neighbour, self.grid.columns), int(back[number, side])
        return facing

    @cached_property
    def challenge_spokes(self) -> dict[Cell, set[int]]:
        """For each cell that a challenge's line crosses, the spokes that the line runs along."""
        return spokes(self.challenges, self.grid.inside)

    @cached_property
    def stamp(self) -> str:
        """The stamp of the rules. Kept games hold it, so the way it is made must not change."""
        edges = [tile.edges for tile in self.tileset.tiles]
        tiles = edges, self.tileset.turning.tolist()
        rules = tiles, self.cells, self.grid.border, self.challenges
        return stamp_of(repr(rules).encode())

    @cached_property
    def stock(self) -> TileSet:
        """The tileset with only the pieces that were dealt."""
        counts = Counter(self.pieces)
        tiles = [
            replace(tile, count=counts[number], weight=1 if counts[number] else 0)
            for number, tile in enumerate(self.tileset.tiles)
        ]
        return replace(self.tileset, tiles=tuple(tiles))

    def edges_of(self, pin: Pin) -> tuple[Edge, ...]:
        """A piece's edges, as it lies."""
        return self.tileset.tiles[pin.tile].edges_after_turns(pin.turns or 0)


# Setting up


def empty_puzzle(game: Game) -> Puzzle:
    """A game's board and tileset, with no pieces dealt. Nothing is solved."""
    if game.kind != "puzzle":
        raise ConfigError("this is a maze, which has no tiles to lay", "Choose a puzzle.")
    if game.job.stored:
        tiling = game.job.stored[game.place]
        assert isinstance(tiling, Tiling)
        grid = Grid(tiling.inside, tiling.border, lattice=tiling.lattice)
        challenges = tiling.puzzle.challenges if tiling.puzzle else ()
        return Puzzle(tiling.tileset, grid, challenges)
    spec = game.job.spec
    assert isinstance(spec.options, PuzzleOptions)
    grid = spec.plan.grid(*spec.plan.size())
    return Puzzle(spec.tiles, replace(grid, pins=()), spec.options.challenge)


def with_pieces(puzzle: Puzzle, pieces: Sequence[int]) -> Puzzle:
    """The puzzle with these pieces dealt or, if there are none, with one of every tile."""
    tile_count = len(puzzle.tileset.tiles)
    pieces = pieces or range(tile_count)
    if len(pieces) != len(puzzle.cells) or max(pieces) >= tile_count:
        raise damaged_game("these are not the tiles of this puzzle")
    return replace(puzzle, pieces=tuple(pieces))


# Between the page's numbers and pins


def as_pins(puzzle: Puzzle, laid: Sequence[LaidPiece]) -> list[Pin]:
    """Read the pieces that the page holds, and refuse any that could not lie so."""
    cell_numbers = [cell for cell, _, _ in laid]
    piece_numbers = [piece for _, piece, _ in laid]
    for numbers in (cell_numbers, piece_numbers):
        has_repeats = len(set(numbers)) < len(numbers)
        if has_repeats or max(numbers, default=0) >= len(puzzle.cells):
            raise damaged_game("a tile or a cell is used twice, or is not in this puzzle")
    pins = []
    for cell, piece, turns in laid:
        tile = puzzle.pieces[piece]
        most_turns = puzzle.tileset.sides - 1 if puzzle.tileset.may_turn(tile) else 0
        if turns > most_turns:
            raise damaged_game("a tile is turned in a way that its set does not allow")
        pins.append(Pin(puzzle.cells[cell], tile, turns))
    return pins


def as_laid(puzzle: Puzzle, pins: Sequence[Pin], taken: Sequence[LaidPiece] = ()) -> list[LaidPiece]:
    """Write pins as the page holds them. Each gets a piece of its tile that is not already `taken`."""
    taken_pieces = {piece for _, piece, _ in taken}
    free_pieces_by_tile = defaultdict(list)
    for piece, tile in enumerate(puzzle.pieces):
        if piece not in taken_pieces:
            free_pieces_by_tile[tile].append(piece)
    laid = []
    for pin in pins:
        piece = free_pieces_by_tile[pin.tile].pop()
        laid.append((puzzle.cell_numbers[pin.cell], piece, pin.turns or 0))
    return laid


def pins_in(tiling: Tiling, cells: Sequence[Cell]) -> list[Pin]:
    """What a tiling has in these cells."""
    return [Pin(cell, int(tiling.tiles[cell]), int(tiling.turns[cell])) for cell in cells]


# Judging. In each of these, `pins` are the player's pieces, without the given ones.


def find_mismatches(puzzle: Puzzle, pins: Sequence[Pin]) -> list[tuple[CellSide, ...]]:
    """The edges that do not match. Each is two sides that touch and differ, or one side against a closed border."""
    edge_on = {}
    for pin in (*puzzle.grid.pins, *pins):
        for side, edge in enumerate(puzzle.edges_of(pin)):
            edge_on[pin.cell, side] = edge
    mismatches: list[tuple[CellSide, ...]] = []
    for here, edge in edge_on.items():
        facing = puzzle.facing_sides.get(here)
        if facing is None:
            if puzzle.grid.border == "closed" and set(edge) != {BLANK}:
                mismatches.append((here,))
            continue
        is_first_of_pair = here < facing  # so that no pair is listed twice
        if is_first_of_pair and facing in edge_on and edge != edge_on[facing][::-1]:
            mismatches.append((here, facing))
    return mismatches


def find_breaks(puzzle: Puzzle, pins: Sequence[Pin]) -> list[tuple[Cell, int]]:
    """The breaks in the challenges' lines: each cell and spoke on a line that has the same colour on both sides."""
    breaks = []
    for pin in pins:
        # Clockwise round the tile, spoke n lies between segments n - 1 and n.
        segments = [label for edge in puzzle.edges_of(pin) for label in edge]
        for spoke in sorted(puzzle.challenge_spokes.get(pin.cell, ())):
            if segments[spoke - 1] == segments[spoke]:
                breaks.append((pin.cell, spoke))
    return breaks


def is_full(puzzle: Puzzle, pins: Sequence[Pin]) -> bool:
    """Whether there is a piece for every cell."""
    return len(puzzle.grid.pins) + len(pins) == len(puzzle.cells)


def check_solution(puzzle: Puzzle, pins: Sequence[Pin]) -> None:
    """Raise `CheckFailed` unless the independent checker accepts these pieces as a whole solution."""
    grid = puzzle.grid
    tiles = np.full(grid.inside.shape, -1, dtype=np.int16)
    turns = np.zeros(grid.inside.shape, dtype=np.int8)
    for pin in (*grid.pins, *pins):
        tiles[pin.cell] = pin.tile
        turns[pin.cell] = pin.turns or 0
    tiling = Tiling(puzzle.stock, tiles, turns, grid.border, seed=0, puzzle=EdgePuzzle(puzzle.challenges))
    check(tiling, grid)
