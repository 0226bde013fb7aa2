"""Ages, pictures at the ends, smooth outlines, and walls with no stray dots."""

import io

import numpy as np
import pytest
import shapely
from PIL import Image

import tileart
from tests.support import file_of, job_of, pdf_texts, png_pixels
from tileart.artwork.end_pictures import PAIRS
from tileart.drawing.pictures import Shape, TileGrid
from tileart.geometry import paths


def test_older_children_get_more_cells(heard):
    jobs = [job_of(product={"kind": "handout", "age": age}) for age in (3, 4, "5 years", 6, 8, 10, 12, 40)]
    cells = [int(tileart.lay_out(job).layouts[0].inside.sum()) for job in jobs]
    assert cells == sorted(set(cells))
    assert cells[0] <= 30
    assert heard.warnings == []


def test_each_pair_is_drawn_and_named():
    data = file_of("pdf", product={"kind": "handout", "age": 4, "count": len(PAIRS), "answers": "none"})
    for text, (start, finish) in zip(pdf_texts(data), PAIRS.items(), strict=True):
        assert f"Help the {start} find the way to the {finish}." in text
    pages = tileart.lay_out(job_of(product={"kind": "handout", "age": 4, "count": len(PAIRS), "answers": "none"})).pages
    for page in pages:
        boxes = [paths.bounds(item.path) for item in page.items if isinstance(item, Shape)]
        assert len(boxes) > 20
        assert all(box.left > 13 and box.right < 197 and box.bottom < 284 for box in boxes)


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_own_pictures_keep_their_proportions(kind, here):
    Image.new("RGB", (80, 40), "#00f").save(png := io.BytesIO(), "PNG")
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 4"><rect width="8" height="4" fill="#00f"/></svg>'
    (here / f"own.{kind}").write_bytes(png.getvalue() if kind == "png" else svg)
    pixels = png_pixels(
        file_of("png", product={"kind": "handout", "answers": "none", "pictures": [f"own.{kind}", "bone"]})
    )
    rows, columns = np.nonzero((pixels[..., 2] > 200) & (pixels[..., 0] < 50))
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(2, rel=0.05)


@pytest.mark.slow
def test_a_circle_is_round_and_fills_the_page():
    pixels = png_pixels(file_of("png", grid={"mask": "circle"}, product={"kind": "handout", "answers": "none"}))
    rows, columns = np.nonzero(pixels[240:-90].min(axis=2) < 128)
    places = columns + 1j * rows - complex(pixels.shape[1] / 2, rows[columns <= columns.min() + 2].mean())
    sectors = ((np.angle(places) + np.pi) / np.pi * 45).astype(int) % 90
    radii = [np.abs(places[sectors == sector]).max() for sector in range(90)]
    assert np.percentile(radii, 85) - np.percentile(radii, 15) < 0.04 * np.median(radii)
    assert np.median(radii) > 0.38 * pixels.shape[1]


@pytest.mark.parametrize("lattice", ["square", "hex", "triangle", "round"])
def test_walls_have_no_stray_dots(lattice):
    job = job_of(
        grid={"lattice": lattice, "rows": 8, "border": "closed"},
        generator="random",
        style={"name": "walls", "width": 0.1},
    )
    (grid,) = (item for item in tileart.lay_out(job).pages[0].items if isinstance(item, TileGrid))
    marks = [
        shapely.MultiPoint(paths.flatten(part, 0.01)).convex_hull.buffer(0.06)
        for cell in map(tuple, np.argwhere(grid.cells >= 0))
        for shape in grid.pictures[grid.cells[cell]].shapes()[1:]
        for part in paths.subpaths(grid.geometry.path_at(cell, shape.path))
    ]
    assert min(part.area for part in shapely.get_parts(shapely.union_all(marks))) > 0.055
