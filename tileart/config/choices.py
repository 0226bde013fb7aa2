"""The entries of a job: its product, its tiles with their generator, and its style.

They are chosen in that order: the product here, and the others in `layouts.py` and `looks.py`. Each choice sees only
those before it. What the config leaves out is chosen to suit what it says.
"""

from dataclasses import dataclass
from typing import Any

from tileart.config.sections import GENERATOR, PRODUCT, GridOptions, Sections
from tileart.config.stored import read_stored, subject_of
from tileart.generators import GENERATORS
from tileart.generators.base import GeneratorOptions
from tileart.generators.orders import Order
from tileart.geometry.symmetry import Symmetry
from tileart.model.grid import Border
from tileart.model.tiles import TileSet
from tileart.model.tiling import Layout, Subject, Tiling
from tileart.model.usual_layouts import UsualLayout
from tileart.products import PRODUCTS, usual_kind
from tileart.products.base import Product, ProductOptions
from tileart.runtime.menus import names_in
from tileart.styles import STYLES
from tileart.styles.base import StyleOptions
from tileart.tilesets import built_in

_PACKING_METHOD = "polyomino"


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
    """The tiles, the method that lays them, and the grid."""

    tileset: TileSet | None
    """None for a packing."""
    lattice: str
    method: str
    options: GeneratorOptions
    grid: GridOptions
    usual_border: Border | None = None
    """The border that the style or the set would like, if the grid states none."""
    usual: UsualLayout | None = None
    """The layout that was chosen for the style or the set, if one was."""

    @property
    def outline_symmetry(self) -> Symmetry | None:
        """The symmetry that the grid's outline is to have."""
        return self.options.wanted_symmetry or (self.usual.outline_symmetry if self.usual else None)


@dataclass(frozen=True)
class StyleChoice:
    """How the tiles or the pieces are drawn."""

    name: str
    options: StyleOptions


def choose_product(sections: Sections) -> ProductChoice:
    """The product and its options. It is the generator, or a layout file, that says what they are about."""
    kind = sections.product.name or PRODUCT.implied_entry(sections.product.keys, usual_kind(sections.product.keys))
    stored: tuple[Layout, ...] = ()
    subject: Subject = "tiles"
    # Each layer has a subject of its own.
    if sections.top_level.layers is None:
        method = likely_method(sections)
        stored = read_stored(method, sections.generator.keys, sections.folder)
        subject = subject_of(method, stored)
    model = PRODUCTS[kind].for_subject(subject).options
    options = PRODUCT.read_options(kind, sections.product.keys, sections.folder, model)
    return ProductChoice(kind, subject, options, stored)


def likely_method(sections: Sections) -> str:
    """The method, as far as it is known before the tileset is read. That is enough to tell a puzzle from a pattern."""
    if sections.generator.name:
        return sections.generator.name
    usual = "random"
    draws_packings = sections.style.name and not STYLES[sections.style.name].draw
    if draws_packings and sections.top_level.tileset is None:
        usual = _PACKING_METHOD
    if sections.tileset.built_in:
        of_the_set = built_in(sections.tileset.built_in).defaults.generator
        usual = of_the_set if GENERATORS[of_the_set].puzzles else usual
    return GENERATOR.implied_entry(sections.generator.keys, usual)
