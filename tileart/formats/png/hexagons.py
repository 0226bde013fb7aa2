"""A large grid of hexagons as bricks.

A brick is half a cell wide, and reaches from one row's centres to the next's. Only four cells touch it: a left and a
right one, above and below. Many pictures look alike in so small a part, so a maze of any size has few kinds of brick.

A *column* here is half a cell wide, and brick j runs from column j to j + 1. A cell's centre is on an odd column in an
even row, and on an even column in an odd row. A cell's *role* is where it lies from a brick.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Picture, TileGrid
from tileart.formats.png.atlas import Bricks, average_blocks
from tileart.formats.png.rasteriser import PackedPixels, Rasteriser, Viewport
from tileart.geometry.arrays import Ints
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import CENTRE, ROOT3, xy

_PITCH = ROOT3 / 2
_FIRST_CENTRE = 2 / 3 * _PITCH
"""In tiles: from one row to the next, and from the lattice's top to its first row's centres."""
_REACH = Box(*xy(CENTRE), 0, 0).with_size(2, 2 * _PITCH)
"""The eight bricks that a cell touches, about its picture."""
_ROLES = (
    ((0, -1), (0, 1), (1, 0), (1, 2)),
    ((0, 0), (0, 2), (1, -1), (1, 1)),
)
"""The rows and columns from a brick to its four cells, where its own add up to an even number, and to an odd one."""
_COLUMNS_APART = 6
"""Bricks are rasterised so far apart that their cells do not meet."""
_PROBE_WIDTH, _PROBE_HEIGHT = 24, 42
"""The pixels of a brick in which pictures are compared."""
_LEAST_CELLS = 5000
_MOST_PICTURES = 1000
_CELLS_TO_A_KIND = 30
"""With fewer, it is quicker to draw every cell."""


class Paper(NamedTuple):
    """What bricks are painted on."""

    colour: Colour | None
    pixel: np.uint32
    is_transparent: bool


def hexagon_bricks(grid: TileGrid, paper: Paper) -> Bricks | None:
    """The grid as bricks that hide all under them, unless it is quicker to draw it cell by cell."""
    if grid.cells.size < _LEAST_CELLS or len(grid.pictures) > _MOST_PICTURES or grid.overhang:
        return None
    if not all(map(_is_within_reach, grid.pictures)):
        return None
    keys = _keys_of_bricks(grid, _first_lookalikes(grid, paper))
    distinct_keys = np.unique(keys)
    if len(distinct_keys) * _CELLS_TO_A_KIND > grid.cells.size:
        return None
    first = Box(-0.5, _FIRST_CENTRE - _PITCH, 0.5, _PITCH).place(grid.at, grid.size)
    return Bricks(np.searchsorted(distinct_keys, keys), first, partial(_rasterise_kinds, grid, paper, distinct_keys))


def _is_within_reach(picture: Picture) -> bool:
    return all(_REACH.holds(shape.box) for shape in picture.shapes() if shape.path)


def _first_lookalikes(grid: TileGrid, paper: Paper) -> dict[tuple[int, int], Ints]:
    """For each role, and for each picture, the first picture that looks the same in it. The last entry is for -1."""
    count = len(grid.pictures)
    cells = np.full((1, 2 * count), -1)
    cells[0, ::2] = np.arange(count)
    window = Box(-0.5, _FIRST_CENTRE - _PITCH, 2 * count, 2 * _PITCH)
    pixels = np.zeros((2 * _PROBE_HEIGHT, 4 * count * _PROBE_WIDTH), dtype=np.uint32)
    _paint(replace(grid, cells=cells), window, paper._replace(is_transparent=True), pixels)
    bricks = pixels.reshape(2, _PROBE_HEIGHT, count, 4, _PROBE_WIDTH)
    lookalikes = {}
    for down, across in (*_ROLES[0], *_ROLES[1]):
        looks = [bricks[1 - down, :, picture, 2 - across].tobytes() for picture in range(count)]
        firsts: dict[bytes, int] = {}
        lookalikes[down, across] = np.array([*map(firsts.setdefault, looks, range(count)), -1])
    return lookalikes


def _keys_of_bricks(grid: TileGrid, lookalikes: dict[tuple[int, int], Ints]) -> Ints:
    """For each brick from row -1 and column -1 on, a number made of its parity and its four cells' lookalikes."""
    rows, columns = grid.cells.shape
    shape = rows + 1, 2 * columns + 3
    # Row r and column k are at [r + 1, k + 2], so that every brick has all its cells.
    by_column = np.full((shape[0] + 1, shape[1] + 3), -1, dtype=np.int16)
    by_column[1:-1:2, 3 : 3 + 2 * columns : 2] = grid.cells[0::2]
    by_column[2:-1:2, 4 : 4 + 2 * columns : 2] = grid.cells[1::2]
    keys = np.zeros(shape, dtype=np.int64)
    for row, column in np.ndindex(2, 2):
        parity = (row + column) % 2
        alike = keys[row::2, column::2]
        alike += parity
        for down, across in _ROLES[parity]:
            pictures = by_column[row + down :: 2, column + across + 1 :: 2][: alike.shape[0], : alike.shape[1]]
            alike *= len(grid.pictures) + 1
            alike += (lookalikes[down, across] + 1)[pictures]
    return keys


def _rasterise_kinds(
    grid: TileGrid, paper: Paper, keys: Ints, kinds: Ints, width: int, height: int, oversampling: int
) -> PackedPixels:
    """Lay each kind's four cells in a grid of two rows, and cut its brick out of that."""
    parities, *digits = np.unravel_index(keys[kinds], (2, *[len(grid.pictures) + 1] * 4))
    brick_columns = _COLUMNS_APART * np.arange(len(kinds)) + 2 + parities
    cells = np.full((2, _COLUMNS_APART // 2 * len(kinds)), -1)
    for roles, digit in zip(np.array(_ROLES).transpose(1, 0, 2), digits, strict=True):
        down, across = roles[parities].T
        cells[down, (brick_columns + across - 1 - down) // 2] = digit - 1

    width *= oversampling
    height *= oversampling
    samples = np.full((height, _COLUMNS_APART * len(kinds), width), paper.pixel)
    window = Box(0, _FIRST_CENTRE, cells.shape[1], _PITCH)
    _paint(replace(grid, cells=cells), window, paper, samples.reshape(height, -1))
    return average_blocks(samples[:, brick_columns].reshape(height, -1), oversampling)


def _paint(grid: TileGrid, window: Box, paper: Paper, pixels: PackedPixels) -> None:
    """Paint a window of the grid, which is measured in tiles, stretched over these pixels."""
    viewport = Viewport(window.place(grid.at, grid.size), pixels.shape[1], len(pixels))
    with Rasteriser([grid.only(grid.cells >= 0)], viewport, paper.colour, paper.is_transparent) as rasteriser:
        rasteriser.paint(pixels)
