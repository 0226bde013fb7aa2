"""Dead-end filling. Where the route meets no loop, one pass finds it and measures every wrong turn."""

import numpy as np

from tileart.grid import Ints
from tileart.kernels import Buffer, kernel
from tileart.solvers.graph import side_of, steps_for


def only_route(sides: Ints, first: int, last: int) -> tuple[Ints, Ints] | None:
    """The cells from `first` to `last` and the depth of each turn off them, or None if a loop or a gap is in the way.

    Turns that lead on from `last` are left out.
    """
    left, height, steps = sides.flatten(), np.zeros(sides.size, dtype=np.int32), steps_for(sides.shape[1])
    _fill_dead_ends(left, height, steps, first, last)
    route = np.empty(sides.size, dtype=np.int32)
    route = route[: _follow(left, route, steps, first, last)]
    if not len(route):
        return None
    turns = sides.ravel()[route[:-1]] ^ left[route[:-1]]
    forks, turns = route[:-1][turns > 0], turns[turns > 0]
    return route, np.concatenate([height[forks[turns >> side & 1 == 1] + step] + 1 for side, step in enumerate(steps)])


@kernel
def _fill_dead_ends(left: Buffer, height: Buffer, steps: Buffer, first: int, last: int) -> None:
    """Wall up each dead end back to its fork. `height` is the longest way on from a cell into what was walled up."""
    for tip in range(len(left)):
        cell, ways = tip, left[tip] & 15  # the mask makes it a signed number when compiled
        while ways and not ways & (ways - 1) and cell != first and cell != last:
            side, tall = side_of(ways), height[cell] + 1
            left[cell] = 0
            cell += steps[side]
            ways = left[cell] ^ 1 << (side ^ 2)
            left[cell], height[cell] = ways, max(height[cell], tall)


@kernel
def _follow(left: Buffer, route: Buffer, steps: Buffer, first: int, last: int) -> int:
    """The length of the route, or 0 if it forks or stops short."""
    cell, back, length = first, 0, 0
    while cell != last:
        ways = left[cell] ^ back
        if not ways or ways & (ways - 1):
            return 0
        route[length], side = cell, side_of(ways)
        cell, back, length = cell + steps[side], 1 << (side ^ 2), length + 1
    route[length] = last
    return length + 1
