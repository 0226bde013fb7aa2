"""Tilesets, symmetries and pictures on hexagons and triangles, and what is refused."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import tileart
from tests.generators.support import distances, make
from tests.lattices.reading import assert_edges_match, assert_sound_maze, cells, graph_of, sides_by_place
from tests.support import ROOT, file_of, job_of, mostly_slow, png_pixels, share_unlike
from tileart.geometry.shapes import Move
from tileart.tilesets import TILESETS, built_in

SLANTED = [name for name in TILESETS if built_in(name).lattice in ("hex", "triangle")]


@pytest.mark.parametrize("name", SLANTED)
def test_every_set_fills_an_open_and_a_wrapped_grid(name):
    assert_edges_match(make(name, "random", 8, 6))
    tiling = make(name, "random", 8, 6, border="wrap")
    # Four copies side by side match only if opposite sides do.
    assert_edges_match(replace(tiling, tiles=np.tile(tiling.tiles, (2, 2)), turns=np.tile(tiling.turns, (2, 2))))


@pytest.mark.parametrize(("name", "count"), [("hex14", 64), ("triangle4", 8), ("hex-path", 15), ("hex-truchet", 15)])
def test_a_set_that_turns_gives_every_pattern_once(name, count):
    tiles = built_in(name).tiles
    families = [
        {replace(tile, id="", weight=1).after_move(Move(False, n)) for n in range(len(tile.edges))} for tile in tiles
    ]
    assert sum(map(len, families)) == len(set().union(*families)) == count


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hex64", "hex14", "triangle8", "triangle-truchet", "macmahon-triangles"])
@pytest.mark.parametrize(
    ("symmetry", "move"),
    [
        ("sixth-turn", lambda z: z * np.exp(1j * np.pi / 3)),
        ("third-turn", lambda z: z * np.exp(2j * np.pi / 3)),
        ("half-turn", lambda z: -z),
        ("left-right", lambda z: -z.conjugate()),
        ("top-bottom", lambda z: z.conjugate()),
    ],
)
@pytest.mark.parametrize("rows", [6, 15])
def test_a_rosette_has_its_symmetry(name, symmetry, move, rows):
    tiling = make(name, {"symmetry": symmetry}, None, rows)
    assert_edges_match(tiling)
    found = {complex(*place): sorted(sides[0][1]) for place, sides in sides_by_place(tiling).items()}
    places, labels = np.array([*found]), [*found.values()]
    images = np.abs(move(places - places.mean())[:, None] - (places - places.mean()))
    assert images.min(axis=1).max() < 1e-3
    assert [labels[image] for image in images.argmin(axis=1)] == labels


@pytest.mark.parametrize("style", mostly_slow(["pipes", "walls", "wedges", "ribbons"], 1))
@pytest.mark.parametrize("rings", [2, 5])
def test_rings_make_a_mandala(style, rings):
    def picture(symmetry):
        generator = {"symmetry": symmetry}
        if style == "ribbons":  # a mirror swaps over and under
            generator["crossings"] = False
        config = {"grid": {"lattice": "round", "rows": rings}, "generator": generator, "style": style}
        return png_pixels(file_of("png", dpi=100, page=[101.6, 101.6], **config))

    images = {"left-right": np.fliplr, "top-bottom": np.flipud, "half-turn": lambda pixels: np.rot90(pixels, 2)}
    for symmetry, image_of in images.items():
        pixels = picture(symmetry)
        assert share_unlike(pixels, image_of(pixels)) < 0.01, symmetry
    pixels = picture("sixth-turn")
    image = Image.fromarray(pixels.astype(np.uint8))
    turned = np.asarray(image.rotate(60, Image.Resampling.BICUBIC, fillcolor=image.getpixel((0, 0))), dtype=int)
    assert share_unlike(pixels, turned) < 0.02


def test_a_floor_that_must_wrap_has_tiles_that_repeat():
    assert tileart.generate(job_of(style="floor", grid={"border": "wrap"})).lattice == "4.8.8"


@pytest.mark.parametrize("name", ["hex64", "triangle8"])
@pytest.mark.parametrize("symmetry", ["all", "sixth-turn"])
def test_a_rosette_can_be_one_piece(name, symmetry):
    graph = graph_of(make(name, {"symmetry": symmetry, "connected": True}, None, 13, border="closed"))
    joined = {cell for cell, others in graph.items() if others}
    assert set(distances(graph, min(joined))) == joined


@pytest.mark.parametrize("loop", [False, True])
def test_a_labyrinth_of_hexagons_needs_no_parity(loop):
    tiling = make("hex-path", {"method": "labyrinth", "loop": loop}, 7, 7)
    graph = graph_of(tiling)
    assert len(distances(graph, (0, 0))) == 49
    assert sum(map(len, graph.values())) == 2 * (49 if loop else 48)


def test_seeding_hexagons_follows_from_the_sides_before():
    assert_edges_match(make("hex64", "seeded", 9, 8))


@pytest.mark.parametrize("name", ["hex64", "triangle8"])
def test_a_fill_follows_a_picture(name, tmp_path):
    Image.linear_gradient("L").save(path := tmp_path / "ramp.png")
    config = {"tileset": name, "generator": {"picture": str(path)}, "grid": {"rows": 30}, "page": [100, 100]}
    grey = png_pixels(file_of("png", 50, **config, style={"name": "pipes", "palette": "print"}))[20:-20, 40:-40, 0]
    assert np.corrcoef(np.arange(8), [band.mean() for band in np.array_split(grey, 8)])[0, 1] > 0.9


@pytest.mark.parametrize("sides", [3, 6])
@pytest.mark.parametrize("art", ["red.svg", "red.png"])
def test_own_tiles_and_art_fill_their_shape(sides, art, tmp_path):
    (tmp_path / "red.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0z" fill="red"/></svg>'
    )
    Image.new("RGB", (50, 50), "red").save(tmp_path / "red.png")
    tileset = {"tiles": [{"id": "a", "edges": ["x"] * sides, "art": str(tmp_path / art)}], "rotate": True}
    config = {"tileset": tileset, "grid": {"columns": 5, "rows": 4}, "page": {"size": [80, 80], "margin": 0}}
    config["style"] = {"edge": "whole"}
    tiling, red = tileart.generate(job_of(**config)), png_pixels(file_of("png", 200, **config))[..., 1] < 30
    box = tiling.geometry.bounds(tiling.inside)
    share = len(cells(tiling)) * tiling.geometry.kind.cell_area / max(box.width, box.height) ** 2
    assert red.mean() == pytest.approx(share, rel=0.02)


def test_a_round_maze_ends_in_its_centre_and_keeps_its_cells_about_square():
    tiling = make(None, "maze", None, 30, lattice="round")
    assert tiling.maze.finish.cell == (0, 0)
    widths = 2 * np.pi * (np.arange(1, 30) + 0.5) / tiling.inside.sum(axis=1)[1:]
    assert 0.7 < widths.min() < widths.max() < 1.7


@pytest.mark.parametrize(("lattice", "mask", "count"), [("hex", "hexagon", 61), ("triangle", "triangle", 81)])
def test_an_outline_of_the_lattice_s_own_shape_is_exact(lattice, mask, count):
    tiling = make(None, "maze", None, 9, lattice=lattice, mask=mask)
    assert tiling.inside.sum() == count
    assert assert_sound_maze(tiling) == 0


@pytest.mark.parametrize(
    ("config", "works"),
    [
        ({"grid": {"lattice": "round"}, "product": "sheet"}, "hex"),
        ({"grid": {"lattice": "round"}, "product": "plan"}, "poster"),
        ({"grid": {"lattice": "round"}, "generator": "puzzle"}, "square"),
        ({"grid": {"lattice": "round"}, "generator": "polyomino"}, "triangle"),
        ({"grid": {"lattice": "round", "border": "wrap"}}, "closed"),
        ({"grid": {"lattice": "triangle"}, "generator": {"weave": 1}}, "another lattice"),
        ({"grid": {"lattice": "hex"}, "generator": {"symmetry": "quarter-turn"}}, "sixth-turn"),
        ({"generator": {"symmetry": "sixth-turn"}}, "quarter-turn"),
        ({"grid": {"lattice": "hex"}, "tileset": "wang16"}, "hex64"),
        ({"grid": {"lattice": "hex"}, "generator": {"pieces": "pentominoes"}}, "pentahexes"),
        ({"grid": {"lattice": "hex", "border": "wrap", "columns": 4, "rows": 5}}, "make it 4 × 6"),
        ({"grid": {"lattice": "triangle"}, "generator": "seeded"}, "random"),
        ({"grid": {"lattice": "triangle", "pins": [{"cell": [0, 0], "tile": 1, "turns": 3}]}}, "at most 2"),
        ({"tileset": "hex-truchet", "style": "walls"}, "truchet"),
        ({"tileset": "hex-truchet", "generator": "maze"}, "hex64"),
    ],
)
def test_what_has_no_meaning_is_refused_with_what_would_work(config, works):
    with pytest.raises(tileart.ConfigError) as refusal:
        tileart.lay_out(job_of(**config))
    assert works in refusal.value.remedy


def test_one_triangle_is_not_its_own_image_upside_down():
    config = {"grid": {"lattice": "triangle", "mask": "#"}, "generator": {"symmetry": "top-bottom"}}
    with pytest.raises(tileart.ConfigError, match="does not have symmetry"):
        tileart.generate(tileart.build_job(config))


def test_a_picture_on_a_narrow_torus_is_sound():
    grid = {"lattice": "triangle", "columns": 2, "rows": 4, "border": "wrap"}
    config = {"grid": grid, "generator": {"picture": "heart.png"}, "style": "pipes"}
    assert tileart.generate(tileart.build_job(config, folder=ROOT / "configs" / "assets", seed=0)).inside.all()
