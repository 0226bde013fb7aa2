"""A batch as one path. Fills become the outline of their union, since edges that coincide can leave a hairline."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.batches import Batch, Stamp
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.paths import Path
from tileart.runtime.kernels import Buffer, kernel

MOVE, LINE, CURVE, CLOSE = range(4)


def steps_of(batch: Batch) -> tuple[Ints, Ints]:
    """For each step of a batch's path, whether it is a move, line, curve or close; and their whole coordinates."""
    if not batch.paint.width:
        return _merged_outlines(batch.stamps)
    steps = [np.tile(_kinds(stamp.path), len(stamp.origins)) for stamp in batch.stamps]
    return np.concatenate(steps), np.concatenate([stamp.points() for stamp in batch.stamps])


@lru_cache(maxsize=8192)
def _kinds(path: Path) -> Ints:
    return np.array(["MLCZ".index(command) for command, _ in path], dtype=np.int8)


def _merged_outlines(stamps: list[Stamp]) -> tuple[Ints, Ints]:
    """The outlines of the union of filled stamps.

    Where two shapes share a straight edge they run along it in opposite directions, so the two cancel. However the
    edges left over are chained, they wind round each point as before.
    """
    edges = np.concatenate([stamp.placed(_edges(stamp.path)).reshape(-1, 8) for stamp in stamps])
    curved = (edges[:, 2:4] != edges[:, :2]).any(axis=1) | (edges[:, 4:6] != edges[:, 6:]).any(axis=1)
    _, corners = np.unique((edges[:, [0, 6]] << 32) + edges[:, [1, 7]], return_inverse=True)
    starts, ends = corners.reshape(-1, 2).T
    kept = _uncancelled(starts, ends, curved)
    edges, curved = edges[kept], curved[kept]
    following = np.empty(len(edges), dtype=np.int64)
    following[np.argsort(ends[kept], kind="stable")] = np.argsort(starts[kept], kind="stable")

    order, first = np.empty_like(following), np.zeros(len(edges), dtype=bool)
    _follow_cycles(following, order, first)
    edges, curved = edges[order], curved[order]
    heading = edges[:, 6:] - edges[:, :2]
    in_line = heading[:-1, 0] * heading[1:, 1] == heading[:-1, 1] * heading[1:, 0]
    runs_on = np.append(in_line & ~curved[:-1] & ~curved[1:] & ~first[1:], False)[: len(edges)]
    last = np.roll(first, -1)
    ends_a_step = curved | ~(runs_on | last)
    steps = np.stack(np.broadcast_arrays(MOVE, np.where(curved, CURVE, LINE), CLOSE), axis=1)
    points = edges.reshape(-1, 4, 2)[np.stack([first, curved, curved, ends_a_step], axis=1)]
    return steps[np.stack([first, ends_a_step, last], axis=1)], points.ravel()


@lru_cache(maxsize=8192)
def _edges(path: Path) -> NDArray[np.float64]:
    """Each as its start, two controls and its end. A line's controls are its ends."""
    found = []
    for part in paths.subpaths(path):
        pen = part[0][1][0]
        for command, points in (*(segment for segment in part[1:] if segment[1]), ("L", part[0][1])):
            found.append((pen, *(points if command == "C" else (pen, points[0], points[0]))))
            pen = points[-1]
    return np.array(found, dtype=float).reshape(-1, 2)


def _uncancelled(starts: Ints, ends: Ints, curved: Ints) -> Ints:
    lines = np.flatnonzero(~curved & (starts != ends))
    low, high = np.minimum(starts[lines], ends[lines]), np.maximum(starts[lines], ends[lines])
    _, span, uses = np.unique(low.astype(np.int64) << 32 | high, return_inverse=True, return_counts=True)
    balanced = np.bincount(span, np.where(starts[lines] == low, 1, -1), minlength=len(uses)) == 0
    return np.concatenate([np.flatnonzero(curved), lines[~balanced[span]]])


def _cycles(following: Buffer, order: Buffer, first: Buffer) -> None:
    """List the edges in order round each outline, and mark those that begin one."""
    count = 0
    for start in range(len(following)):
        edge = start
        while following[edge] >= 0:
            order[count], first[count] = edge, edge == start
            count += 1
            following[edge], edge = -1, following[edge]


_follow_cycles = kernel(_cycles, patience=5)
