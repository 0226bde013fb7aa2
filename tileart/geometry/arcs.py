"""Finding the true arcs in a line that was flattened."""

import math

import numpy as np

from tileart.geometry.arrays import Points

_ON_THE_ARC = 0.004
_DEEPEST_CHORD = 0.03
"""In millimetres: how far a corner may be from an arc, and how far the arc may be from the side between two."""


def bulges(points: Points) -> list[tuple[int, float]]:
    """The corners to keep, each with the tangent of a quarter of the angle through which the line turns to the next."""
    steps = np.diff(points)
    turns, lengths = np.angle(steps[1:] * steps[:-1].conj()), np.abs(steps)
    is_smooth = (
        (np.abs(turns) > 1e-5)
        & (np.abs(turns) < 0.6)
        & (np.abs(turns) * np.minimum(lengths[1:], lengths[:-1]) < 8 * _DEEPEST_CHORD)
    )
    # A run ends where the line turns the other way.
    runs_on = (
        np.append(is_smooth[:-1] & is_smooth[1:] & (turns[:-1] * turns[1:] > 0), False) if len(turns) else is_smooth
    )
    arcs: dict[int, tuple[int, float]] = {}
    first = 0
    for last in np.flatnonzero(~runs_on).tolist():
        if last > first:
            _fit(points, max(first, next(reversed(arcs.values()), (0,))[0]), last + 2, arcs)
        first = last + 1
    found, corner = [], 0
    while corner < len(points):
        end, bulge = arcs.get(corner, (corner + 1, 0.0))
        found.append((corner, bulge))
        corner = end
    return found


def _bulge(own: Points) -> float | None:
    first, middle, last = own[0], own[len(own) // 2], own[-1]
    if min(abs(middle - first), abs(last - middle), abs(last - first)) < 1e-6:
        return None
    half = float(np.angle((last - middle) / (middle - first)))
    if not 1e-3 < abs(half) < math.pi / 2 + 0.01:
        return None
    centre = (first + last) / 2 + 0.5j * (last - first) / math.tan(half)
    radius = abs(first - centre)
    is_near = np.abs(np.abs(own - centre) - radius).max() <= _ON_THE_ARC
    return math.tan(half / 2) if is_near and np.abs(np.diff(own)).max() ** 2 <= 8 * radius * _DEEPEST_CHORD else None


def _fit(points: Points, first: int, last: int, arcs: dict[int, tuple[int, float]]) -> None:
    """Take the longest arc from each corner in turn, found by halving."""
    while last - first >= 3:
        low, high = first + 2, last
        if _bulge(points[first : last + 1]) is not None:
            low = last
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if _bulge(points[first : middle + 1]) is not None else (low, middle)
        if low - first >= 3 and (bulge := _bulge(points[first : low + 1])) is not None:
            arcs[first], first = (low, bulge), low
        else:
            first += 1
