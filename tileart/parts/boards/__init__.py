"""A whole maze as one object, for a ball to roll in. Lengths are millimetres. This imports Shapely.

1. The ball sets the width of the corridors. They follow the maze's paths (`corridors.py`), and never leave the board.
2. The *scale* is the length of one tile. It is the least that leaves a wall between any two corridors, or else the
   most that fits the board's stated size.
3. The maze's silhouette (`silhouettes.py`) gets a rim, which makes the *deck*: the part that a lid covers. With any
   scenery, that is the board's outline.
"""

import math
from dataclasses import dataclass
from itertools import compress, product
from typing import NamedTuple

import shapely

from tileart.drawing.areas import Area, area_of_box, polygons
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.outlines import box_of
from tileart.geometry.paths import Point
from tileart.geometry.shapes import xy
from tileart.model.grid import Grid
from tileart.model.tiling import Tiling
from tileart.parts.boards.corridors import corridor_middles, line_of_route, spacing
from tileart.parts.boards.silhouettes import Silhouette, silhouette_of

_ROUND_SCENERY = 2.0
"""The border that makes a thin line of an illustration strong enough."""
_FILLET = 1.5
"""The radius of the outline's hollow corners. It also closes any slit that is narrower than twice this."""
_SMALLEST_HOLE = 4.0
"""The radius of a circle that a hole in the board must hold, or else it is filled."""
_TIP_OF_WALL = 0.45
"""The radius of a wall's free end, as a share of the least wall."""
_SMALLEST_POST = 1.5
"""The same for a free-standing post. A smaller one would snap off, and is left out."""
_THINNEST_LINE = 0.4
_BESIDE_DRAWING = 1.2
"""The least wall between an engraved line and a corridor."""
_SMALLEST_FRAGMENT = 12.0
"""In square millimetres. A smaller piece of a line that corridors have cut would look like a flaw."""
_STEPS_TO_A_QUARTER = 12
_TOLERANCE = 0.005


class BoardMeasures(NamedTuple):
    """What a board's material and its ball ask of it."""

    corridor: float
    wall: float
    """The least between two corridors."""
    rim: float
    """The least between a corridor and the board's edge."""
    size: tuple[float, float] | None
    """The width and the height that the board is to fit."""

    @property
    def pitch(self) -> float:
        """The least distance between the middles of two corridors."""
        return self.corridor + self.wall

    @property
    def margin(self) -> float:
        """The least distance from the middle of a corridor to the board's edge."""
        return self.corridor / 2 + self.rim


@dataclass(frozen=True, eq=False)
class Board:
    """A maze's board from above, with the top left of its box at (0, 0)."""

    outline: Area
    deck: Area
    corridors: Area
    drawing: Area
    """The lines to engrave on top of the walls."""
    start: Point
    goal: Point
    route: Area
    """The middle line of the way from the start to the goal."""

    @property
    def box(self) -> Box:
        return box_of(self.outline)

    @property
    def walls(self) -> Area:
        """All that stands on the floor."""
        return self.outline.difference(self.corridors)


def overflow_of(grid: Grid | Tiling, measures: BoardMeasures) -> float:
    """How many times too large for its stated size a board on this grid is. It fits if that is at most 1."""
    if not measures.size:
        return 0
    return _least_scale(grid, measures) / _scale_to_fit(silhouette_of(grid), measures, measures.size)


def size_of(grid: Grid | Tiling, measures: BoardMeasures) -> tuple[float, float]:
    """The width and the height of the board on this grid."""
    silhouette = silhouette_of(grid)
    if silhouette.is_rectangle and measures.size:
        return measures.size
    scale = _scale_of(grid, silhouette, measures)
    box = enclosing([box.place((0, 0), scale).inset(-border) for box, border in _extents(silhouette, measures)])
    return box.width, box.height


def make_board(tiling: Tiling, measures: BoardMeasures) -> Board:
    """The board of a maze. A rectangle has exactly any stated size, and another shape is as large as fits within it."""
    assert tiling.maze
    lattice = tiling.geometry
    silhouette = silhouette_of(tiling)
    scale = _scale_of(tiling, silhouette, measures)

    def enlarge(area: Area) -> Area:
        return shapely.transform(area, lambda points: points * scale)

    body = enlarge(silhouette.body)
    if silhouette.is_rectangle and measures.size:
        body = area_of_box(box_of(body).with_size(*measures.size).inset(measures.margin))
    deck = _in_one_piece(_grow(body, measures.margin), measures.margin)
    outline = _in_one_piece(deck.union(_grow(enlarge(silhouette.scenery), _ROUND_SCENERY)), _ROUND_SCENERY)
    corner = outline.bounds[:2]

    def to_origin(area: Area) -> Area:
        return shapely.transform(area, lambda points: points - corner)

    middles = corridor_middles(lattice, tiling.inside, tiling.path_sides & lattice.exits(tiling.inside))
    corridors = _corridors(to_origin(enlarge(middles)), measures)
    route = lattice.numbers_of(*tiling.maze.solution.T)
    start, goal = lattice.centres.ravel()[route[[0, -1]]] * scale - complex(*corner)
    return Board(
        outline=to_origin(outline),
        deck=to_origin(deck),
        corridors=corridors,
        drawing=_clear_of(to_origin(enlarge(silhouette.drawing)), corridors),
        start=xy(start),
        goal=xy(goal),
        route=to_origin(enlarge(line_of_route(lattice, route))),
    )


def _scale_of(grid: Grid | Tiling, silhouette: Silhouette, measures: BoardMeasures) -> float:
    return _scale_to_fit(silhouette, measures, measures.size) if measures.size else _least_scale(grid, measures)


def _least_scale(grid: Grid | Tiling, measures: BoardMeasures) -> float:
    return measures.pitch / spacing(grid.geometry)


def _extents(silhouette: Silhouette, measures: BoardMeasures) -> list[tuple[Box, float]]:
    """The box round each part of a silhouette, in tiles, and the border that it gets, in millimetres."""
    parts = (silhouette.body, measures.margin), (silhouette.scenery, _ROUND_SCENERY)
    return [(box_of(area), border) for area, border in parts if not area.is_empty]


def _scale_to_fit(silhouette: Silhouette, measures: BoardMeasures, size: tuple[float, float]) -> float:
    """The largest scale at which each part of a silhouette, from its near side to any part's far side, fits a size."""
    width, height = size
    scale = math.inf
    for (near, near_border), (far, far_border) in product(_extents(silhouette, measures), repeat=2):
        for span, room in ((far.right - near.left, width), (far.bottom - near.top, height)):
            if span > 0:
                scale = min(scale, (room - near_border - far_border) / span)
    return scale


def _grow(area: Area, distance: float) -> Area:
    return area.buffer(distance, quad_segs=_STEPS_TO_A_QUARTER).simplify(_TOLERANCE)


def _in_one_piece(area: Area, half_strut: float) -> Area:
    """The area with struts between its parts, such as an i and its dot, and with no slits or tiny holes."""
    whole, *loose = sorted(polygons(area), key=lambda part: part.area, reverse=True)
    joined: Area = whole
    while loose:
        nearest = min(loose, key=joined.distance)
        loose.remove(nearest)
        joined = shapely.union_all([joined, nearest, _grow(shapely.shortest_line(joined, nearest), half_strut)])
    fillets = _grow(_grow(joined, _FILLET), -_FILLET)
    filleted = max(polygons(joined.union(fillets)), key=lambda part: part.area)  # rounding may leave a speck
    holes = [ring for ring in filleted.interiors if not shapely.Polygon(ring).buffer(-_SMALLEST_HOLE).is_empty]
    return shapely.Polygon(filleted.exterior, holes).simplify(_TOLERANCE)


def _corridors(middles: Area, measures: BoardMeasures) -> Area:
    """The floor on which the ball rolls. No wall is left with a knife edge, and no loop with a frail post in it."""
    tip = _TIP_OF_WALL * measures.wall
    blunted = _grow(_grow(middles, measures.corridor / 2 + tip), -tip)
    smallest_post = _SMALLEST_POST * measures.wall
    floors = []
    for floor in polygons(blunted):
        islands = [ring for ring in floor.interiors if shapely.minimum_bounding_radius(ring) > smallest_post]
        floors.append(shapely.Polygon(floor.exterior, islands))
    return shapely.MultiPolygon(floors)


def _clear_of(drawing: Area, corridors: Area) -> Area:
    """What is left of a drawing between the corridors, less whatever is too small to engrave."""
    if drawing.is_empty:
        return drawing
    near_corridors = corridors.buffer(_BESIDE_DRAWING)
    pieces = polygons(_grow(_grow(drawing.difference(near_corridors), -_THINNEST_LINE / 2), _THINNEST_LINE / 2))
    is_whole = ~shapely.dwithin(pieces, near_corridors, _THINNEST_LINE)
    return shapely.union_all(list(compress(pieces, is_whole | (shapely.area(pieces) > _SMALLEST_FRAGMENT))))
