"""The cards of a parts list, for a plan and for a 3D printer's checklist."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from tileart.drawing.colours import BLACK
from tileart.drawing.fonts import Font
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Shape
from tileart.geometry.boxes import Box
from tileart.parts.part import OUTLINE, Part, thumbnail
from tileart.runtime.errors import about
from tileart.typeset.blocks import Indented, Paragraph, Space, Together, draw_in
from tileart.typeset.frames import Block, Fit, Frame
from tileart.typeset.grids import Cell, Grid
from tileart.typeset.lines import block, face, shrink_or_wrap
from tileart.typeset.scale import LABEL, NOTE

_CARD = 17.0
_THUMBNAIL = 17.0
_LEAST_CARD_WIDTH = 2.5 * _THUMBNAIL
_BESIDE_THUMBNAIL = 2.5
_COLUMN_GAP = 1.5
_ROW_GAP = 3.0
_ID = replace(LABEL, shrinks_to=0)


@dataclass(frozen=True)
class Cards:
    """A block with a card for each part: its picture, its id and how many to make. It runs on over pages."""

    parts: Sequence[Part]

    def fit(self, frame: Frame) -> Fit:
        cells = [Cell(partial(_draw_card, part)) for part in self.parts]
        columns = max(1, int(frame.width // _LEAST_CARD_WIDTH))
        grid = Grid(cells, columns, column_gap=_COLUMN_GAP, row_gap=_ROW_GAP)
        # A long id wraps, and then every card grows with it.
        card = frame.column(0, grid.slot_size(frame)[0])
        tallest = max((_words_on(part).fit(card).height for part in self.parts), default=0)
        return replace(grid, row_height=max(tallest, _THUMBNAIL)).fit(frame)


def _words_on(part: Part) -> Block:
    """The words beside a card's picture."""
    lines: list[Block] = [Space(0.5), Paragraph(part.id, _ID, setting=("tileset",)), Paragraph(f"× {part.total}")]
    if part.spare:
        lines += [Space(0.8), Paragraph(f"{part.needed} + {part.spare} spare", NOTE)]
    return Indented(Together(lines), start=_THUMBNAIL + _BESIDE_THUMBNAIL)


def _draw_card(part: Part, frame: Frame) -> tuple[list[Item], Box]:
    picture, outline = thumbnail(part.picture, frame.column(0, _THUMBNAIL).row(0, _THUMBNAIL).box)
    words, _ = draw_in(frame, [_words_on(part)])
    return [picture, Shape(outline, OUTLINE), *words], frame.box


def cards_that_fit(area: Box) -> tuple[int, int]:
    """Columns and rows."""
    return max(1, int(area.width // (2.5 * _CARD))), max(0, int(area.height // (_CARD + 3)))


def draw_list(parts: Sequence[Part], area: Box, font: Font, bold: Font) -> list[Item]:
    """A card for each part: its picture, its id and how many to make."""
    columns = cards_that_fit(area)[0]
    items: list[Item] = []
    for number, part in enumerate(parts):
        row, column = divmod(number, columns)
        box = Box(area.left + column * area.width / columns, area.top + row * (_CARD + 3), _CARD, _CARD)
        room, left = area.width / columns - _CARD - 4, box.right + 2.5
        lines = _card_words(part, Box(left, box.top, room, _CARD), font, bold)
        picture, outline = thumbnail(part.picture, box)
        items += [picture, Shape(outline, OUTLINE), *lines]
    return items


def _card_words(part: Part, box: Box, font: Font, bold: Font) -> list[Text]:
    """The part's id, how many to make, and how many of them are spare. A long id wraps, and the rest moves down."""
    with about("tileset"):
        name_box = replace(box.less(top=1.25), height=4.7)
        spare_height = 3 if part.spare else 8
        lines, foot = block(part.id, name_box, face(3.8, bold), 1.2, spare_height, "Give the tile a shorter id.")
    baseline = max(box.top + 9.8, foot + 4)
    lines.append(Text(f"× {part.total}", (box.left, baseline), 3.8, BLACK, font).within(box.width))
    if part.spare:
        at = box.left, max(box.top + 14.6, baseline + 3.2)
        lines += shrink_or_wrap(Text(f"{part.needed} + {part.spare} spare", at, 2.7, BLACK, font), box.width)
    return lines


def height_of(count: int, area: Box) -> float:
    return math.ceil(count / cards_that_fit(area)[0]) * (_CARD + 3)
