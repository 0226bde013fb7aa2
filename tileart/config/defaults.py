"""What a config leaves out, chosen to suit what it says."""

from collections.abc import Mapping

from tileart.config.sections import STYLE, GridOptions, PageOptions
from tileart.generators import GENERATORS
from tileart.generators.base import GeneratorOptions
from tileart.geometry import polyforms
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES, lattice_of, plane_of
from tileart.geometry.masks import Mask, named_mask
from tileart.geometry.named_shapes import is_exact
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import PAPER_SIZES
from tileart.model.grid import Border
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Layout, Tiling
from tileart.products.base import Defaults
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Folder, without_unused
from tileart.styles import STYLES
from tileart.styles.base import ANY_EDGES, DrawContext, StyleOptions
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES
from tileart.tilesets.options import TilesetOptions
from tileart.tilesets.wang import every_path
from tileart.typeset.paper import Paper

_MARGIN_SHARE = 0.07
_ARCHIPELAGO = ({"kind": "noise", "size": 0.2, "range": (0.22, 1)}, {"kind": "radial", "gamma": 0.3})
"""A field of land that keeps away from the border."""


def archipelago(border: Border | None) -> tuple[object, ...]:
    """The density of a landscape. One that wraps has no border to keep away from."""
    return _ARCHIPELAGO[:1] if border == "wrap" else _ARCHIPELAGO


def default_method(
    tileset: TileSet, tiles: TilesetOptions, grid: GridOptions, needs_mazes: bool, style: str | None
) -> str:
    """The method that shows the set best, unless the config asks for what only a random fill can give."""
    method = tileset.defaults.generator
    if needs_mazes and method == "random" and tileset.has_paths:
        method = "maze"
    elif method == "maze" and not needs_mazes and style and STYLES[style].needs is ANY_EDGES:
        method = "random"  # such a style colours edges and shows no paths to follow
    if (
        grid.pins
        or grid.scales
        or grid.border not in (None, *GENERATORS[method].borders)
        or (tiles.narrows and not needs_mazes)
    ):
        return "random"
    return method


def require_maze_style(style: str, own_tiles: TileSet, is_maze: bool) -> None:
    """Refuse a maze in a style that has brought tiles with no paths. It is the style that the user can change."""
    has_paths = own_tiles.has_paths and any(tile.path_sides() for tile in own_tiles.tiles)
    if is_maze and not has_paths:
        paths = every_path(own_tiles.lattice)
        able = [name for name, entry in STYLES.items() if entry.needs is not ANY_EDGES and not entry.fault_with(paths)]
        cause = f"{style} draws the tiles of {own_tiles.name}, which have no paths for a maze"
        raise ConfigError(cause, f"Use one of: {', '.join(able)}.", setting=("style", "name"))


def is_one_piece(tileset: TileSet, tiles: TilesetOptions, grid: GridOptions) -> bool:
    return tileset.defaults.one_piece and not tiles.narrows and not grid.pins


def is_landscape(tileset: TileSet, tiles: TilesetOptions, grid: GridOptions) -> bool:
    return tileset.defaults.landscape and not tiles.narrows and not grid.scales


def piece_style(name: str | None) -> str:
    if name not in (None, "pieces"):
        raise ConfigError(f"{name} draws tiles, not polyominoes", "Use pieces.", setting=("style", "name"))
    return "pieces"


def default_style(situation: Situation, for_the_product: str | None) -> str:
    """The first that can draw the tiles, of their own artwork, the product's style, the set's, and a plain one."""
    tileset = situation.tiles
    has_split_edges = any(len(edge) > 1 for tile in tileset.tiles for edge in tile.edges)
    plain = "pipes" if tileset.has_paths else "segments" if has_split_edges else "wedges"
    for_the_set = tileset.defaults.style if situation.is_maze or tileset.defaults.style != "walls" else None
    preferred = ("art", for_the_product, for_the_set, plain)
    return next(name for name in preferred if name and not STYLES[name].fault_with(tileset))


def checked_style(
    name: str,
    options: StyleOptions,
    keys: Mapping[str, object],
    situation: Situation,
    stored: tuple[Tiling, ...],
    folder: Folder,
) -> StyleOptions:
    """Refuse a style that cannot draw the tiles, and give its options without those that have no effect."""
    style, tileset = STYLES[name], situation.tileset
    if not tileset:
        return without_unused(
            options, ("style",), dict.fromkeys(("vary", "variants"), "each piece has one flat colour")
        )
    tilesets, must_swell = (tileset, *(tiling.tileset for tiling in stored)), options.vary and options.vary.width

    def remedy() -> str:
        able = [
            other
            for other, entry in STYLES.items()
            if not any(map(entry.fault_with, tilesets))
            and entry.can_show(situation)
            and (entry.swells or not must_swell)
            and _takes(other, keys, folder)
        ]
        return (
            f"Use one of: {', '.join(able)}."
            if able
            else "Remove the style's name and options, and tileart will choose."
        )

    if fault := next(filter(None, map(style.fault_with, tilesets)), None):
        raise ConfigError(f"{name} {fault}", remedy(), setting=("style", "name"))
    if must_swell and (not style.swells or tileset.is_winged):
        cause = f"the lines of {'winged tiles' if style.swells else name} cannot swell"
        raise ConfigError(cause, "Use truchet2." if style.swells else remedy(), setting=("style", "vary", "width"))
    return without_unused(options, ("style",), _unused_by(name, options, situation))


def make_look(
    name: str, options: StyleOptions, tileset: TileSet | None, stored: tuple[Tiling, ...], defaults: Defaults
) -> Look:
    """The style with its palette, ready to draw this set and those of any stored tilings."""
    style = STYLES[name]
    for_the_set = tileset.defaults.palette if tileset and name == tileset.defaults.style else None
    palette = options.palette or PALETTES[defaults.palette or for_the_set or style.palette]
    if not tileset:
        return Look(style, options, DrawContext(palette, ()))
    tilesets = (tileset, *(tiling.tileset for tiling in stored))
    labels = dict.fromkeys(label for drawn in tilesets for label in drawn.labels)
    context = DrawContext(palette, tuple(labels), shape=cell_shape(tileset.lattice))
    return Look(style, style.prepared(options, tileset, context), context)


def _takes(style: str, keys: Mapping[str, object], folder: Folder) -> bool:
    """Whether a style can read these options. It passes over those of other styles."""
    try:
        STYLE.options(style, {key: keys[key] for key in keys if style in STYLE.owners(key)}, folder)
    except ConfigError:
        return False
    return True


def _unused_by(name: str, options: StyleOptions, situation: Situation) -> dict[str, str]:
    style, tileset = STYLES[name], situation.tiles
    reasons = dict(style.unused(options, situation))
    if situation.is_real:
        reasons["variants"] = "real tiles of one kind are all alike"
    if style.variants == 1:
        reasons["variants"] = f"{name} has only one drawing of each tile"
    if options.colouring not in (None, "plain") and not style.can_colour(str(options.colouring), tileset):
        reasons["colouring"] = f"{name} cannot be coloured by {options.colouring}"
    if options.vary and options.vary.colour and options.colouring not in (None, "plain"):
        reasons["colouring"] = "`vary.colour` takes its place"
    return reasons


def is_wide(grid: GridOptions, lattice: str, mask: Mask | None, stored: tuple[Layout, ...]) -> bool:
    """Whether what the config says of the grid makes it clearly wider than it is tall."""
    if mask and mask.name:
        return False
    if mask:
        box = lattice_of(lattice if mask.drawn and LATTICES[lattice].tile_shape else "square", mask.shape.shape).bounds(
            mask.shape
        )
    elif stored:
        box = stored[0].geometry.bounds(stored[0].inside)
    elif grid.columns and grid.rows and LATTICES[lattice].tile_shape:
        box = polyforms.bounds(((0, 0), (grid.rows - 1, grid.columns - 1)), lattice)
    else:
        box = Box(0, 0, grid.columns, grid.rows) if grid.columns and grid.rows else Box(0, 0, 1, 1)
    return box.width > 1.15 * box.height and not LATTICES[lattice].is_radial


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


def cell_shape(lattice: str) -> CellShape:
    """The shape of the lattice's cells or, where they differ, of a typical one."""
    return plane_of(lattice).shapes[-1]


def usual_mask(lattice: str, options: GeneratorOptions, border: Border | None) -> Mask | None:
    """The shape of a grid that has no mask.

    A block of hexagons or triangles has few symmetries, so a symmetric layout of them fills a hexagon, unless it wraps.
    """
    needs_hexagon = options.wanted_symmetry and border != "wrap" and is_exact("hexagon", lattice)
    return named_mask("hexagon") if needs_hexagon else None
