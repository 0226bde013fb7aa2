"""Large packings. Backtracking would undo a whole line of pieces to reach the one at fault, so this keeps no order:
it fills the first empty cell, and where nothing fits it takes up the pieces round about and goes on.

The kind that is furthest behind its share goes first, which keeps the mix even.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.bit_sets import WORD
from tileart.solvers.cover.bitboard import (
    Board,
    Tables,
    empty_board,
    first_empty,
    leaves_pocket,
    list_fitting,
    shift,
)
from tileart.solvers.cover.problem import SPARE, Problem, Solution
from tileart.solvers.cover.restarts import LAST, take_best
from tileart.solvers.cover.step_budget import StepBudget

_UNIT = 1024
_MOST_BEHIND = 8
_PATIENCE = 64
_ENDGAME = 200
"""Cells."""
_FAILURES_BEFORE_RESTART = 1000
_PAUSED, _FOUND, _STUCK = range(3)


class Flow(NamedTuple):
    area: int
    spare_only: int
    """1 if no real piece is unlimited."""
    random: Buffer
    owner: Buffer
    """For each cell, the placement that covers it, or -1."""
    share: Buffer
    """For each kind, how many there should be in the end, in `_UNIT`s. Spare cells have none."""
    awkwardness: Buffer
    """For each kind, how often it has lately been in hand when nothing fitted. Such pieces should go in early."""
    ways: Buffer
    """For each kind, how many shapes it has."""
    used: Buffer
    used_shapes: Buffer
    priority: Buffer
    fitting: Buffer
    progress: Buffer
    """The first cell that may be empty, the cells covered, the most ever covered, and the failures since then."""


def flow(problem: Problem, tables: Tables, rng: Rng, budget: StepBudget) -> Iterator[Solution | None]:
    """Solutions, with a None at each pause, for ever."""
    free_sizes = sum(len(kind.cells) for kind in problem.kinds if kind.count is None and kind is not SPARE)
    each = problem.slack * _UNIT // max(free_sizes, 1)
    shares = [0 if kind is SPARE else kind.count * _UNIT if kind.count else max(each, 1) for kind in problem.kinds]
    share, awkwardness = np.array(shares, dtype=np.int64), np.zeros(len(shares), dtype=np.int64)
    ways = np.bincount(problem.kind_of, minlength=len(shares))
    while True:
        board, owner = empty_board(problem), np.full(len(problem.free), -1, dtype=np.int64)
        zeros = (
            np.zeros(length, dtype=np.int64) for length in (len(shares), tables.shapes, tables.shapes, tables.words, 4)
        )
        state = Flow(
            int(problem.free.sum()), int(not free_sizes), rng.for_kernel(), owner, share, awkwardness, ways, *zeros
        )
        while (outcome := budget.run(_flow, tables, board, state)) == _PAUSED:
            yield None
        awkwardness -= awkwardness // 16
        yield tuple(np.unique(owner[owner >= 0]).tolist()) if outcome == _FOUND else None


@helper
def _record(tables: Tables, state: Flow, placement: int, change: int) -> None:
    cell, shape = placement // tables.shapes, placement % tables.shapes
    kind, most = tables.kind_of[shape], len(tables.offsets) // tables.shapes
    for part in range(tables.sizes[kind]):
        state.owner[cell + tables.offsets[shape * most + part]] = placement if change > 0 else -1
    state.used[kind] += change
    state.used_shapes[shape] += change
    state.progress[0] = min(state.progress[0], cell)
    state.progress[1] += change * tables.sizes[kind]


@helper
def _rank(tables: Tables, state: Flow) -> None:
    # The longer it has been stuck, the more that chance counts against the even mix.
    noise = _UNIT * (2 + min(state.progress[3] // 4, 2 * _MOST_BEHIND))
    for word in range(tables.words):
        shapes = state.fitting[word]
        while shapes:
            shape = word * WORD + lowest_bit(shapes)
            shapes &= shapes - 1
            kind = tables.kind_of[shape]
            behind = state.share[kind] * state.progress[1] // state.area - _UNIT * state.used[kind]
            if tables.costs[kind]:
                behind = max(min(behind, _MOST_BEHIND * _UNIT), -_MOST_BEHIND * _UNIT)
            else:  # pieces that must go in are kept ahead of those that need not
                behind += state.awkwardness[kind] + state.share[kind] // 16
            # The same among a kind's shapes, or the pieces would all lie along the way that the filling runs.
            turned_behind = _UNIT * state.used[kind] // state.ways[kind] - _UNIT * state.used_shapes[shape]
            behind += max(min(turned_behind, _MOST_BEHIND * _UNIT), -_MOST_BEHIND * _UNIT) // 2
            state.priority[shape] = behind + draw(state.random, noise) if state.share[kind] else LAST


@helper
def _clear_around(tables: Tables, board: Board, state: Flow, cell: int) -> None:
    reach = 1
    while 1 << 2 * reach < state.progress[3] and draw(state.random, 3) == 0:
        reach += 1
    for down in range(-reach, reach + 1):
        for right in range(max(-reach, -(cell % tables.stride)), min(reach + 1, tables.stride - cell % tables.stride)):
            other = cell + down * tables.stride + right * tables.across
            placement = state.owner[other] if 0 <= other < tables.end else -1
            if placement >= 0:
                shift(tables, board, placement // tables.shapes, placement % tables.shapes, -1)
                _record(tables, state, placement, -1)


@kernel
def _flow(tables: Tables, board: Board, state: Flow, steps: int) -> int:
    for _ in range(steps):
        cell = state.progress[0] = first_empty(tables, board, state.progress[0])
        if cell >= tables.end:
            return _FOUND
        list_fitting(tables, board, cell, state.fitting, 0)
        _rank(tables, state)
        shape = take_best(tables, state.fitting, 0, state.priority)
        # Cells are left empty only as a last resort, or once nothing but spare cells is left to place.
        wasteful = state.progress[3] > _PATIENCE or state.area - state.progress[1] == state.spare_only * board.slack[0]
        waste = board.slack[0] * (tables.spare >= 0 and wasteful)
        while shape >= 0:
            if tables.costs[tables.kind_of[shape]] <= (waste if shape == tables.spare else board.slack[0]):
                shift(tables, board, cell, shape, 1)
                if not leaves_pocket(tables, board, cell, shape, waste - (shape == tables.spare)):
                    break
                shift(tables, board, cell, shape, -1)
            shape = take_best(tables, state.fitting, 0, state.priority)
        if shape < 0:
            state.progress[3] += 1
            if state.area - state.progress[1] - board.slack[0] < _ENDGAME and state.spare_only:
                for kind in range(len(board.left)):
                    state.awkwardness[kind] += min(board.left[kind], 4)
                if state.progress[3] > _FAILURES_BEFORE_RESTART:
                    return _STUCK
            _clear_around(tables, board, state, cell)
            continue
        _record(tables, state, cell * tables.shapes + shape, 1)
        if state.progress[1] > state.progress[2]:
            state.progress[2], state.progress[3] = state.progress[1], 0
    return _PAUSED
