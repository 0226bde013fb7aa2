"""A hint: one more tile that leads to a solution, or else a tile to take back."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from tileart.generators.edge_puzzle import complete
from tileart.geometry.arrays import cells_of
from tileart.geometry.lattices.regular import STEPS
from tileart.model.grid import Pin
from tileart.runtime.errors import CheckFailed, GaveUp, Impossible
from tileart.runtime.feedback import Deadline
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.play.position import Laid, Position, Puzzle, breaks, confirm, mismatches, puzzle_for

# All in seconds.
_FIRST_SEARCH = 2.5
_EMPTY_BOARD = 20.0
"""It is known to have a solution, and there is nothing to take back, so giving up early would help nobody."""
_ONE_TRY = 0.25
_ALL_TRIES = 1.0


class Asking(Position):
    plan: Laid = ()
    """The solution behind the last hint. A player who follows the hints then never waits for another search."""


def hint(workspace: Workspace, asking: Asking) -> Json:
    """`kind` is `lay`, `solved`, or why to take a tile back: `fault`, `dead end` (proved) or `unsure` (out of time)."""
    puzzle = puzzle_for(asking)
    pins, plan = puzzle.pins(asking.laid), _if_solution(puzzle, puzzle.pins(asking.plan))
    faults = Counter(cell for pair in mismatches(puzzle, pins) for cell in pair)
    faults.update(cell for cell, _ in breaks(puzzle, pins) * 4)  # no neighbour can mend a broken line
    if faults:
        worst = max(reversed(pins), key=lambda pin: faults[pin.cell])
        return {"kind": "fault", "cell": puzzle.number(worst.cell), "plan": _as_data(puzzle, plan)}
    if len(pins) == puzzle.size**2:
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
                "cell": puzzle.number(astray[0 if plan else -1].cell),
                "enough": bool(plan) and len(astray) == 1,
                "plan": _as_data(puzzle, plan),
            }
    cell, tile, turns = _as_data(puzzle, [_next_tile(pins, plan)])[0]
    return {"kind": "lay", "cell": cell, "tile": tile, "turns": turns, "plan": _as_data(puzzle, plan)}


def _solve(puzzle: Puzzle, pins: Sequence[Pin], seed: int, seconds: float) -> list[Pin]:
    tiling = complete(puzzle.tileset, puzzle.grid(pins), puzzle.challenges, seed, Deadline(seconds))
    return [Pin(cell, int(tiling.tiles[cell]), int(tiling.turns[cell])) for cell in cells_of(tiling.inside)]


def _if_solution(puzzle: Puzzle, plan: list[Pin]) -> list[Pin]:
    if len(plan) == puzzle.size**2:
        with suppress(CheckFailed):
            confirm(puzzle, plan)
            return plan
    return []


def _astray(puzzle: Puzzle, pins: Sequence[Pin], plan: Sequence[Pin]) -> list[Pin]:
    """Edges are compared, since some tiles look the same after half a turn."""
    planned = {pin.cell: puzzle.edges(pin) for pin in plan}
    return [pin for pin in pins if planned.get(pin.cell) != puzzle.edges(pin)]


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


def _next_tile(pins: Sequence[Pin], plan: Sequence[Pin]) -> Pin:
    """The one with the most neighbours, so that the player can see why it fits."""
    taken = {pin.cell for pin in pins}
    free = (pin for pin in plan if pin.cell not in taken)
    return max(free, key=lambda pin: sum((pin.cell[0] + down, pin.cell[1] + right) in taken for down, right in STEPS))


def _as_data(puzzle: Puzzle, pins: Sequence[Pin]) -> list[list[int]]:
    return [[puzzle.number(pin.cell), pin.tile, pin.turns or 0] for pin in pins]
