"""EPS, for stock libraries and sign cutters. CairoSVG converts it from the page's own SVG.

Cairo measures a page in whole points, bounds it by its ink, and dates it. So the SVG is set in the bottom left corner
of a sheet of whole points, and the header is then given the page's own bounds and no date.
"""

import math
import re
from typing import Any, BinaryIO

from tileart.drawing.inventory import grids_on, segments_on
from tileart.drawing.pages import Page
from tileart.drawing.pictures import Picture
from tileart.formats.base import Artwork, Files, Format, Settings, file_per_page
from tileart.formats.numerals import decimal
from tileart.formats.svg import page_as_svg
from tileart.geometry.units import INCH, POINT
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress

MAX_SEGMENTS = 3_000_000
MAX_COPIES = 30_000
"""Of tiles' details and images. CairoSVG stops at 100,000, and an image is copied up to three times to hide seams."""
MAX_PIXELS = 50_000_000
"""These are all limits for a page. An EPS repeats in full whatever an SVG or a PDF stores once."""
_SETTING = ("output", "formats")
_POINTS_TO_AN_INCH = 72
_FLATTENING_DPI = 300
"""PostScript has no transparency. Where images overhang one another, Cairo blends them into pixels this fine."""


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each page."""
    for page in artwork.pages:
        _require_within_limits(page)
    _import_cairosvg()
    return file_per_page(artwork, "eps", _write)


def _require_within_limits(page: Page) -> None:
    copies = pixels = 0
    for grid in grids_on([page]):
        for picture, cells in grid.cells_by_picture():
            pixels += len(cells) * _pixels_in(picture, grid.size)
            if picture.image is not None or picture.details:
                copies += len(cells)
    for count, limit, what, remedy in (
        (segments_on(page), MAX_SEGMENTS, "lines and curves", "Use fewer cells or a plainer style"),
        (copies, MAX_COPIES, "tiles with details or pixels", "Use fewer cells"),
        (pixels, MAX_PIXELS, "pixels of artwork", "Use fewer cells, smaller images or a lower dpi"),
    ):
        if count > limit:
            cause = f"a page of EPS would have {count:,} {what}, past the limit of {limit:,}"
            raise ConfigError(cause, f"{remedy}, or write PDF.", setting=_SETTING)


def _pixels_in(picture: Picture, size: float) -> int:
    """How many pixels a picture takes on a tile of `size` millimetres."""
    if picture.image is None:
        return 0
    side = len(picture.image)
    if picture.overhang:
        side = max(side, math.ceil(picture.frame.width * size / INCH * _FLATTENING_DPI))
    return side**2


def _import_cairosvg() -> Any:
    try:
        import cairosvg
    except (ImportError, OSError):
        cause = "eps is written by the Cairo library, which this machine does not have"
        raise ConfigError(cause, "Install Cairo (libcairo2, or `cairo`), or write PDF.", setting=_SETTING) from None
    return cairosvg


def _write(page: Page, title: str, file: BinaryIO) -> None:
    progress("writing EPS")
    # These are in points. Rounding them keeps an error in the last digit from adding a whole one.
    width = round(page.media.width / POINT, 4)
    height = round(page.media.height / POINT, 4)
    _declaration, svg = page_as_svg(page).split("\n", 1)
    sheet = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{math.ceil(width)}" height="{math.ceil(height)}">'
        f'<g transform="translate(0 {decimal(math.ceil(height) - height, 4)})">{svg}</g></svg>'
    )
    eps = _import_cairosvg().svg2eps(sheet.encode(), dpi=_POINTS_TO_AN_INCH)
    file.write(_with_bounds_and_no_date(eps, width, height))


def _with_bounds_and_no_date(eps: bytes, width: float, height: float) -> bytes:
    whole = f"%%BoundingBox: 0 0 {math.ceil(width)} {math.ceil(height)}\n"
    exact = f"%%HiResBoundingBox: 0 0 {decimal(width, 4)} {decimal(height, 4)}\n"
    eps = re.sub(rb"%%BoundingBox:.*\n", (whole + exact).encode(), eps, count=1)
    return re.sub(rb"(?m)^%%(CreationDate|PageBoundingBox):.*\n", b"", eps, count=2)


FORMAT = Format(files, paints="paths")
