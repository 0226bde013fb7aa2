"""Sheets for a home printer and a knife."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tileart.colours import BLACK
from tileart.drawing import paths
from tileart.drawing.model import Document, Item, Page, Paint, Shape, Text
from tileart.products.base import Paper, Setup, require_few_pages
from tileart.products.parts import OUTLINE, Part
from tileart.products.sheet import footer, imposition
from tileart.products.sheet.options import SheetOptions
from tileart.products.typesetting import wrapped
from tileart.units import Box, show_mm

_MARK = 3.0
_UNPRINTABLE = 6.0
"""Ink nearer than this to the paper's edge makes viewers shrink the page."""
_KEY_SIZE = 2.3
_Sheet = Sequence[tuple[Part, Box]]


def lay_out(options: SheetOptions, setup: Setup, parts: Sequence[Part]) -> tuple[Document, ...]:
    return (Document(tuple(pages(options, setup, imposition.every_copy(parts))), options.title or setup.tileset.name),)


def pages(options: SheetOptions, setup: Setup, pieces: Sequence[Part]) -> list[Page]:
    paper, gap = setup.paper, options.gap_or(4.0)
    area = paper.area.less(bottom=footer.HEIGHT + _MARK + 1)
    sheets = imposition.impose(pieces, options.size, gap, area, paper)
    require_few_pages(len(sheets) * (1 + options.backs))
    made = []
    for number, sheet in enumerate(sheets, start=1):
        details = f"{len(sheet)} tiles of {show_mm(options.size)}, sheet {number} of {len(sheets)}"
        foot = footer.footer(paper.area, options.title or setup.tileset.name, details, options)
        tiles = [part.picture.at(box) for part, box in sheet]
        lines = _cut_lines([box for _, box in sheet], paper)
        made.append(Page(paper.width, paper.height, (*tiles, *lines, *_labels(options, sheet, gap, paper), *foot)))
        if options.backs:
            backs = (item for part, box in sheet for item in _back(options, setup, part, box))
            made.append(Page(paper.width, paper.height, tuple(backs)))
    return made


def _cut_lines(boxes: Sequence[Box], paper: Paper) -> list[Item]:
    """Marks in the margin go with the first cut, so a hairline also runs the whole length of every cut."""
    block = imposition.around(boxes)
    clear = min(block.left, block.top, paper.width - block.right) - _UNPRINTABLE
    lines = (imposition.line(up, *span) for up in (True, False) for span in imposition.edge_lines(boxes, up))
    hairlines = Shape(tuple(segment for line in lines for segment in line), OUTLINE)
    if clear <= 0:
        return [hairlines]
    return [hairlines, Shape(imposition.marks(boxes, 0, min(_MARK, clear)), Paint(BLACK, 0.15))]


def _labels(options: SheetOptions, sheet: _Sheet, gap: float, paper: Paper) -> list[Item]:
    if options.labels == "face":
        return [item for part, box in sheet for item in imposition.label_on_face(part.id, box, options)]
    if options.labels == "none":
        return []
    if gap >= imposition.LEAST_GAP_FOR_LABELS:
        return [imposition.label_below(part.id, box, min(gap, _MARK + 1), options) for part, box in sheet]
    return _key(options, sheet, paper)


def _key(options: SheetOptions, sheet: _Sheet, paper: Paper) -> list[Item]:
    """With no room between the tiles, each row's ids run up the margin beside it."""
    items: list[Item] = []
    for _, row in groupby(sheet, lambda piece: piece[1].top):
        parts, boxes = zip(*row, strict=True)
        runs = ((name, len(list(same))) for name, same in groupby(part.id for part in parts))
        words = ", ".join(name if count == 1 else f"{name} × {count}" for name, count in runs)
        box, size = boxes[0], _KEY_SIZE
        room = max(box.left - _UNPRINTABLE - 0.5, size)
        while len(lines := wrapped(words, options.face(), size, box.height * 0.9)) * 1.15 * size > max(
            room, 1.15 * size
        ):
            size *= 0.9
        first = Text("", (0, 0), size, BLACK, options.face(), "centre", degrees=-90)
        for number, line in enumerate(reversed(lines)):
            items.append(replace(first, text=line, at=(box.left - 1 - 1.15 * size * number, box.centre[1])))
    return items


def _back(options: SheetOptions, setup: Setup, part: Part, front: Box) -> list[Item]:
    """Printers can be 4 mm out between the two sides, so a back has no lines and keeps clear of its edges."""
    paper, (x, y), size = setup.paper, front.centre, front.width
    flips_sideways = (options.duplex == "long-edge") == (paper.height >= paper.width)
    # Flipped end over end, the back is upside down to the front, so its print is turned to keep its top the same.
    centre, degrees = ((paper.width - x, y), 0) if flips_sideways else ((x, paper.height - y), 180)
    safe = min(max(size - 9, size / 2), 50)

    def text(words: str, down: float, height: float) -> Text:
        at = centre[0], centre[1] + down * safe * (-1 if degrees else 1)
        return Text(words, at, height * safe, BLACK, options.face(), "centre", degrees=degrees).within(safe)

    up = paths.placed(paths.polygon((0, -0.48), (0.11, -0.3), (-0.11, -0.3)), centre, safe, degrees)
    return [Shape(up, Paint(BLACK)), text(part.id, 0.12, 0.3), text(setup.tileset.name, 0.38, 0.11)]
