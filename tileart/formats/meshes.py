"""Solids as watertight meshes in millimetres, lying face up. The manifold3d library does the carving.

On a page y points down, and in a mesh it points up. So every outline is turned over, about the solid's `bottom`: the
greatest y that it has on the page.
"""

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

Body = Any
"""A `manifold3d.Manifold`. `-` cuts one from another, and `^` gives what two share."""
_CURVE_TOLERANCE = 0.01
_MESH_TOLERANCE = 0.001
_OVERSHOOT = 1.0
"""How far a cut runs on past a face, so that it leaves no skin there."""
_STEPS_ROUND_A_BALL = 48
_BALL_TILT = (1.3, 0.7, 2.1)
"""In degrees about each axis. No facet of a tilted ball lies in a face of the tile."""


def solids_of(artwork: Artwork, extension: str) -> list[tuple[str, Solid]]:
    """Each of the artwork's solids, after the ending of its file's name."""
    solids = [solid for document in artwork.documents for solid in document.solids]
    if not solids:
        raise ConfigError(
            f"{extension} holds solid tiles, and this product has none",
            "Use `product: {kind: sheet, process: print3d}`, or another format.",
            setting=("output", "formats"),
        )
    names = file_names([solid.name for solid in solids])
    return [(f"-{name}.{extension}", solid) for name, solid in zip(names, solids, strict=True)]


def body_of(solid: Solid) -> Body:
    """The solid in one piece, with its pocket, slots and grooves cut out."""
    bottom = paths.bounds(solid.outline).bottom
    body = _prism(solid.outline, 0, solid.height, bottom)
    if solid.pocket:
        body -= _prism(solid.pocket, solid.height - solid.depth, solid.height + solid.depth, bottom)
    if solid.slots:
        body -= _prism(solid.slots, -_OVERSHOOT, solid.slot_height, bottom)
    for groove in solid.grooves:
        body -= _groove(groove, bottom)
    return body


def bodies_by_colour(solid: Solid) -> list[Body]:
    """The tile and then, if it has one, its pattern. A sunk pattern is filled level with the top."""
    if solid.is_raised is None:
        return [body_of(solid)]
    bottom = paths.bounds(solid.outline).bottom
    floor = solid.height - solid.depth
    top_layer = _prism(solid.outline, floor, solid.height, bottom)
    pocket = _prism(solid.pocket, floor - _OVERSHOOT, solid.height + _OVERSHOOT, bottom) if solid.pocket else None
    if not solid.is_raised:
        return [body_of(solid)] if pocket is None else [body_of(solid), top_layer ^ pocket]
    tile = body_of(replace(solid, height=floor, pocket=()))
    pattern = top_layer if pocket is None else top_layer - pocket
    for groove in solid.grooves:
        pattern -= _groove(groove, bottom)
    return [tile] if pattern.is_empty() else [tile, pattern]


def triangulate(body: Body) -> tuple[NDArray[np.float32], Ints]:
    """The body's vertices, and for each of its triangles the numbers of three of them."""
    mesh = body.simplify(_MESH_TOLERANCE).to_mesh()
    return mesh.vert_properties[:, :3], mesh.tri_verts


def _import_manifold() -> Any:
    # An exception from a signal handler while this library starts would abort Python.
    with defer_signals():
        import manifold3d
    return manifold3d


def _prism(outline: Path, low: float, high: float, bottom: float) -> Body:
    """The outline given thickness, between two heights."""
    rings = []
    for subpath in paths.subpaths(outline):
        corners = paths.flatten(subpath, _CURVE_TOLERANCE)
        # Turning a ring over reverses its winding, so it is also read backwards.
        rings.append([(x, bottom - y) for x, y in reversed(corners)])
    return _import_manifold().CrossSection(rings).extrude(high - low).translate((0, 0, low))


def _groove(groove: Groove, bottom: float) -> Body:
    """What a ball sweeps along the groove's line. Each step is the hull of the balls at its two ends."""
    manifold = _import_manifold()
    ball = manifold.Manifold.sphere(groove.radius, _STEPS_ROUND_A_BALL).rotate(_BALL_TILT)
    balls = [ball.translate((x, bottom - y, groove.level)) for x, y in groove.line]
    steps = [manifold.Manifold.batch_hull([start, end]) for start, end in pairwise(balls)]
    return manifold.Manifold.batch_boolean(steps or balls, manifold.OpType.Add)
