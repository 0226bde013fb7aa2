"""Smooth rounded paths."""

from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field

from tileart.colours import Colour
from tileart.drawing import paths
from tileart.drawing.model import Paint, Picture, Shape
from tileart.drawing.paths import Path
from tileart.grid import SIDES, opposite
from tileart.options import Share
from tileart.styles.base import PATHS, Brief, Corridor, Style, StyleOptions
from tileart.tiles import Tile
from tileart.tiling import CROSSING

CENTRE = (0.5, 0.5)
MIDPOINTS = ((0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5))
BEND = 0.45
"""A little under half the tile, so that every pipe meets the edge on a straight. Some viewers cut the end of a curve
askew, which would leave a crack between tiles."""


class PipesOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.02, le=0.8)] | None = Field(
        None, description="The pipe's width as a share of the tile, from 0.02 to 0.8."
    )
    finish: Literal["solid", "inlaid", "hollow"] | None = Field(
        None, description="One colour, a second colour within an outline, or the outline alone."
    )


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
    """Every way through the tile: straight across, and round each corner."""
    ends = [side for side in SIDES if sides >> side & 1]
    if len(ends) == 1:
        return paths.polyline(MIDPOINTS[ends[0]], CENTRE)
    if len(ends) == 3:
        # Each stretch is drawn once: forks are most of a large poster's file.
        trunk = next(side for side in ends if opposite(side) not in ends)
        fork = bend_from(0) + paths.arc((0.5 + BEND, 0.5 + BEND), BEND, 270, 180) + paths.polyline(*MIDPOINTS[2::-2])
        return paths.turned((("M", fork[1][1]), *fork[2:]), trunk - 1)
    line: Path = ()
    for first, second in combinations(ends, 2):
        if second == opposite(first):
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
            layer.append(Shape(paths.circle(CENTRE, (paint.width + max(swell, 0)) / 2), Paint(paint.colour)))
        layers.append(tuple(layer))
    return Picture(ground, tuple(layers))


def _pipe(options: PipesOptions, brief: Brief) -> Pipe:
    palette = brief.palette
    finish = options.finish or ("hollow" if brief.pencil else "inlaid" if len(palette.colours) > 3 else "solid")
    width = options.width or {"solid": 0.42, "inlaid": 0.54, "hollow": 0.78}[finish]
    casing = Paint(palette.ink, width)
    if finish == "solid":
        return Pipe(casing, None, bulb=1.35, clearance=0.09)
    wall = min(brief.line or width / (9 if finish == "hollow" else 5.5), width / 3)
    if finish == "hollow":
        return Pipe(casing, Paint(palette.paper, width - 2 * wall), hollow=True)
    return Pipe(casing, Paint(palette.second, width - 2 * wall), bulb=1.25)


def draw(tile: Tile, options: PipesOptions, brief: Brief) -> Picture:
    return draw_pipe(tile.path_sides(), _pipe(options, brief), brief.palette.paper, brief.bridges)


STYLE = Style(
    "Smooth rounded paths",
    PipesOptions,
    draw,
    PATHS,
    palette="ink",
    tiles_per_page=800,
    corridor=lambda options, brief: _pipe(options, brief).corridor,
    bridges=True,
)
