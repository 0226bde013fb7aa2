"""A first solution, by short random searches. Each run tries first the pieces that the last ones had left over, so
the awkward pieces go in while there is room and the obliging ones are kept for the end.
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
from tileart.solvers.cover.exhaustive import Stack, empty_stack, on_stack
from tileart.solvers.cover.problem import SPARE, Problem, Solution
from tileart.solvers.cover.step_budget import StepBudget

_PAUSED, _EXHAUSTED = -1, -2
STEPS_PER_RUN = 1000
LAST = -(1 << 40)
"""The priority of leaving a cell empty."""


class Memory(NamedTuple):
    random: Buffer
    awkwardness: Buffer
    """For each kind."""
    leftovers: Buffer
    """For each kind, how many were in hand when this run was at its deepest."""
    priority: Buffer
    """For each shape, in this run."""
    progress: Buffer
    """The steps left in this run, and its greatest depth."""


def restart(problem: Problem, tables: Tables, rng: Rng, budget: StepBudget) -> Iterator[Solution | None]:
    """Solutions, which may repeat, with a None at each pause. It ends only if it proves that there are none."""
    board, stack, kinds = empty_board(problem), empty_stack(problem, tables), len(problem.kinds)
    awkwardness = np.array([LAST * (kind is SPARE) for kind in problem.kinds], dtype=np.int64)
    memory = Memory(rng.for_kernel(), awkwardness, *(np.zeros(n, dtype=np.int64) for n in (kinds, tables.shapes, 2)))
    while (outcome := budget.run(_hunt, tables, board, stack, memory)) != _EXHAUSTED:
        yield None if outcome == _PAUSED else on_stack(tables, stack, outcome)


@helper
def take_best(tables: Tables, untried: Buffer, at: int, priority: Buffer) -> int:
    """Take the shape of highest priority out of a set. The result is -1 if the set is empty."""
    best = -1
    for word in range(tables.words):
        shapes = untried[at + word]
        while shapes:
            shape = word * WORD + lowest_bit(shapes)
            shapes &= shapes - 1
            if best < 0 or priority[shape] > priority[best]:
                best = shape
    if best >= 0:
        untried[at + best // WORD] ^= 1 << best % WORD
    return best


@helper
def _restart(tables: Tables, board: Board, stack: Stack, memory: Memory, depth: int) -> None:
    for piece in range(depth):
        shift(tables, board, stack.cells[piece], stack.shapes[piece], -1)
    for kind in range(len(board.left)):
        if not tables.costs[kind]:
            memory.awkwardness[kind] += 64 * memory.leftovers[kind] - memory.awkwardness[kind] // 64
    for shape in range(tables.shapes):
        memory.priority[shape] = memory.awkwardness[tables.kind_of[shape]] + draw(memory.random, 128)
    memory.progress[0], memory.progress[1] = STEPS_PER_RUN, 0
    stack.cells[0] = first_empty(tables, board, 0)
    list_fitting(tables, board, stack.cells[0], stack.untried, 0)


@kernel
def _hunt(tables: Tables, board: Board, stack: Stack, memory: Memory, steps: int) -> int:
    """The number of pieces in a solution, or why it stopped without one."""
    depth = stack.depth[0]
    while steps:
        if memory.progress[0] <= 0:
            _restart(tables, board, stack, memory, depth)
            depth = 0
        cell, shape = stack.cells[depth], take_best(tables, stack.untried, depth * tables.words, memory.priority)
        if shape < 0:
            if not depth:
                return _EXHAUSTED
            depth -= 1
            shift(tables, board, stack.cells[depth], stack.shapes[depth], -1)
            continue
        if tables.costs[tables.kind_of[shape]] > board.slack[0]:
            continue
        steps -= 1
        memory.progress[0] -= 1
        stack.shapes[depth] = shape
        shift(tables, board, cell, shape, 1)
        ahead = first_empty(tables, board, cell)
        if ahead >= tables.end:
            stack.depth[0], memory.progress[0] = depth + 1, 0
            return int(depth + 1)
        fitting = list_fitting(tables, board, ahead, stack.untried, (depth + 1) * tables.words)
        if not fitting or leaves_pocket(tables, board, cell, shape, board.slack[0] * (tables.spare >= 0)):
            shift(tables, board, cell, shape, -1)
            continue
        depth += 1
        stack.cells[depth] = ahead
        if depth > memory.progress[1]:
            memory.progress[1] = depth
            for kind in range(len(board.left)):
                memory.leftovers[kind] = board.left[kind]
    stack.depth[0] = depth
    return _PAUSED
