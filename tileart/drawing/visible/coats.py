"""Coats of paint, and the canvas that turns each shape into one.

A page is painted coat upon coat. What stays visible of one is whatever no later coat hides.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np
import shapely

from tileart.drawing.areas import Area, area_of_box, fill_area, painted_area
from tileart.drawing.canvas import Canvas
from tileart.drawing.pictures import Knockout, Paint, Shape, StrokeOutline, Walls
from tileart.drawing.polylines import (
    NOTHING,
    Lines,
    Numbers,
    Polygons,
    clip_lines,
    count_within,
    lines_in,
    points_of,
    polygons_in,
)
from tileart.drawing.visible.inking import BARE, LINE, UNPAINTED, InkRules
from tileart.geometry import paths
from tileart.geometry.arrays import Points
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape

TOLERANCE = 0.015
"""How far, in millimetres, a flattened curve may stray."""
_COARSEST_IN_A_TILE = 0.01
"""The same as a share of a tile, which keeps curves round on the smallest tiles."""

CentreLines = list[tuple[int, Lines]]
"""Thin strokes as the lines along their middles, in pairs of an ink and its lines."""


class Coat(Protocol):
    """Paint that goes on at one time, and hides whatever it covers."""

    @property
    def cover(self) -> Area:
        """All that it covers, be that with an ink or with bare paper."""

    def hides(self, ink: int) -> bool:
        """Whether it takes away an ink that lies under it.

        It never hides its own ink. All centre lines count as the one ink `LINE`.
        """

    def ink_at(self, points: Points) -> Numbers:
        """The ink at each point, or `UNPAINTED`."""

    def areas(self) -> dict[int, Polygons]:
        """Where it has each ink."""

    def borders(self) -> Lines:
        """Every line along which its ink changes, or it ends."""

    def centre_lines(self) -> CentreLines:
        """Its thin strokes."""


class CoatSource(Protocol):
    """An item of a page, which can be asked about any window."""

    @property
    def cover(self) -> Area:
        """An area that holds all that it paints."""

    def points_in(self, window: Box) -> int:
        """About how many points its coats have there."""

    def coats_in(self, window: Box) -> Iterable[Coat]:
        """Its coats in painting order. They may run on past the window, or stop at its edge."""


@dataclass(frozen=True, eq=False)
class FlatCoat:
    """A coat in one paint. It is also a `CoatSource`, which gives itself as cut to a window."""

    cover: Area
    paint: Paint
    ink: int
    centre: Lines | None = None
    """If it is a thin stroke, the lines that are drawn in its place."""

    @property
    def area_ink(self) -> int:
        """What its cover is filled with."""
        return self.ink if self.centre is None else LINE

    def hides(self, ink: int) -> bool:
        return ink != self.area_ink

    def ink_at(self, points: Points) -> Numbers:
        shapely.prepare(self.cover)
        return np.where(shapely.intersects_xy(self.cover, points.real, points.imag), self.area_ink, UNPAINTED)

    def areas(self) -> dict[int, Polygons]:
        has_real_ink = self.area_ink > BARE
        return {self.ink: polygons_in(self.cover)} if has_real_ink else {}

    def borders(self) -> Lines:
        return lines_in(shapely.boundary(polygons_in(self.cover)))

    def centre_lines(self) -> CentreLines:
        return [] if self.centre is None else [(self.ink, self.centre)]

    @cached_property
    def _corners(self) -> Points:
        return points_of(np.array([self.cover]))[0]

    def points_in(self, window: Box) -> int:
        return count_within(self._corners, window)

    def coats_in(self, window: Box) -> Iterable[Coat]:
        frame = area_of_box(window)
        envelope = shapely.envelope(self.cover)
        if frame.covers(envelope):
            return [self]
        if not frame.intersects(envelope):
            return []
        cover = shapely.MultiPolygon(polygons_in(self.cover.intersection(frame)).tolist())
        centre = None if self.centre is None else clip_lines(self.centre, window)
        return [] if cover.is_empty else [replace(self, cover=cover, centre=centre)]


class CoatCanvas(Canvas):
    """Turns each shape that is drawn on it into a coat.

    For a tile's picture, `scale` is the tile's size in millimetres. Give the `cell` if the coats will be cut to one.
    """

    def __init__(self, inking: InkRules, scale: float | None = None, cell: CellShape | None = None) -> None:
        self.inking = inking
        self.tolerance = min(TOLERANCE / scale, _COARSEST_IN_A_TILE) if scale else TOLERANCE
        self._scale = scale or 1
        self._cell = cell
        self._coats: list[FlatCoat] = []

    def take_coats(self) -> list[FlatCoat]:
        """The coats that have been drawn since it was last asked."""
        coats = [coat for coat in self._coats if not coat.cover.is_empty]
        self._coats = []
        return coats

    def coats_of(self, shapes: Iterable[Shape]) -> list[FlatCoat]:
        """Draw the shapes, and take their coats."""
        self.draw_items(shapes)
        return self.take_coats()

    def fill(self, path: Path, paint: Paint) -> None:
        only_rounds_off_a_centre_line = self.inking.pen and paint.is_line
        if not only_rounds_off_a_centre_line:
            self._coats.append(FlatCoat(fill_area(path, self.tolerance), paint, self.inking.ink_of(paint)))

    def stroke(self, path: Path, paint: Paint) -> None:
        cover = painted_area(Shape(path, paint), self.tolerance, self._cell)
        centre = self._centre_of(path, paint) if self.inking.is_centre_line(paint, self._scale) else None
        self._coats.append(FlatCoat(cover, paint, self.inking.ink_of(paint), centre))

    def draw_knockout(self, shape: Knockout) -> None:
        self._coats.append(FlatCoat(painted_area(shape, self.tolerance), shape.paint, BARE))

    def draw_stroke_outline(self, shape: StrokeOutline) -> None:
        # One of no width only paints again what is there already, to hide a seam.
        if shape.width:
            self._draw_as_stroke_if_thin(shape)

    def draw_walls(self, walls: Walls) -> None:
        self._draw_as_stroke_if_thin(walls)

    def _draw_as_stroke_if_thin(self, shape: StrokeOutline | Walls) -> None:
        paint = Paint(shape.paint.colour, shape.width, "round", shape.paint.is_line)
        if self.inking.is_centre_line(paint, self._scale):
            self.draw_shape(Shape(shape.centre, paint))
        else:
            self.draw_shape(shape)

    def _centre_of(self, path: Path, paint: Paint) -> Lines:
        """The lines that a stroke follows. A dot becomes a small ring."""
        lines = []
        for subpath in paths.subpaths(path):
            points = paths.flatten(subpath, self.tolerance)
            if subpath[-1] == paths.CLOSE:
                points.append(points[0])
            if len(set(points)) > 1:
                lines.append(shapely.LineString(points))
            elif paint.cap == "round":
                ring = shapely.Point(points[0]).buffer(paint.width / 4, quad_segs=3).exterior
                lines.append(shapely.LineString(ring))
        return np.array(lines) if lines else NOTHING
