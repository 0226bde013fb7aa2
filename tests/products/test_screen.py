"""Pierced screens, cut on paper by following their DXF files."""

import io

import ezdxf
import pytest
import shapely
from ezdxf.path import make_path

from tests.support import files_of, mostly_slow
from tileart import ConfigError
from tileart.geometry.lattices import LATTICES

KERF = 0.2


def rings_by_layer(product=None, **config):
    product = {"kind": "screen", "size": [200, 150], "kerf": KERF, **(product or {})}
    (data,) = files_of(product=product, output="dxf", **config).values()
    rings = {"CUT": [], "ENGRAVE": []}
    for line in ezdxf.read(io.StringIO(data.decode())).modelspace().query("LWPOLYLINE"):
        assert line.closed
        rings[line.dxf.layer].append(shapely.Polygon([point.vec2 for point in make_path(line).flattening(0.005)]))
    return rings


def what_is_left(cuts):
    """The material within the last cut, once the beam has passed and the holes have fallen out."""
    *holes, outline = cuts
    assert all(outline.contains(hole) for hole in holes)
    waste = shapely.union_all(shapely.buffer(holes, KERF / 2, join_style="mitre"))
    return outline.buffer(-KERF / 2, join_style="mitre").difference(waste)


@pytest.mark.parametrize("lattice", mostly_slow(LATTICES, quick=2))
def test_a_screen_is_one_strong_piece_of_its_stated_size(lattice):
    cuts = rings_by_layer(grid={"lattice": lattice})["CUT"]
    screen = what_is_left(cuts)
    assert screen.geom_type == "Polygon"
    assert len(screen.interiors) == len(cuts) - 1 > 12
    assert screen.buffer(-0.49).geom_type == "Polygon"
    left, top, right, bottom = screen.bounds
    assert (right - left, bottom - top) == pytest.approx((150 if lattice == "round" else 200, 150), abs=0.05)
    assert screen.exterior.distance(shapely.union_all(screen.interiors)) == pytest.approx(10, abs=0.05)


def test_a_ring_with_a_changing_pattern_holds_together():
    config = {"grid": {"lattice": "hex", "mask": "ring", "columns": 9}, "style": {"vary": {"angle": "radial"}}}
    assert what_is_left(rings_by_layer({"size": [280, 280]}, **config)["CUT"]).geom_type == "Polygon"


def test_only_interlaced_straps_are_engraved_and_the_struts_are_as_strong_without():
    interlaced, plain = (rings_by_layer(style={"finish": finish}) for finish in ("interlaced", "lines"))
    screen = what_is_left(interlaced["CUT"])
    assert len(interlaced["ENGRAVE"]) > len(interlaced["CUT"])
    assert all(screen.buffer(0.05).contains(mark) for mark in interlaced["ENGRAVE"])
    assert not plain["ENGRAVE"]
    assert what_is_left(plain["CUT"]).area == pytest.approx(screen.area, rel=1e-3)


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"style": "pipes"}, "would not hold together"),
        ({"grid": {"lattice": "square", "columns": 30}}, "under 1 mm"),
        ({"page": "A6"}, "the sheet has room for"),
        ({"product": {"rim": 70}}, "leaves too little"),
        ({"grid": {"lattice": "square", "mask": "##..##/##..##"}}, "several parts"),
    ],
)
def test_a_screen_that_cannot_be_made_is_refused(config, words):
    with pytest.raises(ConfigError, match=words):
        rings_by_layer(**config)
