"""The conditions that belong to no one product, generator or style. See `runtime/conditions.py`."""

from collections.abc import Mapping, Sequence
from typing import Any

from tileart.config.choices import ProductChoice
from tileart.config.draft import Draft
from tileart.config.sections import GENERATOR
from tileart.formats import LAYOUT_FORMATS, PICTURE_FORMATS
from tileart.generators import GENERATORS
from tileart.geometry.lattices import LATTICES
from tileart.products import PRODUCTS
from tileart.products.base import Setup
from tileart.runtime.conditions import Condition, refused, unused


def _kinds_that(can: str) -> str:
    """A remedy that lists the products that have this ability."""
    able = (kind for kind, product in PRODUCTS.items() if getattr(product, can))
    return f"Remove it, or use kind: {' or '.join(able)}."


def _kinds_for_the_subject(draft: Draft) -> str:
    able = (kind for kind, product in PRODUCTS.items() if product.can_show(draft.product.subject))
    return f"Use one of: {', '.join(able)}."


def _lattices_of_one_shape(draft: Draft) -> str:
    able = (name for name, lattice in LATTICES.items() if lattice.tile_shape)
    return f"Draw it on a poster or a maze handout, or use one of: {', '.join(able)}."


ON_THE_PRODUCT: Sequence[Condition[[ProductChoice]]] = (
    refused(
        "layers",
        beside="product.kind",
        when=lambda product: not product.entry.layers,
        because="the product has no layers",
        remedy=lambda product: _kinds_that("layers"),
    ),
)
"""These are obeyed as soon as the product is chosen."""

ON_THE_DRAFT: Sequence[Condition[[Draft]]] = (
    refused(
        "product.kind",
        beside="generator.method",
        when=lambda draft: not PRODUCTS[draft.product.kind].can_show(draft.product.subject),
        because="the product cannot show polyominoes",
        remedy=_kinds_for_the_subject,
    ),
    refused(
        "grid.scales",
        beside="product.kind",
        when=lambda draft: not draft.product.entry.shows_scales,
        because="the product has tiles of one size",
        remedy=lambda draft: _kinds_that("shows_scales"),
    ),
    refused(
        "grid.lattice",
        beside="generator.method",
        when=lambda draft: draft.product.subject == "puzzle" and not LATTICES[draft.layout.lattice].tile_shape,
        because="its cells differ, so a puzzle's tiles could not be moved about",
        remedy=_lattices_of_one_shape,
    ),
    refused(
        "grid.lattice",
        beside="product.kind",
        when=lambda draft: draft.situation.is_real and LATTICES[draft.layout.lattice].is_radial,
        because="its cells differ from ring to ring, so it has no tiles to make",
        remedy=_lattices_of_one_shape,
    ),
    refused(
        "grid.lattice",
        beside="product.wall",
        when=lambda draft: (
            getattr(draft.product.options, "wall", None) and not LATTICES[draft.layout.lattice].tile_shape
        ),
        because="tiles of several shapes cannot be set out on a wall",
        remedy=_lattices_of_one_shape,
    ),
    unused(
        "product.difficulty",
        "product.codes",
        "product.hints",
        when=lambda draft: draft.product.stored,
        because="a layout file says what to show",
    ),
    refused(
        "generator.difficulty",
        beside="product.difficulty",
        when=lambda draft: any(draft.product.order.levels),
        because="the product gives the difficulty too",
        remedy="Remove this one.",
    ),
    refused(
        "output.formats",
        beside="generator.method",
        when=lambda draft: not draft.layout.tileset,
        because="a Tiled file holds the tiles of a tileset, and polyominoes have none",
        remedy="Use another format.",
        only=lambda formats: {"tsx", "tmx"} & {*formats},
    ),
    unused("tileset", when=lambda draft: not draft.layout.tileset, because="polyominoes use no tileset"),
)
"""These are obeyed together with the entries' own, before the page and the grid are planned."""


def _has_no_layout(draft: Draft, setup: Setup) -> bool:
    return not setup.count and not LAYOUT_FORMATS & {*setup.situation.formats}


def _generator_is_idle(draft: Draft, setup: Setup) -> bool:
    """Even with no layout, a method alone may serve to pick the tiles."""
    picks_tiles = draft.sections.outline.tileset is None and GENERATORS[setup.spec.method].tileset
    only_picks_tiles = picks_tiles and not GENERATOR.split(draft.sections.outline.generator).keys
    return _has_no_layout(draft, setup) and not only_picks_tiles


def _weights_only_set_odds(setup: Setup) -> bool:
    """Weights that are all alike are no loss, and a weight of 0 acts by leaving its tile out."""
    if not setup.spec.tileset:
        return False
    weights = setup.spec.tileset.poses.weights
    return bool(weights.all() and (weights != weights[0]).any())


def _has_one_tile_for_each_place(setup: Setup) -> bool:
    if setup.spec.method != "seeded":
        return False
    poses = setup.tileset.poses
    entry_edges = poses.codes[:, LATTICES[setup.tileset.lattice].entry_sides]
    return setup.spec.options.has_own_tiles or len(set(map(tuple, entry_edges.tolist()))) == len(poses)


def _level_is_idle(draft: Draft, setup: Setup) -> bool:
    asks_for_a_level = setup.spec.level or any(setup.order.levels)
    return bool(asks_for_a_level) and not (setup.stored or setup.order.codes or setup.spec.follows_level)


_NO_LAYOUT: Mapping[str, Any] = {
    "because": "the product holds whole sets of tiles and no layout",
    "remedy": "Remove it, or add `copies: layout` to the product.",
}
ON_THE_PLAN: Sequence[Condition[[Draft, Setup]]] = (
    unused("grid.columns", "grid.rows", "grid.border", "grid.mask", "grid.pins", when=_has_no_layout, **_NO_LAYOUT),
    unused("generator", when=_generator_is_idle, **_NO_LAYOUT),
    unused(
        "tileset.weights",
        when=lambda draft, setup: setup.subject == "puzzle" and _weights_only_set_odds(setup),
        because="a puzzle uses every tile of its set",
    ),
    unused(
        "tileset.weights",
        when=lambda draft, setup: _has_one_tile_for_each_place(setup) and _weights_only_set_odds(setup),
        because="a minimum set has only one tile for each place",
        remedy="Remove it, or use method: random.",
    ),
    unused(
        "product.names",
        when=lambda draft, setup: setup.order.codes and not setup.spec.plan.holds_name,
        because="the codes say which mazes to make",
    ),
    unused(
        "product.difficulty",
        "generator.difficulty",
        when=_level_is_idle,
        because="with this method a level only chooses the size, which the grid has settled",
        remedy="Remove it, leave out the grid's size, or use method: maze.",
    ),
    unused(
        "grid.border",
        when=lambda draft, setup: setup.spec.plan.scales,
        because="a path crosses every side of tiles that have several sizes",
        only=lambda border: border == "closed",
    ),
    unused(
        "style.vary.width",
        when=lambda draft, setup: setup.situation.has_scales,
        because="lines cannot swell on tiles of several sizes",
        remedy="Use `grid.scales.by` instead.",
    ),
)
"""These need the grid's plan. They only warn: the settings stay, since a program may still ask for the layout."""

ON_THE_FORMATS: Sequence[Condition[[set[str]]]] = (
    unused(
        "output.profile",
        when=lambda formats: not formats & {"pdf", "tiff"},
        because="no format is PDF or TIFF",
        remedy="Add one of them to the formats.",
    ),
    unused(
        "output.sprite_size",
        when=lambda formats: not formats & {"tsx", "tmx"},
        because="no format has a sprite sheet",
        remedy="Add tsx or tmx to the formats.",
    ),
    unused(
        "output.dpi",
        "output.transparent",
        "output.separations",
        when=lambda formats: not formats & PICTURE_FORMATS,
        because="none of the formats is a picture",
    ),
)
