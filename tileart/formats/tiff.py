"""TIFF: the PNG's pixels, in CMYK for a press and otherwise in RGB."""

import io
from dataclasses import replace
from functools import partial
from typing import BinaryIO

import numpy as np

from tileart.drawing.pages import Page
from tileart.formats.base import Artwork, Files, Format, Settings, file_per_page
from tileart.formats.cmyk import inks_for
from tileart.formats.limits import require_few_pixels
from tileart.formats.png.canvas import paint_in_bands
from tileart.formats.png.rasteriser import PackedPixels, Viewport
from tileart.geometry.units import INCH
from tileart.runtime.errors import ConfigError

MAX_PIXELS = 500_000_000
"""Pillow holds the whole image."""


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each page."""
    require_few_pixels((page.media for page in artwork.pages), settings.dpi)
    for page in artwork.pages:
        _, width, height = Viewport.covering(page.media, settings.dpi / INCH)
        if width * height > MAX_PIXELS:
            cause = f"the TIFF would be {width:,} × {height:,} pixels, past the limit of {MAX_PIXELS:,}"
            raise ConfigError(cause, "Lower the dpi, or use PDF.", setting=("output", "dpi"))
    return file_per_page(artwork, "tiff", partial(_write_tiff, settings))


def _write_tiff(settings: Settings, page: Page, title: str, file: BinaryIO) -> None:
    from PIL import Image

    inks = inks_for(page, settings.press)
    if inks:
        page = replace(page, transparent=False)
    screen_mode = "RGBA" if page.transparent else "RGB"

    def as_image(band: PackedPixels) -> Image.Image:
        return Image.fromarray(band[..., None].view(np.uint8)).convert(screen_mode)

    viewport = Viewport.covering(page.media, settings.dpi / INCH)
    whole = Image.new("CMYK" if inks else screen_mode, (viewport.width, viewport.height))
    top = 0
    for band in paint_in_bands(page, viewport, as_image):
        whole.paste(inks.of_image(band) if inks else band, (0, top))
        top += band.height
    profile = {"icc_profile": settings.press.profile} if settings.press else {}
    tiff = io.BytesIO()  # Pillow seeks as it writes, which `file` may not allow
    whole.save(tiff, "TIFF", compression="tiff_lzw", dpi=(settings.dpi, settings.dpi), **profile)
    file.write(tiff.getbuffer())


FORMAT = Format(files, paints="pixels", takes_profile=True)
