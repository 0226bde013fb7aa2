"""A flowering vine whose stem runs on from tile to tile.

A square has a design that was composed for it (`compositions.py`), and in any other cell the vine is grown to fit
(`wild.py`). Both build it from the same parts (`growth.py`), whose leaves and flowers differ with the variant
(`flora.py`, `motifs.py`). Each corner holds its share of a small floret, which is whole where cells meet
(`florets.py`).
"""

from typing import Annotated

from pydantic import Field

from tileart.drawing.pictures import Picture
from tileart.geometry.shapes import SQUARE
from tileart.model.tiles import Tile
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
    Variety,
)
from tileart.styles.bridges import LOWER, UPPER
from tileart.styles.courses import open_sides
from tileart.styles.vine import compositions, wild
from tileart.styles.vine.flora import FLORAS
from tileart.styles.vine.florets import corner_florets
from tileart.styles.vine.growth import Design, Plant


class VineOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.02, le=0.05)] = Field(
        0.032, description="The stem's width, as a share of the tile."
    )
    corners: bool = Field(True, description="Put part of a flower in each corner, to join where tiles meet.")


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
    hearts, petals = corner_florets(context.shape, context.palette) if options.corners else ((), ())
    return Picture(context.palette.paper, (design.stems, hearts), design.ornament + petals)


STYLE = Style(
    "A flowering vine with leaves, tendrils and buds",
    VineOptions,
    draw,
    PATHS,
    StyleDefaults("garden", tiles_per_page=100, tileset="vine4"),
    abilities=Abilities(bridges=True),
    variety=Variety(variants=len(FLORAS)),
    corridor=lambda options, context: Corridor(width=0.12, bend=0.35, floor=context.palette.paper),
    edge=Edge("bent", fills_cells=True),
)
