"""A printed circuit board, whose paths are buses of copper traces."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tileart.drawing.colours import Colour, contrast, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.model.situation import Situation
from tileart.model.tiles import Tile
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.runtime.randomness import Rng
from tileart.styles.base import (
    PATHS,
    SQUARE_CELLS,
    Abilities,
    Corridor,
    DrawContext,
    Inking,
    Style,
    StyleDefaults,
    StyleOptions,
    Variety,
)
from tileart.styles.circuit import parts
from tileart.styles.circuit.layouts import CHOICES, LAYOUTS, PITCH, bridge
from tileart.styles.circuit.parts import Materials, Part, put
from tileart.styles.palettes import Palette

_CLEARING = 0.18
"""The width of bare board along each trace. It is over the pitch, so that a bus lies in one channel."""


class CircuitOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.02, le=0.08)] = Field(
        0.046, description="A trace's width as a share of the tile, from 0.02 to 0.08."
    )
    scatter: bool = Field(True, description="Scatter vias and small components between the paths.")


def _scattered(made: Materials, corners: tuple[int, ...], rng: Rng) -> Part:
    via = (Shape(paths.circle((0, 0), 0.052), Paint(made.board)), *parts.via(made, 0.03))
    pair = put(via, (-0.045, 0)) + put(via, (0.045, 0))
    resistor = parts.outlined_resistor(made)
    kinds = (via, via, pair, resistor, put(resistor, (0, 0), 90), *((),) * 7)
    return tuple(shape.turned(corner) for corner in corners for shape in put(rng.choice(kinds), (0.135, 0.135)))


def draw(tile: Tile, options: CircuitOptions, context: DrawContext) -> Picture:
    made = parts.materials(context.palette)
    turns = next(turns for turns in range(4) if tile.path_sides(-turns) in LAYOUTS)
    sides = tile.path_sides(-turns)
    layout = bridge(made) if context.cell.bridge else LAYOUTS[sides](made, context.cell.variant % CHOICES)
    copper = tuple(segment for trace in layout.traces for segment in paths.polyline(*trace))
    ends = {end for trace in layout.traces for end in (trace[0], trace[-1]) if 0 < min(end) <= max(end) < 1}
    clearing = [Shape(paths.circle(end, _CLEARING / 2), Paint(made.board)) for end in sorted(ends)]
    clearing.append(Shape(copper, Paint(made.board, _CLEARING)))
    layers = tuple(clearing) if made.pour != made.board else (), (Shape(copper, Paint(made.copper, options.width)),)
    rng = Rng(context.cell.variant * 16 + tile.path_sides())
    extras = _scattered(made, layout.spare, rng) if options.scatter and not context.medium.is_for_pencil else ()
    return Picture(made.pour, layers if copper else (), extras + layout.parts).turned(turns)


def _tinted(context: DrawContext, colour: Colour) -> DrawContext:
    """A colouring changes the copper and leaves the board alone."""
    paper, _, *others = context.palette.colours
    copper = colour if contrast(colour, paper) >= 3 else mix(colour, context.palette.text, 0.45)
    return replace(context, palette=Palette((paper, copper, *others)))


_CONDITIONS: Sequence[Condition[[CircuitOptions, Situation]]] = (
    unused(
        "style.scatter",
        when=lambda circuit, situation: situation.is_for_pencil,
        because="a board to draw on is left clear",
    ),
)
STYLE = Style(
    "A circuit board with traces, vias and components",
    CircuitOptions,
    draw,
    PATHS,
    StyleDefaults("circuit", tiles_per_page=200),
    abilities=Abilities(bridges=True, cells=SQUARE_CELLS),
    variety=Variety(variants=2 * CHOICES),
    inking=Inking(tint=_tinted),
    corridor=lambda options, context: Corridor(width=2 * PITCH + options.width, bend=0.3, floor=context.palette.paper),
    own_conditions=_CONDITIONS,
)
