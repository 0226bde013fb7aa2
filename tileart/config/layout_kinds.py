"""What a job is about (tiles, a puzzle or polyominoes), which a layout file may be the one to say."""

from collections.abc import Mapping
from typing import Any

from tileart.config.sections import GENERATOR, GridOptions
from tileart.generators import GENERATORS
from tileart.model.packing import Packing
from tileart.model.tiles import TileSet
from tileart.model.tiling import Layout, Subject, Tiling
from tileart.products import PRODUCTS
from tileart.products.base import Product
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Folder


def read_stored(method: str, keys: Mapping[str, object], folder: Folder) -> tuple[Layout, ...]:
    if not (read := GENERATORS[method].stored):
        return ()
    options = GENERATOR.options(method, keys, folder)
    with about("generator"):
        stored = read(options)
        if len({type(layout) for layout in stored}) > 1:
            raise ConfigError("the file holds both tilings and packings", "Pick one with `layout`.")
    return stored


def subject_of(method: str, stored: tuple[Layout, ...]) -> Subject:
    if stored:
        puzzles_only = all(isinstance(layout, Tiling) and layout.puzzle for layout in stored)
        return "pieces" if isinstance(stored[0], Packing) else "puzzle" if puzzles_only else "tiles"
    puzzles = GENERATORS[method].puzzles
    return puzzles.subject if puzzles else "tiles"


def product_for(kind: str, subject: Subject) -> Product[Any]:
    product = PRODUCTS[kind]
    if subject == "pieces" and subject not in product.variants:
        able = ", ".join(name for name, entry in PRODUCTS.items() if subject in entry.variants)
        raise ConfigError(f"a {kind} cannot show polyominoes", f"Use one of: {able}.", setting=("product", "kind"))
    return product.variants.get(subject, product)


def require_count(stored: tuple[Layout, ...], count: int | None) -> None:
    if count not in (None, len(stored)):
        cause = f"the layout file gives {len(stored)} to show, not {count}"
        raise ConfigError(cause, "Remove this, or pick one with `generator.layout`.", setting=("product", "count"))


def require_agreement(stored: Layout, tileset: TileSet | None, grid: GridOptions) -> None:
    """A config may repeat what its layout file says, but not contradict it."""
    own: dict[str, object] = {"columns": stored.columns, "rows": stored.rows, "lattice": stored.lattice}
    if isinstance(stored, Tiling):
        own["border"] = stored.border
        if tileset and tileset.tiles != stored.tileset.tiles:
            cause = f"the layout file has its own tiles ({stored.tileset.name})"
            raise ConfigError(cause, "Remove this section.", setting=("tileset",))
    if any(getattr(grid, key) != own.get(key) for key in grid.model_fields_set):
        raise ConfigError("the layout file has its own grid", "Remove this section.", setting=("grid",))
