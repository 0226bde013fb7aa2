"""Celtic knotwork: each path is a plait whose strands go over and under by turns."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from tileart.drawing.colours import Colour, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import as_points
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import SIDES, SQUARE, xy
from tileart.model.situation import Situation
from tileart.model.tiles import Tile
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles.base import (
    PATHS,
    REGULAR_CELLS,
    Abilities,
    Corridor,
    DrawContext,
    Inking,
    Style,
    StyleDefaults,
    StyleOptions,
    Variety,
)
from tileart.styles.knot import any_shape
from tileart.styles.knot.plait import Arc, cells
from tileart.styles.palettes import Palette

_BREAKS = (None, None, *SIDES)
"""For each variant, the side to which a break in the plait runs from the tile's centre."""
_GAP = 0.03


class KnotOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.08, le=0.19)] = Field(
        0.17, description="A strand's width as a share of the tile, from 0.08 to 0.19."
    )
    finish: Literal["painted", "outlined", "solid"] | None = Field(
        None, description="Outlined strands with colour between them, the strands alone, or strands of plain ink."
    )
    corners: Literal["round", "pointed"] = Field("round", description="How a strand turns in a corner of the plait.")
    vein: bool = Field(False, description="Draw a fine line down the middle of each strand.")


def _has_pigments(palette: Palette) -> bool:
    return len(palette.colours) > 3 and palette.second != palette.paper


def _tinted(context: DrawContext, colour: Colour) -> DrawContext:
    """A colouring goes on the strands, and the eyes of the plait darken to set it off."""
    old = context.palette
    if not _has_pigments(old):
        return replace(context, palette=Palette((old.paper, colour)))
    strand = mix(colour, old.paper, 0.2)  # so that even the ink's own colour shows its outline
    return replace(context, palette=Palette((old.paper, old.ink, old.ink, strand, old.ink)), floor=colour)


def _finish(options: KnotOptions, context: DrawContext) -> str:
    # On a small tile, outlines and enamel would run together into mud.
    if context.medium.is_small and not (options.finish or context.medium.is_for_pencil):
        return "solid"
    return options.finish or (
        "painted" if _has_pigments(context.palette) and not context.medium.is_for_pencil else "outlined"
    )


def _paints(options: KnotOptions, context: DrawContext) -> list[tuple[Paint, float]]:
    """A strand's strokes from the lowest up, each with how far short it stops of a crossing that it goes under."""
    palette, width = context.palette, options.width
    short, vein = width / 2, palette.paper
    if _finish(options, context) == "solid":
        short += _GAP / 2
        paints = [(Paint(context.floor or palette.ink, width - _GAP), short)]
    elif context.medium.is_for_pencil or not _has_pigments(palette):
        paints, vein = [(Paint(palette.ink, width), 0), (Paint(palette.paper, width * 0.68), short)], palette.ink
    else:
        paints = [(Paint(palette.ink, width), 0), (Paint(palette.second, width * 0.74), short)]
    return [*paints, (Paint(vein, width * 0.14), short)] if options.vein else paints


def _strand(arc: Arc, paint: Paint, short: float, width: float) -> list[Shape]:
    """Strands cross the tile's edge on a slant, where a stroke cannot end. So there a fill takes over."""
    straight, handover, fill = width / 2 + 0.012, width / 2 + 0.002, Paint(paint.colour)
    starts_on_edge, ends_on_edge = arc.on_edge(False), arc.on_edge(True)
    # Within the tile, the two halves of the upper strand overlap so that no seam shows.
    start, end = handover if starts_on_edge else -0.01, short or (handover if ends_on_edge else 0)
    shapes = [Shape(arc.line(max(straight, short + 0.002), start, end), paint)]
    if starts_on_edge:
        shapes.append(Shape(arc.stub(paint.width, straight, False), fill))
    if ends_on_edge and not short:
        shapes.append(Shape(arc.stub(paint.width, straight, True), fill))
    if arc.walls == 2 and not arc.is_round:
        shapes.append(Shape(arc.point(paint.width), fill))
    return shapes


def _enamel(rings: list[list[Arc]], sides: int, broken: int | None, palette: Palette) -> list[tuple[Shape, ...]]:
    """Colour in the eyes of the plait: one down the middle of the path, and another on each side."""
    middle = [paths.turned(paths.polygon((0.25, 0), (0.75, 0), (0.5, 0.25)), n) for n in SIDES if sides >> n & 1]
    if broken is None or sides >> broken & 1:
        middle.append(paths.polygon((0.5, 0.25), (0.75, 0.5), (0.5, 0.75), (0.25, 0.5)))
        if broken is not None:
            middle.append(paths.turned(paths.polygon((0.25, 0), (0.75, 0), (0.75, 0.5), (0.25, 0.5)), broken))
    eyes = [(*paths.joined(*(arc.line(0.1) for arc in ring)), paths.CLOSE) for ring in rings]
    return [
        tuple(Shape(path, Paint(colour)) for path in found)
        for found, colour in ((middle, palette.third), (eyes, palette.accent))
    ]


def _on_any_shape(sides: int, options: KnotOptions, context: DrawContext) -> Picture:
    shape, palette = context.shape, context.palette
    options = options.model_copy(update={"width": options.width * (0.6 if shape.sides == 6 else 0.52)})
    # A triangle is too small for a break, which would leave one of its corners a ring on its own.
    broken = _BREAKS[context.cell.variant] if shape.sides == 6 and sides.bit_count() > 2 else None
    rings = any_shape.rings(shape, sides, broken, options.width)
    layers: list[tuple[Shape, ...]] = []
    if _finish(options, context) == "painted":
        eyes = ((*paths.joined(*(one.line(0, 0) for one in ring)), paths.CLOSE) for ring in rings if ring)
        layers += [
            (Shape(any_shape.heart(shape, sides, broken), Paint(palette.third)),),
            tuple(Shape(eye, Paint(palette.accent)) for eye in eyes),
        ]
    for paint, short in _paints(options, context):
        # Strands run on through a crossing, so that a real tile's edge has all that crosses it.
        lines = (one.line(0.06, -short * 1.03 or 0.06) for ring in rings for one in ring)
        layers.append(tuple(Shape(line, paint) for line in lines))
    return Picture(palette.paper, tuple(layers))


def draw(tile: Tile, options: KnotOptions, context: DrawContext) -> Picture:
    sides = tile.path_sides()
    if context.shape != SQUARE:
        return _on_any_shape(sides, options, context)
    if context.cell.bridge:
        return _bridge(options, context)
    return _plait(sides, _BREAKS[context.cell.variant] if sides else None, options, context)


def _bridge(options: KnotOptions, context: DrawContext) -> Picture:
    """The upper plait draws in at its waist, and has a clear margin through which the lower one is seen to pass."""
    upper, lower = context.strands or (context, context)

    def waisted(point: Point) -> Point:
        return 0.5 + (point[0] - 0.5) * (1 - 0.3 * math.sin(math.pi * point[1]) ** 2), point[1]

    def bent(shape: Shape) -> Shape:
        parts = (
            paths.polyline(*_close_points(part)) + part[-1:] * (part[-1] == paths.CLOSE)
            for part in paths.subpaths(shape.path)
        )
        return replace(shape, path=paths.mapped(sum(parts, ()), waisted))

    over, under = _plait(5, None, options, upper).map_shapes(bent), _plait(10, None, options, lower)
    deck = bent(Shape(paths.rectangle(Box(-0.05, 0.03, 1.1, 0.94)), Paint(context.palette.paper)))
    deck = deck.map_path(lambda path: paths.mapped(path, lambda point: (min(max(point[0], 0.015), 0.985), point[1])))

    # Both plaits join their neighbours in the usual layers. The upper is then drawn again, short of the edges.
    def again(depth: int, shape: Shape) -> Shape:
        clear = 0.028 - 0.012 * depth / len(over.layers)
        stops, moved = (0, 0.1, 0.9, 1), (clear, 0.1, 0.9, 1 - clear)
        return shape.map_path(
            lambda path: paths.mapped(path, lambda at: (at[0], float(np.interp(at[1], stops, moved))))
        )

    both = (first + second for first, second in zip(under.layers, over.layers, strict=True))
    upper_again = (tuple(again(depth, shape) for shape in layer) for depth, layer in enumerate(over.layers))
    return Picture(context.palette.paper, (*both, (deck,), *upper_again))


def _close_points(part: Path) -> list[Point]:
    corners = as_points(np.array(paths.flattened(part, 5e-5)))
    steps = (
        np.linspace(a, b, 1 + math.ceil(abs(b - a) / 0.04))[1:]
        for a, b in pairwise([*corners, *corners[:1][: part[-1] == paths.CLOSE]])
    )
    return [xy(point) for point in np.concatenate([corners[:1], *steps]).tolist()]


def _plait(sides: int, broken: int | None, options: KnotOptions, context: DrawContext) -> Picture:
    rings = cells(sides, broken, options.corners == "round")
    layers = _enamel(rings, sides, broken, context.palette) if _finish(options, context) == "painted" else []
    arcs = [arc for ring in rings for arc in ring]
    for paint, short in _paints(options, context):
        layers.append(tuple(shape for arc in arcs for shape in _strand(arc, paint, short, options.width)))
    return Picture(context.palette.paper, tuple(layers))


def _floor(options: KnotOptions, context: DrawContext) -> Colour:
    """The colour that a route has most need to stand out from."""
    return context.palette.accent if _finish(options, context) == "painted" else context.palette.paper


_CONDITIONS: Sequence[Condition[[KnotOptions, Situation]]] = (
    unused(
        "style.corners",
        when=lambda knot, situation: situation.lattice != "square",
        because="only a plait on squares has corners to turn",
    ),
)
STYLE = Style(
    "Celtic knotwork, woven over and under",
    KnotOptions,
    draw,
    PATHS,
    StyleDefaults("vellum", tiles_per_page=100),
    abilities=Abilities(bridges=True, cells=REGULAR_CELLS),
    variety=Variety(variants=len(_BREAKS), is_handed=True),
    inking=Inking(tint=_tinted),
    corridor=lambda options, context: Corridor(width=0.3, bend=0.3, floor=_floor(options, context)),
    own_conditions=_CONDITIONS,
)
