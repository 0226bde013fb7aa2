"""Lines joined end to end and finished as strokes, so that the pen lifts less often.

Line n has the ends 2n and 2n + 1, as strokes do.
"""

import numpy as np
import shapely

from tileart.drawing.plotter.specks import without_specks
from tileart.drawing.plotter.strokes import PenStrokes, as_strokes
from tileart.drawing.polylines import Lines, lines_through
from tileart.geometry.arrays import Bools, Points
from tileart.geometry.boxes import Box
from tileart.geometry.strands import chains

_TOUCHING = 0.06
"""In millimetres: ends that are this close are joined."""
_TOLERANCE = 0.004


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
    owners = np.repeat(chain_numbers, counts).astype(np.intp)
    firsts, lasts = PenStrokes(points, np.bincount(owners)).end_indices.reshape(-1, 2).T
    is_loop = np.abs(points[lasts] - points[firsts]) < _TOLERANCE  # rounding may have left it a hair open
    points[lasts[is_loop]] = points[firsts[is_loop]]
    return lines_through(points, owners)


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


def join_in_window(lines: Lines, window: Box, pen: float) -> tuple[PenStrokes, Lines]:
    """Join a window's lines. Give the strokes that are finished, and the loose lines that end at its edge."""
    joined = merge_lines(lines, window)
    is_loose = _end_at_edge(joined, window)
    return finish_lines(joined[~is_loose], pen), joined[is_loose]


def _end_at_edge(lines: Lines, window: Box) -> Bools:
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
