"""The grid as a graph. `sides` sums the sides that a path leaves each cell by: north 1, east 2, south 4, west 8."""

from dataclasses import dataclass

import numpy as np

from tileart.grid import EAST, SIDES, SOUTH, Bools, Cell, Ints, beyond
from tileart.kernels import Buffer, helper, kernel

DEGREE = np.array([mask.bit_count() for mask in range(16)], dtype=np.uint8)


def steps_for(columns: int) -> Ints:
    """What a step to each side adds to a cell's number."""
    return np.array([-columns, 1, columns, -1])


def exits(inside: Bools) -> Ints:
    """For each cell, the sides on which it has a neighbour."""
    sides = np.zeros(inside.shape, dtype=np.uint8)
    for side in SIDES:
        sides |= (inside & beyond(inside, side, False)).view(np.uint8) << side
    return sides


@helper
def count_sides(sides: int) -> int:
    return 0x4332322132212110 >> (4 * sides) & 7


@helper
def side_of(way: int) -> int:
    """The side that a single bit stands for."""
    return (way >> 1) - (way >> 3)


@helper
def root(parent: Buffer, cell: int) -> int:
    """The cell that stands for this one's piece, in a union-find forest."""
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]
        cell = parent[cell]
    return cell


@helper
def unite(parent: Buffer, first: int, second: int) -> bool:
    """Make one piece of two. False if they were one already."""
    first, second = root(parent, first), root(parent, second)
    parent[max(first, second)] = min(first, second)
    return first != second


@kernel
def _label(parent: Buffer, sides: Buffer, east: Buffer, south: Buffer) -> None:
    for cell in range(len(parent)):
        if sides[cell] & 2 and east[cell] >= 0:
            unite(parent, cell, east[cell])
        if sides[cell] & 4 and south[cell] >= 0:
            unite(parent, cell, south[cell])
    for cell in range(len(parent)):
        parent[cell] = parent[parent[cell]]


def pieces(sides: Ints, inside: Bools, wrap: bool = False) -> Ints:
    """For each cell, the lowest number of any cell that paths join it to."""
    parent = np.arange(sides.size, dtype=np.int32)
    numbers = np.where(inside, parent.reshape(sides.shape), -1)
    _label(parent, sides.ravel(), *(beyond(numbers, side, -1, wrap).ravel() for side in (EAST, SOUTH)))
    return parent.reshape(sides.shape)


def islands(inside: Bools, wrap: bool = False) -> Ints:
    """`pieces`, when every pair of neighbours is joined."""
    if inside.all():
        return np.zeros(inside.shape, dtype=np.int32)
    return pieces(inside.view(np.uint8) * 15, inside, wrap)


@dataclass(frozen=True, eq=False)
class Flood:
    """A breadth-first search. All arrays are flat."""

    distance: Ints
    """Steps from the nearest source, or -1. A bridge counts as a step but is never stood on."""
    previous: Ints
    order: Ints
    """The cells reached, nearest first."""

    def origins(self) -> Ints:
        """For each cell reached, the first cell on the way to it after its source; for a source, itself."""
        origin = np.zeros(len(self.distance), dtype=np.int32)
        _inherit(origin, self.order, self.previous)
        return origin

    def way_to(self, cell: int) -> Ints:
        """The cells stood on, from the source to this one."""
        way = np.empty(len(self.distance), dtype=np.int32)
        return way[: _trace(way, self.previous, cell)][::-1]


def flood(sides: Ints, sources: Ints, weave: bool = False) -> Flood:
    """Spread along paths from the numbered cells. No path in `sides` may leave the grid."""
    distance = np.full(sides.size, -1, dtype=np.int32)
    previous, queue = np.full_like(distance, -1), np.empty(sides.size + 1, dtype=np.int32)
    distance[sources], queue[: len(sources)] = 0, sources
    # Where every step counts one, the queue is in order of distance. Bridges count more, and need a second look.
    spread = _spread_over_bridges if weave else _spread
    reached = spread(distance, previous, queue, len(sources), sides.ravel(), steps_for(sides.shape[1]))
    order = queue[:reached]
    if weave:
        order = np.flatnonzero(distance >= 0).astype(np.int32)
        order = order[np.argsort(distance[order], kind="stable")]
    return Flood(distance, previous, order)


@kernel
def _spread(distance: Buffer, previous: Buffer, queue: Buffer, tail: int, sides: Buffer, steps: Buffer) -> int:
    head = 0
    while head < tail:
        cell = queue[head]
        head += 1
        ways = int(sides[cell])
        while ways:
            way = ways & -ways
            ways ^= way
            ahead = cell + steps[side_of(way)]
            if distance[ahead] < 0:
                distance[ahead], previous[ahead], queue[tail] = distance[cell] + 1, cell, ahead
                tail += 1
    return tail


@kernel
def _spread_over_bridges(
    distance: Buffer, previous: Buffer, queue: Buffer, tail: int, sides: Buffer, steps: Buffer
) -> int:
    head = 0
    while head != tail:
        cell = queue[head]
        head = (head + 1) % len(queue)
        for side in range(4):
            if sides[cell] >> side & 1:
                ahead, far = cell + steps[side], distance[cell] + 1
                while sides[ahead] == 15:
                    ahead, far = ahead + steps[side], far + 1
                if distance[ahead] < 0 or far < distance[ahead]:
                    distance[ahead], previous[ahead], queue[tail] = far, cell, ahead
                    tail = (tail + 1) % len(queue)
    return 0


@kernel
def _inherit(origin: Buffer, order: Buffer, previous: Buffer) -> None:
    for cell in order:
        before = previous[cell]
        origin[cell] = cell if before < 0 or previous[before] < 0 else origin[before]


@kernel
def _trace(way: Buffer, previous: Buffer, cell: int) -> int:
    length = 0
    while cell >= 0:
        way[length] = cell
        length += 1
        cell = previous[cell]
    return length


def number_of(cell: Cell, columns: int) -> int:
    return cell[0] * columns + cell[1]


def grown(region: Bools, steps: int, wrap: bool = False) -> Bools:
    """The region with every cell that is within this many king's moves of it."""
    for _ in range(steps):
        for side in SIDES:
            region = region | beyond(region, side, False, wrap)
    return region
