"""What shows only from close up: steps in a gradient, the edge of a word, and lines that touch."""

import pickle

import numpy as np
import pytest
import shapely
from PIL import Image, ImageFilter

import tileart
from tests.support import eps_pixels, files_of, job_of, pdf_pixels, png_pixels, share_unlike, svg_pixels

DPI = 200
PAGE = {"size": [80, 80], "margin": 8}
RED_TO_BLUE = ["#ffffff", "#e00000", "#0000e0"]
UNMARKED = {"arrows": False}


def pixels_by_format(**config):
    files = files_of(**{"page": PAGE} | config, output={"formats": ["png", "pdf", "svg"], "dpi": DPI})
    return [png_pixels(files[".png"]), pdf_pixels(files[".pdf"], DPI), svg_pixels(files[".svg"], DPI)]


def well_within_ink(pixels):
    """The pixels of solid ink that have no paper near them. A blend of red and blue has little green."""
    is_ink = Image.fromarray(np.uint8(pixels[..., 1] < 130) * 255)
    return np.asarray(is_ink.filter(ImageFilter.MinFilter(7))) > 0


def largest_step(pixels):
    inside = well_within_ink(pixels)
    assert inside.mean() > 0.1
    return max(np.abs(pixels - np.roll(pixels, 1, axis)).max(axis=2)[inside].max() for axis in (0, 1))


def page_of(**config):
    return tileart.lay_out(job_of(**{"page": PAGE} | config)).pages[0]


def pipes(**style):
    return {"grid": 4, "generator": "maze", "product": UNMARKED, "style": {"name": "pipes"} | style}


GRADIENTS = {
    "gradient": pipes(colouring="gradient"),
    "distance": pipes(colouring="distance"),
    "field": pipes(vary={"colour": "radial"}),
    "swelling": pipes(vary={"colour": "linear", "width": {"kind": "linear", "range": [0.5, 1]}}),
    "hexagons": pipes(colouring="distance") | {"grid": {"lattice": "hex", "columns": 4}},
    "bent": pipes(colouring="distance") | {"grid": {"columns": 6, "mask": "circle"}},
    "swollen maze": pipes(colouring="distance", vary={"width": {"kind": "linear", "range": [0.5, 0.9]}}),
    "weave": pipes(colouring="distance") | {"grid": 5, "generator": {"method": "maze", "weave": 1}},
    "winged": {"grid": {"columns": 2, "scales": 2}, "style": {"vary": {"colour": "radial"}}},
}


@pytest.mark.parametrize("name", GRADIENTS)
def test_a_gradient_has_no_steps_and_no_hairlines(name):
    config = GRADIENTS[name]
    for pixels in pixels_by_format(**config | {"style": config["style"] | {"palette": RED_TO_BLUE}}):
        assert np.ptp(pixels[well_within_ink(pixels)][:, 2]) > 150
        assert largest_step(pixels) <= 8  # from one tile to the next, it is 15 or more


def test_a_gradient_is_alike_in_eps_and_in_a_pickle():
    config = pipes(colouring="gradient", palette=RED_TO_BLUE)
    files = files_of(**config, page=PAGE, output={"formats": ["png", "eps"], "dpi": 100})
    assert share_unlike(png_pixels(files[".png"]), eps_pixels(files[".eps"])) < 0.004
    page = page_of(**config)
    assert pickle.loads(pickle.dumps(page)).areas().keys() == page.areas().keys()


@pytest.mark.parametrize(
    "config",
    [
        pipes(width=0.8),
        pipes(vary={"width": {"kind": "linear", "range": [0.8, 1]}}),
        {"grid": {"columns": 2, "scales": 2}, "style": {}},
        {
            "grid": {"lattice": "hex", "columns": 4},
            "generator": "maze",
            "style": {"name": "pipes"},
            "product": UNMARKED,
        },
    ],
    ids=["pipes", "swelling", "winged", "hexagons"],
)
def test_a_word_has_two_colours_and_nothing_between(config):
    vary = config["style"].get("vary", {}) | {"colour": {"text": "O"}}
    config = config | {"style": config["style"] | {"palette": RED_TO_BLUE, "vary": vary}}
    for pixels in pixels_by_format(**config):
        ink = pixels[well_within_ink(pixels)]
        is_red = np.abs(ink - (224, 0, 0)).max(axis=1) < 4
        is_blue = np.abs(ink - (0, 0, 224)).max(axis=1) < 4
        assert min(is_red.mean(), is_blue.mean()) > 0.15
        assert (is_red | is_blue).mean() > 0.985  # the rest lie on the outline itself
    assert set(page_of(**config).areas()) == {"#e00000", "#0000e0"}


def test_a_shape_changes_the_colour_on_its_true_outline():
    style = {
        "name": "pipes",
        "width": 0.8,
        "palette": RED_TO_BLUE,
        "vary": {"colour": {"shape": "circle", "size": 0.5}},
    }
    page = page_of(grid={"columns": 4, "rows": 4, "border": "closed"}, generator="random", style=style)
    areas = page.areas()
    middle = shapely.Point(40, 40)
    radius = shapely.hausdorff_distance(middle, areas["#0000e0"])
    assert radius == pytest.approx(16, abs=1.5)
    assert areas["#e00000"].distance(middle) == pytest.approx(radius, abs=0.02)
    strokes = page.strokes(pen=0.4)
    assert np.hypot(*(np.concatenate(strokes["#0000e0"]) - 40).T).max() < radius + 0.2


def swollen_parts(tiling_config, darkness, **style):
    style |= {"palette": ["white", "black"], "vary": {"width": {"kind": "linear", "range": [darkness, darkness]}}}
    return page_of(**tiling_config, style=style).areas()["#000000"].geoms


@pytest.mark.parametrize("tileset", ["truchet2", "hex-truchet"])
@pytest.mark.parametrize("darkness", [0.2, 1])
def test_swelling_lines_neither_cross_nor_touch(tileset, darkness):
    """Each part of the ink is one plain line: an open one with no hole, or a ring."""
    parts = swollen_parts({"tileset": tileset, "grid": 6}, darkness, name="truchet")
    widths = [2 * shapely.maximum_inscribed_circle(part, 0.01).length for part in parts]
    assert len(parts) > 10
    assert max(len(part.interiors) for part in parts) <= 1
    assert max(widths) < 1.08 * np.median(widths)  # a junction would hold a larger circle


@pytest.mark.parametrize("darkness", [0.1, 0.5, 1])
def test_the_gap_beside_a_swelling_bridge_is_narrow_at_any_width(darkness):
    config = {"grid": {"columns": 7, "rows": 7}, "generator": {"method": "maze", "weave": 1}, "product": UNMARKED}
    parts = [*swollen_parts(config, darkness, name="pipes")]
    assert len(parts) > 1
    gaps = [min(part.distance(other) for other in parts if other is not part) for part in parts]
    tile = 64 / 7
    assert 0.02 * tile < min(gaps) <= max(gaps) < 0.1 * tile


def test_a_size_keeps_its_tone_when_the_largest_tiles_have_all_divided(here):
    def config(least):
        by = {"kind": "linear", "levels": [0.45, 0.55], "range": [least, 1]}
        return {"grid": {"columns": 4, "rows": 4, "scales": {"levels": 3, "by": by}}, "page": PAGE, "output": "json"}

    def foot(**settings):
        pixels = png_pixels(files_of(**settings | {"output": {"formats": "png", "dpi": 100}})[".png"])
        return pixels[220:]

    some, none = (tileart.generate(job_of(**config(least))) for least in (0, 0.5))
    assert (some.spans.max(), none.spans.max()) == (4, 2)
    assert share_unlike(foot(**config(0)), foot(**config(0.5))) < 0.001
    [stored] = tileart.render(job_of(**config(0.5)), here)
    assert share_unlike(foot(**config(0)), foot(generator={"method": "load", "file": stored}, page=PAGE)) < 0.001
