"""Painting a page into a band of pixel rows. Tiles are rasterised once and then copied."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item, Layer, Page, Text
from tileart.drawing.pictures import Picture, Shape, TileGrid
from tileart.formats.png.rasteriser import rasterise
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.boxes import Box

Pixels = NDArray[np.uint32]
"""Rows of RGBA pixels, each packed into one number so that it copies in one move."""
Painter = Callable[[Pixels, int], None]
"""Paints into a band whose first row is this row of the page."""

_WIDEST_RASTER = 16_000
_LARGEST_COPIED_TILE = 1500


@dataclass(frozen=True)
class Frame:
    """A page's pixels."""

    media: Box
    scale: float
    """Pixels to a millimetre."""

    @property
    def width(self) -> int:
        return max(1, round(self.media.width * self.scale))

    @property
    def height(self) -> int:
        return max(1, round(self.media.height * self.scale))


def painters(page: Page, frame: Frame) -> list[Painter]:
    def is_copied(item: Item) -> bool:
        return isinstance(item, TileGrid) and item.is_boxed and item.size * frame.scale <= _LARGEST_COPIED_TILE

    found: list[Painter] = []
    clear = page.background if page.transparent else None
    atlas = cache(partial(_atlas, clear))
    for copied, run in groupby(page.items, is_copied):
        items = list(run)
        grids = [_grid_painter(item, frame, atlas, clear) for item in items if copied and isinstance(item, TileGrid)]
        found += grids or [_vector_painter(items, frame, clear or (None if found else page.background))]
    return found


def _packed(image: object) -> Pixels:
    return np.asarray(image).view(np.uint32)[..., 0]


def _atlas(clear: Colour | None, pictures: tuple[Picture, ...], width: int, height: int) -> Pixels:
    """The pictures side by side, each stretched to this many pixels."""
    from PIL import Image

    strips = []
    at_once = max(1, _WIDEST_RASTER // (2 * width))
    for first in range(0, len(pictures), at_once):
        # Images are scaled directly, below, so that none blurs into its neighbour.
        some = tuple(replace(picture, image=None) for picture in pictures[first : first + at_once])
        # An empty cell after each picture takes whatever runs past its edge, as the outer half of a wall does.
        cells = np.full((1, 2 * len(some)), -1)
        cells[0, ::2] = np.arange(len(some))
        row = TileGrid(some, cells, (0, 0), 100, matched=False)
        spaced = _packed(rasterise([row], row.box, width * cells.size, height, clear))
        strips.append(spaced.reshape(height, -1, width)[:, ::2].reshape(height, -1))
    atlas = np.hstack(strips)
    for place, picture in enumerate(pictures):
        if picture.image is not None:
            method = Image.Resampling.NEAREST if 0 < picture.pixel_art <= width else Image.Resampling.LANCZOS
            scaled = Image.fromarray(picture.image).resize((width, height), method)
            atlas[:, place * width : (place + 1) * width] = _packed(scaled.convert("RGBA"))
    return atlas


def _grid_painter(
    grid: TileGrid, frame: Frame, atlas: Callable[[tuple[Picture, ...], int, int], Pixels], clear: Colour | None
) -> Painter:
    # Cells are snapped to whole pixels, so that no seam shows. That leaves at most two widths and two heights.
    lefts, tops = (
        np.floor((start - origin + np.arange(count + 1) * grid.size) * frame.scale + 0.5).astype(np.int64)
        for start, origin, count in zip(
            grid.at, (frame.media.left, frame.media.top), grid.cells.shape[::-1], strict=True
        )
    )
    widths = np.diff(lefts)
    xs = np.arange(max(lefts[0], 0), min(lefts[-1], frame.width))
    if not len(xs):
        return lambda band, top: None
    column = np.searchsorted(lefts, xs, side="right") - 1
    sizes = np.unique(widths[column]).tolist()
    # Where each pixel of a row is found in the strip of all pictures at all widths, for picture 0.
    base = xs - lefts[column] + (widths[column] != sizes[0]) * sizes[0] * len(grid.pictures)

    @cache
    def strip(height: int) -> Pixels:
        return np.hstack([atlas(grid.pictures, width, height) for width in sizes])

    def paint(band: Pixels, top: int) -> None:
        bottom = top + len(band)
        first = max(int(np.searchsorted(tops, top, side="right")) - 1, 0)
        for row in range(first, min(int(np.searchsorted(tops, bottom)), len(grid.cells))):
            upper, lower = max(tops[row], top), min(tops[row + 1], bottom)
            if upper < lower:
                cells = grid.cells[row, column]
                source = strip(int(tops[row + 1] - tops[row]))[upper - tops[row] : lower - tops[row]]
                pixels = source.take(base + cells * widths[column], axis=1, mode="clip")
                target = band[upper - top : lower - top, xs[0] : xs[-1] + 1]
                np.copyto(target, pixels, where=_shown(cells, pixels, clear))

    return paint


def _shown(cells: Ints, pixels: Pixels, clear: Colour | None) -> Bools | bool:
    """Which of a row's pixels to copy: not those of an empty cell, nor those of a ground that is left out."""
    if clear:
        visible: Bools = (cells >= 0) & (pixels != 0)
        return visible
    return True if cells.min() >= 0 else cells >= 0


def _pieces(item: Item) -> Iterator[tuple[Item, Box]]:
    """The item in parts that can be drawn apart, each with a box that holds it."""
    if isinstance(item, TileGrid):
        yield item, item.box
        return
    if isinstance(item, Layer):
        yield from (piece for shape in item.shapes for piece in _pieces(shape))
        return
    shape: Shape = item.outline() if isinstance(item, Text) else item
    for path in paths.subpaths(shape.path) if shape.paint.width else filter(None, [shape.path]):
        yield replace(shape, path=path), paths.bounds(path).inset(-shape.paint.width / 2)


def _vector_painter(items: Sequence[Item], frame: Frame, clear: Colour | None) -> Painter:
    from PIL import Image

    pieces = [piece for item in items for piece in _pieces(item)]
    corners = np.array([(box.left, box.top, box.right, box.bottom) for _, box in pieces]).reshape(-1, 4)
    pixels = (corners - (frame.media.left, frame.media.top) * 2) * frame.scale + (-1, -1, 2, 2)
    lefts, tops, rights, bottoms = pixels.clip(0, (frame.width, frame.height) * 2).astype(np.int64).T

    def paint(band: Pixels, top: int) -> None:
        seen = np.flatnonzero((tops < top + len(band)) & (bottoms > top))
        # Only the stretches of the band that something touches are rasterised.
        for left, right in _stretches(lefts[seen].tolist(), rights[seen].tolist()):
            here = seen[(lefts[seen] < right) & (rights[seen] > left)]
            if not len(here):
                continue
            upper, lower = max(int(tops[here].min()), top), min(int(bottoms[here].max()), top + len(band))
            x, y, width, height = (number / frame.scale for number in (left, upper, right - left, lower - upper))
            window = Box(frame.media.left + x, frame.media.top + y, width, height)
            layer = rasterise(_rejoined([pieces[n][0] for n in here]), window, right - left, lower - upper, clear)
            target = band[upper - top : lower - top, left:right]
            under = Image.frombytes("RGBA", layer.size, target.tobytes())
            target[:] = _packed(Image.alpha_composite(under, layer))

    return paint


def _rejoined(items: list[Item]) -> list[Item]:
    """Neighbouring strokes of one paint as one shape again, so that their overlaps are not painted twice."""
    joined: list[Item] = []
    for item in items:
        last = joined[-1] if joined else None
        if (
            isinstance(item, Shape)
            and isinstance(last, Shape)
            and item.paint == last.paint
            and item.paint.width
            and len(last.path) < 500
        ):
            joined[-1] = replace(last, path=last.path + item.path)
        else:
            joined.append(item)
    return joined


def _stretches(lefts: list[int], rights: list[int]) -> Iterator[tuple[int, int]]:
    merged: list[list[int]] = []
    for left, right in sorted(zip(lefts, rights, strict=True)):
        if merged and left <= merged[-1][1] + 200:
            merged[-1][1] = max(merged[-1][1], right)
        elif right > left:
            merged.append([left, right])
    for left, right in merged:
        for part in range(math.ceil((right - left) / _WIDEST_RASTER)):
            yield left + part * _WIDEST_RASTER, min(left + (part + 1) * _WIDEST_RASTER, right)
