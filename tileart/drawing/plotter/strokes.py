"""Finished strokes, kept in arrays. As shapes they would take fifteen times the memory.

A *stroke* is what a pen draws between being lowered and being raised. Stroke n has the *ends* 2n and 2n + 1.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tileart.drawing.pictures import Paint, Polylines
from tileart.drawing.polylines import Lines, Numbers, points_of
from tileart.geometry.arrays import Ints, Points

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

    def as_shapes(self, paint: Paint) -> list[Polylines]:
        """The strokes as a layer's shapes, each of which has a few hundred."""
        cuts = np.arange(_STROKES_PER_SHAPE, len(self.counts), _STROKES_PER_SHAPE)
        points = np.split(self.points, np.cumsum(self.counts)[cuts - 1])
        return [Polylines(*part, paint) for part in zip(points, np.split(self.counts, cuts), strict=True)]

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
