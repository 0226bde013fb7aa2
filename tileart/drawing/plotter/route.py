"""The pen's route: lines joined end to end, in an order that keeps its moves through the air short.

Line n has the ends 2n and 2n + 1, as strokes do.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely

from tileart.drawing.plotter.specks import without_specks
from tileart.drawing.plotter.strokes import PenStrokes, as_strokes
from tileart.drawing.polylines import Lines, lines_through
from tileart.geometry.arrays import Bools, Points
from tileart.geometry.boxes import Box
from tileart.geometry.strands import chains
from tileart.runtime.feedback import progress

_TOUCHING = 0.06
"""In millimetres: ends that are this close are joined."""
_TOLERANCE = 0.004
_STROKES_AT_ONCE = 30_000
_GROWTH = 3
"""How many times larger the squares of each of `_EndIndex`'s grids are than those of the one before."""
_KEYS_TO_A_COLUMN = 2**20
_TO_NEIGHBOURS = [across * _KEYS_TO_A_COLUMN + down for across in (-1, 0, 1) for down in (-1, 0, 1)]
"""From a square's key to those of the nine squares about it."""


def merge_lines(lines: Lines, window: Box | None = None) -> Lines:
    """Join lines whose ends touch, so that the pen lifts less often.

    `window` is the part of the page in hand. Ends on its edge are left alone, since their best partners may lie beyond.
    """
    if not len(lines):
        return lines
    strokes = as_strokes(lines)
    ends = strokes.end_points
    next_to_ends = strokes.points[strokes.end_indices + np.tile([1, -1], len(lines))]
    headings = np.exp(1j * np.angle(next_to_ends - ends))
    may_join = ~_near_edge(ends, window, _TOUCHING) if window else np.ones(len(ends), dtype=bool)
    entries, chain_numbers = chains(_pair_ends(ends, headings, may_join))
    points, counts = strokes.reorder(entries)
    return lines_through(points, np.repeat(chain_numbers, counts))


def _pair_ends(ends: Points, headings: Points, may_join: Bools) -> list[int]:
    """For each end, the one that it joins, or -1. At a fork, the pen goes as straight on as it can."""
    x, y = ends.real, ends.imag
    tree = shapely.STRtree(np.asarray(shapely.points(x, y)))
    these, those = tree.query(shapely.box(x - _TOUCHING, y - _TOUCHING, x + _TOUCHING, y + _TOUCHING))
    is_candidate = (these // 2 < those // 2) & may_join[these] & may_join[those]
    these = these[is_candidate]
    those = those[is_candidate]
    gaps = np.round(np.abs(ends[these] - ends[those]), 2)
    # This cosine is -1 where one line runs straight on into the other, and 1 where it doubles back.
    bends = (headings[these] * headings[those].conj()).real
    best_first = np.lexsort((bends, gaps))
    partners = [-1] * len(ends)
    for this, that in zip(these[best_first].tolist(), those[best_first].tolist(), strict=True):
        if partners[this] < 0 and partners[that] < 0:
            partners[this] = that
            partners[that] = this
    return partners


def end_at_edge(lines: Lines, window: Box) -> Bools:
    """Which of the lines end at the window's edge, and so may run on in the next window."""
    ends = as_strokes(lines).end_points
    return np.asarray(_near_edge(ends, window, 2 * _TOUCHING).reshape(-1, 2).any(axis=1))


def _near_edge(points: Points, window: Box, reach: float) -> Bools:
    offsets = points - complex(*window.centre)
    return (np.abs(offsets.real) > window.width / 2 - reach) | (np.abs(offsets.imag) > window.height / 2 - reach)


def finish_lines(lines: Lines, pen: float) -> PenStrokes:
    """Make strokes of lines, without specks or needless points."""
    simple = shapely.simplify(without_specks(lines, pen), _TOLERANCE, preserve_topology=False)
    return as_strokes(simple[shapely.length(simple) > 0])


def sort_strokes(strokes: PenStrokes) -> PenStrokes:
    """Order strokes so that the pen, from the page's corner, always goes to the nearest end of one that is left.

    Very many are taken in batches, down the page.
    """
    ends = strokes.end_points.reshape(-1, 2)
    from_the_top = np.argsort(ends[:, 0].imag, kind="stable")
    batches = np.array_split(from_the_top, math.ceil(len(ends) / _STROKES_AT_ONCE))
    pen_at = 0j
    entries = []
    for done, batch in enumerate(batches):
        progress("ordering lines", done / len(batches))
        batch_ends = ends[batch].ravel()
        batch_entries = np.fromiter(_nearest_first(batch_ends, pen_at), dtype=np.intp)
        entries.append(2 * batch[batch_entries // 2] + batch_entries % 2)
        pen_at = complex(batch_ends[_other_end(batch_entries[-1])])
    return strokes.reorder(np.concatenate(entries))


def _other_end(end: int) -> int:
    return end ^ 1


def _nearest_first(ends: Points, pen_at: complex) -> Iterator[int]:
    """The end by which each stroke is entered."""
    index = _EndIndex(ends, pen_at)
    for _ in range(len(ends) // 2):
        entry = index.take_nearest(pen_at)
        pen_at = index.ends[_other_end(entry)]
        yield entry


class _EndIndex:
    """The ends of the strokes that are left to draw.

    They are filed in several grids of squares, from fine to coarse, so that a far end is found about as fast as a near
    one. A search looks at the nine squares about the pen in each grid, until no end outside those could be nearer.
    """

    def __init__(self, ends: Points, start: complex) -> None:
        self.ends: list[complex] = ends.tolist()
        self._is_taken = [False] * len(ends)
        self._grids: list[tuple[float, dict[int, list[int]]]] = []
        longest_move = 2 * max(float(np.abs(ends).max()), abs(start)) + 1
        area = (np.ptp(ends.real) + 1) * (np.ptp(ends.imag) + 1)
        side = math.sqrt(area / len(ends))  # the finest squares hold about one end each
        while side < longest_move * _GROWTH:
            keys = (ends.real // side * _KEYS_TO_A_COLUMN + ends.imag // side).astype(np.int64)
            squares = defaultdict(list)
            for end, key in enumerate(keys.tolist()):
                squares[key].append(end)
            self._grids.append((side, squares))
            side *= _GROWTH

    def take_nearest(self, point: complex) -> int:
        """Find the end that is nearest to a point, and strike out its stroke."""
        ends, is_taken = self.ends, self._is_taken
        nearest = -1
        least_distance = math.inf
        for side, squares in self._grids:
            key = int(point.real // side) * _KEYS_TO_A_COLUMN + int(point.imag // side)
            for step in _TO_NEIGHBOURS:
                square = squares.get(key + step)
                if not square:
                    continue
                square[:] = [end for end in square if not is_taken[end]]
                for end in square:
                    distance = abs(ends[end] - point)
                    if distance < least_distance:
                        nearest, least_distance = end, distance
            if least_distance <= side:
                break
        is_taken[nearest] = is_taken[_other_end(nearest)] = True
        return nearest
