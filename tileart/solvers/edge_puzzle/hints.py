"""Choosing the tiles to show so that only one solution is left.

Start with every tile shown, and take them away in a random order. Each stays away only if a short search proves that
the others still force it. So the puzzle is surely unique, though it may have a hint more than it needs.
"""

from collections.abc import Collection

from tileart.geometry.arrays import Ints
from tileart.runtime.randomness import Rng
from tileart.solvers.edge_puzzle.backtrack import EXHAUSTED, Backtracker, Effort, most_constrained_order
from tileart.solvers.edge_puzzle.board import PuzzleBoard

_STEPS_A_PROOF = 300_000


def choose_hints(board: PuzzleBoard, solution: Ints, shown: Collection[int], rng: Rng, effort: Effort) -> set[int]:
    """Cells whose tiles leave this solution as the only one. They include those that are `shown` anyway."""
    given = dict(enumerate(solution.tolist()))
    for cell in rng.order(board.size).tolist():
        if cell not in shown:
            pose = given.pop(cell)
            # The solution was the only one with this tile shown, so any other must differ here.
            rival = board.with_fixed_poses(given)
            rival.allowed[cell, pose] = False
            if Backtracker(most_constrained_order(rival)).run(effort, _STEPS_A_PROOF) != EXHAUSTED:
                given[cell] = pose
    return set(given)
