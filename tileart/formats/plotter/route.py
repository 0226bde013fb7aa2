"""The pen's route: lines joined end to end, in an order that keeps its moves through the air short."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from tileart.formats.base import Plotter
from tileart.formats.plotter.lines import Lines, lines_through, points_of
from tileart.formats.plotter.strokes import Strokes
from tileart.geometry.arrays import Bools, Points
from tileart.geometry.boxes import Box
from tileart.geometry.strands import chains
from tileart.runtime.feedback import progress

_TOUCHING = 0.06
_GROWTH = 3
_STROKES_AT_ONCE = 30_000


class Joined(NamedTuple):
    finished: Strokes
    loose: Lines
    """Those that end at a window's edge, and so may run on in the next."""


def joined_within(window: Box, lines: Lines, plotter: Plotter) -> Joined:
    whole = joined(lines, window)
    strokes = _as_strokes(whole)
    is_loose = _at_edge(strokes.points[strokes.ends], window, 2 * _TOUCHING).reshape(-1, 2).any(axis=1)
    return Joined(finished(whole[~is_loose], plotter), whole[is_loose])


def finished(lines: Lines, plotter: Plotter) -> Strokes:
    # Specks are what rounding leaves where shapes almost meet.
    kept = shapely.simplify(lines[shapely.length(lines) > min(plotter.pen, 0.3) / 3], 0.004, preserve_topology=False)
    return _as_strokes(kept[shapely.length(kept) > 0])


def _as_strokes(lines: Lines) -> Strokes:
    points, owners = points_of(lines)
    return Strokes(points, np.bincount(owners))


def _at_edge(points: Points, window: Box, reach: float) -> Bools:
    away = points - complex(*window.centre)
    return (np.abs(away.real) > window.width / 2 - reach) | (np.abs(away.imag) > window.height / 2 - reach)


def _partners(ends: Points, headings: Points, free: Bools) -> list[int]:
    """For each end, the one that it joins, or -1. At a fork, the pen goes as straight on as it can."""
    spots = np.asarray(shapely.points(ends.real, ends.imag))
    x, y = ends.real, ends.imag
    one, other = shapely.STRtree(spots).query(shapely.box(x - _TOUCHING, y - _TOUCHING, x + _TOUCHING, y + _TOUCHING))
    may_join = (one // 2 < other // 2) & free[one] & free[other]
    one, other = one[may_join], other[may_join]
    bends = (headings[one] * headings[other].conj()).real
    best = np.lexsort((bends, np.round(np.abs(ends[one] - ends[other]), 2)))
    partners = [-1] * len(ends)
    for a, b in zip(one[best].tolist(), other[best].tolist(), strict=True):
        if partners[a] < 0 and partners[b] < 0:
            partners[a], partners[b] = b, a
    return partners


def joined(lines: Lines, window: Box | None = None) -> Lines:
    """Ends at the window's edge are left as they are, since their best partners may be beyond it."""
    if not len(lines):
        return lines
    strokes = _as_strokes(lines)
    ends, inner = strokes.points[strokes.ends], strokes.points[strokes.ends + np.tile([1, -1], len(lines))]
    free = ~_at_edge(ends, window, _TOUCHING) if window else np.ones(len(ends), dtype=bool)
    entries, numbers = chains(_partners(ends, np.exp(1j * np.angle(inner - ends)), free))
    points, counts = strokes.entered_by(entries)
    return lines_through(points, np.repeat(numbers, counts))


def ordered(strokes: Strokes) -> Strokes:
    """Always the nearest next, from the page's corner. Very many are taken in bands, down the page."""
    if not len(strokes.counts):
        return strokes
    ends = strokes.points[strokes.ends].reshape(-1, 2)
    bands = np.array_split(np.argsort(ends[:, 0].imag, kind="stable"), math.ceil(len(ends) / _STROKES_AT_ONCE))
    at, entries = 0j, []
    for done, band in enumerate(bands):
        progress("ordering lines", done / len(bands))
        own = np.fromiter(_nearest_first(ends[band].ravel(), at), dtype=np.intp)
        entries.append(2 * band[own // 2] + own % 2)
        at = complex(ends.flat[entries[-1][-1] ^ 1])
    return strokes.entered_by(np.concatenate(entries))


def _nearest_first(spots: Points, at: complex) -> Iterator[int]:
    """The end by which each stroke is entered."""
    ends, done = spots.tolist(), [False] * (len(spots) // 2)
    # Ends are filed in squares of several sizes, so that a far one is found about as fast as a near one.
    reach = 2 * max(float(np.abs(spots).max()), abs(at)) + 1
    side, levels = math.sqrt((np.ptp(spots.real) + 1) * (np.ptp(spots.imag) + 1) / len(ends)), []
    while side < reach * _GROWTH:
        squares = defaultdict(list)
        for end, key in enumerate(((spots.real // side) * 2**20 + spots.imag // side).astype(np.int64).tolist()):
            squares[key].append(end)
        levels.append((side, squares))
        side *= _GROWTH
    around = [across * 2**20 + down for across in (-1, 0, 1) for down in (-1, 0, 1)]
    for _ in range(len(done)):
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
        yield nearest
