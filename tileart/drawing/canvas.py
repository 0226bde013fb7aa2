"""The canvas protocol, through which everything that reads a page reads it.

A page is a list of items. An item draws itself on a canvas, as a glyph does on a fontTools pen: `item.draw(canvas)`
calls the one method of the canvas that is meant for it. So a file format is a canvas, and so is whatever measures or
rewrites a page, and none of them asks what kind an item is.

A canvas must have `fill` and `stroke`. Every other method has a default, which breaks its item down into simpler
ones. A canvas overrides those that it can do better, as PDF does `draw_text` to keep the words.

    Method                 Is given            By default
    draw_page              Page                `draw_background`, and then each item
    draw_background        a box and a colour  `draw_shape`
    draw_tiles             TileGrid            `draw_shape` for each layer and paint; `draw_bitmap` for each image
    draw_layer             Layer               each of its shapes
    draw_clipped           Clipped             `draw_shape` for what shows of each colour
    draw_shading           Shading             each of its items in steps of flat colour
    draw_overprint         Overprint           each of its mixed shapes
    draw_text              Text                `draw_shape`, with the letters' outlines
    draw_polylines         Polylines           `stroke`
    draw_bitmap            Bitmap              `draw_shape`, in its average colour
    draw_stroke_outline    StrokeOutline       `draw_shape`
    draw_walls             Walls               `draw_shape`
    draw_variable_lines    VariableWidthLines  `draw_shape`
    draw_knockout          Knockout            `draw_shape`
    draw_shape             Shape               `fill` or `stroke`

Lengths are millimetres from the page's top left, and what is drawn later covers what was drawn before. A `Picture`
draws itself too, in units of a tile, for a canvas that works out each picture once and then copies it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from tileart.drawing.batches import shapes_and_bitmaps
from tileart.drawing.colours import Colour
from tileart.drawing.groups import Clipped, Overprint, Shading
from tileart.drawing.pages import Item, Layer, Page, Text
from tileart.drawing.pictures import (
    Bitmap,
    Knockout,
    Paint,
    Polylines,
    Shape,
    StrokeOutline,
    TileGrid,
    VariableWidthLines,
    Walls,
)
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path


class Canvas(ABC):
    """What items draw themselves on."""

    background: Colour | None = None
    """That of the page being drawn. A tile's ground of this colour need not be painted."""

    @abstractmethod
    def fill(self, path: Path, paint: Paint) -> None:
        """Paint what the path encloses, by the non-zero rule."""

    @abstractmethod
    def stroke(self, path: Path, paint: Paint) -> None:
        """Paint a line of `paint.width` along the path, with round joins."""

    def draw_page(self, page: Page) -> None:
        self.background = page.background
        if page.background and not page.transparent:
            self.draw_background(page.media, page.background)
        self.draw_items(page.items)

    def draw_background(self, media: Box, colour: Colour) -> None:
        self.draw_shape(Shape(paths.rectangle(media), Paint(colour)))

    def draw_items(self, items: Iterable[Item]) -> None:
        for item in items:
            item.draw(self)

    def draw_tiles(self, grid: TileGrid) -> None:
        for part in shapes_and_bitmaps(grid, self.background):
            part.draw(self)

    def draw_layer(self, layer: Layer) -> None:
        self.draw_items(layer.shapes)

    def draw_clipped(self, group: Clipped) -> None:
        from tileart.drawing.areas import as_path

        box = paths.bounds(group.outline)
        page = Page(box.right, box.bottom, (group,), self.background)
        for colour, area in page.areas().items():
            self.draw_shape(Shape(as_path(area), Paint(colour)))

    def draw_shading(self, shading: Shading) -> None:
        self.draw_items(shading.steps)

    def draw_overprint(self, overprint: Overprint) -> None:
        self.draw_items(overprint.mixed)

    def draw_text(self, text: Text) -> None:
        self.draw_shape(text.outline())

    def draw_bitmap(self, bitmap: Bitmap) -> None:
        self.draw_shape(Shape(bitmap.outline, Paint(bitmap.average_colour())))

    def draw_polylines(self, lines: Polylines) -> None:
        self.stroke(lines.path, lines.paint)

    def draw_stroke_outline(self, shape: StrokeOutline) -> None:
        self.draw_shape(shape)

    def draw_walls(self, walls: Walls) -> None:
        self.draw_shape(walls)

    def draw_variable_lines(self, lines: VariableWidthLines) -> None:
        self.draw_shape(lines)

    def draw_knockout(self, shape: Knockout) -> None:
        self.draw_shape(shape)

    def draw_shape(self, shape: Shape) -> None:
        if not shape.path:
            return
        if shape.paint.width:
            self.stroke(shape.path, shape.paint)
        else:
            self.fill(shape.path, shape.paint)


class RecordingCanvas(Canvas):
    """Keeps the items that are drawn on it, whole and in order.

    To rewrite some items of a page and keep the rest, override the method that is meant for them. That reaches
    the items within a group too. Of a shading, only the steps are kept.
    """

    def __init__(self) -> None:
        self.items: list[Item] = []

    def record(self, items: Iterable[Item]) -> tuple[Item, ...]:
        """Draw the items, and return all that has been kept."""
        self.draw_items(items)
        return tuple(self.items)

    def record_apart(self, items: Iterable[Item]) -> tuple[Item, ...]:
        """Draw a group's items, and return what is kept of those alone."""
        kept_before = self.items
        self.items = []
        kept = self.record(items)
        self.items = kept_before
        return kept

    def fill(self, path: Path, paint: Paint) -> None:
        self.draw_shape(Shape(path, paint))

    def stroke(self, path: Path, paint: Paint) -> None:
        self.draw_shape(Shape(path, paint))

    def draw_shape(self, shape: Shape) -> None:
        self.items.append(shape)

    def draw_text(self, text: Text) -> None:
        self.items.append(text)

    def draw_tiles(self, grid: TileGrid) -> None:
        self.items.append(grid)

    def draw_layer(self, layer: Layer) -> None:
        self.items.append(layer)

    def draw_bitmap(self, bitmap: Bitmap) -> None:
        self.items.append(bitmap)

    def draw_clipped(self, group: Clipped) -> None:
        clipped = Clipped(group.outline, self.record_apart(group.items))
        self.items.append(clipped)

    def draw_overprint(self, overprint: Overprint) -> None:
        kept = Overprint(self.record_apart(overprint.items), self.record_apart(overprint.mixed))
        self.items.append(kept)
