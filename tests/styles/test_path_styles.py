"""What the knot, ribbons, stitch and circuit styles have in common."""

import pytest
import shapely

from tests.styles.path_tiles import area, draw
from tileart.styles import STYLES

KINDS = (0, 1, 3, 5, 7, 15)
CASES = [
    ("knot", {"width": 0.19, "vein": True}),
    ("knot", {"width": 0.08, "finish": "solid"}),
    ("ribbons", {"width": 0.9, "lines": 16}),
    ("ribbons", {"width": 0.2, "lines": 3}),
    ("ribbons", {"pencil": True}),
    ("stitch", {"width": 0.2}),
    ("stitch", {"stitches": 2, "width": 0.2}),
    ("stitch", {"stitches": 3, "width": 0.03}),
    ("circuit", {"width": 0.08}),
]


def profile(picture, side):
    """For each layer and colour, the stretches of this edge that it paints."""
    edge, found = shapely.LineString([(0, 1e-6), (1, 1e-6)]), {}
    for depth, layer in enumerate(picture.layers):
        for shape in layer:
            if min(y for _, points in shape.rotate(-side).path for _, y in points) < 1e-6:
                contact = area(shape.rotate(-side), 1e-5).intersection(edge)
                for part in shapely.get_parts(contact):
                    if part.length > 1e-3:
                        found.setdefault((depth, shape.paint.colour), set()).add(
                            (round(part.bounds[0], 3), round(part.bounds[2], 3))
                        )
    return found


@pytest.mark.parametrize(("name", "options"), CASES)
def test_every_variant_stays_in_its_square_and_is_alike_at_the_edges(name, options):
    seen = {}
    for sides in KINDS:
        for variant in range(min(STYLES[name].variety.variants, 8 if name == "circuit" else 3)):
            picture = draw(name, sides, variant=variant, bridges=variant == 1, **options)
            for shapes, margin in (sum(picture.layers, ()), -2e-3 if variant == 1 else -1e-6), (picture.details, 0.001):
                room = shapely.box(margin, margin, 1 - margin, 1 - margin)
                assert all(room.covers(area(shape, 1e-5)) for shape in shapes), (sides, variant)
            for side in (0, 1) if not variant else (variant % 4,):
                found = profile(picture, side)
                assert seen.setdefault(sides >> side & 1, found) == found, (sides, variant, side)
    assert seen[0] != seen[1] or (name == "stitch" and options.get("stitches") == 2)
    for spans in seen[1].values():
        ends = sorted(end for span in spans for end in span)
        assert [1 - end for end in ends[::-1]] == pytest.approx(ends, abs=0.002)


@pytest.mark.parametrize("name", ["knot", "ribbons", "stitch", "circuit"])
def test_black_on_white_has_no_greys(name):
    colours = {shape.paint.colour for sides in range(16) for shape in draw(name, sides, "print").shapes()}
    assert colours == {"#000000", "#ffffff"}
