"""Celtic knotwork: each path is a band of cords that go over and under by turns.

`cords.py` says what a knot is made of. Its loops come from `plait.py`, or from `rings.py` on a lattice of rings, or
from `decks.py` in a bridge. This file paints them. Lowest is the *enamel*, which colours the eyes. Then the cords get
their *coats* (`coats.py`): a wide one of ink and a narrower one of colour, which leaves an outline. A coat stops short
of a cord that it passes under, so no stretch needs to be drawn later than another.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from tileart.drawing.areas import Area, as_path, fill_area, painted_area
from tileart.drawing.colours import Colour, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.lattices import plane_of
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape
from tileart.model.situation import Situation
from tileart.model.tiles import Tile
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles.base import (
    PATHS,
    Abilities,
    Corridor,
    DrawContext,
    Edge,
    Inking,
    Style,
    StyleDefaults,
    StyleOptions,
    Variety,
)
from tileart.styles.bridges import LOWER, UPPER, Bridge
from tileart.styles.cell_outlines import part_of_side
from tileart.styles.courses import Layers, each_with_next, open_sides
from tileart.styles.curves import trace
from tileart.styles.knot.coats import CordBand, paint_coat
from tileart.styles.knot.cords import Loop, Stretch, eyes_between, knot_scale
from tileart.styles.knot.decks import deck_loop
from tileart.styles.knot.panels import door_crossings, hub_radius, panels_of
from tileart.styles.knot.plait import count_breakable_links, has_cusps, plain_hoop, plait_loops
from tileart.styles.knot.rings import ring_door_crossings, ring_loops
from tileart.styles.palettes import Palette

_VARIANTS = 6
_UNBROKEN_VARIANTS = 2
"""The first so many have no break in a plait."""
_PLAIN_RING_VARIANTS = 2
"""Among rings, the last so many leave a straight path plain."""
_GAP = 0.03
"""Between cords of plain ink, and beside a bridge, in a knot of scale 1."""
_PAPER_CORE, _COLOURED_CORE, _VEIN = 0.68, 0.74, 0.14
"""The widths of the inner coats, as shares of the cord's."""
_BOSS_MARGIN, _SMALLEST_BOSS = 0.27, 0.15
"""From the edge of a hub to the hoop that adorns it, and that hoop's least radius."""
_TOLERANCE = 2e-4


class KnotOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.08, le=0.19)] = Field(
        0.17, description="A strand's width as a share of a square tile, from 0.08 to 0.19. Other cells scale it."
    )
    finish: Literal["painted", "outlined", "solid"] | None = Field(
        None, description="Outlined strands with colour between them, the strands alone, or strands of plain ink."
    )
    corners: Literal["round", "pointed"] = Field("round", description="How a strand turns in a corner of the plait.")
    vein: bool = Field(False, description="Draw a fine line down the middle of each strand.")


class _Cords(NamedTuple):
    """The cords in one cell."""

    loops: list[Loop]
    hoop: Path = ()
    """A closed cord that crosses nothing."""


# Colours


def _has_pigments(palette: Palette) -> bool:
    """Whether the palette has colours enough for the cords and their enamel."""
    return len(palette.colours) > 3 and palette.second != palette.paper


def _tint(context: DrawContext, colour: Colour) -> DrawContext:
    """The context for a colouring, which goes on the cords. The eyes darken to set it off."""
    palette = context.palette
    if not _has_pigments(palette):
        return replace(context, palette=Palette((palette.paper, colour)))
    cord = mix(colour, palette.paper, 0.2)  # so that even the ink's own colour shows its outline
    return replace(context, palette=Palette((palette.paper, palette.ink, palette.ink, cord, palette.ink)), floor=colour)


def _finish(options: KnotOptions, context: DrawContext) -> str:
    """The finish that the config names, or else the one that suits the page and the palette."""
    if options.finish:
        return options.finish
    if context.medium.is_for_pencil:
        return "outlined"
    if context.medium.is_small:
        return "solid"  # outlines and enamel would run together into mud
    return "painted" if _has_pigments(context.palette) else "outlined"


def _cord_width(options: KnotOptions, context: DrawContext) -> float:
    return options.width * knot_scale(context.shape)


def _coats(options: KnotOptions, context: DrawContext) -> list[CordBand]:
    """A cord's coats, from the lowest up."""
    palette = context.palette
    width = _cord_width(options, context)
    vein_colour = palette.paper
    if _finish(options, context) == "solid":
        gap = _GAP * knot_scale(context.shape)
        coats = [CordBand(context.floor or palette.ink, width - gap, (width + gap) / 2)]
    elif context.medium.is_for_pencil or not _has_pigments(palette):
        coats = [CordBand(palette.ink, width), CordBand(palette.paper, _PAPER_CORE * width, width / 2)]
        vein_colour = palette.ink
    else:
        coats = [CordBand(palette.ink, width), CordBand(palette.second, _COLOURED_CORE * width, width / 2)]
    if options.vein:
        coats.append(CordBand(vein_colour, _VEIN * width, coats[-1].stops_short))
    return coats


# Painting


def _eye_outline(stretches: list[Stretch], shape: CellShape) -> Path:
    """The outline of the eye that these stretches run round. Where it is open to the next cell, it follows the door."""
    pieces = []
    for stretch, following in each_with_next(stretches):
        pieces.append(trace(stretch.curve))
        if stretch.end.side is not None and stretch.end != following.start:
            pieces.append(part_of_side(shape, stretch.end.side, stretch.end.line.at, following.start.line.at))
    return paths.clockwise((*paths.join(*pieces), paths.CLOSE))


def _enamel(cords: _Cords, shape: CellShape, palette: Palette) -> Layers:
    """Colour in the eyes: one between the loops, which is down the middle of the path, and another within each."""
    between = [_eye_outline(eye, shape) for eye in eyes_between(cords.loops)]
    within = [_eye_outline(loop, shape) for loop in cords.loops]
    if cords.hoop:
        # A hoop that adorns a hub takes that loop's colour, and the hub takes the other.
        if within:
            between.append(within.pop())
        within.append(cords.hoop)
    return [
        tuple(Shape(outline, Paint(palette.third)) for outline in between),
        tuple(Shape(outline, Paint(palette.accent)) for outline in within),
    ]


def _paint(cords: _Cords, options: KnotOptions, context: DrawContext) -> Layers:
    """Any enamel, and then a layer for each coat."""
    layers = _enamel(cords, context.shape, context.palette) if _finish(options, context) == "painted" else []
    stretches = [stretch for loop in cords.loops for stretch in loop]
    for coat in _coats(options, context):
        shapes = [shape for stretch in stretches for shape in paint_coat(stretch, coat)]
        if cords.hoop:
            shapes.append(Shape(cords.hoop, Paint(coat.colour, coat.width)))
        layers.append(tuple(shapes))
    return layers


# The cords of each kind of cell


def _is_of_a_ring(shape: CellShape) -> bool:
    """Whether the cell belongs to a round lattice."""
    return shape.arc_centre is not None


def _broken_link(shape: CellShape, sides: list[int], variant: int) -> int | None:
    """The link that is a break in this variant of a plait, if any is."""
    links = count_breakable_links(shape)
    if variant < _UNBROKEN_VARIANTS or not links or not sides:
        return None
    # With one crossing at each door, a plait is so open that only a fork can spare a link.
    if len(door_crossings(shape, sides[0])) == 1 and len(sides) <= 2:
        return None
    # The other variants are spread evenly over the links.
    return (variant - _UNBROKEN_VARIANTS) * links // (_VARIANTS - _UNBROKEN_VARIANTS)


def _boss(shape: CellShape) -> Path:
    """The hoop in the middle of a hub, if the cell has a hub so large that it would look bare."""
    radius = hub_radius(shape) - _BOSS_MARGIN
    if radius < _SMALLEST_BOSS:
        return ()
    hub = panels_of(shape)[-1]
    return paths.circle(hub.eye.at, radius)


def _cords_of(tile: Tile, options: KnotOptions, context: DrawContext) -> _Cords:
    """The cords in a cell that is no bridge."""
    shape, variant = context.shape, context.cell.variant
    sides = open_sides(tile, shape)
    width = _cord_width(options, context)
    is_pointed = options.corners == "pointed"
    if _is_of_a_ring(shape):
        is_plain = variant >= _VARIANTS - _PLAIN_RING_VARIANTS
        return _Cords(ring_loops(shape, sides, is_plain, width, is_pointed))
    loops = plait_loops(shape, sides, _broken_link(shape, sides, variant), width, is_pointed)
    return _Cords(loops, _boss(shape) if loops else plain_hoop(shape))


def _deck(sides: tuple[int, int], options: KnotOptions, context: DrawContext, is_lower: bool) -> Loop:
    """The loop of the deck between two sides of a bridge."""
    shape = context.shape
    crossings_at = ring_door_crossings if _is_of_a_ring(shape) else door_crossings
    doors = {side: crossings_at(shape, side) for side in sides}
    return deck_loop(shape, doors, _cord_width(options, context), is_lower)


def _cut_away(shapes: tuple[Shape, ...], hidden: Area) -> tuple[Shape, ...]:
    """What is left of some shapes outside an area, as fills."""
    remains = []
    for shape in shapes:
        if outline := as_path(painted_area(shape, _TOLERANCE).difference(hidden)):
            remains.append(Shape(outline, Paint(shape.paint.colour)))
    return tuple(remains)


def _paint_bridge(bridge: Bridge, options: KnotOptions, context: DrawContext) -> Layers:
    """The layers of a bridge. The upper deck has a clear margin, so that the lower is seen to pass under it."""
    upper_deck = _deck(bridge.upper, options, context, is_lower=False)
    lower_deck = _deck(bridge.lower, options, context, is_lower=True)
    upper_layers = _paint(_Cords([upper_deck]), options, context.for_strand(UPPER))
    lower_layers = _paint(_Cords([lower_deck]), options, context.for_strand(LOWER))

    margin = _cord_width(options, context) / 2 + _GAP * knot_scale(context.shape)
    hidden = fill_area(_eye_outline(upper_deck, context.shape), _TOLERANCE).buffer(margin)
    return [upper + _cut_away(lower, hidden) for upper, lower in zip(upper_layers, lower_layers, strict=True)]


def draw(tile: Tile, options: KnotOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    if bridge := context.cell.bridge:
        layers = _paint_bridge(bridge, options, context)
    else:
        layers = _paint(_cords_of(tile, options, context), options, context)
    return Picture(context.palette.paper, tuple(layers))


def _corridor(options: KnotOptions, context: DrawContext) -> Corridor:
    """The way through the knot. Its floor is the colour that a route has most need to stand out from."""
    is_painted = _finish(options, context) == "painted"
    floor = context.palette.accent if is_painted else context.palette.paper
    return Corridor(width=0.3, bend=0.3, floor=floor, is_patterned=is_painted)


def _has_corners(lattice: str) -> bool:
    """Whether a cord on this lattice ever turns in a corner."""
    return any(_is_of_a_ring(shape) or has_cusps(shape) for shape in plane_of(lattice).shapes)


def _has_variants(lattice: str) -> bool:
    """Whether any cell of this lattice can be drawn in more than one way."""
    return any(_is_of_a_ring(shape) or count_breakable_links(shape) for shape in plane_of(lattice).shapes)


_CONDITIONS: Sequence[Condition[[KnotOptions, Situation]]] = (
    unused(
        "style.corners",
        when=lambda knot, situation: not _has_corners(situation.lattice),
        because="the plait on this lattice has no corners to turn",
    ),
    unused(
        "style.variants",
        when=lambda knot, situation: not _has_variants(situation.lattice),
        because="the plait on this lattice has no place for a break",
    ),
)
STYLE = Style(
    "Celtic knotwork, woven over and under",
    KnotOptions,
    draw,
    PATHS,
    StyleDefaults("vellum", tiles_per_page=100),
    abilities=Abilities(bridges=True),
    variety=Variety(variants=_VARIANTS, is_handed=True),
    inking=Inking(tint=_tint),
    corridor=_corridor,
    own_conditions=_CONDITIONS,
    edge=Edge("bent", fills_cells=True),
)
