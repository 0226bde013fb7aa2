"""The outlines of lines of varying width. Points go by their numbers, and a *stretch* is a run of them on one line."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Points
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.geometry.strands import Strands

_QUARTER_CIRCLE_HANDLE = 0.5523
_TINY = 1e-9
_FINE_STEPS = 4
"""A curve from one point to the next is flattened into so many lines."""
_SHARES = np.arange(_FINE_STEPS) / _FINE_STEPS
_BEZIER_WEIGHTS = np.array(
    [(1 - _SHARES) ** 3, 3 * (1 - _SHARES) ** 2 * _SHARES, 3 * (1 - _SHARES) * _SHARES**2, _SHARES**3]
)


class Sides(NamedTuple):
    """Many points along the two sides of a stretch, in facing pairs."""

    left: Points
    right: Points

    @property
    def ring(self) -> Points:
        return np.concatenate([self.left, self.right[::-1]])


class Outliner:
    """The two sides of some lines, from which any stretch can be outlined."""

    def __init__(self, strands: Strands, half_widths: NDArray[Any], is_round: Bools) -> None:
        self.points = strands.points
        self.headings = strands.headings
        self.half_widths = half_widths
        changes_line = np.diff(strands.lines) != 0
        self.starts_line = np.append(True, changes_line)
        ends_line = np.append(changes_line, True)
        self.has_cap = (self.starts_line | ends_line) & is_round
        numbers = np.arange(len(self.points))
        self.before = numbers - ~self.starts_line
        self.after = numbers + ~ends_line
        """Each point's neighbours on its line. At an end, that is the point itself."""
        self._left = self._curves_along(self._side(-1))
        self._right = self._curves_along(self._side(1))

    def outline(self, first: int, last: int) -> Path:
        """A stretch's outline: down its left side and back up its right, with square ends."""
        if first == last:
            return ()
        return (
            ("M", (xy(self._left[first, 0]),)),
            *self._down_the_left[first:last],
            ("L", (xy(self._right[last, 0]),)),
            *self._up_the_right[first:last][::-1],
            paths.CLOSE,
        )

    def cap(self, point: int) -> Path:
        """The disc that rounds off a line at this point, if there is one."""
        return _disc(complex(self.points[point]), float(self.half_widths[point])) if self.has_cap[point] else ()

    def sides(self, first: int, last: int) -> Sides:
        """A stretch's sides, flattened."""
        left, right = (
            np.append(curves[first:last] @ _BEZIER_WEIGHTS, curves[last, 0]) for curves in (self._left, self._right)
        )
        return Sides(left, right)

    def _side(self, way: int) -> Points:
        """The points along the lines' left side, for a `way` of -1, or their right."""
        turn = np.angle(self.headings[self.after] / self.headings[self.before])
        curvature = turn / np.maximum(np.abs(self.points[self.after] - self.points[self.before]), _TINY)
        # On the inside of a bend, a side that went past the bend's centre would turn back on itself.
        short_of_centre = 0.98 / np.maximum(way * curvature, _TINY)
        return np.asarray(self.points + way * 1j * self.headings * np.minimum(self.half_widths, short_of_centre))

    def _curves_along(self, side: Points) -> Points:
        """For each point of a side, the four control points of a smooth curve from it to the next.

        A side runs the way that its line does, turned a little where the line is widening. The handles are in
        proportion to each step, since the steps shorten abruptly on the inside of a bend.
        """
        steps = side[self.after] - side
        mean_headings = np.sign(self.headings + self.headings[self.after])
        flares = steps * mean_headings.conj()  # each step as seen along its line
        directions = self.headings * np.sign(flares + flares[self.before])
        handles = np.abs(steps) / 3
        ends = side[self.after]
        return np.stack([side, side + handles * directions, ends - handles * directions[self.after], ends], axis=1)

    @cached_property
    def _down_the_left(self) -> list[paths.Segment]:
        return _as_segments(self._left)

    @cached_property
    def _up_the_right(self) -> list[paths.Segment]:
        return _as_segments(self._right[:, ::-1])


def _as_segments(curves: Points) -> list[paths.Segment]:
    columns = [zip(points.real.tolist(), points.imag.tolist(), strict=True) for points in curves.T[1:]]
    return [("C", points) for points in zip(*columns, strict=True)]


def _disc(centre: complex, radius: float) -> Path:
    """`paths.circle`, without its trigonometry, since a maze has a great many."""
    x, y = centre.real, centre.imag
    handle = _QUARTER_CIRCLE_HANDLE * radius
    return (
        ("M", ((x + radius, y),)),
        ("C", ((x + radius, y + handle), (x + handle, y + radius), (x, y + radius))),
        ("C", ((x - handle, y + radius), (x - radius, y + handle), (x - radius, y))),
        ("C", ((x - radius, y - handle), (x - handle, y - radius), (x, y - radius))),
        ("C", ((x + handle, y - radius), (x + radius, y - handle), (x + radius, y))),
        paths.CLOSE,
    )
