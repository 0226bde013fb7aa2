"""Choosing the tiles to show so that only one solution is left."""

from collections.abc import Collection

from tileart.geometry.arrays import Ints
from tileart.runtime.randomness import Rng
from tileart.solvers.edge_puzzle.backtrack import EXHAUSTED, Effort, Search, route
from tileart.solvers.edge_puzzle.board import Board

_STEPS_A_PROOF = 300_000


def cells_that_settle(board: Board, solution: Ints, shown: Collection[int], rng: Rng, effort: Effort) -> set[int]:
    """Start with every tile shown, and take away each one that is proved to follow from those that are left."""
    given = dict(enumerate(solution.tolist()))
    for cell in rng.order(board.size).tolist():
        if cell not in shown:
            pose = given.pop(cell)
            # The solution was the only one with this tile shown, so any other must differ here.
            rival = board.fixing(given)
            rival.allowed[cell, pose] = False
            if Search(route(rival)).run(effort, _STEPS_A_PROOF) != EXHAUSTED:
                given[cell] = pose
    return set(given)
