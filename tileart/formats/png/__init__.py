"""PNG. `canvas.py` paints a page in bands, and `encoder.py` writes them as they come."""

from dataclasses import replace
from functools import partial
from typing import BinaryIO

from tileart.drawing.pages import Page
from tileart.formats.base import Artwork, Files, Format, Settings, file_per_page
from tileart.formats.limits import require_few_pixels
from tileart.formats.png.canvas import paint_in_bands
from tileart.formats.png.encoder import compress_band, write_bands
from tileart.formats.png.rasteriser import Viewport
from tileart.geometry.units import INCH


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each page."""
    require_few_pixels((page.media for page in artwork.pages), settings.dpi)
    return file_per_page(artwork, "png", partial(write_png, settings))


def write_png(settings: Settings, page: Page, title: str, file: BinaryIO) -> None:
    """Write one page or, if the settings ask for a plotter's preview, the strokes that would draw it."""
    if settings.plotter and settings.plotter.preview:
        from tileart.drawing.plotter.plot import plot_page

        page = replace(plot_page(page, settings.plotter), background=page.background)
    viewport = Viewport.covering(page.media, settings.dpi / INCH)
    channels = 4 if page.transparent else 3
    bands = paint_in_bands(page, viewport, partial(compress_band, channels=channels))
    write_bands(file, (viewport.width, viewport.height), channels, settings.dpi, bands)


FORMAT = Format(files, paints="pixels")
