"""The cards of a parts list, for a plan and for a 3D printer's checklist."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from tileart.drawing.pages import Item
from tileart.drawing.pictures import Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.parts.cut_lines import HAIRLINE
from tileart.parts.part import Part
from tileart.typeset.arrangements import Indented
from tileart.typeset.blocks import Space, Together, draw_in
from tileart.typeset.frames import Block, Fit, Frame
from tileart.typeset.galleries import Exhibit, Gallery
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import LABEL, NOTE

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
        cells = [Exhibit(partial(_draw_card, part)) for part in self.parts]
        columns = max(1, int(frame.width // _LEAST_CARD_WIDTH))
        grid = Gallery(cells, columns, column_gap=_COLUMN_GAP, row_gap=_ROW_GAP)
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


def _draw_card(part: Part, frame: Frame) -> list[Item]:
    picture, outline = fit_picture(part.thumbnail, frame.column(0, _THUMBNAIL).row(0, _THUMBNAIL).box)
    words, _ = draw_in(frame, [_words_on(part)])
    return [picture, Shape(outline, HAIRLINE), *words]


def fit_picture(picture: Picture, square: Box) -> tuple[TileGrid, Path]:
    """A tile's picture as large as a square allows, and its edge there."""
    size = square.width / max(picture.shape.box.width, picture.shape.box.height)
    grid = picture.at(square.with_size(size, size))
    edge = grid.geometry.path_at((0, 0), picture.shape.outline)
    return grid, paths.place(edge, grid.at, size)
