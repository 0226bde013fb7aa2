"""Two drawings of a tiled wall: how it will look, and its setting out with dimensions.

Both are made in millimetres from the wall's top left, and then reduced to fit the page.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Knockout, Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Points, cells_of
from tileart.geometry.boxes import Box, box_around, enclosing
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.parts.walls import Wall
from tileart.products.plan.dimensions import BLUE, clear_labels, dimension, show_length
from tileart.products.plan.laying import Laying
from tileart.typeset.blocks import Figure, room_below
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block, Frame
from tileart.typeset.lines import CAPITAL
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import HEADING, NOTE, SMALL, TypeScale
from tileart.typeset.template import Template

if TYPE_CHECKING:
    from tileart.geometry.setting_out import SettingOut

_CUT = "#fbe3b8"
_NOTCHED = "#f3b3a3"
_HOLE = "#f2f2f2"
_EDGE = "#777777"
_OVERHANG = 0.3
"""The farthest that a picture reaches past its cell, in units of the lattice."""
_FOR_DIMENSIONS = 22.0
_FOR_NAMES = 9.0
"""The room above and to the left of the setting out, and that below and to its right."""
_OUTER_DIMENSION = 14.0
_INNER_DIMENSION = 6.0
_BESIDE_WALL = 4.0
_NAMES_APART = 4.5
_LEAST_DRAWING = 2.0
_NAME = replace(NOTE, colour="#555555")
_HOLE_SIZE = replace(NOTE, colour=BLUE)


@dataclass(frozen=True)
class TiledWall:
    """A wall, where its tiles lie and which are cut, and the pattern that they carry."""

    wall: Wall
    setting_out: "SettingOut"
    laying: Laying

    @property
    def whole_tiles(self) -> Bools:
        """The cells whose tiles are not cut."""
        cells = self.setting_out.inside.copy()
        for piece in self.setting_out.cuts:
            cells[piece.cell] = False
        return cells


class _View(NamedTuple):
    """Where a wall is drawn on the page."""

    corner: complex
    reduction: float
    """Millimetres on the page to one on the wall."""

    def point(self, on_wall: complex) -> complex:
        return self.corner + on_wall * self.reduction

    def place(self, shape: Shape) -> Shape:
        return shape.place(xy(self.corner), self.reduction)

    def stroke(self, path: Path, colour: str, width: float) -> Shape:
        """A path on the wall, drawn with a pen that is so wide on the page."""
        return self.place(Shape(path, Paint(colour, width / self.reduction)))


def _reduction(wall: Wall, room: Box) -> float:
    return min(room.width / wall.box.width, room.height / wall.box.height)


def _centred_view(wall: Wall, room: Box, reduction: float) -> _View:
    box = room.with_size(wall.box.width * reduction, wall.box.height * reduction)
    return _View(complex(box.left, box.top), reduction)


def _outlines(corners: Points) -> Path:
    """A closed outline for each row of corners."""
    return tuple(segment for ring in corners.tolist() for segment in paths.polygon(*map(xy, ring)))


def draw_finished_wall(tiled: TiledWall, frame: Frame) -> list[Item]:
    """Draw the wall as it will look. White covers what hangs over its edges, which may reach outside the frame.

    The pattern runs on under the grout, as it does on tiles that are made for that joint.
    """
    wall, setting_out = tiled.wall, tiled.setting_out
    room = frame.box.inset(2)
    view = _centred_view(wall, room, _reduction(wall, room))
    cells = paths.place(tiled.laying.outlines(setting_out.inside), xy(setting_out.at), setting_out.pitch)

    items: list[Item] = [
        view.place(Shape(paths.rectangle(wall.box), Paint(wall.grout_colour))),
        view.place(Shape(cells, Paint(tiled.laying.look.palette.paper))),
        tiled.laying.pictures.place(xy(view.point(setting_out.at)), setting_out.pitch * view.reduction),
    ]
    if setting_out.grout:
        items.append(view.place(Shape(cells, Paint(wall.grout_colour, setting_out.grout))))
    elif setting_out.lattice.kind.is_of_polygons:  # tiles from one mould have one colour
        items.append(view.stroke(cells, wall.grout_colour, 0.15))
    covered = enclosing([wall.box, paths.bounds(cells)])
    overhang = paths.frame(covered.inset(-_OVERHANG * setting_out.pitch), wall.box)
    items.append(view.place(Knockout(overhang, Paint(WHITE))))
    for hole in wall.holes:
        on_wall = hole.less(right=max(hole.right - wall.box.right, 0), bottom=max(hole.bottom - wall.box.bottom, 0))
        items.append(view.place(Shape(paths.rectangle(on_wall), Paint(_HOLE))))
        items.append(view.stroke(paths.rectangle(on_wall), _EDGE, 0.2))
    items.append(view.stroke(paths.rectangle(wall.box), _EDGE, 0.2))
    return items


def setting_out_page(template: Template, tiled: TiledWall) -> Iterator[Block | NewPage]:
    """The page that a tiler marks the wall from."""
    # The key states the reduction, which depends on the room that the key leaves. So it is measured with a long one.
    room = _inside_dimensions(room_below(template.frame(), _setting_out_head(1 / 1000)))
    room.require(height=_LEAST_DRAWING, width=_LEAST_DRAWING)
    reduction = _reduction(tiled.wall, room.box)
    yield NewPage(template)
    yield from _setting_out_head(reduction)
    yield Figure(partial(_draw_setting_out, tiled, reduction))


def _setting_out_head(reduction: float) -> list[Block]:
    key = f"Millimetres, at about 1 : {1 / reduction:.0f}. Yellow tiles are cut, and red ones are notched. "
    key += "Lay the dotted tile first."
    return [Heading("Setting out", HEADING), Paragraph(key, SMALL)]


def _inside_dimensions(frame: Frame) -> Frame:
    return frame.less(top=_FOR_DIMENSIONS, start=_FOR_DIMENSIONS, bottom=_FOR_NAMES, end=_FOR_NAMES)


def _draw_setting_out(tiled: TiledWall, reduction: float, frame: Frame) -> list[Item]:
    wall = tiled.wall
    view = _centred_view(wall, _inside_dimensions(frame).box, reduction)
    items = [
        *_tile_outlines(tiled, view),
        *_from_corner(complex(*wall.size), _OUTER_DIMENSION, view, frame.scale),
        *_names(tiled, view, frame.scale),
        *_first_tile(tiled, view, frame.scale),
    ]
    for hole in wall.holes:
        items += _hole_dimensions(hole, view, frame.scale)
    return clear_labels(items, frame.box)


def _tile_outlines(tiled: TiledWall, view: _View) -> Iterator[Item]:
    """The cut pieces in colour, the whole tiles, and the edges of the wall and its holes."""
    from tileart.drawing.areas import as_path

    for piece in tiled.setting_out.cuts:
        outline = as_path(piece.area)
        yield view.place(Shape(outline, Paint(_NOTCHED if piece.is_notched else _CUT)))
        yield view.stroke(outline, BLACK, 0.12)
    if whole_tiles := _outlines(tiled.setting_out.corners(tiled.whole_tiles)):
        yield view.stroke(whole_tiles, BLACK, 0.12)
    for box in (tiled.wall.box, *tiled.wall.holes):
        yield view.stroke(paths.rectangle(box), BLACK, 0.4)


def _from_corner(point: complex, offset: float, view: _View, scale: TypeScale) -> list[Item]:
    """Dimension a point from the wall's top left: across above the wall, and down to its left."""
    across = dimension(view.corner, view.point(point.real), point.real, scale, offset=-1j * offset)
    down = dimension(view.corner, view.point(1j * point.imag), point.imag, scale, offset=-offset)
    return across + down


def _first_tile(tiled: TiledWall, view: _View, scale: TypeScale) -> list[Item]:
    """Mark and dimension the first whole tile, which fixes all the rest."""
    setting_out = tiled.setting_out
    whole_cells = cells_of(tiled.whole_tiles)
    if not whole_cells:
        return []
    # The largest shapes are listed first, and are the easiest to set true.
    cell = min(whole_cells, key=lambda cell: setting_out.lattice.shape_at(cell).mould_number)
    radius = min(1.2, setting_out.size * view.reduction / 5)
    dot = Shape(paths.circle(xy(view.point(setting_out.centres[cell])), radius), Paint(BLUE))
    box = box_around(setting_out.corners_at(cell))
    return [dot, *_from_corner(complex(box.left, box.top), _INNER_DIMENSION, view, scale)]


def _hole_dimensions(hole: Box, view: _View, scale: TypeScale) -> list[Item]:
    """A cut-out's distance from the wall's left and top, and its size."""
    x, y = hole.centre
    from_left = dimension(view.point(complex(0, y)), view.point(complex(hole.left, y)), hole.left, scale)
    from_top = dimension(view.point(complex(x, 0)), view.point(complex(x, hole.top)), hole.top, scale)

    size = scale.text(f"{show_length(hole.width)} × {show_length(hole.height)}", _HOLE_SIZE)
    size = replace(size, at=xy(view.point(complex(x, y))), align="centre")
    room = hole.width * view.reduction - 1
    # In a hole that is too small for it, it runs over the edges.
    size = size.within(room) if size.fits(room) else size.at_size(size.least)
    return [*from_left, *from_top, size.translate(down=CAPITAL / 2 * size.size)]


def _names(tiled: TiledWall, view: _View, scale: TypeScale) -> Iterator[Text]:
    """The columns' names below the wall and the rows' to its right. Some are left out if they would crowd."""
    setting_out = tiled.setting_out
    references = tiled.laying.references
    width, height = tiled.wall.size
    rows, columns = references.spans(setting_out.inside)
    step = math.ceil(_NAMES_APART / (references.closest * setting_out.pitch * view.reduction))

    def name_at(name: str, at: complex) -> Text:
        return replace(scale.text(name, _NAME), at=xy(at), align="centre")

    # A cut tile's centre may be off the wall. The first such is named at the wall's edge.
    xs = (setting_out.at.real + references.column_xs * setting_out.pitch).clip(0, width)
    ys = (setting_out.at.imag + references.row_ys * setting_out.pitch).clip(0, height)
    for column in _lines_with_room(columns[::step], xs * view.reduction):
        yield name_at(references.column_name(column), view.point(complex(xs[column], height)) + 1j * _BESIDE_WALL)
    for row in _lines_with_room(rows[::step], ys * view.reduction):
        label = name_at(references.row_name(row), view.point(complex(width, ys[row])) + _BESIDE_WALL)
        yield label.translate(down=CAPITAL / 2 * label.size)


def _lines_with_room(lines: range, places: NDArray[np.float64]) -> Iterator[int]:
    """These rows or columns, less any whose name would lie on the one before it."""
    last_place = -math.inf
    for line in lines:
        if places[line] - last_place > 0.75 * _NAMES_APART:
            last_place = places[line]
            yield line
