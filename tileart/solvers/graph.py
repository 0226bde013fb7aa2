"""The grid as a graph. `sides` holds, as bits, the sides that a path leaves each cell by."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import ORDINALS
from tileart.model.grid import Grid
from tileart.runtime.kernels import Buffer, helper, kernel

_BITS_SET = bytes(map(int.bit_count, range(2 ** len(ORDINALS))))
DEGREE = np.frombuffer(_BITS_SET, dtype=np.uint8)


class Links(NamedTuple):
    """How kernels step about. Side s of cell n has entry `stride * n + s`, so a stride of 0 gives all cells one row."""

    steps: Buffer
    """What a step adds to a cell's number."""
    back: Buffer
    stride: int
    sides: int


@lru_cache(maxsize=1)
def links_of(lattice: Lattice) -> Links:
    """The links of a lattice that does not wrap. A step off it leads to the number after its last cell."""
    if lattice.is_rectangular:
        steps = np.array([-lattice.columns, 1, lattice.columns, -1], dtype=np.int32)
        return Links(steps, lattice.back[0].copy(), 0, 4)
    steps = np.where(lattice.neighbours() < 0, np.int32(lattice.size), lattice.neighbours())
    steps -= np.arange(lattice.size, dtype=np.int32)[:, None]
    return Links(steps.ravel(), lattice.back.flatten(), lattice.sides, lattice.sides)


@helper
def count_sides(sides: int) -> int:
    """How many sides there are in a set of them."""
    return _BITS_SET[sides]


@helper
def side_of(way: int) -> int:
    """The side that a single bit stands for."""
    return _BITS_SET[way - 1]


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
def _join_across(parent: Buffer, sides: Buffer, way: int, others: Buffer) -> None:
    for cell in range(len(parent)):
        if sides[cell] & way and others[cell] >= 0:
            unite(parent, cell, others[cell])
    for cell in range(len(parent)):
        parent[cell] = parent[parent[cell]]


def pieces(sides: Ints, grid: Grid) -> Ints:
    """For each cell, the lowest number of any cell that paths join it to."""
    lattice, parent = grid.geometry, np.arange(sides.size, dtype=np.int32)
    numbers = np.where(grid.inside, parent.reshape(sides.shape), -1)
    for side in lattice.kind.forward_sides:
        _join_across(parent, sides.ravel(), 1 << side, lattice.beyond(numbers, side, -1, grid.wraps).ravel())
    return parent.reshape(sides.shape)


def islands(grid: Grid) -> Ints:
    """`pieces`, when every pair of neighbours is joined."""
    if grid.inside.all() and grid.geometry.is_rectangular:
        return np.zeros(grid.inside.shape, dtype=np.int32)
    return pieces(grid.geometry.real_sides() * grid.inside, grid)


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


def flood(sides: Ints, lattice: Lattice, sources: Ints, weave: bool = False) -> Flood:
    """Spread along paths from the numbered cells. No path in `sides` may leave the grid."""
    distance = np.full(sides.size, -1, dtype=np.int32)
    previous, queue = np.full_like(distance, -1), np.empty(sides.size + 1, dtype=np.int32)
    distance[sources], queue[: len(sources)] = 0, sources
    # Where every step counts one, the queue is in order of distance. Bridges count more, and need a second look.
    spread = _spread_over_bridges if weave else _spread
    reached = spread(distance, previous, queue, len(sources), sides.ravel(), links_of(lattice))
    order = queue[:reached]
    if weave:
        order = np.flatnonzero(distance >= 0).astype(np.int32)
        order = order[np.argsort(distance[order], kind="stable")]
    return Flood(distance, previous, order)


@kernel
def _spread(distance: Buffer, previous: Buffer, queue: Buffer, tail: int, sides: Buffer, links: Links) -> int:
    head, steps, stride = 0, links.steps, links.stride
    while head < tail:
        cell = queue[head]
        head += 1
        ways = int(sides[cell])
        while ways:
            way = ways & -ways
            ways ^= way
            ahead = cell + steps[stride * cell + side_of(way)]
            if distance[ahead] < 0:
                distance[ahead], previous[ahead], queue[tail] = distance[cell] + 1, cell, ahead
                tail += 1
    return tail


@kernel
def _spread_over_bridges(
    distance: Buffer, previous: Buffer, queue: Buffer, tail: int, sides: Buffer, links: Links
) -> int:
    head, steps = 0, links.steps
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


def grown(region: Bools, steps: int, lattice: Lattice, wrap: bool = False) -> Bools:
    """The region with the cells that lie within about so many steps of it. On squares, those are a king's moves."""
    for _ in range(steps):
        for side in range(lattice.sides):
            region = region | lattice.beyond(region, side, False, wrap)
    return region
