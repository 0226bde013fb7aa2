"""What a format is: a function from finished artwork to files."""

import pathlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO, Literal, NamedTuple

from tileart.drawing.pages import Document, Page
from tileart.drawing.plotter import Plotter
from tileart.formats.names import file_names
from tileart.formats.press import Press
from tileart.model.tiles import TileSet
from tileart.model.tiling import Layout
from tileart.runtime.files import Writer
from tileart.styles.look import Look


@dataclass(frozen=True, eq=False)
class Artwork:
    """A job laid out: its documents, and the layouts that they show."""

    documents: tuple[Document, ...]
    layouts: tuple[Layout, ...]

    @property
    def pages(self) -> tuple[Page, ...]:
        return tuple(page for document in self.documents for page in document.pages)


class Sprites(NamedTuple):
    """What a sprite sheet is made from, and what files that refer to each other must know of their places."""

    tileset: TileSet
    look: Look
    side: int | None
    shows_art: bool
    """Whether the look is the tiles' own artwork, unchanged."""
    name: str
    folder: pathlib.Path | None = None


@dataclass(frozen=True)
class Settings:
    """What a job's `output` section tells the formats."""

    dpi: float = 300.0
    transparent: bool = False
    plotter: Plotter | None = None
    press: Press | None = None
    separations: bool = False
    sprites: Sprites | None = None


Files = Iterator[tuple[str, Writer]]
"""For each file, what follows the job's name in its own, and the function that writes it."""


@dataclass(frozen=True)
class Format:
    """An entry of `FORMATS`."""

    files: Callable[[Artwork, Settings], Files]
    """Plans the files. Nothing is drawn until their writers are called."""
    paints: Literal["paths", "pixels"] | None = None
    """How it holds a page's picture, if it does. Each way has its own limit on a job's size."""
    takes_profile: bool = False
    """Whether it can be in CMYK, through `output.profile`."""
    holds_layout: bool = False
    """Whether it stores a layout, so that one is made even if the product shows none."""

    @property
    def is_picture(self) -> bool:
        """Whether `dpi`, `transparent` and `separations` apply to it."""
        return self.paints is not None


def file_per_page(artwork: Artwork, extension: str, write: Callable[[Page, str, BinaryIO], object]) -> Files:
    """Plan a file for each page. `write` is given the page, its document's title and the file."""
    for document in artwork.documents:
        for label, page in _labelled_pages(document.pages):
            page_suffix = f"-{label}" if label else ""
            yield f"{document.suffix}{page_suffix}.{extension}", partial(write, page, document.title)


def _labelled_pages(pages: Sequence[Page]) -> Iterator[tuple[str, Page]]:
    """The pages that get a file, each with what tells it from the others: its name, its number, or nothing."""
    digits = max(2, len(str(len(pages))))
    names = list(dict.fromkeys(page.name for page in pages if page.name))
    unused_labels = dict(zip(names, file_names(names), strict=True))
    for number, page in enumerate(pages, start=1):
        if not page.name:
            yield f"{number:0{digits}}" if len(pages) > 1 else "", page
        elif page.name in unused_labels:
            yield unused_labels.pop(page.name), page
