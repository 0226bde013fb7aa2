"""The classic Wang tile: a wedge from each side to the centre, coloured by the side's label.

Where two tiles meet, their wedges make a diamond about the side that they share. A poster lights each diamond as a low
pyramid, with four *facets*. The light does not turn with a tile, so each cell is told which way it is turned.
`outlines.py` has the wedges' shapes.
"""

import cmath
import colorsys
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.drawing.colours import WHITE, Colour, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry.arrays import Ints
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape, turn
from tileart.model.situation import Situation
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.model.usual_layouts import random_fill
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles.base import (
    ANY_EDGES,
    Corridor,
    DrawContext,
    Edge,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    Variety,
)
from tileart.styles.courses import TRUE_ARC, room_in
from tileart.styles.palettes import Palette
from tileart.styles.wedges.outlines import has_a_clear_view, underlaps, wedge_parts

_GAP = 0.035
"""Between flat wedges, unless the config says otherwise."""
_LIGHT = turn(-110)
"""Where the light comes from: above, and a little to the left."""
_SHADOW = "#1a1428"
_BRIGHTEST, _DARKEST = 0.3, 0.22
"""How much white is mixed into a facet that faces the light, and how much shadow into one that faces away."""
_DEGREES_TO_AN_INK = 60
_WAYS = 180 // _DEGREES_TO_AN_INK
_STONE = 0.25
"""How much of the text's colour is mixed into the paper's, for blank diamonds that have no ink to spare."""
_HEADING_NUDGE = 4.5
"""Keeps the usual headings of sides off the steps from one ink to the next, so that both cells choose alike."""
_GOLDEN_SHARE = 0.381966
"""The golden angle, as a share of the colour wheel."""


class WedgesOptions(StyleOptions):
    gap: Annotated[Share, Field(le=0.2)] | None = Field(
        None, description="The line of background between the wedges, as a share of the tile, up to 0.2."
    )
    facets: bool = Field(
        True,
        description="Light each edge's diamond as a low pyramid. A symmetric layout is flat unless you ask, and real "
        "tiles always are.",
    )


@cache
def _spare_colour(number: int) -> Colour:
    """One of an endless row of colours whose hues are a golden angle apart."""
    lightness = (0.45, 0.68, 0.3)[number % 3]
    channels = colorsys.hls_to_rgb(0.55 + number * _GOLDEN_SHARE, lightness, 0.55)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def label_colours(preferred: Sequence[Colour], labels: Sequence[str]) -> dict[str, Colour]:
    """A different colour for each label: the preferred ones, and then spares."""
    colours = dict.fromkeys((*preferred, *map(_spare_colour, range(len(labels)))))
    return dict(zip(labels, colours, strict=False))


def _layer(parts: Iterable[tuple[Colour, Path]]) -> tuple[Shape, ...]:
    """One shape for each colour among these outlines."""
    outlines: dict[Colour, Path] = defaultdict(tuple)
    for colour, outline in parts:
        outlines[colour] += outline
    return tuple(Shape(path, Paint(colour)) for colour, path in outlines.items() if path)


def _picture(parts: list[tuple[Colour, Path]], shape: CellShape, ground: Colour, gap: float) -> Picture:
    """The picture of these parts of wedges, each with its colour."""
    if gap or has_a_clear_view(shape) or not parts:
        return Picture(ground, (_layer(parts),))
    # The ridges of a roof are too crooked for `seams.py` to hide, so the parts first overlap in a layer beneath.
    colours, outlines = zip(*parts, strict=True)
    beneath = zip(colours, underlaps(outlines), strict=True)
    return Picture(ground, (_layer(beneath), _layer(parts)))


def draw_wedges(tile: Tile, shape: CellShape, colours: dict[str, Colour], ground: Colour, gap: float) -> Picture:
    """A tile of flat wedges. A side with several labels has a part of its wedge for each."""
    labels_on_each_side = tuple(len(labels) for labels in tile.edges)
    parts = []
    for side, outlines in wedge_parts(shape, labels_on_each_side, gap).items():
        for label, outline in zip(tile.edges[side], outlines, strict=True):
            if colours[label] != ground:
                parts.append((colours[label], outline))
    return _picture(parts, shape, ground, gap)


def _way_of(shape: CellShape, side: int, rotation: complex) -> int:
    """A small number for the way that a side runs on the page. Among rings, the ways are round and across."""
    if shape.arc_centre is not None:
        radius = shape.middle(side) - shape.arc_centre
        facing = shape.outward(side) / radius
        is_a_radius = abs(facing.imag) > abs(facing.real)
        return int(is_a_radius)
    heading = math.degrees(cmath.phase(shape.outward(side) * rotation)) + _HEADING_NUDGE
    return int(heading % 180 // _DEGREES_TO_AN_INK)


def _facet_colour(colour: Colour, downhill: complex) -> Colour:
    """A facet's colour, by the way that it slopes."""
    light = (downhill / _LIGHT).real / abs(downhill)
    if light > 0:
        return mix(colour, WHITE, round(_BRIGHTEST * light, 2))
    return mix(colour, _SHADOW, round(-_DARKEST * light, 2))


def _blank_colour(inks: list[Colour], palette: Palette) -> Colour:
    """The colour of the first of two labels. It is not the paper's, or the picture would lose its edge."""
    return inks[-1] if len(inks) > _WAYS else mix(palette.paper, palette.text, _STONE)


def _draw_facets(
    tile: Tile, colours: dict[str, Colour], inks: list[Colour], gap: float, context: DrawContext
) -> Picture:
    """A tile whose wedges are each cut in two. Every half slopes down from the middle of its side."""
    shape, paper = context.shape, context.palette.paper
    rotation = turn(context.cell.surroundings - 1)  # see `_rotations`
    facets = []
    for side, halves in wedge_parts(shape, (2,) * shape.sides, gap).items():
        label = tile.edges[side][0]
        colour = colours[label]
        if len(context.labels) == 2 and inks:
            # With two labels, one is plain and the other has an ink for each way that a side can run.
            is_blank = label == context.labels[0]
            way = _way_of(shape, side, rotation)
            colour = _blank_colour(inks, context.palette) if is_blank else inks[way % len(inks)]
        inwards = -shape.outward(side) * rotation
        for half, degrees in zip(halves, (45, -45), strict=True):
            facets.append((_facet_colour(colour, inwards * turn(degrees)), half))
    # With no gap the ground shows only where many tips meet, and there a middle tone is least seen.
    ground = paper if gap else mix(colours[context.labels[0]], paper, 0.7)
    return _picture(facets, shape, ground, gap)


def draw(tile: Tile, options: WedgesOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    paper, *inks = dict.fromkeys(context.palette.colours)
    has_enough_inks = len(inks) >= len(context.labels)
    colours = label_colours(inks if has_enough_inks else [paper, *inks], context.labels)
    makes_diamonds = len(tile.edges[0]) == 1
    if context.cell.surroundings and makes_diamonds:
        return _draw_facets(tile, colours, inks, options.gap or 0, context)
    gap = _GAP if options.gap is None else options.gap
    return draw_wedges(tile, context.shape, colours, paper, gap)


def _rotations(tiling: Tiling, options: WedgesOptions) -> Ints | None:
    """For each cell, the degrees by which it is turned, plus 1 since 0 means flat. With None, all are flat."""
    # Light from one side would make a symmetric layout lopsided.
    is_flat_by_default = tiling.symmetry and "facets" not in options.model_fields_set
    if is_flat_by_default or not options.facets:
        return None
    turns = tiling.geometry.turns_of(*np.indices(tiling.tiles.shape))
    degrees = np.zeros(tiling.tiles.shape) if turns is None else np.angle(turns, deg=True).round() % 360
    return 1 + degrees.astype(np.int16)


def _corridor(options: WedgesOptions, context: DrawContext) -> Corridor:
    """Wedges have no path of their own, so a route over them is as wide as the cells allow."""
    return Corridor(width=0.4 * room_in(context.shape), bend=TRUE_ARC, floor=context.palette.paper)


_CONDITIONS: Sequence[Condition[[WedgesOptions, Situation]]] = (
    unused("style.facets", when=lambda wedges, situation: situation.is_real, because="real tiles are flat"),
    unused(
        "style.facets",
        when=lambda wedges, situation: len(situation.tiles.tiles[0].edges[0]) > 1,
        because="an edge of several labels makes no diamond",
    ),
)
STYLE = Style(
    "A wedge for each edge, coloured by its label",
    WedgesOptions,
    draw,
    ANY_EDGES,
    StyleDefaults("bauhaus", tiles_per_page=300, polygons_per_page=140, layouts=random_fill, title=TitleType("bold")),
    variety=Variety(surroundings=_rotations),
    corridor=_corridor,
    own_conditions=_CONDITIONS,
    edge=Edge("cut"),
)
