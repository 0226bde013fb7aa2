"""Checking a symmetry: every edge label is drawn on one canvas, which must look the same when flipped or turned."""

import numpy as np

from tileart.errors import CheckFailed
from tileart.tiling import Symmetry, Tiling


def check_symmetry(tiling: Tiling, symmetry: Symmetry) -> None:
    tiles = tiling.tileset.tiles
    # Each edge is drawn as its two readings, one at either end, so that a mirror swaps them.
    readings = sorted({way for tile in tiles for edge in tile.edges for way in (edge, edge[::-1])})
    number = {edge: place for place, edge in enumerate(readings, start=1)}
    stamps = np.zeros((len(tiles) + 1, 4, 4, 4), dtype=np.int16)
    for place, tile in enumerate(tiles):
        stamp = np.zeros((4, 4), dtype=np.int16)
        for edge in tile.edges:
            stamp[0, 1:3] = number[edge], number[edge[::-1]]
            stamp = np.rot90(stamp)
        stamps[place] = [np.rot90(stamp, -turns) for turns in range(4)]
    canvas = stamps[tiling.tiles, tiling.turns].transpose(0, 2, 1, 3).reshape(4 * tiling.rows, -1)
    images = {
        "left-right": [np.fliplr(canvas)],
        "top-bottom": [np.flipud(canvas)],
        "both": [np.fliplr(canvas), np.flipud(canvas)],
        "half-turn": [np.rot90(canvas, 2)],
        "quarter-turn": [np.rot90(canvas)],
        "all": [np.rot90(canvas), np.fliplr(canvas)],
    }
    if not all(np.array_equal(canvas, image) for image in images[symmetry]):
        raise CheckFailed(f"the layout does not have symmetry: {symmetry}")
