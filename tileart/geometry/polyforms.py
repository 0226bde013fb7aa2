"""Polyforms: shapes made of a regular lattice's cells, such as polyominoes, polyhexes and polyiamonds.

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
from tileart.geometry.lattices.base import PAST_THE_DOOR
from tileart.geometry.paths import Path, Point, Segment
from tileart.geometry.shapes import Move, xy
from tileart.geometry.symmetry import move_points

_Edge = tuple[complex, complex]


@cache
def _has_shifted_rows(lattice: str) -> bool:
    """Whether odd rows lie half a cell to the right, as those of hexagons do."""
    centres = plane_of(lattice).centres
    return bool(centres[1, 0].real != centres[0, 0].real)


@cache
def _alternates(lattice: str) -> bool:
    """Whether cells take turns to point up and down, as triangles do."""
    return bool(plane_of(lattice).classes.any())


def to_straight_axes(cell: tuple[Any, ...], lattice: str) -> tuple[Any, Any]:
    """A cell, or arrays of them, in rows and columns that run straight, in which a shift of a shape is a sum."""
    row, column = cell
    return (row, column - row // 2) if _has_shifted_rows(lattice) else (row, column)


def at_origin(cells: Iterable[Cell], lattice: str = "square") -> Cells:
    """The same shape in reading order, slid as near to row 0 and column 0 as the lattice allows."""
    ordered = sorted(cells)
    top = ordered[0][0]
    if _has_shifted_rows(lattice):
        ordered = [(row, column + (row - top) // 2 - row // 2) for row, column in ordered]
    left = min(column for _, column in ordered)
    if _alternates(lattice):
        left -= (top + left) % 2
    return tuple((row - top, column - left) for row, column in ordered)


def centres(cells: Cells, lattice: str) -> Points:
    """Where the middles of these cells lie."""
    return plane_of(lattice).centres_of(*np.array(cells).T)


def _cells_at(points: Points, lattice: str) -> list[Cell]:
    rows, columns = plane_of(lattice).cells_at(points.ravel())
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


@cache
def _steps(lattice: str, odd_row: int, odd_column: int) -> list[Cell]:
    """The rows and columns to each neighbour of a cell whose row and column are odd or even as these are."""
    middles, ways_out = plane_of(lattice).doors_of(np.array([odd_row]), np.array([odd_column]))
    neighbours = _cells_at(middles + PAST_THE_DOOR * ways_out, lattice)
    return [(row - odd_row, column - odd_column) for row, column in neighbours]


def around(cell: Cell, lattice: str) -> list[Cell]:
    """The cell's neighbours, side by side."""
    row, column = cell
    return [(row + down, column + right) for down, right in _steps(lattice, row % 2, column % 2)]


@lru_cache(maxsize=1 << 16)
def move_cells(cells: Cells, move: Move, lattice: str) -> Cells:
    """The shape after a turn or a flip, at the origin."""
    plane = plane_of(lattice)
    # Every move keeps the lattice in place about a centre or, if the cell has fewer sides than turns, about a corner.
    first_corner = plane.corners_of(np.array([0]), np.array([0]))[0, 0]
    pivot = complex(plane.centres[0, 0] if plane.sides == plane.kind.turns else first_corner)
    return at_origin(_cells_at(move_points(plane.kind, move, centres(cells, lattice), pivot), lattice), lattice)


@lru_cache(maxsize=8192)
def bounds(cells: Cells, lattice: str) -> Box:
    """The smallest box that holds these cells."""
    return box_around(plane_of(lattice).corners_of(*np.array(cells).T))


def middle(cells: Cells, lattice: str) -> complex:
    """The centre of the cell that is nearest to the shape's own, where a label goes."""
    points = centres(cells, lattice)
    return complex(points[np.round(np.abs(points - points.mean()) ** 2, 6).argmin()])


def _edges(cells: Cells, lattice: str) -> dict[_Edge, None]:
    """Each cell's edges, clockwise, as an ordered set. Corners are rounded, so that shared ones are equal."""
    polygons = np.round(plane_of(lattice).corners_of(*np.array(cells).T), 7).tolist()
    return dict.fromkeys(edge for corners in polygons for edge in zip(corners, [*corners[1:], corners[0]], strict=True))


def _bend(before: _Edge, after: _Edge) -> float:
    """The angle through which an outline turns clockwise."""
    return round(cmath.phase((after[1] - after[0]) / (before[1] - before[0])), 5)


def _borders(cells: Cells, lattice: str, join_at_points: bool) -> list[list[_Edge]]:
    """The outer edges, in order round the shape and round each hole.

    Cells that meet only at a corner come apart as they shrink and merge as they grow. So that no border crosses itself,
    it turns there as far left as it can if they are to join, and otherwise as far right.
    """
    every_edge = _edges(cells, lattice)
    outer_edges = [edge for edge in every_edge if edge[::-1] not in every_edge]
    starting_at: dict[complex, list[_Edge]] = {}
    for edge in outer_edges:
        starting_at.setdefault(edge[0], []).append(edge)

    def edge_after(edge: _Edge) -> _Edge:
        choose = min if join_at_points else max
        return choose(starting_at[edge[1]], key=lambda onward: _bend(edge, onward))

    borders = []
    walked = set()
    for edge in outer_edges:
        border = []
        while edge not in walked:
            walked.add(edge)
            border.append(edge)
            edge = edge_after(edge)
        if border:
            borders.append(border)
    return borders


@lru_cache(maxsize=8192)
def outline(cells: Cells, lattice: str, inset: float = 0, radius: float = 0) -> Path:
    """Outlines clockwise and holes against them, moved inwards by `inset` or, if that is negative, outwards.

    `radius` rounds the corners as they were before the move, so the gap between two pieces keeps its width round a
    bend. Neither may be more than half the width of a cell.
    """
    path: list[Segment] = []
    for border in _borders(cells, lattice, join_at_points=inset < 0):
        pairs = zip(border, [*border[1:], border[0]], strict=True)
        corners = [_round_corner(before, after, inset, radius) for before, after in pairs if _bend(before, after)]
        path += (*paths.join(*corners), paths.CLOSE)
    return tuple(path)


def _round_corner(before: _Edge, after: _Edge, inset: float, radius: float) -> Path:
    """The outline where one edge turns into the next: an arc or, with no radius, a point."""
    arriving, leaving = ((end - start) / abs(end - start) for start, end in (before, after))
    bend = cmath.phase(leaving / arriving)
    corner = before[1] + 1j * inset * (arriving + leaving) / (1 + math.cos(bend))
    radius_after_inset = radius - inset if bend > 0 else radius + inset
    if not radius or radius_after_inset <= 0:
        return paths.polyline(xy(corner))
    to_arc_end = radius_after_inset * math.tan(abs(bend) / 2)
    to_handle = to_arc_end - radius_after_inset * 4 / 3 * math.tan(abs(bend) / 4)
    curve = corner - arriving * to_handle, corner + leaving * to_handle, corner + leaving * to_arc_end
    return (*paths.polyline(xy(corner - arriving * to_arc_end)), ("C", tuple(map(xy, curve))))


def placed_outline(cells: Cells, lattice: str, at: Point, size: float, inset: float = 0, radius: float = 0) -> Path:
    """The outline on a page where the lattice starts at `at`. Copies of a shape share one tracing."""
    shape = at_origin(cells, lattice)
    first_cell, first_at_origin = centres((min(cells), shape[0]), lattice).tolist()
    shift = (first_cell - first_at_origin) * size
    return paths.place(outline(shape, lattice, inset, radius), xy(complex(*at) + shift), size)


def cell_lines(cells: Cells, lattice: str, short_by: float = 0) -> Path:
    """The lines between the cells, each as long as it can be. Straight ones stop `short_by` from the outline."""
    every_edge = _edges(cells, lattice)
    shared = [(start, end) for start, end in every_edge if (end, start) in every_edge and xy(start) < xy(end)]
    return as_lines(shared, lattice, short_by)


def as_lines(edges: Iterable[_Edge], lattice: str, short_by: float = 0) -> Path:
    """Cells' edges, each given from left to right or from top to bottom, joined into as few lines as can be."""
    zigzags = _has_shifted_rows(lattice)

    def family_of(start: complex, end: complex) -> float:
        """Edges of one family may join. Hexagons have no straight lines, so their slanting edges join as zigzags."""
        return start.real == end.real if zigzags else round(cmath.phase(end - start), 4)

    onward = {(start, family_of(start, end)): end for start, end in edges}
    reached = {(end, family) for (_, family), end in onward.items()}
    path: list[Segment] = []
    for (start, family), end in onward.items():
        if (start, family) in reached:
            continue
        line = [start, end]
        while (line[-1], family) in onward:
            line.append(onward[line[-1], family])
        if not zigzags:
            shortening = short_by * (end - start) / abs(end - start)
            line = [start + shortening, line[-1] - shortening]
        path += paths.polyline(*map(xy, line))
    return tuple(path)


def _cells_out_of_reach(starts: list[Cell], cells: set[Cell], lattice: str) -> set[Cell]:
    """Those of the cells that cannot be reached from the starts by steps through the others."""
    unreached = cells - set(starts)
    reached = list(starts)
    for cell in reached:
        neighbours = unreached.intersection(around(cell, lattice))
        unreached -= neighbours
        reached += neighbours
    return unreached


def stray_cell(cells: Cells, lattice: str) -> Cell | None:
    """A cell that is not joined to the first by their sides, if there is one."""
    return min(_cells_out_of_reach([cells[0]], set(cells), lattice), default=None)


def room_for_rounding(lattice: str) -> float:
    """The most that an inset and a radius may each be, doubled. It is 1 for squares, and less for sharper corners."""
    return math.pow(plane_of(lattice).shapes[0].width, 1.25)


def holes(cells: Cells, lattice: str) -> Cells:
    """The cells that a shape shuts in."""
    rows, columns = (range(min(numbers) - 2, max(numbers) + 3) for numbers in zip(*cells, strict=True))
    empty = {(row, column) for row in rows for column in columns} - set(cells)
    shut_in = _cells_out_of_reach([(rows[0], column) for column in columns], empty, lattice)
    # The last row's corners may have no neighbour within the rows and columns that were searched.
    return tuple(sorted(cell for cell in shut_in if cell[0] < rows[-1]))
