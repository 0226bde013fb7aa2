"""Edge-matching puzzles: each tile of the set is laid once, or `count` times.

This is the generator for `method: puzzle`. The searches themselves are in `solvers/edge_puzzle/`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, get_args

import numpy as np
from pydantic import Field, PlainValidator

from tileart.generators.base import Counts, Generator, GeneratorOptions, Puzzles, Request, needs_one_shape
from tileart.geometry.arrays import Ints, cells_of
from tileart.model.challenges import require_two_labels, spokes
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Challenge, EdgePuzzle, Hints, Tiling
from tileart.runtime.conditions import Condition, as_clash, unused
from tileart.runtime.feedback import Deadline
from tileart.runtime.options import pick, shown_as
from tileart.runtime.randomness import Rng
from tileart.solvers.edge_puzzle.backtrack import Effort
from tileart.solvers.edge_puzzle.board import PuzzleBoard, board_for, tiles_in_set
from tileart.solvers.edge_puzzle.hints import choose_hints
from tileart.solvers.edge_puzzle.solving import count_solutions, distinct_solutions, solve

_SOLVING = "solving the puzzle"


def _challenges(value: object) -> tuple[Challenge, ...]:
    """Read a list of challenges, or names with commas between them, and put them in the standard order."""
    if value is None:
        return ()
    names: tuple[Challenge, ...] = get_args(Challenge)
    listed = value if isinstance(value, list | tuple) else str(value).split(",")
    chosen = {pick(entry, names, "challenge") for entry in listed}
    return tuple(name for name in names if name in chosen)


class PuzzleOptions(GeneratorOptions):
    """The settings of an edge-matching puzzle."""

    challenge: Annotated[
        tuple[Challenge, ...],
        PlainValidator(_challenges),
        shown_as("string", "array", examples=[*get_args(Challenge)], items={"enum": [*get_args(Challenge)]}),
    ] = Field((), description="A line along which the colour must change: diagonal, x, diamond, border, or a list.")


def complete(
    tileset: TileSet, grid: Grid, challenges: Sequence[Challenge] = (), seed: int = 0, deadline: Deadline | None = None
) -> Tiling:
    """Fill a board round the tiles that lie on it already, which are `grid.pins`.

    Raises `Impossible` if they lead to no solution, and `GaveUp` at the deadline.
    """
    board = board_for(tileset, grid, challenges)
    effort = Effort(deadline or Deadline(GeneratorOptions().time_limit), _SOLVING)
    return _as_tiling(board, solve(board, Rng(seed), effort), seed)


def generate(request: Request, options: PuzzleOptions) -> Tiling:
    """The first solution that the seed leads to."""
    return complete(request.tileset, request.grid, options.challenge, request.seed, request.deadline)


def check(request: Request, options: PuzzleOptions) -> None:
    """Refuse a challenge that the tiles or the board cannot have."""
    if not options.challenge:
        return
    with as_clash("generator.challenge", beside="tileset.name"):
        require_two_labels(request.tileset)
    inside = request.grid.inside
    with as_clash("generator.challenge", beside="grid.columns" if inside.all() else "grid.mask"):
        spokes(options.challenge, inside)


def count(request: Request, options: PuzzleOptions) -> Counts:
    """Count all solutions, and the distinct ones."""
    board = board_for(request.tileset, request.grid, options.challenge)
    return Counts(*count_solutions(board, request.deadline))


def solutions(request: Request, options: PuzzleOptions) -> Iterator[Tiling]:
    """Yield the solutions that differ by more than a symmetry."""
    board = board_for(request.tileset, request.grid, options.challenge)
    for solution in distinct_solutions(board, Rng(request.seed), Effort(request.deadline, _SOLVING)):
        yield _as_tiling(board, solution, request.seed)


def add_hints(request: Request, options: PuzzleOptions, tiling: Tiling, hints: Hints) -> Tiling:
    """Mark some tiles as given: so many besides the pinned ones, or enough to leave one solution."""
    cells = cells_of(tiling.inside)
    rng = Rng(request.seed)
    shown = {cells.index(pin.cell) for pin in request.grid.pins}
    if hints == "unique":
        board = board_for(request.tileset, request.grid, options.challenge)
        solution = board.pose_of[tiling.tiles[tiling.inside], tiling.turns[tiling.inside]]
        effort = Effort(request.deadline, "proving that the hints leave one solution")
        shown = choose_hints(board, solution, shown, rng, effort)
    else:
        free = [cell for cell in rng.order(len(cells)).tolist() if cell not in shown]
        shown.update(free[:hints])
    return replace(tiling, puzzle=EdgePuzzle(options.challenge, frozenset(cells[cell] for cell in shown)))


def _as_tiling(board: PuzzleBoard, solution: Ints, seed: int) -> Tiling:
    grid = board.grid
    tiles = np.full(grid.inside.shape, -1, dtype=np.int16)
    tiles[grid.inside] = board.poses.tiles[solution]
    turns = np.zeros(grid.inside.shape, dtype=np.int8)
    turns[grid.inside] = board.poses.turns[solution]
    for pin in grid.pins:
        if pin.turns is not None:  # the search takes turns that show the same edges as one
            turns[pin.cell] = pin.turns
    puzzle = EdgePuzzle(board.challenges, frozenset(pin.cell for pin in grid.pins))
    return Tiling(board.tileset, tiles, turns, grid.border, seed, puzzle=puzzle)


_CONDITIONS: Sequence[Condition[[PuzzleOptions, Situation]]] = (
    needs_one_shape("a puzzle's tiles could not be moved about"),
    unused(
        "tileset.weights",
        when=lambda puzzle, situation: situation.tiles.weights_only_set_odds,
        because="a puzzle uses every tile of its set",
        only=lambda weights: all(weights.values()),
    ),
)
GENERATOR = Generator(
    "An edge-matching puzzle, in which each tile is used once",
    PuzzleOptions,
    generate,
    borders=("open", "closed", "wrap"),
    pins=True,
    tileset="segment64",
    puzzles=Puzzles("puzzle", lambda situation, _: tiles_in_set(situation.tiles), count, solutions, add_hints),
    own_conditions=_CONDITIONS,
    check=check,
)
