"""Truchet arcs: the boundary between two tones, which a tile's edges give for each of its corners."""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, takewhile
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.lattices import LATTICES
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape, xy
from tileart.model.situation import Situation
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles import floor, winged
from tileart.styles.base import (
    COLOURINGS,
    Abilities,
    DrawContext,
    Inking,
    Needs,
    Style,
    StyleDefaults,
    StyleOptions,
    WholeDrawing,
)
from tileart.styles.courses import TRUE_ARC, Layers, course, draw_separate_paths, room_in
from tileart.styles.palettes import Palette
from tileart.styles.pipes import LINK_CLEARANCE, draw_skeleton

_DARK = "1"
_SWOLLEN = 0.58
"""The greatest width of an arc that swells. Neighbours then run together, but leave specks of paper."""
_CORNERS = ((1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0))
"""The corner at the clockwise end of each side."""


class TruchetOptions(StyleOptions):
    width: Annotated[Share, Field(le=0.35)] = Field(
        0.09, description="The arcs' width as a share of the tile, up to 0.35. With 0, the two tones meet."
    )
    fill: bool = Field(True, description="Fill the regions between the arcs in two tones.")
    rounded: bool = Field(True, description="Close the curves round the border, instead of cutting them off.")


def _is_truchet(tileset: TileSet) -> bool:
    if (
        tileset.is_winged
        or LATTICES[tileset.lattice].is_of_polygons
        or (tileset.has_paths and all(tile.links for tile in tileset.tiles))
    ):
        return True
    return set(tileset.labels) <= {"0", _DARK} and all(
        len(tile.edges[side]) == 2 and tile.edges[side][0] == tile.edges[side - 1][-1]
        for tile in tileset.tiles
        for side in range(tileset.sides)
    )


def _regions(tile: Tile) -> tuple[Path, Path]:
    """The dark part of a tile, and the arcs that bound it."""
    shape = tile.shape
    is_dark = [edge[1] == _DARK for edge in tile.edges]
    runs = []
    for first in range(shape.sides):
        if is_dark[first] and not is_dark[first - 1]:
            runs.append(
                [side % shape.sides for side in takewhile(lambda side: is_dark[side % shape.sides], count(first))]
            )
    region: Path = shape.outline if all(is_dark) else ()
    arcs: Path = ()
    for group in [runs] if runs and tile.id == _DARK else [[run] for run in runs]:
        pieces = []
        for run, next_run in zip(group, [*group[1:], group[0]], strict=True):
            last = (run[-1] + 1) % shape.sides
            pieces.append(paths.polyline(*(xy(shape.ends(side)[1]) for side in run)))
            pieces.append(course(shape, last, next_run[0], run_on=False))
            arcs += course(shape, last, next_run[0])
        region += (*paths.joined(*pieces), paths.CLOSE)
    return region, arcs


def _band(width: float, filled: bool, first: int, last: int, context: DrawContext) -> Layers:
    """Arcs that cross leave no two tones to fill, so each is a band with the second tone down its middle."""
    line, palette = course(context.shape, first, last), context.palette
    core = [(Shape(line, Paint(palette.second, 0.56 * width)),)] if filled and len(palette.colours) > 3 else []
    return [(Shape(line, Paint(palette.ink, width)),), *core]


def _widest(options: TruchetOptions, shape: CellShape) -> float:
    return options.width if "width" in options.model_fields_set and options.width else _SWOLLEN * room_in(shape) ** 2


def _skeleton(tile: Tile, options: TruchetOptions, context: DrawContext) -> Picture:
    width, shape = _widest(options, context.shape), context.shape
    if tile.links:
        return draw_skeleton(tile, context, width)
    # The arcs are true circles here, since no stroke has to end on a tile's edge.
    arcs: Path = ()
    for part in paths.subpaths(_regions(tile)[1]):
        ends = (complex(*part[n][1][-1]) for n in (0, -1))
        first, last = (min(range(shape.sides), key=lambda side: abs(shape.middle(side) - end)) for end in ends)
        arcs += course(shape, first, last, run_on=False, bend=TRUE_ARC)
    return Picture(context.palette.paper, ((Shape(arcs, Paint(context.palette.ink, width, "round")),),))


def _is_rounded(tiling: Tiling, options: TruchetOptions) -> bool:
    return (
        options.rounded
        and not tiling.geometry.kind.is_aperiodic
        and tiling.border != "wrap"
        and not tiling.tileset.is_winged
        and tiling.spans is None
    )


def _finish(tiling: Tiling, grid: TileGrid, options: TruchetOptions) -> list[Shape]:
    """Outside the border, each dark corner gets the rest of its disc, and each band a round end."""
    if not _is_rounded(tiling, options):
        return []
    lattice, shape = tiling.geometry, tiling.geometry.shapes[0]
    outer = np.argwhere(lattice.outer_sides(tiling.inside)[..., None] >> np.arange(lattice.sides) & 1)
    vertices, corners = lattice.vertices(), lattice.corners_of(*outer[:, :2].T).tolist()
    # A tile that is all dark has no arc of its own to take the paint from.
    usual = {depth: layer[0].paint for picture in grid.pictures for depth, layer in enumerate(picture.layers) if layer}
    cells_at = np.bincount(vertices[tiling.inside.ravel()].ravel())
    drawn: dict[tuple[int, Paint], list[paths.Segment]] = defaultdict(list)
    for (row, column, side), own in zip(outer.tolist(), corners, strict=True):
        picture, ends = grid.pictures[grid.cells[row, column]], (side, (side + 1) % shape.sides)
        middle, edge = (
            (own[ends[0]] + own[ends[1]]) / 2,
            tiling.tileset.tiles[tiling.tiles[row, column]].turned(int(tiling.turns[row, column]))[side],
        )
        for depth, layer in enumerate(picture.layers):
            if len(edge) == 1:
                near = (
                    one
                    for one in layer
                    if any(abs(complex(*one.path[n][1][-1]) - shape.middle(side)) < 0.05 for n in (0, -1))
                )
                for one in near:
                    drawn[depth, Paint(one.paint.colour)] += paths.circle(xy(middle), one.paint.width / 2)
            for corner, tone, way in (
                zip(ends, edge, (-1, 1), strict=False) if depth in usual and len(edge) == 2 else ()
            ):
                if tone == _DARK:
                    # Each of the two outer sides at a corner draws half of what lies outside, and a little more.
                    sweep = (
                        360 - cells_at[vertices[row * tiling.columns + column, corner]] * (180 - 360 / shape.sides)
                    ) / 2
                    start = math.degrees(cmath.phase(middle - own[corner]))
                    radius, paint = abs(middle - own[corner]), layer[0].paint if layer else usual[depth]
                    arc = paths.arc(xy(own[corner]), radius, start - 3 * way, start + way * (sweep + 3))
                    drawn[depth, paint] += arc if paint.width else paths.circle(xy(own[corner]), radius)
    return [Shape(tuple(path), paint) for (_, paint), path in sorted(drawn.items(), key=lambda entry: entry[0][0])]


def _reach(tiling: Tiling, options: TruchetOptions) -> float:
    if tiling.spans is not None or tiling.tileset.is_winged:
        return winged.WING * tiling.by_size()[0][0] / 2
    if options.swells:
        return _widest(options, tiling.geometry.shapes[0]) / 2
    return (0.1 if tiling.tileset.has_links else 0.5 + options.width / 2) * _is_rounded(tiling, options)


def _merged(
    tiling: Tiling, grids: Callable[[], list[TileGrid]], options: TruchetOptions, palette: Palette
) -> list[Shape] | None:
    """Winged tiles overlap, so they are coloured region by region."""
    if not options.is_coloured or (tiling.spans is None and not tiling.tileset.is_winged):
        return None
    from tileart.styles.winged_regions import coloured_regions

    return coloured_regions(tiling, grids(), options.colouring, options.vary.colour if options.vary else None, palette)


def draw(tile: Tile, options: TruchetOptions, context: DrawContext) -> Picture:
    if context.shape.mould:
        return floor.draw(tile, floor.FloorOptions(arcs=True), context)
    if context.cell.span or len(tile.edges[0]) == 3:
        return winged.draw(tile, context)
    if context.medium.is_skeleton:
        return _skeleton(tile, options, context)
    if tile.links:
        width = options.width if "width" in options.model_fields_set else 0.2
        return draw_separate_paths(
            tile, context, width / 2 + LINK_CLEARANCE, partial(_band, max(width, 0.01), options.fill)
        )
    palette, (region, arcs) = context.palette, _regions(tile)
    width = options.width if options.fill else max(options.width, 0.01)
    tone = palette.second if width and palette.second != palette.paper and len(palette.colours) > 3 else palette.ink
    fills = (Shape(region, Paint(tone)),) if options.fill and region else ()
    lines = (Shape(arcs, Paint(palette.ink, width)),) if width and arcs else ()
    return Picture(palette.paper, (fills, lines))


_CONDITIONS: Sequence[Condition[[TruchetOptions, Situation]]] = (
    unused(
        "style.width",
        "style.fill",
        "style.rounded",
        when=lambda truchet, situation: situation.has_scales or situation.tiles.is_winged,
        because="winged tiles have bands of one width in two tones; `ribbons` draws them as lines",
    ),
    unused(
        "style.width",
        "style.fill",
        "style.rounded",
        when=lambda truchet, situation: LATTICES[situation.lattice].is_of_polygons,
        because="the arcs on a floor that never repeats have one look",
    ),
    unused(
        "style.fill",
        "style.rounded",
        when=lambda truchet, situation: truchet.swells and not situation.is_real,
        because="lines that swell are drawn alone, with round ends",
    ),
    unused("style.rounded", when=lambda truchet, situation: situation.is_real, because="real tiles end at their edges"),
    unused("style.rounded", when=lambda truchet, situation: situation.wraps, because="a grid that wraps has no border"),
)
STYLE = Style(
    "Truchet arcs with a two-tone fill",
    TruchetOptions,
    draw,
    Needs(_is_truchet, "edges that name a tone, 0 or 1, for each corner, as truchet2's do, or tiles with links"),
    StyleDefaults("lagoon", tiles_per_page=500, tileset="truchet2"),
    abilities=Abilities(links=True, scales=True, swelling=True),
    inking=Inking(colourings=COLOURINGS),
    whole=WholeDrawing(border=_finish, reach=_reach, tiling=_merged),
    own_conditions=_CONDITIONS,
)
