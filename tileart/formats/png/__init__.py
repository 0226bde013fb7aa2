"""PNG, made in bands, so that memory does not grow with the page's height."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import BinaryIO, TypeVar

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import WHITE, rgb
from tileart.drawing.pages import Page
from tileart.formats.base import Artwork, Files, Format, Settings, file_per_page
from tileart.formats.limits import require_few_pixels
from tileart.formats.png.encoder import packed, write_bands
from tileart.formats.png.painters import Frame, Pixels, painters
from tileart.geometry.units import INCH
from tileart.runtime.feedback import progress

_PIXELS_PER_BAND = 2_000_000
_WORKERS = 2
_Finished = TypeVar("_Finished")


def files(artwork: Artwork, settings: Settings) -> Files:
    require_few_pixels((page.media for page in artwork.pages), settings.dpi)
    return file_per_page(artwork, "png", partial(write_png, settings))


def write_png(settings: Settings, page: Page, title: str, file: BinaryIO) -> None:
    if settings.plotter and settings.plotter.preview:
        from tileart.drawing.plotter.plot import plot_page

        page = replace(plot_page(page, settings.plotter), background=page.background)
    frame = Frame(page.media, settings.dpi / INCH)
    write_bands(file, (frame.width, frame.height), 3 + page.transparent, settings.dpi, bands(page, frame, packed))


def bands(page: Page, frame: Frame, finish: Callable[[NDArray[np.uint8]], _Finished]) -> Iterator[_Finished]:
    """The page's rows of bytes, some at a time, as `finish` leaves them. Each row starts with a zero, as PNG wants."""
    from concurrent.futures import Future, ThreadPoolExecutor

    paper = np.array([*rgb(page.background or WHITE), 255], dtype=np.uint8).view(np.uint32)[0]
    paints, rows = painters(page, frame), min(max(1, _PIXELS_PER_BAND // frame.width), 4096)

    def made(top: int) -> _Finished:
        band = np.full((min(rows, frame.height - top), frame.width), 0 if page.transparent else paper, dtype=np.uint32)
        for paint in paints:
            paint(band, top)
        return finish(_as_bytes(band, 3 + page.transparent))

    waiting: deque[Future[_Finished]] = deque()
    with ThreadPoolExecutor(_WORKERS) as pool:
        for top in range(0, frame.height, rows):
            progress("writing PNG", top / frame.height)
            waiting.append(pool.submit(made, top))
            if len(waiting) > _WORKERS:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _as_bytes(band: Pixels, channels: int) -> NDArray[np.uint8]:
    """Rows of a zero and then so many bytes of each pixel. Copying a channel at a time is quickest."""
    rows = np.empty((len(band), 1 + channels * band.shape[1]), dtype=np.uint8)
    rows[:, 0] = 0
    for channel in range(channels):
        rows[:, 1 + channel :: channels] = band.view(np.uint8)[:, channel::4]
    return rows


FORMAT = Format(files, paints="pixels")
