"""The classic maze: a wall on each side that no path crosses."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tileart.colours import Colour
from tileart.drawing import paths
from tileart.drawing.model import UNIT_SQUARE, Paint, Picture, Shape
from tileart.drawing.paths import Path
from tileart.grid import SIDES
from tileart.options import Share
from tileart.styles.base import PATHS, Brief, Corridor, Style, StyleOptions
from tileart.styles.colouring.ramps import blend
from tileart.styles.pipes import Pipe, draw_pipe
from tileart.tiles import Tile
from tileart.units import Box


class WallsOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.01, le=0.7)] | None = Field(
        None, description="The wall's thickness as a share of the tile, from 0.01 to 0.7."
    )


def _thickness(options: WallsOptions, brief: Brief) -> float:
    return options.width or brief.line or (0.1 if brief.bridges else 0.22)


def _channel(options: WallsOptions, brief: Brief) -> Pipe:
    """A bridge needs room for the path beneath to show, so in a weave each corridor has walls of its own."""
    wall = min(_thickness(options, brief), 0.25)
    width = min(0.7 + wall, 0.9)
    return Pipe(
        Paint(brief.palette.ink, width), Paint(brief.floor or brief.palette.paper, width - 2 * wall), hollow=True
    )


def draw(tile: Tile, options: WallsOptions, brief: Brief) -> Picture:
    sides, palette = tile.path_sides(), brief.palette
    if brief.bridges:
        return draw_pipe(sides, _channel(options, brief), palette.paper, bridges=True)
    # A tile holds its half of each wall. Between two open sides, a quarter disc rounds off the neighbours' walls.
    half = _thickness(options, brief) / 2
    wall, post = paths.rectangle(Box(0, 0, 1, half)), (*paths.arc((1, 0), half, 90, 180), ("L", ((1, 0),)), paths.CLOSE)
    outline: Path = ()
    for side in SIDES:
        if not sides >> side & 1:
            outline += paths.turned(wall, side)
        elif sides >> (side + 1) % 4 & 1:
            outline += paths.turned(post, side)
    walls = (Shape(outline, Paint(palette.ink)),)
    if brief.floor:
        return Picture(palette.paper, ((Shape(paths.rectangle(UNIT_SQUARE), Paint(brief.floor)),), walls))
    return Picture(palette.paper, (walls,))


def _with_floor(brief: Brief, colour: Colour) -> Brief:
    """A wall belongs to the paths on both sides of it, so it is the floor that takes a path's colour."""
    return replace(brief, floor=blend(colour, brief.palette.paper, 0.5))


def corridor(options: WallsOptions, brief: Brief) -> Corridor:
    if brief.bridges:
        return _channel(options, brief).corridor
    thickness = _thickness(options, brief)
    return Corridor(1 - thickness, 0.3, brief.palette.paper, rim=Paint(brief.palette.ink, thickness, "round"))


STYLE = Style(
    "The classic maze",
    WallsOptions,
    draw,
    PATHS,
    palette="ink",
    tiles_per_page=1200,
    corridor=corridor,
    bridges=True,
    tinted=_with_floor,
)
