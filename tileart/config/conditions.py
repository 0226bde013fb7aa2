"""The conditions that belong to no one product, generator or style. See `runtime/conditions.py`."""

from collections.abc import Mapping, Sequence
from typing import Any

from tileart.config.choices import ProductChoice
from tileart.config.draft import JobDraft
from tileart.config.sections import GENERATOR
from tileart.formats import any_holds_layout
from tileart.generators import GENERATORS
from tileart.generators.path_tiles import available, has_every_tile_up_to_a_fork
from tileart.geometry.lattices import LATTICES
from tileart.model.lessons import Spelling
from tileart.products import PRODUCTS
from tileart.products.base import Setup
from tileart.runtime.conditions import Condition, refused, unused
from tileart.styles import STYLES
from tileart.styles.conditions import use_a_maze_style
from tileart.tilesets.wang import MEETING_PATHS, use_paths


def _kinds_that(can: str) -> str:
    """A remedy that lists the products that have this ability."""
    able = (kind for kind, product in PRODUCTS.items() if getattr(product, can))
    return f"Remove it, or use kind: {' or '.join(able)}."


def _kinds_for_the_subject(draft: JobDraft) -> str:
    able = (kind for kind, product in PRODUCTS.items() if product.can_show(draft.product.subject))
    return f"Use one of: {', '.join(able)}."


def _keeps_tiles_of_one_size(draft: JobDraft) -> bool:
    """Whether the tiles have one size and would stay. A default set gives way to one that has several."""
    tileset, written = draft.layout.tileset, draft.sections.tileset
    is_named = bool(written.name or written.tiles)
    return tileset is not None and is_named and not tileset.scales_freely


def _style_brings_no_paths(draft: JobDraft) -> bool:
    return draft.situation.style_picks_tiles and not draft.situation.tiles.has_some_path


def _has_paths_for_a_plain_product(draft: JobDraft) -> bool:
    """Whether a product is made for a style that draws no paths, and its layout would have some."""
    style, situation = draft.product.entry.style, draft.situation
    if style != draft.style.name or not situation.tileset:
        return False
    return situation.is_maze or situation.weaves or not STYLES[draft.style.name].can_draw(situation.tileset)


def _has_no_paths_for_a_pencil(draft: JobDraft) -> bool:
    """Whether the product's mazes would be of tiles with no paths. A printed code may bring tiles of its own."""
    tileset, order = draft.layout.tileset, draft.product.order
    return tileset is not None and order.is_for_pencil and not order.codes and not tileset.has_meeting_paths


def _lays_its_own_route(draft: JobDraft) -> bool:
    """Whether some lesson builds its maze round its route. Only a spelling is added to a maze that is carved."""
    return not all(isinstance(lesson, Spelling) for lesson in draft.product.order.lessons)


def _lacks_tiles_for_a_lesson(draft: JobDraft) -> bool:
    tileset = draft.layout.tileset
    if not tileset or not tileset.has_meeting_paths:
        return False  # which is refused for any maze
    return not (available(tileset).all() if _lays_its_own_route(draft) else has_every_tile_up_to_a_fork(tileset))


_ON_A_LESSON: Sequence[Condition[[JobDraft]]] = (
    refused(
        "product.lesson",
        beside="generator.method",
        when=lambda draft: draft.layout.method != "maze" and not draft.product.stored,
        because="a lesson needs a maze that is made for it",
        remedy="Use method: maze.",
    ),
    refused(
        "product.lesson",
        beside="tileset.name",
        when=lambda draft: draft.product.order.lessons and _lacks_tiles_for_a_lesson(draft),
        because="a lesson takes every dead end, bend and fork, and the set lacks some",
        remedy=lambda draft: use_paths(draft.layout.lattice),
    ),
    refused(
        "generator.braid",
        beside="product.lesson",
        when=lambda draft: draft.product.order.lessons,
        because="a lesson has just one route, and loops would make others",
    ),
    refused(
        "generator.weave",
        "generator.reveal",
        "grid.pins",
        beside="product.lesson",
        when=_lays_its_own_route,
        because="a rule or a quiz lays its own route, and builds the maze round that",
        remedy="Remove one of the two, or use a lesson that spells.",
    ),
    unused(
        "generator.algorithm",
        when=lambda draft: (
            draft.product.order.lessons
            and not any(isinstance(lesson, Spelling) for lesson in draft.product.order.lessons)
        ),
        because="a rule or a quiz builds its own maze",
    ),
)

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

ON_THE_DRAFT: Sequence[Condition[[JobDraft]]] = (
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
        "grid.scales",
        beside="grid.lattice",
        when=lambda draft: draft.layout.lattice != "square",
        because="only squares come in several sizes",
        remedy="Remove it, or use lattice: square.",
    ),
    refused(
        "grid.scales",
        beside="tileset.name",
        when=_keeps_tiles_of_one_size,
        because="the set's tiles do not meet at other sizes",
        remedy="Use carlson or truchet2.",
    ),
    refused(
        "grid.border",
        beside="grid.lattice",
        when=lambda draft: draft.situation.shows_layout and not LATTICES[draft.layout.lattice].can_wrap,
        because="the lattice has no opposite sides for a wrap to match",
        remedy="Use border: open or closed.",
        only=lambda border: border == "wrap",
    ),
    refused(
        "product.kind",
        beside="tileset.name",
        when=lambda draft: _has_paths_for_a_plain_product(draft) and draft.sections.top_level.tileset is not None,
        because="the product is made for tiles with no paths",
        remedy="Remove the tileset.",
    ),
    refused(
        "product.kind",
        beside="generator.method",
        when=_has_paths_for_a_plain_product,
        because="the product is made for tiles with no paths",
        remedy="Remove the generator's settings.",
    ),
    # Where the style has brought the tiles, it is the style that the user can change.
    refused(
        "style.name",
        beside="generator.method",
        when=lambda draft: draft.layout.method == "maze" and _style_brings_no_paths(draft),
        because="the style's own tiles have no paths for a maze",
        remedy=lambda draft: use_a_maze_style(draft.situation),
    ),
    refused(
        "style.name",
        beside="product.kind",
        when=lambda draft: draft.situation.is_for_pencil and _style_brings_no_paths(draft),
        because="the style's own tiles have no paths for a maze",
        remedy=lambda draft: use_a_maze_style(draft.situation),
    ),
    refused(
        "tileset.name",
        beside="product.kind",
        when=_has_no_paths_for_a_pencil,
        because=f"a maze needs {MEETING_PATHS}",
        remedy=lambda draft: use_paths(draft.layout.lattice),
    ),
    refused(
        "generator.difficulty",
        beside="product.difficulty",
        when=lambda draft: any(draft.product.order.levels),
        because="the product gives the difficulty too",
        remedy="Remove this one.",
    ),
    *_ON_A_LESSON,
    unused("tileset", when=lambda draft: not draft.layout.tileset, because="polyominoes use no tileset"),
)
"""These are obeyed together with the entries' own, before the page and the grid are planned."""


def _has_no_layout(draft: JobDraft, setup: Setup) -> bool:
    return not setup.order.count and not any_holds_layout(setup.situation.formats)


def _generator_is_idle(draft: JobDraft, setup: Setup) -> bool:
    """Even with no layout, a method alone may serve to pick the tiles."""
    picks_tiles = draft.sections.top_level.tileset is None and GENERATORS[setup.spec.method].tileset
    only_picks_tiles = picks_tiles and not GENERATOR.split(draft.sections.top_level.generator).keys
    return _has_no_layout(draft, setup) and not (setup.stored or only_picks_tiles)


def _level_is_idle(draft: JobDraft, setup: Setup) -> bool:
    asks_for_a_level = setup.spec.level or any(setup.order.levels)
    return bool(asks_for_a_level) and not (setup.stored or setup.order.codes or setup.spec.follows_level)


_NO_LAYOUT: Mapping[str, Any] = {
    "because": "the product holds whole sets of tiles and no layout",
    "remedy": "Remove it, or add `copies: layout` to the product.",
}
ON_THE_PLAN: Sequence[Condition[[JobDraft, Setup]]] = (
    unused("grid.columns", "grid.rows", "grid.border", "grid.mask", "grid.pins", when=_has_no_layout, **_NO_LAYOUT),
    unused("generator", when=_generator_is_idle, **_NO_LAYOUT),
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
