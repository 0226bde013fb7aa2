"""Drawing with Cairo itself, which is several times quicker than writing SVG for CairoSVG to read back."""

import cmath
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import cairocffi
import numpy as np
from PIL import Image

from tileart.drawing.batches import batches, reused_places
from tileart.drawing.colours import Colour, rgb
from tileart.drawing.pages import Item, Layer, Text
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry.arrays import as_points
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path

_UNITS = 1000


def rasterise(items: Sequence[Item], window: Box, width: int, height: int, clear: Colour | None) -> Image.Image:
    surface = cairocffi.ImageSurface(cairocffi.FORMAT_ARGB32, width, height)
    context = cairocffi.Context(surface)
    context.set_line_join(cairocffi.LINE_JOIN_ROUND)
    context.set_tolerance(0.03)
    context.scale(width / window.width, height / window.height)
    context.translate(-window.left, -window.top)
    for item in items:
        if isinstance(item, TileGrid) and not item.is_boxed:
            with context:
                _draw_in_batches(context, item, clear)
        elif isinstance(item, TileGrid):
            _draw_grid(context, item, (width, height), clear)
        else:
            _draw(
                context,
                item.shapes if isinstance(item, Layer) else [item.outline() if isinstance(item, Text) else item],
            )
    surface.flush()
    return Image.frombytes("RGBA", (width, height), bytes(surface.get_data()), "raw", "BGRa", surface.get_stride())


def _trace(context: Any, path: Path) -> None:
    steps = {"M": context.move_to, "L": context.line_to, "C": context.curve_to, "Z": context.close_path}
    for command, points in path:
        steps[command](*(number for point in points for number in point))


def _paint(context: Any, paint: Paint) -> None:
    context.set_source_rgb(*(channel / 255 for channel in rgb(paint.colour)))
    if paint.width:
        context.set_line_width(paint.width)
        context.set_line_cap(cairocffi.LINE_CAP_ROUND if paint.cap == "round" else cairocffi.LINE_CAP_BUTT)
        context.stroke()
    else:
        context.fill()


def _draw(context: Any, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        _trace(context, shape.path)
        _paint(context, shape.paint)


def _draw_grid(context: Any, grid: TileGrid, size: tuple[int, int], clear: Colour | None) -> None:
    """Each cell is snapped to whole pixels, so that no seam shows."""
    for row, column in np.argwhere(grid.cells >= 0).tolist():
        corners = ((grid.at[0] + (column + n) * grid.size, grid.at[1] + (row + n) * grid.size) for n in (0, 1))
        (left, top), (right, bottom) = (map(round, context.user_to_device(*corner)) for corner in corners)
        if max(left, 0) < min(right, size[0]) and max(top, 0) < min(bottom, size[1]):
            picture = grid.pictures[grid.cells[row, column]]
            with context:
                context.set_matrix(cairocffi.Matrix(right - left, 0, 0, bottom - top, left, top))
                _draw(context, picture.shapes()[picture.ground == clear :])


@lru_cache(maxsize=8192)
def _compiled(path: Path) -> Any:
    """The path as Cairo holds it, which it can add to another in one call."""
    context = cairocffi.Context(cairocffi.RecordingSurface(cairocffi.CONTENT_ALPHA, None))
    _trace(context, path)
    return cairocffi.ffi.gc(cairocffi.cairo.cairo_copy_path(context._pointer), cairocffi.cairo.cairo_path_destroy)


def _trace_copies(context: Any, path: Path, origins: Sequence[complex], turns: Sequence[complex]) -> None:
    cairo, pointer, compiled = cairocffi.cairo, context._pointer, _compiled(path)
    for origin, turn in zip(origins, turns, strict=True):
        cairo.cairo_save(pointer)
        cairo.cairo_translate(pointer, origin.real, origin.imag)
        cairo.cairo_rotate(pointer, cmath.phase(turn))
        cairo.cairo_append_path(pointer, compiled)
        cairo.cairo_restore(pointer)


def _draw_in_batches(context: Any, grid: TileGrid, clear: Colour | None) -> None:
    """As a vector format would, with one path for each layer and paint."""
    context.translate(*grid.at)
    context.scale(grid.size / _UNITS)
    for batch in batches(grid, _UNITS, clear):
        for path, origins, turns in batch.stamps:
            _trace_copies(
                context, path, as_points(origins).tolist(), [1] * len(origins) if turns is None else turns.tolist()
            )
        _paint(context, batch.paint)
    for picture, origins, turns in reused_places(grid):
        for shape in (shape.placed((0, 0), _UNITS) for shape in picture.details):
            _trace_copies(context, shape.path, (origins * _UNITS).tolist(), turns.tolist())
            _paint(context, shape.paint)
