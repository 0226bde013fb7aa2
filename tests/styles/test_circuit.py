import math
from itertools import pairwise

import pytest
import shapely

import tileart
from tests.styles.path_tiles import centre_lines, draw, inked
from tests.support import job_of
from tileart.styles.circuit import CHOICES
from tileart.styles.circuit.parts import materials_from


@pytest.mark.parametrize("sides", range(1, 16))
def test_traces_bend_only_by_45_degrees(sides):
    for variant in range(CHOICES):
        (copper,) = draw("circuit", sides, variant=variant).layers[-1]
        for line in centre_lines(copper):
            eighths = [math.atan2(b[1] - a[1], b[0] - a[0]) * 4 / math.pi for a, b in pairwise(line.coords)]
            assert eighths == pytest.approx([round(heading) for heading in eighths])
            assert all(round(after - before) % 8 in (1, 7) for before, after in pairwise(eighths))


@pytest.mark.parametrize("sides", [0, 1, 3, 5, 7, 15])
def test_each_kind_of_tile_has_several_layouts(sides):
    assert len({draw("circuit", sides, variant=n, scatter=False).shapes() for n in range(CHOICES)}) > 1


def test_a_bridge_keeps_its_two_buses_apart():
    assert len(inked(draw("circuit", 15, "print", bridges=True, scatter=False))) == 9


def test_a_block_of_open_squares_is_one_package_with_pins_all_round():
    job = job_of(style="circuit", seed=2, page=[100, 100], grid=10)
    materials = materials_from(job.look.palette)
    areas = tileart.lay_out(job).pages[0].areas()
    largest = max(shapely.get_parts(areas[materials.body].buffer(0.01)), key=lambda part: part.envelope.area)
    outline = shapely.Polygon(largest.exterior)
    assert outline.area > 150
    assert outline.area == pytest.approx(outline.envelope.area, rel=0.01)
    assert sum(pin.intersects(outline) for pin in shapely.get_parts(areas[materials.gold])) > 50


@pytest.mark.parametrize("grid", [{"columns": 7}, {"columns": 5, "border": "open"}, {"columns": 9, "mask": "heart"}])
def test_all_copper_lies_within_the_boards_edge_and_each_trace_reaches_a_part(grid):
    job = job_of(style="circuit", seed=1, page=[100, 100], grid=grid)
    materials = materials_from(job.look.palette)
    areas = tileart.lay_out(job).pages[0].areas()
    board = areas[materials.edge].convex_hull
    copper = areas[job.look.palette.ink]
    assert board.covers(copper | areas[materials.gold])
    parts = (areas[materials.gold] | areas[materials.body] | areas[materials.silk]).buffer(0.15)
    traces = [trace for trace in shapely.get_parts(copper.buffer(0.01)) if trace.area > 0.5]
    assert all(len(shapely.get_parts(trace & parts)) >= 2 for trace in traces)
