"""Dead-end filling. Where the route meets no loop, one pass finds it and measures every wrong turn."""

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.runtime.kernels import Buffer, kernel
from tileart.solvers.graph import Links, links_of, side_of


def only_route(sides: Ints, lattice: Lattice, first: int, last: int) -> tuple[Ints, Ints] | None:
    """The cells from `first` to `last` and the depth of each turn off them, or None if a loop or a gap is in the way.

    Turns that lead on from `last` are left out.
    """
    left, height, links = sides.flatten(), np.zeros(sides.size, dtype=np.int32), links_of(lattice)
    _fill_dead_ends(left, height, links, first, last)
    route = np.empty(sides.size, dtype=np.int32)
    route = route[: _follow(left, route, links, first, last)]
    if not len(route):
        return None
    turns = sides.ravel()[route[:-1]] ^ left[route[:-1]]
    forks, turns = route[:-1][turns > 0], turns[turns > 0]
    taken = ((forks[turns >> side & 1 == 1], side) for side in range(links.sides))
    return route, np.concatenate(
        [height[cells + links.steps[links.stride * cells + side]] + 1 for cells, side in taken]
    )


@kernel
def _fill_dead_ends(left: Buffer, height: Buffer, links: Links, first: int, last: int) -> None:
    """Wall up each dead end back to its fork. `height` is the longest way on from a cell into what was walled up."""
    steps, back, stride, _ = links
    for tip in range(len(left)):
        cell, ways = tip, left[tip] & 0xFFFF  # the mask makes it a signed number when compiled
        while ways and not ways & (ways - 1) and cell != first and cell != last:
            edge, tall = stride * cell + side_of(ways), height[cell] + 1
            left[cell] = 0
            cell += steps[edge]
            ways = left[cell] ^ 1 << back[edge]
            left[cell], height[cell] = ways, max(height[cell], tall)


@kernel
def _follow(left: Buffer, route: Buffer, links: Links, first: int, last: int) -> int:
    """The length of the route, or 0 if it forks or stops short."""
    cell, back, length = first, 0, 0
    while cell != last:
        ways = left[cell] ^ back
        if not ways or ways & (ways - 1):
            return 0
        route[length], edge = cell, links.stride * cell + side_of(ways)
        cell, back, length = cell + links.steps[edge], 1 << links.back[edge], length + 1
    route[length] = last
    return length + 1
