"""Items moved about, and cut down to those that a window shows."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from tileart.drawing import paths
from tileart.drawing.model import Item, Layer, Shape, Text, TileGrid
from tileart.drawing.paths import Path, Point
from tileart.units import Box


def placed(item: Item, at: Point, scale: float = 1) -> Item:
    if isinstance(item, Layer):
        return replace(item, shapes=tuple(shape.placed(at, scale) for shape in item.shapes))
    if isinstance(item, Shape):
        return item.placed(at, scale)
    return replace(item, at=(at[0] + item.at[0] * scale, at[1] + item.at[1] * scale), size=item.size * scale)


def seen_in(items: Iterable[Item], window: Box) -> Iterator[Item]:
    """The cells, shapes and texts that reach into the window. They are not cut at its edge."""
    for item in items:
        if isinstance(item, TileGrid):
            yield from _cells(item, window)
        elif isinstance(item, Layer):
            yield replace(item, shapes=tuple(seen for shape in item.shapes for seen in _shape(shape, window)))
        elif isinstance(item, Text):
            yield from (item for _ in _shape(item.outline(), window))
        else:
            yield from _shape(item, window)


def _cells(grid: TileGrid, window: Box) -> Iterator[TileGrid]:
    def span(low: float, high: float, start: float) -> slice:
        first, last = (low - start) / grid.size + 1e-9, (high - start) / grid.size - 1e-9
        return slice(max(0, math.floor(first)), max(0, math.ceil(last)))

    rows, columns = span(window.top, window.bottom, grid.at[1]), span(window.left, window.right, grid.at[0])
    cells = grid.cells[rows, columns]
    if len(used := np.unique(cells[cells >= 0])):
        places = np.where(cells < 0, -1, np.searchsorted(used, cells)).astype(cells.dtype)
        at = grid.at[0] + columns.start * grid.size, grid.at[1] + rows.start * grid.size
        yield TileGrid(tuple(grid.pictures[place] for place in used), places, at, grid.size)


def _shape(shape: Shape, window: Box) -> Iterator[Shape]:
    def shows(part: Path) -> bool:
        box = paths.bounds(part).inset(-shape.paint.width / 2)
        return (
            box.left < window.right and box.right > window.left and box.top < window.bottom and box.bottom > window.top
        )

    if path := tuple(segment for part in paths.subpaths(shape.path) if shows(part) for segment in part):
        yield replace(shape, path=path)
