"""The classic maze: a wall on each side that no path crosses.

Each cell strokes all its closed sides, so a wall between two cells is drawn by both. Where two open sides meet, it adds
a *post*, which rounds off the end of any neighbour's wall there. A bridge needs room for the path beneath to show, so
in a weave each corridor is a hollow pipe with walls of its own.
"""

import math
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid, Walls
from tileart.geometry import paths
from tileart.geometry.arrays import Ints, bits_type
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, EAST, NORTH, SIDES, SOUTH, CellShape, xy
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.feedback import warn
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
    WholeDrawing,
    with_ink,
)
from tileart.styles.colouring.ramps import blend
from tileart.styles.courses import BEND, each_with_next, open_sides, room_in
from tileart.styles.pipes import Pipe, draw_pipes, draw_skeleton, tinted_margin

_THICKEST = 0.7
_WIDEST_SWELLING = 0.74
"""As shares of the narrowest gap between the middles of two walls."""
_USUAL_THICKNESS = 0.22
_THINNEST_BY_DEFAULT = 0.045
"""One narrow gap in a lattice of large cells must not make all its walls hairlines."""
_THICKNESS_IN_A_WEAVE = 0.1
_THICKEST_IN_A_WEAVE = 0.25
_CHANNEL = 0.7
"""The distance between the middles of a woven corridor's two walls, in a square."""
_WIDEST_CHANNEL = 0.9
_POST_LENGTH = 0.004
"""A post is a stroke with round ends, which some viewers drop if it has no length."""
_ROUTE_BEND = 0.3


class WallsOptions(StyleOptions):
    """The settings for walls."""

    width: Annotated[Share, Field(ge=0.01, le=_THICKEST)] | None = Field(
        None, description="The wall's thickness as a share of the tile, from 0.01 to 0.7, or less in narrow cells."
    )


def _thin_to_fit(options: WallsOptions, tileset: TileSet, context: DrawContext) -> WallsOptions:
    """The options with walls thin enough to leave a way through cells that are narrower than a square."""
    thickest = round(_THICKEST * context.shape.narrowest, 2)
    if not options.width or options.width <= thickest:
        return options
    warn(
        f"style.width: {options.width:g} leaves too little room on a {tileset.lattice} grid, so walls are {thickest:g}"
    )
    return options.model_copy(update={"width": thickest})


def _thickness(options: WallsOptions, context: DrawContext) -> float:
    """How thick a wall is or, if it swells, may become."""
    shape = context.shape
    if context.medium.is_skeleton:
        return options.width or _WIDEST_SWELLING * shape.narrowest
    if given := options.width or context.medium.wall_width:
        return given
    if context.cell.is_in_weave:
        return _THICKNESS_IN_A_WEAVE * room_in(shape)
    usual = _USUAL_THICKNESS * room_in(shape) * math.sqrt(shape.passage)
    return max(usual, min(_THINNEST_BY_DEFAULT, shape.narrowest / 4))


def _channel(options: WallsOptions, context: DrawContext) -> Pipe:
    """A weave's corridor."""
    room = room_in(context.shape)
    wall = min(_thickness(options, context), _THICKEST_IN_A_WEAVE * room)
    width = min(_CHANNEL * room + wall, _WIDEST_CHANNEL * room, context.shape.narrowest)
    floor = Paint(context.floor or context.palette.paper, width - 2 * wall)
    return Pipe(Paint(context.palette.ink, width), floor, is_hollow=True)


def draw(tile: Tile, options: WallsOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    if context.cell.is_in_weave and context.medium.is_skeleton:
        return draw_skeleton(tile, context, room_in(context.shape))
    if context.cell.is_in_weave:
        return draw_pipes(tile, context, lambda strand: _channel(options, strand))

    shape = context.shape
    palette = context.palette
    thickness = _thickness(options, context)
    closed = [side for side in shape.real_sides if side not in open_sides(tile)]
    if context.medium.is_skeleton:
        paint = Paint(context.floor or palette.ink, thickness, "round")
        return Picture(palette.paper, (tuple(Shape(shape.side_path(side), paint) for side in closed),))

    walls = Shape(_walls_and_posts(shape, closed, context.cell.surroundings), Paint(palette.ink, thickness, "round"))
    # A tile that is drawn alike everywhere has posts wherever its neighbours' walls might end, and must keep them.
    if options.variants and not context.medium.is_real:
        centre_lines = tuple(segment for side in closed for segment in shape.side_path(side))
        walls = Walls(walls.path, walls.paint, centre_lines, thickness)
    floor_layers = [(Shape(shape.outline, Paint(context.floor)),)] if context.floor else []
    # A real tile is cut to its edge, which leaves it half of each wall.
    overhang = thickness / 2 if context.medium.is_real else 0
    return Picture(palette.paper, (*floor_layers, (walls,)), overhang=overhang)


def _walls_and_posts(shape: CellShape, closed: list[int], bare: int) -> Path:
    """Lines along the closed sides, and a post between any two open ones, except at the `bare` corners."""
    lines: Path = ()
    for before, side in each_with_next(shape.real_sides):
        if side in closed:
            wall = shape.side_path(side)
            continues_last_wall = bool(lines) and before in closed
            lines += wall[1:] if continues_last_wall else wall  # without its opening move
        elif before not in closed and not bare >> side & 1:
            corner = shape.corners[side]
            lines += paths.polyline(xy(corner), xy(corner + (CENTRE - corner) * _POST_LENGTH))
    return lines


def _bare_corners(tiling: Tiling, options: WallsOptions) -> Ints | None:
    """For each cell, the corners that no wall touches, as bits. A post there would be a stray dot."""
    if tiling.weave or ("no loops" in tiling.claims and tiling.border == "closed"):
        return None
    lattice = tiling.geometry
    vertices = lattice.vertices(tiling.border == "wrap")
    closed_sides = (lattice.real_sides() & ~tiling.path_sides) * tiling.inside
    is_touched = np.zeros(vertices.max() + 1, dtype=bool)
    for side in range(lattice.sides):
        is_walled = closed_sides.ravel() >> side & 1 == 1
        is_touched[vertices[is_walled, side]] = True
        is_touched[vertices[is_walled, (side + 1) % lattice.sides]] = True
    bare = np.zeros(lattice.size, dtype=bits_type(lattice.sides))
    for corner in range(lattice.sides):
        bare |= (~is_touched[vertices[:, corner]]).astype(bare.dtype) << corner
    return bare.reshape(closed_sides.shape) if bare.any() else None


def _border(tiling: Tiling, grid: TileGrid, options: WallsOptions, context: DrawContext) -> list[Shape]:
    if context.cell.is_in_weave:
        return tinted_margin(tiling, _channel(options, context), context)
    return _outer_halves(tiling, grid, options, context)


def _outer_halves(tiling: Tiling, grid: TileGrid, options: WallsOptions, context: DrawContext) -> list[Shape]:
    """The outer walls again, for a grid of squares whose cells a format may copy one by one, for speed.

    That cuts each picture at its edge, and the outer half of an outer wall has no neighbour to draw it.
    """
    wall = _corridor(options, context).wall
    if not wall or not grid.is_boxed:
        return []
    closed_outer_sides = tiling.geometry.outer_sides(tiling.inside) & ~tiling.path_sides
    lines: list[paths.Segment] = []
    for side in SIDES:
        is_level = side in (NORTH, SOUTH)
        is_walled = closed_outer_sides >> side & 1 == 1
        changes = np.diff(is_walled if is_level else is_walled.T, axis=1, prepend=False, append=False)
        for (row, start), (_, end) in np.argwhere(changes).reshape(-1, 2, 2).tolist():
            line = row + 1 if side in (SOUTH, EAST) else row
            lines += (
                paths.polyline((start, line), (end, line)) if is_level else paths.polyline((line, start), (line, end))
            )
    return [Shape(tuple(lines), wall)] if lines else []


def _with_floor(context: DrawContext, colour: Colour) -> DrawContext:
    """The context with a coloured floor. A wall belongs to the paths on both sides, so it cannot take their colour."""
    if context.medium.is_skeleton:
        return replace(with_ink(context, colour), floor=colour)
    return replace(context, floor=blend(colour, context.palette.paper, 0.5, context.palette))


def _corridor(options: WallsOptions, context: DrawContext) -> Corridor:
    shape = context.shape
    palette = context.palette
    if context.cell.is_in_weave and context.medium.is_skeleton:
        return Corridor(0.4 * room_in(shape), BEND, palette.paper)
    if context.cell.is_in_weave:
        return _channel(options, context).corridor
    thickness = _thickness(options, context)
    # A route takes at most four fifths of the corridor's width, which must pass the narrowest gap.
    width = min(shape.passage - thickness, (shape.narrowest - thickness) * 5 / 4)
    wall = None if context.medium.is_skeleton else Paint(palette.ink, thickness, "round")
    return Corridor(width, _ROUTE_BEND, palette.paper, wall)


STYLE = Style(
    "The classic maze",
    WallsOptions,
    draw,
    PATHS,
    StyleDefaults("ink", tiles_per_page=1200),
    Abilities(bridges=True, swelling=True),
    Variety(surroundings=_bare_corners),
    Inking(tint=_with_floor),
    WholeDrawing(border=_border, reach=lambda tiling, options: 0.1 if options.swells else 0),
    corridor=_corridor,
    prepare=_thin_to_fit,
    edge=Edge("bent"),
)
