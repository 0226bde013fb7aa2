"""Drawing with Cairo itself, which is several times quicker than writing SVG for CairoSVG to read back."""

from collections.abc import Sequence
from typing import Any

import cairocffi
import numpy as np
from PIL import Image

from tileart.colours import Colour, rgb
from tileart.drawing.model import Item, Layer, Shape, Text, TileGrid
from tileart.units import Box


def rasterise(items: Sequence[Item], window: Box, width: int, height: int, clear: Colour | None) -> Image.Image:
    surface = cairocffi.ImageSurface(cairocffi.FORMAT_ARGB32, width, height)
    context = cairocffi.Context(surface)
    context.set_line_join(cairocffi.LINE_JOIN_ROUND)
    context.set_tolerance(0.03)
    context.scale(width / window.width, height / window.height)
    context.translate(-window.left, -window.top)
    for item in items:
        if isinstance(item, TileGrid):
            _draw_grid(context, item, (width, height), clear)
        else:
            _draw(
                context,
                item.shapes if isinstance(item, Layer) else [item.outline() if isinstance(item, Text) else item],
            )
    surface.flush()
    return Image.frombytes("RGBA", (width, height), bytes(surface.get_data()), "raw", "BGRa", surface.get_stride())


def _draw(context: Any, shapes: Sequence[Shape]) -> None:
    steps = {"M": context.move_to, "L": context.line_to, "C": context.curve_to, "Z": context.close_path}
    for shape in shapes:
        for command, points in shape.path:
            steps[command](*(number for point in points for number in point))
        context.set_source_rgb(*(channel / 255 for channel in rgb(shape.paint.colour)))
        if shape.paint.width:
            context.set_line_width(shape.paint.width)
            context.set_line_cap(cairocffi.LINE_CAP_ROUND if shape.paint.cap == "round" else cairocffi.LINE_CAP_BUTT)
            context.stroke()
        else:
            context.fill()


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
