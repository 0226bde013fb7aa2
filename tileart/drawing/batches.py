"""A tile grid as vector formats draw it: one path for each layer and paint, so that no seam shows between tiles."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Bitmap, Paint, Picture, Shape, TileGrid, Walls
from tileart.drawing.seam_covers import crossings, seam_cover
from tileart.drawing.wall_runs import wall_runs
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points, as_points, as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, EAST, SOUTH, SQUARE, xy

_UNDERLAP = 0.04
_LONGEST_PATH = 40_000
"""As tiles times their size in millimetres."""
_MOST_POINTS = 1_000_000
"""In one path, which bounds the memory that writing it takes."""
_MOST_ERROR = 0.007
"""In millimetres."""
_MOST_ERROR_SHARE = 0.002


class Stamp(NamedTuple):
    """A path, and the rows of [x, y] at which it is drawn, each time perhaps turned about its origin."""

    path: Path
    origins: NDArray[Any]
    turns: Points | None = None

    def placed(self, points: NDArray[np.float64]) -> Ints:
        """For each copy, where these rows of [x, y] come, as whole numbers."""
        if self.origins.dtype.kind == "i":
            return np.asarray(self.origins[:, None] + np.rint(points).astype(np.int64))
        # Points are rounded only once placed, so that those which two tiles share stay one. The nudge breaks ties.
        own = as_points(points) * (1 if self.turns is None else self.turns[:, None])
        return np.asarray(np.floor(self.origins[:, None] + as_rows(own) + 0.513), dtype=np.int64)

    def points(self) -> Ints:
        """The x and y of every point of every copy, in order."""
        return self.placed(_points_of(self.path)).ravel()


@lru_cache(maxsize=8192)
def _points_of(path: Path) -> NDArray[np.float64]:
    return np.array([point for _, points in path for point in points])


@dataclass(frozen=True)
class Batch:
    paint: Paint
    stamps: list[Stamp]


def units_per_tile(grid: TileGrid) -> int:
    """Coordinates are whole numbers of these. Fewer make a shorter file, so take the fewest that will do."""
    if not grid.geometry.is_rectangular:
        return 200 * max(5, math.ceil(grid.size))
    # Whole walls run from corner to corner, so any number of units will do for them.
    shaped = [depth for depth in _depths(grid) if not _walls(grid, depth)]
    shapes = (shape for depth in shaped for picture in grid.pictures for shape in _shapes(picture, depth))
    used = np.array(list({n for shape in shapes for _, points in shape.path for point in points for n in point}))
    slack = min(_MOST_ERROR / grid.size, _MOST_ERROR_SHARE)
    enough = (
        units for units in (10, 20, 50, 100, 200) if (np.abs(used - np.rint(used * units) / units) <= slack).all()
    )
    return next(enough, 100 * max(5, math.ceil(grid.size)))


def places(grid: TileGrid) -> Iterator[tuple[Picture, Ints]]:
    """Each picture that is used, with the rows of [column, row] of its cells."""
    flat = grid.cells.ravel()
    order = np.argsort(flat, kind="stable")
    starts = np.searchsorted(flat[order], np.arange(len(grid.pictures) + 1))
    for picture, first, last in zip(grid.pictures, starts, starts[1:], strict=False):
        if last > first:
            yield picture, np.stack(np.divmod(order[first:last], grid.cells.shape[1])[::-1], axis=1)


def placings(grid: TileGrid, cells: Ints) -> tuple[Points, Points]:
    """For these rows of [column, row], where a picture's origin goes, in tiles, and how the picture is turned."""
    turns = grid.geometry.turns_of(cells[:, 1], cells[:, 0])
    turns = np.ones(len(cells), dtype=complex) if turns is None else turns
    return grid.geometry.centres_of(cells[:, 1], cells[:, 0]) - CENTRE * turns, turns


def reused_places(grid: TileGrid) -> Iterator[tuple[Picture, Points, Points]]:
    """The `placings` of what a format stores once for each picture: its details or its image.

    Images cannot be merged. So a square's is first drawn a little under its neighbours, where a seam would otherwise
    show, and any other is cut to `image_outline`.
    """
    if not any(picture.details or picture.image is not None for picture in grid.pictures):
        return
    reused = [(picture, cells) for picture, cells in places(grid) if picture.details or picture.image is not None]
    images = [(picture, cells) for picture, cells in reused if picture.image is not None]
    for side in (EAST, SOUTH) if images and grid.geometry.is_rectangular and not grid.overhang else ():
        has_neighbour = grid.geometry.beyond(grid.cells, side, -1) >= 0
        for picture, cells in images:
            origins, turns = placings(grid, cells[has_neighbour[cells[:, 1], cells[:, 0]]])
            yield picture, origins + SQUARE.outward(side) * _UNDERLAP, turns
    yield from ((picture, *placings(grid, cells)) for picture, cells in reused)


def image_outline(picture: Picture) -> Path | None:
    """What to cut a picture's image to, unless it fills its frame. It is a hair too large, which hides the seams."""
    return None if picture.shape == SQUARE or picture.overhang else paths.scaled(picture.shape.outline, 1.008)


def batches(grid: TileGrid, units: int, behind: Colour | None) -> Iterator[Batch]:
    """The grounds and layers in painting order, in `units` to a tile. A ground that matches `behind` is left out."""
    used = cache(lambda: list(places(grid)))
    for ground in dict.fromkeys(one.ground for one in grid.pictures if one.ground not in (behind, grid.clear)):
        if not grid.geometry.is_rectangular:
            yield from _layer(grid, [(p.shapes()[0], cells) for p, cells in used() if p.ground == ground], -1, units)
        elif outline := _blocks(np.array([*(one.ground == ground for one in grid.pictures), False])[grid.cells]):
            yield Batch(Paint(ground), [Stamp(paths.placed(outline, (0, 0), units), np.zeros((1, 2), dtype=int))])
    for depth in _depths(grid):
        if walls := _walls(grid, depth):
            paint = Paint(walls[0].paint.colour, walls[0].width, "round")
            runs = [(paths.placed(path, (0, 0), units), cells) for path, cells in wall_runs(grid, walls)]
            yield from _bands(grid, paint, runs, _band_height(grid, runs), units)
        else:
            shapes = [(shape, cells) for picture, cells in used() for shape in _shapes(picture, depth)]
            yield from _layer(grid, shapes, depth, units)


def _depths(grid: TileGrid) -> range:
    return range(max((len(picture.layers) for picture in grid.pictures), default=0))


def _walls(grid: TileGrid, depth: int) -> list[Walls]:
    """Each picture's walls, if this layer is nothing but walls of one kind."""
    layers = [picture.layers[depth] if depth < len(picture.layers) else () for picture in grid.pictures]
    walls = [layer[0] for layer in layers if len(layer) == 1 and isinstance(layer[0], Walls)]
    is_uniform = len(walls) == len(layers) and len({(one.paint, one.width) for one in walls}) == 1
    return walls if grid.matched and is_uniform else []


def _layer(grid: TileGrid, shapes: list[tuple[Shape, Ints]], depth: int, units: int) -> Iterator[Batch]:
    by_paint: dict[Paint, list[tuple[Path, Ints]]] = defaultdict(list)
    for shape, cells in shapes:
        path = shape.path if shape.paint.width else paths.clockwise(shape.path)
        by_paint[shape.paint].append((paths.placed(path, (0, 0), units), cells))
    heights = {paint: _band_height(grid, stamps) for paint, stamps in by_paint.items()}
    # The covers lie under every paint of their layer, so that they move no boundary between colours.
    if grid.geometry.is_rectangular and grid.matched and not grid.overhang:
        for paint, stamps in by_paint.items():
            if covers := list(_seam_covers(grid, depth, paint, stamps, heights[paint], units)):
                yield Batch(Paint(paint.colour), covers)
    for paint, stamps in by_paint.items():
        yield from _bands(grid, paint, stamps, heights[paint], units)


def _band_height(grid: TileGrid, stamps: list[tuple[Path, Ints]]) -> int:
    """How many rows to draw as one path. PDFium drops part of a path that is too long."""
    length = sum(len(cells) for _, cells in stamps) * grid.size
    points = sum(len(cells) * len(_points_of(path)) for path, cells in stamps)
    return math.ceil(len(grid.cells) / math.ceil(max(length / _LONGEST_PATH, points / _MOST_POINTS, 1)))


def _bands(grid: TileGrid, paint: Paint, stamps: list[tuple[Path, Ints]], height: int, units: int) -> Iterator[Batch]:
    # Fills that get no covers between their bands share a row instead. The last band has no end, since a maze's
    # lowest wall lies below its last row.
    shared = (not grid.geometry.is_rectangular or bool(grid.overhang)) and not paint.width
    tops = np.arange(0, len(grid.cells), height)
    firsts = [np.searchsorted(cells[:, 1], tops - shared).tolist() for _, cells in stamps]
    lasts = [[*np.searchsorted(cells[:, 1], tops[1:]).tolist(), len(cells)] for _, cells in stamps]
    for band in range(len(tops)):
        within = (
            (path, cells[first[band] : last[band]])
            for (path, cells), first, last in zip(stamps, firsts, lasts, strict=True)
        )
        if some := [_stamp(grid, path, cells, units) for path, cells in within if len(cells)]:
            yield Batch(replace(paint, width=paint.width * units), some)


def _shapes(picture: Picture, depth: int) -> list[Shape]:
    return [shape for layer in picture.layers[depth : depth + 1] for shape in layer if shape.path]


def _seam_covers(
    grid: TileGrid, depth: int, paint: Paint, stamps: list[tuple[Path, Ints]], band: int, units: int
) -> Iterator[Stamp]:
    """Patches where these stamps run on into another band, or into the same kind of shape in another colour."""
    for axis in (0, 1):
        meeting = _paints_at_far_edges(grid, depth, axis)
        same = np.array([*(paint in paints for paints in meeting), False])
        alike = np.array([*(any(other.width == paint.width for other in paints) for paints in meeting), False])
        if band >= len(grid.cells) and (same == alike).all():
            continue
        for path, cells in stamps:
            cells = cells[cells[:, axis] > 0]
            before = grid.cells[cells[:, 1] - axis, cells[:, 0] - (1 - axis)]
            parted = alike[before] & (~same[before] | (axis == 1) & (cells[:, 1] % band == 0))
            if parted.any() and (patch := seam_cover(path, paint.width * units, axis, units)):
                yield Stamp(patch, cells[parted] * units)


@lru_cache(maxsize=2)
def _paints_at_far_edges(grid: TileGrid, depth: int, axis: int) -> list[set[Paint]]:
    """For each picture, the paints of this layer that reach its east or south edge."""
    return [
        {shape.paint for shape in _shapes(picture, depth) if any(crossings(shape.path, shape.paint.width, axis, 1))}
        for picture in grid.pictures
    ]


def _blocks(covered: Bools) -> Path:
    """Rectangles that make up the covered cells: the runs along each row, with like rows taken together."""
    tops = np.flatnonzero(np.append(True, (covered[1:] != covered[:-1]).any(axis=1))).tolist()
    outline: list[paths.Segment] = []
    for top, bottom in zip(tops, [*tops[1:], len(covered)], strict=True):
        runs = np.flatnonzero(np.diff(covered[top], prepend=False, append=False)).reshape(-1, 2)
        for left, right in runs.tolist():
            outline += paths.rectangle(Box(left, top, right - left, bottom - top))
    return tuple(outline)


def _stamp(grid: TileGrid, path: Path, cells: Ints, units: int) -> Stamp:
    if grid.geometry.is_rectangular:
        return Stamp(path, cells * units)
    origins, turns = placings(grid, cells)
    return Stamp(path, as_rows(origins) * units, None if (turns == 1).all() else turns)


def shapes_and_bitmaps(grid: TileGrid, behind: Colour | None) -> Iterator[Shape | Bitmap]:
    """The whole grid in painting order, in millimetres on the page."""
    units = units_per_tile(grid)
    for batch in batches(grid, units, behind):
        path: list[paths.Segment] = []
        for stamp in batch.stamps:
            turns = np.ones(len(stamp.origins)) if stamp.turns is None else stamp.turns
            for origin, degrees in zip(stamp.origins.tolist(), np.angle(turns, deg=True).tolist(), strict=True):
                path += paths.placed(stamp.path, origin, 1, degrees)
        yield Shape(tuple(path), batch.paint).placed(grid.at, grid.size / units)
    for picture, origins, turns in reused_places(grid):
        parts = (picture.bitmap,) if picture.bitmap else picture.details
        for origin, turn in zip(complex(*grid.at) + origins * grid.size, turns, strict=True):
            for part in parts:
                yield part.placed(xy(origin), grid.size, math.degrees(cmath.phase(turn)))
