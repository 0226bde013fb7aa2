"""No hairline shows where shapes abut, in Poppler, PDFium, Chromium or our PNG.

Every shape is a dark colour on a white ground, so any light pixel within the drawing is ground that shows through.
"""

import io
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import binary_erosion, binary_fill_holes

import tileart
from tests.support import pdf_pixels, png_pixels
from tileart.drawing import batches
from tileart.drawing.pages import Page
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.formats.base import Settings
from tileart.formats.pdf import write_pdf
from tileart.formats.png import write_png
from tileart.formats.svg import page_as_svg
from tileart.geometry import paths
from tileart.geometry.lattices import LATTICES, lattice_of
from tileart.geometry.shapes import CENTRE, xy

DARK = ("#280000", "#002800", "#000028", "#202000")
LIGHTEST = 52
"""The inks reach 40, and a seam is about 90."""
DPI = 96
TILE = 9.37
"""In millimetres. Its edges fall anywhere within a pixel."""
READERS = ["png", "pdfium", "poppler", "chromium"]


@pytest.fixture
def show(request, reader):
    """Gives a page's pixels."""

    def in_pdf(page):
        write_pdf([page], "", file := io.BytesIO())
        return file.getvalue()

    def by_png(page):
        write_png(Settings(dpi=DPI), page, "", file := io.BytesIO())
        return png_pixels(file.getvalue())

    def by_poppler(page):
        if not shutil.which("pdftoppm"):
            pytest.skip("Poppler is not installed")
        command = ["pdftoppm", "-r", str(DPI), "-png", "-"]
        return png_pixels(subprocess.run(command, input=in_pdf(page), capture_output=True, check=True).stdout)

    def by_chromium(page):
        viewport = {"width": round(page.width / 25.4 * DPI), "height": round(page.height / 25.4 * DPI)}
        with request.getfixturevalue("chromium").new_page(viewport=viewport) as tab:
            tab.set_content("<body style='margin:0'><div style='display:flex'>" + page_as_svg(page).split("\n", 1)[1])
            return png_pixels(tab.screenshot())

    readers = {"png": by_png, "poppler": by_poppler, "chromium": by_chromium}
    return readers.get(reader, lambda page: pdf_pixels(in_pdf(page), DPI))


def share_of_seams(pixels, lightest=LIGHTEST):
    """The share of the drawing that is light, away from its rim."""
    brightness = pixels.max(axis=2)
    within = binary_erosion(binary_fill_holes(brightness < 200), iterations=4)
    assert within.mean() > 0.1
    return (brightness[within] > lightest).mean()


def floors(shape, number):
    return Picture("#ffffff", ((Shape(shape.outline, Paint(DARK[number])),),), shape=shape)


def one_colour(shape, number):
    return floors(shape, 0)


def grounds(shape, number):
    return Picture(DARK[number], shape=shape)


def wedges(shape, number):
    fans = (paths.join(shape.side_path(side), paths.polyline(xy(CENTRE))) for side in shape.real_sides)
    layer = (Shape((*fan, paths.CLOSE), Paint(DARK[(number + side) % 4])) for side, fan in enumerate(fans))
    return Picture("#ffffff", (tuple(layer),), shape=shape)


def images(shape, number):
    return Picture("#ffffff", image=np.asarray(Image.new("RGB", (16, 16), DARK[number])), shape=shape)


def page_of(name, draw):
    lattice = lattice_of(name, (4, 12) if name == "round" else (6, 12))
    pictures = tuple(draw(shape, number) for shape in lattice.shapes for number in range(4))
    size = lattice.rows, lattice.columns
    cells = 4 * lattice.shapes_of(*np.indices(size)) + np.random.default_rng(1).integers(4, size=size)
    box = lattice.bounds(lattice.present).inset(-0.5).place((0, 0), TILE)
    grid = TileGrid(pictures, np.where(lattice.present, cells, -1), (-box.left, -box.top), TILE, lattice=name)
    return Page(box.width, box.height, (grid,), "#ffffff")


CASES = [
    *((name, wedges) for name in ("square", "hex", "triangle", "4.8.8", "3.12.12", "cairo")),
    *((name, floors) for name in ("round", "spectre-curved", "decagon-bowtie")),
    *((name, grounds) for name in ("square", "4.6.12")),
    *((name, one_colour) for name in ("square", "3.4.6.4")),
    *((name, images) for name in ("square", "hex", "triangle")),
]
MOST_SEAMS = 0.002
"""A pixel at which several tips meet may be a little light."""


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(("lattice", "draw"), CASES)
def test_no_seam_shows(show, lattice, draw, monkeypatch):
    monkeypatch.setattr(batches, "_LONGEST_PATH", 30 * TILE)  # so that there are bands too
    assert share_of_seams(show(page_of(lattice, draw))) < MOST_SEAMS


@pytest.mark.parametrize("reader", ["png", *(pytest.param(name, marks=pytest.mark.slow) for name in READERS[1:])])
def test_without_underlays_seams_do_show(show, monkeypatch):
    page = page_of("hex", wedges)
    assert share_of_seams(show(page)) < MOST_SEAMS
    monkeypatch.setattr(batches, "underlays", lambda *_: [])
    assert share_of_seams(show(page)) > 5 * MOST_SEAMS


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("lattice", LATTICES)
def test_the_wedges_style_has_no_hairlines(show, lattice):
    style = {"name": "wedges", "gap": 0, "facets": False, "edge": "frameless", "palette": ["white", *DARK]}
    config = {
        "seed": 1,
        "style": style,
        "generator": "random",
        "grid": {"lattice": lattice, "rows": 4 if lattice == "round" else 8},
        "page": "A6",
    }
    [page] = tileart.lay_out(tileart.build_job(config)).pages
    assert share_of_seams(show(page)) < MOST_SEAMS


@pytest.mark.slow
@pytest.mark.parametrize("reader", ["pdfium"])
@pytest.mark.parametrize(("lattice", "draw"), [case for case in CASES if case[1] is not images])
def test_underlays_stay_under_their_shapes(show, lattice, draw, monkeypatch):
    """Seen large, the drawing covers no more paper with them than without."""
    page = page_of(lattice, draw)
    page = Page(4 * page.width, 4 * page.height, (page.items[0].place((0, 0), 4),), page.background)
    with_them = show(page).max(axis=2)
    monkeypatch.setattr(batches, "underlays", lambda *_: [])
    assert with_them[show(page).max(axis=2) == 255].min() > 200
