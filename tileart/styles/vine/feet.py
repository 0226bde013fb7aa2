"""The foot of a vine that is grown whole, which must not look sawn off.

A vine that fills a rectangle is a tree: its *crown* is lifted, and its trunk stands on roots below that. In any other
shape it has to fill the outline, so its trunk ends in a curl. Lengths are in tiles. This imports Shapely.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from tileart.drawing.areas import Area
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Point
from tileart.model.tiling import Tiling, fills_a_rectangle
from tileart.styles.curves import Curve, Waypoint, coil, distances_along, samples, subdivide, through, trace, waypoint
from tileart.styles.vine.bed import Bed
from tileart.styles.vine.growth import Plant
from tileart.styles.vine.limbs import Limb
from tileart.styles.vine.motifs import Shapes
from tileart.styles.vine.stems import mark_taken

_SMALLEST_TREE = 5
"""Both its width and its height."""
_LIFT = 1.3
_ROUNDNESS = 0.6
"""With 0 the crown would be a rectangle, and with 1 an ellipse."""
_CORNER_RADIUS = 1.3
_POINTS_ON_A_SIDE = 32
_FORK_HEIGHT = 1.02
"""How far above the ground the roots part."""
_CURL_RADII = 0.26, 0.05
_TAPER_STEPS = 48


class _Root(NamedTuple):
    """A root on the right of the trunk. Its points are measured from the fork."""

    width: float
    """As a share of the trunk's."""
    way: tuple[Point, ...]
    coil_centre: Point
    coil_radius: float


_ROOTS = (
    _Root(1, ((0.3, 0.3), (0.85, 0.27), (1.45, 0.36)), (2.05, 0.33), 0.2),
    _Root(0.8, ((0.22, 0.4), (0.68, 0.55), (1.0, 0.75)), (1.4, 0.76), 0.16),
    _Root(0.7, ((0.1, 0.42), (0.27, 0.8)), (0.62, 0.85), 0.13),
)


def stands_on_roots(tiling: Tiling, limbs: list[Limb]) -> bool:
    """Whether the vine is to be a tree."""
    is_large_enough = min(tiling.frame.width, tiling.frame.height) >= _SMALLEST_TREE
    is_one_plant = sum(limb.parent is None for limb in limbs) == 1
    return is_large_enough and is_one_plant and fills_a_rectangle(tiling)


def lift_crown(limbs: list[Limb], frame: Box) -> tuple[list[Limb], Area]:
    """The limbs, moved into a rounded crown whose trunk is in the middle, and the outline that they then fill."""
    crown = replace(frame, height=frame.height - _LIFT)
    trunk = limbs[0].centres[0].real
    lifted = []
    for limb in limbs:
        across = np.interp(limb.centres.real, [frame.left, trunk, frame.right], [-1, 0, 1])
        down = np.interp(limb.centres.imag, [frame.top, frame.bottom], [-1, 1])
        lifted.append(limb._replace(centres=_round_into(crown, across + 1j * down)))
    side = np.linspace(-1 - 1j, 1 - 1j, _POINTS_ON_A_SIDE)
    rim = _round_into(crown, np.outer([1, 1j, -1, -1j], side).ravel())
    return lifted, shapely.Polygon(as_rows(rim)).buffer(-_CORNER_RADIUS).buffer(_CORNER_RADIUS)


def _round_into(box: Box, points: Points) -> Points:
    """Points of the square from -1 to 1, spread over a box but drawn in from its corners, so that limbs arch."""
    across = points.real * np.sqrt(1 - _ROUNDNESS * points.imag**2 / 2)
    down = points.imag * np.sqrt(1 - _ROUNDNESS * points.real**2 / 2)
    return np.asarray(complex(*box.centre) + (across * box.width + 1j * down * box.height) / 2)


def _taper(curve: Curve, width: float, plant: Plant) -> Shape:
    """Wood that thins evenly along its length, and so is fine by the time that it coils."""
    places, directions = samples(subdivide(curve))
    distances = distances_along(places)
    stops = distances[-1] * np.linspace(0, 1, _TAPER_STEPS)
    even = map(waypoint, np.interp(stops, distances, places), np.interp(stops, distances, directions))
    return plant.limb(tuple(even), (width, plant.tip_width))


def spread_roots(start: Waypoint, width: float, ground: float, plant: Plant, bed: Bed) -> Shapes:
    """The trunk from its start down to the ground, where it parts into pairs of roots."""
    fork = Waypoint((start.at[0], ground - _FORK_HEIGHT), 90)
    bole = start.turn(180), fork
    mark_taken(bed, bole, width)
    shapes = [Shape(trace(bole), Paint(plant.palette.ink, width, "round"))]
    for side in -1, 1:
        for root in _ROOTS:
            turns = coil(root.coil_centre, (root.coil_radius, root.coil_radius / 4), 90, -400)
            points = [(fork.at[0] + side * x, fork.at[1] + y) for x, y in (*root.way, *turns)]
            shapes.append(_taper(through(fork, points), root.width * width, plant))
    return tuple(shapes)


def curl_foot(start: Waypoint, width: float, plant: Plant, bed: Bed) -> Shapes:
    """The end of a trunk that thins to a curl."""
    way = -1 if start.direction.real > 0 else 1
    downwards = start.turn(180)
    centre = downwards.ahead(_CURL_RADII[0], 90 * way)
    _, *turns = coil(centre, _CURL_RADII, downwards.heading - 90 * way, 450 * way)
    curl = through(downwards, turns)
    bed.take(np.array([complex(*centre)]), _CURL_RADII[0])
    mark_taken(bed, curl, width)
    return _taper(curl, width, plant), Shape(paths.circle(start.at, width / 2), Paint(plant.palette.ink))
