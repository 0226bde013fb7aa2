"""The lines at the top of a handout on which to write a name and the date."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tileart.drawing.pages import Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.products.kdp import THINNEST_LINE
from tileart.runtime.errors import about
from tileart.typeset.frames import Fit, Frame, draw_nothing
from tileart.typeset.lines import shrink_or_wrap, under
from tileart.typeset.scale import BODY, TypeScale

HEIGHT = 12.0
"""The room that one row takes, with the gap under it."""
_RULE_LEVEL = 6.3
_NAME_BASELINE = 5.3
"""Both are from the top of the row."""
_ABOVE_RULE = 0.3
_SPACE = 2.0
_NAME_SHARE = 0.64
"""The date begins this far along the row."""
_BEFORE_DATE = 6.0
_NAME = replace(BODY, ratio=1.15, shrinks_to=0.7)


@dataclass(frozen=True)
class NameAndDate:
    """A block with a line for the name and one for the date. A long name takes a whole row, and wraps there."""

    name_label: str
    date_label: str
    pupil: str = ""
    """A name to print on the line."""
    has_name_line: bool = True

    def fit(self, frame: Frame) -> Fit:
        with about("product", "words"):
            blanks = _blanks(self, frame.scale, frame.width)
        if not blanks:
            return Fit(0, draw_nothing)
        height = blanks[-1].level + HEIGHT - _RULE_LEVEL
        frame.require(height=height)
        items = [item for blank in blanks for item in blank.items]
        labels = self.name_label + self.date_label
        return Fit(height, lambda place: place.in_direction_of(labels).put(items))


class _Blank(NamedTuple):
    """A label, the line after it, and anything that is written there."""

    items: list[Text | Shape]
    level: float
    """That of the line."""


@lru_cache(16)
def _blanks(block: NameAndDate, scale: TypeScale, width: float) -> list[_Blank]:
    """Lay the block out. It is cached, since most handouts have the same one on every page."""
    name_label = scale.text(block.name_label)
    date_label = scale.text(block.date_label)
    pupil = scale.text(block.pupil, _NAME)
    row = Box(0, 0, width, HEIGHT)
    name_box = replace(row, width=_NAME_SHARE * width - _BEFORE_DATE)
    date_box = row.less(left=_NAME_SHARE * width)

    room_for_name = name_box.width - name_label.span - 2 * _SPACE
    is_long = pupil.at_size(_NAME.shrinks_to * pupil.size).span > room_for_name
    is_cramped = not (name_label.fits(name_box.width / 2) and date_label.fits(date_box.width / 2))

    blanks = []
    if not block.has_name_line:
        date_box = row if is_cramped else replace(date_box, left=0)
    elif is_long or is_cramped:
        blanks.append(_blank(name_label, pupil, row))
        date_box = replace(row, top=blanks[0].level + _SPACE)
    else:
        blanks.append(_blank(name_label, pupil, name_box))
    if block.date_label:
        blanks.append(_blank(date_label, scale.text(""), date_box))
    return blanks


def _blank(label: Text, written: Text, box: Box) -> _Blank:
    label = label.translate(right=box.left).within(box.width / 2)
    start = box.left + label.span + _SPACE if label.text else box.left
    written = written.translate(start + _SPACE, box.top + _NAME_BASELINE)
    lines = shrink_or_wrap(written, box.right - start - _SPACE, _NAME.shrinks_to * written.size)
    lines = under(lines, box.top)

    # The rule passes under the tails of the letters, and does not strike through them.
    level = max([box.top + _RULE_LEVEL, *(line.ink.bottom + _ABOVE_RULE for line in lines)])
    rule = Shape(paths.polyline((start, level), (box.right, level)), Paint(label.colour, THINNEST_LINE))
    if label.text:
        lines.insert(0, label.translate(down=level - _ABOVE_RULE))
    return _Blank([*lines, rule], level)
