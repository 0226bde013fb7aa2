from dataclasses import replace

import numpy as np
import pytest

from tests.generators.support import is_one_piece, loop_count, make, maze
from tileart.checker import check
from tileart.model.grid import Grid, Pin
from tileart.model.tiling import Difficulty, End, Maze, Tiling
from tileart.runtime.errors import CheckFailed
from tileart.tilesets import built_in

LADDER = [[6, 14, 12], [3, 11, 9]]
PLUS = [[0, 4, 0], [2, 15, 8], [0, 1, 0]]


def wang(ids, border="closed", route=None, claims=(), weave=False):
    tiles = np.array(ids)
    solved = route and Maze(End(route[0], None), End(route[-1], None), np.array(route), Difficulty(0, 0, 0, 0, 0))
    return Tiling(built_in("wang16"), tiles, np.zeros_like(tiles), border, 0, solved, weave, frozenset(claims))


def passes(tiling):
    try:
        check(tiling)
    except CheckFailed:
        return False
    return True


@pytest.mark.parametrize(
    ("tiling", "words"),
    [
        (wang([[2, 0]]), "does not match"),
        (wang([[2]], "wrap"), "does not match"),
        (wang([[2, -1]]), "border is closed"),
        (wang([[16]]), "does not exist"),
        (replace(wang([[0]]), turns=np.array([[1]])), "do not turn"),
        (wang([[2, 8, 2, 8]], claims=["connected"]), "2 pieces"),
        (wang(PLUS, claims=["connected"], weave=True), "2 pieces"),
        (wang(LADDER, claims=["no loops"]), "loop"),
        (wang(LADDER, claims=["no branches"]), "branch"),
        (wang([[6, 12], [1, 1]], route=[(1, 0), (1, 1)]), "crosses a wall"),
        (wang(LADDER, route=[(0, 0), (0, 2)]), "crosses a wall"),
        (wang(LADDER, route=[(0, 0), (1, 0), (1, 1), (0, 1)]), "shortest"),
        (wang([[2, 10, 8]], route=[(0, 0), (0, 1), (0, 2), (0, 1)], claims=["no loops"]), "shortest"),
        (wang([[6, 12], [3, 9]], route=[(0, 0), (1, 0), (1, 1), (0, 1)], claims=["no branches"]), "shortest"),
        (wang(PLUS, route=[(0, 1), (1, 1), (1, 2)], weave=True), "turns on a bridge"),
        (wang(LADDER, route=[(0, 0), (-1, 0), (0, 1)]), "leaves the shape"),
    ],
)
def test_a_broken_result_is_rejected(tiling, words):
    with pytest.raises(CheckFailed, match=words):
        check(tiling)


@pytest.mark.parametrize(
    ("ids", "grid", "words"),
    [
        ([[0, 0]], Grid(np.ones((2, 2), bool), "closed"), "size"),
        ([[0, -1]], Grid(np.ones((1, 2), bool), "closed"), "empty"),
        ([[0, -1]], Grid(np.ones((1, 2), bool), "closed", (Pin((0, 0), 3, None),), traced=True), "pinned"),
    ],
)
def test_a_result_must_suit_its_grid(ids, grid, words):
    with pytest.raises(CheckFailed, match=words):
        check(wang(ids), grid)


def test_an_opening_must_lead_outside():
    tiling = wang([[2, 8]], route=[(0, 0), (0, 1)])
    for side in (0, 1):
        assert not passes(replace(tiling, maze=replace(tiling.maze, start=End((0, 0), side))))


def test_no_change_to_one_tile_of_a_maze_gets_by():
    tiling = maze("wang16", 4, 3)
    for cell in np.ndindex(3, 4):
        for tile in range(16):
            tiles = tiling.tiles.copy()
            tiles[cell] = tile
            assert passes(replace(tiling, tiles=tiles)) == (tile == tiling.tiles[cell])


@pytest.mark.parametrize("border", ["open", "closed", "wrap"])
def test_claims_agree_with_a_flood_fill(border):
    for seed in range(40):
        tiling = replace(make("wang16", "random", 4, 3, seed, border=border), weave=seed % 2 == 0)
        assert passes(replace(tiling, claims=frozenset({"connected"}))) == is_one_piece(tiling)
        if is_one_piece(tiling):
            assert passes(replace(tiling, claims=frozenset({"no loops"}))) == (loop_count(tiling) == 0)
