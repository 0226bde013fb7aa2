"""Painted sides that join by eye get one label, and sides that really differ keep their own."""

from functools import partial

import pytest

import tileart
from tests.support import job_of
from tests.tilesets.painted import EARTH, GRASS, INK, LAWN, PAPER, SEA, coast, grouping, roads, save_as_sheet
from tileart.tilesets import built_in

NO_ROAD = ()
ROAD, RIVER, WIDE_ROAD = ((0.5, 0.25, EARTH),), ((0.5, 0.25, SEA),), ((0.5, 0.5, EARTH),)
LINE, PALE_LINE = ((0.5, 0.01, INK),), ((0.5, 0.01, (190, 190, 190)),)
TWO_PIXELS, FOUR_PIXELS = ((0.5, 2 / 16, INK),), ((0.5, 4 / 16, INK),)
LEFT, RIGHT = ((0.33, 0.15, EARTH),), ((0.67, 0.15, EARTH),)
CLOSE_TO_GRASS = (66, 162, 48)
SETS = {
    "a grainy, wandering coast": partial(coast, grain=0.15, wobble=0.035),
    "two grainy greens": partial(coast, lands=(GRASS, LAWN), shore=None, grain=0.06, wobble=0.03),
    "two flat greens that are close": partial(coast, lands=(GRASS, CLOSE_TO_GRASS), shore=None),
    "one texture on every tile": partial(coast, grain=0.15, repeats=True),
    "pixel art with specks": partial(coast, side=16, specks=0.12, grain=0.05, repeats=True),
    "a road and a river": partial(roads, sorts=(ROAD, RIVER), grain=0.12, wobble=0.04),
    "a road left or right of the middle": partial(roads, sorts=(LEFT, RIGHT), grain=0.1, wobble=0.02),
    "a thin line on grass": partial(roads, sorts=(NO_ROAD, LINE), side=64, grain=0.1, wobble=0.02),
    "a pale line on paper": partial(roads, sorts=(NO_ROAD, PALE_LINE), side=96, ground=PAPER, grain=0.02, wobble=0.02),
}


def labels_of(images, path, **options):
    save_as_sheet(images, path)
    tileset = job_of(tileset={"name": str(path), "tile_size": images[0].width, **options}).spec.tileset
    return [tile.edges for tile in tileset.tiles]


@pytest.mark.parametrize("ending", ["png", "jpg"])
@pytest.mark.parametrize("name", SETS)
def test_each_kind_of_side_has_one_label_of_its_own(name, ending, tmp_path):
    images, kinds = SETS[name](seed=0)
    assert grouping(labels_of(images, tmp_path / f"sheet.{ending}")) == grouping(kinds)


@pytest.mark.parametrize(
    "paint",
    [
        partial(roads, sorts=(TWO_PIXELS, FOUR_PIXELS), side=16),
        partial(roads, sorts=(ROAD, WIDE_ROAD), grain=0.1, wobble=0.02),
    ],
)
def test_roads_of_two_widths_are_kept_apart(paint, tmp_path):
    images, kinds = paint(seed=0)
    assert grouping(labels_of(images, tmp_path / "sheet.png")) == grouping(kinds)


@pytest.mark.parametrize("rotate", [False, True])
def test_sides_are_not_merged_only_to_give_them_partners(rotate, tmp_path):
    images, kinds = roads(seed=0, sorts=(NO_ROAD, ((0.5, 0.25, LAWN),)))
    no_road_to_the_north = slice(4)
    labels = labels_of(images[no_road_to_the_north], tmp_path / "sheet.png", rotate=rotate)
    assert grouping(labels) == grouping(kinds[no_road_to_the_north])


@pytest.mark.parametrize(("style", "pixels"), [("walls", 32), ("pipes", 20), ("knot", 48)])
def test_antialiasing_splits_no_kind(style, pixels, tmp_path):
    sprites = job_of(tileset="wang16", style=style, grid=3, output={"formats": "tsx", "sprite_size": pixels})
    tileart.render(sprites, tmp_path)
    tileset = job_of(tileset={"name": str(tmp_path / "job-tiles.png"), "tile_size": pixels}).spec.tileset
    assert grouping(tile.edges for tile in tileset.tiles) == grouping(tile.edges for tile in built_in("wang16").tiles)


def test_a_painted_folder_uses_all_its_tiles(tmp_path, heard):
    for number, image in enumerate(coast(seed=0, grain=0.15, wobble=0.035)[0]):
        image.save(tmp_path / f"{number}.png")
    tiling = tileart.generate(job_of(tileset=str(tmp_path), grid={"columns": 14, "rows": 14}))
    assert len(set(tiling.tiles.ravel().tolist())) == 16
    assert "3 kinds of side" in heard.notes[0]
    assert heard.warnings == []


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["png", "jpg"])
def test_the_size_of_painted_tiles_is_found(ending, tmp_path):
    save_as_sheet(coast(seed=0, grain=0.15, wobble=0.035)[0], tmp_path / f"sheet.{ending}")
    assert len(job_of(tileset=str(tmp_path / f"sheet.{ending}")).spec.tileset.tiles) == 16
