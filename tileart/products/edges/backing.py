"""A layer's backing: a cartouche of its own paper, which hides the layers beneath. Lengths are in tiles.

It follows the layer's true outline, and has a line round it, so that the lines beneath end on a frame and are not
sliced off. Tiles that are cut have a frame already. This imports Shapely, so import it where it is used.
"""

from collections.abc import Sequence

import numpy as np
import shapely

from tileart.drawing.areas import Area, area_of_box, as_path
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.boxes import Box
from tileart.geometry.masks import named_mask
from tileart.geometry.outlines import area_as_traced, area_of_cells, area_within
from tileart.geometry.shapes import xy
from tileart.model.tiling import Layout, Tiling, fills_a_rectangle
from tileart.products.edges import frames
from tileart.products.edges.cut import CutEdge
from tileart.products.edges.outline import outline_to_bend
from tileart.products.edges.whole import WholeEdge
from tileart.styles.base import Band
from tileart.styles.look import Look

_MARGIN = 0.3
_ROUNDING = 0.5
"""The radius of the cartouche's inner corners."""
_LINE = 0.16
"""The width of its line, unless that would be heavier than a frame's band."""
_EAR = 0.6
"""As a share of an arrow's length."""
_HALF_A_CELL = 0.5
_FURTHEST_STRAY = 1.0
_SMALLEST_HOLE = 1.5
"""In area. A smaller hole would be a speck of the layer beneath."""
_STEPS_IN_A_QUARTER_TURN = 24


def draw_backing(edge: WholeEdge, look: Look, arrows: Sequence[tuple[complex, float]]) -> list[Shape]:
    """The paper that goes under a layer, and the line round that. It has an ear for each arrow's middle and length."""
    palette = look.palette
    if isinstance(edge, CutEdge):
        outline = area_of_box(edge.outline) if isinstance(edge.outline, Box) else edge.outline
        return [Shape(as_path(frames.grow(outline, frames.width_of(edge.bands))), Paint(palette.paper))]
    ears = [shapely.Point(xy(middle)).buffer(_EAR * length, _STEPS_IN_A_QUARTER_TURN) for middle, length in arrows]
    area = _cartouche(shapely.union_all([_area_covered(edge), *ears]), edge.reach(look) + _MARGIN)
    if look.options.edge == "whole":
        return [Shape(as_path(area), Paint(palette.paper))]
    width = min(_LINE, frames.frame_weight(area))
    paper = Shape(as_path(frames.grow(area, width / 2)), Paint(palette.paper))
    return [paper, *frames.draw_frame(area, [Band(palette.ink, 0, width)])]


def _cartouche(area: Area, margin: float) -> Area:
    """The area with a margin, and with its corners rounded."""
    # Growing too far and then shrinking back rounds off the inner corners.
    area = area.buffer(margin + _ROUNDING, _STEPS_IN_A_QUARTER_TURN).buffer(-_ROUNDING, _STEPS_IN_A_QUARTER_TURN)
    return shapely.union_all([_without_specks(part) for part in shapely.get_parts(area)])


def _without_specks(polygon: shapely.Polygon) -> shapely.Polygon:
    holes = [hole for hole in polygon.interiors if shapely.Polygon(hole).area > _SMALLEST_HOLE]
    return shapely.Polygon(polygon.exterior, holes)


def _area_covered(edge: WholeEdge) -> Area:
    """A smooth area that holds all the cells, wherever they have gone."""
    layout = edge.layout
    if isinstance(layout, Tiling) and layout.line is not None:
        return _area_spanned_by_line(layout)
    if fills_a_rectangle(layout):
        return area_of_box(edge.box)
    outline = outline_to_bend(layout) if isinstance(layout, Tiling) else None
    if not outline:
        return _area_of_tiles(layout)
    if not edge.follows_outline:
        return outline.buffer(_HALF_A_CELL).union(_area_of_tiles(layout))
    rows, columns = np.nonzero(layout.geometry.outer_sides(layout.inside))
    middles = edge.centres(rows, columns)
    points = shapely.points(middles.real, middles.imag)
    depths = shapely.distance(outline.boundary, points) * np.where(shapely.contains(outline, points), 1, -1)
    stray = np.clip(_HALF_A_CELL - depths.min(), 0, _FURTHEST_STRAY)
    return outline.buffer(float(stray), _STEPS_IN_A_QUARTER_TURN)


def _area_spanned_by_line(tiling: Tiling) -> Area:
    """The whole shape of a picture in one line. Its tiles do not show that, since the line misses many cells."""
    if tiling.contours:
        return area_within(tiling.contours).buffer(_HALF_A_CELL)
    if tiling.silhouette:
        cells, _ = named_mask(tiling.silhouette).fit_to(tiling.geometry)
        return area_as_traced(tiling.silhouette, tiling.geometry, cells).buffer(_HALF_A_CELL)
    return area_of_box(tiling.frame)


def _area_of_tiles(layout: Layout) -> Area:
    return area_of_cells(layout.geometry, layout.covered if isinstance(layout, Tiling) else layout.inside)
