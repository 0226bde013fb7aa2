"""Every solution, by always covering the first empty cell. The search stops and resumes, so it can be interrupted."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, kernel
from tileart.solvers.bit_sets import WORD
from tileart.solvers.cover.bitboard import (
    Board,
    Tables,
    empty_board,
    first_empty,
    list_fitting,
    shift,
)
from tileart.solvers.cover.problem import Problem, Solution
from tileart.solvers.cover.step_budget import StepBudget
from tileart.solvers.cover.symmetry import openings

_PAUSED, _FOUND, _DONE = range(3)


class Stack(NamedTuple):
    """For each piece on the board: its anchor, its shape, and the shapes not yet tried there."""

    cells: Buffer
    shapes: Buffer
    untried: Buffer
    depth: Buffer


def empty_stack(problem: Problem, tables: Tables) -> Stack:
    most = int(problem.free.sum() // problem.sizes.min()) + 2
    return Stack(*(np.zeros(length, dtype=np.int64) for length in (most, most, most * tables.words, 1)))


def on_stack(tables: Tables, stack: Stack, depth: int) -> Solution:
    return tuple((stack.cells[:depth] * tables.shapes + stack.shapes[:depth]).tolist())


def explore(problem: Problem, tables: Tables, moves: Ints, budget: StepBudget) -> Iterator[Solution | None]:
    """At least one solution from each family of mirror images, with a None at each pause."""
    board, stack = empty_board(problem), empty_stack(problem, tables)
    for opening, _ in openings(problem, moves) or [(-1, 1)]:
        if base := int(opening >= 0):
            stack.cells[0], stack.shapes[0] = divmod(opening, tables.shapes)
            shift(tables, board, int(stack.cells[0]), int(stack.shapes[0]), 1)
        stack.depth[0], outcome = -1, _PAUSED
        while outcome != _DONE:
            outcome = budget.run(_search, tables, board, stack, base)
            yield on_stack(tables, stack, stack.depth[0] + 1) if outcome == _FOUND else None
        if base:
            shift(tables, board, int(stack.cells[0]), int(stack.shapes[0]), -1)


@kernel
def _search(tables: Tables, board: Board, stack: Stack, base: int, steps: int) -> int:
    depth, words = stack.depth[0], tables.words
    if depth < 0:
        depth = base
        stack.cells[depth] = first_empty(tables, board, 0)
        if stack.cells[depth] >= tables.end:  # the opening piece covers the region by itself
            stack.depth[0] = 0
            return _FOUND
        list_fitting(tables, board, stack.cells[depth], stack.untried, depth * words)
    while steps and depth >= base:
        word = 0
        while word < words and not stack.untried[depth * words + word]:
            word += 1
        if word == words:
            depth -= 1
            if depth >= base:
                shift(tables, board, stack.cells[depth], stack.shapes[depth], -1)
            continue
        untried, cell = stack.untried[depth * words + word], stack.cells[depth]
        stack.untried[depth * words + word] = untried & (untried - 1)
        shape = stack.shapes[depth] = word * WORD + lowest_bit(untried)
        if tables.costs[tables.kind_of[shape]] > board.slack[0]:
            continue
        steps -= 1
        shift(tables, board, cell, shape, 1)
        ahead = first_empty(tables, board, cell)
        if ahead < tables.end and list_fitting(tables, board, ahead, stack.untried, (depth + 1) * words):
            depth += 1
            stack.cells[depth] = ahead
            continue
        shift(tables, board, cell, shape, -1)
        if ahead >= tables.end:
            stack.depth[0] = depth
            return _FOUND
    stack.depth[0] = depth
    return _PAUSED if depth >= base else _DONE
