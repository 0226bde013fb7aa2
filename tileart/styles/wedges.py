"""The classic Wang tile: a triangle from each edge to the centre, coloured by the edge's label."""

import colorsys
import math
from collections.abc import Sequence
from itertools import count, islice
from typing import Annotated

from pydantic import Field

from tileart.colours import Colour
from tileart.drawing import paths
from tileart.drawing.model import Paint, Picture, Shape
from tileart.options import Share
from tileart.styles.base import ANY_EDGES, Brief, Style, StyleOptions
from tileart.tiles import Tile


class WedgesOptions(StyleOptions):
    gap: Annotated[Share, Field(le=0.2)] = Field(
        0.035, description="The line of background between the triangles, as a share of the tile, up to 0.2."
    )


def label_colours(preferred: Sequence[Colour], labels: Sequence[str]) -> dict[str, Colour]:
    """A different colour for each label. When the palette runs out, hues a golden angle apart take over."""
    hues = (colorsys.hls_to_rgb(0.55 + n * 0.381966, (0.45, 0.68, 0.3)[n % 3], 0.55) for n in count())
    spare = ("#" + bytes(round(255 * channel) for channel in hue).hex() for hue in hues)
    return dict(zip(labels, dict.fromkeys((*preferred, *islice(spare, len(labels)))), strict=False))


def draw_wedges(tile: Tile, colours: dict[str, Colour], ground: Colour, gap: float) -> Picture:
    inset = gap / math.sqrt(2)
    outlines: dict[Colour, paths.Path] = {}
    for side, edge in enumerate(tile.edges):
        stops = [inset, *(place / len(edge) for place in range(1, len(edge))), 1 - inset]
        for label, left, right in zip(edge, stops, stops[1:], strict=False):
            if colours[label] != ground:
                wedge = paths.turned(paths.polygon((left, 0), (right, 0), (0.5, 0.5 - inset)), side)
                outlines[colours[label]] = outlines.get(colours[label], ()) + wedge
    return Picture(ground, (tuple(Shape(outline, Paint(colour)) for colour, outline in outlines.items()),))


def draw(tile: Tile, options: WedgesOptions, brief: Brief) -> Picture:
    paper, *inks = dict.fromkeys(brief.palette.colours)
    preferred = inks if len(inks) >= len(brief.labels) else [paper, *inks]
    return draw_wedges(tile, label_colours(preferred, brief.labels), paper, options.gap)


STYLE = Style("Four triangles, coloured by edge", WedgesOptions, draw, ANY_EDGES, "bauhaus", tiles_per_page=300)
