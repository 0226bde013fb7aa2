"""The rules for a paperback's interior, as Amazon KDP sets them."""

from tileart.drawing.model import Item, Page, Shape, TileGrid
from tileart.errors import ConfigError
from tileart.feedback import warn
from tileart.products.base import Paper, roomy
from tileart.units import INCH, POINT, Box, show_mm

THINNEST_LINE = 0.75 * POINT
_LEAST_MARGIN = 0.25 * INCH
_FEWEST_PAGES = 24
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
"""Inches, by the most pages that each is enough for."""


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
    if total < _FEWEST_PAGES:
        warn(f"the book has {total} pages, and KDP asks for at least {_FEWEST_PAGES}")
    thinnest = min(width for page in pages for item in page.items for width in (*_stroke_widths(item), THINNEST_LINE))
    if thinnest < THINNEST_LINE - 1e-6:
        warn(f"this style has lines of {thinnest / POINT:.2f} pt, and KDP asks for 0.75 pt; use walls, or fewer cells")


def _stroke_widths(item: Item) -> list[float]:
    if isinstance(item, TileGrid):
        return [w * item.size for picture in item.pictures for shape in picture.shapes() for w in _stroke_widths(shape)]
    return [item.paint.width] if isinstance(item, Shape) and item.paint.width else []
