"""Finding the true arcs in a line that was flattened, so that a cutter can follow them smoothly.

First the line is split into runs of corners that all turn gently the same way. Within each run, the longest arc that
fits is taken from each corner in turn. An arc is given by its *bulge*, as in DXF: the tangent of a quarter of the angle
that it sweeps.
"""

import math
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Points

_ON_THE_ARC = 0.004
_DEEPEST_CHORD = 0.03
"""In millimetres: how far a corner may be from an arc, and how far the arc may be from the edge between two."""
_LEAST_TURN, _MOST_TURN = 1e-5, 0.6
"""In radians, at a corner of a flattened curve."""
_FEWEST_EDGES = 3


class _FoundArc(NamedTuple):
    last_corner: int
    bulge: float


def bulges(points: Points) -> list[tuple[int, float]]:
    """The corners to keep, each with the bulge of the line from it to the next. A straight line's is 0."""
    arcs: dict[int, _FoundArc] = {}
    first = 0
    for last_turn in np.flatnonzero(~_turns_like_the_next(points)).tolist():
        if last_turn > first:
            # Turn n is at corner n + 1. Two runs share an edge, which the earlier one may have taken.
            taken = next(reversed(arcs.values())).last_corner if arcs else 0
            arcs |= _arcs_within(points, max(first, taken), last_turn + 2)
        first = last_turn + 1
    kept = []
    corner = 0
    while corner < len(points):
        arc = arcs.get(corner, _FoundArc(corner + 1, 0.0))
        kept.append((corner, arc.bulge))
        corner = arc.last_corner
    return kept


def _turns_like_the_next(points: Points) -> Bools:
    """For each inner corner, whether it and the next both turn gently, and the same way."""
    edges = np.diff(points)
    turns = np.angle(edges[1:] * edges[:-1].conj())
    shorter_edges = np.minimum(np.abs(edges[1:]), np.abs(edges[:-1]))
    chord_depths = np.abs(turns) * shorter_edges / 8
    is_gentle = (np.abs(turns) > _LEAST_TURN) & (np.abs(turns) < _MOST_TURN) & (chord_depths < _DEEPEST_CHORD)
    is_alike = np.zeros(len(turns), dtype=bool)
    is_alike[:-1] = is_gentle[:-1] & is_gentle[1:] & (turns[:-1] * turns[1:] > 0)
    return is_alike


def _arcs_within(points: Points, first: int, last: int) -> dict[int, _FoundArc]:
    """The arcs between these two corners, by their first corners."""
    arcs = {}
    while last - first >= _FEWEST_EDGES:
        end = _end_of_longest_arc(points, first, last)
        bulge = _bulge_through(points[first : end + 1]) if end - first >= _FEWEST_EDGES else None
        if bulge is None:
            first += 1
        else:
            arcs[first] = _FoundArc(end, bulge)
            first = end
    return arcs


def _end_of_longest_arc(points: Points, first: int, last: int) -> int:
    """Found by halving."""
    if _bulge_through(points[first : last + 1]) is not None:
        return last
    fits = first + 2
    too_far = last
    while too_far - fits > 1:
        middle = (fits + too_far) // 2
        if _bulge_through(points[first : middle + 1]) is None:
            too_far = middle
        else:
            fits = middle
    return fits


def _bulge_through(corners: Points) -> float | None:
    """The bulge of the arc through the first, the middle and the last corner, if the rest lie on it too."""
    first, middle, last = corners[[0, len(corners) // 2, -1]]
    if min(abs(middle - first), abs(last - middle), abs(last - first)) < 1e-6:
        return None
    half_sweep = float(np.angle((last - middle) / (middle - first)))
    if not 1e-3 < abs(half_sweep) < math.pi / 2 + 0.01:
        return None
    centre = (first + last) / 2 + 0.5j * (last - first) / math.tan(half_sweep)
    radius = abs(first - centre)
    corners_fit = np.abs(np.abs(corners - centre) - radius).max() <= _ON_THE_ARC
    edges_fit = np.abs(np.diff(corners)).max() ** 2 <= 8 * radius * _DEEPEST_CHORD
    return math.tan(half_sweep / 2) if corners_fit and edges_fit else None
