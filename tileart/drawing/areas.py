"""Paths and pictures as areas: real geometry for machines, which can neither clip nor paint one shape over another.

An *area* is any Shapely geometry that covers some of the plane. Shapely is slow to import, so other modules import
this one where they use it.
"""

import math
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from tileart.drawing import images
from tileart.drawing.colours import Colour, rgb
from tileart.drawing.pictures import Picture, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CellShape, xy

Area = BaseGeometry
TOLERANCE = 0.004
"""How far, in millimetres, a flattened curve may stray."""
CELL_TOLERANCE = 1e-4
"""The same as a share of a tile, for a picture whose size is not known."""
HAIR = 1e-7
"""A share of a tile that is more than any rounding error, and too little to matter."""
_RUN_ON = 0.1
"""The share of a tile by which a stroke is carried on past the tile's edge."""
_FINEST_STEP = 1e-4
"""In millimetres: the grid on which the corners of a picture's dark area lie."""


def area_of_box(box: Box) -> Polygon:
    """The box as a polygon."""
    return shapely.box(box.left, box.top, box.right, box.bottom)


@cache
def area_of_cell(cell: CellShape) -> Area:
    """What a cell's outline encloses, measured in tiles."""
    return fill_area(cell.outline, CELL_TOLERANCE)


def polygons(area: Area | NDArray[Any]) -> list[Polygon]:
    """The polygons in an area or in an array of areas, without any stray lines and points."""
    parts = shapely.get_parts(shapely.get_parts(area))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def as_path(area: Area) -> Path:
    """The area as a path to fill. Its outlines run clockwise on the page, and its holes the other way."""
    segments: list[paths.Segment] = []
    for polygon in polygons(shapely.orient_polygons(area)):
        for ring in (polygon.exterior, *polygon.interiors):
            corners = [(x, y) for x, y in ring.coords[:-1]]
            segments += paths.polygon(*corners)
    return tuple(segments)


def lines_as_path(lines: Area | NDArray[Any]) -> Path:
    """The lines in a geometry or in an array of them, as a path to stroke."""
    segments: list[paths.Segment] = []
    for line in shapely.get_parts(shapely.get_parts(lines)):
        if isinstance(line, shapely.LineString) and not line.is_empty:
            points = [(x, y) for x, y in line.coords]
            segments += paths.polygon(*points[:-1]) if line.is_closed else paths.polyline(*points)
    return tuple(segments)


def snap_to_grid(area: Area, step: float) -> Area:
    """Move the area's corners on to a grid, which closes the cracks that rounding leaves between shapes that abut."""
    # Scaling can make an outline cross itself by a hair, and snapping needs one that does not.
    valid = shapely.make_valid(shapely.MultiPolygon(polygons(area)), method="structure", keep_collapsed=False)
    return shapely.set_precision(valid, step)


def fill_area(path: Path, tolerance: float = TOLERANCE) -> Area:
    """What filling the path paints, by the non-zero rule.

    The path's rings cut the plane into faces. A face is painted if the rings wind round it.
    """
    lines = (paths.flatten(subpath, tolerance) for subpath in paths.subpaths(path))
    rings = [np.array([*line, line[0]]) for line in lines if len(line) > 2]
    if not rings:
        return Polygon()
    if len(rings) == 1:
        polygon = Polygon(rings[0])
        if polygon.is_valid:
            return polygon
    edge_starts = np.concatenate([ring[:-1] for ring in rings])
    edge_ends = np.concatenate([ring[1:] for ring in rings])
    network = shapely.union_all([LineString(ring) for ring in rings])
    faces = polygons(shapely.polygonize([network]))
    return shapely.union_all([face for face in faces if _winding_number(face, edge_starts, edge_ends)])


def _winding_number(face: Polygon, edge_starts: NDArray[Any], edge_ends: NDArray[Any]) -> int:
    """How many times the edges wind round a face: those that pass down one side of it, less those that pass up."""
    x, y = face.point_on_surface().coords[0]
    start_x, start_y = edge_starts.T
    end_x, end_y = edge_ends.T
    is_on_left = (end_x - start_x) * (y - start_y) > (x - start_x) * (end_y - start_y)
    passes_down = (start_y <= y) & (end_y > y) & is_on_left
    passes_up = (start_y > y) & (end_y <= y) & ~is_on_left
    return int(passes_down.sum() - passes_up.sum())


def painted_area(shape: Shape, tolerance: float, cell: CellShape | None = None) -> Area:
    """What a fill or a stroke paints.

    Give the `cell` if the area is to be cut to one. A stroke that ends on its edge is then carried on past it, since
    a flattened curve would end slightly askew and leave a sliver.
    """
    if not shape.paint.width:
        return fill_area(shape.path, tolerance)
    radius = shape.paint.width / 2
    steps_in_a_quarter_turn = max(2, math.ceil(math.sqrt(radius / tolerance) * 0.6))
    is_round = shape.paint.cap == "round"
    cap = shapely.BufferCapStyle.round if is_round else shapely.BufferCapStyle.flat
    strokes = []
    for subpath in paths.subpaths(shape.path):
        line = paths.flatten(subpath, tolerance)
        if subpath[-1] == paths.CLOSE:
            # It must end just where it began. If it overlapped itself, GEOS might fill it in.
            is_back_already = math.dist(line[0], line[-1]) < HAIR
            line = [*(line[:-1] if is_back_already else line), line[0]]
        elif cell and not is_round:
            controls = list(dict.fromkeys(point for _, points in subpath for point in points))
            line = [*_run_on(controls, cell), *line, *_run_on(controls[::-1], cell)]
        if len(line) > 1:
            strokes.append(LineString(line).buffer(radius, quad_segs=steps_in_a_quarter_turn, cap_style=cap))
    return shapely.union_all(strokes)


def _run_on(controls: list[Point], cell: CellShape) -> list[Point]:
    """The point that carries a line on past the first of its control points, unless that lies within the cell."""
    if len(controls) < 2 or shapely.intersects_xy(_inside_of(cell), *controls[0]):
        return []
    end = complex(*controls[0])
    heading = end - complex(*controls[1])
    return [xy(end + heading * (_RUN_ON / abs(heading)))]


@cache
def _inside_of(cell: CellShape) -> Area:
    """The cell without its edge."""
    return area_of_cell(cell).buffer(-HAIR, join_style="mitre")


def is_dark(colour: Colour) -> bool:
    """Whether the colour is engraved, cut out or raised."""
    red, green, blue = rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue < images.DARK


def dark_area(picture: Picture, size: float) -> Area:
    """The dark parts of a picture as they finally show, scaled about its origin for a tile of `size` millimetres."""
    cell = area_of_cell(picture.shape)
    if picture.image is not None:
        frame = picture.shape.frame.place((0, 0), size)
        traced = affinity.translate(images.trace_dark_parts(picture.image, frame.width), frame.left, frame.top)
        return _tidy(traced.intersection(affinity.scale(cell, size, size, origin=(0, 0))))
    dark: Area = Polygon()
    for are_dark, shapes in groupby(picture.shapes(), lambda shape: is_dark(shape.paint.colour)):
        painted = shapely.union_all([painted_area(shape, TOLERANCE / size, picture.shape) for shape in shapes])
        dark = dark.union(painted) if are_dark else dark.difference(painted)
    return _tidy(affinity.scale(dark.intersection(cell), size, size, origin=(0, 0)))


def _tidy(area: Area) -> Area:
    """The area without cracks, and without corners that are not needed."""
    return shapely.union_all(polygons(snap_to_grid(area, _FINEST_STEP))).simplify(_FINEST_STEP)


def colour_at(picture: Picture, place: complex) -> Colour:
    """The colour that finally shows at a place within a picture."""
    if picture.image is not None:
        frame = picture.shape.frame
        pixel = (place - complex(frame.left, frame.top)) / frame.width * len(picture.image)
        return "#" + picture.image[int(pixel.imag), int(pixel.real), :3].tobytes().hex()
    point = shapely.Point(xy(place))
    for shape in reversed(picture.shapes()):
        if painted_area(shape, 10 * CELL_TOLERANCE, picture.shape).intersects(point):
            return shape.paint.colour
    return picture.ground
