"""The picture of a square tile as it finally shows. Lengths are shares of the tile."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely

from tileart.drawing.areas import Area, snap_to_grid
from tileart.drawing.pictures import Shape
from tileart.drawing.polylines import (
    Geometries,
    Lines,
    Numbers,
    Polygons,
    concatenate,
    lines_in,
    points_of,
    polygons_in,
    straight_lines,
)
from tileart.drawing.visible.coats import CoatCanvas, FlatCoat
from tileart.drawing.visible.inking import BARE
from tileart.geometry.arrays import Points, as_points, as_rows
from tileart.geometry.shapes import CENTRE, SQUARE

STEP = 2.0**-17
"""Corners lie on a grid of this step. It is a power of two, so that turning them or moving them loses nothing."""
QUARTER_TURNS = np.array([1, 1j, -1, -1j])
"""What turns a point clockwise by so many sides."""
_SQUARE = shapely.box(0, 0, 1, 1)
_SQUARE_WITHOUT_SIDES = _SQUARE.buffer(-STEP / 64, join_style="mitre")
_CORNERS = np.array(SQUARE.corners)
_SIDES = straight_lines(_CORNERS, np.roll(_CORNERS, -1))
_DEEPEST_HALF_STROKE = 0.36


@dataclass(frozen=True, eq=False)
class FlatTile:
    """A picture, or a part of one, in which nothing lies over anything else."""

    areas: dict[int, Polygons]
    """By ink, and for `LINE`. The rest of the square is bare."""
    centre_lines: dict[int, Lines]
    borders: Lines
    """The lines between its areas, and so none along the square's sides."""

    @cached_property
    def points_on_sides(self) -> Points:
        """Where its borders meet the square's sides."""
        points, _ = points_of(self.borders)
        is_on_a_side = np.abs(as_rows(points - CENTRE)).max(axis=1) > 0.5 - STEP
        return np.asarray(points[is_on_a_side])

    @cached_property
    def _prepared_areas(self) -> dict[int, shapely.MultiPolygon]:
        areas = {ink: shapely.MultiPolygon(parts.tolist()) for ink, parts in self.areas.items()}
        shapely.prepare(list(areas.values()))
        return areas

    def ink_at(self, points: Points) -> Numbers:
        inks = np.full(len(points), BARE)
        for ink, area in self._prepared_areas.items():
            inks[shapely.intersects_xy(area, points.real, points.imag)] = ink
        return inks

    def rotate(self, turns: int) -> "FlatTile":
        """The tile turned clockwise by so many of its sides."""

        def turn(geometries: Geometries) -> Geometries:
            factor = QUARTER_TURNS[turns]
            return shapely.transform(geometries, lambda xy: as_rows((as_points(xy) - CENTRE) * factor + CENTRE))

        areas = {ink: turn(parts) for ink, parts in self.areas.items()}
        centre_lines = {ink: turn(lines) for ink, lines in self.centre_lines.items()}
        return FlatTile(areas, centre_lines, turn(self.borders))


def combine_tiles(tiles: Sequence[FlatTile]) -> FlatTile:
    """One tile with all that these have, which must lie apart."""
    areas = _by_ink(pair for tile in tiles for pair in tile.areas.items())
    centre_lines = _by_ink(pair for tile in tiles for pair in tile.centre_lines.items())
    return FlatTile(areas, centre_lines, concatenate([tile.borders for tile in tiles]))


def _by_ink(pairs: Iterable[tuple[int, Geometries]]) -> dict[int, Geometries]:
    lists = defaultdict(list)
    for ink, geometries in pairs:
        lists[ink].append(geometries)
    return {ink: concatenate(arrays) for ink, arrays in lists.items()}


def flatten_coats(coats: Sequence[FlatCoat]) -> FlatTile:
    """Take from each coat what later ones cover, and cut it to the square."""
    covers = np.array([coat.cover for coat in coats], dtype=object)
    inks = np.array([coat.area_ink for coat in coats])
    below, above = shapely.STRtree(covers).query(covers, predicate="intersects")
    hides = (above > below) & (inks[above] != inks[below])
    hidden = np.array([shapely.union_all(covers[above[hides & (below == depth)]]) for depth in range(len(coats))])
    showing = shapely.difference(covers, hidden)

    areas = {}
    for ink in dict.fromkeys(inks[inks != BARE].tolist()):
        area = snap_to_grid(shapely.union_all(polygons_in(showing[inks == ink])).intersection(_SQUARE), STEP)
        if not area.is_empty:
            areas[ink] = area
    centre_lines = []
    for coat, hidden_part in zip(coats, hidden, strict=True):
        if coat.centre is not None:
            centre = _round_off(shapely.MultiLineString(coat.centre.tolist()))
            centre_lines.append((coat.ink, lines_in(centre.intersection(_SQUARE).difference(hidden_part))))
    polygons_by_ink = {ink: polygons_in(area) for ink, area in areas.items()}
    return FlatTile(polygons_by_ink, _by_ink(centre_lines), _borders_between(list(areas.values())))


def _borders_between(areas: list[Area]) -> Lines:
    # A coarser step makes one line of the two that neighbouring areas have.
    outlines = shapely.union_all([area.boundary for area in areas], grid_size=8 * STEP)
    inner = lines_in(shapely.intersection(shapely.set_precision(outlines, 0), _SQUARE_WITHOUT_SIDES))
    return lines_in(shapely.line_merge(shapely.MultiLineString(inner.tolist())))


def detail_coats(details: Iterable[Shape], size: float, canvas: CoatCanvas) -> list[FlatCoat]:
    """The coats of some of a picture's details, on a tile of `size` millimetres."""
    # A detail that is smaller than a pen's tip would only blot.
    tip = canvas.inking.pen / size
    shapes = [shape for shape in details if shape.path and max(shape.box.width, shape.box.height) > tip]
    # Details are drawn for large tiles. On small ones, most of their points add nothing.
    return [replace(coat, cover=coat.cover.simplify(canvas.tolerance)) for coat in canvas.coats_of(shapes)]


def layer_coats(shapes: Iterable[Shape], size: float, canvas: CoatCanvas) -> list[FlatCoat]:
    """The coats of a square picture's ground, or of shapes in its layers, on a tile of `size` millimetres."""
    coats = canvas.coats_of(shapes)
    if canvas.inking.pen:
        return [_as_line_if_half_a_stroke(coat, canvas.inking.pen / size) for coat in coats]
    return coats


def _as_line_if_half_a_stroke(coat: FlatCoat, pen: float) -> FlatCoat:
    """Give a centre line to a thin fill along the square's sides, which is this tile's half of a stroke there."""
    depth = min(pen, _DEEPEST_HALF_STROKE)
    middle = shapely.box(depth, depth, 1 - depth, 1 - depth)
    if coat.paint.width or coat.ink == BARE or coat.cover.intersects(middle):
        return coat
    cover = _round_off(coat.cover).buffer(0)
    corners = shapely.multipoints(as_rows(_CORNERS))
    if not shapely.intersects(polygons_in(cover), corners).all():
        return coat
    contacts = lines_in(shapely.line_merge(shapely.intersection(_SIDES, cover)))
    # The short ones are in the corners, and only round off the neighbours' strokes.
    return replace(coat, centre=contacts[shapely.length(contacts) > 2 * depth])


def _round_off(geometry: Area) -> Area:
    """Round away the errors of turning, so that what should lie on the square's side does."""
    return shapely.transform(geometry, lambda xy: np.round(xy, 9))
