"""Tiles that are made of pixels, drawn again as finely as an output needs."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from tileart.drawing.pages import Document, Item
from tileart.drawing.pictures import Picture, TileGrid
from tileart.geometry.units import INCH
from tileart.runtime.feedback import warn

MAX_SIDE = 4096
_MAX_PIXELS = 250_000_000
"""In all of a job's redrawn pictures, which are held at once."""


def at_resolution(documents: Sequence[Document], dpi: float) -> tuple[Document, ...]:
    """The documents with each image that is too coarse for `dpi` redrawn, as far as its source allows."""

    def coarse(item: Item) -> dict[Picture, int]:
        if not isinstance(item, TileGrid):
            return {}
        side = math.ceil(item.size * (item.geometry.shapes[0].frame.width + 2 * item.overhang) * dpi / INCH)
        return {p: side for p in item.pictures if p.redraw and p.image is not None and len(p.image) < side}

    items = (item for document in documents for page in document.pages for item in page.items)
    wanted = dict(sorted((entry for item in items for entry in coarse(item).items()), key=lambda entry: entry[1]))
    if not wanted:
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
    return tuple(replace(document, pages=tuple(found)) for document, found in zip(documents, pages, strict=True))
