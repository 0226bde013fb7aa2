"""Variants and colourings, which give a tile a look that depends on where it lies."""

import colorsys
from itertools import pairwise

import numpy as np
import pytest

import tileart
from tests.support import SMALL, file_of, job_of, pdf_pixels, png_pixels, svg_pixels
from tileart.drawing.colours import rgb
from tileart.geometry import paths
from tileart.model.grid import Grid
from tileart.runtime.errors import ConfigError
from tileart.solvers.graph import pieces
from tileart.styles import STYLES
from tileart.styles.base import PATHS
from tileart.styles.colouring.ramps import ramp
from tileart.styles.palettes import PALETTES

PIPES = {"name": "pipes", "finish": "solid", "palette": "aurora"}
WEAVE = {"method": "maze", "weave": 1}


def drawn(**config):
    job = job_of(**config)
    tiling = tileart.generate(job)
    grid = job.look.suited_to(tiling).grid(tiling, (0, 0), 1)
    return tiling, grid


def colour_at(grid, cell, side):
    """The colour of the topmost shape that reaches this side."""
    shapes = grid.pictures[grid.cells[tuple(cell)]].rotate(-side).shapes()[1:]
    return [shape.paint.colour for shape in shapes if paths.bounds(shape.path).top < 1e-6][-1]


def test_variants_change_the_drawing_and_not_the_layout():
    varied, many = drawn(tileset="vine4", **SMALL)
    plain, few = drawn(tileset="vine4", style={"variants": False}, **SMALL)
    assert varied.ids == plain.ids
    assert len(many.pictures) > 1.5 * len(few.pictures)
    assert (drawn(tileset="vine4", **SMALL)[1].cells == many.cells).all()


def test_a_plan_shows_only_the_tiles_that_are_made():
    config = {"tileset": "vine4", "product": "plan", "grid": {"columns": 3, "rows": 3}}
    varied, plain = (file_of("pdf", style={"variants": variants}, **config) for variants in (True, False))
    for page in 0, 1:
        assert (pdf_pixels(varied, 40, page) == pdf_pixels(plain, 40, page)).all()


def test_distance_runs_along_the_route_over_and_under_bridges():
    tiling, grid = drawn(style={**PIPES, "colouring": "distance"}, generator=WEAVE, grid={"columns": 12, "rows": 12})
    route, colours = tiling.maze.solution, ramp(PALETTES["aurora"], 128)
    sides = [[(-1, 0), (0, 1), (1, 0), (0, -1)].index(tuple(step)) for step in np.diff(route, axis=0)]
    places = [colours.index(colour_at(grid, cell, side)) for cell, side in zip(route, sides, strict=False)]
    assert (tiling.path_sides[tuple(route.T)] == 15).any()
    assert places[0] == 0
    assert places == sorted(places)
    assert np.ptp(np.diff(places)) <= 1


@pytest.mark.parametrize("border", ["closed", "wrap"])
def test_a_path_keeps_its_colour_and_neighbours_differ(border):
    shape = {"columns": 10, "rows": 10, "border": border}
    tiling, grid = drawn(tileset="labyrinth6", generator="random", style={**PIPES, "colouring": "path"}, grid=shape)
    colours = np.array([picture.layers[0][0].paint.colour for picture in grid.pictures])[grid.cells]
    owners = pieces(tiling.path_sides, Grid(tiling.inside, border))
    assert len(np.unique(owners)) > 2
    for axis in 0, 1:
        assert ((np.diff(owners, axis=axis) == 0) == (colours == np.roll(colours, -1, axis)).take(range(9), axis)).all()


def test_pictures_are_bounded_in_a_large_weave():
    _, grid = drawn(style={**PIPES, "colouring": "distance"}, generator=WEAVE, grid={"columns": 90, "rows": 90})
    assert len(grid.pictures) < 2400 + 2 * 1000


def test_a_gradient_leaves_no_hairline_between_pipes():
    tiles = {"name": "wang16", "include": [10]}
    config = {"tileset": tiles, "grid": {"columns": 61, "rows": 1}, "page": {"size": [200, 20], "margin": 3}}
    pixels = svg_pixels(file_of("svg", style={**PIPES, "colouring": "gradient"}, **config))
    along = pixels[len(pixels) // 2, 20:-20].max(axis=1)
    assert np.ptp(pixels[len(pixels) // 2, 20:-20], axis=0).max() > 100
    assert (np.minimum(along[:-2], along[2:]) - along[1:-1]).max() <= 14


@pytest.mark.parametrize("style", [name for name, style in STYLES.items() if style.needs is PATHS])
def test_every_path_style_takes_a_colouring(style):
    config = {"tileset": "wang16", "grid": {"columns": 3, "rows": 3}, "page": "A6"}
    plain, coloured = (
        png_pixels(file_of("png", 30, style={"name": style, "colouring": colouring}, **config))
        for colouring in ("plain", "distance")
    )
    assert (np.abs(plain - coloured).max(axis=2) > 20).mean() > 0.01


@pytest.mark.parametrize("style", ["walls", "pipes", "stitch"])
def test_the_route_shows_on_coloured_paths(style):
    config = {"style": {"name": style, "colouring": "distance"}, "tileset": "wang16", "generator": "maze", **SMALL}
    bare, solved = (pdf_pixels(file_of("pdf", product={"solution": shown}, **config), 40) for shown in (False, True))
    assert (np.abs(bare - solved).max(axis=2) > 60).mean() > 0.005


def test_a_gradient_of_your_own_runs_straight_through_oklab():
    style = {"name": "pipes", "palette": ["#f3ede2", "#1b2a41", "#c8553d"], "colouring": "gradient", "finish": "solid"}
    tiles = {"name": "wang16", "include": [10]}
    page = {"size": [210, 10], "margin": 0}
    row = png_pixels(file_of("png", 25.4, tileset=tiles, grid={"columns": 21, "rows": 1}, style=style, page=page))[5]
    # The middle is a dull brown, as CSS's color-mix(in oklab, …) gives. The way round the hue circle is purple.
    assert row[[5, 105, 205]] == pytest.approx(np.array([rgb("#1b2a41"), rgb("#714547"), rgb("#c8553d")]), abs=3)


def test_built_in_ramps_keep_their_colour_and_are_fine():
    assert min(colorsys.rgb_to_hsv(*rgb(colour))[1] for colour in ramp(PALETTES["bauhaus"], 32)) > 0.35
    for palette in PALETTES.values():
        assert max(np.abs(np.subtract(rgb(a), rgb(b))).mean() for a, b in pairwise(ramp(palette, 128))) < 12


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"style": {"name": "pipes", "colouring": "rainbow"}}, "unknown colouring"),
    ],
)
def test_an_unknown_colouring_is_refused(config, words):
    with pytest.raises(ConfigError, match=words):
        file_of("pdf", **config)
