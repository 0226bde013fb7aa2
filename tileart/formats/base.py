"""What a format is: a function from finished artwork to files."""

import pathlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO, Literal, NamedTuple

import numpy as np

from tileart.drawing.pages import Document, Page
from tileart.drawing.plotter import Plotter
from tileart.formats.names import file_names
from tileart.formats.press import Press
from tileart.geometry.paths import Path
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
    """`write` is given the page, its document's title and the file."""
    for document in artwork.documents:
        digits = max(2, len(str(len(document.pages))))
        names = [*dict.fromkeys(page.name for page in document.pages if page.name)]
        waiting = dict(zip(names, file_names(names), strict=True))
        for number, page in enumerate(document.pages, start=1):
            if page.name and page.name not in waiting:
                continue
            own = waiting.pop(page.name) if page.name else f"{number:0{digits}}" if len(document.pages) > 1 else ""
            yield f"{document.suffix}{own and '-'}{own}.{extension}", partial(write, page, document.title)


def decimal(number: float, places: int = 3) -> str:
    """The shortest spelling at this precision, never with an exponent."""
    text = f"{number:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def decimals(path: Path, places: int) -> tuple[str, ...]:
    """`decimal` of each of a path's numbers, in order."""
    numbers = [number for _, points in path for point in points for number in point]
    if len(numbers) < 200 or places > 4:
        return tuple(decimal(number, places) for number in numbers)
    return tuple((("%.10g " * len(numbers)) % tuple((np.round(numbers, places) + 0.0).tolist())).split())
