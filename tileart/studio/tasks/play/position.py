"""A puzzle in the middle of a game, as the page sends it with every move."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from tileart.model.grid import Pin
from tileart.solvers.edge_puzzle.board import MOST_CELLS
from tileart.studio.tasks.base import Workspace
from tileart.studio.tasks.play.choices import Deal, job_for, require_unchanged
from tileart.studio.tasks.play.games import game_of
from tileart.studio.tasks.play.puzzle import Puzzle, as_pins, empty_puzzle, with_pieces

_MOST_TURNS = 5
"""A hexagon has the most sides of any puzzle's tile."""
_Number = Annotated[int, Field(ge=0, lt=MOST_CELLS)]
_Turns = Annotated[int, Field(ge=0, le=_MOST_TURNS)]
LaidPieces = Annotated[tuple[tuple[_Number, _Number, _Turns], ...], Field(max_length=MOST_CELLS)]
"""Each is a `LaidPiece`, within limits."""


class Position(Deal):
    """A deal, and the pieces that are on its board."""

    given: LaidPieces = ()
    """The pins and the printed hints, which the player cannot move."""
    laid: LaidPieces = ()
    """The player's pieces. The oldest is first."""


def read_position(workspace: Workspace, position: Position) -> tuple[Puzzle, list[Pin]]:
    """The puzzle with its given pieces, and the pieces that the player has laid."""
    deal = Deal(**{name: getattr(position, name) for name in Deal.model_fields})
    puzzle = _puzzle_of(workspace, deal)
    pins = as_pins(puzzle, (*position.given, *position.laid))  # together, so that a clash between the two is noticed
    given_count = len(position.given)
    grid = replace(puzzle.grid, pins=tuple(pins[:given_count]))
    return replace(puzzle, grid=grid), pins[given_count:]


# Every move is reviewed, and reading a config with its artwork each time would make the marks lag.
@lru_cache(maxsize=8)
def _puzzle_of(workspace: Workspace, deal: Deal) -> Puzzle:
    puzzle = empty_puzzle(game_of(job_for(workspace, deal), deal.number))
    require_unchanged(deal, puzzle.stamp)
    return with_pieces(puzzle, deal.pieces)
