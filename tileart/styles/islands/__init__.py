"""Corner and blob tiles as a map: islands, caves or contour lines.

`relief.py` makes a height for every place, and this file traces its contours.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from pydantic import Field

from tileart.drawing.areas import Area, area_of_box, area_of_cell, as_path, fill_area
from tileart.drawing.colours import BLACK, Colour, lightness, mix
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths, polyforms
from tileart.geometry.arrays import cells_of
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.styles.base import (
    DrawContext,
    Edge,
    Needs,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    Variety,
    WholeDrawing,
)
from tileart.styles.courses import overshoot_in
from tileart.styles.islands import relief
from tileart.styles.palettes import Palette

_MOST_CELLS = 12_000
"""Above this, a map is drawn tile by tile."""
_DEEPEST, _HIGHEST = -9, 99
"""Heights that no ground reaches."""
_SPECK = 0.3
_SPECK_OF_SHORE = 0.08
"""On a whole map, a contour round less than this is left out. Both are areas in tiles. An islet may be smaller."""


class IslandsOptions(StyleOptions):
    """The settings for a map."""

    finish: Literal["islands", "caves", "contours"] = Field("islands", description="The kind of map.")


class _Contour(NamedTuple):
    """All ground above a height takes the fill, and the line runs along that height."""

    height: float
    fill: Colour | None = None
    line: Paint | None = None


def _islands(palette: Palette) -> list[_Contour]:
    sea = palette.second
    sand = palette.third
    land = palette.accent
    return [
        _Contour(_DEEPEST, sea),
        _Contour(-0.62, mix(sea, palette.paper, 0.1)),
        _Contour(-0.4, mix(sea, palette.paper, 0.24)),
        _Contour(-0.24, mix(sea, palette.paper, 0.42)),
        _Contour(-0.13, mix(sea, palette.paper, 0.64)),
        _Contour(0, sand, Paint(palette.ink, 0.04)),
        _Contour(0.12, mix(land, sand, 0.55)),
        _Contour(0.24, mix(land, sand, 0.28)),
        _Contour(0.38, land),
        _Contour(0.55, mix(land, palette.ink, 0.2)),
        _Contour(0.74, mix(land, palette.ink, 0.38)),
        _Contour(0.94, mix(land, palette.ink, 0.54)),
    ]


def _charted_islands(palette: Palette) -> list[_Contour]:
    """Islands for a whole map, which is seen from afar. Its few tones are far apart, and a fine line parts each two."""
    sea = palette.second
    sand = palette.third
    land = palette.accent

    def terrace(height: float, colour: Colour) -> _Contour:
        return _Contour(height, colour, Paint(mix(colour, palette.ink, 0.45), 0.028))

    return [
        _Contour(_DEEPEST, mix(sea, palette.ink, 0.22)),
        terrace(-0.42, sea),
        terrace(-0.17, mix(sea, palette.paper, 0.5)),
        _Contour(0, sand, Paint(palette.ink, 0.07)),
        terrace(0.16, mix(land, sand, 0.45)),
        terrace(0.34, land),
        terrace(0.6, mix(land, palette.ink, 0.35)),
        terrace(0.9, mix(land, palette.ink, 0.65)),
    ]


def _caves(palette: Palette) -> list[_Contour]:
    rock, floor = sorted((palette.ink, palette.paper), key=lightness)
    stone = mix(palette.third, rock, 0.3)
    water = palette.second
    crack = Paint(rock, 0.03)
    return [
        _Contour(_DEEPEST, rock),
        _Contour(-0.58, mix(rock, stone, 0.1), crack),
        _Contour(-0.34, mix(rock, stone, 0.24), crack),
        _Contour(-0.17, mix(rock, stone, 0.46), crack),
        _Contour(0, mix(floor, stone, 0.4), Paint(mix(rock, BLACK, 0.3), 0.1)),
        _Contour(0.13, mix(floor, stone, 0.12)),
        _Contour(0.3, floor),
        _Contour(0.72, mix(water, floor, 0.45), Paint(mix(water, rock, 0.4), 0.03)),
        _Contour(0.88, mix(water, floor, 0.15)),
    ]


def _contour_map(palette: Palette) -> list[_Contour]:
    depth_line = Paint(mix(palette.second, palette.ink, 0.15), 0.018)
    contours = [_Contour(_DEEPEST, mix(palette.second, palette.paper, 0.8))]
    contours += (_Contour(depth, line=depth_line) for depth in (-0.75, -0.55, -0.38, -0.24, -0.12))
    contours.append(_Contour(0, palette.paper, Paint(palette.ink, 0.055)))
    for number in range(1, 18):
        is_bold = number % 4 == 0
        contours.append(_Contour(0.04 + 0.075 * number, line=Paint(palette.ink, 0.036 if is_bold else 0.016)))
    return contours


_FINISHES = {"islands": _islands, "caves": _caves, "contours": _contour_map}
_FINISHES_OF_A_MAP = _FINISHES | {"islands": _charted_islands}


def _is_a_speck(ring: NDArray[np.float64], height: float, within: Area) -> bool:
    """Whether a contour is closed, and encloses so little of the map that it would look like dirt."""
    if len(ring) < 4:
        return True
    if (ring[0] != ring[-1]).any():
        return False
    shown = shapely.clip_by_rect(shapely.Polygon(ring), *within.bounds)
    return bool(shown.area < (_SPECK if height else _SPECK_OF_SHORE))


def _trace_contours(
    ground: relief.Relief, contours: list[_Contour], within: Area, overshoot: float = 0, keeps_specks: bool = True
) -> Iterator[tuple[Shape, ...]]:
    """A layer for each contour's fill, and then one for each contour's line."""
    places, heights = ground
    tracer = contourpy.contour_generator(
        places.real, places.imag, heights, fill_type="OuterOffset", line_type="Separate"
    )
    tolerance = abs(places[0, 1] - places[0, 0]) / 12

    def is_kept(ring: NDArray[np.float64], height: float) -> bool:
        return keeps_specks or not _is_a_speck(ring, height, within)

    fills = [(contour.height, contour.fill) for contour in contours if contour.fill]
    for number, (height, colour) in enumerate(fills):
        # A fill runs on under the next, so that no seam shows, but no further, or it would show along the map's rim.
        top = fills[number + 2][0] if number + 2 < len(fills) else _HIGHEST
        patches = []
        for points, ring_starts in zip(*tracer.filled(height, top), strict=True):
            outline, *holes = np.split(np.asarray(points), np.asarray(ring_starts)[1:-1])
            if is_kept(outline, height):
                patches.append((outline, [hole for hole in holes if is_kept(hole, height)]))
        area = shapely.make_valid(shapely.MultiPolygon(patches).simplify(tolerance))
        path = as_path(area.intersection(within))
        yield (Shape(path, Paint(colour)),) if path else ()

    for contour in contours:
        if not contour.line:
            continue
        rings = map(np.asarray, tracer.lines(contour.height))
        lines = shapely.MultiLineString([ring for ring in rings if is_kept(ring, contour.height)]).simplify(tolerance)
        shown = shapely.line_merge(lines.intersection(within.buffer(overshoot, join_style="mitre")))
        segments: list[paths.Segment] = []
        for line in shapely.get_parts(shown):
            segments += paths.polyline(*map(tuple, shapely.get_coordinates(line).tolist()))
            if line.is_closed:
                segments.append(paths.CLOSE)
        yield (Shape(tuple(segments), contour.line),) if segments else ()


def draw(tile: Tile, options: IslandsOptions, context: DrawContext) -> Picture:
    """The picture of one tile, as real tiles and very large maps have it."""
    shape = context.shape
    lowest, *contours = _FINISHES[options.finish](context.palette)
    overshoot = overshoot_in(shape)
    if context.medium.is_skeleton:
        contours = [_Contour(0, line=Paint(context.palette.ink, 0.2))]
        overshoot = 0
    ground = relief.of_tile(tile.edges, context.labels, shape, context.cell.variant)
    return Picture(str(lowest.fill), tuple(_trace_contours(ground, contours, area_of_cell(shape), overshoot)))


def _draw_map(
    tiling: Tiling, plain_grids: Callable[[], list[TileGrid]], options: IslandsOptions, palette: Palette
) -> list[Shape] | None:
    """The whole map in one piece, or None if it must be drawn tile by tile."""
    if not options.variants or tiling.border == "wrap" or tiling.tiles.size > _MOST_CELLS or options.is_coloured:
        return None
    within: Area
    if tiling.inside.all() and tiling.geometry.is_rectangular:  # for speed: its outline is its box
        within = area_of_box(tiling.frame)
    else:
        within = fill_area(polyforms.placed_outline(tuple(cells_of(tiling.inside)), tiling.lattice, (0, 0), 1))
    # Lines keep much the same weight on the page, however many tiles the map has.
    weight = min(max(tiling.frame.width, tiling.frame.height, 18) / 40, 1.6)
    contours = []
    for contour in _FINISHES_OF_A_MAP[options.finish](palette):
        line = contour.line and replace(contour.line, width=contour.line.width * weight)
        contours.append(contour._replace(line=line))
    layers = _trace_contours(relief.of_map(tiling), contours, within, keeps_specks=False)
    return [shape for layer in layers for shape in layer]


STYLE = Style(
    "Islands, caves and contour maps from corner and blob tiles",
    IslandsOptions,
    draw,
    Needs(lambda tileset: tileset.has_corners, "tiles with `corners`"),
    StyleDefaults("atlas", tiles_per_page=300, tileset="corner16", title=TitleType("medium", is_display=True)),
    variety=Variety(variants=4),
    whole=WholeDrawing(tiling=_draw_map),
    edge=Edge("cut"),
)
