"""Corner and blob sets, and the maps that they make."""

import numpy as np
import pytest

import tileart
from tests.support import file_of, job_of, png_pixels
from tileart.tilesets import built_in

GRID = {"columns": 14, "rows": 14}
LEFT_HALF = {"cells": "#.\n#."}


def test_the_blob_set_has_the_published_fifteen_families():
    ids = {int(tile.id) for tile in built_in("blob47").tiles}
    assert ids == {
        n * 4**turns % 255 for n in (0, 1, 5, 7, 17, 21, 23, 29, 31, 85, 87, 95, 119, 127) for turns in range(4)
    } | {255}


@pytest.mark.parametrize("border", ["open", "closed", "wrap"])
def test_tiles_agree_at_every_corner(border):
    tiling = tileart.generate(job_of(tileset="corner16", grid=GRID | {"border": border}))
    ne, se, sw, nw = (np.array(tiling.ids).astype(int) >> place & 1 for place in range(4))
    assert 0.1 < se.mean() < 0.9
    assert (se[:-1, :-1] == [sw[:-1, 1:], ne[1:, :-1], nw[1:, 1:]]).all()
    assert border != "closed" or not (ne[0].any() or sw[:, 0].any())


@pytest.mark.parametrize("name", ["corner16", "blob47"])
@pytest.mark.parametrize("variants", [True, False])
def test_land_lies_where_the_field_is_dark(name, variants):
    config = {"grid": GRID, "generator": {"density": LEFT_HALF}, "page": {"size": [70, 70], "margin": 0}}
    pixels = png_pixels(file_of("png", 50, tileset=name, style={"variants": variants}, **config))
    is_sea = pixels[..., 2] > pixels[..., 1]
    assert is_sea[:, :55].mean() < 0.02 < 0.98 < is_sea[:, 85:].mean()


def test_own_corners_are_clockwise_from_the_top_right():
    tiles = [{"id": n, "corners": [n >> place & 1 for place in range(4)]} for n in range(16)]
    assert job_of(tileset={"tiles": tiles}).spec.tileset.tiles == built_in("corner16").tiles
    both = job_of(tileset={"tiles": [{"id": "a", "corners": "a b c d", "edges": "1 2 3 4"}]}).spec.tileset
    assert both.tiles[0].edges[:2] == (("d", "1", "a"), ("a", "2", "b"))


@pytest.mark.parametrize(
    ("tiles", "words"),
    [
        ([{"id": 1}], "Add it, or `corners`"),
        ([{"id": 1, "corners": [0, 1]}], "expected four corners"),
        ([{"id": 1, "corners": "000", "edges": "0000"}], "4 edges and 3 corners"),
        ([{"id": 1, "corners": "0000"}, {"id": 2, "edges": "0000"}], "only some of the tiles"),
    ],
)
def test_faulty_corners_are_explained(tiles, words):
    with pytest.raises(tileart.ConfigError, match=words):
        job_of(tileset={"tiles": tiles})
