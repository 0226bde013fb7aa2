import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageFilter

import tileart
from tests.support import DRAWINGS, SMALL, file_of, files_of, pdf_pixels, png_pixels, share_unlike, svg_pixels
from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Document, Page
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.formats import FORMATS
from tileart.formats.base import Artwork, Settings
from tileart.formats.png import atlas, hexagons, write_png
from tileart.geometry import paths


def test_true_to_size():
    image = Image.open(io.BytesIO(file_of("png", dpi=150, grid=3, page="letter")))
    assert image.size == (1275, 1650)
    assert image.info["dpi"] == pytest.approx((150, 150), abs=0.02)


@pytest.mark.parametrize("name", DRAWINGS)
def test_repeatable_and_like_the_pdf(name):
    config = SMALL | DRAWINGS[name]
    png = file_of("png", **config)
    assert png == file_of("png", **config)
    assert share_unlike(png_pixels(png), pdf_pixels(file_of("pdf", **config))) < 0.01


@pytest.mark.parametrize(("extension", "read"), [("png", png_pixels), ("svg", svg_pixels), ("pdf", pdf_pixels)])
def test_no_seams_between_dark_tiles(extension, read):
    style = {"name": "segments", "palette": ["white", "black"]}
    tileset = {"name": "segment70", "include": ["12345678"]}
    pixels = read(file_of(extension, **SMALL, tileset=tileset, style=style))
    assert pixels[120:-120, 50:-50].max() <= 8


def test_too_many_pixels():
    with pytest.raises(tileart.ConfigError, match="Lower the dpi"):
        file_of("png", dpi=10_000, grid=3, page="A0")


@pytest.mark.parametrize("lattice", ["square", "hex"])
def test_lines_thinner_than_a_pixel_keep_their_weight(lattice):
    config = {"grid": {"lattice": lattice, "columns": 12}, "style": {"name": "walls", "width": 0.03}, "page": "A6"}
    coarse, fine = (255 - png_pixels(file_of("png", dpi, **config)).mean() for dpi in (40, 200))
    assert coarse == pytest.approx(fine, rel=0.15)


@pytest.mark.slow
@pytest.mark.parametrize("lattice", ["3.12.12", "decagon-bowtie", "round"])
def test_the_bands_of_any_lattice_join(lattice, monkeypatch):
    config = {
        "grid": {"lattice": lattice, "rows": 4},
        "style": {"name": "walls", "colouring": "distance"},
        "page": "A6",
    }
    whole = png_pixels(file_of("png", **config))
    monkeypatch.setattr("tileart.formats.png.canvas._FEW_CELLS", 0)
    monkeypatch.setattr("tileart.formats.png.canvas._MOST_ROWS_PER_BAND", 13)
    assert (abs(png_pixels(file_of("png", **config)) - whole) > 64).mean() < 0.0001


def test_a_picture_at_two_sizes_has_its_thin_strokes_faded_for_each():
    picture = Picture(WHITE, details=(Shape(paths.polyline((0.1, 0.5), (0.9, 0.5)), Paint(BLACK, 0.02)),))
    small = TileGrid((picture,), np.zeros((1, 1), dtype=int), (0, 0), 2, lattice="hex")
    large = replace(small, at=(10, 0), size=80)

    def darkest_of(*grids):
        artwork = Artwork((Document((Page(100, 100, grids, WHITE),)),), ())
        [(_, write)] = FORMATS["png"].files(artwork, Settings(dpi=50))
        write(file := io.BytesIO())
        return png_pixels(file.getvalue())[:, 20:].min()

    assert darkest_of(small, large) == darkest_of(large) == 0


def blurred(png):
    """Snapping moves a brick by up to half a pixel, which this hides."""
    return np.asarray(Image.open(io.BytesIO(png)).filter(ImageFilter.GaussianBlur(1.5))).astype(int)


@pytest.mark.parametrize(
    "config",
    [
        {"generator": "maze", "style": "walls"},
        {"generator": "maze", "style": {"name": "walls", "width": 0.4}, "output": {"transparent": True}},
        {"generator": "maze", "style": "walls", "product": {"solution": True}},
        {"generator": "maze", "style": {"name": "pipes", "edge": "whole"}},
        {"tileset": "hex-truchet", "product": {"full_bleed": True}},
    ],
    ids=str,
)
def test_hexagons_that_are_copied_look_as_those_that_are_drawn(config, monkeypatch):
    config = config | {"grid": {"lattice": "hex", "columns": 8, "rows": 9}, "page": "A6"}
    config["output"] = {"formats": "png", "dpi": 100, **config.get("output", {})}
    drawn = files_of(**config)[".png"]
    monkeypatch.setattr("tileart.formats.png.canvas._FEW_CELLS", 0)
    monkeypatch.setattr(hexagons, "_LEAST_CELLS", 0)
    monkeypatch.setattr(hexagons, "_CELLS_TO_A_KIND", 0)
    copied = files_of(**config)[".png"]
    assert copied != drawn
    assert np.abs(blurred(copied) - blurred(drawn)).max() < 60


def test_atlases_for_a_few_rows_give_the_same_pixels_as_one_for_all(monkeypatch):
    config = {"tileset": "segment70", "grid": {"columns": 30, "rows": 41}, "page": "A6"}
    whole = file_of("png", 100, **config)
    monkeypatch.setattr(atlas, "_LARGEST_ATLASES", 0)
    monkeypatch.setattr(atlas, "_PIXELS_IN_A_COURSE", 30_000)
    assert np.abs(png_pixels(file_of("png", 100, **config)) - png_pixels(whole)).max() <= 2


@pytest.mark.parametrize("size", [0.3, 0.7, 1.1, 0.05])
def test_tiles_whose_edges_lie_on_half_pixels_leave_no_gap(size):
    grid = TileGrid((Picture(BLACK),), np.zeros((60, 60), dtype=int), (0.05, 0.05), size)
    file = io.BytesIO()
    write_png(Settings(dpi=254), Page(70, 70, (grid,), WHITE), "", file)
    is_inked = png_pixels(file.getvalue()).max(axis=2) < 128
    assert is_inked.sum() == round(600 * size) ** 2
