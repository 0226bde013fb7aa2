"""Tiles painted by copying pixels. This is what makes a poster's PNG quick.

A grid is taken as rows of *bricks*: equal rectangles, of a few kinds. Each brick is snapped to whole pixels, which
leaves at most two widths and two heights, and no seams. Each kind is rasterised once at each size that it has, into an
*atlas*: an image with the bricks side by side. A row of bricks is then one gather from the atlas.
"""

import math
import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tileart.formats.png.rasteriser import PackedPixels, Viewport
from tileart.geometry.arrays import Ints
from tileart.geometry.boxes import Box

_MOST_OVERSAMPLING = 4
_MOST_SAMPLES = 3_000_000
"""Bricks are rasterised up to so many times finer, as long as one of each kind has no more samples than this."""
_SAMPLES_ACROSS_AT_ONCE = 4000
_LARGEST_ATLASES = 24_000_000
"""In pixels: the most that are kept for a whole grid."""
_PIXELS_IN_A_COURSE = 3_000_000
"""Where that is too few, or bricks seldom recur, atlases are made for a *course* of rows with about so many."""
_HALF_AND_A_NUDGE = 0.500_013
"""Added before rounding down. With just a half, edges that lie on half pixels could give bricks of three widths."""


class Bricks(NamedTuple):
    """A grid as rectangles."""

    kinds: Ints
    """For each brick, by row and column, the number of its kind, or -1 for none."""
    first: Box
    """The top left brick, on the page."""
    rasterise: Callable[[Ints, int, int, int], PackedPixels]
    """Gives bricks of these kinds side by side, with this width and height, from so many times finer samples."""


class _Atlas(NamedTuple):
    pixels: PackedPixels
    starts: Ints
    """By its kind and by whether it is wide, the x at which a brick begins."""


class BrickCopier:
    """Paints bricks into any rows of a viewport.

    With `skips_transparent`, what lies under a brick's empty pixels is left as it is.
    """

    def __init__(self, bricks: Bricks, viewport: Viewport, skips_transparent: bool) -> None:
        self._bricks = bricks
        self._skips_transparent = skips_transparent
        rows, columns = bricks.kinds.shape
        first = bricks.first.place((-viewport.box.left, -viewport.box.top), 1).place((0, 0), viewport.scale)
        self._tops = _pixel_edges(first.top, first.height, rows)
        lefts = _pixel_edges(first.left, first.width, columns)
        self._narrow = int(np.diff(lefts).min())
        self._is_wide = np.diff(lefts) - self._narrow

        # Each of these has an entry for each column of pixels that the bricks and the viewport share.
        self._xs = np.arange(max(lefts[0], 0), min(lefts[-1], viewport.width))
        self._columns = np.searchsorted(lefts, self._xs, side="right") - 1
        self._xs_in_brick = self._xs - lefts[self._columns]

        self._kind_count = int(bricks.kinds.max()) + 1
        brick_pixels = math.ceil(first.width) * math.ceil(first.height)
        # Where two strokes share an edge, both darken its pixels, which shows as a bump. Finer samples make it slight.
        affordable = math.isqrt(_MOST_SAMPLES // max(self._kind_count * brick_pixels, 1))
        self._oversampling = min(max(affordable, 1), _MOST_OVERSAMPLING)
        atlas_pixels = 4 * self._kind_count * brick_pixels
        is_worth_keeping = atlas_pixels <= min(_LARGEST_ATLASES, bricks.kinds.size * brick_pixels)
        self._rows_in_a_course = rows if is_worth_keeping else max(_PIXELS_IN_A_COURSE // (columns * brick_pixels), 1)
        self._atlases: dict[tuple[int, int], _Atlas] = {}
        self._making_atlas = threading.Lock()

    def paint(self, band: PackedPixels, top: int) -> None:
        """Paint over these pixels, whose first row is row `top` of the viewport."""
        if not len(self._xs):
            return
        bottom = top + len(band)
        first_row = max(int(np.searchsorted(self._tops, top, side="right")) - 1, 0)
        end_row = min(int(np.searchsorted(self._tops, bottom)), len(self._bricks.kinds))
        for row in range(first_row, end_row):
            row_top, row_bottom = self._tops[row : row + 2].tolist()
            upper = max(row_top, top)
            lower = min(row_bottom, bottom)
            if upper < lower:
                pixels, starts = self._atlas_for(row // self._rows_in_a_course, row_bottom - row_top)
                target = band[upper - top : lower - top, self._xs[0] : self._xs[-1] + 1]
                self._copy_row(row, _Atlas(pixels[upper - row_top : lower - row_top], starts), target)

    def _atlas_for(self, course: int, height: int) -> _Atlas:
        with self._making_atlas:
            if (course, height) not in self._atlases:
                # The other thread may still be in the course before, but in none before that.
                self._atlases = {key: atlas for key, atlas in self._atlases.items() if key[0] >= course - 1}
                self._atlases[course, height] = self._make_atlas(course, height)
            return self._atlases[course, height]

    def _make_atlas(self, course: int, height: int) -> _Atlas:
        """The atlas of the bricks that show in those rows of a course that have this height."""
        rows = slice(course * self._rows_in_a_course, (course + 1) * self._rows_in_a_course)
        columns = slice(self._columns[0], self._columns[-1] + 1)
        kinds = self._bricks.kinds[rows, columns][np.diff(self._tops)[rows] == height]
        is_used = np.zeros((self._kind_count + 1, 2), dtype=bool)
        is_used[kinds, self._is_wide[columns]] = True
        is_used[-1] = False
        widths = is_used * (self._narrow + np.arange(2))

        # The narrow bricks come first. One more column is there to be read where there is no brick.
        starts = (widths.T.cumsum().reshape(2, -1) - widths.T).T
        pixels = np.zeros((height, widths.sum() + 1), dtype=np.uint32)
        for is_wide, width in enumerate((self._narrow, self._narrow + 1)):
            used = np.flatnonzero(widths[:, is_wide])
            at_once = max(_SAMPLES_ACROSS_AT_ONCE // max(width * self._oversampling, 1), 1)
            for first in range(0, len(used), at_once):
                group = self._bricks.rasterise(used[first : first + at_once], width, height, self._oversampling)
                left = starts[used[first], is_wide]
                pixels[:, left : left + group.shape[1]] = group
        return _Atlas(pixels, starts)

    def _copy_row(self, row: int, atlas: _Atlas, target: PackedPixels) -> None:
        kinds = self._bricks.kinds[row]
        xs_in_atlas = atlas.starts[kinds, self._is_wide].take(self._columns) + self._xs_in_brick
        pixels = atlas.pixels.take(xs_in_atlas, axis=1, mode="clip")
        if self._skips_transparent:
            np.copyto(target, pixels, where=(kinds[self._columns] >= 0) & (pixels != 0))
        elif kinds.min() < 0:
            np.copyto(target, pixels, where=kinds[self._columns] >= 0)
        else:
            np.copyto(target, pixels)


def average_blocks(samples: PackedPixels, side: int) -> PackedPixels:
    """One pixel for each square block of samples."""
    if side == 1:
        return samples
    from PIL import Image

    channels = np.ascontiguousarray(samples).view(np.uint8).reshape(*samples.shape, 4)
    return np.array(Image.fromarray(channels).reduce(side)).view(np.uint32)[..., 0]


def _pixel_edges(start: float, step: float, bricks: int) -> Ints:
    """The nearest whole pixel to each edge of so many bricks in a line."""
    return np.floor(start + np.arange(bricks + 1) * step + _HALF_AND_A_NUDGE).astype(np.int64)
