"""Choosing the entries of a job: its product, its tiles and their generator, and its style.

Each choice sees only those before it. What the config leaves out is chosen to suit what it says.
"""

from dataclasses import dataclass, replace
from typing import Any

from tileart.config import defaults
from tileart.config.grids import choose_border
from tileart.config.sections import GENERATOR, PRODUCT, STYLE, GridOptions, Sections
from tileart.config.stored import read_stored, require_agreement, subject_of
from tileart.config.tilesets import resolve_tileset
from tileart.generators import GENERATORS
from tileart.generators.base import GeneratorOptions
from tileart.generators.orders import Order
from tileart.geometry.lattices import APERIODIC
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Layout, Subject, Tiling
from tileart.products import PRODUCTS, usual_kind
from tileart.products.base import Product, ProductOptions
from tileart.runtime.errors import about
from tileart.runtime.menus import names_in
from tileart.runtime.options import squash
from tileart.styles import STYLES
from tileart.styles.base import StyleOptions
from tileart.tilesets import built_in, kin_of, on_lattice

_USUAL_TILESET = "wang16"
_USUAL_FLOOR = "penrose"
_OF_SEVERAL_SIZES = "carlson"


@dataclass(frozen=True)
class ProductChoice:
    """What is to be made, and of what."""

    kind: str
    subject: Subject
    options: ProductOptions
    stored: tuple[Layout, ...]
    """The layouts of a layout file."""

    @property
    def entry(self) -> Product[Any]:
        return PRODUCTS[self.kind].for_subject(self.subject)

    @property
    def order(self) -> Order:
        return self.entry.order(self.options)

    @property
    def names(self) -> dict[str, str]:
        """Its kind and whatever its own menu has picked, by their settings."""
        return {"product.kind": self.kind, **names_in(self.options)}

    @property
    def stored_tilings(self) -> tuple[Tiling, ...]:
        return tuple(layout for layout in self.stored if isinstance(layout, Tiling))


@dataclass(frozen=True)
class LayoutChoice:
    """The tiles, the method that lays them, and the grid as those two would have it."""

    tileset: TileSet | None
    """None for a packing."""
    lattice: str
    method: str
    options: GeneratorOptions
    grid: GridOptions


@dataclass(frozen=True)
class StyleChoice:
    name: str
    options: StyleOptions


def choose_product(sections: Sections) -> ProductChoice:
    """The product and its options. It is the generator, or a layout file, that says what they are about."""
    kind = sections.product.name or PRODUCT.implied(sections.product.keys, usual_kind(sections.product.keys))
    stored: tuple[Layout, ...] = ()
    subject: Subject = "tiles"
    # Each layer has a subject of its own.
    if sections.outline.layers is None:
        method = _likely_method(sections)
        stored = read_stored(method, sections.generator.keys, sections.folder)
        subject = subject_of(method, stored)
    model = PRODUCTS[kind].for_subject(subject).options
    options = PRODUCT.options(kind, sections.product.keys, sections.folder, model)
    return ProductChoice(kind, subject, PRODUCTS[kind].for_subject(subject).settled(options), stored)


def _likely_method(sections: Sections) -> str:
    """The method, as far as it is known before the tileset is read. That is enough to tell a puzzle from a pattern."""
    if sections.generator.name:
        return sections.generator.name
    usual = "random"
    if sections.tiles.built_in:
        of_the_set = built_in(sections.tiles.built_in).defaults.generator
        usual = of_the_set if GENERATORS[of_the_set].puzzles else usual
    return GENERATOR.implied(sections.generator.keys, usual)


def choose_layout(sections: Sections, product: ProductChoice) -> LayoutChoice:
    """The tileset, the generator and its options."""
    layout = _of_pieces(sections) if product.subject == "pieces" else _of_tiles(sections, product)
    if not product.stored:
        return layout
    first = product.stored[0]
    require_agreement(first, layout.tileset if sections.outline.tileset else None, layout.grid)
    return replace(layout, tileset=first.tileset if isinstance(first, Tiling) else None, lattice=first.lattice)


def _of_pieces(sections: Sections) -> LayoutChoice:
    method = _likely_method(sections)
    options: GeneratorOptions = GENERATOR.options(method, sections.generator.keys, sections.folder)
    lattice = sections.grid.lattice or options.lattice or "square"
    return LayoutChoice(None, lattice, method, options, sections.grid)


def _of_tiles(sections: Sections, product: ProductChoice) -> LayoutChoice:
    tileset = _choose_tileset(sections, product)
    method = _choose_method(sections, product, tileset)
    keys = sections.generator.keys
    grid = sections.grid
    # Some sets look their best only with certain options, which they get if the config has no generator at all.
    if sections.outline.generator is None:
        if method == "random" and defaults.is_one_piece(tileset, sections.tiles, grid):
            keys = {"connected": True}
            grid = grid.model_copy(update={"border": grid.border or "closed"})
        if defaults.is_landscape(tileset, sections.tiles, grid) and not product.options.drop:
            keys = {"density": defaults.archipelago(grid.border)}
    return LayoutChoice(tileset, tileset.lattice, method, GENERATOR.options(method, keys, sections.folder), grid)


def _choose_tileset(sections: Sections, product: ProductChoice) -> TileSet:
    grid = sections.grid
    usual = _usual_tileset(sections, product)
    on_its_lattice = kin_of(usual, grid.lattice or built_in(usual).lattice)
    with about("tileset"):
        tileset = resolve_tileset(sections.tiles, on_its_lattice, sections.folder)
    with about("grid", "lattice"):
        tileset = on_lattice(tileset, grid.lattice)
    is_styles_own = sections.outline.tileset is None and not (product.stored or grid.scales)
    if sections.style.name and is_styles_own and product.subject == "tiles":
        is_maze = product.order.mazes or _likely_method(sections) == "maze"
        defaults.require_maze_style(sections.style.name, tileset, is_maze)
    return tileset


def _usual_tileset(sections: Sections, product: ProductChoice) -> str:
    """The built-in set that suits a config that names none."""
    if sections.grid.scales:
        return _OF_SEVERAL_SIZES
    if for_the_method := GENERATORS[_likely_method(sections)].tileset:
        return for_the_method
    if sections.style.name:
        return STYLES[sections.style.name].tileset
    asks_for_paths = sections.generator.name or sections.generator.keys or product.order.mazes
    is_plain_floor = sections.grid.lattice in APERIODIC and not asks_for_paths
    return _USUAL_FLOOR if is_plain_floor else _USUAL_TILESET


def _choose_method(sections: Sections, product: ProductChoice, tileset: TileSet) -> str:
    if sections.generator.name or product.subject == "puzzle":
        return _likely_method(sections)
    keys = sections.generator.keys
    needs_mazes = product.order.mazes
    if "density" in map(squash, keys) and not needs_mazes:
        return GENERATOR.implied(keys, "random")
    usual = defaults.default_method(tileset, sections.tiles, sections.grid, needs_mazes, sections.style.name)
    return GENERATOR.implied(keys, usual)


def situation_of(product: ProductChoice, layout: LayoutChoice, formats: tuple[str, ...]) -> Situation:
    """The facts that these choices settle."""
    stored = product.stored_tilings
    needs_mazes = product.order.mazes and product.subject != "pieces"
    has_stored_maze = any(tiling.maze for tiling in stored)
    return Situation(
        subject=product.subject,
        lattice=layout.lattice,
        tileset=layout.tileset,
        formats=formats,
        border=stored[0].border if stored else choose_border(layout.grid, layout.method, layout.tileset),
        is_stored=bool(product.stored),
        is_maze=needs_mazes or layout.method == "maze" or has_stored_maze,
        has_ends=needs_mazes or layout.options.has_ends or has_stored_maze,
        picks_freely=layout.options.picks_freely,
        weaves=layout.options.weaves or any(tiling.weave for tiling in stored),
        has_scales=bool(layout.grid.scales) or any(tiling.spans is not None for tiling in stored),
        has_mask=bool(layout.grid.mask),
        has_pins=bool(layout.grid.pins),
        has_children=False,
        is_real=product.entry.real_tiles,
        is_for_pencil=product.order.is_for_pencil,
    )


def choose_style(sections: Sections, product: ProductChoice, situation: Situation, usual: str | None) -> StyleChoice:
    """The style and its options. `usual` is the style that the product prefers."""
    name, keys = sections.style
    if not situation.tileset:
        name = defaults.piece_style(name)
    elif not name:
        name = STYLE.implied(keys, defaults.default_style(situation, usual))
    options = STYLE.options(name, keys, sections.folder)
    options = defaults.checked_style(name, options, keys, situation, product.stored_tilings, sections.folder)
    return StyleChoice(name, options)
