"""The `output` section: the formats that a job cannot fill, the settings that they ignore, and what they need."""

from collections.abc import Callable, Sequence

from tileart.config.sections import OutputOptions
from tileart.formats import any_is_picture, any_takes_profile
from tileart.formats.base import Settings, Sprites
from tileart.formats.press import read_press
from tileart.geometry.lattices import LATTICES, cell_shape
from tileart.geometry.shapes import TRIANGLE
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling
from tileart.products import SPECIAL_FORMATS
from tileart.products.base import Setup
from tileart.runtime.conditions import Condition, refused, unused
from tileart.runtime.errors import about
from tileart.styles import STYLES


def _lacks(*formats: str) -> Callable[[Setup], bool]:
    """The test that a job has none of these formats."""
    return lambda setup: not set(formats) & set(setup.situation.formats)


def _has_any(*names: str) -> Callable[[Sequence[str]], bool]:
    """The test that a list of formats has one of these."""
    return lambda formats: any(name in formats for name in names)


def _tilesets_shown(setup: Setup) -> list[TileSet | None]:
    """The tileset of each child, or of each stored tiling, or else the job's own. A packing has None."""
    if setup.children:
        return [tileset for child in setup.children for tileset in _tilesets_shown(child)]
    tilings = [layout for layout in setup.stored if isinstance(layout, Tiling)]
    return [tiling.tileset for tiling in tilings] or [setup.spec.tileset]


def _shows_several_tilesets(setup: Setup) -> bool:
    first, *others = _tilesets_shown(setup)
    # Thousands of children may share one tileset, and comparing its tiles each time would be slow.
    return any(other is not first and other != first for other in others)


def _needs_a_product(special_format: str) -> Condition[[Setup]]:
    """The condition that refuses a format with a product that has nothing for it."""
    holds, product = SPECIAL_FORMATS[special_format]

    def has_nothing(setup: Setup) -> bool:
        defaults = setup.product.defaults(setup.options, cell_shape(setup.situation.lattice))
        return not defaults.can_write(special_format)

    return refused(
        "output.formats",
        beside="product.kind",
        when=has_nothing,
        because=f"{special_format} holds {holds}, and the product has none",
        remedy=f"Use {product}, or another format.",
        only=_has_any(special_format),
    )


ON_THE_FORMATS: Sequence[Condition[[Setup]]] = (
    *map(_needs_a_product, SPECIAL_FORMATS),
    refused(
        "output.formats",
        beside="generator.method",
        when=lambda setup: not all(_tilesets_shown(setup)),
        because="a Tiled file holds the tiles of a tileset, and polyominoes have none",
        remedy="Use another format.",
        only=_has_any("tsx", "tmx"),
    ),
    refused(
        "output.formats",
        beside="tileset",
        when=_shows_several_tilesets,
        because="a Tiled file holds the tiles of one tileset, and the layouts have several",
        remedy="Use another format.",
        only=_has_any("tsx", "tmx"),
    ),
    refused(
        "output.formats",
        beside="grid.lattice",
        when=lambda setup: not LATTICES[setup.situation.lattice].tile_shape,
        because="the cells differ, so they make no sprite sheet for tsx or tmx",
        remedy="Use another format.",
        only=_has_any("tsx", "tmx"),
    ),
    refused(
        "output.formats",
        beside="grid.lattice",
        when=lambda setup: LATTICES[setup.situation.lattice].tile_shape == TRIANGLE,
        because="a Tiled map holds squares or hexagons",
        remedy="Use `tsx` for the sprite sheet alone, or another format.",
        only=_has_any("tmx"),
    ),
    refused(
        "output.formats",
        beside="grid.scales",
        when=lambda setup: any(job.situation.has_scales for job in (setup, *setup.children)),
        because="a Tiled map holds tiles of one size",
        remedy="Use `tsx` for the sprite sheet alone, or another format.",
        only=_has_any("tmx"),
    ),
    unused(
        "output.profile",
        when=lambda setup: not any_takes_profile(setup.situation.formats),
        because="no format is PDF or TIFF",
        remedy="Add one of them to the formats.",
    ),
    unused(
        "output.sprite_size",
        when=_lacks("tsx", "tmx"),
        because="no format has a sprite sheet",
        remedy="Add tsx or tmx to the formats.",
    ),
    unused(
        "output.dpi",
        "output.transparent",
        "output.separations",
        when=lambda setup: not any_is_picture(setup.situation.formats),
        because="none of the formats is a picture",
    ),
)
"""These are obeyed last, and also by a job that has children."""


def file_settings(output: OutputOptions, setup: Setup, name: str) -> Settings:
    """Gather what the formats need to know of a job that is called `name`."""
    with about("output", "profile"):
        press = read_press(output.profile) if output.profile else None
    looks = [child.look for child in setup.children] or [setup.look]
    plotter = output.plotter.for_looks(looks) if output.plotter else None
    sprites = None
    tileset = setup.spec.tileset
    if tileset:
        look = setup.look
        # Asked in this order, a set with no artwork leaves that style unloaded.
        shows_art = tileset.has_art and look.style is STYLES["art"] and not look.options.model_fields_set
        sprites = Sprites(tileset, look, output.sprite_size, shows_art, name)
    return Settings(output.dpi, output.transparent, plotter, press, output.separations, sprites)
