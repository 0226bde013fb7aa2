"""A smooth closed curve through a row of points, as one cubic Bézier from each to the next."""

import numpy as np
from numpy.typing import NDArray

from tileart.geometry import paths
from tileart.geometry.arrays import Points
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy


def _controls(points: Points) -> tuple[Points, Points, Points, Points]:
    """The four control points of each curve. Points that lie evenly on a circle give that circle."""
    following = np.roll(points, -1)
    chords = following - points
    headings = np.sign(np.sign(chords) + np.roll(np.sign(chords), 1))
    next_headings = np.roll(headings, -1)
    # A handle is a third of its chord on a straight, and longer the more the curve turns.
    cosines_of_half_turns = np.abs(headings + next_headings) / 2
    handles = np.abs(chords) * 2 / 3 / (1 + cosines_of_half_turns)
    return points, points + handles * headings, following - handles * next_headings, following


def points_on_loop(points: Points, places: NDArray[np.float64]) -> Points:
    """Where these places lie on the curve. Place 2.5 is halfway from point 2 to point 3."""
    numbers = places.astype(int)
    along = places - numbers
    left = 1 - along
    start, first_handle, second_handle, end = (control[numbers] for control in _controls(points))
    first_half = left * left * (left * start + 3 * along * first_handle)
    return np.asarray(first_half + along * along * (3 * left * second_handle + along * end))


def flatten_loop(points: Points, steps: int = 3) -> Points:
    """The curve as so many straight steps from each point to the next. Its last point is its first."""
    places = np.arange(steps * len(points)) / steps
    return np.append(points_on_loop(points, places), points[0])


def path_of_loop(points: Points) -> Path:
    """The curve as a closed path."""
    columns = [zip(control.real.tolist(), control.imag.tolist(), strict=True) for control in _controls(points)[1:]]
    curves: list[paths.Segment] = [("C", controls) for controls in zip(*columns, strict=True)]
    return (("M", (xy(complex(points[0])),)), *curves, paths.CLOSE)
