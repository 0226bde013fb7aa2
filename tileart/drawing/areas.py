"""Drawings as real geometry, for machines, which cannot paint one shape over another or clip.

Shapely is slow to import, so other modules import this one where they use it.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import groupby

import numpy as np
import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from tileart.drawing import images
from tileart.drawing.colours import Colour, rgb
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CellShape, xy

Area = BaseGeometry
TOLERANCE = 0.004
"""How far, in millimetres, a flattened curve may stray."""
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


def covered(shape: Shape, tolerance: float, run_on: bool = True) -> Area:
    """What a shape of a tile's picture paints. With `run_on`, it is yet to be cut to the tile's edge."""
    if not shape.paint.width:
        return filled(shape.path, tolerance)
    radius, strokes = shape.paint.width / 2, []
    segments = max(2, math.ceil(math.sqrt(radius / tolerance) * 0.6))
    for part in paths.subpaths(shape.path):
        line = paths.flattened(part, tolerance)
        if part[-1] == paths.CLOSE:
            line += line[:2]
        elif shape.paint.cap == "butt" and run_on:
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


@cache
def area_of(shape: CellShape) -> Area:
    return filled(shape.outline, 1e-4)


def _continued(area: Area, shape: CellShape, margin: float) -> Area:
    """The area within the shape, with whatever reaches an edge carried straight on for `margin` beyond it."""
    parts, flare = (
        [area.intersection(area_of(shape))],
        margin * math.tan(math.pi / shape.sides) / abs(shape.corners[1] - shape.corners[0]),
    )
    for side in range(shape.sides):
        (start, end), out = shape.ends(side), shape.outward(side)
        edge = LineString([xy(start - out * _HAIR), xy(end - out * _HAIR)])
        for contact in shapely.get_parts(area.intersection(edge)):
            if contact.length > 20 * _HAIR:
                first, last = sorted(edge.project(shapely.Point(contact.coords[n]), normalized=True) for n in (0, -1))
                # At a corner, each side takes the half that lies on its own side of the mitre.
                left, right = -flare if first < 9 * _HAIR else first, 1 + flare if last > 1 - 9 * _HAIR else last
                first, last = 0 if left < 0 else first, 1 if right > 1 else last
                strip = (first, -2 * _HAIR), (first, 0), (left, margin), (right, margin), (last, 0), (last, -2 * _HAIR)
                parts.append(Polygon([xy(start + (end - start) * along + out * away) for along, away in strip]))
    return shapely.union_all(parts)


def reframed(picture: Picture, margin: float, size: float) -> Picture:
    """The picture of a tile of `size` millimetres, bled by `margin` on each side or, if that is negative, cropped."""
    if not margin:
        return picture
    share, tile = margin / size, picture.shape
    growth = tile.grown(share)
    if picture.image is not None:
        bled = picture.retouched(lambda image: images.reframed(image, (growth - 1) / 2))
        pixel_art = round(picture.pixel_art * growth)
        return Picture(picture.ground, image=bled.image, redraw=bled.redraw, shape=tile, pixel_art=pixel_art)
    frame = filled(paths.scaled(tile.outline, growth))
    return _cut(
        picture,
        max(-share, _HAIR),
        TOLERANCE / size,
        lambda area: _continued(area, tile, share) if share > 0 else area.intersection(frame),
    ).changed(lambda shape: shape.scaled(1 / growth))


def confined(picture: Picture) -> Picture:
    """The picture with whatever runs past the tile's edge cut off."""
    if picture.overhang:
        share, ground = -picture.overhang / picture.frame.width, picture.ground
        picture = replace(
            picture.retouched(lambda image: images.reframed(images.on_ground(image, ground), share)), overhang=0
        )
    return _cut(picture, -_HAIR, 1e-4, lambda area: area.intersection(area_of(picture.shape)))


def _cut(picture: Picture, clearance: float, tolerance: float, change: Callable[[Area], Area]) -> Picture:
    """The picture with this done to each shape that may come within `clearance` of the tile's edge."""
    middles, ways = (
        np.array([find(n) for n in range(picture.shape.sides)])
        for find in (picture.shape.middle, picture.shape.outward)
    )

    def cut(shape: Shape) -> Shape:
        points = np.array([complex(*point) for _, points in shape.path for point in points])
        if not shape.path or -((points[:, None] - middles) / ways).real.max() - shape.paint.width / 2 > clearance:
            return shape
        return Shape(as_path(change(covered(shape, tolerance)).simplify(_HAIR * 10)), Paint(shape.paint.colour))

    changed = picture.changed(cut)
    layers, details = tuple(tuple(s for s in layer if s.path) for layer in changed.layers), changed.details
    return replace(changed, layers=layers, details=tuple(shape for shape in details if shape.path))


def is_dark(colour: Colour) -> bool:
    red, green, blue = rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue < images.DARK


def pattern(picture: Picture, size: float) -> Area:
    """The dark parts of a picture as they finally show, scaled about its origin for a tile of `size` mm."""
    tile, frame = (
        affinity.scale(area_of(picture.shape), size, size, origin=(0, 0)),
        picture.shape.frame.placed((0, 0), size),
    )
    if picture.image is not None:
        return _tidied(
            affinity.translate(images.traced(picture.image, frame.width), frame.left, frame.top).intersection(tile)
        )
    area: Area = Polygon()
    for dark, shapes in groupby(picture.shapes(), lambda shape: is_dark(shape.paint.colour)):
        painted = shapely.union_all([covered(shape, TOLERANCE / size) for shape in shapes])
        area = area.union(painted) if dark else area.difference(painted)
    return _tidied(affinity.scale(area.intersection(area_of(picture.shape)), size, size, origin=(0, 0)))


def snapped(area: Area, step: float) -> Area:
    """The area with its corners on a grid, which closes the cracks that rounding leaves between shapes that abut."""
    # Scaling can make an outline cross itself by a hair, and snapping needs one that does not.
    sound = shapely.make_valid(shapely.MultiPolygon(polygons(area)), method="structure", keep_collapsed=False)
    return shapely.set_precision(sound, step)


def _tidied(area: Area) -> Area:
    return shapely.union_all(polygons(snapped(area, 1e-4))).simplify(1e-4)


def colour_at(picture: Picture, place: complex) -> Colour:
    """The colour that finally shows at a place within a picture."""
    if picture.image is not None:
        frame = picture.shape.frame
        pixel = (place - complex(frame.left, frame.top)) / frame.width * len(picture.image)
        return "#" + picture.image[int(pixel.imag), int(pixel.real), :3].tobytes().hex()
    over = (shape for shape in reversed(picture.shapes()) if covered(shape, 1e-3).intersects(shapely.Point(xy(place))))
    return next(over).paint.colour
