"""Finished strokes, kept in arrays. As shapes they would take fifteen times the memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tileart.drawing.pictures import Paint, Shape
from tileart.formats.plotter.lines import Numbers
from tileart.geometry import paths
from tileart.geometry.arrays import Ints, Points
from tileart.runtime.feedback import progress

_STROKES_PER_SHAPE = 200


class Strokes(NamedTuple):
    points: Points
    counts: Numbers
    """How many of the points each stroke has."""

    @property
    def ends(self) -> Numbers:
        """Where each stroke's first and last points are. Ends are numbered so: stroke n has 2n and 2n + 1."""
        stops = np.cumsum(self.counts)
        return np.stack([stops - self.counts, stops - 1], axis=1).ravel()

    def entered_by(self, entries: Ints) -> "Strokes":
        """The strokes that have these ends, in this order, each running from that end."""
        counts = self.counts[entries // 2]
        ways = 1 - 2 * (entries % 2)
        starts = self.ends[entries] - ways * (np.cumsum(counts) - counts)
        visited = np.repeat(starts, counts) + np.repeat(ways, counts) * np.arange(counts.sum())
        return Strokes(self.points[visited], counts)


def together(parts: Sequence[Strokes]) -> Strokes:
    return Strokes(np.concatenate([part.points for part in parts]), np.concatenate([part.counts for part in parts]))


@dataclass(frozen=True, eq=False)
class Drawn:
    """Strokes as a layer's shapes, each of which is made only when it is wanted."""

    strokes: Strokes
    paint: Paint

    def __iter__(self) -> Iterator[Shape]:
        points, ends = self.strokes.points, self.strokes.ends.reshape(-1, 2)
        for start in range(0, len(ends), _STROKES_PER_SHAPE):
            progress("writing the plot", start / len(ends))
            runs = (points[first : last + 1] for first, last in ends[start : start + _STROKES_PER_SHAPE].tolist())
            lines = (paths.polyline(*zip(run.real.tolist(), run.imag.tolist(), strict=True)) for run in runs)
            yield Shape(tuple(segment for line in lines for segment in line), self.paint)
