"""Items moved about, and cut down to those that a window shows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tileart.drawing.pages import Item, Layer, Text
from tileart.drawing.pictures import Shape, Swollen, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point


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
            yield from filter(None, [item.within(window)])
        elif isinstance(item, Layer):
            yield replace(item, shapes=tuple(seen for shape in item.shapes for seen in _shape(shape, window)))
        elif isinstance(item, Text):
            yield from (item for _ in _shape(item.outline(), window))
        else:
            yield from _shape(item, window)


def _shape(shape: Shape, window: Box) -> Iterator[Shape]:
    def shows(part: Path) -> bool:
        box = paths.bounds(part).inset(-shape.paint.width / 2)
        return (
            box.left < window.right and box.right > window.left and box.top < window.bottom and box.bottom > window.top
        )

    if isinstance(shape, Swollen):
        yield from [shape] if shape.path and shows(shape.path) else []
    elif path := tuple(segment for part in paths.subpaths(shape.path) if shows(part) for segment in part):
        yield replace(shape, path=path)
