import numpy as np
import pytest
import shapely
import trimesh

from tests.products.sheet.reading import make, painted, pixels, squares, text
from tests.products.sheet.test_laser import lines

BEND = {"include": [3]}
RING = {"tileset": {"name": "vine4", "include": [2]}}


@pytest.mark.parametrize("shrinkage", ["12%", 0.12, 12])
def test_templates_are_enlarged_for_shrinkage(tmp_path, shrinkage):
    (pdf,) = make(tmp_path, {"process": "ceramic", "shrinkage": shrinkage, "parts": "template"}, tileset=BEND)
    assert len(squares(pdf, 100 / 0.88)) == 1
    assert "113.64 mm wet, 100 mm fired" in text(pdf)


def test_the_pattern_spans_the_pitch(tmp_path):
    product = {"process": "ceramic", "shrinkage": 0.2, "grout": 5, "parts": "stencil"}
    (dxf,) = make(tmp_path, product, tileset={"include": [5]}, style={"name": "pipes", "width": 0.4}, output="dxf")
    left, bottom, right, top = lines(dxf, "CUT")[0].bounds
    assert (right - left, top - bottom) == pytest.approx((0.4 * 105 / 0.8, 100 / 0.8), abs=0.01)


def test_the_stamp_mirrors_the_template(tmp_path):
    style = {"name": "pipes", "palette": ["#eeeeee", "black"]}
    product = {"process": "ceramic", "parts": ["template", "stamp"]}
    pdf, stl = make(tmp_path, product, tileset=BEND, style=style, output=["pdf", "stl"])
    left, top = (squares(pdf, 100)[0] * 5).round().astype(int)
    template, stamp = (pixels(pdf, page)[top + 3 : top + 497, left + 3 : left + 497, 0] < 128 for page in (0, 1))
    assert (template != stamp).mean() > 0.2
    assert (template != stamp[:, ::-1]).mean() < 0.01
    mesh = trimesh.load(stl)
    assert mesh.is_volume
    assert mesh.vertices[mesh.vertices[:, 2] > 4.5, 0].min() == pytest.approx(0, abs=0.01)
    assert np.ptp(painted(pdf, 1)[1][1][0], axis=0) == pytest.approx(100, abs=0.01)


@pytest.mark.parametrize(
    ("ties", "falls_apart"), [({}, False), ({"ties": 1.2}, False), ({"ties": 0}, True), ({"ties": "none"}, True)]
)
def test_ties_hold_the_islands_unless_they_are_turned_off(tmp_path, caplog, ties, falls_apart):
    (dxf,) = make(tmp_path, {"process": "ceramic", "parts": "stencil", **ties}, output="dxf", **RING)
    *openings, _frame = (shapely.Polygon(ring) for ring in lines(dxf, "CUT"))
    nested = any(outer.contains(inner) for outer in openings for inner in openings if inner is not outer)
    assert nested == ("would fall out" in caplog.text) == falls_apart


def test_a_stencil_with_no_islands_gets_no_warning(tmp_path, caplog):
    make(tmp_path, {"process": "ceramic", "parts": "stencil"}, tileset="wang16", style="pipes")
    assert "fall out" not in caplog.text
