"""Sheets for a home printer and a knife."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Document, Item, Layer, Page, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import enclosing
from tileart.geometry.paths import Point
from tileart.geometry.shapes import turn, xy
from tileart.geometry.units import show_mm
from tileart.products import imposition
from tileart.products.base import Defaults, Paper, require_few_pages
from tileart.products.cutouts import Cutout
from tileart.products.parts import CUT_LINE, OUTLINE
from tileart.products.sheet import footer
from tileart.products.sheet.backs import back_of, behind, bled_back
from tileart.products.sheet.options import HomeOptions
from tileart.products.sheet.pieces import printed
from tileart.products.sheet.process import PartSet, Process
from tileart.products.sheet.tuck_box import tuck_box
from tileart.products.tasks import task_pages
from tileart.products.typesetting import stacked, wrapped
from tileart.runtime.errors import about

_MARK = 3.0
_UNPRINTABLE = 6.0
"""Ink nearer than this to the paper's edge makes viewers shrink the page."""
_KEY_SIZE = 2.3
_Sheet = Sequence[Cutout]


def lay_out(options: HomeOptions, paper: Paper, made: PartSet) -> tuple[Document, ...]:
    gap, title = options.gap_or(4.0), options.title or made.name
    area = paper.area.less(bottom=footer.HEIGHT + (_MARK + 1 if made.are_tiles else 2))
    sheets = imposition.impose(made.parts, made.size, gap, area, paper)
    require_few_pages(len(sheets) * (2 if options.backs else 1))
    pages = []
    for number, sheet in enumerate(sheets, start=1):
        what = f"{len(sheet)} tiles" if made.are_tiles else f"{made.unit.title()}s"
        items = [item for cutout in sheet for item in printed(cutout, options, made.palette)]
        items += _cut_lines(options, sheet, paper)
        if made.are_tiles and options.labels == "beside":
            items += _labels(options, sheet, gap)
        items += footer.footer(
            paper.area, title, f"{what} of {show_mm(made.nominal)}, sheet {number} of {len(sheets)}", options
        )
        pages.append(Page(paper.width, paper.height, tuple(items)))
        if options.backs:
            pages.append(Page(paper.width, paper.height, tuple(_backs(options, paper, made, sheet, gap))))
    with about("product", "title"):
        heading = stacked(
            Text(title, (paper.area.left, paper.area.top + 6), 7, BLACK, options.bold), paper.area.width, 3
        )
    for tasks in task_pages(options.tasks, paper.area.less(top=15), options.face(), options.bold, BLACK):
        pages.append(Page(paper.width, paper.height, (*heading, *tasks)))
    return (Document(tuple(pages), title),)


def _cut_lines(options: HomeOptions, sheet: _Sheet, paper: Paper) -> list[Item]:
    """Marks in the margin go with the first cut, so a hairline also runs the whole length of every cut."""
    if not imposition.is_in_columns(sheet):
        paint = CUT_LINE if sheet[0].part.colour else OUTLINE
        touching = options.gap == 0 and not sheet[0].part.colour
        cuts = imposition.shared_cuts(sheet) if touching else [one.edge(0, options.corner_radius) for one in sheet]
        return [Layer("CUT", "cut", tuple(Shape(cut, paint) for cut in cuts))]
    boxes, hairlines = [tile.box for tile in sheet], Shape(imposition.knife_lines(sheet), OUTLINE)
    block = enclosing(boxes)
    if (clear := min(block.left, block.top, paper.width - block.right) - _UNPRINTABLE) <= 0:
        return [hairlines]
    return [hairlines, Shape(imposition.marks(boxes, 0, min(_MARK, clear)), Paint(BLACK, 0.15))]


def _labels(options: HomeOptions, sheet: _Sheet, gap: float) -> list[Item]:
    if gap < imposition.LEAST_GAP_FOR_LABELS:
        return _key(options, sheet)
    return [imposition.label_below(tile.part.id, tile, min(gap, _MARK + 1), options.face()) for tile in sheet]


def _key(options: HomeOptions, sheet: _Sheet) -> list[Item]:
    """With no room between the tiles, each row's ids run up the margin beside it."""
    items: list[Item] = []
    left = sheet[0].box.left
    starts = [0, *(n for n in range(1, len(sheet)) if sheet[n].box.top > sheet[n - 1].box.centre[1])]
    for start, end in pairwise([*starts, len(sheet)]):
        runs = ((name, len(list(same))) for name, same in groupby(tile.part.id for tile in sheet[start:end]))
        words = ", ".join(name if count == 1 else f"{name} × {count}" for name, count in runs)
        row = sheet[start].box
        box, size = replace(row.centred(row.width, min(row.height, row.width)), left=left), _KEY_SIZE
        room = max(box.left - _UNPRINTABLE - 0.5, size)
        while len(lines := wrapped(words, options.face(), size, box.height * 0.9)) * 1.15 * size > max(
            room, 1.15 * size
        ):
            size *= 0.9
        first = Text("", (0, 0), size, BLACK, options.face(), "centre", degrees=-90)
        for number, line in enumerate(reversed(lines)):
            items.append(replace(first, text=line, at=(box.left - 1 - 1.15 * size * number, box.centre[1])))
    return items


def _backs(options: HomeOptions, paper: Paper, made: PartSet, sheet: _Sheet, gap: float) -> list[Item]:
    places = [behind(tile, options.duplex, paper, options.duplex_offset) for tile in sheet]
    if options.backs is True:
        return [
            item for tile, place in zip(sheet, places, strict=True) for item in _id(options, made.name, tile, place)
        ]
    # Each back runs on into the gap, which hides a small error between the two sides.
    bleed = min(gap / 2, 3.0)
    picture = bled_back(options.backs, made.shape, made.palette, bleed, made.size)
    return [back_of(tile, picture, bleed, place) for tile, place in zip(sheet, places, strict=True)]


def _id(options: HomeOptions, name: str, front: Cutout, place: tuple[Point, float]) -> list[Item]:
    """Printers can be 4 mm out between the two sides, so it has no lines and keeps clear of the tile's edges."""
    (centre, degrees), size = place, front.size * front.plane.shapes[0].width
    safe = min(max(size - 9, size / 2), 50)

    def text(words: str, down: float, height: float) -> Text:
        at = xy(complex(*centre) + 1j * down * safe * turn(degrees))
        return Text(words, at, height * safe, BLACK, options.face(), "centre", degrees=degrees).within(safe)

    up = paths.placed(paths.polygon((0, -0.48), (0.11, -0.3), (-0.11, -0.3)), centre, safe, degrees)
    return [Shape(up, Paint(BLACK)), text(front.part.id, 0.12, 0.3), text(name, 0.38, 0.11)]


PROCESS = Process(
    HomeOptions,
    lay_out,
    Defaults("A4", ("pdf",), 10),
    only_for_tiles=("backs", "duplex", "duplex_offset"),
    box=tuck_box,
    only_for_pieces=("corner_radius",),
)
