"""A gallery of figures in rows, each with its caption: puzzles, keys, thumbnails, or the cards of a parts list."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

from tileart.drawing.pages import Item
from tileart.typeset.blocks import Space
from tileart.typeset.frames import TOLERANCE, Block, Drawing, Fit, Frame


class Exhibit(NamedTuple):
    """One figure of a gallery."""

    draw: Drawing
    caption: Block = Space()
    anchor: Hashable = None
    """A name by which other pages can refer to the page that it lands on."""


@dataclass(frozen=True)
class Gallery:
    """Exhibits in slots of one size, row by row from the start side, over as many pages as they take.

    Give either `rows` or `row_height`.
    """

    exhibits: Sequence[Exhibit]
    columns: int
    rows: int = 1
    """So many rows share all that is left of each page."""
    row_height: float | None = None
    """Rows have this height, with their captions, and a page takes as many as it holds."""
    column_gap: float = 0
    row_gap: float = 0
    captions: Literal["above", "below"] = "above"

    def slot_size(self, frame: Frame) -> tuple[float, float]:
        """The width and height that each exhibit has in this frame, with its caption."""
        width = (frame.width + self.column_gap) / self.columns - self.column_gap
        if self.row_height is not None:
            return width, self.row_height
        return width, (frame.height + self.row_gap) / self.rows - self.row_gap

    def fit(self, frame: Frame) -> Fit:
        width, height = self.slot_size(frame)
        if min(width, height) <= 0:
            raise frame.no_room()
        frame.require(height=height)
        pitch = height + self.row_gap
        rows = int((frame.height + self.row_gap + TOLERANCE) / pitch)
        shown = self.exhibits[: rows * self.columns]
        later = self.exhibits[len(shown) :]

        rows_taken = rows if self.row_height is None else math.ceil(len(shown) / self.columns)
        return Fit(
            max(rows_taken * pitch - self.row_gap, 0),
            partial(self._draw, shown),
            rest=replace(self, exhibits=later) if later else None,
            anchors=tuple(exhibit.anchor for exhibit in shown if exhibit.anchor is not None),
        )

    def _draw(self, exhibits: Sequence[Exhibit], frame: Frame) -> list[Item]:
        width, height = self.slot_size(frame)
        slots = []
        for place in range(len(exhibits)):
            row, column = divmod(place, self.columns)
            strip = frame.row(row * (height + self.row_gap), height)
            slots.append(strip.column(column * (width + self.column_gap), width))

        # Every caption has the room of the tallest, so that a page's figures are of one size.
        captions = [exhibit.caption.fit(slot) for exhibit, slot in zip(exhibits, slots, strict=True)]
        caption_room = max((caption.height for caption in captions), default=0)
        items: list[Item] = []
        for exhibit, slot, caption in zip(exhibits, slots, captions, strict=True):
            items += self._draw_exhibit(exhibit, slot, caption, caption_room)
        return items

    def _draw_exhibit(self, exhibit: Exhibit, slot: Frame, caption: Fit, caption_room: float) -> list[Item]:
        """Draw a figure and its caption."""
        is_above = self.captions == "above"
        figure = exhibit.draw(slot.less(top=caption_room) if is_above else slot.less(bottom=caption_room))
        # A short caption stays next to its figure.
        top = caption_room - caption.height if is_above else slot.height - caption_room
        words = caption.draw(slot.row(top, caption.height))
        return [*words, *figure] if is_above else [*figure, *words]
