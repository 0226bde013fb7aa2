"""The coats of a clipped group, each of which shows only within the group's outline."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from tileart.drawing.areas import Area
from tileart.drawing.polylines import Lines, Numbers, Polygons, concatenate, lines_in, polygons_in
from tileart.drawing.visible.coats import CentreLines, Coat, CoatSource
from tileart.drawing.visible.inking import UNPAINTED
from tileart.geometry.arrays import Points
from tileart.geometry.boxes import Box


@dataclass(frozen=True, eq=False)
class ClippedSource:
    """A source of coats that show only within the area `clip`."""

    source: CoatSource
    clip: Area

    @property
    def cover(self) -> Area:
        return self.source.cover

    def points_in(self, window: Box) -> int:
        return self.source.points_in(window)

    def coats_in(self, window: Box) -> Iterator[Coat]:
        coats = (_ClippedCoat(coat, self.clip) for coat in self.source.coats_in(window))
        return (coat for coat in coats if not coat.cover.is_empty)


@dataclass(frozen=True, eq=False)
class _ClippedCoat:
    whole: Coat
    clip: Area

    @cached_property
    def cover(self) -> Area:
        return shapely.MultiPolygon(polygons_in(self.whole.cover.intersection(self.clip)).tolist())

    def hides(self, ink: int) -> bool:
        return self.whole.hides(ink)

    def ink_at(self, points: Points) -> Numbers:
        shapely.prepare(self.clip)
        is_inside = shapely.intersects_xy(self.clip, points.real, points.imag)
        return np.where(is_inside, self.whole.ink_at(points), UNPAINTED)

    def areas(self) -> dict[int, Polygons]:
        return {ink: polygons_in(shapely.intersection(parts, self.clip)) for ink, parts in self.whole.areas().items()}

    def borders(self) -> Lines:
        return concatenate([self._cut(self.whole.borders()), lines_in(self.clip.boundary)])

    def centre_lines(self) -> CentreLines:
        return [(ink, self._cut(lines)) for ink, lines in self.whole.centre_lines()]

    def _cut(self, lines: Lines) -> Lines:
        return lines_in(shapely.intersection(lines, self.clip))
