"""A tile grid as it is painted: a few long paths, and then copies of what each picture has besides.

The grounds come first and then each layer, across the whole grid. All of a layer's shapes in one paint are a *batch*,
which is painted as one path so that no seam shows (see `seams.py`). A very long one is parted into *bands* of rows.
A batch holds each shape once, with the places of its copies, and its coordinates are written as whole numbers of
small units, which is quick and short.

A picture's details and its image go on top. A format can store those once, and refer to them at each place.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Bitmap, Paint, Picture, Shape, TileGrid
from tileart.drawing.seams import GridLayer, image_underlays, underlays
from tileart.drawing.wall_runs import wall_runs
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points, as_points, as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy

_LONGEST_PATH = 40_000
"""As tiles times their size in millimetres. PDFium drops part of a path that is much longer."""
_MOST_POINTS = 1_000_000
"""In one path, which bounds the memory that writing it takes."""
_COARSE_UNITS = (10, 20, 50, 100, 200)
_MOST_ERROR = 0.007
_MOST_ERROR_SHARE = 0.002
"""How far rounding to coarse units may move a point: in millimetres, and as a share of a tile."""
_HALF_AND_A_NUDGE = 0.513
"""Added before rounding down. With just a half, two tiles could round a point that they share in different ways."""

_Placed = list[tuple[Shape, Ints]]
"""Shapes, each with the rows of [column, row] of its cells in reading order."""


class PathCopies(NamedTuple):
    """A path, and the rows of [x, y] at which it is drawn, each time perhaps turned about its origin."""

    path: Path
    origins: NDArray[Any]
    turns: Points | None = None

    def place(self, points: NDArray[np.float64]) -> Ints:
        """For each copy, where these rows of [x, y] come, as whole numbers."""
        if self.origins.dtype.kind == "i":
            return np.asarray(self.origins[:, None] + np.rint(points).astype(np.int64))
        if self.turns is not None:
            points = as_rows(as_points(points) * self.turns[:, None])
        # Points are rounded only once placed, so that those which two tiles share stay one.
        return np.asarray(np.floor(self.origins[:, None] + points + _HALF_AND_A_NUDGE), dtype=np.int64)

    def coordinates(self) -> Ints:
        """The x and y of every point of every copy, in order."""
        return self.place(_points_of(self.path)).ravel()


class Batch(NamedTuple):
    """What is painted as one path. Its coordinates and its paint's width are in `units` to a tile."""

    paint: Paint
    copies: list[PathCopies]
    units: int


class PictureCopies(NamedTuple):
    """The places of a picture's details or its image: where its origin goes, in tiles, and how it is turned."""

    picture: Picture
    origins: Points
    turns: Points


def batches(grid: TileGrid, behind: Colour | None) -> Iterator[Batch]:
    """A grid's grounds and layers in painting order. A ground that matches what is `behind` it is left out."""
    depths = range(max((len(picture.layers) for picture in grid.pictures), default=0))
    layers = [GridLayer(depth, [_shapes_at(picture, depth) for picture in grid.pictures]) for depth in depths]
    walls = [wall_runs(grid, depth) for depth in depths]
    # Whole walls run from corner to corner, so they ask nothing of the units.
    units = _choose_units(grid, [layer for layer, runs in zip(layers, walls, strict=True) if runs is None])
    yield from _ground_batches(grid, behind, units)
    for layer, runs in zip(layers, walls, strict=True):
        if runs is None:
            yield from _layer_batches(grid, layer, units)
        else:
            yield from _in_bands(grid, runs, units)


def picture_copies(grid: TileGrid) -> Iterator[PictureCopies]:
    """The places of a grid's details and images, in painting order. An image comes first as an underlay."""
    reused = [index for index, picture in enumerate(grid.pictures) if picture.details or picture.image is not None]
    if not reused:
        return
    numbers = grid.numbers_by_picture
    used = [(grid.pictures[index], numbers[index]) for index in reused if len(numbers[index])]
    for picture, cells in used:
        if picture.image is not None and not grid.overhang:
            for shifted_cells, shift in image_underlays(grid, picture, cells):
                origins, turns = grid.placements(grid.columns_and_rows(shifted_cells))
                yield PictureCopies(picture, origins + shift * turns, turns)
    for picture, cells in used:
        yield PictureCopies(picture, *grid.placements(grid.columns_and_rows(cells)))


def reused_parts(picture: Picture) -> tuple[Bitmap | Shape, ...]:
    """What is drawn at each of a picture's `PictureCopies`."""
    bitmap = picture.bitmap
    return (bitmap, *picture.details) if bitmap else picture.details


def shapes_and_bitmaps(grid: TileGrid, behind: Colour | None) -> Iterator[Shape | Bitmap]:
    """The whole grid in painting order, in millimetres on the page."""
    for batch in batches(grid, behind):
        segments: list[paths.Segment] = []
        for path, origins, turns in batch.copies:
            angles = np.zeros(len(origins)) if turns is None else np.angle(turns, deg=True)
            for origin, degrees in zip(origins.tolist(), angles.tolist(), strict=True):
                segments += paths.place(path, origin, 1, degrees)
        yield Shape(tuple(segments), batch.paint).place(grid.at, grid.size / batch.units)
    for picture, origins, turns in picture_copies(grid):
        on_page = complex(*grid.at) + origins * grid.size
        for origin, degrees in zip(on_page.tolist(), np.angle(turns, deg=True).tolist(), strict=True):
            yield from (part.place(xy(origin), grid.size, degrees) for part in reused_parts(picture))


def _shapes_at(picture: Picture, depth: int) -> tuple[Shape, ...]:
    if depth >= len(picture.layers):
        return ()
    return tuple(shape for shape in picture.layers[depth] if shape.path)


def _choose_units(grid: TileGrid, layers: list[GridLayer]) -> int:
    """How many units make a tile. Fewer make a shorter file, so this is the fewest that will do."""
    if not grid.geometry.is_rectangular:  # for speed: only squares all lie a whole number of tiles apart
        return 2 * _fine_units(grid)
    shapes = (shape for layer in layers for shapes in layer.shapes for shape in shapes)
    points = {point for shape in shapes for _, points in shape.path for point in points}
    coordinates = np.array(list(points))
    allowed_error = min(_MOST_ERROR / grid.size, _MOST_ERROR_SHARE)
    for units in _COARSE_UNITS:
        errors = np.abs(coordinates - np.rint(coordinates * units) / units)
        if (errors <= allowed_error).all():
            return units
    return _fine_units(grid)


def _fine_units(grid: TileGrid) -> int:
    """Enough units for any shape: a hundred to a millimetre, and at least five hundred to a tile."""
    return 100 * max(5, math.ceil(grid.size))


def _ground_batches(grid: TileGrid, behind: Colour | None, units: int) -> Iterator[Batch]:
    """The grounds, which are a layer like any other."""
    grounds: list[tuple[Shape, ...]] = [
        () if picture.ground in (behind, grid.clear) else (Shape(picture.shape.outline, Paint(picture.ground)),)
        for picture in grid.pictures
    ]
    layer = GridLayer(-1, grounds)
    paints = dict.fromkeys(shape.paint for shapes in grounds for shape in shapes)
    if not paints:
        return
    if not grid.geometry.is_rectangular:
        yield from _layer_batches(grid, layer, units)
        return
    # For speed, squares are joined into rectangles, which are so few that they need no bands.
    yield from _underlay_batches(grid, layer, len(grid.cells), units)
    for paint in paints:
        has_this_ground = [picture.ground == paint.colour for picture in grid.pictures]
        covered = np.array([*has_this_ground, False])[grid.cells]
        if outline := _rectangles(covered):
            once = PathCopies(paths.place(outline, (0, 0), units), np.zeros((1, 2), dtype=int))
            yield Batch(paint, [once], units)


def _rectangles(covered: Bools) -> Path:
    """Rectangles that make up the covered cells: the runs along each row, with like rows taken together."""
    differs_from_above = (covered[1:] != covered[:-1]).any(axis=1)
    tops = np.flatnonzero(np.append(True, differs_from_above)).tolist()
    outline: list[paths.Segment] = []
    for top, bottom in zip(tops, [*tops[1:], len(covered)], strict=True):
        runs = np.flatnonzero(np.diff(covered[top], prepend=False, append=False)).reshape(-1, 2)
        for left, right in runs.tolist():
            outline += paths.rectangle(Box(left, top, right - left, bottom - top))
    return tuple(outline)


def _layer_batches(grid: TileGrid, layer: GridLayer, units: int) -> Iterator[Batch]:
    """One layer: the underlays of its seams, and then its shapes."""
    placed: _Placed = []
    for shapes, numbers in zip(layer.shapes, grid.numbers_by_picture, strict=True):
        if shapes and len(numbers):
            cells = grid.columns_and_rows(numbers)
            placed += ((shape, cells) for shape in shapes)
    band_rows = _rows_per_band(grid, placed)
    yield from _underlay_batches(grid, layer, band_rows, units)
    yield from _in_bands(grid, placed, units, band_rows)


def _underlay_batches(grid: TileGrid, layer: GridLayer, band_rows: int, units: int) -> Iterator[Batch]:
    return _in_bands(grid, underlays(grid, layer, band_rows), max(units, _fine_units(grid)))


def _rows_per_band(grid: TileGrid, placed: _Placed) -> int:
    """How many rows to paint as one path, so that no paint's path is too long."""
    tiles: dict[Paint, int] = defaultdict(int)
    points: dict[Paint, int] = defaultdict(int)
    for shape, cells in placed:
        tiles[shape.paint] += len(cells)
        points[shape.paint] += len(cells) * len(_points_of(shape.path))
    bands_by_length = max(tiles.values(), default=0) * grid.size / _LONGEST_PATH
    bands_by_points = max(points.values(), default=0) / _MOST_POINTS
    bands = math.ceil(max(bands_by_length, bands_by_points, 1))
    return math.ceil(len(grid.cells) / bands)


def _in_bands(grid: TileGrid, placed: _Placed, units: int, band_rows: int | None = None) -> Iterator[Batch]:
    """A batch for each paint and each band."""
    tops = np.arange(0, len(grid.cells), band_rows or _rows_per_band(grid, placed))
    bands_by_paint: dict[Paint, list[list[tuple[Path, Ints]]]] = defaultdict(lambda: [[] for _ in tops])
    for shape, cells in placed:
        # Fills that wind alike merge. Others would cancel where they overlap.
        path = shape.path if shape.paint.width else paths.clockwise(shape.path)
        path = paths.place(path, (0, 0), units)
        # The last band has no end, since a maze's lowest wall lies below its last row.
        cuts = [0, *np.searchsorted(cells[:, 1], tops[1:]).tolist(), len(cells)]
        for band, first, last in zip(bands_by_paint[shape.paint], cuts, cuts[1:], strict=False):
            if first < last:
                band.append((path, cells[first:last]))
    for paint, bands in bands_by_paint.items():
        for band in filter(None, bands):
            copies = [_copies_in(grid, path, cells, units) for path, cells in band]
            yield Batch(replace(paint, width=paint.width * units), copies, units)


def _copies_in(grid: TileGrid, path: Path, cells: Ints, units: int) -> PathCopies:
    if grid.geometry.is_rectangular:  # for speed: whole numbers need no rounding
        return PathCopies(path, cells * units)
    origins, turns = grid.placements(cells)
    return PathCopies(path, as_rows(origins) * units, None if (turns == 1).all() else turns)


@lru_cache(maxsize=8192)
def _points_of(path: Path) -> NDArray[np.float64]:
    return np.array([point for _, points in path for point in points])
