"""Choosing a job's tiles, the method that lays them, and the rule at their border."""

from dataclasses import replace

from tileart.config.choices import LayoutChoice, ProductChoice, likely_method
from tileart.config.sections import GENERATOR, GridOptions, Sections
from tileart.config.stored import require_agreement
from tileart.config.tilesets import resolve_tileset
from tileart.generators import GENERATORS
from tileart.generators.base import GeneratorOptions
from tileart.generators.spec import GeneratorSpec
from tileart.generators.symmetry import is_symmetric
from tileart.geometry.lattices import LATTICES
from tileart.model.grid import Border
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling
from tileart.model.usual_layouts import Asked, UsualLayout
from tileart.runtime.conditions import as_clash
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import normalise_name
from tileart.styles import STYLES
from tileart.tilesets import built_in, kin_of, on_lattice

_USUAL_TILESET = "wang16"
_USUAL_FLOOR = "penrose"
_USUAL_FLOOR_THAT_REPEATS = "4.8.8"
_TILESET_OF_SEVERAL_SIZES = "carlson"
_RANDOM_FILL = "random"
"""The method that takes any tiles, border, pins and scales, and that a default therefore gives way to."""


def choose_tileset(sections: Sections, product: ProductChoice) -> TileSet | None:
    """The tileset that the config names, or else the one that suits it. A packing has none."""
    if product.subject == "pieces":
        return None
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


def usual_layouts(sections: Sections, product: ProductChoice, tileset: TileSet | None) -> list[UsualLayout]:
    """The layouts that suit the style and then those that suit the set, if the config leaves the method open."""
    is_open = product.subject == "tiles" and not (sections.generator.name or product.order.mazes or product.stored)
    if not tileset or not is_open or sections.tileset.narrows:
        return []
    grid = sections.grid
    asked = Asked(
        lattice=LATTICES[tileset.lattice],
        border=grid.border,
        has_mask=bool(grid.mask),
        shape=grid.mask.shape if grid.mask and not grid.mask.invert else None,
        has_pins=bool(grid.pins),
        is_real=product.entry.real_tiles,
        keys=frozenset(map(normalise_name, sections.generator.keys)),
        has_size=bool(grid.columns or grid.rows),
        names_cells=bool(grid.lattice) or sections.top_level.tileset is not None,
        style_keys=sections.style.keys,
    )
    layouts: list[UsualLayout] = []
    # A set that the user has named keeps its own method, unless that is a maze, which nobody has asked for.
    if sections.style.name and (sections.top_level.tileset is None or tileset.defaults.generator == "maze"):
        layouts += STYLES[sections.style.name].defaults.layouts(asked)
    layouts += tileset.defaults.layouts(asked)
    return [layout for layout in layouts if _can_serve(layout.method, sections)]


def choose_layout(
    sections: Sections, product: ProductChoice, tileset: TileSet | None, usual: UsualLayout | None
) -> LayoutChoice:
    """The generator and its options: those of a usual layout, or else the method that suits the config's keys."""
    if not tileset:
        layout = _choose_for_pieces(sections)
    elif usual:
        layout = _choose_usual(sections, tileset, usual)
    else:
        method = _choose_method(sections, product, tileset)
        options = GENERATOR.read_options(method, sections.generator.keys, sections.folder)
        layout = LayoutChoice(tileset, tileset.lattice, method, options, sections.grid)
    if not product.stored:
        return layout
    first = product.stored[0]
    require_agreement(first, layout.tileset if sections.top_level.tileset else None, layout.grid)
    return replace(layout, tileset=first.tileset if isinstance(first, Tiling) else None, lattice=first.lattice)


def require_fit(usual: UsualLayout, sections: Sections, spec: GeneratorSpec) -> None:
    """Refuse a usual layout if one of its keys has proved idle, or if its symmetry would add cells to the mask."""
    keys = _keys_left_to(usual, sections)
    if not keys.keys() <= spec.options.model_fields_set:
        raise ConfigError("a key of the usual layout has no effect")
    symmetry = spec.options.wanted_symmetry
    if symmetry and "symmetry" in keys and sections.grid.mask and not is_symmetric(spec.grid(), symmetry):
        raise ConfigError("the mask lacks the usual layout's symmetry")


def choose_border(layout: LayoutChoice) -> Border:
    """The config's border, or else the usual layout's, or else the set's if the method can promise that."""
    if border := layout.grid.border or layout.usual_border:
        return border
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


def _can_serve(method: str, sections: Sections) -> bool:
    """Whether a method has all of the config's keys, and can lay its grid."""
    has_every_key = GENERATOR.has_keys(method, sections.generator.keys)
    return has_every_key and _can_lay(method, sections.grid)


def _can_lay(method: str, grid: GridOptions) -> bool:
    """Whether a method can keep to the grid's border, pins and scales."""
    generator = GENERATORS[method]
    if (grid.pins and not generator.pins) or (grid.scales and not generator.scales):
        return False
    return grid.border is None or grid.border in generator.borders


def _keys_left_to(usual: UsualLayout, sections: Sections) -> dict[str, object]:
    """The keys of a usual layout that the config does not give itself."""
    given = set(map(normalise_name, sections.generator.keys))
    return {key: value for key, value in usual.keys.items() if normalise_name(key) not in given}


def _choose_usual(sections: Sections, tileset: TileSet, usual: UsualLayout) -> LayoutChoice:
    if (usual.tileset or usual.lattice) and sections.top_level.tileset is None:
        lattice = usual.lattice or tileset.lattice
        tileset = on_lattice(built_in(kin_of(usual.tileset or tileset.name, lattice)), lattice)
    keys = _keys_left_to(usual, sections) | sections.generator.keys
    options = GENERATOR.read_options(usual.method, keys, sections.folder)
    return LayoutChoice(tileset, tileset.lattice, usual.method, options, sections.grid, usual.border, usual)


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
    usual = _method_for(tileset, needs_mazes)
    if _takes_a_random_fill(sections, usual, needs_mazes):
        usual = _RANDOM_FILL
    return GENERATOR.implied_entry(sections.generator.keys, usual)


def _method_for(tileset: TileSet, needs_mazes: bool) -> str:
    """The method that shows this set best."""
    method = tileset.defaults.generator
    return "maze" if needs_mazes and method == _RANDOM_FILL and tileset.has_paths else method


def _takes_a_random_fill(sections: Sections, usual: str, needs_mazes: bool) -> bool:
    """Whether the config asks for something that the usual method cannot give, or would not show well."""
    grid = sections.grid
    if grid.pins or grid.scales or grid.border not in (None, *GENERATORS[usual].borders):
        return True
    has_density = "density" in map(normalise_name, sections.generator.keys)
    return (has_density or sections.tileset.narrows) and not needs_mazes
