"""What a format is: a function from finished artwork to files."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO

from tileart.drawing.model import Document, Page
from tileart.files import Writer
from tileart.formats.stamps import write_stamped
from tileart.tiling import Layout


@dataclass(frozen=True, eq=False)
class Artwork:
    """A job laid out: its documents, and the layouts that they show."""

    documents: tuple[Document, ...]
    layouts: tuple[Layout, ...]

    @property
    def pages(self) -> tuple[Page, ...]:
        return tuple(page for document in self.documents for page in document.pages)


@dataclass(frozen=True)
class Plotter:
    """Lengths are millimetres. A `hatch` of 0 leaves fills as outlines."""

    pen: float
    hatch: float
    pens: int


@dataclass(frozen=True)
class Settings:
    dpi: float = 300.0
    transparent: bool = False
    plotter: Plotter | None = None


Files = Iterator[tuple[str, Writer]]
"""For each file, what follows the job's name in its own, and the function that writes it."""
Format = Callable[[Artwork, Settings], Files]


def file_per_page(artwork: Artwork, extension: str, write: Callable[[Page, str, BinaryIO], object]) -> Files:
    """`write` is given the page, its document's title and the file."""
    for document in artwork.documents:
        digits = max(2, len(str(len(document.pages))))
        for number, page in enumerate(document.pages, start=1):
            numbering = f"-{number:0{digits}}" if len(document.pages) > 1 else ""
            ending, writer = f"{document.suffix}{numbering}.{extension}", partial(write, page, document.title)
            yield ending, partial(write_stamped, ending, writer) if numbering else writer


def decimal(number: float, places: int = 3) -> str:
    """The shortest spelling at this precision, never with an exponent."""
    text = f"{number:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text
