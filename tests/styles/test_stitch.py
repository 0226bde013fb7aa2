import pytest
import shapely

from tests.styles.path_tiles import draw, inked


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
