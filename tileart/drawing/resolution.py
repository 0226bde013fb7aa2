"""Tiles that are made of pixels, drawn again as finely as an output needs, or warned of."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tileart.drawing.inventory import grids_on, rewrite
from tileart.drawing.pages import Document, Page
from tileart.drawing.pictures import Picture, TileGrid
from tileart.geometry.units import INCH, show_mm
from tileart.runtime.feedback import warn

MAX_SIDE = 4096
_MAX_PIXELS = 250_000_000
"""In all of a job's redrawn pictures, which are held at once."""
_COLOURS_OF_PIXEL_ART = 32
_SHARE_IN_THOSE_COLOURS = 0.75
"""Adding bleed blends a few pixels, so the commonest colours need not cover them all."""


def at_resolution(documents: Sequence[Document], dpi: float) -> tuple[Document, ...]:
    """The documents with each image that is too coarse for `dpi` redrawn, as far as its source allows.

    An image that is still too coarse to print well gets a warning.
    """
    wanted_sides = _sides_to_redraw([page for document in documents for page in document.pages], dpi)
    most_side = MAX_SIDE
    if wanted_sides:
        most_side = min(MAX_SIDE, math.isqrt(_MAX_PIXELS // len(wanted_sides)))
        redrawn = {picture: _redraw(picture, min(side, most_side)) for picture, side in wanted_sides.items()}
        sides = [(_side_of(redrawn[picture]), wanted) for picture, wanted in wanted_sides.items()]
        if shares := [side / wanted for side, wanted in sides if most_side <= side < wanted]:
            warn(f"artwork made of pixels is limited to {min(shares) * dpi:.0f} dpi on tiles of this size and number")
        documents = [_swap_pictures(document, redrawn) for document in documents]
    _warn_of_coarse_art(documents, dpi, most_side)
    return tuple(documents)


def _sides_to_redraw(pages: Sequence[Page], dpi: float) -> dict[Picture, int]:
    """Each image that is too coarse and can be redrawn, with the pixels a side that it needs."""
    sides = {picture: math.ceil(width * dpi / INCH) for picture, width in _widest_prints(pages).items()}
    return {picture: side for picture, side in sides.items() if picture.redraw and _side_of(picture) < side}


def _widest_prints(pages: Sequence[Page]) -> dict[Picture, float]:
    """Each picture that is an image, and the greatest width at which it is printed."""
    widths: dict[Picture, float] = {}
    for grid in grids_on(pages):
        for picture in grid.pictures:
            if picture.image is not None:
                widths[picture] = max(widths.get(picture, 0), grid.size * picture.frame.width)
    return widths


def _side_of(picture: Picture) -> int:
    """How many pixels its image has a side."""
    return 0 if picture.image is None else len(picture.image)


def _redraw(picture: Picture, side: int) -> Picture:
    if picture.redraw and side > _side_of(picture):
        return replace(picture, image=picture.redraw(side))
    return picture


def _swap_pictures(document: Document, new_pictures: Mapping[Picture, Picture]) -> Document:
    def swap(grid: TileGrid) -> TileGrid:
        return replace(grid, pictures=tuple(new_pictures.get(picture, picture) for picture in grid.pictures))

    pages = (replace(page, items=tuple(rewrite(page.items, tiles=swap))) for page in document.pages)
    return replace(document, pages=tuple(pages))


class _Shortfall(NamedTuple):
    """An image that has too few pixels across. The worst sorts first."""

    share: float
    pixels: int
    needed: int
    width: float
    least_dpi: float


def _warn_of_coarse_art(documents: Sequence[Document], dpi: float, most_side: int) -> None:
    """Warn of the image that has the fewest pixels for its printed size, if it has too few.

    An image of `most_side` was held back by a limit, which has a warning of its own.
    """
    shortfalls = []
    for document in documents:
        # Whoever asks for a coarse output needs no finer artwork.
        least_dpi = min(document.least_dpi, dpi)
        for picture, width in _widest_prints(document.pages).items():
            pixels = picture.pixel_art or _side_of(picture)  # a very small image is held enlarged
            needed = round(width / INCH * least_dpi)
            if pixels < min(needed, most_side) and not _is_pixel_art(picture):
                shortfalls.append(_Shortfall(pixels / needed, pixels, needed, width, least_dpi))
    if shortfalls:
        worst = min(shortfalls)
        warn(
            f"artwork of {worst.pixels} pixels across is printed {show_mm(round(worst.width, 1))} wide, which is only "
            f"{worst.pixels * INCH / worst.width:.0f} dpi and will look coarse; for {worst.least_dpi:g} dpi give it "
            f"{worst.needed} pixels, or use an SVG or smaller tiles"
        )


def _is_pixel_art(picture: Picture) -> bool:
    """Whether its pixels are meant to be seen. A small photograph or painting has many more colours."""
    if not picture.pixel_art or picture.image is None:
        return False
    pixels = picture.image.reshape(-1, picture.image.shape[2])
    _, counts = np.unique(pixels, axis=0, return_counts=True)
    in_commonest_colours = np.sort(counts)[-_COLOURS_OF_PIXEL_ART:].sum()
    return bool(in_commonest_colours >= _SHARE_IN_THOSE_COLOURS * len(pixels))
