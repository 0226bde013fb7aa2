"""The rules for a paperback, as Amazon KDP sets them."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

import numpy as np

from tileart.drawing.colours import LUMA, grey
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import Picture, Shape, TileGrid
from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH, POINT, show_mm
from tileart.products.base import Paper, roomy
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn

THINNEST_LINE = 0.75 * POINT
FINE_LINE = THINNEST_LINE * 1.02
"""A little wider, so that rounding cannot take it under the limit."""
_LEAST_MARGIN = 0.25 * INCH
FEWEST_PAGES = 24
BLEED = 0.125 * INCH
BARCODE = (2 * INCH, 1.2 * INCH)
CLEAR_OF_BARCODE = 0.25 * INCH
CLEAR_OF_FOLD = 0.0625 * INCH
PAGES_FOR_SPINE_TEXT = 79
Stock = Literal["white", "cream"]
_LEAF = {"white": 0.002252, "cream": 0.0025}
"""Inches of spine for each page."""
_MOST_PAGES = {"white": 828, "cream": 776}
_FEWER_PAGES = {
    (8.5, 11): (590, 550),
    (8.5, 8.5): (590, 550),
    (8.27, 11.69): (780, 776),
    (8.25, 6): (800, 776),
    (8.25, 8.25): (800, 776),
}
"""The trims that hold fewer, on white paper and on cream."""
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
"""Inches, by the most pages that each is enough for."""


def spine(pages: int, stock: Stock) -> float:
    return pages * _LEAF[stock] * INCH


def require_printable(paper: Paper, pages: int, stock: Stock) -> None:
    """Refuse a trim or a page count that KDP does not make."""
    width, height = (round(side / INCH, 2) for side in (paper.width, paper.height))
    if not (4 <= width <= 8.5 and 6 <= height <= 11.69):
        cause = f"KDP makes no paperback of {width:g} × {height:g} in"
        remedy = "Use a trim from 4 to 8.5 in wide and from 6 to 11.69 in high, such as 6x9in."
        raise ConfigError(cause, remedy, setting=("product", "trim"))
    most = _FEWER_PAGES[width, height][stock == "cream"] if (width, height) in _FEWER_PAGES else _MOST_PAGES[stock]
    if pages > most:
        cause = f"the book would have {pages:,} pages, and KDP's limit is {most} at this trim on {stock} paper"
        raise ConfigError(cause, "Put more puzzles on a page, or make two books.", setting=("product", "chapters"))


def in_black_ink(item: Item) -> Item:
    """The item in greys, with no line of its own too thin to print."""
    if isinstance(item, Shape):
        width = item.paint.width and max(item.paint.width, FINE_LINE)
        return replace(item, paint=replace(item.paint, colour=grey(item.paint.colour), width=width))
    return replace(item, pictures=tuple(map(_in_greys, item.pictures))) if isinstance(item, TileGrid) else item


@lru_cache(maxsize=4096)
def _in_greys(picture: Picture) -> Picture:
    return picture.recoloured(grey).retouched(
        lambda image: (image[..., :3] @ LUMA)[..., None].round().astype(np.uint8).repeat(3, 2)
    )


def gutter(pages: int) -> float:
    for most, inches in _GUTTERS.items():
        if pages <= most:
            return inches * INCH
    cause = f"a book of {pages} pages is past KDP's limit of {max(_GUTTERS)}"
    raise ConfigError(cause, "Put more mazes on a page, or make two books.", setting=("product", "book"))


def text_area(paper: Paper, number: int, pages: int) -> Box:
    """Odd pages lie on the right, so their gutter is on the left."""
    if paper.margin < _LEAST_MARGIN - 1e-6:
        cause = f"a book's margin must be at least {show_mm(_LEAST_MARGIN)} (0.25 in)"
        raise ConfigError(cause, "Widen it.", setting=("page", "margin"))
    inner = gutter(pages)
    return roomy(paper.area.less(left=inner) if number % 2 else paper.area.less(right=inner), paper)


def warn_of_faults(pages: list[Page], total: int) -> None:
    if total < FEWEST_PAGES:
        warn(f"the book has {total} pages, and KDP asks for at least {FEWEST_PAGES}")
    thinnest = min(width for page in pages for item in page.items for width in (*_stroke_widths(item), THINNEST_LINE))
    if thinnest < THINNEST_LINE - 1e-6:
        warn(f"this style has lines of {thinnest / POINT:.2f} pt, and KDP asks for 0.75 pt; use walls, or fewer cells")


def _stroke_widths(item: Item) -> list[float]:
    if isinstance(item, TileGrid):
        return [w * item.size for picture in item.pictures for shape in picture.shapes() for w in _stroke_widths(shape)]
    return [item.paint.width] if isinstance(item, Shape) and item.paint.width else []
