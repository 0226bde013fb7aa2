import random

import pytest
import shapely

from tests.products.pieces.drawn import area_of
from tileart.drawing.areas import fill_area
from tileart.geometry import paths
from tileart.geometry.polyforms import cell_lines, outline


def scattered(seed):
    rng = random.Random(seed)
    return tuple((row, column) for row in range(6) for column in range(6) if rng.random() < 0.65)


@pytest.mark.parametrize("inset", [-0.2, 0, 0.2])
def test_outlines_agree_with_shapely_on_holes_islands_and_corners(inset):
    for cells in map(scattered, range(20)):
        expected = area_of(cells).buffer(-inset, join_style="mitre")
        assert fill_area(outline(cells, "square", inset)).symmetric_difference(expected).area < 1e-9


@pytest.mark.parametrize("inset", [-0.2, 0.05, 0.3])
def test_the_roundest_outlines_never_cross(inset):
    for cells in map(scattered, range(10)):
        parts = paths.subpaths(outline(cells, "square", inset, 0.5))
        rings = [[(round(x, 9), round(y, 9)) for x, y in paths.flatten(part, 0.01)] for part in parts]
        assert shapely.MultiLineString([shapely.LinearRing(ring) for ring in rings]).is_simple


def test_cell_lines_part_every_two_cells_once():
    for cells in map(scattered, range(10)):
        lines = shapely.MultiLineString(
            [paths.flatten(part, 1) for part in paths.subpaths(cell_lines(cells, "square"))]
        )
        assert lines.length == shapely.union_all(lines).length == (4 * len(cells) - area_of(cells).length) / 2
        assert area_of(cells).covers(lines)
