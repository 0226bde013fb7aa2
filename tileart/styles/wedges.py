"""The classic Wang tile: a triangle from each edge to the centre, coloured by the edge's label."""

import cmath
import colorsys
import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, islice
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.drawing.colours import WHITE, Colour, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.shapes import CENTRE, turn, xy
from tileart.model.situation import Situation
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles.base import (
    ANY_EDGES,
    REGULAR_CELLS,
    Abilities,
    DrawContext,
    Style,
    StyleDefaults,
    StyleOptions,
    Variety,
)

_GAP = 0.035
_INVERTED = 2
_SHADOW = "#1a1428"
_LIGHT = turn(-110)
"""Where the light comes from: above, and a little to the left."""


class WedgesOptions(StyleOptions):
    gap: Annotated[Share, Field(le=0.2)] | None = Field(
        None, description="The line of background between the triangles, as a share of the tile, up to 0.2."
    )
    facets: bool = Field(
        True,
        description="Light each edge's diamond as a low pyramid. A symmetric layout is flat unless you ask, and real "
        "tiles always are.",
    )


def label_colours(preferred: Sequence[Colour], labels: Sequence[str]) -> dict[str, Colour]:
    """A different colour for each label. When the palette runs out, hues a golden angle apart take over."""
    hues = (colorsys.hls_to_rgb(0.55 + n * 0.381966, (0.45, 0.68, 0.3)[n % 3], 0.55) for n in count())
    spare = ("#" + bytes(round(255 * channel) for channel in hue).hex() for hue in hues)
    return dict(zip(labels, dict.fromkeys((*preferred, *islice(spare, len(labels)))), strict=False))


def draw_wedges(tile: Tile, colours: dict[str, Colour], ground: Colour, gap: float) -> Picture:
    shape, outlines = tile.shape, dict[Colour, paths.Path]()
    # Each wedge stands half the gap clear of the lines from the centre to the corners.
    half = math.pi / shape.sides
    inset, sunk = gap / 2 / math.cos(half) / abs(shape.corners[1] - shape.corners[0]), gap / 2 / math.sin(half)
    for side, edge in enumerate(tile.edges):
        (start, end), stops = (
            shape.ends(side),
            [inset, *(place / len(edge) for place in range(1, len(edge))), 1 - inset],
        )
        for label, left, right in zip(edge, stops, stops[1:], strict=False):
            if colours[label] != ground:
                corners = (
                    start + (end - start) * left,
                    start + (end - start) * right,
                    CENTRE + shape.outward(side) * sunk,
                )
                wedge = paths.polygon(*map(xy, corners))
                outlines[colours[label]] = outlines.get(colours[label], ()) + wedge
    return Picture(ground, (tuple(Shape(outline, Paint(colour)) for colour, outline in outlines.items()),))


def draw(tile: Tile, options: WedgesOptions, context: DrawContext) -> Picture:
    paper, *inks = dict.fromkeys(context.palette.colours)
    preferred = inks if len(inks) >= len(context.labels) else [paper, *inks]
    colours, is_lit = (
        label_colours(preferred, context.labels),
        options.facets and context.cell.surroundings and len(tile.edges[0]) == 1,
    )
    if is_lit:
        return _faceted(tile, colours, inks, options.gap or 0, context)
    return draw_wedges(tile, colours, paper, _GAP if options.gap is None else options.gap)


def _faceted(
    tile: Tile, colours: dict[str, Colour], inks: Sequence[Colour], gap: float, context: DrawContext
) -> Picture:
    """Two wedges make a diamond about their edge. Each of its four faces is lit by the way that it slopes."""
    shape, outlines = context.shape, defaultdict[Colour, paths.Path](tuple)
    spin = turn(-60) if context.cell.surroundings == _INVERTED else 1
    for side, (label, *_) in enumerate(tile.edges):
        middle, colour, out = shape.middle(side), colours[label], shape.outward(side)
        if len(context.labels) == 2 and inks:
            # With two labels, one is bare paper and the other has a colour for each way that an edge can run.
            way = round(cmath.phase(out * spin) / math.pi * (2 if shape.sides == 4 else 6)) % 6
            ways = way % 2 if shape.sides == 4 else way // 2
            colour = context.palette.paper if label == context.labels[0] else inks[ways % len(inks)]
        for corner in shape.ends(side):
            slope = ((corner - middle) / abs(corner - middle) - out) * spin
            light, face = (slope / _LIGHT).real / abs(slope), (middle, corner, CENTRE)
            shade = (
                mix(colour, WHITE, round(0.3 * light, 2))
                if light > 0
                else mix(colour, _SHADOW, round(-0.22 * light, 2))
            )
            outlines[shade] += paths.clockwise(
                paths.polygon(*(xy(middle + (at - middle) * (1 - 2 * gap)) for at in face))
            )
    ground = context.palette.paper if gap else mix(colours[context.labels[0]], context.palette.paper, 0.7)
    return Picture(ground, (tuple(Shape(path, Paint(colour)) for colour, path in outlines.items()),))


def _ways_up(tiling: Tiling, options: WedgesOptions) -> Ints | None:
    """The light does not turn with a tile, so each cell is drawn as it lies. With None, the tiles are flat."""
    if tiling.symmetry and "facets" not in options.model_fields_set:
        return None  # light from one side would make it lopsided
    return np.asarray(np.where(tiling.geometry.classes.reshape(tiling.tiles.shape), _INVERTED, 1))


_CONDITIONS: Sequence[Condition[[WedgesOptions, Situation]]] = (
    unused("style.facets", when=lambda wedges, situation: situation.is_real, because="real tiles are flat"),
    unused(
        "style.facets",
        when=lambda wedges, situation: len(situation.tiles.tiles[0].edges[0]) > 1,
        because="an edge of several labels makes no diamond",
    ),
)
STYLE = Style(
    "A triangle for each edge, coloured by its label",
    WedgesOptions,
    draw,
    ANY_EDGES,
    StyleDefaults("bauhaus", tiles_per_page=300),
    abilities=Abilities(cells=REGULAR_CELLS),
    variety=Variety(surroundings=_ways_up),
    own_conditions=_CONDITIONS,
)
