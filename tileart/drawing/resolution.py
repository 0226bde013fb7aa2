"""Tiles that are made of pixels, drawn again as finely as an output needs, or warned of."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from tileart.drawing.pages import Document, Item
from tileart.drawing.pictures import Picture, TileGrid
from tileart.geometry.units import INCH, show_mm
from tileart.runtime.feedback import warn

MAX_SIDE = 4096
_MAX_PIXELS = 250_000_000
"""In all of a job's redrawn pictures, which are held at once."""
_COLOURS_OF_PIXEL_ART = 32


def at_resolution(documents: Sequence[Document], dpi: float) -> tuple[Document, ...]:
    """The documents with each image that is too coarse for `dpi` redrawn, as far as its source allows.

    An image that is still too coarse to print well gets a warning.
    """

    def coarse(item: Item) -> dict[Picture, int]:
        if not isinstance(item, TileGrid):
            return {}
        side = math.ceil(_printed_width(item) * dpi / INCH)
        return {p: side for p in item.pictures if p.redraw and p.image is not None and len(p.image) < side}

    items = (item for document in documents for page in document.pages for item in page.items)
    wanted = dict(sorted((entry for item in items for entry in coarse(item).items()), key=lambda entry: entry[1]))
    if not wanted:
        _warn_of_coarse_art(documents, dpi, MAX_SIDE)
        return tuple(documents)
    most = min(MAX_SIDE, math.isqrt(_MAX_PIXELS // len(wanted)))

    @cache
    def redrawn(picture: Picture) -> Picture:
        side = min(wanted.get(picture, 0), most)
        if not picture.redraw or picture.image is None or side <= len(picture.image):
            return picture
        return replace(picture, image=picture.redraw(side))

    def sharp(item: Item) -> Item:
        return replace(item, pictures=tuple(map(redrawn, item.pictures))) if isinstance(item, TileGrid) else item

    sides = {side: len(image) for p, side in wanted.items() if (image := redrawn(p).image) is not None}
    if short := [got / side for side, got in sides.items() if most <= got < side]:
        warn(f"artwork made of pixels is limited to {min(short) * dpi:.0f} dpi on tiles of this size and number")
    pages = ((replace(page, items=tuple(map(sharp, page.items))) for page in document.pages) for document in documents)
    redone = tuple(replace(document, pages=tuple(found)) for document, found in zip(documents, pages, strict=True))
    _warn_of_coarse_art(redone, dpi, most)
    return redone


def _warn_of_coarse_art(documents: Sequence[Document], dpi: float, most_pixels: int) -> None:
    """Warn of the image that has the fewest pixels for its printed size, if it has too few.

    An image of `most_pixels` was held back by a limit, which has a warning of its own.
    """
    shortfalls = []
    for document in documents:
        # Whoever asks for a coarse output needs no finer artwork.
        least_dpi = min(document.least_dpi, dpi)
        for picture, width in _widest_prints(document).items():
            pixels = _pixels_across(picture)
            needed = round(width / INCH * least_dpi)
            if pixels < min(needed, most_pixels) and not _is_pixel_art(picture):
                shortfalls.append((pixels / needed, pixels, needed, width, least_dpi))
    if shortfalls:
        _, pixels, needed, width, least_dpi = min(shortfalls)
        warn(
            f"artwork of {pixels} pixels across is printed {show_mm(round(width, 1))} wide, which is only "
            f"{pixels * INCH / width:.0f} dpi and will look coarse; for {least_dpi:g} dpi give it {needed} pixels, "
            "or use an SVG or smaller tiles"
        )


def _widest_prints(document: Document) -> dict[Picture, float]:
    """Each picture that is an image, and the greatest width at which it is printed."""
    widths: dict[Picture, float] = {}
    for grid in (item for page in document.pages for item in page.items if isinstance(item, TileGrid)):
        for picture in grid.pictures:
            if picture.image is not None:
                widths[picture] = max(widths.get(picture, 0), _printed_width(grid))
    return widths


def _printed_width(grid: TileGrid) -> float:
    """That of the image of one of its tiles."""
    return grid.size * (grid.geometry.shapes[0].frame.width + 2 * grid.overhang)


def _pixels_across(picture: Picture) -> int:
    """As the artist gave them. A very small image is held enlarged."""
    return picture.pixel_art or (0 if picture.image is None else len(picture.image))


def _is_pixel_art(picture: Picture) -> bool:
    """Whether its pixels are meant to be seen. A small photograph or painting has many more colours."""
    if not picture.pixel_art or picture.image is None:
        return False
    _, counts = np.unique(picture.image.reshape(-1, picture.image.shape[2]), axis=0, return_counts=True)
    # Adding bleed blends a few pixels, so the commonest colours need not cover them all.
    return bool(np.sort(counts)[-_COLOURS_OF_PIXEL_ART:].sum() >= 0.75 * counts.sum())
