import math
from dataclasses import replace

import numpy as np
import pytest
import shapely
from shapely import LinearRing, LineString, box

import tileart
from tests.support import job_of
from tileart.geometry import paths
from tileart.model.tiles import Tile
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import validate
from tileart.styles.base import CellFacts, DrawContext
from tileart.styles.palettes import PALETTES
from tileart.styles.vine import STYLE, VineOptions

BRIEF = DrawContext(PALETTES["garden"], ("0", "1"))

every_tile = pytest.mark.parametrize("sides", range(16))
extreme_widths = pytest.mark.parametrize("width", [0.02, 0.05])


def draw(sides, variant=0, **options):
    tile = Tile(str(sides), tuple((str(sides >> side & 1),) for side in range(4)))
    return STYLE.draw(tile, VineOptions(**options), replace(BRIEF, cell=CellFacts(variant=variant)))


def flattened(part):
    points = []
    for command, controls in part:
        if command == "C":
            a, b, c, d = (complex(*point) for point in (points[-1], *controls))
            for t in (step / 8 for step in range(1, 8)):
                at = (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
                points.append((at.real, at.imag))
        points.extend(controls[-1:])
    return [(round(x, 9), round(y, 9)) for x, y in points]


def stays_within(shape, margin):
    inset = margin + shape.paint.width / 2
    room = box(inset, inset, 1 - inset, 1 - inset)
    return all(room.covers(LineString(flattened(part))) for part in paths.subpaths(shape.path))


def north_crossings(picture):
    """Where each side of the stem meets the north edge, and its heading into the tile."""
    found = []
    for stem in picture.layers[0]:
        for (_, before), (command, points) in zip(stem.path, stem.path[1:], strict=False):
            if command == "C":
                for end, handle in (before[-1], points[0]), (points[2], points[1]):
                    if abs(end[1]) < 1e-9:
                        found.append((end[0], math.atan2(handle[1] - end[1], handle[0] - end[0])))
    return sorted(found)


@every_tile
@extreme_widths
def test_shapes_stay_in_the_tile_and_details_clear_its_edge(sides, width):
    picture = draw(sides, width=width)
    assert all(stays_within(shape, 0) for layer in picture.layers for shape in layer)
    assert all(stays_within(shape, 0.02) for shape in picture.details)


@every_tile
@extreme_widths
def test_outlines_do_not_cross_themselves(sides, width):
    fills = [shape.path for shape in draw(sides, width=width).shapes() if not shape.paint.width]
    assert all(LinearRing(flattened(part)).is_simple for path in fills for part in paths.subpaths(path))


@every_tile
@extreme_widths
def test_the_stem_crosses_every_open_edge_alike_and_no_closed_one(sides, width):
    (left, heading), _ = north_crossings(draw(1, width=width))
    picture = draw(sides, width=width)
    for side in range(4):
        facing_north = picture.rotate(-side)
        if sides >> side & 1:
            # Centred and parallel, so the half turn that lays one edge against another leaves the crossing as it is.
            assert north_crossings(facing_north) == [pytest.approx((left, heading)), pytest.approx((1 - left, heading))]
        else:
            assert all(paths.bounds(stem.path).top > 0.02 for stem in facing_north.layers[0])


@every_tile
def test_layers_are_wound_to_merge(sides):
    assert all(shape.path == paths.clockwise(shape.path) for layer in draw(sides).layers for shape in layer)


@pytest.mark.parametrize("sides", [0, 1, 3, 5, 7, 15])
def test_variants_differ_within_the_tile_and_not_at_its_edges(sides):
    pictures = [draw(sides, variant) for variant in range(STYLE.variety.variants)]
    assert len({picture.details for picture in pictures}) == 4
    assert len({picture.layers for picture in pictures}) == 1
    assert all(stays_within(shape, 0.01) for picture in pictures for shape in picture.details)


def test_corners_mirror_each_other_and_can_be_left_out():
    points = {point for shape in draw(0).layers[1] for point in flattened(shape.path)}
    assert points
    assert {(round(1 - x, 6), round(y, 6)) for x, y in points} == {(round(x, 6), round(y, 6)) for x, y in points}
    assert not any(draw(0, corners=False).layers)


def test_width_is_a_share_within_limits():
    assert validate(VineOptions, {"width": "4%"}).width == 0.04
    for width in 0.01, 0.2:
        with pytest.raises(ConfigError, match="out of range"):
            validate(VineOptions, {"width": width})


@pytest.mark.parametrize("grid", [{"mask": "ring"}, pytest.param({"lattice": "round"}, marks=pytest.mark.slow)])
def test_a_wreath_fills_a_true_ring(grid):
    (page,) = tileart.lay_out(job_of(style="vine", page=[100, 100], grid=grid)).pages
    points = np.array([complex(*points[-1]) for shape in page.items for _, points in shape.path if points]) - (50 + 50j)
    sectors = (np.angle(points) * 12 / np.pi // 1).astype(int)
    radius = np.abs(points).max()
    for sector in range(-12, 12):
        distances = np.abs(points[sectors == sector]) / radius
        assert distances.max() > 0.93
        assert 0.43 < distances.min() < 0.58


def test_no_part_of_a_floret_is_left_on_the_border():
    job = job_of(style="vine", tileset="vine4", grid={"columns": 3, "rows": 3})
    grid = job.look.grid(tileart.generate(job), (0, 0), 1)
    hearts = [[len(grid.pictures[index].layers[1]) for index in row] for row in grid.cells]
    assert hearts == [[1, 2, 1], [2, 4, 2], [1, 2, 1]]


@pytest.mark.parametrize("columns", [6, 7])
def test_a_tree_stands_in_the_middle_on_its_roots(columns):
    grid = {"columns": columns, "rows": 8}
    (page,) = tileart.lay_out(job_of(style="vine", page={"size": [100, 140], "margin": 10}, grid=grid)).pages
    drawn = shapely.union_all([area for area in page.areas().values() if area.bounds != (0, 0, 100, 140)])
    left, _, right, bottom = drawn.bounds
    tile = (right - left) / columns
    trunk = drawn.intersection(LineString([(0, bottom - 1.15 * tile), (100, bottom - 1.15 * tile)]))
    roots = drawn.intersection(box(0, bottom - tile, 100, 140))
    assert trunk.length < 0.3 * tile
    assert trunk.centroid.x == pytest.approx(50, abs=0.1)
    assert roots.centroid.x == pytest.approx(50, abs=0.1)
    assert roots.bounds[2] - roots.bounds[0] > 4 * tile
