"""The edge of a drawing of lines: bent to its true outline, with an end on every path that leaves it.

Lengths are in tiles.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Points, as_points
from tileart.geometry.boxes import Box, box_around, enclosing
from tileart.geometry.paths import Point
from tileart.model.tiling import Maze, Tiling
from tileart.products.edges.bending import bend
from tileart.products.edges.whole import WholeEdge
from tileart.products.route import crossings_of, route_by_cells
from tileart.styles.base import Corridor
from tileart.styles.courses import room_in
from tileart.styles.lead_outs import Doorway, Exit, LeadOut, cover_joint, draw_lead_outs, exits_of, open_mouth
from tileart.styles.look import Look

if TYPE_CHECKING:
    from tileart.geometry.warp import Warp
    from tileart.products.edges.rim import Rim

_ENTRANCE_LENGTH = 0.4
_END_LENGTH = 0.3
"""How far a maze's entrance runs straight on, and about how long any path's end is. Both are shares of `room_in`."""
_TOLERANCE = 0.01
_SWOLLEN_END = 0.4
"""The same for the round end of a line that swells, at its widest."""


@dataclass(frozen=True, eq=False)
class LinesEdge(WholeEdge):
    """A tiling of lines, with its lead-outs."""

    layout: Tiling
    warp: "Warp | None"
    """None if its cells are in the shape of its outline already."""
    swells: bool = False
    """Whether its lines swell. They then have round ends of their own, in place of lead-outs."""
    rim: "Rim | None" = None
    """The cells along the border, if their paths are drawn afresh."""

    @property
    def follows_outline(self) -> bool:
        return bool(self.warp)

    def move(self, points: Points) -> Points:
        return self.warp.move(points) if self.warp else points

    @cached_property
    def _room(self) -> float:
        return room_in(self.layout.geometry.typical_shape)

    @cached_property
    def _exits(self) -> dict[tuple[Cell, int], Exit]:
        """The doors by which paths leave the tiling, as they lie once it is bent."""
        tiling = self.layout
        if tiling.border == "closed" and not tiling.maze:
            return {}
        lattice = tiling.geometry
        exits = exits_of(lattice, tiling.path_sides & lattice.outer_sides(tiling.inside))
        if self.warp and exits:
            exits = [self._on_the_rim(door) for door in _bend_exits(self.warp, exits)]
        ends = (tiling.maze.start, tiling.maze.finish) if tiling.maze and self.has_lead_outs else ()
        entrances = [(end.cell, end.opening) for end in ends]
        by_door = {}
        for door in exits:
            is_entrance = (door.cell, door.side) in entrances
            by_door[door.cell, door.side] = door._replace(length=_ENTRANCE_LENGTH * self._room if is_entrance else 0)
        return by_door

    def _on_the_rim(self, door: Exit) -> Exit:
        """An exit where the rim has put it, if its cell is part of one."""
        if not self.rim or not self.rim.cells[door.cell]:
            return door
        place = self.rim.numbers[door.cell], door.side
        way_out = complex(self.rim.ways_out[place])
        return door._replace(middle=complex(self.rim.doors[place]), way_out=way_out, along=1j * way_out)

    def line_across(self, cell: Cell, first: int, last: int | None, plain: Points) -> Points:
        if not self.rim or not self.rim.cells[cell]:
            return self.move(plain)
        return as_points(np.array(paths.flatten(self.rim.course(cell, first, last), _TOLERANCE)))

    def _tip_of(self, door: Exit) -> complex:
        """About where a lead-out ends."""
        if self.swells and self.layout.maze:
            return door.middle + door.way_out * _SWOLLEN_END * self._room
        length = door.length + _END_LENGTH * self._room if self.has_lead_outs else 0
        return door.middle + door.way_out * length

    @cached_property
    def box(self) -> Box:
        box = self._box_of_cells()
        if not self._exits:
            return box
        # The ends are allowed for on both sides, so that the picture stays in the middle.
        tips = np.array([self._tip_of(door) for door in self._exits.values()]) - complex(*box.centre)
        width = max(box.width, 2 * float(np.abs(tips.real).max()))
        height = max(box.height, 2 * float(np.abs(tips.imag).max()))
        return box.with_size(width, height)

    def _box_of_cells(self) -> Box:
        tiling = self.layout
        if not self.warp:
            return tiling.frame
        # The pins may lie within the cells. What lies beyond them is taken to stay as wide as it was.
        cells = tiling.geometry.bounds(tiling.covered)
        pins = box_around(self.warp.pins)
        bent = box_around(self.warp.move(self.warp.pins))
        bent = bent.with_size(bent.width + cells.width - pins.width, bent.height + cells.height - pins.height)
        return enclosing([bent, tiling.frame]) if tiling.framed else bent

    def door(self, cell: Cell, side: int) -> tuple[complex, complex]:
        door = self._exits[cell, side]
        return self._tip_of(door), door.way_out

    def draw(self, look: Look, at: Point, size: float) -> list[Item]:
        if self.warp:
            plain = look.draw_flat(self.layout, (0, 0), 1)
            bent = bend(self.warp, plain, look.palette.paper, look.style.edge.keeps_widths, self.rim)
            tiles: list[Item] = [item.place(at, size) for item in bent]
        else:
            plain = tiles = look.draw(self.layout, at, size)
        grids = Inventory(plain).grids
        if not grids:
            return tiles
        ends = [shape.place(at, size) for shape in self._draw_ends(grids[0], look)] if self.has_lead_outs else []
        joints = [shape.place(at, size) for shape in self._draw_at_exits(grids[0], look, cover_joint)]
        return [*ends, *tiles, *joints]

    def _draw_ends(self, grid: TileGrid, look: Look) -> list[Shape]:
        def lead_out(doorway: Doorway) -> Sequence[Shape]:
            if doorway.length and look.corridor.is_hollow:
                return open_mouth(doorway)
            assert look.style.edge.lead_out
            return look.style.edge.lead_out(doorway, look.options, look.context)

        return self._draw_at_exits(grid, look, lead_out)

    def _draw_at_exits(self, grid: TileGrid, look: Look, lead_out: LeadOut) -> list[Shape]:
        return draw_lead_outs(grid, [*self._exits.values()], lead_out, look.style.edge.keeps_widths)

    def draw_route(self, tiling: Tiling, maze: Maze, paint: Paint, corridor: Corridor) -> Iterable[Shape]:
        if self.rim:
            shapes = list(route_by_cells(tiling, maze, paint, corridor.bend, left_out=self.rim.cells))
        else:
            shapes = list(super().draw_route(tiling, maze, paint, corridor))
        if self.warp:
            shapes = Inventory(bend(self.warp, shapes, corridor.floor)).shapes
        if self.rim:
            crossings = (crossing for crossing in crossings_of(tiling, maze) if self.rim.cells[crossing[0]])
            along_rim = tuple(segment for crossing in crossings for segment in self.rim.course(*crossing))
            shapes.append(Shape(along_rim, replace(paint, cap="round")))
        for door in self._exits.values():
            if door.length:
                line = door.lay(paths.polyline((0, 0), (door.length, 0)))
                shapes.append(Shape(line, replace(paint, cap="round")))
        return shapes


def _bend_exits(warp: "Warp", exits: list[Exit]) -> list[Exit]:
    """The exits where the warp takes them. A lead-out runs straight on, since a warp is only sound within the cells."""
    middles, ways_out, alongs = np.array([(door.middle, door.way_out, door.along) for door in exits]).T
    at_doors = warp.at(middles)
    bent = np.column_stack([at_doors.moved, np.sign(at_doors.carry(ways_out)), at_doors.carry(alongs)])
    return [
        Exit(door.cell, door.side, door.length, *how_it_lies)
        for door, how_it_lies in zip(exits, bent.tolist(), strict=True)
    ]
