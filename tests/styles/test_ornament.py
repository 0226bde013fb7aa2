"""What the knot, vine, wedges and stitch styles have in common on every lattice."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from tests.styles.path_tiles import area
from tests.support import job_of
from tileart import generate
from tileart.drawing.areas import area_of_cell, fill_area
from tileart.geometry import paths
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import xy

pytestmark = pytest.mark.slow
every_lattice = pytest.mark.parametrize("lattice", LATTICES)
JOINING = [
    {"name": "knot", "width": 0.19, "finish": "outlined"},
    {"name": "vine", "width": 0.05, "corners": False},
    {"name": "stitch", "stitches": 3, "width": 0.055, "cloth": False},
]
each_joining_style = pytest.mark.parametrize("style", JOINING, ids=lambda style: style["name"])


def laid(lattice, style, generator):
    """A small tiling, and the picture in each of its cells."""
    grid = {"lattice": lattice, "rows": 3} if lattice == "round" else {"lattice": lattice, "columns": 6, "rows": 4}
    # On squares, a vine's usual tiles have no crossing to make a bridge of.
    tileset = {"tileset": "wang16"} if lattice == "square" else {}
    job = job_of(style=style, grid=grid, generator=generator, **tileset)
    tiling = generate(job)
    drawn = job.look.suited_to(tiling).grid(tiling, (0, 0), 1)
    return tiling, {tuple(cell): drawn.pictures[drawn.cells[tuple(cell)]] for cell in np.argwhere(tiling.inside)}


def points_of(shapes):
    parts = (part for shape in shapes for part in paths.subpaths(shape.path))
    return np.array([point for part in parts for point in paths.flatten(part, 1e-3)]).reshape(-1, 2)


@every_lattice
@each_joining_style
def test_the_drawing_stays_within_its_cell(lattice, style):
    _, pictures = laid(lattice, style, "random")
    for picture in set(pictures.values()):
        shape = picture.shape
        # A straight cut across a door that is curved, or that lies at a corner, reaches a little past it.
        doors = shapely.multipoints([xy(shape.middle(side)) for side in shape.real_sides])
        room = area_of_cell(shape).buffer(0.006).union(doors.buffer(0.07) & area_of_cell(shape).buffer(0.035))
        assert shapely.contains_xy(room, points_of(picture.shapes()[1:])).all()


@every_lattice
@each_joining_style
@pytest.mark.parametrize("generator", ["random", {"method": "maze", "weave": 1}], ids=["random", "weave"])
def test_what_leaves_one_cell_runs_on_in_the_next(lattice, style, generator):
    if lattice == "triangle" and generator != "random":
        pytest.skip("three sides make no bridge")
    tiling, pictures = laid(lattice, style, generator)
    geometry = tiling.geometry
    ink = {}
    for cell, picture in pictures.items():
        in_place = (replace(shape, path=geometry.path_at(cell, shape.path)) for shape in picture.layers[0])
        ink[cell] = shapely.union_all([area(shape, 1e-4) for shape in in_place])

    joints = 0
    for cell, picture in pictures.items():
        for side in picture.shape.real_sides:
            number = geometry.neighbours()[cell[0] * geometry.columns + cell[1], side]
            other = divmod(int(number), geometry.columns)
            if number < 0 or other not in ink or other < cell:
                continue
            if not tiling.path_sides[cell] >> side & 1:
                assert not ink[cell].intersects(ink[other])
                continue
            here = ink[cell].intersection(ink[other].buffer(1e-4))
            there = ink[other].intersection(ink[cell].buffer(1e-4))
            assert here.length > 0.04
            assert shapely.hausdorff_distance(here, there) < 0.002
            # With a step or a change of width, one end would leave a shoulder that rounding off would fill.
            both = shapely.union_all([ink[cell], ink[other], here.buffer(1e-4)])
            if style["name"] != "knot":
                shoulders = both.buffer(0.01).buffer(-0.01).difference(both.buffer(0.0015))
                assert not shoulders.intersects(here.buffer(0.01))
            joints += 1
    assert joints > 3


@every_lattice
def test_wedges_fill_each_cell_and_take_the_colour_of_their_side(lattice):
    style = {"name": "wedges", "facets": False, "gap": 0}
    tiling, pictures = laid(lattice, style, "random")
    colours = {}
    for cell, picture in pictures.items():
        shape = picture.shape
        wedges = {part.paint.colour: fill_area(part.path, 1e-4) for part in picture.layers[-1]}
        assert sum(wedge.area for wedge in wedges.values()) == pytest.approx(area_of_cell(shape).area, rel=0.005)
        assert shapely.union_all(list(wedges.values())).area == pytest.approx(area_of_cell(shape).area, rel=0.005)
        for side in shape.real_sides:
            within = shape.middle(side) - 0.02 * shape.outward(side)
            (colour,) = (
                colour for colour, wedge in wedges.items() if shapely.contains_xy(wedge, within.real, within.imag)
            )
            assert colours.setdefault(tiling.path_sides[cell] >> side & 1, colour) == colour
    assert len(set(colours.values())) == 2


@every_lattice
@pytest.mark.parametrize("corners", ["round", "pointed"])
def test_no_outline_in_a_knot_crosses_itself(lattice, corners):
    _, pictures = laid(lattice, {"name": "knot", "finish": "outlined", "corners": corners}, "random")
    fills = {shape.path for picture in pictures.values() for shape in picture.shapes() if not shape.paint.width}
    assert len(fills) > 10
    for path in fills:
        by_its_corners = shapely.Polygon(paths.flatten(path, 1e-3))
        # A part that is turned inside out counts against the area. A loop's two ends may overlap, and count twice.
        assert fill_area(path, 1e-3).area < by_its_corners.area + 2e-4


@pytest.mark.parametrize("lattice", ["penrose", "spectre", "spectre-curved", "decagon-bowtie"])
def test_a_vine_keeps_its_stems_whole_round_tight_bends(lattice):
    _, pictures = laid(lattice, {"name": "vine", "width": 0.04}, "random")
    stems = {stem.path for picture in pictures.values() for stem in picture.layers[0]}
    assert len(stems) > 5
    for stem in stems:
        assert fill_area(stem, 1e-4).buffer(-0.006).geom_type == "Polygon"


@pytest.mark.parametrize("name", ["knot", "vine", "stitch"])
def test_a_coloured_bridge_is_drawn_for_the_shape_of_its_own_cell(name):
    style = {"name": name, "colouring": "distance"}
    tiling, pictures = laid("decagon-bowtie", style, {"method": "maze", "weave": 1})
    bridges = [pictures[tuple(cell)] for cell in np.argwhere(tiling.bridges)]
    assert len({bridge.shape for bridge in bridges}) == 2
    for bridge in bridges:
        assert shapely.contains_xy(area_of_cell(bridge.shape).buffer(0.03), points_of(bridge.shapes()[1:])).all()
