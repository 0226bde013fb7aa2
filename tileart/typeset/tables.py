"""A table of words, which runs on over pages and repeats its headings on each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from tileart.drawing.fonts import BOLD
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.units import show_mm
from tileart.typeset.frames import TOLERANCE, Fit, Frame, NoRoom
from tileart.typeset.scale import SMALL, TypeScale

_HEADINGS = replace(SMALL, weight=BOLD)
_ROW_HEIGHT = 1.9
_BASELINE = 1.3
"""A row's height, and how far down it the baseline lies, in ems."""
_BETWEEN_COLUMNS = 1.2
_BETWEEN_PANELS = 8.0
_RULE = Paint("#bbbbbb", 0.1)

Row = Sequence[str]


@dataclass(frozen=True)
class Table:
    """Rows of one line each, under their headings. An entry that is too long for its column shrinks."""

    rows: Sequence[Row]
    headings: Row
    shares: Sequence[float] | None = None
    """Each column's share of the width. With none, or if an entry would not fit, they share it by need."""
    panel_width: float = math.inf
    """A page that is several times as wide as this has so many panels of the table side by side."""
    remedy: str = "Use a larger page or a smaller margin."
    """What to say if the page is too narrow."""

    def fit(self, frame: Frame) -> Fit:
        needs = self._least_widths(frame.scale)
        if sum(needs) > frame.width:
            cause = f"the table needs a width of {show_mm(math.ceil(sum(needs)))} within the margins"
            raise NoRoom(cause, self.remedy, setting=("page",))
        panels = max(int(frame.width // max(self.panel_width, sum(needs) + _BETWEEN_PANELS)), 1)
        width = (frame.width + _BETWEEN_PANELS) / panels - _BETWEEN_PANELS
        return _MeasuredTable(self.rows, self.headings, self._column_widths(needs, width), panels).fit(frame)

    def _least_widths(self, scale: TypeScale) -> list[float]:
        """What each column takes in the least type."""
        widths = []
        for column, heading in enumerate(self.headings):
            texts = [scale.text(words, SMALL) for words in {row[column] for row in self.rows}]
            texts.append(scale.text(heading, _HEADINGS))
            widths.append(max(text.at_size(scale.least).span for text in texts) + _BETWEEN_COLUMNS)
        return widths

    def _column_widths(self, needs: Sequence[float], width: float) -> list[float]:
        if self.shares:
            widths = [share * width for share in self.shares]
            if all(given >= needed for given, needed in zip(widths, needs, strict=True)):
                return widths
        return [needed * width / sum(needs) for needed in needs]


@dataclass(frozen=True)
class _MeasuredTable:
    """A table whose columns are settled, so that they are the same on every page."""

    rows: Sequence[Row]
    headings: Row
    widths: Sequence[float]
    panels: int

    def fit(self, frame: Frame) -> Fit:
        row_height = _ROW_HEIGHT * frame.scale.size(SMALL)
        frame.require(height=2 * row_height)
        per_panel = int((frame.height + TOLERANCE) / row_height) - 1  # one is for the headings
        shown = self.rows[: per_panel * self.panels]
        later = self.rows[len(shown) :]

        def draw(place: Frame) -> list[Item]:
            width = sum(self.widths)
            items: list[Item] = []
            for number, first in enumerate(range(0, len(shown), per_panel)):
                panel = place.column(number * (width + _BETWEEN_PANELS), width)
                items += panel.put(self._panel(shown[first : first + per_panel], place.scale))
            return items

        height = (1 + min(len(shown), per_panel)) * row_height
        return Fit(height, draw, rest=replace(self, rows=later) if later else None)

    def _panel(self, rows: Sequence[Row], scale: TypeScale) -> list[Text | Shape]:
        """The headings and these rows, each with a rule under it."""
        size = scale.size(SMALL)
        starts = [0, *accumulate(self.widths)]
        items: list[Text | Shape] = []
        for number, row in enumerate([self.headings, *rows]):
            top = number * _ROW_HEIGHT * size
            style = SMALL if number else _HEADINGS
            for words, start, width in zip(row, starts, self.widths, strict=False):
                entry = scale.text(words, style).translate(start, top + _BASELINE * size)
                items.append(entry.within(width - _BETWEEN_COLUMNS))
            level = top + _ROW_HEIGHT * size - _RULE.width
            items.append(Shape(paths.polyline((0, level), (starts[-1], level)), _RULE))
        return items
