"""A random fill is an even, weighted mix, whichever stage finishes it."""

import random

import numpy as np
import pytest

import tileart
from tests.support import png_pixels

TOWN = {
    "cross": ([[1, 1]] * 4, 1),
    "blank": ([[0, 0]] * 4, 10),
    "road": ([[1, 1], [0, 0], [1, 1], [0, 0]], 3),
    "end": ([[1, 1], [0, 0], [0, 0], [0, 0]], 1),
    "bend": ([[0, 2], [2, 0], [0, 0], [0, 0]], 3),
    "house": ([[3, 3]] * 4, 20),
    "front": ([[1, 1], [0, 3], [3, 3], [3, 0]], 10),
    "corner": ([[0, 0], [0, 0], [0, 3], [3, 0]], 10),
    "bends": ([[0, 2], [2, 0], [0, 2], [2, 0]], 3),
}


def town(**weights):
    tiles = [{"id": name, "edges": edges, "weight": weights.get(name, w)} for name, (edges, w) in TOWN.items()]
    return {"rotate": True, "tiles": tiles}


def cut_from_a_map(seed, labels, side=6):
    """A blank, and the tiles of a random wrapped map, so that every one of them can be placed."""
    pick = random.Random(seed).choice
    level, upright = ([[pick([0, 0, *range(labels)]) for _ in range(side)] for _ in range(side)] for _ in range(2))
    cut = [
        (level[y][x], upright[y][x - side + 1], level[y - side + 1][x], upright[y][x])
        for y, x in np.ndindex(side, side)
    ]
    return {"rotate": True, "tiles": [{"id": n, "edges": e} for n, e in enumerate(dict.fromkeys([(0,) * 4, *cut]))]}


def fill(tileset, seed, side, **grid):
    config = {"tileset": tileset, "generator": "random", "grid": {"columns": side, "rows": side, **grid}}
    return tileart.generate(tileart.build_job(config, seed=seed))


def shares(tiling, part=np.s_[:]):
    laid = tiling.tiles[part][tiling.inside[part]]
    return np.bincount(laid, minlength=len(tiling.tileset.tiles)) / laid.size


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_a_town_is_never_one_tile(seed):
    found = shares(fill(town(), seed, 30))
    assert found.max() < 0.6
    assert (found > 0).sum() >= 7


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("mask", [None, {"text": "O"}], ids=["whole", "masked"])
def test_generated_sets_of_equal_weights_come_out_even(seed, mask):
    tiling = fill(cut_from_a_map(seed, labels=3 + seed % 8), seed, 40, mask=mask)
    found = shares(tiling)
    assert found.max() < 5 / len(found)
    assert (found > 0).mean() > 0.9
    for one, other in ((np.s_[:20], np.s_[20:]), (np.s_[:, :20], np.s_[:, 20:])):
        assert np.abs(shares(tiling, one) - shares(tiling, other)).sum() / 2 < 0.3


def test_a_heavier_tile_is_laid_more_often():
    light, heavy = (np.mean([shares(fill(town(road=w), seed, 30))[2] for seed in range(4)]) for w in (1, 30))
    assert heavy > 3 * light


@pytest.mark.slow
@pytest.mark.parametrize("tileset", [town(), cut_from_a_map(2, labels=9)], ids=["town", "generated"])
def test_a_large_grid_is_mixed_too(tileset):
    assert shares(fill(tileset, 1, 100)).max() < 0.4


def test_a_mask_does_not_tip_the_mix():
    config = {"tileset": "truchet2", "generator": "random", "grid": {"columns": 40, "mask": {"text": "O"}}}
    mixes = [shares(tileart.generate(tileart.build_job(config, seed=seed))) for seed in range(1, 9)]
    assert np.mean(mixes, axis=0) == pytest.approx([0.5, 0.5], abs=0.03)


def test_a_grid_that_must_be_one_tile_is_named(caplog):
    fill({"tiles": [{"id": "a", "edges": [0, 0, 0, 0]}, {"id": "b", "edges": [1, 2, 3, 4]}]}, 1, 8)
    assert "tile 'a' fills 100% of the grid" in caplog.text


def test_a_tile_turns_only_if_it_may():
    tiles = [{"id": "tree", "edges": [0] * 4, "rotate": False}, {"id": "rock", "edges": [0] * 4}]
    tiling = fill({"rotate": True, "tiles": tiles}, 1, 40)
    assert set(tiling.turns[tiling.tiles == 0]) == {0}
    assert set(tiling.turns[tiling.tiles == 1]) == {0, 1, 2, 3}
    assert shares(tiling) == pytest.approx([0.5, 0.5], abs=0.05)


def test_a_flipped_tile_has_mirrored_edges_and_art_and_is_stored(tmp_path):
    (tmp_path / "left.svg").write_text('<svg viewBox="0 0 2 2"><rect width="1" height="2"/></svg>')
    tiles = [{"id": "a", "edges": [[1, 0], 0, [0, 1], 1], "art": "left.svg", "flip": True}]
    config = {"tileset": {"tiles": tiles}, "grid": {"columns": 2, "rows": 1, "pins": [{"cell": [0, 0], "tile": "a"}]}}
    page = {"page": {"size": [20, 10], "margin": 0}, "output": ["png", "json"]}
    picture, stored = tileart.render(tileart.build_job(config | page, folder=tmp_path, seed=1), tmp_path)
    job = tileart.build_job({"generator": {"method": "load", "file": stored}, **page}, name="again", seed=1)
    assert tileart.generate(job).ids == [["a", "a flipped"]]
    assert tileart.generate(job).tileset.tiles[1].edges == (("0", "1"), ("1",), ("1", "0"), ("0",))
    for file in (picture, tileart.render(job, tmp_path)[0]):
        assert png_pixels(file.read_bytes())[50, [30, 90, 150, 210], 0].tolist() == [0, 255, 255, 0]
