"""Choosing the columns and rows of a contact sheet, so that its thumbnails are as large as can be."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from tileart.geometry.boxes import Box

_WIDEST_GAP = 1.6
"""Spare room goes between the thumbnails up to so many usual gaps. Past that they would not look like one set."""


class ThumbnailArrangement(NamedTuple):
    """The thumbnails on a full page. Each has a slot, which is wider than its picture and has the label too."""

    columns: int
    rows: int
    picture_width: float
    picture_height: float
    slot_width: float
    slot_height: float
    column_gap: float
    row_gap: float

    @property
    def per_page(self) -> int:
        return self.columns * self.rows

    @property
    def width(self) -> float:
        return self.columns * (self.slot_width + self.column_gap) - self.column_gap


@dataclass(frozen=True)
class Thumbnails:
    """The room that thumbnails have on a page, and what each of them needs."""

    room: Box
    across: float
    down: float
    """The size of a layout, in tiles."""
    least_tile: float
    """Rather than draw tiles smaller than this, the sheet runs on to more pages."""
    gap: float
    """The least between columns. Rows, which their labels set apart, may have half of it."""
    label_height: float

    def arrange(self, count: int) -> ThumbnailArrangement:
        """Arrange this many on one page or, if they would be too small there, as many as the page holds."""

        def merit(columns: int) -> tuple[float, int]:
            empty_slots = -count % columns
            return round(self._tile_size(columns, math.ceil(count / columns)), 6), -empty_slots

        columns = max(range(1, count + 1), key=merit)
        rows = math.ceil(count / columns)
        if self._tile_size(columns, rows) < self.least_tile:
            columns = _most_that_fit(self.room.width, self.least_tile * self.across, self.gap)
            rows = _most_that_fit(self.room.height, self.least_tile * self.down + self.label_height, self.gap / 2)
        return self._spread_out(columns, rows)

    def arrange_evenly(self, count: int) -> ThumbnailArrangement:
        """Arrange this many with the same number on each page, which may let them grow."""
        pages = math.ceil(count / self.arrange(count).per_page)
        return self.arrange(math.ceil(count / pages))

    def _tile_size(self, columns: int, rows: int) -> float:
        width = (self.room.width + self.gap) / columns - self.gap
        height = (self.room.height + self.gap / 2) / rows - self.gap / 2 - self.label_height
        return min(width / self.across, height / self.down)

    def _spread_out(self, columns: int, rows: int) -> ThumbnailArrangement:
        """Share the spare room among the gaps and the slots."""
        tile = self._tile_size(columns, rows)
        width = tile * self.across
        height = tile * self.down
        slot_height = height + self.label_height

        spare_width = self.room.width - columns * width
        spare_height = self.room.height - rows * slot_height
        between = min(spare_width / (columns - 1), _WIDEST_GAP * self.gap) if columns > 1 else 0
        row_gap = min(spare_height / max(rows - 1, 1), max(self.gap, between))

        # A label may be a little wider than its picture, as far as the margins allow.
        at_sides = spare_width - (columns - 1) * between
        overhang = min(self.gap / 2, at_sides) if columns > 1 else at_sides
        column_gap = max(between - overhang, 0)
        return ThumbnailArrangement(columns, rows, width, height, width + overhang, slot_height, column_gap, row_gap)


def _most_that_fit(room: float, length: float, gap: float) -> int:
    return max(1, int((room + gap) / (length + gap)))
