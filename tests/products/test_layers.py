"""Layers that overprint, and compositions that move to another page."""

import numpy as np
import pytest
import shapely
import yaml

import tileart
from tests.support import eps_pixels, files_of, job_of, pdf_pixels, png_pixels, svg_pixels

YELLOW, BLUE, GREEN, RED = "#ffe000", "#00a0e0", "#008d00", "#ff0000"
PAGE = {"size": [80, 80], "margin": 5}


def layer(ink, **settings):
    style = {"name": "pipes", "width": 0.6, "palette": ["#ffffff", ink]}
    return {"grid": {"columns": 3, "rows": 3}, "generator": "maze", "style": style, "seed": 2} | settings


def poster(*layers, **product):
    return {"layers": [*layers], "product": {"arrows": False} | product, "page": PAGE}


LOWER = layer(YELLOW, size=60, at=[4, 4])
UPPER = layer(BLUE, size=55, at=[18, 16])
OVERPRINT = poster(LOWER, UPPER | {"overprint": True})


def page_of(config):
    return tileart.lay_out(job_of(**config)).pages[0]


def alone(one_layer):
    [area] = page_of(poster(one_layer)).areas().values()
    return area


def test_the_overlap_is_the_product_of_the_inks():
    areas = page_of(OVERPRINT).areas()
    yellow, blue = alone(LOWER), alone(UPPER)
    assert set(areas) == {YELLOW, BLUE, GREEN}
    for colour, expected in ((YELLOW, yellow - blue), (BLUE, blue - yellow), (GREEN, blue & yellow)):
        assert areas[colour].symmetric_difference(expected).area < 0.01 * expected.area
    assert page_of(poster(LOWER, UPPER, overprint=True)).areas().keys() == areas.keys()


def test_every_format_shows_the_overlap():
    files = files_of(**OVERPRINT, output={"formats": ["png", "pdf", "svg", "eps"], "dpi": 100})
    share = (alone(LOWER) & alone(UPPER)).area / 80**2
    for read, ending in ((png_pixels, ".png"), (pdf_pixels, ".pdf"), (svg_pixels, ".svg"), (eps_pixels, ".eps")):
        is_green = np.abs(read(files[ending]) - (0, 0x8D, 0)).max(axis=2) < 40
        assert is_green.mean() == pytest.approx(share, rel=0.12)


def test_plates_are_whole_but_an_opaque_layer_knocks_both_out():
    top = layer(RED, size=30, at=[25, 25])
    config = poster(LOWER, UPPER | {"overprint": True}, top)
    files = files_of(**config, output={"formats": "png", "dpi": 127, "separations": True})
    for ink, expected in ((YELLOW, alone(LOWER) - alone(top)), (BLUE, alone(UPPER) - alone(top))):
        [plate] = (data for ending, data in files.items() if ink[1:] in ending)
        within_slug = png_pixels(plate)[70:-70, 70:-70, 0]
        assert (1 - within_slug / 255).sum() / 25 == pytest.approx(expected.area, rel=0.02)


def test_each_pen_draws_its_ink_whole():
    strokes = page_of(OVERPRINT).strokes(pen=0.5)
    assert set(strokes) == {YELLOW, BLUE}
    overlap = (alone(LOWER) & alone(UPPER)).buffer(-1)
    for lines in strokes.values():
        assert shapely.MultiLineString(lines).intersection(overlap).length > 20


@pytest.mark.parametrize(
    ("layers", "beside"),
    [
        ([LOWER | {"style": {"name": "pipes", "colouring": "gradient"}}, UPPER], "colouring"),
        ([LOWER, UPPER | {"style": {"name": "pipes", "vary": {"colour": "radial"}}}], "vary.colour"),
        ([LOWER, UPPER | {"backing": True}], "backing"),
    ],
)
def test_what_cannot_overprint_is_refused_by_name(layers, beside):
    with pytest.raises(tileart.ConfigError, match=f"overprint.*{beside}"):
        job_of(**poster(*layers, overprint=True))


SUN = layer(RED, at=["39%", "16%"], size="135mm")
SEA = layer(BLUE, at=["5%", "52%"], size=["90%", "35%"])
WORDS = {"title": "SUN", "title_size": 12, "title_at": [40, 40]}


def proportions(job):
    """The bounds of the sun with the title, and of the sea, from the page's middle and in widths of the sea."""
    page = tileart.lay_out(job).pages[0]
    areas = page.areas()
    bounds = np.array([areas[RED].bounds, areas[BLUE].bounds]) - (page.width / 2, page.height / 2) * 2
    return bounds / (bounds[1, 2] - bounds[1, 0])


@pytest.mark.parametrize("page", ["A4", "A2", [400, 300], [250, 250]], ids=str)
def test_a_composition_keeps_its_proportions_on_another_page(page, here, heard):
    config = {"seed": 1, "layers": [SUN, SEA], "product": {"arrows": False} | WORDS}
    (here / "sun.yaml").write_text(yaml.safe_dump(config))
    as_designed = proportions(job_of(**config))
    stated = config | {"page": page, "product": config["product"] | {"designed_for": "A3"}}
    assert proportions(job_of(**stated)) == pytest.approx(as_designed, abs=0.02)
    overridden = tileart.load_job(here / "sun.yaml", overrides={"page": page})
    assert proportions(overridden) == pytest.approx(as_designed, abs=0.02)
    assert heard.warnings == []


def test_lengths_are_true_to_size_and_a_collision_is_warned_of(heard):
    sun = SUN | {"at": ["50%", "16%"]}
    page = page_of({"layers": [sun, SEA], "product": {"arrows": False, "title": "SUN"}, "page": "A4"})
    assert page.areas()[RED].bounds[2] > 205
    assert [warning.split(".")[0] for warning in heard.warnings] == [
        "layer 1 runs off the page",
        "layer 2 runs into layer 1, which it would not on A3",
    ]


def test_art_that_runs_into_the_title_is_warned_of(heard):
    page_of(poster(layer(RED, at=["10%", "20%"], size="80%"), title="SUN"))
    assert ["runs into the title" in warning for warning in heard.warnings] == [True]
