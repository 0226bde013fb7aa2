"""A hint: one more piece that leads to a solution, or else a piece to take back.

A *plan* is a whole solution, and a piece is *astray* if the plan has something else in its cell.

1. If any piece breaks a rule, the worst is to be taken back.
2. Otherwise a plan is needed that keeps all the player's pieces. The last hint's may do, or the solver finds one. The
   hint is then a piece of that plan.
3. If the solver finds none, the game has gone wrong. Short searches look for the plan with the fewest pieces astray,
   and the oldest of those is to be taken back.
"""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tileart.generators.edge_puzzle import complete
from tileart.geometry.arrays import Cell
from tileart.model.grid import Pin
from tileart.runtime.errors import CheckFailed, ConfigError, GaveUp, Impossible
from tileart.runtime.feedback import Deadline
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.play.position import LaidPieces, Position, read_position
from tileart.studio.tasks.play.puzzle import (
    Puzzle,
    as_laid,
    as_pins,
    check_solution,
    find_breaks,
    find_mismatches,
    is_full,
    pins_in,
)

_SEARCH_SECONDS = 2.5
_EMPTY_BOARD_SECONDS = 20.0
"""An empty board is known to have a solution, and has nothing to take back, so giving up early would help nobody."""
_SHORT_SEARCH_SECONDS = 0.25
_SECONDS_FOR_SINGLE_PIECES = 1.0
"""How long to go on leaving out one piece at a time."""

_SHARED_BLAME = 1
"""What a piece gets for a mismatch with a neighbour, which may as well be the neighbour's fault."""
_SOLE_BLAME = 4
"""What it gets for a fault that no neighbour can mend: a broken line, or an edge against the border."""


class HintRequest(Position):
    """A position that the player wants help with."""

    plan: LaidPieces = ()
    """The plan behind the last hint. A player who follows the hints then never waits for another search."""


def hint(workspace: Workspace, request: HintRequest) -> Json:
    """Give a hint, with the `plan` behind it.

    Its `kind` is `lay`, `solved`, or a reason to take back the piece in `cell`: `fault`, `dead end` (which is proved)
    or `unsure` (the search ran out of time). `enough` says that no other piece need go. With `lay`, `tile` is the
    number of the piece to lay, and `turns` its turns.
    """
    puzzle, pins = read_position(workspace, request)
    plan = _read_plan(puzzle, request.plan)

    def answer(kind: str, cell: Cell, **details: object) -> Json:
        laid_plan = as_laid(puzzle, plan, taken=request.given)
        return {"kind": kind, "cell": puzzle.cell_numbers[cell], **details, "plan": laid_plan}

    if worst := _most_at_fault(puzzle, pins):
        return answer("fault", worst.cell)
    if is_full(puzzle, pins):
        return {"kind": "solved", "plan": []}
    if not plan or _pins_astray(puzzle, pins, plan):
        try:
            plan = _solve(puzzle, pins, request.seed, _SEARCH_SECONDS if pins else _EMPTY_BOARD_SECONDS)
        except (Impossible, GaveUp) as error:
            if not pins:
                raise
            plan = _nearest_plan(puzzle, pins, plan, request.seed)
            kind = "dead end" if isinstance(error, Impossible) else "unsure"
            if not plan:  # with nothing to go by, the newest piece is the guess
                return answer(kind, pins[-1].cell, enough=False)
            if astray := _pins_astray(puzzle, pins, plan):
                return answer(kind, astray[0].cell, enough=len(astray) == 1)
            # A short search kept every piece after all, so the hint comes from its plan.
    pin = _next_pin(puzzle, pins, plan)
    [(_, piece, turns)] = as_laid(puzzle, [pin], taken=(*request.given, *request.laid))
    return answer("lay", pin.cell, tile=piece, turns=turns)


def _read_plan(puzzle: Puzzle, laid: LaidPieces) -> list[Pin]:
    """The plan that the page has kept, or an empty one if that is no solution. Damage then only costs a search."""
    try:
        plan = as_pins(puzzle, laid)
        covered_cells = {pin.cell for pin in (*puzzle.grid.pins, *plan)}
        if not is_full(puzzle, plan) or len(covered_cells) != len(puzzle.cells):
            return []
        check_solution(puzzle, plan)
    except (CheckFailed, ConfigError):
        return []
    return plan


def _most_at_fault(puzzle: Puzzle, pins: Sequence[Pin]) -> Pin | None:
    """The player's piece with the most blame, or the newest of those that tie. None if no piece has any."""
    blame = Counter[Cell]()
    for cell, _ in find_breaks(puzzle, pins):
        blame[cell] += _SOLE_BLAME
    for sides in find_mismatches(puzzle, pins):
        share = _SOLE_BLAME if len(sides) == 1 else _SHARED_BLAME
        for cell in {cell for cell, _ in sides}:  # on a wrapped board, a piece may meet itself
            blame[cell] += share
    at_fault = [pin for pin in reversed(pins) if blame[pin.cell]]
    return max(at_fault, key=lambda pin: blame[pin.cell], default=None)


def _solve(puzzle: Puzzle, pins: Sequence[Pin], seed: int, seconds: float) -> list[Pin]:
    """Search for a plan that keeps these pieces. It has a piece for every cell but the given ones."""
    given_cells = {pin.cell for pin in puzzle.grid.pins}
    grid = replace(puzzle.grid, pins=(*puzzle.grid.pins, *pins))
    tiling = complete(puzzle.stock, grid, puzzle.challenges, seed, Deadline(seconds))
    return pins_in(tiling, [cell for cell in puzzle.cells if cell not in given_cells])


def _solve_briefly(puzzle: Puzzle, pins: Sequence[Pin], seed: int) -> list[Pin]:
    """A plan that keeps these pieces, or an empty one if a short search finds none."""
    try:
        return _solve(puzzle, pins, seed, _SHORT_SEARCH_SECONDS)
    except (Impossible, GaveUp):
        return []


def _pins_astray(puzzle: Puzzle, pins: Sequence[Pin], plan: Sequence[Pin]) -> list[Pin]:
    """The pieces that differ from a plan. Edges are compared, since some tiles look the same after half a turn."""
    planned = {pin.cell: (pin.tile, puzzle.edges_of(pin)) for pin in plan}
    return [pin for pin in pins if planned.get(pin.cell) != (pin.tile, puzzle.edges_of(pin))]


def _nearest_plan(puzzle: Puzzle, pins: list[Pin], last_plan: list[Pin], seed: int) -> list[Pin]:
    """A plan that keeps as many of the pieces as short searches can manage. It is empty if they find none."""
    if last_plan and len(_pins_astray(puzzle, pins, last_plan)) == 1:
        return last_plan

    stop_at = time.monotonic() + _SECONDS_FOR_SINGLE_PIECES
    for left_out in reversed(pins):
        if plan := _solve_briefly(puzzle, [pin for pin in pins if pin != left_out], seed):
            return plan
        if time.monotonic() > stop_at:
            break

    # No one culprit was found in time, so bisect for the last moment at which the game could still be won.
    plans = [last_plan] if last_plan else []
    low = 0
    high = len(pins) - 1
    while low < high:
        kept_count = (low + high) // 2
        if plan := _solve_briefly(puzzle, pins[:kept_count], seed):
            plans.append(plan)
            low = kept_count + 1
        else:
            high = kept_count
    return min(plans, key=lambda plan: len(_pins_astray(puzzle, pins, plan)), default=[])


def _next_pin(puzzle: Puzzle, pins: Sequence[Pin], plan: Sequence[Pin]) -> Pin:
    """The plan's piece for the empty cell with the most neighbours laid, so that the player can see why it fits."""
    full_cells = {pin.cell for pin in (*puzzle.grid.pins, *pins)}
    full_neighbours = Counter[Cell]()
    for (cell, _), (neighbour, _) in puzzle.facing_sides.items():
        if neighbour in full_cells:
            full_neighbours[cell] += 1
    still_to_lay = [pin for pin in plan if pin.cell not in full_cells]
    return max(still_to_lay, key=lambda pin: full_neighbours[pin.cell])
