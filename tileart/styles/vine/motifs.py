"""Leaves, buds, berries and flowers. Ink outlines keep them visible when a fill is the paper's colour."""

import math
from collections.abc import Sequence

from tileart.drawing.colours import Colour, contrast
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import CLOSE, Path, Point
from tileart.styles.curves import Waypoint, backwards, bearing, polar, trace
from tileart.styles.palettes import Palette

Shapes = tuple[Shape, ...]

LINE = 0.007
"""The width of outlines and veins."""

# Along the midrib, out from it, and the angle to it, for a leaf of length 1.
_LEAF_MARGIN = (0, 0, 55), (0.37, 0.215, 0), (1, 0, -12)
_LEAF_VEINS = (
    ((0.12, 0, 25), (0.29, 0.15, 48)),
    ((0.29, 0, 22), (0.46, 0.135, 48)),
    ((0.47, 0, 20), (0.61, 0.09, 44)),
)


def outlined(path: Path, fill: Colour, palette: Palette) -> Shapes:
    return Shape(path, Paint(fill)), Shape(path, Paint(palette.ink, LINE))


def standing_out(ground: Colour, *choices: Colour) -> Colour:
    """The first choice that can be seen on the ground, or else the last."""
    return next((colour for colour in choices if contrast(colour, ground) >= 1.5), choices[-1])


def leaf(base: Point, tip: Point, curl: float, palette: Palette) -> Shapes:
    """A leaf with a dark half and a light one. Its midrib turns through `curl` degrees, which must not be 0."""
    radius = math.dist(base, tip) / (2 * math.sin(math.radians(curl / 2)))
    length = radius * math.radians(curl)
    first_heading = bearing(base, tip) - curl / 2
    pivot = polar(base, radius, first_heading + 90)

    def bent(marks: Sequence[tuple[float, float, float]], side: float) -> tuple[Waypoint, ...]:
        return tuple(
            Waypoint(
                polar(pivot, radius - side * out * length, first_heading + curl * along - 90),
                first_heading + curl * along + side * angle,
            )
            for along, out, angle in marks
        )

    inside = math.copysign(1, curl)
    midrib = trace(backwards(bent(((0, 0, 0), (1, 0, 0)), inside)))
    dark_margin, light_margin = trace(bent(_LEAF_MARGIN, inside)), trace(backwards(bent(_LEAF_MARGIN, -inside)))
    veins = tuple(segment for vein in _LEAF_VEINS for segment in trace(bent(vein, -inside)))
    return (
        *outlined((*dark_margin, *light_margin[1:], CLOSE), palette.second, palette),
        Shape((*dark_margin, *midrib[1:], CLOSE), Paint(palette.ink)),
        Shape(veins, Paint(palette.ink, LINE, "round")),
    )


def mirrored(*half: tuple[Point, Point, Point]) -> Path:
    """A shape from the origin that is symmetric about the x axis, given as the cubics of one half."""
    starts = [(0.0, 0.0), *(end for _, _, end in half)]
    back = tuple(("C", (second, first, start)) for start, (first, second, _) in zip(starts, half, strict=False))
    other_half = paths.mapped(back[::-1], lambda point: (point[0], -point[1]))
    return (("M", ((0, 0),)), *(("C", cubic) for cubic in half), *other_half, CLOSE)


_BUD = mirrored(((0.04, 0.18), (0.22, 0.3), (0.45, 0.3)), ((0.74, 0.3), (0.84, 0.1), (1, 0)))
_SEPALS = mirrored(
    ((-0.02, 0.18), (0.1, 0.29), (0.26, 0.32)),
    ((0.38, 0.345), (0.47, 0.36), (0.54, 0.46)),
    ((0.56, 0.22), (0.38, 0.14), (0.24, 0)),
)


def bud(base: Waypoint, length: float, palette: Palette) -> Shapes:
    petals, sepals = (paths.placed(path, base.at, length, base.heading) for path in (_BUD, _SEPALS))
    fold = paths.polyline(base.ahead(0.48 * length), base.ahead(0.72 * length))
    return (
        *outlined(petals, palette.accent, palette),
        Shape(fold, Paint(palette.paper, LINE, "round")),
        *outlined(sepals, palette.second, palette),
    )


def berry(centre: Point, radius: float, palette: Palette) -> Shapes:
    return outlined(paths.circle(centre, radius), palette.accent, palette)


def whorl(centre: Point, radius: float, heading: float, petals: int, notch: float, pointed: bool = False) -> Path:
    """A ring of petals as one outline. They part at `notch`, a share of the radius."""
    half = 180 / petals
    path: Path = (("M", (polar(centre, radius * notch, heading - half),)),)
    for petal in range(petals):
        axis = heading + 2 * half * petal
        start = Waypoint(polar(centre, radius * notch, axis - half), axis - half + 6)
        end = Waypoint(polar(centre, radius * notch, axis + half), axis + half + 174)
        tip = Waypoint(polar(centre, radius, axis), axis + 90)
        if pointed:
            # Handles that draw each side out to an ogee.
            path += (
                ("C", (start.ahead(0.26 * radius), tip.ahead(0.17 * radius, 135), tip.at)),
                ("C", (tip.ahead(0.17 * radius, 45), end.ahead(-0.26 * radius), end.at)),
            )
        else:
            path += trace((start, tip, end))[1:]
    return (*path, CLOSE)


def rays(centre: Point, inner: float, outer: float, heading: float, count: int) -> Path:
    angles = [heading + 360 * n / count for n in range(count)]
    lines = (paths.polyline(polar(centre, inner, angle), polar(centre, outer, angle)) for angle in angles)
    return tuple(segment for line in lines for segment in line)


def blossom(centre: Point, radius: float, heading: float, palette: Palette, petals: int = 5) -> Shapes:
    """A single flower. Two of its petals part towards `heading`, to let a stalk in."""
    notch, first_petal = 1 - 2 / petals, heading + 180 / petals
    return (
        *outlined(whorl(centre, radius, first_petal, petals, notch), palette.third, palette),
        Shape(rays(centre, 0.2 * radius, notch * radius, heading, petals), Paint(palette.ink, LINE)),
        Shape(rays(centre, 0.48 * radius, 0.64 * radius, first_petal, petals), Paint(palette.accent, LINE, "round")),
        *berry(centre, 0.27 * radius, palette),
    )


def rose(centre: Point, radius: float, heading: float, palette: Palette) -> Shapes:
    """A large double flower. Two of its outer petals part towards `heading`."""
    parting, first_petal = standing_out(palette.accent, palette.ink, palette.paper), heading + 22.5
    return (
        *outlined(whorl(centre, radius, first_petal, 8, 0.68, pointed=True), palette.accent, palette),
        Shape(rays(centre, 0.5 * radius, 0.68 * radius, heading, 8), Paint(parting, LINE)),
        Shape(rays(centre, 0.62 * radius, 0.77 * radius, first_petal, 8), Paint(palette.paper, 1.4 * LINE, "round")),
        *outlined(whorl(centre, 0.56 * radius, heading, 8, 0.74), palette.paper, palette),
        Shape(rays(centre, 0.2 * radius, 0.42 * radius, first_petal, 8), Paint(palette.ink, LINE)),
        *outlined(paths.circle(centre, 0.25 * radius), palette.third, palette),
        Shape(paths.circle(centre, 0.1 * radius), Paint(palette.ink)),
    )
