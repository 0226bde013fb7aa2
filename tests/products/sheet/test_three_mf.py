"""3MF files, read back as XML and sliced by PrusaSlicer."""

import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh

from tests.meshes import LAYER, extruders_by_height, slice_with_prusaslicer
from tests.products.sheet.reading import make

MATERIALS = "{http://schemas.microsoft.com/3dmanufacturing/material/2015/02}"
TILES = {
    "raised": ({"thickness": 5, "relief": "raised"}, 6),
    "sunk": ({"thickness": 5, "relief": "sunk"}, 5),
    "marble": ({"thickness": 10, "marble": 12, "connectors": "tabs"}, 10),
}
"""Each one's settings and height. Its top millimetre has the second colour."""


def straight_tile(folder, settings):
    return make(folder, {"process": "print3d", **settings}, tileset={"include": [5]}, output="3mf,stl")[0]


@pytest.mark.parametrize("kind", TILES)
def test_one_object_has_two_watertight_volumes_with_a_colour_and_an_extruder_each(tmp_path, kind):
    settings, height = TILES[kind]
    file = straight_tile(tmp_path, settings)
    with zipfile.ZipFile(file) as archive:
        model = ElementTree.fromstring(archive.read("3D/3dmodel.model"))
        config = ElementTree.fromstring(archive.read("Metadata/Slic3r_PE_model.config"))
    (solid,), (group,) = model.findall(".//{*}object"), model.findall(f".//{MATERIALS}colorgroup")
    assert model.get("unit") == "millimeter"
    assert len({colour.get("color") for colour in group}) == 2
    points = [[float(vertex.get(axis)) for axis in "xyz"] for vertex in solid.findall(".//{*}vertex")]
    triangles, meshes = solid.findall(".//{*}triangle"), []
    for index, volume in enumerate(config.iter("volume")):
        own = triangles[int(volume.get("firstid")) : int(volume.get("lastid")) + 1]
        assert {(one.get("pid"), one.get("p1")) for one in own} == {(group.get("id"), str(index))}
        assert volume.find("metadata[@key='extruder']").get("value") == str(index + 1)
        meshes.append(trimesh.Trimesh(points, [[int(one.get(key)) for key in ("v1", "v2", "v3")] for one in own]))
    assert [mesh.is_volume for mesh in meshes] == [True, True]
    assert sum(len(mesh.faces) for mesh in meshes) == len(triangles)
    assert meshes[1].bounds[:, 2] == pytest.approx([height - 1, height])
    whole = 40 * 40 * 5 if kind == "sunk" else trimesh.load(file.with_suffix(".stl")).volume
    assert sum(mesh.volume for mesh in meshes) == pytest.approx(whole, rel=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("kind", TILES)
def test_prusaslicer_slices_it_whole_and_in_two_colours(tmp_path, kind):
    settings, height = TILES[kind]
    used = extruders_by_height(slice_with_prusaslicer(straight_tile(tmp_path, settings)))
    assert sorted(used) == pytest.approx(np.arange(LAYER, height + LAYER / 2, LAYER))
    for level, extruders in used.items():
        top_colours = {0, 1} if kind == "sunk" else {1}
        assert extruders == (top_colours if level > height - 1 else {0}), level
