"""Christopher Carlson's winged Truchet tiles (Bridges 2018), whose curves run on unbroken from size to size.

A band crosses the middle third of each side. The wings are discs at the corners in the ground's tone, and at the middle
of the sides in the band's. A tile of half the size has its tones swapped, and is painted later.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.batches import places
from tileart.drawing.pictures import UNIT_SQUARE, Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.fields import Field, linear
from tileart.geometry.paths import Path, Point
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress
from tileart.styles.base import DrawContext
from tileart.styles.colouring.ramps import ramp, stops
from tileart.styles.palettes import Palette
from tileart.styles.pipes import MIDPOINTS

if TYPE_CHECKING:
    from tileart.drawing.areas import Area

WING = 1 / 3
MAX_COLOURED_TILES = 40_000
"""Each takes about 70 kilobytes while the regions are found."""
_BANDS = 40
_CORNERS = ((1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0))
_SMALLEST_REGION = 1e-3


def _bend(corner: int) -> Path:
    """The band from the north side to the east, turned."""
    band = paths.joined(paths.arc((1, 0), 2 / 3, 180, 90), paths.arc((1, 0), 1 / 3, 90, 180))
    return paths.clockwise(paths.turned((*band, paths.CLOSE), corner))


def _bar(turns: int) -> Path:
    return paths.turned(paths.rectangle(Box(1 / 3, 0, 1 / 3, 1)), turns)


def _web(corners: Sequence[int], *rest: Point) -> Path:
    """What lies between the discs at these corners, closed by way of any further points."""
    rims = [paths.turned(paths.arc((1, 0), 1 / 3, 180, 90), corner) for corner in corners]
    return paths.clockwise((*paths.joined(*rims, *([paths.polyline(*rest)] if rest else [])), paths.CLOSE))


def motif(tile: Tile) -> Path:
    """The band's tone within the tile. A tile of two arcs, or one that is not named for a motif, has arcs."""
    motifs = {
        "bar": _bar(0),
        "dots": (),
        "web": _web(range(4)),
        "cross": _bar(0) + _bar(1),
        "frown": _bend(0),
        "tee": _web((3, 0), (1, 2 / 3), (0, 2 / 3)),
    }
    first = int(tile.id == "1")
    return motifs.get(tile.id, _bend(first) + _bend(first + 2))


def draw(tile: Tile, context: DrawContext) -> Picture:
    ground, band = (context.palette.paper, context.palette.ink)[:: -1 if context.is_swapped else 1]
    corners = paths.rectangle(UNIT_SQUARE) + sum((paths.circle(corner, WING) for corner in _CORNERS), ())
    bands = motif(tile) + sum((paths.circle(middle, WING / 2) for middle in MIDPOINTS), ())
    # The largest tiles' ground is the paper itself.
    is_bare = not context.span and ground == context.palette.paper
    layers = () if is_bare else (Shape(corners, Paint(ground)),), (Shape(bands, Paint(band)),)
    return Picture(context.palette.paper, layers, overhang=WING)


def regions(
    tiling: Tiling, grids: list[TileGrid], colouring: str | None, field: Field | None, palette: Palette
) -> list[Shape]:
    """The ink as whole regions, coloured one by one or by a field, and measured in the smallest tiles."""
    import shapely
    from shapely.affinity import affine_transform

    from tileart.drawing.areas import as_path, filled, polygons

    if (count := sum(np.count_nonzero(grid.cells >= 0) for grid in grids)) > MAX_COLOURED_TILES:
        raise ConfigError(
            f"{count:,} winged tiles are too many to colour by region, and the limit is {MAX_COLOURED_TILES:,}",
            "Use fewer cells or levels, or leave them in two colours.",
            setting=("style", "vary", "colour") if field else ("style", "colouring"),
        )
    ink: Area = shapely.Polygon()
    unit = grids[0].size / tiling.by_size()[0][0]
    for grid in grids:
        progress("finding regions")
        for depth in (0, 1):
            parts, colour = [], palette.paper
            for picture, cells in places(grid):
                for shape in picture.layers[depth]:
                    # Growing each by a hair closes the cracks between them.
                    area, colour = (
                        filled(shape.path, 0.0012 * unit / grid.size).buffer(2e-4, join_style="mitre"),
                        shape.paint.colour,
                    )
                    scale = grid.size / unit
                    parts += [affine_transform(area, (scale, 0, 0, scale, *at)) for at in (cells * scale).tolist()]
            layer = shapely.union_all(parts)
            ink = ink.difference(layer) if colour == palette.paper else ink.union(layer)
    found = [
        part
        for part in polygons(ink.buffer(-0.004, join_style="mitre").buffer(0.004, join_style="mitre").simplify(4e-4))
        if part.area > _SMALLEST_REGION
    ]
    if field or colouring == "gradient":
        return [*_in_bands(shapely.MultiPolygon(found), field or Field(partial(linear, 65)), tiling, palette)]
    # The largest regions take turns, so that no one colour swamps the rest.
    colours, found = stops(palette), sorted(found, key=lambda part: -round(part.area, 3))
    return [Shape(as_path(part), Paint(colours[rank % len(colours)])) for rank, part in enumerate(found)]


def _in_bands(ink: "Area", field: Field, tiling: Tiling, palette: Palette) -> Iterator[Shape]:
    """The ink cut along a field's contours. Each band runs on a little under the next, to hide the seam."""
    import contourpy
    import shapely

    from tileart.drawing.areas import as_path

    box = tiling.frame.inset(-WING * tiling.by_size()[0][0] - 0.1)
    x, y = np.linspace(box.left, box.right, 160), np.linspace(box.top, box.bottom, 160)
    values = field.at(np.add.outer(1j * y, x), tiling.frame, tiling.seed, box.width / 160) * (_BANDS - 0.01)
    contours = contourpy.contour_generator(x, y, values, fill_type="OuterOffset")
    for step, colour in enumerate(ramp(palette, _BANDS)):
        progress("colouring", step / _BANDS)
        rings = (
            np.split(np.asarray(points), np.asarray(ends)[1:-1])
            for points, ends in zip(*contours.filled(step - 0.01, step + 1.3), strict=True)
        )
        band = shapely.union_all([shapely.Polygon(outer, holes).buffer(0) for outer, *holes in rings])
        if path := as_path(ink.intersection(band)):
            yield Shape(path, Paint(colour))
