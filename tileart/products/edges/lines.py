"""The edge of a drawing of lines: bent to its true outline, with an end on every path that leaves it.

Lengths are in tiles.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Points
from tileart.geometry.boxes import Box, box_around, enclosing
from tileart.geometry.paths import Point
from tileart.geometry.shapes import xy
from tileart.model.tiling import Maze, Tiling
from tileart.products.edges.bending import bend
from tileart.products.edges.whole import WholeEdge
from tileart.styles.base import Corridor
from tileart.styles.courses import room_in
from tileart.styles.lead_outs import Doorway, cover_joint, draw_lead_outs, open_mouth
from tileart.styles.look import Look

if TYPE_CHECKING:
    from tileart.geometry.warp import Warp

_ENTRANCE_LENGTH = 0.4
_END_LENGTH = 0.32
"""How far a maze's entrance runs straight on, and about how long any path's end is. Both are shares of `room_in`."""


@dataclass(frozen=True, eq=False)
class LinesEdge(WholeEdge):
    """A tiling of lines, with its lead-outs."""

    layout: Tiling
    warp: "Warp | None"
    """None if its cells are in the shape of its outline already."""

    @property
    def is_bent(self) -> bool:
        return bool(self.warp)

    def move(self, points: Points) -> Points:
        return self.warp.move(points) if self.warp else points

    @cached_property
    def _room(self) -> float:
        return room_in(self.layout.geometry.typical_shape)

    @cached_property
    def _ways_out(self) -> dict[tuple[Cell, int], float]:
        """Each cell and side by which a path leaves the tiling, with the length of its lead-out."""
        tiling = self.layout
        if not self.has_lead_outs or (tiling.border == "closed" and not tiling.maze):
            return {}
        lattice = tiling.geometry
        leaving = tiling.path_sides & lattice.outer_sides(tiling.inside)
        lengths: dict[tuple[Cell, int], float] = {}
        for row, column in np.argwhere(leaving).tolist():
            sides = (side for side in range(lattice.sides) if leaving[row, column] >> side & 1)
            lengths |= {((row, column), side): 0.0 for side in sides}
        for end in (tiling.maze.start, tiling.maze.finish) if tiling.maze else ():
            if end.opening is not None:
                lengths[end.cell, end.opening] = _ENTRANCE_LENGTH * self._room
        return lengths

    @cached_property
    def box(self) -> Box:
        tiling = self.layout
        lattice = tiling.geometry
        box = tiling.frame
        if self.warp:
            # The pins may lie within the cells. What lies beyond them is taken to stay as wide as it was.
            cells = lattice.bounds(tiling.inside)
            pins = box_around(self.warp.pins)
            bent = box_around(self.warp.move(self.warp.pins))
            bent = bent.with_size(bent.width + cells.width - pins.width, bent.height + cells.height - pins.height)
            box = enclosing([bent, box]) if tiling.framed else bent
        if not self._ways_out:
            return box
        cells_and_sides = np.array([(*cell, side) for cell, side in self._ways_out])
        rows, columns, sides = cells_and_sides.T
        doors, ways_out = (table[np.arange(len(sides)), sides] for table in lattice.doors_of(rows, columns))
        lengths = np.array([*self._ways_out.values()]) + _END_LENGTH * self._room
        # The ends are allowed for on both sides, so that the picture stays in the middle.
        tips = self.move(doors + ways_out * lengths) - complex(*box.centre)
        width = max(box.width, 2 * float(np.abs(tips.real).max()))
        height = max(box.height, 2 * float(np.abs(tips.imag).max()))
        return box.with_size(width, height)

    def door(self, cell: Cell, side: int) -> tuple[complex, complex]:
        door, way_out = self.layout.geometry.door(cell, side)
        if (cell, side) in self._ways_out:
            door += way_out * (self._ways_out[cell, side] + _END_LENGTH * self._room / 2)
        if not self.warp:
            return door, way_out
        way_out = complex(self.warp.carry(np.array([door]), np.array([way_out]))[0])
        return complex(self.warp.move(np.array([door]))[0]), way_out / abs(way_out)

    def draw(self, look: Look, at: Point, size: float) -> list[Item]:
        look = look.suited_to(self.layout)
        if not self.warp:
            items = look.draw(self.layout, at, size)
            ends, joints = ([shape.place(at, size) for shape in shapes] for shapes in self._lead_outs(look, items))
            return [*ends, *items, *joints]
        in_tiles = look.draw_in_tiles(self.layout, size)
        ends, joints = self._lead_outs(look, in_tiles)
        return [item.place(at, size) for item in bend(self.warp, [*ends, *in_tiles, *joints], look.palette.paper)]

    def _lead_outs(self, look: Look, items: list[Item]) -> tuple[list[Shape], list[Shape]]:
        """The ends, which go under the tiles, and the patches that go over their joints."""
        grids = Inventory(items).grids
        finish = look.style.edge.lead_out
        if not grids or not finish:  # lines that swell have round ends already
            return [], []

        def lead_out(doorway: Doorway) -> Sequence[Shape]:
            return finish(doorway, look.options, look.context)

        doors = [(cell, side, length) for (cell, side), length in self._ways_out.items()]
        entrances = [door for door in doors if door[2]]
        others = [door for door in doors if not door[2]]
        for_entrances = open_mouth if look.corridor.is_hollow else lead_out
        ends = draw_lead_outs(grids[0], others, lead_out) + draw_lead_outs(grids[0], entrances, for_entrances)
        return ends, draw_lead_outs(grids[0], doors, cover_joint)

    def draw_route(self, tiling: Tiling, maze: Maze, paint: Paint, corridor: Corridor) -> Iterable[Shape]:
        shapes = list(super().draw_route(tiling, maze, paint, corridor))
        for end in (maze.start, maze.finish):
            if end.opening is not None and (length := self._ways_out.get((end.cell, end.opening))):
                door, way_out = tiling.geometry.door(end.cell, end.opening)
                line = paths.polyline(xy(door), xy(door + way_out * length))
                shapes.append(Shape(line, Paint(paint.colour, paint.width, "round")))
        return Inventory(bend(self.warp, shapes, corridor.floor)).shapes if self.warp else shapes
