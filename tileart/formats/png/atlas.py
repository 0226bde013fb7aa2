"""Square tiles, painted by copying pixels. This is what makes a poster's PNG quick.

Each cell is snapped to whole pixels, which leaves at most two widths and two heights of cell, and no seams. Each
picture is rasterised once at each size, into an *atlas*: an image with the pictures side by side. A row of cells is
then one gather from the atlas.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Picture, TileGrid
from tileart.formats.png.rasteriser import PackedPixels, Rasteriser, Viewport
from tileart.geometry.arrays import Ints
from tileart.geometry.boxes import Box

AtlasMaker = Callable[[tuple[Picture, ...], int, int], PackedPixels]
"""Gives the atlas of these pictures, each so many pixels wide and high."""

_PIXELS_ACROSS_AT_ONCE = 8000
_TILE_SIZE = 100
"""In millimetres. Any size would do, but the rounding in a large tile's PDF is too small to show."""
_MOST_OVERSAMPLING = 4
_MOST_SAMPLES = 3_000_000
"""An atlas is rasterised up to so many times finer, as long as it then has no more samples than this."""


def make_atlas(clear: Colour | None, pictures: tuple[Picture, ...], width: int, height: int) -> PackedPixels:
    """The pictures side by side, each stretched to this many pixels. Grounds of the colour `clear` are left out."""
    # Where two strokes share an edge, both darken its pixels, which shows as a bump. Finer samples make that slight.
    affordable = math.isqrt(_MOST_SAMPLES // (len(pictures) * width * height))
    oversampling = min(max(affordable, 1), _MOST_OVERSAMPLING)
    at_once = max(1, _PIXELS_ACROSS_AT_ONCE // (width * oversampling))
    groups = (pictures[first : first + at_once] for first in range(0, len(pictures), at_once))
    samples = (_rasterise_shapes(group, width * oversampling, height * oversampling, clear) for group in groups)
    atlas = np.hstack([_average_blocks(group, oversampling) for group in samples])
    for index, picture in enumerate(pictures):
        if picture.image is not None:
            atlas[:, index * width : (index + 1) * width] = _resize_image(picture, width, height)
    return atlas


def _rasterise_shapes(pictures: tuple[Picture, ...], width: int, height: int, clear: Colour | None) -> PackedPixels:
    # Every other cell is empty, so that no picture can stray into the next.
    cells = np.full((1, 2 * len(pictures)), -1)
    cells[0, ::2] = np.arange(len(pictures))
    without_images = tuple(replace(picture, image=None) for picture in pictures)
    row = TileGrid(without_images, cells, (0, 0), _TILE_SIZE, matched=False)
    viewport = Viewport(Box(0, 0, cells.size * _TILE_SIZE, _TILE_SIZE), cells.size * width, height)
    pixels = np.zeros((height, viewport.width), dtype=np.uint32)
    with Rasteriser([row], viewport, behind=clear, is_transparent=True) as rasteriser:
        rasteriser.paint(pixels)
    by_cell = pixels.reshape(height, cells.size, width)
    return by_cell[:, ::2].reshape(height, -1)


def _average_blocks(samples: PackedPixels, side: int) -> PackedPixels:
    """One pixel for each square block of samples."""
    if side == 1:
        return samples
    from PIL import Image

    channels = np.ascontiguousarray(samples).view(np.uint8).reshape(*samples.shape, 4)
    return np.asarray(Image.fromarray(channels).reduce(side)).view(np.uint32)[..., 0]


def _resize_image(picture: Picture, width: int, height: int) -> PackedPixels:
    from PIL import Image

    is_enlarged_pixel_art = 0 < picture.pixel_art <= width
    method = Image.Resampling.NEAREST if is_enlarged_pixel_art else Image.Resampling.LANCZOS
    image = Image.fromarray(np.asarray(picture.image)).resize((width, height), method)
    return np.asarray(image.convert("RGBA")).view(np.uint32)[..., 0]


class TileCopier:
    """Paints a grid of square tiles into any rows of a viewport.

    With `skips_transparent`, what lies under a picture's empty pixels is left as it is.
    """

    def __init__(self, grid: TileGrid, viewport: Viewport, atlas_of: AtlasMaker, skips_transparent: bool) -> None:
        self._grid = grid
        self._atlas_of = atlas_of
        self._skips_transparent = skips_transparent
        self._atlases_by_height: dict[int, PackedPixels] = {}
        rows, columns = grid.cells.shape
        step = grid.size * viewport.scale
        self._tops = _pixel_edges((grid.at[1] - viewport.box.top) * viewport.scale, step, rows)
        lefts = _pixel_edges((grid.at[0] - viewport.box.left) * viewport.scale, step, columns)

        # Each array below has an entry for each column of pixels of the grid that the viewport shows.
        self._xs = np.arange(max(lefts[0], 0), min(lefts[-1], viewport.width))
        self._columns = np.searchsorted(lefts, self._xs, side="right") - 1
        self._widths = np.diff(lefts)[self._columns]
        self._distinct_widths = sorted(set(self._widths.tolist()))
        # The narrow atlas comes first, and the wide one after it. A pixel is copied from
        # x = its atlas's start + its x within the cell + its picture's index × the cell's width.
        narrowest = min(self._distinct_widths, default=0)
        atlas_starts = np.where(self._widths == narrowest, 0, narrowest * len(grid.pictures))
        self._xs_in_first_picture = atlas_starts + self._xs - lefts[self._columns]

    def paint(self, band: PackedPixels, top: int) -> None:
        """Paint over these pixels, whose first row is row `top` of the viewport."""
        if not len(self._xs):
            return
        bottom = top + len(band)
        first_row = max(int(np.searchsorted(self._tops, top, side="right")) - 1, 0)
        end_row = min(int(np.searchsorted(self._tops, bottom)), len(self._grid.cells))
        for row in range(first_row, end_row):
            row_top, row_bottom = self._tops[row : row + 2].tolist()
            upper = max(row_top, top)
            lower = min(row_bottom, bottom)
            if upper < lower:
                source = self._atlases_of_height(row_bottom - row_top)[upper - row_top : lower - row_top]
                target = band[upper - top : lower - top, self._xs[0] : self._xs[-1] + 1]
                self._copy_row(row, source, target)

    def _atlases_of_height(self, height: int) -> PackedPixels:
        """The atlases of this height as one image, the narrower first."""
        if height not in self._atlases_by_height:
            atlases = [self._atlas_of(self._grid.pictures, width, height) for width in self._distinct_widths]
            self._atlases_by_height[height] = np.hstack(atlases)
        return self._atlases_by_height[height]

    def _copy_row(self, row: int, atlases: PackedPixels, target: PackedPixels) -> None:
        pictures = self._grid.cells[row, self._columns]
        # An empty cell's negative index is clipped, and its pixels are then left out.
        pixels = atlases.take(self._xs_in_first_picture + pictures * self._widths, axis=1, mode="clip")
        if self._skips_transparent:
            np.copyto(target, pixels, where=(pictures >= 0) & (pixels != 0))
        elif pictures.min() < 0:
            np.copyto(target, pixels, where=pictures >= 0)
        else:
            np.copyto(target, pixels)


def _pixel_edges(start: float, step: float, cells: int) -> Ints:
    """The nearest whole pixel to each edge of so many cells in a line."""
    return np.floor(start + np.arange(cells + 1) * step + 0.5).astype(np.int64)
