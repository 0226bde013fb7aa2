"""A page as pixels, made in bands of rows, so that memory does not grow with the page's height.

Drawing on this canvas paints nothing yet. It makes a list of *painters*, and each band is then painted by all of them
in turn. Squares and many small hexagons are copied from an atlas (`atlas.py`), and all else is rasterised
(`rasteriser.py`).
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

import numpy as np

from tileart.drawing.canvas import Canvas
from tileart.drawing.colours import WHITE, Colour, rgb
from tileart.drawing.groups import Clipped, Shading
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import Bitmap, Paint, Shape, TileGrid
from tileart.formats.png.atlas import BrickCopier, Bricks
from tileart.formats.png.hexagons import Paper, hexagon_bricks
from tileart.formats.png.rasteriser import PackedPixels, Rasteriser, Viewport
from tileart.formats.png.squares import SquareBricks
from tileart.geometry.boxes import Box
from tileart.geometry.lattices.regular import HEXAGONS
from tileart.geometry.paths import Path
from tileart.runtime.feedback import progress

_Painter = Callable[[PackedPixels, int], None]
"""Paints into a band whose first row is this row of the page."""
_Finished = TypeVar("_Finished")

_PIXELS_PER_BAND = 2_000_000
_MOST_ROWS_PER_BAND = 4096
_WORKERS = 2
_FEW_CELLS = 1500
"""It is quicker to go through so few for every band than to pick out those of each."""
_LARGEST_COPIED_TILE = 1500
"""In pixels. An atlas of larger ones would take too much memory."""


def paint_in_bands(page: Page, viewport: Viewport, finish: Callable[[PackedPixels], _Finished]) -> Iterator[_Finished]:
    """The page's bands from the top down, each as `finish` leaves it. Several are in hand at once, on threads."""
    band_rows = min(max(1, _PIXELS_PER_BAND // viewport.width), _MOST_ROWS_PER_BAND)
    with ExitStack() as rasterisers, ThreadPoolExecutor(_WORKERS) as pool:
        canvas = PixelCanvas(viewport, rasterisers)
        page.draw(canvas)

        def make_band(top: int) -> _Finished:
            return finish(canvas.paint_band(top, min(band_rows, viewport.height - top)))

        waiting: deque[Future[_Finished]] = deque()
        for top in range(0, viewport.height, band_rows):
            progress("writing PNG", top / viewport.height)
            waiting.append(pool.submit(make_band, top))
            if len(waiting) > _WORKERS:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


class PixelCanvas(Canvas):
    """One page, ready to be painted into a viewport. Its rasterisers stay open until `rasterisers` is closed."""

    def __init__(self, viewport: Viewport, rasterisers: ExitStack) -> None:
        self._viewport = viewport
        self._rasterisers = rasterisers
        self._painters: list[_Painter] = []
        self._waiting_shapes: list[Item] = []

    def draw_page(self, page: Page) -> None:
        self._is_transparent = page.transparent
        self._clear = page.background if page.transparent else None
        self._blank_pixel = np.uint32(0) if page.transparent else _pack(WHITE)
        self._square_bricks = SquareBricks(self._clear)
        super().draw_page(page)
        self._add_waiting_shapes()

    def paint_band(self, top: int, height: int) -> PackedPixels:
        """So many rows of the page, from this one down."""
        band = np.full((height, self._viewport.width), self._blank_pixel)
        for paint in self._painters:
            paint(band, top)
        return band

    def draw_background(self, media: Box, colour: Colour) -> None:
        self._blank_pixel = _pack(colour)

    def fill(self, path: Path, paint: Paint) -> None:
        self._waiting_shapes.append(Shape(path, paint))

    def stroke(self, path: Path, paint: Paint) -> None:
        self._waiting_shapes.append(Shape(path, paint))

    def draw_bitmap(self, bitmap: Bitmap) -> None:
        self._waiting_shapes.append(bitmap)

    def draw_clipped(self, group: Clipped) -> None:
        self._waiting_shapes.append(group)

    def draw_shading(self, shading: Shading) -> None:
        self.draw_items(shading.smooth)

    def draw_tiles(self, grid: TileGrid) -> None:
        if not grid.is_boxed and np.count_nonzero(grid.cells >= 0) <= _FEW_CELLS:
            self._waiting_shapes.append(grid)
            return
        self._add_waiting_shapes()
        if bricks := self._bricks_of(grid):
            self._painters.append(BrickCopier(bricks, self._viewport, skips_transparent=bool(self._clear)).paint)
        else:
            self._painters.append(partial(self._rasterise_tiles, grid))

    def _bricks_of(self, grid: TileGrid) -> Bricks | None:
        """The grid as bricks, if copying those is a quicker way to paint it."""
        if grid.size * self._viewport.scale > _LARGEST_COPIED_TILE:
            return None
        if grid.is_boxed:
            return self._square_bricks.of(grid)
        is_on_bare_paper = not self._painters
        if grid.geometry.kind is HEXAGONS and is_on_bare_paper:
            return hexagon_bricks(grid, Paper(self.background, self._blank_pixel, self._is_transparent))
        return None

    def _add_waiting_shapes(self) -> None:
        """Make one painter of all that has been drawn since the last was made."""
        if self._waiting_shapes:
            rasteriser = Rasteriser(self._waiting_shapes, self._viewport, self.background, self._is_transparent)
            self._painters.append(self._rasterisers.enter_context(rasteriser).paint)
            self._waiting_shapes = []

    def _rasterise_tiles(self, grid: TileGrid, band: PackedPixels, top: int) -> None:
        """Draw a band afresh from the cells near it, since a whole grid's paths are too long to go through for each."""
        viewport = self._viewport.band(top, len(band))
        window = viewport.box.inset(-grid.size / 2)  # a wall's round end reaches beyond its cell
        if grid.box.overlaps(window) and (near := grid.part_in(window)):
            with Rasteriser([near], viewport, self.background, self._is_transparent) as rasteriser:
                rasteriser.paint(band)


def _pack(colour: Colour) -> np.uint32:
    """An opaque pixel of this colour."""
    pixel: np.uint32 = np.array([*rgb(colour), 255], dtype=np.uint8).view(np.uint32)[0]
    return pixel
