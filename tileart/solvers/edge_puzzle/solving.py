"""Finding, listing and counting solutions.

Three searches take turns until one has an answer. Short backtracking runs with restarts find most solutions. One long
run, and SAT, can also prove that there is none. Turns are measured in steps and conflicts, never in seconds, so a seed
always gives the same solution.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count, islice

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.edge_puzzle import formula
from tileart.solvers.edge_puzzle.arguments import refute_by_counting
from tileart.solvers.edge_puzzle.backtrack import (
    EXHAUSTED,
    FOUND,
    PAUSED,
    Backtracker,
    Effort,
    cheapest_order,
    most_constrained_order,
)
from tileart.solvers.edge_puzzle.board import PuzzleBoard
from tileart.solvers.edge_puzzle.counts import count_layouts
from tileart.solvers.edge_puzzle.symmetry import canonical_form, find_symmetries
from tileart.solvers.sat import Sat

_STEPS_A_CELL = 100
_RESTARTS_A_ROUND = 256
_STEADY_STEPS = 10_000_000
_SAT_SLICES = 2
_REPEATS_BEFORE_FULL_PASS = 3
_LONGEST_RUN = 256
"""As a multiple of the shortest."""
_NOISE_BITS = 10
_AWKWARDNESS_OF_A_LEFTOVER = 512
_RUNS_REMEMBERED = 16
"""Each run forgets one part in so many of a tile's awkwardness."""


def solve(board: PuzzleBoard, rng: Rng, effort: Effort) -> Ints:
    """Find a pose for each cell, or raise `Impossible` or `GaveUp`."""
    refute_by_counting(board, effort.deadline)
    restarts = _restarts(board, rng, effort)
    # The other two searches are set up only when their first turn comes.
    steady_search = None
    sat = None
    sat_choices: list[dict[int, int]] = []
    with ExitStack() as cleanup:
        while True:
            for search, outcome in islice(restarts, _RESTARTS_A_ROUND):
                if outcome != PAUSED:
                    return _solution_or_raise(board, search, outcome)

            if steady_search is None:
                steady_search = Backtracker(cheapest_order(board), rng.order(len(board.poses)))
            outcome = steady_search.run(effort, _STEADY_STEPS)
            if outcome != PAUSED:
                return _solution_or_raise(board, steady_search, outcome)

            if sat is None and formula.is_small_enough(board):
                sat = cleanup.enter_context(Sat())
                sat_choices = formula.encode(board, sat, rng, effort.deadline)
            if sat is not None:
                solved = sat.solve(effort.deadline, effort.task, _SAT_SLICES)
                if solved:
                    return formula.decode(sat_choices, sat)
                if solved is False:
                    raise _no_solution(board)


def _restarts(board: PuzzleBoard, rng: Rng, effort: Effort) -> Iterator[tuple[Backtracker, int]]:
    """Make short runs for ever, and yield each with its outcome.

    Tiles that earlier runs had left over are the awkward ones, so later runs try them first.
    """
    orders = [most_constrained_order(board, eagerness) for eagerness in (1, 3)]
    tiles = board.poses.tiles
    awkwardness = np.zeros(len(board.stock), dtype=np.int64)
    for run in count(1):
        noise = rng.words(len(tiles)) >> (32 - _NOISE_BITS)
        priority = awkwardness[tiles] + noise
        ranks = np.argsort(np.argsort(-priority, kind="stable"))
        search = Backtracker(orders[run % len(orders)], ranks)
        # The length that suits a puzzle is not known, so lengths follow the ruler sequence: 1, 2, 1, 4, 1, 2, 1, 8, …
        length = min(run & -run, _LONGEST_RUN)
        yield search, search.run(effort, _STEPS_A_CELL * board.size * length)

        left_over = board.stock - np.bincount(tiles[search.deepest_poses], minlength=len(board.stock))
        awkwardness = awkwardness * (_RUNS_REMEMBERED - 1) // _RUNS_REMEMBERED
        awkwardness += _AWKWARDNESS_OF_A_LEFTOVER * left_over // np.maximum(board.stock, 1)


def _solution_or_raise(board: PuzzleBoard, search: Backtracker, outcome: int) -> Ints:
    if outcome == EXHAUSTED:
        raise _no_solution(board)
    return search.solution


def _no_solution(board: PuzzleBoard) -> Impossible:
    rules = ["tiles may turn" if board.tileset.turning.any() else "tiles do not turn", f"border: {board.grid.border}"]
    if board.challenges:
        rules.append(f"challenge: {' and '.join(board.challenges)}")
    if board.grid.pins:
        rules.append(f"{len(board.grid.pins)} pinned")
    return Impossible(
        f"a complete search found no way to lay {board.tileset.name} on this board ({', '.join(rules)})",
        "Relax one of these rules, or change the tiles or the board.",
    )


def count_solutions(board: PuzzleBoard, deadline: Deadline) -> tuple[int, int]:
    """The number of solutions, and of those that differ by more than a symmetry. It raises if there are none."""
    total, distinct = count_layouts(board, deadline)
    if total == 0:
        raise _no_solution(board)
    return total, distinct


def distinct_solutions(board: PuzzleBoard, rng: Rng, effort: Effort) -> Iterator[Ints]:
    """Yield solutions of which no symmetry turns one into another.

    Fresh searches give solutions that look unlike each other. Once they repeat, one full pass finds the rest.
    """
    symmetries = find_symmetries(board, effort.deadline)
    seen = set()
    repeats = 0
    while repeats < _REPEATS_BEFORE_FULL_PASS:
        solution = solve(board, rng, effort)
        form = canonical_form(board, solution, symmetries)
        if form in seen:
            repeats += 1
        else:
            seen.add(form)
            yield solution

    search = Backtracker(cheapest_order(board))
    while search.run(effort) == FOUND:
        form = canonical_form(board, search.solution, symmetries)
        if form not in seen:
            seen.add(form)
            yield search.solution
