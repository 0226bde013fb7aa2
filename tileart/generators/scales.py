"""Tiles of several sizes. Every side of such a tile meets any other, so each may be picked by its weight alone."""

from dataclasses import replace

import numpy as np

from tileart.generators.base import Request
from tileart.geometry.boxes import Box
from tileart.model.arrangements import Scales
from tileart.model.tiling import Tiling, tiling_of_poses
from tileart.runtime.randomness import Rng

_CHANCE = 520
"""In thousandths, that a tile divides when no field says where."""


def divided(request: Request, scales: Scales) -> Tiling:
    grid, rng, poses = request.grid, Rng(request.seed), request.tileset.poses
    spans, left = np.zeros(grid.inside.shape, dtype=np.int16), grid.inside.copy()
    box, steps = Box(0, 0, grid.columns, grid.rows), scales.levels - 1
    values = scales.by.at(grid.geometry.centres, box, request.seed, 1) if scales.by else None
    depths = None if values is None else np.rint(values.astype(float) * 1000 * steps)
    for level in range(scales.levels):
        span = scales.largest >> level
        shape = grid.rows // span, span, grid.columns // span, span
        dice = (rng.words(shape[0] * shape[2]) * 1000 >> 32).reshape(shape[::2])
        if depths is None:
            divides = dice < _CHANCE + 150 * (level == 0)
        else:
            # The darkest part of a tile counts for half, so that an edge in the field is followed closely.
            own = depths.reshape(shape)
            divides = (own.mean(axis=(1, 3)) + own.max(axis=(1, 3))) / 2 > 1000 * level + 150 + 0.7 * dice
        # A tile that is partly outside the shape must divide.
        laid = left.reshape(shape).all(axis=(1, 3)) & (~divides | (span == 1))
        spans[::span, ::span][laid] = span
        left &= ~laid.repeat(span, axis=0).repeat(span, axis=1)
    running = poses.weights.cumsum()
    picked = np.searchsorted(running, rng.words(spans.size) * running[-1] >> 32, side="right").reshape(spans.shape)
    return replace(
        tiling_of_poses(request.tileset, np.where(spans > 0, picked, -1), grid.border, request.seed), spans=spans
    )
