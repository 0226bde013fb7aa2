"""Corner and blob tiles as a map: islands, caves or contour lines."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

import contourpy
import numpy as np
import shapely
from pydantic import Field

from tileart.drawing.areas import Area, area_of_box, area_of_cell, as_path, fill_area
from tileart.drawing.colours import Colour, lightness, mix
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths, polyforms
from tileart.geometry.arrays import cells_of
from tileart.geometry.shapes import SQUARE
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.styles.base import (
    REGULAR_CELLS,
    Abilities,
    DrawContext,
    Needs,
    Style,
    StyleDefaults,
    StyleOptions,
    Variety,
    WholeDrawing,
)
from tileart.styles.courses import OVERSHOOT
from tileart.styles.islands import relief
from tileart.styles.palettes import Palette

_MOST_CELLS = 12_000
"""Above this, a map is drawn tile by tile."""


class IslandsOptions(StyleOptions):
    finish: Literal["islands", "caves", "contours"] = Field("islands", description="The kind of map.")


class Level(NamedTuple):
    """All ground above a height takes the fill, and the line runs along that height."""

    height: float
    fill: Colour | None = None
    line: Paint | None = None


def _islands(palette: Palette) -> list[Level]:
    sea, sand, land = palette.second, palette.third, palette.accent
    shallows = ((-0.62, 0.1), (-0.4, 0.24), (-0.24, 0.42), (-0.13, 0.64))
    greens = (
        mix(land, sand, 0.55),
        mix(land, sand, 0.28),
        land,
        *(mix(land, palette.ink, n) for n in (0.2, 0.38, 0.54)),
    )
    return [
        Level(-9, sea),
        *(Level(height, mix(sea, palette.paper, share)) for height, share in shallows),
        Level(0, sand, Paint(palette.ink, 0.04)),
        *(Level(height, green) for height, green in zip((0.12, 0.24, 0.38, 0.55, 0.74, 0.94), greens, strict=True)),
    ]


def _caves(palette: Palette) -> list[Level]:
    rock, floor = sorted((palette.ink, palette.paper), key=lightness)
    stone = mix(palette.third, rock, 0.3)
    strata = ((-0.58, 0.1), (-0.34, 0.24), (-0.17, 0.46))
    return [
        Level(-9, rock),
        *(Level(height, mix(rock, stone, share), Paint(rock, 0.03)) for height, share in strata),
        Level(0, mix(floor, stone, 0.4), Paint(mix(rock, "#000000", 0.3), 0.1)),
        Level(0.13, mix(floor, stone, 0.12)),
        Level(0.3, floor),
        Level(0.72, mix(palette.second, floor, 0.45), Paint(mix(palette.second, rock, 0.4), 0.03)),
        Level(0.88, mix(palette.second, floor, 0.15)),
    ]


def _contours(palette: Palette) -> list[Level]:
    sea, depth = mix(palette.second, palette.paper, 0.8), Paint(mix(palette.second, palette.ink, 0.15), 0.018)
    return [
        Level(-9, sea),
        *(Level(height, None, depth) for height in (-0.75, -0.55, -0.38, -0.24, -0.12)),
        Level(0, palette.paper, Paint(palette.ink, 0.055)),
        *(Level(0.04 + 0.075 * n, None, Paint(palette.ink, 0.016 if n % 4 else 0.036)) for n in range(1, 18)),
    ]


_FINISHES = {"islands": _islands, "caves": _caves, "contours": _contours}


def _traced(ground: relief.Relief, levels: list[Level], within: Area, run_on: float = 0) -> Iterator[tuple[Shape, ...]]:
    """A layer for each level's fill, and then one for each level's line."""
    places, heights = ground
    found = contourpy.contour_generator(
        places.real, places.imag, heights, fill_type="OuterOffset", line_type="Separate"
    )
    slack = abs(places[0, 1] - places[0, 0]) / 12
    fills = [level for level in levels if level.fill]
    # A fill runs on under the next, so that no seam shows, but no further, or it would show along the map's rim.
    for level, top in zip(fills, [*(above.height for above in fills[2:]), 99, 99], strict=False):
        pieces = zip(*found.filled(level.height, top), strict=True)
        rings = (np.split(np.asarray(points), np.asarray(offsets)[1:-1]) for points, offsets in pieces)
        area = shapely.MultiPolygon([(outer, holes) for outer, *holes in rings]).simplify(slack)
        path = as_path(shapely.make_valid(area).intersection(within))
        yield (Shape(path, Paint(str(level.fill))),) if path else ()
    for height, _, paint in levels:
        if paint:
            lines = shapely.MultiLineString([*found.lines(height)]).simplify(slack)
            parts = shapely.get_parts(shapely.line_merge(lines.intersection(within.buffer(run_on, join_style="mitre"))))
            path = tuple(
                step for part in parts for step in paths.polyline(*map(tuple, shapely.get_coordinates(part).tolist()))
            )
            yield (Shape(path, paint),) if path else ()


def draw(tile: Tile, options: IslandsOptions, context: DrawContext) -> Picture:
    shape, (lowest, *levels) = context.shape, _FINISHES[options.finish](context.palette)
    if context.medium.is_skeleton:
        levels = [Level(0, None, Paint(context.palette.ink, 0.2))]
    ground = relief.of_tile(tile.edges, context.labels, shape, context.cell.variant)
    run_on = 0 if shape == SQUARE or context.medium.is_skeleton else OVERSHOOT
    return Picture(str(lowest.fill), tuple(_traced(ground, levels, area_of_cell(shape), run_on)))


def _merged(
    tiling: Tiling, grids: Callable[[], list[TileGrid]], options: IslandsOptions, palette: Palette
) -> list[Shape] | None:
    if not options.variants or tiling.border == "wrap" or tiling.tiles.size > _MOST_CELLS or options.is_coloured:
        return None
    if tiling.inside.all() and tiling.geometry.is_rectangular:
        within: Area = area_of_box(tiling.frame)
    else:
        within = fill_area(polyforms.placed_outline(tuple(cells_of(tiling.inside)), tiling.lattice, (0, 0), 1))
    # Lines keep much the same weight on the page, however many tiles the map has.
    weight = min(max(tiling.frame.width, tiling.frame.height, 18) / 40, 1.6)
    levels = [
        level._replace(line=replace(level.line, width=level.line.width * weight)) if level.line else level
        for level in _FINISHES[options.finish](palette)
    ]
    return [shape for layer in _traced(relief.of_map(tiling), levels, within) for shape in layer]


STYLE = Style(
    "Islands, caves and contour maps from corner and blob tiles",
    IslandsOptions,
    draw,
    Needs(lambda tileset: tileset.has_corners, "tiles with `corners`"),
    StyleDefaults("atlas", tiles_per_page=300, tileset="corner16"),
    abilities=Abilities(cells=REGULAR_CELLS),
    variety=Variety(variants=4),
    whole=WholeDrawing(tiling=_merged),
)
