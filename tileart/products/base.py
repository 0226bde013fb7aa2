"""What a product is: a function from layouts to pages."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from pydantic import Field

from tileart.drawing.fonts import BOLD, REGULAR, Font
from tileart.drawing.pages import Document
from tileart.generators.orders import Extent, OneLayout, Order
from tileart.generators.spec import GeneratorSpec
from tileart.geometry.arrays import Bools
from tileart.geometry.boxes import Box
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.model.arrangements import Drop
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Layout, Subject
from tileart.products import PRODUCTS
from tileart.products.children import Parent
from tileart.runtime.conditions import Condition
from tileart.runtime.options import Lines, Options
from tileart.runtime.source import ConfigSource
from tileart.styles.look import Look
from tileart.text.options import FontValue
from tileart.typeset.paper import MAX_PAGES, Paper


class ProductOptions(Options):
    """The settings that every product has."""

    title: Lines | None = Field(None, description="The heading, on one line or several.")
    font: FontValue | None = Field(
        None,
        description="A font file or an installed family, or a list to try in order for each character. "
        "Roboto, EB Garamond and Lexend are built in, and Roboto comes last.",
    )

    @property
    def layouts_asked(self) -> int | None:
        """How many layouts these options ask for in so many words, which a layout file must then hold."""
        return None

    @property
    def drop(self) -> Drop | None:
        """How the copies of a repeat are shifted."""
        return None

    def cells_on(self, lattice: str, seed: int) -> Bools | None:
        """The cells to fill, if these options settle them."""
        return None

    def face(self, built_in: Font = REGULAR) -> Font:
        return built_in.as_fallback_for(self.font)

    @property
    def bold(self) -> Font:
        return self.face(BOLD)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Setup:
    """A job as its product sees it: what to lay out, in which look, and on what paper.

    A job with children generates nothing of its own. Its `spec` and `look` are then those of its first child.
    """

    kind: str
    options: ProductOptions
    situation: Situation
    seed: int
    spec: GeneratorSpec
    order: Order
    stored: tuple[Layout, ...]
    """Layouts that were read instead of generated."""
    look: Look
    paper: Paper
    source: ConfigSource
    children: tuple["Setup", ...] = ()
    """The jobs whose layouts it shows, such as a book's chapters."""
    label: str = ""
    """What its parent calls it."""
    backing: bool = False
    """For a layer, whether it hides those under it."""
    has_layers_beneath: bool = False

    @property
    def subject(self) -> Subject:
        return self.situation.subject

    @property
    def tileset(self) -> TileSet:
        """Its tiles. A packing has none to ask for."""
        return self.spec.tiles

    @property
    def count(self) -> int:
        """How many layouts it shows, at most."""
        return sum(child.count for child in self.children) or len(self.stored) or self.order.count

    @property
    def product(self) -> "Product[Any]":
        return PRODUCTS[self.kind].for_subject(self.subject)

    def with_options(self, **changes: object) -> Self:
        """The job with these of its product's options changed, and with the order that then follows."""
        options = self.options.model_copy(update=changes)
        return replace(self, options=options, order=self.product.order(options))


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
    other_formats: tuple[str, ...] = ()
    """Which of stl, 3mf and csv it can write if asked. Unlike a picture, these need more than pages."""
    page_set_by: str | None = None
    """The product's own setting that gave `page`, if one did, so that the config may not give another."""

    def can_write(self, special_format: str) -> bool:
        """Whether the product has anything for this one of stl, 3mf and csv."""
        return special_format in (*self.formats, *self.always, *self.other_formats)


@dataclass(frozen=True)
class Forecast:
    """The fewest pages that a product will take, and their size."""

    pages: int
    media: Box
    most_pages: int = MAX_PAGES


_Options = TypeVar("_Options", bound=ProductOptions)


@dataclass(frozen=True)
class Product(Generic[_Options]):
    """The hooks that make a product. `config/resolve.py` and `pipeline.py` call them, and know no product by name."""

    summary: str
    options: type[_Options]
    lay_out: Callable[[_Options, Setup, Sequence[Any]], tuple[Document, ...]]
    """Puts the layouts on pages."""
    defaults: Callable[[_Options, CellShape], Defaults]
    """Given the shape of a cell."""
    order: Callable[[_Options], Order] = lambda options: OneLayout()
    """The layouts to generate, unless it has children."""
    room: Callable[[_Options, Paper], Room] = lambda options, paper: Room(paper.area.width, paper.area.height)
    """The room that one layout has, from which a default grid follows."""
    forecast: Callable[[_Options, Setup, Extent], Forecast] = lambda options, setup, _: Forecast(1, setup.paper.media)
    """Asked before generating, so that a job past a limit is refused at once."""
    overflow: Callable[[_Options, Grid], float] | None = None
    """If its room is a hard limit, how many times too large a grid is. A default one is made coarser until it fits."""
    children: Callable[[_Options, Parent], Iterable[Setup]] | None = None
    """The jobs whose layouts it shows in place of its own. It may give none."""
    conditions: Sequence[Condition[[_Options, Situation]]] = ()
    """When settings have no effect with it, or are refused."""
    check: Callable[[_Options, Setup], None] = lambda options, setup: None
    """Refuses what can be measured without a layout. `build_job` calls it."""
    style: str | None = None
    """The style that it is made for, which counts as named if the config names none."""
    real_tiles: bool = False
    """Whether it is about tiles that are made one by one."""
    shows_scales: bool = False
    """Whether it can show tiles of several sizes."""
    shows_packings: bool = False
    """Whether it can show polyominoes just as it shows tiles."""
    layers: type[Options] | None = None
    """The model of the config's `layers`, if it takes any."""
    variants: Mapping[Subject, "Product[Any]"] = field(default_factory=dict)
    """What stands in for it when the layout is a puzzle or a packing. Its options may be a subclass of these."""

    def for_subject(self, subject: Subject) -> "Product[Any]":
        return self.variants.get(subject, self)

    def can_show(self, subject: Subject) -> bool:
        return subject != "pieces" or self.shows_packings or subject in self.variants
