"""The parts list as CSV."""

import csv
import io
from functools import partial
from typing import BinaryIO

from tileart.drawing.pages import Document
from tileart.formats.base import Artwork, Files, Format, Settings
from tileart.runtime.errors import ConfigError


def files(artwork: Artwork, settings: Settings) -> Files:
    """A file for each document that has a parts list."""
    documents = [document for document in artwork.documents if document.table]
    if not documents:
        cause = "csv holds a parts list, and this product has none"
        raise ConfigError(cause, "Use a plan or a sheet, or another format.", setting=("output", "formats"))
    return ((f"{document.suffix}.csv", partial(_write, document)) for document in documents)


def _as_text(value: str | int | float) -> str | int | float:
    """Mark a cell that starts like a formula as text, since a spreadsheet would run it."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def _write(document: Document, file: BinaryIO) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in document.table)
    table = text.getvalue()
    # Without a byte order mark, Excel misreads accents.
    encoding = "ascii" if table.isascii() else "utf-8-sig"
    file.write(table.encode(encoding))


FORMAT = Format(files)
