"""A batch as one path. Fills become the outline of their union, since edges that coincide can leave a hairline.

All the fills of a batch run clockwise. So where two share a straight edge, they run along it in opposite directions,
and both edges can go. The edges that are left are chained, end to start, into closed outlines. However they are
chained, they wind round each point as before, so no polygon clipping is needed. Lines that run straight on are joined.
"""

from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.batches import Batch, PathCopies
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.paths import Path
from tileart.runtime.kernels import Buffer, kernel

COMMANDS = "MLCZ"
MOVE, LINE, CURVE, CLOSE = range(len(COMMANDS))
_POINTS_IN_A_STEP = (1, 1, 3, 0)
_START, _FIRST_CONTROL, _SECOND_CONTROL, _END = range(4)
"""The points of an edge. A line's controls are its ends."""


def steps_of(batch: Batch) -> tuple[Ints, Ints]:
    """A batch's path: for each step, whether it is a move, line, curve or close; and all their coordinates."""
    if not batch.paint.width:
        return _outline_of_union(batch.copies)
    steps = [np.tile(_steps(copies.path), len(copies.origins)) for copies in batch.copies]
    coordinates = [copies.coordinates() for copies in batch.copies]
    return np.concatenate(steps), np.concatenate(coordinates)


def path_of(batch: Batch, at: paths.Point, scale: float) -> Path:
    """A batch's path, scaled about its origin, which then moves to `at`."""
    steps, coordinates = steps_of(batch)
    x, y = (coordinates.reshape(-1, 2) * scale + at).T.tolist()
    points = zip(x, y, strict=True)
    return tuple((COMMANDS[step], tuple(islice(points, _POINTS_IN_A_STEP[step]))) for step in steps.tolist())


@lru_cache(maxsize=8192)
def _steps(path: Path) -> Ints:
    return np.array([COMMANDS.index(command) for command, _ in path], dtype=np.int8)


def _outline_of_union(fills: list[PathCopies]) -> tuple[Ints, Ints]:
    edges = np.concatenate([copies.place(_edge_points(copies.path)).reshape(-1, 4, 2) for copies in fills])
    leaves_bent = (edges[:, _FIRST_CONTROL] != edges[:, _START]).any(axis=1)
    arrives_bent = (edges[:, _SECOND_CONTROL] != edges[:, _END]).any(axis=1)
    is_curve = leaves_bent | arrives_bent
    starts, ends = _number_corners(edges)
    kept = _edges_to_keep(starts, ends, is_curve)
    order, is_first = _chain(starts[kept], ends[kept])
    in_order = kept[order]
    return _as_steps(edges[in_order], is_curve[in_order], is_first)


@lru_cache(maxsize=8192)
def _edge_points(path: Path) -> NDArray[np.float64]:
    """Rows of [x, y], four for each edge of a fill. Each subpath is closed."""
    edges = []
    for subpath in paths.subpaths(path):
        (_, first_point), *segments = subpath
        pen = first_point[0]
        for command, points in (*segments, ("L", first_point)):
            if points:
                edges.append((pen, *points) if command == "C" else (pen, pen, points[0], points[0]))
                pen = points[-1]
    return np.array(edges, dtype=float).reshape(-1, 2)


def _number_corners(edges: Ints) -> tuple[Ints, Ints]:
    """A number for the start and for the end of each edge, the same for those that coincide."""
    corners = edges[:, [_START, _END]]
    _, numbers = np.unique((corners[..., 0] << 32) + corners[..., 1], return_inverse=True)
    starts, ends = numbers.reshape(-1, 2).T
    return starts, ends


def _edges_to_keep(starts: Ints, ends: Ints, is_curve: Bools) -> Ints:
    """The indices of the curves, and of the lines that are not run along equally often in each direction."""
    lines = np.flatnonzero(~is_curve & (starts != ends))
    low = np.minimum(starts[lines], ends[lines])
    high = np.maximum(starts[lines], ends[lines])
    _, spans = np.unique(low.astype(np.int64) << 32 | high, return_inverse=True)
    directions = np.where(starts[lines] == low, 1, -1)
    is_cancelled = np.bincount(spans, directions) == 0
    return np.concatenate([np.flatnonzero(is_curve), lines[~is_cancelled[spans]]])


def _chain(starts: Ints, ends: Ints) -> tuple[Ints, Bools]:
    """The edges in order round each outline, and in that order whether each begins one."""
    # As many edges leave each corner as reach it, so sorting both lists pairs them off.
    following = np.empty(len(starts), dtype=np.int64)
    following[np.argsort(ends, kind="stable")] = np.argsort(starts, kind="stable")
    order = np.empty_like(following)
    is_first = np.zeros(len(starts), dtype=bool)
    _follow_cycles(following, order, is_first)
    return order, is_first


def _cycles(following: Buffer, order: Buffer, is_first: Buffer) -> None:
    """Fill in `order` and `is_first`. An edge's entry in `following` becomes -1 once it is listed."""
    count = 0
    for start in range(len(following)):
        edge = start
        while following[edge] >= 0:
            order[count] = edge
            is_first[count] = edge == start
            count += 1
            next_edge = following[edge]
            following[edge] = -1
            edge = next_edge


_follow_cycles = kernel(_cycles, threshold_factor=5)


def _as_steps(edges: Ints, is_curve: Bools, is_first: Bools) -> tuple[Ints, Ints]:
    """Chained edges as steps. Each edge may give a move, then a line or a curve, and then a close."""
    across, down = (edges[:, _END] - edges[:, _START]).T
    is_parallel_to_next = across[:-1] * down[1:] == down[:-1] * across[1:]
    runs_on = np.zeros(len(edges), dtype=bool)
    runs_on[:-1] = is_parallel_to_next & ~is_curve[1:] & ~is_first[1:]
    is_last = np.roll(is_first, -1)
    # A line needs no step of its own if the next carries it on, or if the close draws it.
    is_drawn = is_curve | ~(runs_on | is_last)

    possible_steps = np.stack(np.broadcast_arrays(MOVE, np.where(is_curve, CURVE, LINE), CLOSE), axis=1)
    steps = possible_steps[np.stack([is_first, is_drawn, is_last], axis=1)]
    points = edges[np.stack([is_first, is_curve, is_curve, is_drawn], axis=1)]
    return steps, points.ravel()
