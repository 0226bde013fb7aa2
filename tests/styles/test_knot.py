"""A knot's cords, as they are painted."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from tests.styles.path_tiles import area, draw
from tests.support import file_of, job_of, png_pixels
from tileart import generate, lay_out
from tileart.drawing.areas import polygons
from tileart.formats.limits import MAX_VECTOR_POINTS, points_on
from tileart.geometry import paths
from tileart.geometry.arrays import as_points
from tileart.geometry.lattices import LATTICES
from tileart.styles import STYLES
from tileart.styles.knot.cords import knot_scale

HAIR = 1e-4


def painted_pieces(job):
    """The separate pieces of ink in a solid knot. Each runs from under one cord to under another."""
    tiling = generate(job)
    grid = job.look.suited_to(tiling).grid(tiling, (0, 0), 1)
    fills = []
    for cell in map(tuple, np.argwhere(tiling.inside)):
        for shape in grid.pictures[grid.cells[cell]].layers[-1]:
            is_a_hoop = shape.paint.width and shape.path[-1] == paths.CLOSE  # it crosses nothing
            if not is_a_hoop:
                in_place = replace(shape, path=tiling.geometry.path_at(cell, shape.path))
                fills.append(area(in_place, HAIR).buffer(HAIR))
    return polygons(shapely.union_all(fills))


def cut_ends(piece, width):
    """The middle of each straight cut across a piece, and the heading on which the cord would have run on."""
    corners = as_points(np.array(shapely.orient_polygons(piece.simplify(6 * HAIR)).exterior.coords))[:-1]
    edges = np.roll(corners, -1) - corners
    before, after = np.sign(np.roll(edges, 1)), np.sign(np.roll(edges, -1))
    turns_back = (before * after.conj()).real < -0.8
    is_as_long_as_a_cut = (np.abs(edges) > 0.5 * width) & (np.abs(edges) < 1.3 * width)
    is_an_end = turns_back & is_as_long_as_a_cut
    return (corners + edges / 2)[is_an_end], np.sign(before - after)[is_an_end]


def assert_cords_alternate(job, width):
    """Every piece ends twice under another, runs on at the far side of it, and itself passes over just one cord."""
    pieces = painted_pieces(job)
    ends = [cut_ends(piece, width) for piece in pieces]
    assert len(pieces) > 40
    assert all(len(places) == 2 for places, _ in ends)
    places, headings = np.concatenate(ends, axis=1)

    just_ahead = places + headings * 0.45 * width
    _, passes_under = shapely.STRtree(pieces).query(shapely.points(just_ahead.real, just_ahead.imag), "within")
    assert len(passes_under) == len(places)
    assert (np.bincount(passes_under, minlength=len(pieces)) == 2).all()
    for first, second in np.argsort(passes_under, kind="stable").reshape(-1, 2):
        way_across = np.sign(places[second] - places[first])
        assert abs(places[second] - places[first]) < 1.7 * width
        assert min((headings[first] / way_across).real, (headings[second] / -way_across).real) > 0.85


def solid_knot(grid, **config):
    style = {"name": "knot", "finish": "solid"}
    return job_of(style=style, grid={**grid, "border": "closed"}, generator="random", **config)


@pytest.mark.parametrize("tileset", ["wang16", "reduced10", "labyrinth6", "vine4"])
def test_every_cord_on_squares_goes_over_and_under_by_turns(tileset):
    assert_cords_alternate(solid_knot({"columns": 4, "rows": 4}, tileset=tileset), 0.17)


@pytest.mark.slow
@pytest.mark.parametrize("lattice", LATTICES)
def test_every_cord_on_any_lattice_goes_over_and_under_by_turns(lattice):
    job = solid_knot({"lattice": lattice})
    assert_cords_alternate(job, 0.17 * knot_scale(job.look.context.shape))


def test_the_test_of_alternation_can_fail():
    """A bridge's upper deck passes over two cords running."""
    job = job_of(style={"name": "knot", "finish": "solid"}, grid={"columns": 5, "rows": 5}, generator={"weave": 1})
    with pytest.raises(AssertionError):
        assert_cords_alternate(job, 0.17)


def test_any_square_in_any_turn_meets_its_neighbours_the_same_way():
    north_edge = shapely.LineString([(0, HAIR), (1, HAIR)])
    crossings = set()
    for sides in range(1, 16):
        for variant in range(STYLES["knot"].variety.variants):
            picture = draw("knot", sides, variant=variant, finish="solid")
            for turns in range(4):
                for shape in picture.rotate(turns).layers[-1]:
                    if paths.bounds(shape.path).top < HAIR and (upper := area(shape).intersection(north_edge)).length:
                        leans_right = area(shape).intersection(upper.centroid.buffer(0.1)).centroid.x > upper.centroid.x
                        crossings.add((round(upper.centroid.x, 3), leans_right))
    # Only the upper cord reaches the edge. Half a turn maps this on to itself, so it is over in the next tile too.
    assert crossings == {(0.25, True), (0.75, True)}


def test_on_rings_every_cord_is_an_arc_about_the_centre_or_a_radius():
    style = {"name": "knot", "finish": "solid", "corners": "pointed"}
    job = job_of(style=style, grid={"lattice": "round", "rows": 4})
    tiling = generate(job)
    centre = tiling.geometry.centres[0, 0]
    lengths, slants = [], []
    for piece in painted_pieces(job):
        corners = as_points(np.array(piece.exterior.coords)) - centre
        edges = np.diff(corners)
        lengths += np.abs(edges).tolist()
        slants += np.abs(np.angle((edges / (corners[:-1] + edges / 2)) ** 4, deg=True) / 4).tolist()
    lengths, slants = np.array(lengths), np.array(slants)
    # The edge of a radial cord is parallel to a radius, and so a few degrees off one near the centre.
    assert slants[lengths > 0.02].max() < 9
    assert np.average(slants, weights=lengths) < 1.5


def test_the_finish_shows_on_an_eye_of_its_own_colour():
    """The star in the middle of a round maze is blue, and so is the enamel there."""
    pixels = png_pixels(file_of("png", style="knot", grid={"lattice": "round", "rows": 2}, page="10cm x 10cm"))
    middle = len(pixels) // 2
    about_the_star = pixels[middle - 12 : middle + 12, middle - 12 : middle + 12]
    assert (about_the_star == pixels[0, 0]).all(axis=2).mean() > 0.02


def test_a_square_knot_takes_so_few_points_that_the_largest_poster_fits_a_pdf():
    pages = lay_out(job_of(style="knot", grid={"columns": 15, "rows": 15})).pages
    assert points_on(pages) / 15**2 < MAX_VECTOR_POINTS / 880**2
