"""Winged tiles overlap, so to be coloured their ink is first merged into regions. Lengths are in the smallest tiles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import contourpy
import numpy as np
import shapely
from shapely.affinity import affine_transform, translate

from tileart.drawing.areas import Area, area_of_box, as_path, fill_area, polygons
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry.fields import Field, linear, there_and_back
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress
from tileart.styles.colouring.ramps import ramp, stops
from tileart.styles.palettes import Palette
from tileart.styles.winged import WING

MAX_COLOURED_TILES = 40_000
"""Each takes about 70 kilobytes while the regions are found."""
_BANDS = 40
_FIELD_SAMPLES = 160
_SLIVER = 0.004
_SMALLEST_REGION = 1e-3
_RUN_ON = 0.02
"""How far a repeat's ink runs on into the next repeat's, so that no seam shows."""


def colour_regions(
    tiling: Tiling, grids: list[TileGrid], colouring: str | None, field: Field | None, palette: Palette
) -> list[Shape]:
    """The ink as whole regions, coloured one by one, by a field, or all in the palette's ink.

    `grids` has a grid for each size, largest first.
    """
    count = sum(np.count_nonzero(grid.cells >= 0) for grid in grids)
    if count > MAX_COLOURED_TILES:
        raise ConfigError(
            f"{count:,} winged tiles are too many to colour by region, and the limit is {MAX_COLOURED_TILES:,}",
            "Use fewer cells or levels, or leave them in two colours.",
            setting=("style", "vary", "colour") if field else ("style", "colouring"),
        )
    wraps = tiling.border == "wrap"
    ink = _visible_ink(tiling, grids, palette)
    if wraps:
        one_repeat = tiling.geometry.bounds(tiling.geometry.present)
        ink = ink.intersection(area_of_box(one_repeat.inset(-_RUN_ON)))
    parts = [part for part in polygons(ink) if wraps or part.area > _SMALLEST_REGION]
    if not field and not colouring:
        return [Shape(as_path(shapely.MultiPolygon(parts)), Paint(palette.ink))]
    if field or colouring == "gradient":
        gradient = Field(there_and_back if wraps else partial(linear, 65))
        return [*_cut_into_bands(shapely.MultiPolygon(parts), field or gradient, tiling, palette)]
    regions = _join_across_repeats(parts, tiling.geometry.period) if wraps else parts
    # The largest regions take turns, so that no one colour swamps the rest.
    by_area = sorted(regions, key=lambda region: -round(region.area, 3))
    colours = stops(palette)
    return [Shape(as_path(region), Paint(colours[rank % len(colours)])) for rank, region in enumerate(by_area)]


def _visible_ink(tiling: Tiling, grids: list[TileGrid], palette: Palette) -> Area:
    """All that is left in the ink's tone when the tiles have been painted in order."""
    ink: Area = shapely.Polygon()
    largest_span, _ = tiling.by_size()[0]
    unit = grids[0].size / largest_span
    # Where the grid wraps, the wings of the next repeat's outer tiles reach into it.
    border = 1 if tiling.border == "wrap" else 0
    for grid in grids:
        progress("finding regions")
        scale = grid.size / unit
        with_border = replace(grid, cells=np.pad(grid.cells, border, mode="wrap"))
        for depth in (0, 1):
            parts = []
            colour = palette.paper
            for picture, cells in with_border.cells_by_picture():
                for shape in picture.layers[depth]:
                    # Growing each by a hair closes the cracks between them.
                    area = fill_area(shape.path, 0.0012 / scale).buffer(2e-4, join_style="mitre")
                    corners = ((cells - border) * scale).tolist()
                    parts += [affine_transform(area, (scale, 0, 0, scale, *corner)) for corner in corners]
                    colour = shape.paint.colour
            layer = shapely.union_all(parts)
            ink = ink.difference(layer) if colour == palette.paper else ink.union(layer)
    without_slivers = ink.buffer(-_SLIVER, join_style="mitre").buffer(_SLIVER, join_style="mitre")
    return without_slivers.simplify(4e-4)


def _join_across_repeats(parts: list[shapely.Polygon], period: complex) -> list[Area]:
    """The regions, each made of the parts that meet when the repeat is laid side by side."""
    tree = shapely.STRtree(parts)
    region_of = np.arange(len(parts))
    for shift in (period.real, 0), (0, period.imag):
        shifted = [translate(part, *shift) for part in parts]
        for first, second in tree.query(shifted, "intersects").T.tolist():
            region_of[region_of == region_of[first]] = region_of[second]
    return [shapely.MultiPolygon(tree.geometries[region_of == region].tolist()) for region in np.unique(region_of)]


def _cut_into_bands(ink: Area, field: Field, tiling: Tiling, palette: Palette) -> Iterator[Shape]:
    """The ink cut along a field's contours. Each band runs on a little under the next, to hide the seam."""
    box = tiling.frame.inset(-WING * tiling.by_size()[0][0] - 0.1)
    x = np.linspace(box.left, box.right, _FIELD_SAMPLES)
    y = np.linspace(box.top, box.bottom, _FIELD_SAMPLES)
    values = field.at(np.add.outer(1j * y, x), tiling.frame, tiling.seed, box.width / _FIELD_SAMPLES) * (_BANDS - 0.01)
    contours = contourpy.contour_generator(x, y, values, fill_type="OuterOffset")
    for step, colour in enumerate(ramp(palette, _BANDS)):
        progress("colouring", step / _BANDS)
        patches = []
        for points, ring_starts in zip(*contours.filled(step - 0.01, step + 1.3), strict=True):
            outline, *holes = np.split(np.asarray(points), np.asarray(ring_starts)[1:-1])
            patches.append(shapely.Polygon(outline, holes).buffer(0))
        band = shapely.union_all(patches)
        if path := as_path(ink.intersection(band)):
            yield Shape(path, Paint(colour))
