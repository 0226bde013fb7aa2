"""A flowering vine whose stem runs on from tile to tile.

A square has a design that was composed for it (`compositions.py`), and in any other cell the vine is grown to fit
(`wild.py`). Both build it from the same parts (`growth.py`), whose leaves and flowers differ with the variant
(`flora.py`, `motifs.py`). Each corner holds its share of a small floret, which is whole where cells meet
(`florets.py`).

A layout that is one tree is not drawn tile by tile, but grown from the same parts as one plant (`whole.py`).
"""

from collections.abc import Callable, Iterator
from typing import Annotated

from pydantic import Field

from tileart.drawing.pictures import Picture, Shape, TileGrid
from tileart.geometry.arrays import Ints
from tileart.geometry.shapes import SQUARE
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.model.usual_layouts import Asked, UsualLayout
from tileart.runtime.options import Share
from tileart.styles.base import (
    PATHS,
    Abilities,
    Corridor,
    DrawContext,
    Edge,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    Variety,
    WholeDrawing,
)
from tileart.styles.bridges import LOWER, UPPER
from tileart.styles.courses import open_sides, room_in
from tileart.styles.lead_outs import Doorway
from tileart.styles.palettes import Palette
from tileart.styles.vine import compositions, whole, wild
from tileart.styles.vine.flora import FLORAS
from tileart.styles.vine.florets import corner_florets, corners_on_the_border
from tileart.styles.vine.growth import Design, Plant
from tileart.styles.vine.limbs import Limb, limbs_of
from tileart.styles.vine.motifs import Shapes

_END_LEAF = 0.3
"""How far a stem and its leaf reach past the border."""


class VineOptions(StyleOptions):
    """The settings for a vine."""

    width: Annotated[Share, Field(ge=0.02, le=0.05)] = Field(
        0.032, description="The stem's width, as a share of the tile."
    )
    corners: bool = Field(True, description="Put a small flower where tiles' corners meet, or in a whole plant's gaps.")


def _design(tile: Tile, options: VineOptions, context: DrawContext) -> Design:
    """The stems and what grows on them."""
    shape, bridge = context.shape, context.cell.bridge
    flora = FLORAS[context.cell.variant]
    plant = Plant(context.for_strand(UPPER).palette, options.width, flora)
    if bridge:
        lower_plant = Plant(context.for_strand(LOWER).palette, options.width, flora)
        if shape == SQUARE:
            return compositions.bridge(bridge, plant, lower_plant)
        return wild.grow_bridge(shape, bridge, plant, lower_plant)
    if shape == SQUARE:
        return compositions.compose(tile, plant)
    return wild.grow(shape, open_sides(tile, shape), plant)


def draw(tile: Tile, options: VineOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    design = _design(tile, options, context)
    bare_corners = context.cell.surroundings
    hearts, petals = corner_florets(context.shape, context.palette, bare_corners) if options.corners else ((), ())
    return Picture(context.palette.paper, (design.stems, hearts), design.ornament + petals)


def _bare_corners(tiling: Tiling, options: VineOptions) -> Ints | None:
    return corners_on_the_border(tiling) if options.corners and options.edge != "whole" else None


def _end_in_a_leaf(doorway: Doorway, options: VineOptions, context: DrawContext) -> Shapes:
    """The end of a stem that leaves the grid."""
    if not doorway.stubs:
        return ()
    paper, _, *others = context.palette.colours
    plant = Plant(Palette((paper, doorway.stubs[0].paint.colour, *others)), options.width)
    return plant.leaf_at_a_door(_END_LEAF * room_in(context.shape) + doorway.length / 2)


def _limbs_to_grow(tiling: Tiling, options: VineOptions) -> list[Limb] | None:
    """The limbs of a vine that can be grown as one plant. Its paths must form a tree, and its tiles need not show."""
    shows_its_tiles = tiling.tileset.turning.any() or not options.variants or options.edge == "whole"
    follows_its_cells = tiling.maze or tiling.weave or tiling.symmetry or tiling.border == "wrap" or options.is_coloured
    if shows_its_tiles or follows_its_cells or tiling.inside.sum() > whole.MOST_CELLS:
        return None
    return limbs_of(tiling)


def _is_tiled(tiling: Tiling, options: VineOptions) -> bool:
    return not _limbs_to_grow(tiling, options)


def _draw_whole(
    tiling: Tiling, plain_grids: Callable[[], list[TileGrid]], options: VineOptions, palette: Palette
) -> list[Shape] | None:
    limbs = _limbs_to_grow(tiling, options)
    return whole.grow_whole(tiling, limbs, Plant(palette, options.width), options.corners) if limbs else None


def _usual_layouts(asked: Asked) -> Iterator[UsualLayout]:
    """One plant, which on rings is a wreath. Real tiles keep to the vine's own set, which takes few moulds."""
    if not asked.is_real:
        if asked.lattice.is_radial:
            yield UsualLayout("tree", tileset="wang16", mask="ring")
        yield UsualLayout("tree", tileset="wang16")
    if not asked.has_pins and not asked.keys & {"picture", "density"}:
        yield UsualLayout("random", {"connected": True}, border="closed")
    yield UsualLayout("random")


STYLE = Style(
    "A flowering vine with leaves, tendrils and buds",
    VineOptions,
    draw,
    PATHS,
    StyleDefaults(
        "garden",
        tiles_per_page=100,
        tileset="vine4",
        layouts=_usual_layouts,
        title=TitleType("medium", is_display=True),
    ),
    abilities=Abilities(bridges=True),
    variety=Variety(variants=len(FLORAS), surroundings=_bare_corners),
    whole=WholeDrawing(tiling=_draw_whole),
    corridor=lambda options, context: Corridor(width=0.12, bend=0.35, floor=context.palette.paper),
    edge=Edge(
        "bent",
        lead_out=_end_in_a_leaf,
        fills_cells=True,
        needs_bending=_is_tiled,
    ),
)
