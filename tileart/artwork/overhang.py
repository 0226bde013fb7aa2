"""Artwork whose motif reaches past its tile, and lies over its neighbours."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from tileart.artwork import DRAWING_SIDE, SVG, errors_about_file, image_of, picture_of
from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Picture, Pixels
from tileart.geometry.shapes import CellShape
from tileart.model.tiles import Art

_OFF_THE_PAGE = 0.5
"""How far past an SVG's page its drawing is looked for, as a share of the page."""
_PROBE_SIDE = 64
"""The pixels along a side of that larger page, when it is drawn to see where the ink lies."""
_MARGIN = round(_PROBE_SIDE * _OFF_THE_PAGE / (1 + 2 * _OFF_THE_PAGE))
_BLEED = 3
"""Both are pixels of the probe: those outside the page, and those of them in which ink is only a bleed."""
_PAGE = (slice(_MARGIN, -_MARGIN),) * 2
_PAGE_AND_BLEED = (slice(_MARGIN - _BLEED, _BLEED - _MARGIN),) * 2
_HALF_OPAQUE = 127


def reaches_off_its_page(art: Art) -> bool:
    """Whether an SVG with a transparent background has ink beyond its page's bleed."""
    from tileart.artwork import rasters

    if art.kind != SVG:
        return False
    with errors_about_file(art.name):
        probe = rasters.rasterise(_widen_page(art.data, _OFF_THE_PAGE), _PROBE_SIDE, _PROBE_SIDE)
    is_inked = np.asarray(probe.getchannel("A")) > _HALF_OPAQUE
    has_ink_outside = is_inked.sum() > is_inked[_PAGE_AND_BLEED].sum()
    has_clear_ground = not is_inked[_PAGE].all()
    return bool(has_ink_outside and has_clear_ground)


@lru_cache(maxsize=256)
def picture_with_overhang(art: Art, ground: Colour, shape: CellShape, share: float | None) -> Picture:
    """The artwork as a picture that reaches past its tile.

    The file's page covers the tile and `share` of it more all round. With None, the page is the tile, and the overhang
    is whatever lies off the page.
    """
    import shapely

    from tileart.artwork import stacking, vectors

    if share is None:
        if art.kind != SVG:
            return picture_of(art, ground, shape)
        share = _OFF_THE_PAGE
        art = replace(art, data=_widen_page(art.data, share))

    picture = Picture(ground, shape=shape, overhang=share * shape.frame.width)
    if art.kind == SVG:
        with suppress(vectors.NeedsPixels):
            _ground, *motif = vectors.read_patches(art.data, ground)
            motif = stacking.clip(motif, shapely.box(0, 0, 1, 1))
            return replace(picture, details=tuple(patch.shape.scale_in_tile(picture.frame.width) for patch in motif))
    return replace(picture, image=_pixels(art, DRAWING_SIDE), redraw=partial(_pixels, art))


def _widen_page(drawing: bytes, share: float) -> bytes:
    """A cleaned SVG whose page is larger all round, by this share of it."""

    def wider_view_box(match: re.Match[bytes]) -> bytes:
        left, top, width, height = map(float, match[1].split())
        growth = 1 + 2 * share
        return b'viewBox="%r %r %r %r"' % (left - share * width, top - share * height, width * growth, height * growth)

    return re.sub(rb'viewBox="([^"]*)"', wider_view_box, drawing, count=1)


def _pixels(art: Art, side: int) -> Pixels:
    """The artwork as a square of RGBA with this side, or less if it is an image that has fewer pixels."""
    from PIL import Image

    image = image_of(art, side)
    side = min(max(image.size), side)
    return np.asarray(image.resize((side, side), Image.Resampling.LANCZOS))
