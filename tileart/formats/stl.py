"""Binary STL in millimetres: one watertight solid to a file, lying face up."""

import re
import struct
from functools import partial
from typing import Any, BinaryIO

import numpy as np

from tileart.drawing import paths
from tileart.drawing.model import Solid
from tileart.drawing.paths import Path
from tileart.errors import ConfigError
from tileart.formats.base import Artwork, Files, Settings

_TOLERANCE = 0.01
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def files(artwork: Artwork, settings: Settings) -> Files:
    solids = [solid for document in artwork.documents for solid in document.solids]
    if not solids:
        raise ConfigError(
            "stl holds solid tiles, and this product has none",
            "Use `product: {kind: sheet, process: print3d}`, or another format.",
            setting=("output", "formats"),
        )
    taken: set[str] = set()
    for solid in solids:
        # An id may hold anything, and some file systems do not tell capitals from small letters.
        name = re.sub(r"[^\w-]", "_", solid.name)[:40]
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        yield f"-{name}.stl", partial(_write, solid)


def _prism(outline: Path, height: float, top: float) -> Any:
    from manifold3d import CrossSection

    # Here y points up, which turns every ring round, so each is also read backwards.
    rings = [[(x, top - y) for x, y in paths.flattened(part, _TOLERANCE)[::-1]] for part in paths.subpaths(outline)]
    return CrossSection(rings).extrude(height)


def _write(solid: Solid, file: BinaryIO) -> None:
    top = paths.bounds(solid.outline).bottom
    body = _prism(solid.outline, solid.height, top)
    if solid.pocket:
        body -= _prism(solid.pocket, 2 * solid.depth, top).translate((0, 0, solid.height - solid.depth))
    mesh = body.simplify(0.001).to_mesh()
    facets = np.zeros(len(mesh.tri_verts), dtype=_FACET)
    corners = facets["corners"] = mesh.vert_properties[:, :3][mesh.tri_verts]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-20)
    file.write(b"tileart, millimetres".ljust(80) + struct.pack("<I", len(facets)) + facets.tobytes())
