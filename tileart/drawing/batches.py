"""A tile grid as vector formats draw it: one path for each layer and paint, so that no seam shows between tiles."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from tileart.colours import Colour
from tileart.drawing import paths
from tileart.drawing.model import Paint, Picture, Shape, TileGrid
from tileart.drawing.paths import Path
from tileart.drawing.seals import crossings, seal
from tileart.grid import EAST, SOUTH, STEPS, Bools, Ints, beyond
from tileart.units import Box

_UNDERLAP = 0.04
_LONGEST_PATH = 40_000
"""As tiles times their size in millimetres."""
_MOST_ERROR = 0.007
"""In millimetres."""
_MOST_ERROR_SHARE = 0.002
Stamp = tuple[Path, Ints]
"""A path in tile units, and the rows of [x, y] at which it is drawn."""


@dataclass(frozen=True)
class Batch:
    paint: Paint
    stamps: list[Stamp]


def units_per_tile(grid: TileGrid) -> int:
    """Coordinates are whole numbers of these. Fewer make a shorter file, so take the fewest that will do."""
    shapes = (shape for picture in grid.pictures for layer in picture.layers for shape in layer)
    used = np.array(list({n for shape in shapes for _, points in shape.path for point in points for n in point}))
    slack = min(_MOST_ERROR / grid.size, _MOST_ERROR_SHARE)
    enough = (
        units for units in (10, 20, 50, 100, 200) if (np.abs(used - np.rint(used * units) / units) <= slack).all()
    )
    return next(enough, 100 * max(5, math.ceil(grid.size)))


def places(grid: TileGrid) -> Iterator[tuple[Picture, Ints]]:
    """Each picture that is used, with the rows of [column, row] of its cells."""
    flat = grid.cells.ravel()
    order = np.argsort(flat, kind="stable")
    starts = np.searchsorted(flat[order], np.arange(len(grid.pictures) + 1))
    for picture, first, last in zip(grid.pictures, starts, starts[1:], strict=False):
        if last > first:
            yield picture, np.stack(np.divmod(order[first:last], grid.cells.shape[1])[::-1], axis=1)


def reused_places(grid: TileGrid) -> Iterator[tuple[Picture, list[list[float]]]]:
    """Where to draw what a format stores once for each picture, its details or its image, as [column, row].

    Images cannot be merged. So each is first drawn a little under its neighbours, where a seam would otherwise show.
    """
    if not any(picture.details or picture.image is not None for picture in grid.pictures):
        return
    reused = [(picture, cells) for picture, cells in places(grid) if picture.details or picture.image is not None]
    images = [(picture, cells) for picture, cells in reused if picture.image is not None]
    for side in (EAST, SOUTH) if images else ():
        has_neighbour = beyond(grid.cells, side, -1) >= 0
        for picture, cells in images:
            under = cells[has_neighbour[cells[:, 1], cells[:, 0]]] + np.multiply(STEPS[side][::-1], _UNDERLAP)
            yield picture, under.tolist()
    yield from ((picture, cells.tolist()) for picture, cells in reused)


def batches(grid: TileGrid, units: int, behind: Colour | None) -> list[Batch]:
    """The grounds and layers in painting order, in `units` to a tile. A ground that matches `behind` is left out."""
    found: dict[Paint, list[Stamp]] = defaultdict(list)
    for ground in dict.fromkeys(picture.ground for picture in grid.pictures if picture.ground != behind):
        covered = np.array([*(picture.ground == ground for picture in grid.pictures), False])[grid.cells]
        if outline := _blocks(covered):
            found[Paint(ground)].append((paths.placed(outline, (0, 0), units), np.zeros((1, 2), dtype=int)))
    grounds = [Batch(paint, stamps) for paint, stamps in found.items()]
    used = list(places(grid))
    depths = range(max((len(picture.layers) for picture in grid.pictures), default=0))
    return grounds + [batch for depth in depths for batch in _layer(grid, used, depth, units)]


def _layer(grid: TileGrid, used: list[tuple[Picture, Ints]], depth: int, units: int) -> Iterator[Batch]:
    by_paint: dict[Paint, list[Stamp]] = defaultdict(list)
    for picture, cells in used:
        for shape in _shapes(picture, depth):
            path = shape.path if shape.paint.width else paths.clockwise(shape.path)
            by_paint[shape.paint].append((paths.placed(path, (0, 0), units), cells))
    for paint, stamps in by_paint.items():
        # PDFium drops part of a path that is too long, so a very long one is drawn in bands of rows.
        length = sum(len(cells) for _, cells in stamps) * grid.size
        band = math.ceil(len(grid.cells) / math.ceil(length / _LONGEST_PATH))
        if grid.matched and (seals := list(_seals(grid, depth, paint, stamps, band, units))):
            yield Batch(Paint(paint.colour), seals)
        for top in range(0, len(grid.cells), band):
            within = ((path, cells[cells[:, 1] // band == top // band] * units) for path, cells in stamps)
            if some := [(path, origins) for path, origins in within if len(origins)]:
                yield Batch(replace(paint, width=paint.width * units), some)


def _shapes(picture: Picture, depth: int) -> list[Shape]:
    return [shape for layer in picture.layers[depth : depth + 1] for shape in layer if shape.path]


def _seals(grid: TileGrid, depth: int, paint: Paint, stamps: list[Stamp], band: int, units: int) -> Iterator[Stamp]:
    """Patches where these stamps run on into another band, or into the same kind of shape in another colour."""
    for axis in (0, 1):
        meeting = _paints_at_far_edges(grid, depth, axis)
        same = np.array([*(paint in paints for paints in meeting), False])
        alike = np.array([*(any(other.width == paint.width for other in paints) for paints in meeting), False])
        if band >= len(grid.cells) and (same == alike).all():
            continue
        for path, cells in stamps:
            cells = cells[cells[:, axis] > 0]
            before = grid.cells[cells[:, 1] - axis, cells[:, 0] - (1 - axis)]
            parted = alike[before] & (~same[before] | (axis == 1) & (cells[:, 1] % band == 0))
            if parted.any() and (patch := seal(path, paint.width * units, axis, units)):
                yield patch, cells[parted] * units


@lru_cache(maxsize=2)
def _paints_at_far_edges(grid: TileGrid, depth: int, axis: int) -> list[set[Paint]]:
    """For each picture, the paints of this layer that reach its east or south edge."""
    return [
        {shape.paint for shape in _shapes(picture, depth) if any(crossings(shape.path, shape.paint.width, axis, 1))}
        for picture in grid.pictures
    ]


def _blocks(covered: Bools) -> Path:
    """Rectangles that make up the covered cells: the runs along each row, with like rows taken together."""
    tops = np.flatnonzero(np.append(True, (covered[1:] != covered[:-1]).any(axis=1))).tolist()
    outline: list[paths.Segment] = []
    for top, bottom in zip(tops, [*tops[1:], len(covered)], strict=True):
        runs = np.flatnonzero(np.diff(covered[top], prepend=False, append=False)).reshape(-1, 2)
        for left, right in runs.tolist():
            outline += paths.rectangle(Box(left, top, right - left, bottom - top))
    return tuple(outline)
