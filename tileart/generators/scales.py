"""Tiles of several sizes. Every side of such a tile meets any other, so each may be picked by its weight alone.

The grid starts as the largest tiles. Each of those is kept or divided into four, by chance or by a field, and so on
down to single cells.
"""

from dataclasses import replace

import numpy as np

from tileart.generators.base import Request
from tileart.generators.path_tiles import pick_by_weight
from tileart.geometry.boxes import Box
from tileart.model.arrangements import Scales
from tileart.model.tiling import Tiling, tiling_of_poses
from tileart.runtime.randomness import Rng

_CERTAIN = 1000
"""Chances and depths are in thousandths."""
_CHANCE_OF_LARGEST, _CHANCE_OF_OTHERS = 670, 520
"""That a tile divides, when no field says where."""
_LEAST_EXCESS, _SHARE_OF_DICE = 150, 0.7
"""With a field, a tile divides where the depth exceeds its level by the first, and this share of a roll of the dice."""


def fill_with_scales(request: Request, scales: Scales) -> Tiling:
    """A random tiling in several sizes."""
    grid = request.grid
    rng = Rng(request.seed)
    depths = None
    if scales.by:
        values = scales.by.at(grid.geometry.centres, Box(0, 0, grid.columns, grid.rows), request.seed, 1)
        depths = np.rint(values.astype(float) * _CERTAIN * (scales.levels - 1))

    spans = np.zeros(grid.inside.shape, dtype=np.int16)
    is_bare = grid.inside.copy()
    for level in range(scales.levels):
        span = scales.largest >> level
        rows = grid.rows // span
        columns = grid.columns // span
        by_tile = rows, span, columns, span
        dice = rng.many_below(rows * columns, _CERTAIN).reshape(rows, columns)
        if depths is None:
            divides = dice < (_CHANCE_OF_OTHERS if level else _CHANCE_OF_LARGEST)
        else:
            # The darkest part of a tile counts for half, so that an edge in the field is followed closely.
            within_tiles = depths.reshape(by_tile)
            depth = (within_tiles.mean(axis=(1, 3)) + within_tiles.max(axis=(1, 3))) / 2
            divides = depth > _CERTAIN * level + _LEAST_EXCESS + _SHARE_OF_DICE * dice
        # A tile that is partly outside the shape must divide, and the smallest cannot.
        is_laid = is_bare.reshape(by_tile).all(axis=(1, 3))
        if span > 1:
            is_laid &= ~divides
        spans[::span, ::span][is_laid] = span
        is_bare &= ~is_laid.repeat(span, axis=0).repeat(span, axis=1)

    picks = pick_by_weight(request.tileset.poses.weights, spans.size, rng).reshape(spans.shape)
    tiling = tiling_of_poses(request.tileset, np.where(spans > 0, picks, -1), grid.border, request.seed)
    return replace(tiling, spans=spans, undivided_span=scales.largest)
