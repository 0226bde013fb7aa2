"""A sheet's setting acts, or a warning says that it has no effect."""

import pytest

import tileart
from tests.support import job_of

TILES = {"tileset": {"include": [3, 5]}, "style": "pipes"}
FINDS_ITS_SIZE = {"size": "300 x 150", "tile_sizes": [140, 160]}


def laid_out(product, sections=TILES):
    return tileart.lay_out(job_of(product={"kind": "sheet", **product}, **sections))


@pytest.mark.parametrize(
    ("product", "idle", "sections"),
    [
        ({"process": "print3d"}, {"depth": 2}, {"tileset": "penrose"}),
        ({"process": "ceramic", "parts": "template"}, {"ties": 2}, TILES),
        ({"process": "ceramic", "parts": "template"}, {"relief": "sunk"}, TILES),
        ({"process": "ceramic", "parts": "stencil"}, {"ties": 2}, TILES),
        ({"process": "ceramic", "parts": "stamp"}, {"thickness": 6}, TILES),
        ({"process": "shop"}, {"gap": 8}, TILES),
        ({"process": "shop", "backs": True}, {"duplex": "short-edge"}, TILES),
        ({"copies": 2}, {"wall": "300 x 200"}, TILES),
        ({"wall": FINDS_ITS_SIZE, "process": "shop"}, {"tile_size": 50}, {}),
        ({"wall": FINDS_ITS_SIZE, "kind": "plan"}, {"tile_size": 50}, {}),
    ],
)
def test_a_setting_with_nothing_to_do_is_named(heard, product, idle, sections):
    laid_out(product, sections)
    assert heard.warnings == []
    laid_out(product | idle, sections)
    (key,), (warning,) = idle, heard.warnings
    assert f"product.{key}: this has no effect" in warning


def test_the_same_settings_pass_where_they_act(heard):
    laid_out({"process": "shop", "gap": 8, "backs": True, "duplex": "short-edge"}, TILES | {"page": "A4"})
    laid_out({"process": "ceramic", "parts": "stamp", "thickness": 6}, TILES | {"output": "stl"})
    laid_out({"wall": "300 x 200", "copies": "layout"}, {})
    assert heard.warnings == []


def test_an_irregular_tile_is_cut_as_deep_as_asked_or_refused():
    sections = {"tileset": {"name": "penrose16", "include": [3]}}
    (document,) = laid_out({"process": "print3d", "depth": 3}, sections).documents
    assert {solid.height - solid.inlay.low for solid in document.solids} == {3}
    with pytest.raises(tileart.ConfigError, match="right through"):
        laid_out({"process": "print3d", "depth": 4}, sections)
