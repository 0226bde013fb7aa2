"""A knot's strands through a hexagon or a triangle.

The tile is cut into small triangles. As in `plait`, strands cross at the middle of each side of one and turn back at
a wall, and every stretch runs clockwise from over to under, so over and under alternate however tiles are laid.
"""

import cmath
import math
from itertools import combinations
from typing import NamedTuple

from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, turn, xy
from tileart.styles.courses import each_with_next
from tileart.styles.vine.curves import Curve, Knot, trace

_SLANT = 52
"""The angle between a strand and the side that it crosses."""


class Stretch(NamedTuple):
    """A strand from one crossing to the next."""

    knots: Curve

    def line(self, before: float, after: float) -> Path:
        """The centre line, run on by so much at each end, or stopped short if that is negative."""
        first, *between, last = self.knots
        ends = Knot(first.ahead(STRAIGHT), first.heading), Knot(last.ahead(-STRAIGHT), last.heading)
        curve = trace((ends[0], *between, ends[1]))
        return paths.joined(paths.polyline(first.ahead(-before)), curve, paths.polyline(last.ahead(after)))


STRAIGHT = 0.075
"""How far a strand runs straight on each side of a crossing."""


def _cells(shape: CellShape) -> list[tuple[complex, ...]]:
    """The small triangles, clockwise."""
    if shape.sides == 6:
        return [(CENTRE, *shape.ends(side)) for side in range(6)]
    middles = [shape.middle(side) for side in range(3)]
    return [tuple(middles), *((middles[n - 1], shape.corners[n], middles[n]) for n in range(3))]


def _is_crossed(shape: CellShape, sides: int, broken: int | None, middle: complex) -> bool:
    for side in range(shape.sides):
        if abs(((middle - shape.middle(side)) / shape.outward(side)).real) < 1e-6:
            return bool(sides >> side & 1)
    # A break runs from the centre towards a corner.
    return broken is None or abs(cmath.phase((middle - CENTRE) / (shape.corners[broken % shape.sides] - CENTRE))) > 0.01


def _knot(at: complex, heading: complex) -> Knot:
    return Knot(xy(at), math.degrees(cmath.phase(heading)))


def rings(shape: CellShape, sides: int, broken: int | None, width: float) -> list[list[Stretch]]:
    """For each small triangle, the stretches within it."""
    found = []
    for corners in _cells(shape):
        walls = [
            ((a + b) / 2, (b - a) / abs(b - a), a) for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)
        ]
        crossed = [n for n, wall in enumerate(walls) if _is_crossed(shape, sides, broken, wall[0])]
        centre, ring = sum(corners) / 3, []
        for first, last in each_with_next(crossed):
            knots = [_knot(walls[first][0], walls[first][1] * turn(_SLANT))]
            passed = [walls[(first + step) % 3] for step in range(1, (last - first) % 3 or 3)]
            # A strand keeps half its width and a little more from a wall, and turns in a corner of two on a circle.
            clear = width * 0.62
            if len(passed) == 1:
                knots.append(_knot(passed[0][0] + 1j * passed[0][1] * clear, passed[0][1]))
            elif passed:
                knots += (
                    _knot(centre - 1j * way * (abs(middle - centre) - clear) + (passed[1][2] - centre) * 0.08, way)
                    for middle, way, _ in passed
                )
            ring.append(Stretch((*knots, _knot(walls[last][0], walls[last][1] * turn(-_SLANT)))))
        found.append(ring)
    return found


def heart(shape: CellShape, sides: int, broken: int | None) -> Path:
    """The eyes that lie between the small triangles and within the path: what joins its crossings."""
    middles = {(a + b) / 2 for cell in _cells(shape) for a, b in combinations(cell, 2)}
    inner = [middle for middle in middles if abs(middle - CENTRE) < shape.width / 2 - 1e-6]
    ring = paths.polygon(*map(xy, sorted(inner, key=lambda point: cmath.phase(point - CENTRE))))
    if shape.sides == 6:
        return ring if broken is None else ()
    # Between two triangles, the eye lies about the middle of the side that they share.
    eyes = (
        sorted(middles, key=lambda point: abs(point - shape.middle(side)))[:4] for side in range(3) if sides >> side & 1
    )
    return tuple(
        step
        for eye in eyes
        for step in paths.polygon(*map(xy, sorted(eye, key=lambda p: cmath.phase(p - sum(eye) / 4))))
    )
