"""`Page.areas` and `Page.strokes`, judged against the PNG."""

import pickle

import numpy as np
import pytest
import shapely

import tileart
from tests.support import DRAWINGS, SMALL, file_of, job_of, mostly_slow, png_pixels
from tileart.drawing.colours import rgb
from tileart.drawing.pages import Page, Text
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box

DPI = 127
RED, BLUE, CREAM = "#ff0000", "#0000ff", "#fff8e0"
JOBS = {
    **{name: config for name, config in DRAWINGS.items() if name != "vine"},
    "vine": {"tileset": "vine4", "grid": {"columns": 1, "rows": 2}},
    "ribbons on hexagons": {"tileset": "hex14", "style": "ribbons"},
    "winged": {"tileset": "carlson", "grid": {"columns": 3, "rows": 4, "scales": 2}},
    "swelling": {"tileset": "truchet2", "style": {"vary": {"width": "radial"}}},
    "gradient": {"style": {"name": "pipes", "colouring": "gradient"}},
    "bleed": {
        "tileset": "segment70",
        "page": {"size": "A6", "bleed": 3},
        "product": {"full_bleed": True, "title": "A"},
    },
    "packing": {"generator": "polyomino", "grid": {"columns": 6, "rows": 10}},
    "dodecagons": {"tileset": "4.6.12"},
    "bow ties": {"grid": {"lattice": "decagon-bowtie", "columns": 5, "rows": 6}, "generator": "maze", "style": "pipes"},
}


def square(corner, side, colour):
    return Shape(paths.rectangle(Box(corner, corner, side, side)), Paint(colour))


def first_page(**config):
    return tileart.lay_out(job_of(**config)).pages[0]


@pytest.mark.parametrize("name", mostly_slow(JOBS, quick=2))
def test_areas_lie_apart_and_are_what_the_png_shows(name):
    config = SMALL | JOBS[name]
    page = pickle.loads(pickle.dumps(first_page(**config)))
    areas = page.areas()
    assert shapely.is_valid(list(areas.values())).all()
    assert sum(area.area for area in areas.values()) - shapely.union_all(list(areas.values())).area < 0.01

    pixels = png_pixels(file_of("png", DPI, **config))
    shifts = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
    is_clear_of_edges = np.all([(np.roll(pixels, shift, (0, 1)) == pixels).all(axis=2) for shift in shifts], axis=0)
    rows, columns = (indices[::7] for indices in np.nonzero(is_clear_of_edges))
    x, y = ((indices + 0.5) * 25.4 / DPI - page.bleed for indices in (columns, rows))
    expected = np.full((len(x), 3), rgb(page.background or "#ffffff"))
    for colour, area in areas.items():
        shapely.prepare(area)
        expected[shapely.contains_xy(area, x, y)] = rgb(colour)
    tolerance = 24 if name == "gradient" else 2  # its areas are flat steps, which the PNG smooths
    assert (np.abs(expected - pixels[rows, columns]).max(axis=1) > tolerance).mean() < 0.0005


def test_later_paint_and_the_edge_of_the_page_take_away():
    items = square(-10, 30, RED), square(10, 20, BLUE), square(25, 10, CREAM), square(12, 2, "#00ff00")
    areas = Page(50, 50, (*items, square(11, 4, BLUE)), background=CREAM).areas()
    assert {colour: area.area for colour, area in areas.items()} == {RED: 300, BLUE: 375}


def test_white_is_the_paper_unless_there_is_a_background():
    items = (square(0, 10, "#ffffff"),)
    assert Page(50, 50, items).areas() == {}
    assert list(Page(50, 50, items, background=BLUE).areas()) == ["#ffffff"]


def test_words_are_areas_and_strokes():
    page = Page(50, 50, (Text("O", (10, 40), 30, RED),))
    (letter,) = page.areas()[RED].geoms
    assert len(letter.interiors) == 1
    assert letter.buffer(0.01).covers(shapely.MultiLineString(page.strokes()[RED]))


def test_pixels_are_traced():
    image = np.zeros((48, 48, 3), dtype=np.uint8)
    image[:12, :, 0] = image[12:, :, 2] = 255
    picture = Picture("#ffffff", image=image, redraw=lambda side: image)
    areas = pickle.loads(pickle.dumps(Page(60, 60, (picture.at(Box(10, 10, 40, 40)),)))).areas()
    assert areas[RED].bounds == pytest.approx((10, 10, 50, 20), abs=0.01)
    assert areas[BLUE].area == pytest.approx(1200, abs=0.1)


def test_a_line_is_one_stroke_only_for_a_pen_about_as_wide():
    page = Page(60, 60, (Shape(paths.polyline((5, 30), (55, 30)), Paint(RED, 0.6)),))
    (line,) = page.strokes()[RED]
    assert line.tolist() == [[5, 30], [55, 30]]
    assert shapely.MultiLineString(page.strokes(pen=0.1)[RED]).length > 100


@pytest.mark.parametrize("pen", [0, -1, float("nan"), "fine", None])
def test_a_pen_needs_a_width(pen):
    with pytest.raises(tileart.ConfigError, match="width of a pen"):
        Page(10, 10, ()).strokes(pen)


def test_too_intricate_a_page_is_refused(monkeypatch):
    monkeypatch.setattr("tileart.drawing.visible.MAX_SEGMENTS", 10)
    with pytest.raises(tileart.ConfigError, match="past the limit"):
        first_page(**SMALL).areas()
