"""The small flowers that cells make between them, where their corners meet.

Each cell draws the sector of the heart that lies within its corner, and as many petals as fit there.
"""

import math
from functools import lru_cache

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.shapes import CellShape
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
def corner_florets(shape: CellShape, palette: Palette) -> tuple[Shapes, Shapes]:
    """A cell's shares of the florets at its corners: their hearts, and their petals."""
    scale = floret_radius(shape) / _PETAL_TIP
    petal_paint = Paint(first_visible(palette.paper, palette.second, palette.ink))
    hearts = []
    petals = []
    for corner, angle in corners_of(shape):
        rim = paths.arc(corner.at, _HEART * scale, corner.heading, corner.heading + angle)
        hearts.append(Shape((*paths.join(paths.polyline(corner.at), rim), paths.CLOSE), Paint(palette.accent)))
        count = max(round(angle / _DEGREES_TO_A_PETAL), 1)
        for number in range(count):
            base = corner.turn(angle * (number + 0.5) / count).shift(_PETAL_BASE * scale)
            petal = paths.place(_PETAL, base.at, (_PETAL_TIP - _PETAL_BASE) * scale, base.heading)
            petals.append(Shape(petal, petal_paint))
    return tuple(hearts), tuple(petals)
