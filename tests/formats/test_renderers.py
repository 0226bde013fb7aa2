"""One drawing, as four other programs show it."""

import io

import numpy as np
import pytest
import resvg_py
from PIL import Image

from tests.support import DRAWINGS, SMALL, file_of, files_of, pdf_pixels, png_pixels, share_unlike, svg_pixels


@pytest.fixture(params=["cairosvg", "resvg", "chromium", "pdfium"])
def shown(request):
    """Renders a config at a number of pixels to the inch."""

    def in_chromium(svg, dpi):
        width, height = (float(side) / 25.4 * 96 for side in svg.split(b'viewBox="0 0 ')[1].split(b'"')[0].split())
        viewport = {"width": round(width), "height": round(height)}
        with request.getfixturevalue("chromium").new_page(viewport=viewport, device_scale_factor=dpi / 96) as page:
            page.set_content("<body style='margin:0'><div style='display:flex'>" + svg.decode().split("\n", 1)[1])
            return png_pixels(page.screenshot())

    def show(config, dpi):
        if request.param == "pdfium":
            return pdf_pixels(file_of("pdf", **config), dpi)
        svg = file_of("svg", **config)
        if request.param == "resvg":
            return png_pixels(bytes(resvg_py.svg_to_bytes(svg.decode(), dpi=dpi, skip_system_fonts=True)))
        return (svg_pixels if request.param == "cairosvg" else in_chromium)(svg, dpi)

    return show


@pytest.mark.parametrize("name", DRAWINGS)
def test_it_looks_like_the_png(shown, name):
    config = SMALL | DRAWINGS[name] | {"page": {"size": ["4in", "6in"]}}
    assert share_unlike(png_pixels(file_of("png", 96, **config)), shown(config, 96)) < 0.005


def solid(tileset, style, columns, page):
    style = {"palette": ["white", "black"], "edge": "whole", **style}
    return {"tileset": tileset, "style": style, "grid": {"columns": columns}, "page": {"size": page, "margin": 1}}


@pytest.mark.parametrize("dpi", [53, 96, 211])
def test_solid_areas_have_no_seams(shown, dpi):
    pixels = shown(solid({"name": "segment70", "include": ["12345678"]}, {}, 7, [90, 90]), dpi)
    assert pixels[12:-12, 12:-12].max() <= 8


def test_a_long_path_neither_drifts_nor_shows_its_bands(shown):
    """Upright pipes, so many that they are drawn in two bands: every row of pixels should be the same."""
    config = solid({"include": [5]}, {"name": "pipes", "width": 0.6}, 100, ["16in", "16in"])
    pixels = shown(config | {"grid": {"columns": 100, "rows": 100}}, 96)[10:-10, :, 0]
    assert file_of("svg", **config | {"grid": {"columns": 100, "rows": 100}}).count(b"stroke-width") == 2
    assert pixels[:, pixels[5] == 0].max() <= 40
    assert np.ptp(pixels.mean(axis=1)) < 8


@pytest.mark.parametrize("extension", ["png", "svg"])
def test_a_transparent_background(extension):
    config = SMALL | {"style": "pipes", "product": {"title": "Clear"}}
    opaque = png_pixels(file_of("png", **config))
    data = files_of(output={"formats": extension, "dpi": 100, "transparent": True}, **config)[f".{extension}"]
    data = data if extension == "png" else bytes(resvg_py.svg_to_bytes(data.decode(), dpi=100, skip_system_fonts=True))
    image = Image.open(io.BytesIO(data))
    assert (image.mode, image.getpixel((0, 0))[3]) == ("RGBA", 0)
    assert 0.2 < (np.asarray(image)[..., 3] > 0).mean() < 0.6
    backed = Image.alpha_composite(Image.new("RGBA", image.size, (*opaque[0, 0].tolist(), 255)), image)
    assert share_unlike(opaque, np.asarray(backed)[..., :3]) < 0.005


@pytest.mark.slow
def test_a_png_wider_than_cairo_allows():
    grid = {"columns": 400, "rows": 3}
    pixels = png_pixels(file_of("png", 254, grid=grid, page={"size": [4000, 50], "margin": 5}))
    assert pixels.shape[:2] == (500, 40_000)
    inked = np.flatnonzero((pixels != pixels[0, 0]).any(axis=(0, 2)))
    assert inked[0] < 100
    assert inked[-1] > 39_900
    assert np.diff(inked).max() == 1
