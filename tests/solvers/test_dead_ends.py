import numpy as np
import pytest

from tileart.generators.maze.grading import solve_maze
from tileart.geometry.lattices import lattice_of
from tileart.model.grid import Grid
from tileart.model.tiling import Difficulty, End
from tileart.runtime.randomness import Rng
from tileart.solvers.carvers import CARVERS
from tileart.solvers.dead_ends import only_route


def test_the_score_of_a_maze_worked_by_hand():
    # The route is the top row. One wrong turn goes down and then left; the cell below the finish does not count.
    sides = np.array([[2, 14, 12], [2, 9, 1]], dtype=np.uint8)
    assert solve_maze(
        sides, lattice_of("square", sides.shape), End((0, 0), None), End((0, 2), None)
    ).difficulty == Difficulty(0.7, 3, 1, 1, 2)


@pytest.mark.parametrize("sides", [[[6, 12], [3, 9]], [[2, 8], [2, 8]]])
def test_a_loop_or_a_gap_is_left_to_the_flood(sides):
    assert only_route(np.array(sides, dtype=np.uint8), lattice_of("square", (2, 2)), 0, 3) is None


@pytest.mark.parametrize("algorithm", CARVERS)
def test_filling_dead_ends_and_flooding_grade_a_tree_alike(monkeypatch, algorithm):
    rng = Rng(3)
    sides = CARVERS[algorithm](Grid(np.ones((9, 11), dtype=bool)), rng)
    pairs = [[End((rng.below(9), rng.below(11)), None) for _ in range(2)] for _ in range(10)]
    filled = [solve_maze(sides, lattice_of("square", sides.shape), *ends) for ends in pairs]
    monkeypatch.setattr("tileart.generators.maze.grading.only_route", lambda *_: None)
    for quick, ends in zip(filled, pairs, strict=True):
        flooded = solve_maze(sides, lattice_of("square", sides.shape), *ends)
        assert (quick.difficulty, quick.solution.tolist()) == (flooded.difficulty, flooded.solution.tolist())
