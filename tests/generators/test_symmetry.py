from dataclasses import replace

import numpy as np
import pytest

import tileart
from tests.support import job_of
from tileart.checker import check
from tileart.runtime.errors import CheckFailed, ConfigError, Impossible

IMAGES = {
    "left-right": [np.fliplr],
    "top-bottom": [np.flipud],
    "both": [np.fliplr, np.flipud],
    "half-turn": [lambda canvas: np.rot90(canvas, 2)],
    "quarter-turn": [np.rot90],
    "all": [np.rot90, np.fliplr],
}
each_symmetry = pytest.mark.parametrize("symmetry", IMAGES)


def made(symmetry, tileset="wang16", size=8, connected=False, seed=1, **grid):
    generator = {"method": "random", "symmetry": symmetry, "connected": connected}
    grid = {"columns": size, "rows": size, **grid}
    return tileart.generate(job_of(seed=seed, tileset=tileset, grid=grid, generator=generator))


def paths_are_symmetric(tiling, symmetry):
    canvas = np.zeros((3 * tiling.rows, 3 * tiling.columns), dtype=int)
    for side, (row, column) in enumerate([(0, 1), (1, 2), (2, 1), (1, 0)]):
        canvas[row::3, column::3] = tiling.path_sides >> side & 1
    return canvas.any() and all((image(canvas) == canvas).all() for image in IMAGES[symmetry])


@pytest.mark.slow
@each_symmetry
@pytest.mark.parametrize("border", ["open", "closed", "wrap"])
def test_every_border_and_size(symmetry, border):
    for tileset, size in [("wang16", 9), ("reduced10", 8), ("labyrinth6", 10), ("vine4", 8)]:
        assert paths_are_symmetric(made(symmetry, tileset, size, border=border), symmetry)
    assert made(symmetry, "segment70", 5, border=border).symmetry == symmetry


@each_symmetry
@pytest.mark.parametrize(("tileset", "size"), [("wang16", 11), ("reduced10", 12), ("vine4", 10)])
def test_connected(symmetry, tileset, size):
    tiling = made(symmetry, tileset, size, connected=True, border="closed")
    assert "connected" in tiling.claims
    assert paths_are_symmetric(tiling, symmetry)


def test_a_pin_has_images_and_weights_count():
    tiling = made("quarter-turn", {"name": "wang16", "weights": {15: 40}}, 12, pins=[{"cell": [9, 1], "tile": 1}])
    assert [tiling.ids[row][column] for row, column in [(9, 1), (1, 2), (2, 10), (10, 9)]] == ["1", "2", "4", "8"]
    assert (tiling.path_sides == 15).mean() > 0.4


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"rows": 6}, ConfigError, "square"),
        ({"tileset": "minimal4"}, ConfigError, "no tile in use"),
        ({"size": 2, "mask": "##\n#."}, ConfigError, "mask"),
        ({"pins": [{"cell": [0, 0], "tile": 3}, {"cell": [7, 7], "tile": 3}]}, Impossible, "pin"),
        ({"tileset": "reduced10", "size": 7}, Impossible, "its own image"),
        ({"tileset": "labyrinth6", "size": 20, "connected": True, "border": "closed"}, Impossible, "odd number"),
    ],
)
def test_what_is_not_symmetric_is_named(settings, error, words):
    with pytest.raises(error, match=words):
        made("quarter-turn", **settings)


def test_a_grid_of_no_given_size_is_square():
    tiling = tileart.generate(job_of(generator={"symmetry": "quarter-turn"}))
    assert tiling.rows == tiling.columns


@each_symmetry
def test_the_checker_refuses_a_false_claim(symmetry):
    other = made({"half-turn": "left-right", "all": "quarter-turn"}.get(symmetry, "half-turn"), "segment70")
    with pytest.raises(CheckFailed, match="symmetry"):
        check(replace(other, symmetry=symmetry))


@pytest.mark.parametrize("symmetry", ["left-right", "both", "half-turn", "quarter-turn"])
def test_one_loop_through_every_cell(symmetry):
    assert paths_are_symmetric(made(symmetry, "labyrinth6", 22, connected=True, border="closed"), symmetry)
