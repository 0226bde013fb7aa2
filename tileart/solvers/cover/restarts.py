"""A first solution, by backtracking with random restarts.

One long search can spend an age under a bad early move. So this makes many short *runs*, each from the empty board and
with the shapes in a new order of priority.

The runs learn from each other. Kinds that were still in hand when a run got furthest gain *awkwardness*, which raises
their priority. So the awkward pieces go in while there is room, and the obliging ones are kept for the end.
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
from tileart.solvers.cover.exhaustive import PieceStack, empty_stack, placements_on
from tileart.solvers.cover.problem import SPARE, PackingProblem, Solution
from tileart.solvers.cover.step_budget import StepBudget

LOWEST_PRIORITY = -(1 << 40)
"""The priority of leaving a cell empty."""

_PAUSED = -1
_EXHAUSTED = -2
_STEPS_PER_RUN = 1000
_AWKWARDNESS_OF_A_LEFTOVER = 64
_RUNS_REMEMBERED = 64
"""Each run forgets one part in so many of a kind's awkwardness."""
_PRIORITY_NOISE = 128

# The entries of `_RestartState.run`:
_STEPS_LEFT, _DEEPEST = range(2)


class _RestartState(NamedTuple):
    """What the search keeps between slices, besides the board and the stack."""

    random: Buffer
    awkwardness: Buffer
    """For each kind."""
    leftovers: Buffer
    """For each kind, how many were in hand when this run was at its deepest."""
    priority: Buffer
    """For each shape, in this run."""
    run: Buffer


def search_with_restarts(
    problem: PackingProblem, tables: ShapeTables, rng: Rng, budget: StepBudget
) -> Iterator[Solution | None]:
    """Yield solutions, which may repeat, and a None at each pause. It ends only if it proves that there are none."""
    board = empty_board(problem)
    stack = empty_stack(problem, tables)
    state = _RestartState(
        random=rng.for_kernel(),
        awkwardness=np.array([LOWEST_PRIORITY if kind is SPARE else 0 for kind in problem.kinds], dtype=np.int64),
        leftovers=np.zeros(len(problem.kinds), dtype=np.int64),
        priority=np.zeros(tables.shape_count, dtype=np.int64),
        run=np.zeros(2, dtype=np.int64),
    )
    while (outcome := budget.run_slice(_make_runs, tables, board, stack, state)) != _EXHAUSTED:
        yield None if outcome == _PAUSED else placements_on(tables, stack, outcome)


@helper
def take_best(tables: ShapeTables, sets: Buffer, start: int, priority: Buffer) -> int:
    """Take the shape of highest priority out of the set at `start`. The result is -1 if the set is empty."""
    best = -1
    for word in range(tables.words):
        shapes = sets[start + word]
        while shapes:
            shape = word * WORD_BITS + lowest_bit(shapes)
            shapes &= shapes - 1
            if best < 0 or priority[shape] > priority[best]:
                best = shape
    if best >= 0:
        sets[start + best // WORD_BITS] ^= 1 << (best % WORD_BITS)
    return best


@helper
def _restart(tables: ShapeTables, board: Bitboard, stack: PieceStack, state: _RestartState, depth: int) -> None:
    """Clear the board, learn from the last run, and draw the priorities for the next."""
    for piece in range(depth):
        move_piece(tables, board, stack.anchors[piece], stack.shapes[piece], TAKE_UP)
    for kind in range(len(board.stock)):
        is_counted = tables.slack_costs[kind] == 0
        if is_counted:
            forgotten = state.awkwardness[kind] // _RUNS_REMEMBERED
            state.awkwardness[kind] += _AWKWARDNESS_OF_A_LEFTOVER * state.leftovers[kind] - forgotten
    for shape in range(tables.shape_count):
        state.priority[shape] = state.awkwardness[tables.kind_of[shape]] + draw(state.random, _PRIORITY_NOISE)
    state.run[_STEPS_LEFT] = _STEPS_PER_RUN
    state.run[_DEEPEST] = 0
    stack.anchors[0] = first_empty(board, 0)
    list_fitting(tables, board, stack.anchors[0], stack.untried, 0)


@kernel
def _make_runs(tables: ShapeTables, board: Bitboard, stack: PieceStack, state: _RestartState, steps: int) -> int:
    """Search on for at most this many steps. Return the number of pieces in a solution, `_PAUSED` or `_EXHAUSTED`."""
    depth = stack.depth[0]
    while steps:
        if state.run[_STEPS_LEFT] <= 0:
            _restart(tables, board, stack, state, depth)
            depth = 0
        anchor = stack.anchors[depth]
        shape = take_best(tables, stack.untried, depth * tables.words, state.priority)
        if shape < 0:
            if depth == 0:  # a single run has tried everything
                return _EXHAUSTED
            depth -= 1
            move_piece(tables, board, stack.anchors[depth], stack.shapes[depth], TAKE_UP)
            continue
        if tables.slack_costs[tables.kind_of[shape]] > board.slack[0]:
            continue

        steps -= 1
        state.run[_STEPS_LEFT] -= 1
        stack.shapes[depth] = shape
        move_piece(tables, board, anchor, shape, PUT_DOWN)
        next_cell = first_empty(board, anchor)
        if next_cell >= tables.end:
            stack.depth[0] = depth + 1
            state.run[_STEPS_LEFT] = 0  # so that the next call starts a new run
            return int(depth + 1)

        can_go_on = list_fitting(tables, board, next_cell, stack.untried, (depth + 1) * tables.words)
        may_waste = board.slack[0] if tables.spare_shape >= 0 else 0
        if not can_go_on or leaves_pocket(tables, board, anchor, shape, may_waste):
            move_piece(tables, board, anchor, shape, TAKE_UP)
            continue
        depth += 1
        stack.anchors[depth] = next_cell
        if depth > state.run[_DEEPEST]:
            state.run[_DEEPEST] = depth
            for kind in range(len(board.stock)):
                state.leftovers[kind] = board.stock[kind]
    stack.depth[0] = depth
    return _PAUSED
