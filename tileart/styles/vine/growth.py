"""The parts of a plant: the stem, its shoots, and what they carry.

Each part grows from a *parent* curve, which it leaves along the tangent at the point nearest to its `root`. A *scroll*
is a shoot that winds in to a flower, and a *tendril* is a bare coil. A stem crosses a door on a slant, and a half turn
keeps a slant, so the stems of any two cells join smoothly.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.styles.bridges import pass_under
from tileart.styles.curves import (
    Curve,
    Waypoint,
    band,
    bearing,
    entry,
    offshoot,
    polar,
    tapering_band,
    trace,
    turn_between,
)
from tileart.styles.palettes import Palette
from tileart.styles.vine.flora import FLORAS, Flora
from tileart.styles.vine.motifs import Midrib, Shapes

SLANT = 28
"""Degrees from square at which a stem crosses a door."""
BLOSSOM = 0.115
"""The radius of the flower in a scroll of the usual size."""
HEAD_LENGTH = 2.7
"""That of a head, such as a tulip, in radii of the flower whose place it takes."""
BERRY = 0.027
"""A berry's radius."""

_STALK = 0.012
_TIP = 0.008
"""The widths of a stalk, and of the finest growth."""
_TAPER = 0.45
"""The width at which a stem ends within a cell, as a share of its full width."""
_SHOOT = 0.75
"""The same for the start of a side shoot."""
_BRIDGE_GAP = 0.045
"""On each side of a stem that passes over another."""


class Design(NamedTuple):
    """The vine in one cell."""

    stems: Shapes
    """These reach its doors."""
    ornament: Shapes


@dataclass(frozen=True)
class Plant:
    """Draws the parts in one set of colours, and with one kind of leaf and flower."""

    palette: Palette
    width: float
    """That of the stem."""
    flora: Flora = FLORAS[0]

    def stem(self, curve: Curve, starts_at_door: bool = True, ends_at_door: bool = True) -> Shape:
        """A stem that is cut off along any door that it reaches, and tapers if it ends elsewhere."""
        widths = self.width, self.width * (1 if ends_at_door else _TAPER)
        start_cut = curve[0].turn(90 - SLANT) if starts_at_door else None
        end_cut = curve[-1].turn(90 - SLANT) if ends_at_door else None
        return self._in_ink(band(curve, widths, (start_cut, end_cut)))

    @property
    def tip_width(self) -> float:
        """That in which a limb ends."""
        return max(_TAPER * self.width, _STALK)

    @property
    def shoot_widths(self) -> tuple[float, float]:
        """Those of a side shoot, where it leaves the stem and at its tip."""
        return max(_SHOOT * self.width, _STALK), _STALK

    def on_a_stem_of(self, width: float) -> "Plant":
        """The plant with shoots that are no stouter than a stem of this width, from which they would stick out."""
        return replace(self, width=min(self.width, width / _SHOOT))

    def limb(self, curve: Curve, widths: Sequence[float]) -> Shape:
        """A stem of a vine that is drawn whole. It thins through these widths, which are spread evenly along it."""
        return self._in_ink(tapering_band(curve, *widths))

    def leaf_at_a_door(self, reach: float) -> Shapes:
        """The end of a stem that comes out through a door at the origin, whose way out is east."""
        door = Waypoint((0, 0), SLANT)
        base = door.shift(0.25 * reach)
        stalk = tapering_band((door.shift(-self.width), base), self.width, _STALK)
        return self._in_ink(stalk), *self.flora.leaf(Midrib(base.at, (reach, 0), -60), self.palette)

    def stem_under(self, curve: Curve, above: Curve) -> Shapes:
        """A stem from door to door, with a gap in it where another passes over."""
        return pass_under([self.stem(curve)], trace(above), self.width / 2 + _BRIDGE_GAP)

    def scroll_course(self, scroll: Curve, flower: Point, radius: float = BLOSSOM) -> Curve:
        """The way that a side shoot takes: all of the scroll or, to carry a head, only its first bend."""
        if not self.flora.head:
            return scroll
        # The shoot swings wide of the flower, at its waist, and then turns in so that the head points across it.
        start = bearing(flower, scroll[1].at)
        clockwise = math.copysign(1, turn_between(start, bearing(flower, scroll[2].at)))
        waist = Waypoint(polar(flower, 1.87 * radius, start - 8 * clockwise), start + 100 * clockwise)
        neck = Waypoint(polar(flower, 1.22 * radius, start + 48 * clockwise), start + 190 * clockwise)
        return scroll[0], waist, neck

    def scroll(self, course: Curve, flower: Point, radius: float = BLOSSOM) -> Shapes:
        """A shoot on its `scroll_course`, which winds in to a blossom or else carries a head."""
        if self.flora.head:
            return self.shoot(course), *self.flora.head(course[-1], HEAD_LENGTH * radius, self.palette)
        return self.shoot(course), *self.blossom(course, flower, radius)

    def shoot(self, curve: Curve) -> Shape:
        """A side shoot, which is stouter than a stalk where it leaves the stem."""
        return self._in_ink(tapering_band(curve, *self.shoot_widths))

    def blossom(self, shoot: Curve, centre: Point, radius: float) -> Shapes:
        """A small flower whose petals part to let its shoot in."""
        return self.flora.blossom(centre, radius, entry(shoot, centre, 0.9 * radius), self.palette)

    def tendril(self, parent: Curve, root: Point, points: Sequence[Point]) -> Shapes:
        """A coil through these points, which ends in a knob."""
        curve = offshoot(parent, root, points)
        coil = tapering_band(curve, min(0.016, 0.7 * self.width), _TIP)
        return self._in_ink(coil), self._in_ink(paths.circle(points[-1], 0.011))

    def leaf(self, parent: Curve, root: Point, base: Point, tip: Point, curl: float) -> Shapes:
        """A leaf on a stalk. Its midrib turns clockwise through `curl` degrees."""
        stalk = offshoot(parent, root, [base], bearing(base, tip) - curl / 2)
        return self._stalk(stalk), *self.flora.leaf(Midrib(base, tip, curl), self.palette)

    def bud(self, parent: Curve, root: Point, base: Point, heading: float, length: float = 0.13) -> Shapes:
        """A bud on a stalk."""
        stalk = offshoot(parent, root, [base], heading)
        return self._stalk(stalk), *self.flora.bud(stalk[-1], length, self.palette)

    def berries(self, parent: Curve, root: Point, fork: Point, heading: float) -> Shapes:
        """Three berries on stalks that fan out from `fork`."""
        stalk = offshoot(parent, root, [fork], heading)
        shapes = [self._stalk(stalk)]
        for spread, reach in (-40, 0.08), (0, 0.12), (40, 0.08):
            centre = polar(fork, reach, heading + spread)
            twig = stalk[-1], Waypoint(centre, heading + 2 * spread)
            shapes.append(self._in_ink(tapering_band(twig, _TIP, _TIP)))
            shapes += self.flora.berry(centre, BERRY, self.palette)
        return tuple(shapes)

    def _stalk(self, curve: Curve) -> Shape:
        return self._in_ink(tapering_band(curve, _STALK, 0.01))

    def _in_ink(self, path: Path) -> Shape:
        return Shape(path, Paint(self.palette.ink))
