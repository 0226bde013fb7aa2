"""Solids as watertight meshes in millimetres, lying face up. The manifold3d library does the carving.

On a page y points down, and in a mesh it points up. So every outline is turned over, about the greatest y that the
solid has on the page.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.solids import Cup, Groove, Hollow, Solid
from tileart.formats.base import Artwork
from tileart.formats.names import file_names
from tileart.geometry import paths
from tileart.geometry.arrays import Ints, Points, as_points, as_rows
from tileart.geometry.paths import Path, Point
from tileart.runtime.errors import ConfigError
from tileart.runtime.signals import defer_signals

Body = Any
"""A `manifold3d.Manifold`. `-` cuts one from another, and `^` gives what two share."""
_CURVE_TOLERANCE = 0.01
_MESH_TOLERANCE = 0.001
_OVERSHOOT = 1.0
"""How far a cut runs on past a face, so that it leaves no skin there."""
_STEPS_ROUND_A_BALL = 48
_STEPS_DOWN_A_CUP = 9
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
    suffixes = (f"-{name}" if name else "" for name in names)
    return [(f"{suffix}.{extension}", solid) for suffix, solid in zip(suffixes, solids, strict=True)]


def body_of(solid: Solid) -> Body:
    """The solid in one piece, with its hollows and any inlay cut out."""
    return _carve(solid, low=0)


def bodies_by_colour(solid: Solid) -> list[Body]:
    """The solid's first colour and then, if it has one, its second."""
    if solid.inlay:
        filled = body_of(replace(solid, inlay=None))
        bodies = [body_of(solid), filled ^ _body_of_hollow(solid.inlay, solid)]
    elif solid.second_colour_above is not None:
        # Each is carved from a blank of its own. Slicing the body would leave skins on any floor at that height.
        lower = body_of(replace(solid, height=solid.second_colour_above))
        bodies = [lower, _carve(solid, low=solid.second_colour_above)]
    else:
        bodies = [body_of(solid)]
    return [body for body in bodies if not body.is_empty()]


def triangulate(body: Body) -> tuple[NDArray[np.float32], Ints]:
    """The body's vertices, and for each of its triangles the numbers of three of them."""
    mesh = body.simplify(_MESH_TOLERANCE).to_mesh()
    return mesh.vert_properties[:, :3], mesh.tri_verts


def _import_manifold() -> Any:
    # An exception from a signal handler while this library starts would abort Python.
    with defer_signals():
        import manifold3d
    return manifold3d


def _carve(solid: Solid, low: float) -> Body:
    """The part of a solid that is above this height."""
    body = _prism(solid.outline, low, solid.height, paths.bounds(solid.outline).bottom)
    for hollow in (*solid.hollows, solid.inlay):
        if hollow:
            body -= _body_of_hollow(hollow, solid)
    return body


def _body_of_hollow(hollow: Hollow, solid: Solid) -> Body:
    """What is taken from a solid to leave this hollow."""
    bottom = paths.bounds(solid.outline).bottom
    if isinstance(hollow, Groove):
        return _groove(hollow, bottom)
    if isinstance(hollow, Cup):
        return _cup(hollow, bottom)
    low = max(hollow.low, -_OVERSHOOT)
    high = min(hollow.high, solid.height + _OVERSHOOT)
    if not hollow.outline or high <= low:
        return _import_manifold().Manifold()
    if hollow.draft:
        return _tapered_prism(hollow.outline, low, high, hollow.draft, bottom)
    return _prism(hollow.outline, low, high, bottom)


def _turn_over(points: Iterable[Point], bottom: float) -> list[Point]:
    """Points of a solid's page, as they lie in its mesh. `bottom` is the greatest y that it has on the page."""
    return [(x, bottom - y) for x, y in points]


def _cross_section(outline: Path, bottom: float) -> Any:
    """What an outline encloses, as a `manifold3d.CrossSection`."""
    rings = (paths.flatten(subpath, _CURVE_TOLERANCE) for subpath in paths.subpaths(outline))
    # Turning a ring over reverses its winding, so it is also read backwards.
    return _import_manifold().CrossSection([_turn_over(reversed(ring), bottom) for ring in rings])


def _prism(outline: Path, low: float, high: float, bottom: float) -> Body:
    """The outline given thickness, between two heights."""
    return _cross_section(outline, bottom).extrude(high - low).translate((0, 0, low))


def _tapered_prism(outline: Path, low: float, high: float, draft: float, bottom: float) -> Body:
    """A prism whose sides lean out by `draft` degrees. Each corner of its top is moved out along its mitre."""
    spread = (high - low) * math.tan(math.radians(draft))
    section = _cross_section(outline, bottom).simplify(_MESH_TOLERANCE)
    rings = [as_points(ring) for ring in section.to_polygons()]
    corners = np.concatenate(rings)
    mitres = np.concatenate([_mitres(ring) for ring in rings])

    def lean_out(vertices: NDArray[np.float64]) -> NDArray[np.float64]:
        is_on_top = vertices[:, 2] > 0
        shifts = [mitres[np.abs(corners - corner).argmin()] for corner in as_points(vertices[is_on_top, :2])]
        moved = vertices.copy()
        moved[is_on_top, :2] += spread * as_rows(np.array(shifts))
        return moved

    return section.extrude(high - low).warp_batch(lean_out).translate((0, 0, low))


def _mitres(ring: Points) -> Points:
    """How each corner of an anticlockwise ring must move, for both of its sides to move out by 1."""
    out_of_next = -1j * np.sign(np.roll(ring, -1) - ring)
    out_of_last = np.roll(out_of_next, 1)
    cosines = (out_of_next / out_of_last).real
    return np.asarray((out_of_last + out_of_next) / (1 + cosines))


def _groove(groove: Groove, bottom: float) -> Body:
    """What a ball sweeps along the groove's line. Each step is the hull of the balls at its two ends."""
    manifold = _import_manifold()
    ball = manifold.Manifold.sphere(groove.radius, _STEPS_ROUND_A_BALL).rotate(_BALL_TILT)
    balls = [ball.translate((x, y, groove.level)) for x, y in _turn_over(groove.line, bottom)]
    steps = [manifold.Manifold.batch_hull([start, end]) for start, end in pairwise(balls)]
    return manifold.Manifold.batch_boolean(steps or balls, manifold.OpType.Add)


def _cup(cup: Cup, bottom: float) -> Body:
    """A cap of a sphere, under a short cylinder that takes it clear of the floor."""
    sphere_radius = (cup.radius**2 + cup.depth**2) / (2 * cup.depth)
    radii = np.linspace(0, cup.radius, _STEPS_DOWN_A_CUP)
    heights = sphere_radius - cup.depth - np.sqrt(sphere_radius**2 - radii**2)
    # The brim is a hair above the floor, since corners that lie in a face leave slivers.
    profile = [*zip(radii, heights + _CURVE_TOLERANCE, strict=True), (cup.radius, _OVERSHOOT), (0, _OVERSHOOT)]
    ((x, y),) = _turn_over([cup.centre], bottom)
    return _import_manifold().CrossSection([profile]).revolve(_STEPS_ROUND_A_BALL).translate((x, y, cup.level))
