"""Drawings as real geometry, for machines, which cannot paint one shape over another or clip.

Shapely is slow to import, so other modules import this one where they use it.
"""

import math
from collections.abc import Iterable
from itertools import groupby

import numpy as np
import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from tileart.colours import Colour, rgb
from tileart.drawing import images, paths
from tileart.drawing.model import Paint, Picture, Shape
from tileart.drawing.paths import Path, Point
from tileart.units import Box

Area = BaseGeometry
TOLERANCE = 0.004
"""How far, in millimetres, a flattened curve may stray."""
_SQUARE = shapely.box(0, 0, 1, 1)
_HAIR = 1e-7


def area_of_box(box: Box) -> Polygon:
    return shapely.box(box.left, box.top, box.right, box.bottom)


def polygons(area: Area) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(area))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def as_path(area: Area) -> Path:
    """Outlines clockwise on the page, and holes against them."""
    rings = (ring for part in polygons(shapely.orient_polygons(area)) for ring in (part.exterior, *part.interiors))
    return tuple(segment for ring in rings for segment in paths.polygon(*((x, y) for x, y in ring.coords[:-1])))


def filled(path: Path, tolerance: float = TOLERANCE) -> Area:
    """What the path encloses, by the non-zero rule."""
    rings = [
        np.array([*line, line[0]]) for part in paths.subpaths(path) if len(line := paths.flattened(part, tolerance)) > 2
    ]
    if len(rings) == 1 and (simple := Polygon(rings[0])).is_valid:
        return simple
    if not rings:
        return Polygon()
    start, end = np.concatenate([ring[:-1] for ring in rings]), np.concatenate([ring[1:] for ring in rings])

    def winding(face: Polygon) -> int:
        x, y = face.point_on_surface().coords[0]
        left = (end[:, 0] - start[:, 0]) * (y - start[:, 1]) > (x - start[:, 0]) * (end[:, 1] - start[:, 1])
        return int(
            ((start[:, 1] <= y) & (end[:, 1] > y) & left).sum() - ((start[:, 1] > y) & (end[:, 1] <= y) & ~left).sum()
        )

    faces = polygons(shapely.polygonize([shapely.union_all([LineString(ring) for ring in rings])]))
    return shapely.union_all([face for face in faces if winding(face)])


def covered(shape: Shape, tolerance: float) -> Area:
    """What a shape of a tile's picture paints."""
    if not shape.paint.width:
        return filled(shape.path, tolerance)
    radius, strokes = shape.paint.width / 2, []
    segments = max(2, math.ceil(math.sqrt(radius / tolerance) * 0.6))
    for part in paths.subpaths(shape.path):
        line = paths.flattened(part, tolerance)
        if part[-1] == paths.CLOSE:
            line += line[:2]
        elif shape.paint.cap == "butt":
            # A flattened curve would end slightly askew and leave a sliver at the tile's edge. Run it on past.
            controls = list(dict.fromkeys(point for _, points in part for point in points))
            line = [*_past_the_edge(controls[:2]), *line, *_past_the_edge(controls[:-3:-1])]
        if len(line) > 1:
            cap = shapely.BufferCapStyle.round if shape.paint.cap == "round" else shapely.BufferCapStyle.flat
            strokes.append(LineString(line).buffer(radius, quad_segs=segments, cap_style=cap))
    return shapely.union_all(strokes)


def _past_the_edge(end_and_before: list[Point]) -> list[Point]:
    if len(end_and_before) < 2 or _HAIR < min(end_and_before[0]) <= max(end_and_before[0]) < 1 - _HAIR:
        return []
    (x, y), (before_x, before_y) = end_and_before
    reach = 0.1 / math.hypot(x - before_x, y - before_y)
    return [(x + (x - before_x) * reach, y + (y - before_y) * reach)]


def _continued(area: Area, margin: float) -> Area:
    """The area within the unit square, with whatever reaches an edge carried straight on for `margin` beyond it."""
    parts = [area.intersection(_SQUARE)]
    for turns in range(4):
        edge = LineString(paths.flattened(paths.turned(paths.polyline((0, _HAIR), (1, _HAIR)), turns), 1))
        for contact in shapely.get_parts(area.intersection(edge)):
            if contact.length > 20 * _HAIR:
                first, last = sorted(edge.project(shapely.Point(contact.coords[n])) for n in (0, -1))
                # At a corner, each side takes the half that lies on its own side of the diagonal.
                left, right = -margin if first < 9 * _HAIR else first, 1 + margin if last > 1 - 9 * _HAIR else last
                first, last = 0 if left < 0 else first, 1 if right > 1 else last
                strip = paths.polygon(
                    (first, 2 * _HAIR), (first, 0), (left, -margin), (right, -margin), (last, 0), (last, 2 * _HAIR)
                )
                parts.append(filled(paths.turned(strip, turns)))
    return shapely.union_all(parts)


def reframed(picture: Picture, margin: float, size: float) -> Picture:
    """The picture of a tile of `size` millimetres, bled by `margin` on each side or, if that is negative, cropped."""
    if not margin:
        return picture
    share, tolerance = margin / size, TOLERANCE / size
    if picture.image is not None:
        return Picture(picture.ground, image=images.reframed(picture.image, share))
    scale, frame = 1 / (1 + 2 * share), Box(0, 0, 1, 1).inset(-share)

    def fitted(shapes: Iterable[Shape]) -> tuple[Shape, ...]:
        return tuple(shape.placed((share * scale,) * 2, scale) for shape in shapes if shape.path)

    def cut(shape: Shape) -> Shape:
        box = paths.bounds(shape.path).inset(-shape.paint.width / 2)
        if min(box.left, box.top, 1 - box.right, 1 - box.bottom) > max(-share, _HAIR):
            return shape
        area = covered(shape, tolerance)
        area = _continued(area, share) if share > 0 else area.intersection(area_of_box(frame))
        return Shape(as_path(area.simplify(_HAIR * 10)), Paint(shape.paint.colour))

    layers = tuple(fitted(map(cut, layer)) for layer in picture.layers)
    return Picture(picture.ground, layers, fitted(map(cut, picture.details)))


def is_dark(colour: Colour) -> bool:
    red, green, blue = rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue < images.DARK


def pattern(picture: Picture, size: float) -> Area:
    """The dark parts of a picture as they finally show, merged, in a square of `size` millimetres."""
    if picture.image is not None:
        return _snapped(images.traced(picture.image, size).intersection(shapely.box(0, 0, size, size)))
    area: Area = Polygon()
    for dark, shapes in groupby(picture.shapes(), lambda shape: is_dark(shape.paint.colour)):
        painted = shapely.union_all([covered(shape, TOLERANCE / size) for shape in shapes])
        area = area.union(painted) if dark else area.difference(painted)
    return _snapped(affinity.scale(area.intersection(_SQUARE), size, size, origin=(0, 0)))


def _snapped(area: Area) -> Area:
    """Snapping closes the cracks that rounding leaves between shapes that abut."""
    return shapely.union_all(polygons(shapely.set_precision(shapely.MultiPolygon(polygons(area)), 1e-4))).simplify(1e-4)
