"""Dead-end filling: the quick way to solve a maze whose route meets no loop.

Every dead end is walled up, cell by cell, back to its fork. In a perfect maze, only the route is then left. Each fork
remembers the longest way into what was walled up, so the same pass measures every wrong turn.
"""

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.runtime.kernels import Buffer, kernel
from tileart.solvers.graph import Links, links_of, side_of


def only_route(sides: Ints, lattice: Lattice, first: int, last: int) -> tuple[Ints, Ints] | None:
    """The cells from `first` to `last` and the depth of each turn off them, or None if a loop or a gap is in the way.

    Turns that lead on from `last` are left out.
    """
    links = links_of(lattice)
    still_open = sides.flatten()
    height = np.zeros(sides.size, dtype=np.int32)
    _fill_dead_ends(still_open, height, links, first, last)
    route = np.empty(sides.size, dtype=np.int32)
    length = _follow_route(still_open, route, links, first, last)
    if not length:
        return None

    passed = route[: length - 1]
    turns = sides.ravel()[passed] ^ still_open[passed]
    forks = passed[turns > 0]
    turns = turns[turns > 0]
    depths = []
    for side in range(links.sides):
        cells = forks[turns >> side & 1 == 1]
        depths.append(height[cells + links.steps[links.stride * cells + side]] + 1)
    return route[:length], np.concatenate(depths)


@kernel
def _fill_dead_ends(still_open: Buffer, height: Buffer, links: Links, first: int, last: int) -> None:
    """Wall up each dead end back to its fork. `height` is the longest way on from a cell into what was walled up."""
    steps, back, stride, _ = links
    for tip in range(len(still_open)):
        cell = tip
        ways = still_open[tip] & 0xFFFF  # the mask makes it a signed number when compiled
        while ways and not ways & (ways - 1) and cell != first and cell != last:  # it has just one way
            link = stride * cell + side_of(ways)
            depth = height[cell] + 1
            still_open[cell] = 0
            cell += steps[link]
            ways = still_open[cell] ^ 1 << back[link]
            still_open[cell] = ways
            height[cell] = max(height[cell], depth)


@kernel
def _follow_route(still_open: Buffer, route: Buffer, links: Links, first: int, last: int) -> int:
    """List the route's cells and give their number, or 0 if it forks or stops short."""
    cell = first
    way_back = 0
    length = 0
    while cell != last:
        ways = still_open[cell] ^ way_back
        if not ways or ways & (ways - 1):
            return 0
        route[length] = cell
        length += 1
        link = links.stride * cell + side_of(ways)
        way_back = 1 << links.back[link]
        cell += links.steps[link]
    route[length] = last
    return length + 1
