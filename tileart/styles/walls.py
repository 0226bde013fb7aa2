"""The classic maze: a wall on each side that no path crosses."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Picture, Shape, Walls
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, SIDES, SQUARE, xy
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.feedback import warn
from tileart.runtime.options import Share
from tileart.styles.base import PATHS, Corridor, DrawContext, Style, StyleOptions
from tileart.styles.colouring.ramps import blend
from tileart.styles.courses import BEND, neighbouring, room_in
from tileart.styles.pipes import Pipe, draw_pipe, skeleton

_THICKEST = 0.7
"""As a share of the narrowest gap between the middles of two walls."""


class WallsOptions(StyleOptions):
    width: Annotated[Share, Field(ge=0.01, le=_THICKEST)] | None = Field(
        None, description="The wall's thickness as a share of the tile, from 0.01 to 0.7, or less in narrow cells."
    )


def _prepared(options: WallsOptions, tileset: TileSet, context: DrawContext) -> WallsOptions:
    """The options with walls thin enough to leave a way through cells that are narrower than a square."""
    thickest = round(_THICKEST * context.shape.narrowest, 2)
    if not options.width or options.width <= thickest:
        return options
    warn(
        f"style.width: {options.width:g} leaves too little room on a {tileset.lattice} grid, so walls are {thickest:g}"
    )
    return options.model_copy(update={"width": thickest})


def _thickness(options: WallsOptions, context: DrawContext) -> float:
    return (
        options.width
        or context.line
        or (0.1 if context.bridges else 0.22 * room_in(context.shape) * context.shape.passage**0.5)
    )


def _swollen_width(options: WallsOptions, context: DrawContext) -> float:
    """The widest that a wall swells. It leaves a way through."""
    return options.width or 0.74 * context.shape.narrowest


def _channel(options: WallsOptions, context: DrawContext) -> Pipe:
    """A bridge needs room for the path beneath to show, so in a weave each corridor has walls of its own."""
    wall = min(_thickness(options, context), 0.25)
    width = min(0.7 + wall, 0.9)
    return Pipe(
        Paint(context.palette.ink, width), Paint(context.floor or context.palette.paper, width - 2 * wall), hollow=True
    )


def draw(tile: Tile, options: WallsOptions, context: DrawContext) -> Picture:
    sides, palette = tile.path_sides(), context.palette
    if context.skeleton and context.bridges:
        return skeleton(tile, context, 0.8)
    if context.skeleton:
        shape, paint = context.shape, Paint(context.floor or palette.ink, _swollen_width(options, context), "round")
        return Picture(
            palette.paper, (tuple(Shape(shape.side_path(n), paint) for n in shape.real_sides if not sides >> n & 1),)
        )
    if context.bridges:
        return draw_pipe(sides, _channel(options, context), palette.paper, bridges=True)
    floor = ((Shape(context.shape.outline, Paint(context.floor)),),) if context.floor else ()
    thickness, shape = _thickness(options, context), context.shape
    if shape == SQUARE:
        walls = Shape(_half_walls(context, sides, thickness / 2), Paint(palette.ink))
    else:
        walls = Shape(_whole_walls(context, sides), Paint(palette.ink, thickness, "round"))
    # A tile that is drawn alike everywhere has posts wherever its neighbours' walls might end.
    if shape.is_regular and not context.is_real and options.variants:
        centre = tuple(step for side in shape.real_sides if not sides >> side & 1 for step in shape.side_path(side))
        walls = Walls(walls.path, walls.paint, centre, thickness)
    return Picture(palette.paper, (*floor, (walls,)))


def _half_walls(context: DrawContext, sides: int, half: float) -> Path:
    """A square holds its half of each wall. Between two open sides, a quarter disc rounds off the neighbours' walls."""
    wall, post = paths.rectangle(Box(0, 0, 1, half)), (*paths.arc((1, 0), half, 90, 180), ("L", ((1, 0),)), paths.CLOSE)
    outline: Path = ()
    for side in SIDES:
        if not sides >> side & 1:
            outline += paths.turned(wall, side)
        elif (sides & ~context.surroundings) >> (side + 1) % 4 & 1:
            outline += paths.turned(post, side)
    return outline


def _whole_walls(context: DrawContext, sides: int) -> Path:
    """Strokes along the closed sides, and a post between any two open ones."""
    lines: Path = ()
    shape = context.shape
    for before, side in neighbouring(shape.real_sides):
        if not sides >> side & 1:
            lines += shape.side_path(side)[not sides >> before & 1 and bool(lines) :]
        elif sides >> before & 1 and not context.surroundings >> side & 1:
            lines += paths.polyline(xy(corner := shape.corners[side]), xy(corner + (CENTRE - corner) * 0.004))
    return lines


def bare_corners(tiling: Tiling, options: WallsOptions) -> Ints | None:
    """For each cell, the corners that no wall touches, as bits. A post there would be a stray dot."""
    if tiling.weave or ("no loops" in tiling.claims and tiling.border == "closed"):
        return None
    lattice = tiling.geometry
    vertices, closed = (
        lattice.vertices(tiling.border == "wrap"),
        lattice.real_sides() & ~tiling.path_sides * tiling.inside,
    )
    touched, bare = np.zeros(vertices.max() + 1, dtype=bool), np.zeros(lattice.size, dtype=np.uint8)
    for side in range(lattice.sides):
        walled = closed.ravel() >> side & 1 == 1
        touched[vertices[walled, side]] = touched[vertices[walled, (side + 1) % lattice.sides]] = True
    for corner in range(lattice.sides):
        bare |= (~touched[vertices[:, corner]]).view(np.uint8) << corner
    return bare.reshape(closed.shape) if bare.any() else None


def _with_floor(context: DrawContext, colour: Colour) -> DrawContext:
    """A wall belongs to the paths on both sides of it, so it is the floor that takes a path's colour."""
    return replace(
        context, floor=colour if context.skeleton else blend(colour, context.palette.paper, 0.5, context.palette)
    )


def corridor(options: WallsOptions, context: DrawContext) -> Corridor:
    shape, palette = context.shape, context.palette
    if context.bridges:
        return Corridor(0.4, BEND, palette.paper) if context.skeleton else _channel(options, context).corridor
    thickness = _swollen_width(options, context) if context.skeleton else _thickness(options, context)
    # A route takes at most four fifths of the corridor's width, which must pass the narrowest gap.
    width = min(shape.passage - thickness, 1.25 * (shape.narrowest - thickness))
    return Corridor(width, 0.3, palette.paper, rim=None if context.skeleton else Paint(palette.ink, thickness, "round"))


STYLE = Style(
    "The classic maze",
    WallsOptions,
    draw,
    PATHS,
    palette="ink",
    tiles_per_page=1200,
    corridor=corridor,
    bridges=True,
    lattices=(*LATTICES,),
    swells=True,
    reach=lambda tiling, options: 0.1 * options.swells,
    tinted=_with_floor,
    prepared=_prepared,
    surroundings=bare_corners,
)
