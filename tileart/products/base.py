"""What a product is: a function from tilings to pages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import Field

from tileart.drawing.fonts import BOLD, REGULAR, Font
from tileart.drawing.model import Document
from tileart.errors import ConfigError
from tileart.generators.base import Hints, Subject
from tileart.generators.planning import Room
from tileart.options import InputFile, Line, Options
from tileart.styles.look import Look
from tileart.tiles import TileSet
from tileart.tiling import Level
from tileart.units import Box, show_mm

MAX_PAGES = 2000


class ProductOptions(Options):
    title: Line | None = Field(None, description="The heading.")
    font: InputFile | None = Field(
        None, description="A TrueType file for all text. The built-in Roboto covers Latin, Greek and Cyrillic."
    )

    def face(self, built_in: Font = REGULAR) -> Font:
        return Font(self.font) if self.font else built_in

    @property
    def bold(self) -> Font:
        return self.face(BOLD)


@dataclass(frozen=True)
class Paper:
    width: float
    height: float
    margin: float
    bleed: float = 0.0

    @property
    def media(self) -> Box:
        return Box(0, 0, self.width, self.height).inset(-self.bleed)

    @property
    def area(self) -> Box:
        """What lies within the margins."""
        return roomy(Box(0, 0, self.width, self.height).inset(self.margin), self)


def roomy(box: Box, paper: Paper, least: float = 2.0) -> Box:
    if min(box.width, box.height) < least:
        raise ConfigError(
            f"a margin of {show_mm(paper.margin)} leaves no room on a page of {show_mm(paper.width, paper.height)}",
            "Use a smaller margin or a larger page.",
            setting=("page", "margin"),
        )
    return box


def require_few_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        cause = f"this would take {pages:,} pages, and the limit is {MAX_PAGES:,}"
        raise ConfigError(cause, "Ask for less, or use larger pages.", setting=("product",))


@dataclass(frozen=True)
class Setup:
    """What a product lays out with, besides its own options."""

    tileset: TileSet
    look: Look
    paper: Paper
    choices: tuple[tuple[str, Look], ...] = ()
    """For a product that compares configs, the label and the look of each layout."""


@dataclass(frozen=True)
class Wants:
    """The tilings that a product needs."""

    count: int = 1
    mazes: bool = False
    graded: bool = False
    """A series of distinct mazes, with codes."""
    levels: tuple[Level, ...] = ()
    codes: tuple[str, ...] = ()
    solutions: bool = False
    """A puzzle's first distinct solutions."""
    hints: Hints | None = None
    """Different puzzles, each with these hints."""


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
    """The size of a layout that is not yet generated, without the empty cells round its shape."""

    columns: int
    rows: int
    cells: int
    wraps: bool = False


@dataclass(frozen=True)
class Forecast:
    """The fewest pages that a product will take, and their size."""

    pages: int
    media: Box


_Options = TypeVar("_Options", bound=ProductOptions)


@dataclass(frozen=True)
class Product(Generic[_Options]):
    summary: str
    options: type[_Options]
    lay_out: Callable[[_Options, Setup, Sequence[Any]], tuple[Document, ...]]
    defaults: Callable[[_Options], Defaults]
    wants: Callable[[_Options], Wants]
    room: Callable[[_Options, Paper], Room] = lambda options, paper: Room(paper.area.width, paper.area.height)
    forecast: Callable[[_Options, Setup, Extent], Forecast] = lambda options, setup, _: Forecast(1, setup.paper.media)
    """Asked before generating, so that a job past a limit is refused at once."""
    variants: Mapping[Subject, "Product[_Options]"] = field(default_factory=dict)
    """What stands in for it when the layout is a puzzle or a packing. With none for packings, it cannot show one."""
