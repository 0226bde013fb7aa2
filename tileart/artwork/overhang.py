"""Motifs that reach past their tile."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from tileart.artwork import SVG, image_of, naming, picture_of
from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Picture, Pixels
from tileart.geometry.shapes import CellShape
from tileart.model.tiles import Art

_OFF_THE_PAGE = 0.5
"""How far past an SVG's page its drawing is looked for, as a share of the page."""


def _widened(data: bytes, share: float) -> bytes:
    """A cleaned SVG whose page is larger all round."""

    def grown(match: re.Match[bytes]) -> bytes:
        left, top, width, height = map(float, match[1].split())
        box = left - share * width, top - share * height, width * (1 + 2 * share), height * (1 + 2 * share)
        return b'viewBox="%r %r %r %r"' % box

    return re.sub(rb'viewBox="([^"]*)"', grown, data, count=1)


def reaches_off_its_page(art: Art) -> bool:
    """Whether a drawing on a clear ground has clearly more than a bleed outside its page."""
    from tileart.artwork import rasters

    if art.kind != SVG:
        return False
    with naming(art.name):
        opaque = np.asarray(rasters.drawn([_widened(art.data, _OFF_THE_PAGE)], 64, 64)[0])[..., 3] > 127
    return bool(opaque.sum() > opaque[13:51, 13:51].sum() and not opaque[16:48, 16:48].all())


@lru_cache(maxsize=256)
def overhanging(art: Art, ground: Colour, shape: CellShape, share: float | None) -> Picture:
    """The file's page covers the tile and `share` more all round. With None, the overhang lies off its page."""
    import shapely

    from tileart.artwork import vectors
    from tileart.artwork.stacking import clipped

    if share is None and art.kind != SVG:
        return picture_of(art, ground, shape)
    if share is None:
        art, share = replace(art, data=_widened(art.data, _OFF_THE_PAGE)), _OFF_THE_PAGE
    picture = Picture(ground, shape=shape, overhang=share * shape.frame.width)
    if art.kind == SVG:
        with suppress(vectors.NeedsPixels):
            marks = clipped(vectors.marks_of(art.data, ground)[1:], shapely.box(0, 0, 1, 1))
            return replace(picture, details=tuple(mark.shape.scaled(picture.frame.width) for mark in marks))
    return replace(picture, image=_pixels(art, 1200), redraw=partial(_pixels, art))


def _pixels(art: Art, side: int) -> Pixels:
    from PIL import Image

    image = image_of(art, side)
    return np.asarray(image.resize((min(max(image.size), side),) * 2, Image.Resampling.LANCZOS))
