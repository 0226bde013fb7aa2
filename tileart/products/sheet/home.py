"""Sheets for a home printer and a knife."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Document, Item, Layer, Page, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Point
from tileart.geometry.shapes import turn, xy
from tileart.geometry.units import show_mm
from tileart.parts import imposition
from tileart.parts.cutouts import Cutout
from tileart.parts.part import CUT_LINE, OUTLINE
from tileart.products.base import Defaults
from tileart.products.sheet import footer
from tileart.products.sheet.backs import back_of, behind, bled_back
from tileart.products.sheet.options import HomeOptions
from tileart.products.sheet.pieces import printed
from tileart.products.sheet.process import PartSet, Process
from tileart.products.sheet.tuck_box import tuck_box
from tileart.runtime.errors import about
from tileart.typeset.lines import further_room, paragraph, shrink_or_wrap, stacked
from tileart.typeset.paper import Paper, require_few_pages, roomy
from tileart.typeset.tasks import task_pages

_MARK = 3.0
_UNPRINTABLE = 6.0
"""Ink nearer than this to the paper's edge makes viewers shrink the page."""
_KEY_SIZE = 2.3
_LEAST_FOR_SET_NAME = 12.0
_Sheet = Sequence[Cutout]


def lay_out(options: HomeOptions, paper: Paper, made: PartSet) -> tuple[Document, ...]:
    gap, title = options.gap_or(4.0), options.title or made.name
    # The footer's height is needed before the sheets are counted, so it is measured with the largest numbers.
    most = sum(part.total for part in made.parts)
    foot_height = _footer(options, paper, made, most, most, most).height
    area = paper.area.less(bottom=foot_height + (_MARK + 1 if made.are_tiles else 2))
    sheets = imposition.impose(made.parts, made.size, gap, area, paper)
    require_few_pages(len(sheets) * (2 if options.backs else 1))
    pages = []
    unlabelled = {}
    for number, sheet in enumerate(sheets, start=1):
        items = [item for cutout in sheet for item in printed(cutout, options, made.palette)]
        items += _cut_lines(options, sheet, paper)
        if made.are_tiles and options.labels == "beside":
            labels = _labels(options, sheet, gap) or _key_beside_rows(options, sheet, paper.area)
            items += labels
            if not labels:
                unlabelled[number] = sheet
        items += _footer(options, paper, made, len(sheet), number, len(sheets)).items
        pages.append(Page(paper.width, paper.height, tuple(items)))
        if options.backs:
            pages.append(Page(paper.width, paper.height, tuple(_backs(options, paper, made, sheet, gap))))
    if unlabelled or options.tasks:
        heading, body = _heading(options, paper, title)
        contents = _key_pages(options, unlabelled, body)
        contents += task_pages(options.tasks, body, options.face(), options.bold, BLACK)
        pages += (Page(paper.width, paper.height, (*heading, *items)) for items in contents)
    return (Document(tuple(pages), title),)


def _footer(options: HomeOptions, paper: Paper, made: PartSet, count: int, number: int, sheets: int) -> footer.Footer:
    what = f"{count} tiles" if made.are_tiles else f"{made.unit.title()}s"
    details = f"{what} of {show_mm(made.nominal)}, sheet {number} of {sheets}"
    return footer.footer(paper.area, options.title or made.name, details, options)


def _heading(options: HomeOptions, paper: Paper, title: str) -> tuple[list[Text], Box]:
    """The title of a page that has no tiles, and the room under it."""
    area = paper.area
    text = Text(title, (area.left, area.top + 6), 7, BLACK, options.bold)
    with about("product", "title"):
        drop = further_room(text, area)
        return stacked(text, area.width, drop), roomy(area.less(top=15 + drop), paper, least=20)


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


def _labels(options: HomeOptions, sheet: _Sheet, gap: float) -> list[Text]:
    """Each tile's id on the waste below it, or nothing if there is no room for one of them."""
    font = options.face()
    room = min(gap, _MARK + 1)
    if gap < imposition.LEAST_GAP_FOR_LABELS or not all(imposition.fits_below(t.part.id, t, font) for t in sheet):
        return []
    return [imposition.label_below(tile.part.id, tile, room, font) for tile in sheet]


def _rows(sheet: _Sheet) -> list[tuple[Box, str]]:
    """The first tile of each row, and the row's ids in words."""
    starts = [0, *(n for n in range(1, len(sheet)) if sheet[n].box.top > sheet[n - 1].box.centre[1])]
    return [
        (sheet[start].box, imposition.ids_in_words(sheet[start:end])) for start, end in pairwise([*starts, len(sheet)])
    ]


def _key_beside_rows(options: HomeOptions, sheet: _Sheet, area: Box) -> list[Text]:
    """Each row's ids, running up the page to the left of it; or nothing if that would cross the margin."""
    key: list[Text] = []
    left = min(tile.box.left for tile in sheet)
    for first_tile, words in _rows(sheet):
        length = 0.9 * min(first_tile.height, first_tile.width)
        text = Text(words, (0, first_tile.centre[1]), _KEY_SIZE, BLACK, options.face(), "centre", degrees=-90)
        if any(not replace(text, text=word).fits(length) for word in words.split()):
            return []
        lines = shrink_or_wrap(text, length)
        key += (line.moved(right=left - 1 - lines[-1].at[0]) for line in lines)
    return key if all(line.ink.left >= area.left for line in key) else []


def _key_pages(options: HomeOptions, sheets: Mapping[int, _Sheet], area: Box) -> list[list[Item]]:
    """The ids row by row, on pages of their own, for the sheets with these numbers."""
    pages: list[list[Item]] = []
    baseline = math.inf
    for number, sheet in sheets.items():
        for row, (_, words) in enumerate(_rows(sheet), start=1):
            text = Text(f"Sheet {number}, row {row}: {words}", (area.left, 0), 3, BLACK, options.face())
            for line in paragraph(text, area.width):
                if baseline + 1.5 > area.bottom:
                    pages.append([])
                    baseline = area.top + 3
                pages[-1].append(line.moved(down=baseline - line.at[1]))
                baseline += 4.5
    return pages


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
        at = xy(complex(*centre) + 1j * down * turn(degrees))
        return Text(words, at, height, BLACK, options.face(), "centre", degrees=degrees)

    tile_id = text(front.part.id, 0, 0.3 * safe)
    # An id that needs more than the safe part of a small tile is better at risk than missing.
    width = safe if tile_id.fits(safe) else 0.9 * size
    height = tile_id.sized(tile_id.size).size
    with about("product", "backs"):
        remedy = "Use a larger tile_size or shorter ids, or `backs: pattern`."
        tile_id = text(front.part.id, max(0.12 * safe, 0.9 * height - 0.3 * safe), height).within(width, remedy)
    up = paths.placed(paths.polygon((0, -0.48), (0.11, -0.3), (-0.11, -0.3)), centre, safe, degrees)
    items: list[Item] = [Shape(up, Paint(BLACK)), tile_id]
    # The set's name is only a reminder, so a small tile does without it.
    set_name = text(name, 0.38 * safe, 0.11 * safe)
    if safe >= _LEAST_FOR_SET_NAME and set_name.fits(safe):
        items.append(set_name.within(safe))
    return items


PROCESS = Process(
    HomeOptions,
    lay_out,
    Defaults("A4", ("pdf",), 10),
    only_for_tiles=("backs", "duplex", "duplex_offset"),
    box=tuck_box,
    only_for_pieces=("corner_radius",),
)
