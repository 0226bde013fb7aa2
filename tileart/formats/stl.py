"""Binary STL: one solid to a file."""

import struct
from functools import partial
from typing import BinaryIO

import numpy as np

from tileart.drawing.pages import Solid
from tileart.formats.base import Artwork, Files, Format, Settings
from tileart.formats.meshes import body_of, solids_of, triangles

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def files(artwork: Artwork, settings: Settings) -> Files:
    return ((ending, partial(_write, solid)) for ending, solid in solids_of(artwork, "stl"))


def _write(solid: Solid, file: BinaryIO) -> None:
    points, faces = triangles(body_of(solid))
    facets = np.zeros(len(faces), dtype=_FACET)
    corners = facets["corners"] = points[faces]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-20)
    file.write(b"tileart, millimetres".ljust(80) + struct.pack("<I", len(facets)) + facets.tobytes())


FORMAT = Format(files)
