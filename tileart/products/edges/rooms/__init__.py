"""A maze whose outer wall is its true outline, with its cells cut to that. Lengths are in tiles.

`geometry/rooms.py` finds the rooms. Each differs from the next, so they are drawn from their own outlines and not from
the tiles' pictures: as walls (`walls.py`), or as paths with a tint between them (`paths.py`). An illustration adds its
scenery (`scenery.py`). This imports Shapely, so import it where it is used.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely

from tileart.drawing.areas import Area, area_of_box
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.arrays import Bools, Cell, Ints, Points, as_points, number_of
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.outlines import box_of
from tileart.geometry.paths import Point
from tileart.geometry.pieces import MOST_CELLS
from tileart.geometry.rooms import Rooms, rooms_within
from tileart.model.tiling import Maze, Tiling, fills_a_rectangle
from tileart.products.edges.adornments import Adornments
from tileart.products.edges.rooms import paths, walls
from tileart.products.edges.rooms.scenery import Scenery, scenery_of
from tileart.products.edges.rooms.ways import lines_across, route_through
from tileart.products.edges.whole import WholeEdge
from tileart.styles.base import Corridor
from tileart.styles.courses import has_bays
from tileart.styles.look import Look
from tileart.styles.true_outline import traced_outline, with_symmetry_of

_GROWTH = 0.1
"""The rooms reach so far beyond the outline, so that the outer wall does not narrow those that are cut."""
_MOST_CELLS_OF_PATHS = 6000
"""Outlined paths are slow to work out, and so many are too small for the steps in their border to matter."""


@dataclass(frozen=True, eq=False)
class RoomsEdge(WholeEdge):
    """A tiling of walls or of outlined paths, cut to its true outline."""

    layout: Tiling
    rooms: Rooms
    scenery: Scenery

    @cached_property
    def box(self) -> Box:
        return enclosing([box_of(self._covered), self.layout.frame]) if self.layout.framed else box_of(self._covered)

    @cached_property
    def _covered(self) -> Area:
        covered = shapely.union_all([self.rooms.pieces.area, self.scenery.body, self.scenery.covered])
        shapely.prepare(covered)
        return covered

    @property
    def follows_outline(self) -> bool:
        return True

    def reach(self, look: Look) -> float:
        corridor = look.suited_to(self.layout).corridor
        if corridor.wall:
            return self.scenery.outer_wall(corridor.wall).width / 2
        assert corridor.casing
        return self.scenery.margin + self.scenery.outer_wall(corridor.casing).width / 2

    def adornments(self, look: Look) -> Adornments:
        return Adornments(tuple(self.scenery.behind(look.palette)), self.scenery.front)

    def draw(self, look: Look, at: Point, size: float) -> list[Item]:
        draw = walls.draw if look.corridor.wall else paths.draw
        return [shape.place(at, size) for shape in draw(self.layout, self.rooms, self.scenery, look)]

    def draw_route(self, tiling: Tiling, maze: Maze, paint: Paint, corridor: Corridor) -> Iterable[Shape]:
        return route_through(self.rooms, tiling, maze, paint, corridor)

    def covers(self, points: Points) -> Bools:
        return np.asarray(shapely.contains_xy(self._covered, points.real, points.imag))

    def door(self, cell: Cell, side: int) -> tuple[complex, complex]:
        entrance = self.rooms.entrances[cell, side]
        return entrance.middle + _GROWTH * entrance.way_out, entrance.way_out

    def centres(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(self.rooms.pieces.hubs[rows * self.layout.columns + columns])

    def room_at(self, cell: Cell) -> float:
        share = self.rooms.pieces.hub_shares[number_of(cell, self.layout.columns)]
        return super().room_at(cell) * float(share)

    def corners(self, rows: Ints, columns: Ints) -> Points:
        rings = shapely.get_exterior_ring(self.rooms.pieces.main_polygons[rows * self.layout.columns + columns])
        outlines = [as_points(shapely.get_coordinates(ring)) for ring in rings]
        longest = max(map(len, outlines))
        return np.array([np.pad(outline, (0, longest - len(outline)), mode="edge") for outline in outlines])

    def line_across(self, cell: Cell, first: int, last: int | None, plain: Points) -> Points:
        return as_points(shapely.get_coordinates(lines_across(self.rooms, self.layout, [(cell, first, last)])))


def rooms_edge_of(tiling: Tiling, look: Look) -> RoomsEdge | None:
    """The edge of a tiling that has a wall all round, if this look can draw it in rooms."""
    if look.wall_of(tiling):
        can_draw = tiling.tiles.size <= MOST_CELLS
    else:
        is_plain_maze = tiling.maze is not None and not (look.is_coloured or look.swells)
        # Cutting a cell that has a bay may pinch a thin path shut.
        is_convex = not any(map(has_bays, tiling.geometry.shapes))
        can_draw = is_plain_maze and is_convex and tiling.inside.sum() <= _MOST_CELLS_OF_PATHS
    return _find_edge(tiling) if can_draw else None


@lru_cache(maxsize=256)  # a book draws each of its mazes again for the keys
def _find_edge(tiling: Tiling) -> RoomsEdge | None:
    ends = (tiling.maze.start, tiling.maze.finish) if tiling.maze else ()
    entrances = [(end.cell, end.opening) for end in ends if end.opening is not None]
    ways_out = np.bitwise_count(tiling.path_sides & ~tiling.geometry.exits(tiling.inside)).sum()
    outline = _outline_of(tiling)
    if ways_out != len(entrances) or not outline:
        return None
    scenery = scenery_of(tiling, outline, _GROWTH)
    rooms = rooms_within(scenery.floor, tiling.geometry, tiling.inside, tiling.path_sides, entrances)
    return RoomsEdge(tiling, rooms, scenery) if rooms else None


def _outline_of(tiling: Tiling) -> Area | None:
    """The shape that the cells were traced from or, for a floor with a ragged border, the box round them."""
    if area := traced_outline(tiling):
        return with_symmetry_of(tiling, area)
    return area_of_box(tiling.frame.inset(_GROWTH)) if fills_a_rectangle(tiling) else None
