"""Items to pixels. They are drawn as a PDF, which PDFium then paints."""

import io
import threading
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
import pydyf
from numpy.typing import NDArray

from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint
from tileart.formats.pdf.canvas import PdfCanvas
from tileart.formats.pdf.document import Content, PdfFile
from tileart.geometry.boxes import Box

PackedPixels = NDArray[np.uint32]
"""Rows of RGBA pixels, each packed into one number so that it copies in one move."""

_WIDEST_BITMAP = 16_000
"""PDFium counts a row's pixels in 16 bits, so a wider area is painted in parts."""
_ONE_AT_A_TIME = threading.Lock()
"""PDFium may not run on two threads at once."""


class Viewport(NamedTuple):
    """So many pixels across and down, which show a box of the page."""

    box: Box
    width: int
    height: int

    @classmethod
    def covering(cls, media: Box, scale: float) -> "Viewport":
        """The nearest whole number of pixels to a page, at so many to a millimetre."""
        width = max(1, round(media.width * scale))
        height = max(1, round(media.height * scale))
        return cls(Box(media.left, media.top, width / scale, height / scale), width, height)

    @property
    def scale(self) -> float:
        """Pixels to a millimetre."""
        return self.width / self.box.width

    def band(self, top: int, height: int) -> "Viewport":
        """So many of its rows, from this one down."""
        box = replace(self.box, top=self.box.top + top / self.scale, height=height / self.scale)
        return Viewport(box, self.width, height)


class _RasterPdfCanvas(PdfCanvas):
    """Draws a PDF that is only for PDFium to paint, with pixels of so many millimetres."""

    def __init__(self, pdf: PdfFile, content: Content, pixel: float) -> None:
        super().__init__(pdf, content)
        self._pixel = pixel

    def new_form_canvas(self, content: Content) -> PdfCanvas:
        return _RasterPdfCanvas(self.pdf, content, self._pixel)

    def form_key(self, tile_size: float) -> Hashable:
        """The tile's size, which decides how faint its thin strokes are."""
        return tile_size

    def draw_text(self, text: Text) -> None:
        """Outlines, since PDFium would move glyphs to whole pixels."""
        self.draw_shape(text.outline())

    def pen_for(self, paint: Paint, unit: float) -> str:
        """PDFium widens a thinner stroke to one pixel. So it is made fainter, and has as much ink as it should."""
        percent = min(round(100 * paint.width * unit / self._pixel), 100)
        self.content.resources["ExtGState"][f"Opacity{percent}"] = pydyf.Dictionary({"CA": percent / 100})
        return f"/Opacity{percent} gs {super().pen_for(paint, unit)}"


class Rasteriser:
    """Paints some items into any rows of a viewport. Use it in a `with`, which frees what PDFium holds.

    Tiles' grounds of the colour that is `behind` them are left out. With `is_transparent`, the pixels' alpha counts.
    """

    def __init__(self, items: Iterable[Item], viewport: Viewport, behind: Colour | None, is_transparent: bool) -> None:
        import pypdfium2

        self._viewport = viewport
        self._is_transparent = is_transparent
        pdf = PdfFile()
        with pdf.new_page(viewport.box, viewport.box, viewport.box) as content:
            canvas = _RasterPdfCanvas(pdf, content, pixel=1 / viewport.scale)
            canvas.background = behind
            canvas.draw_items(items)
        file = io.BytesIO()
        pdf.write(file)
        with _ONE_AT_A_TIME:
            self._document = pypdfium2.PdfDocument(file.getvalue())
            self._page = self._document[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with _ONE_AT_A_TIME:
            self._document.close()

    def paint(self, rows: PackedPixels, top: int = 0) -> None:
        """Paint over these pixels, whose first row is row `top` of the viewport."""
        from pypdfium2 import raw

        layout = raw.FPDFBitmap_BGRA if self._is_transparent else raw.FPDFBitmap_BGRx
        as_rgba = raw.FPDF_REVERSE_BYTE_ORDER
        _, width, height = self._viewport
        for left in range(0, width, _WIDEST_BITMAP):
            part = rows[:, left : left + _WIDEST_BITMAP]
            with _ONE_AT_A_TIME:
                bitmap = raw.FPDFBitmap_CreateEx(part.shape[1], len(part), layout, part.ctypes.data, part.strides[0])
                raw.FPDF_RenderPageBitmap(bitmap, self._page, -left, -top, width, height, 0, as_rgba)
                raw.FPDFBitmap_Destroy(bitmap)
