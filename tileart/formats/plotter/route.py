"""The pen's route: lines joined end to end, in an order that keeps its moves through the air short."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely

from tileart.formats.plotter.lines import Lines, Numbers, lines_through, points_of
from tileart.geometry.arrays import Points
from tileart.geometry.strands import chains

_TOUCHING = 0.06
_GROWTH = 3


def _end_places(owners: Numbers) -> Numbers:
    """Where each line's first and last points are. Ends are numbered so: line n has 2n and 2n + 1."""
    counts = np.bincount(owners)
    return np.stack([np.cumsum(counts) - counts, np.cumsum(counts) - 1], axis=1).ravel()


def _partners(ends: Points, headings: Points) -> list[int]:
    """For each end, the one that it joins, or -1. At a fork, the pen goes as straight on as it can."""
    spots = np.asarray(shapely.points(ends.real, ends.imag))
    x, y = ends.real, ends.imag
    one, other = shapely.STRtree(spots).query(shapely.box(x - _TOUCHING, y - _TOUCHING, x + _TOUCHING, y + _TOUCHING))
    one, other = one[one // 2 < other // 2], other[one // 2 < other // 2]
    bends = (headings[one] * headings[other].conj()).real
    best = np.lexsort((bends, np.round(np.abs(ends[one] - ends[other]), 2)))
    partners = [-1] * len(ends)
    for a, b in zip(one[best].tolist(), other[best].tolist(), strict=True):
        if partners[a] < 0 and partners[b] < 0:
            partners[a], partners[b] = b, a
    return partners


def joined(lines: Lines) -> Lines:
    if not len(lines):
        return lines
    points, owners = points_of(lines)
    places = _end_places(owners)
    inward = np.tile([1, -1], len(lines))
    partners = _partners(points[places], np.exp(1j * np.angle(points[places + inward] - points[places])))
    entries, numbers = chains(partners)
    counts = np.bincount(owners)[entries // 2]
    steps = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    visited = np.repeat(places[entries], counts) + steps * np.repeat(inward[entries], counts)
    return lines_through(points[visited], np.repeat(numbers, counts))


def ordered(lines: Lines) -> Iterator[tuple[int, bool]]:
    """Each line's place, and whether to draw it backwards: always the nearest next, from the page's corner."""
    if not len(lines):
        return
    points, owners = points_of(lines)
    spots = points[_end_places(owners)]
    ends, done = spots.tolist(), [False] * len(lines)
    # Ends are filed in squares of several sizes, so that a far one is found about as fast as a near one.
    reach = 2 * float(np.abs(spots).max()) + 1
    side, levels = reach / 4 / math.sqrt(len(ends)), []
    while side < reach * _GROWTH:
        squares = defaultdict(list)
        for end, key in enumerate(((spots.real // side) * 2**20 + spots.imag // side).astype(np.int64).tolist()):
            squares[key].append(end)
        levels.append((side, squares))
        side *= _GROWTH
    around = [across * 2**20 + down for across in (-1, 0, 1) for down in (-1, 0, 1)]
    at = 0j
    for _ in lines:
        nearest, least = -1, math.inf
        for side, squares in levels:
            key = int(at.real // side) * 2**20 + int(at.imag // side)
            for step in around:
                if filed := squares.get(key + step):
                    filed[:] = [end for end in filed if not done[end >> 1]]
                    for end in filed:
                        if (distance := abs(ends[end] - at)) < least:
                            nearest, least = end, distance
            if least <= side:
                break
        done[nearest >> 1], at = True, ends[nearest ^ 1]
        yield nearest >> 1, bool(nearest & 1)
