"""Strokes put in an order that keeps the pen's moves through the air short.

From the page's corner, the pen always goes to the nearest end of a stroke that is left. The ends are filed in several
grids of squares, from fine to coarse, so that a far end is found about as fast as a near one. A search looks at the
nine squares about the pen in each grid, until no end outside those could be nearer.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.plotter.strokes import PenStrokes
from tileart.geometry.arrays import Points
from tileart.runtime.feedback import progress
from tileart.runtime.kernels import Buffer, compile_kernel, helper, kernel

_GROWTH = 3
"""How many times wider the squares of each grid are than those of the one before."""
_STROKES_WORTH_COMPILING = 25_000


class _Index(NamedTuple):
    """The ends that are left, by their squares. The squares of all the grids are numbered in one run."""

    sides: Buffer
    """For each grid, the width of a square."""
    columns: Buffer
    first_squares: Buffer
    """For each grid, its squares to a row and the number of its first. It has a rim of empty squares."""
    ends: Buffer
    """The ends of one square after another."""
    firsts: Buffer
    stops: Buffer
    """For each square, where its ends begin and stop. It stops sooner as they are struck out."""


def sort_strokes(strokes_by_pen: Mapping[Colour, PenStrokes]) -> dict[Colour, PenStrokes]:
    """Each pen's strokes in the order in which to draw them, and each running the way that it is drawn."""
    count = sum(len(strokes.counts) for strokes in strokes_by_pen.values())
    walk = compile_kernel(_walk) if count >= _STROKES_WORTH_COMPILING else _walk
    routes = {}
    for done, (colour, strokes) in enumerate(strokes_by_pen.items()):
        progress("ordering lines", done / len(strokes_by_pen))
        # The pen's start goes last, so that the grids hold it too.
        places = np.append(strokes.end_points, 0)
        places -= complex(places.real.min(), places.imag.min())
        entries = np.zeros(len(strokes.counts), dtype=np.int64)
        is_drawn = np.zeros(len(entries), dtype=np.uint8)
        walk(entries, places.real.copy(), places.imag.copy(), _file_ends(places), is_drawn)
        routes[colour] = strokes.reorder(entries)
    return routes


def _file_ends(places: Points) -> _Index:
    """The index of all but the last of these places, none of which is left of the origin or above it."""
    width = places.real.max() + 1
    height = places.imag.max() + 1
    sides = [math.sqrt(width * height / len(places))]  # the finest squares hold about one end each
    while sides[-1] < math.hypot(width, height):
        sides.append(sides[-1] * _GROWTH)
    columns = np.array([int(width / side) + 3 for side in sides])
    rows = np.array([int(height / side) + 3 for side in sides])
    ends = []
    counts = []
    for side, across, down in zip(sides, columns, rows, strict=True):
        squares = ((places.imag[:-1] / side).astype(int) + 1) * across + (places.real[:-1] / side).astype(int) + 1
        ends.append(np.argsort(squares, kind="stable").astype(np.int32))
        counts.append(np.bincount(squares, minlength=across * down))
    stops = np.concatenate(counts).cumsum()
    first_squares = np.cumsum(columns * rows) - columns * rows
    return _Index(np.array(sides), columns, first_squares, np.concatenate(ends), stops - np.concatenate(counts), stops)


@kernel
def _walk(entries: Buffer, x: Buffer, y: Buffer, index: _Index, is_drawn: Buffer) -> None:
    """Fill `entries` with the end by which each stroke is entered, one stroke after another."""
    pen = len(x) - 1
    for step in range(len(entries)):
        entry = _nearest_end(x[pen], y[pen], x, y, index, is_drawn)
        entries[step] = entry
        is_drawn[entry // 2] = 1
        pen = entry ^ 1  # the stroke's other end


@helper
def _nearest_end(pen_x: float, pen_y: float, x: Buffer, y: Buffer, index: _Index, is_drawn: Buffer) -> int:
    sides, columns, first_squares, ends, firsts, stops = index
    nearest = -1
    least_square_distance = math.inf
    for grid in range(len(sides)):
        side = sides[grid]
        top_left = first_squares[grid] + int(pen_y / side) * columns[grid] + int(pen_x / side)
        for neighbour in range(9):
            square = top_left + neighbour // 3 * columns[grid] + neighbour % 3
            kept = firsts[square]
            for place in range(firsts[square], stops[square]):
                end = ends[place]
                if is_drawn[end // 2]:
                    continue
                ends[kept] = end
                kept += 1
                across = x[end] - pen_x
                down = y[end] - pen_y
                square_distance = across * across + down * down
                if square_distance < least_square_distance:
                    nearest = end
                    least_square_distance = square_distance
            stops[square] = kept
        if least_square_distance <= side * side:
            break
    return nearest
