"""A grid of opaque squares as bricks. Each cell is one, and its picture is its kind."""

from dataclasses import replace
from functools import partial

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Picture, TileGrid
from tileart.formats.png.atlas import Bricks, average_blocks
from tileart.formats.png.rasteriser import PackedPixels, Rasteriser, Viewport
from tileart.geometry.arrays import Ints
from tileart.geometry.boxes import Box

_MOST_PIXELS_KEPT = 6_000_000
_TILE_SIZE = 100
"""In millimetres. Any size would do, but the rounding in a large tile's PDF is too small to show."""


class SquareBricks:
    """Makes the bricks of a page's grids, without any grounds of the colour `clear`.

    It keeps some of what it has rasterised, since a sheet or a contact sheet has many small grids of the same pictures.
    """

    def __init__(self, clear: Colour | None) -> None:
        self._clear = clear
        self._kept: dict[tuple[Picture, int, int, int], PackedPixels] = {}
        self._pixels_kept = 0

    def of(self, grid: TileGrid) -> Bricks:
        return Bricks(grid.cells, Box(*grid.at, grid.size, grid.size), partial(self._rasterise, grid))

    def _rasterise(self, grid: TileGrid, kinds: Ints, width: int, height: int, oversampling: int) -> PackedPixels:
        keys = [(grid.pictures[kind], width, height, oversampling) for kind in kinds.tolist()]
        new_keys = [key for key in keys if key not in self._kept]
        new = {}
        if new_keys:
            pictures = [picture for picture, *_ in new_keys]
            pixels = _rasterise_pictures(pictures, width, height, oversampling, self._clear)
            new = dict(zip(new_keys, np.hsplit(pixels, len(pictures)), strict=True))
            if self._pixels_kept + pixels.size <= _MOST_PIXELS_KEPT:
                self._pixels_kept += pixels.size
                self._kept |= new
        return np.hstack([new[key] if key in new else self._kept[key] for key in keys])


def _rasterise_pictures(
    pictures: list[Picture], width: int, height: int, oversampling: int, clear: Colour | None
) -> PackedPixels:
    samples = _rasterise_shapes(pictures, width * oversampling, height * oversampling, clear)
    pixels = average_blocks(samples, oversampling)
    for index, picture in enumerate(pictures):
        if picture.image is not None:
            pixels[:, index * width : (index + 1) * width] = _resize_image(picture, width, height)
    return pixels


def _rasterise_shapes(pictures: list[Picture], width: int, height: int, clear: Colour | None) -> PackedPixels:
    # Every other cell is empty, so that no picture can stray into the next.
    cells = np.full((1, 2 * len(pictures)), -1)
    cells[0, ::2] = np.arange(len(pictures))
    without_images = tuple(picture if picture.image is None else replace(picture, image=None) for picture in pictures)
    row = TileGrid(without_images, cells, (0, 0), _TILE_SIZE, matched=False)
    viewport = Viewport(Box(0, 0, cells.size * _TILE_SIZE, _TILE_SIZE), cells.size * width, height)
    pixels = np.zeros((height, viewport.width), dtype=np.uint32)
    with Rasteriser([row], viewport, behind=clear, is_transparent=True) as rasteriser:
        rasteriser.paint(pixels)
    by_cell = pixels.reshape(height, cells.size, width)
    return by_cell[:, ::2].reshape(height, -1)


def _resize_image(picture: Picture, width: int, height: int) -> PackedPixels:
    from PIL import Image

    is_enlarged_pixel_art = 0 < picture.pixel_art <= width
    method = Image.Resampling.NEAREST if is_enlarged_pixel_art else Image.Resampling.LANCZOS
    image = Image.fromarray(np.asarray(picture.image)).resize((width, height), method)
    return np.asarray(image.convert("RGBA")).view(np.uint32)[..., 0]
