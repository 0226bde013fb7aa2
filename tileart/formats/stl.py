"""Binary STL: one solid to a file."""

import struct
from functools import partial
from typing import BinaryIO

import numpy as np

from tileart.drawing.solids import Solid
from tileart.formats.base import Artwork, Files, Format, Settings
from tileart.formats.meshes import body_of, solids_of, triangulate

_HEADER = b"tileart, millimetres".ljust(80)
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])
_NO_LENGTH = 1e-20
"""Stands for the length of a flat triangle's normal, which cannot be divided by."""


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each solid."""
    return ((ending, partial(_write, solid)) for ending, solid in solids_of(artwork, "stl"))


def _write(solid: Solid, file: BinaryIO) -> None:
    vertices, triangles = triangulate(body_of(solid))
    corners = vertices[triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    facets = np.zeros(len(triangles), dtype=_FACET)
    facets["corners"] = corners
    facets["normal"] = normals / np.maximum(lengths, _NO_LENGTH)
    file.write(_HEADER + struct.pack("<I", len(facets)) + facets.tobytes())


FORMAT = Format(files)
