"""ReportLab's canvas, made to compress a page as it is drawn. Its own keeps every page whole until the end."""

from collections.abc import Callable
from typing import Any

from isal import isal_zlib
from reportlab import rl_config
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0  # it would make the file a quarter larger, slowly
_LONGEST_STREAM = 4_000_000
"""ReportLab copies a stream several times as it writes it, so a very large page is given several."""


class PackingCanvas(Canvas):
    on_packing: Callable[[], object]
    """Called now and then during a long page."""
    _code: list[str]
    _doc: Any
    _formsinuse: list[str]

    def _make_preamble(self) -> None:
        """ReportLab's own start to a page would list a font that it does not embed."""
        self._preamble = ""
        self._streams: list[PDFStream] = []
        self._begin_stream()

    def _begin_stream(self) -> None:
        self._packer, self._packed = isal_zlib.compressobj(isal_zlib.ISAL_BEST_COMPRESSION), bytearray()

    def _end_stream(self) -> None:
        content = bytes(self._packed + self._packer.flush())
        self._streams.append(PDFStream(PDFDictionary({"Filter": PDFName("FlateDecode")}), content))
        self._begin_stream()

    def add_bytes(self, *operators: bytes) -> None:
        """Add to the page, after all that was drawn before. It may not be called while a form is open."""
        if len(self._packed) > _LONGEST_STREAM:
            self._end_stream()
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
        self._end_stream()
        streams, self._streams = self._streams, []
        super().showPage()
        self._doc.Pages.pages[-1].Contents = streams[0] if len(streams) == 1 else PDFArray(streams)
