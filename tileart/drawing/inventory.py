"""Canvases that list or rewrite a page's items, and what can be told of a page from such a list."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.colours import Colour
from tileart.drawing.groups import Overprint, Shading
from tileart.drawing.pages import Item, Layer, Page, Text
from tileart.drawing.pictures import Bitmap, Picture, Pixels, Shape, TileGrid

_SAMPLES_ACROSS_AN_IMAGE = 6


class Inventory(RecordingCanvas):
    """A canvas that lists some items by kind, each list in painting order. It does not look inside grids or layers.

    Of a group, it lists what a printer paints.
    """

    def __init__(self, items: Iterable[Item]) -> None:
        super().__init__()
        self.shapes: list[Shape] = []
        self.texts: list[Text] = []
        self.grids: list[TileGrid] = []
        self.layers: list[Layer] = []
        self.bitmaps: list[Bitmap] = []
        self.draw_items(items)

    def draw_shape(self, shape: Shape) -> None:
        self.shapes.append(shape)

    def draw_text(self, text: Text) -> None:
        self.texts.append(text)

    def draw_tiles(self, grid: TileGrid) -> None:
        self.grids.append(grid)

    def draw_layer(self, layer: Layer) -> None:
        self.layers.append(layer)

    def draw_bitmap(self, bitmap: Bitmap) -> None:
        self.bitmaps.append(bitmap)

    def draw_shading(self, shading: Shading) -> None:
        self.draw_items(shading.smooth)

    def draw_overprint(self, overprint: Overprint) -> None:
        self.draw_items(overprint.mixed)


def _keep(item: Item) -> Item:
    return item


class _Rewriter(RecordingCanvas):
    def __init__(
        self, shape: Callable[[Shape], Item], text: Callable[[Text], Item], tiles: Callable[[TileGrid], Item]
    ) -> None:
        super().__init__()
        self._change_shape = shape
        self._change_text = text
        self._change_tiles = tiles

    def draw_shape(self, shape: Shape) -> None:
        self.items.append(self._change_shape(shape))

    def draw_text(self, text: Text) -> None:
        self.items.append(self._change_text(text))

    def draw_tiles(self, grid: TileGrid) -> None:
        self.items.append(self._change_tiles(grid))

    def draw_shading(self, shading: Shading) -> None:
        rewritten = shading.map_items(self.record_apart)
        self.items.append(rewritten)


def rewrite(
    items: Iterable[Item],
    shape: Callable[[Shape], Item] = _keep,
    text: Callable[[Text], Item] = _keep,
    tiles: Callable[[TileGrid], Item] = _keep,
) -> list[Item]:
    """The items in order, with these changes made to each shape, text and tile grid. Layers stay as they are."""
    return list(_Rewriter(shape, text, tiles).record(items))


def grids_on(pages: Iterable[Page]) -> list[TileGrid]:
    """The tile grids of all these pages."""
    return [grid for page in pages for grid in Inventory(page.items).grids]


def colours_on(page: Page) -> Iterator[Colour]:
    """The colours of a page's tiles, shapes and words. Layers are for machines, and do not count."""
    inventory = Inventory(page.items)
    for grid in inventory.grids:
        for picture in grid.pictures:
            yield from _colours_in(picture)
    yield from (shape.paint.colour for shape in inventory.shapes)
    for bitmap in inventory.bitmaps:
        yield from _sample_colours(bitmap.pixels)
    yield from (text.colour for text in inventory.texts)


def _colours_in(picture: Picture) -> Iterator[Colour]:
    """The colours of a picture's shapes, and a sample of those in its image."""
    yield from (shape.paint.colour for shape in picture.shapes())
    if picture.image is not None:
        yield from _sample_colours(picture.image)


def _sample_colours(image: Pixels) -> Iterator[Colour]:
    step = max(len(image) // _SAMPLES_ACROSS_AN_IMAGE, 1)
    samples = image[::step, ::step, :3].reshape(-1, 3)
    return ("#" + pixel.tobytes().hex() for pixel in samples)


def segments_in(picture: Picture) -> int:
    """How many moves, lines and curves a picture's shapes have."""
    return sum(len(shape.path) for shape in picture.shapes())


def segments_on(page: Page) -> int:
    """How many moves, lines and curves a page's shapes and tiles have, counting every cell's."""
    inventory = Inventory(page.items)
    segments = sum(len(shape.path) for shape in inventory.shapes)
    segments += sum(len(bitmap.outline) for bitmap in inventory.bitmaps)
    for grid in inventory.grids:
        copies = np.bincount(grid.cells[grid.cells >= 0], minlength=len(grid.pictures))
        segments += int(copies @ [segments_in(picture) for picture in grid.pictures])
    return segments
