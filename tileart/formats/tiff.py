"""TIFF: in CMYK for a press, and otherwise in RGB."""

import io
from dataclasses import replace
from functools import partial
from typing import BinaryIO

import numpy as np

from tileart.drawing.pages import Page
from tileart.formats.base import Artwork, Files, Format, Settings, file_per_page
from tileart.formats.cmyk import inks_for
from tileart.formats.limits import require_few_pixels
from tileart.formats.png import bands
from tileart.formats.png.painters import Frame
from tileart.geometry.units import INCH
from tileart.runtime.errors import ConfigError

MAX_PIXELS = 500_000_000
"""Pillow holds the whole image."""


def files(artwork: Artwork, settings: Settings) -> Files:
    require_few_pixels((page.media for page in artwork.pages), settings.dpi)
    for frame in (Frame(page.media, settings.dpi / INCH) for page in artwork.pages):
        if frame.width * frame.height > MAX_PIXELS:
            cause = f"the TIFF would be {frame.width:,} × {frame.height:,} pixels, past the limit of {MAX_PIXELS:,}"
            raise ConfigError(cause, "Lower the dpi, or use PDF.", setting=("output", "dpi"))
    return file_per_page(artwork, "tiff", partial(_write, settings))


def _write(settings: Settings, page: Page, title: str, file: BinaryIO) -> None:
    from PIL import Image

    frame, inks, top = Frame(page.media, settings.dpi / INCH), inks_for(page, settings.press), 0
    page = replace(page, transparent=page.transparent and not inks)
    whole = Image.new("CMYK" if inks else "RGBA" if page.transparent else "RGB", (frame.width, frame.height))
    for rows in bands(page, frame, np.asarray):
        band = Image.fromarray(rows[:, 1:].reshape(len(rows), frame.width, -1))
        whole.paste(inks.of_image(band) if inks else band, (0, top))
        top += len(rows)
    profile = {"icc_profile": settings.press.profile} if settings.press else {}
    whole.save(packed := io.BytesIO(), "TIFF", compression="tiff_lzw", dpi=(settings.dpi,) * 2, **profile)
    file.write(packed.getbuffer())


FORMAT = Format(files, paints="pixels", takes_profile=True)
