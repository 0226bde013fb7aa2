"""What a plot makes of small things: text in single strokes, dots that stay, and specks that go."""

import numpy as np
import pytest
import shapely

import tileart
from tests.support import job_of
from tileart.drawing.areas import fill_area
from tileart.drawing.fonts import BOLD, LIGHT, REGULAR
from tileart.drawing.pages import Page, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.drawing.plotter.skeletons import skeleton_of
from tileart.geometry import paths
from tileart.geometry.boxes import Box

PEN = 0.35
BLACK = Paint("#000000")
PAPER = Paint("#ffffff")


def strokes_of(*items):
    by_pen = Page(80, 40, items).strokes(PEN)
    return [shapely.LineString(stroke) for strokes in by_pen.values() for stroke in strokes]


def count_parts(geometry):
    return len(shapely.get_parts(geometry))


@pytest.mark.parametrize("font", [REGULAR, BOLD], ids=["regular", "bold"])
@pytest.mark.parametrize(
    ("letter", "count"), [("l", 1), ("o", 1), ("S", 1), ("N", 1), ("T", 2), ("t", 2), ("x", 2), ("i", 2), ("é", 2)]
)
def test_a_small_letter_takes_as_many_strokes_as_by_hand(letter, count, font):
    assert len(strokes_of(Text(letter, (10, 20), 6, font=font))) == count


@pytest.mark.parametrize("words", ["Hamburg 2049", "Zoë Åsa Łoś çñ", "Ελένη Жанна", "i.j:!?"])
@pytest.mark.parametrize("degrees", [0, -15])
def test_small_text_is_one_line_along_every_stem_accent_and_dot(words, degrees):
    text = Text(words, (5, 30), 6, font=LIGHT, degrees=degrees)
    letters = fill_area(text.outline().path)
    written = shapely.MultiLineString(strokes_of(text))
    assert letters.buffer(0.1).contains(written)
    assert written.buffer(0.55).contains(letters)
    assert written.length < 0.55 * letters.length  # an outline goes up one side and down the other


def test_the_accents_and_dots_of_the_smallest_text_stay():
    strokes = strokes_of(Text("i é ë .", (5, 30), 2.2, spacing=0.3))
    assert count_parts(shapely.union_all(shapely.buffer(strokes, 0.01))) == 2 + 2 + 3 + 1


def test_large_text_is_outlined_and_filled():
    text = Text("I", (10, 35), 30, font=BOLD)
    outline = fill_area(text.outline().path).boundary
    strokes = shapely.MultiLineString(strokes_of(text))
    assert strokes.buffer(0.02).contains(outline)
    assert strokes.length > 1.2 * outline.length


def test_any_outline_has_a_skeleton_with_square_joints():
    cross = shapely.MultiLineString([[(0, 5), (10, 5)], [(4, 0), (4, 9), (9, 9)]])
    strokes = skeleton_of(cross.buffer(0.5, cap_style="square", join_style="mitre"))
    lines = shapely.MultiLineString([np.column_stack([stroke.real, stroke.imag]) for stroke in strokes])
    assert shapely.hausdorff_distance(lines, cross, densify=0.1) < 0.15


@pytest.mark.parametrize(
    "items",
    [
        [
            Shape(paths.polyline((10, 10), (30, 10)), Paint("#000000", PEN)),
            Shape(paths.rectangle(Box(10.25, 5, 30, 9)), PAPER),
        ],
        [Shape(paths.rectangle(Box(10, 10, 9, 0.9)), BLACK), Shape(paths.rectangle(Box(10.05, 5, 30, 9)), PAPER)],
        [Shape(paths.polygon((10, 10), (10.25, 10), (10, 10.2)), BLACK)],
    ],
    ids=["the tip of a line", "a sliver", "a crumb"],
)
def test_what_clipping_leaves_is_left_out(items):
    assert strokes_of(*items) == []


@pytest.mark.parametrize(
    "dot",
    [
        Shape(paths.circle((10, 10), 0.05), BLACK),
        Shape(paths.circle((10, 10), 0.15), BLACK),
        Shape(paths.polyline((10, 10), (10, 10)), Paint("#000000", 0.3, "round")),
    ],
    ids=["tiny", "small", "a stroke of no length"],
)
def test_a_designed_dot_stays(dot):
    (stroke,) = strokes_of(dot)
    assert stroke.centroid.distance(shapely.Point(10, 10)) < 0.02
    assert stroke.length > PEN


def test_a_busy_plot_has_no_stroke_shorter_than_the_pen_is_wide():
    job = job_of(style="vine", grid={"columns": 2, "rows": 2}, page=[50, 60], product={"title": "Vigne d'été"})
    (page,) = tileart.lay_out(job).pages
    lengths = [shapely.LineString(stroke).length for strokes in page.strokes(PEN).values() for stroke in strokes]
    assert len(lengths) > 50
    assert min(lengths) > 0.98 * PEN


def test_a_kolam_is_plotted_as_its_line_and_solid_dots():
    job = job_of(style={"name": "knot", "finish": "kolam"}, generator={"cords": 1}, grid=5, page=[60, 60])
    (page,) = tileart.lay_out(job).pages
    strokes = [shapely.LineString(stroke) for strokes in page.strokes(PEN).values() for stroke in strokes]
    *of_dots, line = sorted(strokes, key=lambda stroke: stroke.length)
    assert line.is_closed
    dots = shapely.get_parts(shapely.union_all(shapely.buffer(of_dots, 0.55 * PEN)))
    assert len(dots) == 25
    assert not shapely.get_num_interior_rings(dots).any()
