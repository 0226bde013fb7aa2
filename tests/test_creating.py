"""What a program can make through the public API."""

import json
import pickle
import sys

import numpy as np
import pytest
import shapely
import yaml
from PIL import Image

import tileart
from tests.support import file_of, job_of, png_pixels

GRID = {"columns": 5, "rows": 5}


def blank(tileset="wang16"):
    return tileart.generate(job_of(tileset=tileset, grid=GRID, generator=lambda inside, tiles, seed: inside * 0))


def test_an_array_and_an_image_are_masks_and_fields():
    disc = np.hypot(*(np.indices((21, 21)) - 10)) < 9
    by_array = tileart.generate(job_of(grid={"mask": disc}, generator="random"))
    assert by_array.inside.sum() == disc.sum()
    by_image = tileart.generate(job_of(grid={"mask": Image.fromarray(~disc), "columns": 17}, generator="random"))
    assert by_image.inside.mean() == pytest.approx(disc[2:-2, 2:-2].mean(), abs=0.05)  # less its margins
    ramp = np.linspace(0, 1, 50)[None].repeat(50, axis=0)
    paths = tileart.generate(job_of(grid={"columns": 20, "rows": 20}, generator={"density": ramp})).path_sides > 0
    assert paths[:, :2].mean() < 0.4 < 0.9 < paths[:, -2:].mean()


def test_an_edited_copy_is_checked_and_leaves_the_original():
    tiling = pickle.loads(pickle.dumps(blank()))
    assert tiling.with_tiles({(2, 2): "2", (2, 3): 8, (0, 0): None}).ids[2] == ["0", "0", "2", "8", "0"]
    assert tiling.ids == [["0"] * 5] * 5
    for change, words in [
        ({(2, 2): 2}, "does not match"),
        ({(5, 0): 0}, "no cell"),
        ({(0, 0): "x"}, "has no tile 'x'"),
    ]:
        with pytest.raises(tileart.ConfigError, match=words):
            tiling.with_tiles(change)


def test_a_tile_that_may_turn_is_turned_to_fit():
    tiling = tileart.generate(job_of(tileset="vine4", grid=GRID, generator="random"))
    again = tiling.with_tiles({(2, 2): None}).with_tiles({(2, 2): tiling.ids[2][2]})
    assert (again.path_sides == tiling.path_sides).all()


def test_an_edited_maze_is_solved_again():
    maze = tileart.generate(job_of(grid=GRID))
    opened = {
        (r, c): sides | 2 * (c < 4) | 8 * (c > 0) | 4 * (r < 4) | (r > 0)
        for (r, c), sides in np.ndenumerate(maze.path_sides)
    }
    edited = maze.with_tiles(opened).maze
    assert len(edited.solution) == 1 + np.abs(np.subtract(edited.start.cell, edited.finish.cell)).sum()
    assert edited.code is None


def test_ids_are_a_copy_in_plain_lists():
    tiling = blank()
    kept = tiling.ids
    kept[2][2] = "1"
    assert tiling.ids[2][2] == "0"
    assert json.loads(json.dumps(kept)) == kept
    assert yaml.safe_load(yaml.safe_dump(kept)) == yaml.safe_load(yaml.dump(kept)) == kept


def test_strands_run_across_tiles():
    (ring,) = blank().with_tiles({(1, 1): 6, (1, 2): 12, (2, 1): 3, (2, 2): 9}).strands()
    assert np.hypot(*(ring - 2).T) == pytest.approx(0.5, abs=0.03)
    (island,) = blank("corner16").with_tiles({(1, 1): 2, (1, 2): 4, (2, 1): 1, (2, 2): 8}).strands()
    assert shapely.Polygon(island).contains(shapely.Point(2, 2))


@pytest.mark.parametrize("name", ["labyrinth6", "hex-path"])
def test_a_labyrinth_is_one_strand(name):
    assert len(tileart.generate(job_of(tileset=name, grid={"columns": 6, "rows": 6})).strands()) == 1


@pytest.mark.parametrize(("name", "scales"), [("carlson", 1), ("carlson", 2), ("truchet2", 2)])
def test_strands_of_winged_tiles_lie_along_the_middles_of_their_bands(name, scales):
    grid = {"columns": 4, "rows": 4} | ({"scales": scales} if scales > 1 else {})
    job = job_of(tileset=name, grid=grid, page="A6")
    tiling = tileart.generate(job)
    (page,) = tileart.lay_out(job, tiling).pages
    (ink,) = page.areas().values()
    smallest = page.items[-1]
    lines = shapely.MultiLineString([line * smallest.size + smallest.at for line in tiling.strands()])
    assert lines.length > 12 * smallest.size
    # The narrowest band is a third of a tile wide, and the middle of one is nowhere nearer to an edge.
    assert lines.distance(ink.boundary) == pytest.approx(smallest.size / 6, rel=0.03)


def test_tiles_with_no_paths_have_no_strands():
    assert tileart.generate(job_of(tileset="segment36", grid=3)).strands() == []


def dots(tile, pen, radius=0.2):
    pen.ground("white")
    pen.disc(pen.centre, radius, "#ff0000")


@pytest.mark.parametrize("radius", [0.1, 0.4, 3])
def test_a_function_draws_the_tiles(radius):
    config = {"grid": GRID, "generator": "random", "page": {"size": [50, 50], "margin": 0}}
    pixels = png_pixels(file_of("png", style={"name": dots, "radius": radius}, **config))
    assert 1 - pixels[..., 1].mean() / 255 == pytest.approx(min(np.pi * radius**2, 1), abs=0.01)
    assert pickle.loads(pickle.dumps(job_of(style=dots))).seed == 1


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"style": lambda tile, pen: pen.line([1, 2])}, "the pen cannot draw"),
        ({"style": lambda tile, pen: pen.disc(0.5, 0.2)}, "the pen cannot draw"),
        ({"style": lambda tile, pen: pen.fill(pen.corners, "reed")}, "not a colour"),
        ({"style": {"name": dots, "radios": 1}}, "Did you mean 'radius'"),
        ({"generator": lambda inside, tiles, seed: None}, "did not give 5 rows of 5 ids"),
        ({"generator": lambda inside, tiles, seed: inside * 1}, "does not match its neighbour"),
    ],
)
def test_a_faulty_function_is_explained(config, words):
    with pytest.raises(tileart.ConfigError, match=words):
        file_of("svg", grid=GRID, **config)


def test_another_package_adds_names(tmp_path, monkeypatch):
    (info := tmp_path / "extra-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: extra\nVersion: 1\n")
    groups = {
        "styles": "blue = extra:blue\nbroken = extra:gone",
        "tilesets": "pair = extra:PAIR",
        "generators": "stripes = extra:stripes",
    }
    (info / "entry_points.txt").write_text("\n".join(f"[tileart.{group}]\n{names}" for group, names in groups.items()))
    (tmp_path / "extra.py").write_text(
        "PAIR = {'tiles': [{'id': name, 'edges': '0000'} for name in 'ab']}\n"
        "def blue(tile, pen): pen.ground('blue' if tile.id == 'a' else 'white')\n"
        "def stripes(inside, tiles, seed): return [[tiles[row % 2].id] * 5 for row in range(5)]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "extra", raising=False)
    config = {"tileset": "pair", "generator": "Stripes", "grid": GRID, "page": {"size": [50, 50], "margin": 0}}
    assert png_pixels(file_of("png", 25.4, style="blue", **config))[5::10, 5, 0].tolist() == [0, 255, 0, 255, 0]
    for name, words in (("broken", "could not be loaded"), ("blew", "Did you mean 'blue'")):
        with pytest.raises(tileart.ConfigError, match=words):
            job_of(style=name)
