"""The leaves, buds, berries and flowers of the vine's four variants.

This file is artwork. Its numbers are headings in degrees, and sizes as shares of a part's own length or radius. Each
function lists its shapes from the lowest up. `motifs.py` has what they are made of, and says what a pattern is.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import CLOSE, Path, Point
from tileart.styles.curves import Curve, Waypoint, backwards, polar, trace
from tileart.styles.palettes import Palette
from tileart.styles.vine.motifs import (
    LINE,
    Midrib,
    Shapes,
    disc,
    dot,
    fine_lines,
    first_visible,
    mirror_image,
    one_path,
    place_part,
    rays,
    symmetric_pattern,
    whorl,
    with_outline,
)

Leaf = Callable[[Midrib, Palette], Shapes]
Berry = Callable[[Point, float, Palette], Shapes]
"""From its centre and its radius."""
Flower = Callable[[Point, float, float, Palette], Shapes]
"""Seen from above: from its centre, its radius, and the bearing of its stalk, towards which two petals part."""
Head = Callable[[Waypoint, float, Palette], Shapes]
"""Seen from the side: from the end of its stalk, and its length."""

_GOLDEN_ANGLE = 137.5

# Patterns

_PETAL = symmetric_pattern(((0.1, 0.12), (0.3, 0.22), (0.52, 0.22)), ((0.74, 0.22), (0.88, 0.1), (1, 0)))
_HEART = symmetric_pattern(((-0.06, 0.14), (0.04, 0.235), (0.24, 0.235)), ((0.56, 0.235), (0.68, 0.07), (1, 0)))
_OAK = symmetric_pattern(
    ((0.06, 0.06), (0.14, 0.17), (0.24, 0.17)),
    ((0.3, 0.17), (0.28, 0.08), (0.31, 0.09)),
    ((0.35, 0.12), (0.4, 0.26), (0.51, 0.25)),
    ((0.59, 0.24), (0.52, 0.1), (0.56, 0.1)),
    ((0.6, 0.11), (0.67, 0.21), (0.75, 0.19)),
    ((0.82, 0.17), (0.76, 0.09), (0.79, 0.08)),
    ((0.86, 0.1), (0.98, 0.09), (0.98, 0)),
)
_BELL = symmetric_pattern(
    ((0, 0.2), (0.16, 0.27), (0.36, 0.27)),
    ((0.54, 0.27), (0.66, 0.27), (0.78, 0.44)),
    ((0.82, 0.32), (0.8, 0.22), (0.72, 0.14)),
    ((0.8, 0.12), (0.86, 0.06), (0.9, 0)),
)
_NUT = symmetric_pattern(((0, 0.2), (0.2, 0.27), (0.45, 0.27)), ((0.75, 0.27), (0.86, 0.12), (0.92, 0)))
_CUP = symmetric_pattern(((0, 0.22), (0.14, 0.35), (0.38, 0.33)), ((0.42, 0.2), (0.42, 0.1), (0.42, 0)))
_TULIP = symmetric_pattern(
    ((0, 0.22), (0.16, 0.33), (0.36, 0.33)),
    ((0.58, 0.33), (0.7, 0.26), (0.88, 0.42)),
    ((0.84, 0.1), (0.52, 0.06), (0.3, 0)),
)
_BUD = symmetric_pattern(((0.04, 0.18), (0.22, 0.3), (0.45, 0.3)), ((0.74, 0.3), (0.84, 0.1), (1, 0)))
_SEPALS = symmetric_pattern(
    ((-0.02, 0.18), (0.1, 0.29), (0.26, 0.32)),
    ((0.38, 0.345), (0.47, 0.36), (0.54, 0.46)),
    ((0.56, 0.22), (0.38, 0.14), (0.24, 0)),
)
_TULIP_STREAK: Path = (("M", ((0.14, 0.1),)), ("C", ((0.24, 0.22), (0.44, 0.2), (0.6, 0.21))))
_MAIN_VEIN: Path = (("M", ((0, 0),)), ("C", ((0.28, 0), (0.56, 0), (0.84, 0))))
"""It is straight, but a cubic, so that it can be bent."""

# Leaves

_LeafLine = tuple[tuple[float, float, float], ...]
"""Waypoints, each as its distance along the midrib, its distance out from it, and its angle to it."""
_SPINE: _LeafLine = (0, 0, 0), (1, 0, 0)
_MARGIN: _LeafLine = (0, 0, 55), (0.37, 0.215, 0), (1, 0, -12)
_SIDE_VEINS: tuple[_LeafLine, ...] = (
    ((0.12, 0, 25), (0.29, 0.15, 48)),
    ((0.29, 0, 22), (0.46, 0.135, 48)),
    ((0.47, 0, 20), (0.61, 0.09, 44)),
)


def _leaf_curve(midrib: Midrib, line: _LeafLine, side: float) -> Curve:
    """A line on one half of a leaf: the right if `side` is 1, and the left if it is -1."""
    return tuple(midrib.beside(along, side * out).turn(side * angle) for along, out, angle in line)


def _two_tone_leaf(midrib: Midrib, palette: Palette) -> Shapes:
    """A leaf that is dark on the inside of its curl, and light with veins on the outside."""
    inside = math.copysign(1, midrib.curl)
    dark_margin = trace(_leaf_curve(midrib, _MARGIN, inside))
    # These two lead back from the tip, and so need no opening move.
    light_margin = trace(backwards(_leaf_curve(midrib, _MARGIN, -inside)))[1:]
    spine = trace(backwards(_leaf_curve(midrib, _SPINE, inside)))[1:]
    veins = one_path(trace(_leaf_curve(midrib, vein, -inside)) for vein in _SIDE_VEINS)
    return (
        *with_outline((*dark_margin, *light_margin, CLOSE), palette.second, palette),
        Shape((*dark_margin, *spine, CLOSE), Paint(palette.ink)),
        fine_lines(veins, palette.ink),
    )


def _veins(pairs: Iterable[tuple[float, Point]]) -> Path:
    """The pattern of a main vein and pairs of side veins. A pair has a place on the main one, and its right tip."""
    veins = _MAIN_VEIN
    for start, tip in pairs:
        right_vein = paths.polyline((start, 0), tip)
        veins += right_vein + mirror_image(right_vein)
    return veins


def _oak_leaf(midrib: Midrib, palette: Palette) -> Shapes:
    veins = _veins([(0.1, (0.21, 0.1)), (0.32, (0.47, 0.17)), (0.58, (0.71, 0.12))])
    blade = with_outline(midrib.bend(_OAK), palette.second, palette)
    return *blade, fine_lines(midrib.bend(veins), palette.ink)


def _heart_leaf(midrib: Midrib, palette: Palette) -> Shapes:
    veins = _veins([(0.06, (0.19, 0.15)), (0.24, (0.38, 0.13)), (0.43, (0.54, 0.08))])
    blade = with_outline(midrib.bend(_HEART), palette.ink, palette)
    return *blade, fine_lines(midrib.bend(veins), palette.second)


def young_leaf(midrib: Midrib, palette: Palette) -> Shapes:
    """A plain leaf, for any variant. The lobes and veins of the others would clog at its size."""
    return with_outline(midrib.bend(_PETAL), palette.second, palette)


def _frond(midrib: Midrib, palette: Palette) -> Shapes:
    """A rib with three pairs of leaflets, and one more at its tip."""
    leaflets: Path = ()
    for along, size in (0.04, 0.34), (0.26, 0.33), (0.48, 0.29):
        for degrees in -48, 48:
            leaflets += paths.place(_PETAL, (along, 0), size, degrees)
    leaflets += paths.place(_PETAL, (0.66, 0), 0.33)
    rib = fine_lines(midrib.bend(_MAIN_VEIN), palette.ink, weight=1.3)
    return rib, *with_outline(midrib.bend(leaflets), palette.second, palette)


# Berries


def _red_berry(centre: Point, radius: float, palette: Palette) -> Shapes:
    return disc(centre, radius, palette.accent, palette)


def _currant(centre: Point, radius: float, palette: Palette) -> Shapes:
    eye = dot(centre, 0.25 * radius, palette.ink)
    return *disc(centre, radius, palette.third, palette), eye


def _sloe(centre: Point, radius: float, palette: Palette) -> Shapes:
    shine = dot(polar(centre, 0.4 * radius, 225), 0.24 * radius, palette.paper)
    return *disc(centre, radius, palette.ink, palette), shine


def _forget_me_not(centre: Point, radius: float, palette: Palette) -> Shapes:
    petals = whorl(centre, 1.3 * radius, 0, petals=5, notch=0.6)
    eye = dot(centre, 0.4 * radius, palette.accent)
    return *with_outline(petals, palette.paper, palette), eye


# Buds and heads


def _rosebud(base: Waypoint, length: float, palette: Palette) -> Shapes:
    fold = paths.polyline(base.ahead(0.48 * length), base.ahead(0.72 * length))
    return (
        *place_part(_BUD, base, length, palette.accent, palette),
        fine_lines(fold, palette.paper),
        *place_part(_SEPALS, base, length, palette.second, palette),
    )


def _bell(base: Waypoint, length: float, palette: Palette) -> Shapes:
    return place_part(_BELL, base, length, palette.third, palette)


def _acorn(base: Waypoint, length: float, palette: Palette) -> Shapes:
    nut = place_part(_NUT, base, length, palette.third, palette)
    cup = place_part(_CUP, base, length, palette.ink, palette)
    return nut + cup


def _rose_hip(base: Waypoint, length: float, palette: Palette) -> Shapes:
    crown: Shapes = ()
    for degrees in -45, 0, 45:
        crown += place_part(_PETAL, base.shift(0.56 * length).turn(degrees), 0.34 * length, palette.ink, palette)
    return crown + _red_berry(base.ahead(0.3 * length), 0.31 * length, palette)


def _tulip(base: Waypoint, length: float, palette: Palette) -> Shapes:
    streaks = paths.place(_TULIP_STREAK + mirror_image(_TULIP_STREAK), base.at, length, base.heading)
    return (
        *place_part(_PETAL, base.shift(0.1 * length), 0.92 * length, palette.third, palette),
        *place_part(_TULIP, base, length, palette.accent, palette),
        fine_lines(streaks, palette.paper, weight=1.4),
        *place_part(_PETAL, base, 0.26 * length, palette.second, palette),
    )


def _grapes(base: Waypoint, length: float, palette: Palette) -> Shapes:
    """A bunch in five rows. Those nearer to the stalk lie on top."""
    grapes_in_row = 3, 4, 3, 2, 1
    # Shade between the grapes, or pinholes of paper would show.
    shade = paths.polygon((0.08, -0.225), (0.275, -0.34), (0.86, 0), (0.275, 0.34), (0.08, 0.225))
    bunch: Shapes = (Shape(paths.place(shade, base.at, length, base.heading), Paint(palette.ink)),)
    for row in reversed(range(len(grapes_in_row))):
        middle = base.shift(length * (0.08 + 0.195 * row))
        for number in range(grapes_in_row[row]):
            grapes_from_middle = number - (grapes_in_row[row] - 1) / 2
            centre = middle.ahead(length * 0.225 * grapes_from_middle, 90)
            shine = dot(polar(centre, 0.04 * length, base.heading + 140), 0.02 * length, palette.paper)
            bunch += (*_red_berry(centre, 0.12 * length, palette), shine)
    return bunch


# Flowers


def wild_rose(centre: Point, radius: float, heading: float, palette: Palette, petals: int = 5) -> Shapes:
    """A flower with one ring of round petals."""
    notch = 1 - 2 / petals
    first_petal = heading + 180 / petals
    partings = rays(centre, 0.2 * radius, notch * radius, heading, petals)
    streaks = rays(centre, 0.48 * radius, 0.64 * radius, first_petal, petals)
    return (
        *with_outline(whorl(centre, radius, first_petal, petals, notch), palette.third, palette),
        Shape(partings, Paint(palette.ink, LINE)),
        fine_lines(streaks, palette.accent),
        *disc(centre, 0.27 * radius, palette.accent, palette),
    )


def _double_rose(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    """A ring of pointed petals, and a ring of round ones within it."""
    petals = 8
    first_petal = heading + 180 / petals
    outer_petals = whorl(centre, radius, first_petal, petals, notch=0.68, pointed=True)
    outer_partings = rays(centre, 0.5 * radius, 0.68 * radius, heading, petals)
    streaks = rays(centre, 0.62 * radius, 0.77 * radius, first_petal, petals)
    inner_petals = whorl(centre, 0.56 * radius, heading, petals, notch=0.74)
    inner_partings = rays(centre, 0.2 * radius, 0.42 * radius, first_petal, petals)
    return (
        *with_outline(outer_petals, palette.accent, palette),
        Shape(outer_partings, Paint(first_visible(palette.accent, palette.ink, palette.paper), LINE)),
        fine_lines(streaks, palette.paper, weight=1.4),
        *with_outline(inner_petals, palette.paper, palette),
        Shape(inner_partings, Paint(palette.ink, LINE)),
        *disc(centre, 0.25 * radius, palette.third, palette),
        dot(centre, 0.1 * radius, palette.ink),
    )


def _separate_petals(
    centre: Point, radius: float, heading: float, count: int, fill: Colour, palette: Palette
) -> Shapes:
    """A ring of narrow petals, two of which part towards `heading`."""
    petals: Shapes = ()
    for number in range(count):
        outwards = Waypoint(centre, heading + 360 * (number + 0.5) / count)
        petals += place_part(_PETAL, outwards.shift(0.25 * radius), 0.75 * radius, fill, palette)
    return petals


def _daisy(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    petals = _separate_petals(centre, 1.06 * radius, heading, 11, palette.paper, palette)
    return petals + disc(centre, 0.32 * radius, palette.third, palette)


def _sunflower(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    petals = 14
    seeds: Path = ()
    for number in range(34):  # on Vogel's spiral, as in a real sunflower
        distance = 0.066 * radius * math.sqrt(number + 0.5)
        seeds += paths.circle(polar(centre, distance, _GOLDEN_ANGLE * number), 0.0065)
    return (
        *_separate_petals(centre, 0.96 * radius, heading + 180 / petals, petals, palette.accent, palette),
        *_separate_petals(centre, 1.04 * radius, heading, petals, palette.third, palette),
        dot(centre, 0.48 * radius, palette.ink),
        Shape(seeds, Paint(palette.third)),
    )


def _poppy(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    petals, stamens = 5, 15
    corolla = whorl(centre, radius, heading + 180 / petals, petals, notch=0.72)
    partings = rays(centre, 0.2 * radius, 0.72 * radius, heading, petals)
    filaments = rays(centre, 0.2 * radius, 0.44 * radius, heading, stamens)
    tips = (polar(centre, 0.44 * radius, heading + 360 * number / stamens) for number in range(stamens))
    anthers = one_path(paths.circle(tip, 0.009) for tip in tips)
    crown = rays(centre, 0.04 * radius, 0.16 * radius, heading, 7)
    return (
        *with_outline(corolla, palette.accent, palette),
        Shape(partings, Paint(palette.ink, LINE)),
        Shape(filaments, Paint(palette.ink, LINE)),
        Shape(anthers, Paint(palette.third)),
        dot(centre, 0.26 * radius, palette.ink),
        fine_lines(crown, palette.second),
    )


def _star_flower(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    petals = 6
    sepals = whorl(centre, 0.9 * radius, heading + 60, petals, notch=0.6, pointed=True)
    corolla = whorl(centre, 1.04 * radius, heading + 30, petals, notch=0.55, pointed=True)
    partings = rays(centre, 0.2 * radius, 0.58 * radius, heading, petals)
    streaks = rays(centre, 0.3 * radius, 0.72 * radius, heading + 30, petals)
    cup = whorl(centre, 0.34 * radius, heading, petals, notch=0.7)
    return (
        *with_outline(sepals, palette.second, palette),
        *with_outline(corolla, palette.paper, palette),
        Shape(partings, Paint(palette.ink, LINE)),
        fine_lines(streaks, palette.accent, weight=2),
        *with_outline(cup, palette.third, palette),
        *disc(centre, 0.12 * radius, palette.accent, palette),
    )


class Flora(NamedTuple):
    """How each part of the plant is drawn in one variant."""

    leaf: Leaf
    bud: Head
    berry: Berry
    bloom: Flower
    """The large flower in which a stem ends."""
    blossom: Flower = wild_rose
    """The small flower on a side shoot."""
    head: Head | None = None
    """What a side shoot carries instead of winding in to a blossom."""
    head_hangs: bool = False
    """Whether the head must point downwards, in a plant that has an up and a down."""


FLORAS = (
    Flora(_two_tone_leaf, _rosebud, _red_berry, _double_rose),
    Flora(_frond, _rose_hip, _currant, _sunflower, blossom=_daisy),
    Flora(_oak_leaf, _acorn, _sloe, _poppy, head=_grapes, head_hangs=True),
    Flora(_heart_leaf, _bell, _forget_me_not, _star_flower, head=_tulip),
)
