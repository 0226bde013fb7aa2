"""A flowering vine whose stem runs on from tile to tile."""

from typing import Annotated

from pydantic import Field

from tileart.drawing.model import Picture
from tileart.options import Share
from tileart.styles.base import PATHS, Brief, Corridor, Style, StyleOptions
from tileart.styles.vine import motifs
from tileart.styles.vine.compositions import DESIGNS, repeated
from tileart.styles.vine.flora import FLORAS
from tileart.styles.vine.growth import Plant
from tileart.tiles import Tile


class VineOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.02, le=0.05)] = Field(
        0.032, description="The stem's width, as a share of the tile."
    )
    corners: bool = Field(True, description="Put a quarter of a flower in each corner, to join where four tiles meet.")


def draw(tile: Tile, options: VineOptions, brief: Brief) -> Picture:
    turns = next(turns for turns in range(4) if tile.path_sides(-turns) in DESIGNS)
    design = DESIGNS[tile.path_sides(-turns)](Plant(brief.palette, options.width, FLORAS[brief.variant]))
    hearts = repeated((motifs.corner_heart(brief.palette),), 4) if options.corners else ()
    petals = repeated((motifs.corner_petal(brief.palette),), 4) if options.corners else ()
    return Picture(brief.palette.paper, (design.stems, hearts), design.ornament + petals).turned(turns)


STYLE = Style(
    "A flowering vine with leaves, tendrils and buds",
    VineOptions,
    draw,
    PATHS,
    palette="garden",
    tiles_per_page=100,
    corridor=lambda options, brief: Corridor(width=0.12, bend=0.35, floor=brief.palette.paper),
    tileset="vine4",
    variants=len(FLORAS),
)
