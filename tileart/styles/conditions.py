"""The conditions that follow from a style's own fields, such as its `needs`, its `abilities` and its `variety`.

Each style gets only those that can hold for it, so that the reference lists them style by style.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from tileart.geometry.lattices import LATTICES, cell_shape
from tileart.model.situation import Situation
from tileart.runtime.conditions import Condition, always, refused, unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import normalise_name, validate
from tileart.styles import STYLES
from tileart.styles.base import ANY_CELLS, ANY_EDGES, EVERY_COLOURING, PATHS, Style, StyleOptions
from tileart.tilesets.wang import every_path

_Condition = Condition[[Any, Situation]]


def conditions_for(style: Style[Any]) -> tuple[_Condition, ...]:
    """All of a style's conditions: its refusals, and then what it has no use for."""
    if not style.draw:
        return (*_OF_A_PACKING_STYLE, *style.own_conditions)
    on_tiles = (
        *_refusals(style),
        *_on_variants(style),
        *_on_colourings(style),
        *_on_edges(style),
        *style.own_conditions,
    )
    return (_NO_PACKINGS, *map(_only_with_tiles, on_tiles))


def use_a_maze_style(situation: Situation) -> str:
    """A remedy that lists the styles that can draw a maze on the job's lattice."""
    paths = every_path(situation.lattice)
    able = (name for name, style in STYLES.items() if style.needs is not ANY_EDGES and style.can_draw(paths))
    return f"Use one of: {', '.join(able)}."


def _only_with_tiles(condition: _Condition) -> _Condition:
    """The condition with a test that a packing never reaches, so that it may ask for the tileset."""
    return replace(condition, when=lambda options, situation: situation.tileset and condition.when(options, situation))


def _use_another(options: StyleOptions, situation: Situation) -> str:
    """A remedy that lists the styles that could do all that the config asks."""
    able = [name for name, style in STYLES.items() if _would_do(style, options, situation)]
    if not able:
        return "Remove the style's name and options, and tileart will choose."
    return f"Use one of: {', '.join(able)}."


def _would_do(style: Style[Any], options: StyleOptions, situation: Situation) -> bool:
    """Whether this style could stand in for the one that has these options."""
    return (
        all(style.can_draw(tileset) for tileset in (situation.tiles, *situation.stored_tilesets))
        and (style.abilities.bridges or not situation.weaves)
        and (style.abilities.scales or not situation.has_scales)
        and (style.abilities.swelling or not options.swells)
        and _accepts(style, situation.style_keys)
    )


def _accepts(style: Style[Any], keys: Mapping[str, object]) -> bool:
    """Whether the values that were written for another style would do for this one, where it has their keys."""
    own_keys = {normalise_name(key) for key in style.options.model_fields if key not in StyleOptions.model_fields}
    try:
        validate(style.options, {key: value for key, value in keys.items() if normalise_name(key) in own_keys})
    except ConfigError:
        return False
    return True


_NO_PACKINGS: _Condition = refused(
    "style.name",
    beside="generator.method",
    when=lambda options, situation: not situation.tileset,
    because="the style draws tiles, not polyominoes",
    remedy="Use pieces.",
)
_OF_A_PACKING_STYLE: tuple[_Condition, ...] = (
    refused(
        "style.name",
        beside="generator.method",
        when=lambda options, situation: situation.tileset,
        because="the style needs the pieces of method: polyomino",
        remedy=_use_another,
    ),
    unused("style.vary", "style.variants", when=always, because="each piece has one flat colour"),
    unused("style.edge", when=always, because="pieces are always whole"),
)


def _refusals(style: Style[Any]) -> Iterator[_Condition]:
    """What the style cannot draw."""
    if not style.abilities.scales:
        yield refused(
            "grid.scales",
            beside="style.name",
            when=lambda options, situation: situation.has_scales or not situation.style_gives_way,
            because="the style draws tiles of one size",
            remedy=_use_another,
        )
    yield from _on_the_tileset(style)
    if not style.abilities.bridges:
        yield refused(
            "generator.weave",
            beside="style.name",
            when=lambda options, situation: situation.shows_layout,
            because="the style cannot draw a weave's bridges",
            remedy=_use_another,
        )
        yield refused(
            "style.name",
            beside="generator.method",
            when=lambda options, situation: situation.weaves and situation.shows_layout and not situation.is_stored,
            because="the style cannot draw the bridges at which paths cross",
            remedy=_use_another,
        )
    yield refused(
        "style.name",
        beside="generator.file",
        when=lambda options, situation: not _can_draw_stored(style, situation),
        because="the style cannot draw the tiles or the bridges of every layout in the file",
        remedy=_use_another,
    )
    if style.abilities.swelling and style.abilities.scales:
        yield refused(
            "style.vary.width",
            beside="grid.scales",
            when=lambda options, situation: situation.has_scales,
            because="only the lines of tiles of one size can swell",
            remedy="Remove one of the two.",
        )
    if not style.abilities.swelling:
        yield refused(
            "style.vary.width",
            beside="style.name",
            when=always,
            because="the style's lines cannot swell",
            remedy=_use_another,
        )
    if not style.abilities.angles:
        yield refused(
            "style.vary.angle",
            beside="style.name",
            when=always,
            because="the style has no contact angle",
            remedy="Use stars.",
        )


def _on_the_tileset(style: Style[Any]) -> Iterator[_Condition]:
    """A refusal for each way in which `Style.can_draw` may fail."""
    cells = style.abilities.cells
    if cells is not ANY_CELLS:
        yield refused(
            "style.name",
            beside="grid.lattice",
            when=lambda options, situation: not cells.test(LATTICES[situation.lattice]),
            because=f"the style needs {cells.words}",
            remedy=_use_another,
        )
    if style.needs is not ANY_EDGES:
        yield refused(
            "style.name",
            beside="tileset.name",
            when=lambda options, situation: not style.needs.test(situation.tiles),
            because=f"the style needs {style.needs.words}",
            remedy=_use_another,
        )
    if style.merges_links:
        yield refused(
            "style.name",
            beside="tileset.name",
            when=lambda options, situation: situation.tiles.has_links,
            because="the style cannot draw separate paths in one tile",
            remedy=_use_another,
        )


def _can_draw_stored(style: Style[Any], situation: Situation) -> bool:
    """Whether the style can draw every layout of the job's layout file, if it has one."""
    needs_bridges = situation.is_stored and situation.weaves and situation.shows_layout
    if needs_bridges and not style.abilities.bridges:
        return False
    return all(style.can_draw(tileset) for tileset in situation.stored_tilesets)


def _on_variants(style: Style[Any]) -> Iterator[_Condition]:
    if style.variety.variants == 1:
        yield unused("style.variants", when=always, because="the style has only one drawing of each tile")
    else:
        yield unused(
            "style.variants",
            when=lambda options, situation: situation.is_real,
            because="real tiles of one kind are all alike",
        )


def _on_edges(style: Style[Any]) -> Iterator[_Condition]:
    if style.edge.kind == "whole":
        yield unused("style.edge", when=always, because="the style's tiles are always whole")
        return
    yield unused(
        "style.edge",
        when=lambda options, situation: situation.keeps_whole_tiles,
        because="real tiles, puzzles, repeats and mazes for a pencil keep their whole tiles",
    )

    def is_cut(situation: Situation) -> bool:
        return style.edge.kind_on(cell_shape(situation.lattice)) == "cut"

    if style.edge.kind == "cut":
        yield unused("style.edge", when=lambda options, situation: situation.has_ends, because="a maze is never cut")
        return
    yield unused(
        "style.edge",
        when=lambda options, situation: not is_cut(situation),
        because="lines have no frame",
        only=lambda edge: edge == "frameless",
    )


def _on_colourings(style: Style[Any]) -> Iterator[_Condition]:
    """`plain` asks for no colouring, so it is never warned of."""
    if not style.colourings:
        yield unused(
            "style.colouring",
            when=lambda options, situation: options.colouring != "plain",
            because="the style has no colourings",
        )
        return
    yield unused(
        "style.colouring",
        when=lambda options, situation: options.vary and options.vary.colour and options.colouring != "plain",
        because="`vary.colour` takes its place",
    )
    lacking = [name for name in EVERY_COLOURING if name not in style.colourings]
    if lacking:
        yield unused(
            "style.colouring",
            when=always,
            because=f"the style cannot be coloured by {' or '.join(lacking)}",
            only=lambda colouring: colouring in lacking,
        )
    if style.needs is PATHS:
        return
    if "path" not in lacking:
        yield unused(
            "style.colouring",
            when=lambda options, situation: not situation.tiles.has_some_path and not situation.tiles.is_winged,
            because="the tiles have no paths to colour by `path`",
            only=lambda colouring: colouring == "path",
        )
    if "distance" not in lacking:
        yield unused(
            "style.colouring",
            when=lambda options, situation: not situation.tiles.has_some_path,
            because="the tiles have no paths to measure a `distance` along",
            only=lambda colouring: colouring == "distance",
        )
