"""A finger-jointed box with a lift-off lid, as flat panels at their finished size."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.parts.boxes import TITLE_REMEDY, BoxDesign
from tileart.parts.faces import PlainFace
from tileart.parts.marks import Decoration, fit_title, last_baseline
from tileart.parts.outlines import FreeOutline
from tileart.parts.part import Part
from tileart.typeset.lines import under

_PLAY = 1.0
"""Between the contents and each wall."""
_PLATE_PLAY = 0.4
"""All round the plate that is glued under the lid to hold it in place."""
_NARROWEST_FINGER = 10.0


def finger_box(design: BoxDesign) -> list[Part]:
    """The lid, the floor, the plate under the lid, and the four walls."""
    stock, space = design.stock, design.space
    inner_width = space.width + 2 * _PLAY
    inner_length = space.length + 2 * _PLAY
    # The plate under the lid takes one thickness of the inside.
    inner_height = max(space.height + stock + _PLAY, 4 * stock)
    width = inner_width + 2 * stock
    length = inner_length + 2 * stock
    height = inner_height + stock

    lid = _panel("lid", width, length)
    return [
        replace(lid, marks=(_title_on_lid(design, lid.outline.box),)),
        _panel("floor", width, length, _floor_notches(width, length, stock)),
        _panel("under lid", inner_width - 2 * _PLATE_PLAY, inner_length - 2 * _PLATE_PLAY),
        _panel("front", width, height, _wall_notches(width, height, stock, keeps_corners=True), count=2),
        _panel("side", length, height, _wall_notches(length, height, stock, keeps_corners=False), count=2),
    ]


def _panel(name: str, width: float, height: float, notches: list[Box] | None = None, count: int = 1) -> Part:
    """A rectangle, less the notches that its neighbours' fingers go into."""
    import shapely

    from tileart.drawing.areas import area_of_box, as_path

    cut_away = shapely.union_all([area_of_box(notch) for notch in notches or ()])
    area = shapely.box(0, 0, width, height).difference(cut_away).simplify(1e-6)
    return Part(name, FreeOutline.from_millimetres(as_path(area)), PlainFace(), count)


def _fingers(start: float, end: float, stock: float) -> list[tuple[float, float]]:
    """Where each finger of a joint starts, and how wide it is. Their number is odd, and two panels take turns."""
    ideal_width = max(4 * stock, _NARROWEST_FINGER)
    pairs = max(round((end - start) / ideal_width / 2 - 0.5), 1)
    stops = np.linspace(start, end, 2 * pairs + 2).tolist()
    return [(first, last - first) for first, last in pairwise(stops)]


def _floor_notches(width: float, length: float, stock: float) -> list[Box]:
    """The floor gives up its corners, and the first finger along each wall."""
    lefts = 0, width - stock
    tops = 0, length - stock
    notches = [Box(left, top, stock, stock) for left in lefts for top in tops]
    for start, span in _fingers(stock, width - stock, stock)[::2]:
        notches += [Box(start, top, span, stock) for top in tops]
    for start, span in _fingers(stock, length - stock, stock)[::2]:
        notches += [Box(left, start, stock, span) for left in lefts]
    return notches


def _wall_notches(width: float, height: float, stock: float, keeps_corners: bool) -> list[Box]:
    """A wall is drawn with its foot at the top. Of two that meet, one keeps the corner and the first finger."""
    notches = [Box(start, 0, span, stock) for start, span in _fingers(stock, width - stock, stock)[1::2]]
    upright = _fingers(stock, height, stock)
    given_up = upright[1::2] if keeps_corners else [*upright[::2], (0, stock)]
    for start, span in given_up:
        notches += [Box(left, start, stock, span) for left in (0, width - stock)]
    return notches


def _title_on_lid(design: BoxDesign, lid: Box) -> Decoration:
    """The title in the middle of the lid, within a border."""
    margin = 0.07 * min(lid.width, lid.height)
    border = Shape(paths.rectangle(lid.inset(margin), 3), Paint(BLACK, 0.2))
    room = lid.inset(2 * margin)
    title = Text(design.title, (room.centre[0], 0), room.width / 7, BLACK, design.font, "centre")
    lines = under(fit_title(title, room.width, room.height / 2, room.height, TITLE_REMEDY), 0)
    centred = [line.translate(down=room.centre[1] - last_baseline(lines) / 2) for line in lines]
    return Decoration((border, *centred))
