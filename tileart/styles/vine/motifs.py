"""The shapes from which leaves and flowers are put together. `flora.py` has the leaves and flowers themselves.

A *pattern* is an outline that starts at the origin and is about 1 long, along the x axis. It is put in a tile by
`place_part`, or bent on to a leaf's `Midrib`. Every fill has an outline of ink, which keeps it visible even when its
colour is the paper's.
"""

import math
from collections.abc import Iterable

from tileart.drawing.colours import Colour, contrast
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import CLOSE, Path, Point, Segment
from tileart.styles.curves import Waypoint, bearing, polar, trace
from tileart.styles.palettes import Palette

Shapes = tuple[Shape, ...]
Cubic = tuple[Point, Point, Point]
"""A Bézier curve's two handles and its end."""

LINE = 0.007
"""The width of outlines and veins."""
_LEAST_CONTRAST = 1.5
_PETAL_FLARE = 6
"""The degrees by which a petal's edge leans in from a radius where it leaves its neighbour."""
_NOTCH_HANDLE, _TIP_HANDLE = 0.26, 0.17
"""The Bézier handles that give a pointed petal its S-shaped edges, as shares of the flower's radius."""


# Paint


def with_outline(path: Path, fill: Colour, palette: Palette) -> Shapes:
    """A fill, and a line of ink round it."""
    return Shape(path, Paint(fill)), Shape(path, Paint(palette.ink, LINE))


def fine_lines(path: Path, colour: Colour, weight: float = 1) -> Shape:
    """Lines with round ends, `weight` times as wide as an outline."""
    return Shape(path, Paint(colour, weight * LINE, "round"))


def first_visible(ground: Colour, *choices: Colour) -> Colour:
    """The first choice that can be seen on the ground, or else the last."""
    return next((colour for colour in choices if contrast(colour, ground) >= _LEAST_CONTRAST), choices[-1])


# Patterns


def one_path(parts: Iterable[Path]) -> Path:
    """Separate lines or outlines as one path."""
    return tuple(segment for part in parts for segment in part)


def mirror_image(path: Path) -> Path:
    """A path reflected in the x axis."""
    return paths.map_points(path, lambda point: (point[0], -point[1]))


def symmetric_pattern(*half: Cubic) -> Path:
    """A pattern that is symmetric about the x axis, from the curves of one half."""
    way_out: list[Segment] = []
    way_back: list[Segment] = []
    start: Point = (0, 0)
    for first_handle, second_handle, end in half:
        way_out.append(("C", (first_handle, second_handle, end)))
        way_back.insert(0, ("C", (second_handle, first_handle, start)))
        start = end
    return (("M", ((0, 0),)), *way_out, *mirror_image(tuple(way_back)), CLOSE)


def place_part(pattern: Path, base: Waypoint, length: float, fill: Colour, palette: Palette) -> Shapes:
    """A pattern that grows from `base` to this length, filled and outlined."""
    return with_outline(paths.place(pattern, base.at, length, base.heading), fill, palette)


class Midrib:
    """The arc from a leaf's base to its tip, which turns clockwise through `curl` degrees. `curl` must not be 0."""

    def __init__(self, base: Point, tip: Point, curl: float) -> None:
        self.curl = curl
        self.radius = math.dist(base, tip) / (2 * math.sin(math.radians(curl / 2)))
        self.length = self.radius * math.radians(curl)
        self.first_heading = bearing(base, tip) - curl / 2
        self.centre = polar(base, self.radius, self.first_heading + 90)

    def beside(self, along: float, across: float) -> Waypoint:
        """The waypoint so far along the midrib and to its right, in shares of its length. It heads the same way."""
        heading = self.first_heading + self.curl * along
        return Waypoint(polar(self.centre, self.radius - across * self.length, heading - 90), heading)

    def bend(self, pattern: Path) -> Path:
        """A pattern whose x axis is laid along the midrib."""
        return paths.map_points(pattern, lambda point: self.beside(*point).at)


# Round things


def disc(centre: Point, radius: float, fill: Colour, palette: Palette) -> Shapes:
    """A circle, filled and outlined."""
    return with_outline(paths.circle(centre, radius), fill, palette)


def dot(centre: Point, radius: float, fill: Colour) -> Shape:
    """A filled circle with no outline."""
    return Shape(paths.circle(centre, radius), Paint(fill))


def rays(centre: Point, inner: float, outer: float, heading: float, count: int) -> Path:
    """So many lines between two radii, evenly spaced round a centre. The first is on `heading`."""
    angles = (heading + 360 * number / count for number in range(count))
    return one_path(paths.polyline(polar(centre, inner, angle), polar(centre, outer, angle)) for angle in angles)


def whorl(centre: Point, radius: float, heading: float, petals: int, notch: float, pointed: bool = False) -> Path:
    """A ring of petals as one outline. The first is on `heading`, and they part at `notch`, a share of the radius."""
    half_petal = 180 / petals
    outline = paths.polyline(polar(centre, radius * notch, heading - half_petal))
    for number in range(petals):
        axis = heading + 2 * half_petal * number
        before = axis - half_petal
        after = axis + half_petal
        start = Waypoint(polar(centre, radius * notch, before), before + _PETAL_FLARE)
        tip = Waypoint(polar(centre, radius, axis), axis + 90)
        end = Waypoint(polar(centre, radius * notch, after), after + 180 - _PETAL_FLARE)
        if pointed:
            way_out = start.ahead(_NOTCH_HANDLE * radius), tip.ahead(_TIP_HANDLE * radius, 135), tip.at
            way_back = tip.ahead(_TIP_HANDLE * radius, 45), end.ahead(-_NOTCH_HANDLE * radius), end.at
            outline += ("C", way_out), ("C", way_back)
        else:
            outline += trace((start, tip, end))[1:]  # without its opening move
    return (*outline, CLOSE)
