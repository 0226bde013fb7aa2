"""Finding, listing and counting solutions. Budgets count steps and conflicts, so a seed always gives the same one."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.edge_puzzle import formula
from tileart.solvers.edge_puzzle.arguments import refute_by_counting
from tileart.solvers.edge_puzzle.backtrack import EXHAUSTED, FOUND, PAUSED, Effort, Search, route, shortest_route
from tileart.solvers.edge_puzzle.board import Board
from tileart.solvers.edge_puzzle.counts import count_layouts
from tileart.solvers.edge_puzzle.symmetry import canonical, symmetries
from tileart.solvers.sat import Sat

_STEPS_A_CELL = 100
_RESTARTS_A_ROUND = 256
_STEADY_STEPS = 10_000_000
_SAT_SLICES = 2
_REPEATS = 3


def solve(board: Board, rng: Rng, effort: Effort) -> Ints:
    """In turn: short restarts, which find most solutions; one long search and SAT, which can prove there is none."""
    refute_by_counting(board, effort.deadline)
    restarts, steady = _restarts(board, rng, effort), None
    with ExitStack() as stack:
        sat, choices = None, list[dict[int, int]]()
        while True:
            for _, (search, outcome) in zip(range(_RESTARTS_A_ROUND), restarts, strict=False):
                if outcome != PAUSED:
                    return _ending(board, search, outcome)
            steady = steady or Search(shortest_route(board), rng.order(len(board.poses)))
            if (outcome := steady.run(effort, _STEADY_STEPS)) != PAUSED:
                return _ending(board, steady, outcome)
            if not sat and formula.is_small_enough(board):
                sat = stack.enter_context(Sat())
                choices = formula.encode(board, sat, rng, effort.deadline)
            if sat and (solved := sat.solve(effort.deadline, effort.task, _SAT_SLICES)) is not None:
                if not solved:
                    raise _no_solution(board)
                return formula.decode(choices, sat)


def _restarts(board: Board, rng: Rng, effort: Effort) -> Iterator[tuple[Search, int]]:
    """Tiles that earlier runs had left over are the awkward ones, so later runs lay them first."""
    routes, tiles = [route(board, eagerness) for eagerness in (1, 3)], board.poses.tiles
    awkward = np.zeros(len(board.stock), dtype=np.int64)
    for run in count(1):
        urgency = awkward[tiles] + (rng.words(len(tiles)) >> 22)
        ranks = np.argsort(np.argsort(-urgency, kind="stable"))
        search = Search(routes[run % len(routes)], ranks)
        # Now and then a run is much longer, since the length that suits a puzzle is not known.
        yield search, search.run(effort, _STEPS_A_CELL * board.size * min(run & -run, 256))
        left_over = board.stock - np.bincount(tiles[search.furthest], minlength=len(awkward))
        awkward = awkward * 15 // 16 + 512 * left_over // np.maximum(board.stock, 1)


def _ending(board: Board, search: Search, outcome: int) -> Ints:
    if outcome == EXHAUSTED:
        raise _no_solution(board)
    return search.solution


def _no_solution(board: Board) -> Impossible:
    rules = ["tiles may turn" if board.tileset.turning.any() else "tiles do not turn", f"border: {board.grid.border}"]
    rules += [f"challenge: {' and '.join(board.challenges)}"] * bool(board.challenges)
    rules += [f"{len(board.grid.pins)} pinned"] * bool(board.grid.pins)
    return Impossible(
        f"a complete search found no way to lay {board.tileset.name} on this board ({', '.join(rules)})",
        "Relax one of these rules, or change the tiles or the board.",
    )


def count_solutions(board: Board, deadline: Deadline) -> tuple[int, int]:
    """All of them, and those that no symmetry turns into each other."""
    counts = count_layouts(board, deadline)
    if not counts[0]:
        raise _no_solution(board)
    return counts


def distinct_solutions(board: Board, rng: Rng, effort: Effort) -> Iterator[Ints]:
    """Fresh searches give solutions that look unlike each other. Once they repeat, one full pass finds the rest."""
    moves, seen, repeats = symmetries(board, effort.deadline), set(), 0
    while repeats < _REPEATS:
        solution = solve(board, rng, effort)
        if (name := canonical(board, solution, moves)) in seen:
            repeats += 1
        else:
            seen.add(name)
            yield solution
    search = Search(shortest_route(board))
    while search.run(effort) == FOUND:
        if (name := canonical(board, search.solution, moves)) not in seen:
            seen.add(name)
            yield search.solution
