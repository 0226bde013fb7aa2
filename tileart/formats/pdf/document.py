"""A PDF file's objects: its pages, the streams of operators that draw them, and what those refer to."""

import hashlib
import math
import uuid
import zlib
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import pydyf
from isal import isal_zlib

from tileart.formats.numerals import decimal
from tileart.formats.pdf.fonts import EmbeddedFonts
from tileart.geometry.boxes import Box
from tileart.geometry.units import POINT

_VERSION = "1.6"
"""The first to have PrintScaling and UserUnit."""
_LONGEST_SIDE = 14_400
"""In units of a page, which are points unless it says otherwise."""
_LONGEST_STREAM = 4_000_000
"""A stream is copied several times as it is written, so a very large page is given several."""
_MOST_WAITING = 1000
"""Short operators are compressed so many at a time, which is quicker."""


def matrix(*numbers: float, places: int = 12) -> str:
    """The six numbers of a transformation, as an operator takes them."""
    return " ".join(decimal(number, places) for number in numbers)


def pdf_name(text: str) -> str:
    """Any text as a PDF name, without its slash. What is not a plain letter or digit is given by its bytes."""
    return "".join(chr(byte) if bytes([byte]).isalnum() else f"#{byte:02x}" for byte in text.encode())


class Content:
    """The operators that draw a page or a form, compressed as they come, and the resources that they name."""

    def __init__(self) -> None:
        self.resources: dict[str, dict[str, object]] = defaultdict(dict)
        """By kind, such as `XObject`, and then by name."""
        self._waiting: list[str] = []
        self._streams: list[bytes] = []
        self._begin_stream()

    def add(self, operators: str) -> None:
        self._waiting.append(operators)
        if len(self._waiting) >= _MOST_WAITING:
            self._compress_waiting()

    def add_long(self, *parts: bytes) -> None:
        """Add operators that may run to megabytes, without copying them."""
        self._compress_waiting()
        if len(self._compressed) > _LONGEST_STREAM:
            self._end_stream()
            self._begin_stream()
        for part in parts:
            self._compressed += self._compressor.compress(part)

    def finish(self) -> list[bytes]:
        """The compressed streams. There is only one, unless `add_long` was used."""
        self._compress_waiting()
        self._end_stream()
        return self._streams

    def _compress_waiting(self) -> None:
        text = "\n".join(["", *self._waiting, ""])
        self._compressed += self._compressor.compress(text.encode())
        self._waiting.clear()

    def _begin_stream(self) -> None:
        self._compressor = isal_zlib.compressobj(isal_zlib.ISAL_BEST_COMPRESSION)
        self._compressed = bytearray()

    def _end_stream(self) -> None:
        self._streams.append(bytes(self._compressed + self._compressor.flush()))


class PdfFile:
    """A PDF that is being put together. A *reference* is the bytes by which one of its objects names another."""

    def __init__(self, title: str = "") -> None:
        self._pdf = pydyf.PDF()
        self.catalogue = self._pdf.catalog
        self.catalogue["ViewerPreferences"] = pydyf.Dictionary({"PrintScaling": "/None"})
        self.info = self._pdf.info
        maker = pydyf.String("tileart")
        self.info.update(Title=pydyf.String(title), Creator=maker, Producer=maker)
        self.fonts = EmbeddedFonts()
        self.stored: dict[Hashable, bytes] = {}
        """The references of the forms and images that any page may use again, by what they show."""
        self._font_table = pydyf.Dictionary()
        self._pdf.add_object(self._font_table)

    def add(self, pdf_object: Any) -> bytes:
        """Add an object, and return its reference."""
        self._pdf.add_object(pdf_object)
        return bytes(pdf_object.reference)

    def add_stream(self, data: bytes, **entries: object) -> bytes:
        """Compress and add a stream with these entries in its dictionary, and return its reference."""
        return self._add_compressed(zlib.compress(data), **entries)

    def _add_compressed(self, data: bytes, **entries: object) -> bytes:
        return self.add(pydyf.Stream([data], {**entries, "Filter": "/FlateDecode"}))

    def add_form(self, content: Content, box: Box) -> bytes:
        """Add a drawing that lies within this box, for pages to draw any number of times. Return its reference."""
        [stream] = content.finish()
        corners = pydyf.Array([box.left, box.top, box.right, box.bottom])
        resources = _resource_table(content)
        return self._add_compressed(stream, Type="/XObject", Subtype="/Form", BBox=corners, Resources=resources)

    @contextmanager
    def new_page(self, media: Box, trim: Box, bleed: Box) -> Iterator[Content]:
        """Give a page's content to be drawn, in millimetres with y pointing down, and then add the page."""
        longest_side = max(media.width, media.height) / POINT
        points_per_unit = max(1, math.ceil(longest_side / _LONGEST_SIDE - 1e-9))
        unit = points_per_unit * POINT
        content = Content()
        content.add(matrix(1 / unit, 0, 0, -1 / unit, -media.left / unit, media.bottom / unit) + " cm")
        content.add("1 j")  # round joins
        yield content

        def corners(box: Box) -> Any:
            """In the page's own units, from its bottom left."""
            lengths = box.left - media.left, media.bottom - box.bottom, box.right - media.left, media.bottom - box.top
            return pydyf.Array([decimal(length / unit, 4) for length in lengths])

        page = pydyf.Dictionary({"Type": "/Page", "Parent": self._pdf.pages.reference})
        page.update(MediaBox=corners(media), TrimBox=corners(trim), BleedBox=corners(bleed))
        if points_per_unit > 1:
            page["UserUnit"] = points_per_unit
        streams = [self._add_compressed(stream) for stream in content.finish()]
        page["Contents"] = streams[0] if len(streams) == 1 else pydyf.Array(streams)
        page["Resources"] = _resource_table(content)
        page["Resources"]["Font"] = self._font_table.reference
        self._pdf.add_page(page)

    def finish(self) -> uuid.UUID:
        """Embed the fonts once all the pages are drawn, and return the identity by which presses know the file.

        That is a hash of the objects, so two documents differ, and one document has the same bytes on every run.
        """
        self._font_table.update(self.fonts.embed_in(self))
        digest = hashlib.sha256(self.info.data)
        for pdf_object in self._pdf.objects[1:]:  # the first is the head of the list of free objects
            digest.update(pdf_object.data)
        return uuid.UUID(bytes=digest.digest()[:16], version=5)

    def write(self, file: BinaryIO, identity: uuid.UUID | None = None) -> None:
        self._pdf.write(file, version=_VERSION, identifier=identity.hex if identity else False)


def _resource_table(content: Content) -> Any:
    return pydyf.Dictionary({kind: pydyf.Dictionary(named) for kind, named in content.resources.items()})
