import os
import subprocess
import sys
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import numpy as np
import pytest
import shapely

from tests.products.sheet.reading import make
from tileart import ConfigError
from tileart.styles.courses import BEND


def lines(dxf, layer):
    found = ezdxf.readfile(dxf).modelspace().query(f'*[layer=="{layer}"]')
    return [(shapely.LinearRing if line.closed else shapely.LineString)(points_of(line)) for line in found]


def points_of(line):
    return [tuple(point.vec2) for point in ezdxf.path.make_path(line).flattening(0.002)]


def sides(area):
    return np.ptp(np.reshape(area.bounds, (2, 2)), axis=0)


@pytest.mark.parametrize("copies", [1, 2, 3])
@pytest.mark.parametrize(("gap", "stock"), [(0, [175, 400]), (0, [55, 900]), (0, [900, 55]), (2.5, [300, 200])])
def test_pieces_are_a_kerf_oversize_and_no_line_is_cut_twice(tmp_path, gap, stock, copies):
    product = {"process": "laser", "gap": gap, "kerf": 0.2, "copies": copies}
    (dxf,) = make(tmp_path, product, tileset="labyrinth6", page={"size": stock}, output="dxf")
    cuts = lines(dxf, "CUT")
    merged = shapely.union_all(cuts, grid_size=1e-4)
    assert merged.length == pytest.approx(sum(cut.length for cut in cuts), abs=0.01)
    pieces = shapely.polygonize([merged]).geoms
    assert np.array([sides(piece) for piece in pieces]) == pytest.approx(np.full((6 * copies, 2), 40.2), abs=0.01)
    assert cuts[-1].is_ring


@pytest.mark.parametrize(("tileset", "style"), [("vine4", "vine"), ("segment36", "segments"), ("wang16", "walls")])
def test_engraving_is_merged_inside_its_tile_and_comes_first(tmp_path, tileset, style):
    (dxf,) = make(tmp_path, {"process": "laser", "corner_radius": 3}, tileset=tileset, style=style, output="dxf")
    document = ezdxf.readfile(dxf)
    assert document.header["$INSUNITS"] == 4
    assert not document.audit().has_errors
    assert {line.dxftype() for line in document.modelspace()} == {"LWPOLYLINE"}
    order = [line.dxf.layer for line in document.modelspace()]
    assert order == sorted(order, key=["ENGRAVE", "SCORE", "CUT"].index)
    finished = shapely.union_all([shapely.Polygon(cut).buffer(-0.075 + 0.01) for cut in lines(dxf, "CUT")])
    rings = lines(dxf, "ENGRAVE")
    assert rings
    assert all(ring.is_ring and finished.covers(ring) for ring in rings)
    assert shapely.union_all(rings).length == pytest.approx(sum(ring.length for ring in rings), abs=0.05)
    assert not any(finished.intersects(label) for label in lines(dxf, "SCORE"))


def test_the_pattern_is_the_right_way_round(tmp_path):
    (dxf,) = make(
        tmp_path, {"process": "laser"}, tileset={"include": [3]}, style={"name": "pipes", "width": 0.42}, output="dxf"
    )
    (cut,), (pipe,) = lines(dxf, "CUT"), lines(dxf, "ENGRAVE")
    # Tile 3 leaves by the north and the east, and in a DXF north is up.
    assert pipe.centroid.x > cut.centroid.x + 3
    assert pipe.centroid.y > cut.centroid.y + 3
    assert shapely.Polygon(pipe).area == pytest.approx((np.pi / 2 * BEND + 1 - 2 * BEND) * 0.42 * 40**2, rel=0.002)


def test_a_scored_pattern_leaves_the_edge_to_the_cut(tmp_path):
    product = {"process": "laser", "pattern": "score", "labels": False}
    (dxf,) = make(tmp_path, product, tileset={"include": [5]}, output="dxf")
    assert not lines(dxf, "ENGRAVE")
    assert [line.length for line in lines(dxf, "SCORE")] == pytest.approx([40, 40], abs=0.03)


def test_the_svg_has_plain_layers_in_the_colours_asked_for(tmp_path):
    product = {"process": "laser", "layers": {"cut": {"colour": "lime", "width": "0.025mm"}}}
    (svg,) = make(tmp_path, product, page={"size": ["24in", "12in"]}, output="svg")
    root = ElementTree.parse(svg).getroot()
    assert (root.get("width"), root.get("viewBox")) == ("609.6mm", "0 0 609.6 304.8")
    layers = {group.get("id"): list(group) for group in root.findall("{*}g")}
    assert list(layers) == ["ENGRAVE", "SCORE", "CUT"]
    assert {(p.get("stroke"), p.get("stroke-width"), p.get("fill")) for p in layers["CUT"]} == {
        ("#00ff00", "0.025", "none")
    }
    assert {element.tag.split("}")[1] for element in root.iter()} == {"svg", "title", "defs", "g", "path"}


def test_the_kerf_test_has_ten_pieces_with_no_allowance(tmp_path):
    _, test = make(tmp_path, {"process": "laser", "kerf_test": True, "kerf": 0.3}, output="dxf")
    pieces = shapely.polygonize([shapely.union_all(lines(test, "CUT"))]).geoms
    assert sorted(sides(piece)[0] for piece in pieces)[:-1] == pytest.approx([10] * 10, abs=0.001)


@pytest.mark.slow
def test_files_for_machines_are_the_same_bytes_in_another_process(tmp_path):
    (tmp_path / "a.yaml").write_text("seed: 1\ntileset: minimal4\nproduct: {kind: sheet, process: laser}\n")
    (tmp_path / "b.yaml").write_text("seed: 1\ntileset: minimal4\nproduct: {kind: sheet, process: print3d}\n")
    for run in "12":
        command = [
            sys.executable,
            "-m",
            "tileart",
            "render",
            tmp_path / "a.yaml",
            tmp_path / "b.yaml",
            "-o",
            tmp_path / run,
        ]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": run}, capture_output=True)
    first, second = ({path.name: path.read_bytes() for path in (tmp_path / run).glob("[!.]*")} for run in "12")
    assert len(first) == 5
    assert first == second


@pytest.mark.parametrize("name", ["3mf", "stl"])
def test_a_format_that_the_product_cannot_fill_is_refused(tmp_path, name):
    with pytest.raises(ConfigError, match=rf"output\.formats: .*{name} holds"):
        make(tmp_path, {}, output=name)


def test_too_many_points_are_refused_before_they_are_copied(tmp_path):
    with pytest.raises(ConfigError, match="points, and the limit"):
        make(tmp_path, {"process": "laser", "copies": 20_000}, tileset={"name": "vine4", "include": [0]})
