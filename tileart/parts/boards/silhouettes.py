"""The shape of a board before it has its rim. Lengths are in tiles. This imports Shapely."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely

from tileart.artwork.end_pictures import as_shape
from tileart.drawing.areas import Area, painted_area, polygons
from tileart.drawing.colours import rgb
from tileart.drawing.pictures import Shape
from tileart.geometry.illustrations import ILLUSTRATIONS, illustration
from tileart.geometry.outlines import area_of_cells
from tileart.geometry.shapes import xy
from tileart.geometry.silhouettes import body_of, placing_of
from tileart.model.grid import Grid
from tileart.model.tiling import Tiling, fills_a_rectangle
from tileart.parts.boards.corridors import corridor_middles
from tileart.styles.true_outline import traced_outline

_GROWTH = 0.1
_GROWTH_ON_RINGS = 0.35
"""An outline grows evenly by so much, to hold the corridors of nearly all the cells that it cuts."""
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


@lru_cache(maxsize=4)  # a board is measured several times before it is made
def silhouette_of(grid: Grid | Tiling) -> Silhouette:
    """The true outline of a grid's mask or, if it has none, the plainest shape round its cells."""
    lattice = grid.geometry
    reach = corridor_middles(lattice, grid.inside, open_sides=lattice.exits(grid.inside))
    outline = traced_outline(grid)
    if not outline:
        return _of_whole_cells(grid, reach)

    name = grid.silhouette
    if name in ILLUSTRATIONS:
        outline = body_of(name, lattice)
    body = outline.buffer(_GROWTH_ON_RINGS if lattice.kind.is_radial else _GROWTH)
    beyond = reach.difference(body).buffer(_HAIR)  # such as the causeways between letters
    silhouette = Silhouette(body.union(beyond))
    return _with_illustration(silhouette, name, grid) if name and name in ILLUSTRATIONS else silhouette


def _of_whole_cells(grid: Grid | Tiling, reach: Area) -> Silhouette:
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
    behind = [as_shape(stroke).place(xy(origin), scale) for stroke in drawing.behind]
    front = [as_shape(stroke).place(xy(origin), scale) for stroke in drawing.front]
    dark_behind = _paint(behind, onto=shapely.Polygon()).difference(body_of(name, grid.geometry))
    dark = _paint(front, onto=dark_behind)
    scenery = shapely.union_all([painted_area(shape, _TOLERANCE) for shape in (*behind, *front)])
    return silhouette._replace(scenery=scenery, drawing=shapely.MultiPolygon(polygons(dark)))


def _paint(shapes: Sequence[Shape], onto: Area) -> Area:
    """What is dark once these are painted over a dark area. Lines and black add to it, and other fills hide it."""
    dark = onto
    for shape in shapes:
        area = painted_area(shape, _TOLERANCE)
        is_dark = shape.paint.width or max(rgb(shape.paint.colour)) < _NEARLY_BLACK
        dark = dark.union(area) if is_dark else dark.difference(area)
    return dark
