"""Closed lines broken into even dashes."""

import math
from itertools import pairwise

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_points
from tileart.geometry.paths import Path

_CORNER = math.radians(35)
"""A line that turns by more than this at one point has a corner there."""
_ANY_SYMMETRY = 12
"""A line with no corner has a multiple of so many stitches, so that they keep any symmetry that it has."""
_SHARE_SEWN = 0.78
_TOLERANCE = 0.002


def running_stitch(rings: Path, step: float) -> Points:
    """Straight stitches round closed lines, about `step` apart, with a gap at each corner. A row has one's two tips."""
    stitches = []
    for ring in paths.subpaths(rings):
        for run in _runs_between_corners(as_points(np.array(paths.flatten(ring, _TOLERANCE)))):
            distances = np.append(0, np.abs(np.diff(run)).cumsum())
            count = round(distances[-1] / step)
            if run[0] == run[-1] and count >= _ANY_SYMMETRY:
                count = round(count / _ANY_SYMMETRY) * _ANY_SYMMETRY
            for number in range(count):
                shares = (number + 0.5 + np.array([-_SHARE_SEWN, _SHARE_SEWN]) / 2) / count
                stitches.append(np.interp(shares * distances[-1], distances, run))
    return np.array(stitches, dtype=complex).reshape(-1, 2)


def evenly_round(rings: Path, step: float) -> Points:
    """Places about `step` apart round closed lines: the middles of the stitches of a `running_stitch`."""
    return np.asarray(running_stitch(rings, step).mean(axis=1))


def _runs_between_corners(ring: Points) -> list[Points]:
    """The parts of a closed line from each corner to the next. With no corner, the whole of it is one."""
    ring = ring[np.abs(ring - np.roll(ring, 1)) > 1e-9]
    turns = np.angle((np.roll(ring, -1) - ring) / (ring - np.roll(ring, 1)))
    corners = np.flatnonzero(np.abs(turns) > _CORNER).tolist()
    if not corners:
        return [_from_the_top(ring)]
    twice_round = np.tile(ring, 2)
    return [twice_round[start : end + 1] for start, end in pairwise([*corners, corners[0] + len(ring)])]


def _from_the_top(ring: Points) -> Points:
    """A closed line, once round from the highest place at which it crosses its own middle. A mirror may lie there."""
    across = ring.real - (ring.real.min() + ring.real.max()) / 2
    crossings = np.flatnonzero((across < 0) != (np.roll(across, 1) < 0))
    if not len(crossings):
        return np.append(ring, ring[0])
    shares = across[crossings - 1] / (across[crossings - 1] - across[crossings])
    places = ring[crossings - 1] + shares * (ring[crossings] - ring[crossings - 1])
    top = places.imag.argmin()
    return np.concatenate([[places[top]], np.roll(ring, -crossings[top]), [places[top]]])
