"""Solids as watertight meshes in millimetres, lying face up."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.pages import Groove, Solid
from tileart.formats.base import Artwork
from tileart.formats.names import file_names
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.paths import Path
from tileart.runtime.errors import ConfigError
from tileart.runtime.signals import defer_signals

_TOLERANCE = 0.01
_BALL_STEPS = 48


def solids_of(artwork: Artwork, extension: str) -> list[tuple[str, Solid]]:
    """Each solid, with what follows the job's name in its file's."""
    solids = [solid for document in artwork.documents for solid in document.solids]
    if not solids:
        raise ConfigError(
            f"{extension} holds solid tiles, and this product has none",
            "Use `product: {kind: sheet, process: print3d}`, or another format.",
            setting=("output", "formats"),
        )
    return [
        (f"-{name}.{extension}", solid)
        for name, solid in zip(file_names([one.name for one in solids]), solids, strict=True)
    ]


def _manifold() -> Any:
    # An exception from a signal handler while this library starts would abort Python.
    with defer_signals():
        import manifold3d
    return manifold3d


def _prism(outline: Path, low: float, high: float, top: float) -> Any:
    # Here y points up, which turns every ring round, so each is also read backwards.
    rings = [[(x, top - y) for x, y in paths.flattened(part, _TOLERANCE)[::-1]] for part in paths.subpaths(outline)]
    return _manifold().CrossSection(rings).extrude(high - low).translate((0, 0, low))


def _groove(groove: Groove, top: float) -> Any:
    """Each step is the hull of two balls. They are tilted, so that no face of one lies in a face of the tile."""
    library = _manifold()
    ball = library.Manifold.sphere(groove.radius, _BALL_STEPS).rotate((1.3, 0.7, 2.1))
    balls = [ball.translate((x, top - y, groove.level)) for x, y in groove.line]
    steps = [library.Manifold.batch_hull(pair) for pair in map(list, pairwise(balls))] or balls
    return library.Manifold.batch_boolean(steps, library.OpType.Add)


def body_of(solid: Solid) -> Any:
    top = paths.bounds(solid.outline).bottom
    body = _prism(solid.outline, 0, solid.height, top)
    if solid.pocket:
        body -= _prism(solid.pocket, solid.height - solid.depth, solid.height + solid.depth, top)
    if solid.slots:
        body -= _prism(solid.slots, -1, solid.slot_height, top)
    for groove in solid.grooves:
        body -= _groove(groove, top)
    return body


def colours_of(solid: Solid) -> list[Any]:
    """The body and, if it has one, its pattern. A sunk pattern is filled level with the top."""
    if solid.is_raised is None:
        return [body_of(solid)]
    top, floor = paths.bounds(solid.outline).bottom, solid.height - solid.depth
    layer = _prism(solid.outline, floor, solid.height, top)
    if solid.is_raised:
        pattern = layer - _prism(solid.pocket, floor - 1, solid.height + 1, top) if solid.pocket else layer
        for groove in solid.grooves:
            pattern -= _groove(groove, top)
        return [body_of(replace(solid, height=floor, pocket=())), *([] if pattern.is_empty() else [pattern])]
    body = body_of(solid)
    return [body, layer ^ _prism(solid.pocket, floor - 1, solid.height + 1, top)] if solid.pocket else [body]


def triangles(body: Any) -> tuple[NDArray[np.float32], Ints]:
    """Its corners, and three of them for each face."""
    mesh = body.simplify(0.001).to_mesh()
    return mesh.vert_properties[:, :3], mesh.tri_verts
