"""Removing dead ends, by loops that mislead and do not give the route away."""

import numpy as np

from tileart.geometry.arrays import Ints, number_of
from tileart.model.grid import Grid
from tileart.model.tiling import End
from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import DEGREE, Links, count_sides, flood, links_of


def braid(inner: Ints, grid: Grid, room: Ints, ends: tuple[End, End], share: float, weave: bool, rng: Rng) -> Ints:
    """Open a wall at this share of a tree's dead ends. `room` is the most paths that each cell may have."""
    inside, lattice = grid.inside, grid.geometry
    first, last = (number_of(end.cell, inside.shape[1]) for end in ends)
    from_start = flood(inner, lattice, np.array([first]), weave)
    astray = flood(inner, lattice, from_start.way_to(last), weave)
    origins = astray.origins()
    # How far along the route each cell's branch leaves it.
    along = from_start.distance[np.where(astray.distance > 0, astray.previous[origins], origins)]
    closed = ((DEGREE[inner] == 1) & (room > 1)).ravel()
    closed[[number_of(end.cell, inside.shape[1]) for end in ends if end.opening is not None]] = False
    dead_ends = np.flatnonzero(closed)
    sides = inner.flatten()
    _open_walls(
        sides,
        grid.exits().ravel(),
        room.ravel(),
        closed.view(np.uint8),
        along,
        astray.distance,
        links_of(lattice),
        dead_ends[rng.order(len(dead_ends))],
        round(share * len(dead_ends)),
    )
    return sides.reshape(inside.shape)


@kernel
def _open_walls(
    sides: Buffer,
    possible: Buffer,
    room: Buffer,
    closed: Buffer,
    along: Buffer,
    depth: Buffer,
    links: Links,
    dead_ends: Buffer,
    wanted: int,
) -> None:
    for cell in dead_ends:
        if wanted <= 0:
            return
        best, best_side = -(1 << 62), -1
        for side in range(links.sides):
            other = cell + links.steps[links.stride * cell + side]
            if not closed[cell] or not (possible[cell] & ~sides[cell]) >> side & 1:
                continue
            if count_sides(int(sides[other])) >= room[other] or closed[other] >= wanted:
                continue
            # First shorten the route as little as may be; then make the loop as large as may be.
            skipped = abs(along[cell] - along[other])
            saved = max(0, skipped - 1 - depth[cell] - depth[other]) + skipped // 4
            merit = min(skipped + abs(depth[cell] - depth[other]), 1023) - 1024 * saved
            if merit > best:
                best, best_side = merit, side
        if best_side >= 0:
            other = cell + links.steps[links.stride * cell + best_side]
            wanted -= 1 + closed[other]
            closed[cell] = closed[other] = 0
            sides[cell] |= 1 << best_side
            sides[other] |= 1 << links.back[links.stride * cell + best_side]
