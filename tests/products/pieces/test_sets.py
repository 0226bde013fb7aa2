from itertools import combinations

import ezdxf
import numpy as np
import pypdf
import pytest
import shapely
import trimesh

from tests.products.pieces.drawn import AWKWARD, area_of, cells_of, pieces_of, rendered
from tests.products.sheet.reading import MM, painted, pixels, text

REGION = area_of(cells_of(AWKWARD, "ABCDEFG"), 20)
PIECES = {piece["name"]: area_of(piece["cells"], 20) for piece in pieces_of()}


def made(folder, process, page=None, **options):
    return rendered(folder, product={"kind": "sheet", "process": process, **options}, page=page)


def grown(area, distance):
    return area.buffer(distance, join_style="mitre")


def lines_of(dxf, layer):
    return [list(line.get_points("xy")) for line in ezdxf.readfile(dxf).modelspace() if line.dxf.layer == layer]


def test_laser_parts_allow_for_kerf_keep_apart_and_are_cut_from_the_inside(tmp_path):
    dxf = made(tmp_path, "laser", [600, 400], kerf=0.2, clearance=0.5, gap=3, copies=2)["p.dxf"]
    rings = [shapely.Polygon(points) for points in lines_of(dxf, "CUT")]
    assert not any(earlier.contains(later) for earlier, later in combinations(rings, 2))
    outermost = [ring for ring in rings if not any(other is not ring and other.contains(ring) for other in rings)]
    assert min(one.distance(other) for one, other in combinations(outermost, 2)) >= 3
    assert shapely.box(4.99, 4.99, 595.01, 395.01).contains(shapely.union_all(rings))
    shapes = [*(grown(piece, 0.1) for piece in PIECES.values()), grown(REGION, 0.5 - 0.1)]
    expected = [shapely.Polygon(ring).area for shape in shapes for ring in (shape.exterior, *shape.interiors)]
    plates = [ring for ring in rings if ring.area > 150 * 110]
    assert [np.ptp(plate.exterior.coords, axis=0) for plate in plates] == [pytest.approx((160.2, 120.2), abs=0.01)] * 4
    assert sorted(ring.area for ring in rings if ring not in plates) == pytest.approx(sorted(2 * expected), abs=0.05)
    scored = [shapely.LineString(points) for points in lines_of(dxf, "SCORE")]
    assert shapely.union_all(scored).length == pytest.approx(sum(line.length for line in scored))


def test_nesting_turns_pieces_but_never_mirrors_them(tmp_path):
    cells = [[0, 0], [1, 0], [2, 0], [2, 1]]
    product = {"kind": "sheet", "process": "laser", "kerf": 0, "copies": {"L": 25, "tray": 0}}
    dxf = rendered(tmp_path, {"pieces": [{"name": "L", "cells": cells}]}, product=product)["p.dxf"]

    def handedness(ring):
        points = np.array(shapely.orient_polygons(shapely.Polygon(ring)).exterior.coords)
        sides = np.abs(np.diff(points, axis=0)).sum(axis=1).round().tolist()
        return sides[(sides.index(60) + 1) % 6]

    assert [handedness(ring) for ring in lines_of(dxf, "CUT")] == [40] * 25


@pytest.mark.parametrize(("clearance", "radius"), [(0, 0), (0.4, 0), (0.4, 3)])
def test_solids_are_watertight_and_of_the_right_size(tmp_path, clearance, radius):
    files = made(tmp_path, "print3d", clearance=clearance, corner_radius=radius, thickness=5)
    meshes = {name: trimesh.load(files[f"p-{name}.stl"]) for name in (*PIECES, "tray")}
    assert all(mesh.is_volume for mesh in meshes.values())
    assert meshes["G"].extents == pytest.approx((60 - clearance, 20 - clearance, 5), abs=0.011)
    for name, piece in PIECES.items():
        assert meshes[name].volume == pytest.approx(
            5 * grown(piece, -clearance / 2).area, rel=0.03 if radius else 0.002
        )
    assert meshes["tray"].extents == pytest.approx((160, 120, 5.5), abs=0.01)
    assert meshes["tray"].volume == pytest.approx(160 * 120 * 5.5 - 3.5 * grown(REGION, clearance / 2).area, rel=0.003)


def test_every_die_line_has_bleed_beyond_it(tmp_path):
    pdf = made(tmp_path, "shop", bleed=3)["p.pdf"]
    image, dies = pixels(pdf), [parts for operator, parts in painted(pdf) if operator == "S"][-8:]
    for parts in dies:
        for x, y in shapely.segmentize(shapely.Polygon(parts[0]).buffer(2.6).exterior, 4).coords:
            assert image[round(y * 5), round(x * 5)].min() < 245
    page = pypdf.PdfReader(pdf).pages[0]
    assert float(page.bleedbox.width - page.trimbox.width) * MM == pytest.approx(6, abs=0.01)


@pytest.mark.parametrize(
    ("process", "options", "size"), [("home", {}, (20, 60)), ("ceramic", {"shrinkage": "20%", "grout": 2}, (25, 80))]
)
def test_paper_pieces_are_at_true_size(tmp_path, process, options, size):
    pdf = made(tmp_path, process, "A3", **options)["p.pdf"]
    cuts = [sorted(np.ptp(parts[0], axis=0)) for operator, parts in painted(pdf) if operator == "S"]
    assert any(cut == pytest.approx(size, abs=0.01) for cut in cuts)
    assert "100 mm" in text(pdf)
