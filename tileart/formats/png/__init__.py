"""PNG, made in bands, so that memory does not grow with the page's height."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import WHITE, rgb
from tileart.drawing.pages import Page
from tileart.formats.base import Artwork, Files, Settings, file_per_page
from tileart.formats.limits import require_few_pixels
from tileart.formats.png.encoder import write_bands
from tileart.formats.png.painters import Frame, painters
from tileart.geometry.units import INCH
from tileart.runtime.feedback import progress

_PIXELS_PER_BAND = 2_000_000


def files(artwork: Artwork, settings: Settings) -> Files:
    require_few_pixels((page.media for page in artwork.pages), settings.dpi)
    return file_per_page(artwork, "png", partial(write_png, settings))


def write_png(settings: Settings, page: Page, title: str, file: BinaryIO) -> None:
    if settings.plotter and settings.plotter.preview:
        from tileart.formats.plotter import plotted

        page = replace(plotted(page, settings.plotter), background=page.background)
    frame = Frame(page.media, settings.dpi / INCH)
    write_bands(file, (frame.width, frame.height), 3 + page.transparent, settings.dpi, bands(page, frame))


def bands(page: Page, frame: Frame) -> Iterator[NDArray[np.uint8]]:
    """The page's rows of bytes, some at a time. Each row starts with a zero, as PNG wants."""
    from PIL import Image

    background = np.array([*rgb(page.background or WHITE), 255], dtype=np.uint8).view(np.uint32)[0]
    mode, background = ("RGBA", 0) if page.transparent else ("RGB", background)
    paints, rows = painters(page, frame), min(max(1, _PIXELS_PER_BAND // frame.width), 4096)
    for top in range(0, frame.height, rows):
        progress("writing PNG", top / frame.height)
        band = np.full((min(rows, frame.height - top), frame.width), background, dtype=np.uint32)
        for paint in paints:
            paint(band, top)
        packed = Image.frombuffer("RGBA", band.shape[::-1], band, "raw", "RGBA", 0, 1).tobytes("raw", mode)
        yield np.pad(np.frombuffer(packed, dtype=np.uint8).reshape(len(band), -1), ((0, 0), (1, 0)))
