"""Celtic knotwork and kolams: cords that run round each cell, and cross wherever a side is open.

`cords.py` says what a knot is made of. `loops.py` gives the curves in a cell, with `hollows.py` if its sides are bent,
or `decks.py` those in a bridge, and `painting.py` paints them. Most knots are drawn tile by tile. One whose cells
differ, or that has a smooth outline, is drawn whole, by way of `fairing.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry.arrays import Cell, Ints
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import HEXAGON
from tileart.model.situation import Situation
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, unused
from tileart.styles.base import (
    BY_CORD,
    COLOURINGS,
    PATHS,
    Abilities,
    Corridor,
    DrawContext,
    Edge,
    Inking,
    Style,
    StyleDefaults,
    TitleType,
    Variety,
    WholeDrawing,
)
from tileart.styles.bridges import LOWER, UPPER, Bridge
from tileart.styles.courses import Layers
from tileart.styles.knot import painting
from tileart.styles.knot.cords import Form, Loop, knot_scale
from tileart.styles.knot.decks import deck_loop
from tileart.styles.knot.loops import loop_in, middle_of_eye, sides_to_close
from tileart.styles.knot.options import KnotOptions, form_of
from tileart.styles.knot.usual_layouts import knot_layouts
from tileart.styles.knot.whole import whole_knot

_TOLERANCE = 2e-4


def _paint_loop(loop: Loop, form: Form, options: KnotOptions, context: DrawContext) -> Layers:
    stretches = {stretch: painting.context_from(side, options, context) for side, stretch in loop.items()}
    return painting.paint_eye(stretches, form, options)


def _paint_bridge(bridge: Bridge, form: Form, options: KnotOptions, context: DrawContext) -> Layers:
    """The layers of a bridge. The upper deck has a clear margin, so that the lower is seen to pass under it."""
    from tileart.drawing.areas import as_path, fill_area, painted_area

    upper_deck = deck_loop(context.shape, bridge.upper, form)
    lower_deck = deck_loop(context.shape, bridge.lower, form)
    is_by_cord = options.colouring == BY_CORD  # its strands are then its stretches, and not its decks
    upper_layers = _paint_loop(upper_deck, form, options, context if is_by_cord else context.for_strand(UPPER))
    lower_layers = _paint_loop(lower_deck, form, options, context if is_by_cord else context.for_strand(LOWER))

    margin = form.width / 2 + painting.GAP * form.scale
    hidden = fill_area(painting.eye_outline(upper_deck.values()), _TOLERANCE).buffer(margin)

    def cut_away(shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
        outlines = (as_path(painted_area(shape, _TOLERANCE).difference(hidden)) for shape in shapes)
        remains = zip(outlines, shapes, strict=True)
        return tuple(Shape(outline, Paint(shape.paint.colour)) for outline, shape in remains if outline)

    return [upper + cut_away(lower) for upper, lower in zip(upper_layers, lower_layers, strict=True)]


def _surroundings(tiling: Tiling, options: KnotOptions) -> Ints | None:
    """For each cell, its uncrossed sides and above them its sides to close, as bits, plus 1.

    No cell has 0, since its picture would then be drawn once and turned, and its strands would change places.
    """
    to_close = sides_to_close(tiling, options)
    if tiling.uncrossed is None and to_close is None and options.colouring != BY_CORD:
        return None
    numbers = np.ones(tiling.tiles.shape, dtype=np.int32)
    if tiling.uncrossed is not None:
        numbers += tiling.uncrossed
    if to_close is not None:
        numbers += to_close << tiling.geometry.sides
    return numbers


def draw(tile: Tile, options: KnotOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    shape, palette = context.shape, context.palette
    form = form_of(options, knot_scale(shape))
    if bridge := context.cell.bridge:
        return Picture(palette.paper, tuple(_paint_bridge(bridge, form, options, context)))
    to_close, uncrossed = divmod(max(context.cell.surroundings - 1, 0), 1 << shape.sides)
    layers = _paint_loop(loop_in(shape, tile.path_sides() & ~to_close, uncrossed, form), form, options, context)
    return Picture(palette.paper, tuple(layers), painting.paint_dot(middle_of_eye(shape), form, options, palette))


def _draw_whole(tiling: Tiling, options: KnotOptions, context_at: Callable[[Cell], DrawContext]) -> list[Layers] | None:
    """The layers of each eye of a knot that is faired, or None if it is to be drawn tile by tile."""
    knot = whole_knot(tiling, options)
    if not knot:
        return None
    from tileart.styles.knot.fairing import middle_of

    form = form_of(options, knot.scale)
    eyes = []
    for eye in knot.eyes:
        stretches = {stretch: painting.context_from(side, options, context_at(cell)) for cell, side, stretch in eye}
        layers = painting.paint_eye(stretches, form, options)
        if options.finish == "kolam":
            middle = middle_of(eye, 2 * form.width)
            palette = context_at(eye[0].cell).palette
            layers.append(() if middle is None else painting.paint_dot(middle, form, options, palette))
        eyes.append(layers)
    return eyes


def _tint(context: DrawContext, colour: Colour) -> DrawContext:
    """The context for a colouring, which goes on the cords and leaves their outlines alone."""
    return replace(context, floor=colour)


def _corridor(options: KnotOptions, context: DrawContext) -> Corridor:
    """The way through the knot. Its floor is the colour that a route has most need to stand out from."""
    is_painted = painting.finish_of(options, context) == "painted"
    floor = painting.enamel_colour(context) if is_painted else context.palette.paper
    return Corridor(width=0.3, bend=0.3, floor=floor, is_patterned=not context.medium.is_for_pencil)


def _lacks_corners(situation: Situation) -> bool:
    kind = LATTICES[situation.lattice]
    is_rounded = kind.tile_shape == HEXAGON or kind.is_radial or kind.is_aperiodic
    return is_rounded and not situation.has_mask


_CONDITIONS: Sequence[Condition[[KnotOptions, Situation]]] = (
    unused(
        "style.corners",
        when=lambda knot, situation: _lacks_corners(situation),
        because="a knot on this lattice has no corner sharp enough for a point, unless a mask gives it one",
    ),
    unused("style.vein", when=lambda knot, situation: knot.finish == "kolam", because="a kolam's line is too thin"),
)
STYLE = Style(
    "Celtic knotwork, woven over and under, or a kolam",
    KnotOptions,
    draw,
    PATHS,
    StyleDefaults("emerald", tiles_per_page=100, layouts=knot_layouts, title=TitleType("bold", is_display=True)),
    abilities=Abilities(bridges=True),
    variety=Variety(surroundings=_surroundings),
    inking=Inking((*COLOURINGS, BY_CORD), _tint, keeps_to_palette=lambda options: options.colouring != BY_CORD),
    whole=WholeDrawing(cells=_draw_whole),
    corridor=_corridor,
    own_conditions=_CONDITIONS,
    edge=Edge("bent", needs_bending=lambda tiling, options: False),
)
