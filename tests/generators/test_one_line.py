"""A picture in one line: `method: labyrinth` with a `density`."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image
from scipy import ndimage

import tileart
from tests.support import file_of, job_of, pdf_pixels, png_pixels
from tileart.checker import check
from tileart.runtime.errors import CheckFailed

MOON = str(Path(__file__).parents[2] / "configs" / "assets" / "moon.png")
PAGE = {"size": [100, 100], "margin": 5}


def one_line(density=MOON, **sections):
    return {"generator": {"method": "labyrinth", "density": density}, "page": PAGE, **sections}


def ink_of(pixels):
    """Where a print differs from its paper, cropped to that."""
    difference = np.abs(pixels.astype(int) - pixels[0, 0]).sum(axis=2)
    ink = difference > difference.max() / 2
    (box,) = ndimage.find_objects(ink.astype(int))
    return ink, box


def likeness(pixels, photograph):
    """The correlation of a print with a photograph, when both are blurred by a fiftieth of their width."""
    _, box = ink_of(pixels)
    printed = Image.fromarray(pixels[box].astype(np.uint8)).convert("L")
    size = 200, round(200 * printed.height / printed.width)
    pictures = (
        picture.resize(size, Image.Resampling.BOX) for picture in (printed, Image.open(photograph).convert("L"))
    )
    return np.corrcoef([ndimage.gaussian_filter(np.asarray(picture, float), 4).ravel() for picture in pictures])[0, 1]


@pytest.mark.parametrize(("extension", "style"), [("png", {}), ("pdf", {"palette": "midnight"})])
def test_the_print_is_a_positive_in_one_line_that_never_touches_itself(extension, style):
    data = file_of(extension, 400, **one_line(style=style))
    pixels = png_pixels(data) if extension == "png" else pdf_pixels(data, 400)
    assert likeness(pixels, MOON) > 0.9
    ink, _ = ink_of(pixels)
    assert ndimage.label(ink)[1] == 1
    assert ndimage.label(~ink)[1] == 2  # within the loop, and without
    half_widths = ndimage.distance_transform_edt(ink)
    along_the_middle = half_widths[ink & (half_widths == ndimage.maximum_filter(half_widths, 3))]
    assert np.ptp(along_the_middle) < 2


@pytest.mark.slow
def test_the_default_poster_is_a_close_likeness_and_one_stroke():
    config = {"generator": {"method": "labyrinth", "density": MOON}, "page": "A3"}
    assert likeness(png_pixels(file_of("png", 100, **config)), MOON) > 0.95
    (page,) = tileart.lay_out(job_of(**config)).pages
    assert [len(strokes) for strokes in page.strokes().values()] == [1]


@pytest.mark.parametrize("mask", [None, "ring", {"text": "Hi"}], ids=str)
def test_it_is_one_strand_and_one_stroke_through_the_whole_shape(mask):
    job = job_of(**one_line("noise", grid={"mask": mask}))
    tiling = tileart.generate(job)
    (strand,) = tiling.strands()
    assert shapely.LineString(strand).is_ring
    cells = np.argwhere(job.spec.grid().inside)[:, ::-1] + 0.5
    assert shapely.distance(shapely.LineString(strand[::3]), shapely.points(cells[::7])).max() < 9
    (page,) = tileart.lay_out(job, tiling).pages
    for pen in (0.1, 0.4):
        assert [len(strokes) for strokes in page.strokes(pen).values()] == [1]


def test_its_tiles_are_one_loop_that_crowds_where_the_field_is_dark():
    tiling = tileart.generate(job_of(**one_line("linear", grid={"columns": 48, "rows": 96})))
    assert tiling.claims == {"connected", "no branches"}
    assert (np.bitwise_count(tiling.path_sides[tiling.inside]) == 2).all()
    shares = tiling.inside.reshape(4, -1).mean(axis=1)
    assert (np.diff(shares) > 0.1).all()


@pytest.mark.parametrize("size", [(2, 2), (2, 9), (3, 3), (7, 4), (41, 5)])
@pytest.mark.parametrize("tone", [0, 1])
def test_a_tiny_grid_has_a_loop_too(size, tone):
    grid = {"columns": size[0], "rows": size[1]}
    tiling = tileart.generate(job_of(**one_line({"kind": "noise", "range": [tone, tone]}, grid=grid)))
    assert len(tiling.strands()) == 1


def test_a_layout_file_draws_the_same_line(tmp_path):
    config = one_line("radial", grid={"columns": 30})
    (tmp_path / "line.json").write_bytes(file_of("json", **config))
    assert file_of("svg", generator={"file": str(tmp_path / "line.json")}, page=PAGE) == file_of("svg", **config)


def test_the_checker_refuses_a_line_that_touches_or_crosses_itself():
    tiling = tileart.generate(job_of(**one_line("radial", grid={"columns": 20, "rows": 20})))
    angles = np.linspace(0, 2 * np.pi, 90, endpoint=False)

    def hourglass(waist):
        return 10 + 10j + 8 * np.cos(angles) + 1j * np.sin(angles) * (waist / 2 + 6 * np.cos(angles) ** 2)

    check(replace(tiling, line=hourglass(1)))
    with pytest.raises(CheckFailed, match="touches"):
        check(replace(tiling, line=hourglass(0.6)))
    with pytest.raises(CheckFailed, match="crosses"):
        check(replace(tiling, line=hourglass(-1)))
    with pytest.raises(CheckFailed, match="leaves"):
        check(replace(tiling, line=hourglass(1) + 9))


@pytest.mark.parametrize(
    ("sections", "named"),
    [
        ({"grid": {"lattice": "hex"}}, "grid.lattice"),
        ({"grid": {"pins": [{"cell": [1, 1], "tile": 5}]}}, "grid.pins"),
        ({"grid": {"columns": 1, "rows": 9}}, "grid.columns"),
        ({"product": {"solution": True}}, "product.solution"),
        ({"tileset": "minimal4"}, "tileset"),
        ({"product": {"kind": "handout"}, "page": "A4"}, "product.kind"),
    ],
    ids=str,
)
def test_what_it_cannot_go_with_is_refused_by_name(sections, named):
    with pytest.raises(tileart.ConfigError, match=named):
        job_of(**one_line("radial", **sections))


def test_a_gradient_colours_the_line_of_a_fine_grid():
    config = one_line({"kind": "noise", "range": [0, 0]}, grid={"columns": 160, "rows": 160})
    pixels = png_pixels(
        file_of("png", 300, **config, style={"colouring": "gradient", "palette": ["white", "red", "blue"]})
    )
    redness = pixels[..., 0].astype(int) - pixels[..., 2]
    assert redness.max() > 150
    assert redness.min() < -150
