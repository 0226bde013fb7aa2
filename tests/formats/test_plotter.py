import re
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PIL import Image

from tests.support import DRAWINGS, SMALL, files_of, job_of
from tileart.drawing.areas import fill_area
from tileart.drawing.pages import Page
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.drawing.plotter import Plotter, bands, ordering, windows
from tileart.drawing.plotter.patches import Patches, gather_areas
from tileart.drawing.plotter.plot import plot_page
from tileart.drawing.plotter.strokes import PenStrokes
from tileart.drawing.visible import VisibleCanvas
from tileart.drawing.visible.inking import InkRules
from tileart.drawing.visible.motifs import Flattener
from tileart.formats.svg import page_as_svg
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.runtime.errors import ConfigError

LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
BLACK = Paint("#000000")
JOBS = {
    **{name: {**SMALL, **config} for name, config in DRAWINGS.items() if name != "vine"},
    "vine": {"tileset": "vine4", "grid": {"columns": 1, "rows": 2}, "page": "A6"},
    "packing": {"generator": "polyomino", "page": "A6"},
    "handout": {"product": {"kind": "handout", "count": 1}},
    "full bleed": {**SMALL, "tileset": "segment70", "product": {"full_bleed": True, "title": "A"}},
    "split": {**SMALL, "product": {"split": "A6"}},
}


def layers_of(svg):
    """Each layer's lines, by its name."""
    return {
        group.get(LABEL): [
            np.array(re.findall(r"-?[\d.]+", part), dtype=float).reshape(-1, 2)
            for path in group
            for part in path.get("d").split("M")[1:]
        ]
        for group in ElementTree.fromstring(svg)
        if group.get(LABEL)
    }


def lines_of(*items, hatch=0.0):
    layers = layers_of(page_as_svg(plot_page(Page(60, 60, items), Plotter(0.3, hatch, 8))))
    return [shapely.LineString(line) for lines in layers.values() for line in lines]


def lines_by_pen(config):
    layers = layers_of(next(iter(files_of(**config, page="A6", output={"plotter": True}).values())))
    return {pen: shapely.MultiLineString(lines) for pen, lines in layers.items()}


def assert_alike(plot, other_plot):
    assert list(plot) == list(other_plot)
    for one, other in zip(plot.values(), other_plot.values(), strict=True):
        assert one.length == pytest.approx(other.length, rel=0.002)
        assert len(one.geoms) <= 1.03 * len(other.geoms) + 1
        assert one.difference(shapely.union_all(shapely.buffer(other.geoms, 0.1))).length < 0.001 * one.length


def needless_travel(ends):
    """How much farther the pen goes through the air than it would to the nearest line that is left, each time."""
    moves = (np.abs(ends[line + 1 :] - ends[line, 1]) for line in range(len(ends) - 1))
    return sum(move[0, 0] - move.min() for move in moves)


@pytest.mark.parametrize("name", JOBS)
def test_a_plot_is_joined_ordered_strokes_in_numbered_layers(name):
    svg = next(iter(files_of(**JOBS[name], output={"plotter": True}).values()))
    elements = list(ElementTree.fromstring(svg).iter())
    assert {element.tag.split("}")[1] for element in elements} <= {"svg", "title", "defs", "g", "path"}
    assert {element.get("fill") for element in elements if element.get("d")} == {"none"}
    layers = layers_of(svg)
    assert [int(label.split()[0]) for label in layers] == list(range(1, len(layers) + 1))
    every = shapely.MultiLineString([line for lines in layers.values() for line in lines])
    assert shapely.union_all(every, grid_size=0.01).length > 0.995 * every.length
    for lines in layers.values():
        ends = np.array([(complex(*line[0]), complex(*line[-1])) for line in lines])
        assert needless_travel(ends) <= 0.01 * np.abs(ends[1:, 0] - ends[:-1, 1]).sum()
        first, second = np.nonzero(np.abs(ends.reshape(-1, 1) - ends.ravel()) < 0.05)
        assert (first // 2 < second // 2).sum() <= 0.02 * len(lines)


@pytest.mark.parametrize(
    "style",
    ["walls", {"name": "walls", "width": 0.5}, "pipes", "ribbons", {"name": "wedges", "facets": False}],
    ids=str,
)
@pytest.mark.parametrize("side", [4, 7, 15])
def test_no_line_is_drawn_twice(style, side):
    config = {"grid": {"columns": side, "rows": side}, "generator": "maze", "style": style, "page": "A4"}
    layers = layers_of(files_of(**config, output={"plotter": {"hatch": 0}})[".svg"])
    lines = [shapely.LineString(line) for lines in layers.values() for line in lines]
    # Lines that lie a hair apart cover little more paper than one does.
    covered = shapely.union_all(shapely.buffer(lines, 0.02, cap_style="flat", join_style="bevel")).area
    assert covered / 0.04 == pytest.approx(shapely.length(lines).sum(), rel=0.001)


@pytest.mark.slow
@pytest.mark.parametrize(
    "config",
    [
        {"generator": "maze", "style": "pipes", "product": {"title": "Cut"}},
        {"generator": "maze", "style": {"name": "walls", "width": 0.02}},
        {"tileset": "hex-truchet"},
        {"style": "truchet", "product": {"full_bleed": True}},
    ],
    ids=str,
)
def test_a_plot_made_in_windows_is_the_plot_made_whole(config, monkeypatch):
    whole = lines_by_pen(config | {"grid": 5})
    monkeypatch.setattr(windows, "MOST_POINTS", 100)
    monkeypatch.setattr(bands, "MOST_POINTS", 100)
    assert_alike(lines_by_pen(config | {"grid": 5}), whole)


@pytest.mark.parametrize(
    "config",
    [
        {"tileset": "vine4", "generator": "random", "grid": 3},
        {"tileset": "vine4", "generator": "maze", "grid": 5, "product": {"solution": True}},
        {"generator": "maze", "style": "pipes", "grid": 5, "product": {"title": "Cut", "solution": True}},
        {"generator": "maze", "style": {"name": "pipes", "width": 0.8}, "grid": 14},
        {"style": "truchet", "grid": 5, "product": {"full_bleed": True}},
        {"style": "truchet", "grid": 40},
        {"style": "wedges", "grid": 6},
        {"style": "ribbons", "grid": 6},
        {"tileset": "segment70", "grid": 5},
    ],
    ids=str,
)
def test_a_plot_of_copied_tiles_is_the_plot_made_whole(config, monkeypatch):
    take_repeats = VisibleCanvas.take_repeats
    repeats = []
    monkeypatch.setattr(VisibleCanvas, "take_repeats", lambda canvas: repeats.extend(take_repeats(canvas)) or repeats)
    copied = lines_by_pen(config)
    assert repeats
    monkeypatch.setattr(VisibleCanvas, "take_repeats", lambda canvas: [])
    assert_alike(copied, lines_by_pen(config))


def test_a_plot_of_too_many_points_is_refused_before_its_cells_are_sorted(monkeypatch):
    monkeypatch.setattr("tileart.drawing.plotter.MAX_PLOTTED_POINTS", 100)
    monkeypatch.setattr(VisibleCanvas, "take_repeats", lambda canvas: pytest.fail("the cells were sorted"))
    with pytest.raises(ConfigError, match="points or more"):
        lines_by_pen({"style": "truchet", "grid": 10})


def test_a_turned_motif_is_flattened_once_and_turned_back():
    wedge = Shape(paths.polygon((0.1, 0.1), (0.4, 0.1), (0.1, 0.3)), BLACK)
    spot = Shape(paths.polygon((0.6, 0.7), (0.7, 0.7), (0.7, 0.75)), BLACK)
    flattener = Flattener(InkRules({"#000000": 1}), 10)
    originals = set()
    for turns in range(4):
        for shapes in ((wedge,), (spot, wedge)):
            picture = Picture("#ffffff", details=shapes).rotate(turns)
            flattener.flatten([picture])
            originals |= {motif.original for motif in flattener.motifs_of[picture]}
            wanted = shapely.union_all([fill_area(shape.path) for shape in picture.details])
            assert shapely.union_all(flattener.tile_of(picture).areas[1]).symmetric_difference(wanted).area < 1e-4
    assert len(originals) == 2


def test_patches_that_abut_are_measured_as_one_area_but_not_those_that_meet_at_a_corner():
    squares = shapely.box(*np.array([(0, 0, 2, 2), (2, 1, 3, 4), (0.5, 2, 1.5, 3), (3, 4, 5, 5)]).T)
    areas = gather_areas([Patches(squares, squares)])
    joined = shapely.union_all(squares[:3])
    assert areas.sizes.tolist() == pytest.approx([joined.area] * 3 + [2])
    assert areas.perimeters.tolist() == pytest.approx([joined.length] * 3 + [6])


def test_strokes_are_put_in_the_same_order_by_compiled_code(monkeypatch):
    points = np.random.default_rng(1).normal(0, 50, (1000, 2)).view(complex).ravel()
    strokes = {"#000000": PenStrokes(points, np.full(500, 2))}
    (plain,) = ordering.sort_strokes(strokes).values()
    monkeypatch.setattr(ordering, "_STROKES_WORTH_COMPILING", 0)
    (compiled,) = ordering.sort_strokes(strokes).values()
    assert np.array_equal(compiled.points, plain.points)
    assert np.array_equal(np.sort(plain.points), np.sort(points))
    assert needless_travel(plain.points.reshape(-1, 2)) == pytest.approx(0)


def test_a_line_a_hair_from_another_is_drawn_only_where_it_runs_on():
    strokes = (paths.polyline((5 + n, 5 + n + hair), (35 + n, 35 + n + hair)) for n, hair in ((0, 0), (20, 0.004)))
    (line,) = lines_of(*(Shape(stroke, Paint("#000000", 0.3)) for stroke in strokes))
    assert line.length == pytest.approx(50 * 2**0.5, abs=0.02)


def test_tile_boundaries_show_in_neither_outline_nor_hatching():
    grid = TileGrid((Picture("#000000"),), np.zeros((4, 4), dtype=int), (10, 10), 10)
    (outline,) = lines_of(grid)
    assert outline.length == pytest.approx(160)
    rules = [line for line in lines_of(grid, hatch=1.0) if not line.is_closed]
    assert all(end.distance(outline) < 0.16 for line in rules for end in line.boundary.geoms)
    assert sum(line.length for line in rules) == pytest.approx(1600, rel=0.02)


def test_a_thin_stroke_is_one_line_less_what_hides_it():
    stroke = Shape(paths.polyline((5, 30), (55, 30)), Paint("#000000", 0.4))
    cover = Shape(paths.rectangle(Box(20, 20, 10, 20)), Paint("#ffffff"))
    assert [line.length for line in lines_of(stroke, stroke)] == [50]
    assert sorted(line.length for line in lines_of(stroke, cover)) == [15, 25]


def test_nothing_is_drawn_under_a_later_shape():
    under, over = (paths.rectangle(Box(at, at, 30, 30)) for at in (5, 20))
    lines = lines_of(Shape(under, BLACK), Shape(over, Paint("#ffffff")), hatch=1.0)
    assert len(lines) > 20
    assert not shapely.intersects(lines, shapely.box(20.01, 20.01, 50, 50)).any()


def test_thin_walls_are_single_lines():
    config = {"grid": {"columns": 10, "rows": 10}, "generator": "maze", "style": {"name": "walls", "width": 0.04}}
    svg = files_of(**config, page={"size": [120, 120], "margin": 10}, output={"plotter": True})[".svg"]
    walls = max((shapely.MultiLineString(lines) for lines in layers_of(svg).values()), key=shapely.length)
    # Of 220 sides, a perfect maze opens 99, and two more for its ends.
    assert walls.length / ((walls.bounds[2] - walls.bounds[0]) / 10) == pytest.approx(119, abs=0.1)


def test_an_image_is_traced():
    image = np.asarray(Image.linear_gradient("L").point(lambda grey: 255 * (grey > 127)).convert("RGB"))
    lines = lines_of(Picture("#ffffff", image=image).at(Box(10, 10, 40, 40)))
    assert sum(line.length for line in lines) == pytest.approx(120, abs=1)


def test_colours_share_the_pens_that_there_are():
    assert len(layers_of(files_of(**JOBS["packing"], output={"plotter": {"pens": 2}})[".svg"])) == 2


@pytest.mark.parametrize(
    ("output", "words"),
    [({"plotter": {"hatch": 0.01}}, "over itself")],
)
def test_settings_that_cannot_work_are_refused(output, words):
    with pytest.raises(ConfigError, match=words):
        job_of(output=output)
