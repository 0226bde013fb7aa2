"""Finished strokes, kept in arrays. As shapes they would take fifteen times the memory.

A *stroke* is what a pen draws between being lowered and being raised. Stroke n has the *ends* 2n and 2n + 1.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tileart.drawing.pictures import Paint, Shape
from tileart.drawing.polylines import Lines, Numbers, points_of
from tileart.geometry import paths
from tileart.geometry.arrays import Ints, Points
from tileart.runtime.feedback import progress

_STROKES_PER_SHAPE = 200


class PenStrokes(NamedTuple):
    """The points of some strokes, one stroke after another."""

    points: Points
    counts: Numbers
    """How many of the points each stroke has."""

    @property
    def end_indices(self) -> Numbers:
        """For each end, where it is among the points."""
        stops = np.cumsum(self.counts)
        return np.stack([stops - self.counts, stops - 1], axis=1).ravel()

    @property
    def end_points(self) -> Points:
        return self.points[self.end_indices]

    def split(self) -> list[Points]:
        """The points of each stroke."""
        return np.split(self.points, np.cumsum(self.counts)[:-1])

    def reorder(self, entries: Ints) -> "PenStrokes":
        """The strokes that have these ends, in this order, each running from that end."""
        counts = self.counts[entries // 2]
        directions = np.where(entries % 2, -1, 1)
        steps_into_stroke = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
        indices = np.repeat(self.end_indices[entries], counts) + np.repeat(directions, counts) * steps_into_stroke
        return PenStrokes(self.points[indices], counts)


def as_strokes(lines: Lines) -> PenStrokes:
    """A stroke for each line."""
    points, owners = points_of(lines)
    return PenStrokes(points, np.bincount(owners))


def concatenate_strokes(parts: Sequence[PenStrokes]) -> PenStrokes:
    """The strokes of one part after those of another."""
    return PenStrokes(np.concatenate([part.points for part in parts]), np.concatenate([part.counts for part in parts]))


@dataclass(frozen=True, eq=False)
class StrokeShapes:
    """Strokes as a layer's shapes, each of which is made only when it is wanted."""

    strokes: PenStrokes
    paint: Paint

    def __iter__(self) -> Iterator[Shape]:
        ends = self.strokes.end_indices.reshape(-1, 2)
        for done in range(0, len(ends), _STROKES_PER_SHAPE):
            progress("writing the plot", done / len(ends))
            path: list[paths.Segment] = []
            for first, last in ends[done : done + _STROKES_PER_SHAPE].tolist():
                points = self.strokes.points[first : last + 1]
                path += paths.polyline(*zip(points.real.tolist(), points.imag.tolist(), strict=True))
            yield Shape(tuple(path), self.paint)
