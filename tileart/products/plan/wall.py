"""A tiled wall, and the picture of how it will look.

Its drawings are made in millimetres from the wall's top left, and then reduced to fit the page.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tileart.drawing.colours import WHITE
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Knockout, Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Bools
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.parts.walls import Wall
from tileart.products.plan.laying import Laying
from tileart.typeset.frames import Frame

if TYPE_CHECKING:
    from tileart.geometry.setting_out import SettingOut

_HOLE = "#f2f2f2"
_EDGE = "#777777"
_OVERHANG = 0.3
"""The farthest that a picture reaches past its cell, in units of the lattice."""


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


class View(NamedTuple):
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


def reduction_to_fit(wall: Wall, room: Box) -> float:
    """The largest reduction at which the room holds the wall."""
    return min(room.width / wall.box.width, room.height / wall.box.height)


def centred_view(wall: Wall, room: Box, reduction: float) -> View:
    """The view of a wall in the middle of the room."""
    box = room.with_size(wall.box.width * reduction, wall.box.height * reduction)
    return View(complex(box.left, box.top), reduction)


def draw_finished_wall(tiled: TiledWall, frame: Frame) -> list[Item]:
    """Draw the wall as it will look. White covers what hangs over its edges, which may reach outside the frame.

    The pattern runs on under the grout, as it does on tiles that are made for that joint.
    """
    from tileart.drawing.areas import as_path

    wall, setting_out = tiled.wall, tiled.setting_out
    room = frame.box.inset(2)
    view = centred_view(wall, room, reduction_to_fit(wall, room))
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
    surface = wall.surface
    if bare := as_path(surface.area.difference(surface.tiled_area)):
        items.append(view.place(Shape(bare, Paint(wall.grout_colour))))
    for hole in map(as_path, surface.holes):
        items += [view.place(Shape(hole, Paint(_HOLE))), view.stroke(hole, _EDGE, 0.2)]
    items.append(view.stroke(paths.rectangle(wall.box), _EDGE, 0.2))
    return items
