"""The parts of a plant, each grown from a parent curve: the stem, its shoots, and what they carry."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.styles.palettes import Palette
from tileart.styles.vine.curves import (
    Curve,
    Knot,
    banks,
    bearing,
    between,
    entry,
    offshoot,
    polar,
    tapered,
    turn_between,
)
from tileart.styles.vine.flora import FLORAS, Flora
from tileart.styles.vine.motifs import Shapes

SLANT = 28
"""Degrees from square at which the stem crosses an edge. A half turn keeps a slant, so any two edges join smoothly."""

NORTH = Knot((0.5, 0), 90 + SLANT)
EAST = Knot((1, 0.5), 180 + SLANT)
SOUTH = Knot((0.5, 1), 270 + SLANT)

_STALK = 0.012
_TIP = 0.008


@dataclass(frozen=True)
class Plant:
    """Draws the parts in one set of colours. Each part leaves its parent at the point nearest to `root`."""

    palette: Palette
    width: float
    flora: Flora = FLORAS[0]

    def stem(self, curve: Curve, tapers: bool = False) -> Shape:
        """A stem whose ends, where they are on the tile's edge, are cut off along it."""
        sides = banks(curve, self.width, self.width * (0.45 if tapers else 1))
        left, right = (tuple(map(_onto_edge, side, curve)) for side in sides)
        return self._inked(paths.clockwise(between(left, right)))

    def course(self, scroll: Curve, flower: Point) -> Curve:
        """The way that a side shoot takes: all of the scroll or, to carry a head, only its first bend."""
        if not self.flora.head:
            return scroll
        start = bearing(flower, scroll[1].at)
        way = math.copysign(1, turn_between(start, bearing(flower, scroll[2].at)))
        waist = Knot(polar(flower, 0.215, start - 8 * way), start + 100 * way)
        return scroll[0], waist, Knot(polar(flower, 0.14, start + 48 * way), start + 190 * way)

    def scroll(self, curve: Curve, flower: Point, radius: float) -> Shapes:
        """A shoot that winds in to a blossom, or that stops short and carries a head."""
        shoot = self._inked(tapered(curve, max(0.75 * self.width, 0.018), _STALK))
        if self.flora.head:
            return shoot, *self.flora.head(curve[-1], 0.31, self.palette)
        return shoot, *self.flora.blossom(flower, radius, entry(curve, flower, 0.9 * radius), self.palette)

    def tendril(self, parent: Curve, root: Point, points: Sequence[Point]) -> Shapes:
        curve = offshoot(parent, root, points)
        return self._inked(tapered(curve, min(0.016, 0.7 * self.width), _TIP)), self._inked(
            paths.circle(points[-1], 0.011)
        )

    def leaf(self, parent: Curve, root: Point, base: Point, tip: Point, curl: float) -> Shapes:
        stalk = offshoot(parent, root, [base], bearing(base, tip) - curl / 2)
        return self._stalk(stalk), *self.flora.leaf(base, tip, curl, self.palette)

    def bud(self, parent: Curve, root: Point, base: Point, heading: float, length: float = 0.13) -> Shapes:
        stalk = offshoot(parent, root, [base], heading)
        return self._stalk(stalk), *self.flora.bud(stalk[-1], length, self.palette)

    def berries(self, parent: Curve, root: Point, fork: Point, heading: float) -> Shapes:
        """Three berries on stalks that fan out from `fork`."""
        stalk = offshoot(parent, root, [fork], heading)
        shapes = [self._stalk(stalk)]
        for turn, reach in (-40, 0.08), (0, 0.12), (40, 0.08):
            centre = polar(fork, reach, heading + turn)
            shapes.append(self._inked(tapered((stalk[-1], Knot(centre, heading + 2 * turn)), _TIP, _TIP)))
            shapes += self.flora.berry(centre, 0.027, self.palette)
        return tuple(shapes)

    def _stalk(self, curve: Curve) -> Shape:
        return self._inked(tapered(curve, _STALK, 0.01))

    def _inked(self, path: Path) -> Shape:
        return Shape(path, Paint(self.palette.ink))


def _onto_edge(bank: Knot, middle: Knot) -> Knot:
    """The bank slid along its own heading onto the edge that the stem's middle is on, if it is on one."""
    for axis in 0, 1:
        if middle.at[axis] in (0, 1):
            step = polar((0, 0), 1, bank.heading)[axis]
            x, y = bank.ahead((middle.at[axis] - bank.at[axis]) / step)
            return Knot((x, middle.at[1]) if axis else (middle.at[0], y), bank.heading)
    return bank
