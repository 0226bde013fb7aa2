"""A tuck box of card, as one flat piece to cut and fold.

       tuck
       top     dust            dust
glue   back    left    front   right
       bottom  dust            dust
       tuck
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tileart.drawing.colours import WHITE, Colour
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.shapes import turn, xy
from tileart.parts.boxes import TITLE_REMEDY, BoxDesign
from tileart.parts.cards import fit_picture
from tileart.parts.faces import PlainFace
from tileart.parts.marks import Decoration, fit_title, last_baseline
from tileart.parts.outlines import FreeOutline
from tileart.parts.part import Part
from tileart.typeset.lines import under

BLEED = 2.0
"""How far the box's colour should run on past its edge."""
_PLAY = 1.5
_SHALLOWEST = 8.0
_WIDEST_FLAP = 12.0
_SLIT = 0.4
"""How much narrower a flap's root is on each side than the panel that it hangs from."""
_LARGEST_THUMB_NOTCH = 7.0


@dataclass(frozen=True)
class Net:
    """The panels and flaps of the flat box."""

    glue: Box
    back: Box
    left: Box
    front: Box
    right: Box
    top: Box
    bottom: Box
    upper_flaps: tuple[Box, ...]
    """The top's tuck, and the dust flaps on the two sides."""
    lower_flaps: tuple[Box, ...]


def tuck_box(design: BoxDesign) -> list[Part]:
    """The flat box, printed with its title and some of its contents."""
    space = design.space
    net = net_of(space.width + _PLAY, space.length + _PLAY, max(space.height + _PLAY, _SHALLOWEST))
    ground = design.palette.darker
    # Glue holds better on bare card.
    bare_patch = Shape(paths.rectangle(net.glue.inset(-BLEED - 0.1).less(right=BLEED + 1.5)), Paint(WHITE))
    printing = Decoration((bare_patch, *_printing(design, net, design.palette.strongest_on(ground))))
    outline = FreeOutline.from_millimetres(_edge(net))
    return [Part("box", outline, PlainFace(ground), marks=(printing,), folds=_folds(net))]


def net_of(width: float, height: float, depth: float) -> Net:
    """The net of a box of this size."""
    glue = min(_WIDEST_FLAP, depth - 1)
    tuck = min(_WIDEST_FLAP, 0.4 * height)
    dust = min(0.45 * width, depth + tuck - 2)
    back = Box(glue, tuck + depth, width, height)
    left = Box(back.right, back.top, depth, height)
    front = Box(left.right, back.top, width, height)
    right = Box(front.right, back.top, depth, height)
    top = Box(glue, tuck, width, depth)
    bottom = Box(glue, back.bottom, width, depth)
    hinges = (top, tuck), (left, dust), (right, dust)
    upper_flaps = tuple(Box(panel.left, panel.top - length, panel.width, length) for panel, length in hinges)
    hinges = (bottom, tuck), (left, dust), (right, dust)
    lower_flaps = tuple(Box(panel.left, panel.bottom, panel.width, length) for panel, length in hinges)
    return Net(Box(0, back.top, glue, height), back, left, front, right, top, bottom, upper_flaps, lower_flaps)


def _edge(net: Net) -> Path:
    """The outline of the net. Flaps taper so that they slide in, and the front has a notch for a thumb."""
    import shapely

    from tileart.drawing.areas import area_of_box, as_path

    def taper(flap: Box) -> float:
        return min(flap.width, flap.height) / 4

    def trapezium(flap: Box, root: float, tip: float) -> shapely.Polygon:
        at_root = (flap.left + _SLIT, root), (flap.right - _SLIT, root)
        at_tip = (flap.right - taper(flap), tip), (flap.left + taper(flap), tip)
        return shapely.Polygon([*at_root, *at_tip])

    glue = net.glue
    glue_root = (glue.right, glue.top), (glue.right, glue.bottom)
    glue_tip = (glue.left, glue.bottom - taper(glue)), (glue.left, glue.top + taper(glue))
    areas = [shapely.Polygon([*glue_root, *glue_tip])]
    areas += [area_of_box(panel) for panel in (net.back, net.left, net.front, net.right, net.top, net.bottom)]
    areas += [trapezium(flap, root=flap.bottom, tip=flap.top) for flap in net.upper_flaps]
    areas += [trapezium(flap, root=flap.top, tip=flap.bottom) for flap in net.lower_flaps]
    # Growing each by a hair closes the cracks that rounding leaves between them.
    whole = shapely.union_all(shapely.buffer(areas, 1e-4, join_style="mitre"))
    front = net.front
    notch = shapely.Point(front.centre[0], front.top).buffer(min(_LARGEST_THUMB_NOTCH, front.width / 6))
    return as_path(whole.difference(notch).simplify(1e-3))


def _folds(net: Net) -> Path:
    lines: Path = ()
    for panel in (net.back, net.left, net.front, net.right):
        lines += paths.polyline((panel.left, panel.top), (panel.left, panel.bottom))
    for upper, lower in zip((net.top, *net.upper_flaps), (net.bottom, *net.lower_flaps), strict=True):
        lines += paths.polyline((upper.left, upper.bottom), (upper.right, upper.bottom))
        lines += paths.polyline((lower.left, lower.top), (lower.right, lower.top))
    return lines


def _printing(design: BoxDesign, net: Net, colour: Colour) -> list[Item]:
    """The title and one part on the front, the title on the edges, and several parts on the back."""
    front, parts = net.front, design.contents
    side = min(front.width, front.height)
    title_room = Box(front.left + 0.08 * side, front.bottom - 0.23 * side, front.width - 0.16 * side, 0.16 * side)
    picture_room = front.less(top=0.14 * side, bottom=0.24 * side)
    title = Text(design.title, (front.centre[0], 0), 0.11 * side, colour, design.font, "centre")
    most_height = title_room.height + picture_room.height
    lines = under(fit_title(title, title_room.width, title_room.height, most_height, TITLE_REMEDY), 0)
    # A title that is too long for its place rises from there, and the picture makes way.
    rise = max(last_baseline(lines) - title_room.height, 0)
    picture_room = picture_room.less(bottom=rise)
    items: list[Item] = [line.translate(down=title_room.top - rise) for line in lines]

    one_line = replace(title.at_size(title.size), text=" ".join(design.title.split()))
    for panel, degrees in ((net.left, 90), (net.right, -90), (net.top, 180)):
        items += _title_on_edge(replace(one_line, degrees=degrees), panel)

    picture_side = min(0.46 * side, picture_room.height - 1)
    if picture_side > 2:
        showpiece = parts[len(parts) * 2 // 3]  # a set's first tiles are its plainest
        items += _portrait(showpiece, picture_room.with_size(picture_side, picture_side), colour)
    return items + _sampler(parts, net.back.with_size(0.8 * side, 0.8 * side), colour)


def _title_on_edge(title: Text, panel: Box) -> list[Text]:
    """The title along a narrow panel, if it fits there on one line. The front has it in any case."""
    length = 0.85 * (panel.height if title.degrees % 180 else panel.width)
    if not title.fits(length):
        return []
    size = min(0.4 * min(panel.width, panel.height), title.size)
    title = title.at_size(size).within(length)
    to_baseline = 0.35j * title.size * turn(title.degrees)
    return [replace(title, at=xy(complex(*panel.centre) + to_baseline))]


def _sampler(parts: Sequence[Part], square: Box, colour: Colour) -> list[Item]:
    """Up to three rows of three parts, picked evenly from the list."""
    across = min(math.isqrt(len(parts)), 3)
    step = square.width / across
    items: list[Item] = []
    for place in range(across**2):
        row, column = divmod(place, across)
        slot = Box(square.left + column * step, square.top + row * step, step, step)
        items += _portrait(parts[place * len(parts) // across**2], slot.inset(0.06 * step), colour)
    return items


def _portrait(part: Part, square: Box, colour: Colour) -> list[Item]:
    """A part's thumbnail with a line round it."""
    thumbnail = part.thumbnail
    picture, edge = fit_picture(thumbnail, square)
    return [Shape(edge, Paint(thumbnail.ground)), picture, Shape(edge, Paint(colour, 0.25))]
