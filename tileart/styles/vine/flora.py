"""The kinds of leaf, flower and fruit that tell the vine's variants apart."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.styles.curves import Waypoint, bearing, polar
from tileart.styles.palettes import Palette
from tileart.styles.vine import motifs
from tileart.styles.vine.motifs import LINE, Shapes, mirrored, outlined, rays, whorl

Leaf = Callable[[Point, Point, float, Palette], Shapes]
Flower = Callable[[Point, float, float, Palette], Shapes]
"""Seen from above: its centre, its radius, and the bearing of its stalk."""
Head = Callable[[Waypoint, float, Palette], Shapes]
"""Seen from the side: the end of its stalk, and its length."""

_PETAL = mirrored(((0.1, 0.12), (0.3, 0.22), (0.52, 0.22)), ((0.74, 0.22), (0.88, 0.1), (1, 0)))
_HEART = mirrored(((-0.06, 0.14), (0.04, 0.235), (0.24, 0.235)), ((0.56, 0.235), (0.68, 0.07), (1, 0)))
_OAK = mirrored(
    ((0.06, 0.06), (0.14, 0.17), (0.24, 0.17)),
    ((0.3, 0.17), (0.28, 0.08), (0.31, 0.09)),
    ((0.35, 0.12), (0.4, 0.26), (0.51, 0.25)),
    ((0.59, 0.24), (0.52, 0.1), (0.56, 0.1)),
    ((0.6, 0.11), (0.67, 0.21), (0.75, 0.19)),
    ((0.82, 0.17), (0.76, 0.09), (0.79, 0.08)),
    ((0.86, 0.1), (0.98, 0.09), (0.98, 0)),
)
_BELL = mirrored(
    ((0, 0.2), (0.16, 0.27), (0.36, 0.27)),
    ((0.54, 0.27), (0.66, 0.27), (0.78, 0.44)),
    ((0.82, 0.32), (0.8, 0.22), (0.72, 0.14)),
    ((0.8, 0.12), (0.86, 0.06), (0.9, 0)),
)
_NUT = mirrored(((0, 0.2), (0.2, 0.27), (0.45, 0.27)), ((0.75, 0.27), (0.86, 0.12), (0.92, 0)))
_CUP = mirrored(((0, 0.22), (0.14, 0.35), (0.38, 0.33)), ((0.42, 0.2), (0.42, 0.1), (0.42, 0)))
_TULIP = mirrored(
    ((0, 0.22), (0.16, 0.33), (0.36, 0.33)),
    ((0.58, 0.33), (0.7, 0.26), (0.88, 0.42)),
    ((0.84, 0.1), (0.52, 0.06), (0.3, 0)),
)


def _blade(outline: Path, base: Point, tip: Point, curl: float) -> Path:
    """A shape along the unit x axis, bent onto a midrib that turns through `curl` degrees."""
    radius = math.dist(base, tip) / (2 * math.sin(math.radians(curl / 2)))
    length, first = radius * math.radians(curl), bearing(base, tip) - curl / 2
    pivot = polar(base, radius, first + 90)
    return paths.mapped(outline, lambda p: polar(pivot, radius - p[1] * length, first + curl * p[0] - 90))


def _veins(pairs: Sequence[tuple[float, float, float]]) -> Path:
    """A midrib, and pairs of veins, each given by where it starts and where it ends."""
    midrib: Path = (("M", ((0, 0),)), ("C", ((0.28, 0), (0.56, 0), (0.84, 0))))
    lines = (paths.polyline((start, 0), (x, side * y)) for start, x, y in pairs for side in (1, -1))
    return midrib + tuple(segment for line in lines for segment in line)


def _oak_leaf(base: Point, tip: Point, curl: float, palette: Palette) -> Shapes:
    veins = _veins(((0.1, 0.21, 0.1), (0.32, 0.47, 0.17), (0.58, 0.71, 0.12)))
    return (
        *outlined(_blade(_OAK, base, tip, curl), palette.second, palette),
        Shape(_blade(veins, base, tip, curl), Paint(palette.ink, LINE, "round")),
    )


def _heart_leaf(base: Point, tip: Point, curl: float, palette: Palette) -> Shapes:
    veins = _veins(((0.06, 0.19, 0.15), (0.24, 0.38, 0.13), (0.43, 0.54, 0.08)))
    return (
        *outlined(_blade(_HEART, base, tip, curl), palette.ink, palette),
        Shape(_blade(veins, base, tip, curl), Paint(palette.second, LINE, "round")),
    )


def _frond(base: Point, tip: Point, curl: float, palette: Palette) -> Shapes:
    shapes: Shapes = (Shape(_blade(_veins(()), base, tip, curl), Paint(palette.ink, 1.3 * LINE, "round")),)
    pairs = ((0.04, 0.34), (0.26, 0.33), (0.48, 0.29))
    places = (*((*pair, turn) for pair in pairs for turn in (-48, 48)), (0.66, 0.33, 0))
    leaflets = sum((paths.placed(_PETAL, (along, 0), size, turn) for along, size, turn in places), ())
    return shapes + outlined(_blade(leaflets, base, tip, curl), palette.second, palette)


def _part(outline: Path, base: Waypoint, length: float, fill: Colour, palette: Palette) -> Shapes:
    return outlined(paths.placed(outline, base.at, length, base.heading), fill, palette)


def _bell(base: Waypoint, length: float, palette: Palette) -> Shapes:
    return _part(_BELL, base, length, palette.third, palette)


def _acorn(base: Waypoint, length: float, palette: Palette) -> Shapes:
    return *_part(_NUT, base, length, palette.third, palette), *_part(_CUP, base, length, palette.ink, palette)


def _hip(base: Waypoint, length: float, palette: Palette) -> Shapes:
    crown = (
        _part(_PETAL, Waypoint(base.ahead(0.56 * length), base.heading + turn), 0.34 * length, palette.ink, palette)
        for turn in (-45, 0, 45)
    )
    return *(shape for part in crown for shape in part), *motifs.berry(base.ahead(0.3 * length), 0.31 * length, palette)


def _tulip(base: Waypoint, length: float, palette: Palette) -> Shapes:
    streaks: Path = (("M", ((0.14, 0.1),)), ("C", ((0.24, 0.22), (0.44, 0.2), (0.6, 0.21))))
    streaks += paths.mapped(streaks, lambda point: (point[0], -point[1]))
    return (
        *_part(_PETAL, Waypoint(base.ahead(0.1 * length), base.heading), 0.92 * length, palette.third, palette),
        *_part(_TULIP, base, length, palette.accent, palette),
        Shape(paths.placed(streaks, base.at, length, base.heading), Paint(palette.paper, 1.4 * LINE, "round")),
        *_part(_PETAL, base, 0.26 * length, palette.second, palette),
    )


def _grapes(base: Waypoint, length: float, palette: Palette) -> Shapes:
    shapes: Shapes = ()
    for row, count in reversed(list(enumerate((3, 4, 3, 2, 1)))):
        for place in range(count):
            along = Waypoint(base.ahead(length * (0.08 + 0.195 * row)), base.heading)
            centre = along.ahead(length * 0.225 * (place - (count - 1) / 2), 90)
            shine = paths.circle(polar(centre, 0.04 * length, base.heading + 140), 0.02 * length)
            shapes += (*motifs.berry(centre, 0.12 * length, palette), Shape(shine, Paint(palette.paper)))
    return shapes


def _ring(centre: Point, radius: float, heading: float, count: int, fill: Colour, palette: Palette) -> Shapes:
    """Separate petals, two of which part towards `heading`."""
    angles = (heading + 360 * (n + 0.5) / count for n in range(count))
    parts = (_part(_PETAL, Waypoint(polar(centre, 0.25 * radius, a), a), 0.75 * radius, fill, palette) for a in angles)
    return tuple(shape for part in parts for shape in part)


def _daisy(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    eye = outlined(paths.circle(centre, 0.32 * radius), palette.third, palette)
    return *_ring(centre, 1.06 * radius, heading, 11, palette.paper, palette), *eye


def _sunflower(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    seeds = (paths.circle(polar(centre, 0.066 * radius * math.sqrt(n + 0.5), 137.5 * n), 0.0065) for n in range(34))
    return (
        *_ring(centre, 0.96 * radius, heading + 180 / 14, 14, palette.accent, palette),
        *_ring(centre, 1.04 * radius, heading, 14, palette.third, palette),
        Shape(paths.circle(centre, 0.48 * radius), Paint(palette.ink)),
        Shape(tuple(segment for seed in seeds for segment in seed), Paint(palette.third)),
    )


def _poppy(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    stamens = (paths.circle(polar(centre, 0.44 * radius, heading + 24 * n), 0.009) for n in range(15))
    return (
        *outlined(whorl(centre, radius, heading + 36, 5, 0.72), palette.accent, palette),
        Shape(rays(centre, 0.2 * radius, 0.72 * radius, heading, 5), Paint(palette.ink, LINE)),
        Shape(rays(centre, 0.2 * radius, 0.44 * radius, heading, 15), Paint(palette.ink, LINE)),
        Shape(tuple(segment for stamen in stamens for segment in stamen), Paint(palette.third)),
        Shape(paths.circle(centre, 0.26 * radius), Paint(palette.ink)),
        Shape(rays(centre, 0.04 * radius, 0.16 * radius, heading, 7), Paint(palette.second, LINE, "round")),
    )


def _star(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    return (
        *outlined(whorl(centre, 0.9 * radius, heading + 60, 6, 0.6, pointed=True), palette.second, palette),
        *outlined(whorl(centre, 1.04 * radius, heading + 30, 6, 0.55, pointed=True), palette.paper, palette),
        Shape(rays(centre, 0.2 * radius, 0.55 * radius, heading, 6), Paint(palette.ink, LINE)),
        Shape(rays(centre, 0.3 * radius, 0.72 * radius, heading + 30, 6), Paint(palette.accent, 2 * LINE, "round")),
        *outlined(whorl(centre, 0.34 * radius, heading, 6, 0.7), palette.third, palette),
        *motifs.berry(centre, 0.12 * radius, palette),
    )


def _currant(centre: Point, radius: float, palette: Palette) -> Shapes:
    return *outlined(paths.circle(centre, radius), palette.third, palette), Shape(
        paths.circle(centre, 0.25 * radius), Paint(palette.ink)
    )


def _floret(centre: Point, radius: float, palette: Palette) -> Shapes:
    petals = outlined(whorl(centre, 1.3 * radius, 0, 5, 0.6), palette.paper, palette)
    return *petals, Shape(paths.circle(centre, 0.4 * radius), Paint(palette.accent))


def _sloe(centre: Point, radius: float, palette: Palette) -> Shapes:
    shine = Shape(paths.circle(polar(centre, 0.4 * radius, 225), 0.24 * radius), Paint(palette.paper))
    return *outlined(paths.circle(centre, radius), palette.ink, palette), shine


class Flora(NamedTuple):
    leaf: Leaf
    bud: Head
    berry: Callable[[Point, float, Palette], Shapes]
    bloom: Flower
    """The large flower at a tip."""
    blossom: Flower = motifs.blossom
    head: Head | None = None
    """What a side shoot carries instead of winding in to a blossom."""


FLORAS = (
    Flora(motifs.leaf, motifs.bud, motifs.berry, motifs.rose),
    Flora(_frond, _hip, _currant, _sunflower, _daisy),
    Flora(_oak_leaf, _acorn, _sloe, _poppy, head=_grapes),
    Flora(_heart_leaf, _bell, _floret, _star, head=_tulip),
)
