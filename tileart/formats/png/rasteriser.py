"""Vector items to pixels: by Cairo, or through PDFium on a machine that has no libcairo."""

import io
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item, Layer, Page, Text
from tileart.drawing.pictures import TileGrid
from tileart.formats.pdf import write_pdf
from tileart.geometry.boxes import Box

if TYPE_CHECKING:
    from PIL.Image import Image

_ONE_AT_A_TIME = threading.Lock()
"""PDFium may not run on two threads at once."""


def rasterise(items: Sequence[Item], window: Box, width: int, height: int, clear: Colour | None) -> "Image":
    """What lies in `window`, stretched to this many pixels, on nothing. Tile grounds of `clear` are left out."""
    # Only rectangles are copied, so a band of any other grid is drawn afresh from the cells that reach into it.
    items = [seen for item in items if (seen := item.part_in(window) if isinstance(item, TileGrid) else item)]
    grids = (item for item in items if isinstance(item, TileGrid))
    has_images = any(picture.image is not None for grid in grids for picture in grid.pictures)
    return (_by_pdfium if has_images else _best())(items, window, width, height, clear)


@cache
def _best() -> Callable[[Sequence[Item], Box, int, int, Colour | None], "Image"]:
    try:
        from tileart.formats.png.by_cairo import rasterise as by_cairo
    except (ImportError, OSError):
        return _by_pdfium
    return by_cairo


def _by_pdfium(items: Sequence[Item], window: Box, width: int, height: int, clear: Colour | None) -> "Image":
    import pypdfium2

    def moved(item: Item) -> Item:
        """Scaled up to about a millimetre a pixel, where the PDF's rounding cannot show."""
        if isinstance(item, TileGrid):
            at = (item.at[0] - window.left) * scale, (item.at[1] - window.top) * scale
            return replace(item, at=at, size=item.size * scale)
        corner = -window.left * scale, -window.top * scale
        if isinstance(item, Layer):
            return replace(item, shapes=tuple(shape.placed(corner, scale) for shape in item.shapes))
        return (item.outline() if isinstance(item, Text) else item).placed(corner, scale)

    scale, file = width / window.width, io.BytesIO()
    write_pdf([Page(width, window.height * scale, tuple(map(moved, items)), clear, transparent=True)], "", file)
    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(file.getvalue()) as document:
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGRA)
        bitmap.fill_rect((0, 0, 0, 0), 0, 0, width, height)
        pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, document[0], 0, 0, width, height, 0, 0)
        image: Image = bitmap.to_pil().copy()
        bitmap.close()
    return image
