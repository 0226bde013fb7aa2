import numpy as np
import pytest
import trimesh

from tests.products.sheet.reading import make
from tileart.geometry.lattices import LATTICES
from tileart.styles import STYLES
from tileart.tilesets import built_in

CASES = [
    ("segment70" if style == "segments" else "vine4", style)
    for style in STYLES
    if STYLES[style].abilities.cells.test(LATTICES["square"])
]
CASES = [(tileset, style) for tileset, style in CASES if STYLES[style].needs.test(built_in(tileset))]


@pytest.mark.slow
@pytest.mark.parametrize("relief", ["raised", "sunk"])
@pytest.mark.parametrize(("tileset", "style"), CASES)
def test_every_solid_is_watertight_and_true_to_size(tmp_path, tileset, style, relief):
    product = {"process": "print3d", "tile_size": 36, "thickness": 3, "relief": relief, "clearance": 0.2}
    product |= {"corner_radius": 2} if relief == "sunk" else {}
    files = make(tmp_path, product, tileset=tileset, style=style, output="stl")
    assert len(files) in (range(2, 71) if tileset == "segment70" else range(1, 5))
    for file in files:
        mesh = trimesh.load(file)
        assert mesh.is_volume, file.name
        assert mesh.euler_number == 2
        assert mesh.extents[:2] == pytest.approx(35.8, abs=0.01)
        if file.stem not in ("s-0", "s-12345678"):
            assert mesh.extents[2] == pytest.approx(4 if relief == "raised" else 3, abs=0.01)


def test_the_relief_has_the_pattern_s_volume_and_is_not_mirrored(tmp_path):
    tiles = {"name": "segment70", "include": ["1"]}
    (stl,) = make(tmp_path, {"process": "print3d", "depth": 2, "copies": 5}, tileset=tiles, output="stl")
    mesh = trimesh.load(stl)
    assert mesh.volume == pytest.approx(40 * 40 * (4 + 2 / 8), rel=0.001)
    top = mesh.vertices[mesh.vertices[:, 2] > 5.9]
    # Segment 1 is the left half of the north side.
    assert np.ravel([top.min(axis=0)[:2], top.max(axis=0)[:2]]) == pytest.approx([0, 20, 20, 40], abs=0.02)


def test_any_id_makes_a_safe_file_name_of_its_own(tmp_path):
    tiles = [{"id": name, "edges": [1] * n + [0] * (4 - n)} for n, name in enumerate(("../up", "a", "A", "a/b", "a:b"))]
    files = make(tmp_path, {"process": "print3d"}, tileset={"tiles": tiles}, output="stl")
    assert {file.parent for file in files} == {tmp_path}
    assert len({file.name.casefold() for file in files}) == 5
