"""Reading meshes back with trimesh and Shapely, and slicing them with PrusaSlicer."""

import io
import os
import re
import shutil
import subprocess
from collections import defaultdict

import numpy as np
import pytest
import shapely
import trimesh

LAYER = 0.2
_ON_THE_BED = 0.002


def mesh_of(data):
    """An STL file's mesh, which must be one watertight body that lies on the bed."""
    mesh = trimesh.load(io.BytesIO(data), file_type="stl")
    assert mesh.is_volume
    assert mesh.body_count == 1
    assert mesh.bounds[0, 2] == pytest.approx(0, abs=_ON_THE_BED)
    return mesh


def material_at(mesh, height):
    """What a level cut through the mesh finds solid."""
    segments = trimesh.intersections.mesh_plane(mesh, (0, 0, 1), (0, 0, height))[..., :2]
    return shapely.build_area(shapely.union_all(shapely.linestrings(segments), grid_size=1e-5))


def holes_in(area):
    """Each hole in an area, with any islands in it filled, the largest first."""
    holes = [shapely.Polygon(ring) for part in shapely.get_parts(area) for ring in part.interiors]
    return sorted(holes, key=lambda hole: hole.area, reverse=True)


def overhang_of(mesh):
    """The area of the faces that look down, other than those on the bed."""
    looks_down = (mesh.face_normals[:, 2] < -0.01) & (mesh.triangles_center[:, 2] > _ON_THE_BED)
    return mesh.area_faces[looks_down].sum()


def levels_of(mesh):
    """The heights at which more than a speck of the mesh is flat and faces up, the lowest first."""
    is_flat = mesh.face_normals[:, 2] > 0.99999
    levels, which = np.unique(mesh.triangles_center[is_flat, 2].round(3), return_inverse=True)
    return levels[np.bincount(which, mesh.area_faces[is_flat]) > 3].tolist()


def slice_with_prusaslicer(file, *options):
    """The G-code for a file."""
    if not shutil.which("prusa-slicer") and not os.environ.get("TILEART_REQUIRE_BROWSER"):
        pytest.skip("PrusaSlicer is not installed")
    gcode = file.with_suffix(".gcode")
    command = ["prusa-slicer", "--export-gcode", "--datadir", file.parent / "slicer", "--output", gcode]
    command += ["--nozzle-diameter", "0.4,0.4", "--skirts", "0", "--center", "100,100"]
    command += ["--layer-height", str(LAYER), "--first-layer-height", str(LAYER)]
    subprocess.run([*command, *options, file], check=True, capture_output=True, timeout=600)
    return gcode.read_text()


def extruders_by_height(gcode):
    """For each layer, the extruders that lay plastic in it."""
    used, extruder, height = defaultdict(set), 0, None
    for line in gcode.splitlines():
        if re.fullmatch(r"T\d", line):
            extruder = int(line[1])
        elif line.startswith(";Z:"):
            height = float(line[3:])
        elif re.match(r"G1 X\S+ Y\S+ E[\d.]", line):
            used[height].add(extruder)
    return used
