"""What every lattice must do. A new lattice is held to all of this by being in `LATTICES`."""

import pickle
from functools import partial

import pytest
import shapely
from scipy import ndimage

import tileart
from tests.generators.support import distances, make
from tests.lattices.reading import assert_edges_match, assert_sound_maze, cells, graph_of, polygon
from tests.support import file_of, files_of, job_of, mostly_slow, pdf_pixels, png_pixels, share_unlike, svg_pixels
from tileart.geometry.lattices import LATTICES
from tileart.solvers.carvers import CARVERS
from tileart.styles import STYLES
from tileart.tilesets.wang import every_path

pytestmark = pytest.mark.parametrize("lattice", LATTICES)


def maze(lattice, rows=7, seed=1, mask=None, **options):
    return make(None, {"method": "maze", **options}, None, rows, seed, lattice=lattice, mask=mask)


def test_cells_neither_overlap_nor_leave_gaps(lattice):
    tiling = maze(lattice)
    shapes = [polygon(tiling, cell) for cell in cells(tiling)]
    whole = shapely.union_all([shape.buffer(0.004) for shape in shapes]).buffer(-0.004)
    assert tiling.lattice == lattice
    assert not whole.interiors
    assert sum(shape.area for shape in shapes) == pytest.approx(whole.area, rel=0.004)
    box = tiling.geometry.bounds(tiling.inside)
    assert whole.bounds == pytest.approx((box.left, box.top, box.right, box.bottom), abs=0.01)


def test_the_tables_agree_with_the_outlines(lattice):
    tiling = maze(lattice, 5)
    plane, shapes = tiling.geometry, {cell: polygon(tiling, cell).buffer(0.01) for cell in cells(tiling)}
    neighbours, shades = plane.neighbours(), plane.shades()
    for cell, shape in shapes.items():
        number = cell[0] * plane.columns + cell[1]
        listed = {side: other for side, other in enumerate(neighbours[number].tolist()) if other >= 0}
        touching = {other for other in shapes if other != cell and shape.intersection(shapes[other]).area > 0.004}
        assert {divmod(other, plane.columns) for other in listed.values()} & set(shapes) == touching
        assert all(neighbours[other, plane.back[number, side]] == number for side, other in listed.items())
        assert shades is None or all(shades[other] != shades[cell] for other in touching)
        assert plane.numbers_at(plane.centres[cell][None]) == number


@pytest.mark.parametrize("algorithm", CARVERS)
@pytest.mark.parametrize("mask", [None, *mostly_slow(["heart", "ring"], 0)])
def test_every_algorithm_carves_a_tree(lattice, algorithm, mask):
    assert assert_sound_maze(maze(lattice, 11 if mask else 6, mask=mask, algorithm=algorithm)) == 0


@pytest.mark.slow
def test_braiding_opens_the_dead_ends(lattice):
    def dead_ends(tiling):
        assert_sound_maze(tiling)
        return sum(len(others) == 1 for others in graph_of(tiling).values())

    counts = [dead_ends(maze(lattice, 10, algorithm="prim", braid=share)) for share in (0, 0.5, 1)]
    assert counts[0] > counts[1] > counts[2]


@pytest.mark.slow
@pytest.mark.parametrize(("start", "finish"), [("top", "bottom"), ("left", "right"), ("centre", "top-left")])
def test_named_ends_lie_where_they_say(lattice, start, finish):
    rows = 13 if lattice == "girih" else 9  # its decagons are nearly two cells wide
    tiling = maze(lattice, rows, start=start, finish=finish)
    assert_sound_maze(tiling)
    box = tiling.geometry.bounds(tiling.inside)
    wanted = {"top": -1j, "bottom": 1j, "left": -1, "right": 1, "centre": 0, "top-left": -0.8 - 0.8j}
    for name, end in ((start, tiling.maze.start), (finish, tiling.maze.finish)):
        away = tiling.geometry.centres[end.cell] - complex(*box.centre)
        assert abs(complex(away.real / box.width, away.imag / box.height) * 2 - wanted[name]) < 0.45


@pytest.mark.slow
@pytest.mark.parametrize("mask", [None, "hexagon"])
def test_levels_rise_and_codes_make_the_same_mazes_with_no_config(lattice, mask):
    handout = {"kind": "handout", "count": 4, "difficulty": "easy..expert"}
    mazes = tileart.generate_all(job_of(grid={"lattice": lattice, "mask": mask}, product=handout))
    assert [one.maze.level for one in mazes] == ["easy", "medium", "hard", "expert"]
    again = {"product": {"kind": "handout", "codes": [one.maze.code for one in mazes]}}
    again |= {"grid": {"mask": mask}} if lattice == "square" else {}
    assert [one.ids for one in tileart.generate_all(job_of(**again))] == [one.ids for one in mazes]
    assert files_of(**again)[".pdf"]


@pytest.mark.parametrize("border", ["open", "closed"])
def test_a_fill_matches_keeps_its_pins_and_joins_up(lattice, border):
    pins = [{"cell": [2, 3], "tile": 5}]
    tiling = make(None, {"connected": True}, 7, 6, lattice=lattice, border=border, pins=pins)
    assert_edges_match(tiling)
    graph = graph_of(tiling)
    assert tiling.ids[2][3] == "5"
    assert set(distances(graph, (2, 3))) >= {cell for cell, others in graph.items() if others}


def test_layouts_survive_a_file_and_jobs_a_pickle(lattice, tmp_path):
    job = job_of(grid={"lattice": lattice, "rows": 5}, generator="maze", output="json", product={"title": "Τίτλος"})
    first = tileart.generate(job)
    (path,) = tileart.render(pickle.loads(pickle.dumps(job)), tmp_path)
    for again in (tileart.generate(job_of(generator={"file": str(path)})), pickle.loads(pickle.dumps(first))):
        assert (again.lattice, again.ids, again.maze.start) == (lattice, first.ids, first.maze.start)
        assert again.maze.solution.tolist() == first.maze.solution.tolist()


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_a_style_draws_alike_in_every_format_or_names_those_that_can(lattice, style):
    config = {"grid": {"lattice": lattice, "rows": 4}, "generator": "random", "style": style, "page": [70, 70]}
    try:
        png = png_pixels(file_of("png", 250, **config))
    except tileart.ConfigError as error:
        refusal = error
    else:
        assert png.std(axis=(0, 1)).max() > 10
        assert share_unlike(png, pdf_pixels(file_of("pdf", **config), 250)) < 0.01
        assert share_unlike(png, svg_pixels(file_of("svg", **config), 250)) < 0.01
        assert b"<path" in files_of(**config, output={"plotter": True})[".svg"]
        return
    assert "pipes" in refusal.remedy
    assert style in ("art", "pieces", "islands") or not STYLES[style].abilities.cells.test(LATTICES[lattice])


@pytest.mark.parametrize("extension", ["png", "pdf", "svg"])
def test_no_seam_shows_where_a_colour_runs_from_tile_to_tile(lattice, extension):
    sides = LATTICES[lattice].sides
    tileset = {"name": every_path(lattice).name, "weights": {2**sides - 1: 1000}}
    style = {"name": "pipes", "finish": "solid", "width": 0.65, "palette": ["white", "black"]}
    config = {"tileset": tileset, "generator": "random", "grid": {"rows": 5}, "style": style, "page": [60, 60]}
    read = {"png": png_pixels, "pdf": partial(pdf_pixels, dpi=250), "svg": partial(svg_pixels, dpi=250)}[extension]
    grey = read(file_of(extension, 250, **config))[..., 0]
    within = ndimage.binary_erosion(ndimage.binary_closing(grey < 128, iterations=1), iterations=4)
    assert within.mean() > 0.05
    assert (grey[within] > 24).mean() < 2e-4
