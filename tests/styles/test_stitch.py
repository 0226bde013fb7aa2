import pytest
import shapely

import tileart
from tests.styles.path_tiles import draw, inked
from tests.support import job_of


@pytest.mark.parametrize("stitches", [1, 2, 3, 4])
def test_a_straight_holds_a_tile_of_stitches_with_a_gap_at_its_centre(stitches):
    parts = inked(draw("stitch", 5, "print", stitches=stitches))
    halves = sum(part.bounds[1] == 0 or part.bounds[3] == 10 for part in parts)
    assert len(parts) - halves / 2 == stitches
    assert not any(part.covers(shapely.Point(5, 5)) for part in parts)


@pytest.mark.parametrize("sides", [6, 3, 12, 9])
def test_hitomezashi_has_one_upright_and_one_level_stitch_at_each_hole(sides):
    boxes = [part.bounds for part in inked(draw("stitch", sides, "print"))]
    assert sorted(right - left > bottom - top for left, top, right, bottom in boxes) == [False, True]


def test_a_bridge_is_one_long_stitch():
    assert len(inked(draw("stitch", 15, "print", bridges=True))) == 3


def test_the_cloth_can_be_left_plain():
    assert len({shape.paint.colour for shape in draw("stitch", 5, cloth=False).shapes()}) == 2
    assert len({shape.paint.colour for shape in draw("stitch", 5).shapes()}) > 4


@pytest.mark.parametrize("stitches", [1, 2, 3, 4])
def test_stitches_on_squares_are_straight_and_meet_at_a_right_angle(stitches):
    north_and_east = 3
    picture = draw("stitch", north_and_east, palette="print", stitches=stitches, cloth=False)
    spokes = shapely.LineString([(5, 0), (5, 5), (10, 5)])
    assert spokes.buffer(0.9).covers(shapely.union_all(inked(picture)))


def test_the_binding_cuts_no_stitch_of_hitomezashi():
    style = {"name": "stitch", "palette": ["white", "black"]}
    (page,) = tileart.lay_out(job_of(style=style, grid={"columns": 8, "rows": 8}, page=[100, 100])).pages
    stitches = [part for part in shapely.get_parts(page.areas()["#000000"]) if not part.interiors]
    binding = max(shapely.get_parts(page.areas()["#000000"]), key=lambda part: part.length)
    within = shapely.Polygon(binding.interiors[0])
    lengths = [part.length for part in stitches if within.contains(part)]
    assert len(binding.interiors[0].simplify(0.05).coords) == 5  # no stub runs into it
    assert min(lengths) > 0.85 * max(lengths)
