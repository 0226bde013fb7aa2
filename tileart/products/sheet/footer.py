"""The foot of a printed sheet: what it holds, and a ruler that shows whether the printer scaled it."""

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH
from tileart.products.base import ProductOptions
from tileart.products.typesetting import depth, stacked
from tileart.runtime.errors import about

HEIGHT = 11.0
_SMALL = 2.2
_HEADROOM = 3.0
"""How far up a heading of several lines may reach."""


def footer(area: Box, heading: str, details: str, options: ProductOptions) -> list[Item]:
    millimetres, inches = next(((mm, i) for mm, i in ((100, 4), (50, 2)) if area.width >= 1.4 * mm), (25, 1))
    left, level, face = area.right - inches * INCH, area.bottom - 4.6, options.face()
    ticks = paths.polyline((left, level), (area.right, level))
    for step in range(0, millimetres + 1, 5):
        ticks += paths.polyline(
            (left + step, level), (left + step, level - (1.1 if step % 10 and step < millimetres else 2))
        )
    for step in range(4 * inches + 1):
        x = left + step * INCH / 4
        ticks += paths.polyline((x, level), (x, level + (1.1 if step % 4 else 2)))
    room = max(left - area.left - 4, 1)
    rise = min(3.2 * depth(heading), _HEADROOM)
    with about("product", "title"):
        words = [
            *stacked(Text(heading, (area.left, level - 0.4 - rise), 3.2, BLACK, options.bold), room, rise),
            Text(details, (area.left, level + 3.6), 2.5, BLACK, face).within(room),
        ]
    advice = Text("Print at 100%, not “fit to page”", (left, level - 2.8), _SMALL, BLACK, face)
    return [
        *words,
        Shape(ticks, Paint(BLACK, 0.15)),
        advice.within(millimetres * 0.6),
        Text(f"{millimetres} mm", (left + millimetres, level - 2.8), _SMALL, BLACK, face, "right"),
        Text(f"{inches} in", (area.right, level + 4.4), _SMALL, BLACK, face, "right"),
    ]
