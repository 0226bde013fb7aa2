"""Press moulds and cutters, measured on their meshes."""

import math

import numpy as np
import pytest
import shapely

from tests.meshes import holes_in, levels_of, material_at, mesh_of, overhang_of
from tests.support import files_of, job_of, mostly_slow, pdf_texts
from tileart import ConfigError
from tileart.geometry.lattices import LATTICES

WET = 1 / 0.88
CLAY = {"kind": "sheet", "process": "ceramic", "shrinkage": "12%", "parts": "mould, cutter"}
SETS = [
    {"tileset": "vine4", "style": "vine"},
    {"generator": {"pieces": "pentominoes"}},
    {"generator": {"pieces": "hexiamonds"}},
    {"generator": {"pieces": {"pinched": {"shape": "###/#.#/##."}}, "exact": False}, "grid": {"columns": 3, "rows": 3}},
    *({"grid": {"lattice": name}, "style": "stars"} for name in LATTICES if name != "round"),
]


def meshes_of(product=None, **config):
    files = files_of(product=CLAY | (product or {}), **config)
    return {ending[1:-4]: mesh_of(data) for ending, data in files.items() if ending.endswith(".stl")}


def hollow_at(mesh, height):
    material = material_at(mesh, height)
    return shapely.union_all(holes_in(material)).difference(material)


def mouth_of(mesh):
    return max(shapely.get_parts(hollow_at(mesh, mesh.bounds[1, 2] - 0.001)), key=shapely.area)


def centred(area):
    middle = area.centroid.coords[0]
    return shapely.transform(area, lambda points: points - middle)


def require_draft(mould):
    """Every side of the cavity leans out by about 4°, and nothing is undercut."""
    assert overhang_of(mould) < 1e-3
    in_cavity = shapely.contains_xy(mouth_of(mould).buffer(0.1), *mould.triangles_center[:, :2].T)
    is_side = in_cavity & (np.abs(mould.face_normals[:, 2]) < 0.99) & (mould.area_faces > 1e-3)
    degrees = np.degrees(np.arcsin(mould.face_normals[is_side, 2]))
    assert 3 < degrees.min() <= degrees.max() < 5


@pytest.mark.parametrize("config", mostly_slow(SETS, quick=3))
@pytest.mark.parametrize("grout", [0, 2])
def test_a_tile_of_any_shape_has_a_mould_with_draft_and_a_cutter_whose_blank_fits_it(config, grout):
    meshes = meshes_of({"grout": grout}, **config)
    blanks = [centred(mouth_of(mesh)) for name, mesh in meshes.items() if name.startswith("cutter")]
    moulds = [mesh for name, mesh in meshes.items() if name.startswith("mould")]
    assert 1 <= len(blanks) <= len(moulds)
    for mould in moulds:
        require_draft(mould)
        mouth = centred(mouth_of(mould))
        assert min(mouth.symmetric_difference(blank).area for blank in blanks) < 0.02 * mouth.length


@pytest.mark.parametrize(("relief", "floors"), [("raised", [8 + 1.5, 8]), ("sunk", [8, 8 - 1.5])])
def test_four_moulds_make_any_vine_at_the_wet_size(relief, floors):
    meshes = meshes_of({"tile_size": 95, "relief": relief, "depth": 1.5}, tileset="vine4", style="vine")
    assert list(meshes) == ["mould-0", "mould-1", "mould-2", "mould-3", "cutter"]
    mould = meshes["mould-0"]
    require_draft(mould)
    assert mouth_of(mould).area == pytest.approx((95 * WET) ** 2, rel=1e-3)
    *levels, top = levels_of(mould)
    assert [top - level for level in levels] == pytest.approx([depth * WET for depth in floors], abs=0.01)


def test_the_tile_that_is_turned_out_is_the_one_that_a_3d_printer_would_make_face_up():
    config = {"tileset": {"name": "vine4", "include": [2]}, "style": "vine"}
    mould = meshes_of({"shrinkage": 0, "tile_size": 80}, **config)["mould-2"]
    tile = mesh_of(files_of(product={"kind": "sheet", "process": "print3d", "tile_size": 80}, **config)["-2.stl"])
    vine = material_at(tile, 4.5)
    in_mould = shapely.transform(hollow_at(mould, 4.5), lambda points: points - 8)
    turned_out = shapely.transform(in_mould, lambda points: points * (-1, 1) + (80, 0))
    assert turned_out.symmetric_difference(vine).area < 0.12 * vine.area
    assert in_mould.symmetric_difference(vine).area > vine.area


def test_a_cutter_is_taller_than_the_clay_with_a_fine_blade_and_holds_one_for_a_hole():
    pieces = {"pieces": {"frame": {"shape": "###/#.#/###"}}, "exact": False}
    cutter = meshes_of({"thickness": 10}, generator=pieces, grid={"columns": 3, "rows": 3})["cutter"]
    flange, *_, top = levels_of(cutter)
    assert top - flange > 10 * WET
    assert overhang_of(cutter) < 1e-3
    blades = material_at(cutter, top - 0.5)
    assert len(blades.geoms) == 2
    assert blades.buffer(-0.5).is_empty
    assert math.sqrt(holes_in(blades)[0].area) == pytest.approx(60 * WET, abs=0.02)


def test_a_sunk_pattern_that_covers_its_whole_tile_leaves_a_flat_floor():
    moulds = meshes_of({"parts": "mould", "relief": "sunk", "tile_size": 30}, style="islands")
    assert {len(levels_of(mould)) for mould in moulds.values()} == {2, 3}


def test_a_mould_needs_no_room_on_paper_and_its_page_says_how_to_use_it():
    files = files_of(tileset="vine4", product=CLAY | {"parts": "molds", "tile_size": 250})
    (text,) = pdf_texts(files[".pdf"])
    assert "Roll the clay 9.1 mm thick" in text
    assert "cutter" not in text


@pytest.mark.parametrize(
    ("product", "output", "words"),
    [
        ({}, "pdf", "Add stl"),
        ({"relief": "sunk", "depth": 8}, "stl", "right through"),
        ({"tile_size": 10, "thickness": 40}, "stl", "draft"),
    ],
)
def test_a_mould_that_cannot_be_made_is_refused(product, output, words):
    with pytest.raises(ConfigError, match=words):
        job_of(product=CLAY | product, output=output)
