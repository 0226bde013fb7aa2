"""Polyforms: shapes made of a lattice's cells, such as polyominoes, polyhexes and polyiamonds.

A polyform is a tuple of cells, and the functions here take the lattice's name with it. Lengths are in tiles.
"""

import cmath
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Cells, Points
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.lattices import plane_of
from tileart.geometry.paths import Path, Point, Segment
from tileart.geometry.shapes import Move, xy
from tileart.geometry.symmetry import move_points

_Edge = tuple[complex, complex]


@cache
def _stagger(lattice: str) -> tuple[bool, bool]:
    """Whether odd rows are shifted, and whether cells take turns to point up and down."""
    plane = plane_of(lattice)
    return bool(plane.centres[1, 0].real != plane.centres[0, 0].real), bool(plane.classes.any())


def unstaggered(cell: tuple[Any, ...], lattice: str) -> tuple[Any, Any]:
    """A cell, or arrays of them, in rows and columns that run straight, in which a shift of a shape is a sum."""
    return cell[0], cell[1] - cell[0] // 2 * _stagger(lattice)[0]


def at_origin(cells: Iterable[Cell], lattice: str = "square") -> Cells:
    """The same shape in reading order, slid as near to row 0 and column 0 as the lattice allows."""
    ordered, (shifted, alternating) = sorted(cells), _stagger(lattice)
    top = ordered[0][0]
    ordered = [(row - top, column + ((row - top) // 2 - row // 2) * shifted) for row, column in ordered]
    left = min(column for _, column in ordered)
    left -= (top + left) % 2 * alternating
    return tuple((row, column - left) for row, column in ordered)


def centres(cells: Cells, lattice: str) -> Points:
    return plane_of(lattice).centres_of(*np.array(cells).T)


def _cells_at(points: Points, lattice: str) -> list[Cell]:
    rows, columns = plane_of(lattice).cells_at(points.ravel())
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


@cache
def _steps(lattice: str, odd_row: int, odd_column: int) -> list[Cell]:
    middles, ways = plane_of(lattice).doors_of(np.array([odd_row]), np.array([odd_column]))
    return [(row - odd_row, column - odd_column) for row, column in _cells_at(middles + 0.05 * ways, lattice)]


def around(cell: Cell, lattice: str) -> list[Cell]:
    """The cell's neighbours, side by side."""
    return [(cell[0] + down, cell[1] + right) for down, right in _steps(lattice, cell[0] % 2, cell[1] % 2)]


@lru_cache(maxsize=1 << 16)
def moved(cells: Cells, move: Move, lattice: str) -> Cells:
    """The shape after a turn or a flip, at the origin."""
    plane = plane_of(lattice)
    # Every move keeps the lattice in place about a corner or, where only three cells meet at one, about a centre.
    pivot = complex(
        plane.centres[0, 0] if plane.sides == plane.kind.turns else plane.corners_of(*np.zeros((2, 1), int))[0, 0]
    )
    return at_origin(_cells_at(move_points(plane.kind, move, centres(cells, lattice), pivot), lattice), lattice)


@lru_cache(maxsize=8192)
def bounds(cells: Cells, lattice: str) -> Box:
    return box_around(plane_of(lattice).corners_of(*np.array(cells).T))


def middle(cells: Cells, lattice: str) -> complex:
    """The centre of the cell that is nearest to the shape's own, where a label goes."""
    points = centres(cells, lattice)
    return complex(points[np.round(np.abs(points - points.mean()) ** 2, 6).argmin()])


def _edges(cells: Cells, lattice: str) -> dict[_Edge, None]:
    """Each cell's sides, clockwise. Corners are rounded so that those which cells share are equal."""
    corners = np.round(plane_of(lattice).corners_of(*np.array(cells).T), 7).tolist()
    return dict.fromkeys(edge for ring in corners for edge in zip(ring, [*ring[1:], ring[0]], strict=True))


def _bend(before: _Edge, after: _Edge) -> float:
    """The angle through which an outline turns clockwise."""
    return round(cmath.phase((after[1] - after[0]) / (before[1] - before[0])), 5)


def _rings(cells: Cells, lattice: str, join_at_points: bool) -> list[list[_Edge]]:
    """Cells that meet only at a corner come apart as they shrink and merge as they grow, so no ring crosses itself."""
    every, leaving = _edges(cells, lattice), dict[complex, list[_Edge]]()
    for edge in (rim := [edge for edge in every if edge[::-1] not in every]):
        leaving.setdefault(edge[0], []).append(edge)
    rings, walked = [], set()
    for edge in rim:
        ring = []
        while edge not in walked:
            walked.add(edge)
            ring.append(edge)
            edge = (min if join_at_points else max)((_bend(edge, on), n, on) for n, on in enumerate(leaving[edge[1]]))[
                2
            ]
        rings += [ring] if ring else []
    return rings


@lru_cache(maxsize=8192)
def outline(cells: Cells, lattice: str, inset: float = 0, radius: float = 0) -> Path:
    """Outlines clockwise and holes against them, moved inwards by `inset` or, if that is negative, outwards.

    `radius` rounds the corners as they were before the move, so the gap between two pieces keeps its width round a
    bend. Neither may be more than half the width of a cell.
    """
    path: list[Segment] = []
    for ring in _rings(cells, lattice, join_at_points=inset < 0):
        command = "M"
        for before, after in zip(ring, [*ring[1:], ring[0]], strict=True):
            if not _bend(before, after):
                continue
            arriving, leaving = ((end - start) / abs(end - start) for start, end in (before, after))
            bend = cmath.phase(leaving / arriving)
            corner = before[1] + 1j * inset * (arriving + leaving) / (1 + math.cos(bend))
            curve = max(radius - inset if bend > 0 else radius + inset, 0) if radius else 0
            reach = curve * math.tan(abs(bend) / 2)
            path.append((command, (xy(corner - arriving * reach),)))
            if reach:
                near = reach - curve * 4 / 3 * math.tan(abs(bend) / 4)
                path.append(
                    ("C", tuple(xy(corner + step) for step in (-arriving * near, leaving * near, leaving * reach)))
                )
            command = "L"
        path.append(paths.CLOSE)
    return tuple(path)


def placed_outline(cells: Cells, lattice: str, at: Point, size: float, inset: float = 0, radius: float = 0) -> Path:
    """The outline on a page where the lattice starts at `at`. Copies of a shape share one tracing."""
    shape = at_origin(cells, lattice)
    here, there = centres((min(cells), shape[0]), lattice).tolist()
    return paths.placed(outline(shape, lattice, inset, radius), xy(complex(*at) + (here - there) * size), size)


def cell_lines(cells: Cells, lattice: str, short_by: float = 0) -> Path:
    """The lines between the cells, each as long as it can be. Straight ones stop `short_by` from the outline."""
    every = _edges(cells, lattice)
    return as_lines([(a, b) for a, b in every if (b, a) in every and xy(a) < xy(b)], lattice, short_by)


def as_lines(sides: Iterable[_Edge], lattice: str, short_by: float = 0) -> Path:
    """Cells' sides, each given from left to right or from top to bottom, joined into as few lines as can be."""
    zigzags = _stagger(lattice)[0]
    onward = {(a, a.real == b.real if zigzags else round(cmath.phase(b - a), 4)): b for a, b in sides}
    continued = {(b, heading) for (_, heading), b in onward.items()}
    path: list[Segment] = []
    for (start, heading), end in onward.items():
        if (start, heading) not in continued:
            line = [start, end]
            while (line[-1], heading) in onward:
                line.append(onward[line[-1], heading])
            short = short_by * (end - start) / abs(end - start)
            path += paths.polyline(*map(xy, line if zigzags else (start + short, line[-1] - short)))
    return tuple(path)


def stray_cell(cells: Cells, lattice: str) -> Cell | None:
    """A cell that is not joined to the first by their sides, if there is one."""
    apart, reached = set(cells[1:]), [cells[0]]
    for cell in reached:
        joined = apart.intersection(around(cell, lattice))
        apart -= joined
        reached += joined
    return min(apart, default=None)


def room_for_rounding(lattice: str) -> float:
    """The most that an inset and a radius may each be, doubled. It is 1 for squares, and less for sharper corners."""
    return math.pow(plane_of(lattice).shapes[0].width, 1.25)


def holes(cells: Cells, lattice: str) -> Cells:
    """The cells that a shape shuts in."""
    rows, columns = (range(min(line) - 2, max(line) + 3) for line in zip(*cells, strict=True))
    outside = [(rows[0], column) for column in columns]
    shut = {(row, column) for row in rows for column in columns} - {*cells, *outside}
    for cell in outside:
        reached = shut.intersection(around(cell, lattice))
        shut -= reached
        outside += reached
    # The last row's corners may have no neighbour within the rows and columns that were searched.
    return tuple(sorted(cell for cell in shut if cell[0] < rows[-1]))
