"""The picture of a square tile as it finally shows. Lengths are shares of the tile."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely

from tileart.drawing.areas import Area, polygons, snap_to_grid
from tileart.drawing.pictures import Picture
from tileart.drawing.polylines import Lines, Numbers, lines_in, straight_lines
from tileart.drawing.visible.coats import CentreLines, CoatCanvas, FlatCoat
from tileart.drawing.visible.inking import BARE, InkRules, without_pixels
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.shapes import SQUARE
from tileart.runtime.feedback import progress

STEP = 2.0**-17
"""Corners lie on a grid of this step. It is a power of two, so that moving them to a cell loses nothing."""
_SQUARE = shapely.box(0, 0, 1, 1)
_SQUARE_WITHOUT_SIDES = _SQUARE.buffer(-STEP / 64, join_style="mitre")
_CORNERS = np.array(SQUARE.corners)
_SIDES = straight_lines(_CORNERS, np.roll(_CORNERS, -1))
_DEEPEST_HALF_STROKE = 0.36


@dataclass(frozen=True, eq=False)
class FlatTile:
    """A picture in which nothing lies over anything else."""

    areas: dict[int, Area]
    """By ink, and for `LINE`. The rest of the square is bare."""
    centre_lines: CentreLines

    @cached_property
    def borders(self) -> Lines:
        """The lines between its areas, and so none along the square's sides."""
        # A coarser step makes one line of the two that neighbouring areas have.
        outlines = shapely.union_all([area.boundary for area in self.areas.values()], grid_size=8 * STEP)
        inner = lines_in(shapely.intersection(shapely.set_precision(outlines, 0), _SQUARE_WITHOUT_SIDES))
        return lines_in(shapely.line_merge(shapely.MultiLineString(inner.tolist())))

    def ink_at(self, points: Points) -> Numbers:
        inks = np.full(len(points), BARE)
        for ink, area in self.areas.items():
            inks[shapely.intersects_xy(area, points.real, points.imag)] = ink
        return inks


def flatten_picture(inking: InkRules, picture: Picture, size: float) -> FlatTile:
    """Take from each of a picture's shapes what later ones cover, and cut it to a square of `size` millimetres."""
    progress("tracing tiles")
    coats = _coats_of(without_pixels(picture), size, inking)
    covers = np.array([coat.cover for coat in coats], dtype=object)
    inks = np.array([coat.area_ink for coat in coats])
    tree = shapely.STRtree(covers)
    showing: dict[int, list[Area]] = {}
    centre_lines: CentreLines = []
    for depth, coat in enumerate(coats):
        if coat.area_ink == BARE:
            continue
        touching = tree.query(coat.cover, predicate="intersects")
        above = touching[(touching > depth) & (inks[touching] != coat.area_ink)]
        hidden = shapely.union_all(covers[above])
        showing.setdefault(coat.area_ink, []).extend(polygons(coat.cover.difference(hidden)))
        if coat.centre is not None:
            centre = _round_off(shapely.MultiLineString(coat.centre.tolist()))
            centre_lines.append((coat.ink, lines_in(centre.intersection(_SQUARE).difference(hidden))))
    areas = {}
    for ink, parts in showing.items():
        area = snap_to_grid(shapely.union_all(parts).intersection(_SQUARE), STEP)
        if not area.is_empty:
            shapely.prepare(area)
            areas[ink] = area
    return FlatTile(areas, centre_lines)


def detail_coats(picture: Picture, size: float, canvas: CoatCanvas) -> list[FlatCoat]:
    """The coats of a picture's details, on a tile of `size` millimetres."""
    # A detail that is smaller than a pen's tip would only blot.
    tip = canvas.inking.pen / size
    details = [shape for shape in picture.details if shape.path and max(shape.box.width, shape.box.height) > tip]
    # Details are drawn for large tiles. On small ones, most of their points add nothing.
    return [replace(coat, cover=coat.cover.simplify(canvas.tolerance)) for coat in canvas.coats_of(details)]


def _coats_of(picture: Picture, size: float, inking: InkRules) -> list[FlatCoat]:
    canvas = CoatCanvas(inking, size, SQUARE)
    coats = canvas.coats_of(replace(picture, details=()).shapes())
    if inking.pen:
        coats = [_as_line_if_half_a_stroke(coat, inking.pen / size) for coat in coats]
    return coats + detail_coats(picture, size, canvas)


def _as_line_if_half_a_stroke(coat: FlatCoat, pen: float) -> FlatCoat:
    """Give a centre line to a thin fill along the square's sides, which is this tile's half of a stroke there."""
    depth = min(pen, _DEEPEST_HALF_STROKE)
    middle = shapely.box(depth, depth, 1 - depth, 1 - depth)
    if coat.paint.width or coat.ink == BARE or coat.cover.intersects(middle):
        return coat
    cover = _round_off(coat.cover).buffer(0)
    corners = shapely.multipoints(as_rows(_CORNERS))
    if not all(part.intersects(corners) for part in polygons(cover)):
        return coat
    contacts = lines_in(shapely.line_merge(shapely.intersection(_SIDES, cover)))
    # The short ones are in the corners, and only round off the neighbours' strokes.
    return replace(coat, centre=contacts[shapely.length(contacts) > 2 * depth])


def _round_off(geometry: Area) -> Area:
    """Round away the errors of turning, so that what should lie on the square's side does."""
    return shapely.transform(geometry, lambda xy: np.round(xy, 9))
