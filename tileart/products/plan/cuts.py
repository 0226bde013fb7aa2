"""A wall's cut pieces: the cutting list, and a full-size template for each shape that is not a plain rectangle."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Points
from tileart.geometry.boxes import box_around
from tileart.geometry.shapes import xy
from tileart.products.plan.dimensions import clear_labels, dimension, show_length
from tileart.products.plan.wall import TiledWall
from tileart.products.poster import split
from tileart.products.poster.options import USUAL_OVERLAP
from tileart.runtime.conditions import clash
from tileart.runtime.errors import Clash
from tileart.typeset.blocks import Figure, Space
from tileart.typeset.flow import NewPage, flow
from tileart.typeset.frames import Block, Frame
from tileart.typeset.furniture import SheetFooter
from tileart.typeset.paper import Paper, require_few_pages
from tileart.typeset.paragraphs import Heading
from tileart.typeset.scale import HEADING, TypeScale
from tileart.typeset.tables import Table
from tileart.typeset.template import Template

if TYPE_CHECKING:
    from tileart.geometry.setting_out import CutPiece

_HEADINGS = ("Row", "Column", "Tile", "Turn", "Size as laid, mm", "Cut")
_COLUMN_SHARES = (0.09, 0.13, 0.16, 0.1, 0.23, 0.29)
_PANEL_WIDTH = 125.0
_OFF_CENTRE = 0.1
"""A piece whose middle is further than this from its tile's is from one side of the tile."""

_WASTE = "#d9d9d9"
_CELLS_NAMED = 3
_DIMENSION_OFFSET = 6.0
_FOR_DIMENSIONS = 8.0
"""The room above and to the left of a template's tile."""
_AROUND_TILE = 8.0
_LEAST_STEP = 0.15
"""A shorter step between two corners of a cut gets no dimension."""
_LARGE_SHEET_MARGIN = 10.0
_LARGE_SHEET_WIDTH = 120.0
_FOR_WORDS = 20.0
"""The height that a large sheet leaves for its heading and footer."""


def csv_table(tiled: TiledWall) -> tuple[tuple[str | int | float, ...], ...]:
    """The cutting list for a spreadsheet. A piece's size is that of its box as it lies on the wall.

    A regular tile's turn is counted in sides. Any other's is in degrees, since its cell may lie at any angle.
    """
    laying = tiled.laying
    is_regular = bool(laying.tiling.geometry.kind.tile_shape)
    turns = laying.tiling.turns if is_regular else laying.degrees
    table: list[tuple[str | int | float, ...]] = [
        ("row", "column", "tile", "turns" if is_regular else "degrees", "width_mm", "height_mm", "notched")
    ]
    for piece in _in_reading_order(tiled):
        cell = piece.cell
        size = round(piece.box.width, 1), round(piece.box.height, 1)
        notched = "yes" if piece.is_notched else "no"
        table.append((*laying.references.of(cell), laying.id_at(cell), int(turns[cell]), *size, notched))
    return tuple(table)


def _in_reading_order(tiled: TiledWall) -> list["CutPiece"]:
    """The cut pieces, by the plan's rows and columns."""
    references = tiled.laying.references
    return sorted(tiled.setting_out.cuts, key=lambda cut: (references.rows[cut.cell], references.columns[cut.cell]))


def cutting_pages(template: Template, tiled: TiledWall) -> Iterator[Block | NewPage]:
    """The cutting list, and then the templates. A wall of whole tiles has neither."""
    if not tiled.setting_out.cuts:
        return
    shapes = _group_by_shape(tiled)
    require_few_pages(len(shapes))
    yield NewPage(replace(template, header=[Heading("Cutting list", HEADING), Space(4)]))
    yield _cutting_list(tiled, shapes)
    for number, pieces in enumerate(shapes, start=1):
        yield from _template_pages(template, tiled, number, pieces)


def _is_rectangle(piece: "CutPiece") -> bool:
    """Whether its width and height say all that there is to say."""
    return not piece.is_notched and math.isclose(piece.area.area, piece.box.width * piece.box.height, rel_tol=1e-6)


def _group_by_shape(tiled: TiledWall) -> list[list["CutPiece"]]:
    """The pieces that need a template, with those that can share one together."""
    groups: dict[Hashable, list[CutPiece]] = {}
    for piece in _in_reading_order(tiled):
        if not _is_rectangle(piece):
            groups.setdefault(_shape_key(tiled, piece), []).append(piece)
    return list(groups.values())


def _shape_key(tiled: TiledWall, piece: "CutPiece") -> Hashable:
    """What is equal for pieces that are cut alike from tiles that lie alike. Each notched piece is its own."""
    if piece.is_notched:
        return piece.cell
    tile = tiled.setting_out.corners_at(piece.cell)
    x, y = xy(tile.mean())
    bounds_in_tile = np.subtract(piece.area.bounds, (x, y, x, y))
    # A tile may lie alike whichever corner it starts from. Adding 0 makes -0 equal to 0.
    corners = frozenset((np.round(tile - tile.mean(), 2) + 0).tolist())
    return corners, *np.round([*bounds_in_tile, piece.area.area], 2)


def _cutting_list(tiled: TiledWall, shapes: Sequence[Sequence["CutPiece"]]) -> Table:
    template_of = {piece.cell: number for number, pieces in enumerate(shapes, start=1) for piece in pieces}
    laying = tiled.laying
    rows = []
    for piece in _in_reading_order(tiled):
        cell = piece.cell
        angle = f"{laying.degrees[cell]}°"
        size = f"{show_length(piece.box.width)} × {show_length(piece.box.height)}"
        cut = f"Template {template_of[cell]}" if cell in template_of else f"Keep the {_side_kept(tiled, piece)}"
        rows.append((*laying.references.of(cell), laying.id_at(cell), angle, size, cut))
    remedy = "Use a larger page, or give the tiles shorter ids."
    return Table(rows, _HEADINGS, _COLUMN_SHARES, _PANEL_WIDTH, remedy)


def _side_kept(tiled: TiledWall, piece: "CutPiece") -> str:
    """The part of its tile that a rectangular piece is, such as "top left"."""
    offset = complex(*piece.box.centre) - tiled.setting_out.centres[piece.cell]
    words = []
    if abs(offset.imag) > _OFF_CENTRE:
        words.append("top" if offset.imag < 0 else "bottom")
    if abs(offset.real) > _OFF_CENTRE:
        words.append("left" if offset.real < 0 else "right")
    return " ".join(words) or "middle"


def _template_pages(
    template: Template, tiled: TiledWall, number: int, pieces: Sequence["CutPiece"]
) -> Iterator[Block | NewPage]:
    """The page with the template for these pieces. One that is too large for the paper is split, as a poster is."""
    tile = tiled.setting_out.corners_at(pieces[0].cell)
    drawing = Figure(partial(_draw_template, tile, pieces[0]))
    box = box_around(tile)
    width = box.width + _FOR_DIMENSIONS + 2 * _AROUND_TILE
    height = box.height + _FOR_DIMENSIONS + 2 * _AROUND_TILE
    sheet = replace(
        template,
        header=[Heading(f"Template {number}: {_name_cells(tiled, pieces)}", HEADING)],
        footer=[SheetFooter("Face up, as it lies on the wall", "Cut away the grey.")],
    )
    room = sheet.frame()
    if width <= room.width and height <= room.height:
        yield NewPage(sheet)
        yield drawing
        return

    margins = 2 * _LARGE_SHEET_MARGIN
    large_paper = Paper(max(width + margins, _LARGE_SHEET_WIDTH), height + _FOR_WORDS + margins, _LARGE_SHEET_MARGIN)
    large_pages = flow(replace(sheet, paper=large_paper), [drawing])
    try:
        split.require_room(large_paper.media, template, USUAL_OVERLAP)
    except Clash:  # it names a poster's settings
        because = "the page is too small for a tile's template, and too small to split that over"
        remedy = "Use a larger page or a smaller margin."
        raise clash("page.size", beside="product.wall", because=because, remedy=remedy) from None
    yield from split.split_pages(large_pages, template, USUAL_OVERLAP)


def _name_cells(tiled: TiledWall, pieces: Sequence["CutPiece"]) -> str:
    names = (tiled.laying.references.of(piece.cell) for piece in pieces[:_CELLS_NAMED])
    words = "; ".join(f"row {row}, column {column}" for row, column in names)
    if len(pieces) > _CELLS_NAMED:
        words += f" and {len(pieces) - _CELLS_NAMED} more"
    return words


def _draw_template(tile: Points, piece: "CutPiece", frame: Frame) -> list[Item]:
    """Draw a tile at its true size, with the waste in grey and the cut dimensioned."""
    from tileart.drawing.areas import as_path

    room = frame.box.less(top=_FOR_DIMENSIONS, left=_FOR_DIMENSIONS)
    box = box_around(tile)
    shift = complex(*room.centre) - complex(*box.centre)
    tile_outline = paths.polygon(*map(xy, (tile + shift).tolist()))
    cut_outline = paths.place(as_path(piece.area), xy(shift))
    items: list[Item] = [
        Shape(tile_outline, Paint(_WASTE)),
        Shape(cut_outline, Paint(WHITE)),
        Shape(tile_outline, Paint(BLACK, 0.12)),
        Shape(cut_outline, Paint(BLACK, 0.3)),
    ]

    # Every corner that the cut makes is measured along the top and down the side.
    piece_corners = (point for _, points in as_path(piece.area) for point in points)
    corners = [corner for corner in piece_corners if np.abs(tile - complex(*corner)).min() > 1e-6]
    top_left = complex(box.left, box.top) + shift
    across = [box.left, box.right, *(x for x, _ in corners)]
    down = [box.top, box.bottom, *(y for _, y in corners)]
    items += _dimension_chain(top_left, 1, across, frame.scale, offset=-1j * _DIMENSION_OFFSET)
    items += _dimension_chain(top_left, 1j, down, frame.scale, offset=-_DIMENSION_OFFSET)
    return clear_labels(items, frame.box)


def _dimension_chain(
    start: complex, direction: complex, stops: Sequence[float], scale: TypeScale, offset: complex
) -> Iterator[Item]:
    """Dimension each step between these stops. The first is the lowest, and lies at `start` on the page."""
    distances = np.unique(np.round(stops, 1)) - stops[0]
    for near, far in pairwise(distances.tolist()):
        if far - near > _LEAST_STEP:
            yield from dimension(start + near * direction, start + far * direction, far - near, scale, offset)
