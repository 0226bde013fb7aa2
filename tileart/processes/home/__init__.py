"""Sheets for a home printer and a knife."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar

import numpy as np
from pydantic import BeforeValidator, Field

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Document, Item, Layer
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.geometry.units import parse_length, show_mm
from tileart.parts import tuck_box
from tileart.parts.cut_lines import CUT_LINE, HAIRLINE, crop_marks, knife_lines, shared_cuts
from tileart.parts.imposition import Rows, Sheet, common_polygon, impose, require_room
from tileart.parts.labels import require_room_on_faces
from tileart.parts.outlines import TileOutline
from tileart.parts.part import Cutout
from tileart.processes import printing
from tileart.processes.backs import behind, draw_back
from tileart.processes.base import Process, WorkOrder, require_small
from tileart.processes.home import ids
from tileart.processes.options import NO_LABELS_BESIDE_PIECES, ROUNDS_ONLY_PIECES, only_for_regular_tiles
from tileart.runtime.conditions import ModelConditions, unused
from tileart.runtime.feedback import warn
from tileart.runtime.options import shown_as
from tileart.typeset.blocks import Figure, Space
from tileart.typeset.flow import NewPage, flow
from tileart.typeset.frames import Block, Frame
from tileart.typeset.furniture import SheetFooter
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading
from tileart.typeset.tasks import TASKS, Tasks, task_blocks
from tileart.typeset.template import Template

_USUAL_GAP = 4.0
_MARK_LENGTH = 3.0
_BELOW_ROWS = _MARK_LENGTH + 1
"""The room under the last row of tiles, for its crop marks and its ids."""
_BELOW_OTHERS = 2.0
_UNPRINTABLE = 6.0
"""Ink nearer than this to the paper's edge makes viewers shrink the page."""
_MOST_BLEED = 3.0
_DASH_AND_GAP = 3.0

_Shift = Annotated[
    float, BeforeValidator(parse_length), Field(ge=-20, le=20), shown_as("number", "string", format="length")
]


class HomeOptions(printing.PrintOptions):
    """The settings of `process: home`."""

    tasks: Tasks = Field((), description=TASKS)
    duplex_offset: tuple[_Shift, _Shift] = Field(
        (0, 0),
        description="Moves the backs [right, down], to suit your printer.",
        json_schema_extra={"control": "pair", "parts": ["Right", "Down"], "unit": "mm"},
    )

    conditions: ClassVar[ModelConditions] = (
        unused("product.duplex_offset", when=lambda options: not options.backs, because="there are no `backs`"),
    )


def make(options: HomeOptions, order: WorkOrder) -> list[Document]:
    """A document of the parts, and one each for any tray and box."""
    documents = [_sheets_of_parts(options, order)]
    if order.tray:
        plain = options.model_copy(update={"gap": None, "tasks": ()})
        documents.append(replace(_sheets_of_parts(plain, order.only(order.tray)), suffix="-tray"))
    if order.box:
        documents.append(_box(options, order))
    return documents


def check(options: HomeOptions, order: WorkOrder) -> None:
    """Refuse corners that are too round for the parts, and parts that are too large for the page."""
    require_small("corner_radius", options.corner_radius, 0.5, order.outline)
    require_room(order.parts, options.gap_or(_USUAL_GAP), _room_for_parts(order), order.paper)
    if order.tray and options.has_stated_tray:
        require_room([order.tray], _USUAL_GAP, _room_for_parts(order.only(order.tray)), order.paper)
    if options.labels == "face":
        require_room_on_faces(order.parts, order.font)


def _sheets_of_parts(options: HomeOptions, order: WorkOrder) -> Document:
    """Each sheet and its back, then a list of the ids that found no room on their sheets, and then the tasks."""
    gap = options.gap_or(_USUAL_GAP)
    sheets = impose(order.parts, gap, _room_for_parts(order), order.paper)
    bare = Template(order.paper, order.scale)
    story: list[Block | NewPage] = []
    id_list: list[Block] = []
    for number, sheet in enumerate(sheets, start=1):
        labels: Sequence[Item] = ()
        if isinstance(sheet, Rows) and options.labels == "beside":
            labels = ids.below_tiles(sheet, gap, _BELOW_ROWS, order.font) or ids.beside_rows(sheet, bare.area())
            if not labels:
                id_list += ids.listed_by_row(sheet, number)
        elif order.is_of_moulds and options.labels == "beside":
            labels = ids.below_moulds(sheet, min(gap, _BELOW_ROWS), order.font)
        front = _sheet_template(order, len(sheet.cutouts), number, len(sheets))
        story += [NewPage(front), Figure(partial(_draw_front, options, order, sheet, labels))]
        if isinstance(sheet, Rows) and options.backs:
            story += [NewPage(bare), Figure(partial(_draw_backs, options, order, sheet))]

    titled = replace(bare, header=[Heading(order.title, setting=("product", "title")), Space(ems=1.5)])
    story += [NewPage(titled), *id_list, NewPage(), *task_blocks(options.tasks)]
    return Document(flow(bare, story), order.title)


def _sheet_template(order: WorkOrder, count: int, number: int, sheets: int) -> Template:
    """The template for the sheet with this number, which has `count` parts on it."""
    outline = order.outline
    what = f"{count} tiles" if common_polygon(order.parts) else f"{outline.unit.title()}s"
    details = f"{what} of {show_mm(outline.nominal_size)}, sheet {number} of {sheets}"
    return Template(order.paper, order.scale, footer=[SheetFooter(order.title, details)])


def _room_for_parts(order: WorkOrder) -> Box:
    # The sheets are not yet counted, so the footer is measured with the largest numbers that it could have.
    most = sum(part.total for part in order.parts)
    frame = _sheet_template(order, most, most, most).frame()
    are_tiles = common_polygon(order.parts) or order.is_of_moulds
    return frame.box.less(bottom=_BELOW_ROWS if are_tiles else _BELOW_OTHERS)


def _draw_front(
    options: HomeOptions, order: WorkOrder, sheet: Sheet, labels: Sequence[Item], frame: Frame
) -> list[Item]:
    artwork = [item for cutout in sheet.cutouts for item in printing.draw_part(options, order, cutout)]
    cuts = _ruled_cuts(sheet, order.paper) if sheet.is_in_columns else [_cut_layer(options, sheet)]
    return [*artwork, *cuts, *labels]


def _ruled_cuts(sheet: Sheet, paper: Paper) -> list[Item]:
    """Crop marks in the margin go with the first cut, so a hairline also runs the whole length of every cut."""
    items: list[Item] = [Shape(knife_lines(sheet), HAIRLINE)]
    block = enclosing(sheet.boxes)
    printable_margin = min(block.left, block.top, paper.width - block.right) - _UNPRINTABLE
    if printable_margin > 0:
        marks = crop_marks(sheet.boxes, 0, min(_MARK_LENGTH, printable_margin))
        items.append(Shape(marks, Paint(BLACK, 0.15)))
    return items


def _cut_layer(options: HomeOptions, sheet: Sheet) -> Layer:
    """The parts' outlines, in a layer that a cutting machine can follow."""
    if isinstance(sheet, Rows) and options.gap == 0:
        cuts = shared_cuts([cutout.outline for cutout in sheet.cutouts])
    else:
        cuts = [cutout.outline.path(0, options.corner_radius) for cutout in sheet.cutouts]
    # Tiles will be laid side by side, and a bold line would break their pattern.
    paint = HAIRLINE if isinstance(sheet.cutouts[0].outline, TileOutline) else CUT_LINE
    return Layer("CUT", "cut", tuple(Shape(cut, paint) for cut in cuts))


def _draw_backs(options: HomeOptions, order: WorkOrder, sheet: Rows, frame: Frame) -> list[Item]:
    """The other side of a sheet: the tiles' ids, or else one artwork on them all."""
    places = [behind(tile.outline, options.duplex, order.paper, options.duplex_offset) for tile in sheet.cutouts]
    if options.backs is True:
        items: list[Item] = []
        for tile, place in zip(sheet.cutouts, places, strict=True):
            items += ids.on_back(tile, place, order.set_name, order.font)
        return items
    # Each back runs on into the gap, which hides a small error between the two sides.
    bleed = min(options.gap_or(_USUAL_GAP) / 2, _MOST_BLEED)
    return [draw_back(options.backs, sheet.cutouts[0].outline, order.palette, bleed, place) for place in places]


def _box(options: HomeOptions, order: WorkOrder) -> Document:
    """Each flat box in the middle of a page of its own. Its folds are dashed, to tell them from its cuts."""
    story: list[Block | NewPage] = []
    for part in order.box:
        paper = printing.paper_that_holds(part, order.paper)
        if not paper:
            paper = printing.paper_cut_to(part, order.paper)
            size = show_mm(math.ceil(paper.width), math.ceil(paper.height))
            warn(f"the box needs a sheet of {size}, so its page has that size")
        story += [NewPage(Template(paper)), Figure(partial(_draw_box, printing.centred_on(paper, part)))]
    return Document(flow(Template(order.paper), story), order.title, "-box")


def _draw_box(box: Cutout, frame: Frame) -> list[Item]:
    folds = Layer("FOLD", "score", (Shape(_as_dashes(box.folds), printing.FOLD_LINE),))
    cuts = Layer("CUT", "cut", (Shape(box.outline.path(), replace(HAIRLINE, width=0.2)),))
    return [*box.paint_face(tuck_box.BLEED), *box.draw_marks(), folds, cuts]


def _as_dashes(lines: Path) -> Path:
    """Straight lines as dashes, with a dash at each end."""
    dashes: Path = ()
    for (_, (start,)), (_, (end,)) in paths.subpaths(lines):
        count = max(round(math.dist(start, end) / _DASH_AND_GAP), 1)
        stops = np.linspace(complex(*start), complex(*end), 2 * count).tolist()
        for first, last in zip(stops[::2], stops[1::2], strict=True):
            dashes += paths.polyline(xy(first), xy(last))
    return dashes


PROCESS = Process(
    "Sheets for a home printer and a knife",
    HomeOptions,
    make,
    conditions=(only_for_regular_tiles("product.backs"), ROUNDS_ONLY_PIECES, NO_LABELS_BESIDE_PIECES),
    check=check,
)
