"""Real hexagons and triangles, measured in the files that a maker would use."""

import io
import math
from itertools import combinations

import ezdxf
import numpy as np
import pytest
import shapely
import trimesh

from tests.support import files_of, pdf_pages, pdf_pixels, pdf_texts

SETS = {"hex14": (14, 6, 1.0), "triangle4": (4, 3, 1 / math.sqrt(3))}
"""How many tiles, how many sides, and the inscribed circle's diameter as a share of `tile_size`."""
each_set = pytest.mark.parametrize("name", SETS)


def sheet(name, formats, page=None, **options):
    return files_of(tileset=name, product={"kind": "sheet", **options}, page=page, output=formats)


def cuts(data):
    lines = ezdxf.read(io.StringIO(data.decode())).modelspace().query('LWPOLYLINE[layer=="CUT"]')
    return [(shapely.LinearRing if line.closed else shapely.LineString)(line.get_points("xy")) for line in lines]


def pieces(data):
    return shapely.get_parts(shapely.polygonize([shapely.union_all(cuts(data), grid_size=1e-3)]))


def assert_regular(shape, sides, across):
    assert shape.area == pytest.approx(sides * (across / 2) ** 2 * math.tan(math.pi / sides), rel=2e-4)
    assert 2 * shape.exterior.distance(shape.centroid) == pytest.approx(across, abs=0.005)


@each_set
@pytest.mark.parametrize("gap", [0, 3])
@pytest.mark.parametrize(("process", "kerf"), [("home", 0), ("laser", 0.3)])
def test_cut_tiles_have_their_size_and_their_gap(name, gap, process, kerf):
    count, sides, share = SETS[name]
    options = {"process": process, "tile_size": 25, "gap": gap, "copies": 2} | ({"kerf": kerf} if kerf else {})
    data = sheet(name, "dxf", **options)[".dxf"]
    found = pieces(data)
    assert len(found) == 2 * count
    for number, shape in enumerate(found):
        assert_regular(shape, sides, 25 * share + kerf)
        assert shapely.distance(shape, np.delete(found, number)).min() == pytest.approx(gap, abs=0.005)
    # No line is cut twice.
    assert sum(cut.length for cut in cuts(data)) == pytest.approx(
        shapely.union_all(cuts(data), grid_size=1e-3).length, rel=1e-4
    )


@each_set
def test_a_shop_s_page_has_the_trim_and_ink_all_through_the_bleed(name):
    count, sides, share = SETS[name]
    data = files_of(
        tileset=name, style={"name": "pipes", "palette": "midnight"}, product={"process": "shop", "bleed": 4}
    )[".pdf"]
    pages, across = pdf_pages(data), 40 * share + 8
    assert len(pages) == count
    assert pages[0].trimbox.width * 25.4 / 72 == pytest.approx(40, abs=0.01)
    for page in range(count):
        inked = (pdf_pixels(data, 254, page).min(axis=2) < 250).sum() / 100
        assert inked == pytest.approx(sides * (across / 2) ** 2 * math.tan(math.pi / sides), rel=0.04)


@each_set
def test_clay_is_cut_larger_by_its_shrinkage(name):
    count, sides, share = SETS[name]
    options = {"process": "ceramic", "tile_size": 30, "shrinkage": "12%", "grout": 2, "parts": "template"}
    found = pieces(sheet(name, "dxf", **options)[".dxf"])
    assert len(found) == count
    for shape in found:
        assert_regular(shape, sides, 30 * share / 0.88)


@each_set
@pytest.mark.parametrize("relief", ["raised", "sunk"])
def test_printed_tiles_are_watertight_and_leave_their_clearance(name, relief):
    count, sides, share = SETS[name]
    files = sheet(name, "stl", process="print3d", clearance=0.4, relief=relief)
    volumes = []
    for data in files.values():
        mesh = trimesh.load(io.BytesIO(data), "stl")
        assert mesh.is_watertight
        assert_regular(shapely.MultiPoint(mesh.vertices[:, :2]).convex_hull, sides, 40 * share - 0.4)
        volumes.append(mesh.volume)
    assert len(volumes) == count
    assert (volumes[-1] > volumes[0]) == (relief == "raised")


@pytest.mark.parametrize(("family", "count"), [("tetrahexes", 7), ("hexiamonds", 12)])
def test_cut_pieces_lie_apart_and_just_fill_their_tray(family, count):
    product = {"kind": "sheet", "process": "laser", "tile_size": 14, "kerf": 0, "clearance": 0, "gap": 2}
    rings = cuts(files_of(generator={"pieces": family}, product=product, output="dxf")[".dxf"])
    *loose, opening, frame, base = sorted(map(shapely.Polygon, rings), key=lambda shape: shape.area)
    assert len(loose) == count
    assert sum(piece.area for piece in loose) == pytest.approx(opening.area, rel=1e-4)
    assert all(one.distance(other) > 1.99 for one, other in combinations([*loose, frame, base], 2))


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("hex14", f"{5.5 * 42 - 2:g} × {round(3 * 42 * math.sqrt(3) / 2 + 80 / math.sqrt(3), 2):g} mm"),
        ("triangle4", f"{round(40 + 2 * (40 + 2 * math.sqrt(3)), 2):g} ×"),
    ],
)
def test_a_plan_gives_the_finished_size_and_every_cell(name, size):
    config = {"tileset": name, "grid": {"columns": 5, "rows": 4}, "product": {"kind": "plan", "grout": 2}}
    first, laying = pdf_texts(files_of(**config)[".pdf"])
    assert size in first
    assert laying.count("°") == 20
