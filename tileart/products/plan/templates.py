"""Full-size templates for a wall's cut pieces."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.paths import Point
from tileart.geometry.shapes import xy
from tileart.products.plan.dimensions import FIGURES, LINE, clear_labels, dimension, show_length
from tileart.products.plan.wall import TiledWall
from tileart.products.poster import split
from tileart.products.poster.options import USUAL_OVERLAP
from tileart.runtime.conditions import clash
from tileart.runtime.errors import Clash
from tileart.typeset.blocks import Figure
from tileart.typeset.flow import NewPage, flow
from tileart.typeset.frames import Block, Frame
from tileart.typeset.furniture import SheetFooter
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading
from tileart.typeset.scale import HEADING, TypeScale
from tileart.typeset.template import Template

if TYPE_CHECKING:
    from tileart.geometry.setting_out import CutPiece

_WASTE = "#d9d9d9"
_CELLS_NAMED = 6
_DIMENSION_OFFSET = 6.0
_FOR_DIMENSIONS = 8.0
"""The room above and to the left of a template's tile."""
_AROUND_TILE = 8.0
_LEAST_STEP = 0.15
"""A shorter step between two corners of a cut gets no dimension."""
_CROSS = 2.0
"""Half of the cross at a round hole's centre."""
_ON_A_CIRCLE = 0.05
_LARGE_SHEET_MARGIN = 10.0
_LARGE_SHEET_WIDTH = 120.0
_FOR_WORDS = 20.0
"""The height that a large sheet leaves for its heading and footer."""


def template_pages(
    template: Template, tiled: TiledWall, number: int, pieces: Sequence["CutPiece"]
) -> Iterator[Block | NewPage]:
    """The page with the template for these pieces. If the paper is too small either way round, it is split."""
    tile = tiled.setting_out.corners_at(pieces[0].cell)
    drawing = Figure(partial(_draw_template, tile, pieces[0], _round_holes_in(pieces[0], tiled)))
    box = box_around(tile)
    width = box.width + _FOR_DIMENSIONS + 2 * _AROUND_TILE
    height = box.height + _FOR_DIMENSIONS + 2 * _AROUND_TILE
    sheet = replace(
        template,
        header=[Heading(f"Template {number}: {_name_cells(tiled, pieces)}", HEADING)],
        footer=[SheetFooter("Face up, as it lies on the wall", "Cut away the grey.")],
    )
    paper = sheet.paper
    turned = replace(sheet, paper=replace(paper, width=paper.height, height=paper.width))
    for page in (sheet, turned):
        room = page.frame()
        if width <= room.width and height <= room.height:
            yield NewPage(page)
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
    words = ", ".join(tiled.laying.references.name_of(piece.cell) for piece in pieces[:_CELLS_NAMED])
    if len(pieces) > _CELLS_NAMED:
        words += f" and {len(pieces) - _CELLS_NAMED} more"
    return words


def _round_holes_in(piece: "CutPiece", tiled: TiledWall) -> list[Box]:
    """The box round each round hole that takes some of a piece."""
    holes = (opening for opening in tiled.wall.surface.openings if opening.is_round)
    return [hole.box for hole in holes if hole.area.distance(piece.area) < _ON_A_CIRCLE]


def _is_on_circle(point: Point, box: Box) -> bool:
    return abs(math.dist(point, box.centre) - box.width / 2) < _ON_A_CIRCLE + box.width / 2000


def _is_on_edge(point: Point, tile: Points) -> bool:
    import shapely

    return shapely.LinearRing(as_rows(tile)).distance(shapely.Point(point)) < _ON_A_CIRCLE / 10


def _mark_hole(box: Box, scale: TypeScale) -> list[Item]:
    """A cross at a round hole's centre, and its diameter."""
    x, y = box.centre
    cross = paths.polyline((x - _CROSS, y), (x + _CROSS, y)) + paths.polyline((x, y - _CROSS), (x, y + _CROSS))
    label = scale.text(f"Ø {show_length(box.width)}", FIGURES)
    return [Shape(cross, LINE), replace(label, at=(x, y - 1.5 * _CROSS), align="centre")]


def _draw_template(tile: Points, piece: "CutPiece", holes: Sequence[Box], frame: Frame) -> list[Item]:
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

    # Every corner that the cut makes is measured along the top and down the side. A round hole is drilled from its
    # centre instead, if that is on the tile.
    piece_corners = (point for _, points in as_path(piece.area) for point in points)
    corners = [corner for corner in piece_corners if np.abs(tile - complex(*corner)).min() > 1e-6]
    for hole in holes:
        if box.holds(hole.with_size(0, 0)):
            corners = [hole.centre, *(corner for corner in corners if not _is_on_circle(corner, hole))]
            items += _mark_hole(hole.place(xy(shift)), frame.scale)
        else:
            corners = [corner for corner in corners if not _is_on_circle(corner, hole) or _is_on_edge(corner, tile)]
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
    distances = np.unique(np.round(np.subtract(stops, stops[0]), 1))
    for near, far in pairwise(distances.tolist()):
        if far - near > _LEAST_STEP:
            yield from dimension(start + near * direction, start + far * direction, far - near, scale, offset)
