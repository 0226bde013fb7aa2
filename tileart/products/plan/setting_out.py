"""The page that a tiler marks a wall from: its tiles and cuts, the first tile's place, and its cut-outs.

All dimension lines lie outside the wall. The cut-outs are lettered, and a table gives their measures.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from string import ascii_uppercase
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, cells_of
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.shapes import xy
from tileart.geometry.surfaces import Opening
from tileart.parts.walls import Wall
from tileart.products.plan.dimensions import BLUE, clear_labels, dimension, show_length
from tileart.products.plan.wall import TiledWall, View, centred_view, reduction_to_fit
from tileart.typeset.blocks import Figure, Space, room_below
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block, Frame
from tileart.typeset.lines import CAPITAL
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import HEADING, LABEL, NOTE, SMALL, TypeScale
from tileart.typeset.tables import Table
from tileart.typeset.template import Template

if TYPE_CHECKING:
    from tileart.drawing.areas import Area

_CUT = "#fbe3b8"
_NOTCHED = "#f3b3a3"
_FOR_DIMENSIONS = 22.0
_FOR_NAMES = 9.0
"""The room below and to the left of the wall, and that above and to its right."""
_OUTER_DIMENSION = 14.0
_INNER_DIMENSION = 6.0
_ABOVE_WALL = 2.0
_BESIDE_WALL = 4.5
_NAMES_APART = 6.0
_LEAST_DRAWING = 2.0
_NAME = replace(NOTE, colour="#555555")
_LETTER = replace(LABEL, colour=BLUE)
_OPENING_HEADINGS = ("Cut-out", "From the left", "From the foot", "Size", "Measured to")
_MOST_FOR_TABLE = 0.3
"""The share of the page's height that the drawing gives up for the table. A longer one runs on."""
_PANEL_WIDTH = 130.0


def setting_out_page(template: Template, tiled: TiledWall) -> Iterator[Block | NewPage]:
    """The drawing under its key, and then the table of any cut-outs."""
    first_tile = _first_tile(tiled)
    # The key states the reduction, which depends on the room that the key leaves. So it is measured with a long one.
    frame = room_below(template.frame(), _head(tiled, first_tile, 1 / 1000))
    table = _table_of_openings(tiled.wall)
    for_table = min(table.fit(frame).height, _MOST_FOR_TABLE * frame.height) if table.rows else 0
    room = _inside_dimensions(frame.less(bottom=for_table))
    room.require(height=_LEAST_DRAWING, width=_LEAST_DRAWING)
    reduction = reduction_to_fit(tiled.wall, room.box)
    yield NewPage(template)
    yield from _head(tiled, first_tile, reduction)
    height = tiled.wall.box.height * reduction + _FOR_DIMENSIONS + _FOR_NAMES
    yield Figure(partial(_draw, tiled, first_tile, reduction), min(height, frame.height))
    if table.rows:
        yield table


def _head(tiled: TiledWall, first_tile: Cell, reduction: float) -> list[Block]:
    key = [f"Millimetres, at about 1 : {1 / reduction:.0f}."]
    key.append(f"Lay the dotted tile, {tiled.laying.references.name_of(first_tile)}, first.")
    if tiled.wall.gap:
        key.append(f"Leave {show_length(tiled.wall.gap)} at each edge.")
    key.append("Yellow tiles are cut straight, and red ones are notched or drilled.")
    return [Heading("Setting out", HEADING), Paragraph(" ".join(key), SMALL), Space(ems=1)]


def _inside_dimensions(frame: Frame) -> Frame:
    return frame.less(top=_FOR_NAMES, start=_FOR_DIMENSIONS, bottom=_FOR_DIMENSIONS, end=_FOR_NAMES)


def _letter_of(number: int) -> str:
    """A for 0, and AA after Z."""
    rounds, place = divmod(number, len(ascii_uppercase))
    return (_letter_of(rounds - 1) if rounds else "") + ascii_uppercase[place]


def _table_of_openings(wall: Wall) -> Table:
    """Where each cut-out is, measured from the wall's left and its foot."""
    rows = [
        (_letter_of(number), *_measures_of(opening, wall.box.bottom))
        for number, opening in enumerate(wall.surface.openings)
    ]
    return Table(rows, _OPENING_HEADINGS, panel_width=_PANEL_WIDTH)


def _measures_of(opening: Opening, foot: float) -> tuple[str, str, str, str]:
    """How far an opening is from the left and from the foot, its size, and the point that is measured to."""
    box = opening.box
    if opening.is_round:
        x, y = box.centre
        return show_length(x), show_length(foot - y), f"Ø {show_length(box.width)}", "centre"
    bottom = min(box.bottom, foot)
    size = f"{show_length(box.width)} × {show_length(bottom - box.top)}"
    return show_length(box.left), show_length(foot - bottom), size, "lower left"


def _draw(tiled: TiledWall, first_tile: Cell, reduction: float, frame: Frame) -> list[Item]:
    wall = tiled.wall
    view = centred_view(wall, _inside_dimensions(frame).box, reduction)
    items = [*_tile_outlines(tiled, view), *_names(tiled, view, frame.scale)]
    items += _from_lower_left(wall.box.right, wall.box.top, _OUTER_DIMENSION, wall, view, frame.scale)
    box = _box_of_tile(tiled, first_tile)
    radius = min(1.2, tiled.setting_out.size * reduction / 5)
    items.append(Shape(paths.circle(xy(view.point(complex(*box.centre))), radius), Paint(BLUE)))
    items += _from_lower_left(box.left, box.bottom, _INNER_DIMENSION, wall, view, frame.scale)
    for number, hole in enumerate(wall.surface.holes):
        items.append(_letter_in(hole, frame.scale.text(_letter_of(number), _LETTER), view))
    return clear_labels(items, frame.box)


def _tile_outlines(tiled: TiledWall, view: View) -> Iterator[Item]:
    """The cut pieces in colour, the whole tiles, and the edges of the wall and its openings."""
    from tileart.drawing.areas import as_path

    for piece in tiled.setting_out.cuts:
        outline = as_path(piece.area)
        yield view.place(Shape(outline, Paint(_NOTCHED if piece.is_notched else _CUT)))
        yield view.stroke(outline, BLACK, 0.12)
    corners = tiled.setting_out.corners(tiled.whole_tiles).tolist()
    if whole_tiles := tuple(segment for ring in corners for segment in paths.polygon(*map(xy, ring))):
        yield view.stroke(whole_tiles, BLACK, 0.12)
    surface = tiled.wall.surface
    for area in (surface.area, *surface.holes):
        yield view.stroke(as_path(area), BLACK, 0.3)


def _first_tile(tiled: TiledWall) -> Cell:
    """The tile that fixes all the rest: in the middle of the first row or of a floor, and whole if any is."""
    setting_out, box = tiled.setting_out, tiled.wall.box

    def rank(cell: Cell) -> tuple[int, float, float]:
        centre = complex(setting_out.centres[cell])
        height = box.bottom - centre.imag if tiled.laying.rises else 0
        # The largest shapes are listed first, and are the easiest to set true.
        mould_number = setting_out.lattice.shape_at(cell).mould_number
        return mould_number, round(height, 3), round(abs(centre - complex(*box.centre)), 3)

    return min(cells_of(tiled.whole_tiles) or cells_of(setting_out.inside), key=rank)


def _box_of_tile(tiled: TiledWall, cell: Cell) -> Box:
    """The box round a tile as it is laid, which may be cut."""
    cut = (piece.box for piece in tiled.setting_out.cuts if piece.cell == cell)
    return next(cut, box_around(tiled.setting_out.corners_at(cell)))


def _from_lower_left(x: float, y: float, offset: float, wall: Wall, view: View, scale: TypeScale) -> list[Item]:
    """Dimension a point from the wall's lower left corner: across below the wall, and up to its left."""
    foot = wall.box.bottom
    corner = view.point(1j * foot)
    across = dimension(corner, view.point(complex(x, foot)), x, scale, offset=1j * offset)
    up = dimension(corner, view.point(1j * y), foot - y, scale, offset=-offset)
    return across + up


def _letter_in(hole: "Area", letter: Text, view: View) -> Text:
    """The letter in the middle of an opening or, if that is too small, just above it."""
    from tileart.geometry.outlines import box_of

    box = box_of(hole).place(xy(view.corner), view.reduction)
    x, y = box.centre
    has_room = min(box.width, box.height) > 1.2 * letter.size
    baseline = y + CAPITAL / 2 * letter.size if has_room else box.top - letter.size / 4
    return replace(letter, at=(x, baseline), align="centre")


def _names(tiled: TiledWall, view: View, scale: TypeScale) -> Iterator[Text]:
    """The columns' names above the wall and the rows' to its right. Some are left out if they would crowd."""
    setting_out = tiled.setting_out
    references = tiled.laying.references
    width, height = tiled.wall.size
    rows, columns = references.spans(setting_out.inside)
    step = math.ceil(_NAMES_APART / (references.closest * setting_out.pitch * view.reduction))
    rows = rows[::-1] if tiled.laying.rises else rows

    def name_at(name: str, at: complex) -> Text:
        return replace(scale.text(name, _NAME), at=xy(at), align="centre")

    # A cut tile's centre may be off the wall. The first such is named at the wall's edge.
    xs = (setting_out.at.real + references.column_xs * setting_out.pitch).clip(0, width)
    ys = (setting_out.at.imag + references.row_ys * setting_out.pitch).clip(0, height)
    for column in _lines_with_room(columns[::step], xs * view.reduction):
        yield name_at(references.column_name(column), view.point(xs[column]) - 1j * _ABOVE_WALL)
    for row in _lines_with_room(rows[::step], ys * view.reduction):
        label = name_at(references.row_name(row), view.point(complex(width, ys[row])) + _BESIDE_WALL)
        yield label.translate(down=CAPITAL / 2 * label.size)


def _lines_with_room(lines: range, places: NDArray[np.float64]) -> Iterator[int]:
    """These rows or columns, less any whose name would lie on the one before it."""
    last_place = math.inf
    for line in lines:
        if abs(places[line] - last_place) > 0.9 * _NAMES_APART:
            last_place = places[line]
            yield line
