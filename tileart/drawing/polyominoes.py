"""The outlines of sets of cells, in units of one cell. They are exact, and need no geometry library."""

import math
from functools import lru_cache

from tileart.drawing import paths
from tileart.drawing.paths import Path, Point, Segment
from tileart.grid import Cell
from tileart.packing import Cells, at_origin

_Step = tuple[int, int]
_Corner = tuple[Point, _Step, _Step]
"""Where it is, and the headings on which the outline arrives and leaves."""
_HANDLE = 1 - 4 / 3 * math.tan(math.pi / 8)


@lru_cache(maxsize=8192)
def outline(cells: Cells, inset: float = 0, radius: float = 0) -> Path:
    """Outlines clockwise and holes against them, moved inwards by `inset` or, if that is negative, outwards.

    `radius` rounds the corners as they were before the move, so the gap between two pieces keeps its width round a
    bend. Neither may be more than half a cell.
    """
    path: list[Segment] = []
    for ring in _rings(cells, join_diagonals=inset < 0):
        for number, ((x, y), (in_x, in_y), (out_x, out_y)) in enumerate(ring):
            x, y = x - inset * (in_y + out_y), y + inset * (in_x + out_x)
            convex = in_x * out_y > in_y * out_x
            reach = max(radius - inset if convex else radius + inset, 0) if radius else 0
            path.append(("L" if number else "M", ((x - in_x * reach, y - in_y * reach),)))
            if reach:
                near = reach * _HANDLE
                controls = (x - in_x * near, y - in_y * near), (x + out_x * near, y + out_y * near)
                path.append(("C", (*controls, (x + out_x * reach, y + out_y * reach))))
        path.append(paths.CLOSE)
    return tuple(path)


def _rings(cells: Cells, join_diagonals: bool) -> list[list[_Corner]]:
    """Cells that meet only at a corner come apart as they shrink and merge as they grow, so no ring crosses itself."""
    inside = set(cells)
    edges: dict[tuple[_Step, _Step], None] = {}
    for y, x in cells:
        for start, (dx, dy) in ((x, y), (1, 0)), ((x + 1, y), (0, 1)), ((x + 1, y + 1), (-1, 0)), ((x, y + 1), (0, -1)):
            if (y - dx, x + dy) not in inside:
                edges[start, (dx, dy)] = None
    rings, walked = [], set()
    for edge in edges:
        ring: list[_Corner] = []
        while edge not in walked:
            walked.add(edge)
            (x, y), (dx, dy) = edge
            end, right_first = (x + dx, y + dy), ((-dy, dx), (dx, dy), (dy, -dx))
            edge = next((end, way) for way in right_first[:: -1 if join_diagonals else 1] if (end, way) in edges)
            if edge[1] != (dx, dy):
                ring.append((end, (dx, dy), edge[1]))
        if ring:
            rings.append(ring)
    return rings


def placed_outline(cells: Cells, at: Point, size: float, inset: float = 0, radius: float = 0) -> Path:
    """The outline on a page where cell [0, 0] starts at `at`. Copies of a shape share one tracing."""
    top, left = min(row for row, _ in cells), min(column for _, column in cells)
    return paths.placed(outline(at_origin(cells), inset, radius), (at[0] + left * size, at[1] + top * size), size)


def cell_lines(cells: Cells, short_by: float = 0) -> Path:
    """The lines between the cells, each as long as it can be, and stopping `short_by` from the outline."""
    inside, path = set(cells), list[Segment]()
    for down, across in (1, 0), (0, 1):
        starts = {(row, column) for row, column in inside if (row - across, column - down) in inside}
        for row, column in sorted(starts):
            if (row - down, column - across) not in starts:
                length = 1
                while (row + down * length, column + across * length) in starts:
                    length += 1
                path += paths.polyline(*((column + across * n, row + down * n) for n in (short_by, length - short_by)))
    return tuple(path)


def extent(cells: Cells) -> tuple[int, int]:
    """The columns and rows of a shape that is at the origin."""
    return max(column for _, column in cells) + 1, max(row for row, _ in cells) + 1


def middle(cells: Cells) -> Cell:
    """The cell that is nearest to the centre, where a label goes."""
    row, column = (sum(places) / len(cells) for places in zip(*cells, strict=True))
    return min(cells, key=lambda cell: round((cell[0] - row) ** 2 + (cell[1] - column) ** 2, 6))
