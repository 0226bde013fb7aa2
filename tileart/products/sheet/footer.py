"""The foot of a printed sheet: what it holds, and a ruler that shows whether the printer scaled it."""

from typing import NamedTuple

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH
from tileart.products.base import ProductOptions
from tileart.runtime.errors import about
from tileart.typeset.lines import shrink_or_wrap

_LEAST_HEIGHT = 11.0
_RULER_HEIGHT = 9.8
_SMALL = 2.2
_ADVICE = "Print at 100%, not “fit to page”"
_MOST_LINES_BESIDE_RULER = 3


class Footer(NamedTuple):
    """A footer as it is drawn, and the room that it needs."""

    items: list[Item]
    height: float
    """What it takes from the foot of the area."""


def footer(area: Box, heading: str, details: str, options: ProductOptions) -> Footer:
    """The words stand beside the ruler. If they are too long for that, they go above it, across the whole area."""
    millimetres, inches = next(((mm, i) for mm, i in ((100, 4), (50, 2)) if area.width >= 1.4 * mm), (25, 1))
    left = area.right - inches * INCH
    level = area.bottom - 4.6
    ruler = _ruler(left, level, millimetres, inches, options)
    advice = Text(_ADVICE, (left, level - 2.8), _SMALL, BLACK, options.face())
    room_for_advice = millimetres - 11  # the rest is for the ruler's length
    if advice.fits(room_for_advice):
        ruler.append(advice.within(room_for_advice))
    else:
        details += f"\n{_ADVICE}"

    with about("product", "title"):
        beside_ruler = area.less(right=area.right - left + 4)
        words = _words(heading, details, beside_ruler, options) if beside_ruler.width > 20 else []
        if not 0 < len(words) <= _MOST_LINES_BESIDE_RULER:
            words = _words(heading, details, area.less(bottom=_RULER_HEIGHT), options)
    return Footer([*words, *ruler], max(area.bottom - words[0].ink.top, _LEAST_HEIGHT))


def _words(heading: str, details: str, room: Box, options: ProductOptions) -> list[Text]:
    """The heading over the details, at the foot of the room."""
    below = shrink_or_wrap(Text(details, (room.left, 0), 2.5, BLACK, options.face()), room.width)
    below = [line.moved(down=room.bottom - 1 - below[-1].at[1]) for line in below]
    above = shrink_or_wrap(Text(heading, (room.left, 0), 3.2, BLACK, options.bold), room.width, 2.5)
    if not above:
        return below
    lowest_baseline = below[0].at[1] - 4
    lowest_ink = below[0].ink.top - 0.3
    down = min(lowest_baseline - above[-1].at[1], lowest_ink - above[-1].ink.bottom)
    return [*(line.moved(down=down) for line in above), *below]


def _ruler(left: float, level: float, millimetres: int, inches: int, options: ProductOptions) -> list[Item]:
    """A line with millimetres above it and inches below."""
    right = left + inches * INCH
    ticks = paths.polyline((left, level), (right, level))
    for step in range(0, millimetres + 1, 5):
        is_minor = step % 10 and step < millimetres
        ticks += paths.polyline((left + step, level), (left + step, level - (1.1 if is_minor else 2)))
    for step in range(4 * inches + 1):
        x = left + step * INCH / 4
        ticks += paths.polyline((x, level), (x, level + (1.1 if step % 4 else 2)))
    return [
        Shape(ticks, Paint(BLACK, 0.15)),
        Text(f"{millimetres} mm", (left + millimetres, level - 2.8), _SMALL, BLACK, options.face(), "right"),
        Text(f"{inches} in", (right, level + 4.4), _SMALL, BLACK, options.face(), "right"),
    ]
