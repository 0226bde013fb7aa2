"""The small flowers that cells make between them, where their corners meet.

Each cell draws the sector of the heart that lies within its corner, and as many petals as fit there. On the border,
where a floret could not be whole, the corner is left bare.
"""

import math
from functools import lru_cache

import numpy as np

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.paths import Point
from tileart.geometry.shapes import CellShape
from tileart.model.tiling import Tiling
from tileart.styles.cell_outlines import side_points
from tileart.styles.courses import each_with_next
from tileart.styles.curves import Waypoint, waypoint
from tileart.styles.palettes import Palette
from tileart.styles.vine.motifs import Shapes, first_visible, symmetric_pattern

_HEART, _PETAL_BASE, _PETAL_TIP = 0.02, 0.03, 0.115
"""Distances from the corner, on squares."""
_DEGREES_TO_A_PETAL = 65
_PETAL = symmetric_pattern(((0.25, 0.05), (0.36, 0.22), (0.58, 0.22)), ((0.78, 0.22), (0.88, 0.08), (1, 0)))


def floret_radius(shape: CellShape) -> float:
    """How far a floret reaches from its corner. It is smaller on a lattice whose corners are close together."""
    return _PETAL_TIP * math.sqrt(shape.narrowest)


@lru_cache(maxsize=256)
def corners_of(shape: CellShape) -> list[tuple[Waypoint, float]]:
    """Each corner, heading along the side that starts there, and the angle within it."""
    corners = []
    for side_before, side in each_with_next(shape.real_sides):
        corner, ahead = side_points(shape, side)[:2]
        behind = side_points(shape, side_before)[-2]
        leaving = waypoint(corner, ahead - corner)
        corners.append((leaving, (waypoint(corner, behind - corner).heading - leaving.heading) % 360))
    return corners


@lru_cache(maxsize=256)
def corner_florets(shape: CellShape, palette: Palette, bare_corners: int = 0) -> tuple[Shapes, Shapes]:
    """A cell's shares of the florets at its corners, except those that are bare: their hearts, and their petals."""
    scale = floret_radius(shape) / _PETAL_TIP
    petal_paint = Paint(first_visible(palette.paper, palette.second, palette.ink))
    hearts = []
    petals = []
    for (_, side), (corner, angle) in zip(each_with_next(shape.real_sides), corners_of(shape), strict=True):
        if bare_corners >> side & 1:
            continue
        rim = paths.arc(corner.at, _HEART * scale, corner.heading, corner.heading + angle)
        hearts.append(Shape((*paths.join(paths.polyline(corner.at), rim), paths.CLOSE), Paint(palette.accent)))
        count = max(round(angle / _DEGREES_TO_A_PETAL), 1)
        for number in range(count):
            base = corner.turn(angle * (number + 0.5) / count).shift(_PETAL_BASE * scale)
            petal = paths.place(_PETAL, base.at, (_PETAL_TIP - _PETAL_BASE) * scale, base.heading)
            petals.append(Shape(petal, petal_paint))
    return tuple(hearts), tuple(petals)


def corners_on_the_border(tiling: Tiling) -> Ints:
    """For each cell, the corners at which a floret would lack some of its petals, as bits."""
    lattice = tiling.geometry
    wraps = tiling.border == "wrap"
    outer_sides = lattice.outer_sides(tiling.inside, wraps)
    if lattice.is_rectangular and tiling.inside.all():  # for speed: each outer side's two corners are all there are
        return np.asarray((outer_sides | outer_sides << 1 | outer_sides >> 3) & 15)
    corners = np.arange(lattice.sides)
    vertices = lattice.vertices(wraps)
    is_on_the_border = np.isin(vertices, vertices[outer_sides.reshape(-1, 1) >> corners & 1 == 1])
    return np.asarray((is_on_the_border << corners).sum(axis=1).reshape(outer_sides.shape))


def whole_floret(centre: Point, radius: float, palette: Palette) -> Shapes:
    """A floret that stands by itself."""
    scale = radius / _PETAL_TIP
    petal_paint = Paint(first_visible(palette.paper, palette.second, palette.ink))
    bases = (Waypoint(centre, heading).shift(_PETAL_BASE * scale) for heading in range(-90, 270, 72))
    petals = (paths.place(_PETAL, base.at, (_PETAL_TIP - _PETAL_BASE) * scale, base.heading) for base in bases)
    return Shape(sum(petals, ()), petal_paint), Shape(paths.circle(centre, _HEART * scale), Paint(palette.accent))
