"""Paths, bridges and routes in the cells of every lattice, measured with Shapely."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

import tileart
from tests.styles.path_tiles import area, draw
from tests.support import file_of, job_of, mostly_slow, png_pixels
from tileart.drawing.pictures import Paint
from tileart.geometry import paths
from tileart.geometry.lattices import LATTICES, plane_of
from tileart.geometry.shapes import xy
from tileart.products.route import route, route_by_cells, route_by_corners
from tileart.styles.bridges import upper_sides
from tileart.styles.courses import course, room_in

PATTERNS = [name for name, kind in LATTICES.items() if kind.is_of_polygons and kind.wrap_step]
WEAVE = {"method": "maze", "weave": 1}
WHITE, BLACK = "#ffffff", "#000000"


def painted(shapes):
    return shapely.union_all([area(shape) for shape in shapes])


@pytest.mark.parametrize("lattice", mostly_slow(PATTERNS, 2))
def test_a_path_between_any_two_doors_stays_in_its_cell(lattice):
    for shape in plane_of(lattice).shapes:
        cell = shapely.Polygon(paths.flatten(shape.outline, 1e-4)).buffer(2e-3)
        # A door that lies at a corner is a straight line through it, and so stands out a little from its cell.
        doors = [shapely.LineString([xy(start), xy(end)]) for start, end in shape.doors]
        cell = shapely.union_all([cell, *shapely.buffer(doors, 0.025)])
        for first in shape.real_sides:
            for last in shape.real_sides:
                for in_fork in (False, True):
                    rim = course(shape, first, last, 0.3 * room_in(shape), run_on=False, in_fork=in_fork)
                    assert cell.contains(shapely.LineString(paths.flatten(rim, 1e-3)))


@pytest.mark.parametrize("width", [0.1, 0.2, 0.3, 0.5])
@pytest.mark.parametrize("sides", [7, 13, 15])
def test_a_fork_in_a_square_paints_just_every_way_through_it(sides, width):
    ways = [1 << a | 1 << b for a in range(4) for b in range(a) if sides >> a & sides >> b & 1]
    expected = painted(shape for way in ways for shape in draw("pipes", way, width=width).layers[0])
    assert painted(draw("pipes", sides, width=width).layers[0]).symmetric_difference(expected).area < 2e-3


@pytest.mark.parametrize("generator", [WEAVE, {"method": "maze", "start": "centre"}])
def test_the_quick_route_on_squares_is_the_general_one(generator):
    tiling = tileart.generate(job_of(grid={"columns": 8, "rows": 8}, generator=generator))
    quick, general = (
        painted(way(tiling, tiling.maze, Paint(BLACK, 0.2), 0.3)) for way in (route_by_corners, route_by_cells)
    )
    assert quick.area > 1
    assert quick.symmetric_difference(general).area < 0.002 * quick.area


@pytest.mark.slow
@pytest.mark.parametrize("lattice", ["square", "hex", "4.8.8", "4.6.12", "cairo"])
def test_the_upper_deck_is_whole_the_lower_is_cut_and_the_route_agrees(lattice):
    style = {"name": "pipes", "palette": [WHITE, BLACK]}
    job = job_of(grid={"lattice": lattice, "columns": 12, "rows": 10}, generator=WEAVE, style=style)
    tiling = tileart.generate(job)
    grid = job.look.suited_to(tiling).grid(tiling, (0, 0), 1)
    bridges = [tuple(cell) for cell in np.argwhere(tiling.bridges)]
    assert bridges
    for cell in bridges:
        picture = grid.pictures[grid.cells[cell]]
        parts = shapely.get_parts(painted(picture.layers[0]))
        doors = {side: picture.shape.middle(side) for side in picture.shape.real_sides}
        joined = [
            {side for side, door in doors.items() if part.distance(shapely.Point(door.real, door.imag)) < 0.01}
            for part in parts
        ]
        assert sorted(map(len, joined)) == [1, 1, 2]
        assert sum(1 << side for side in max(joined, key=len)) == upper_sides(tiling)[cell]

    numbers = tiling.maze.solution @ [tiling.columns, 1]
    steps = zip(map(tuple, tiling.maze.solution), tiling.geometry.sides_along(numbers).tolist(), strict=False)
    dives = sum(tiling.bridges[cell] and not upper_sides(tiling)[cell] >> side & 1 for cell, side in steps)
    assert len(list(route(tiling, tiling.maze, Paint(BLACK, 0.1), 0.45))) == dives + 1


def test_only_the_tiles_that_are_laid_are_drawn():
    drawn = []
    job = job_of(grid={"lattice": "4.6.12", "columns": 3, "rows": 4}, generator="random", style="pipes")
    pipes = job.look.style
    counting = replace(pipes, draw=lambda tile, *rest: drawn.append(tile) or pipes.draw(tile, *rest))
    tiling = tileart.generate(job)
    replace(job.look, style=counting).draw(tiling, (0, 0), 10)
    assert 0 < len(drawn) <= tiling.inside.sum()


@pytest.mark.slow
@pytest.mark.parametrize("lattice", ["4.8.8", "3.4.6.4", "4.6.12", "decagon-bowtie"])
def test_truchet_bands_keep_a_symmetry(lattice):
    config = {"grid": {"lattice": lattice, "columns": 12}, "style": "truchet", "page": [80, 80]}
    free, mirrored = (
        png_pixels(file_of("png", 127, generator={"method": "random", **symmetry}, **config))
        for symmetry in ({}, {"symmetry": "left-right"})
    )
    assert (np.abs(free - free[:, ::-1]).max(axis=2) > 60).mean() > 0.05
    assert (np.abs(mirrored - mirrored[:, ::-1]).max(axis=2) > 60).mean() < 0.002


def test_each_shape_of_a_floor_takes_its_own_colour_on_a_poster_and_as_a_real_tile():
    job = job_of(grid={"lattice": "octagon-square", "columns": 3}, style={"palette": ["grey", WHITE, BLACK]})
    tiling = tileart.generate(job)
    for look in job.look, job.look.as_made():
        pictures = look.suited_to(tiling).grid(tiling, (0, 0), 1).pictures
        assert {(picture.shape.name, picture.ground) for picture in pictures} == {("octagon", WHITE), ("square", BLACK)}


def test_a_function_is_given_an_edge_for_each_middle_where_a_cell_lacks_a_side():
    counts = set()

    def style(tile, pen):
        counts.add((len(tile.edges), len(pen.middles)))

    tileart.lay_out(job_of(grid={"lattice": "round", "rows": 3}, generator="maze", style={"name": style}))
    assert counts == {(4, 4), (5, 5), (6, 6)}
