"""A hint: one more tile that leads to a solution, or else a tile to take back."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tileart.generators.edge_puzzle import complete
from tileart.model.grid import Pin
from tileart.runtime.errors import CheckFailed, ConfigError, GaveUp, Impossible
from tileart.runtime.feedback import Deadline
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.play.position import (
    Laid,
    Position,
    Puzzle,
    as_laid,
    breaks,
    confirm,
    is_full,
    mismatches,
    pins_in,
    read,
)

# All in seconds.
_FIRST_SEARCH = 2.5
_EMPTY_BOARD = 20.0
"""It is known to have a solution, and there is nothing to take back, so giving up early would help nobody."""
_ONE_TRY = 0.25
_ALL_TRIES = 1.0

_OWN_FAULT = 4
"""The weight of a fault that no neighbour can mend: a broken line, or an edge against the border."""


class Asking(Position):
    plan: Laid = ()
    """The solution behind the last hint. A player who follows the hints then never waits for another search."""


def hint(workspace: Workspace, asking: Asking) -> Json:
    """`kind` is `lay`, `solved`, or why to take a tile back: `fault`, `dead end` (proved) or `unsure` (out of time)."""
    puzzle, pins = read(workspace, asking)
    plan = _if_solution(puzzle, asking.plan)
    if worst := _most_at_fault(puzzle, pins):
        return {"kind": "fault", "cell": puzzle.numbers[worst.cell], "plan": as_laid(puzzle, plan, asking.given)}
    if is_full(puzzle, pins):
        return {"kind": "solved", "plan": []}
    try:
        if not plan or _astray(puzzle, pins, plan):
            plan = _solve(puzzle, pins, asking.seed, _FIRST_SEARCH if pins else _EMPTY_BOARD)
    except (Impossible, GaveUp) as error:
        if not pins:
            raise
        plan = _nearest_solution(puzzle, pins, plan, asking.seed)
        if astray := _astray(puzzle, pins, plan):
            # The oldest stray tile is where the game went wrong. With no solution to go by, the newest is the guess.
            return {
                "kind": "dead end" if isinstance(error, Impossible) else "unsure",
                "cell": puzzle.numbers[astray[0 if plan else -1].cell],
                "enough": bool(plan) and len(astray) == 1,
                "plan": as_laid(puzzle, plan, asking.given),
            }
    [(cell, piece, turns)] = as_laid(puzzle, [_next_tile(puzzle, pins, plan)], (*asking.given, *asking.laid))
    return {"kind": "lay", "cell": cell, "tile": piece, "turns": turns, "plan": as_laid(puzzle, plan, asking.given)}


def _most_at_fault(puzzle: Puzzle, pins: Sequence[Pin]) -> Pin | None:
    faults = Counter(cell for cell, _ in breaks(puzzle, pins) * _OWN_FAULT)
    for sides in mismatches(puzzle, pins):
        faults.update({cell: _OWN_FAULT if len(sides) == 1 else 1 for cell, _ in sides})
    return max((pin for pin in reversed(pins) if faults[pin.cell]), key=lambda pin: faults[pin.cell], default=None)


def _solve(puzzle: Puzzle, pins: Sequence[Pin], seed: int, seconds: float) -> list[Pin]:
    """A tile for every cell but the given ones."""
    grid, given = replace(puzzle.grid, pins=(*puzzle.grid.pins, *pins)), {pin.cell for pin in puzzle.grid.pins}
    tiling = complete(puzzle.stock, grid, puzzle.challenges, seed, Deadline(seconds))
    return pins_in(tiling, [cell for cell in puzzle.cells if cell not in given])


def _if_solution(puzzle: Puzzle, laid: Laid) -> list[Pin]:
    """The plan comes from the browser's storage. One that is damaged only costs a search."""
    with suppress(CheckFailed, ConfigError):
        plan = puzzle.pins(laid)
        if is_full(puzzle, plan) and len({pin.cell for pin in (*puzzle.grid.pins, *plan)}) == len(puzzle.cells):
            confirm(puzzle, plan)
            return plan
    return []


def _astray(puzzle: Puzzle, pins: Sequence[Pin], plan: Sequence[Pin]) -> list[Pin]:
    """Edges are compared instead of turns, since some tiles look the same after half a turn."""
    planned = {pin.cell: (pin.tile, puzzle.edges(pin)) for pin in plan}
    return [pin for pin in pins if planned.get(pin.cell) != (pin.tile, puzzle.edges(pin))]


def _nearest_solution(puzzle: Puzzle, pins: list[Pin], plan: list[Pin], seed: int) -> list[Pin]:
    """A solution that keeps as many of the tiles as short searches can manage. Empty if they find none."""
    if plan and len(_astray(puzzle, pins, plan)) == 1:
        return plan
    until = time.monotonic() + _ALL_TRIES
    for left_out in reversed(pins):
        with suppress(Impossible, GaveUp):
            return _solve(puzzle, [pin for pin in pins if pin != left_out], seed, _ONE_TRY)
        if time.monotonic() > until:
            break
    # No single tile was to blame, so bisect for the last moment at which the game could still be won.
    found, low, high = [plan], 0, len(pins) - 1
    while low < high:
        kept = (low + high) // 2
        try:
            found.append(_solve(puzzle, pins[:kept], seed, _ONE_TRY))
            low = kept + 1
        except (Impossible, GaveUp):
            high = kept
    return min(found, key=lambda solution: (len(_astray(puzzle, pins, solution)), not solution))


def _next_tile(puzzle: Puzzle, pins: Sequence[Pin], plan: Sequence[Pin]) -> Pin:
    """The one with the most neighbours, so that the player can see why it fits."""
    taken = {pin.cell for pin in (*puzzle.grid.pins, *pins)}
    neighbours = Counter(cell for (cell, _), (other, _) in puzzle.facing.items() if other in taken)
    return max((pin for pin in plan if pin.cell not in taken), key=lambda pin: neighbours[pin.cell])
