"""The parts list as CSV."""

import csv
import io
from functools import partial
from typing import BinaryIO

from tileart.drawing.pages import Document
from tileart.formats.base import Artwork, Files, Format, Settings
from tileart.runtime.errors import ConfigError


def files(artwork: Artwork, settings: Settings) -> Files:
    listed = [document for document in artwork.documents if document.table]
    if not listed:
        cause = "csv holds a parts list, and this product has none"
        raise ConfigError(cause, "Use a plan or a sheet, or another format.", setting=("output", "formats"))
    return ((f"{document.suffix}.csv", partial(_write, document)) for document in listed)


def _as_text(value: str | int | float) -> str | int | float:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def _write(document: Document, file: BinaryIO) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in document.table)
    # Without a byte order mark, Excel misreads accents.
    file.write(text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig"))


FORMAT = Format(files)
