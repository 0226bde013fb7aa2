"""What a config leaves out, chosen to suit what it says."""

from collections.abc import Mapping

from tileart.config.sections import STYLE, GridOptions, PageOptions
from tileart.errors import ConfigError
from tileart.generators import GENERATORS
from tileart.grid import occupied
from tileart.masks import Mask
from tileart.options import Folder
from tileart.products.base import Defaults, Paper, Wants
from tileart.styles import STYLES
from tileart.styles.base import ANY_EDGES, COLOURINGS, PATHS, Brief, StyleOptions
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES
from tileart.tiles import TileSet
from tileart.tilesets.options import TilesetOptions
from tileart.tiling import Layout, Tiling
from tileart.units import PAPER_SIZES

_MARGIN_SHARE = 0.07


def default_method(tileset: TileSet, tiles: TilesetOptions, grid: GridOptions, wants: Wants, style: str | None) -> str:
    """The method that shows the set best, unless the config asks for what only a random fill can give."""
    method = tileset.suits.generator
    if wants.mazes and method == "random" and tileset.has_paths:
        method = "maze"
    elif method == "maze" and not wants.mazes and style and STYLES[style].needs is ANY_EDGES:
        method = "random"  # such a style colours edges and shows no paths to follow
    if grid.pins or grid.border not in (None, *GENERATORS[method].borders) or (tiles.narrows and not wants.mazes):
        return "random"
    return method


def is_one_piece(tileset: TileSet, tiles: TilesetOptions, grid: GridOptions) -> bool:
    return tileset.suits.one_piece and not tiles.narrows and not grid.pins


def choose_piece_look(name: str | None, keys: Mapping[str, object], defaults: Defaults, folder: Folder) -> Look:
    if name not in (None, "pieces"):
        raise ConfigError(f"{name} draws tiles, not polyominoes", "Use pieces.", setting=("style", "name"))
    style, options = STYLES["pieces"], STYLE.options("pieces", keys, folder)
    return Look(style, options, Brief(options.palette or PALETTES[defaults.palette or style.palette], ()))


def choose_look(
    name: str | None,
    keys: Mapping[str, object],
    tileset: TileSet,
    stored: tuple[Tiling, ...],
    defaults: Defaults,
    is_maze: bool,
    folder: Folder,
) -> Look:
    two_part = any(len(edge) > 1 for tile in tileset.tiles for edge in tile.edges)
    fallback = "pipes" if tileset.has_paths else "segments" if two_part else "wedges"
    preferred = [defaults.style, tileset.suits.style if is_maze or tileset.suits.style != "walls" else None, fallback]
    suited = next(style for style in ("art", *preferred) if style and STYLES[style].needs.test(tileset))
    name = name or STYLE.implied(keys, suited)
    style, options = STYLES[name], STYLE.options(name, keys, folder)
    for drawn in (tileset, *(tiling.tileset for tiling in stored)):
        if not style.needs.test(drawn):
            able = ", ".join(other for other, entry in STYLES.items() if entry.needs.test(drawn))
            cause = f"{name} needs {style.needs.words}, and {drawn.name} has others"
            raise ConfigError(cause, f"Use one of: {able}.", setting=("style", "name"))
    _require_effect(name, options)
    own = tileset.suits.palette if name == tileset.suits.style else None
    palette = options.palette or PALETTES[defaults.palette or own or style.palette]
    labels = dict.fromkeys(label for drawn in (tileset, *(t.tileset for t in stored)) for label in drawn.labels)
    return Look(style, options, Brief(palette, tuple(labels)))


def _require_effect(name: str, options: StyleOptions) -> None:
    style = STYLES[name]
    if "variants" in options.model_fields_set and style.variants == 1:
        raise ConfigError(f"{name} has only one drawing of each tile", "Remove this.", setting=("style", "variants"))
    able = (COLOURINGS if style.needs is PATHS else ()) if style.colourings is None else style.colourings
    if options.colouring not in (None, "plain", *able):
        remedy = f"Use {' or '.join(('plain', *able))}, or a style that draws paths, such as pipes."
        raise ConfigError(f"{name} cannot be coloured by {options.colouring}", remedy, setting=("style", "colouring"))


def is_wide(grid: GridOptions, mask: Mask | None, stored: tuple[Layout, ...]) -> bool:
    shape = mask.shape if mask else stored[0].inside if stored else None
    rows, columns = (grid.rows, grid.columns) if shape is None else shape[occupied(shape)].shape
    return bool(columns and rows and columns > 1.15 * rows)


def choose_paper(page: PageOptions, defaults: Defaults, wide: bool) -> Paper:
    if defaults.page_is_set and page.size and page.size != defaults.page:
        raise ConfigError(
            "the product sets the page's size already", "Remove one of the two.", setting=("page", "size")
        )
    size = page.size or defaults.page
    width, height = PAPER_SIZES[size] if isinstance(size, str) else size
    orientation = page.orientation or ("landscape" if wide and defaults.turns_page and isinstance(size, str) else None)
    if orientation:
        width, height = sorted((width, height), reverse=orientation == "landscape")
    margin = next(m for m in (page.margin, defaults.margin, min(width, height) * _MARGIN_SHARE) if m is not None)
    return Paper(width, height, margin, page.bleed)
