"""Every kind of solid, sliced by PrusaSlicer."""

import re

import numpy as np
import pytest

from tests.meshes import LAYER, extruders_by_height, mesh_of, slice_with_prusaslicer
from tests.support import files_of

pytestmark = pytest.mark.slow

PRINTED = {"kind": "sheet", "process": "print3d", "tile_size": 30}
CLAY = {"kind": "sheet", "process": "ceramic", "tile_size": 40, "shrinkage": 12, "parts": "stamp mould cutter"}
BOARD = {"kind": "board", "size": 90}
STRAIGHT = {"tileset": {"include": [5]}}
VINE = {"tileset": {"name": "vine4", "include": [2]}, "style": "vine"}
SOLIDS = {
    "tile": (PRINTED, STRAIGHT, "-5"),
    "tile with tabs and a groove": (PRINTED | {"connectors": "tabs", "marble": 10}, STRAIGHT, "-5"),
    "tile with magnets": (PRINTED | {"connectors": "magnets"}, STRAIGHT, "-5"),
    "cup": (PRINTED | {"marble": 10}, STRAIGHT, "-cup"),
    "clearance test": (PRINTED | {"connectors": "tabs"}, STRAIGHT, "-clearance-test"),
    "clearance key": (PRINTED | {"connectors": "tabs"}, STRAIGHT, "-clearance-key"),
    "tray": (PRINTED | {"tray": [2, 2]}, STRAIGHT, "-tray"),
    "polyomino": (PRINTED | {"tile_size": 10}, {"generator": {"pieces": "pentominoes"}}, "-F5"),
    "spectre": (PRINTED | {"tile_size": 10}, {"tileset": "spectre"}, "-spectre"),
    "stamp": (CLAY, VINE, "-stamp-2"),
    "mould": (CLAY, VINE, "-mould-2"),
    "cutter": (CLAY, VINE, "-cutter"),
    "board": (BOARD, {}, ""),
    "round board": (BOARD, {"grid": {"lattice": "round"}}, ""),
    "board with a drawing": (BOARD | {"size": 130}, {"grid": {"mask": "cat"}}, ""),
}
FILAMENT_AREA = np.pi * 1.75**2 / 4


def file_of(folder, kind, extension):
    product, config, ending = SOLIDS[kind]
    file = folder / f"solid.{extension}"
    file.write_bytes(files_of(product=product, output=extension, **config)[f"{ending}.{extension}"])
    return file


@pytest.mark.parametrize("kind", SOLIDS)
def test_it_is_sliced_to_its_full_height_and_volume(tmp_path, kind):
    file = file_of(tmp_path, kind, "stl")
    mesh = mesh_of(file.read_bytes())
    gcode = slice_with_prusaslicer(file, "--fill-density", "100%", "--fill-pattern", "rectilinear")
    heights = sorted(extruders_by_height(gcode))
    assert np.diff([0, *heights]) == pytest.approx(LAYER)
    assert heights[-1] == pytest.approx(mesh.extents[2], abs=LAYER)
    filament = float(re.search(r"; filament used \[mm\] = ([\d.]+)", gcode)[1])
    assert filament * FILAMENT_AREA == pytest.approx(mesh.volume, rel=0.1)


@pytest.mark.parametrize(("kind", "needs_support"), [("board", False), ("mould", False), ("tile with magnets", True)])
def test_the_slicer_finds_nothing_to_support_but_the_roof_of_a_slot(tmp_path, kind, needs_support):
    options = "--support-material", "--no-dont-support-bridges"
    assert (";TYPE:Support" in slice_with_prusaslicer(file_of(tmp_path, kind, "stl"), *options)) == needs_support


def test_a_board_s_walls_have_the_second_colour(tmp_path):
    used = extruders_by_height(slice_with_prusaslicer(file_of(tmp_path, "board with a drawing", "3mf")))
    assert max(used) == pytest.approx(10.6)
    assert all(extruders == ({1} if level > 2 else {0}) for level, extruders in used.items())
