"""Choosing a job's tiles, the method that lays them, and the rule at their border."""

from dataclasses import replace

from tileart.config.choices import LayoutChoice, ProductChoice, likely_method
from tileart.config.sections import GENERATOR, Sections
from tileart.config.stored import require_agreement
from tileart.config.tilesets import resolve_tileset
from tileart.generators import GENERATORS
from tileart.generators.base import GeneratorOptions
from tileart.geometry.lattices import LATTICES
from tileart.model.grid import Border
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import as_clash
from tileart.runtime.errors import about
from tileart.runtime.options import normalise_name
from tileart.styles import STYLES
from tileart.styles.base import ANY_EDGES
from tileart.tilesets import kin_of, on_lattice

_USUAL_TILESET = "wang16"
_USUAL_FLOOR = "penrose"
_USUAL_FLOOR_THAT_REPEATS = "4.8.8"
_TILESET_OF_SEVERAL_SIZES = "carlson"
_RANDOM_FILL = "random"
"""The method that takes any tiles, border, pins and scales, and that a default therefore gives way to."""
_LAND = {"kind": "noise", "size": 0.2, "range": (0.22, 1)}
_AWAY_FROM_THE_BORDER = {"kind": "radial", "gamma": 0.3}
"""These two fields, multiplied, are the density of an archipelago."""


def choose_layout(sections: Sections, product: ProductChoice) -> LayoutChoice:
    """The tileset, the generator and its options."""
    layout = _choose_for_pieces(sections) if product.subject == "pieces" else _choose_for_tiles(sections, product)
    if not product.stored:
        return layout
    first = product.stored[0]
    require_agreement(first, layout.tileset if sections.top_level.tileset else None, layout.grid)
    return replace(layout, tileset=first.tileset if isinstance(first, Tiling) else None, lattice=first.lattice)


def choose_border(layout: LayoutChoice) -> Border:
    """The config's border, or else the set's own if the method can promise that, or else the method's."""
    if layout.grid.border:
        return layout.grid.border
    promised = GENERATORS[layout.method].borders
    of_the_set = layout.tileset.defaults.border if layout.tileset else None
    if of_the_set and of_the_set in promised:
        return of_the_set
    return promised[0] if promised else "open"


def method_gives_way(sections: Sections, product: ProductChoice) -> bool:
    """Whether the method would be a random fill if the grid asked for what only that can give."""
    if sections.generator.name or product.subject != "tiles":
        return False
    return GENERATOR.implied_entry(sections.generator.keys, _RANDOM_FILL) == _RANDOM_FILL


def style_picks_tiles(sections: Sections, product: ProductChoice) -> bool:
    """Whether the tiles are those that the config's style brings, since nothing else has a say."""
    if not sections.style.name or product.subject != "tiles" or product.stored:
        return False
    of_the_method = GENERATORS[likely_method(sections)].tileset
    return sections.top_level.tileset is None and not sections.grid.scales and not of_the_method


def _choose_for_pieces(sections: Sections) -> LayoutChoice:
    method = likely_method(sections)
    options: GeneratorOptions = GENERATOR.read_options(method, sections.generator.keys, sections.folder)
    lattice = sections.grid.lattice or options.lattice or "square"
    return LayoutChoice(None, lattice, method, options, sections.grid)


def _choose_for_tiles(sections: Sections, product: ProductChoice) -> LayoutChoice:
    tileset = _choose_tileset(sections, product)
    method = _choose_method(sections, product, tileset)
    keys = sections.generator.keys
    grid = sections.grid
    # Some sets look their best only with certain options. They get them if they are whole and no generator is given.
    if sections.top_level.generator is None and not sections.tileset.narrows:
        if tileset.defaults.one_piece and method == _RANDOM_FILL and not grid.pins:
            keys = {"connected": True}
            grid = grid.model_copy(update={"border": grid.border or "closed"})
        if tileset.defaults.landscape and not grid.scales and not product.options.drop:
            keys = {"density": (_LAND,) if grid.border == "wrap" else (_LAND, _AWAY_FROM_THE_BORDER)}
    options = GENERATOR.read_options(method, keys, sections.folder)
    return LayoutChoice(tileset, tileset.lattice, method, options, grid)


def _choose_tileset(sections: Sections, product: ProductChoice) -> TileSet:
    lattice = sections.grid.lattice
    usual = _usual_tileset(sections, product)
    if lattice:
        usual = kin_of(usual, lattice)
    elif usual == _USUAL_FLOOR and sections.grid.border == "wrap":
        usual = _USUAL_FLOOR_THAT_REPEATS
    with about("tileset"):
        tileset = resolve_tileset(sections.tileset, usual, sections.folder)
    with as_clash("grid.lattice", beside="tileset.name"):
        return on_lattice(tileset, lattice)


def _usual_tileset(sections: Sections, product: ProductChoice) -> str:
    """The built-in set that suits a config that names none."""
    if sections.grid.scales:
        return _TILESET_OF_SEVERAL_SIZES
    if for_the_method := GENERATORS[likely_method(sections)].tileset:
        return for_the_method
    if sections.style.name:
        return STYLES[sections.style.name].defaults.tileset
    asks_for_paths = sections.generator.name or sections.generator.keys or product.order.mazes
    lattice = sections.grid.lattice
    is_plain_floor = lattice and LATTICES[lattice].is_of_polygons and not asks_for_paths
    return _USUAL_FLOOR if is_plain_floor else _USUAL_TILESET


def _choose_method(sections: Sections, product: ProductChoice, tileset: TileSet) -> str:
    """The method that the config names, or else the one that its keys belong to, or else the one that suits it."""
    if sections.generator.name or product.subject == "puzzle":
        return likely_method(sections)
    needs_mazes = product.order.mazes
    usual = _method_for(tileset, needs_mazes, sections.style.name)
    if _takes_a_random_fill(sections, usual, needs_mazes):
        usual = _RANDOM_FILL
    return GENERATOR.implied_entry(sections.generator.keys, usual)


def _method_for(tileset: TileSet, needs_mazes: bool, style: str | None) -> str:
    """The method that shows this set best, in this style."""
    method = tileset.defaults.generator
    if needs_mazes:
        return "maze" if method == _RANDOM_FILL and tileset.has_paths else method
    if method == "maze" and style and STYLES[style].needs is ANY_EDGES:
        return _RANDOM_FILL  # such a style colours edges, and shows no paths to follow
    return method


def _takes_a_random_fill(sections: Sections, usual: str, needs_mazes: bool) -> bool:
    """Whether the config asks for something that the usual method cannot give, or would not show well."""
    grid = sections.grid
    if grid.pins or grid.scales or grid.border not in (None, *GENERATORS[usual].borders):
        return True
    has_density = "density" in map(normalise_name, sections.generator.keys)
    return (has_density or sections.tileset.narrows) and not needs_mazes
