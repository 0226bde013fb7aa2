"""Smooth rounded paths."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.lattices import LATTICES
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, SIDES, SQUARE, CellShape, xy
from tileart.model.situation import Situation
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import CROSSING
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles.base import PATHS, Corridor, DrawContext, Style, StyleOptions
from tileart.styles.courses import BEND, Strokes, course, neighbouring, open_sides, room_in, spoke, web, woven

MIDPOINTS = ((0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5))
_LINKED = 0.6
"""Pipes that share a tile without meeting are thinner by this much."""
_CLEARANCE = 0.09
"""The gap on each side of a bridge."""
_WIDEST_IN_A_WEAVE = 0.76
"""It leaves room for that gap, and for a stub of the path beneath."""


class PipesOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.02, le=0.8)] | None = Field(
        None, description="The pipe's width as a share of the tile, from 0.02 to 0.8."
    )
    finish: Literal["solid", "inlaid", "hollow"] | None = Field(
        None, description="One colour, a second colour within an outline, or the outline alone."
    )
    knobs: bool = Field(False, description="Swell each dead end into a knob.")


@dataclass(frozen=True)
class Pipe:
    """A casing with, unless it is solid, a narrower core on top."""

    casing: Paint
    core: Paint | None
    bulb: float = 1.0
    """How much wider it is at a dead end."""
    clearance: float = 0.0
    """The gap on each side of a bridge."""
    hollow: bool = False

    @property
    def corridor(self) -> Corridor:
        inner = self.core or self.casing
        return Corridor(inner.width, BEND, inner.colour, hollow=self.hollow)


def bend_from(side: int) -> Path:
    """From the middle of this side round to the middle of the next one clockwise."""
    curve = paths.arc((0.5 + BEND, 0.5 - BEND), BEND, 180, 90)
    return paths.turned(paths.joined((("M", MIDPOINTS[:1]),), curve, (("M", MIDPOINTS[1:2]),)), side)


def centre_line(sides: int) -> Path:
    """Every way through a square: straight across, and round each corner."""
    ends = [side for side in SIDES if sides >> side & 1]
    if len(ends) == 1:
        return paths.polyline(MIDPOINTS[ends[0]], xy(CENTRE))
    if len(ends) == 3:
        # Each stretch is drawn once: forks are most of a large poster's file.
        trunk = next(side for side in ends if side ^ 2 not in ends)
        fork = bend_from(0) + paths.arc((0.5 + BEND, 0.5 + BEND), BEND, 270, 180) + paths.polyline(*MIDPOINTS[2::-2])
        return paths.turned((("M", fork[1][1]), *fork[2:]), trunk - 1)
    line: Path = ()
    for first, second in combinations(ends, 2):
        if second == first ^ 2:
            line += paths.polyline(MIDPOINTS[first], MIDPOINTS[second])
        else:
            line += bend_from(first if second == first + 1 else second)
    return line


def draw_pipe(sides: int, pipe: Pipe, ground: Colour, bridges: bool) -> Picture:
    line = centre_line(sides)
    if bridges and sides == CROSSING:
        stub = 0.5 - pipe.casing.width / 2 - pipe.clearance
        line = centre_line(5) + paths.polyline((0, 0.5), (stub, 0.5)) + paths.polyline((1, 0.5), (1 - stub, 0.5))
    layers = []
    for paint in filter(None, (pipe.casing, pipe.core) if sides else ()):
        layer = [Shape(line, paint)]
        if sides.bit_count() == 1:
            swell = min(pipe.casing.width * (pipe.bulb - 1), 0.86 - pipe.casing.width)
            layer.append(Shape(paths.circle(xy(CENTRE), (paint.width + max(swell, 0)) / 2), Paint(paint.colour)))
        layers.append(tuple(layer))
    return Picture(ground, tuple(layers))


def _pipe(options: PipesOptions, context: DrawContext, share: float = 1) -> Pipe:
    palette = context.palette
    finish = options.finish or ("hollow" if context.pencil else "solid")
    width = (
        (options.width or {"solid": 0.42 if options.knobs else 0.5, "inlaid": 0.54, "hollow": 0.78}[finish])
        * room_in(context.shape)
        * share
    )
    casing = Paint(palette.ink, width)
    if finish == "solid":
        return Pipe(casing, None, bulb=1.35 if options.knobs else 1, clearance=_CLEARANCE)
    wall = min(context.line or width / (9 if finish == "hollow" else 5.5), width / 3)
    bulb = 1.25 if options.knobs else 1
    if finish == "hollow":
        return Pipe(casing, Paint(palette.paper, width - 2 * wall), bulb=bulb, hollow=True)
    return Pipe(casing, Paint(palette.second, width - 2 * wall), bulb=bulb)


def _on_any_shape(shape: CellShape, sides: list[int], pipe: Pipe) -> Strokes:
    layers: Strokes = []
    for paint in filter(None, (pipe.casing, pipe.core) if sides else ()):
        fill = Paint(paint.colour)
        if len(sides) == 1:
            # A round maze's centre is much larger than its other cells, and its bulb is too.
            outer = 0.7 * shape.width if shape.width > 1.5 else min(pipe.casing.width * pipe.bulb, 0.86 * shape.width)
            bulb = paths.circle(xy(CENTRE), (max(outer, pipe.casing.width) - pipe.casing.width + paint.width) / 2)
            layers.append((Shape(spoke(shape, sides[0]), paint), Shape(bulb, fill)))
        elif len(sides) == 2:
            layers.append((Shape(course(shape, *sides), paint),))
        else:
            rims = tuple(segment for pair in neighbouring(sides) for segment in course(shape, *pair))
            layers.append((Shape(rims, paint), Shape(web(shape, sides), fill)))
    return layers


def skeleton(tile: Tile, context: DrawContext, width: float) -> Picture:
    """The middle of each path, for a line that swells. One that passes under a bridge stops short of it."""
    if context.bridges:
        width = min(width, _WIDEST_IN_A_WEAVE)
    shape, sides, paint = context.shape, open_sides(tile), Paint(context.palette.ink, width, "round")
    if context.bridges and len(sides) == 4:
        stub = 0.5 - width / 2 - _CLEARANCE
        stubs = paths.polyline((0, 0.5), (stub, 0.5)) + paths.polyline((1, 0.5), (1 - stub, 0.5))
        return Picture(context.palette.paper, ((Shape(centre_line(5) + stubs, paint),),))
    if len(sides) == 1:
        # It takes a spoke's course without its overshoot, so that it meets the next tile's line.
        line = (("M", (xy(shape.middle(sides[0])),)), *spoke(shape, sides[0])[1:])
        return Picture(context.palette.paper, ((Shape(line, paint),),))
    # Every way through a fork is drawn. Its rim alone would look like a loop.
    pairs = tile.links or [*combinations(sides, 2)]
    inks = [own.palette.ink for own in context.strands] or [paint.colour] * len(pairs)
    lines = (
        Shape(course(shape, *pair, run_on=False), replace(paint, colour=ink))
        for pair, ink in zip(pairs, inks, strict=False)
    )
    return Picture(context.palette.paper, (tuple(lines),))


def _has_dead_ends(tileset: TileSet) -> bool:
    return any(tile.path_sides().bit_count() == 1 for tile in tileset.tiles)


def draw(tile: Tile, options: PipesOptions, context: DrawContext) -> Picture:
    shape, paper = context.shape, context.palette.paper
    if context.skeleton:
        return skeleton(tile, context, (options.width or 0.86) * room_in(shape) * (_LINKED if tile.links else 1))
    if tile.links:
        width = _pipe(options, context, _LINKED).casing.width
        return woven(tile, context, width, lambda a, b, own: _on_any_shape(shape, [a, b], _pipe(options, own, _LINKED)))
    if shape == SQUARE:
        return draw_pipe(tile.path_sides(), _pipe(options, context), paper, context.bridges)
    return Picture(paper, tuple(_on_any_shape(shape, open_sides(tile), _pipe(options, context))))


_CONDITIONS: Sequence[Condition[[PipesOptions, Situation]]] = (
    unused(
        "style.finish",
        "style.knobs",
        when=lambda pipes, situation: pipes.swells and not situation.is_real,
        because="a pipe that swells is one solid line",
    ),
    unused(
        "style.knobs",
        when=lambda pipes, situation: not _has_dead_ends(situation.tiles),
        because="these tiles have no dead ends",
    ),
)
STYLE = Style(
    "Smooth rounded paths",
    PipesOptions,
    draw,
    PATHS,
    palette="ink",
    tiles_per_page=800,
    corridor=lambda options, context: _pipe(options, context).corridor,
    bridges=True,
    lattices=(*LATTICES,),
    draws_links=True,
    swells=True,
    own_conditions=_CONDITIONS,
)
