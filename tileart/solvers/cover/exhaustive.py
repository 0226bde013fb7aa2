"""Every solution, by plain backtracking.

Some piece must cover the first empty cell, and that cell must be its anchor, since all lower cells are full. So the
search tries each shape that fits there, and goes on to the next empty cell. This meets each solution exactly once.

The stack is kept in arrays, so that the kernel can stop at a solution or at the end of a slice, and resume.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, kernel
from tileart.solvers.bit_sets import WORD_BITS
from tileart.solvers.cover.bitboard import (
    PUT_DOWN,
    TAKE_UP,
    Bitboard,
    ShapeTables,
    empty_board,
    first_empty,
    list_fitting,
    move_piece,
)
from tileart.solvers.cover.problem import PackingProblem, Solution
from tileart.solvers.cover.step_budget import StepBudget
from tileart.solvers.cover.symmetry import openings

_PAUSED, _FOUND, _EXHAUSTED = range(3)
_NOT_STARTED = -1


class PieceStack(NamedTuple):
    """The pieces on the board, in the order in which they were laid."""

    anchors: Buffer
    shapes: Buffer
    untried: Buffer
    """For each depth, the set of shapes that fit at its anchor and have not been tried."""
    depth: Buffer
    """One number: the depth at which the search goes on."""


def empty_stack(problem: PackingProblem, tables: ShapeTables) -> PieceStack:
    """A stack with room for as many pieces as the region could hold."""
    depths = problem.area // int(problem.sizes.min()) + 2
    return PieceStack(
        anchors=np.zeros(depths, dtype=np.int64),
        shapes=np.zeros(depths, dtype=np.int64),
        untried=np.zeros(depths * tables.words, dtype=np.int64),
        depth=np.zeros(1, dtype=np.int64),
    )


def placements_on(tables: ShapeTables, stack: PieceStack, piece_count: int) -> Solution:
    """The placements of the stack's first pieces."""
    placements = stack.anchors[:piece_count] * tables.shape_count + stack.shapes[:piece_count]
    return tuple(placements.tolist())


def search_exhaustively(
    problem: PackingProblem, tables: ShapeTables, placement_images: Ints, budget: StepBudget
) -> Iterator[Solution | None]:
    """Yield at least one solution from each orbit under these symmetries, and a None at each pause."""
    board = empty_board(problem)
    stack = empty_stack(problem, tables)

    def search_above(fixed_pieces: int) -> Iterator[Solution | None]:
        stack.depth[0] = _NOT_STARTED
        outcome = _PAUSED
        while outcome != _EXHAUSTED:
            outcome = budget.run_slice(_backtrack, tables, board, stack, fixed_pieces)
            yield placements_on(tables, stack, stack.depth[0] + 1) if outcome == _FOUND else None

    first_placements = openings(problem, placement_images)
    if not first_placements:
        yield from search_above(fixed_pieces=0)
    for placement in first_placements:
        anchor, shape = divmod(placement, tables.shape_count)
        stack.anchors[0] = anchor
        stack.shapes[0] = shape
        move_piece(tables, board, anchor, shape, PUT_DOWN)
        yield from search_above(fixed_pieces=1)
        move_piece(tables, board, anchor, shape, TAKE_UP)


@kernel
def _backtrack(tables: ShapeTables, board: Bitboard, stack: PieceStack, fixed_pieces: int, steps: int) -> int:
    """Search on for at most this many steps, and say why it stopped. The first `fixed_pieces` are never taken up."""
    words = tables.words
    depth = stack.depth[0]
    if depth == _NOT_STARTED:
        depth = fixed_pieces
        stack.anchors[depth] = first_empty(board, 0)
        if stack.anchors[depth] >= tables.end:  # the opening piece covers the region by itself
            stack.depth[0] = 0
            return _FOUND
        list_fitting(tables, board, stack.anchors[depth], stack.untried, depth * words)

    while steps and depth >= fixed_pieces:
        word = 0
        while word < words and not stack.untried[depth * words + word]:
            word += 1
        if word == words:  # nothing is left to try here, so go back
            depth -= 1
            if depth >= fixed_pieces:
                move_piece(tables, board, stack.anchors[depth], stack.shapes[depth], TAKE_UP)
            continue

        untried = stack.untried[depth * words + word]
        anchor = stack.anchors[depth]
        stack.untried[depth * words + word] = untried & (untried - 1)  # without its lowest bit
        shape = word * WORD_BITS + lowest_bit(untried)
        stack.shapes[depth] = shape
        if tables.slack_costs[tables.kind_of[shape]] > board.slack[0]:
            continue

        steps -= 1
        move_piece(tables, board, anchor, shape, PUT_DOWN)
        next_cell = first_empty(board, anchor)
        is_solved = next_cell >= tables.end
        if not is_solved and list_fitting(tables, board, next_cell, stack.untried, (depth + 1) * words):
            depth += 1
            stack.anchors[depth] = next_cell
            continue
        # A solution is read from the stack, so its last piece too is taken up, ready for the next call.
        move_piece(tables, board, anchor, shape, TAKE_UP)
        if is_solved:
            stack.depth[0] = depth
            return _FOUND
    stack.depth[0] = depth
    return _PAUSED if depth >= fixed_pieces else _EXHAUSTED
