"""From a config's outline to a job, in stages. Each settles one thing, and sees only the stages before it."""

import os
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from tileart.artwork.masks import read_mask
from tileart.config.defaults import (
    ARCHIPELAGO,
    cell_shape,
    choose_look,
    choose_paper,
    choose_piece_look,
    default_method,
    is_landscape,
    is_one_piece,
    is_wide,
    require_maze_style,
    usual_mask,
)
from tileart.config.fields import cells_for_fields, proportions_of, scales_of
from tileart.config.grids import plan_grid
from tileart.config.job import Job
from tileart.config.layout_kinds import product_for, read_stored, require_agreement, require_count, subject_of
from tileart.config.members import INHERITED
from tileart.config.sections import GENERATOR, PRODUCT, STYLE, Choice, GridOptions, Outline, OutputOptions, PageOptions
from tileart.config.source import Source
from tileart.config.texts import blaming_the_text
from tileart.config.tilesets import resolve_tileset
from tileart.config.tones import guide_for
from tileart.config.unused_settings import warn_of_idle_settings
from tileart.formats.base import Settings, Sprites
from tileart.formats.press import read_press
from tileart.generators import GENERATORS
from tileart.generators.base import GeneratorOptions
from tileart.generators.spec import GeneratorSpec
from tileart.geometry.lattices import APERIODIC, LATTICES
from tileart.geometry.masks import Mask
from tileart.model.tiles import TileSet
from tileart.model.tiling import Layout, Subject, Tiling
from tileart.products.base import Defaults, Member, Product, ProductOptions, Setup
from tileart.products.wants import CodedMazes, GradedMazes, Plain, Wants
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import warn, warn_unused
from tileart.runtime.options import Folder, Options, squash, validate, without_unused
from tileart.styles import STYLES
from tileart.styles.base import Situation
from tileart.styles.look import Look
from tileart.tilesets import built_in, kin_of, on_lattice
from tileart.tilesets.options import TilesetOptions
from tileart.tilesets.wang import every_path
from tileart.typeset.paper import Paper

if TYPE_CHECKING:
    from tileart.products.book.options import BookOptions
    from tileart.products.contact import ContactOptions
    from tileart.products.poster.options import PosterOptions


@dataclass(frozen=True)
class Sections:
    """The config as it was written. The options of an entry that is yet to be chosen are still unread."""

    outline: Outline
    folder: Folder
    tiles: TilesetOptions
    grid: GridOptions
    page: PageOptions
    output: OutputOptions
    generator: Choice
    style: Choice
    product: Choice

    @property
    def likely_kind(self) -> str:
        usual = "plan" if "wall" in map(squash, self.product.keys) else "poster"
        return self.product.name or PRODUCT.implied(self.product.keys, usual)

    @property
    def likely_method(self) -> str:
        """The method, as far as it is known before the tileset has its say."""
        own = built_in(self.tiles.built_in).defaults.generator if self.tiles.built_in else "random"
        usual = own if GENERATORS[own].puzzles else "random"
        return self.generator.name or GENERATOR.implied(self.generator.keys, usual)


@dataclass(frozen=True)
class Purpose:
    """What is to be made, and of what."""

    kind: str
    subject: Subject
    product: Product[ProductOptions]
    options: ProductOptions
    stored: tuple[Layout, ...]

    @property
    def wants(self) -> Wants:
        return self.product.wants(self.options)

    @property
    def tilings(self) -> tuple[Tiling, ...]:
        return tuple(layout for layout in self.stored if isinstance(layout, Tiling))


@dataclass(frozen=True)
class Filling:
    """The tiles, the method that lays them, and the grid as those two would have it."""

    tileset: TileSet
    method: str
    options: GeneratorOptions
    grid: GridOptions


def resolve(outline: Outline, source: Source, name: str, folder: Folder) -> Job:
    """Check every section, and fill in every default to suit the rest."""
    sections = _sections(outline, folder)
    kind = sections.likely_kind
    if outline.layers is not None and kind != "poster":
        raise ConfigError(f"a {kind} has no layers", "Remove them, or use kind: poster.", setting=("layers",))
    if kind == "book" or outline.layers is not None:
        # What the config says of tiles is for its chapters or layers.
        sections = _sections(outline.model_copy(update=dict.fromkeys(INHERITED)), folder)
    purpose = _purpose(sections)
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if outline.seed is None else outline.seed
    members: list[tuple[str, Job]] = []
    seeded, as_job = outline.model_copy(update={"seed": seed}), partial(resolve, name=name, folder=folder)
    # Each of these imports its whole product, which other jobs should not wait for.
    if kind == "book":
        from tileart.config import chapters

        members = chapters.members(cast("BookOptions", purpose.options), seeded, sections.page, source, as_job)
    if kind == "contact":
        from tileart.config import contact

        options = contact.settled(cast("ContactOptions", purpose.options), purpose.subject, bool(purpose.stored))
        members = contact.choices(options, seeded, sections.grid, partial(as_job, source=source))
        members = [(label, replace(job, stored=job.stored[:1])) for label, job in members]
        purpose = replace(purpose, options=options)
        if options.over == "minimum-sets":
            sections = replace(sections, generator=Choice(members[0][1].spec.method, sections.generator.keys))
    filling = _filling(sections, purpose)
    defaults = purpose.product.defaults(purpose.options, cell_shape(filling.tileset))
    look = _look(sections, purpose, filling, defaults)
    with blaming_the_text((purpose.options, source)):
        spec, paper = _on_paper(sections, purpose, filling, defaults, look)
    if outline.layers is not None:
        from tileart.config import layers

        members = layers.members(cast("PosterOptions", purpose.options), seeded, paper, source, as_job)
        look = members[0][1].setup.look
    output = sections.output
    with about("output", "profile"):
        press = read_press(output.profile) if output.profile else None
    name = f"{name}-seed{seed}" if outline.seed is None else name
    shows_art = look.style is STYLES["art"] and not look.options.model_fields_set if spec.tileset.has_art else False
    looks = [member.setup.look for _, member in members] or [look]
    job = Job(
        name=name,
        seed=seed,
        formats=tuple(dict.fromkeys((*(output.formats or defaults.formats), *defaults.always))),
        spec=spec,
        stored=purpose.stored,
        kind=purpose.kind,
        subject=purpose.subject,
        product_options=purpose.options,
        wants=purpose.wants,
        setup=Setup(
            spec.tileset,
            look,
            paper,
            tuple(Member(label, job.subject, job.product_options, job.setup, job.count) for label, job in members),
        ),
        settings=Settings(
            output.dpi,
            output.transparent,
            output.plotter.settled(looks) if output.plotter else None,
            press,
            output.separations,
            Sprites(spec.tileset, look, output.sprite_size, shows_art, name),
        ),
        source=source,
        inputs=tuple(dict.fromkeys(folder.named)),
        members=tuple(job for _, job in members),
    )
    warn_of_idle_settings(job, outline, output)
    if outline.seed is None:
        _warn_if_seed_is_needed(job)
    return job


def _warn_if_seed_is_needed(job: Job) -> None:
    if isinstance(job.wants, Plain) and job.wants.is_shared and not job.stored:
        warn(
            "with no seed, every run makes another layout, so a sheet's tiles will not match their plan. "
            f"Put `seed: {job.seed}` in both configs to keep this one."
        )


_Model = TypeVar("_Model", bound=Options)


def _sections(outline: Outline, folder: Folder) -> Sections:
    def read(model: type[_Model], key: str, given: object) -> _Model:
        with about(key):
            return validate(model, {} if given is None else given, folder)

    return Sections(
        outline,
        folder,
        read(TilesetOptions, "tileset", outline.tileset),
        read(GridOptions, "grid", outline.grid),
        read(PageOptions, "page", outline.page),
        read(OutputOptions, "output", outline.output),
        GENERATOR.split(outline.generator),
        STYLE.split(outline.style),
        PRODUCT.split(outline.product),
    )


def _purpose(sections: Sections) -> Purpose:
    stored = read_stored(sections.likely_method, sections.generator.keys, sections.folder)
    subject = subject_of(sections.likely_method, stored)
    kind = sections.likely_kind
    product, options = product_for(kind, subject), PRODUCT.options(kind, sections.product.keys, sections.folder)
    reasons = dict.fromkeys(("difficulty", "codes", "hints") if stored else (), "the layout file says what to show")
    options = product.settled(without_unused(options, ("product",), reasons))
    if stored:
        require_count(stored, options.layouts_asked)
    return Purpose(kind, subject, product, options, stored)


def _filling(sections: Sections, purpose: Purpose) -> Filling:
    filling = (_of_pieces if purpose.subject == "pieces" else _of_tiles)(sections, purpose)
    if purpose.stored:
        named = sections.outline.tileset and purpose.tilings
        require_agreement(purpose.stored[0], filling.tileset if named else None, filling.grid)
        filling = replace(
            filling, tileset=purpose.tilings[0].tileset if purpose.tilings else every_path(purpose.stored[0].lattice)
        )
    if isinstance(wants := purpose.wants, GradedMazes) and any(wants.levels) and filling.options.level:
        cause = "the difficulty is given in both generator and product"
        raise ConfigError(cause, "Remove this one.", setting=("generator", "difficulty"))
    kind = LATTICES[filling.tileset.lattice]
    needs_one_shape = purpose.subject == "puzzle" or getattr(purpose.options, "wall", None)
    if (needs_one_shape and not kind.tile_shape) or (purpose.product.real_tiles and kind.is_radial):
        able = ", ".join(name for name, kind in LATTICES.items() if kind.tile_shape)
        cause = f"the cells of a {kind.name} grid differ from ring to ring, so it has no tiles to make or to move about"
        cause = cause if kind.is_radial else f"a {kind.name} floor can be neither a puzzle nor set out on a wall"
        raise ConfigError(
            cause, f"Draw it on a poster or a maze handout, or use one of: {able}.", setting=("grid", "lattice")
        )
    return filling


def _of_pieces(sections: Sections, purpose: Purpose) -> Filling:
    """A packing has no tiles, so its tileset only says which lattice it is on."""
    if sections.outline.tileset is not None:
        warn_unused(("tileset",), "polyominoes use no tileset")
    method, grid = sections.likely_method, sections.grid
    options: GeneratorOptions = GENERATOR.options(method, sections.generator.keys, sections.folder)
    return Filling(every_path(grid.lattice or options.lattice or "square"), method, options, grid)


def _of_tiles(sections: Sections, purpose: Purpose) -> Filling:
    tiles, grid, style, (method, keys) = sections.tiles, sections.grid, sections.style.name, sections.generator
    is_floor = grid.lattice in APERIODIC and not (method or keys or purpose.wants.mazes)
    usual = STYLES[style].tileset if style else "penrose" if is_floor else "wang16"
    suited = GENERATORS[sections.likely_method].tileset or usual
    suited = "carlson" if grid.scales else suited
    with about("tileset"):
        tileset = resolve_tileset(tiles, kin_of(suited, grid.lattice or built_in(suited).lattice), sections.folder)
    with about("grid", "lattice"):
        tileset = on_lattice(tileset, grid.lattice)
    is_styles_own = sections.outline.tileset is None and not (purpose.stored or grid.scales)
    if style and is_styles_own and purpose.subject == "tiles":
        require_maze_style(style, tileset, is_maze=purpose.wants.mazes or sections.likely_method == "maze")
    if purpose.subject == "puzzle":
        method = sections.likely_method
    is_shaded = "density" in map(squash, keys) and not purpose.wants.mazes
    usual = "random" if is_shaded else default_method(tileset, tiles, grid, purpose.wants, style)
    method = method or GENERATOR.implied(keys, usual)
    if sections.outline.generator is None and method == "random" and is_one_piece(tileset, tiles, grid):
        keys, grid = {"connected": True}, grid.model_copy(update={"border": grid.border or "closed"})
    if sections.outline.generator is None and is_landscape(tileset, tiles, grid) and not purpose.options.drop:
        keys = {"density": ARCHIPELAGO[:1] if grid.border == "wrap" else ARCHIPELAGO}
    return Filling(tileset, method, GENERATOR.options(method, keys, sections.folder), grid)


def _look(sections: Sections, purpose: Purpose, filling: Filling, defaults: Defaults) -> Look:
    if purpose.subject == "pieces":
        look = choose_piece_look(*sections.style, defaults, sections.folder)
    else:
        stored = purpose.tilings
        situation = Situation(
            filling.tileset,
            is_maze=purpose.wants.mazes or filling.method == "maze" or any(tiling.maze for tiling in stored),
            weaves=filling.options.weaves or any(tiling.weave for tiling in stored),
            wraps=filling.grid.border == "wrap" or any(tiling.border == "wrap" for tiling in stored),
            has_scales=bool(filling.grid.scales) or any(tiling.spans is not None for tiling in stored),
            is_real=purpose.product.real_tiles,
            is_for_pencil=isinstance(purpose.wants, GradedMazes | CodedMazes),
        )
        look = choose_look(*sections.style, situation, stored, defaults, sections.folder)
    unused = purpose.product.unused_style(purpose.options, look)
    return replace(look, options=without_unused(look.options, ("style",), unused))


def _on_paper(
    sections: Sections, purpose: Purpose, filling: Filling, defaults: Defaults, look: Look
) -> tuple[GeneratorSpec, Paper]:
    """The page and the grid, each of which takes from the other what the config leaves out."""
    grid, tileset, product, picture = filling.grid, filling.tileset, purpose.product, filling.options.picture_file
    # The page is chosen for the longest of the pupils' names.
    wants, revealed = purpose.wants, filling.options.hidden_picture
    pupils = wants.pupils if isinstance(wants, GradedMazes | CodedMazes) else ()
    pupil = max(pupils, key=lambda pupil: len(pupil.name), default=None)
    with about("grid", "mask"):
        mask = read_mask(grid.mask, pupil) if grid.mask else usual_mask(tileset, filling.options, grid.border)
    if (fixed := purpose.options.cells_on(tileset.lattice)) is not None and not purpose.stored:
        grid = without_unused(grid, ("grid",), dict.fromkeys(("columns", "rows", "mask"), "the wall sets the grid"))
        mask = Mask(fixed, drawn=True)
    with about("generator", "reveal"):
        hidden = read_mask(revealed, pupil) if revealed else None
    with about("generator", "picture"):
        guide = guide_for(picture, tileset, look) if picture else None
    wide = is_wide(grid, tileset.lattice, mask or (None if grid.columns and grid.rows else hidden), purpose.stored)
    proportions = guide.picture.shape[::-1] if guide else proportions_of(grid, filling.options, look)
    if proportions and not mask and not (grid.columns and grid.rows):
        wide = proportions[0] > 1.15 * proportions[1]
    page = without_unused(sections.page, ("page",), product.unused_page(purpose.options, sections.page.margin))
    paper = choose_paper(page, defaults, wide)
    # A tile with links holds several paths, so fewer such tiles fill a page.
    cells = defaults.tiles or look.style.tiles_per_page // (4 if tileset.has_links else 1)
    room = product.room(purpose.options, paper)
    cells = cells_for_fields(grid, filling.options, look) or cells
    plan = plan_grid(grid, mask, filling.method, filling.options, tileset, room, cells, guide, proportions)
    plan = replace(
        plan,
        hidden=hidden,
        scales=scales_of(grid, filling.options, tileset, look, purpose.kind),
        drop=purpose.options.drop,
    )
    if plan.drop and not (filling.options.picks_freely and plan.border == "wrap" and not plan.scales):
        cause = "a half-drop or brick repeat needs a plain random fill with border: wrap"
        raise ConfigError(
            cause, "Set `generator: random` and `grid: {border: wrap}`.", setting=("product", "repeat", "drop")
        )
    return GeneratorSpec(filling.method, filling.options, tileset, plan, guide), paper
