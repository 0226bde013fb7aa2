"""The board that the tiles lie on: its edge, a row of vias round it, its mounting holes and its connectors.

A rectangular grid has a rectangular board, however ragged its cells. Any other follows its shape, which takes Shapely.
Lengths are in tiles.
"""

from functools import lru_cache

import numpy as np

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_points
from tileart.geometry.dashes import evenly_round
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.model.tiling import Tiling, fills_a_rectangle
from tileart.styles.circuit import parts
from tileart.styles.circuit.parts import LANES, Materials, put
from tileart.styles.courses import room_in

_MARGIN, _NARROW_MARGIN = 0.75, 0.16
"""From the cells to the edge. A maze has the narrow one, which leaves its arrows clear."""
_BARE_RIM = 0.13
"""The copper stops so far short of the edge."""
_EDGE_WIDTH = 0.035
_CORNER_RADIUS = 0.45
_VIA_INSET, _VIA_SPACING, _VIA_RADIUS = 0.36, 0.5, 0.055
_HOLE_INSET = 0.5
_ROOM_BESIDE_A_VIA = 0.42
_FINGER_LENGTH, _FINGER_WIDTH = 0.24, 0.1
_CORNERS_IN_THE_MARGIN = 0.45
"""The share of the margin into which cells may jut, where the board has a smooth shape."""
_SMOOTHING = 1.2
"""Notches in a board's outline are filled in up to this radius."""


def reach(tiling: Tiling) -> float:
    """How far the board goes past the outer tiles."""
    board = paths.bounds(_outline(tiling, 0))
    cells = tiling.frame
    overhangs = cells.left - board.left, cells.top - board.top, board.right - cells.right, board.bottom - cells.bottom
    return max(*overhangs, 0) + _EDGE_WIDTH / 2


def draw_board(tiling: Tiling, materials: Materials) -> list[Shape]:
    """All that lies under the tiles and round them."""
    edge = _outline(tiling, 0)
    shapes = [
        Shape(edge, Paint(materials.board)),
        Shape(_outline(tiling, _BARE_RIM), Paint(materials.pour)),
        Shape(edge, Paint(materials.edge, _EDGE_WIDTH)),
    ]
    doors, ways_out = _ways_off(tiling)
    length = min(_FINGER_LENGTH, _margin(tiling))
    shapes += _connectors(doors, ways_out * length, room_in(tiling.geometry.typical_shape), materials)
    if tiling.maze:
        return shapes

    holes = _mounting_holes(tiling)
    taken = np.concatenate([holes, doors + _FINGER_LENGTH * ways_out])
    vias = evenly_round(_outline(tiling, _VIA_INSET), _VIA_SPACING)
    is_clear = (np.abs(vias[:, None] - taken) > _ROOM_BESIDE_A_VIA).all(axis=1)
    for part, places in (parts.via(materials, _VIA_RADIUS), vias[is_clear]), (parts.mounting_hole(materials), holes):
        shapes += (shape for place in places.tolist() for shape in put(part, xy(place)))
    return shapes


def _margin(tiling: Tiling) -> float:
    return _NARROW_MARGIN if tiling.maze else _MARGIN


@lru_cache(maxsize=8)
def _outline(tiling: Tiling, inset: float) -> Path:
    """The line that runs so far within the board's edge."""
    if fills_a_rectangle(tiling):
        cells = tiling.geometry.bounds(tiling.inside)
        radius = min(_CORNER_RADIUS, 2 * _margin(tiling))
        return paths.rectangle(cells.inset(inset - _margin(tiling)), max(radius - inset, 0))
    import shapely

    from tileart.drawing.areas import as_path
    from tileart.geometry import outlines
    from tileart.styles.true_outline import traced_outline

    area = outlines.area_of_cells(tiling.geometry, tiling.inside)
    if shape := traced_outline(tiling):
        furthest = float(shapely.distance(shape, shapely.points(shapely.get_coordinates(area))).max())
        area = shape.buffer(max(furthest - _CORNERS_IN_THE_MARGIN * _margin(tiling), 0))
    grown = area.buffer(_margin(tiling) + _SMOOTHING, quad_segs=32)
    return as_path(grown.buffer(-_SMOOTHING - inset, quad_segs=32))


def _mounting_holes(tiling: Tiling) -> Points:
    """One in each corner of a rectangular board."""
    if not fills_a_rectangle(tiling):
        return np.empty(0, dtype=complex)
    box = tiling.geometry.bounds(tiling.inside).inset(_HOLE_INSET - _MARGIN)
    return as_points(np.array([(x, y) for x in (box.left, box.right) for y in (box.top, box.bottom)]))


def _ways_off(tiling: Tiling) -> tuple[Points, Points]:
    """The middle of each door by which a bus leaves the grid, and its way out."""
    lattice = tiling.geometry
    leaving = tiling.path_sides & lattice.outer_sides(tiling.inside)
    rows, columns = np.nonzero(leaving)
    doors, ways_out = lattice.doors_of(rows, columns)
    is_open = leaving[rows, columns, None] >> np.arange(lattice.sides) & 1 == 1
    return doors[is_open], ways_out[is_open]


def _connectors(doors: Points, lengths: Points, room: float, materials: Materials) -> list[Shape]:
    """A gold finger on the end of each trace that leaves the grid. `lengths` run from the doors to their tips."""
    fingers: list[paths.Segment] = []
    for door, length in zip(doors.tolist(), lengths.tolist(), strict=True):
        for lane in LANES:
            start = door + 1j * length / abs(length) * lane * room
            fingers += paths.polyline(xy(start), xy(start + length))
    if not fingers:
        return []
    bare_board = Shape(tuple(fingers), Paint(materials.board, parts.CLEARING * room))
    return [bare_board, Shape(tuple(fingers), Paint(materials.gold, _FINGER_WIDTH * room))]
