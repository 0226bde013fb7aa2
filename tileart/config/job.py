"""A `Job`: a config with every section checked and every default filled in to suit the rest."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tileart.config.defaults import choose_look, choose_paper, default_method, is_wide
from tileart.config.overrides import overridden
from tileart.config.sections import GENERATOR, PRODUCT, STYLE, GridOptions, Outline, OutputOptions, PageOptions
from tileart.config.source import Source, read_yaml
from tileart.config.tilesets import resolve_tileset
from tileart.errors import ConfigError, about
from tileart.formats.base import Settings
from tileart.generators import GENERATORS
from tileart.generators.base import GeneratorOptions
from tileart.generators.order import Order
from tileart.generators.planning import GridPlan
from tileart.grid import Border, Pin, show_cell
from tileart.masks import read_mask
from tileart.options import Folder, describe, validate
from tileart.products import PRODUCTS
from tileart.products.base import Product, ProductOptions, Setup, Wants
from tileart.styles import STYLES
from tileart.tiles import TileSet
from tileart.tilesets.options import TilesetOptions
from tileart.tiling import Tiling


@dataclass(frozen=True, eq=False, repr=False)
class Job:
    """A validated config with its seed. Only `name`, `seed` and `formats` are public."""

    name: str
    """What the output files are called."""
    seed: int
    formats: tuple[str, ...]
    order: Order
    stored: tuple[Tiling, ...]
    """Layouts that were read instead of generated."""
    product: Product[Any]
    product_options: ProductOptions
    wants: Wants
    setup: Setup
    settings: Settings
    source: Source = field(default_factory=Source)
    inputs: tuple[Path, ...] = ()

    def __repr__(self) -> str:
        return f"<Job {self.name}: {self.order.method} on {self.order.tileset.name}, seed {self.seed}>"


def load_job(path: str | os.PathLike[str], *, seed: int | None = None, overrides: Mapping[str, object] = {}) -> Job:
    """Read a config file. `overrides` changes settings by their dotted names, such as `{"grid.columns": 40}`."""
    path = Path(path)
    data, source = read_yaml(path)
    return job_from(data, source, path.stem, Folder(path.parent, [path]), seed, overrides)


def build_job(
    config: Mapping[str, object],
    *,
    name: str = "tileart",
    folder: str | os.PathLike[str] = ".",
    seed: int | None = None,
) -> Job:
    """Make a job from a mapping laid out like a config file. Paths in it start from `folder`."""
    return job_from(config, Source(), name, Folder(Path(folder)), seed, {})


def job_from(
    data: object, source: Source, name: str, folder: Folder, seed: int | None, overrides: Mapping[str, object]
) -> Job:
    if not isinstance(data, Mapping):
        cause = "the config is empty" if data is None else f"a config is keys and values, but this is {describe(data)}"
        raise ConfigError(cause, "`tileart new` lists examples to start from.", place=source.name)
    if data.get("format") == "tileart-layout":
        remedy = "Draw it from a config that has `generator: {method: load, file: …}`."
        raise ConfigError("this is a layout file, not a config", remedy, place=source.name)
    data, source = overridden(data, source, {**overrides, **({} if seed is None else {"seed": seed})})
    with source.locating():
        return _resolve(validate(Outline, data), source, name, folder)


def _section(model: Any, key: str, outline: Outline, folder: Folder) -> Any:
    with about(key):
        return validate(model, {} if getattr(outline, key) is None else getattr(outline, key), folder)


def _resolve(outline: Outline, source: Source, name: str, folder: Folder) -> Job:
    tiles: TilesetOptions = _section(TilesetOptions, "tileset", outline, folder)
    grid: GridOptions = _section(GridOptions, "grid", outline, folder)
    page: PageOptions = _section(PageOptions, "page", outline, folder)
    output: OutputOptions = _section(OutputOptions, "output", outline, folder)
    method, generator_keys = GENERATOR.split(outline.generator)
    style, style_keys = STYLE.split(outline.style)
    kind, product_keys = PRODUCT.split(outline.product)

    kind = kind or PRODUCT.implied(product_keys, "poster")
    product, product_options = PRODUCTS[kind], PRODUCT.options(kind, product_keys, folder)
    defaults, wants = product.defaults(product_options), product.wants(product_options)

    with about("tileset"):
        suited = (method and GENERATORS[method].tileset) or (STYLES[style].tileset if style else "wang16")
        tileset = resolve_tileset(tiles, suited, folder)
    method = method or GENERATOR.implied(generator_keys, default_method(tileset, tiles, grid, wants, style))
    if (
        outline.generator is None
        and method == "random"
        and tileset.suits.one_piece
        and not tiles.narrows
        and not grid.pins
    ):
        generator_keys, grid = {"connected": True}, grid.model_copy(update={"border": grid.border or "closed"})
    generator_options = GENERATOR.options(method, generator_keys, folder)
    stored = _stored(method, generator_options, outline, tileset, wants)
    tileset = stored[0].tileset if stored else tileset
    if wants.levels and getattr(generator_options, "difficulty", None):
        cause = "the difficulty is given in both generator and product"
        raise ConfigError(cause, "Remove this one.", setting=("generator", "difficulty"))

    is_maze = wants.mazes or method == "maze" or any(tiling.maze for tiling in stored)
    look = choose_look(style, style_keys, tileset, stored, defaults, is_maze, folder)
    with about("grid", "mask"):
        mask = read_mask(grid.mask) if grid.mask else None
    paper = choose_paper(page, defaults, is_wide(grid, mask, stored))
    room, cells = product.room(product_options, paper), defaults.tiles or look.style.tiles_per_page
    plan = GridPlan(grid.columns, grid.rows, _border(grid, method), mask, _pins(grid, method, tileset), room, cells)

    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if outline.seed is None else outline.seed
    return Job(
        name=f"{name}-seed{seed}" if outline.seed is None else name,
        seed=seed,
        formats=tuple(dict.fromkeys((*(output.formats or defaults.formats), *defaults.always))),
        order=Order(method, generator_options, tileset, plan),
        stored=stored,
        product=product,
        product_options=product_options,
        wants=wants,
        setup=Setup(tileset, look, paper),
        settings=Settings(output.dpi),
        source=source,
        inputs=tuple(folder.named),
    )


def _stored(
    method: str, options: GeneratorOptions, outline: Outline, tileset: TileSet, wants: Wants
) -> tuple[Tiling, ...]:
    if not (read := GENERATORS[method].stored):
        return ()
    with about("generator"):
        stored = read(options)
    first = stored[0]
    if outline.tileset is not None and tileset.tiles != first.tileset.tiles:
        cause = f"the layout file has its own tiles ({first.tileset.name})"
        raise ConfigError(cause, "Remove this section.", setting=("tileset",))
    own = {"columns": first.columns, "rows": first.rows, "border": first.border}
    grid = validate(GridOptions, outline.grid or {})
    if any(getattr(grid, key) != own.get(key) for key in grid.model_fields_set):
        raise ConfigError("the layout file has its own grid", "Remove this section.", setting=("grid",))
    if wants.levels or wants.codes:
        cause = "the layout file says which mazes there are, so difficulty and codes would have no effect"
        raise ConfigError(cause, "Remove them.", setting=("product",))
    return stored


def _border(grid: GridOptions, method: str) -> Border:
    borders = GENERATORS[method].borders
    if borders and grid.border not in (None, *borders):
        able = " or ".join(name for name, generator in GENERATORS.items() if grid.border in generator.borders)
        raise ConfigError(
            f"method: {method} cannot promise border: {grid.border}",
            f"Use border: {' or '.join(borders)}, or method: {able}.",
            setting=("grid", "border"),
        )
    return grid.border or (borders[0] if borders else "open")


def _pins(grid: GridOptions, method: str, tileset: TileSet) -> tuple[Pin, ...]:
    if grid.pins and not GENERATORS[method].pins:
        able = " or ".join(name for name, generator in GENERATORS.items() if generator.pins)
        raise ConfigError(f"method: {method} cannot keep pins", f"Use method: {able}.", setting=("grid", "pins"))
    pins: dict[object, Pin] = {}
    for number, pin in enumerate(grid.pins):
        with about("grid", "pins", number):
            tile, spelled = tileset.find(pin.tile)
            # A spelling that shows which way the tile lies fixes it that way.
            turns = (spelled + (pin.turns or 0)) % 4 if pin.turns is not None or tileset.spellings else None
            if turns and not tileset.rotate:
                raise ConfigError(f"the tiles of {tileset.name} do not turn", "Name the tile that you mean, unturned.")
            if pin.cell in pins:
                raise ConfigError(f"cell {show_cell(pin.cell)} is pinned twice", "Remove one of the pins.")
            pins[pin.cell] = Pin(pin.cell, tile, turns)
    return tuple(pins.values())
