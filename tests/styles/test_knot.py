"""A knot's cords, as they are painted."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely

from tests.styles.path_tiles import area, draw
from tests.support import job_of, mostly_slow
from tileart import generate, lay_out
from tileart.drawing.areas import polygons
from tileart.drawing.inventory import Inventory
from tileart.formats.limits import MAX_VECTOR_POINTS, points_on
from tileart.geometry import outlines, paths
from tileart.geometry.lattices import LATTICES
from tileart.styles.colouring.cords import distinct_colours
from tileart.styles.colouring.ramps import difference
from tileart.styles.palettes import PALETTES

HAIR = 1e-4
GRIDS = [
    *({"lattice": lattice} for lattice in LATTICES),
    *({"mask": shape} for shape in ("heart", "ring", "cross", "frame", "star")),
]


def top_shapes(job, tiling):
    """The shapes of a knot that has a single coat, as they lie on the lattice."""
    drawn = Inventory(job.look.suited_to(tiling).draw_flat(tiling, (0, 0), 1))
    if not drawn.grids:
        return drawn.shapes
    (grid,) = drawn.grids
    return [
        replace(shape, path=tiling.geometry.path_at(cell, shape.path))
        for cell in map(tuple, np.argwhere(tiling.inside))
        for shape in grid.pictures[grid.cells[cell]].shapes()[1:]
    ]


def painted(shapes):
    return shapely.union_all([area(shape, 1e-3).buffer(2e-3) for shape in shapes])


def crossings_along(cords):
    """For each cord, how far along it each crossing lies."""
    lines = [shapely.LineString(cord) for cord in cords]
    pieces = shapely.get_parts(shapely.node(shapely.set_precision(shapely.MultiLineString(lines), 1e-6)))
    tips = shapely.get_coordinates([shapely.get_point(pieces, 0), shapely.get_point(pieces, -1)])
    ends, counts = np.unique(tips.round(4), axis=0, return_counts=True)
    crossings = shapely.points(ends[counts == 4])
    for cord, line in zip(cords, lines, strict=True):
        corners = np.append(0, np.hypot(*np.diff(cord, axis=0).T).cumsum())
        stops = np.arange(0, line.length, 0.004)
        points = shapely.points(np.interp(stops, corners, cord[:, 0]), np.interp(stops, corners, cord[:, 1]))
        is_near = np.zeros(len(stops), dtype=bool)
        is_near[shapely.STRtree(crossings).query(points, "dwithin", 0.01)[0]] = True
        yield line, stops[is_near & ~np.roll(is_near, 1)] + 0.008


def over_and_under(job):
    """For each cord, whether it is on top at each crossing: whether its ink runs on unbroken through it."""
    tiling = generate(job)
    ink = painted(top_shapes(job, tiling))
    shapely.prepare(ink)
    for line, stops in crossings_along(tiling.cords()):
        around = (stops[:, None] + np.linspace(-0.22, 0.22, 45)) % line.length
        yield shapely.contains(ink, shapely.line_interpolate_point(line, around)).all(axis=1)


def assert_cords_alternate(job):
    cords = list(over_and_under(job))
    assert sum(map(len, cords)) > 30
    for is_over in cords:
        assert (is_over != np.roll(is_over, 1)).all()


@pytest.mark.parametrize("grid", mostly_slow(GRIDS, 4))
def test_every_cord_goes_over_and_under_by_turns(grid):
    assert_cords_alternate(job_of(style={"name": "knot", "finish": "solid", "width": 0.16}, grid=grid))


@pytest.mark.parametrize("tileset", ["wang16", "reduced10"])
def test_cords_alternate_on_tiles_that_are_laid_at_random(tileset):
    grid = {"columns": 5, "rows": 5, "border": "closed"}
    assert_cords_alternate(
        job_of(style={"name": "knot", "finish": "solid"}, grid=grid, tileset=tileset, generator="random")
    )


@pytest.mark.parametrize("lattice", ["round", "4.8.8"])
def test_a_faired_maze_crosses_itself_at_the_doors_of_its_ways_and_nowhere_else(lattice):
    tiling = generate(job_of(style="knot", generator="maze", grid={"lattice": lattice, "rows": 4}))
    ((line, stops),) = crossings_along(tiling.cords())
    doors, _ = tiling.geometry.doors_of(*tiling.geometry.cells)
    ways = (tiling.path_sides & tiling.geometry.exits(tiling.inside)).reshape(-1, 1) >> np.arange(doors.shape[1]) & 1
    assert len(stops) == ways.sum()
    open_doors = shapely.multipoints(shapely.points(doors[ways == 1].real, doors[ways == 1].imag))
    assert shapely.distance(open_doors, shapely.line_interpolate_point(line, stops)).max() < 0.03


def test_cords_turn_back_at_an_open_border():
    assert_cords_alternate(job_of(style={"name": "knot", "finish": "solid"}, grid={"columns": 6, "border": "open"}))


def test_the_test_of_alternation_can_fail():
    """A bridge's upper deck passes over two cords running."""
    job = job_of(style={"name": "knot", "finish": "solid"}, grid={"columns": 5, "rows": 5}, generator={"weave": 1})
    with pytest.raises(AssertionError):
        assert_cords_alternate(job)


@pytest.mark.parametrize(
    "config",
    [
        {"generator": {"cords": 5}},
        {"generator": {"cords": 3}, "grid": {"mask": "heart"}},
        {"generator": "random", "tileset": "reduced10", "grid": {"columns": 4, "rows": 4, "border": "closed"}},
    ],
)
def test_each_cord_is_painted_all_along_in_a_colour_of_its_own(config):
    job = job_of(style={"name": "knot", "finish": "solid", "colouring": "cord"}, **config)
    tiling = generate(job)
    shapes = top_shapes(job, tiling)
    colours = {shape.paint.colour for shape in shapes}
    inks = {colour: painted(shape for shape in shapes if shape.paint.colour == colour) for colour in colours}
    colour_of_each = []
    for cord in map(shapely.LineString, tiling.cords()):
        colour = max(inks, key=lambda colour: inks[colour].intersection(cord).length)
        assert cord.buffer(0.3).covers(inks[colour])
        colour_of_each.append(colour)
    assert sorted(colour_of_each) == sorted(colours)


@pytest.mark.parametrize("palette", PALETTES)
def test_cords_colours_are_unlike_the_paper_and_each_other(palette):
    colours = (PALETTES[palette].paper, *distinct_colours(PALETTES[palette], 8))
    assert min(difference(*pair) for pair in combinations(colours, 2)) > 0.11


def test_a_path_in_the_colour_of_the_ink_still_shows_its_outline():
    (page,) = lay_out(job_of(style={"name": "knot", "colouring": "path", "palette": "vellum"})).pages
    assert len({*page.areas()} - {PALETTES["vellum"].paper}) == 2


def test_a_kolam_is_one_thin_line_with_one_dot_in_each_of_its_eyes():
    job = job_of(style={"name": "knot", "finish": "kolam"}, generator={"cords": 1})
    tiling = generate(job)
    (cord,) = map(shapely.LineString, tiling.cords())
    *dots, line = sorted(polygons(painted(top_shapes(job, tiling))), key=lambda piece: piece.area)
    assert shapely.hausdorff_distance(line, cord) < 0.07
    assert len(dots) == tiling.inside.sum()
    dots_in_eyes = [sum(shapely.Polygon(eye).contains(dots)) for eye in line.interiors]
    assert max(dots_in_eyes) == 1
    assert sum(dots_in_eyes) == len(dots)


@pytest.mark.parametrize("grid", [{}, {"columns": 12}])
def test_the_outer_cords_of_a_heart_follow_it(grid):
    tiling = generate(job_of(style="knot", grid={"mask": "heart", **grid}))
    cords = shapely.MultiLineString(tiling.cords())
    heart = outlines.area_of_name("heart")
    heart = outlines.fit_into(heart, outlines.box_of(cords))
    rim = shapely.points(shapely.get_coordinates(heart.exterior.segmentize(0.05).simplify(0).segmentize(0.05)))
    assert np.median(shapely.distance(cords, rim)) < 0.12
    assert heart.buffer(0.3).covers(cords)


def test_the_cords_of_a_ring_leave_a_round_hole():
    tiling = generate(job_of(style="knot", grid={"mask": "ring"}))
    eyes = shapely.get_parts(shapely.polygonize([shapely.node(shapely.MultiLineString(tiling.cords()))]))
    hole = max(eyes, key=lambda eye: eye.area)
    assert hole.area > 0.8 * shapely.minimum_bounding_circle(hole).area


@pytest.mark.parametrize("page", ["A4", [400, 200]])
def test_a_frame_takes_the_proportions_of_the_page_and_is_equally_wide_all_round(page):
    inside = generate(job_of(style="knot", grid={"mask": "frame"}, page=page)).inside
    rows, columns = inside.shape
    assert columns / rows == pytest.approx(0.66 if page == "A4" else 2.2, rel=0.12)
    assert not inside[2:-2, 2:-2].any()
    assert inside.sum() == rows * columns - (rows - 4) * (columns - 4)


def test_any_square_in_any_turn_meets_its_neighbours_the_same_way():
    north_edge = shapely.LineString([(0, HAIR), (1, HAIR)])
    crossings = set()
    for sides in range(1, 16):
        picture = draw("knot", sides, finish="solid")
        for turns in range(4):
            for shape in picture.rotate(turns).layers[-1]:
                if paths.bounds(shape.path).top < HAIR and (upper := area(shape).intersection(north_edge)).length:
                    leans_right = area(shape).intersection(upper.centroid.buffer(0.1)).centroid.x > upper.centroid.x
                    crossings.add((round(upper.centroid.x, 3), leans_right))
    # Only the upper cord reaches the edge. Half a turn maps this on to itself, so it is over in the next tile too.
    assert crossings == {(0.5, False)}


def test_a_square_knot_takes_so_few_points_that_the_largest_poster_fits_a_pdf():
    pages = lay_out(job_of(style="knot", grid={"columns": 15, "rows": 15})).pages
    assert points_on(pages) / 15**2 < MAX_VECTOR_POINTS / 880**2
