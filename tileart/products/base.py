"""What a product is: a function from tilings to pages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import Field

from tileart.drawing.fonts import BOLD, REGULAR, Font
from tileart.drawing.pages import Document
from tileart.geometry.arrays import Bools
from tileart.geometry.boxes import Box
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.model.arrangements import Drop
from tileart.model.tiles import TileSet
from tileart.model.tiling import Subject
from tileart.products.wants import Wants
from tileart.runtime.options import Lines, Options
from tileart.styles.look import Look
from tileart.text.options import FontValue
from tileart.typeset.paper import MAX_PAGES, Paper


class ProductOptions(Options):
    title: Lines | None = Field(None, description="The heading, on one line or several.")
    font: FontValue | None = Field(
        None,
        description="A font file or an installed family, or a list to try in order for each character. "
        "The built-in Roboto, with Latin, Greek and Cyrillic, comes last.",
    )

    @property
    def layouts_asked(self) -> int | None:
        """How many layouts these options ask for in so many words, which a layout file must then hold."""
        return None

    @property
    def drop(self) -> Drop | None:
        """How the copies of a repeat are shifted."""
        return None

    def cells_on(self, lattice: str) -> Bools | None:
        """The cells to fill, if these options settle them."""
        return None

    def face(self, built_in: Font = REGULAR) -> Font:
        return built_in.behind(self.font)

    @property
    def bold(self) -> Font:
        return self.face(BOLD)


@dataclass(frozen=True)
class Setup:
    """What a product lays out with, besides its own options."""

    tileset: TileSet
    look: Look
    paper: Paper
    members: tuple["Member", ...] = ()
    backing: bool = False
    """For a poster's layer, whether it hides those under it."""


@dataclass(frozen=True)
class Member:
    """A config within a config, such as a book's chapter or a contact sheet's thumbnail."""

    label: str
    subject: Subject
    options: ProductOptions
    setup: Setup
    count: int
    """How many of the job's layouts are its own."""


@dataclass(frozen=True)
class Defaults:
    """What suits a product when the config does not say."""

    page: str | tuple[float, float]
    formats: tuple[str, ...]
    margin: float | None = None
    """None is a share of the page."""
    style: str | None = None
    palette: str | None = None
    tiles: int | None = None
    turns_page: bool = False
    """Whether a wide grid gets a landscape page."""
    always: tuple[str, ...] = ()
    """Formats that are written whichever others the config names."""
    page_is_set: bool = False
    """Whether the product's own options gave `page`, so that the config may not give another."""


@dataclass(frozen=True)
class Extent:
    """The size in tiles of a layout that is not yet generated, without the empty cells round its shape."""

    width: float
    height: float
    cells: int
    wraps: bool = False


@dataclass(frozen=True)
class Forecast:
    """The fewest pages that a product will take, and their size."""

    pages: int
    media: Box
    most_pages: int = MAX_PAGES


_Options = TypeVar("_Options", bound=ProductOptions)


@dataclass(frozen=True)
class Product(Generic[_Options]):
    summary: str
    options: type[_Options]
    lay_out: Callable[[_Options, Setup, Sequence[Any]], tuple[Document, ...]]
    defaults: Callable[[_Options, CellShape], Defaults]
    """Given the shape of a cell."""
    wants: Callable[[_Options], Wants]
    room: Callable[[_Options, Paper], Room] = lambda options, paper: Room(paper.area.width, paper.area.height)
    forecast: Callable[[_Options, Setup, Extent], Forecast] = lambda options, setup, _: Forecast(1, setup.paper.media)
    """Asked before generating, so that a job past a limit is refused at once."""
    settled: Callable[[_Options], _Options] = lambda options: options
    """The options less those that have no effect, each of which gets a warning."""
    unused_style: Callable[[_Options, Look], Mapping[str, str]] = lambda options, look: {}
    """The keys of `style` that have no effect on this product, each with the reason."""
    unused_page: Callable[[_Options, float | None], Mapping[str, str]] = lambda options, margin: {}
    """The same for `page`, given its margin."""
    real_tiles: bool = False
    """Whether it is about tiles that are made one by one, which takes a lattice of cells that are all alike."""
    variants: Mapping[Subject, "Product[_Options]"] = field(default_factory=dict)
    """What stands in for it when the layout is a puzzle or a packing. With none for packings, it cannot show one."""
