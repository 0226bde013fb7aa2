"""The shape of a board before it has its rim. Lengths are in tiles. This imports Shapely."""

from typing import NamedTuple

import numpy as np
import shapely

from tileart.artwork.end_pictures import as_shape
from tileart.drawing.areas import Area, painted_area, polygons
from tileart.drawing.colours import Colour, rgb
from tileart.geometry.illustrations import ILLUSTRATIONS, illustration
from tileart.geometry.outlines import area_of_cells
from tileart.geometry.shapes import xy
from tileart.geometry.silhouettes import body_of, placing_of
from tileart.model.grid import Grid
from tileart.model.tiling import Tiling, fills_a_rectangle
from tileart.parts.boards.corridors import corridor_middles
from tileart.styles.true_outline import traced_outline

_FURTHEST_CUT_CELL = 0.35
"""A corridor that is further than this outside the outline is a causeway."""
_ROUND_THE_CELLS = 0.3
"""A shape is convex if it has no hollow deeper than this."""
_FILLING_REACH = 0.75
"""A little more than from a square's corner to its centre."""
_NEARLY_BLACK = 80
"""Out of 255."""
_HAIR = 1e-3
_TOLERANCE = 0.005


class Silhouette(NamedTuple):
    """What a maze's board is cut to."""

    body: Area
    """It holds the middle of every corridor."""
    is_rectangle: bool = False
    scenery: Area = shapely.Polygon()
    """What an illustration has besides its body, such as a tail."""
    drawing: Area = shapely.Polygon()
    """An illustration's dark lines and details."""


def silhouette_of(grid: Grid | Tiling) -> Silhouette:
    """The true outline of a grid's mask or, if it has none, the plainest shape round its cells."""
    lattice = grid.geometry
    reach = corridor_middles(lattice, grid.inside, open_sides=lattice.exits(grid.inside))
    outline = traced_outline(grid)
    if not outline:
        return _plainest_round(grid, reach)

    name = grid.silhouette
    if name in ILLUSTRATIONS:
        outline = body_of(name, lattice)
    # The outline grows evenly, until it holds the corridors of the cells that it cuts.
    distances = np.asarray(shapely.distance(outline, shapely.points(shapely.get_coordinates(reach))))
    body = outline.buffer(distances[distances < _FURTHEST_CUT_CELL].max(initial=0))
    beyond = reach.difference(body).buffer(_HAIR)
    silhouette = Silhouette(body.union(beyond))
    return _with_illustration(silhouette, name, grid) if name and name in ILLUSTRATIONS else silhouette


def _plainest_round(grid: Grid | Tiling, reach: Area) -> Silhouette:
    """The box round all that a ball could reach, or its hull, or else that with its cells filled in."""
    if fills_a_rectangle(grid):
        return Silhouette(reach.envelope, is_rectangle=True)
    if area_of_cells(grid.geometry, grid.inside).buffer(_ROUND_THE_CELLS).covers(reach.convex_hull):
        return Silhouette(reach.convex_hull)
    # Growing and shrinking fills the cells between the links.
    filled = reach.buffer(_FILLING_REACH).buffer(-_FILLING_REACH)
    return Silhouette(filled.union(reach.buffer(_HAIR)))


def _with_illustration(silhouette: Silhouette, name: str, grid: Grid | Tiling) -> Silhouette:
    """The silhouette with its illustration's scenery, and with those of its lines and black patches that show."""
    origin, scale = placing_of(name, grid.geometry)
    drawing = illustration(name)
    painted = []
    dark: Area = shapely.Polygon()
    for strokes, covering in ((drawing.behind, body_of(name, grid.geometry)), (drawing.front, shapely.Polygon())):
        for stroke in strokes:
            area = painted_area(as_shape(stroke).place(xy(origin), scale), _TOLERANCE)
            painted.append(area)
            dark = dark.union(area) if stroke.width or _is_nearly_black(stroke.colour) else dark.difference(area)
        dark = dark.difference(covering)
    return silhouette._replace(scenery=shapely.union_all(painted), drawing=shapely.MultiPolygon(polygons(dark)))


def _is_nearly_black(colour: Colour) -> bool:
    return max(rgb(colour)) < _NEARLY_BLACK
