"""A tile's picture cut to its edge, cropped, or given bleed. This imports Shapely, so import it where it is used."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import shapely
from shapely import LineString, Polygon

from tileart.drawing import images
from tileart.drawing.areas import CELL_TOLERANCE, HAIR, TOLERANCE, Area, area_of_cell, as_path, fill_area, painted_area
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.shapes import CellShape, xy

_SHORTEST_CONTACT = 20 * HAIR
"""An area that touches a side for less than this only grazes it."""
_AT_A_CORNER = 9 * HAIR


def cut_to_tile(picture: Picture) -> Picture:
    """Cut off whatever runs past the tile's edge."""
    if picture.overhang:
        share = -picture.overhang / picture.frame.width
        ground = picture.ground
        picture = picture.map_image(lambda image: images.add_margin(images.on_ground(image, ground), share))
        picture = replace(picture, overhang=0)
    tile = area_of_cell(picture.shape)
    return _change_near_edge(picture, -HAIR, CELL_TOLERANCE, lambda area: area.intersection(tile))


def bleed_or_crop(picture: Picture, margin: float, size: float) -> Picture:
    """Give the picture of a tile `margin` of bleed on each side or, if that is negative, crop so much off.

    `margin` and the tile's `size` are in millimetres. The result is scaled to fill the tile's shape again.
    """
    if not margin:
        return picture
    cell = picture.shape
    share = margin / size
    growth = cell.scale_to_grow_by(share)
    if picture.image is not None:
        bled = picture.map_image(lambda image: images.add_margin(image, (growth - 1) / 2))
        pixel_art = round(picture.pixel_art * growth)
        return Picture(picture.ground, image=bled.image, redraw=bled.redraw, shape=cell, pixel_art=pixel_art)
    new_outline = fill_area(paths.scale_in_tile(cell.outline, growth))

    def change(area: Area) -> Area:
        return _with_bleed(area, cell, share) if share > 0 else area.intersection(new_outline)

    changed = _change_near_edge(picture, max(-share, HAIR), TOLERANCE / size, change)
    return changed.map_shapes(lambda shape: shape.scale_in_tile(1 / growth))


def _change_near_edge(picture: Picture, clearance: float, tolerance: float, change: Callable[[Area], Area]) -> Picture:
    """Replace each shape that may come within `clearance` of the tile's edge by a fill of its changed area."""
    cell = picture.shape
    middles = np.array([cell.middle(side) for side in cell.real_sides])
    ways_out = np.array([cell.outward(side) for side in cell.real_sides])

    def change_shape(shape: Shape) -> Shape:
        if not shape.path:
            return shape
        controls = np.array([complex(*point) for _, points in shape.path for point in points])
        distances_past_sides = ((controls[:, None] - middles) / ways_out).real
        room = -distances_past_sides.max() - shape.paint.width / 2
        # A side that is bent or curved may come nearer than the line through its door.
        if room > clearance and cell.is_regular:
            return shape
        area = painted_area(shape, tolerance, cell)
        if not cell.is_regular and area_of_cell(cell).buffer(-clearance).covers(area):
            return shape
        return Shape(as_path(change(area).simplify(10 * HAIR)), Paint(shape.paint.colour))

    changed = picture.map_shapes(change_shape)
    layers = tuple(_without_empty(layer) for layer in changed.layers)
    return replace(changed, layers=layers, details=_without_empty(changed.details))


def _without_empty(shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
    return tuple(shape for shape in shapes if shape.path)


def _with_bleed(area: Area, cell: CellShape, margin: float) -> Area:
    """The area within a regular cell, with whatever reaches a side carried straight on for `margin` beyond it."""
    parts = [area.intersection(area_of_cell(cell))]
    for side in range(cell.sides):
        start, end = cell.ends(side)
        inward = -cell.outward(side) * HAIR
        edge = LineString([xy(start + inward), xy(end + inward)])
        for contact in shapely.get_parts(area.intersection(edge)):
            if contact.length > _SHORTEST_CONTACT:
                contact_ends = shapely.points([contact.coords[0], contact.coords[-1]])
                first, last = sorted(shapely.line_locate_point(edge, contact_ends, normalized=True))
                parts.append(_bleed_strip(cell, side, first, last, margin))
    return shapely.union_all(parts)


def _bleed_strip(cell: CellShape, side: int, first: float, last: float, margin: float) -> Polygon:
    """The strip outside a stretch of a side. `first` and `last` are shares of the way along it."""
    start, end = cell.ends(side)
    # At a corner, each side takes the half of the bleed that lies on its own side of the mitre.
    flare = margin * math.tan(math.pi / cell.sides) / abs(end - start)
    outer_first, outer_last = first, last
    if first < _AT_A_CORNER:
        first = 0
        outer_first = -flare
    if last > 1 - _AT_A_CORNER:
        last = 1
        outer_last = 1 + flare
    overlap = -2 * HAIR
    corners = (first, overlap), (first, 0), (outer_first, margin), (outer_last, margin), (last, 0), (last, overlap)
    way_out = cell.outward(side)
    return Polygon([xy(start + (end - start) * along + way_out * away) for along, away in corners])
