"""A *skeleton* is a tiling's centre lines, joined from tile to tile into strands.

A style draws each tile's share as strokes of the greatest width that they may swell to. A *piece* is one such line in
one cell. Where two pieces cross, the one in the later layer passes over. A picture's details are the *webs* of its
forks: the space between lines that branch.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tileart.drawing.pictures import Paint, Picture, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Ints, Points, as_rows
from tileart.geometry.paths import Path
from tileart.geometry.strands import Strands, join_pieces, sample_evenly
from tileart.runtime.errors import ConfigError

_POINTS_TO_FIND_A_CROSSING = 12


class Skeleton(NamedTuple):
    """It is measured in tiles. Each point's tag is the number of its piece."""

    strands: Strands
    paints: list[Paint]
    paint_of_piece: Ints
    """For each piece, a place among the paints."""
    pieces_above: dict[int, list[int]]
    """For each piece that passes under any, those."""


def read_skeleton(grid: TileGrid, per_tile: float, most_points: float = math.inf) -> Skeleton:
    """The skeleton of a grid's pictures, with about `per_tile` points to a tile's length."""
    paints: dict[Paint, int] = {}
    paint_of_piece: list[int] = []
    pieces_above = defaultdict(list)
    pieces = []
    point_count = 0
    for picture, cells in grid.cells_by_picture():
        origins, turns = (column[:, None] for column in grid.placements(cells))
        lines = [*_lines_of(picture)]
        # A row for each line, with its number in each cell.
        numbers = len(paint_of_piece) + np.arange(len(lines) * len(cells)).reshape(len(lines), len(cells))
        for line, numbers_of_line in zip(lines, numbers, strict=True):
            points, headings = _sample(line.path, per_tile)
            point_count += len(cells) * len(points)
            if point_count > most_points:
                raise ConfigError(
                    f"the swelling lines would have more points than the limit of {most_points:,}",
                    "Use fewer cells, or fewer lines in each.",
                    setting=("style", "vary", "width"),
                )
            pieces.append((origins + points * turns, headings * turns, numbers_of_line[:, None]))
            paint_of_piece += [paints.setdefault(line.paint, len(paints))] * len(cells)
        for lower, upper in _crossings(lines):
            for under, over in zip(numbers[lower].tolist(), numbers[upper].tolist(), strict=True):
                pieces_above[under].append(over)
    return Skeleton(join_pieces(pieces), [*paints], np.array(paint_of_piece, dtype=int), dict(pieces_above))


class _Line(NamedTuple):
    path: Path
    paint: Paint
    layer: int


def _lines_of(picture: Picture) -> Iterator[_Line]:
    for layer, shapes in enumerate(picture.layers):
        for shape in shapes:
            yield from (_Line(part, shape.paint, layer) for part in paths.subpaths(shape.path))


@lru_cache(maxsize=4096)  # a colouring has many pictures with the same lines
def _sample(line: Path, per_tile: float) -> tuple[Points, Points]:
    return sample_evenly(line, per_tile)


def _crossings(lines: list[_Line]) -> Iterator[tuple[int, int]]:
    """The places in the list of each lower line and upper line that cross."""
    for lower, upper in combinations(range(len(lines)), 2):
        if lines[lower].layer < lines[upper].layer and _do_cross(lines[lower].path, lines[upper].path):
            yield lower, upper


@lru_cache(maxsize=4096)
def _do_cross(first: Path, second: Path) -> bool:
    import shapely

    one_line, other_line = (_sample(path, _POINTS_TO_FIND_A_CROSSING)[0] for path in (first, second))
    return bool(shapely.LineString(as_rows(one_line)).crosses(shapely.LineString(as_rows(other_line))))
