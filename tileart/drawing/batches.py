"""A tile grid as vector formats draw it: one path for each layer and paint, so that no seam shows between tiles."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tileart.colours import Colour
from tileart.drawing import paths
from tileart.drawing.model import Paint, Picture, TileGrid
from tileart.drawing.paths import Path
from tileart.grid import EAST, SOUTH, STEPS, Bools, Ints, beyond
from tileart.units import Box

_UNDERLAP = 0.04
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
    found: dict[tuple[int, Paint], list[Stamp]] = defaultdict(list)
    for ground in dict.fromkeys(picture.ground for picture in grid.pictures if picture.ground != behind):
        covered = np.array([*(picture.ground == ground for picture in grid.pictures), False])[grid.cells]
        if outline := _blocks(covered):
            found[-1, Paint(ground)].append((paths.placed(outline, (0, 0), units), np.zeros((1, 2), dtype=int)))
    for picture, cells in places(grid):
        for depth, layer in enumerate(picture.layers):
            for shape in layer:
                path = shape.path if shape.paint.width else paths.clockwise(shape.path)
                paint = replace(shape.paint, width=shape.paint.width * units)
                found[depth, paint].append((paths.placed(path, (0, 0), units), cells * units))
    return [Batch(key[1], found[key]) for key in sorted(found, key=lambda key: key[0])]


def _blocks(covered: Bools) -> Path:
    """Rectangles that make up the covered cells: the runs along each row, with like rows taken together."""
    tops = np.flatnonzero(np.append(True, (covered[1:] != covered[:-1]).any(axis=1))).tolist()
    outline: list[paths.Segment] = []
    for top, bottom in zip(tops, [*tops[1:], len(covered)], strict=True):
        runs = np.flatnonzero(np.diff(covered[top], prepend=False, append=False)).reshape(-1, 2)
        for left, right in runs.tolist():
            outline += paths.rectangle(Box(left, top, right - left, bottom - top))
    return tuple(outline)
