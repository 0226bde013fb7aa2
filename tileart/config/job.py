"""A `Job`: a config with every section checked and every default filled in to suit the rest."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tileart.config.contact import choices
from tileart.config.defaults import choose_look, choose_paper, choose_piece_look, default_method, is_one_piece, is_wide
from tileart.config.effects import warn_of_idle_settings
from tileart.config.grids import plan_grid
from tileart.config.overrides import overridden
from tileart.config.sections import (
    GENERATOR,
    PRODUCT,
    STYLE,
    GridOptions,
    Outline,
    OutputOptions,
    PageOptions,
    refuse_strays,
    require_known_version,
)
from tileart.config.source import Source, read_yaml
from tileart.config.subjects import product_for, read_stored, require_agreement, require_count, subject_of
from tileart.config.tilesets import resolve_tileset
from tileart.config.tones import guide_for
from tileart.errors import ConfigError, about
from tileart.formats.base import Settings
from tileart.generators import GENERATORS
from tileart.generators.order import Order
from tileart.masks import read_mask
from tileart.options import Folder, describe, validate
from tileart.products.base import Product, ProductOptions, Setup, Wants
from tileart.products.contact import ContactOptions
from tileart.styles import STYLES
from tileart.tilesets.options import TilesetOptions
from tileart.tiling import Layout, Tiling


@dataclass(frozen=True, eq=False, repr=False)
class Job:
    """A validated config with its seed. Only `name`, `seed` and `formats` are public."""

    name: str
    """What the output files are called."""
    seed: int
    formats: tuple[str, ...]
    order: Order
    stored: tuple[Layout, ...]
    """Layouts that were read instead of generated."""
    product: Product[Any]
    product_options: ProductOptions
    wants: Wants
    setup: Setup
    settings: Settings
    source: Source = field(default_factory=Source)
    inputs: tuple[Path, ...] = ()
    compared: tuple["Job", ...] = ()
    """For a contact sheet, the poster that each thumbnail shows."""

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
        remedy = "`tileart new` lists examples to start from."
        hint = "Write key: value, with a space after the colon. " if isinstance(data, str) else ""
        raise ConfigError(cause, hint + remedy, place=source.name)
    if data.get("format") == "tileart-layout":
        remedy = "Draw it from a config that has `generator: {method: load, file: …}`."
        raise ConfigError("this is a layout file, not a config", remedy, place=source.name)
    data, source = overridden(data, source, {**overrides, **({} if seed is None else {"seed": seed})})
    with source.locating():
        require_known_version(data)
        refuse_strays(data if isinstance(data, Mapping) else {})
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

    named = method or GENERATOR.implied(generator_keys, "random")
    stored = read_stored(named, generator_keys, folder)
    subject = subject_of(named, stored)
    kind = kind or PRODUCT.implied(product_keys, "poster")
    product, product_options = product_for(kind, subject), PRODUCT.options(kind, product_keys, folder)
    if product_options.font:
        with about("product", "font"):
            product_options.face().width("")  # so that a wrong file is named even if nothing is printed in it
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if outline.seed is None else outline.seed
    compared: list[tuple[str, Job]] = []
    if isinstance(product_options, ContactOptions):
        over = product_options.over or ("palettes" if stored else "seeds" if subject == "tiles" else "solutions")
        product_options = product_options.model_copy(update={"over": over})
        if over != "solutions":
            seeded = outline.model_copy(update={"seed": seed})
            compared = choices(product_options, seeded, grid, lambda one: _resolve(one, source, name, folder))
            method = compared[0][1].order.method if over == "minimum-sets" else method
    defaults, wants = product.defaults(product_options), product.wants(product_options)

    with about("tileset"):
        if subject == "pieces" and outline.tileset is not None:
            raise ConfigError("polyominoes use no tileset", "Remove this section.")
        suited = GENERATORS[named].tileset or (STYLES[style].tileset if style else "wang16")
        tileset = resolve_tileset(tiles, suited, folder)
    method = method or GENERATOR.implied(generator_keys, default_method(tileset, tiles, grid, wants, style))
    if outline.generator is None and method == "random" and is_one_piece(tileset, tiles, grid):
        generator_keys, grid = {"connected": True}, grid.model_copy(update={"border": grid.border or "closed"})
    generator_options = GENERATOR.options(method, generator_keys, folder)
    if stored:
        require_agreement(stored[0], tileset if outline.tileset else None, grid, wants)
        if not isinstance(product_options, ContactOptions):
            require_count(stored, getattr(product_options, "count", None))
    tilings = tuple(layout for layout in stored if isinstance(layout, Tiling))
    tileset = tilings[0].tileset if tilings else tileset
    if wants.levels and getattr(generator_options, "difficulty", None):
        cause = "the difficulty is given in both generator and product"
        raise ConfigError(cause, "Remove this one.", setting=("generator", "difficulty"))

    is_maze = wants.mazes or method == "maze" or any(tiling.maze for tiling in tilings)
    if subject == "pieces":
        look = choose_piece_look(style, style_keys, defaults, folder)
    else:
        look = choose_look(style, style_keys, tileset, tilings, defaults, is_maze, folder)
    with about("grid", "mask"):
        mask = read_mask(grid.mask) if grid.mask else None
    picture: Path | None = getattr(generator_options, "picture", None)
    with about("generator", "picture"):
        guide = guide_for(picture, tileset, look) if picture else None
    wide = is_wide(grid, mask, stored)
    if guide and not mask and not (grid.columns and grid.rows):
        wide = guide.picture.shape[1] > 1.15 * guide.picture.shape[0]
    paper = choose_paper(page, defaults, wide)
    room, cells = product.room(product_options, paper), defaults.tiles or look.style.tiles_per_page
    plan = plan_grid(grid, mask, method, generator_options, tileset, room, cells, guide)

    job = Job(
        name=f"{name}-seed{seed}" if outline.seed is None else name,
        seed=seed,
        formats=tuple(dict.fromkeys((*(output.formats or defaults.formats), *defaults.always))),
        order=Order(method, generator_options, tileset, plan, guide),
        stored=stored,
        product=product,
        product_options=product_options,
        wants=wants,
        setup=Setup(tileset, look, paper, tuple((label, job.setup.look) for label, job in compared)),
        settings=Settings(output.dpi, output.transparent, output.plotter.settled if output.plotter else None),
        source=source,
        inputs=tuple(dict.fromkeys(folder.named)),
        compared=tuple(job for _, job in compared),
    )
    warn_of_idle_settings(job, outline, page, kind, subject)
    return job
