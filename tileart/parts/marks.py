"""Lines and words that go on top of a part's face. A printer prints them, and a laser scores or engraves them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from tileart.drawing.colours import Colour
from tileart.drawing.fonts import Font
from tileart.drawing.pages import Item, Text, no_room_for
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.boxes import Box
from tileart.parts.outlines import Outline
from tileart.runtime.errors import about
from tileart.typeset.lines import CAPITAL, shrink_or_wrap

_TITLE_LEADING = 1.2


class Mark(Protocol):
    """Something drawn on a part, over its face."""

    def draw(self, outline: Outline) -> list[Item]:
        """The mark on a part that lies here. A nest may have turned the part, and words must still be upright."""


@dataclass(frozen=True)
class CellLines:
    """The lines between a piece's cells."""

    paint: Paint

    def draw(self, outline: Outline) -> list[Item]:
        lines = outline.cell_lines()
        return [Shape(lines, self.paint)] if lines else []


@dataclass(frozen=True)
class RimTitle:
    """A title in the middle of the strip along the foot of a part."""

    title: str
    font: Font
    colour: Colour
    rim: float
    """The width of the strip."""

    def draw(self, outline: Outline) -> list[Item]:
        box, rim = outline.box, self.rim
        title = Text(self.title, (0, 0), 0.42 * rim, self.colour, self.font, "centre", spacing=0.08)
        strip = Box(box.left + rim, box.bottom - rim, box.width - 2 * rim, rim)
        remedy = "Shorten it, or make the tray or its rim larger."
        lines = fit_title(title, strip.width, 0.63 * rim, 0.8 * rim, remedy, smallest=0.6 * title.size)
        height = last_baseline(lines)
        return [line.translate(strip.centre[0], strip.centre[1] - height / 2) for line in lines]


@dataclass(frozen=True, eq=False)
class Decoration:
    """Shapes, words and pictures on a part that is never turned, measured from its origin."""

    items: tuple[Item, ...]

    def draw(self, outline: Outline) -> list[Item]:
        return [item.place(outline.at) for item in self.items]


def fit_title(
    title: Text, width: float, height: float, most_height: float, remedy: str, smallest: float = math.inf
) -> list[Text]:
    """A title's lines, with the tops of the first one's capitals at level 0. A blank title has none.

    It shrinks as far as `smallest` to stay on one line, then wraps, and then shrinks to about `height`. If it is still
    taller than `most_height`, the job is refused with this remedy.
    """
    line_room = (_TITLE_LEADING - CAPITAL) * title.size  # what a line takes besides its capitals
    with about("product", "title"):
        lines = shrink_or_wrap(title, width, smallest, _TITLE_LEADING, height + line_room)
        if not lines:
            return []
        top = lines[0].at[1] - CAPITAL * lines[0].size
        taken = lines[-1].at[1] - top
        if len(lines) > 1 and taken > most_height:
            raise no_room_for(title, width, remedy)
    return [line.translate(down=-top) for line in lines]


def last_baseline(lines: Sequence[Text]) -> float:
    """The level at which these lines end, or 0 if there are none."""
    return lines[-1].at[1] if lines else 0
