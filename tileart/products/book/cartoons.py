"""What a children's book is decorated with: our drawings, bold lettering, stars, clouds and a winding road."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.artwork import end_pictures
from tileart.artwork.end_pictures import EndPicture, Pair
from tileart.drawing.colours import BLACK, WHITE, Colour
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Points
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.illustrations import illustration
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import turn, xy
from tileart.products.kdp import FINE_LINE

NAVY = "#1b2a5c"
SUNNY = "#ffd83b"
TINTS = ("#cfe8f7", "#fbeeb0", "#d6efc7", "#f9d5dc", "#e0d8f3", "#ffe2b8", "#c9ece4")
"""The grounds of panels, by turns. In black ink, each is still a grey that prints."""
_DRAWING_LINE = 0.9
"""The width of a drawing's outline, in its own units."""
_LETTER_OUTLINE = 0.17
_LETTER_SHADOW = 0.06
"""Both are in ems."""
LETTER_REACH = _LETTER_OUTLINE / 2 + _LETTER_SHADOW
"""How far outlined lettering stands out past its letters, in ems."""
_POINTS_ON_A_CURVE = 48
_DASH_GREY = "#8a8a8a"


def tint(number: int) -> Colour:
    """The tint whose turn it is."""
    return TINTS[number % len(TINTS)]


def square_in(box: Box) -> Box:
    """The largest square in the middle of a box."""
    side = min(box.width, box.height)
    return box.with_size(side, side)


def panel(box: Box, colour: Colour, radius: float = 5) -> Shape:
    """A rectangle with round corners."""
    return Shape(paths.rectangle(box, min(radius, box.width / 2, box.height / 2)), Paint(colour))


def character(picture: EndPicture, box: Box, paper: Colour = WHITE) -> list[Item]:
    """One of the pictures for a maze's ends, as large as the box holds."""
    return end_pictures.draw(picture, square_in(box), paper)


def row_of(pictures: Sequence[EndPicture], box: Box) -> list[Item]:
    """These pictures side by side, each with an equal share of the box."""
    items: list[Item] = []
    for place, picture in enumerate(pictures):
        width = box.width / len(pictures)
        items += character(picture, Box(box.left + place * width, box.top, width, box.height))
    return items


def drawing(name: str, box: Box) -> list[Item]:
    """One of the illustrations with no maze in it, as large as the box holds."""
    parts = illustration(name)
    body = paths.polygon(*map(xy, parts.body))
    shapes = [
        *map(end_pictures.as_shape, parts.behind),
        Shape(body, Paint(parts.colour)),
        Shape(body, Paint(BLACK, _DRAWING_LINE, "round")),
        *map(end_pictures.as_shape, parts.front),
    ]
    bounds = enclosing([shape.box for shape in shapes])
    scale = min(box.width / bounds.width, box.height / bounds.height)
    at = xy(complex(*box.centre) - scale * complex(*bounds.centre))
    return [shape.place(at, scale) for shape in shapes]


def outlined(items: Sequence[Item], outline: Colour) -> list[Item]:
    """The lines of text among these items, each with a thick outline and a shadow."""
    texts = Inventory(items).texts
    behind: list[Item] = []
    for text in texts:
        stroke = replace(text.outline(), paint=Paint(outline, _LETTER_OUTLINE * text.size, "round"))
        behind += [stroke.place((0, _LETTER_SHADOW * text.size)), stroke]
    return [*behind, *texts]


def burst(centre: Point, radius: float, points: int, depth: float) -> Path:
    """A star with so many points, one of them upwards. The notches go in by `depth`, a share of the radius."""
    radii = (radius, (1 - depth) * radius) * points
    corners = (complex(*centre) - 1j * reach * turn(180 / points * number) for number, reach in enumerate(radii))
    return paths.polygon(*map(xy, corners))


def star(centre: Point, radius: float, colour: Colour = SUNNY, outline: Colour = BLACK) -> list[Item]:
    """A plump star with an outline."""
    path = burst(centre, 0.94 * radius, 5, 0.48)
    return [Shape(path, Paint(colour)), Shape(path, Paint(outline, max(0.07 * radius, FINE_LINE), "round"))]


def cloud(centre: Point, width: float, colour: Colour = WHITE) -> list[Item]:
    """A cloud with a flat foot."""
    puffs = (
        paths.rectangle(Box(-0.5, -0.04, 1, 0.26), 0.13),
        paths.circle((-0.17, -0.03), 0.18),
        paths.circle((0.1, -0.06), 0.24),
    )
    return [Shape(puff, Paint(colour)).place(centre, width) for puff in puffs]


def road(pair: Pair, box: Box, paper: Colour, bends: int = 0) -> list[Item]:
    """A road from a picture at the box's top left to one at its bottom right, with a dashed line to trace.

    It turns back on itself at an even number of `bends`. With none, it is a gentle wave from left to right.
    """
    side = min(0.3 * box.width, (0.33 if bends else 1) * box.height)
    width = min(0.26 * side, 0.3 * (box.height - side) / bends) if bends else 0.22 * side
    start = Box(box.left, box.top, side, side)
    finish = Box(box.right - side, box.bottom - side, side, side)
    if not bends:
        start, finish = (replace(end, top=box.centre[1] - side / 2) for end in (start, finish))
    first = complex(start.right + width, start.centre[1])
    last = complex(finish.left - width, finish.centre[1])
    line = _switchbacks(first, last, box.inset(width), side / 2 + width, bends) if bends else _wave(first, last)
    path = paths.polyline(*map(xy, line))
    edge = max(0.07 * width, FINE_LINE)
    return [
        Shape(path, Paint(BLACK, width + 2 * edge, "round")),
        Shape(path, Paint(WHITE, width, "round")),
        Shape(_dashes(line, 0.4 * width), Paint(_DASH_GREY, edge, "round")),
        *character(pair[0], start, paper),
        *character(pair[1], finish, paper),
    ]


def _wave(first: complex, last: complex) -> Points:
    along = np.linspace(0, 1, _POINTS_ON_A_CURVE)
    return np.asarray(first + (last - first) * (along - 0.12j * np.sin(2 * np.pi * along)))


def _switchbacks(first: complex, last: complex, room: Box, clearance: float, bends: int) -> Points:
    """Level stretches joined by half circles. A bend that is within `clearance` of an end's level keeps off it."""
    radius = (last.imag - first.imag) / bends / 2
    half_circle = radius * np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, _POINTS_ON_A_CURVE))
    points = [first]
    for bend in range(bends):
        level = first.imag + (2 * bend + 1) * radius
        if bend % 2:
            left = first.real if level - radius - first.imag < clearance else room.left
            points += [*(complex(left + radius, level) - half_circle.conj())]
        else:
            right = last.real if last.imag - level - radius < clearance else room.right
            points += [*(complex(right - radius, level) + half_circle)]
    return np.array([*points, last])


def _dashes(line: Points, length: float) -> Path:
    """Dashes of this length along a line, with gaps as long."""
    distances = np.append(0, np.abs(np.diff(line)).cumsum())
    stops = np.interp(np.arange(0, distances[-1], length), distances, line)
    return sum((paths.polyline(xy(start), xy(end)) for start, end in zip(stops[::2], stops[1::2], strict=False)), ())
