"""ReportLab's canvas, made to compress a page as it is drawn. Its own keeps every page whole until the end."""

from collections.abc import Callable
from typing import Any

from isal import isal_zlib
from reportlab import rl_config
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0  # it would make the file a quarter larger, slowly


class PackingCanvas(Canvas):
    on_packing: Callable[[], object]
    """Called now and then during a long page."""
    _code: list[str]
    _doc: Any
    _formsinuse: list[str]

    def _make_preamble(self) -> None:
        """ReportLab's own start to a page would list a font that it does not embed."""
        self._preamble = ""
        self._packer, self._packed = isal_zlib.compressobj(isal_zlib.ISAL_BEST_COMPRESSION), bytearray()

    def add_bytes(self, *operators: bytes) -> None:
        """Add to the page, after all that was drawn before. It may not be called while a form is open."""
        for part in ("\n".join(["", *self._code, ""]).encode("latin-1"), *operators):
            self._packed += self._packer.compress(part)
        self._code.clear()
        self.on_packing()

    def use(self, form: str) -> bytes:
        """The operator that draws a stored form."""
        self._formsinuse.append(form)
        return f"/{self._doc.getXObjectName(form)} Do".encode()

    def showPage(self) -> None:
        self.add_bytes()
        contents = PDFStream(
            PDFDictionary({"Filter": PDFName("FlateDecode")}), bytes(self._packed + self._packer.flush())
        )
        super().showPage()
        self._doc.Pages.pages[-1].Contents = contents
        self._make_preamble()
