"""Smooth rounded paths: a stroke along each of a cell's courses."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import cells_of
from tileart.geometry.loops import path_of_loop
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.geometry.strands import sample_evenly
from tileart.model.situation import Situation
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles.base import (
    PATHS,
    Abilities,
    Corridor,
    DrawContext,
    Edge,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    WholeDrawing,
)
from tileart.styles.bridges import distances_to
from tileart.styles.courses import (
    BEND,
    Layers,
    course,
    draw_separate_paths,
    open_sides,
    rims,
    room_in,
    separate_paths,
    spoke,
    web,
)
from tileart.styles.palettes import Palette

# Lengths are shares of a square tile. On other lattices they shrink with `room_in`.
_USUAL_WIDTHS = {"solid": 0.5, "inlaid": 0.54, "hollow": 0.78}
_LINE_WIDTH = 0.62
_WIDTH_WITH_KNOBS = 0.42
_WIDEST = 0.86
"""The greatest width of a knob."""
_WIDEST_SWELLING = 0.8
"""A wider line would leave a nick on the inside of a bend."""
_WIDEST_IN_A_WEAVE = 0.76
"""A swelling line leaves room for the gap beside a bridge, and for a stub of the path beneath."""
_THIN = 0.225
"""A stroke that is thinner than this leaves holes in a fork. It is drawn as tracks are, with every way through."""
_CLEARANCE = 0.09
"""The gap on each side of a bridge."""

_LINKED = 0.6
"""Pipes that share a tile without meeting are thinner by this much."""
_SHARE_OF_ROOM_FOR_LINKS = 0.8
"""Links that swell take at most this share of the distance between them."""
LINK_CLEARANCE = 0.035
"""The gap on each side of a link that passes over another."""
_TINTED_MARGIN = 0.12
_HUB_BULB = 0.7
"""The share of a round maze's centre that a dead end there fills."""


class PipesOptions(StyleOptions):
    """The settings for pipes."""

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
    """How many times as wide it is at a dead end."""
    clearance: float = 0.0
    """The gap on each side of it where it passes over another."""
    is_hollow: bool = False

    @property
    def corridor(self) -> Corridor:
        """The way along it."""
        innermost = self.core or self.casing
        outline = Paint(self.casing.colour, (self.casing.width - innermost.width) / 2, "round")
        return Corridor(innermost.width, BEND, innermost.colour, casing=outline if self.is_hollow else None)


def _pipe_for(options: PipesOptions, context: DrawContext, has_links: bool = False) -> Pipe:
    palette = context.palette
    room = room_in(context.shape)
    finish = options.finish or ("hollow" if context.medium.is_for_pencil else "solid")
    usual_width = _WIDTH_WITH_KNOBS if options.knobs and finish == "solid" else _USUAL_WIDTHS[finish]
    width = (options.width or usual_width) * room
    # An outline shows which pipe is on top, so only a solid one needs a gap beside a bridge.
    clearance = _CLEARANCE * room if finish == "solid" else 0
    if has_links:
        width *= _LINKED
        clearance = LINK_CLEARANCE
    casing = Paint(palette.ink, width)
    if finish == "solid":
        return Pipe(casing, None, 1.35 if options.knobs else 1, clearance)
    is_hollow = finish == "hollow"
    usual_outline = width / (9 if is_hollow else 5.5)
    outline = min(context.medium.wall_width or usual_outline, width / 3)
    core = Paint(palette.paper if is_hollow else palette.second, width - 2 * outline)
    return Pipe(casing, core, 1.25 if options.knobs else 1, clearance, is_hollow)


def draw_pipes(tile: Tile, context: DrawContext, pipe_in: Callable[[DrawContext], Pipe]) -> Picture:
    """A tile's paths as pipes. `pipe_in` gives the pipe in the colours of a context."""
    shape = context.shape
    pipe = pipe_in(context)
    ground = _ground(pipe, context)
    if not tile.links and not context.cell.bridge:
        return Picture(ground, tuple(_draw_pipe(shape, open_sides(tile, shape), pipe)))

    def draw_strand(first: int, last: int, strand: DrawContext) -> Layers:
        return _draw_pipe(shape, [first, last], pipe_in(strand))

    picture = draw_separate_paths(tile, context, pipe.casing.width / 2 + pipe.clearance, draw_strand)
    return replace(picture, ground=ground)


def _ground(pipe: Pipe, context: DrawContext) -> Colour:
    """What lies between the pipes. For a pencil it is a tint, or a gap between hollow ones would look like a way."""
    return context.tint if pipe.is_hollow and context.medium.is_for_pencil else context.palette.paper


def tinted_margin(tiling: Tiling, pipe: Pipe, context: DrawContext) -> list[Shape]:
    """A band of any tint that lies between the pipes, along the tiling's closed outer sides."""
    ground = _ground(pipe, context)
    if ground == context.palette.paper:
        return []
    lattice = tiling.geometry
    closed_sides = lattice.outer_sides(tiling.inside) & ~tiling.path_sides
    lines: Path = ()
    for cell in cells_of(closed_sides > 0):
        shape = lattice.shape_at(cell)
        walls = (shape.side_path(side) for side in shape.real_sides if closed_sides[cell] >> side & 1)
        lines += lattice.path_at(cell, sum(walls, ()))
    return [Shape(lines, Paint(ground, 2 * _TINTED_MARGIN * room_in(context.shape), "round"))]


def _draw_pipe(shape: CellShape, sides: Sequence[int], pipe: Pipe) -> Layers:
    """One pipe that joins all these sides: a layer for its casing, and one for its core."""
    if not sides:
        return []
    paints = [pipe.casing, pipe.core] if pipe.core else [pipe.casing]
    if len(sides) == 1:
        return [_dead_end(shape, sides[0], paint, pipe) for paint in paints]
    if len(sides) == 2:
        return [(Shape(course(shape, *sides), paint),) for paint in paints]
    return [_fork(shape, sides, paint) for paint in paints]


def _dead_end(shape: CellShape, side: int, paint: Paint, pipe: Pipe) -> tuple[Shape, ...]:
    """A spoke with a round bulb on its end."""
    if shape.arc_centre == CENTRE:
        bulb_width = _HUB_BULB * shape.width
    else:
        bulb_width = min(pipe.casing.width * pipe.bulb, _WIDEST * shape.width)
    swelling = max(bulb_width - pipe.casing.width, 0)
    bulb = paths.circle(xy(CENTRE), (paint.width + swelling) / 2)
    return Shape(spoke(shape, side), paint), Shape(bulb, Paint(paint.colour))


def _fork(shape: CellShape, sides: Sequence[int], paint: Paint) -> tuple[Shape, ...]:
    """A stroke along each rim, and a fill for any of the web that they leave bare."""
    if paint.width < _THIN * room_in(shape):
        tracks = (course(shape, *pair, in_fork=True) for pair in combinations(sides, 2))
        return (Shape(sum(tracks, ()), paint),)
    rim_lines = rims(shape, sides)
    strokes = Shape(_with_each_straight_once(rim_lines), paint)
    if shape.is_regular and max(map(_distance_from_centre, rim_lines)) < paint.width / 2:
        return (strokes,)
    return strokes, Shape(web(shape, sides), Paint(paint.colour))


@lru_cache(maxsize=1024)
def _distance_from_centre(line: Path) -> float:
    return float(distances_to(np.array(CENTRE), line))


def _with_each_straight_once(rim_lines: Sequence[Path]) -> Path:
    """A fork's rims as one path. Two run along the straight at each door, and only the longer is kept.

    Forks are most of a large poster's file.
    """

    def straight_length(line: Path, first_segment: int) -> float:
        _, start = line[first_segment]
        _, end = line[first_segment + 1]
        return math.dist(start[-1], end[-1])

    lines = list(rim_lines)
    for number, leaving in enumerate(rim_lines):
        arriving = rim_lines[number - 1]
        if straight_length(leaving, 0) > straight_length(arriving, -2) + 1e-9:
            lines[number - 1] = lines[number - 1][:-1]
        else:
            _, (_, end_of_straight), *rest = lines[number]
            lines[number] = (("M", end_of_straight), *rest)
    return sum(lines, ())


def draw_skeleton(tile: Tile, context: DrawContext, width: float) -> Picture:
    """The middle of each path, for a line that swells up to `width`. See `swelling/skeleton.py`."""
    shape = context.shape
    room = room_in(shape)
    if context.cell.is_in_weave:
        width = min(width, _WIDEST_IN_A_WEAVE * room)
    if tile.links:
        width = min(width, _SHARE_OF_ROOM_FOR_LINKS * closest_links(shape))
    sides = open_sides(tile, shape)

    def stroke(line: Path, strand: DrawContext) -> Shape:
        return Shape(line, Paint(strand.palette.ink, width, "round"))

    # The lines have no overshoot, so that each ends where the next tile's begins.
    paper = context.palette.paper
    if strands := separate_paths(tile, context):
        return Picture(paper, tuple((stroke(course(shape, *pair, run_on=False), strand),) for pair, strand in strands))
    is_fork = len(sides) > 2
    # Every way through a fork is drawn. Its rims alone would look like a loop.
    lines = [course(shape, *pair, run_on=False, in_fork=is_fork) for pair in combinations(sides, 2)]
    if len(sides) == 1:
        lines = [spoke(shape, sides[0], run_on=False)]
    webs = (Shape(web(shape, sides), Paint(context.palette.ink)),) if is_fork else ()
    return Picture(paper, (tuple(stroke(line, context) for line in lines if line),), webs)


@lru_cache(maxsize=64)
def closest_links(shape: CellShape) -> float:
    """How near two links of a tile can come without crossing."""
    closest = shape.width
    for first, second, third, fourth in combinations(shape.real_sides, 4):
        for near, far in ((first, second), (third, fourth)), ((second, third), (first, fourth)):
            points, _ = sample_evenly(course(shape, *near, run_on=False), per_tile=16)
            closest = min(closest, float(distances_to(points, course(shape, *far, run_on=False), 1e-2).min()))
    return closest


def draw(tile: Tile, options: PipesOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    if context.medium.is_skeleton:
        width = (options.width or _WIDEST_SWELLING) * room_in(context.shape)
        return draw_skeleton(tile, context, width * _LINKED if tile.links else width)
    return draw_pipes(tile, context, lambda strand: _pipe_for(options, strand, bool(tile.links)))


def draw_line(
    tiling: Tiling, plain_grids: Callable[[], list[TileGrid]], options: PipesOptions, palette: Palette
) -> list[Shape] | None:
    """The tiling's smooth line as one pipe, if it has one."""
    if tiling.line is None:
        return None
    pipe = _pipe_for(options.model_copy(update={"width": options.width or _LINE_WIDTH}), DrawContext(palette, ()))
    path = path_of_loop(tiling.line)
    # However wide it is printed, a pen draws it as the one line that it is.
    paints = [pipe.casing, pipe.core] if pipe.core else [replace(pipe.casing, is_line=True)]
    return [Shape(path, paint) for paint in paints]


def _border(tiling: Tiling, grid: TileGrid, options: PipesOptions, context: DrawContext) -> list[Shape]:
    return tinted_margin(tiling, _pipe_for(options, context), context)


def _has_dead_ends(tileset: TileSet) -> bool:
    return any(tile.path_sides().bit_count() == 1 for tile in tileset.tiles)


def _draws_a_line(pipes: PipesOptions, situation: Situation) -> bool:
    return situation.draws_one_line and not (pipes.swells or situation.is_real)


_CONDITIONS: Sequence[Condition[[PipesOptions, Situation]]] = (
    unused(
        "style.finish",
        "style.knobs",
        when=lambda pipes, situation: pipes.swells and not situation.is_real,
        because="a pipe that swells is one solid line",
    ),
    unused(
        "style.colouring",
        when=_draws_a_line,
        because="the picture is one line, which only a gradient or `vary.colour` can colour",
        only=lambda colouring: colouring != "gradient",
    ),
    unused("style.knobs", "style.edge", when=_draws_a_line, because="the picture is one closed line"),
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
    StyleDefaults("ink", tiles_per_page=800, title=TitleType("bold")),
    Abilities(bridges=True, links=True, swelling=True, free_line=True),
    corridor=lambda options, context: _pipe_for(options, context).corridor,
    whole=WholeDrawing(border=_border, tiling=draw_line),
    own_conditions=_CONDITIONS,
    edge=Edge("bent", has_plain_courses=True),
)
