"""A book's pages made fit for KDP's presses: the ink, greys that will print, lines that will hold, and bare margins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

import numpy as np

from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.colours import LUMA, WHITE, Colour, grey, rgb
from tileart.drawing.inventory import Inventory, colours_on
from tileart.drawing.pages import Document, Item, Page, Text
from tileart.drawing.pictures import Bitmap, Paint, Picture, Pixels, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.units import POINT
from tileart.products import kdp
from tileart.products.kdp import Ink, Printing, Stock
from tileart.runtime.feedback import note, warn
from tileart.styles.palettes import Palette
from tileart.typeset.template import Template

_MOST_TINGE = 24
"""A colour whose red, green and blue lie this close, out of 255, counts as a grey. Slate and ivory do."""
_LEAST_APART = 20
"""Greys that are closer than this, out of 255, look alike."""
_ROUND_TEXT = 3.0
"""How far a page's background reaches past its text, where the margin allows."""


def printing_for(pages: Sequence[Page], ink: Ink | None, stock: Stock, palettes: Sequence[Palette]) -> Printing:
    """The ink and paper for these pages. If no ink is asked for, it is the one that keeps their colours."""
    if ink and ink != "black":
        return Printing(ink, stock)
    if not any(map(_has_colour, pages)):
        return Printing("black", stock)
    if ink is None and stock == "white":
        note("the pages have colour, so the book is made for KDP's premium colour; `ink: black` turns them into greys")
        return Printing("premium-colour", stock)
    if ink is None:
        warn("KDP prints only black ink on cream paper, so the pages' colours become greys; white paper keeps them")
    if any(map(_has_alike_greys, palettes)):
        warn("in black ink some of the palette's colours are nearly the same grey; `palette: slate` keeps them apart")
    return Printing("black", stock)


def _has_colour(page: Page) -> bool:
    colours = {page.background or WHITE, *colours_on(page)}
    return any(max(channels) - min(channels) > _MOST_TINGE for channels in map(rgb, colours))


def _has_alike_greys(palette: Palette) -> bool:
    levels = [_level(colour) for colour in set(palette.colours)]
    return any(abs(first - second) < _LEAST_APART for first, second in combinations(levels, 2))


def _level(colour: Colour) -> int:
    """The colour's grey, from 0 for black to 255 for white."""
    return rgb(grey(colour))[0]


@dataclass(frozen=True)
class _BookPress:
    """What KDP's press can print."""

    is_black_only: bool
    papers: frozenset[Colour] = frozenset()
    """The backgrounds of the palettes in use."""

    def tone(self, colour: Colour) -> Colour:
        """The colour as it is to be printed. A grey that is too pale is darkened or, as a background, left bare."""
        printed = grey(colour) if self.is_black_only else colour
        is_too_pale = printed == grey(printed) and _level(kdp.PALEST_GREY) < _level(printed) < 255
        if not is_too_pale:
            return printed
        return WHITE if colour in self.papers else kdp.PALEST_GREY


def for_press(document: Document, printing: Printing, template: Template, palettes: Sequence[Palette]) -> Document:
    """The document, which was set in this template, as it is to be printed. Lines too thin to print get a warning."""
    press = _BookPress(printing.ink == "black", frozenset(palette.paper for palette in palettes))
    printed = []
    for number, page in enumerate(document.pages, start=1):
        items = _ForPress(press).record(page.items)
        background = page.background and press.tone(page.background)
        if background and background != WHITE and not page.bleed:
            # Without bleed, ink may not reach the margins, so the background is a panel behind the text.
            area = template.area(number).box
            room_in_margin = area.top - kdp.printable_area(template.paper).top
            panel = area.inset(-min(room_in_margin, _ROUND_TEXT))
            items = (Shape(paths.rectangle(panel), Paint(background)), *items)
            background = None
        printed.append(replace(page, items=items, background=background))
    _warn_of_thin_lines(printed)
    return replace(document, pages=tuple(printed), least_dpi=kdp.LEAST_DPI)


def in_black_ink(item: Item) -> Item:
    """The item in greys that will print, with no line of its own too thin to print."""
    (printed,) = _ForPress(_BookPress(is_black_only=True)).record([item])
    return printed


class _ForPress(RecordingCanvas):
    """Keeps each item in the tones that a press prints, and widens any line outside the tiles that is too fine."""

    def __init__(self, press: _BookPress) -> None:
        super().__init__()
        self._press = press

    def draw_shape(self, shape: Shape) -> None:
        paint = replace(shape.paint, colour=self._press.tone(shape.paint.colour))
        if paint.width:
            paint = replace(paint, width=max(paint.width, kdp.FINE_LINE))
        super().draw_shape(replace(shape, paint=paint))

    def draw_text(self, text: Text) -> None:
        super().draw_text(replace(text, colour=self._press.tone(text.colour)))

    def draw_bitmap(self, bitmap: Bitmap) -> None:
        super().draw_bitmap(replace(bitmap, pixels=_in_greys(bitmap.pixels)) if self._press.is_black_only else bitmap)

    def draw_tiles(self, grid: TileGrid) -> None:
        pictures = tuple(_picture_for_press(picture, self._press) for picture in grid.pictures)
        super().draw_tiles(replace(grid, pictures=pictures, clear=grid.clear and self._press.tone(grid.clear)))


@lru_cache(maxsize=4096)
def _picture_for_press(picture: Picture, press: _BookPress) -> Picture:
    # The least tint is a rule for fills. An image keeps its highlights.
    shapes = replace(picture, image=None).map_colours(press.tone)
    whole = replace(shapes, image=picture.image)
    return whole.map_image(_in_greys) if press.is_black_only else whole


def _in_greys(image: Pixels) -> Pixels:
    greys = (image[..., :3] @ LUMA).round().astype(np.uint8)
    return np.dstack([greys, greys, greys, image[..., 3:]])


def _warn_of_thin_lines(pages: Sequence[Page]) -> None:
    widths = (width for page in pages for width in _stroke_widths(page))
    thinnest = min(widths, default=kdp.THINNEST_LINE)
    if thinnest < kdp.THINNEST_LINE - 1e-6:
        warn(f"this style has lines of {thinnest / POINT:.2f} pt, and KDP asks for 0.75 pt; use walls, or fewer cells")


def _stroke_widths(page: Page) -> Iterator[float]:
    """The width in millimetres of each stroke on a page and in its tiles."""
    inventory = Inventory(page.items)
    yield from (shape.paint.width for shape in inventory.shapes if shape.paint.width)
    for grid in inventory.grids:
        for picture in grid.pictures:
            yield from (shape.paint.width * grid.size for shape in picture.shapes() if shape.paint.width)
