"""Moving a page's items, and culling those that lie outside a window."""

from collections.abc import Iterable
from dataclasses import replace

from tileart.drawing.pages import Item, Layer, Text
from tileart.drawing.pictures import Shape, Swollen, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point


def place_item(item: Item, at: Point, scale: float = 1) -> Item:
    """Scale an item about the origin, and move the origin to `at`."""
    if isinstance(item, Layer):
        return replace(item, shapes=tuple(shape.placed(at, scale) for shape in item.shapes))
    if isinstance(item, Shape):
        return item.placed(at, scale)
    x, y = item.at
    return replace(item, at=(at[0] + x * scale, at[1] + y * scale), size=item.size * scale)


def cull(items: Iterable[Item], window: Box) -> list[Item]:
    """Keep the cells, shapes and texts that reach into the window. They are not cut at its edge."""
    visible = (_cull_item(item, window) for item in items)
    return [item for item in visible if item is not None]


def _cull_item(item: Item, window: Box) -> Item | None:
    if isinstance(item, TileGrid):
        return item.within(window)
    if isinstance(item, Layer):
        visible = (_cull_shape(shape, window) for shape in item.shapes)
        return replace(item, shapes=tuple(shape for shape in visible if shape))
    if isinstance(item, Text):
        return item if _cull_shape(item.outline(), window) else None
    return _cull_shape(item, window)


def _cull_shape(shape: Shape, window: Box) -> Shape | None:
    """The shape with only its subpaths that reach the window, or None if there are none."""

    def reaches_window(path: Path) -> bool:
        return paths.bounds(path).inset(-shape.paint.width / 2).overlaps(window)

    if isinstance(shape, Swollen):  # a plotter follows its centre lines, which match only the whole path
        return shape if shape.path and reaches_window(shape.path) else None
    subpaths = filter(reaches_window, paths.subpaths(shape.path))
    path = tuple(segment for subpath in subpaths for segment in subpath)
    return replace(shape, path=path) if path else None
