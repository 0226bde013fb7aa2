"""Parts that must fit together, assembled from the files that a machine would get."""

import itertools
import math

import ezdxf
import ezdxf.path
import numpy as np
import pypdf
import pytest
import shapely
import trimesh
from shapely import affinity

import tileart
from tests.products.sheet.reading import MM, make, text
from tests.support import ROOT
from tileart.parts.outlines import RegularPolygon
from tileart.parts.tuck_box import net_of
from tileart.processes import joints
from tileart.tilesets import built_in

SETS = ["labyrinth6", "hex-path", "triangle4"]


def cut_out(file, kerf=0.0):
    """What is left of each closed cut when the beam has burnt its way."""
    lines = ezdxf.readfile(file).modelspace().query("LWPOLYLINE[layer=='CUT']")
    rings = ([point.vec2 for point in ezdxf.path.make_path(line).flattening(0.002)] for line in lines)
    return [shapely.Polygon([*map(tuple, ring)]).buffer(-kerf / 2, join_style="mitre") for ring in rings]


def at_origin(area):
    return affinity.translate(area, *-np.array(area.bounds[:2]))


def size_of(area):
    return at_origin(area).bounds[2:]


@pytest.mark.parametrize("stock", [3, 4.2])
@pytest.mark.parametrize("tileset", SETS)
def test_the_box_s_panels_fill_its_shell_exactly_and_it_holds_the_tray(tmp_path, tileset, stock):
    product = {"process": "laser", "box": True, "tray": True, "thickness": stock, "kerf": 0.2, "title": "Set"}
    files = make(tmp_path, product, tileset=tileset, page={"size": [900, 900]}, output="dxf")
    (sheet,) = files
    # Plates are cut from the largest down, after the tiles. The tray's opening comes just before its frame.
    lid, floor, plate, _opening, tray, _base, *walls = map(at_origin, cut_out(sheet, 0.2)[-10:])
    is_front = [
        size_of(wall)[0] == pytest.approx(size_of(lid)[0]) and wall.covers(shapely.Point(0.5, size_of(wall)[1] - 0.5))
        for wall in walls
    ]
    front, back = itertools.compress(walls, is_front)
    left, right = (wall for wall, flag in zip(walls, is_front, strict=True) if not flag)
    (wide, long), tall = size_of(lid), size_of(front)[1]
    # The file's y points up, so a wall's foot is at the top of its numbers.
    near = np.array([0.3, 0.7]) * stock
    x, y, z = np.meshgrid(
        *(np.r_[near, np.arange(stock + 0.137, n - stock, 0.83), n - near] for n in (wide, long, tall))
    )
    filled = sum(
        (side & shapely.contains_xy(area, along, up)).astype(int)
        for side, area, along, up in [
            (z < stock, floor, x, y),
            (y < stock, front, x, tall - z),
            (y > long - stock, back, x, tall - z),
            (x < stock, left, y, tall - z),
            (x > wide - stock, right, y, tall - z),
        ]
    )
    is_shell = (z < stock) | (np.minimum(x, wide - x) < stock) | (np.minimum(y, long - y) < stock)
    assert (filled != is_shell).mean() < 1e-4
    for inner in (plate, tray):
        assert 0 < np.subtract([wide - 2 * stock, long - 2 * stock], size_of(inner)).min() < 3


def test_a_tuck_box_closes():
    net = net_of(64, 90, 18)
    walls = net.back, net.left, net.front, net.right
    assert [wall.width for wall in walls] == [64, 18, 64, 18]
    assert net.top.height == net.bottom.height == 18 > net.glue.width
    panels = *walls, net.top, net.bottom, net.glue, *net.upper_flaps, *net.lower_flaps
    areas = [shapely.box(box.left, box.top, box.right, box.bottom) for box in panels]
    assert shapely.union_all(areas).geom_type == "Polygon"
    assert shapely.union_all(areas).area == pytest.approx(sum(area.area for area in areas))


def test_a_boxed_puzzle_has_its_rules_and_its_solution(tmp_path):
    grid = {"columns": 4, "rows": 4, "border": "closed"}
    files = make(tmp_path, {"box": True, "title": "Sixteen"}, generator="puzzle", grid=grid)
    assert [file.name for file in files] == ["s.pdf", "s-box.pdf", "s-rules.pdf", "s-solution.pdf"]
    assert "Sixteen" in text(files[1])
    assert "16 tiles in 4 rows of 4" in " ".join(text(files[2]).split())
    assert "A solution" in text(files[3])


def test_the_cards_fit_a_box_that_has_no_tray(tmp_path):
    product = {"process": "laser", "box": True, "jigsaw": True, "tile_size": 36}
    grid = {"columns": 4, "rows": 4, "border": "closed"}
    _, *cards = make(tmp_path, product, generator="puzzle", grid=grid, output="dxf")
    assert len(cards) == 2
    for card in cards:
        (page,) = pypdf.PdfReader(card).pages
        assert float(page.mediabox.width) * MM < 36 + 2 * 4.032


def boxed_set(folder, **overrides):
    """The closed cuts on each sheet of the example, in the order of cutting."""
    job = tileart.load_job(ROOT / "configs" / "boxed-set.yaml", overrides={"output.formats": "dxf", **overrides})
    return [cut_out(file) for file in tileart.render(job, folder) if file.suffix == ".dxf"]


@pytest.mark.parametrize(("border", "slack"), [("closed", 0.6), ("open", 0.6 + 2 * 4.032)])
def test_a_tray_leaves_room_for_tabs_only_if_they_stand_out(tmp_path, border, slack):
    sizes = [size_of(cut)[0] for sheet in boxed_set(tmp_path, **{"grid.border": border}) for cut in sheet]
    (opening,) = (size + 0.15 for size in sizes if 140 < size < 160)
    assert opening == pytest.approx(144 + slack, abs=0.01)


@pytest.mark.parametrize(("copies", "page", "sheets"), [(1, [300, 220], 5), (2, [300, 220], 5), (1, [700, 400], 1)])
def test_tiles_tray_and_box_share_their_sheets_and_keep_apart(tmp_path, copies, page, sheets):
    cuts = boxed_set(tmp_path, **{"product.copies": copies, "page.size": page})
    assert (len(cuts), sum(map(len, cuts))) == (sheets, 16 * copies + 10)
    for on_one_sheet in cuts:
        assert shapely.box(5, 5, page[0] - 5, page[1] - 5).buffer(0.01).covers(shapely.union_all(on_one_sheet))
        for earlier, later in itertools.combinations(on_one_sheet, 2):
            assert earlier.exterior.distance(later.exterior) > 2.5
            # Only the tray has anything within it, and that is cut first.
            assert earlier.disjoint(later) or (later.contains(earlier) and 140 < size_of(later)[0] < 175)


def against(area, shape, size, side, other):
    """The tile turned so that its side `side` lies against side `other` of one that is not."""
    (start, end), (first, last) = (np.array(shape.ends(n)) * size for n in (side, other))
    turned = affinity.rotate(area, np.angle((first - last) / (end - start)), (start.real, start.imag), True)
    return affinity.translate(turned, (last - start).real, (last - start).imag)


@pytest.mark.parametrize("name", ["reduced10", "hex14", "triangle4", "macmahon-triangles", "segment36"])
def test_jigsaw_edges_fit_if_and_only_if_they_match(name):
    tileset = built_in(name)
    shape, places = tileset.tiles[0].shape, joints.joints_by_edge(tileset)
    outline = RegularPolygon(lattice=tileset.lattice, size=50)
    sides = {
        edge: (joints.area_with_joints(outline, [places.get(own) for own in tile.edges]), side)
        for tile in tileset.tiles
        for side, edge in enumerate(tile.edges)
    }
    for (edge, (first, side)), (other, (second, facing)) in itertools.product(sides.items(), repeat=2):
        assert first.geom_type == "Polygon"
        assert not first.interiors
        overlap = first.intersection(against(second, shape, 50, facing, side)).area
        assert overlap < 0.01 if edge == other[::-1] else overlap > 2


def footprint(mesh):
    flat = mesh.triangles[(mesh.triangles[..., 2] < 1e-6).all(axis=1)]
    return shapely.union_all(shapely.polygons(flat[..., :2]))


@pytest.mark.parametrize("tileset", SETS)
@pytest.mark.parametrize(
    "fittings", [{"connectors": "tabs"}, {"connectors": "magnets"}, {"connectors": "tabs", "marble": 12}]
)
def test_tiles_with_fittings_are_watertight(tmp_path, tileset, fittings):
    files = make(tmp_path, {"process": "print3d", "tile_size": 50, **fittings}, tileset=tileset, output="stl")
    assert "s-clearance-test.stl" in [file.name for file in files]
    assert ("s-cup.stl" in [file.name for file in files]) == ("marble" in fittings and tileset != "triangle4")
    for mesh in map(trimesh.load, files):
        assert mesh.is_volume
        assert mesh.body_count == 1


def test_the_six_labyrinth_tiles_are_two_shapes_that_lock_in_any_turn(tmp_path):
    files = make(tmp_path, {"process": "print3d", "connectors": "tabs"}, tileset="labyrinth6", output="stl")
    tiles = [footprint(trimesh.load(file)) for file in files if "clearance" not in file.name]
    assert len(tiles) == 2
    for turns in range(4):
        beside = affinity.translate(affinity.rotate(tiles[1], 90 * turns), 40)
        assert tiles[0].distance(beside) == pytest.approx(0.2, abs=0.02)
        assert tiles[0].intersection(affinity.translate(beside, 1.5)).area > 0.5


def test_a_groove_is_round_and_a_little_wider_than_its_marble(tmp_path):
    tiles = {"tiles": [{"id": "straight", "edges": [0, 1, 0, 1]}]}
    files = make(tmp_path, {"process": "print3d", "marble": 16}, tileset=tiles, output="stl")
    points = trimesh.load(files[0]).vertices
    top = points[:, 2].max()
    groove = points[(points[:, 0] < 1e-3) & (np.abs(points[:, 1] - 20) < 15) & (points[:, 2] > 0.1)]
    assert np.hypot(groove[:, 1] - 20, groove[:, 2] - (top + 0.2 * 8.4)) == pytest.approx(8.4, abs=0.06)


def test_dxf_has_true_arcs_and_a_kerf_for_each_way(tmp_path):
    product = {"process": "laser", "corner_radius": 5, "kerf": [0.1, 0.3]}
    (file,) = make(tmp_path, product, tileset="labyrinth6", output="dxf")
    assert size_of(cut_out(file)[0]) == pytest.approx((40.1, 40.3), abs=0.005)
    (file,) = make(tmp_path, product | {"kerf": 0.2}, tileset="labyrinth6", output="dxf")
    line = ezdxf.readfile(file).modelspace().query("LWPOLYLINE[layer=='CUT']")[0]
    bulges = [abs(bulge) for (bulge,) in line.get_points("b") if bulge]
    assert bulges == pytest.approx([math.tan(math.pi / 8)] * 4, abs=0.003)
