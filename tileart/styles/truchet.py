"""Truchet arcs: the boundary between two tones, which a tile's edges give for each of its corners."""

from typing import Annotated

from pydantic import Field

from tileart.drawing import paths
from tileart.drawing.model import Paint, Picture, Shape
from tileart.drawing.paths import Path
from tileart.grid import SIDES
from tileart.options import Share
from tileart.styles.base import Brief, Needs, Style, StyleOptions
from tileart.styles.pipes import MIDPOINTS, bend_from
from tileart.tiles import Tile, TileSet

_DARK = "1"
_CORNERS = ((1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0))
"""The corner at the clockwise end of each side."""


class TruchetOptions(StyleOptions):
    width: Annotated[Share, Field(le=0.35)] = Field(
        0.09, description="The arcs' width as a share of the tile, up to 0.35. With 0, the two tones meet."
    )
    fill: bool = Field(True, description="Fill the regions between the arcs in two tones.")


def _has_two_tone_corners(tileset: TileSet) -> bool:
    return set(tileset.labels) <= {"0", _DARK} and all(
        len(tile.edges[side]) == 2 and tile.edges[side][0] == tile.edges[side - 1][-1]
        for tile in tileset.tiles
        for side in SIDES
    )


def _regions(tile: Tile) -> tuple[Path, Path]:
    """The dark part of a tile, and its boundary within the tile."""
    dark = [edge[1] == _DARK for edge in tile.edges]
    crossed = [side for side in SIDES if dark[side] != dark[side - 1]]
    # Where dark and light corners alternate, the edges cannot say which tone runs through the middle. The id does.
    if sum(dark) < 2 or (len(crossed) == 4 and tile.id != _DARK):
        cut = [side for side in SIDES if dark[side]]
        parts = ((*bend_from(side), ("L", (_CORNERS[side],)), paths.CLOSE) for side in cut)
        return sum((paths.clockwise(part) for part in parts), ()), sum(map(bend_from, cut), ())
    if sum(dark) == 2 and len(crossed) == 2:
        first = next(side for side in crossed if dark[side])
        half = paths.polygon((0.5, 0), (1, 0), (1, 1), (0.5, 1))
        return paths.turned(half, first), paths.polyline(*(MIDPOINTS[side] for side in crossed))
    outline = paths.joined(*(paths.polyline(_CORNERS[side]) if dark[side] else bend_from(side) for side in SIDES))
    return (*outline, paths.CLOSE), sum((bend_from(side) for side in SIDES if not dark[side]), ())


def draw(tile: Tile, options: TruchetOptions, brief: Brief) -> Picture:
    palette, (region, arcs) = brief.palette, _regions(tile)
    width = options.width if options.fill else max(options.width, 0.01)
    tone = palette.second if width and palette.second != palette.paper and len(palette.colours) > 3 else palette.ink
    fills = (Shape(region, Paint(tone)),) if options.fill and region else ()
    lines = (Shape(arcs, Paint(palette.ink, width)),) if width and arcs else ()
    return Picture(palette.paper, (fills, lines))


STYLE = Style(
    "Truchet arcs with a two-tone fill",
    TruchetOptions,
    draw,
    Needs(_has_two_tone_corners, "edges that name a tone, 0 or 1, for each corner, as truchet2's do"),
    palette="lagoon",
    tiles_per_page=500,
    tileset="truchet2",
    colourings=("gradient",),
)
