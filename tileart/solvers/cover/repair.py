"""Large packings, by greedy filling with local repair.

On a wide region, the piece that makes a cell impossible may have been laid a whole line ago, and backtracking would try
every arrangement of the pieces since. So this search keeps no stack. It covers the first empty cell with the best shape
that fits. Where none does, it takes up the pieces round about, and goes on. The longer it is stuck, the further it may
clear. It can never prove that there is no solution.

Each kind has a *quota*, the number that there should be in the end. The best shape is that of the kind which is
furthest behind, for the area covered so far. This spreads every kind evenly over the region.

With only counted pieces, the last few must fit exactly. If that keeps failing, the search starts again, and lays
earlier the kinds that were left in hand.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.bit_sets import WORD_BITS
from tileart.solvers.cover.bitboard import (
    PUT_DOWN,
    TAKE_UP,
    Bitboard,
    ShapeTables,
    empty_board,
    first_empty,
    leaves_pocket,
    list_fitting,
    move_piece,
)
from tileart.solvers.cover.problem import SPARE, PackingProblem, Solution
from tileart.solvers.cover.restarts import LOWEST_PRIORITY, take_best
from tileart.solvers.cover.step_budget import StepBudget

_PAUSED, _FOUND, _STUCK = range(3)

_ONE_PIECE = 1024
"""Quotas and priorities are fixed-point numbers, in which this stands for one piece."""
_MOST_PIECES_BEHIND = 8
_HEAD_START_PARTS = 16
"""A counted kind is kept ahead by one part in so many of its quota."""
_ATTEMPTS_REMEMBERED = 16
"""Each new start forgets one part in so many of a kind's awkwardness."""
_MOST_AWKWARDNESS_A_FAILURE = 4
_LEAST_NOISE = 2
"""In pieces, the range of the random part of a priority."""
_FAILURES_FOR_MORE_NOISE = 4
_ODDS_OF_CLEARING_FURTHER = 3
_FAILURES_BEFORE_WASTE = 64
_FAILURES_BEFORE_RESTART = 1000
_ENDGAME_CELLS = 200

# The entries of `_RepairState.progress`:
_FULL_UP_TO = 0
"""No cell below this one is empty."""
_COVERED = 1
_MOST_COVERED = 2
_FAILURES = 3
"""How often nothing has fitted since `_MOST_COVERED` last rose."""


class _RepairState(NamedTuple):
    """What the search keeps between slices, besides the board."""

    area: int
    all_counted: int
    """1 if no real piece is unlimited, and otherwise 0."""
    random: Buffer
    placement_at: Buffer
    """For each cell, the placement that covers it, or -1."""
    quotas: Buffer
    """For each kind, how many there should be in the end, times `_ONE_PIECE`. Spare cells have none."""
    awkwardness: Buffer
    """For each kind, how often it has lately been in hand when nothing fitted. Such pieces should go in early."""
    shapes_of_kind: Buffer
    """For each kind, how many shapes it has."""
    kinds_laid: Buffer
    """For each kind, how many are on the board."""
    shapes_laid: Buffer
    """For each shape, how many are on the board."""
    priority: Buffer
    """For each shape in `fitting`."""
    fitting: Buffer
    """The set of shapes that are yet to be tried at the cell in hand."""
    progress: Buffer


def search_with_repair(
    problem: PackingProblem, tables: ShapeTables, rng: Rng, budget: StepBudget
) -> Iterator[Solution | None]:
    """Yield solutions, and a None at each pause, for ever."""
    kind_count = len(problem.kinds)
    # The unlimited kinds share the slack, in equal numbers.
    area_of_one_each = sum(len(kind.cells) for kind in problem.kinds if kind.count is None and kind is not SPARE)
    unlimited_quota = max(problem.slack * _ONE_PIECE // max(area_of_one_each, 1), 1)
    quotas = np.zeros(kind_count, dtype=np.int64)
    for index, kind in enumerate(problem.kinds):
        if kind is not SPARE:
            quotas[index] = kind.count * _ONE_PIECE if kind.count else unlimited_quota

    awkwardness = np.zeros(kind_count, dtype=np.int64)
    while True:
        board = empty_board(problem)
        state = _RepairState(
            area=problem.area,
            all_counted=int(area_of_one_each == 0),
            random=rng.for_kernel(),
            placement_at=np.full(len(problem.in_region), -1, dtype=np.int64),
            quotas=quotas,
            awkwardness=awkwardness,
            shapes_of_kind=np.bincount(problem.kind_of, minlength=kind_count),
            kinds_laid=np.zeros(kind_count, dtype=np.int64),
            shapes_laid=np.zeros(tables.shape_count, dtype=np.int64),
            priority=np.zeros(tables.shape_count, dtype=np.int64),
            fitting=np.zeros(tables.words, dtype=np.int64),
            progress=np.zeros(_FAILURES + 1, dtype=np.int64),
        )
        while (outcome := budget.run_slice(_fill_and_repair, tables, board, state)) == _PAUSED:
            yield None
        awkwardness -= awkwardness // _ATTEMPTS_REMEMBERED
        if outcome == _FOUND:
            yield tuple(np.unique(state.placement_at[state.placement_at >= 0]).tolist())
        else:
            yield None


@kernel
def _fill_and_repair(tables: ShapeTables, board: Bitboard, state: _RepairState, steps: int) -> int:
    """Search on for at most this many steps, and say why it stopped."""
    progress = state.progress
    for _ in range(steps):
        cell = first_empty(board, progress[_FULL_UP_TO])
        progress[_FULL_UP_TO] = cell
        if cell >= tables.end:
            return _FOUND

        shape = _lay_best_shape(tables, board, state, cell)
        if shape >= 0:
            _record(tables, state, cell, shape, PUT_DOWN)
            if progress[_COVERED] > progress[_MOST_COVERED]:
                progress[_MOST_COVERED] = progress[_COVERED]
                progress[_FAILURES] = 0
            continue

        progress[_FAILURES] += 1
        area_in_hand = state.area - progress[_COVERED] - board.slack[0]
        if state.all_counted and area_in_hand < _ENDGAME_CELLS:
            for kind in range(len(board.stock)):
                state.awkwardness[kind] += min(board.stock[kind], _MOST_AWKWARDNESS_A_FAILURE)
            if progress[_FAILURES] > _FAILURES_BEFORE_RESTART:
                return _STUCK
        _clear_around(tables, board, state, cell)
    return _PAUSED


@helper
def _lay_best_shape(tables: ShapeTables, board: Bitboard, state: _RepairState, cell: int) -> int:
    """Put down the best shape that fits at this cell and leaves no pocket, and return it, or -1 if there is none."""
    list_fitting(tables, board, cell, state.fitting, 0)
    _set_priorities(tables, state)

    # Cells are left empty only as a last resort, or once nothing but spare cells is left to place.
    is_stuck = state.progress[_FAILURES] > _FAILURES_BEFORE_WASTE
    is_hand_empty = state.all_counted == 1 and state.area - state.progress[_COVERED] == board.slack[0]
    may_waste = board.slack[0] if tables.spare_shape >= 0 and (is_stuck or is_hand_empty) else 0

    while True:
        shape = take_best(tables, state.fitting, 0, state.priority)
        if shape < 0:
            return shape
        is_spare = shape == tables.spare_shape
        slack_allowed = may_waste if is_spare else board.slack[0]
        if tables.slack_costs[tables.kind_of[shape]] <= slack_allowed:
            move_piece(tables, board, cell, shape, PUT_DOWN)
            may_still_waste = may_waste - 1 if is_spare else may_waste
            if not leaves_pocket(tables, board, cell, shape, may_still_waste):
                return shape
            move_piece(tables, board, cell, shape, TAKE_UP)


@helper
def _set_priorities(tables: ShapeTables, state: _RepairState) -> None:
    """Give each fitting shape a priority: how far it and its kind are behind their quotas, plus some noise."""
    # The longer it has been stuck, the more that chance counts against the even mix.
    extra_noise = min(state.progress[_FAILURES] // _FAILURES_FOR_MORE_NOISE, 2 * _MOST_PIECES_BEHIND)
    noise = _ONE_PIECE * (_LEAST_NOISE + extra_noise)
    for word in range(tables.words):
        shapes = state.fitting[word]
        while shapes:
            shape = word * WORD_BITS + lowest_bit(shapes)
            shapes &= shapes - 1
            kind = tables.kind_of[shape]
            quota = state.quotas[kind]
            if quota == 0:
                state.priority[shape] = LOWEST_PRIORITY
                continue

            laid = _ONE_PIECE * state.kinds_laid[kind]
            kind_behind = quota * state.progress[_COVERED] // state.area - laid
            is_unlimited = tables.slack_costs[kind] > 0
            if is_unlimited:
                kind_behind = _clamp_lag(kind_behind)
            else:  # pieces that must go in are kept ahead of those that need not
                kind_behind += state.awkwardness[kind] + quota // _HEAD_START_PARTS
            # The same among a kind's shapes, or the pieces would all lie along the way that the filling runs.
            shape_behind = _clamp_lag(laid // state.shapes_of_kind[kind] - _ONE_PIECE * state.shapes_laid[shape])
            state.priority[shape] = kind_behind + shape_behind // 2 + draw(state.random, noise)


@helper
def _clamp_lag(behind: int) -> int:
    """Limit how far behind or ahead something counts as, so that noise can still outweigh it."""
    limit = _MOST_PIECES_BEHIND * _ONE_PIECE
    return max(min(behind, limit), -limit)


@helper
def _clear_around(tables: ShapeTables, board: Bitboard, state: _RepairState, cell: int) -> None:
    """Take up every piece that has a cell within a square round this one."""
    # The square is usually small. Each further ring is less likely, and is allowed after four times the failures.
    reach = 1
    while 1 << (2 * reach) < state.progress[_FAILURES] and draw(state.random, _ODDS_OF_CLEARING_FURTHER) == 0:
        reach += 1
    column = cell % tables.row_step
    leftmost = max(-reach, -column)
    rightmost = min(reach, tables.row_step - 1 - column)
    for down in range(-reach, reach + 1):
        for right in range(leftmost, rightmost + 1):
            nearby = cell + down * tables.row_step + right * tables.column_step
            if 0 <= nearby < tables.end and state.placement_at[nearby] >= 0:
                anchor, shape = divmod(state.placement_at[nearby], tables.shape_count)
                move_piece(tables, board, anchor, shape, TAKE_UP)
                _record(tables, state, anchor, shape, TAKE_UP)


@helper
def _record(tables: ShapeTables, state: _RepairState, anchor: int, shape: int, change: int) -> None:
    """Bring the state up to date with a piece that was put down or taken up."""
    kind = tables.kind_of[shape]
    placement = anchor * tables.shape_count + shape if change == PUT_DOWN else -1
    for part in range(tables.sizes[kind]):
        state.placement_at[anchor + tables.offsets[shape * tables.largest + part]] = placement
    state.kinds_laid[kind] += change
    state.shapes_laid[shape] += change
    state.progress[_FULL_UP_TO] = min(state.progress[_FULL_UP_TO], anchor)
    state.progress[_COVERED] += change * tables.sizes[kind]
