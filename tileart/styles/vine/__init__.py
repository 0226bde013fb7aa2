"""A flowering vine whose stem runs on from tile to tile."""

from typing import Annotated

from pydantic import Field

from tileart.drawing.pictures import Picture
from tileart.geometry.shapes import SQUARE
from tileart.model.tiles import Tile
from tileart.runtime.options import Share
from tileart.styles.base import (
    PATHS,
    REGULAR_CELLS,
    Abilities,
    Corridor,
    DrawContext,
    Style,
    StyleDefaults,
    StyleOptions,
    Variety,
)
from tileart.styles.courses import open_sides
from tileart.styles.vine import motifs, wild
from tileart.styles.vine.compositions import DESIGNS, bridge, repeated
from tileart.styles.vine.flora import FLORAS
from tileart.styles.vine.growth import Plant


class VineOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.02, le=0.05)] = Field(
        0.032, description="The stem's width, as a share of the tile."
    )
    corners: bool = Field(True, description="Put part of a flower in each corner, to join where tiles meet.")


def draw(tile: Tile, options: VineOptions, context: DrawContext) -> Picture:
    if context.shape != SQUARE:
        plant = Plant(context.palette, options.width, FLORAS[context.cell.variant])
        return wild.grown(context.shape, open_sides(tile), plant, options.corners)
    turns = next(turns for turns in range(4) if tile.path_sides(-turns) in DESIGNS)
    plant, *others = (
        Plant(own.palette, options.width, FLORAS[context.cell.variant]) for own in context.strands or [context]
    )
    is_bridge = context.cell.bridge
    design = bridge(plant, (others or [plant])[0]) if is_bridge else DESIGNS[tile.path_sides(-turns)](plant)
    hearts = repeated((motifs.corner_heart(context.palette),), 4) if options.corners else ()
    petals = repeated((motifs.corner_petal(context.palette),), 4) if options.corners else ()
    return Picture(context.palette.paper, (design.stems, hearts), design.ornament + petals).turned(turns)


STYLE = Style(
    "A flowering vine with leaves, tendrils and buds",
    VineOptions,
    draw,
    PATHS,
    StyleDefaults("garden", tiles_per_page=100, tileset="vine4"),
    abilities=Abilities(bridges=True, cells=REGULAR_CELLS),
    variety=Variety(variants=len(FLORAS)),
    corridor=lambda options, context: Corridor(width=0.12, bend=0.35, floor=context.palette.paper),
)
